//! The features by which bots judge a board, and what they know of a level's elements.

/// The numbers by which a bot compares boards. One value can be refilled for each candidate move, to save
/// allocating.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BoardFeatures {
    /// For each of the level's goals, roughly how many well-placed hits it still needs. All are 0 once all are met.
    ///
    /// Unlike what remains of a goal, this falls with every step toward it: a layer off a blocker, a deliverable
    /// one cell nearer to an exit, a special made that is still to be fired, a hit on what supplies the goal.
    pub efforts: Vec<f32>,
    /// The pieces and specials removed since the game began.
    pub pieces: u64,
    /// The layers taken off obstacles since the game began.
    pub layers: u64,
    /// The pairs of specials that can be combined.
    pub combinations: u32,
    /// The things that are about to fall.
    pub falling: u32,
    /// How many of each of [`LevelFeatures::specials`] are on the board.
    pub specials: Vec<u32>,
    /// The [strength](SpecialFeatures::strength) of what layered things do when they go, each times the share of
    /// its layers that it has lost.
    pub prizes: f32,
    /// The things whose timers or exits will do harm.
    pub threats: u32,
    /// How much harm, and how soon: 1 for a thing that loses the level unless the next move removes it.
    pub danger: f32,
    /// The moves that effects have given, less those that they have taken.
    pub moves_gained: f32,
    /// Whether an effect has lost the level, or a timer is about to.
    pub is_lost: bool,
    /// Whether the move is known to have changed nothing but the efforts, the pieces, the layers and what falls.
    pub has_only_cleared: bool,
    /// What the board offers next, if the move's cascade was played.
    pub at_rest: Option<FeaturesAtRest>,
}

impl BoardFeatures {
    /// Whether the board's goals are all met.
    #[inline]
    pub fn is_won(&self) -> bool {
        !self.efforts.is_empty() && self.efforts.iter().all(|&effort| effort == 0.0)
    }

    /// Becomes a copy of `other`, without allocating.
    #[inline]
    pub(in crate::match3) fn copy_from(&mut self, other: &Self) {
        let mut efforts = std::mem::take(&mut self.efforts);
        let mut specials = std::mem::take(&mut self.specials);
        efforts.clone_from(&other.efforts);
        specials.clone_from(&other.specials);
        *self = Self { efforts, specials, ..*other };
    }
}

/// What a board offers once it is at rest. New pieces count as matching nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FeaturesAtRest {
    /// The legal swaps and taps, and the cells of the groups that can be taken.
    pub moves: u32,
    /// Of those, the ones on or beside what a goal needs, other than colours.
    pub goal_moves: u32,
}

/// What a level's definitions say about its goals and specials. It never changes during a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelFeatures {
    /// For each goal, how the things that it names are hit.
    pub targets: Vec<Target>,
    /// Each special that the level can ever hold.
    pub specials: Vec<SpecialFeatures>,
}

/// How the things that a goal names are hit, from the easiest way to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// By pieces that are removed anywhere.
    Collected,
    /// By a match on or beside them, or in any way that is not listed here.
    Ordinary,
    /// Likewise, but they are large, and so lose one layer however many of their cells are hit.
    Large,
    /// Only by a blast.
    BlastOnly,
}

/// What one special is good for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpecialFeatures {
    /// About the square root of the cells that it hits on a board of 9 x 9, with that of all that it puts.
    pub strength: f32,
    /// About the chance that no drop gives another soon after it is used.
    pub rarity: f32,
}
