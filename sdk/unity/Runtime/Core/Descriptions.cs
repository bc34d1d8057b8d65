// The structs of cluefall.h that hold text, with that text as strings.

namespace Cluefall.Runtime
{
    /// <summary>What a pack says of one level.</summary>
    public struct PackEntry
    {
        /// <summary>Its id. Store that in a player's progress, since indexes change.</summary>
        public string Id { get; internal set; }
        /// <summary>The title that people see; may be empty.</summary>
        public string Name { get; internal set; }
        /// <summary>"match3", "nonogram", or a kind of a later release.</summary>
        public string Kind { get; internal set; }
        /// <summary>Its file, from the pack's folder. It is empty if the level is inside the pack.</summary>
        public string File { get; internal set; }
    }

    /// <summary>One of the studio's own properties of a level.</summary>
    public struct LevelProperty
    {
        public string Name { get; internal set; }
        /// <summary>A text, the digits of a number, "true" or "false".</summary>
        public string Value { get; internal set; }
    }

    /// <summary>One goal of a board.</summary>
    public struct GoalInfo
    {
        /// <summary>The goal in English, such as "collect 20 red".</summary>
        public string Description { get; internal set; }
        /// <summary>What it asks for.</summary>
        public GoalKind Kind { get; internal set; }
        /// <summary>The element to show for it, or -1.</summary>
        public int Element { get; internal set; }
        /// <summary>The colour to show for it, or -1.</summary>
        public int Color { get; internal set; }
        /// <summary>How many it asks for, or -1 for all.</summary>
        public int Count { get; internal set; }
    }

    /// <summary>Something that a piece can be. A nonogram has "fill", "cross" and "unsure".</summary>
    public struct ElementInfo
    {
        /// <summary>Its name in the rules, by which to choose its picture. The plain piece is "piece".</summary>
        public string Name { get; internal set; }
        /// <summary>What people call it.</summary>
        public string Title { get; internal set; }
    }

    /// <summary>A colour of pieces, or a nonogram's ink, of which the first is the background.</summary>
    public struct ColorInfo
    {
        /// <summary>The character that stands for it in a move.</summary>
        public string Key { get; internal set; }
        /// <summary>A name such as "red", or "#rrggbb" for an ink. Unity's ColorUtility reads both.</summary>
        public string Name { get; internal set; }
    }

    /// <summary>Something that a player can use at no cost in moves or time. The game decides how many the player has.</summary>
    public struct BoosterInfo
    {
        /// <summary>Its name in the rules.</summary>
        public string Name { get; internal set; }
        /// <summary>What people call it.</summary>
        public string Title { get; internal set; }
        /// <summary>How many cells the player chooses for it: 0, 1 or 2.</summary>
        public int CellCount { get; internal set; }
        /// <summary>Whether it can be used now.</summary>
        public bool IsUsable { get; internal set; }
    }
}
