//! The features of a move, which a bot's weights turn into a score.

use std::ops::{Index, IndexMut};

macro_rules! features {
    ($($(#[$doc:meta])* $variant:ident $name:literal $typical:literal,)*) => {
        /// One number that describes a move. A feature that a level has no use for is always 0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Feature {
            $($(#[$doc])* $variant,)*
        }

        impl Feature {
            /// Every feature.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// Its name in a Bot file.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The size of a weight that makes it matter about as much as one piece that a goal needs. Training
            /// takes its steps by this.
            pub const fn typical_weight(self) -> f32 {
                match self {
                    $(Self::$variant => $typical,)*
                }
            }
        }
    };
}

features! {
    /// 1 if the move meets the board's last goal. It then has no other feature.
    Wins "wins" 10.0,
    /// 1 if the move loses the level.
    Loses "loses" 10.0,
    /// Progress toward a `Score` goal. Like all progress, it counts for more as its goal nears its end.
    ScoreGoal "score_goal" 0.3,
    /// Progress toward a `Collect` goal, or on things that collected pieces hurt.
    CollectGoal "collect_goal" 1.0,
    /// Progress toward a `Deliver` goal.
    DeliverGoal "deliver_goal" 1.0,
    /// Progress toward a `Fire` goal.
    FireGoal "fire_goal" 2.0,
    /// Progress toward a `Cover` goal.
    CoverGoal "cover_goal" 1.0,
    /// Progress on any other things that a match hurts.
    ObstacleGoal "obstacle_goal" 1.0,
    /// Progress on large things.
    LargeGoal "large_goal" 3.0,
    /// Progress on things that only a blast hurts.
    BlastGoal "blast_goal" 3.0,
    /// Progress toward each goal, times that goal's share of all that is left to do.
    SlowestGoal "slowest_goal" 1.0,
    /// The strength of the specials that it makes.
    SpecialMade "special_made" 1.0,
    /// The strength of the specials that it uses. It is less when the board has many, or a drop replaces them.
    SpecialUsed "special_used" 1.0,
    /// 1 if it brings two specials together, where none were.
    CombinationMade "combination_made" 4.0,
    /// Up to 1 if it leaves no specials together, where some were.
    CombinationUsed "combination_used" 4.0,
    /// The strength of what layered things do when they go, times the share of their layers that it takes.
    Prizes "prizes" 0.5,
    /// The danger that it removes: 1 for a thing that was about to lose the level.
    DangerRemoved "danger_removed" 20.0,
    /// The moves that it gains.
    MovesGained "moves_gained" 3.0,
    /// The pieces that it removes.
    Pieces "pieces" 0.2,
    /// The layers that it takes off obstacles, up to six.
    Layers "layers" 0.8,
    /// The things that fall after its first wave.
    Falling "falling" 0.1,
    /// 1 for a path that is a loop.
    Loop "loop" 4.0,
    /// Its row, from 0 at the top to 1 at the bottom.
    Row "row" 2.0,
    /// Its column, from 0 in the middle to 1 at either side.
    Side "side" 2.0,
    /// Its distance from the move before, as a share of the board's width and height together.
    Distance "distance" 3.0,
    /// 1 for a move that starts and ends in one column.
    Vertical "vertical" 1.0,
    /// The square root of the number of swaps or groups that the cascade leaves. Only [`Cascade`](super::Search::Cascade)
    /// sees this feature and the next.
    NextMoves "next_moves" 1.0,
    /// The same for those on or beside what a goal needs.
    NextGoalMoves "next_goal_moves" 1.0,
}

/// A number for each [`Feature`]: a move's features, or a bot's weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FeatureValues(pub [f32; Feature::ALL.len()]);

impl FeatureValues {
    /// 0 for every feature.
    pub const ZERO: Self = Self([0.0; Feature::ALL.len()]);

    /// These values, and 0 for the other features.
    pub const fn of(mut values: &[(Feature, f32)]) -> Self {
        let mut all = Self::ZERO;
        while let [(feature, value), rest @ ..] = values {
            all.0[*feature as usize] = *value;
            values = rest;
        }
        all
    }

    /// Each feature with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Feature, f32)> + use<> {
        Feature::ALL.into_iter().zip(self.0)
    }
}

impl Index<Feature> for FeatureValues {
    type Output = f32;

    #[inline]
    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for FeatureValues {
    #[inline]
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}
