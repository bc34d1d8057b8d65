//! Our own games never depart from our rules.

use cluefall_core::match3::{Game, Level, Rules};

use crate::generator;
use crate::logger::{Detail, GameLogger, audit, describe, open_level};

pub(crate) const DETAILS: [Detail; 5] = [
    Detail::FULL,
    Detail::BARE,
    Detail { clear: true, ..Detail::BARE },
    Detail { clear: false, ..Detail::FULL },
    Detail { state: false, stages: false, ..Detail::FULL },
];

/// Asserts that no game has a fault, and gives the share of their steps that were not checked.
pub(crate) fn unchecked_share(games: impl Iterator<Item = (u64, Level)>) -> f64 {
    let mut steps = 0;
    let mut undecided = 0;
    let mut failures = Vec::new();
    for (seed, level) in games {
        let detail = DETAILS[seed as usize / 4 % DETAILS.len()];
        let mut logger = GameLogger::new(&level, detail);
        logger.play(&level, seed, 20);
        logger.statements.truncate(200);
        let audit = audit(&logger.statements);
        steps += audit.steps.len();
        undecided += audit.steps.iter().filter(|step| step.is_undecided).count();
        if !audit.faults.is_empty() {
            failures.push(format!("seed {seed}, {detail:?}\n{}", describe(&audit)));
        }
    }
    assert!(
        failures.is_empty(),
        "{} logs failed:\n{}",
        failures.len(),
        failures[..failures.len().min(8)].join("\n")
    );
    println!("{undecided} of {steps} steps are undecided");
    assert!(steps > 1000);
    undecided as f64 / steps as f64
}

#[test]
fn games_by_every_rule_set_pass() {
    assert!(
        unchecked_share((0..160).zip(Rules::BUILT_IN.iter().cycle().map(|rules| open_level(rules)))) < 0.02
    );
}

#[test]
fn games_with_every_mechanic_pass() {
    assert!(unchecked_share((0..400).map(|seed| (seed, generator::level(seed)))) < 0.02);
}

#[test]
fn a_logged_turn_replays_from_any_of_its_steps() {
    let mut cascades = 0;
    for (seed, rules) in (0..9).zip(["plain", "classic", "squares"].iter().cycle()) {
        let level = open_level(rules);
        let mut logger = GameLogger::new(&level, Detail::BARE);
        logger.play(&level, seed, 20);
        let audit = audit(&logger.statements);
        for step in 0..audit.steps.len() {
            let (level, opening) = audit.turn(step).unwrap();
            let mut game = Game::new(&level, 99).unwrap();
            game.play(opening.unwrap());
            let later = audit.steps[step + 1..].iter().take_while(|step| step.played.is_none());
            cascades += later.clone().count();
            assert_eq!(game.position().tiles, later.last().unwrap_or(&audit.steps[step]).logged);
        }
        assert_eq!(audit.turn(audit.steps.len()), None);
    }
    assert!(cascades > 50);
}
