using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Volley
{
    /// <summary>
    /// One player's connection. In every frame call <see cref="SetInput"/> and <see cref="Update"/>,
    /// then draw from the properties. A frame allocates only for text that is new. Use it from one
    /// thread at a time.
    /// </summary>
    public sealed class VolleyClient : IDisposable
    {
        private readonly ClientHandle client = NativeMethods.volley_create();
        private readonly NativeList<Bullet> bullets = new NativeList<Bullet>(NativeMethods.volley_get_bullets);
        private readonly NativeList<Entity> enemies = new NativeList<Entity>(NativeMethods.volley_get_enemies);
        private readonly NativeList<Entity> pickups = new NativeList<Entity>(NativeMethods.volley_get_pickups);
        private readonly NativeList<Entity> entities = new NativeList<Entity>(NativeMethods.volley_get_entities);
        private readonly NativeList<HeldWeapon> weapons = new NativeList<HeldWeapon>(NativeMethods.volley_get_weapons);
        private readonly FieldReader fields = new FieldReader();
        private readonly NativeList<Player> players = new NativeList<Player>(NativeMethods.volley_get_players);
        private readonly NativeList<NativeValue> toldValues = new NativeList<NativeValue>(NativeMethods.volley_get_values);
        private readonly NativeList<NativeEvent> toldEvents = new NativeList<NativeEvent>(NativeMethods.volley_get_events);
        private readonly Dictionary<string, string> values = new Dictionary<string, string>();
        private readonly Dictionary<int, string> names = new Dictionary<int, string>();
        private readonly byte[] outgoing = new byte[1280];
        private Status status;

        /// <summary>The version of the native library.</summary>
        public static string Version => Utf8.Decode(NativeMethods.volley_version());

        public Status Status => status;
        /// <summary>Why the session has ended, in words. Empty until it has.</summary>
        public string Reason { get; private set; } = string.Empty;
        /// <summary>JSON once the match is over, and empty until then.</summary>
        public string MatchResult { get; private set; } = string.Empty;
        /// <summary>Null until the session has played. Replaced at each level event.</summary>
        public Game Game { get; private set; }

        public Items<Bullet> Bullets => bullets.Items;
        public Items<Entity> Enemies => enemies.Items;
        public Items<Entity> Pickups => pickups.Items;
        /// <summary>From the game's [entities]: doors, crates, traps, turrets and the like.</summary>
        public Items<Entity> Entities => entities.Items;
        public Items<Player> Players => players.Items;
        /// <summary>The local player's.</summary>
        public Items<HeldWeapon> Weapons => weapons.Items;
        /// <summary>What happened in the last update.</summary>
        public Items<GameEvent> Events { get; private set; } = new Items<GameEvent>(new GameEvent[0], 0);
        /// <summary>The room's replicated values, as JSON.</summary>
        public IReadOnlyDictionary<string, string> Values => values;

        /// <summary>The name of the seat's current or last player. Empty if it has had none.</summary>
        public string NameOf(int seat) => names.TryGetValue(seat, out string name) ? name : string.Empty;

        /// <summary>Its replicated fields, sorted by name, until the next call of FieldsOf.</summary>
        public Items<Field> FieldsOf(Entity entity) => fields.Read(client, Category.Entity, entity.Id);

        /// <summary>Their replicated fields, sorted by name, until the next call of FieldsOf.</summary>
        public Items<Field> FieldsOf(Player player) => fields.Read(client, Category.Player, (uint)player.Seat);

        /// <summary>Starts a session through a server's http://host:port. It does not block.</summary>
        public void Join(string server, string room = null, string name = null, string player = null, string apiKey = null) =>
            Join(server, room, name, player, apiKey, false);

        /// <summary>As <see cref="Join(string, string, string, string, string)"/>, but only to watch the room.</summary>
        public void Spectate(string server, string room, string name = null, string apiKey = null) =>
            Join(server, room, name, null, apiKey, true);

        /// <summary>Has a spectator sent what the player in that seat sees, or with -1 the whole arena.</summary>
        public void Follow(int seat) => Attempt(NativeMethods.volley_follow(client, seat));

        private void Join(string server, string room, string name, string player, string apiKey, bool isSpectator)
        {
            byte[][] texts = Array.ConvertAll(new[] { server, room, name, player, apiKey }, Utf8.Encode);
            GCHandle[] pins = Array.ConvertAll(texts, text => GCHandle.Alloc(text, GCHandleType.Pinned));
            try
            {
                IntPtr[] options = Array.ConvertAll(pins, pin => pin.AddrOfPinnedObject());
                // The last field is an int, which a little-endian machine reads from the low half.
                Array.Resize(ref options, options.Length + 1);
                options[pins.Length] = (IntPtr)(isSpectator ? 1 : 0);
                Start(NativeMethods.volley_join(client, options, (IntPtr)(options.Length * IntPtr.Size)));
            }
            finally
            {
                Array.ForEach(pins, pin => pin.Free());
            }
        }

        /// <summary>Starts a session with a token from your backend, in base64.</summary>
        public void Connect(string token)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(token);
            Start(NativeMethods.volley_connect(client, bytes, (IntPtr)bytes.Length));
        }

        /// <summary>False if no token is wanted, as when the session has ended meanwhile.</summary>
        public bool RenewToken(string token)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(token);
            bool isTaken = Attempt(NativeMethods.volley_renew_token(client, bytes, (IntPtr)bytes.Length));
            ReadStatus();
            return isTaken;
        }

        /// <summary>Ends the session, if there is one, and gives up the seat.</summary>
        public void Leave()
        {
            Attempt(NativeMethods.volley_leave(client));
            ReadStatus();
        }

        /// <summary>Adds latency and jitter (in seconds) and loss (0 to 1) to later sessions.</summary>
        public void Impair(double latency, double jitter, double loss) =>
            Check(NativeMethods.volley_impair(client, latency, jitter, loss));

        /// <summary>Sets whether later sessions leave it to you to carry their datagrams.</summary>
        public void UseOwnTransport(bool on) => Check(NativeMethods.volley_use_own_transport(client, on ? 1 : 0));

        /// <summary>
        /// Takes the next datagram to send, until the next call. Its channel is 0 if there is none, and an
        /// empty one ends its channel.
        /// </summary>
        public KeyValuePair<uint, Items<byte>> TakeDatagram()
        {
            Check(NativeMethods.volley_take_datagram(client, out NativeDatagram taken, Layout<NativeDatagram>.Size));
            if (taken.Size > 0)
            {
                Marshal.Copy(taken.Data, outgoing, 0, taken.Size);
            }
            return new KeyValuePair<uint, Items<byte>>(taken.Channel, new Items<byte>(outgoing, taken.Size));
        }

        /// <summary>Passes on the first bytes of the array, as a datagram from the server.</summary>
        public void GiveDatagram(uint channel, byte[] data, int count)
        {
            if (data == null || count < 0 || count > data.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(count));
            }
            Check(NativeMethods.volley_give_datagram(client, channel, data, (IntPtr)count));
        }

        /// <summary>Sets whether the status reports on the player's bullet pool.</summary>
        public void WatchPool(bool on) => Check(NativeMethods.volley_watch_pool(client, on ? 1 : 0));

        /// <summary>The input applies until it is set again.</summary>
        public void SetInput(VolleyInput input) =>
            Check(NativeMethods.volley_set_input(client, ref input, Layout<VolleyInput>.Size));

        /// <summary>The input applies until it is set again.</summary>
        public void SetInput(PlayerInput input) => SetInput(new VolleyInput
        {
            MoveX = input.MoveX, MoveY = input.MoveY, Aim = input.Aim, AimDistance = input.AimDistance, Buttons = input.Buttons,
        });

        /// <summary>Sends to the game's rules. False if not playing, or if the queue is full.</summary>
        public bool Send(string name, string json) =>
            Attempt(NativeMethods.volley_send(client, Utf8.Encode(name), Utf8.Encode(json)));

        /// <summary>Receives, predicts, sends and reads the frame. The clock must never go back.</summary>
        public void Update(double seconds)
        {
            Check(NativeMethods.volley_update(client, seconds));
            ReadFrame();
        }

        /// <summary>Leaves any session, and frees the native client.</summary>
        public void Dispose() => client.Dispose();

        private void Check(Result result) => VolleyException.Check(client, result);

        // These two results depend on the network, so they are not the caller's mistake and do not
        // throw.
        private bool Attempt(Result result)
        {
            if (result != Result.WrongState && result != Result.NotSent)
            {
                Check(result);
            }
            return result == Result.Ok;
        }

        private void Start(Result result)
        {
            Check(result);
            Game = null;
            Reason = MatchResult = string.Empty;
            values.Clear();
            names.Clear();
            ReadFrame();
        }

        private void ReadFrame()
        {
            ReadStatus();
            ReadEvents();
            bullets.Read(client);
            enemies.Read(client);
            pickups.Read(client);
            entities.Read(client);
            players.Read(client);
            weapons.Read(client);
        }

        private void ReadStatus()
        {
            Check(NativeMethods.volley_get_status(client, out status, Layout<Status>.Size));
            if (Reason.Length == 0)
            {
                Reason = Utf8.Decode(status.Reason);
            }
            if (MatchResult.Length == 0)
            {
                MatchResult = Utf8.Decode(status.Result);
            }
        }

        private void ReadEvents()
        {
            Items<NativeEvent> told = toldEvents.Read(client);
            GameEvent[] events = Events.Array.Length < told.Count ? new GameEvent[told.Array.Length] : Events.Array;
            for (int index = 0; index < told.Count; ++index)
            {
                events[index] = new GameEvent(ref told.Array[index]);
                Note(events[index]);
            }
            Events = new Items<GameEvent>(events, told.Count);
        }

        private void Note(GameEvent news)
        {
            switch (news.Type)
            {
                case GameEventType.Level:
                    Game = new Game(client);
                    MatchResult = Utf8.Decode(status.Result);
                    ReadValues();
                    break;
                case GameEventType.Joined:
                    names[news.Seat] = news.Name;
                    break;
                case GameEventType.Value:
                    values.Remove(news.Name);
                    if (news.Json != "null")
                    {
                        values.Add(news.Name, news.Json);
                    }
                    break;
            }
        }

        private void ReadValues()
        {
            values.Clear();
            foreach (NativeValue value in toldValues.Read(client))
            {
                values[Utf8.Decode(value.Name)] = Utf8.Decode(value.Json);
            }
        }
    }
}
