// The replicated fields of entities and players.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Volley
{
    public struct Field
    {
        public readonly string Name;
        public readonly FieldType Type;
        /// <summary>Of a text or a choice. Otherwise empty.</summary>
        public readonly string Text;
        /// <summary>0 or 1 for a boolean, and the index of a choice.</summary>
        public readonly double Number;
        /// <summary>Whether only its owner is sent it.</summary>
        public readonly bool IsPrivate;

        internal Field(ref NativeField told, string name, string text)
        {
            Name = name;
            Type = told.Type;
            Text = text;
            Number = told.Number;
            IsPrivate = told.IsPrivate != 0;
        }
    }

    internal sealed class FieldReader
    {
        private const int MaxTextsKept = 4096;

        private readonly NativeList<NativeField> told;
        // By a hash of their bytes, so that only new text allocates.
        private readonly Dictionary<ulong, string> texts = new Dictionary<ulong, string>();
        private Field[] fields = new Field[0];
        private Category category;
        private uint id;

        public FieldReader()
        {
            told = new NativeList<NativeField>(
                (ClientHandle handle, IntPtr items, IntPtr size, IntPtr capacity, out IntPtr count) =>
                    NativeMethods.volley_get_fields(handle, category, id, items, size, capacity, out count));
        }

        public Items<Field> Read(ClientHandle client, Category ofCategory, uint ofId)
        {
            category = ofCategory;
            id = ofId;
            Items<NativeField> found = told.Read(client);
            if (fields.Length < found.Count)
            {
                fields = new Field[found.Array.Length];
            }
            for (int index = 0; index < found.Count; ++index)
            {
                fields[index] = new Field(ref found.Array[index], TextAt(found[index].Name), TextAt(found[index].Text));
            }
            return new Items<Field>(fields, found.Count);
        }

        private string TextAt(IntPtr bytes)
        {
            ulong hash = 14695981039346656037; // FNV-1a.
            for (int at = 0; Marshal.ReadByte(bytes, at) != 0; ++at)
            {
                hash = unchecked((hash ^ Marshal.ReadByte(bytes, at)) * 1099511628211);
            }
            if (!texts.TryGetValue(hash, out string text))
            {
                if (texts.Count == MaxTextsKept)
                {
                    texts.Clear();
                }
                text = texts[hash] = Utf8.Decode(bytes);
            }
            return text;
        }
    }
}
