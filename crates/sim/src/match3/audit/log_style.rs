//! Detects whether a log has a board after each wave or after each turn.

use cluefall_core::match3::{Input, LogEntry};

use super::fault::{Departure, Fault};
use super::log_checker::LogChecker;
use super::report::Audit;
use super::unchecked::{Unchecked, UncheckedReason};

/// A log of every wave has a board in mid-cascade at least once in so many moves.
const MOVES_PER_CASCADE: usize = 12;

impl Audit {
    /// Audits a log, taking each token as it stands.
    pub(super) fn of_whole_tokens(log: &[LogEntry]) -> Self {
        let (mut by_wave, _) = LogChecker::run(log, false);
        let moves = by_wave.steps.iter().filter(|step| step.played.is_some()).count();
        let later_waves = (1..by_wave.steps.len()).filter(|&step| by_wave.continues_turn(step)).count();
        let is_clean = by_wave.faults.is_empty() && by_wave.checked() == by_wave.steps.len();
        if is_clean || later_waves * MOVES_PER_CASCADE > moves {
            return by_wave;
        }
        let (by_turn, signs) = LogChecker::run(log, true);
        // With no swaps, reading by turn excuses only the steps that could have a further wave.
        let has_swaps = by_wave.levels.iter().any(|level| level.rules.input == Input::Swap);
        if signs.forced > later_waves || later_waves == 0 && (signs.possible > 1 || !has_swaps) {
            return by_turn;
        }
        if later_waves == 0 {
            signs.explained.into_iter().for_each(|line| by_wave.leave_undecided(line));
        }
        by_wave
    }

    /// Withdraws the faults of a step, in a log too short to show whether it is by wave or by turn, unless they
    /// name a specific mistake.
    fn leave_undecided(&mut self, line: usize) {
        let Some(index) = self.steps.iter().position(|step| step.line == line) else { return };
        let step = &mut self.steps[index];
        let is_vague = |fault: &Fault| match fault.cause {
            Departure::PieceLost | Departure::PieceDoubled | Departure::PieceChanged => true,
            Departure::WrongWalk | Departure::WrongLiquid | Departure::WrongFlow => true,
            Departure::HiddenMatch => step.queued.is_empty(),
            _ => false,
        };
        if !step.is_undecided && self.faults.iter().filter(|fault| fault.step == index).all(is_vague) {
            step.is_undecided = true;
            self.faults.retain(|fault| fault.step != index);
            self.unchecked.push(Unchecked { line, reason: UncheckedReason::Cascade });
            self.unchecked.sort_by_key(|unchecked| unchecked.line);
        }
    }

    /// Whether a step is a further wave of the turn of the one before. Where nothing matches by itself, few waves
    /// remove pieces, so any change counts.
    fn continues_turn(&self, index: usize) -> bool {
        let step = &self.steps[index];
        let has_wave = match self.levels[step.level_index].rules.input {
            Input::Swap => !step.cleared_by_rules.is_empty(),
            Input::Collapse | Input::Link => !step.is_shuffle && step.before != step.logged,
        };
        step.played.is_none() && step.level_index == self.steps[index - 1].level_index && has_wave
    }
}
