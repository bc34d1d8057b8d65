// The structs of cluefall.h that hold no pointer. They are copied as they are, so their fields keep its order.

using System.Runtime.InteropServices;

namespace Cluefall.Runtime
{
    /// <summary>A game as it stands.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct GameStatus
    {
        /// <summary>The points so far.</summary>
        public readonly ulong Score;
        /// <summary>The seconds that are left, or -1 if the limit is not of time. Moves spend them, and no clock does.</summary>
        public readonly double SecondsLeft;
        /// <summary>The kind of level.</summary>
        public readonly PuzzleKind Puzzle;
        /// <summary>Whether it is still being played, or how it ended.</summary>
        public readonly Outcome Outcome;
        /// <summary>The columns of the board in play.</summary>
        public readonly int Width;
        /// <summary>Its rows.</summary>
        public readonly int Height;
        /// <summary>Which board is in play, from 0.</summary>
        public readonly int Board;
        /// <summary>How many boards the level has.</summary>
        public readonly int BoardCount;
        /// <summary>The moves that are left, or -1 if the limit is not of moves.</summary>
        public readonly int MovesLeft;
        /// <summary>The legal moves, boosters and marks that were played.</summary>
        public readonly int MovesMade;
        /// <summary>The stars that the score earns.</summary>
        public readonly int Stars;
        /// <summary>The most stars that the level gives.</summary>
        public readonly int MostStars;
        /// <summary>The rows, from the bottom, that are under liquid.</summary>
        public readonly int Liquid;
        /// <summary>A nonogram's lives, or -1.</summary>
        public readonly int Lives;
        /// <summary>The booster that the next gesture uses, as an index into the game's Boosters, or -1.</summary>
        public readonly int ChosenBooster;
        /// <summary>The booster that lets the game go on after its moves or time have run out, likewise.</summary>
        public readonly int ExtraMoves;
    }

    /// <summary>A cell. X counts columns from 0 at the left, and Y rows from 0 at the top.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellPoint
    {
        public readonly int X;
        public readonly int Y;
    }

    /// <summary>Anything on a board that can appear, move, change or go. A nonogram's marks are pieces too.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Piece
    {
        /// <summary>
        /// Its number, from 1, which lasts until it is removed. Only a nonogram uses one again, for the same cell.
        /// </summary>
        public readonly uint Id;
        /// <summary>What it is, as an index into the game's Elements.</summary>
        public readonly int Element;
        /// <summary>Where it lies in its cells.</summary>
        public readonly PieceLayer Layer;
        /// <summary>Its left column.</summary>
        public readonly int X;
        /// <summary>Its top row.</summary>
        public readonly int Y;
        /// <summary>Its columns.</summary>
        public readonly int Width;
        /// <summary>Its rows.</summary>
        public readonly int Height;
        /// <summary>Its one colour, as an index into the game's Colors, or -1.</summary>
        public readonly int Color;
        /// <summary>A bit for each colour that it has. Some elements have a layer of each of several.</summary>
        public readonly uint Colors;
        /// <summary>Its layers, from 1.</summary>
        public readonly int Layers;
        /// <summary>The moves until it acts, or -1 if it shows no timer.</summary>
        public readonly int Timer;
    }

    /// <summary>One change to what a player sees. Its Kind says which fields apply.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PuzzleEvent
    {
        /// <summary>A count, a score or a time.</summary>
        public readonly double Amount;
        /// <summary>What it reports.</summary>
        public readonly EventKind Kind;
        /// <summary>Why, for an event about a piece.</summary>
        public readonly Reason Reason;
        /// <summary>
        /// The step of the turn, from 0. Animate the events of one tick together, and the ticks one after another.
        /// </summary>
        public readonly uint Tick;
        /// <summary>The number, from 1, of the turn's latest wave; 0 before its first.</summary>
        public readonly uint Wave;
        /// <summary>How many milliseconds the editor usually takes over such a tick.</summary>
        public readonly uint Milliseconds;
        /// <summary>Which board, group, blast, goal, element or clue; else -1.</summary>
        public readonly int Index;
        /// <summary>
        /// The column that the change comes from, which is the piece's own if it comes from nowhere else. It is outside the
        /// board above a spawner, and between two columns in the middle of a large thing.
        /// </summary>
        public readonly float FromX;
        /// <summary>The row, likewise.</summary>
        public readonly float FromY;
        /// <summary>The piece, as the change leaves it.</summary>
        public readonly Piece Piece;
    }

    /// <summary>What never moves in one cell of a board. Other cells are named by their index, Y * Width + X, or -1.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CellInfo
    {
        /// <summary>Its column.</summary>
        public readonly int X;
        /// <summary>Its row.</summary>
        public readonly int Y;
        readonly int isHole;
        readonly int hasWallRight;
        readonly int hasWallBelow;
        readonly int isSpawner;
        readonly int isExit;
        readonly int isGiven;
        /// <summary>The step by which things fall from it.</summary>
        public readonly CellPoint Flow;
        /// <summary>The exit of the portal whose entrance it is.</summary>
        public readonly int Portal;
        /// <summary>The next cell of its conveyor.</summary>
        public readonly int Conveyor;
        /// <summary>The next cell of its route. A route's home names itself.</summary>
        public readonly int Route;

        /// <summary>Whether it is a hole, where nothing is drawn.</summary>
        public bool IsHole => isHole != 0;
        /// <summary>Whether a wall stands on its right side.</summary>
        public bool HasWallRight => hasWallRight != 0;
        /// <summary>Whether a wall stands below it.</summary>
        public bool HasWallBelow => hasWallBelow != 0;
        /// <summary>Whether pieces enter here.</summary>
        public bool IsSpawner => isSpawner != 0;
        /// <summary>Whether deliverables leave here.</summary>
        public bool IsExit => isExit != 0;
        /// <summary>Whether a nonogram gives its mark.</summary>
        public bool IsGiven => isGiven != 0;
    }

    /// <summary>One clue of a nonogram. The rows' come first, from the top, and each line's are in order.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ClueInfo
    {
        readonly int isColumn;
        /// <summary>Its row or column.</summary>
        public readonly int Line;
        /// <summary>The cells of its block. An empty line has one clue, which is 0.</summary>
        public readonly int Length;
        /// <summary>Its ink, as an index into the game's Colors.</summary>
        public readonly int Color;
        readonly int isDone;

        /// <summary>Whether its line is a column.</summary>
        public bool IsColumn => isColumn != 0;
        /// <summary>Whether it shows as done.</summary>
        public bool IsDone => isDone != 0;
    }
}
