//! Reads Rules files.

use cluefall_core::BoxError;
use cluefall_core::match3::{Rules, RulesFile};

use super::examples::EXAMPLES;
use super::flaws;
use crate::error::suggest;
use crate::ron_file::{RonPlace, RonSource};
use crate::{FileKind, ReadError};

/// Reads a Rules file that extends a built-in set, or returns its first error.
pub fn read_rules(bytes: &[u8]) -> Result<Rules, ReadError> {
    read_rules_extending(bytes, no_other_file)
}

/// Reads any Rules file, or returns its first error.
///
/// Where `extends` is no built-in name, `load_base` is given it, and returns the rules of that file or why it
/// cannot. It must refuse a file that is already being loaded.
pub fn read_rules_extending(
    bytes: &[u8],
    load_base: impl FnMut(&str) -> Result<Rules, BoxError>,
) -> Result<Rules, ReadError> {
    let source = RonSource::open(bytes, FileKind::Rules)?;
    rules_at(&source.read(EXAMPLES)?, source.root(), load_base)
}

/// A Rules file's `extends` as it is typed, if it has one. The rest of the file may still be wrong.
pub fn extends_of(bytes: &[u8]) -> Option<String> {
    let source = RonSource::open(bytes, FileKind::Rules).ok()?;
    ron::from_str(source.root().find("extends")?.head()).ok()
}

/// The loader for rules that must stand alone.
pub(in crate::match3) fn no_other_file(_: &str) -> Result<Rules, BoxError> {
    Err("these rules can extend only a built-in set".into())
}

/// Builds the rules at `root`, or returns their first flaw.
pub(in crate::match3) fn rules_at(
    file: &RulesFile,
    root: RonPlace<'_>,
    load_base: impl FnMut(&str) -> Result<Rules, BoxError>,
) -> Result<Rules, ReadError> {
    let base = file.extends.as_ref().map(|name| named_rules(name, root.field("extends"), load_base));
    let base = base.transpose()?.unwrap_or_default();
    file.applied_to(&base).map_err(|flaw| flaws::locate(&flaw, file, &base, root))
}

/// The built-in set or the Rules file that is named at `place`.
pub(in crate::match3) fn named_rules(
    name: &str,
    place: RonPlace<'_>,
    mut load: impl FnMut(&str) -> Result<Rules, BoxError>,
) -> Result<Rules, ReadError> {
    Rules::built_in(name).map_or_else(|| load(name), Ok).map_err(|reason| {
        if name.contains(['.', '/', '\\']) {
            let help = "mend the Rules file, or give its path from this file's folder";
            place.error(format!("the rules cannot be loaded: {reason}"), help)
        } else {
            place.error(
                format!("`{name}` is no built-in rule set and no Rules file"),
                suggest(name, Rules::BUILT_IN),
            )
        }
    })
}
