//! Tries each legal move's first wave, and overlooks some moves as a person would.

use cluefall_core::Random;
use cluefall_core::match3::{BoardFeatures, Evaluator, Input, MAX_SIDE, Move, Preview, View};

/// What a bot tries its moves with.
#[derive(Default)]
pub(super) struct Trials {
    moves: Vec<Move>,
    preview: Preview,
    after: BoardFeatures,
    /// The chance of overlooking one of the smallest moves.
    pub(super) overlook_chance: f64,
}

impl Trials {
    /// Returns the features after a legal move's first wave.
    pub(super) fn features_after(&mut self, view: View<'_>, candidate: &Move) -> &BoardFeatures {
        view.features_after(candidate, &mut self.preview, &mut self.after);
        &self.after
    }

    /// Calls `consider` with each move that the player notices, in a random order, until it returns false.
    pub(super) fn for_each_noticed_move(
        &mut self,
        view: View<'_>,
        now: &BoardFeatures,
        random: &mut Random,
        mut consider: impl FnMut(&Move, &BoardFeatures) -> bool,
    ) {
        let Self { moves, preview, after, overlook_chance } = self;
        view.list_moves(moves);
        random.shuffle(moves);
        let has_paths_to_overlook = *overlook_chance > 0.0 && view.input() == Input::Link;
        let path_rolls = has_paths_to_overlook.then(|| Random::new(random.next_u64()));
        for candidate in moves {
            candidate.reverse_if(random.below(2) != 0);
            view.features_after(candidate, preview, after);
            if *overlook_chance > 0.0 {
                let mut shared = path_rolls.map(|rolls| rolls_for_path(rolls, candidate));
                let rolls = shared.as_mut().unwrap_or(&mut *random);
                let chances_to_notice = (after.pieces - now.pieces).clamp(3, 5) - 2;
                if (0..chances_to_notice).all(|_| rolls.fraction() < *overlook_chance) {
                    continue;
                }
            }
            if !consider(candidate, after) {
                return;
            }
        }
    }

    /// Returns the noticed move whose first wave is worth most, with that value.
    pub(super) fn best_move(
        &mut self,
        view: View<'_>,
        evaluator: &Evaluator,
        random: &mut Random,
    ) -> Option<(Move, f32)> {
        let mut best: Option<(Move, f32)> = None;
        self.for_each_noticed_move(view, evaluator.now(), random, |candidate, after| {
            let value = evaluator.move_value(candidate, after);
            if best.as_ref().is_none_or(|&(_, best)| value > best) {
                best = Some((candidate.clone(), value));
            }
            true
        });
        best
    }

    /// Returns each of these legal moves with the value of its first wave, in a random order.
    pub(super) fn valued(
        &mut self,
        view: View<'_>,
        evaluator: &Evaluator,
        mut candidates: Vec<Move>,
        random: &mut Random,
    ) -> Vec<(Move, f32)> {
        random.shuffle(&mut candidates);
        let with_value = |candidate| {
            let value = evaluator.move_value(&candidate, self.features_after(view, &candidate));
            (candidate, value)
        };
        candidates.into_iter().map(with_value).collect()
    }
}

/// Paths with the same topmost, then leftmost, cell share their rolls. A group has so many paths that, with rolls of
/// their own, a good one would nearly always be noticed.
fn rolls_for_path(rolls: Random, path: &Move) -> Random {
    let places =
        path.cells().into_iter().map(|cell| u64::from(cell.y) * u64::from(MAX_SIDE) + u64::from(cell.x));
    rolls.stream(places.min().unwrap_or(0))
}
