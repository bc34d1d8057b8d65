//! Searches seeds for a game that meets a breakpoint.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cluefall_core::Random;
use cluefall_core::match3::{Flaw, Frame, Game, Level, Move};
use rayon::prelude::*;

use super::Breakpoint;
use crate::match3::{Bot, Player};

/// Rounds grow until one takes this long. Progress is reported between them.
const SHORTEST_ROUND: Duration = Duration::from_millis(25);

/// A search for a game that meets a breakpoint. The same search always finds the same game.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use cluefall_core::match3::{Game, Level};
/// use cluefall_sim::{Bot, Breakpoint, SeedSearch};
///
/// let level = Level::new(8, 8);
/// let search = SeedSearch::new(vec![Breakpoint::Cascade(5)], Bot::Random, 0..=999);
/// let hit = search.run(&level, &AtomicBool::new(false), |_| {})?.unwrap();
///
/// let mut game = Game::new(&level, hit.seed)?;
/// for chosen in hit.moves {
///     game.play(chosen);
/// }
/// assert!(game.waves_in_turn() >= 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SeedSearch {
    /// The search ends at the first game that meets any of these.
    pub breakpoints: Vec<Breakpoint>,
    /// The bot that plays.
    pub bot: Bot,
    /// The seeds to try, lowest first.
    pub seeds: RangeInclusive<u64>,
}

/// A game that meets a breakpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BreakpointHit {
    /// Its seed.
    pub seed: u64,
    /// Its moves, up to the one that meets the breakpoint.
    pub moves: Vec<Move>,
    /// The first frame that meets it, counted from 0 over the whole game.
    pub frame: usize,
    /// What happened there.
    pub description: String,
}

impl SeedSearch {
    /// A search of these seeds.
    pub fn new(breakpoints: Vec<Breakpoint>, bot: Bot, seeds: RangeInclusive<u64>) -> Self {
        Self { breakpoints, bot, seeds }
    }

    /// Returns the game with the lowest seed that meets a breakpoint. It runs on the current rayon pool.
    ///
    /// `progress` is told how many games have been tried. Once `cancel` is set, nothing is found.
    pub fn run(
        &self,
        level: &Level,
        cancel: &AtomicBool,
        mut progress: impl FnMut(u64),
    ) -> Result<Option<BreakpointHit>, Flaw> {
        let game = Game::new(level, 0)?;
        let mut seeds = self.seeds.clone();
        let mut tried = 0;
        let mut round_size = rayon::current_num_threads();
        loop {
            let began = Instant::now();
            let round = Vec::from_iter(seeds.by_ref().take(round_size));
            let games =
                round.par_iter().map_init(|| game.clone(), |game, &seed| self.play(game, seed, cancel));
            let found = games.find_map_first(|found| found);
            if cancel.load(Ordering::Relaxed) {
                return Ok(None);
            } else if found.is_some() || round.is_empty() {
                return Ok(found);
            }
            tried += round.len() as u64;
            progress(tried);
            if began.elapsed() < SHORTEST_ROUND {
                round_size *= 2;
            }
        }
    }

    /// Plays one game. Recording frames is slow, so the game is replayed with them only once its totals show that
    /// a breakpoint may be met.
    fn play(&self, game: &mut Game, seed: u64, cancel: &AtomicBool) -> Option<BreakpointHit> {
        game.restart(seed);
        let mut moves = Vec::new();
        let mut random = Random::new(seed).stream(u64::MAX);
        let mut choose = |game: &Game| {
            Player::from(self.bot.clone())
                .choose(game.view(), &mut random)
                .filter(|_| !cancel.load(Ordering::Relaxed))
        };
        while !self.breakpoints.iter().any(|breakpoint| breakpoint.may_be_met(game)) {
            let chosen = choose(game)?;
            game.play_borrowed(&chosen).then(|| moves.push(chosen))?;
        }
        let (mut game, mut frames) = Game::new_recorded(game.level(), seed).ok()?;
        let mut before: Option<Frame> = None;
        let mut index = 0;
        let mut turn = 0;
        loop {
            for frame in frames {
                if let Some(description) = self
                    .breakpoints
                    .iter()
                    .find_map(|it| it.describe_hit(game.level(), before.as_ref(), &frame))
                {
                    moves.truncate(turn);
                    return Some(BreakpointHit { seed, moves, frame: index, description });
                }
                before = Some(frame);
                index += 1;
            }
            if turn == moves.len() {
                moves.push(choose(&game)?);
            }
            let (is_legal, next) = game.play_recorded(moves[turn].clone());
            frames = is_legal.then_some(next)?;
            turn += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::Cell;
    use cluefall_core::match3::{Name, Weights};

    use super::*;

    fn find(level: &Level, breakpoints: &[Breakpoint], seeds: RangeInclusive<u64>) -> Option<BreakpointHit> {
        SeedSearch::new(breakpoints.into(), Bot::Random, seeds)
            .run(level, &AtomicBool::new(false), |_| {})
            .unwrap()
    }

    #[test]
    fn skipping_by_the_totals_finds_what_recording_every_game_finds() {
        use Breakpoint::*;
        // No frame meets this breakpoint, but the totals cannot rule it out, so every game is recorded.
        let record_all = Changes(Cell::new(9, 9));
        let mut endless = Level::new(3, 3);
        endless.colors = Weights::even(1);
        let open = Level::new(5, 5);
        let cramped = Level::from_rows(&["r g", "b y"]).unwrap();
        for (level, breakpoint, words) in [
            (&open, Made(Some(Name::new("rainbow"))), "rainbow made at"),
            (&open, Made(Some(Name::new("line"))), "line made at"),
            (&open, Made(None), "made at"),
            (&open, Fired(Some(Name::new("bomb"))), "bomb fired at"),
            (&open, Changes(Cell::new(0, 4)), "a5 changes from"),
            (&open, Cascade(6), "wave 6"),
            (&open, Shuffle, "shuffled"),
            (&cramped, Stuck, "stuck"),
            (&endless, Runaway, "runs away"),
        ] {
            let found = find(level, &[breakpoint], 3..=999).expect(words);
            assert!(found.description.contains(words), "{found:?}");
            assert_eq!(find(level, &[breakpoint, record_all], 3..=999), Some(found));
        }
    }

    #[test]
    fn a_search_ends_at_its_last_seed_or_when_cancelled() {
        let level = Level::new(6, 6);
        let mut tried = 0;
        let mut search = SeedSearch::new(vec![Breakpoint::Runaway], Bot::Random, u64::MAX - 9..=u64::MAX);
        assert_eq!(search.run(&level, &AtomicBool::new(false), |count| tried = count), Ok(None));
        assert_eq!(tried, 10);
        search.seeds = 0..=u64::MAX;
        let cancel = AtomicBool::new(false);
        assert_eq!(search.run(&level, &cancel, |_| cancel.store(true, Ordering::Relaxed)), Ok(None));
    }
}
