//! Converts the match-3 part of a level to JSON and back.

use cluefall_core::match3::{self as model, Custom, Item, Level, Name};

use super::board::declare;
use super::definitions::DefinedRules;
use super::enums::LimitKind;
use super::match3_fields::{Board, Match3};
use super::match3_parts::{Limit, StandIn};
use super::rules::Rules;
use super::thing::Thing;
use crate::customs::used_customs;
use crate::error::FieldError;
use crate::format_1;

impl Match3 {
    pub(super) fn of(level: &Level) -> Self {
        let stand_in =
            |it: &Custom| StandIn { token: it.token.clone(), acts_as: Thing::as_given(it.acts_as) };
        let customs = if fits_format_1(level) { Vec::new() } else { used_customs(level) };
        let mut json = Self {
            rules: Rules::of(level),
            limit: Limit::of(level),
            stars: level.stars.clone(),
            move_bonus: level.move_bonus,
            custom: customs.into_iter().map(stand_in).collect(),
            later_boards: (1..level.board_count()).map(|index| Board::of(&level.board(index))).collect(),
            ..Self::default()
        };
        json.exchange_first_board(&mut Board::of(level));
        json
    }

    /// Calls `edit` with each board.
    pub(super) fn edit_each_board(&mut self, mut edit: impl FnMut(&mut Board)) {
        let mut first = Board::default();
        self.exchange_first_board(&mut first);
        edit(&mut first);
        self.exchange_first_board(&mut first);
        self.later_boards.iter_mut().for_each(edit);
    }

    /// Converts to the closest level, or returns its first flaw. The caller checks that nothing was lost.
    ///
    /// `defined` are the rules that the level's definitions give, if it has any.
    pub(super) fn read_level(
        &mut self,
        width: u8,
        height: u8,
        defined: Option<DefinedRules>,
    ) -> Result<Level, FieldError> {
        let mut first = Board { width, height, ..Board::default() };
        self.exchange_first_board(&mut first);
        let level = self.to_level(&first, defined);
        self.exchange_first_board(&mut first);
        level.map_err(|error| error.under("match3"))
    }

    fn to_level(&self, first: &Board, defined: Option<DefinedRules>) -> Result<Level, FieldError> {
        let mut level = Level::new(1, 1);
        level.rules_name = self.rules.name.clone();
        let (rules, unsupported) = defined.map(|it| (it.rules, it.unsupported)).unzip();
        level.rules = self.rules.to_model(rules);
        first.put(&mut level)?;
        // One board too many is enough for a flaw.
        for (index, board) in self.later_boards.iter().enumerate().take(Level::MAX_BOARDS) {
            level.later_boards.push(model::Board::of(&level));
            level
                .edit_board(index + 1, |level| board.put(level))
                .map_err(|error| in_later_board(error, index))?;
        }
        for (index, StandIn { token, acts_as }) in self.custom.iter().enumerate() {
            let custom = Custom::new(token, acts_as.as_shown());
            declare(&mut level, custom).map_err(|error| error.under(index).under("custom"))?;
        }
        level.limit = match self.limit.kind {
            LimitKind::Moves => model::Limit::Moves(self.limit.amount),
            LimitKind::Seconds => model::Limit::Seconds(self.limit.amount),
        };
        level.costs.per_move = self.limit.seconds_per_move;
        level.costs.per_wave = self.limit.seconds_per_wave;
        level.stars.clone_from(&self.stars);
        level.move_bonus = self.move_bonus.min(level.rules.score.move_left);
        level.rules.score.move_left -= level.move_bonus;
        refuse_unsupported(&level, &unsupported.unwrap_or_default())?;
        let flaws = level.flaws();
        let Some(flaw) = flaws.first() else { return Ok(level) };
        Err(match flaw.board.checked_sub(1) {
            Some(index) => in_later_board(self.later_boards[index].flaw_error(flaw), index),
            None => first.flaw_error(flaw),
        })
    }
}

/// Refuses a level that can have one of these elements in play, or a custom thing that acts as one.
fn refuse_unsupported(level: &Level, unsupported: &[(Name, String)]) -> Result<(), FieldError> {
    if unsupported.is_empty() {
        return Ok(());
    }
    for element in level.elements_in_play_with_boosters() {
        let acts_as = level.custom_of(Item::new(element.name).into()).and_then(|it| it.acts_as.element());
        let found = unsupported.iter().find(|&&(name, _)| name == element.name || Some(name) == acts_as);
        if let Some((_, needs)) = found {
            return Err(FieldError::unsupported("", needs));
        }
    }
    Ok(())
}

fn in_later_board(error: FieldError, index: usize) -> FieldError {
    error.under(index).under("later_boards")
}

/// Whether format 1 holds a level and its rules.
pub(super) fn fits_format_1(level: &Level) -> bool {
    format_1::holds_rules(&level.rules) && format_1::holds_level(level)
}
