//! What must hold for every level and seed, beyond what the comparison checks at each frame.

use cluefall_core::match3::{
    Color, Event, Game, Level, Limit, Move, Outcome, Phase, Preview, Rules, Slot, Thing, Tile, Weights,
};
use cluefall_core::{Cell, Grid, Random};

use crate::generator::{Dice, SWAP_RULES};
use crate::naive::Naive;
use crate::naive::board::{Board, tiles_text};
use crate::naive::moves::every_move;
use crate::random_games;
use crate::random_levels::both_kinds;

/// The naive engine on a position.
pub(crate) fn naive_on(level: &Level, tiles: &Grid<Tile>) -> Naive {
    Naive { board: Board::new(level, tiles, &[]), ..Naive::undealt(level) }
}

pub(crate) fn is_playable(naive: &Naive) -> bool {
    !naive.has_wave() && naive.has_move()
}

/// Whether any colouring of the cells from the level's colours is playable and passes `also`.
pub(crate) fn can_color(naive: &mut Naive, cells: &[Cell], also: &dyn Fn(&Board) -> bool) -> bool {
    let Some((&cell, rest)) = cells.split_first() else { return also(&naive.board) && is_playable(naive) };
    naive.level.colors.iter().any(|(color, _)| {
        naive.board.change((cell, Slot::Middle), |piece| piece.color = Some(color).into());
        can_color(naive, rest, also)
    })
}

/// A board of at most 12 cells, in 2 or 3 colours, with this share of its pieces painted.
pub(crate) fn tiny_level(seed: u64, painted: f64) -> Level {
    let mut dice = Dice(Random::new(seed));
    let (width, height) = dice.pick(&[(1, 4), (5, 1), (2, 2), (2, 3), (3, 2), (4, 2), (3, 3), (3, 4)]);
    let mut level = Level::new(width, height);
    let colors = if width * height > 8 { 2 } else { dice.between(2, 3).into() };
    level.colors = Weights::even(colors);
    level.rules = Rules::built_in(dice.pick(&SWAP_RULES)).unwrap();
    for cell in level.tiles.cells() {
        if dice.chance(0.12) {
            level.tiles[cell].thing = dice.pick(&["#", "s1", "e1"]).parse().unwrap();
        } else {
            level.tiles[cell].set_lock(dice.chance(0.12).into());
            if dice.chance(painted) {
                level.tiles[cell].thing = Thing::Piece(dice.pick(&Color::ALL[..colors]));
            }
        }
    }
    level
}

#[test]
fn a_tiny_deal_is_playable_wherever_brute_force_finds_a_way() {
    let mut possible = 0;
    for seed in 0..1500 {
        let level = tiny_level(seed, 0.25);
        let open = Vec::from_iter(level.cells().filter(|&cell| level.tiles[cell].thing == Thing::Random));
        if can_color(&mut Naive::undealt(&level), &open, &|_| true) {
            let dealt = Game::new_recorded(&level, seed).unwrap().1.remove(0).position.tiles;
            assert!(
                is_playable(&naive_on(&level, &dealt)),
                "seed {seed} deals\n{}for\n{}",
                tiles_text(&dealt),
                tiles_text(&level.tiles)
            );
            possible += 1;
        }
    }
    assert!(possible > 500, "{possible}");
}

#[test]
fn a_large_deal_is_playable_in_few_colours() {
    for (colors, side) in [2, 3, 8].into_iter().flat_map(|colors| [5, 9, 16].map(|side| (colors, side))) {
        for (seed, name) in (0..40).zip(SWAP_RULES.iter().cycle()) {
            let mut level = Level::new(side, side);
            level.colors = Weights::even(colors);
            level.rules = Rules::built_in(name).unwrap();
            let game = Game::new(&level, seed).unwrap();
            assert_eq!(
                (game.totals().waves, game.totals().shuffles),
                (0, 0),
                "{colors} {side} {name} {seed}"
            );
            assert!(is_playable(&naive_on(&level, &game.position().tiles)));
        }
    }
}

#[test]
fn a_tiny_game_is_stuck_only_where_brute_force_finds_no_shuffle() {
    let mut stuck = 0;
    let mut shuffled = 0;
    for seed in 0..3000 {
        let level = tiny_level(seed, 1.0);
        let game = Game::new(&level, seed).unwrap();
        shuffled += game.totals().shuffles;
        if game.outcome() == Outcome::Stuck {
            let tiles = game.position().tiles;
            let mut naive = naive_on(&level, &tiles);
            let cells = Vec::from_iter(naive.board.plain_pieces());
            let color_counts = |board: &Board| Color::ALL.map(|color| board.of_color(color).len());
            let counts = color_counts(&naive.board);
            let same_pieces = |other: &Board| color_counts(other) == counts;
            assert!(!can_color(&mut naive, &cells, &same_pieces), "seed {seed}\n{}", tiles_text(&tiles));
            stuck += 1;
        }
    }
    assert!(stuck > 100 && shuffled > 100, "{stuck} and {shuffled}");
}

#[test]
fn the_list_of_legal_moves_equals_trying_every_move() {
    for (seed, level) in both_kinds(0..200) {
        let mut game = Game::new(&level, seed).unwrap();
        let mut random = Random::new(seed);
        for _ in 0..3 {
            let mut tried = every_move(&game.level().tiles);
            let mut listed = game.legal_moves();
            tried.retain(|candidate| {
                let legal = game.clone().play(candidate.clone());
                assert_eq!(
                    Preview::default().after_wave(game.view(), &candidate.reversed()).is_some(),
                    legal,
                    "seed {seed}, {candidate}"
                );
                legal
            });
            tried.sort();
            listed.sort();
            assert_eq!(tried, listed, "seed {seed}");
            game.view().random_move(&mut random).map(|chosen| game.play(chosen));
        }
    }
}

pub(crate) fn play_out(game: Game, seed: u64) -> Game {
    record(game, seed).0
}

/// The game at its end, and its random moves.
pub(crate) fn record(mut game: Game, seed: u64) -> (Game, Vec<Move>) {
    let mut random = Random::new(seed);
    let mut moves = Vec::new();
    while let Some(chosen) = game.view().random_move(&mut random) {
        assert!(game.play(chosen.clone()));
        moves.push(chosen);
    }
    (game, moves)
}

/// Plays moves for as long as the game goes on.
pub(crate) fn follow(mut game: Game, moves: &[Move]) -> Game {
    for chosen in moves {
        assert!(game.outcome() != Outcome::Playing || game.play(chosen.clone()), "{chosen} is refused");
    }
    game
}

#[test]
fn one_long_game_gives_the_result_of_every_shorter_limit() {
    let mut wins = [0, 0];
    for (seed, mut level) in both_kinds(0..200).chain((0..60).map(|seed| (seed, random_games::level(seed)))) {
        let (long, moves) = record(Game::with_horizon(&level, seed, 30).unwrap(), seed);
        let won = long.outcome() == Outcome::Won;
        wins[usize::from(matches!(level.limit, Limit::Seconds(_)))] +=
            u32::from(won && long.totals().moves > 1);
        for limit in 0..=30 {
            level.limit = level.limit.with_amount(limit);
            let outcome = follow(Game::new(&level, seed).unwrap(), &moves).outcome();
            let expected = if limit >= long.limit_needed() { long.outcome() } else { Outcome::Lost };
            assert_eq!(outcome, expected, "seed {seed}, {:?}, {} needed", level.limit, long.limit_needed());
        }
    }
    assert!(wins.iter().all(|&count| count >= 3), "{wins:?}");
}

#[test]
fn a_change_in_one_column_leaves_the_other_spawners_alone() {
    let spawned = |level: &Level, seed| {
        let mut game = Game::new(level, seed).unwrap();
        let mut random = Random::new(seed);
        let mut columns = vec![Vec::new(); 7];
        while let Some(chosen) = game.view().random_move(&mut random) {
            for event in game.play_recorded(chosen).1.into_iter().flat_map(|frame| frame.events) {
                if let Event::Spawned { cell, thing, .. } = event {
                    columns[usize::from(cell.x)].push(thing);
                }
            }
        }
        columns
    };
    let level = Level::new(7, 7);
    let mut changed = Level::new(7, 7);
    let mut compared = 0;
    changed.tiles[Cell::new(0, 3)].thing = Thing::Hole;
    changed.queues.insert(Cell::new(0, 0), vec!["e1".parse().unwrap(); 3]);
    for seed in 0..20 {
        let (before, after) = (spawned(&level, seed), spawned(&changed, seed));
        for (old, new) in before.iter().zip(&after).skip(1).flat_map(|(old, new)| old.iter().zip(new)) {
            assert_eq!(old, new, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn a_finished_game_takes_no_move() {
    let mut game = play_out(Game::new(&Level::new(8, 8), 0).unwrap(), 0);
    let end = game.position();
    let moves: Vec<Move> = naive_on(game.level(), &end.tiles).taps_and_swaps().into_iter().collect();
    let (legal, frames) = game.play_recorded(moves[0].clone());
    assert_eq!((legal, frames.len(), frames[0].phase, game.position()), (false, 1, Phase::Idle, end));
}
