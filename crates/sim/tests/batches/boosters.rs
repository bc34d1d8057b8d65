//! What each booster is worth.

use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::built_in::STONE;
use cluefall_core::match3::{Goal, Level, Limit, Move, View};
use cluefall_core::{BoxError, Cell, Random};
use cluefall_sim::Bot;
use cluefall_sim::match3::{BatchError, BoosterWorth, Policy};

use crate::{batch, level_of, medium_level, medium_under};

fn all_worth(bot: Bot, runs: u64, level: &Level) -> Vec<BoosterWorth> {
    batch(bot, runs).booster_worth(level, &AtomicBool::new(false), |_| {}).unwrap()
}

fn worth_of(name: &str, bot: Bot, runs: u64, level: &Level) -> BoosterWorth {
    let mut level = level.clone();
    level.rules.boosters = [level.rules.booster(name.parse().unwrap()).unwrap().clone()].into();
    all_worth(bot, runs, &level).remove(0)
}

#[test]
fn extra_moves_are_worth_exactly_what_the_curve_says() {
    for (limit, title) in [(Limit::Moves(14), "+5 moves"), (Limit::Seconds(35), "+5 seconds")] {
        for rules in ["classic", "collapse", "link"] {
            let mut level = medium_under(rules);
            level.limit = limit;
            let curve = batch(Bot::Greedy, 100).run(&level).unwrap().win_rate_by_limit();
            let worth = worth_of("extra_moves", Bot::Greedy, 100, &level);
            let amount = limit.amount() as usize;
            assert_eq!([worth.win_rate_without(), worth.win_rate_with()], [curve[amount], curve[amount + 5]]);
            assert_eq!((worth.title.as_str(), worth.used), (title, 100 - worth.wins_without));
            assert!(worth.wins_with > worth.wins_without, "{rules}: {worth:?}");
        }
    }
}

#[test]
fn under_every_input_no_booster_harms_and_all_but_the_shuffle_clearly_help() {
    for (rules, moves) in [("classic", 8), ("collapse", 16), ("link", 14)] {
        let mut level = medium_under(rules);
        level.limit = Limit::Moves(moves);
        let all = all_worth(Bot::Greedy, 300, &level);
        assert_eq!(all.len(), 6);
        for worth in all {
            let least = if worth.booster.as_str() == "shuffle" {
                worth.change.difference + 0.02
            } else {
                worth.change.interval.0
            };
            assert!(least > 0.0 && worth.used > 0, "{rules}: {worth:?}");
        }
    }
}

#[test]
fn a_tool_that_wins_is_used_at_once() {
    let mut level =
        level_of("", r#"limit: Moves(30), board: [". . . .", ". . . .", ". . . .", "s1 . . fuse:t1"]"#);
    level.goals = vec![Goal::Clear(STONE)];
    let worth = worth_of("hammer", Bot::Random, 40, &level);
    assert!(worth.wins_with == 40 && worth.wins_without < 20, "{worth:?}");
}

#[test]
fn a_tool_is_kept_when_the_next_move_wins() {
    let board = r#"[". . . . . .", ". . . . . .", ". . . . . .", "y g r b . .", "r r b g . ."]"#;
    let mut level = level_of("", &format!("limit: Moves(1), goals: [Clear(Jelly)], board: {board}"));
    (0..3).for_each(|x| level.tiles[Cell::new(x, 4)].set_jelly(1));
    let worth = worth_of("hammer", Bot::Greedy, 1000, &level);
    assert_eq!((worth.wins_without, worth.wins_with), (1000, 1000));
}

#[test]
fn a_tool_is_used_early_when_every_move_would_lose() {
    let fields = r#"limit: Moves(30), goals: [Collect(Red, 12)],
        board: [". . . . . # #", ". . . . . # #", ". . . . . # #", ". . . . . # #", ". . . . . # fuse:bt1"]"#;
    let worth = worth_of("hammer", Bot::Greedy, 40, &level_of("", fields));
    assert!(worth.wins_without == 0 && worth.wins_with > 35, "{worth:?}");
}

#[test]
fn a_booster_that_does_nothing_changes_no_game() {
    let idle = r#"effects: [Damage(target: "stone", area: Board)]"#;
    let rules = format!(
        r#"boosters: [(name: "early", used: AtStart, {idle}), (name: "tool", used: OnCell, {idle})]"#
    );
    let mut level = medium_level();
    level.rules = level_of(&rules, r#"limit: Moves(1), board: [". . ."]"#).rules;
    let report = batch(Bot::Priority, 100).run(&level).unwrap();
    let all = all_worth(Bot::Priority, 100, &level);
    assert!(all[0].used == 100 && all[1].used < 5, "{all:?}");
    for worth in all {
        assert_eq!((worth.wins_without, worth.change), (report.wins, report.change_since(&report)));
    }
}

#[test]
fn worth_is_the_same_on_any_threads_and_a_cancel_keeps_what_is_complete() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| all_worth(Bot::Random, 40, &medium_level()))
    };
    let all = on(1);
    assert_eq!(all, on(3));
    let cancel = AtomicBool::new(false);
    let stop_at_two = |so_far: &[BoosterWorth]| cancel.store(so_far.len() == 2, Ordering::Relaxed);
    assert_eq!(
        batch(Bot::Random, 40).booster_worth(&medium_level(), &cancel, stop_at_two).unwrap(),
        all[..2]
    );
}

/// Plays this move whenever it is legal, and otherwise the first that is listed.
struct Favoring(Move);

impl Policy for Favoring {
    fn choose_move(&mut self, view: View<'_>, _: &mut Random) -> Result<Move, BoxError> {
        Ok(if view.is_legal(&self.0) { self.0.clone() } else { view.legal_moves().remove(0) })
    }
}

#[test]
fn an_outside_policy_is_given_the_boosters_and_cannot_use_them_itself() {
    let worth = |favorite: &str| {
        let policies = &mut [Favoring(favorite.parse().unwrap())];
        batch(Bot::Random, 100).booster_worth_by(policies, &medium_level(), &AtomicBool::new(false), |_| {})
    };
    let extra_moves = worth("d5-d6").unwrap().remove(4);
    assert!(extra_moves.wins_with > extra_moves.wins_without, "{extra_moves:?}");
    assert!(matches!(worth("+shuffle"), Err(BatchError::Bot { reason, .. }) if reason.contains("+shuffle")));
}
