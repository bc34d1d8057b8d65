//! The weights of the built-in bots, in units of one piece that a goal needs.

use super::{Feature, FeatureValues};

/// The weights of `greedy`, `lookahead` and the hint, which were set by hand.
pub(in crate::match3) const GREEDY: FeatureValues = FeatureValues::of(&[
    // Meeting the last goal outweighs anything else, and losing outweighs anything but that.
    (Feature::Wins, 10_000.0),
    (Feature::Loses, -1000.0),
    (Feature::ScoreGoal, 0.3),
    (Feature::CollectGoal, 1.0),
    (Feature::DeliverGoal, 2.5),
    (Feature::FireGoal, 4.0),
    (Feature::CoverGoal, 1.5),
    (Feature::ObstacleGoal, 1.5),
    // A large thing can need a hit on nearly every move, so making a special must seldom come first.
    (Feature::LargeGoal, 10.0),
    // The hit must be worth more than the special that was kept for it.
    (Feature::BlastGoal, 12.0),
    // A special is worth a little less than a good blast.
    (Feature::SpecialMade, 1.68),
    (Feature::SpecialUsed, -1.68),
    (Feature::CombinationMade, 5.0),
    (Feature::CombinationUsed, -5.0),
    // This is less than for a special, so that finishing a layered thing still pays.
    (Feature::Prizes, 0.8),
    (Feature::DangerRemoved, 80.0),
    (Feature::MovesGained, 6.0),
    // Removing anything opens the board and changes it.
    (Feature::Pieces, 0.1),
    (Feature::Layers, 0.8),
    // A deep fall brings more chance matches.
    (Feature::Falling, 0.08),
    // The refill after a loop has one colour fewer, so another loop often follows.
    (Feature::Loop, 8.0),
]);

/// The weights of `expert`, which self-play found from those of `greedy`, on the samples in `levels`.
pub(super) const EXPERT: FeatureValues = FeatureValues::of(&[
    (Feature::Wins, 10_000.0),
    (Feature::Loses, -1000.0),
    (Feature::ScoreGoal, 0.1384),
    (Feature::CollectGoal, 0.3438),
    (Feature::DeliverGoal, 1.572),
    (Feature::FireGoal, 2.303),
    (Feature::CoverGoal, 1.663),
    (Feature::ObstacleGoal, 3.222),
    (Feature::LargeGoal, 6.851),
    (Feature::BlastGoal, 3.941),
    (Feature::SlowestGoal, 1.532),
    (Feature::SpecialMade, 3.041),
    (Feature::SpecialUsed, -1.806),
    (Feature::CombinationMade, 12.29),
    (Feature::CombinationUsed, -3.281),
    (Feature::Prizes, 2.386),
    (Feature::DangerRemoved, 145.2),
    (Feature::MovesGained, 7.844),
    (Feature::Pieces, 0.6936),
    (Feature::Layers, 0.03438),
    (Feature::Falling, 0.0666),
    (Feature::Loop, 7.011),
    (Feature::Row, 4.298),
    (Feature::Side, -1.839),
    (Feature::Distance, -0.4659),
    (Feature::Vertical, -0.5315),
    (Feature::NextMoves, 3.912),
    (Feature::NextGoalMoves, 3.434),
]);
