//! Rules files, which many levels share. A level's file holds only the name of its rules.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cluefall_core::match3::{Level, Rules};
use cluefall_files::FileNames;
use cluefall_files::match3::write_rules;

use super::error::SaveError;
use super::rules_chain::load_rules;
use super::{exported, save};
use crate::paths::{canonical, name_in, named_from};

/// The Rules files that a document has used, each as it was last read or written.
#[derive(Clone, Debug, Default)]
pub struct KnownRulesFiles(BTreeMap<PathBuf, Rules>);

impl KnownRulesFiles {
    /// Records the rules that a file holds, and returns those recorded before.
    pub fn record(&mut self, file: &Path, rules: &Rules) -> Option<Rules> {
        self.0.insert(canonical(file), rules.clone())
    }

    /// Returns the rules recorded for a file.
    pub fn get(&self, file: &Path) -> Option<&Rules> {
        self.0.get(&canonical(file))
    }

    /// Removes the record of a file.
    pub fn forget(&mut self, file: &Path) {
        self.0.remove(&canonical(file));
    }

    /// Returns the built-in or recorded rules that a level names. `level_file` is the level's own path.
    pub fn named_by(&self, level: &Level, level_file: Option<&Path>) -> Option<Rules> {
        Rules::built_in(&level.rules_name).or_else(|| self.0.get(&rules_file_of(level, level_file)?).cloned())
    }
}

/// The Rules file that a level names, unless its rules are built in.
pub fn rules_file_of(level: &Level, level_file: Option<&Path>) -> Option<PathBuf> {
    if Rules::built_in(&level.rules_name).is_some() {
        return None;
    }
    Some(canonical(&named_from(&folder_of(level_file).unwrap_or_default(), &level.rules_name)))
}

/// Makes a level name a Rules file: from its own folder, or by the whole path until it has one.
pub fn point_at_rules(level: &mut Level, file: &Path, level_file: Option<&Path>) {
    let name = level_file
        .map_or_else(|| canonical(file).to_string_lossy().into(), |level_file| name_in(level_file, file));
    level.rules_name = if Rules::built_in(&name).is_some() { format!("./{name}") } else { name };
}

/// Keeps a level pointing at the same Rules file when it is saved somewhere else.
pub fn relocate_rules(level: &mut Level, from: Option<&Path>, to: &Path) {
    let is_absolute = Path::new(&level.rules_name).is_absolute();
    let still_holds = from.is_some() && (is_absolute || folder_of(from) == folder_of(Some(to)));
    if !still_holds && let Some(file) = rules_file_of(level, from) {
        point_at_rules(level, &file, Some(to));
    }
}

/// Why a copy of a level did not get its Rules file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RulesCopyError {
    #[error("its rules would replace {}: choose another name", .0.display())]
    WouldReplace(PathBuf),
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// As [`relocate_rules`], for a copy of a level that may come from an export. Returns a note if it gets a Rules file.
pub(crate) fn relocate_copy(
    level: &mut Level,
    from: Option<&Path>,
    to: &Path,
) -> Result<Option<String>, RulesCopyError> {
    if from.is_some_and(exported::is_exported) {
        return restore_rules(level, to);
    }
    relocate_rules(level, from, to);
    Ok(None)
}

/// Writes a level's embedded rules to a file beside `to`, unless the name in the level already finds them there.
fn restore_rules(level: &mut Level, to: &Path) -> Result<Option<String>, RulesCopyError> {
    let holds_them = |file: &Path| load_rules(file).is_ok_and(|rules| rules == level.rules);
    let named = rules_file_of(level, Some(to));
    if named.as_deref().map_or(level.has_built_in_rules(), holds_them) {
        return Ok(None);
    }
    let is_plain = FileNames::is_portable(&level.rules_name) && level.rules_name.ends_with(".ron");
    let free = named.filter(|file| is_plain && !file.exists() && *file != canonical(to));
    let file = free.unwrap_or_else(|| to.with_extension("rules.ron"));
    if file.exists() && !holds_them(&file) {
        return Err(RulesCopyError::WouldReplace(file));
    }
    if !file.exists() {
        save::save(&file, write_rules(&level.rules).as_bytes())?;
    }
    level.rules_name = file.file_name().unwrap_or_default().to_string_lossy().into();
    Ok(Some(format!("its rules are in {}, beside it", level.rules_name)))
}

fn folder_of(file: Option<&Path>) -> Option<PathBuf> {
    canonical(file?).parent().map(PathBuf::from)
}
