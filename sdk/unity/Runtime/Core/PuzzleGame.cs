using System;

namespace Cluefall.Runtime
{
    /// <summary>
    /// A game of either kind. Use it on one thread at a time. Its properties, the pointer's calls and Play(Move) allocate
    /// nothing, except to enlarge a buffer.
    /// </summary>
    public sealed unsafe partial class PuzzleGame : IDisposable
    {
        readonly NativeHandle handle;
        readonly ListBuffer<byte> gestureText = new ListBuffer<byte>();
        readonly ListBuffer<CellPoint> gestureCells = new ListBuffer<CellPoint>();

        internal PuzzleGame(IntPtr pointer)
        {
            handle = new NativeHandle(NativeHandle.Owner.PuzzleGame, pointer);
            using (var game = handle.Borrow())
            {
                Elements = ReadElements(game.Pointer);
                Colors = ReadColors(game.Pointer);
            }
        }

        /// <summary>How the game stands after all its events.</summary>
        public GameStatus Status
        {
            get
            {
                GameStatus status;
                using (var game = handle.Borrow()) Require.Ok(Native.cluefall_game_status(game.Pointer, &status));
                return status;
            }
        }

        /// <summary>Plays a move or a booster by its text, such as "c4-d4", "+hammer:c4" or, in a nonogram, "c4=x d4=x".</summary>
        /// <returns>Whether it is legal. An illegal move changes nothing but Events, where a swap goes there and back.</returns>
        public bool Play(string move) => Play(Utf8.EncodeWord(move, nameof(move)));

        /// <summary>Plays a move, and returns whether it is legal. Null, which is no move, gives false and keeps Events.</summary>
        public bool Play(Move? move)
        {
            handle.RequireOpen();
            return move.HasValue && Play(move.Value.Bytes.Items);
        }

        /// <summary>Puts the pointer down at a point in cells, where (0.5, 0.5) is the middle of the top left one.</summary>
        public void Press(float x, float y) => Point(PointerAction.Press, x, y);

        /// <summary>Moves the pointer while it is down. Gives the move that this makes, not yet played, or null.</summary>
        public Move? Drag(float x, float y) => Point(PointerAction.Drag, x, y);

        /// <summary>Lifts the pointer. Gives the move that this makes, not yet played, or null.</summary>
        public Move? Release(float x, float y) => Point(PointerAction.Release, x, y);

        /// <summary>Drops the gesture and the chosen booster.</summary>
        public void Cancel() => Point(PointerAction.Cancel, 0, 0);

        /// <summary>Chooses a booster. Gives its move if it needs no cell; otherwise null, and the next gesture uses it.</summary>
        public Move? ChooseBooster(string name)
        {
            using (var game = handle.Borrow())
            fixed (byte* text = Utf8.EncodeWord(name, nameof(name)))
            {
                Native.Move* move;
                selection.Invalidate();
                Require.Ok(Native.cluefall_game_choose_booster(game.Pointer, text, &move));
                return move == null ? (Move?)null : new Move(move);
            }
        }

        /// <summary>Chooses the mark that a nonogram's strokes make: a colour's Key, "x" for a cross, or "?" for "not sure".</summary>
        public void ChooseMark(string key)
        {
            using (var game = handle.Borrow())
            fixed (byte* text = Utf8.EncodeWord(key, nameof(key)))
                Require.Ok(Native.cluefall_game_choose_mark(game.Pointer, text));
        }

        /// <summary>A good move, or null if there is none.</summary>
        public Move? Hint()
        {
            using (var game = handle.Borrow())
            {
                Native.Move* move;
                Require.Ok(Native.cluefall_game_hint(game.Pointer, &move));
                return move == null ? (Move?)null : new Move(move);
            }
        }

        /// <summary>
        /// The legal moves of match-3, without the boosters. Each swap and each group comes once. Paths are too many to
        /// list, so a large group has a choice of them.
        /// </summary>
        public Move[] GetLegalMoves()
        {
            using (var game = handle.Borrow())
            {
                Native.Move* items;
                UIntPtr count;
                Require.Ok(Native.cluefall_game_legal_moves(game.Pointer, &items, &count));
                var moves = new Move[(int)count];
                for (int i = 0; i < moves.Length; i++) moves[i] = new Move(items + i);
                return moves;
            }
        }

        /// <summary>The text from which PuzzleLevel.Restore makes this game again.</summary>
        public string Save()
        {
            using (var game = handle.Borrow())
            {
                byte* text;
                Require.Ok(Native.cluefall_game_save(game.Pointer, &text));
                return Utf8.Decode(text);
            }
        }

        /// <summary>The text of a replay file of match-3, which holds the level and opens in the editor's debugger.</summary>
        public string Replay()
        {
            using (var game = handle.Borrow())
            {
                byte* text;
                Require.Ok(Native.cluefall_game_replay(game.Pointer, &text));
                return Utf8.Decode(text);
            }
        }

        public void Dispose() => handle.Dispose();

        bool Play(byte[] move)
        {
            using (var game = handle.Borrow())
            fixed (byte* text = move)
            {
                InvalidateLists();
                ErrorCode code = Native.cluefall_game_play(game.Pointer, text);
                if (code == ErrorCode.IllegalMove) return false;
                Require.Ok(code);
                return true;
            }
        }

        Move? Point(PointerAction action, float x, float y)
        {
            using (var game = handle.Borrow())
            {
                Native.Move* move;
                selection.Invalidate();
                Require.Ok(Native.cluefall_game_pointer(game.Pointer, action, x, y, &move));
                return move == null ? (Move?)null : new Move(move, gestureText, gestureCells);
            }
        }
    }
}
