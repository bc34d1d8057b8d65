// The lists of what a game has to show. Each is copied from the library when it is first asked for after a change.

using System;

namespace Cluefall.Runtime
{
    public sealed unsafe partial class PuzzleGame
    {
        readonly ListBuffer<PuzzleEvent> events = new ListBuffer<PuzzleEvent>();
        readonly ListBuffer<Piece> pieces = new ListBuffer<Piece>();
        readonly ListBuffer<CellPoint> selection = new ListBuffer<CellPoint>();
        readonly ListBuffer<ClueInfo> clues = new ListBuffer<ClueInfo>();
        readonly ListBuffer<BoosterInfo> boosters = new ListBuffer<BoosterInfo>();

        /// <summary>All that a piece of this game can be.</summary>
        public ItemList<ElementInfo> Elements { get; }

        /// <summary>The colours of this game.</summary>
        public ItemList<ColorInfo> Colors { get; }

        /// <summary>The events of the start or the latest move, until the next Play. They are enough to draw every position.</summary>
        public ItemList<PuzzleEvent> Events
        {
            get
            {
                using (var game = handle.Borrow())
                {
                    if (events.IsFilled) return events.List;
                    PuzzleEvent* items;
                    UIntPtr count;
                    Require.Ok(Native.cluefall_game_events(game.Pointer, &items, &count));
                    PuzzleEvent[] copy = events.Refill((int)count);
                    for (int i = 0; i < events.Count; i++) copy[i] = items[i];
                    return events.List;
                }
            }
        }

        /// <summary>The pieces as they are after all the events, in the order of drawing, until the next Play.</summary>
        public ItemList<Piece> Pieces
        {
            get
            {
                using (var game = handle.Borrow())
                {
                    if (pieces.IsFilled) return pieces.List;
                    Piece* items;
                    UIntPtr count;
                    Require.Ok(Native.cluefall_game_pieces(game.Pointer, &items, &count));
                    Piece[] copy = pieces.Refill((int)count);
                    for (int i = 0; i < pieces.Count; i++) copy[i] = items[i];
                    return pieces.List;
                }
            }
        }

        /// <summary>The cells of the gesture so far, until the next Play, choice of a booster or call for the pointer.</summary>
        public ItemList<CellPoint> Selection
        {
            get
            {
                using (var game = handle.Borrow())
                {
                    if (selection.IsFilled) return selection.List;
                    CellPoint* items;
                    UIntPtr count;
                    Require.Ok(Native.cluefall_game_selection(game.Pointer, &items, &count));
                    CellPoint[] copy = selection.Refill((int)count);
                    for (int i = 0; i < selection.Count; i++) copy[i] = items[i];
                    return selection.List;
                }
            }
        }

        /// <summary>A nonogram's clues, until the next Play. Match-3 has none.</summary>
        public ItemList<ClueInfo> Clues
        {
            get
            {
                using (var game = handle.Borrow())
                {
                    if (clues.IsFilled) return clues.List;
                    ClueInfo* items;
                    UIntPtr count;
                    Require.Ok(Native.cluefall_game_clues(game.Pointer, &items, &count));
                    ClueInfo[] copy = clues.Refill((int)count);
                    for (int i = 0; i < clues.Count; i++) copy[i] = items[i];
                    return clues.List;
                }
            }
        }

        /// <summary>The boosters, until the next Play. A nonogram has none.</summary>
        public ItemList<BoosterInfo> Boosters
        {
            get
            {
                using (var game = handle.Borrow())
                {
                    if (boosters.IsFilled) return boosters.List;
                    Native.Booster* items;
                    UIntPtr count;
                    Require.Ok(Native.cluefall_game_boosters(game.Pointer, &items, &count));
                    BoosterInfo[] copy = boosters.Refill((int)count);
                    for (int i = 0; i < boosters.Count; i++)
                    {
                        // A level's boosters never change, so their strings are made once.
                        copy[i].Name = copy[i].Name ?? Utf8.Decode(items[i].Name);
                        copy[i].Title = copy[i].Title ?? Utf8.Decode(items[i].Title);
                        copy[i].CellCount = items[i].CellCount;
                        copy[i].IsUsable = items[i].IsUsable != 0;
                    }
                    return boosters.List;
                }
            }
        }

        /// <summary>The cells of a board, from 0, in reading order.</summary>
        public CellInfo[] GetCells(int board)
        {
            using (var game = handle.Borrow())
            {
                CellInfo* items;
                UIntPtr count;
                Require.Ok(Native.cluefall_game_cells(game.Pointer, Require.Index(board, "board"), &items, &count));
                var cells = new CellInfo[(int)count];
                for (int i = 0; i < cells.Length; i++) cells[i] = items[i];
                return cells;
            }
        }

        /// <summary>The goals of a board, from 0. Events say what remains of each. A nonogram has none.</summary>
        public GoalInfo[] GetGoals(int board)
        {
            using (var game = handle.Borrow())
            {
                Native.Goal* items;
                UIntPtr count;
                Require.Ok(Native.cluefall_game_goals(game.Pointer, Require.Index(board, "board"), &items, &count));
                var goals = new GoalInfo[(int)count];
                for (int i = 0; i < goals.Length; i++)
                {
                    goals[i].Description = Utf8.Decode(items[i].Description);
                    goals[i].Kind = items[i].Kind;
                    goals[i].Element = items[i].Element;
                    goals[i].Color = items[i].Color;
                    goals[i].Count = items[i].Count;
                }
                return goals;
            }
        }

        void InvalidateLists()
        {
            events.Invalidate();
            pieces.Invalidate();
            selection.Invalidate();
            clues.Invalidate();
            boosters.Invalidate();
        }

        static ItemList<ElementInfo> ReadElements(IntPtr game)
        {
            Native.TextPair* items;
            UIntPtr count;
            Require.Ok(Native.cluefall_game_elements(game, &items, &count));
            var elements = new ListBuffer<ElementInfo>();
            ElementInfo[] copy = elements.Refill((int)count);
            for (int i = 0; i < elements.Count; i++)
            {
                copy[i].Name = Utf8.Decode(items[i].First);
                copy[i].Title = Utf8.Decode(items[i].Second);
            }
            return elements.List;
        }

        static ItemList<ColorInfo> ReadColors(IntPtr game)
        {
            Native.TextPair* items;
            UIntPtr count;
            Require.Ok(Native.cluefall_game_colors(game, &items, &count));
            var colors = new ListBuffer<ColorInfo>();
            ColorInfo[] copy = colors.Refill((int)count);
            for (int i = 0; i < colors.Count; i++)
            {
                copy[i].Key = Utf8.Decode(items[i].First);
                copy[i].Name = Utf8.Decode(items[i].Second);
            }
            return colors.List;
        }
    }
}
