//! An on-disk cache of difficulty results, kept outside the project and keyed by a hash of the level.
//!
//! Each [`ENGINE_VERSION`] has one file, with a line of JSON for each result. Lines are only ever added, so several
//! programs can share the file, and a line that was cut short is passed over.

use std::collections::HashMap;
use std::fs;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cluefall_sim::match3::Unfamiliar;
use cluefall_sim::nonogram::{Grade, Reasoning, Verdict};
use cluefall_sim::{ENGINE_VERSION, Estimate};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::difficulty::{Difficulty, Solvability, WinRate, grade_numbered};

const EXTENSION: &str = "figures";
/// A cache file larger than this (about 150,000 levels) is deleted.
const MAX_BYTES: u64 = 16 << 20;
/// A file that has not changed for this long is deleted.
const MAX_AGE: Duration = Duration::from_secs(60 * 24 * 60 * 60);

/// A hash of a level and the way that it was measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct CacheKey(u128);

impl CacheKey {
    pub(crate) fn of(content: &str) -> Self {
        Self(Sha256::digest(content).iter().take(16).fold(0, |key, &byte| key << 8 | u128::from(byte)))
    }
}

/// A cache of measured difficulties, shared between its clones. The default is in memory only.
///
/// A cache never fails: what it cannot read or write is just measured again.
#[derive(Clone, Debug, Default)]
pub struct DifficultyCache(Arc<Mutex<CacheContents>>);

/// The cached results, and the file that new ones are appended to.
#[derive(Debug, Default)]
struct CacheContents {
    results: HashMap<CacheKey, Difficulty>,
    file: Option<PathBuf>,
}

impl DifficultyCache {
    /// The cache in the folder that `CLUEFALL_CACHE` names, or else in the user's cache folder.
    pub fn of_user() -> Self {
        let named = std::env::var_os("CLUEFALL_CACHE").filter(|folder| !folder.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("cluefall"));
        named.map(PathBuf::from).or_else(usual).map_or_else(Self::default, |folder| Self::in_folder(&folder))
    }

    /// The cache in a folder, which is made when there is something to keep.
    pub fn in_folder(folder: &Path) -> Self {
        delete_old_files(folder);
        let file = folder.join(format!("engine-{ENGINE_VERSION}.{EXTENSION}"));
        let bytes = fs::read(&file).unwrap_or_default();
        let lines = bytes.split(|&byte| byte == b'\n');
        let records =
            lines.filter_map(|line| serde_json::from_slice::<(CacheKey, StoredDifficulty)>(line).ok());
        let results = records.map(|(key, record)| (key, record.into())).collect();
        Self(Arc::new(Mutex::new(CacheContents { results, file: Some(file) })))
    }

    pub(crate) fn get(&self, key: CacheKey) -> Option<Difficulty> {
        self.store().results.get(&key).copied()
    }

    pub(crate) fn put(&self, key: CacheKey, difficulty: Difficulty) {
        let mut store = self.store();
        store.results.insert(key, difficulty);
        if let Some(file) = &store.file {
            _ = append(file, key, difficulty);
        }
    }

    fn store(&self) -> MutexGuard<'_, CacheContents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn append(file: &Path, key: CacheKey, difficulty: Difficulty) -> std::io::Result<()> {
    // The line end comes first, so that this never runs on from a line that was cut short.
    let line = format!("\n{}", serde_json::to_string(&(key, StoredDifficulty::from(difficulty)))?);
    file.parent().map(fs::create_dir_all).transpose()?;
    File::options().append(true).create(true).open(file)?.write_all(line.as_bytes())
}

fn delete_old_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_stale = entry.metadata().is_ok_and(|file| {
            let age = file.modified().ok().and_then(|time| time.elapsed().ok());
            file.len() > MAX_BYTES || age.is_some_and(|age| age > MAX_AGE)
        });
        if is_stale && entry.path().extension().is_some_and(|extension| extension == EXTENSION) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// A [`Difficulty`] as the cache file stores it.
#[derive(Serialize, Deserialize)]
enum StoredDifficulty {
    Match3 {
        runs: u64,
        wins: u64,
        median_needed: Option<u64>,
        estimate: (f64, f64, Option<f64>),
        unfamiliar: Option<String>,
    },
    Nonogram {
        #[serde(with = "StoredVerdict")]
        verdict: Verdict,
        #[serde(with = "StoredReasoning")]
        needs: Reasoning,
        grade: Option<u8>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict")]
enum StoredVerdict {
    Unique,
    Multiple,
    None,
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Reasoning")]
enum StoredReasoning {
    Lines,
    Probing,
    Search,
}

impl From<Difficulty> for StoredDifficulty {
    fn from(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Match3(WinRate { runs, wins, median_needed, estimate }) => {
                let Estimate { rate, trials, deviation, unfamiliar } = estimate;
                let unfamiliar = unfamiliar.map(|how| how.name().into());
                Self::Match3 { runs, wins, median_needed, estimate: (rate, trials, deviation), unfamiliar }
            }
            Difficulty::Nonogram(Solvability { verdict, needs, grade }) => {
                Self::Nonogram { verdict, needs, grade: grade.map(Grade::number) }
            }
        }
    }
}

impl From<StoredDifficulty> for Difficulty {
    fn from(record: StoredDifficulty) -> Self {
        match record {
            StoredDifficulty::Match3 {
                runs,
                wins,
                median_needed,
                estimate: (rate, trials, deviation),
                unfamiliar,
            } => {
                let unfamiliar =
                    Unfamiliar::ALL.into_iter().find(|how| Some(how.name()) == unfamiliar.as_deref());
                let estimate = Estimate { rate, trials, deviation, unfamiliar };
                Self::Match3(WinRate { runs, wins, median_needed, estimate })
            }
            StoredDifficulty::Nonogram { verdict, needs, grade } => {
                Self::Nonogram(Solvability { verdict, needs, grade: grade.and_then(grade_numbered) })
            }
        }
    }
}
