//! What must hold for every input, booster and series of boards, beyond what the comparison checks at each frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cluefall_core::Random;
use cluefall_core::match3::{Aim, Color, Game, Input, Level, Move, Outcome, Rules, Thing, Wall, Weights};

use crate::generator::Dice;
use crate::naive::Naive;
use crate::naive::board::{Board, tiles_text};
use crate::naive::moves::every_move;
use crate::properties::{can_color, follow, is_playable, naive_on, play_out, record, tiny_level};
use crate::random_games::{self, all_kinds};

fn level_of(rules: &str, rows: &str) -> Level {
    let mut level = Level::from_rows(&Vec::from_iter(rows.split('/'))).unwrap();
    level.rules = Rules::built_in(rules).unwrap();
    level
}

fn tiny_joined_level(seed: u64, painted: f64) -> Level {
    let mut dice = Dice(Random::new(seed).stream(1));
    let mut level = tiny_level(seed, painted);
    level.rules.input = dice.pick(&[Input::Collapse, Input::Link]);
    level.rules.min_group = dice.between(2, 8);
    level.rules.diagonals = dice.chance(0.3);
    for cell in dice.scatter(&level, 0.3, 0.3) {
        let other = cell.neighbors().find(|&other| level.tiles.contains(other));
        level.walls.extend(other.and_then(|other| Wall::between(cell, other)));
    }
    level
}

#[test]
fn a_tiny_deal_has_a_group_or_a_path_wherever_brute_force_finds_one() {
    let mut possible = 0;
    let mut missed = Vec::new();
    for seed in 0..600 {
        let level = tiny_joined_level(seed, 0.25);
        let open = Vec::from_iter(level.cells().filter(|&cell| level.tiles[cell].thing == Thing::Random));
        if can_color(&mut Naive::undealt(&level), &open, &|_| true) {
            let dealt = Game::new_recorded(&level, seed).unwrap().1.remove(0).position.tiles;
            possible += 1;
            if !is_playable(&naive_on(&level, &dealt)) {
                let Rules { input, min_group, .. } = level.rules;
                missed.push(format!("seed {seed}, {input:?} of {min_group}:\n{}", tiles_text(&level.tiles)));
            }
        }
    }
    assert!(possible > 200 && missed.is_empty(), "{} of {possible}:\n{}", missed.len(), missed.concat());
}

#[test]
fn a_tiny_game_of_groups_or_paths_is_stuck_only_where_brute_force_finds_no_shuffle() {
    let mut shuffled = 0;
    let mut missed = Vec::new();
    for seed in 0..800 {
        let level = tiny_joined_level(seed, 1.0);
        let game = Game::new(&level, seed).unwrap();
        shuffled += game.totals().shuffles;
        let tiles = game.position().tiles;
        let mut naive = naive_on(&level, &tiles);
        let cells = Vec::from_iter(naive.board.plain_pieces());
        let color_counts =
            |board: &Board| Color::ALL[..3].iter().map(|&it| board.of_color(it).len()).collect();
        let counts: Vec<usize> = color_counts(&naive.board);
        if game.outcome() == Outcome::Stuck
            && counts.iter().any(|&count| count >= level.rules.min_group.into())
            && can_color(&mut naive, &cells, &|other| counts == color_counts(other))
        {
            let Rules { input, min_group, .. } = level.rules;
            missed.push(format!("seed {seed}, {input:?} of {min_group}:\n{}", tiles_text(&tiles)));
        }
    }
    assert!(
        shuffled > 30 && missed.is_empty(),
        "{} and {shuffled} found:\n{}",
        missed.len(),
        missed.concat()
    );
}

#[test]
fn a_deal_in_eight_colours_has_a_move_of_the_greatest_minimum() {
    for (seed, rules) in (0..40).zip(["collapse", "link"].into_iter().cycle()) {
        let mut level = Level::new(5, 5);
        level.rules = Rules::built_in(rules).unwrap();
        level.rules.min_group = 8;
        level.colors = Weights::even(8);
        let game = Game::new(&level, seed).unwrap();
        assert_eq!((game.outcome(), game.totals().shuffles), (Outcome::Playing, 0), "{rules} {seed}");
    }
}

#[test]
fn a_random_move_is_uniform_over_groups_and_specials_whatever_their_size() {
    for rules in ["collapse", "link"] {
        let game = Game::new(&level_of(rules, "r r r r g / r r r b g / y y @ p o"), 0).unwrap();
        let mut random = Random::new(0);
        let mut counts: BTreeMap<Option<Color>, u32> = BTreeMap::new();
        let mut cells = BTreeSet::new();
        for _ in 0..8000 {
            let chosen = game.view().random_move(&mut random).unwrap();
            assert!(game.is_legal(&chosen), "{chosen}");
            *counts.entry(game.group_of(&chosen).and_then(|group| group.color)).or_default() += 1;
            cells.extend(chosen.cells());
        }
        assert!(counts.len() == 4 && counts.values().all(|count| count.abs_diff(2000) < 150), "{counts:?}");
        assert_eq!(cells.len(), 12, "{rules}");
    }
}

#[test]
fn a_board_of_one_colour_lists_a_bounded_number_of_paths() {
    for (diagonals, min_group) in [(false, 2), (true, 2), (false, 8), (true, 8)] {
        let mut level = Level::new(16, 16);
        level.colors = Weights::even(1);
        level.rules = Rules::built_in("link").unwrap();
        level.rules.diagonals = diagonals;
        level.rules.min_group = min_group;
        let game = Game::new(&level, 0).unwrap();
        let paths = game.legal_moves();
        assert!(paths.len() <= 1000 && paths.iter().any(Move::is_loop), "{} paths", paths.len());
        assert!(paths.iter().all(|path| game.is_legal(path)));
        assert_eq!(play_out(game, 0).totals().moves, 20);
    }
}

#[test]
fn unused_boosters_change_no_game() {
    for (seed, level) in all_kinds(0..150) {
        let mut bare = level.clone();
        bare.rules.boosters = Arc::default();
        let (with, moves) = record(Game::new(&level, seed).unwrap(), seed);
        for other in [Game::new(&bare, seed), Game::with_horizon(&level, seed, level.limit.amount())] {
            let other = follow(other.unwrap(), &moves);
            assert_eq!((other.position(), other.totals()), (with.position(), with.totals()), "seed {seed}");
        }
    }
}

#[test]
fn a_restart_from_any_board_deals_the_game_that_a_new_one_has() {
    let mut later = 0;
    for seed in 0..200 {
        let level = random_games::level(seed);
        let mut game = Game::new(&level, !seed).unwrap();
        for booster in level.rules.boosters.iter() {
            game.booster_moves(booster.name).pop().map(|chosen| game.play(chosen));
        }
        let mut game = play_out(game, seed);
        later += u32::from(game.board_index() > 0);
        game.restart(seed);
        let [restarted, new] = [game, Game::new(&level, seed).unwrap()].map(|game| {
            let game = play_out(game, seed);
            (game.position(), game.totals(), game.made(), game.limit_needed())
        });
        assert_eq!(restarted, new, "seed {seed}");
    }
    assert!(later > 30, "{later}");
}

#[test]
fn the_listed_uses_of_a_booster_are_the_legal_ones() {
    for seed in 0..100 {
        let level = random_games::level(seed);
        let start = Game::new(&level, seed).unwrap();
        for game in [play_out(start.clone(), seed), start] {
            let aim = |candidate: Move| match candidate {
                Move::Swap(a, b) => Aim::Swap(a, b),
                _ => Aim::Cell(candidate.cells()[0]),
            };
            let aims =
                Vec::from_iter(every_move(&game.board().tiles).into_iter().map(aim).chain([Aim::None]));
            for name in level.rules.boosters.iter().map(|booster| booster.name) {
                let legal = aims.iter().map(|&aim| Move::Booster(name, aim)).filter(|it| game.is_legal(it));
                assert_eq!(BTreeSet::from_iter(game.booster_moves(name)), legal.collect(), "seed {seed}");
            }
        }
    }
}
