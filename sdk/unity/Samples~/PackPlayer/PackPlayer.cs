// Plays the levels of a pack in order. Add it to the camera of an empty scene, and export a pack:
//
//     cluefall export levels/pack.ron --format json --split --out Assets/Resources/Orchard
//
// It reads the pointer in OnGUI, so Active Input Handling, in the Player settings, must be Both or the old Input Manager.

using System.Collections;
using Cluefall.Runtime;
using UnityEngine;

[RequireComponent(typeof(Camera))]
public class PackPlayer : MonoBehaviour
{
    public string packPath = "Orchard";

    PuzzlePack pack;
    PuzzleGame game;
    BoardView board;
    int levelIndex;
    string title;
    bool isAnimating;

    // These follow the events, so that they keep step with the animation.
    GoalInfo[] goals;
    double[] remaining;
    double score;
    string limit;

    int row;

    void Start()
    {
        board = new BoardView(GetComponent<Camera>());
        pack = PuzzlePack.FromResources(packPath);
        Begin(0);
    }

    void OnDestroy()
    {
        board?.Dispose();
        game?.Dispose();
        pack?.Dispose();
    }

    void Begin(int index)
    {
        using (PuzzleLevel level = pack.Load(index))
        {
            game?.Dispose();
            game = level.Start((ulong)UnityEngine.Random.Range(0, int.MaxValue));
            title = level.Name;
        }
        levelIndex = index;
        score = 0;
        limit = "";
        StartCoroutine(Animate());
    }

    void Play(Move? move)
    {
        if (move == null) return;
        // An illegal move is animated too: a swap goes there and back.
        game.Play(move);
        StartCoroutine(Animate());
    }

    IEnumerator Animate()
    {
        isAnimating = true;
        ItemList<PuzzleEvent> events = game.Events;
        for (int next = 0; next < events.Count;)
        {
            PuzzleEvent first = events[next];
            for (; next < events.Count && events[next].Tick == first.Tick; next++) Apply(events[next]);
            for (float elapsed = 0; elapsed < first.Milliseconds; elapsed += 1000 * Time.deltaTime)
            {
                board.ShowTick(elapsed / first.Milliseconds);
                yield return null;
            }
            board.EndTick();
        }
        isAnimating = false;
    }

    void Apply(PuzzleEvent change)
    {
        board.Apply(game, change);
        switch (change.Kind)
        {
            case EventKind.Board:
                goals = game.GetGoals(change.Index);
                remaining = new double[goals.Length];
                break;
            case EventKind.Goal: remaining[change.Index] = change.Amount; break;
            case EventKind.Score: score = change.Amount; break;
            case EventKind.MovesLeft: limit = $"{change.Amount} moves left"; break;
            case EventKind.SecondsLeft: limit = $"{change.Amount:0} seconds left"; break;
        }
    }

    void OnGUI()
    {
        if (game == null) return;
        board.DrawLabels(game);
        GUI.enabled = !isAnimating;
        DrawPanel();
        GUI.enabled = true;
        // A button has used up any click that was on it.
        if (!isAnimating) ReadPointer(Event.current);
    }

    void ReadPointer(Event input)
    {
        Vector2 at = board.ToCells(input.mousePosition);
        if (input.type == EventType.MouseDown) game.Press(at.x, at.y);
        if (input.type == EventType.MouseDrag) Play(game.Drag(at.x, at.y));
        if (input.type == EventType.MouseUp) Play(game.Release(at.x, at.y));
    }

    void DrawPanel()
    {
        GameStatus status = game.Status;
        row = 0;
        GUI.Label(NextRow(), title);
        GUI.Label(NextRow(), isAnimating ? "Playing" : status.Outcome.ToString());
        if (GUI.Button(NextRow(), "Restart")) Begin(levelIndex);
        else if (GUI.Button(NextRow(), "Next level")) Begin((levelIndex + 1) % pack.Count);
        else if (GUI.Button(NextRow(), "Play a hint")) Play(game.Hint());
        else if (status.Puzzle == PuzzleKind.Nonogram) DrawMarks();
        else DrawMatch3(status);
    }

    void DrawMarks()
    {
        // The first colour is the background.
        for (int i = 1; i < game.Colors.Count; i++)
        {
            GUI.backgroundColor = BoardView.ColorOf(game, i);
            if (GUI.Button(NextRow(), "Fill")) game.ChooseMark(game.Colors[i].Key);
        }
        GUI.backgroundColor = Color.white;
        if (GUI.Button(NextRow(), "Cross out")) game.ChooseMark("x");
    }

    void DrawMatch3(GameStatus status)
    {
        GUI.Label(NextRow(), $"{score} points, {limit}");
        for (int i = 0; i < goals.Length; i++) GUI.Label(NextRow(), $"{goals[i].Description}: {remaining[i]} to go");
        for (int i = 0; i < game.Boosters.Count; i++)
        {
            BoosterInfo booster = game.Boosters[i];
            string label = i == status.ChosenBooster ? booster.Title + ": choose where" : booster.Title;
            GUI.enabled = !isAnimating && booster.IsUsable;
            if (GUI.Button(NextRow(), label)) Play(game.ChooseBooster(booster.Name));
        }
    }

    Rect NextRow() => new Rect(8, 8 + 28 * row++, BoardView.PanelWidth - 16, 24);
}
