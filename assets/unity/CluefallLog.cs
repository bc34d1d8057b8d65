// Logs a match-3 game for `cluefall audit`. Copy this file into your project. MIT OR Apache-2.0.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

/// <summary>Writes boards and moves. Cells count from 0, and hidden rows are part of the grid.</summary>
public sealed class CluefallLog
{
    const string Prefix = "[cluefall] ";

    readonly Action<string> write;
    readonly int hiddenRows;
    readonly bool yUp;
    readonly List<string> cleared = new List<string>();
    int width, height, boardNumber;

    /// <param name="write">Takes one or more lines with no last line end, such as Debug.Log.</param>
    /// <param name="height">The number of visible rows.</param>
    /// <param name="yUp">Whether row 0 is the bottom one. If not, it is the top one, hidden or not.</param>
    /// <param name="rules">A built-in rule set, or a Rules file's path from the log's folder.</param>
    public CluefallLog(Action<string> write, int width, int height, int hiddenRows = 0, bool yUp = true,
        string rules = "classic")
    {
        this.write = write;
        this.width = width;
        this.height = height;
        this.hiddenRows = hiddenRows;
        this.yUp = yUp;
        Say("rules " + rules);
        Say(yUp ? "origin bottom-left 0" : "origin top-left 0 hidden");
    }

    /// <summary>How many rows are under liquid. Keep it up to date, or leave it null.</summary>
    public int? Liquid;

    /// <summary>Says which of Cluefall's tokens an id stands for, as in Legend(Gem.Ruby, "r").</summary>
    public void Legend(object id, string token) { Say("legend " + Word(id) + "=" + token); }

    /// <summary>Names a level file with the walls, flow and portals of the boards that follow.</summary>
    public void Level(string file)
    {
        boardNumber = 0;
        Say("level " + file);
    }

    /// <summary>In a level of several boards, call it before the first Board of each. They count from 1.</summary>
    public void BeginBoard(int number, int width, int height)
    {
        boardNumber = number;
        this.width = width;
        this.height = height;
    }

    /// <summary>Call it whenever the board is at rest: at the start, and after each wave has refilled.</summary>
    /// <param name="idAt">The id at x, y. Null is an empty cell.</param>
    /// <param name="underAt">The id of the underlay at x, y, or null. Likewise overAt, for the cover.</param>
    public void Board(Func<int, int, object> idAt, Func<int, int, int> jellyAt = null,
        Func<int, int, int> locksAt = null, Func<int, int, object> underAt = null,
        Func<int, int, object> overAt = null)
    {
        var lines = new List<string>();
        if (cleared.Count > 0) lines.Add("clear " + string.Join(" ", cleared.ToArray()));
        cleared.Clear();
        if (hiddenRows > 0) AddRows(lines, "queued", 0, hiddenRows, idAt);
        string heading = "board";
        if (boardNumber > 0) heading += " " + Word(boardNumber);
        if (Liquid != null) heading += " liquid " + Word(Liquid);
        AddRows(lines, heading, hiddenRows, height, idAt);
        if (jellyAt != null) AddRows(lines, "jelly", hiddenRows, height, (x, y) => jellyAt(x, y));
        if (locksAt != null) AddRows(lines, "locks", hiddenRows, height, (x, y) => locksAt(x, y));
        if (underAt != null) AddRows(lines, "under", hiddenRows, height, (x, y) => underAt(x, y) ?? ".");
        if (overAt != null) AddRows(lines, "over", hiddenRows, height, (x, y) => overAt(x, y) ?? ".");
        Say(string.Join("\n" + Prefix, lines.ToArray()));
    }

    /// <summary>The player's swap, whether or not the game accepts it.</summary>
    public void Swap(int x1, int y1, int x2, int y2) { Say("swap " + Cell(x1, y1) + " " + Cell(x2, y2)); }

    /// <summary>The player's tap on a special or a group.</summary>
    public void Tap(int x, int y) { Say("tap " + Cell(x, y)); }

    /// <summary>The player's path, as x, y, x, y and so on. A loop ends on one of its earlier cells.</summary>
    public void Path(params int[] xy) { Say("move" + Cells(xy)); }

    /// <summary>A booster that the player uses, by its name in the rules, with the x, y of each cell that it needs.</summary>
    public void Booster(string name, params int[] xy) { Say("move +" + Word(name) + Cells(xy)); }

    /// <summary>Optional: call it for every piece that a wave removes or turns into a special.</summary>
    public void Clear(int x, int y)
    {
        if (!cleared.Contains(Cell(x, y))) cleared.Add(Cell(x, y));
    }

    /// <summary>The next board is a shuffle of the last.</summary>
    public void Shuffle() { Say("shuffle"); }

    /// <summary>The next board is taken as it is, as after a booster that the rules lack.</summary>
    public void Reset()
    {
        cleared.Clear();
        Say("reset");
    }

    void AddRows(List<string> lines, string heading, int fromTop, int count, Func<int, int, object> valueAt)
    {
        lines.Add(heading);
        for (int row = fromTop; row < fromTop + count; row++)
        {
            int y = yUp ? hiddenRows + height - 1 - row : row;
            var text = new StringBuilder();
            for (int x = 0; x < width; x++) text.Append(x > 0 ? " " : "").Append(Word(valueAt(x, y)));
            lines.Add(text.ToString());
        }
    }

    void Say(string text) { write(Prefix + text); }

    static string Cell(int x, int y) { return Word(x) + "," + Word(y); }

    static string Cells(int[] xy)
    {
        if (xy.Length % 2 != 0) throw new ArgumentException("Each cell needs an x and a y.", "xy");
        var text = new StringBuilder();
        for (int i = 0; i < xy.Length; i += 2) text.Append(' ').Append(Cell(xy[i], xy[i + 1]));
        return text.ToString();
    }

    // The player's language must not change a minus sign, and a space would split an id in two.
    static string Word(object id)
    {
        return id == null ? "_" : Convert.ToString(id, CultureInfo.InvariantCulture).Replace(' ', '_');
    }
}
