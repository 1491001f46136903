// The C# binding against a real server that runs the parlour game. usage: BindingTest URL
using System;
using System.Diagnostics;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text.RegularExpressions;
using System.Threading;

namespace Volley.Tests
{
    internal static class BindingTest
    {
        private static readonly Stopwatch Clock = Stopwatch.StartNew();

        private static void Main(string[] arguments)
        {
            using (var client = new VolleyClient())
            {
                RefusesBadCalls(client);
                client.WatchPool(true);
                client.Join(arguments[0], "binding", "Zoë");
                Await(client, "the player", () => client.Players.Count == 1 && client.NameOf(0) == "Zoë");
                ReadsEveryStructToItsEnd(client);
                ReadsEntitiesFieldsAndHits(client);
                AllocatesNothingInAFrame(client);
                IsWatchedByASpectator(client, arguments[0]);
                CarriesMessagesValuesAndTheResult(client);
                ConnectsAgainWithAToken(client, arguments[0]);
                CarriesItsOwnDatagrams(client, arguments[0]);
                client.Dispose();
                Throws<ObjectDisposedException>(() => client.Update(0), string.Empty);
            }
            Console.WriteLine("the C# binding " + VolleyClient.Version + " passed");
        }

        private static void RefusesBadCalls(VolleyClient client)
        {
            Throws<VolleyException>(() => client.Join("https://127.0.0.1:1"), "plain http");
            Throws<VolleyException>(() => client.Join("127.0.0.1:1", name: "a\0b"), "NUL");
            Throws<VolleyException>(() => client.Connect("nonsense"), "no connect token");
            Throws<VolleyException>(() => client.SetInput(new PlayerInput { Aim = float.NaN }), "finite");
            Throws<ArgumentOutOfRangeException>(() => client.Bullets[0].GetType(), "index");
            Expect(!client.Send("echo", "1") && client.Status.State == ConnectionState.Idle, "an idle client");
        }

        // A field out of place would shift the last one.
        private static void ReadsEveryStructToItsEnd(VolleyClient client)
        {
            Game game = client.Game;
            Expect(game.Name == "parlour" && game.Room == "binding" && (int)game.ViewHeight == 5000, "the game");
            Expect(game.BulletKinds[game.Weapons[0].Bullet].Name == "pea", "the weapon's bullet");
            client.SetInput(new PlayerInput { Buttons = Buttons.Fire });
            Await(client, "a refused shot", () => Saw(client, news => news.Reason == Refusal.Cap));
            Await(client, "the pool", () => client.Status.PoolRefused > 0 && client.Status.PoolHardCap == 40);
            Expect(client.Bullets.ToArray().Count(
                bullet => bullet.Traits == Traits.Own && bullet.Movement == Movement.Wave) == 40, "the bullets");
            Expect(client.Players[0].Traits == (Traits.Own | Traits.InView), "the player's traits");
            Await(client, "the enemy", () => client.Enemies.Count == 1 && client.Enemies[0].Health == 77);
        }

        private static void ReadsEntitiesFieldsAndHits(VolleyClient client)
        {
            Game game = client.Game;
            Expect(game.EntityKinds[0].Data == "{\"tint\":\"#ffffff\"}" && game.Weapons[0].Button == Buttons.Fire, "the kinds");
            Expect(client.Players[0].FullHealth == 100 && game.Classes[client.Players[0].Class].Name == "player", "the class");
            Expect(client.Weapons[0].IsSelected && client.Weapons[0].Ammo == 8960 && client.Weapons[0].Reserve == 7, "the ammo");
            client.SetInput(new VolleyInput { Buttons = game.Button("wave") });
            Await(client, "the player's field", () => client.FieldsOf(client.Players[0])[0].Text == "glad");
            client.Send("furnish", "0");
            Await(client, "the hit", () => Saw(client, news => news.ByCategory == Category.Entity && news.Bullet == -1));
            Await(client, "the entity", () => client.Entities.Count == 1 && client.Entities[0].Traits == Traits.Sensor);
            Expect(client.Entities[0].Team == -1, "its team");
            Field weight = client.FieldsOf(client.Entities[0])[0];
            Expect(weight.Name == "weight" && weight.Type == FieldType.Number && (int)(2 * weight.Number) == 5, "its field");
        }

        private static void IsWatchedByASpectator(VolleyClient client, string url)
        {
            using (var spectator = new VolleyClient())
            {
                spectator.Spectate(url, client.Game.Room);
                spectator.Follow(client.Game.OwnSeat);
                Await(spectator, "the watched player", () =>
                {
                    client.Update(Clock.Elapsed.TotalSeconds);
                    return spectator.Players.Count == 1 && spectator.Players[0].Traits == Traits.InView;
                });
                Expect(spectator.Game.IsSpectator && !client.Game.IsSpectator, "who watches");
            }
        }

        private static void AllocatesNothingInAFrame(VolleyClient client)
        {
            // The runtime allocates as it first compiles a method.
            BytesAllocatedInFrames(client);
            long allocated = BytesAllocatedInFrames(client);
            Expect(allocated == 0, $"no allocation, but there were {allocated} bytes");
        }

        private static long BytesAllocatedInFrames(VolleyClient client)
        {
            long allocated = 0;
            int bullets = 0;
            for (int frame = 0; frame < 60; ++frame)
            {
                Thread.Sleep(5);
                double now = Clock.Elapsed.TotalSeconds;
                long before = GC.GetAllocatedBytesForCurrentThread();
                client.SetInput(new PlayerInput { Buttons = Buttons.Fire });
                client.Update(now);
                client.FieldsOf(client.Players[0]);
                foreach (Bullet bullet in client.Bullets)
                {
                    bullets += bullet.Seat + 1;
                }
                allocated += GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Expect(bullets > 0, "bullets to read");
            return allocated;
        }

        private static void CarriesMessagesValuesAndTheResult(VolleyClient client)
        {
            Expect(client.Values["wave"] == "1" && client.Send("echo", "\"ü\""), "a value from before joining");
            Await(client, "the echo", () => Saw(client, news => news.Name == "echo" && news.Json == "\"ü\""));
            client.Send("publish", "7");
            Await(client, "the value", () => client.Values.ContainsKey("score"));
            client.Send("publish", "null");
            Await(client, "its removal", () => !client.Values.ContainsKey("score"));
            client.Send("finish", "[1]");
            Await(client, "the end", () => client.Status.Ending == Ending.MatchOver);
            Expect(client.MatchResult == "[1]" && client.Reason == "the match is over", "the result");
        }

        private static void ConnectsAgainWithAToken(VolleyClient client, string server)
        {
            using (var web = new WebClient())
            {
                web.Proxy = null;
                web.Headers[HttpRequestHeader.ContentType] = "application/json";
                string answer = web.UploadString(server + "/v1/join", "{\"room\":\"second\"}");
                client.Connect(Regex.Match(answer, "\"token\":\"([^\"]*)").Groups[1].Value);
            }
            Expect(client.Game == null && client.MatchResult.Length == 0, "nothing of the last session");
            Await(client, "the new room", () => client.Game?.Room == "second");
        }

        private static void CarriesItsOwnDatagrams(VolleyClient client, string server)
        {
            client.Leave();
            client.UseOwnTransport(true);
            client.Join(server, "third");
            using (var web = new WebClient())
            using (var socket = new UdpClient())
            {
                web.Proxy = null;
                Match address = Regex.Match(web.DownloadString(server + "/v1/stats"), "127.0.0.1:([0-9]+)");
                Expect(int.TryParse(address.Groups[1].Value, out int port), "the server's UDP port");
                socket.Connect(IPAddress.Loopback, port);
                Await(client, "the room", () => Carry(client, socket) && client.Game?.Room == "third");
            }
        }

        private static bool Carry(VolleyClient client, UdpClient socket)
        {
            for (var taken = client.TakeDatagram(); taken.Key != 0; taken = client.TakeDatagram())
            {
                socket.Send(taken.Value.Array, taken.Value.Count);
            }
            bool hasReceived = socket.Available > 0;
            for (IPEndPoint sender = null; socket.Available > 0;)
            {
                byte[] datagram = socket.Receive(ref sender);
                client.GiveDatagram(1, datagram, datagram.Length);
            }
            return hasReceived;
        }

        private static bool Saw(VolleyClient client, Func<GameEvent, bool> isWanted) =>
            client.Events.ToArray().Any(isWanted);

        private static void Await(VolleyClient client, string what, Func<bool> holds)
        {
            for (double end = Clock.Elapsed.TotalSeconds + 60; !holds(); Thread.Sleep(5))
            {
                Expect(Clock.Elapsed.TotalSeconds < end, what + " " + client.Reason);
                client.Update(Clock.Elapsed.TotalSeconds);
            }
        }

        private static void Expect(bool holds, string what)
        {
            if (!holds)
            {
                throw new InvalidOperationException("expected " + what);
            }
        }

        private static void Throws<T>(Action call, string words) where T : Exception
        {
            string message = null;
            try
            {
                call();
            }
            catch (T refusal)
            {
                message = refusal.Message;
            }
            Expect(message != null && message.Contains(words), $"{typeof(T).Name} with \"{words}\"");
        }
    }
}
