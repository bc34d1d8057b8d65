//! A whole game on a timeline, with a queue of moves that wait for their turn.

use std::collections::VecDeque;

use crate::{Moment, Seek, Timeline};

/// A game that can say, in frames, what a move did.
pub trait Recorder: Clone {
    /// What a player does.
    type Move: Copy;
    /// One step of a turn.
    type Frame: Moment;

    /// Plays a move. The last frame ends the turn; there is none if there is nothing to show.
    fn record(&mut self, action: Self::Move) -> Vec<Self::Frame>;
}

struct Turn<G: Recorder> {
    /// `None` for the start of the game.
    action: Option<G::Move>,
    last_frame: usize,
    game_after: G,
}

/// A game, every frame of it so far, and the moves that wait to be played.
pub struct Playback<G: Recorder> {
    timeline: Timeline<G::Frame>,
    turns: Vec<Turn<G>>,
    queue: VecDeque<G::Move>,
}

impl<G: Recorder> Playback<G> {
    /// A game at its start, with the frames that led there; `None` if there are none.
    pub fn new(game: G, frames: Vec<G::Frame>) -> Option<Self> {
        let start = Turn { action: None, last_frame: frames.len().checked_sub(1)?, game_after: game };
        Some(Self { timeline: Timeline::new(frames)?, turns: vec![start], queue: VecDeque::new() })
    }

    /// The frames and the cursor.
    pub fn timeline(&self) -> &Timeline<G::Frame> {
        &self.timeline
    }

    fn turn_index(&self, frame: usize) -> usize {
        self.turns.partition_point(|turn| turn.last_frame < frame).min(self.turns.len() - 1)
    }

    /// The move whose turn a frame is in; `None` in the start of the game.
    pub fn move_at(&self, frame: usize) -> Option<G::Move> {
        self.turns[self.turn_index(frame)].action
    }

    /// Every move that has frames, in order. With the level and the seed, they give this game again.
    pub fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.turns.iter().filter_map(|turn| turn.action)
    }

    /// The game, if the cursor rests at the end of a turn.
    pub fn game_at_rest(&self) -> Option<&G> {
        let turn = &self.turns[self.turn_index(self.timeline.cursor())];
        (turn.last_frame == self.timeline.cursor() && !self.timeline.is_moving()).then_some(&turn.game_after)
    }

    /// Whether a move would be taken now: always, but when paused in the middle of a turn.
    pub fn takes_moves(&self) -> bool {
        !self.timeline.is_paused() || self.timeline.current().ends_turn()
    }

    /// Plays a move once every earlier one has been shown. Made from an earlier turn, it replaces the later.
    pub fn submit(&mut self, action: G::Move) {
        if self.takes_moves() {
            self.queue.push_back(action);
            self.advance(0.0);
        }
    }

    /// Lets time pass, and plays the next waiting move if the turn is over.
    pub fn advance(&mut self, seconds: f32) {
        self.timeline.advance(seconds);
        while !self.queue.is_empty()
            && let Some(mut game) = self.game_at_rest().cloned()
            && let Some(action) = self.queue.pop_front()
        {
            let frames = game.record(action);
            if !frames.is_empty() {
                self.turns.truncate(self.turn_index(self.timeline.cursor()) + 1);
                self.timeline.branch(frames);
                let last_frame = self.timeline.frames().len() - 1;
                self.turns.push(Turn { action: Some(action), last_frame, game_after: game });
            }
        }
    }

    /// Pauses or plays on. A pause drops the waiting moves.
    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused {
            self.queue.clear();
        }
        self.timeline.set_paused(is_paused);
    }

    /// Pauses, drops the waiting moves, and moves the cursor.
    pub fn seek(&mut self, seek: Seek) {
        self.queue.clear();
        self.timeline.seek(seek);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game of adding up, with two frames of a second each to a move.
    #[derive(Clone)]
    struct Sum(u32);

    impl Moment for (u32, bool) {
        fn label(&self) -> String {
            self.0.to_string()
        }
        fn summary(&self) -> String {
            self.label()
        }
        fn seconds(&self) -> f32 {
            1.0
        }
        fn ends_turn(&self) -> bool {
            self.1
        }
    }

    impl Recorder for Sum {
        type Move = u32;
        type Frame = (u32, bool);

        fn record(&mut self, action: u32) -> Vec<(u32, bool)> {
            self.0 += action;
            vec![(self.0, false), (self.0, true)]
        }
    }

    fn after(moves: &[u32]) -> Playback<Sum> {
        let mut playback = Playback::new(Sum(0), vec![(0, true)]).unwrap();
        playback.advance(1.0);
        moves.iter().for_each(|&action| playback.submit(action));
        playback
    }

    #[test]
    fn a_fast_move_waits_for_the_turn_before_it() {
        let mut playback = after(&[1, 10]);
        playback.advance(1.5);
        assert_eq!((playback.moves().count(), playback.timeline().progress()), (1, 0.5));
        playback.advance(0.5);
        assert_eq!(*playback.timeline().current(), (11, false));
    }

    #[test]
    fn a_move_from_an_earlier_turn_replaces_the_later_ones() {
        let mut playback = after(&[1, 10]);
        playback.advance(9.0);
        playback.seek(Seek::PreviousTurn);
        playback.submit(100);
        assert_eq!(playback.moves().collect::<Vec<_>>(), [1, 100]);
        assert_eq!(playback.timeline().frames().last(), Some(&(101, true)));
    }

    #[test]
    fn no_move_is_taken_while_paused_in_a_turn() {
        let mut playback = after(&[1]);
        playback.set_paused(true);
        playback.submit(10);
        playback.set_paused(false);
        playback.advance(9.0);
        assert_eq!(playback.game_at_rest().map(|sum| sum.0), Some(1));
    }
}
