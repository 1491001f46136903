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

    /// <summary>A team, a class, a button, or a kind of entity, bullet or weapon.</summary>
    public sealed class Kind
    {
        private readonly NativeKind kind;

        internal Kind(NativeKind told)
        {
            kind = told;
            Name = Utf8.Decode(told.Name);
            Data = Utf8.Decode(told.Data);
        }

        public string Name { get; }
        public float Radius => kind.Radius;
        public float Lifetime => kind.Lifetime;
        public int Health => kind.Health;
        /// <summary>The kind that a weapon fires.</summary>
        public int Bullet => kind.Bullet;
        /// <summary>The game's constant data for clients, as a JSON object.</summary>
        public string Data { get; }
        /// <summary>Of a box. 0 for a circle.</summary>
        public float Width => kind.Width;
        public float Height => kind.Height;
        /// <summary>Of a weapon. 0 if it needs no ammunition.</summary>
        public int Magazine => kind.Magazine;
        /// <summary>The one that fires a weapon, or a button's own bit.</summary>
        public Buttons Button => kind.Button;
    }

    public sealed class Game
    {
        private readonly NativeGame game;
        private readonly Kind[] buttons;

        internal Game(ClientHandle client)
        {
            VolleyException.Check(client, NativeMethods.volley_get_game(client, out game, Layout<NativeGame>.Size));
            Name = Utf8.Decode(game.Name);
            Level = Utf8.Decode(game.Level);
            Room = Utf8.Decode(game.Room);
            Walls = new NativeList<Wall>(NativeMethods.volley_get_walls).Read(client).ToArray();
            LowWalls = new NativeList<Wall>(NativeMethods.volley_get_low_walls).Read(client).ToArray();
            Teams = ReadKinds(client, Category.Player);
            EnemyKinds = ReadKinds(client, Category.Enemy);
            PickupKinds = ReadKinds(client, Category.Pickup);
            BulletKinds = ReadKinds(client, Category.Bullet);
            Weapons = ReadKinds(client, Category.Weapon);
            EntityKinds = ReadKinds(client, Category.Entity);
            Classes = ReadKinds(client, Category.Class);
            buttons = ReadKinds(client, Category.Button);
        }

        public string Name { get; }
        public string Level { get; }
        public string Room { get; }
        /// <summary>A spectator's is one that no player has.</summary>
        public int OwnSeat => game.OwnSeat;
        public bool IsSpectator => game.IsSpectator != 0;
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
        /// <summary>These stop bodies, but neither bullets nor sight.</summary>
        public IReadOnlyList<Wall> LowWalls { get; }
        public IReadOnlyList<Kind> Teams { get; }
        public IReadOnlyList<Kind> EnemyKinds { get; }
        public IReadOnlyList<Kind> PickupKinds { get; }
        public IReadOnlyList<Kind> BulletKinds { get; }
        public IReadOnlyList<Kind> Weapons { get; }
        public IReadOnlyList<Kind> EntityKinds { get; }
        public IReadOnlyList<Kind> Classes { get; }
        public IReadOnlyList<Kind> ButtonKinds => buttons;

        /// <summary>The button of that name, or None if the game has no such button.</summary>
        public Buttons Button(string name)
        {
            foreach (Kind button in buttons)
            {
                if (button.Name == name)
                {
                    return button.Button;
                }
            }
            return Buttons.None;
        }

        private static Kind[] ReadKinds(ClientHandle client, Category category)
        {
            var kinds = new NativeList<NativeKind>(
                (ClientHandle handle, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count) =>
                    NativeMethods.volley_get_kinds(handle, category, items, size, capacity, out count));
            return Array.ConvertAll(kinds.Read(client).ToArray(), kind => new Kind(kind));
        }
    }
}
