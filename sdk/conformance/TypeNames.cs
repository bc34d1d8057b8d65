// Prints each public type of the Unity package that a script's usual `using` directives would make ambiguous.

using System;
using System.Collections.Generic;
using System.Linq;

static class TypeNames
{
    static readonly string[] SystemNamespaces = { "System", "System.Collections", "System.Collections.Generic", "System.IO", "System.Linq" };

    // The short and common names in UnityEngine and UnityEngine.UI.
    const string UnityNames = @"Animation Animator Application AudioClip Avatar Awaitable Behaviour Bounds Button Cache Camera Canvas Cloth
        Collider Collision Color Color32 Compass Component Coroutine Cubemap Cursor Debug Display Dropdown Event EventType Flare Font
        GameObject Gizmos Gradient Graphic Graphics Grid GridLayout Gyroscope Handheld Hash128 Image Input InputField Joint KeyCode Keyframe
        LayerMask Light LOD Logger Mask Material Mathf Mesh Microphone Motion Navigation Object Outline Physics Ping Plane Pose Projector
        PropertyAttribute PropertyName Quaternion Random RangeInt Ray Rect RectInt Renderer Resolution Resources Screen Scrollbar Selectable
        Shader Shadow Skybox Slider Social Space Sprite Terrain Text TextAsset Texture Time Toggle Touch Transform Tree Vector2 Vector3";

    static void Main()
    {
        var system = new[] { typeof(object), typeof(Uri), typeof(Enumerable) }.SelectMany(type => type.Assembly.GetExportedTypes());
        var taken = new HashSet<string>(Names(system, SystemNamespaces));
        taken.UnionWith(UnityNames.Split((char[])null, StringSplitOptions.RemoveEmptyEntries));
        List<string> ours = Names(typeof(Cluefall.Pack).Assembly.GetTypes(), "Cluefall", "Cluefall.Runtime").ToList();
        if (!taken.Contains("Queue") || !ours.Contains("PuzzleGame")) throw new Exception("Some types were not found.");
        foreach (string name in ours)
            if (!taken.Add(name)) Console.WriteLine(name);
    }

    static IEnumerable<string> Names(IEnumerable<Type> types, params string[] namespaces) =>
        types.Where(type => type.IsPublic && namespaces.Contains(type.Namespace)).Select(type => type.Name);
}
