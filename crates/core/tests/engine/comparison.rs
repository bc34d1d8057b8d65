//! Plays the real engine and the naive one side by side on random levels.

use std::panic::{AssertUnwindSafe, catch_unwind};

use cluefall_core::Random;
use cluefall_core::match3::{Game, Hit, Input, Level, Move, Outcome, Role, Slot};

use crate::generator::{self, Dice};
use crate::lockstep::Lockstep;
use crate::naive::MechanicCounts;
use crate::{random_games, random_levels};

/// Picks a legal move, favouring combinations and loops, which are rare otherwise.
fn choose(lockstep: &Lockstep, dice: &mut Dice) -> Move {
    let naive = &lockstep.naive;
    let is_special = |cell| naive.board.has_uncovered(cell, Role::Special);
    let is_rare = |candidate: &&Move| match **candidate {
        Move::Swap(a, b) => is_special(a) && is_special(b),
        Move::Tap(cell) => naive.level.rules.input != Input::Swap && is_special(cell),
        _ => candidate.is_loop(),
    };
    let mut all = lockstep.game.legal_moves();
    match naive.level.rules.input {
        Input::Swap => {}
        Input::Collapse => all.extend(naive.board.cells().map(Move::Tap).filter(|tap| naive.is_legal(tap))),
        Input::Link => {
            let paths = (0..12).map(|_| Move::through(&dice.path(naive)));
            let paths: Vec<Move> = paths.filter(|path| naive.is_legal(path)).collect();
            if !paths.is_empty() && dice.chance(0.7) {
                all = paths;
            }
        }
    }
    let rare: Vec<&Move> = all.iter().filter(is_rare).collect();
    let moves = if rare.is_empty() || dice.chance(0.5) { all.iter().collect() } else { rare };
    let chosen = dice.pick(&moves);
    if dice.chance(0.5) { chosen.clone() } else { chosen.reversed() }
}

/// Plays one game in both engines, and keeps in `progress` how far it has come. `boosters` is the chance of
/// trying one in place of a move.
fn compare_game(level: &Level, seed: u64, boosters: f64, progress: &mut String) -> MechanicCounts {
    // A runaway takes as long as hundreds of games, so only some are followed.
    let cells = level.boards().map(|board| board.cells().count()).max().unwrap();
    let is_affordable =
        |game: &Game| game.waves_in_turn() < 100 || cells <= 8 || (seed % 8 == 1 && cells <= 20);
    if !is_affordable(&Game::new(level, seed).unwrap()) {
        return MechanicCounts::new();
    }
    let mut dice = Dice(Random::new(seed));
    let mut lockstep = Lockstep::new(level, seed);
    let mut tries = Dice(Random::new(seed).stream(7));
    while lockstep.game.totals().moves < 25 {
        for _ in 0..4 {
            lockstep.is_legal(&tries.any_move(&lockstep.naive));
        }
        let is_over = lockstep.game.outcome() != Outcome::Playing;
        let booster = tries.chance(if is_over { 4.0 * boosters } else { boosters });
        let booster = booster.then(|| tries.booster(&lockstep.naive));
        let chosen = match booster.filter(|booster| lockstep.is_legal(booster)) {
            Some(booster) => booster,
            None if is_over => break,
            None => choose(&lockstep, &mut dice),
        };
        *progress = format!(
            "move {}, {chosen}, on\n{}",
            lockstep.naive.totals.moves + 1,
            lockstep.naive.board.text()
        );
        let mut trial = lockstep.game.clone();
        trial.play(chosen.clone());
        if !is_affordable(&trial) {
            break;
        }
        lockstep.play(chosen);
        lockstep.naive.count_mechanic("move");
    }
    lockstep.seen()
}

fn compare_seeds(
    generate: fn(u64) -> Level,
    seeds: impl IntoIterator<Item = u64>,
    boosters: f64,
) -> MechanicCounts {
    let mut seen = MechanicCounts::new();
    let mut failed = Vec::new();
    for seed in seeds {
        let level = generate(seed);
        let mut progress = String::from("the start");
        match catch_unwind(AssertUnwindSafe(|| compare_game(&level, seed, boosters, &mut progress))) {
            Ok(counts) => {
                counts.into_iter().for_each(|(name, count)| *seen.entry(name).or_default() += count)
            }
            Err(_) => {
                eprintln!("seed {seed} fails at {progress}");
                failed.push(seed);
                assert!(failed.len() < 12, "seeds {failed:?} fail, and perhaps later ones");
            }
        }
    }
    assert!(failed.is_empty(), "seeds {failed:?} fail");
    seen
}

pub(crate) const MECHANICS: &str = "1 x 1, 16 x 16, five, cross, square, four, row line, column line, bomb, \
    rainbow, munchkin, flyer, tap, roll, swapped rainbow, line + line, line + bomb, bomb + bomb, \
    rainbow + rainbow, rainbow + line, rainbow + bomb, flyer + line, flyer + bomb, flyer + flyer, \
    flight to a goal, flight to a colour, flight to an obstacle, flight to a piece, flight to nowhere, jelly, \
    lock, egg, crate, stone, vine, chest, treasure, carpet, delivery, script, drop, cap, owed ingredient, \
    flow, flow loop, portal, merge, slide, slide upward, fall across a hole, a vine acts, strike, \
    a strike leaves a blocker, the mark falls, the mark is lost, shuffle, cascade at the start, won, \
    out of moves, out of time, stuck, runaway";

/// What only other rule sets have, besides each effect in each zone and for each trigger.
const OTHER_MECHANICS: &str = "size, drawn, merged, wild group, combination, second_fires, conveyor, \
    regular drop, a layer spawns, a cover falls, lost to an effect, Lose at Anywhere, Lose at Spawner, \
    Lose at Exit, Recolor to Own, Recolor to Next, Recolor to Random, Recolor to Fixed, Move onto Free, \
    Move onto Plain, Move onto Element";

/// What the other inputs, boosters, walkers, liquid and later boards bring.
const GAME_MECHANICS: &str = "Collapse, Link, loop, loop of an element, enclosed, a colour is kept out, wild group, \
    a tap on a wild piece, merged, size, five, cross, square, four, drawn, a reward gives way, lone special, \
    two touching specials, more touching specials, tapped rainbow, tapped munchkin, combination, second_fires, \
    booster OnCell, booster AsSwap, booster AsShuffle, booster AnyTime, booster AtStart, extra moves after a loss, \
    Blast in a booster, Fly in a booster, Damage in a booster, Convert in a booster, Put in a booster, \
    Recolor in a booster, AddMoves in a booster, RaiseLiquid in a booster, RaiseLiquid in on_removed, \
    RaiseLiquid in on_timer, the liquid falls, walk, walkers step together, home, next board, a later board is won, \
    shuffle, stuck";

const ZONES: &str = "Here Neighbors Step Row Column Cross Diagonals Square Diamond Bomb Drawn Board Ahead OwnColor \
    PartnerColor Element Joined";

/// The names by which the naive engine counts each effect, hit and zone that does something.
fn effects_and_zones() -> Vec<String> {
    let mut names = Vec::from_iter(Hit::ALL.map(|hit| format!("hurt by {hit:?}")));
    for effect in "Blast Fly Damage Convert Put Recolor Credit AddMoves Lose".split(' ') {
        names.extend(["on_hit", "on_removed", "on_timer"].map(|trigger| format!("{effect} in {trigger}")));
        names.extend(Slot::ALL.map(|slot| format!("{effect} from {slot:?}")));
    }
    for effect in ["Move", "Heal"] {
        names.extend(["on_hit", "on_timer"].map(|trigger| format!("{effect} in {trigger}")));
    }
    for effect in ["Blast", "Put", "Recolor"] {
        names.extend(["on_delivered", "a combination"].map(|trigger| format!("{effect} in {trigger}")));
    }
    for slot in Slot::ALL {
        names.extend(["Free", "Plain", "Element"].map(|onto| format!("Put in {slot:?} onto {onto}")));
    }
    names.extend(
        ZONES.split(' ').flat_map(|zone| ["Blast", "Put"].map(|effect| format!("{effect} of {zone}"))),
    );
    names
}

fn assert_all_occur<'a>(seen: &MechanicCounts, names: impl Iterator<Item = &'a str>) {
    let rare: Vec<_> = names.filter(|&name| seen.get(name).is_none_or(|&count| count < 2)).collect();
    assert!(rare.is_empty(), "{rare:?} hardly occur");
}

#[test]
fn the_engines_agree_on_every_built_in_mechanic() {
    assert_all_occur(&compare_seeds(generator::level, 0..800, 0.0), MECHANICS.split(", "));
}

#[test]
fn the_engines_agree_on_every_effect_and_zone_of_random_rule_sets() {
    let seen = compare_seeds(random_levels::level, random_levels::SEEDS, 0.0);
    assert_all_occur(
        &seen,
        OTHER_MECHANICS.split(", ").chain(effects_and_zones().iter().map(String::as_str)),
    );
}

#[test]
fn the_engines_agree_on_every_input_booster_and_series_of_boards() {
    assert_all_occur(
        &compare_seeds(random_games::level, random_games::SEEDS, 0.25),
        GAME_MECHANICS.split(", "),
    );
}

#[test]
fn the_engines_agree_on_rare_cases() {
    let layer_of_a_kept_out_color = [4259, 6502];
    let (refill_of_a_waiting_queue, walker_that_an_effect_moved) = (4824, 5099);
    let seeds =
        layer_of_a_kept_out_color.into_iter().chain([refill_of_a_waiting_queue, walker_that_an_effect_moved]);
    assert!(compare_seeds(random_games::level, seeds, 0.25)["move"] > 40);
}

mod slow {
    use super::compare_seeds;
    use crate::{generator, random_games, random_levels};

    #[test]
    #[ignore = "takes minutes"]
    fn the_engines_agree_on_many_more_games_of_every_input() {
        assert!(compare_seeds(random_games::level, random_games::SEEDS.end..8000, 0.25)["move"] > 30_000);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn the_engines_agree_on_many_more_levels() {
        assert!(compare_seeds(generator::level, 800..20_000, 0.0)["move"] > 100_000);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn the_engines_agree_on_many_more_rule_sets() {
        assert!(compare_seeds(random_levels::level, random_levels::SEEDS.end..30_000, 0.0)["move"] > 100_000);
    }
}
