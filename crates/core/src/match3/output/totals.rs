//! Running totals of a game.

/// Counts of what has happened in a game so far, including its opening cascade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Legal moves, other than boosters.
    pub moves: u64,
    /// Boosters used.
    pub boosters: u64,
    /// Waves of matches and blasts.
    pub waves: u64,
    /// Pieces and specials that waves removed.
    pub pieces: u64,
    /// Layers taken off obstacles.
    pub layers: u64,
    /// Shuffles made because no move was legal.
    pub shuffles: u64,
}
