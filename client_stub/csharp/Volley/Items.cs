// Arrays that are filled again in every frame, and grow only when the room does.
using System;
using System.Runtime.InteropServices;

namespace Volley
{
    /// <summary>
    /// The first <see cref="Count"/> items of an array, until the next update. Unlike an
    /// ArraySegment, it can be walked with foreach without allocating on any runtime.
    /// </summary>
    public struct Items<T>
    {
        internal Items(T[] array, int count)
        {
            Array = array;
            Count = count;
        }

        /// <summary>The backing array, for a span or a GPU upload. It may be longer than Count.</summary>
        public T[] Array { get; }
        public int Count { get; }

        public T this[int index] =>
            index < Count ? Array[index] : throw new ArgumentOutOfRangeException(nameof(index));

        public Enumerator GetEnumerator() => new Enumerator(this);

        public T[] ToArray()
        {
            var copy = new T[Count];
            System.Array.Copy(Array, copy, Count);
            return copy;
        }

        public struct Enumerator
        {
            private readonly Items<T> items;
            private int passed;

            internal Enumerator(Items<T> all)
            {
                items = all;
                passed = 0;
            }

            public T Current => items.Array[passed - 1];

            public bool MoveNext() => ++passed <= items.Count;
        }
    }

    internal static class Layout<T> where T : struct
    {
        public static readonly IntPtr Size = (IntPtr)Marshal.SizeOf<T>();
    }

    internal delegate Result ListGetter(ClientHandle client, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count);

    internal sealed class NativeList<T> where T : struct
    {
        private readonly ListGetter get;

        public NativeList(ListGetter getter)
        {
            get = getter;
        }

        public Items<T> Items { get; private set; } = new Items<T>(new T[16], 0);

        public Items<T> Read(ClientHandle client)
        {
            T[] array = Items.Array;
            Result result;
            IntPtr count;
            while ((result = Fill(client, array, out count)) == Result.ShortBuffer)
            {
                array = new T[2 * count.ToInt64()];
            }
            VolleyException.Check(client, result);
            return Items = new Items<T>(array, checked((int)count.ToInt64()));
        }

        private Result Fill(ClientHandle client, T[] array, out IntPtr count)
        {
            GCHandle pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            try
            {
                return get(client, pin.AddrOfPinnedObject(), Layout<T>.Size, (IntPtr)array.Length, out count);
            }
            finally
            {
                pin.Free();
            }
        }
    }
}
