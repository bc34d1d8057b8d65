// The one part of the runtime that needs Unity.

using System.IO;
using UnityEngine;

namespace Cluefall.Runtime
{
    public sealed partial class PuzzlePack
    {
        /// <summary>Reads an export under Resources: the folder of a split one, or one file without its ".json".</summary>
        public static PuzzlePack FromResources(string path)
        {
            Require.NotNull(path, nameof(path));
            TextAsset asset = Resources.Load<TextAsset>(path + "/pack");
            if (asset == null) asset = Resources.Load<TextAsset>(path);
            if (asset == null) throw new FileNotFoundException($"Resources has neither {path}/pack.json nor {path}.json.");
            return Read(asset.text, file => ReadResource(path + "/" + Path.ChangeExtension(file, null)));
        }

        static string ReadResource(string path)
        {
            TextAsset asset = Resources.Load<TextAsset>(path);
            if (asset == null) throw new FileNotFoundException($"Resources has no {path}.json.");
            return asset.text;
        }
    }
}
