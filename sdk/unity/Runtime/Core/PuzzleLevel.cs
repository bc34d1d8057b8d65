using System;

namespace Cluefall.Runtime
{
    /// <summary>A level of either kind. It serves for any number of games.</summary>
    public sealed unsafe class PuzzleLevel : IDisposable
    {
        readonly NativeHandle handle;

        internal PuzzleLevel(IntPtr pointer)
        {
            handle = new NativeHandle(NativeHandle.Owner.PuzzleLevel, pointer);
            using (var level = handle.Borrow())
            {
                Native.LevelInfo* info;
                Require.Ok(Native.cluefall_level_info(level.Pointer, &info));
                Id = Utf8.Decode(info->Id);
                Name = Utf8.Decode(info->Name);
                Hash = Utf8.Decode(info->Hash);
                Properties = ReadProperties(level.Pointer);
            }
        }

        public string Id { get; }

        /// <summary>The title that people see; may be empty.</summary>
        public string Name { get; }

        /// <summary>16 hex digits that change with anything that decides its play. A save fits only a level with the same.</summary>
        public string Hash { get; }

        /// <summary>The studio's own properties, in order of name.</summary>
        public ItemList<LevelProperty> Properties { get; }

        /// <summary>The value of the property with a name, or null.</summary>
        public string FindProperty(string name)
        {
            Require.NotNull(name, nameof(name));
            foreach (LevelProperty property in Properties)
                if (property.Name == name) return property.Value;
            return null;
        }

        /// <summary>Starts a game, whose events are then its deal.</summary>
        /// <param name="seed">Only for match-3.</param>
        /// <param name="feedback">Only for a nonogram.</param>
        /// <param name="lives">Only for Feedback.Mistakes: from 1 to 255.</param>
        public PuzzleGame Start(ulong seed, Feedback feedback = Feedback.Clues, int lives = 3)
        {
            using (var level = handle.Borrow())
            {
                IntPtr game;
                Require.Ok(Native.cluefall_level_start(level.Pointer, seed, feedback, lives, &game));
                return new PuzzleGame(game);
            }
        }

        /// <summary>Restores a game from the text of PuzzleGame.Save. Its events then state it as it stands.</summary>
        public PuzzleGame Restore(string save)
        {
            byte[] bytes = Utf8.Encode(save, nameof(save));
            using (var level = handle.Borrow())
            fixed (byte* text = bytes)
            {
                IntPtr game;
                Require.Ok(Native.cluefall_level_restore(level.Pointer, text, (UIntPtr)(bytes.Length - 1), &game));
                return new PuzzleGame(game);
            }
        }

        public void Dispose() => handle.Dispose();

        static ItemList<LevelProperty> ReadProperties(IntPtr level)
        {
            Native.TextPair* items;
            UIntPtr count;
            Require.Ok(Native.cluefall_level_properties(level, &items, &count));
            var properties = new ListBuffer<LevelProperty>();
            LevelProperty[] copy = properties.Refill((int)count);
            for (int i = 0; i < properties.Count; i++)
            {
                copy[i].Name = Utf8.Decode(items[i].First);
                copy[i].Value = Utf8.Decode(items[i].Second);
            }
            return properties.List;
        }
    }
}
