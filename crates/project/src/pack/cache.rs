//! Figures that outlive the program, kept outside the project and found by content.
//!
//! Each build of the program has one file, since another build may play differently. A line is a key, some
//! numbers and a full stop. Lines are only ever added, so several programs can share the file, and a line
//! that was cut short is passed over.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cluefall_sim::nonogram::{Grade, Verdict};
use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

use super::figures::{Figures, REASONINGS, Solvability, WinRate, grade_numbered};

const EXTENSION: &str = "figures";
/// A file that has grown past this, some 300,000 levels, starts again.
const MAX_BYTES: u64 = 16 << 20;
/// A file that has not changed for this long is deleted.
const MAX_AGE: Duration = Duration::from_secs(60 * 24 * 60 * 60);
const VERDICTS: [Verdict; 3] = [Verdict::Unique, Verdict::Multiple, Verdict::None];

/// Stands for a level and the way that it was measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(u128);

impl Key {
    pub(super) fn of(content: &str) -> Self {
        Self(Sha256::digest(content).iter().take(16).fold(0, |key, &byte| key << 8 | u128::from(byte)))
    }
}

/// Figures that have been measured before. Copies share them. The default keeps them in memory alone.
///
/// A cache never fails: what it cannot read or write is just measured again.
#[derive(Clone, Debug, Default)]
pub struct Cache(Arc<Mutex<Store>>);

#[derive(Debug, Default)]
struct Store {
    figures: HashMap<Key, Figures>,
    file: Option<PathBuf>,
}

impl Cache {
    /// The cache in the folder that `CLUEFALL_CACHE` names, or else in the user's cache folder.
    pub fn of_user() -> Self {
        let named = std::env::var_os("CLUEFALL_CACHE").filter(|folder| !folder.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("cluefall"));
        named.map(PathBuf::from).or_else(usual).map_or_else(Self::default, |folder| Self::in_folder(&folder))
    }

    /// The cache in a folder, which is made when there is something to keep.
    pub fn in_folder(folder: &Path) -> Self {
        let Some(Key(build)) = build() else { return Self::default() };
        sweep(folder);
        let file = folder.join(format!("{build:032x}.{EXTENSION}"));
        let bytes = fs::read(&file).unwrap_or_default();
        let figures = String::from_utf8_lossy(&bytes).lines().filter_map(read_line).collect();
        Self(Arc::new(Mutex::new(Store { figures, file: Some(file) })))
    }

    pub(super) fn get(&self, key: Key) -> Option<Figures> {
        self.store().figures.get(&key).copied()
    }

    pub(super) fn put(&self, key: Key, figures: Figures) {
        let mut store = self.store();
        store.figures.insert(key, figures);
        if let Some(file) = &store.file {
            _ = file.parent().map(fs::create_dir_all);
            let opened = File::options().append(true).create(true).open(file);
            _ = opened.and_then(|mut file| file.write_all(line(key, figures).as_bytes()));
        }
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Tells this program from other builds, even those of the same version.
fn build() -> Option<Key> {
    let program = fs::metadata(std::env::current_exe().ok()?).ok()?;
    Some(Key::of(&format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), program.len(), program.modified().ok()?)))
}

fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_spent = entry.metadata().is_ok_and(|file| {
            let age = file.modified().ok().and_then(|time| time.elapsed().ok());
            file.len() > MAX_BYTES || age.is_some_and(|age| age > MAX_AGE)
        });
        if is_spent && entry.path().extension().is_some_and(|extension| extension == EXTENSION) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// It starts with a line end, so that it never runs on from a line that was cut short.
fn line(Key(key): Key, figures: Figures) -> String {
    match figures {
        Figures::Match3(WinRate { runs, wins, median_needed }) => {
            let median = median_needed.map_or("-".into(), |median| median.to_string());
            format!("\n{key:032x} match3 {runs} {wins} {median} .")
        }
        Figures::Nonogram(Solvability { verdict, needs, grade }) => {
            format!("\n{key:032x} nonogram {verdict} {needs} {} .", grade.map_or(0, Grade::number))
        }
    }
}

fn read_line(line: &str) -> Option<(Key, Figures)> {
    let [key, kind, first, second, third, "."] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
    let figures = match kind {
        "match3" => Figures::Match3(WinRate {
            runs: first.parse().ok()?,
            wins: second.parse().ok()?,
            median_needed: third.parse().ok(),
        }),
        "nonogram" => Figures::Nonogram(Solvability {
            verdict: VERDICTS.into_iter().find(|verdict| verdict.to_string() == first)?,
            needs: REASONINGS.into_iter().find(|reasoning| reasoning.to_string() == second)?,
            grade: grade_numbered(third.parse().ok()?),
        }),
        _ => return None,
    };
    Some((Key(u128::from_str_radix(key, 16).ok()?), figures))
}
