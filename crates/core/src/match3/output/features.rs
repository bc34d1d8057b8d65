//! The features by which bots judge a board.

/// The numbers by which a bot compares boards. One value can be refilled for each candidate move, to save
/// allocating.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardFeatures {
    /// For each of the level's goals, roughly how many well-placed hits it still needs; 0 once it is met.
    ///
    /// Unlike what remains of a goal, this falls with every step toward it: a layer off a blocker, a
    /// deliverable one cell nearer to an exit, a special made that is still to be fired.
    pub efforts: Vec<u32>,
    /// The pieces and specials removed since the game began.
    pub pieces: u64,
    /// The layers taken off obstacles since the game began.
    pub layers: u64,
    /// The pairs of specials that can be swapped together.
    pub combinations: u32,
    /// The things that are about to fall.
    pub falling: u32,
    /// How many of each of [`View::specials`](crate::match3::View::specials) are on the board.
    pub specials: Vec<u32>,
}
