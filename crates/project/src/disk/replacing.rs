//! Keeping a file of one kind from being saved over one of another.

use std::path::Path;

use cluefall_files::Kind;

use super::bytes::kind_of;
use super::error::{SaveError, refused};
use super::exported::is_pack_file;

/// The kinds of file that a level may replace.
pub(crate) const LEVELS: &[Kind] = &[Kind::Match3, Kind::Nonogram];

/// Refuses a path that holds a file of ours, unless that is of one of these kinds.
pub(crate) fn require_room_for(path: &Path, kinds: &[Kind]) -> Result<(), SaveError> {
    let held = match kind_of(path).or_else(|| is_pack_file(path).then_some(Kind::Pack)) {
        None => return Ok(()),
        Some(kind) if kinds.contains(&kind) => return Ok(()),
        Some(Kind::Match3 | Kind::Nonogram) => "a level",
        Some(Kind::Rules) => "a Rules file, which levels may need",
        Some(Kind::Replay) => "a replay",
        Some(Kind::Pack) => "a pack",
        Some(Kind::Game) => "a Game file",
        Some(Kind::Calibration) => "a calibration",
        Some(_) => "a file of another kind",
    };
    Err(refused(path, &format!("it is {held}: choose another name")))
}

/// Refuses a path that holds anything at all but a file of this kind, which `name` puts in words.
pub(super) fn require_free_or(path: &Path, kind: Kind, name: &str) -> Result<(), SaveError> {
    let has_content = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    if has_content && kind_of(path) != Some(kind) {
        return Err(refused(path, &format!("it holds something other than {name}: choose another name")));
    }
    Ok(())
}
