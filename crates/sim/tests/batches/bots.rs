//! The bots: what they may see, how they rank, and how a failing policy is reported.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::built_in::{CHEST, EGG, INGREDIENT, LINE};
use cluefall_core::match3::{Color, Game, Goal, Item, Level, Limit, Move, Rules, Thing, View};
use cluefall_core::{BoxError, Cell, Random};
use cluefall_sim::Bot;
use cluefall_sim::match3::{BatchError, Player, Policy};

use crate::generator::clearing_goals;
use crate::{batch, medium_level};

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn no_bots_next_move_depends_on_the_queues_the_seed_or_the_limit() {
    for deal in 0..12 {
        let mut level = medium_level();
        level.rules = Rules::built_in("modern").unwrap();
        level.tiles = Game::new(&level, deal).unwrap().position().tiles;
        level.tiles[cell("b2")].thing = "f".parse().unwrap();
        let mut other = level.clone();
        other.limit = Limit::Moves(1);
        other.queues = (0..7).map(|x| (Cell::new(x, 0), vec![Thing::Piece(Color::Red); 9])).collect();
        let games = [Game::new(&level, 1).unwrap(), Game::new(&other, 2).unwrap()];
        assert_ne!(games[0].position().queued, games[1].position().queued);
        for player in Bot::ALL.iter().flat_map(|bot| [1.0, 0.6].map(|skill| Player::new(bot.clone(), skill)))
        {
            let [first, second] =
                games.each_ref().map(|game| player.choose(game.view(), &mut Random::new(deal)));
            assert!(first.is_some() && first == second, "{player:?} on deal {deal}");
        }
    }
}

#[test]
fn each_bot_beats_the_one_before() {
    let reports: Vec<_> =
        Bot::ALL.iter().map(|bot| batch(bot.clone(), 400).run(&medium_level()).unwrap()).collect();
    for pair in reports.windows(2) {
        assert!(pair[1].change_since(&pair[0]).interval.0 > 0.0, "{} then {}", pair[0].wins, pair[1].wins);
    }
}

#[test]
fn skill_runs_from_random_play_to_the_bots_own() {
    let rate = |bot, skill| {
        let mut batch = batch(bot, 2000);
        batch.skill = skill;
        batch.run(&medium_level()).unwrap().win_rate()
    };
    let rates = [0.0, 0.3, 0.6, 1.0].map(|skill| rate(Bot::Greedy, skill));
    assert!(rates.windows(2).all(|pair| pair[0] + 0.04 < pair[1]), "{rates:?}");
    assert!((rates[0] - rate(Bot::Random, 1.0)).abs() < 0.03);
}

#[test]
fn the_bots_work_toward_every_kind_of_goal() {
    let rows = [
        ". . . . . . . .",
        ". . . i . . . .",
        ". . . . . . . .",
        ". . . . . . . .",
        ". . . . . . . .",
        "e2 . . . . . s1 e2",
        "x2 . . v . . . k",
    ];
    let mut level = Level::from_rows(&rows).unwrap();
    level.put_large("h7".parse().unwrap(), Item::new(CHEST).with_layers(2));
    level.treasures.push("b7:c7".parse().unwrap());
    ["b7", "c7", "f7"].map(cell).into_iter().for_each(|cell| level.tiles[cell].set_jelly(1));
    level.tiles[cell("b5")].set_lock(2);
    level.tiles[cell("e4")].carpet = true;
    level.limit = Limit::Moves(12);
    let counted = [
        Goal::Collect(Color::Red, 24),
        Goal::Deliver(INGREDIENT, 1),
        Goal::Score(4500),
        Goal::Break(EGG, 2),
        Goal::Cover(25),
        Goal::Fire(LINE, 3),
    ];
    for goal in clearing_goals().into_iter().chain(counted) {
        level.goals = vec![goal];
        let random_play = batch(Bot::Random, 500).run(&level).unwrap();
        // Every move scores, so a score goal gives the priority bot nothing to go by.
        for bot in [Bot::Priority, Bot::Greedy].into_iter().skip(matches!(goal, Goal::Score(_)).into()) {
            let change = batch(bot.clone(), 500).run(&level).unwrap().change_since(&random_play);
            assert!(change.interval.0 > 0.0, "{bot} for {goal:?}: {change:?}");
        }
    }
}

struct BrokenPolicy(fn() -> Result<Move, BoxError>);

impl Policy for BrokenPolicy {
    fn choose_move(&mut self, _: View<'_>, _: &mut Random) -> Result<Move, BoxError> {
        self.0()
    }
}

#[test]
fn a_policy_that_fails_ends_the_batch_with_the_games_seed() {
    let batch = batch(Bot::Random, 50);
    let error = |choose| {
        batch
            .run_by(&mut [BrokenPolicy(choose)], &medium_level(), &AtomicBool::new(false), |_| {})
            .unwrap_err()
    };
    let seed = batch.game_seed(0);
    let failed = |reason| format!("the bot failed in the game with seed {seed}: {reason}");
    assert_eq!(error(|| Err("no".into())).to_string(), failed("no"));
    assert_eq!(error(|| Ok(Move::Tap(cell("a1")))).to_string(), failed("it played a1, which is not legal"));
    assert_eq!(error(|| panic!("oh")), BatchError::Bug { seed, message: "oh".into() });
}
