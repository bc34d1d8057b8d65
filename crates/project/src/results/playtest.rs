//! Joins the results of many files, and keeps each version of each level apart.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_files::LevelHash;
use cluefall_files::results::{DamagedEntry, ResultsFile};
use rayon::prelude::*;

use super::attempt::{Attempt, PlayerOpinion, SetAside};
use super::figures::PlayerFigures;
use super::heat::MoveHeat;
use super::replay::replay_file;
use super::version::version_of;
use crate::level::Puzzle;
use crate::pack::{Pack, PackEntry};
use crate::storage::{self, LoadError};

/// All that people sent about one version of one level.
#[derive(Debug)]
pub struct VersionResults {
    /// The level's id.
    pub level: String,
    /// What [`version_of`] gives for it.
    pub version: LevelHash,
    /// The attempts, oldest first.
    pub attempts: Vec<Arc<Attempt>>,
    /// Each player's latest opinion, oldest first.
    pub opinions: Vec<PlayerOpinion>,
    /// What they come to.
    pub figures: PlayerFigures,
    /// Where people made their moves.
    pub heat: MoveHeat,
}

impl VersionResults {
    /// The level as it was played, unless there are only opinions of it.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.attempts.first()?.puzzle)
    }

    /// The name that the level had, or else its id.
    pub fn title(&self) -> &str {
        let name = self.puzzle().map(|puzzle| puzzle.meta().name.trim());
        name.filter(|name| !name.is_empty()).unwrap_or(&self.level)
    }
}

/// The results in some files. An attempt that several of them hold is here once.
#[derive(Debug, Default)]
pub struct Playtest {
    /// The files that were read, without those that repeat another.
    pub files: Vec<PathBuf>,
    /// Why each of the other files could not be used.
    pub unusable: Vec<LoadError>,
    /// The attempts and opinions that are damaged or edited.
    pub set_aside: Vec<SetAside>,
    /// The number of players who made an attempt that counts.
    pub players: usize,
    /// Each level's versions, by its id. The one that was played last comes first.
    levels: BTreeMap<String, Vec<Arc<VersionResults>>>,
}

impl Playtest {
    /// Reads files, and folders of them, and replays their attempts on the current rayon pool. Once `cancel` is set,
    /// the results are incomplete.
    pub fn load(paths: &[PathBuf], cancel: &AtomicBool) -> Self {
        let mut files = Vec::new();
        let mut unusable = Vec::new();
        for path in paths {
            match storage::results_files(path) {
                Ok(found) => files.extend(found),
                Err(error) => unusable.push(error),
            }
        }
        let mut loaded: Vec<(PathBuf, ResultsFile)> = Vec::new();
        for file in files {
            match storage::load_results(&file) {
                Ok(results) if loaded.iter().any(|(_, earlier)| *earlier == results) => {}
                Ok(results) => loaded.push((file, results)),
                Err(error) => unusable.push(error),
            }
        }
        Self { unusable, ..Self::of_files(&loaded, cancel) }
    }

    /// Replays the attempts of files that have been read.
    pub fn of_files(files: &[(PathBuf, ResultsFile)], cancel: &AtomicBool) -> Self {
        let replayed: Vec<_> = files.par_iter().map(|(_, file)| replay_file(file, cancel)).collect();
        let mut attempts = Vec::new();
        let mut opinions = Vec::new();
        let mut damaged = Vec::new();
        for ((path, file), results) in files.iter().zip(replayed) {
            for result in file.damaged.iter().cloned().map(Err).chain(results.attempts) {
                match result {
                    Ok(attempt) => attempts.push(attempt),
                    Err(entry) => damaged.push((path.clone(), entry)),
                }
            }
            opinions.extend(results.opinions);
        }
        let mut attempts = furthest_copies(attempts);
        let last_ids = last_played_ids(&attempts);
        let is_last = |attempt: &Attempt| last_ids[&attempt.player] == attempt.record.id;
        attempts.iter_mut().filter(|attempt| !is_last(attempt)).for_each(Attempt::mark_left);
        let levels = by_version(attempts, is_last, latest_opinions(opinions));
        let set_aside = |(file, entry): (PathBuf, DamagedEntry)| {
            let title = levels.get(&entry.level).map_or(entry.level.as_str(), |versions| versions[0].title());
            SetAside { file, level_title: title.into(), entry }
        };
        Self {
            files: files.iter().map(|(path, _)| path.clone()).collect(),
            unusable: Vec::new(),
            set_aside: damaged.into_iter().map(set_aside).collect(),
            players: last_ids.len(),
            levels,
        }
    }

    /// Every version of every level, in order of id.
    pub fn versions(&self) -> impl Iterator<Item = &Arc<VersionResults>> {
        self.levels.values().flatten()
    }

    /// The versions of the level with this id. The one that was played last comes first.
    pub fn versions_of(&self, level: &str) -> &[Arc<VersionResults>] {
        self.levels.get(level).map_or(&[], Vec::as_slice)
    }

    /// Every attempt.
    pub fn attempts(&self) -> impl Iterator<Item = &Arc<Attempt>> {
        self.versions().flat_map(|version| &version.attempts)
    }

    /// The results of a pack's level as it is now.
    pub fn current(&self, entry: &PackEntry) -> Option<&Arc<VersionResults>> {
        let versions = Some(self.versions_of(entry.id())).filter(|versions| !versions.is_empty())?;
        let now = version_of(entry.puzzle()?);
        versions.iter().find(|results| results.version == now)
    }

    /// The results of the other versions of a pack's levels, in its order.
    pub fn older(&self, pack: &Pack) -> Vec<&Arc<VersionResults>> {
        let current: HashSet<_> =
            pack.entries.iter().filter_map(|it| self.current(it)).map(Arc::as_ptr).collect();
        let mut seen = HashSet::new();
        let ids = pack.entries.iter().map(PackEntry::id).filter(|&id| seen.insert(id));
        ids.flat_map(|id| self.versions_of(id)).filter(|it| !current.contains(&Arc::as_ptr(it))).collect()
    }

    /// The results of the levels that a pack lacks.
    pub fn outside(&self, pack: &Pack) -> Vec<&Arc<VersionResults>> {
        let ids: HashSet<_> = pack.entries.iter().map(PackEntry::id).collect();
        self.versions().filter(|results| !ids.contains(results.level.as_str())).collect()
    }
}

/// Keeps the copy of each attempt that has got furthest, and puts them in order of time.
fn furthest_copies(mut attempts: Vec<Attempt>) -> Vec<Attempt> {
    attempts.sort_by_key(|attempt| std::cmp::Reverse(attempt.progress()));
    let mut seen = HashSet::new();
    attempts.retain(|attempt| seen.insert((attempt.player.clone(), attempt.record.id.clone())));
    attempts.sort_by_cached_key(|it| (it.record.started, it.player.clone(), it.record.id.clone()));
    attempts
}

/// The id of the attempt that each player played last, which need not be the one that they began last.
fn last_played_ids(attempts: &[Attempt]) -> HashMap<String, String> {
    let mut in_order: Vec<_> = attempts.iter().collect();
    in_order.sort_by_key(|attempt| attempt.record.last_played);
    in_order.into_iter().map(|attempt| (attempt.player.clone(), attempt.record.id.clone())).collect()
}

/// Keeps each player's last opinion of each version, and puts them in order of time.
fn latest_opinions(mut opinions: Vec<PlayerOpinion>) -> Vec<PlayerOpinion> {
    opinions.sort_by_cached_key(|it| std::cmp::Reverse((it.opinion.given, it.player.clone())));
    let mut seen = HashSet::new();
    opinions.retain(|it| seen.insert((it.player.clone(), it.opinion.level.clone(), it.version)));
    opinions.reverse();
    opinions
}

fn by_version(
    attempts: Vec<Attempt>,
    is_last: impl Fn(&Attempt) -> bool,
    opinions: Vec<PlayerOpinion>,
) -> BTreeMap<String, Vec<Arc<VersionResults>>> {
    let mut groups = HashMap::<(String, LevelHash), (Vec<_>, Vec<_>)>::new();
    for attempt in attempts {
        groups.entry((attempt.record.level.clone(), attempt.version)).or_default().0.push(Arc::new(attempt));
    }
    for given in opinions {
        groups.entry((given.opinion.level.clone(), given.version)).or_default().1.push(given);
    }
    let mut levels = BTreeMap::<String, Vec<Arc<VersionResults>>>::new();
    for ((level, version), (attempts, opinions)) in groups {
        let figures = PlayerFigures::of(&attempts, &opinions, &is_last);
        let mut heat = MoveHeat::default();
        attempts.iter().for_each(|attempt| heat.merge(&attempt.heat));
        let results = VersionResults { level: level.clone(), version, attempts, opinions, figures, heat };
        levels.entry(level).or_default().push(Arc::new(results));
    }
    for versions in levels.values_mut() {
        versions.sort_by_cached_key(|results| {
            let last_played = results.attempts.iter().map(|attempt| attempt.record.last_played).max();
            (std::cmp::Reverse(last_played), results.version.to_string())
        });
    }
    levels
}
