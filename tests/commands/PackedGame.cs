// A game that loads exports through CluefallPack.cs, and the little of Unity that the loader uses.

using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Web.Script.Serialization;

namespace UnityEngine
{
    // Fills public fields by name, as Unity's does. Unlike Unity's, it refuses a field that only one side has.
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            return (T)Fill(typeof(T), new JavaScriptSerializer { MaxJsonLength = int.MaxValue }.DeserializeObject(json));
        }

        static object Fill(Type type, object json)
        {
            if (type.IsPrimitive || type == typeof(string))
            {
                bool isWhole = json is int || json is long;
                bool fits = json.GetType() == type || (isWhole && type == typeof(long)) || ((isWhole || json is decimal) && type == typeof(double));
                if (!fits) throw new InvalidDataException(json + " is no " + type);
                return Convert.ChangeType(json, type);
            }
            if (type.IsArray)
            {
                IList items = (IList)json;
                Array array = Array.CreateInstance(type.GetElementType(), items.Count);
                for (int i = 0; i < items.Count; i++) array.SetValue(Fill(type.GetElementType(), items[i]), i);
                return array;
            }
            var values = (Dictionary<string, object>)json;
            var fields = type.GetFields().Where(field => !field.IsStatic).ToList();
            if (!type.IsSerializable || fields.Count != values.Count) throw new InvalidDataException(type + " does not fit its JSON");
            object filled = Activator.CreateInstance(type);
            foreach (var field in fields) field.SetValue(filled, Fill(field.FieldType, values[field.Name]));
            return filled;
        }
    }

    public class TextAsset { public string text; }

    public static class Resources
    {
        public static T Load<T>(string path) where T : TextAsset, new()
        {
            return File.Exists(path + ".json") ? new T { text = File.ReadAllText(path + ".json") } : null;
        }
    }
}

static class PackedGame
{
    static void Main()
    {
        var whole = Cluefall.Pack.FromJson(File.ReadAllText("whole.json"));
        foreach (var pack in new[] { whole, Cluefall.Pack.FromResources("split") })
        {
            Console.WriteLine(pack.Count + " levels, seed " + pack.seed);
            for (int i = 0; i < pack.Count; i++)
            {
                Cluefall.Level level = pack.Load(pack.IndexOf(pack.entries[i].id));
                string corner = level.IsMatch3 ? level.CellAt(level.width - 1, 0).thing.kind : level.nonogram.grade;
                Console.WriteLine(level.id + " " + level.width + "x" + level.height + " " + corner);
            }
        }
        Console.WriteLine(whole.Load(whole.IndexOf("busy")).FindProperty("big").text);
        Console.WriteLine(whole.Load(whole.IndexOf("flag")).InkAt(1, 0));
    }
}
