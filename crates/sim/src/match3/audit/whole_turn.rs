//! Checks a step that may hold a whole turn, and not only one wave.

use cluefall_core::match3::{Draws, Effect, Element, Hit, Input, Item, LogPlace, Role, Sandbox, Thing};

use super::cascade::{Cascade, CascadeOutcome, CascadeSearch};
use super::evidence::StepEvidence;
use super::fault::{Departure, Fault};
use super::step_result::StepResult;
use super::traits::Traits;
use super::turn_end::Stage;
use super::unchecked::UncheckedReason;

/// The fewest pieces that a further match removes.
const SHORTEST_RUN: usize = 3;

/// Counts of the steps that suggest a log with one board a turn.
#[derive(Default)]
pub(super) struct WholeTurnSigns {
    /// The steps that skip a wave which pieces already on the board must have made, or may hold a later event.
    pub(super) forced: usize,
    /// The other steps that fit no single wave, and show no clear fault.
    pub(super) possible: usize,
    /// The lines of the steps that further waves explain exactly.
    pub(super) explained: Vec<usize>,
}

impl StepResult {
    /// As [`StepResult::of`], but further waves may have followed the first.
    pub(super) fn of_turn(
        evidence: &StepEvidence<'_>,
        sandbox: &mut Sandbox,
        signs: &mut WholeTurnSigns,
    ) -> Self {
        let mut result = Self::of(evidence, sandbox);
        // One wave gives every piece of a board that is wrong only in its timers.
        if result.wave_faults.is_empty()
            && result.board_faults.iter().all(|it| it.cause == Departure::WrongTimer)
        {
            return result;
        }
        if !may_go_on(evidence, sandbox) {
            return result;
        }
        let stated = evidence.clear.map(|(_, places)| places);
        // Later waves only add to a `clear`, so cells of the first wave that it leaves out are faults as usual.
        let is_short = |places: &[LogPlace]| {
            result.cleared_by_rules.iter().any(|&cell| !places.contains(&LogPlace::Board(cell)))
        };
        let names_hidden =
            |places: &[LogPlace]| places.iter().any(|place| matches!(place, LogPlace::Hidden { .. }));
        if let Some(places) =
            stated.filter(|places| !result.has_random_hits && is_short(places) || names_hidden(places))
        {
            result
                .wave_faults
                .retain(|fault| is_sparing(fault) || names_hidden(places) && is_hidden_match(fault));
            result.board_faults.clear();
            if result.wave_faults.is_empty() {
                result.unchecked_reason = Some(UncheckedReason::Cascade);
            }
            result.is_exact = false;
            return result;
        }
        let has_room =
            stated.is_none_or(|places| places.len() >= result.cleared_by_rules.len() + SHORTEST_RUN);
        let single_wave = stated.map(|_| Self::of(&StepEvidence { clear: None, ..*evidence }, sandbox));
        let single_wave = single_wave.unwrap_or_else(|| result.clone());
        // A hazard, a conveyor or a timer may set off a cascade after the move's, which could look like any mistake.
        let has_later_events = evidence.played.is_some()
            && (evidence.level.hazard.is_some() || !evidence.pending_stages().is_empty());
        // New pieces that match those below them look just like a hidden match.
        let is_single_wave_fault = !has_later_events
            && single_wave.unchecked_reason.is_none()
            && !single_wave.wave_faults.is_empty()
            && single_wave.board_faults.is_empty()
            && !single_wave.wave_faults.iter().any(is_hidden_match);
        let after = &evidence.after.tiles;
        let is_at_rest = evidence.ends_board
            || after.iter().all(|(_, tile)| tile.thing != Thing::Random)
                && sandbox.wave(after, &[], None, &mut Draws::default()).is_empty();

        let mut search = CascadeSearch::new(evidence, sandbox);
        let Some(first) = search.first_wave() else { return result };
        let is_forced = search.next_wave(&first, &[]).is_some();
        let outcome =
            search.explain(first, is_single_wave_fault.then_some(single_wave.cleared_by_game.len()));
        let mut count = |is_certain: bool| match is_at_rest {
            true if has_later_events || is_forced && (has_room || is_certain) => signs.forced += 1,
            true if has_room => signs.possible += 1,
            _ => {}
        };
        match outcome {
            CascadeOutcome::Exact(cascade) => {
                count(!cascade.has_guess);
                signs.explained.extend((has_room && is_at_rest).then_some(evidence.line));
                result.after_cascade(Some(cascade), Vec::new())
            }
            _ if is_single_wave_fault => single_wave,
            CascadeOutcome::Faulty(cascade, faults) => {
                if is_forced {
                    count(!cascade.has_guess);
                }
                result.after_cascade(Some(cascade), faults)
            }
            CascadeOutcome::None => {
                count(false);
                result.after_cascade(None, Vec::new())
            }
        }
    }

    /// Returns the result for a step of several waves. It is undecided if no cascade explains the step.
    fn after_cascade(self, cascade: Option<Cascade>, board_faults: Vec<Fault>) -> Self {
        Self {
            wave_faults: Vec::new(),
            board_faults,
            cleared_by_game: self.cleared_by_rules.clone(),
            is_exact: false,
            unchecked_reason: cascade.is_none().then_some(UncheckedReason::Cascade),
            has_unseen_waves: true,
            stages_over: None,
            spawned: Vec::new(),
            liquid: cascade.as_ref().map_or(self.liquid, |cascade| cascade.prediction.liquid),
            expected: cascade.map_or(self.expected, |cascade| cascade.prediction.tiles),
            ..self
        }
    }
}

/// Whether another wave could follow a step's first. Where nothing matches by itself, few things start one.
fn may_go_on(evidence: &StepEvidence<'_>, sandbox: &mut Sandbox) -> bool {
    let level = evidence.level;
    if level.rules.input == Input::Swap || level.hazard.is_some() {
        return true;
    }
    let stages = evidence.pending_stages();
    let has_hits = |&stage: &usize| match &evidence.turn.stages[stage] {
        Stage::Timer(elements) => elements[0].on_timer.iter().any(Effect::is_hit),
        Stage::Conveyors => false,
    };
    let starts_wave =
        |element: &Element| element.role == Role::Deliverable || element.is_hurt_by(Hit::NextWave);
    let mut starters = level.elements();
    starters.retain(|element| starts_wave(element));
    if stages.iter().any(has_hits) || starters.iter().any(|element| level.supplies(Item::new(element.name))) {
        return true;
    }
    let mut search = CascadeSearch::new(evidence, sandbox);
    let first = search.first_wave();
    let is_open = !stages.is_empty() || first.as_ref().is_some_and(|first| first.has_chance);
    (is_open && level.elements_in_play().iter().any(|element| starts_wave(element)))
        || first.is_some_and(|first| search.next_wave(&first, &[]).is_some())
}

/// Whether the fault is that the game left pieces that the rules remove.
fn is_sparing(fault: &Fault) -> bool {
    use Departure::{CrossAsRun, LoopLeft, MatchLeft, NoBlast, PartialMatch};
    matches!(fault.cause, CrossAsRun | LoopLeft | PartialMatch | MatchLeft | NoBlast)
}

fn is_hidden_match(fault: &Fault) -> bool {
    fault.cause == Departure::HiddenMatch
}
