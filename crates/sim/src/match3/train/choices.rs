//! The turns of a game as choices: the features of each move that was open, and which was played.

use std::collections::BTreeSet;
use std::sync::Arc;

use cluefall_core::Cell;
use cluefall_core::match3::{Evaluator, FeatureValues, Flaw, Game, Input, Level, Move, Preview, View};

/// A game that a person played.
#[derive(Clone, Debug)]
pub struct RecordedGame {
    /// Its level.
    pub level: Arc<Level>,
    /// Its seed.
    pub seed: u64,
    /// Its moves. Any after an illegal one are ignored.
    pub moves: Vec<Move>,
}

/// One turn in which several moves were open.
pub(super) struct Choice {
    /// The move that was played comes first.
    pub moves: Vec<FeatureValues>,
}

impl RecordedGame {
    /// Its choices. A booster is none, since no bot uses one.
    pub(super) fn choices(&self) -> Result<Vec<Choice>, Flaw> {
        let mut game = Game::new(&self.level, self.seed)?;
        let mut choices = Vec::new();
        let mut preview = Preview::default();
        for played in &self.moves {
            if !game.is_legal(played) {
                break;
            }
            let view = game.view();
            let mut moves = view.legal_moves();
            if let Some(index) = nearest(view, &moves, played).filter(|_| moves.len() > 1) {
                moves.swap(0, index);
                choices.push(Choice { moves: features_of(view, &moves, false, &mut preview) });
            }
            game.play_borrowed(played);
        }
        Ok(choices)
    }
}

/// The features of some legal moves, after their first waves or their known cascades.
pub(super) fn features_of(
    view: View<'_>,
    moves: &[Move],
    with_cascade: bool,
    preview: &mut Preview,
) -> Vec<FeatureValues> {
    let mut evaluator = Evaluator::default();
    evaluator.begin_turn(view, &FeatureValues::ZERO);
    let features = |candidate: &Move| {
        let after = if with_cascade {
            preview.after_cascade(view, candidate)
        } else {
            preview.after_wave(view, candidate)
        };
        after.map_or(FeatureValues::ZERO, |after| evaluator.move_features(candidate, after))
    };
    moves.iter().map(features).collect()
}

/// The listed move that stands for a played one: the same swap or group, or the path that is most like it.
fn nearest(view: View<'_>, listed: &[Move], played: &Move) -> Option<usize> {
    if matches!(played, Move::Booster(..)) {
        return None;
    }
    let cells_of = |candidate: &Move| -> BTreeSet<Cell> {
        let group = (view.input() == Input::Collapse).then(|| view.group_of(candidate)).flatten();
        group.map_or_else(|| candidate.cells(), |group| group.cells).into_iter().collect()
    };
    let cells = cells_of(played);
    let likeness = |candidate: &Move| {
        let others = cells_of(candidate);
        let shared = cells.intersection(&others).count() as f64 / cells.union(&others).count() as f64;
        if candidate.is_loop() == played.is_loop() { shared } else { shared / 2.0 }
    };
    let scored = listed.iter().map(likeness).enumerate().filter(|&(_, likeness)| likeness > 0.0);
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
