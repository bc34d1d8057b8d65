//! What a change to the board is worth to a player, in units of one piece that a goal wants.

use cluefall_core::match3::{Goal, Obstacle, Outlook, SpecialKind, View};

/// Meeting the last goal outweighs anything else.
const WIN: f32 = 10_000.0;
/// For any piece and any layer, wanted or not: they open the board and stir it.
const PIECE: f32 = 0.1;
const LAYER: f32 = 0.8;
/// For each thing that will fall, since a deep fall brings more chance matches.
const FALLING: f32 = 0.08;
const COMBINATION: f32 = 5.0;
/// The last hits of a goal are the hardest to find, so at this effort each counts double.
const SCARCE_EFFORT: f32 = 12.0;

/// Values outlooks against the one that a move is being chosen from.
pub(super) struct Appraisal {
    now: Outlook,
    /// For each goal, the worth of one unit of its effort.
    weights: Vec<f32>,
}

impl Appraisal {
    pub(super) fn of(view: View<'_>) -> Self {
        let now = view.outlook();
        let weight =
            |(&goal, &effort): (&Goal, &u32)| hit_worth(goal) * (1.0 + SCARCE_EFFORT / (effort as f32 + 2.0));
        let weights = view.goals().iter().zip(&now.efforts).map(weight).collect();
        Self { now, weights }
    }

    /// The same values, for choosing the next move from `now`.
    pub(super) fn continued_from(&self, now: Outlook) -> Self {
        Self { now, weights: self.weights.clone() }
    }

    pub(super) fn now(&self) -> &Outlook {
        &self.now
    }

    pub(super) fn worth(&self, after: &Outlook) -> f32 {
        let now = &self.now;
        if !after.efforts.is_empty() && after.efforts.iter().all(|&effort| effort == 0) {
            return WIN;
        }
        let gain = |before: u32, after: u32| (i64::from(after) - i64::from(before)) as f32;
        let efforts = now.efforts.iter().zip(&after.efforts).zip(&self.weights);
        let progress: f32 = efforts.map(|((&before, &after), weight)| -gain(before, after) * weight).sum();
        let specials: f32 = SpecialKind::ALL
            .iter()
            .map(|&kind| gain(now.specials(kind), after.specials(kind)) * special_worth(kind))
            .sum();
        progress
            + specials
            + gain(now.combinations.min(1), after.combinations.min(1)) * COMBINATION
            + (after.pieces - now.pieces) as f32 * PIECE
            + (after.layers - now.layers) as f32 * LAYER
            + after.falling as f32 * FALLING
    }
}

fn hit_worth(goal: Goal) -> f32 {
    match goal {
        Goal::Score(_) => 0.3,
        Goal::Collect(..) => 1.0,
        Goal::Clear(Obstacle::Chest | Obstacle::Stone)
        | Goal::Break(Obstacle::Chest | Obstacle::Stone, _) => 2.5,
        Goal::Deliver(_) => 2.5,
        Goal::Fire(..) => 4.0,
        _ => 1.5,
    }
}

/// What a special is worth while it waits: a little less than a good blast, so that it does get used.
fn special_worth(kind: SpecialKind) -> f32 {
    match kind {
        SpecialKind::Rainbow => 16.0,
        SpecialKind::Bomb => 6.0,
        SpecialKind::Line => 5.0,
        _ => 3.5,
    }
}
