//! Loads match-3 levels and Rules files.

use std::path::Path;

use cluefall_core::match3::Level;
use cluefall_files::game::GameConfig;
use cluefall_files::mapping::read_mapping;
use cluefall_files::match3::{read_bot, read_calibration, read_level_in_game};
use cluefall_files::{AnyLevel, FileKind};

use super::bytes::{kind_of, read};
use super::context::LevelContext;
use super::error::{LoadError, invalid, unusable};
use super::exported::load_exported;
use super::listing::format_named_by;
use super::rules_chain::load_rules;
use crate::paths::named_in;

/// Loads a match-3 level, and the Rules file that it names relative to itself.
///
/// If it has things that are not built in, its pack's Game file says what they act as. It is an error if that file, or
/// the pack, does not load.
pub fn load_level(path: &Path) -> Result<Level, LoadError> {
    load_level_as(path, path, None)
}

impl LevelContext {
    /// Loads the level, which must be a match-3 level, with its Game file.
    pub fn load_level(&self) -> Result<Level, LoadError> {
        load_level_as(self.level(), self.level(), Some(&self.load_game()?.unwrap_or_default()))
    }
}

/// Loads a level as if it were at `origin`, with `game` as its Game file if that is given.
pub(super) fn load_level_as(
    path: &Path,
    origin: &Path,
    game: Option<&GameConfig>,
) -> Result<Level, LoadError> {
    let is_a_nonogram = || unusable(path, "this is a nonogram, where a match-3 level is needed");
    match load_exported(path).transpose()? {
        Some(AnyLevel::Match3(level)) => return Ok(level),
        Some(AnyLevel::Nonogram(_)) => return Err(is_a_nonogram()),
        None => {}
    }
    let rules = |name: &str| Ok(load_rules(&named_in(origin, name))?);
    let bytes = read(path)?;
    let found = if game.is_none() { LevelContext::find(origin)?.load_game()? } else { None };
    let acts_as = |token: &str| Some(game.or(found.as_ref())?.custom_thing(token)?.thing.acts_as);
    read_level_in_game(&bytes, rules, acts_as).map_err(|mistake| {
        if format_named_by(path).is_some_and(|format| format.read(&bytes).is_ok()) {
            return is_a_nonogram();
        }
        LoadError::Invalid { path: path.into(), mistake }
    })
}

/// Validates a Rules, Bot, Mapping or Calibration file. Returns `false` for a file of any other kind.
pub(super) fn validate_non_level(path: &Path) -> Result<bool, LoadError> {
    match kind_of(path) {
        Some(FileKind::Rules) => _ = load_rules(path)?,
        Some(FileKind::Calibration) => _ = read_calibration(&read(path)?).map_err(invalid(path))?,
        Some(FileKind::Mapping) => _ = read_mapping(&read(path)?).map_err(invalid(path))?,
        Some(FileKind::Bot) => _ = read_bot(&read(path)?).map_err(invalid(path))?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// Whether a file claims to hold a rule set.
pub fn is_rules_file(path: &Path) -> bool {
    kind_of(path) == Some(FileKind::Rules)
}
