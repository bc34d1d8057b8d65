//! Turns the steps of a turn into events about pieces with lasting ids, and about the score, the goals and the limit.

use std::time::Duration;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::plan::{Plan, UNIT};
use super::snapshot;
use super::state::State;
use crate::match3::output::{Pieces, Step};
use crate::match3::{Change, Layer, Limit, Outcome, Phase, Piece, PieceEvent, Reason};

/// The pieces of one game, and the events of its latest turn.
#[derive(Clone, Debug, Default)]
pub(in crate::match3) struct Tracker {
    pieces: Pieces,
    board: usize,
    /// The last change of each figure, in the order in which [`Tracker::report_figures`] looks at them.
    figures: Vec<Change>,
    events: Vec<PieceEvent>,
}

impl Tracker {
    pub(in crate::match3) fn events(&self) -> &[PieceEvent] {
        &self.events
    }

    pub(in crate::match3) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter()
    }

    pub(in crate::match3) fn clear_events(&mut self) {
        self.events.clear();
    }

    /// Replaces the events with those that state the game as it stands.
    pub(in crate::match3) fn restate(&mut self) {
        self.events.clear();
        self.report_board(Phase::Deal, 0);
    }

    /// Adds the events of a step. `state` is the game after it.
    pub(super) fn follow<S: Simd>(&mut self, plan: &Plan<S>, state: &State<S>, step: Step) {
        let tick = self.next_tick();
        let wave = state.waves;
        let phase = step.phase;
        if matches!(phase, Phase::Deal | Phase::Board) {
            self.board = plan.board_index;
            self.pieces.deal(&snapshot::position(plan, state, Vec::new()));
            self.figures.clear();
            self.report_board(phase, wave);
        } else {
            let mut report = |change| self.events.push(PieceEvent { tick, wave, phase, change });
            self.pieces.apply(&plan.level, step, &mut report);
        }
        self.report_figures(plan, state, tick, phase);
    }

    fn next_tick(&self) -> u32 {
        self.events.last().map_or(0, |event| event.tick + 1)
    }

    fn report_board(&mut self, phase: Phase, wave: u32) {
        let tick = self.next_tick();
        let spawned = self.pieces.iter().map(|piece| Change::Spawned { piece, reason: Reason::Deal });
        let changes =
            [Change::Board(self.board)].into_iter().chain(spawned).chain(self.figures.iter().copied());
        self.events.extend(changes.map(|change| PieceEvent { tick, wave, phase, change }));
    }

    /// Adds an event for each figure that has changed. A board's first step has them all.
    #[simd]
    fn report_figures<S: Simd>(&mut self, plan: &Plan<S>, state: &State<S>, tick: u32, phase: Phase) {
        let wave = state.waves;
        let mut index = 0;
        let mut report = |change: Change| {
            if self.figures.get(index) != Some(&change) {
                self.figures.resize(self.figures.len().max(index + 1), change);
                self.figures[index] = change;
                self.events.push(PieceEvent { tick, wave, phase, change });
            }
            index += 1;
        };
        let left = state.clock.left().unwrap_or(0);
        report(match plan.level.limit {
            Limit::Moves(_) => Change::MovesLeft((left / UNIT as u64) as u32),
            Limit::Seconds(_) => Change::TimeLeft(Duration::from_millis(left)),
        });
        report(Change::Score(state.score));
        for index in 0..plan.goals.len() {
            report(Change::Goal { index, remaining: state.remaining(plan, index) });
        }
        report(Change::Liquid(state.board.liquid));
        if plan.level.hazard.is_some() {
            let warning = snapshot::hazard(plan, state);
            let target = warning.and_then(|warning| self.pieces.at(warning.target?, Layer::Middle));
            let moves = warning.map_or(0, |warning| warning.moves);
            report(Change::Targeted { id: target.map(|piece| piece.id), moves });
        }
        // A board that is finished is `Won` for a moment, though the game goes on.
        report(Change::Outcome(if phase == Phase::Idle { state.outcome } else { Outcome::Playing }));
    }
}
