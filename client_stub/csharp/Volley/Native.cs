// The C API as volley.h declares it. The structs that hold no text are in Frame.cs.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Volley
{
    internal sealed class ClientHandle : SafeHandle
    {
        public ClientHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            NativeMethods.volley_destroy(handle);
            return true;
        }
    }

    internal static class NativeMethods
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "volley_client";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr volley_version();
        [DllImport(Library, CallingConvention = C)]
        internal static extern ClientHandle volley_create();
        [DllImport(Library, CallingConvention = C)]
        internal static extern void volley_destroy(IntPtr client);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr volley_error(ClientHandle client);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_join(ClientHandle client, IntPtr[] options, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_connect(ClientHandle client, byte[] token, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_renew_token(ClientHandle client, byte[] token, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_leave(ClientHandle client);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_impair(ClientHandle client, double latency, double jitter, double loss);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_use_own_transport(ClientHandle client, int on);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_take_datagram(ClientHandle client, out NativeDatagram datagram, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_give_datagram(ClientHandle client, uint channel, byte[] data, IntPtr size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_set_input(ClientHandle client, ref VolleyInput input, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_update(ClientHandle client, double now);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_send(ClientHandle client, byte[] name, byte[] json);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_watch_pool(ClientHandle client, int on);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_follow(ClientHandle client, int seat);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_status(ClientHandle client, out Status status, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_game(ClientHandle client, out NativeGame game, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_kinds(ClientHandle client, Category category, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_walls(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_low_walls(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_bullets(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_enemies(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_pickups(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_entities(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_players(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_weapons(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_fields(ClientHandle client, Category category, uint id, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_values(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result volley_get_events(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);
    }

    // .NET Standard 2.0 has no UTF-8 marshalling of its own.
    internal static class Utf8
    {
        public static byte[] Encode(string text)
        {
            text = text ?? string.Empty;
            if (text.IndexOf('\0') >= 0)
            {
                throw new VolleyException(Result.BadArgument, "text cannot hold a NUL character");
            }
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Decode(IntPtr text)
        {
            int length = 0;
            while (text != IntPtr.Zero && Marshal.ReadByte(text, length) != 0)
            {
                ++length;
            }
            if (length == 0)
            {
                return string.Empty;
            }
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }

    // The library's text lasts only until the next update, so these are copied into public types.
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeGame
    {
        public IntPtr Name, Level, Room;
        public int OwnSeat, Seats, TickRate, PlayerHealth;
        public float PlayerRadius, Width, Height, ViewWidth, ViewHeight;
        public int IsSpectator;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeKind
    {
        public IntPtr Name;
        public float Radius, Lifetime;
        public int Health, Bullet;
        public IntPtr Data;
        public float Width, Height;
        public int Magazine;
        public Buttons Button;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeField
    {
        public IntPtr Name, Text;
        public double Number;
        public FieldType Type;
        public int IsPrivate;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeDatagram
    {
        public IntPtr Data;
        public int Size;
        public uint Channel;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeValue
    {
        public IntPtr Name, Json;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEvent
    {
        public IntPtr Name, Json;
        public GameEventType Type;
        public Category Category;
        public int Kind;
        public uint Id;
        public int Seat, BySeat, Amount;
        public Refusal Reason;
        public float X, Y, ToX, ToY, Radius;
        public uint ById;
        public Category ByCategory;
        public int ByKind, Bullet;
    }
}
