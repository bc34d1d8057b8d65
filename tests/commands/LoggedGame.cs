// Logs one right turn and one that loses a piece, with rows counted each way.

using System;

static class LoggedGame
{
    enum Gem { Ruby, Jade, Opal, Topaz }

    static void Main()
    {
        foreach (bool yUp in new[] { true, false })
        {
            var log = new CluefallLog(text => Console.WriteLine(text + "\nUnityEngine.Debug:Log (object)\n"), 4, 2, 1, yUp);
            foreach (Gem gem in Enum.GetValues(typeof(Gem))) log.Legend(gem, "rgby".Substring((int)gem, 1));
            Func<int, int> turn = y => yUp ? 2 - y : y;
            Action<string> show = rows => log.Board((x, y) => (Gem)"rgby".IndexOf(rows[turn(y) * 5 + x]), (x, y) => 0);
            foreach (int removed in new[] { 3, 4 })
            {
                log.Reset();
                show("gyby rgrb bryg");
                log.Swap(1, turn(1), 1, turn(2));
                for (int x = 0; x < removed; x++) log.Clear(x, turn(1));
                show(removed == 3 ? "rgry gybb bgyg" : "rgrb gyby bgyg");
            }
        }
    }
}
