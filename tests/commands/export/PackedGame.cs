// A game that loads exports through CluefallPack.cs, and the little of Unity that the loader uses.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    // Fills public fields by name, as Unity's does. Unlike Unity's, it refuses a field that only one side has, unless it is optional.
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var tokens = Regex.Matches(json, @"""(\\.|[^""\\])*""|[][{}]|[-+.\w]+").Cast<Match>().Select(match => match.Value);
            return (T)Read(typeof(T), new Queue<string>(tokens));
        }

        static object Read(Type type, Queue<string> tokens)
        {
            string token = tokens.Dequeue();
            if (type.IsPrimitive) return Convert.ChangeType(token, type, CultureInfo.InvariantCulture);
            char opening = type == typeof(string) ? '"' : type.IsArray ? '[' : '{';
            if (token[0] != opening || !type.IsSerializable) throw new InvalidDataException(token + " is no " + type);
            if (type == typeof(string)) return Regex.Unescape(token.Substring(1, token.Length - 2));
            if (type.IsArray)
            {
                var items = new ArrayList();
                while (tokens.Peek() != "]") items.Add(Read(type.GetElementType(), tokens));
                tokens.Dequeue();
                return items.ToArray(type.GetElementType());
            }
            object filled = Activator.CreateInstance(type);
            var unfilled = type.GetFields().Where(field => !field.IsStatic).ToDictionary(field => '"' + field.Name + '"');
            while ((token = tokens.Dequeue()) != "}")
            {
                if (!unfilled.ContainsKey(token)) throw new InvalidDataException(type + " has no field " + token);
                unfilled[token].SetValue(filled, Read(unfilled[token].FieldType, tokens));
                unfilled.Remove(token);
            }
            var missing = unfilled.Values.FirstOrDefault(field => !field.IsDefined(typeof(Cluefall.OptionalAttribute), false));
            if (missing != null) throw new InvalidDataException("The JSON of " + type + " lacks " + missing.Name);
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
                if (level.IsMatch3)
                    foreach (var thing in Enumerable.Range(0, level.BoardCount).SelectMany(board => level.BoardAt(board).cells).SelectMany(cell => new[] { cell.thing, cell.under, cell.over }))
                        if (thing.kind == "element" && level.FindElement(thing.Name) == null) throw new InvalidDataException(thing.Name + " has no definition");
                string corner = level.IsMatch3 ? level.CellAt(level.width - 1, 0).thing.kind : level.nonogram.grade;
                Console.WriteLine(level.id + " " + level.width + "x" + level.height + " " + corner);
            }
        }
        Console.WriteLine(whole.Load(whole.IndexOf("busy")).FindProperty("big").text);
        Console.WriteLine(whole.Load(whole.IndexOf("flag")).InkAt(1, 0));

        Cluefall.Level plain = whole.Load(whole.IndexOf("one")), series = whole.Load(whole.IndexOf("series"));
        if (Spell(plain.Boosters) != Spell(series.Boosters)) throw new InvalidDataException("The built-in boosters are " + Spell(series.Boosters));
        foreach (var field in typeof(Cluefall.Board).GetFields())
        {
            var own = typeof(Cluefall.Match3).GetField(field.Name);
            if (own != null && !own.GetValue(series.match3).Equals(field.GetValue(series.BoardAt(0)))) throw new InvalidDataException("The first board lacks " + field.Name);
        }
        Cluefall.Board second = series.BoardAt(1);
        Console.WriteLine(string.Join(" ", plain.Input, series.Input, series.BoardCount, second.CellAt(0, 1).thing.Name, second.routes[0].track.Length, second.liquid));
    }

    // Every field of a value, as text.
    static string Spell(object value)
    {
        if (value is string || value.GetType().IsPrimitive) return value.ToString();
        var parts = value is Array ? ((Array)value).Cast<object>() : value.GetType().GetFields().Select(field => field.GetValue(value));
        return "(" + string.Join(",", parts.Select(Spell)) + ")";
    }
}
