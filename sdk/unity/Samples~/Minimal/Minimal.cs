using Cluefall.Runtime;
using UnityEngine;

public class Minimal : MonoBehaviour
{
    const float Size = 60;
    PuzzleGame game;

    void Start() => game = PuzzlePack.FromResources("Orchard").Load(0).Start(seed: 1);
    void OnDestroy() => game?.Dispose();

    void OnGUI()
    {
        Vector2 at = Event.current.mousePosition / Size;
        if (Event.current.type == EventType.MouseDown) game.Press(at.x, at.y);
        if (Event.current.type == EventType.MouseDrag) game.Play(game.Drag(at.x, at.y));
        if (Event.current.type == EventType.MouseUp) game.Play(game.Release(at.x, at.y));
        GameStatus status = game.Status;
        GUI.Label(new Rect(0, status.Height * Size, 600, 30), $"{status.Outcome}: {status.Score} points, {status.MovesLeft} moves left");
        foreach (Piece piece in game.Pieces)
        {
            var area = new Rect(piece.X * Size, piece.Y * Size, piece.Width * Size - 4, piece.Height * Size - 4);
            ColorUtility.TryParseHtmlString(piece.Color < 0 ? "#888888aa" : game.Colors[piece.Color].Name, out Color color);
            GUI.color = color;
            GUI.DrawTexture(area, Texture2D.whiteTexture);
            GUI.color = Color.black;
            if (game.Elements[piece.Element].Name != "piece") GUI.Label(area, game.Elements[piece.Element].Title);
        }
    }
}
