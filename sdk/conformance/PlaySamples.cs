// Plays the samples through the stand-in for Unity, by the pointer, and prints how each game ended.

using System;
using System.Linq;
using System.Reflection;
using Cluefall.Runtime;
using UnityEngine;

static class PlaySamples
{
    const BindingFlags Private = BindingFlags.Instance | BindingFlags.NonPublic;

    static MonoBehaviour sample;

    static PuzzleGame Game => (PuzzleGame)sample.GetType().GetField("game", Private).GetValue(sample);

    static void Main()
    {
        PlayMinimal();
        PlayPack();
    }

    static void Check(bool isTrue, string claim)
    {
        if (!isTrue) throw new Exception("Not so: " + claim);
    }

    static void Call(string message) => sample.GetType().GetMethod(message, Private).Invoke(sample, null);

    static void Send(EventType type, Vector2 at)
    {
        Scene.Labels.Clear();
        Scene.Textures.Clear();
        Event.current = new Event { type = type, mousePosition = at };
        Call("OnGUI");
    }

    static void FinishAnimation()
    {
        while (Scene.Coroutines.Count > 0) Scene.Coroutines.RemoveAll(routine => !routine.MoveNext());
        Send(EventType.Repaint, new Vector2());
    }

    static void Gesture(params Vector2[] points)
    {
        Send(EventType.MouseDown, points[0]);
        foreach (Vector2 point in points.Skip(1)) Send(EventType.MouseDrag, point);
        Send(EventType.MouseUp, points.Last());
        FinishAnimation();
    }

    static void Click(string button) => Gesture(Scene.Buttons[button].center);

    static void PlayToEnd(string name, Func<CellPoint, Vector2> place, Action checkPicture)
    {
        FinishAnimation();
        while (Game.Status.Outcome == Outcome.Playing)
        {
            checkPicture();
            int movesMade = Game.Status.MovesMade;
            Move hint = Game.Hint().Value;
            if (Game.Status.Puzzle == PuzzleKind.Nonogram) Click(hint.Text.EndsWith("=x") ? "Cross out" : "Fill");
            Gesture(hint.Cells.Select(place).ToArray());
            Check(Game.Status.MovesMade == movesMade + 1, "the gesture plays " + hint);
        }
        checkPicture();
        Check(Scene.Labels.Any(label => label.StartsWith(Game.Status.Outcome.ToString())), "the outcome is shown");
        Console.WriteLine($"{name} {Game.Status.Puzzle} {Game.Status.Outcome}");
    }

    static void PlayMinimal()
    {
        sample = new GameObject("Game").AddComponent<Minimal>();
        Call("Start");
        PlayToEnd("Minimal", cell => Scene.Textures[Game.Pieces.ToList().FindIndex(it => it.X == cell.X && it.Y == cell.Y)].center,
            () => Check(Scene.Textures.Count == Game.Pieces.Count, "each piece is drawn"));
        Call("OnDestroy");
    }

    static void PlayPack()
    {
        var holder = new GameObject("Main Camera");
        var camera = holder.AddComponent<Camera>();
        sample = holder.AddComponent<PackPlayer>();
        Call("Start");
        FinishAnimation();
        Click("Play a hint");
        Click(Game.Boosters.First(booster => booster.Name == "shuffle").Title);
        Check(Game.Status.MovesMade == 2, "the buttons play");
        Click("Restart");
        for (int left = PuzzlePack.FromResources("Orchard").Count; left > 0; left--)
        {
            PlayToEnd("PackPlayer", cell => OnScreen(camera, cell), CheckSprites);
            Click("Next level");
        }
        Call("OnDestroy");
        Check(!Scene.Components.OfType<SpriteRenderer>().Any(), "no sprite is left");
    }

    static Vector2 OnScreen(Camera camera, CellPoint cell)
    {
        Vector3 point = camera.WorldToScreenPoint(new Vector3(cell.X + 0.5f, -cell.Y - 0.5f, 0));
        Check(new Rect(BoardView.PanelWidth, 0, Screen.width - BoardView.PanelWidth, Screen.height).Contains(new Vector2(point.x, point.y)), "the cell is in view");
        return new Vector2(point.x, Screen.height - point.y);
    }

    static void CheckSprites()
    {
        var shown = Scene.Components.OfType<SpriteRenderer>().Where(it => it.gameObject.name == "Piece")
            .Select(it => $"{it.transform.position.x:0.0} {-it.transform.position.y:0.0} {it.sortingOrder}");
        var pieces = Game.Pieces.Select(it => $"{it.X + it.Width / 2f:0.0} {it.Y + it.Height / 2f:0.0} {(int)it.Layer}");
        Check(shown.OrderBy(it => it, StringComparer.Ordinal).SequenceEqual(pieces.OrderBy(it => it, StringComparer.Ordinal)), "the sprites are where the pieces are");
    }
}
