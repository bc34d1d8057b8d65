//! Logs with one board a turn.

use cluefall_core::match3::{Level, LogStatement, Rules};
use cluefall_sim::match3::Departure;

use crate::generator;
use crate::injected::{causes, faulty_log};
use crate::logger::{Detail, GameLogger, audit, describe, open_level};

/// Leaves out the boards within each turn.
pub(crate) fn by_turn(statements: &[LogStatement]) -> Vec<LogStatement> {
    let mut kept = Vec::new();
    let mut is_in_turn = false;
    for (index, statement) in statements.iter().enumerate() {
        let goes_on =
            matches!(statements.get(index + 1), Some(LogStatement::Board(_) | LogStatement::Clear(_)));
        if !(is_in_turn && goes_on && matches!(statement, LogStatement::Board(_))) {
            kept.push(statement.clone());
        }
        is_in_turn = matches!(statement, LogStatement::Move(_))
            || is_in_turn && !matches!(statement, LogStatement::Level(_));
    }
    kept
}

fn game(level: &Level, seed: u64, detail: Detail) -> Vec<LogStatement> {
    let mut logger = GameLogger::new(level, detail);
    logger.play(level, seed, 20);
    by_turn(&logger.statements)
}

/// Asserts that no game has a fault, and gives the share of their steps that were checked.
pub(crate) fn checked_share(games: impl Iterator<Item = (u64, Level)>) -> f64 {
    let mut steps = 0;
    let mut checked = 0;
    let mut failures = Vec::new();
    for (seed, level) in games {
        let detail = if seed / 4 % 2 == 0 { Detail::BARE } else { Detail::FULL };
        let audit = audit(&game(&level, seed, detail));
        if !audit.faults.is_empty() {
            failures.push(format!("seed {seed}, {detail:?}\n{}", describe(&audit)));
        }
        steps += audit.steps.len();
        checked += audit.checked();
    }
    assert!(
        failures.is_empty(),
        "{} logs failed:\n{}",
        failures.len(),
        failures[..failures.len().min(6)].join("\n")
    );
    println!("{checked} of {steps} steps were checked");
    checked as f64 / steps as f64
}

pub(crate) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("CLUEFALL_GAMES").map_or(usual, |games| games.parse().unwrap())
}

#[test]
fn correct_games_by_every_rule_set_have_no_fault_and_are_mostly_checked() {
    let levels = Rules::BUILT_IN.iter().cycle().map(|rules| open_level(rules));
    assert!(checked_share(seeds(24).zip(levels)) > 0.8);
}

#[test]
fn correct_games_with_every_mechanic_have_no_fault() {
    assert!(checked_share(seeds(40).map(|seed| (seed, generator::level(seed)))) > 0.5);
}

/// Faulty logs after a correct game that shows their style, each with the line where its own part starts.
fn faulty_logs(cause: Departure, has_later_wave: bool) -> impl Iterator<Item = (Vec<LogStatement>, usize)> {
    (0..20_000).filter_map(move |seed| {
        let (faulty, line) = faulty_log(cause, seed, false)?;
        let mut onward =
            faulty[line - 1..].iter().skip_while(|statement| !matches!(statement, LogStatement::Board(_)));
        (matches!(onward.nth(1), Some(LogStatement::Board(_))) == has_later_wave).then_some(())?;
        let correct = game(&open_level("plain"), 0, Detail::BARE);
        let start = correct.len() + by_turn(&faulty[..line - 1]).len();
        Some(([correct, by_turn(&faulty)].concat(), start))
    })
}

#[test]
fn a_fault_in_a_turn_of_one_wave_is_mostly_named() {
    // New pieces could have matched those that a hidden match takes, and a later wave takes a match that is left.
    let is_visible = |cause: &Departure| !matches!(cause, Departure::HiddenMatch | Departure::MatchLeft);
    let mut missed = Vec::new();
    for cause in causes().filter(is_visible) {
        let names_it = |(statements, _): &(Vec<LogStatement>, usize)| {
            audit(statements).faults.iter().any(|it| it.cause == cause)
        };
        let found = faulty_logs(cause, false).take(5).filter(names_it).count();
        println!("{cause}: {found} of 5");
        missed.extend((found < 3).then_some((cause, found)));
    }
    assert_eq!(missed, []);
}

#[test]
fn a_fault_that_later_waves_follow_is_reported_or_left_unchecked() {
    use Departure::{CrossAsRun, PieceDoubled, PieceLost, SpecialMissing, WrongBlast};
    for cause in [CrossAsRun, SpecialMissing, WrongBlast, PieceLost, PieceDoubled] {
        for (statements, start) in faulty_logs(cause, true).take(3) {
            let audit = audit(&statements);
            let mut lines =
                audit.faults.iter().map(|it| it.line).chain(audit.unchecked.iter().map(|it| it.line));
            assert!(lines.any(|line| line > start), "{cause}");
        }
    }
}

#[test]
fn a_turn_that_stops_in_mid_cascade_has_left_a_match() {
    let level = open_level("plain");
    let mut logger = GameLogger::new(&level, Detail::BARE);
    logger.play(&level, 0, 20);
    let is_cascade = |statements: &[LogStatement]| {
        matches!(statements, [LogStatement::Move(_), LogStatement::Board(_), LogStatement::Board(_)])
    };
    let last_move = logger.statements.windows(3).rposition(is_cascade).unwrap();
    let audit = audit(&by_turn(&logger.statements[..last_move + 2]));
    assert!(!audit.faults.is_empty() && audit.faults.iter().all(|fault| fault.cause == Departure::MatchLeft));
}
