// Cluefall's JSON exports as C# types, for Unity's JsonUtility. The Unity package has this file; without it, copy the file under Assets.
//
//     Cluefall.Pack pack = Cluefall.Pack.FromResources("Orchard");
//     Cluefall.Level level = pack.Load(0);
//
// The JSON Schemas describe each field. Rows count down from the top, so a board's y is Unity's -y.
// An export leaves out the fields that are marked Optional where they are blank.

using System;
using UnityEngine;

namespace Cluefall
{
    /// <summary>Marks a field that an export leaves out where it is blank.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public class OptionalAttribute : Attribute { }

    [Serializable]
    public class Pack
    {
        /// <summary>The newest form of export that these types hold.</summary>
        public const int Format = 2;

        public int format;
        public string kind, name, notes, bot;
        public double skill;
        public int runs;
        public string seed;
        public Game game;
        public Entry[] entries;
        public Level[] levels;
        [Optional] public Definitions[] definitions = { };

        [NonSerialized] Func<string, string> readFile;

        /// <summary>The number of levels.</summary>
        public int Count { get { return entries.Length; } }

        /// <summary>Reads an export. A split one needs readFile, which gives the text of a file beside pack.json.</summary>
        public static Pack FromJson(string json, Func<string, string> readFile = null)
        {
            Pack pack = JsonUtility.FromJson<Pack>(json);
            if (pack == null || pack.kind != "pack") throw new FormatException("This is not a Cluefall pack.");
            RequireFormat(pack.format);
            pack.readFile = readFile;
            foreach (Level level in pack.levels)
                if (level.shared_definitions > 0) level.definitions = pack.definitions[level.shared_definitions - 1];
            return pack;
        }

        /// <summary>Reads a split export from a folder under Resources. Each level is read when it is asked for.</summary>
        public static Pack FromResources(string folder)
        {
            Func<string, string> readFile = file =>
            {
                string path = folder + "/" + file.Substring(0, file.Length - ".json".Length);
                TextAsset asset = Resources.Load<TextAsset>(path);
                if (asset == null) throw new System.IO.FileNotFoundException("Resources has no " + path + ".json.");
                return asset.text;
            };
            return FromJson(readFile("pack.json"), readFile);
        }

        /// <summary>The level at a place in the pack, from 0.</summary>
        public Level Load(int index)
        {
            string file = entries[index].file;
            if (file == "") return levels[index].RequireNeeds();
            if (readFile == null) throw new InvalidOperationException("This export is split: give FromJson a readFile.");
            return Level.FromJson(readFile(file));
        }

        /// <summary>The place of the level with an id, or -1. Save ids in your game, since places change.</summary>
        public int IndexOf(string id) { return Array.FindIndex(entries, entry => entry.id == id); }

        internal static void RequireFormat(int format)
        {
            if (format > Format) throw new FormatException("Format " + format + " needs a newer CluefallPack.cs.");
        }
    }

    [Serializable]
    public class Level
    {
        public int format;
        public string kind, id;
        public bool has_own_id;
        public string name, notes;
        public string[] tags;
        public Property[] properties;
        public int width, height;
        public Match3 match3;
        public Nonogram nonogram;
        [Optional] public Definitions definitions = new Definitions();
        [Optional] public int shared_definitions;
        [Optional] public string[] needs = { };

        public bool IsMatch3 { get { return kind == "match3"; } }
        public bool IsNonogram { get { return kind == "nonogram"; } }

        /// <summary>Reads one level, from a split export or from `cluefall convert`.</summary>
        public static Level FromJson(string json)
        {
            Level level = JsonUtility.FromJson<Level>(json);
            if (level != null) Pack.RequireFormat(level.format);
            if (level == null || !(level.IsMatch3 || level.IsNonogram)) throw new FormatException("This is not a Cluefall level.");
            return level.RequireNeeds();
        }

        internal Level RequireNeeds()
        {
            if (needs != null && needs.Length > 0) throw new FormatException("The level " + id + " needs " + needs[0] + ", and so a newer CluefallPack.cs.");
            return this;
        }

        /// <summary>How the player makes a move in a match-3 level: "swap", "collapse" or "link".</summary>
        public string Input { get { return format == 1 ? "swap" : definitions.input; } }

        /// <summary>The boosters of a match-3 level. One of format 1 has the built-in ones.</summary>
        public Booster[] Boosters { get { return format == 1 ? Booster.BuiltIn() : definitions.boosters; } }

        /// <summary>The number of boards in a match-3 level.</summary>
        public int BoardCount { get { return 1 + match3.later_boards.Length; } }

        /// <summary>A board of a match-3 level, from 0.</summary>
        public Board BoardAt(int index)
        {
            if (index != 0) return match3.later_boards[index - 1];
            Match3 first = match3;
            return new Board
            {
                width = width, height = height, colors = first.colors, goals = first.goals, cells = first.cells, walls = first.walls,
                spawners = first.spawners, default_spawners = first.default_spawners, exits = first.exits, default_exits = first.default_exits,
                portals = first.portals, queues = first.queues, chests = first.chests, treasures = first.treasures, drops = first.drops,
                hazard = first.hazard, large = first.large, conveyors = first.conveyors, regions = first.regions, routes = first.routes,
                liquid = first.liquid,
            };
        }

        /// <summary>A cell of a match-3 level's first board.</summary>
        public Cell CellAt(int x, int y) { return match3.cells[IndexOf(x, y, width, height)]; }

        /// <summary>An index into a nonogram's palette; 0 is the background.</summary>
        public int InkAt(int x, int y) { return nonogram.picture[IndexOf(x, y, width, height)]; }

        /// <summary>The definition of the element with a name, or null. A level of format 1 has none.</summary>
        public Element FindElement(string name) { return Array.Find(definitions.elements, element => element.name == name); }

        /// <summary>The property with a name, or null.</summary>
        public Property FindProperty(string name) { return Array.Find(properties, property => property.name == name); }

        internal static int IndexOf(int x, int y, int width, int height)
        {
            if (x < 0 || x >= width || y < 0 || y >= height) throw new ArgumentOutOfRangeException("x, y", x + ", " + y + " is off the board.");
            return y * width + x;
        }
    }

    [Serializable]
    public class Match3
    {
        public Rules rules;
        public Weight[] colors;
        public Limit limit;
        public Goal[] goals;
        public Cell[] cells;
        public Pair[] walls;
        public Point[] spawners;
        public bool default_spawners;
        public Point[] exits;
        public bool default_exits;
        public Pair[] portals;
        public SpawnQueue[] queues;
        public Chest[] chests;
        public Rectangle[] treasures;
        public Drop[] drops;
        public Hazard hazard;
        public long[] stars;
        [Optional] public long move_bonus;
        [Optional] public LargeThing[] large = { };
        [Optional] public Conveyor[] conveyors = { };
        [Optional] public Region[] regions = { };
        [Optional] public Route[] routes = { };
        [Optional] public int liquid;
        [Optional] public StandIn[] custom = { };
        [Optional] public Board[] later_boards = { };
    }

    [Serializable]
    public class Board
    {
        public int width, height;
        public Weight[] colors;
        public Goal[] goals;
        public Cell[] cells;
        public Pair[] walls;
        public Point[] spawners;
        public bool default_spawners;
        public Point[] exits;
        public bool default_exits;
        public Pair[] portals;
        public SpawnQueue[] queues;
        public Chest[] chests;
        public Rectangle[] treasures;
        public Drop[] drops;
        public Hazard hazard;
        [Optional] public LargeThing[] large = { };
        [Optional] public Conveyor[] conveyors = { };
        [Optional] public Region[] regions = { };
        [Optional] public Route[] routes = { };
        [Optional] public int liquid;

        /// <summary>One of its cells.</summary>
        public Cell CellAt(int x, int y) { return cells[Level.IndexOf(x, y, width, height)]; }
    }

    [Serializable]
    public class Cell
    {
        public int x, y;
        public Thing thing;
        public int jelly, locks;
        public bool carpet;
        public string flow, jelly_id, lock_id, carpet_id;
        public Property[] properties;
        [Optional] public Thing under = new Thing(), over = new Thing();
    }

    [Serializable]
    public class Thing
    {
        public string kind = "none", color = "none";
        public int layers;
        public string custom = "", id = "";
        [Optional] public string element = "";
        [Optional] public string[] colors = { };
        [Optional] public bool has_timer;
        [Optional] public int timer;
        [Optional] public bool default_layers, default_color, default_timer;

        /// <summary>The name of its element, or else its kind, such as "crate" or "hole".</summary>
        public string Name { get { return kind == "element" ? element : kind; } }
    }

    [Serializable]
    public class Definitions
    {
        public string input = "swap";
        public Element[] elements = { };
        public Reward[] rewards = { };
        public Combination[] combinations = { };
        public Booster[] boosters = { };
        public bool fall_across_holes = true, collect_specials = true, loops = true;
        public bool refill_under_blockers, blasts_splash, repeat_hits, swap_into_exit, diagonals;
        public int min_group = 2;
        [Optional] public string enclosed = "";
    }

    [Serializable]
    public class Booster
    {
        public string name, used;
        public Effect[] effects;
        [Optional] public string title = "", picture = "";

        /// <summary>The boosters of every built-in rule set, which a level of format 1 does not list.</summary>
        public static Booster[] BuiltIn()
        {
            return new[]
            {
                Make("hammer", "hammer", "on_cell", Blast("here")),
                Make("line", "line_booster", "on_cell", Blast("row")),
                Make("free_swap", "free_swap", "as_swap"),
                Make("shuffle", "shuffle", "as_shuffle"),
                Make("extra_moves", "extra_moves", "any_time", new Effect { kind = "add_moves", amount = 5 }),
                Make("head_start", "head_start", "at_start", Put("random", "row_line", "column_line"), Put("random", "bomb"), Put("none", "rainbow")),
            };
        }

        static Booster Make(string name, string picture, string used, params Effect[] effects)
        {
            return new Booster { name = name, picture = picture, used = used, effects = effects };
        }

        static Effect Blast(string zone) { return new Effect { kind = "blast", area = new Zone { kind = zone } }; }

        static Effect Put(string color, params string[] kinds)
        {
            Thing[] things = Array.ConvertAll(kinds, kind => new Thing { kind = kind, color = color });
            return new Effect { kind = "put", area = new Zone { kind = "board" }, count = 1, things = things, onto = "plain" };
        }
    }

    [Serializable]
    public class Element
    {
        public string name, slot, role;
        public int layers, max_layers;
        public string color;
        public int every;
        public string reset_by;
        [Optional] public string extends = "", title = "", plural = "", notes = "", picture = "", tint = "";
        [Optional] public string merges_into = "", reset_element = "";
        [Optional] public string[] counts_as = { }, colors = { }, hurt_by = { };
        [Optional] public bool large, falls, swaps, matches, taps, walks, stops_lines, as_one;
        [Optional] public Effect[] on_hit = { }, on_removed = { }, on_delivered = { }, on_timer = { };
    }

    [Serializable]
    public class Effect
    {
        public string kind;
        [Optional] public Zone area = new Zone();
        [Optional] public int count, layers, amount;
        [Optional] public bool splash, carry, all, only_needed;
        [Optional] public string target = "", onto_element = "";
        [Optional] public string onto = "none", to = "none", color = "none", at = "none";
        [Optional] public string[] into = { };
        [Optional] public Thing[] things = { };
        [Optional] public int[] weights = { };
    }

    [Serializable]
    public class Zone
    {
        public string kind = "none";
        [Optional] public int radius;
        [Optional] public string direction = "none", element = "";
        [Optional] public string[] rows = { };
    }

    [Serializable]
    public class Reward
    {
        public string shape, gives, wave;
        [Optional] public int size;
        [Optional] public string[] rows = { };
        [Optional] public string if_vertical = "";
    }

    [Serializable]
    public class Rules
    {
        public string name;
        public Prize[] shapes;
        public bool colored_specials, tap;
        public string bomb_shape;
        public int bomb_radius;
        public bool slide;
        public Scoring score;
    }

    [Serializable]
    public class Nonogram
    {
        public string grade;
        public Swatch[] palette;
        public Line[] rows, columns;
        public Given[] givens;
        public int[] picture;
        public Credits credits;
    }

    [Serializable]
    public class Game
    {
        public string source, name, blank;
        public Mapping[] things;
        public OwnThing[] custom;
        public string[] hidden;
        public Declaration[] level_properties, cell_properties;
    }

    [Serializable] public class Mapping { public string key, id, name, picture; }
    [Serializable] public class OwnThing { public string token; public Thing acts_as; public string id, name, picture; }
    [Serializable] public class Declaration { public string kind; public string[] options; public Property fallback; }

    [Serializable] public class Entry { public string id, name, kind, file, thumbnail, source; public Band band; [Optional] public string episode = ""; }
    [Serializable] public class Band { public bool has_win_rate; public double min_win_rate, max_win_rate; public string min_grade, max_grade, reasoning; }
    [Serializable] public class Property { public string name, kind, text; public double number; public bool on, is_default; }

    [Serializable] public class Prize { public string shape, reward; }
    [Serializable] public class Combination { public string first, second; public Effect[] effects; public bool second_fires; }
    [Serializable] public class Scoring { public long piece, layer, ingredient, move_left; }
    [Serializable] public class Weight { public string color; public double weight; public string id; }
    [Serializable] public class Limit { public string kind; public int amount; public double seconds_per_move, seconds_per_wave; }
    [Serializable] public class Goal { public string kind, target; public long count; public string id; [Optional] public string element = ""; }
    [Serializable] public class Point { public int x, y; }
    [Serializable] public class Pair { public Point from, to; }
    [Serializable] public class SpawnQueue { public Point at; public Thing[] things; }
    [Serializable] public class Rectangle { public int x, y, width, height; }
    [Serializable] public class Chest { public Rectangle area; public int layers; }
    [Serializable] public class LargeThing { public Rectangle area; public Thing thing; }
    [Serializable] public class Conveyor { public Point[] track; }
    [Serializable] public class Route { public Point[] track; }
    [Serializable] public class Region { public Point[] cells; public Weight[] colors; }
    [Serializable] public class StandIn { public string token; public Thing acts_as; }
    [Serializable] public class Drop { public Point[] at; public Thing thing; public double chance; public long cap; [Optional] public int every; }
    [Serializable] public class Hazard { public bool enabled; public int every; public double mean, deviation; public Thing leaves; }

    [Serializable] public class Swatch { public string key, color; }
    [Serializable] public class Line { public Clue[] clues; }
    [Serializable] public class Clue { public int length, ink; }
    [Serializable] public class Given { public int x, y, ink; }
    [Serializable] public class Credits { public string author, copyright, license, source; }
}
