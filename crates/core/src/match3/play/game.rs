//! A game, and what a player can see of it.

use std::fmt;

use crate::match3::engine::{Boosters, Engine, Tracker, dispatch};
use crate::match3::{
    BoardFeatures, Flaw, Frame, Goal, Group, Input, Level, LevelFeatures, Move, Name, Outcome, Position,
    SpawnerDrop, Totals,
};
use crate::{Cell, Random};

/// One game of a level. It is a function of the level, the seed and the moves, on every platform.
///
/// ```
/// use cluefall_core::match3::{Color, Game, Goal, Level, Outcome};
///
/// let mut level = Level::from_rows(&["r r g", "b y r"]).unwrap();
/// level.goals.push(Goal::Collect(Color::Red, 3));
/// let mut game = Game::new(&level, 0).unwrap();
/// assert!(!game.play("a1-a2".parse().unwrap()));
/// assert!(game.play("c1-c2".parse().unwrap()));
/// assert_eq!(game.outcome(), Outcome::Won);
/// ```
#[derive(Clone)]
pub struct Game(Engine);

impl Game {
    /// Deals a game, and resolves any match that was painted. It fails with the level's first flaw.
    pub fn new(level: &Level, seed: u64) -> Result<Self, Flaw> {
        Self::started(level, seed, level.limit.amount(), Boosters::With)
    }

    /// As [`Game::new`], but the game is lost after `horizon` moves or seconds, whatever the level's limit. It has no
    /// boosters, which makes it a little quicker.
    ///
    /// Play is the same under every limit, so one such game and [`Game::limit_needed`] give the result for every
    /// limit.
    pub fn with_horizon(level: &Level, seed: u64, horizon: u32) -> Result<Self, Flaw> {
        Self::started(level, seed, horizon, Boosters::Without)
    }

    fn started(level: &Level, seed: u64, horizon: u32, boosters: Boosters) -> Result<Self, Flaw> {
        let mut game = Self(Engine::checked(level, horizon, boosters)?);
        game.restart(seed);
        Ok(game)
    }

    /// As [`Game::new`], with the frames of the start. The last is always `Idle`.
    pub fn new_recorded(level: &Level, seed: u64) -> Result<(Self, Vec<Frame>), Flaw> {
        let mut game = Self(Engine::checked(level, level.limit.amount(), Boosters::With)?);
        let frames = dispatch!(&mut game.0, restart_recorded(seed));
        Ok((game, frames))
    }

    pub(super) fn new_tracked(level: &Level, seed: u64, tracker: &mut Tracker) -> Result<Self, Flaw> {
        let mut game = Self(Engine::checked(level, level.limit.amount(), Boosters::With)?);
        dispatch!(&mut game.0, restart_tracked(seed, tracker));
        Ok(game)
    }

    pub(super) fn play_tracked(&mut self, chosen: &Move, tracker: &mut Tracker) -> bool {
        dispatch!(&mut self.0, play_tracked(chosen, tracker))
    }

    /// Deals another game of the same level, which is far quicker than making a new one.
    pub fn restart(&mut self, seed: u64) {
        dispatch!(&mut self.0, restart(seed));
    }

    /// Plays a whole turn if the move is legal, and returns whether it was. An illegal move changes nothing.
    pub fn play(&mut self, chosen: Move) -> bool {
        self.play_borrowed(&chosen)
    }

    /// As [`Game::play`], for a caller that keeps the move.
    pub fn play_borrowed(&mut self, chosen: &Move) -> bool {
        dispatch!(&mut self.0, play(chosen))
    }

    /// As [`Game::play`], with the turn's frames. The last is always `Idle`. An illegal swap of two swappable things
    /// has `Swap` and `SwapBack` frames before it.
    ///
    /// ```
    /// use cluefall_core::match3::{Event, Game, Level, Phase};
    ///
    /// let mut game = Game::new(&Level::from_rows(&["r r g", "b y r"])?, 0)?;
    /// let (is_legal, frames) = game.play_recorded("c1-c2".parse()?);
    /// let phases: Vec<Phase> = frames.iter().map(|frame| frame.phase).collect();
    /// assert!(is_legal && phases.starts_with(&[Phase::Swap, Phase::Match, Phase::Clear, Phase::Fall]));
    ///
    /// let removed = frames[2].events.iter().filter(|event| matches!(event, Event::Removed { .. }));
    /// assert_eq!(removed.count(), 3);
    /// assert_eq!(frames.last().unwrap().position, game.position());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_recorded(&mut self, chosen: Move) -> (bool, Vec<Frame>) {
        dispatch!(&mut self.0, play_recorded(&chosen))
    }

    /// Whether [`Game::play`] would accept a move.
    pub fn is_legal(&self, candidate: &Move) -> bool {
        dispatch!(&self.0, is_legal(candidate))
    }

    /// Whether the input is `Link`, and these cells are a legal path but perhaps for being too few.
    pub fn can_link(&self, path: &[Cell]) -> bool {
        dispatch!(&self.0, can_link(path))
    }

    /// The group that a legal tap or path would take, with the special that it would earn. Any other move has none.
    pub fn group_of(&self, candidate: &Move) -> Option<Group> {
        dispatch!(&self.0, group_of(candidate))
    }

    /// The level that is being played, with all its boards.
    pub fn level(&self) -> &Level {
        dispatch!(&self.0, level())
    }

    /// The board in play, as [`Level::board`] gives it.
    #[inline]
    pub fn board(&self) -> &Level {
        dispatch!(&self.0, board())
    }

    /// Which of the level's boards is in play, from 0.
    #[inline]
    pub fn board_index(&self) -> usize {
        dispatch!(&self.0, board_index())
    }

    /// The game as plain data.
    pub fn position(&self) -> Position {
        dispatch!(&self.0, position())
    }

    /// Whether the game is still being played, or how it ended.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        dispatch!(&self.0, outcome())
    }

    /// The points so far, by the rules' [`Scoring`](crate::match3::Scoring).
    #[inline]
    pub fn score(&self) -> u64 {
        dispatch!(&self.0, score())
    }

    /// What remains of the goal with this index on the board in play; 0 if there is no such goal.
    pub fn remaining(&self, goal: usize) -> u32 {
        dispatch!(&self.0, remaining(goal))
    }

    /// The legal moves, without the boosters. There are none once the game is over.
    ///
    /// Each swap comes once, from its left or upper cell, and each group to tap once, at its first cell that is not wild.
    /// Paths are too many to list: a small group has one for each set of cells, and a large one a choice of them.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        dispatch!(&self.0, list_moves(&mut moves));
        moves
    }

    /// Each legal way to use a booster now.
    pub fn booster_moves(&self, name: Name) -> Vec<Move> {
        let mut moves = Vec::new();
        dispatch!(&self.0, list_booster_moves(name, &mut moves));
        moves
    }

    /// The waves of the last legal move, or of the start.
    #[inline]
    pub fn waves_in_turn(&self) -> u32 {
        dispatch!(&self.0, waves_in_turn())
    }

    /// The cells that were in a group during the last legal move, or the start, on the board where it began.
    pub fn matched_in_turn(&self) -> impl Iterator<Item = Cell> + use<> {
        dispatch!(&self.0, matched_in_turn())
    }

    /// Whether the level's own limit is used up. Only a game with a later horizon goes on after that.
    #[inline]
    pub fn has_used_limit(&self) -> bool {
        dispatch!(&self.0, has_used_limit())
    }

    /// The moves that are left or, under a time limit, that the time left would pay for.
    pub fn spare_moves(&self) -> u64 {
        dispatch!(&self.0, spare_moves())
    }

    /// The counts of moves, waves, pieces and so on since the game began.
    #[inline]
    pub fn totals(&self) -> Totals {
        dispatch!(&self.0, totals())
    }

    /// Each element in play, with how many of it the groups have earned.
    pub fn made(&self) -> Vec<(Name, u32)> {
        dispatch!(&self.0, made())
    }

    /// The element whose effect lost the level, if one did.
    pub fn lost_to(&self) -> Option<Name> {
        dispatch!(&self.0, lost_to())
    }

    /// How many things a spawner has received, the deal's included.
    pub fn spawned_at(&self, cell: Cell) -> u32 {
        dispatch!(&self.0, spawned_at(cell))
    }

    /// The smallest limit, in moves or seconds, under which the game would have come as far as it has.
    pub fn limit_needed(&self) -> u32 {
        dispatch!(&self.0, limit_needed())
    }

    /// The game as a player sees it.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View(self)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.position()).finish()
    }
}

/// A game as a player sees it: without the queues, the random streams, or how much of the limit is left.
#[derive(Clone, Copy)]
pub struct View<'a>(&'a Game);

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("View").field(&self.position()).finish()
    }
}

impl<'a> View<'a> {
    /// The legal moves, as [`Game::legal_moves`] gives them.
    pub fn legal_moves(self) -> Vec<Move> {
        self.0.legal_moves()
    }

    /// Whether a move is legal.
    pub fn is_legal(self, candidate: &Move) -> bool {
        self.0.is_legal(candidate)
    }

    /// As [`Game::group_of`].
    pub fn group_of(self, candidate: &Move) -> Option<Group> {
        self.0.group_of(candidate)
    }

    /// Which of the level's boards is in play, from 0.
    pub fn board_index(self) -> usize {
        self.0.board_index()
    }

    /// How the player makes a move.
    #[inline]
    pub fn input(self) -> Input {
        self.0.board().rules.input
    }

    /// Picks a swap, a group or a special uniformly at random. A swap starts from either of its cells, a group is tapped
    /// on any, and a path through it is a random walk.
    #[inline]
    pub fn random_move(self, random: &mut Random) -> Option<Move> {
        if self.input() != Input::Swap {
            return self.random_joined_move(random);
        }
        // Two cells come back in a register, and a whole move would be copied through memory.
        let (a, b) = self.random_swap_or_tap(random)?;
        Some(if a == b { Move::Tap(a) } else { Move::Swap(a, b) })
    }

    fn random_joined_move(self, random: &mut Random) -> Option<Move> {
        dispatch!(&self.0.0, random_joined_move(random))
    }

    fn random_swap_or_tap(self, random: &mut Random) -> Option<(Cell, Cell)> {
        dispatch!(&self.0.0, random_swap_or_tap(random))
    }

    /// Returns the features by which a bot judges the board.
    pub fn features(self) -> BoardFeatures {
        let mut features = BoardFeatures::default();
        self.fill_features(&mut features);
        features
    }

    /// As [`View::features`], without allocating.
    pub fn fill_features(self, features: &mut BoardFeatures) {
        dispatch!(&self.0.0, features(features));
    }

    /// The cell on which the latest move on this board ended.
    #[inline]
    pub fn last_move(self) -> Option<Cell> {
        dispatch!(&self.0.0, last_move())
    }

    /// The bottom right cell of the board in play.
    #[inline]
    pub fn far_corner(self) -> Cell {
        let tiles = &self.0.board().tiles;
        Cell::new(tiles.width() - 1, tiles.height() - 1)
    }

    #[inline]
    pub(super) fn engine(self) -> &'a Engine {
        &self.0.0
    }

    /// What the level's definitions say about its goals and specials.
    #[inline]
    pub fn level_features(self) -> &'a LevelFeatures {
        dispatch!(&self.0.0, level_features())
    }

    /// The goals of the board in play.
    pub fn goals(self) -> &'a [Goal] {
        &self.0.board().goals
    }

    /// That board's drops, which a player soon learns by watching.
    pub fn drops(self) -> &'a [SpawnerDrop] {
        &self.0.board().drops
    }

    /// The game as plain data, without what is queued, or the moves or seconds that are left.
    pub fn position(self) -> Position {
        Position { queued: Vec::new(), moves_left: None, seconds_left: None, ..self.0.position() }
    }

    /// Returns a copy for a bot to look ahead on. It has no limit, no scripted queues and no later boards, and its
    /// randomness comes from `seed`.
    pub fn lookahead_game(self, seed: u64) -> Game {
        let mut game = self.0.clone();
        dispatch!(&mut game.0, hide_secret_state(seed));
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::match3::{Hazard, Rules};

    #[test]
    fn the_baseline_instructions_play_the_same_game_as_the_widest() {
        let mut level = Level::from_rows(
            &[". . # . . . . . . .", ". x2r . . v . . . i .", ". . . e2 . . . s1 . ."].repeat(4),
        )
        .unwrap();
        level.hazard = Some(Hazard { every: 4, mean: 2.0, ..Hazard::default() });
        for (seed, name) in (0..24).zip(Rules::BUILT_IN.iter().cycle()) {
            level.rules = Rules::built_in(name).unwrap();
            level.portals = (seed % 3 == 0)
                .then(|| ("a12".parse().unwrap(), "j1".parse().unwrap()))
                .into_iter()
                .collect();
            let mut wide = Game::new(&level, seed).unwrap();
            let mut narrow = Game(Engine::baseline(&level, 20, Boosters::With));
            narrow.restart(seed);
            let mut random = Random::new(seed);
            while let Some(chosen) = narrow.view().random_move(&mut random) {
                assert_eq!(wide.play_recorded(chosen.clone()), narrow.play_recorded(chosen));
            }
            assert!(wide.totals().moves > 0);
        }
    }
}
