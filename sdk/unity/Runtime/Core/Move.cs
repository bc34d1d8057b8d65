using System.Text;

namespace Cluefall.Runtime
{
    /// <summary>
    /// A move, for PuzzleGame.Play. One from Drag or Release goes out of date when they give the next; keep its Text.
    /// Any other lasts.
    /// </summary>
    public struct Move
    {
        /// <summary>Its text in UTF-8, with a NUL.</summary>
        internal readonly ItemList<byte> Bytes;

        /// <summary>Copies a move of the library into buffers of its own.</summary>
        internal unsafe Move(Native.Move* move) : this(move, new ListBuffer<byte>(), new ListBuffer<CellPoint>()) { }

        internal unsafe Move(Native.Move* move, ListBuffer<byte> textBuffer, ListBuffer<CellPoint> cellBuffer)
        {
            int length = Utf8.Length(move->Text) + 1;
            byte[] text = textBuffer.Refill(length);
            for (int i = 0; i < length; i++) text[i] = move->Text[i];
            CellPoint[] cells = cellBuffer.Refill(move->CellCount);
            for (int i = 0; i < move->CellCount; i++) cells[i] = move->Cells[i];
            Bytes = textBuffer.List;
            Cells = cellBuffer.List;
            Booster = move->Booster;
        }

        /// <summary>The cells that it names, in order.</summary>
        public ItemList<CellPoint> Cells { get; }

        /// <summary>The booster that it uses, as an index into the game's Boosters, or -1.</summary>
        public int Booster { get; }

        /// <summary>Its text, such as "c4-d4", in a new string.</summary>
        public string Text => Bytes.Count == 0 ? "" : Encoding.UTF8.GetString(Bytes.Items, 0, Bytes.Count - 1);

        public override string ToString() => Text;
    }
}
