//! The bots under the inputs `Collapse` and `Link`.

use cluefall_core::match3::built_in::{CRATE, STONE};
use cluefall_core::match3::{Color, Game, Goal, Input, Level, Limit, Move, Thing, Weights};
use cluefall_core::{Cell, Random};
use cluefall_sim::Bot;
use cluefall_sim::match3::Player;

use crate::{batch, level_of, medium_under, random_levels, under};

/// Greedy's first move on a painted board, with each of ten random streams.
fn greedy_moves(rules: &str, rows: &[&str], goal: Goal) -> Vec<Move> {
    let mut level = under(rules, Level::from_rows(rows).unwrap());
    level.goals = vec![goal];
    let game = Game::new(&level, 0).unwrap();
    (0..10)
        .map(|seed| Player::from(Bot::Greedy).choose(game.view(), &mut Random::new(seed)).unwrap())
        .collect()
}

#[test]
fn each_bot_beats_the_one_before_and_expert_does_not_trail_greedy() {
    for rules in ["collapse", "link"] {
        let report = |bot: &Bot| {
            let mut batch = batch(bot.clone(), if *bot == Bot::Lookahead { 120 } else { 400 });
            batch.horizon = Some(16);
            batch.run(&medium_under(rules)).unwrap()
        };
        let reports = [Bot::Random, Bot::Priority, Bot::Greedy, Bot::Lookahead].each_ref().map(report);
        for pair in reports.windows(2) {
            let change = pair[1].change_since(&pair[0]);
            assert!(change.interval.0 > 0.0, "{rules}: {} then {}", pair[0].wins, pair[1].wins);
        }
        assert!(report(&Bot::Expert).wins >= reports[2].wins, "{rules}");
    }
}

#[test]
fn skill_runs_from_random_play_to_the_bots_own() {
    for rules in ["collapse", "link"] {
        let rate = |bot, skill| {
            let mut batch = batch(bot, 600);
            batch.skill = skill;
            batch.horizon = Some(16);
            batch.run(&medium_under(rules)).unwrap().win_rate()
        };
        let rates = [0.0, 0.4, 0.7, 1.0].map(|skill| rate(Bot::Greedy, skill));
        assert!(rates.windows(2).all(|pair| pair[0] + 0.04 < pair[1]), "{rules}: {rates:?}");
        assert!((rates[0] - rate(Bot::Random, 1.0)).abs() < 0.03);
    }
}

#[test]
fn no_bots_next_move_depends_on_the_queues_the_seed_or_the_limit() {
    for (deal, rules) in (0..16).zip(["collapse", "link"].into_iter().cycle()) {
        let mut level = medium_under(rules);
        level.colors = Weights::even(3);
        level.tiles = Game::new(&level, deal).unwrap().position().tiles;
        let mut other = level.clone();
        other.limit = Limit::Moves(1);
        other.queues = (0..7).map(|x| (Cell::new(x, 0), vec![Thing::Piece(Color::Red); 9])).collect();
        let games = [Game::new(&level, 1).unwrap(), Game::new(&other, 2).unwrap()];
        for player in Bot::ALL.iter().flat_map(|bot| [1.0, 0.6].map(|skill| Player::new(bot.clone(), skill)))
        {
            let [first, second] =
                games.each_ref().map(|game| player.choose(game.view(), &mut Random::new(deal)));
            assert!(first.is_some() && first == second, "{player:?} on deal {deal}");
        }
    }
}

#[test]
fn every_bot_plays_the_largest_board_of_one_color() {
    for (rules, diagonals) in [("collapse", false), ("collapse", true), ("link", false), ("link", true)] {
        let mut level = under(rules, Level::new(16, 16));
        level.colors = Weights::even(1);
        level.rules.diagonals = diagonals;
        level.goals = vec![Goal::Collect(Color::Red, 9999)];
        level.limit = Limit::Moves(2);
        assert!(Game::new(&level, 0).unwrap().legal_moves().len() < 400);
        for bot in Bot::ALL {
            let report = batch(bot.clone(), 1).run(&level).unwrap();
            let least = if bot.strategy().search.uses_weights() { 200 } else { 2 };
            assert!(report.moves == 4 && report.pieces >= 4 * least, "{bot}, {rules}: {}", report.pieces);
        }
    }
}

#[test]
fn greedy_taps_where_the_special_will_touch_another() {
    let rows = ["g b y g b y", "b y g b y g", "y g b y g b", "r r r r r *"];
    assert_eq!(
        greedy_moves("collapse", &rows, Goal::Collect(Color::Red, 60)),
        vec!["e4".parse().unwrap(); 10]
    );
}

#[test]
fn greedy_taps_where_the_special_will_reach_a_goal() {
    // On d3 the line would clear the wrong row, and from d2 it would fall there.
    let rows = ["g b y g b", "r r r r y", "# # # r g", "# # # # b"];
    let mut level = under("collapse", Level::from_rows(&rows).unwrap());
    level.tiles[Cell::new(4, 1)].thing = "s1".parse().unwrap();
    level.goals = vec![Goal::Clear(STONE)];
    level.limit = Limit::Moves(2);
    level.rules.slide = false;
    assert_eq!(batch(Bot::Greedy, 30).run(&level).unwrap().wins, 30);
}

#[test]
fn greedy_combines_touching_specials_rather_than_fire_one() {
    let rows = ["| g b y g b", "g b y g b y", "b y g - * g", "y g b y g b", "x1 b y x1 b x1"];
    for chosen in greedy_moves("collapse", &rows, Goal::Break(CRATE, 3)) {
        assert!(["d3", "e3"].contains(&chosen.to_string().as_str()), "{chosen}");
    }
}

#[test]
fn greedy_closes_a_loop_and_takes_the_longest_path_without_one() {
    let goal = Goal::Collect(Color::Red, 60);
    assert!(greedy_moves("link", &["r r g r", "r r b y", "g b r g"], goal).iter().all(Move::is_loop));
    let paths = greedy_moves("link", &["r r r r", "g r b r", "y b g r"], goal);
    assert!(paths.iter().all(|path| path.cells().len() == 6), "{paths:?}");
}

fn walker_level(input: Input) -> Level {
    let fields = r#"limit: Moves(20), goals: [Deliver("walker", 1)],
        board: [". . . . . . .", ". . . . . . .", ". . . . . . .", "walker . . . . . .", ". . . . . . .", ". . . . . . .", ". . . . . . ."]"#;
    let mut level = level_of(&format!("input: {input:?}"), fields);
    if input != Input::Swap {
        let rules = under(if input == Input::Link { "link" } else { "collapse" }, Level::new(1, 1)).rules;
        level.rules.rewards = rules.rewards;
        level.rules.colored_specials = rules.colored_specials;
    }
    level.routes =
        vec!["a4 b4 c4 c5 d5 e5 e4 e3 f3 g3".split(' ').map(|cell| cell.parse().unwrap()).collect()];
    level
}

#[test]
fn the_bots_lead_a_walker_home_under_every_input() {
    for input in [Input::Swap, Input::Collapse, Input::Link] {
        let level = walker_level(input);
        let rates = [Bot::Random, Bot::Priority, Bot::Greedy]
            .map(|bot| batch(bot, 100).run(&level).unwrap().win_rate());
        assert!(rates[0] + 0.15 < rates[1] && rates[1] + 0.1 < rates[2], "{input:?}: {rates:?}");
    }
}

#[test]
fn on_random_levels_every_run_replays_in_a_game_with_boosters() {
    let levels = [Input::Collapse, Input::Link]
        .into_iter()
        .flat_map(|input| (0..60).filter_map(move |seed| random_levels::winnable_by(input, seed)));
    for (level, bot) in levels.zip(Bot::ALL[..3].iter().cycle()) {
        let mut batch = batch(bot.clone(), 1);
        batch.skill = 0.8;
        let run = *batch.run(&level).unwrap().each_run().next().unwrap();
        let (seed, moves) = batch.replay(&level, 0).unwrap();
        let mut game = Game::new(&level, seed).unwrap();
        assert!(moves.into_iter().all(|chosen| game.play(chosen)));
        assert_eq!((game.outcome(), game.score()), (run.outcome, run.score.into()));
    }
}
