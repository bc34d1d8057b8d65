//! `Level::problems` reports an error only where it is certain, so play must never prove one wrong.

use std::collections::BTreeSet;

use cluefall_core::match3::built_in::INGREDIENT;
use cluefall_core::match3::{Color, Game, Goal, Level, Limit, Outcome};
use cluefall_core::{Random, Severity};

use crate::generator::{self, BLOCKERS, SPECIALS, clearing_goals};
use crate::random_levels;

/// Plays a level with these goals and some more, and returns the codes of its errors.
fn check_errors(mut level: Level, seed: u64, goals: Vec<Goal>) -> Vec<&'static str> {
    let count = 1 + seed as u32 % 4;
    level.limit = Limit::Moves(40);
    let all =
        goals.into_iter().chain(Color::ALL.map(|color| Goal::Collect(color, 1))).chain([Goal::Cover(1)]);
    level.goals = all.map(|goal| goal.with_count(count)).collect();
    for flaw in level.flaws().iter().rev() {
        level.goals.remove(flaw.entry.unwrap());
    }
    let errors: Vec<_> =
        level.problems().into_iter().filter(|problem| problem.severity == Severity::Error).collect();
    let mut game = Game::new(&level, 0).unwrap();
    for game_seed in 10..13 {
        game.restart(game_seed);
        let mut random = Random::new(game_seed);
        while let Some(chosen) = game.view().random_move(&mut random).filter(|_| game.totals().moves < 60) {
            game.play(chosen);
        }
        for error in &errors {
            if error.code == "no-move" {
                assert_eq!((game.outcome(), game.totals().moves), (Outcome::Stuck, 0), "level {seed}");
            }
            let is_about =
                |&goal: &Goal| error.message.starts_with(&format!("{}:", level.describe_goal(goal)));
            let goal = level.goals.iter().position(is_about);
            assert!(goal.is_none_or(|goal| game.remaining(goal) > 0), "level {seed}: {error:?}");
        }
    }
    errors.iter().map(|error| error.code).collect()
}

#[test]
fn no_game_meets_a_goal_or_finds_a_move_that_an_error_rules_out() {
    let goals: Vec<Goal> = (clearing_goals().into_iter())
        .chain(BLOCKERS.map(|blocker| Goal::Break(blocker, 1)))
        .chain(SPECIALS.map(|special| Goal::Fire(special, 1)))
        .chain([Goal::Deliver(INGREDIENT, 1)])
        .collect();
    let codes: BTreeSet<_> =
        (0..1200).flat_map(|seed| check_errors(generator::level(seed), seed, goals.clone())).collect();
    for code in ["missing-color", "no-blast", "no-exit", "no-move", "out-of-reach", "too-few"] {
        assert!(codes.contains(code), "no level had `{code}`");
    }
}

pub(crate) fn check_random_rules(seed: u64) -> Vec<&'static str> {
    let level = random_levels::level(seed);
    let goals_for =
        |name| [Goal::Clear(name), Goal::Break(name, 1), Goal::Fire(name, 1), Goal::Deliver(name, 1)];
    let goals =
        level.elements_in_play().iter().take(16).flat_map(|element| goals_for(element.name)).collect();
    check_errors(level, seed, goals)
}

#[test]
fn nor_does_a_game_by_a_random_rule_set() {
    let errors = (0..400).flat_map(check_random_rules).count();
    assert!(errors > 400, "{errors}");
}
