//! The evaluation function of the bots and the hint: the value of a move, in units of one piece that a goal needs.

use super::View;
use crate::match3::{BoardFeatures, Goal, Input, Move, Target};

/// Meeting the last goal outweighs anything else.
const WIN: f32 = 10_000.0;
/// Losing the level outweighs anything else but that.
const LOSS: f32 = 1000.0;
/// The value of removing any piece or layer, needed or not, since that opens the board and changes it.
const PIECE: f32 = 0.1;
const LAYER: f32 = 0.8;
/// Layers beyond this many add nothing, or a large blast that misses the goals would beat a hit on one.
const MAX_LAYERS_COUNTED: u64 = 6;
/// The value of each thing that will fall, since a deep fall brings more chance matches.
const FALLING: f32 = 0.08;
/// The value of making a special, for each unit of its strength: a little less than that of a good blast.
const SPECIAL: f32 = 1.68;
/// The same for the way toward what a layered thing does when it goes. It is less, so that finishing still pays.
const PRIZE: f32 = 0.8;
/// The value of having two specials that can be combined.
const COMBINATION: f32 = 5.0;
/// The value of a loop, besides what it takes. The refill has one colour fewer, so another loop often follows.
const LOOP: f32 = 8.0;
/// The cost of leaving a thing that loses the level unless the next move removes it.
const DANGER: f32 = 80.0;
/// The value of one more move.
const EXTRA_MOVE: f32 = 6.0;
/// The last hits of a goal are the hardest to find, so each counts about double when this much effort is left.
const SCARCE_EFFORT: f32 = 12.0;
/// The share of a special's value that using it costs. At the full value a bot would keep specials for ever.
const SPENDING_COST: f32 = 0.5;
/// With more specials than this on the board, using one costs less in proportion.
const FEW_SPECIALS: f32 = 2.0;

/// Scores the board after a move against the board that the move is chosen from. One serves for any number of turns.
#[derive(Clone, Debug, Default)]
pub struct Evaluator {
    now: BoardFeatures,
    /// For each goal, the value of one unit of its effort.
    weights: Vec<f32>,
    /// For each special, the value of making one and the cost of using one.
    specials: Vec<(f32, f32)>,
    /// The cost of parting two specials that could be combined.
    combination_cost: f32,
}

impl Evaluator {
    /// Readies it for choosing a move in this game.
    pub fn begin_turn(&mut self, view: View<'_>) {
        self.continue_from(view);
        let level = view.level_features();
        let goals = view.goals().iter().zip(&level.targets).zip(&self.now.efforts);
        self.weights.clear();
        self.weights.extend(goals.map(|((&goal, &target), &effort)| {
            hit_value(goal, target, view.input()) * (1.0 + SCARCE_EFFORT / (effort + 2.0))
        }));
        let share = spending_cost(view, &self.now);
        self.specials.clear();
        self.specials.extend(
            level
                .specials
                .iter()
                .map(|it| (it.strength * SPECIAL, it.strength * SPECIAL * share * it.rarity)),
        );
        let least_rarity = level.specials.iter().map(|special| special.rarity).fold(1.0, f32::min);
        self.combination_cost = COMBINATION * share * least_rarity;
    }

    /// Keeps the weights, for choosing the next move in a later position.
    #[inline]
    pub fn continue_from(&mut self, view: View<'_>) {
        view.fill_features(&mut self.now);
    }

    /// The features of the board that the move is chosen from.
    #[inline]
    pub fn now(&self) -> &BoardFeatures {
        &self.now
    }

    /// Returns the value of a move that leads from the current board to `after`.
    #[inline]
    pub fn move_value(&self, played: &Move, after: &BoardFeatures) -> f32 {
        let value = self.value(after);
        if played.is_loop() { value + LOOP } else { value }
    }

    /// Whether a move with this value meets the board's last goal.
    pub fn is_win(value: f32) -> bool {
        value >= WIN
    }

    /// Whether a move with this value loses the level.
    pub fn is_loss(value: f32) -> bool {
        value < -LOSS / 2.0
    }

    #[inline]
    fn value(&self, after: &BoardFeatures) -> f32 {
        let now = &self.now;
        if !after.efforts.is_empty() && after.efforts.iter().all(|&effort| effort == 0.0) {
            return WIN;
        }
        let efforts = now.efforts.iter().zip(&after.efforts).zip(&self.weights);
        let progress: f32 = efforts.map(|((before, after), weight)| (before - after) * weight).sum();
        let mut specials = match (now.combinations > 0, after.combinations > 0) {
            (false, true) => COMBINATION,
            (true, false) => -self.combination_cost,
            _ => 0.0,
        };
        for ((&before, &after), &(value, cost)) in
            now.specials.iter().zip(&after.specials).zip(&self.specials)
        {
            if after != before {
                specials += (after as f32 - before as f32) * if after > before { value } else { cost };
            }
        }
        let effects = (after.prizes - now.prizes) * PRIZE
            + (now.danger - after.danger) * DANGER
            + (after.moves_gained - now.moves_gained) * EXTRA_MOVE;
        progress
            + specials
            + effects
            + (after.pieces - now.pieces) as f32 * PIECE
            + (after.layers - now.layers).min(MAX_LAYERS_COUNTED) as f32 * LAYER
            + after.falling as f32 * FALLING
            - if after.is_lost { LOSS } else { 0.0 }
    }
}

/// Returns the share of a special's value that using one costs, if no drop replaces it.
fn spending_cost(view: View<'_>, now: &BoardFeatures) -> f32 {
    let goals = view.goals().iter().zip(&view.level_features().targets).zip(&now.efforts);
    let mut open_goals = goals.filter(|&(_, &effort)| effort > 0.0).map(|(goal, _)| goal);
    if open_goals.clone().any(|(_, &target)| target == Target::BlastOnly) {
        // Specials are kept for what nothing else can hurt.
        1.0
    } else if open_goals.all(|(goal, _)| matches!(goal, Goal::Fire(..))) {
        // An unused special does nothing for a `Fire` goal, and takes up room.
        0.0
    } else {
        SPENDING_COST * FEW_SPECIALS / FEW_SPECIALS.max(now.specials.iter().sum::<u32>() as f32)
    }
}

/// Returns the value of one unit of progress toward a goal.
fn hit_value(goal: Goal, target: Target, input: Input) -> f32 {
    match (goal, target) {
        (Goal::Score(_), _) => 0.3,
        (Goal::Collect(..), _) => 1.0,
        (Goal::Deliver(..), _) => 2.5,
        (Goal::Fire(..), _) => 4.0,
        (_, Target::Collected) => 1.0,
        (_, Target::Ordinary) if input == Input::Swap => 1.5,
        // With no cascades there are no hits by chance, so a large group elsewhere must seldom come first.
        (_, Target::Ordinary) => 6.0,
        // A large thing can need a hit on nearly every move, so making a special must seldom come first.
        (_, Target::Large) => 10.0,
        // The hit must be worth more than the special that was kept for it.
        (_, Target::BlastOnly) => 12.0,
    }
}
