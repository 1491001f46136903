// Joins a server, walks, fires, and exits once the server has launched the bullet.
// usage: FirstShot [http://127.0.0.1:9777]
using System;
using System.Diagnostics;
using System.Threading;

namespace Volley.Sample
{
    internal static class FirstShot
    {
        private static int Main(string[] arguments)
        {
            if (Play(arguments.Length > 0 ? arguments[0] : "http://127.0.0.1:9777"))
            {
                return 0;
            }
            return 1;
        }

        private static bool Play(string server)
        {
            using (var client = new VolleyClient())
            {
                client.Join(server, name: "Zoë");
                var clock = Stopwatch.StartNew();
                while (client.Status.State != ConnectionState.Ended && clock.Elapsed.TotalMinutes < 1)
                {
                    Thread.Sleep(16);
                    client.SetInput(new VolleyInput { MoveX = 1, Aim = (float)clock.Elapsed.TotalSeconds, Buttons = Buttons.Fire });
                    client.Update(clock.Elapsed.TotalSeconds);
                    if (Report(client))
                    {
                        return true;
                    }
                }
                Console.Error.WriteLine($"FirstShot: no bullet. {client.Reason}");
                return false;
            }
        }

        private static bool Report(VolleyClient client)
        {
            foreach (GameEvent news in client.Events)
            {
                if (news.Type == GameEventType.Joined)
                {
                    Console.WriteLine($"{news.Name} is in {client.Game.Name}, on seat {news.Seat}");
                }
            }
            foreach (Bullet bullet in client.Bullets)
            {
                if (bullet.Traits == Traits.Own)
                {
                    string kind = client.Game.BulletKinds[bullet.Kind].Name;
                    Console.WriteLine($"the server has my {kind} {bullet.Id}, at {bullet.X:F0}, {bullet.Y:F0}");
                    return true;
                }
            }
            return false;
        }
    }
}
