// Plays each level of cases.txt by gestures. Prints its moves, its turns, the bytes that the frames between turns
// allocated, and the bytes of the turns that needed no larger buffer than an earlier one.

using System;
using System.IO;
using Cluefall.Runtime;

static class Allocations
{
    static long sum;

    static void Main()
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        string[] lines = File.ReadAllLines("cases.txt");
        if (GC.GetAllocatedBytesForCurrentThread() == before) throw new Exception("This runtime does not count allocations.");
        foreach (string line in lines)
        {
            PuzzleGame game = PuzzlePack.Read(File.ReadAllText(line.Split(' ')[0])).Load(0).Start(1);
            DrawFrame(game);
            int turns = 0;
            long turnBytes = 0;
            var most = new int[4];
            long frameBytes = 0;
            for (Move? hint; (hint = game.Hint()) != null && turns < 30; turns++)
            {
                if (game.Status.Puzzle == PuzzleKind.Nonogram) game.ChooseMark(MarkOf(game, hint.Value));
                before = GC.GetAllocatedBytesForCurrentThread();
                PlayTurn(game, hint.Value.Cells);
                long after = GC.GetAllocatedBytesForCurrentThread();
                for (int frame = 0; frame < 50; frame++) DrawFrame(game);
                frameBytes += GC.GetAllocatedBytesForCurrentThread() - after;
                int[] sizes = { game.Events.Count, game.Pieces.Count, hint.Value.Cells.Count, hint.Value.Text.Length };
                if (!Raise(most, sizes)) turnBytes += after - before;
            }
            Console.WriteLine($"{game.Status.MovesMade} {turns} {frameBytes} {turnBytes}");
        }
    }

    // Returns whether any size is the largest yet.
    static bool Raise(int[] most, int[] sizes)
    {
        bool isRaised = false;
        for (int i = 0; i < most.Length; i++)
        {
            isRaised |= sizes[i] > most[i];
            most[i] = Math.Max(most[i], sizes[i]);
        }
        return isRaised;
    }

    static string MarkOf(PuzzleGame game, Move move) => move.Text.Contains("=") ? move.Text.Split('=')[1] : game.Colors[1].Key;

    static void PlayTurn(PuzzleGame game, ItemList<CellPoint> cells)
    {
        game.Press(cells[0].X + 0.5f, cells[0].Y + 0.5f);
        foreach (CellPoint cell in cells)
        {
            game.Play(game.Drag(cell.X + 0.5f, cell.Y + 0.5f));
            sum += game.Selection.Count;
        }
        game.Play(game.Release(cells[cells.Count - 1].X + 0.5f, cells[cells.Count - 1].Y + 0.5f));
        DrawFrame(game);
    }

    static void DrawFrame(PuzzleGame game)
    {
        foreach (PuzzleEvent change in game.Events) sum += change.Tick;
        foreach (Piece piece in game.Pieces) sum += game.Elements[piece.Element].Name.Length;
        foreach (ColorInfo color in game.Colors) sum += color.Name.Length;
        foreach (CellPoint cell in game.Selection) sum += cell.X;
        foreach (ClueInfo clue in game.Clues) sum += clue.Length;
        foreach (BoosterInfo booster in game.Boosters) sum += booster.Title.Length;
        sum += game.Status.MovesLeft;
        game.Cancel();
    }
}
