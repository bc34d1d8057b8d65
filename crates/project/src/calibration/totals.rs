//! Adds up attempts by level, and keeps those of a sample of the players, in bounded memory.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use cluefall_files::match3::AttemptRow;
use cluefall_sim::match3::PlayerOnLevel;

use crate::paths::canonical;

/// The most pairs of a player and a level that are kept. They give the spread of skill to within a few percent.
const MAX_SAMPLED: usize = 200_000;

/// How players did on one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelAttempts {
    /// The level's file.
    pub level: PathBuf,
    /// The games that they played, at least 1.
    pub attempts: u64,
    /// The games that they won.
    pub wins: u64,
}

/// The levels that have been named so far, each with a number.
#[derive(Default)]
pub(super) struct LevelNumbers {
    files: Vec<PathBuf>,
    by_real_path: HashMap<PathBuf, usize>,
}

impl LevelNumbers {
    pub(super) fn of(&mut self, file: &Path) -> usize {
        *self.by_real_path.entry(canonical(file)).or_insert_with(|| {
            self.files.push(file.into());
            self.files.len() - 1
        })
    }
}

/// The attempts and wins so far.
#[derive(Default)]
pub(super) struct Totals {
    by_level: Vec<(u64, u64)>,
    /// By a hash of the player, and the level. It keeps the players with the lowest hashes, each of them whole, so the
    /// order of the rows makes no difference.
    sample: BTreeMap<(u64, usize), (u64, u64)>,
    lowest_dropped: Option<u64>,
}

impl Totals {
    pub(super) fn add(&mut self, AttemptRow { level, player, attempts, wins }: AttemptRow<'_, usize>) {
        let add_to =
            |sum: &mut (u64, u64)| *sum = (sum.0.saturating_add(attempts), sum.1.saturating_add(wins));
        self.by_level.resize(self.by_level.len().max(level + 1), (0, 0));
        add_to(&mut self.by_level[level]);
        let mut hasher = DefaultHasher::new();
        player.hash(&mut hasher);
        let hash = hasher.finish();
        if player.is_empty() || self.lowest_dropped.is_some_and(|dropped| hash >= dropped) {
            return;
        }
        add_to(self.sample.entry((hash, level)).or_default());
        if self.sample.len() > MAX_SAMPLED
            && let Some((&(highest, _), _)) = self.sample.last_key_value()
        {
            self.sample.split_off(&(highest, 0));
            self.lowest_dropped = Some(highest);
        }
    }

    pub(super) fn has_attempts_on(&self, level: usize) -> bool {
        self.by_level.get(level).is_some_and(|&(attempts, _)| attempts > 0)
    }

    /// The levels that have attempts, in the order in which they were first named.
    pub(super) fn levels(&self, numbers: &LevelNumbers) -> Vec<LevelAttempts> {
        let played = numbers.files.iter().zip(&self.by_level).filter(|(_, counts)| counts.0 > 0);
        played
            .map(|(file, &(attempts, wins))| LevelAttempts { level: file.clone(), attempts, wins })
            .collect()
    }

    /// The results of each player of the sample.
    pub(super) fn players(&self) -> Vec<Vec<PlayerOnLevel>> {
        let entries = Vec::from_iter(&self.sample);
        let of_player = |entries: &[(&(_, usize), &(_, _))]| {
            entries
                .iter()
                .map(|&(&(_, level), &(attempts, wins))| PlayerOnLevel { level, attempts, wins })
                .collect()
        };
        entries.chunk_by(|a, b| a.0.0 == b.0.0).map(of_player).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_is_bounded_and_keeps_whole_players_in_any_order() {
        let names: Vec<String> = (0..60_000).map(|player| player.to_string()).collect();
        let sample_of = |rows: &mut dyn Iterator<Item = (&String, usize)>| {
            let mut totals = Totals::default();
            rows.for_each(|(player, level)| totals.add(AttemptRow { level, player, attempts: 2, wins: 1 }));
            assert_eq!(totals.by_level, [(120_000, 60_000); 4]);
            totals.players()
        };
        let by_player = sample_of(&mut names.iter().flat_map(|name| (0..4).map(move |level| (name, level))));
        let by_level =
            sample_of(&mut (0..4).flat_map(|level| names.iter().rev().map(move |name| (name, level))));
        assert!(by_player.len() == MAX_SAMPLED / 4 && by_player.iter().all(|levels| levels.len() == 4));
        assert!(by_player == by_level);
    }
}
