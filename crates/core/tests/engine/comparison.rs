//! Plays the real engine and the naive one side by side on random levels.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cluefall_core::Random;
use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{Frame, Game, Hit, Level, Motion, Move, Outcome, Phase, Role, Slot};

use crate::event_replay::check_events;
use crate::generator::{self, Dice};
use crate::naive::moves::every_move;
use crate::naive::{MechanicCounts, Naive};
use crate::random_levels;

/// A recorded game, an unrecorded one and a naive one, which must agree at every step.
pub(crate) struct Lockstep<'a> {
    pub game: Game,
    unrecorded: Game,
    naive: Naive<'a>,
}

impl<'a> Lockstep<'a> {
    pub(crate) fn new(level: &'a Level, seed: u64) -> Self {
        let paths = level.paths();
        let routes = Naive::undealt(level).routes;
        assert_eq!((&paths.spawners, &paths.exits), (&routes.spawners, &routes.exits));
        assert_eq!(routes.falls, paths.falls.iter().map(|link| (link.from, link.to)).collect(), "falls");
        let slides =
            paths.slides.iter().filter(|link| link.motion == Motion::Slide).map(|link| (link.from, link.to));
        assert_eq!(BTreeSet::from_iter(routes.slides), slides.collect(), "slides");

        let (game, frames) = Game::new_recorded(level, seed).unwrap();
        check_events(level, &frames[0].position, &frames[1..], None);
        // Restarting must leave nothing of the previous game.
        let mut unrecorded = Game::new(level, !seed).unwrap();
        unrecorded.legal_moves().first().map(|&first| unrecorded.play(first));
        unrecorded.restart(seed);
        let lockstep = Self { game, unrecorded, naive: Naive::start(level, frames) };
        lockstep.compare();
        lockstep
    }

    pub(crate) fn play(&mut self, chosen: Move) -> Vec<Frame> {
        let before = self.game.position();
        let (legal, frames) = self.game.play_recorded(chosen);
        assert!(legal && self.unrecorded.play(chosen), "{chosen} is refused");
        self.naive.play(chosen, frames.clone());
        check_events(self.naive.level, &before, &frames, Some(chosen));
        assert_eq!(frames.last().unwrap().position, self.unrecorded.position());
        self.compare();
        frames
    }

    /// How often each mechanic came up.
    pub(crate) fn seen(mut self) -> MechanicCounts {
        let size = (self.naive.level.tiles.width(), self.naive.level.tiles.height());
        self.naive.count_mechanic_if(size == (1, 1), "1 x 1");
        self.naive.count_mechanic_if(size == (16, 16), "16 x 16");
        self.naive.seen
    }

    fn compare(&self) {
        assert_eq!(self.game.position(), self.unrecorded.position());
        assert_eq!(self.game.totals(), self.unrecorded.totals());
        assert_eq!(self.game.totals(), self.naive.totals);
        assert_eq!(self.game.made(), self.unrecorded.made());
        let made = self.game.made().into_iter().filter(|&(_, count)| count > 0);
        let earned = self.naive.made.iter().map(|(&name, &count)| (name, count));
        assert_eq!(BTreeMap::from_iter(made), earned.filter(|it| it.0 != PIECE).collect());
        match self.game.lost_to() {
            Some(name) => assert!(self.naive.lost_to.contains(&name), "lost to {name}"),
            None => assert!(self.naive.lost_to.is_empty() || self.naive.outcome == Outcome::Won),
        }
        assert_eq!(self.game.waves_in_turn(), self.naive.wave);
        let mut listed = self.game.legal_moves();
        let mut expected = self.naive.legal_moves();
        listed.sort();
        expected.retain(|_| self.naive.outcome == Outcome::Playing);
        assert_eq!(listed, Vec::from_iter(expected), "legal moves");
    }

    fn try_an_illegal_move(&mut self, dice: &mut Dice) {
        let before = self.game.position();
        let candidate = dice.pick(&every_move(&self.naive.level.tiles));
        if !self.game.legal_moves().contains(&candidate) {
            let (legal, frames) = self.game.play_recorded(candidate);
            assert!(!legal && frames.last().unwrap().phase == Phase::Idle, "{candidate} is played");
            check_events(self.naive.level, &before, &frames, None);
            assert_eq!(self.game.position(), before);
        }
    }

    /// Picks a legal move, favouring combinations, which are rare otherwise.
    fn choose(&self, dice: &mut Dice) -> Move {
        let is_special = |cell| self.naive.board.has_uncovered(cell, Role::Special);
        let all = self.game.legal_moves();
        let mut pairs = self.game.legal_moves();
        pairs.retain(|&candidate| matches!(candidate, Move::Swap(a, b) if is_special(a) && is_special(b)));
        let moves = if pairs.is_empty() || dice.chance(0.5) { all } else { pairs };
        let chosen = dice.pick(&moves);
        if dice.chance(0.5) { chosen } else { chosen.reversed() }
    }
}

/// Plays one game in both engines, and keeps in `progress` how far it has come.
pub(crate) fn compare_game(level: &Level, seed: u64, progress: &mut String) -> MechanicCounts {
    // A runaway takes as long as hundreds of games, so only some are followed.
    let cells = level.cells().count();
    let is_affordable =
        |game: &Game| game.waves_in_turn() < 100 || cells <= 8 || (seed % 8 == 1 && cells <= 20);
    if !is_affordable(&Game::new(level, seed).unwrap()) {
        return MechanicCounts::new();
    }
    let mut dice = Dice(Random::new(seed));
    let mut lockstep = Lockstep::new(level, seed);
    while lockstep.game.outcome() == Outcome::Playing && lockstep.game.totals().moves < 25 {
        lockstep.try_an_illegal_move(&mut dice);
        let chosen = lockstep.choose(&mut dice);
        *progress = format!(
            "move {}, {chosen}, on\n{}",
            lockstep.naive.totals.moves + 1,
            lockstep.naive.board.text()
        );
        let mut trial = lockstep.game.clone();
        trial.play(chosen);
        if !is_affordable(&trial) {
            break;
        }
        lockstep.play(chosen);
        lockstep.naive.count_mechanic("move");
    }
    lockstep.seen()
}

fn compare_seeds(generate: fn(u64) -> Level, seeds: Range<u64>) -> MechanicCounts {
    let mut seen = MechanicCounts::new();
    let mut failed = Vec::new();
    for seed in seeds {
        let level = generate(seed);
        let mut progress = String::from("the start");
        match catch_unwind(AssertUnwindSafe(|| compare_game(&level, seed, &mut progress))) {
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
    assert_all_occur(&compare_seeds(generator::level, 0..800), MECHANICS.split(", "));
}

#[test]
fn the_engines_agree_on_every_effect_and_zone_of_random_rule_sets() {
    let seen = compare_seeds(random_levels::level, random_levels::SEEDS);
    assert_all_occur(
        &seen,
        OTHER_MECHANICS.split(", ").chain(effects_and_zones().iter().map(String::as_str)),
    );
}

mod slow {
    use super::compare_seeds;
    use crate::{generator, random_levels};

    #[test]
    #[ignore = "takes minutes"]
    fn the_engines_agree_on_many_more_levels() {
        assert!(compare_seeds(generator::level, 800..20_000)["move"] > 100_000);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn the_engines_agree_on_many_more_rule_sets() {
        assert!(compare_seeds(random_levels::level, random_levels::SEEDS.end..30_000)["move"] > 100_000);
    }
}
