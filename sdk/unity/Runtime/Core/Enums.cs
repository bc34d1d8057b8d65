// The enums of cluefall.h, with their members in its order.

namespace Cluefall.Runtime
{
    /// <summary>How a call ended.</summary>
    public enum ErrorCode
    {
        /// <summary>It did what was asked.</summary>
        Ok,
        /// <summary>A pointer is null.</summary>
        Null,
        /// <summary>An index or another argument is out of range, or a text is not a move or a name that the level has.</summary>
        BadArgument,
        /// <summary>A pack, a level or a save is damaged.</summary>
        Damaged,
        /// <summary>
        /// The level needs something from a later release, which the message names. Other levels may still load.
        /// </summary>
        Unsupported,
        /// <summary>The save or the file is of another level, or of another version of it.</summary>
        OtherLevel,
        /// <summary>The move is not legal, and has changed nothing. It may have events, as a swap that goes back does.</summary>
        IllegalMove,
        /// <summary>The call is for the other kind of puzzle.</summary>
        OtherPuzzle,
        /// <summary>The library has a fault. Dispose of the object, and please report the message.</summary>
        Fault,
    }

    /// <summary>The kind of a level.</summary>
    public enum PuzzleKind
    {
        /// <summary>Match-3, by swapping two neighbours.</summary>
        Swap,
        /// <summary>Match-3, by tapping a group.</summary>
        Collapse,
        /// <summary>Match-3, by drawing a path.</summary>
        Link,
        /// <summary>A nonogram.</summary>
        Nonogram,
    }

    /// <summary>Whether a game is still being played, or how it ended.</summary>
    public enum Outcome
    {
        /// <summary>It is the player's turn.</summary>
        Playing,
        /// <summary>Every goal is met.</summary>
        Won,
        /// <summary>The moves, the time or the lives ran out, or an element lost the level.</summary>
        Lost,
        /// <summary>There is no legal move, and no shuffle gives one.</summary>
        Stuck,
        /// <summary>A cascade would not end.</summary>
        Runaway,
    }

    /// <summary>What an event reports. A game may pass over any kind that it has no use for.</summary>
    public enum EventKind
    {
        /// <summary>
        /// The board Index begins, with the Width and Height of Piece. Every piece goes, and all is stated anew.
        /// </summary>
        Board,
        /// <summary>Piece appeared, and comes from FromX, FromY.</summary>
        Spawned,
        /// <summary>Piece went to its cell from FromX, FromY.</summary>
        Moved,
        /// <summary>Piece is in the wave's group Index. Nothing has happened to it yet.</summary>
        Matched,
        /// <summary>Piece fires, in a combination with the element Index if that is not -1.</summary>
        Fired,
        /// <summary>The wave's blast Index reaches the X and Y of Piece, from FromX, FromY.</summary>
        Blasted,
        /// <summary>Piece lost Amount layers, and is still there.</summary>
        Hit,
        /// <summary>Piece, which was the element Index, has another element, colour or timer, or more layers.</summary>
        Became,
        /// <summary>Piece is gone.</summary>
        Removed,
        /// <summary>The hazard will strike the piece with the Id of Piece, or none if that is 0, after Amount moves.</summary>
        Targeted,
        /// <summary>The score is Amount.</summary>
        Score,
        /// <summary>Amount remains of the board's goal Index.</summary>
        Goal,
        /// <summary>Amount moves are left.</summary>
        MovesLeft,
        /// <summary>Amount seconds are left.</summary>
        SecondsLeft,
        /// <summary>Amount rows, from the bottom, are under liquid.</summary>
        Liquid,
        /// <summary>The Outcome is Index.</summary>
        Outcome,
        /// <summary>A nonogram's clue Index shows as done if Amount is 1, and no longer does if it is 0.</summary>
        Clue,
        /// <summary>Amount lives are left.</summary>
        Lives,
    }

    /// <summary>Why a piece appeared, moved, changed or went.</summary>
    public enum Reason
    {
        /// <summary>A rule that has no other reason here, or none.</summary>
        Rule,
        /// <summary>The board begins with it.</summary>
        Deal,
        /// <summary>It enters from a spawner.</summary>
        Spawner,
        /// <summary>A group earned it.</summary>
        Reward,
        /// <summary>The player swapped, tapped or marked it.</summary>
        Move,
        /// <summary>It was in a group.</summary>
        Match,
        /// <summary>A blast reached it.</summary>
        Blast,
        /// <summary>It was next to a group or a blast.</summary>
        Splash,
        /// <summary>It left by an exit, or at the end of its route.</summary>
        Delivery,
        /// <summary>The hazard struck it.</summary>
        Hazard,
        /// <summary>Its timer counted down, ran out or was set back.</summary>
        Timer,
        /// <summary>A piece or a booster acted on it.</summary>
        Effect,
        /// <summary>It fell one cell, across any holes.</summary>
        Fall,
        /// <summary>It slid one cell diagonally.</summary>
        Slide,
        /// <summary>It went through a portal.</summary>
        Portal,
        /// <summary>It was shuffled.</summary>
        Shuffle,
        /// <summary>A conveyor carried it.</summary>
        Conveyor,
        /// <summary>It walked one cell of its route.</summary>
        Walk,
        /// <summary>The player's mark was wrong, and has been put right.</summary>
        Mistake,
    }

    /// <summary>Where a piece lies in its cell. Draw the layers in this order.</summary>
    public enum PieceLayer
    {
        /// <summary>Carpet.</summary>
        Carpet,
        /// <summary>A treasure.</summary>
        Treasure,
        /// <summary>An underlay, such as jelly.</summary>
        Under,
        /// <summary>What stands on the cell, or a nonogram's mark.</summary>
        Middle,
        /// <summary>A cover, such as a lock.</summary>
        Over,
    }

    /// <summary>What a goal asks for.</summary>
    public enum GoalKind
    {
        /// <summary>To remove pieces of a colour.</summary>
        Collect,
        /// <summary>To leave none of an element on the board.</summary>
        Clear,
        /// <summary>To collect every treasure.</summary>
        Treasures,
        /// <summary>To bring an element to an exit.</summary>
        Deliver,
        /// <summary>To reach a score.</summary>
        Score,
        /// <summary>To remove some of an element.</summary>
        Break,
        /// <summary>To carpet more cells.</summary>
        Cover,
        /// <summary>To fire a special.</summary>
        Fire,
    }

    /// <summary>How much a nonogram tells its player.</summary>
    public enum Feedback
    {
        /// <summary>Clues show as done.</summary>
        Clues,
        /// <summary>Nothing, until the puzzle is won.</summary>
        None,
        /// <summary>Clues show as done, and the rest of a finished line is crossed out.</summary>
        CrossOut,
        /// <summary>Clues show as done, and a wrong mark is put right and costs a life.</summary>
        Mistakes,
    }

    /// <summary>What the pointer does.</summary>
    internal enum PointerAction
    {
        /// <summary>It goes down.</summary>
        Press,
        /// <summary>It moves while it is down.</summary>
        Drag,
        /// <summary>It is lifted.</summary>
        Release,
        /// <summary>The gesture and the chosen booster are dropped.</summary>
        Cancel,
    }
}
