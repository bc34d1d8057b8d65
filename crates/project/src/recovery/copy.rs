//! One document's unsaved work, as a folder of ordinary files.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use cluefall_files::{Kind, MAX_FILE_BYTES, json, match3, nonogram};

use crate::Puzzle;
use crate::disk::{self, LoadError, TrackedFile};
use crate::document::Snapshot;

/// The level as it stands. It is written last and removed first, so a folder without it holds no work.
const LEVEL: &str = "level.ron";
/// The level again, if it has more text than a level file may hold. It then counts in place of that file.
const LONG_LEVEL: &str = "level.json";
/// Its rules as they stand, edited or not.
const RULES: &str = "rules.ron";
/// The path of its file.
const PATH: &str = "path.txt";
/// What that file and its Rules file held, by which a change made since is told.
const ORIGINAL: &str = "original.ron";
const ORIGINAL_RULES: &str = "original-rules.ron";

pub(super) fn write(folder: &Path, Snapshot { puzzle, file, filed_rules }: &Snapshot) -> Result<(), String> {
    let rules = puzzle.match3().map(|level| match3::write_rules(&level.rules));
    let filed_rules = filed_rules.as_ref().map(match3::write_rules);
    let level = match puzzle {
        Puzzle::Match3(level) => match3::write_level(level),
        Puzzle::Nonogram(level) => nonogram::write_level(level),
    };
    fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let long_level =
        puzzle.to_text().is_err().then(|| json::write_level(&json::Shipped::new(puzzle.clone().into(), "")));
    let long_level = (LONG_LEVEL, long_level.as_deref().map(str::as_bytes));
    let mut parts = vec![
        (PATH, file.as_ref().and_then(|file| file.path().to_str()).map(str::as_bytes)),
        (ORIGINAL, file.as_ref().map(TrackedFile::original)),
        (ORIGINAL_RULES, filed_rules.as_deref().map(str::as_bytes)),
        (RULES, rules.as_deref().map(str::as_bytes)),
        (LEVEL, Some(level.as_bytes())),
    ];
    // Whenever the level's file would not load, the other must be there.
    parts.insert(parts.len() - usize::from(long_level.1.is_some()), long_level);
    for (name, bytes) in parts {
        match bytes {
            Some(bytes) => disk::save(&folder.join(name), bytes).map_err(|error| error.to_string())?,
            None => _ = fs::remove_file(folder.join(name)),
        }
    }
    Ok(())
}

/// When the copy was last written; `None` if it never was, whole.
pub(super) fn written(folder: &Path) -> Option<SystemTime> {
    Some(folder.join(LEVEL).metadata().ok()?.modified().unwrap_or_else(|_| SystemTime::now()))
}

pub(super) fn read(folder: &Path) -> Result<Snapshot, String> {
    let part = |name| disk::read_within(&folder.join(name), MAX_FILE_BYTES);
    let path = part(PATH).ok().and_then(|path| String::from_utf8(path).ok());
    Ok(Snapshot {
        puzzle: read_level(folder)?,
        file: path.map(|path| TrackedFile::holding(path.as_ref(), &part(ORIGINAL).unwrap_or_default())),
        filed_rules: disk::load_rules(&folder.join(ORIGINAL_RULES)).ok(),
    })
}

fn read_level(folder: &Path) -> Result<Puzzle, String> {
    if folder.join(LONG_LEVEL).exists() {
        return disk::load_puzzle(&folder.join(LONG_LEVEL)).map_err(|error| error.to_string());
    }
    let bytes = disk::read_within(&folder.join(LEVEL), MAX_FILE_BYTES).map_err(|error| error.to_string())?;
    let puzzle = if Kind::of(&bytes) == Some(Kind::Nonogram) {
        nonogram::read_level(&bytes).map(Puzzle::Nonogram)
    } else {
        let rules = disk::load_rules(&folder.join(RULES))?;
        match3::read_level(&bytes, |_| Ok(rules.clone())).map(|mut level| {
            level.rules = rules.clone();
            Puzzle::Match3(level)
        })
    };
    puzzle.map_err(|mistake| LoadError::Invalid { path: folder.join(LEVEL), mistake }.to_string())
}

pub(super) fn remove(folder: &Path) {
    _ = fs::remove_file(folder.join(LEVEL));
    _ = fs::remove_dir_all(folder);
}
