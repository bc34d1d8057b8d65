// Shows a board from its events alone. One cell is one unit, and a board's y is Unity's -y.

using System.Collections.Generic;
using Cluefall.Runtime;
using UnityEngine;

public sealed class BoardView : System.IDisposable
{
    /// <summary>The pixels at the left of the screen that the board leaves free.</summary>
    public const float PanelWidth = 240;

    sealed class PieceView
    {
        public SpriteRenderer Renderer;
        public Vector3 From, To, Size;
        public string Label;
    }

    readonly Camera camera;
    readonly Sprite square = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 1, 1), new Vector2(0.5f, 0.5f), 1);
    readonly List<SpriteRenderer> floor = new List<SpriteRenderer>();
    readonly Dictionary<uint, PieceView> pieces = new Dictionary<uint, PieceView>();
    readonly List<PieceView> leaving = new List<PieceView>();
    GUIStyle labelStyle;

    public BoardView(Camera camera)
    {
        this.camera = camera;
        camera.orthographic = true;
        camera.clearFlags = CameraClearFlags.SolidColor;
        camera.backgroundColor = new Color(0.45f, 0.5f, 0.55f);
    }

    public static Color ColorOf(PuzzleGame game, int index)
    {
        ColorUtility.TryParseHtmlString(index < 0 ? "#bbbbbb" : game.Colors[index].Name, out Color color);
        return color;
    }

    /// <summary>Converts a point of the GUI, whose y counts down from the top, to cells.</summary>
    public Vector2 ToCells(Vector2 point)
    {
        Vector3 world = camera.ScreenToWorldPoint(new Vector3(point.x, Screen.height - point.y, 0));
        return new Vector2(world.x, -world.y);
    }

    public void Apply(PuzzleGame game, PuzzleEvent change)
    {
        Piece piece = change.Piece;
        switch (change.Kind)
        {
            case EventKind.Board:
                Begin(game, change.Index, piece.Width, piece.Height);
                break;
            case EventKind.Spawned:
                pieces.Add(piece.Id, new PieceView { Renderer = NewSquare("Piece") });
                Show(game, piece).From = Middle(change.FromX, change.FromY, piece);
                break;
            case EventKind.Moved:
                Show(game, piece).From = Middle(change.FromX, change.FromY, piece);
                break;
            case EventKind.Hit:
            case EventKind.Became:
                Show(game, piece);
                break;
            case EventKind.Removed:
                leaving.Add(pieces[piece.Id]);
                pieces.Remove(piece.Id);
                break;
        }
    }

    /// <summary>Shows the tick at a point from 0 to 1.</summary>
    public void ShowTick(float progress)
    {
        foreach (PieceView view in pieces.Values) view.Renderer.transform.position = Vector3.Lerp(view.From, view.To, progress);
        foreach (PieceView view in leaving) view.Renderer.transform.localScale = view.Size * (1 - progress);
    }

    public void EndTick()
    {
        ShowTick(1);
        foreach (PieceView view in pieces.Values) view.From = view.To;
        foreach (PieceView view in leaving) Destroy(view.Renderer);
        leaving.Clear();
    }

    /// <summary>Draws the names of pieces, the gesture so far and the clues. Call it in OnGUI.</summary>
    public void DrawLabels(PuzzleGame game)
    {
        if (labelStyle == null) labelStyle = new GUIStyle(GUI.skin.label) { alignment = TextAnchor.MiddleCenter };
        GUI.color = Color.black;
        foreach (PieceView view in pieces.Values) DrawLabel(view.Renderer.transform.position, view.Label);
        foreach (CellPoint cell in game.Selection) DrawLabel(Middle(cell.X, cell.Y), "[      ]");
        ItemList<ClueInfo> clues = game.Clues;
        int distance = 0;
        for (int i = clues.Count - 1; i >= 0; i--)
        {
            ClueInfo clue = clues[i];
            bool endsLine = i + 1 == clues.Count || clues[i + 1].Line != clue.Line || clues[i + 1].IsColumn != clue.IsColumn;
            distance = endsLine ? 1 : distance + 1;
            GUI.color = clue.IsDone ? Color.gray : ColorOf(game, clue.Color);
            DrawLabel(clue.IsColumn ? Middle(clue.Line, -distance) : Middle(-distance, clue.Line), clue.Length.ToString());
        }
        GUI.color = Color.white;
    }

    public void Dispose()
    {
        Clear();
        Object.Destroy(square);
    }

    void Begin(PuzzleGame game, int board, int width, int height)
    {
        Clear();
        bool isNonogram = game.Status.Puzzle == PuzzleKind.Nonogram;
        foreach (CellInfo cell in game.GetCells(board))
        {
            if (cell.IsHole) continue;
            AddFloor(Middle(cell.X, cell.Y), 0.96f, 0.96f, isNonogram ? ColorOf(game, 0) : new Color(0.2f, 0.2f, 0.25f), -2);
            if (cell.HasWallRight) AddFloor(Middle(cell.X + 0.5f, cell.Y), 0.12f, 1, Color.white, -1);
            if (cell.HasWallBelow) AddFloor(Middle(cell.X, cell.Y + 0.5f), 1, 0.12f, Color.white, -1);
        }
        // A nonogram's clues need room above it and at its left.
        float share = isNonogram ? 0.5f : 0;
        Frame(new Rect(-share * width, -share * height, (1 + share) * width, (1 + share) * height));
    }

    /// <summary>Points the camera so that an area of cells fits beside the panel.</summary>
    void Frame(Rect area)
    {
        float cellPixels = Mathf.Min((Screen.width - PanelWidth) / (area.width + 1), Screen.height / (area.height + 1));
        camera.orthographicSize = Screen.height / cellPixels / 2;
        camera.transform.position = new Vector3(area.center.x - PanelWidth / cellPixels / 2, -area.center.y, -10);
    }

    void Clear()
    {
        foreach (SpriteRenderer renderer in floor) Destroy(renderer);
        foreach (PieceView view in pieces.Values) Destroy(view.Renderer);
        foreach (PieceView view in leaving) Destroy(view.Renderer);
        floor.Clear();
        pieces.Clear();
        leaving.Clear();
    }

    PieceView Show(PuzzleGame game, Piece piece)
    {
        PieceView view = pieces[piece.Id];
        ElementInfo element = game.Elements[piece.Element];
        Color color = ColorOf(game, piece.Color);
        color.a = piece.Layer == PieceLayer.Over ? 0.5f : 1;
        float gap = piece.Layer == PieceLayer.Middle && element.Name != "fill" ? 0.25f : 0.04f;
        view.To = Middle(piece.X, piece.Y, piece);
        view.Size = new Vector3(piece.Width - gap, piece.Height - gap, 1);
        bool hasLabel = piece.Layer >= PieceLayer.Middle && element.Name != "piece" && element.Name != "fill";
        view.Label = !hasLabel ? "" : element.Name == "cross" ? "x" : element.Title;
        if (piece.Layers > 1) view.Label += " " + piece.Layers;
        if (piece.Timer >= 0) view.Label += $" ({piece.Timer})";
        view.Renderer.color = color;
        view.Renderer.sortingOrder = (int)piece.Layer;
        view.Renderer.transform.localScale = view.Size;
        return view;
    }

    void AddFloor(Vector3 middle, float width, float height, Color color, int order)
    {
        SpriteRenderer renderer = NewSquare("Floor");
        renderer.transform.position = middle;
        renderer.transform.localScale = new Vector3(width, height, 1);
        renderer.color = color;
        renderer.sortingOrder = order;
        floor.Add(renderer);
    }

    SpriteRenderer NewSquare(string name)
    {
        var renderer = new GameObject(name).AddComponent<SpriteRenderer>();
        renderer.sprite = square;
        return renderer;
    }

    void DrawLabel(Vector3 middle, string text)
    {
        Vector3 point = camera.WorldToScreenPoint(middle);
        GUI.Label(new Rect(point.x - 35, Screen.height - point.y - 25, 70, 50), text, labelStyle);
    }

    // When a scene ends, Unity may have destroyed the renderer already.
    static void Destroy(SpriteRenderer renderer)
    {
        if (renderer != null) Object.Destroy(renderer.gameObject);
    }

    static Vector3 Middle(float x, float y) => new Vector3(x + 0.5f, -y - 0.5f, 0);

    static Vector3 Middle(float x, float y, Piece piece) => Middle(x + (piece.Width - 1) / 2f, y + (piece.Height - 1) / 2f);
}
