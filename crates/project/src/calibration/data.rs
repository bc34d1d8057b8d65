//! The attempts and wins that a calibration is fitted to, from CSV files and a playtest's results together.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::BoxError;
use cluefall_files::match3::{AttemptNotes, AttemptRow, ColumnMapping, read_attempts};
use cluefall_sim::match3::PlayerOnLevel;

use super::level_names::{LevelNames, NameError};
use super::totals::{LevelAttempts, LevelNumbers, Totals};
use crate::format::counted;
use crate::pack::Pack;
use crate::paths::{canonical, has_extension};
use crate::results::{Counted, Playtest};
use crate::storage::{self, LoadError, RESULTS_FOLDER, invalid, unusable};

/// The most names of levels that are remembered. A table with more, which is a wrong one, is only slower.
const MAX_REMEMBERED_NAMES: usize = 100_000;

/// How to read players' results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataOptions {
    /// The folder or the pack of the levels that the files name. By default that is a CSV file's own folder, and for
    /// results the first one's, or the one above if that is `results`.
    pub levels: Option<PathBuf>,
    /// The unusual names in the CSV files.
    pub mapping: ColumnMapping,
    /// Whether attempts with boosters are left out. Otherwise they count as losses.
    pub leaves_out_boosted: bool,
    /// Whether a row on a level that is not there is passed over. Otherwise it is an error.
    pub skips_unknown_levels: bool,
}

/// What some files say of how often people win.
#[derive(Debug)]
pub struct CalibrationData {
    /// Each level's attempts and wins, added up over the files.
    pub played: Vec<LevelAttempts>,
    /// The results of a sample of the players, as far as the files name them.
    pub players: Vec<Vec<PlayerOnLevel>>,
    /// The results files among them.
    pub playtest: Playtest,
    /// A sentence for each kind of row that did not count as it stands.
    pub notes: Vec<String>,
}

/// Why the data cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    /// A CSV file cannot be used.
    #[error(transparent)]
    Table(#[from] LoadError),
    /// The levels of the results files are not where they were looked for.
    #[error("the levels that the results were played on cannot be opened: {0}")]
    Levels(LoadError),
}

impl CalibrationData {
    /// Loads CSV files, results files and folders of results. Once `cancel` is set, it soon fails.
    pub fn load(paths: &[PathBuf], options: &DataOptions, cancel: &AtomicBool) -> Result<Self, DataError> {
        let mut seen = HashSet::new();
        let (results, tables): (Vec<_>, Vec<_>) =
            (paths.iter().filter(|path| seen.insert(canonical(path))).cloned()).partition(|path| {
                path.is_dir() || has_extension(path, &["json"]) || storage::is_results_file(path)
            });
        let playtest = Playtest::load(&results, cancel);
        let mut reader = DataReader {
            options,
            numbers: LevelNumbers::default(),
            totals: Totals::default(),
            notes: AttemptNotes::default(),
        };
        tables.iter().try_for_each(|table| reader.add_table(table, cancel))?;
        let mut on_other_levels = 0;
        if let Some(first) = playtest.files.first() {
            let levels = options.levels.clone().unwrap_or_else(|| levels_near(first));
            let pack = Pack::open_uncalibrated(&levels).map_err(DataError::Levels)?;
            let others = playtest.older(&pack).into_iter().chain(playtest.outside(&pack));
            on_other_levels = others.map(|results| results.attempts.len()).sum();
            reader.add_playtest(&playtest, &pack);
        }
        let AttemptNotes { boosted, other_events, on_unknown_levels } = reader.notes;
        let of_boosted = if options.leaves_out_boosted { "left out" } else { "counted as lost" };
        let notes = [
            (
                "left out",
                on_other_levels,
                "attempt",
                "on older versions, or on levels that are not in --levels",
            ),
            ("left out", on_unknown_levels as usize, "row", "on unknown levels"),
            ("left out", other_events as usize, "row", "of events that end no game"),
            (of_boosted, boosted as usize, "attempt", "with boosters"),
        ];
        let notes = notes.into_iter().filter(|note| note.1 > 0);
        Ok(Self {
            played: reader.totals.levels(&reader.numbers),
            players: reader.totals.players(),
            notes: notes
                .map(|(fate, count, noun, which)| format!("{fate}: {} {which}", counted(count, noun)))
                .collect(),
            playtest,
        })
    }
}

/// Adds up the files, one after another.
struct DataReader<'a> {
    options: &'a DataOptions,
    numbers: LevelNumbers,
    totals: Totals,
    notes: AttemptNotes,
}

impl DataReader<'_> {
    fn add_table(&mut self, path: &Path, cancel: &AtomicBool) -> Result<(), LoadError> {
        let Self { options, numbers, totals, notes } = self;
        let names = LevelNames::new(options.levels.as_deref().or(path.parent()).unwrap_or(Path::new("")));
        // Each name's level, and whether it has several rows.
        let mut known = HashMap::<String, (Option<usize>, bool)>::new();
        let find = |name: &str| -> Result<_, BoxError> {
            if cancel.load(Ordering::Relaxed) {
                return Err("the reading was stopped".into());
            }
            if let Some((level, is_repeated)) = known.get_mut(name) {
                *is_repeated = true;
                return Ok(*level);
            }
            let level = match names.find(name) {
                Err(NameError::Unknown(..) | NameError::Blank) if options.skips_unknown_levels => None,
                Ok(file) if options.skips_unknown_levels && is_nonogram(&file) => None,
                found => Some(numbers.of(&found?)),
            };
            if known.len() < MAX_REMEMBERED_NAMES {
                known.insert(name.into(), (level, false));
            }
            Ok(level)
        };
        let file = storage::open_file(path)?;
        let read =
            read_attempts(file, &options.mapping, options.leaves_out_boosted, find, |row| totals.add(row));
        let read = read.map_err(invalid(path))?;
        notes.boosted += read.boosted;
        notes.other_events += read.other_events;
        notes.on_unknown_levels += read.on_unknown_levels;
        // A spreadsheet saves both `1.1` and `1.10` as `1.1`, so two levels' rows would be added together.
        let mut repeated: Vec<_> =
            known.iter().filter(|(name, it)| it.1 && name.parse::<f64>().is_ok()).collect();
        repeated.sort();
        for (name, _) in repeated {
            let alike = names.with_same_number(name);
            if let Some(file) =
                alike.iter().find(|file| alike.len() > 1 && !totals.has_attempts_on(numbers.of(file)))
            {
                let reason = format!(
                    "`{name}` has several rows, and a spreadsheet may have made it of the name of {}: name the levels \
                     by their files, with `.ron`",
                    file.display()
                );
                return Err(unusable(path, reason));
            }
        }
        Ok(())
    }

    /// Adds the attempts that count, on each of the pack's match-3 levels as it is now.
    fn add_playtest(&mut self, playtest: &Playtest, pack: &Pack) {
        let mut seen = HashSet::new();
        for entry in
            pack.entries.iter().filter(|entry| entry.puzzle().is_some_and(|it| it.match3().is_some()))
        {
            let Some(results) = playtest.current(entry).filter(|&it| seen.insert(Arc::as_ptr(it))) else {
                continue;
            };
            let level = self.numbers.of(&pack.path_of(entry));
            for attempt in results.attempts.iter().filter(|attempt| attempt.counted != Counted::LeftOut) {
                let is_boosted = matches!(attempt.counted, Counted::Boosted { .. });
                self.notes.boosted += u64::from(is_boosted);
                if !(is_boosted && self.options.leaves_out_boosted) {
                    let wins = (attempt.counted == Counted::Win).into();
                    self.totals.add(AttemptRow { level, player: &attempt.player, attempts: 1, wins });
                }
            }
        }
    }
}

fn is_nonogram(file: &Path) -> bool {
    storage::load_puzzle(file).is_ok_and(|puzzle| puzzle.match3().is_none())
}

fn levels_near(results_file: &Path) -> PathBuf {
    let folder = results_file.parent().unwrap_or(Path::new(""));
    let folder = folder.parent().filter(|_| folder.ends_with(RESULTS_FOLDER)).unwrap_or(folder);
    if folder.as_os_str().is_empty() { ".".into() } else { folder.into() }
}
