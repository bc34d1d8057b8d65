//! Reads and writes a recovery copy: one document's or pack's unsaved work, as a folder of ordinary files.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use cluefall_files::pack::write_pack;
use cluefall_files::{FileKind, MAX_FILE_BYTES, MAX_PACK_BYTES, json, match3, nonogram};
use cluefall_project::level::Puzzle;
use cluefall_project::storage::{self, LoadError, RulesError, SaveError, TrackedFile};

use crate::document::DocumentSnapshot;
use crate::open_pack::{PackOrigin, PackSnapshot};

/// The edited level. It is written last and removed first, so a folder without it holds no work.
const LEVEL: &str = "level.ron";
/// The level as JSON, if it has more text than a level file may hold. It then overrides [`LEVEL`].
const LONG_LEVEL: &str = "level.json";
/// The edited pack. Like [`LEVEL`], it is written last and removed first.
const PACK: &str = "pack.ron";
/// The level's current rules, edited or not.
const RULES: &str = "rules.ron";
/// The path of the real level or pack file.
const PATH: &str = "path.txt";
/// The real file's last known contents, for detecting later changes to it.
const ORIGINAL: &str = "original.ron";
/// The Rules file's last known contents, for detecting later changes to it.
const ORIGINAL_RULES: &str = "original-rules.ron";

/// The contents of one recovery copy.
pub(super) enum CopyContents {
    Level(Box<DocumentSnapshot>),
    Pack(Box<PackSnapshot>),
}

/// Why a recovery copy cannot be written or read.
#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    /// The folder for the copy cannot be made.
    #[error("{}: {error}", folder.display())]
    CreateFolder {
        /// The folder.
        folder: PathBuf,
        /// The cause.
        error: io::Error,
    },
    /// A file of the copy was not written.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// A file of the copy does not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The copy of a pack does not load.
    #[error("{}: {error}", file.display())]
    Pack {
        /// The copy's Pack file.
        file: PathBuf,
        /// The cause.
        error: Box<LoadError>,
    },
    /// The copy of a level's rules does not load.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

pub(super) fn write(folder: &Path, contents: &CopyContents) -> Result<(), CopyError> {
    match contents {
        CopyContents::Level(level) => write_level(folder, level),
        CopyContents::Pack(pack) => write_pack_copy(folder, pack),
    }
}

fn write_pack_copy(folder: &Path, snapshot: &PackSnapshot) -> Result<(), CopyError> {
    let (path, original) = match &snapshot.origin {
        PackOrigin::Samples => (None, None),
        PackOrigin::Export(path) => (path.to_str(), None),
        PackOrigin::File(file) => (file.path().to_str(), Some(file.original())),
    };
    let text = write_pack(&snapshot.contents());
    write_parts(
        folder,
        &[(PATH, path.map(str::as_bytes)), (ORIGINAL, original), (PACK, Some(text.as_bytes()))],
    )
}

fn write_level(
    folder: &Path,
    DocumentSnapshot { puzzle, file, rules_on_disk }: &DocumentSnapshot,
) -> Result<(), CopyError> {
    let rules = puzzle.match3().map(|level| match3::write_rules(&level.rules));
    let rules_on_disk = rules_on_disk.as_ref().map(match3::write_rules);
    let level = puzzle.to_text_unchecked();
    let long_level = puzzle
        .to_text()
        .is_err()
        .then(|| json::write_level(&json::ExportedLevel::new(puzzle.clone().into(), "")));
    let long_level = (LONG_LEVEL, long_level.as_deref().map(str::as_bytes));
    let mut parts = vec![
        (PATH, file.as_ref().and_then(|file| file.path().to_str()).map(str::as_bytes)),
        (ORIGINAL, file.as_ref().map(TrackedFile::original)),
        (ORIGINAL_RULES, rules_on_disk.as_deref().map(str::as_bytes)),
        (RULES, rules.as_deref().map(str::as_bytes)),
        (LEVEL, Some(level.as_bytes())),
    ];
    // The JSON copy must exist whenever the RON copy would not load, so it is written before that and removed
    // after it.
    parts.insert(parts.len() - usize::from(long_level.1.is_some()), long_level);
    write_parts(folder, &parts)
}

fn write_parts(folder: &Path, parts: &[(&str, Option<&[u8]>)]) -> Result<(), CopyError> {
    fs::create_dir_all(folder).map_err(|error| CopyError::CreateFolder { folder: folder.into(), error })?;
    for &(name, bytes) in parts {
        match bytes {
            Some(bytes) => storage::save(&folder.join(name), bytes)?,
            None => _ = fs::remove_file(folder.join(name)),
        }
    }
    Ok(())
}

/// Returns when the copy was last written, or `None` if it was never completed.
pub(super) fn modified_time(folder: &Path) -> Option<SystemTime> {
    let file = [LEVEL, PACK].into_iter().find_map(|name| folder.join(name).metadata().ok())?;
    Some(file.modified().unwrap_or_else(|_| SystemTime::now()))
}

pub(super) fn holds_a_pack(folder: &Path) -> bool {
    folder.join(PACK).exists()
}

pub(super) fn read_pack_copy(folder: &Path) -> Result<PackSnapshot, CopyError> {
    let part = |name| storage::read_within(&folder.join(name), MAX_PACK_BYTES).ok();
    let origin = match (part(PATH).and_then(|path| String::from_utf8(path).ok()), part(ORIGINAL)) {
        (Some(path), Some(original)) => PackOrigin::File(TrackedFile::holding(path.as_ref(), &original)),
        (Some(path), None) => PackOrigin::Export(path.into()),
        (None, _) => PackOrigin::Samples,
    };
    let file = folder.join(PACK);
    let (_, contents) = storage::load_pack(&file)?;
    PackSnapshot::load(contents, origin).map_err(|error| CopyError::Pack { file, error: Box::new(error) })
}

pub(super) fn read(folder: &Path) -> Result<DocumentSnapshot, CopyError> {
    let part = |name| storage::read_within(&folder.join(name), MAX_FILE_BYTES);
    let path = part(PATH).ok().and_then(|path| String::from_utf8(path).ok());
    Ok(DocumentSnapshot {
        puzzle: read_level(folder)?,
        file: path.map(|path| TrackedFile::holding(path.as_ref(), &part(ORIGINAL).unwrap_or_default())),
        rules_on_disk: storage::load_rules(&folder.join(ORIGINAL_RULES)).ok(),
    })
}

fn read_level(folder: &Path) -> Result<Puzzle, CopyError> {
    if folder.join(LONG_LEVEL).exists() {
        return Ok(storage::load_puzzle(&folder.join(LONG_LEVEL))?);
    }
    let bytes = storage::read_within(&folder.join(LEVEL), MAX_FILE_BYTES)?;
    let puzzle = if FileKind::of(&bytes) == Some(FileKind::Nonogram) {
        nonogram::read_level(&bytes).map(Puzzle::Nonogram)
    } else {
        let rules = storage::load_rules(&folder.join(RULES))?;
        match3::read_level_with_rules(&bytes, &rules).map(Puzzle::Match3)
    };
    puzzle.map_err(|mistake| LoadError::Invalid { path: folder.join(LEVEL), mistake }.into())
}

pub(super) fn remove(folder: &Path) {
    [LEVEL, PACK].into_iter().for_each(|name| _ = fs::remove_file(folder.join(name)));
    _ = fs::remove_dir_all(folder);
}
