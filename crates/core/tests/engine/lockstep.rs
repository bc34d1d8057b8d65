//! The real engine and the naive one side by side.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::Random;
use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{BoosterUse, Frame, Game, Input, Level, Motion, Move, Outcome, Phase};

use crate::event_replay::check_events;
use crate::naive::board::Key;
use crate::naive::routes::Routes;
use crate::naive::{MechanicCounts, Naive};
use crate::screen::WatchedGame;

/// A group of up to this many cells has a listed path for each set of cells that one can take.
const SMALL_GROUP: usize = 5;

/// A recorded game, an unrecorded one, a tracked one and a naive one, which must agree at every step.
pub(crate) struct Lockstep {
    pub game: Game,
    unrecorded: Game,
    /// Only some games have one, since following its events takes as long as all the rest.
    watched: Option<WatchedGame>,
    pub naive: Naive,
}

fn compare_paths(board: &Level, liquid: u8) {
    let paths = board.paths_with_liquid(liquid);
    let routes = Routes::of(board, liquid);
    assert_eq!((&paths.spawners, &paths.exits), (&routes.spawners, &routes.exits), "{liquid} rows of liquid");
    assert_eq!(routes.falls, paths.falls.iter().map(|link| (link.from, link.to)).collect(), "falls");
    let slides =
        paths.slides.iter().filter(|link| link.motion == Motion::Slide).map(|link| (link.from, link.to));
    assert_eq!(BTreeSet::from_iter(routes.slides), slides.collect(), "slides");
}

impl Lockstep {
    pub(crate) fn new(level: &Level, seed: u64) -> Self {
        level.boards().for_each(|board| compare_paths(&board, board.liquid));
        let (game, frames) = Game::new_recorded(level, seed).unwrap();
        // Restarting must leave nothing of the previous game.
        let mut unrecorded = Game::new(level, !seed).unwrap();
        unrecorded.legal_moves().first().map(|first| unrecorded.play(first.clone()));
        unrecorded.restart(seed);
        let watched = seed.is_multiple_of(4).then(|| WatchedGame::new(level, seed, &frames));
        let lockstep = Self { game, unrecorded, watched, naive: Naive::start(level, frames.clone()) };
        check_events(&lockstep.naive.boards, &frames[0].position, &frames[1..], None);
        lockstep.compare();
        lockstep
    }

    pub(crate) fn play(&mut self, chosen: Move) -> Vec<Frame> {
        let before = self.game.position();
        assert!(self.is_legal(&chosen), "{chosen} is not legal");
        let group = self.game.group_of(&chosen);
        let (legal, frames) = self.game.play_recorded(chosen.clone());
        assert!(legal && self.unrecorded.play(chosen.clone()), "{chosen} is refused");
        assert!(self.watched.as_mut().is_none_or(|watched| watched.play(&chosen, &frames)));
        self.naive.play(&chosen, frames.clone());
        check_events(&self.naive.boards, &before, &frames, Some(&chosen));
        assert_eq!(frames.last().unwrap().position, self.unrecorded.position());
        if let Some(group) = group {
            // A reward's colour may be left to chance.
            let [foreseen, played] = [&group, &frames[0].groups[0]].map(|it| {
                let earned = it.earned.as_ref().map(|earned| (earned.cell, earned.thing.element()));
                (it.color, &it.cells, &it.shapes, it.is_loop, earned)
            });
            assert_eq!(foreseen, played, "the group of {chosen}");
        }
        self.compare();
        frames
    }

    /// Whether a move is legal, on which all must agree. One that is not is played, and must change nothing.
    pub(crate) fn is_legal(&mut self, candidate: &Move) -> bool {
        let naive = &self.naive;
        let is_legal = self.game.is_legal(candidate);
        let is_shuffle = matches!(*candidate, Move::Booster(name, _)
            if naive.level.rules.booster(name).is_some_and(|it| it.used == BoosterUse::AsShuffle));
        let board = || naive.board.text();
        assert!(
            is_legal == naive.is_legal(candidate) || (is_shuffle && !is_legal),
            "{candidate} on\n{}",
            board()
        );
        let taken = naive.taken_by(candidate).filter(|_| is_legal).map(|it| Vec::from_iter(it.cells));
        assert_eq!(self.game.group_of(candidate).map(|it| it.cells), taken, "{candidate} on\n{}", board());
        if naive.outcome == Outcome::Playing {
            let cells = candidate.cells();
            let can_link = naive.level.rules.input == Input::Link && naive.linked(&cells).is_some();
            assert_eq!(self.game.can_link(&cells), can_link, "linking {cells:?} on\n{}", board());
        }
        if !is_legal {
            let before = self.game.position();
            let (legal, frames) = self.game.play_recorded(candidate.clone());
            assert!(!legal && frames.last().unwrap().phase == Phase::Idle, "{candidate} is played");
            assert!(self.watched.as_mut().is_none_or(|watched| !watched.play(candidate, &frames)));
            check_events(&naive.boards, &before, &frames, None);
            assert_eq!((self.game.position(), self.game.totals()), (before, naive.totals));
        }
        is_legal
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
        assert_eq!(self.game.waves_in_turn(), self.naive.earlier_waves + self.naive.wave);
        if self.naive.liquid != self.naive.level.liquid {
            compare_paths(&self.naive.level, self.naive.liquid);
        }
        self.compare_moves();
    }

    fn compare_moves(&self) {
        let naive = &self.naive;
        let is_playing = naive.outcome == Outcome::Playing;
        let mut listed = self.game.legal_moves();
        listed.sort();
        if naive.level.rules.input == Input::Link && is_playing {
            let paths: Vec<Move> = listed.extract_if(.., |it| !matches!(it, Move::Tap(_))).collect();
            self.check_paths(&paths);
        }
        let expected = if is_playing { naive.taps_and_swaps() } else { BTreeSet::new() };
        assert_eq!(listed, Vec::from_iter(expected), "legal moves on\n{}", naive.board.text());
        let random = self.game.view().random_move(&mut Random::new(naive.score));
        assert_eq!(random.as_ref().map(|it| naive.is_legal(it)), is_playing.then_some(true), "{random:?}");
    }

    fn check_paths(&self, paths: &[Move]) {
        let naive = &self.naive;
        let board = || naive.board.text();
        let set_of = |path: &Move| {
            let taken = naive.taken_by(path).unwrap_or_else(|| panic!("{path} is listed on\n{}", board()));
            (taken.own, path.is_loop())
        };
        let sets: BTreeSet<_> = paths.iter().map(set_of).collect();
        // A path of wild pieces alone comes with each group that has them.
        let is_wild = |path: &Move| path.cells().iter().all(|&cell| naive.board.key(cell) == Some(Key::Wild));
        let twice = paths.windows(2).find(|pair| pair[0] == pair[1] && !is_wild(&pair[0]));
        assert_eq!(twice, None, "on\n{}", board());
        for (_, group) in naive.joined_groups() {
            let is_listed = sets.iter().any(|set| set.0.is_subset(&group));
            assert_eq!(is_listed, naive.has_path(&group), "the paths of {group:?} on\n{}", board());
            for &start in group.iter().filter(|_| group.len() <= SMALL_GROUP) {
                naive.any_path(&mut vec![start], SMALL_GROUP + 1, &mut |taken| {
                    let is_due =
                        taken.own.len() >= naive.level.rules.min_group.into() && taken.own.is_subset(&group);
                    // Every loop of a colour takes the same cells, so one is enough.
                    let is_listed = match taken.ring[..] {
                        [] => sets.contains(&(taken.own.clone(), false)),
                        _ => sets.iter().any(|set| set.1 && set.0.is_subset(&group)),
                    };
                    assert!(
                        !is_due || is_listed,
                        "{:?} round {:?} is not listed on\n{}",
                        taken.own,
                        taken.ring,
                        board()
                    );
                    false
                });
            }
        }
    }
}
