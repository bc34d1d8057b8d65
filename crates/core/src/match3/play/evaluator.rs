//! The evaluation function of the bots and the hint: a move's features, and its score under some weights.

use super::View;
use crate::Cell;
use crate::match3::{BoardFeatures, Feature, FeatureValues, Goal, Input, Move, Target};

/// Layers beyond this many add nothing, or a large blast that misses the goals would beat a hit on one.
const MAX_LAYERS_COUNTED: u64 = 6;
/// The last hits of a goal are the hardest to find, so each counts about double when this much effort is left.
const SCARCE_EFFORT: f32 = 12.0;
/// With no cascades there are no hits by chance, so a hit that a goal needs counts this many times.
const HIT_WITHOUT_CASCADES: f32 = 4.0;
/// The share of a special's strength that using it loses. At the full strength a bot would keep specials for ever.
const SPENDING_COST: f32 = 0.5;
/// With more specials than this on the board, using one costs less in proportion.
const FEW_SPECIALS: f32 = 2.0;
const PLACE_FEATURES: [Feature; 4] = [Feature::Row, Feature::Side, Feature::Distance, Feature::Vertical];

/// How one unit of a goal's effort counts: for two features, and so for the score.
#[derive(Clone, Copy, Debug)]
struct Unit {
    features: [(Feature, f32); 2],
    score: f32,
}

/// What the parts of a move are added to.
trait Sum {
    fn add(&mut self, weights: &FeatureValues, feature: Feature, amount: f32);
    fn add_units(&mut self, unit: &Unit, count: f32);
}

impl Sum for f32 {
    #[inline(always)]
    fn add(&mut self, weights: &FeatureValues, feature: Feature, amount: f32) {
        *self += weights[feature] * amount;
    }

    #[inline(always)]
    fn add_units(&mut self, unit: &Unit, count: f32) {
        *self += unit.score * count;
    }
}

impl Sum for FeatureValues {
    fn add(&mut self, _: &FeatureValues, feature: Feature, amount: f32) {
        self[feature] += amount;
    }

    fn add_units(&mut self, unit: &Unit, count: f32) {
        unit.features.iter().for_each(|&(feature, amount)| self[feature] += amount * count);
    }
}

/// Scores the board after a move against the board that the move is chosen from. One serves for any number of turns.
#[derive(Clone, Debug)]
pub struct Evaluator {
    weights: FeatureValues,
    weighs_place: bool,
    now: BoardFeatures,
    /// For each goal, one unit of its effort.
    goals: Vec<Unit>,
    /// For each special, how much it counts to make one and to use one.
    specials: Vec<(f32, f32)>,
    /// How much it counts to part two specials that could be combined.
    combination_used: f32,
    /// The board's last column and row.
    far_corner: Cell,
    last_move: Option<Cell>,
}

impl Default for Evaluator {
    fn default() -> Self {
        Self {
            weights: FeatureValues::ZERO,
            weighs_place: false,
            now: BoardFeatures::default(),
            goals: Vec::new(),
            specials: Vec::new(),
            combination_used: 0.0,
            far_corner: Cell::new(0, 0),
            last_move: None,
        }
    }
}

impl Evaluator {
    /// Readies it for choosing a move in this game.
    pub fn begin_turn(&mut self, view: View<'_>, weights: &FeatureValues) {
        self.continue_from(view);
        self.weights = *weights;
        self.weighs_place = PLACE_FEATURES.iter().any(|&feature| weights[feature] != 0.0);
        self.far_corner = view.far_corner();
        let level = view.level_features();
        let all_effort: f32 = self.now.efforts.iter().sum();
        let goals = view.goals().iter().zip(&level.targets).zip(&self.now.efforts);
        self.goals.clear();
        self.goals.extend(goals.map(|((&goal, &target), &effort)| {
            let (feature, times) = progress_feature(goal, target, view.input());
            let progress = (feature, times * (1.0 + SCARCE_EFFORT / (effort + 2.0)));
            let features = [progress, (Feature::SlowestGoal, effort / all_effort.max(1.0))];
            Unit {
                features,
                score: features.iter().map(|&(feature, amount)| weights[feature] * amount).sum(),
            }
        }));
        let cost = spending_cost(view, &self.now);
        self.specials.clear();
        self.specials.extend(level.specials.iter().map(|it| (it.strength, it.strength * cost * it.rarity)));
        self.combination_used = cost * level.specials.iter().map(|it| it.rarity).fold(1.0, f32::min);
    }

    /// Keeps what each change is worth, for choosing the next move in a later position.
    #[inline]
    pub fn continue_from(&mut self, view: View<'_>) {
        view.fill_features(&mut self.now);
        self.last_move = view.last_move();
    }

    /// The features of the board that the move is chosen from.
    #[inline]
    pub fn now(&self) -> &BoardFeatures {
        &self.now
    }

    /// Returns the score of a move that leads from the current board to `after`.
    #[inline]
    pub fn move_value(&self, played: &Move, after: &BoardFeatures) -> f32 {
        let mut value = 0.0;
        self.add_move(&mut value, played, after, self.weighs_place);
        value
    }

    /// Returns the features of that move. Times the weights, they add up to its score.
    pub fn move_features(&self, played: &Move, after: &BoardFeatures) -> FeatureValues {
        let mut features = FeatureValues::ZERO;
        self.add_move(&mut features, played, after, true);
        features
    }

    #[inline(always)]
    fn add_move(&self, sum: &mut impl Sum, played: &Move, after: &BoardFeatures, with_place: bool) {
        let Self { now, weights, .. } = self;
        if after.is_won() {
            return sum.add(weights, Feature::Wins, 1.0);
        }
        for ((before, after), unit) in now.efforts.iter().zip(&after.efforts).zip(&self.goals) {
            sum.add_units(unit, before - after);
        }
        sum.add(weights, Feature::Pieces, (after.pieces - now.pieces) as i32 as f32);
        sum.add(weights, Feature::Layers, (after.layers - now.layers).min(MAX_LAYERS_COUNTED) as f32);
        sum.add(weights, Feature::Falling, after.falling as f32);
        if with_place {
            self.add_place(sum, played);
        }
        if after.has_only_cleared {
            return;
        }
        let mut made = 0.0;
        let mut used = 0.0;
        for ((&before, &after), amounts) in now.specials.iter().zip(&after.specials).zip(&self.specials) {
            let change = after as i32 - before as i32;
            made += change.max(0) as f32 * amounts.0;
            used -= change.min(0) as f32 * amounts.1;
        }
        sum.add(weights, Feature::SpecialMade, made);
        sum.add(weights, Feature::SpecialUsed, used);
        match (now.combinations > 0, after.combinations > 0) {
            (false, true) => sum.add(weights, Feature::CombinationMade, 1.0),
            (true, false) => sum.add(weights, Feature::CombinationUsed, self.combination_used),
            _ => {}
        }
        sum.add(weights, Feature::Prizes, after.prizes - now.prizes);
        sum.add(weights, Feature::DangerRemoved, now.danger - after.danger);
        sum.add(weights, Feature::MovesGained, after.moves_gained - now.moves_gained);
        sum.add(weights, Feature::Loop, f32::from(played.is_loop()));
        sum.add(weights, Feature::Loses, f32::from(after.is_lost));
        if let Some(rest) = &after.at_rest {
            sum.add(weights, Feature::NextMoves, (rest.moves as f32).sqrt());
            sum.add(weights, Feature::NextGoalMoves, (rest.goal_moves as f32).sqrt());
        }
    }

    /// A move's place is half way between its ends, so that it is the same from either.
    #[inline]
    fn add_place(&self, sum: &mut impl Sum, played: &Move) {
        let Some((first, last)) = played.ends() else { return };
        let x = f32::from(first.x + last.x) / 2.0;
        let y = f32::from(first.y + last.y) / 2.0;
        let width = f32::from(self.far_corner.x.max(1));
        let height = f32::from(self.far_corner.y.max(1));
        sum.add(&self.weights, Feature::Row, y / height);
        sum.add(&self.weights, Feature::Side, (2.0 * x / width - 1.0).abs());
        sum.add(&self.weights, Feature::Vertical, f32::from(first.x == last.x && first != last));
        if let Some(before) = self.last_move {
            let steps = (x - f32::from(before.x)).abs() + (y - f32::from(before.y)).abs();
            sum.add(&self.weights, Feature::Distance, steps / (width + height));
        }
    }
}

/// Returns the share of a special's strength that using one loses, if no drop replaces it.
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

/// Returns the feature that progress toward a goal counts for, and how many times.
fn progress_feature(goal: Goal, target: Target, input: Input) -> (Feature, f32) {
    let times = if input == Input::Swap { 1.0 } else { HIT_WITHOUT_CASCADES };
    match (goal, target) {
        (Goal::Score(_), _) => (Feature::ScoreGoal, 1.0),
        (Goal::Collect(..), _) => (Feature::CollectGoal, 1.0),
        (Goal::Deliver(..), _) => (Feature::DeliverGoal, 1.0),
        (Goal::Fire(..), _) => (Feature::FireGoal, 1.0),
        (Goal::Cover(_), _) => (Feature::CoverGoal, times),
        (_, Target::Collected) => (Feature::CollectGoal, 1.0),
        (_, Target::Ordinary) => (Feature::ObstacleGoal, times),
        (_, Target::Large) => (Feature::LargeGoal, 1.0),
        (_, Target::BlastOnly) => (Feature::BlastGoal, 1.0),
    }
}
