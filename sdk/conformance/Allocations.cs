// Plays each level of cases.txt by gestures. Prints its moves, its turns, the turns that allocated, and the bytes that
// the frames between them allocated.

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
            int allocatingTurns = 0;
            long frameBytes = 0;
            for (Move? hint; (hint = game.Hint()) != null && turns < 30; turns++)
            {
                if (game.Status.Puzzle == PuzzleKind.Nonogram) game.ChooseMark(MarkOf(game, hint.Value));
                before = GC.GetAllocatedBytesForCurrentThread();
                PlayTurn(game, hint.Value.Cells);
                long after = GC.GetAllocatedBytesForCurrentThread();
                if (after != before) allocatingTurns++;
                for (int frame = 0; frame < 50; frame++) DrawFrame(game);
                frameBytes += GC.GetAllocatedBytesForCurrentThread() - after;
            }
            Console.WriteLine($"{game.Status.MovesMade} {turns} {allocatingTurns} {frameBytes}");
        }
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
