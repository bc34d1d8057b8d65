//! The bots on the samples of the library's mechanics.

use std::fs;
use std::path::{Path, PathBuf};

use cluefall_core::match3::Level;
use cluefall_files::FileKind;
use cluefall_files::match3::{read_level, read_rules};
use cluefall_sim::{Batch, Bot};

/// The match-3 levels in a folder, from the workspace's, with their files' stems.
pub(crate) fn named_levels_in(folder: &str) -> Vec<(String, Level)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let mut paths: Vec<PathBuf> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| fs::read(path).is_ok_and(|bytes| FileKind::of(&bytes) == Some(FileKind::Match3)));
    paths.sort();
    let load = |path: PathBuf| {
        let level =
            read_level(&fs::read(&path).unwrap(), |rules| Ok(read_rules(&fs::read(folder.join(rules))?)?));
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), level.unwrap())
    };
    paths.into_iter().map(load).collect()
}

fn samples() -> Vec<(String, Level)> {
    named_levels_in("levels/mechanics")
}

/// The samples' limits were fitted, and the bots' weights tuned, on seed 0.
fn win_rate(level: &Level, bot: Bot, runs: u64) -> f64 {
    let mut batch = Batch::new(bot);
    batch.runs = runs;
    batch.seed = 1;
    batch.horizon = Some(level.limit.amount());
    batch.run(level).unwrap().win_rate()
}

#[test]
fn on_every_sample_greedy_clearly_beats_random_and_priority_lies_between() {
    let samples = samples();
    assert_eq!(samples.len(), 56);
    for (name, level) in samples {
        let rates = [Bot::Random, Bot::Priority, Bot::Greedy].map(|bot| win_rate(&level, bot, 100));
        let [random, priority, greedy] = rates;
        assert!(
            greedy > random + 0.3 && priority > random - 0.05 && greedy > priority - 0.1,
            "{name}: {rates:?}"
        );
    }
}

#[test]
fn lookahead_wins_most_games_of_every_sample() {
    let rates: Vec<_> =
        samples().into_iter().map(|(name, level)| (win_rate(&level, Bot::Lookahead, 6), name)).collect();
    assert!(rates.iter().all(|&(rate, _)| rate >= 0.5), "{rates:?}");
    assert!(rates.iter().map(|(rate, _)| rate).sum::<f64>() > 0.9 * rates.len() as f64, "{rates:?}");
}
