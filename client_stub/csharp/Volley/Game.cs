// The game's definitions, which stay the same from one level event to the next.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Volley
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Wall
    {
        public float X, Y, Width, Height;
    }

    /// <summary>A team, or a kind of enemy, pickup, bullet or weapon.</summary>
    public sealed class Kind
    {
        private readonly NativeKind kind;

        internal Kind(NativeKind told)
        {
            kind = told;
            Name = Utf8.Decode(told.Name);
        }

        public string Name { get; }
        public float Radius => kind.Radius;
        public float Lifetime => kind.Lifetime;
        public int Health => kind.Health;
        /// <summary>The kind that a weapon fires.</summary>
        public int Bullet => kind.Bullet;
    }

    public sealed class Game
    {
        private readonly NativeGame game;

        internal Game(ClientHandle client)
        {
            VolleyException.Check(client, NativeMethods.volley_get_game(client, out game, Layout<NativeGame>.Size));
            Name = Utf8.Decode(game.Name);
            Level = Utf8.Decode(game.Level);
            Room = Utf8.Decode(game.Room);
            Walls = new NativeList<Wall>(NativeMethods.volley_get_walls).Read(client).ToArray();
            Teams = ReadKinds(client, Category.Player);
            EnemyKinds = ReadKinds(client, Category.Enemy);
            PickupKinds = ReadKinds(client, Category.Pickup);
            BulletKinds = ReadKinds(client, Category.Bullet);
            Weapons = ReadKinds(client, Category.Weapon);
        }

        public string Name { get; }
        public string Level { get; }
        public string Room { get; }
        public int OwnSeat => game.OwnSeat;
        public int Seats => game.Seats;
        public int TickRate => game.TickRate;
        public int PlayerHealth => game.PlayerHealth;
        public float PlayerRadius => game.PlayerRadius;
        public float Width => game.Width;
        public float Height => game.Height;
        /// <summary>The area of interest around the player. 0 if unlimited.</summary>
        public float ViewWidth => game.ViewWidth;
        public float ViewHeight => game.ViewHeight;

        public IReadOnlyList<Wall> Walls { get; }
        public IReadOnlyList<Kind> Teams { get; }
        public IReadOnlyList<Kind> EnemyKinds { get; }
        public IReadOnlyList<Kind> PickupKinds { get; }
        public IReadOnlyList<Kind> BulletKinds { get; }
        public IReadOnlyList<Kind> Weapons { get; }

        private static Kind[] ReadKinds(ClientHandle client, Category category)
        {
            var kinds = new NativeList<NativeKind>(
                (ClientHandle handle, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count) =>
                    NativeMethods.volley_get_kinds(handle, category, items, size, capacity, out count));
            return Array.ConvertAll(kinds.Read(client).ToArray(), kind => new Kind(kind));
        }
    }
}
