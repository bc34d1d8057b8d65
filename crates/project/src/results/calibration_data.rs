//! The attempts and wins that a bot is calibrated by, from CSV files and a playtest's results together.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use cluefall_files::match3::LevelAttempts;

use super::playtest::Playtest;
use crate::pack::Pack;
use crate::paths::{canonical, has_extension};
use crate::storage::{self, LoadError, RESULTS_FOLDER};

/// What some files say of how often people win.
#[derive(Debug)]
pub struct CalibrationData {
    /// Each level's attempts and wins, added up over the files.
    pub played: Vec<LevelAttempts<PathBuf>>,
    /// The results files among them.
    pub playtest: Playtest,
    /// How many of their attempts are on older versions of the levels, or on other levels.
    pub on_other_levels: usize,
}

/// Why the data cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum CalibrationDataError {
    /// A CSV file cannot be used.
    #[error(transparent)]
    Table(#[from] LoadError),
    /// The levels of the results files are not where they were looked for.
    #[error("the levels that the results were played on cannot be opened: {0}")]
    Levels(LoadError),
}

impl CalibrationData {
    /// Loads CSV files, results files and folders of results. `levels` is the folder of the levels that they name. By
    /// default that is a CSV file's own, and for results the first one's, or the one above if that is `results`.
    pub fn load(paths: &[PathBuf], levels: Option<&Path>) -> Result<Self, CalibrationDataError> {
        let mut seen = HashSet::new();
        let (results, tables): (Vec<_>, Vec<_>) =
            (paths.iter().filter(|path| seen.insert(canonical(path))).cloned()).partition(|path| {
                path.is_dir() || has_extension(path, &["json"]) || storage::is_results_file(path)
            });
        let playtest = Playtest::load(&results, &AtomicBool::new(false));
        let mut data = Self { played: Vec::new(), playtest, on_other_levels: 0 };
        for table in &tables {
            data.add(storage::load_attempts(table, levels.or(table.parent()).unwrap_or(Path::new("")))?);
        }
        if let Some(first) = data.playtest.files.first() {
            let pack = Pack::open_uncalibrated(&levels.map_or_else(|| levels_near(first), Into::into))
                .map_err(CalibrationDataError::Levels)?;
            let others = data.playtest.older(&pack).into_iter().chain(data.playtest.outside(&pack));
            data.on_other_levels = others.map(|results| results.attempts.len()).sum();
            data.add(data.playtest.win_counts(&pack));
        }
        Ok(data)
    }

    fn add(&mut self, rows: Vec<LevelAttempts<PathBuf>>) {
        let earlier: Vec<_> = self.played.iter().map(|known| canonical(&known.level)).collect();
        for row in rows {
            let level = canonical(&row.level);
            match earlier.iter().position(|known| *known == level).map(|index| &mut self.played[index]) {
                Some(known) => {
                    known.attempts = known.attempts.saturating_add(row.attempts);
                    known.wins = known.wins.saturating_add(row.wins);
                }
                None => self.played.push(row),
            }
        }
    }
}

fn levels_near(results_file: &Path) -> PathBuf {
    let folder = results_file.parent().unwrap_or(Path::new(""));
    let folder = folder.parent().filter(|_| folder.ends_with(RESULTS_FOLDER)).unwrap_or(folder);
    if folder.as_os_str().is_empty() { ".".into() } else { folder.into() }
}
