//! The search for the settings that explain a log.

use cluefall_core::Cell;
use cluefall_core::match3::{BombShape, Level, LogEntry, LogStatement, RewardName, Rules, Shape, Thing};
use cluefall_sim::match3::{Audit, RuleProposal, Setting};

use crate::logger::{Detail, GameLogger, open_level};

/// A board with holes, blockers of several layers and specials, on which the switches show.
fn busy_level(rules: &str) -> Level {
    let mut level = open_level(rules);
    level.colors = cluefall_core::match3::Weights::even(4);
    level.limit = cluefall_core::match3::Limit::Moves(99);
    for (x, y, token) in [(2, 3, "#"), (5, 2, "x5"), (1, 6, "x5"), (4, 6, "x5"), (6, 5, "x5"), (3, 7, "x5")] {
        level.tiles[Cell::new(x, y)].thing = token.parse::<Thing>().unwrap();
    }
    level
}

/// Searches a log of a game whose rules differ by `change` from those that the log names.
fn proposal(rules: &str, games: u64, change: impl FnOnce(&mut Rules)) -> Option<RuleProposal> {
    let claimed = busy_level(rules);
    let mut level = claimed.clone();
    change(&mut level.rules);
    let mut statements = Vec::new();
    for seed in 0..games {
        let mut logger = GameLogger::new(&claimed, Detail::FULL);
        logger.play(&level, seed, 15);
        statements.extend(logger.statements);
    }
    let log: Vec<_> = statements
        .into_iter()
        .zip(1..)
        .map(|(it, line): (LogStatement, _)| LogEntry::new(line, it))
        .collect();
    RuleProposal::find(&log, &Audit::of(&log), &[])
}

#[test]
fn each_setting_that_differs_is_named() {
    type Case = (&'static str, fn(&mut Rules), &'static [Setting]);
    let cases: [Case; 7] = [
        ("classic", |it| it.blasts_splash = true, &[Setting::Switch("blasts_splash", true)]),
        ("classic", |it| it.slide = false, &[Setting::Switch("slide", false)]),
        ("classic", |it| it.repeat_hits = true, &[Setting::Switch("repeat_hits", true)]),
        ("classic", |it| it.fall_across_holes = false, &[Setting::Switch("fall_across_holes", false)]),
        ("link", |it| it.diagonals = true, &[Setting::Switch("diagonals", true)]),
        (
            "classic",
            |it| it.rewards.retain(|it| it.shape != Shape::Cross),
            &[Setting::Reward(Shape::Cross, None)],
        ),
        (
            "squares",
            |it| {
                it.bomb = BombShape::Square(1);
                it.rewards[3] = RewardName::LineAcross.reward(Shape::Four);
            },
            &[
                Setting::Bomb(BombShape::Square(1)),
                Setting::Reward(Shape::Four, Some(RewardName::LineAcross)),
            ],
        ),
    ];
    for (rules, change, expected) in cases {
        let found = proposal(rules, 2, change).unwrap_or_else(|| panic!("nothing for {expected:?}"));
        let is_named =
            |wanted: &Setting| found.settings.iter().any(|(setting, steps)| setting == wanted && *steps > 0);
        assert!(
            expected.iter().all(is_named) && found.settings.len() == expected.len(),
            "{expected:?}: {:?}",
            found.settings
        );
        assert_eq!(found.faults_left, 0, "{expected:?}");
    }
}

#[test]
fn a_long_log_is_searched_in_parts_and_a_clean_one_needs_no_setting() {
    let found = proposal("classic", 16, |it| it.blasts_splash = true).unwrap();
    assert_eq!(
        (found.settings[0].0, found.settings.len(), found.faults_left),
        (Setting::Switch("blasts_splash", true), 1, 0)
    );
    assert!(proposal("classic", 1, |_| {}).is_none());
}
