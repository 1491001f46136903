// The per-frame types. Except for GameEvent, these have the layout of volley.h's structs, so the
// library writes straight into their arrays, and those can go straight to the GPU.
using System;
using System.Runtime.InteropServices;

namespace Volley
{
    [StructLayout(LayoutKind.Sequential)]
    public struct VolleyInput
    {
        /// <summary>A length of 1 or more is full speed. Y grows downward.</summary>
        public float MoveX, MoveY;
        /// <summary>Radians from +X towards +Y.</summary>
        public float Aim;
        /// <summary>Where a lob should land. 0 is as far as it goes.</summary>
        public float AimDistance;
        public Buttons Buttons;
    }

    /// <summary>The same as <see cref="VolleyInput"/>, by a name that Unity's Input System also has.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PlayerInput
    {
        public float MoveX, MoveY, Aim, AimDistance;
        public Buttons Buttons;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Bullet
    {
        public float X, Y, Angle, Radius, Speed, Height, Length, Arc, Age;
        public uint Id;
        public ushort Kind;
        /// <summary>-1 for an enemy's bullet.</summary>
        public short Seat;
        public byte Phase;
        private readonly byte movement;
        private readonly ushort traits;

        public Movement Movement => (Movement)movement;
        public Traits Traits => (Traits)traits;
    }

    /// <summary>An enemy, a pickup or another entity.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Entity
    {
        public float X, Y, Angle, Radius;
        public uint Id;
        public int Kind, Health;
        /// <summary>Of a box. 0 for a circle.</summary>
        public float Width, Height;
        /// <summary>Of the player who owns it, or -1.</summary>
        public int Seat;
        public Traits Traits;
        /// <summary>-1 unless it is on one of the players' teams.</summary>
        public int Team;
    }

    /// <summary>For the name, see <see cref="VolleyClient.NameOf"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Player
    {
        public float X, Y, Angle, Radius;
        private readonly IntPtr name;
        public int Seat, Team, Health, Kills, Deaths;
        public Traits Traits;
        /// <summary>An index into <see cref="Game.Classes"/>.</summary>
        public int Class;
        public int FullHealth;
    }

    /// <summary>One that the local player holds, as predicted.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct HeldWeapon
    {
        public int Kind;
        private readonly int isSelected;
        public int Ammo;
        /// <summary>-1 if it never runs out.</summary>
        public int Reserve;
        /// <summary>How much of a reload is still to do, from 1 down to 0.</summary>
        public float Reload;
        /// <summary>From 0 up to 1.</summary>
        public float Charge;

        public bool IsSelected => isSelected != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Status
    {
        public ConnectionState State;
        public Ending Ending;
        internal IntPtr Reason, Result;
        private readonly int wantsToken, isPaused;
        /// <summary>The server's advance notice of closing the room, or -1.</summary>
        public int DrainSeconds;
        public uint Tick;
        public float RoundTrip, Loss, BytesPerSecond;
        public uint Corrections, Reconnections;
        private readonly int hasPool;
        public uint PoolActive, PoolParked, PoolHardCap, PoolSoftCap, PoolCreated, PoolRefused;

        /// <summary>Answer with <see cref="VolleyClient.RenewToken(string)"/>.</summary>
        public bool WantsToken => wantsToken != 0;
        public bool IsPaused => isPaused != 0;
        /// <summary>See <see cref="VolleyClient.WatchPool"/>.</summary>
        public bool HasPool => hasPool != 0;
    }

    /// <summary>volley.h says which fields each type sets.</summary>
    public struct GameEvent
    {
        public readonly GameEventType Type;
        public readonly Category Category, ByCategory;
        public readonly int Kind, Seat, BySeat, Amount, ByKind, Bullet;
        public readonly uint Id, ById;
        public readonly Refusal Reason;
        public readonly float X, Y, ToX, ToY, Radius;
        public readonly string Name, Json;

        internal GameEvent(ref NativeEvent told)
        {
            Type = told.Type;
            Category = told.Category;
            Kind = told.Kind;
            Seat = told.Seat;
            BySeat = told.BySeat;
            ById = told.ById;
            ByCategory = told.ByCategory;
            ByKind = told.ByKind;
            Bullet = told.Bullet;
            Amount = told.Amount;
            Id = told.Id;
            Reason = told.Reason;
            X = told.X;
            Y = told.Y;
            ToX = told.ToX;
            ToY = told.ToY;
            Radius = told.Radius;
            Name = Utf8.Decode(told.Name);
            Json = Utf8.Decode(told.Json);
        }
    }
}
