//! The bots' evaluation function: the value of a move, in units of one piece that a goal needs.

use cluefall_core::match3::{BoardFeatures, Goal, View};

/// Meeting the last goal outweighs anything else.
const WIN: f32 = 10_000.0;
/// The value of removing any piece or layer, needed or not, since that opens the board and changes it.
const PIECE: f32 = 0.1;
const LAYER: f32 = 0.8;
/// Layers beyond this many add nothing, or a large blast that misses the goals would beat a hit on one.
const MAX_LAYERS_COUNTED: u64 = 6;
/// The value of each thing that will fall, since a deep fall brings more chance matches.
const FALLING: f32 = 0.08;
/// The value of having two specials that can be combined.
const COMBINATION: f32 = 5.0;
/// The last hits of a goal are the hardest to find, so each counts about double when this much effort is left.
const SCARCE_EFFORT: f32 = 12.0;
/// The share of a special's value that using it costs. At the full value a bot would keep specials for ever.
const SPENDING_COST: f32 = 0.5;
/// With more specials than this on the board, using one costs less in proportion.
const FEW_SPECIALS: f32 = 2.0;
/// The value of making a special.
const SPECIAL: f32 = 6.0;

/// Scores the board after a move against the board that the move is chosen from.
pub(super) struct Evaluator {
    now: BoardFeatures,
    /// For each goal, the value of one unit of its effort.
    weights: Vec<f32>,
    spending_cost: f32,
}

impl Evaluator {
    pub(super) fn of(view: View<'_>) -> Self {
        let now = view.features();
        let weight =
            |(&goal, &effort): (&Goal, &u32)| hit_value(goal) * (1.0 + SCARCE_EFFORT / (effort as f32 + 2.0));
        let weights = view.goals().iter().zip(&now.efforts).map(weight).collect();
        Self { spending_cost: spending_cost(view, &now), now, weights }
    }

    /// Returns an evaluator with the same weights, for choosing the next move from `now`.
    pub(super) fn continued_from(&self, now: BoardFeatures) -> Self {
        Self { now, weights: self.weights.clone(), ..*self }
    }

    pub(super) fn now(&self) -> &BoardFeatures {
        &self.now
    }

    /// Returns the value of going from the current board to `after`.
    pub(super) fn value(&self, after: &BoardFeatures) -> f32 {
        let now = &self.now;
        if !after.efforts.is_empty() && after.efforts.iter().all(|&effort| effort == 0) {
            return WIN;
        }
        let gain = |before: u32, after: u32| (i64::from(after) - i64::from(before)) as f32;
        let efforts = now.efforts.iter().zip(&after.efforts).zip(&self.weights);
        let progress: f32 = efforts.map(|((&before, &after), weight)| -gain(before, after) * weight).sum();
        let net =
            |change: f32, spending_cost: f32| if change < 0.0 { change * spending_cost } else { change };
        let special =
            |(&before, &after): (&u32, &u32)| net(gain(before, after) * SPECIAL, self.spending_cost);
        let combination = gain(now.combinations.min(1), after.combinations.min(1)) * COMBINATION;
        progress
            + now.specials.iter().zip(&after.specials).map(special).sum::<f32>()
            + net(combination, self.spending_cost)
            + (after.pieces - now.pieces) as f32 * PIECE
            + (after.layers - now.layers).min(MAX_LAYERS_COUNTED) as f32 * LAYER
            + after.falling as f32 * FALLING
    }
}

/// Returns the share of a special's value that using one costs.
fn spending_cost(view: View<'_>, now: &BoardFeatures) -> f32 {
    let mut goals = view.goals().iter().zip(&now.efforts);
    if goals.all(|(goal, &effort)| effort == 0 || matches!(goal, Goal::Fire(..))) {
        return 0.0;
    }
    SPENDING_COST * FEW_SPECIALS / FEW_SPECIALS.max(now.specials.iter().sum::<u32>() as f32)
}

/// Returns the value of one unit of progress toward a goal.
fn hit_value(goal: Goal) -> f32 {
    match goal {
        Goal::Score(_) => 0.3,
        Goal::Collect(..) => 1.0,
        Goal::Deliver(..) => 2.5,
        Goal::Fire(..) => 4.0,
        Goal::Clear(_) | Goal::Break(..) | Goal::Treasures | Goal::Cover(_) => 1.5,
    }
}
