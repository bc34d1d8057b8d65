//! Checks a path, which may be a file, a pack or a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::file::check_file;
use crate::game_config::unknown_elements;
use crate::measure::{LevelMeasurer, MeasureSettings};
use crate::pack::{LevelCheck, MeasureScope, Pack, PackEntry};
use crate::paths::canonical;
use crate::storage::{self, LoadError};

/// What a check found in one file.
#[derive(Debug)]
pub struct FileCheck {
    /// The file.
    pub file: PathBuf,
    /// Its entry, if it was checked as part of a pack.
    pub entry: Option<PackEntry>,
    /// How its pack measures a match-3 level.
    pub settings: Option<MeasureSettings>,
    /// The result, or why the file could not be used. For a level of a pack, a load error is among the problems.
    pub result: Result<LevelCheck, LoadError>,
}

impl Pack {
    /// Pairs each level's file with its result from [`Pack::check_levels`].
    pub fn file_checks(&self, checks: Vec<LevelCheck>) -> Vec<FileCheck> {
        let settings = self.measure_settings();
        let checked = |(entry, check): (&PackEntry, _)| {
            let file = entry.level.as_ref().map_or_else(|error| error.path().into(), |_| self.path_of(entry));
            FileCheck {
                file,
                entry: Some(entry.clone()),
                settings: Some(settings.clone()),
                result: Ok(check),
            }
        };
        self.entries.iter().zip(checks).map(checked).collect()
    }
}

/// Checks a file, each level of a pack, or a folder: its packs, and then the files that they do not list.
///
/// `open` opens each pack, `measurer_for` makes its measurer, and `progress` is as for [`Pack::check_levels`].
pub fn check_path(
    path: &Path,
    open: impl Fn(&Path) -> Result<Pack, LoadError>,
    measurer_for: impl Fn(&Pack) -> LevelMeasurer,
    progress: impl Fn(usize, usize) + Sync,
) -> Vec<FileCheck> {
    let alone =
        |file: &Path, check| FileCheck { file: file.into(), entry: None, settings: None, result: check };
    let (packs, others): (Vec<_>, Vec<_>) = match storage::ron_files(path) {
        Ok(files) => files.into_iter().partition(|file| storage::is_pack_file(file)),
        Err(error) => return vec![alone(path, Err(error))],
    };
    let check_pack = |file: &PathBuf| match open(file) {
        Ok(pack) => {
            let mut checked = pack.file_checks(pack.check_levels(
                &measurer_for(&pack),
                MeasureScope::Banded,
                &AtomicBool::new(false),
                &progress,
            ));
            if let Some(config) = pack.game_config.as_ref().filter(|_| !pack.is_export()) {
                let mut problems = config.problems().to_vec();
                // The rules of a level that does not load are not known.
                if pack.entries.iter().all(|entry| entry.level.is_ok()) {
                    let levels = pack.entries.iter().filter_map(|entry| entry.puzzle()?.match3());
                    problems.extend(unknown_elements(config.game(), levels));
                }
                checked.push(alone(config.path(), Ok(LevelCheck { difficulty: None, problems })));
            }
            checked
        }
        Err(error) => vec![alone(file, Err(error))],
    };
    let mut checked: Vec<_> = packs.iter().flat_map(check_pack).collect();
    let listed: HashSet<_> = checked.iter().map(|checked| canonical(&checked.file)).collect();
    for file in others.iter().filter(|file| !listed.contains(&canonical(file))) {
        checked.push(alone(file, check_file(file).map(|problems| LevelCheck { difficulty: None, problems })));
    }
    checked
}
