//! The result of checking one step of a log.

use std::collections::BTreeSet;

use cluefall_core::match3::{Name, Origin, Sandbox, Thing, Tile};
use cluefall_core::{Cell, Grid};

use super::comparison::BoardComparison;
use super::diagnosis;
use super::evidence::StepEvidence;
use super::fault::{Departure, Fault};
use super::fault_search::FaultSearch;
use super::traits::Traits;
use super::unchecked::UncheckedReason;

/// The faults in one step, and what the rules and the game each did in it.
#[derive(Clone)]
pub(super) struct StepResult {
    /// The faults in the wave itself.
    pub(super) wave_faults: Vec<Fault>,
    /// The faults in the later board that those in the wave do not explain.
    pub(super) board_faults: Vec<Fault>,
    pub(super) expected: Grid<Tile>,
    /// The liquid's height that the rules give.
    pub(super) liquid: u8,
    pub(super) cleared_by_rules: Vec<Cell>,
    pub(super) cleared_by_game: Vec<Cell>,
    pub(super) moved: Vec<Cell>,
    /// Whether `moved` is certain. It is not after a slide, nor after an effect or a hazard's strike, where the
    /// pieces of the previous fall still count as moved.
    pub(super) is_exact: bool,
    /// Why the step cannot be judged, if it cannot.
    pub(super) unchecked_reason: Option<UncheckedReason>,
    /// Whether waves may have followed the first.
    pub(super) has_unseen_waves: bool,
    /// Whether chance could decide what the wave hits.
    pub(super) has_random_hits: bool,
    /// The fewest and the most stages of the turn's end that are over, if that is known.
    pub(super) stages_over: Option<(usize, usize)>,
    /// The names of all that lost a layer.
    pub(super) hit: BTreeSet<Name>,
    pub(super) spawned: Vec<(Cell, Thing)>,
}

impl StepResult {
    pub(super) fn is_clean(&self) -> bool {
        self.wave_faults.is_empty() && self.board_faults.is_empty()
    }

    /// Keeps only the faults of removing too much, for a `clear` that may not be complete.
    pub(super) fn excuse_spared(&mut self) {
        let is_extra =
            |cell: &Cell| self.cleared_by_game.contains(cell) && !self.cleared_by_rules.contains(cell);
        self.wave_faults
            .retain(|fault| fault.cause == Departure::HiddenMatch || fault.cells.iter().any(is_extra));
        if self.wave_faults.is_empty() && self.cleared_by_game != self.cleared_by_rules {
            self.unchecked_reason = Some(UncheckedReason::CutOff);
        }
    }

    /// Checks a step that is one wave and its fall.
    pub(super) fn of(evidence: &StepEvidence<'_>, sandbox: &mut Sandbox) -> Self {
        let level = evidence.level;
        let mut search = FaultSearch::new(evidence, sandbox);
        let course = search.choose_course();
        let expected = search.predict(&search.by_the_rules());
        let hypothesis = search.best_hypothesis();
        let prediction = search.predict(&hypothesis);

        let wave = &search.wave;
        let logged_special = |special: &Option<Cell>| {
            let cell = (*special)?;
            let landed = prediction.traces.iter().find(|(_, it)| it.origin == Some(Origin::Cell(cell)));
            let shown = landed.filter(|(_, trace)| trace.is_new_special && !trace.is_ambiguous);
            let thing = shown.map(|(landed, _)| evidence.after.tiles[landed].thing);
            Some((cell, thing.filter(|&thing| thing != Thing::Random)))
        };
        let new_specials: Vec<_> = hypothesis.new_specials.iter().map(logged_special).collect();
        let mut wave_faults = diagnosis::of_wave(evidence, wave, &hypothesis.removed, &new_specials);
        let comparison = BoardComparison::new(evidence, &prediction);
        let mut board_faults = comparison.position_faults();
        if wave_faults.is_empty() {
            board_faults.extend(comparison.damage_fault());
            if let Some(fault) = comparison.effect_fault() {
                board_faults = vec![fault];
            }
        }
        let is_explained = !wave_faults.is_empty() && board_faults.is_empty();
        if board_faults.is_empty() && wave_faults.is_empty() {
            board_faults.extend(comparison.liquid_fault().or_else(|| comparison.timer_fault()));
            wave_faults.extend(search.loop_refill(&prediction));
        } else if let Some(mistake) = search.mistake(&expected, &wave_faults, is_explained) {
            wave_faults.clear();
            board_faults.clear();
            let faults = if mistake.is_final { &mut wave_faults } else { &mut board_faults };
            faults.push(mistake.fault);
        } else if !course.has_wave && course.has_pending_stages && evidence.turn.hit.is_some() {
            blame_the_turn_end(&mut board_faults);
        }

        let wave = &search.wave;
        let mut unchecked_reason =
            course.doubt.filter(|_| !wave_faults.is_empty() || !board_faults.is_empty());
        // What a `clear` gets wrong does not depend on the effects that follow it.
        let is_stated = |fault: &Fault| evidence.clear.is_some_and(|(line, _)| line == fault.line);
        let are_hits_certain = course.has_wave && !course.has_random_hits && !wave.has_guess;
        if unchecked_reason.is_some() && are_hits_certain && wave_faults.iter().any(is_stated) {
            wave_faults.retain(is_stated);
            board_faults.clear();
            unchecked_reason = None;
        }
        let mut spawned: Vec<(Origin, Thing)> = prediction
            .traces
            .iter()
            .filter_map(|(cell, trace)| Some((trace.origin?, evidence.after.tiles[cell].thing)))
            .collect();
        spawned.sort_unstable();
        let from_queue = |(origin, thing): (Origin, Thing)| match origin {
            Origin::Queue(spawner, _) => {
                Some((spawner, if level.is_movable(thing) { thing } else { Thing::Random }))
            }
            Origin::Cell(_) => None,
        };
        Self {
            unchecked_reason,
            has_unseen_waves: false,
            has_random_hits: course.has_random_hits,
            stages_over: course.stages_over,
            wave_faults,
            board_faults,
            cleared_by_rules: wave.removed.keys().copied().collect(),
            cleared_by_game: hypothesis.removed.into_iter().collect(),
            moved: prediction.moved(),
            is_exact: course.has_wave
                && !wave.is_empty()
                && !course.has_agents
                && !prediction.has_ambiguous_cells(),
            spawned: spawned.into_iter().filter_map(from_queue).collect(),
            liquid: expected.liquid,
            expected: expected.tiles,
            hit: expected.hit,
        }
    }
}

/// Makes one `wrong-effect` of the faults of a step in which only the conveyors or a timer can have acted.
fn blame_the_turn_end(faults: &mut Vec<Fault>) {
    let cells = faults.iter().flat_map(|fault| fault.cells.iter().copied()).collect();
    faults.truncate(1);
    if let Some(fault) = faults.first_mut().filter(|fault| fault.cause != Departure::WrongEffect) {
        let message = format!("no conveyor or timer gives this board: {}", fault.message);
        *fault = Fault::new(fault.line, Departure::WrongEffect, cells, message);
    }
}
