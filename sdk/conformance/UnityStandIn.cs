// The little of UnityEngine that the samples use. tests/commands/export/PackedGame.cs has Resources and JsonUtility.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    // What the test sees and sets, which Unity keeps to itself.
    public static class Scene
    {
        public static readonly List<Component> Components = new List<Component>();
        public static readonly List<IEnumerator> Coroutines = new List<IEnumerator>();
        public static readonly List<Rect> Textures = new List<Rect>();
        public static readonly List<string> Labels = new List<string>();
        public static readonly Dictionary<string, Rect> Buttons = new Dictionary<string, Rect>();
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 operator /(Vector2 a, float d) => new Vector2(a.x / d, a.y / d);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => new Vector3(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
    }

    public struct Rect
    {
        public float x, y, width, height;
        public Rect(float x, float y, float width, float height) { this.x = x; this.y = y; this.width = width; this.height = height; }
        public Vector2 center => new Vector2(x + width / 2, y + height / 2);
        public bool Contains(Vector2 point) => point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b) { this.r = r; this.g = g; this.b = b; a = 1; }
        public static Color white => new Color(1, 1, 1);
        public static Color gray => new Color(0.5f, 0.5f, 0.5f);
        public static Color black => new Color(0, 0, 0);
    }

    public static class ColorUtility
    {
        const string Known = "^(#[0-9a-f]{6}|#[0-9a-f]{8}|red|cyan|blue|darkblue|lightblue|purple|yellow|lime|fuchsia|white|silver|grey"
            + "|black|orange|brown|maroon|green|olive|navy|teal|aqua|magenta)$";

        // Unity's returns false for a name that it lacks. This throws, so that the test fails.
        public static bool TryParseHtmlString(string htmlString, out Color color)
        {
            if (!Regex.IsMatch(htmlString, Known)) throw new FormatException("Unity has no colour " + htmlString);
            color = Color.white;
            return true;
        }
    }

    public static class Mathf { public static float Min(float a, float b) => Math.Min(a, b); }
    public static class Random { public static int Range(int minInclusive, int maxExclusive) => minInclusive; }
    public static class Time { public static float deltaTime => 0.1f; }

    public static class Screen
    {
        public static int width => 1280;
        public static int height => 720;
    }

    public class Object
    {
        public static void Destroy(Object obj) => Scene.Components.RemoveAll(component => component.gameObject == obj);
    }

    public sealed class GameObject : Object
    {
        public readonly string name;
        public readonly Transform transform = new Transform();
        public GameObject(string name) { this.name = name; }

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            Scene.Components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => (T)(object)Scene.Components.Find(other => other.gameObject == gameObject && other is T);
    }

    public class MonoBehaviour : Component
    {
        public void StartCoroutine(IEnumerator routine)
        {
            if (routine.MoveNext()) Scene.Coroutines.Add(routine);
        }
    }

    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public class Transform : Component { public Vector3 position, localScale; }
    public sealed class Texture2D : Object { public static Texture2D whiteTexture { get; } = new Texture2D(); }
    public sealed class Sprite : Object { public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) => new Sprite(); }
    public sealed class SpriteRenderer : Component { public Sprite sprite; public Color color; public int sortingOrder; }
    public enum CameraClearFlags { Skybox, SolidColor }

    public sealed class Camera : Component
    {
        public bool orthographic;
        public float orthographicSize;
        public CameraClearFlags clearFlags;
        public Color backgroundColor;

        float UnitPixels => Screen.height / (2 * orthographicSize);

        public Vector3 WorldToScreenPoint(Vector3 at) =>
            new Vector3((at.x - transform.position.x) * UnitPixels + Screen.width / 2f, (at.y - transform.position.y) * UnitPixels + Screen.height / 2f, 0);

        public Vector3 ScreenToWorldPoint(Vector3 at) =>
            new Vector3((at.x - Screen.width / 2f) / UnitPixels + transform.position.x, (at.y - Screen.height / 2f) / UnitPixels + transform.position.y, 0);
    }

    public enum EventType { MouseDown, MouseUp, MouseDrag, Repaint, Used }
    public sealed class Event { public static Event current; public EventType type; public Vector2 mousePosition; }
    public enum TextAnchor { UpperLeft, MiddleCenter }
    public sealed class GUIStyle { public TextAnchor alignment; public GUIStyle(GUIStyle other) { } }
    public sealed class GUISkin { public GUIStyle label = new GUIStyle(null); }

    public static class GUI
    {
        public static Color color, backgroundColor;
        public static bool enabled = true;
        public static GUISkin skin = new GUISkin();

        public static void Label(Rect position, string text) => Scene.Labels.Add(text);
        public static void Label(Rect position, string text, GUIStyle style) => Label(position, text);
        public static void DrawTexture(Rect position, Texture2D image) => Scene.Textures.Add(position);

        public static bool Button(Rect position, string text)
        {
            Scene.Buttons[text] = position;
            EventType type = Event.current.type;
            if (!enabled || type == EventType.Repaint || !position.Contains(Event.current.mousePosition)) return false;
            Event.current.type = EventType.Used;
            return type == EventType.MouseUp;
        }
    }
}
