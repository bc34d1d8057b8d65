//! Reads match-3 level files.

use cluefall_core::BoxError;
use cluefall_core::match3::{Board, Custom, Level, Rules, Thing};

use super::flaws;
use super::read_board::read_board;
use super::rules::named_rules;
use super::schema::{EXAMPLES, LevelFile};
use super::tokens::TokenReader;
use crate::ron_file::{RonPlace, RonSource};
use crate::{FileKind, ReadError, meta};

/// Reads a level that can be played, or returns its first error.
///
/// Where `rules` is no built-in name, `load_rules` is given it, and returns the rules of that file or
/// why it cannot.
pub fn read_level(
    bytes: &[u8],
    load_rules: impl FnMut(&str) -> Result<Rules, BoxError>,
) -> Result<Level, ReadError> {
    read_level_in_game(bytes, load_rules, |_| None)
}

/// As [`read_level`], for a level whose game has things of its own.
///
/// `acts_as` is given each token that may be a custom thing's. Its answer overrides the level's `custom`, and an
/// element of that name in the rules overrides both.
pub fn read_level_in_game(
    bytes: &[u8],
    load_rules: impl FnMut(&str) -> Result<Rules, BoxError>,
    acts_as: impl Fn(&str) -> Option<Thing>,
) -> Result<Level, ReadError> {
    let source = RonSource::open(bytes, FileKind::Match3)?;
    let file: LevelFile = source.read(EXAMPLES)?;
    let rules = named_rules(&file.rules, source.root().field("rules"), load_rules)?;
    playable(file, source.root(), rules, &acts_as)
}

/// As [`read_level`], with these rules whatever the level names.
pub fn read_level_with_rules(bytes: &[u8], rules: &Rules) -> Result<Level, ReadError> {
    let source = RonSource::open(bytes, FileKind::Match3)?;
    playable(source.read(EXAMPLES)?, source.root(), rules.clone(), &|_| None)
}

/// Builds the level at `root`, or returns its first error or flaw.
pub(super) fn playable(
    file: LevelFile,
    root: RonPlace<'_>,
    rules: Rules,
    acts_as: &dyn Fn(&str) -> Option<Thing>,
) -> Result<Level, ReadError> {
    let level = level(file, root, rules, acts_as)?;
    match level.flaws().first() {
        Some(flaw) => Err(flaws::locate(flaw, &level, root)),
        None => Ok(level),
    }
}

fn level(
    mut file: LevelFile,
    root: RonPlace<'_>,
    rules: Rules,
    acts_as: &dyn Fn(&str) -> Option<Thing>,
) -> Result<Level, ReadError> {
    let at = |field: &str| root.field(field);
    let first_board = file.take_first_board();
    let mut level = Level::new(1, 1);
    level.rules = rules;
    level.rules_name = file.rules;
    let declared = file.custom.read(at("custom"), |token, thing, place| {
        let custom = Custom::new(token.to_lowercase(), place.parse(&thing)?);
        match custom.flaw() {
            Some(flaw) => Err(place.key().error(flaw, r#"write it like `"clam": "x2"`"#)),
            None => Ok((custom.token, custom.acts_as)),
        }
    })?;
    let tokens = &TokenReader { declared, acts_as };
    read_board(first_board, root, &mut level, tokens)?;
    for (index, board) in file.later_boards.into_iter().enumerate() {
        let place = at("later_boards").entry(index);
        if level.board_count() == Level::MAX_BOARDS {
            let cause = format!("the level has more than {} boards", Level::MAX_BOARDS);
            return Err(place.error(cause, "move this board and those after it to another level"));
        }
        level.later_boards.push(Board::of(&level));
        level.edit_board(index + 1, |level| read_board(board, place, level, tokens))?;
    }

    level.meta.id = file.id;
    level.meta.name = file.name.unwrap_or_default();
    level.meta.notes = file.notes.unwrap_or_default();
    level.meta.tags = file.tags;
    level.meta.properties = meta::read_properties(file.properties, at("properties"))?;
    level.limit = file.limit.into();
    level.stars = file.stars;
    level.move_bonus = file.move_bonus;
    level.costs.per_move = file.costs.per_move.unwrap_or(level.costs.per_move);
    level.costs.per_wave = file.costs.per_wave.unwrap_or(level.costs.per_wave);
    Ok(level)
}
