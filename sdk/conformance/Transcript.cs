// Plays the games of cases.txt, and prints all that the wrapper says, as crates/ffi/tests/interface/transcript.rs does.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Cluefall.Runtime;

static class Transcript
{
    const int Lives = 3;

    static readonly TextWriter output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));

    static void Main()
    {
        using (output)
            foreach (string line in File.ReadAllLines("cases.txt")) Play(line.Split(' '));
    }

    static void Line(params object[] words) => output.Write(string.Join(" ", words.Select(Spell)) + "\n");

    static string Spell(object word) => word is bool || word is Enum ? Convert.ToInt32(word).ToString() : word.ToString();

    static long Thousandths(double number) => (long)Math.Round(number * 1000, MidpointRounding.AwayFromZero);

    static string Points(IEnumerable<CellPoint> cells) => string.Concat(cells.Select(cell => $"({cell.X},{cell.Y})"));

    static string Describe(Move? move) => move == null ? "none" : move.Value.Text + Points(move.Value.Cells) + move.Value.Booster;

    static string Describe(Piece it) =>
        string.Join(" ", it.Id, it.Element, (int)it.Layer, it.X, it.Y, it.Width, it.Height, it.Color, it.Colors, it.Layers, it.Timer);

    static void WriteResult(string label, Func<object> call)
    {
        try
        {
            Line(label, call());
        }
        catch (CluefallException error)
        {
            Line("error", error.Code, error.Message);
        }
    }

    static void WriteLevel(PuzzleLevel level, PuzzleGame game)
    {
        Line("level", level.Id, level.Name, level.Hash);
        foreach (LevelProperty it in level.Properties) Line("property", it.Name, level.FindProperty(it.Name));
        foreach (ElementInfo it in game.Elements) Line("element", it.Name, it.Title);
        foreach (ColorInfo it in game.Colors) Line("color", it.Key, it.Name);
        int boards = game.Status.BoardCount;
        for (int board = 0; board < boards; board++)
        {
            foreach (CellInfo it in game.GetCells(board))
                Line("cell", it.X, it.Y, it.IsHole, it.HasWallRight, it.HasWallBelow, it.IsSpawner, it.IsExit, it.IsGiven,
                    Points(new[] { it.Flow }), it.Portal, it.Conveyor, it.Route);
            foreach (GoalInfo it in game.GetGoals(board)) Line("goal", it.Kind, it.Element, it.Color, it.Count, it.Description);
        }
        WriteResult("cells", () => game.GetCells(boards));
    }

    static void WriteGesture(PuzzleGame game, float[] xs, float[] ys)
    {
        game.Press(xs[0], ys[0]);
        for (int i = 1; i < xs.Length; i++) Line("drag", Describe(game.Drag(xs[i], ys[i])));
        Line("selection", Points(game.Selection));
        Line("release", Describe(game.Release(xs.Last(), ys.Last())));
        game.Cancel();
    }

    static void WriteTurn(PuzzleGame game)
    {
        foreach (PuzzleEvent change in game.Events)
            Line("event", change.Kind, change.Reason, change.Tick, change.Wave, change.Milliseconds, change.Index,
                Thousandths(change.Amount), Thousandths(change.FromX), Thousandths(change.FromY), Describe(change.Piece));
        GameStatus it = game.Status;
        Line("status", it.Score, Thousandths(it.SecondsLeft), it.Puzzle, it.Outcome, it.Width, it.Height, it.Board, it.BoardCount,
            it.MovesLeft, it.MovesMade, it.Stars, it.MostStars, it.Liquid, it.Lives, it.ChosenBooster, it.ExtraMoves);
        Move? hint = game.Hint();
        Line("hint", Describe(hint));
        if (hint == null) return;
        ItemList<CellPoint> cells = hint.Value.Cells;
        WriteGesture(game, cells.Select(cell => cell.X + 0.5f).ToArray(), cells.Select(cell => cell.Y + 0.5f).ToArray());
    }

    static void WritePosition(PuzzleGame game)
    {
        foreach (Piece it in game.Pieces) Line("piece", Describe(it));
        foreach (ClueInfo it in game.Clues) Line("clue", it.IsColumn, it.Line, it.Length, it.Color, it.IsDone);
        if (game.Status.Puzzle == PuzzleKind.Nonogram)
        {
            game.ChooseMark("x");
            WriteGesture(game, new[] { 0.5f, 2.5f }, new[] { 0.5f, 1.5f });
            return;
        }
        foreach (Move it in game.GetLegalMoves()) Line("legal", Describe(it));
        foreach (BoosterInfo it in game.Boosters)
        {
            Line("booster", it.Name, it.Title, it.CellCount, it.IsUsable);
            Line("choice", Describe(game.ChooseBooster(it.Name)), game.Status.ChosenBooster);
            game.Cancel();
        }
    }

    // Plays one line of cases.txt.
    static void Play(string[] words)
    {
        PuzzleGame restored;
        using (PuzzlePack pack = PuzzlePack.Read(File.ReadAllText(words[0])))
        using (PuzzleLevel level = pack.Load(0))
        using (PuzzleGame game = level.Start(ulong.Parse(words[1]), (Feedback)int.Parse(words[2]), Lives))
        {
            WriteLevel(level, game);
            WriteTurn(game);
            WritePosition(game);
            foreach (string move in words.Skip(3))
            {
                Line("move", move, game.Play(move));
                WriteTurn(game);
            }
            string save = game.Save();
            Line("save", save);
            WriteResult("replay", game.Replay);
            WriteResult("restored", () => level.Restore(save.Substring(0, save.Length / 2)));
            restored = level.Restore(save);
        }
        using (restored)
        {
            WriteTurn(restored);
            WritePosition(restored);
        }
    }
}
