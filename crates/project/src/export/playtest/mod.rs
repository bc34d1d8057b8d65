//! The playtest page: one HTML file with the levels, their pictures, the WebAssembly runtime and the front end.
//!
//! The front end is in `page`. `runtime` has the module and its wrapper, as `scripts/wasm.sh --update` builds them.
//!
//! To write a page, run an [`Export`](super::Export) in the format `Playtest` on a pack, or on what [`pack_of_level`]
//! makes of one level.

mod board;
mod data;
mod html;
mod looks;
mod player_copy;
mod script;
mod sprites;
mod storage_key;
mod tips;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use cluefall_core::{Problem, Severity};
use rayon::prelude::*;

use crate::game_config::LoadedGameConfig;
use crate::level::Puzzle;
use crate::pack::{LevelCheck, Pack, PackEntry, unloadable};
use crate::storage::{self, LoadError};

/// Opens a pack as [`Pack::open_uncalibrated`] does, or one level's file as a pack of one.
pub fn open(path: &Path) -> Result<Pack, LoadError> {
    if path.is_dir() || storage::is_pack_file(path) || storage::is_zip_file(path) {
        return Pack::open_uncalibrated(path);
    }
    let puzzle = storage::load_puzzle(path)?;
    Ok(pack_of_level(path, puzzle, LoadedGameConfig::of_level(path)?.map(Arc::new)))
}

/// A pack of one level, under that level's title. The level need not be saved: `path` is where its file is or would be,
/// and its stem stands in for a missing id or name.
pub fn pack_of_level(path: &Path, puzzle: Puzzle, game_config: Option<Arc<LoadedGameConfig>>) -> Pack {
    let entry = PackEntry::new(path.file_name().unwrap_or_default().to_string_lossy(), puzzle);
    Pack { name: entry.title().into(), game_config, entries: vec![entry], ..Pack::new(path) }
}

/// Finds the errors that keep each level from being played or won. It runs no bot.
pub(super) fn check_levels(
    pack: &Pack,
    cancel: &AtomicBool,
    progress: impl Fn(usize, usize) + Sync,
) -> Vec<LevelCheck> {
    let done = AtomicUsize::new(0);
    let check = |entry: &PackEntry| {
        let problems = if cancel.load(Ordering::Relaxed) { Vec::new() } else { errors_of(entry) };
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, pack.entries.len());
        LevelCheck { difficulty: None, problems }
    };
    let mut checks: Vec<_> = pack.entries.par_iter().map(check).collect();
    for (index, problem) in pack.repeated_ids() {
        checks[index].problems.insert(0, problem);
    }
    checks
}

pub(super) fn errors_of(entry: &PackEntry) -> Vec<Problem> {
    let puzzle = match &entry.level {
        Ok(puzzle) => puzzle,
        Err(error) => return vec![unloadable(error)],
    };
    let mut problems = match (&**puzzle, puzzle.flaw()) {
        (Puzzle::Match3(level), _) => level.problems(),
        (Puzzle::Nonogram(_), Some(flaw)) => vec![Problem::error("flaw", flaw, "mend the level")],
        // Any grid that fits the clues wins, so a puzzle may have several solutions. Its picture is one.
        (Puzzle::Nonogram(level), None) if level.picture().is_some() => Vec::new(),
        (Puzzle::Nonogram(_), None) => {
            puzzle.problems().into_iter().filter(|problem| problem.code == "no-solution").collect()
        }
    };
    problems.retain(|problem| problem.severity == Severity::Error);
    problems
}

/// The levels that go into the page: those that load and have no flaw.
pub(super) fn playable_levels(pack: &Pack) -> impl Iterator<Item = (&PackEntry, &Puzzle)> {
    let loaded = pack.entries.iter().filter_map(|entry| Some((entry, entry.puzzle()?)));
    loaded.filter(|(_, puzzle)| puzzle.flaw().is_none())
}

/// The text of the page. Once `cancel` is set, levels are left out.
pub(super) fn page(pack: &Pack, cancel: &AtomicBool) -> io::Result<String> {
    let levels = playable_levels(pack).take_while(|_| !cancel.load(Ordering::Relaxed));
    let copies = levels.map(|(entry, puzzle)| (storage_key::of(pack, entry), player_copy::of(entry, puzzle)));
    let data = data::PageData::of(pack.title(), copies, pack.game_config.as_deref());
    html::page(&pack.title(), &serde_json::to_vec(&data)?)
}
