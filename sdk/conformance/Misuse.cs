// Misuses the wrapper, on the split export in the folder `Orchard`, whose first level is a swap and whose last is a nonogram.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Cluefall.Runtime;

static class Misuse
{
    static string ReadFile(string file) => File.ReadAllText("Orchard/" + file);

    static PuzzlePack ReadPack() => PuzzlePack.Read(ReadFile("pack.json"), ReadFile);

    static void Main()
    {
        PuzzlePack pack = ReadPack();
        PuzzleLevel level = pack.Load(0);
        PuzzleLevel nonogram = pack.Load(pack.Count - 1);
        PassNulls(pack, level);
        PassBadArguments(pack, level, nonogram);
        ReadSplitPack();
        KeepListsTooLong(level);
        UseAfterDispose(pack, level);
        LeaveToFinalizer();
        Console.WriteLine("checks passed");
    }

    static void Check(bool isTrue, string claim)
    {
        if (!isTrue) throw new Exception("Not so: " + claim);
    }

    static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error) when (error.GetType() == typeof(T))
        {
            return error;
        }
        throw new Exception("There was no " + typeof(T));
    }

    static void Refuses(ErrorCode code, string cause, Action call)
    {
        var error = Throws<CluefallException>(call);
        Check(error.Code == code && error.Message.Contains(cause), $"{error.Code} {error.Message} is {code} {cause}");
    }

    static void PassNulls(PuzzlePack pack, PuzzleLevel level)
    {
        PuzzleGame game = level.Start(1);
        Action[] calls =
        {
            () => PuzzlePack.Read(null), () => pack.IndexOf(null), () => level.Restore(null), () => level.FindProperty(null),
            () => game.Play((string)null), () => game.ChooseBooster(null), () => game.ChooseMark(null),
        };
        foreach (Action call in calls) Throws<ArgumentNullException>(call);
        ItemList<PuzzleEvent> deal = game.Events;
        Check(!game.Play((Move?)null) && deal.Count > 0, "no move keeps the events");
        Refuses(ErrorCode.Null, "text", () => game.Play(default(Move)));
        Check(default(Move).Text == "" && default(ItemList<Piece>).ToArray().Length == 0, "a default value is empty");
    }

    static void PassBadArguments(PuzzlePack pack, PuzzleLevel level, PuzzleLevel nonogram)
    {
        PuzzleGame game = level.Start(1);
        string save = game.Save();
        Refuses(ErrorCode.Damaged, "", () => PuzzlePack.Read(""));
        Refuses(ErrorCode.Damaged, "ends too soon", () => PuzzlePack.Read(ReadFile("pack.json").Substring(0, 99)));
        Refuses(ErrorCode.Damaged, "", () => level.Restore(""));
        Refuses(ErrorCode.Damaged, "", () => level.Restore(save + "\0"));
        Refuses(ErrorCode.Damaged, "ends too soon", () => level.Restore(save.Substring(0, save.Length - 2)));
        Refuses(ErrorCode.OtherLevel, "", () => pack.Load(1).Restore(save));
        Refuses(ErrorCode.BadArgument, "index -1", () => pack.Load(-1));
        Refuses(ErrorCode.BadArgument, "index " + pack.Count, () => pack.Load(pack.Count));
        Refuses(ErrorCode.BadArgument, "board -1", () => game.GetCells(-1));
        Refuses(ErrorCode.BadArgument, "board 7", () => game.GetGoals(7));
        Refuses(ErrorCode.BadArgument, "`żółw 🐢`", () => game.ChooseBooster("żółw 🐢"));
        Refuses(ErrorCode.BadArgument, "`up`", () => game.Play("up"));
        Refuses(ErrorCode.BadArgument, "NUL", () => game.Play(game.Hint() + "\0 and more"));
        Refuses(ErrorCode.BadArgument, "9 is no kind", () => nonogram.Start(0, (Feedback)9));
        Refuses(ErrorCode.BadArgument, "`lives` is 0", () => nonogram.Start(0, Feedback.Mistakes, 0));
        Refuses(ErrorCode.OtherPuzzle, "nonogram", () => game.ChooseMark("x"));
        Refuses(ErrorCode.OtherPuzzle, "nonogram", () => nonogram.Start(0).GetLegalMoves());
        Throws<ArgumentOutOfRangeException>(() => game.Pieces[game.Pieces.Count].ToString());
        game.Press(float.NaN, float.PositiveInfinity);
        Check(game.Release(-1e30f, 1e30f) == null && !game.Play("y20-z20"), "nothing is off the board");
        Check(game.Save() == save, "the game is as it was");
    }

    static void ReadSplitPack()
    {
        string json = ReadFile("pack.json");
        var asked = new List<string>();
        PuzzlePack pack = PuzzlePack.Read(json, file =>
        {
            asked.Add(file);
            return ReadFile(file);
        });
        PackEntry entry = pack.Entries[1];
        Check(pack.Load(pack.IndexOf(entry.Id)).Name == entry.Name && pack.IndexOf("none") == -1, "an id finds its level");
        Check(asked.SequenceEqual(new[] { entry.File }), "one file is read");
        Throws<InvalidOperationException>(() => PuzzlePack.Read(json).Load(0));
        Throws<InvalidOperationException>(() => PuzzlePack.Read(json, file => null).Load(0));
        Refuses(ErrorCode.OtherLevel, "", () => PuzzlePack.Read(json, file => ReadFile(entry.File)).Load(0));
    }

    static Move Swipe(PuzzleGame game)
    {
        ItemList<CellPoint> cells = game.Hint().Value.Cells;
        game.Press(cells[0].X + 0.5f, cells[0].Y + 0.5f);
        return game.Release(cells[1].X + 0.5f, cells[1].Y + 0.5f).Value;
    }

    static void KeepListsTooLong(PuzzleLevel level)
    {
        PuzzleGame game = level.Start(1);
        ItemList<Piece> pieces = game.Pieces;
        Check(pieces.All(piece => game.Pieces.Contains(piece)), "asking again keeps a list");
        Move hint = game.Hint().Value;
        string hintText = hint.Text;
        ItemList<CellPoint> selection = game.Selection;
        ItemList<PuzzleEvent> deal = game.Events;
        Move first = Swipe(game);
        Check(game.Play(first) && first.Cells.Count == 2, "a move outlasts its play");
        Swipe(game);
        Action[] calls = { () => pieces.ToArray(), () => selection.Any(), () => deal[0].ToString(), () => first.ToString(), () => game.Play(first) };
        foreach (Action call in calls) Throws<InvalidOperationException>(call);
        Check(hint.Text == hintText, "a hint lasts");
    }

    static void UseAfterDispose(PuzzlePack pack, PuzzleLevel level)
    {
        PuzzleGame game = level.Start(1);
        ItemList<Piece> pieces = game.Pieces;
        Piece[] copy = pieces.ToArray();
        Move move = Swipe(game);
        foreach (IDisposable owner in new IDisposable[] { pack, level, pack, level }) owner.Dispose();
        Check(game.Hint() != null, "a game outlasts its level");
        game.Dispose();
        game.Dispose();
        Action[] calls =
        {
            () => pack.Load(0), () => level.Start(1), () => level.Restore(""), () => game.Status.ToString(), () => game.Play("a1-a2"),
            () => game.Play(move), () => game.Press(0, 0), () => game.Drag(0, 0), () => game.Release(0, 0), game.Cancel,
            () => game.Events.Any(), () => game.Pieces.Any(), () => game.Selection.Any(), () => game.Clues.Any(), () => game.Boosters.Any(),
            () => game.GetCells(0), () => game.GetGoals(0), () => game.GetLegalMoves(), () => game.Hint(), () => game.Save(),
            () => game.Replay(), () => game.ChooseBooster("hammer"), () => game.ChooseMark("x"),
        };
        foreach (Action call in calls) Throws<ObjectDisposedException>(call);
        Check(pieces.SequenceEqual(copy) && move.Text.Contains("-"), "copies outlast their game");
    }

    static void LeaveToFinalizer()
    {
        var lists = Enumerable.Range(0, 20).Select(_ => ReadPack().Load(0).Start(1).Pieces).ToList();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        ItemList<Piece> fresh = ReadPack().Load(0).Start(1).Pieces;
        Check(lists.All(list => list.SequenceEqual(fresh)), "copies outlast a finalized game");
    }
}
