using System;

namespace Cluefall.Runtime
{
    /// <summary>The levels of an export. Packs, levels and games can be disposed of in any order.</summary>
    public sealed unsafe partial class PuzzlePack : IDisposable
    {
        readonly NativeHandle handle;
        readonly Func<string, string> readFile;

        PuzzlePack(IntPtr pointer, Func<string, string> readFile)
        {
            handle = new NativeHandle(NativeHandle.Owner.PuzzlePack, pointer);
            this.readFile = readFile;
            Entries = ReadEntries();
        }

        /// <summary>The levels, in the order of play.</summary>
        public ItemList<PackEntry> Entries { get; }

        /// <summary>The number of levels.</summary>
        public int Count => Entries.Count;

        /// <summary>Reads an export in one file, the pack.json of a split one, or one level's file as a pack of one.</summary>
        /// <param name="readFile">For a split export: gives the text of a file, by its path from the folder of pack.json.</param>
        public static PuzzlePack Read(string json, Func<string, string> readFile = null)
        {
            byte[] bytes = Utf8.Encode(json, nameof(json));
            Require.SameInterface();
            IntPtr pack;
            fixed (byte* text = bytes) Require.Ok(Native.cluefall_pack_read(text, (UIntPtr)(bytes.Length - 1), &pack));
            return new PuzzlePack(pack, readFile);
        }

        /// <summary>The index of the level with an id, or -1.</summary>
        public int IndexOf(string id)
        {
            Require.NotNull(id, nameof(id));
            for (int i = 0; i < Count; i++)
                if (Entries[i].Id == id) return i;
            return -1;
        }

        /// <summary>Loads the level at an index, from 0. A split pack reads that level's file and no other.</summary>
        public PuzzleLevel Load(int index)
        {
            using (var pack = handle.Borrow())
            {
                UIntPtr nativeIndex = Require.Index(index, "level at index");
                byte[] bytes = index < Count ? ReadOwnFile(Entries[index].File) : null;
                var length = (UIntPtr)(bytes == null ? 0 : bytes.Length - 1);
                IntPtr level;
                fixed (byte* text = bytes) Require.Ok(Native.cluefall_pack_level(pack.Pointer, nativeIndex, text, length, &level));
                return new PuzzleLevel(level);
            }
        }

        public void Dispose() => handle.Dispose();

        /// <summary>The text of a level's file, or null if the level is inside the pack.</summary>
        byte[] ReadOwnFile(string file)
        {
            if (file == "") return null;
            if (readFile == null) throw new InvalidOperationException($"This export is split: give Read a readFile for {file}.");
            string text = readFile(file);
            if (text == null) throw new InvalidOperationException($"readFile gave null for {file}.");
            return Utf8.Encode(text, file);
        }

        ItemList<PackEntry> ReadEntries()
        {
            using (var pack = handle.Borrow())
            {
                Native.Entry* items;
                UIntPtr count;
                Require.Ok(Native.cluefall_pack_entries(pack.Pointer, &items, &count));
                var entries = new ListBuffer<PackEntry>();
                PackEntry[] copy = entries.Refill((int)count);
                for (int i = 0; i < entries.Count; i++)
                {
                    copy[i].Id = Utf8.Decode(items[i].Id);
                    copy[i].Name = Utf8.Decode(items[i].Name);
                    copy[i].Kind = Utf8.Decode(items[i].Kind);
                    copy[i].File = Utf8.Decode(items[i].File);
                }
                return entries.List;
            }
        }
    }
}
