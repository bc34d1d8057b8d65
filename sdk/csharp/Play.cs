// Plays some moves of a level, and prints the score and the outcome as JSON.
// Usage: mono play.exe LEVEL.json SEED MOVE...

using System;
using System.Globalization;
using System.IO;
using System.Text;
using Cluefall.Runtime;

static class Play
{
    static int Main(string[] arguments)
    {
        if (arguments.Length < 2) return Fail("usage", "mono play.exe LEVEL.json SEED MOVE...");
        string path = arguments[0];
        if (!ulong.TryParse(arguments[1], NumberStyles.None, CultureInfo.InvariantCulture, out ulong seed))
            return Fail(arguments[1], "a seed is a whole number from 0 to 2^64 - 1");
        try
        {
            using (PuzzlePack pack = PuzzlePack.Read(ReadText(path), file => ReadText(Path.Combine(Path.GetDirectoryName(path), file))))
            using (PuzzleLevel level = pack.Load(0))
            using (PuzzleGame game = level.Start(seed))
            {
                // An illegal move changes nothing, as in `cluefall play`.
                for (int i = 2; i < arguments.Length; i++) game.Play(arguments[i]);
                string outcome = game.Status.Outcome.ToString().ToLowerInvariant();
                Console.Write("{\"score\":" + game.Status.Score + ",\"outcome\":\"" + outcome + "\"}\n");
                return 0;
            }
        }
        catch (Exception error) when (error is CluefallException || error is IOException || error is UnauthorizedAccessException || error is ArgumentException)
        {
            return Fail(path, error.Message);
        }
    }

    static string ReadText(string path) => File.ReadAllText(path, new UTF8Encoding(false, throwOnInvalidBytes: true));

    static int Fail(string subject, string cause)
    {
        Console.Error.WriteLine(subject + ": " + cause);
        return 2;
    }
}
