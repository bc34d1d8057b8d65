//! Follows the liquid's height through a log that need not give it.

use std::sync::Arc;

use cluefall_core::match3::{Effect, Element, Level, LoggedBoard, Sandbox};

use super::evidence::StepEvidence;
use super::step_result::StepResult;

/// What is known of the liquid on the last board.
#[derive(Clone, Copy)]
pub(super) struct Liquid {
    /// Its height, or the best guess at it.
    pub(super) rows: u8,
    pub(super) is_known: bool,
    /// Whether any effect changes it.
    can_change: bool,
    /// Whether it can change with no sign on any board, as a timer can make it.
    can_change_unseen: bool,
}

fn changes_it<'a>(effects: impl IntoIterator<Item = &'a Effect>) -> bool {
    effects.into_iter().any(|effect| matches!(effect, Effect::RaiseLiquid { .. }))
}

impl Liquid {
    /// The liquid of a game's first logged board. It is the level's if that board `is_start`.
    pub(super) fn new(level: &Level, in_play: &[Arc<Element>], board: &LoggedBoard, is_start: bool) -> Self {
        let rules = &level.rules;
        let can_change = changes_it(in_play.iter().flat_map(|element| element.all_effects()))
            || changes_it(rules.combinations.iter().flat_map(|combination| &combination.effects))
            || changes_it(rules.boosters.iter().flat_map(|booster| &booster.effects));
        let can_change_unseen = changes_it(in_play.iter().flat_map(|element| &element.on_timer));
        let mut liquid =
            Self { rows: level.liquid, is_known: is_start || !can_change, can_change, can_change_unseen };
        liquid.take_from(board);
        liquid
    }

    /// Takes the height that the rules give after a step, which `is_certain` if they explain all of that step.
    pub(super) fn follow(&mut self, rows: u8, is_certain: bool) {
        self.rows = rows;
        self.is_known &= !self.can_change || (is_certain && !self.can_change_unseen);
    }

    /// Takes the height that a board gives, if it gives one.
    pub(super) fn take_from(&mut self, board: &LoggedBoard) {
        if let Some(rows) = board.liquid {
            self.rows = rows.min(board.tiles.height());
            self.is_known = true;
        }
    }

    /// If the height is not known, takes the nearest one with which one wave explains a step. It is known again if no
    /// other does.
    pub(super) fn infer(&mut self, evidence: &StepEvidence<'_>, sandbox: &mut Sandbox) {
        if self.is_known {
            return;
        }
        let mut heights = Vec::from_iter(0..=evidence.level.tiles.height());
        heights.sort_by_key(|rows| rows.abs_diff(self.rows));
        let mut has_doubt = false;
        let mut fitting = heights.into_iter().filter(|&liquid| {
            let result = StepResult::of(&StepEvidence { liquid, ..*evidence }, sandbox);
            has_doubt |= result.unchecked_reason.is_some();
            result.is_clean()
        });
        if let Some(rows) = fitting.next() {
            self.rows = rows;
            self.is_known = fitting.next().is_none() && !has_doubt;
        }
    }
}
