//! Plays a game on a timeline, with a queue of moves, undo, breakpoints and a bot to watch.
//!
//! Each move produces frames, the last of which ends the turn. A queued move waits until the frames before it
//! have been shown. The turn passes to the player only when no frame or move is waiting.

#[cfg(test)]
mod tests;
mod timeline;
mod turn;

use std::collections::VecDeque;
use std::sync::Arc;

use cluefall_project::ids::Revision;

use crate::jobs::{Job, Wake};
pub use timeline::{PhaseBox, Seek, ShownFrame, Timeline, TimelineFrame};
pub use turn::ShownTurn;

/// A game that records each move as a list of frames.
pub trait RecordedGame: Clone + Send + 'static {
    /// What a player does.
    type Move: Clone + Send;
    /// One step of a turn.
    type Frame: TimelineFrame;

    /// Plays a move and returns its frames, the last of which ends the turn. Returns none if there is nothing
    /// to show.
    fn record(&mut self, action: Self::Move) -> Vec<Self::Frame>;

    /// What happened in one of its frames, in plain words.
    fn summary(&self, frame: &Self::Frame) -> String;

    /// Whether the rules allow a move. One that they do not may still have frames, such as a swap back.
    fn allows(&self, _action: &Self::Move) -> bool {
        true
    }

    /// How long a watched bot's move is shown before it is played, at normal speed.
    fn seconds_to_announce(&self, _action: &Self::Move) -> f32 {
        0.0
    }
}

/// Chooses a bot's move, off the UI thread. `None` stops the bot.
type ChooseMoveFn<G> = Arc<dyn Fn(&G) -> Option<<G as RecordedGame>::Move> + Send + Sync>;

/// Tests a frame against the breakpoints, and describes the hit. It takes the previous frame, then the frame
/// to test.
type BreakpointFn<F> = Box<dyn Fn(Option<&F>, &F) -> Option<String>>;

/// A move that waits for the current turn's frames to be shown.
enum QueuedMove<M> {
    Player(M),
    /// A bot's move after the last turn, which may not be chosen yet.
    Bot(Job<Option<M>>),
}

/// A bot that is playing the game while the user watches.
struct WatchedBot<G: RecordedGame> {
    choose: ChooseMoveFn<G>,
    wake: Wake,
    /// A step that was requested while paused, and waits for the bot's move.
    step: Option<Seek>,
    /// How long its next move has been shown.
    announced_for: f32,
}

/// One move, where its frames end, and the game after it.
struct RecordedTurn<G: RecordedGame> {
    /// `None` for the start of the game.
    action: Option<G::Move>,
    /// False for the start of the game, and for a move that the rules refused.
    is_legal_move: bool,
    last_frame: usize,
    game_after: G,
}

/// A game, every frame of it so far, and the moves that wait to be played.
pub struct Playback<G: RecordedGame> {
    timeline: Timeline<G::Frame>,
    turns: Vec<RecordedTurn<G>>,
    queue: VecDeque<QueuedMove<G::Move>>,
    /// The moves that were taken back, with the next to redo last.
    undone: Vec<G::Move>,
    bot: Option<WatchedBot<G>>,
    breakpoint_test: Option<BreakpointFn<G::Frame>>,
}

impl<G: RecordedGame> Playback<G> {
    /// Starts playback from a new game and its opening frames. Returns `None` if there are no frames.
    pub(crate) fn new(game: G, frames: Vec<G::Frame>) -> Option<Self> {
        let start = RecordedTurn {
            action: None,
            is_legal_move: false,
            last_frame: frames.len().checked_sub(1)?,
            game_after: game,
        };
        Some(Self {
            timeline: Timeline::new(frames)?,
            turns: vec![start],
            queue: VecDeque::new(),
            undone: Vec::new(),
            bot: None,
            breakpoint_test: None,
        })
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
        self.turns[self.turn_index(frame)].action.clone()
    }

    /// Every move that has frames, in order. With the level and the seed, they give this game again.
    pub fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.turns.iter().filter_map(|turn| turn.action.clone())
    }

    /// The moves up to that of the turn that a frame is in.
    pub(crate) fn moves_until(&self, frame: usize) -> impl Iterator<Item = &G::Move> {
        self.turns[..=self.turn_index(frame)].iter().filter_map(|turn| turn.action.as_ref())
    }

    /// The turn that a frame is in.
    pub fn turn_at(&self, frame: usize) -> ShownTurn<'_, G> {
        let index = self.turn_index(frame);
        let turn = &self.turns[index];
        let first = self.turns[..index].last().map_or(0, |before| before.last_frame + 1);
        let frames = &self.timeline.frames()[first..=turn.last_frame];
        let (earlier, remaining) = frames.split_at(frame.min(turn.last_frame) - first);
        ShownTurn { action: turn.action.as_ref(), game_after: &turn.game_after, earlier, remaining }
    }

    /// The turn that the cursor is in.
    pub fn current_turn(&self) -> ShownTurn<'_, G> {
        self.turn_at(self.timeline.cursor())
    }

    /// Whether a move of the player's waits to be played.
    pub(crate) fn has_waiting_move(&self) -> bool {
        matches!(self.queue.front(), Some(QueuedMove::Player(_)))
    }

    /// The move that a watched bot is about to play, and how much of its time on show has passed, from 0 to 1.
    pub fn announced_move(&self) -> Option<(&G::Move, f32)> {
        let QueuedMove::Bot(job) = self.queue.front()? else { return None };
        let action = job.value()?.as_ref()?;
        let length = self.game_at_rest().filter(|_| !self.timeline.is_paused())?.seconds_to_announce(action);
        let passed = self.bot.as_ref()?.announced_for;
        (passed < length).then(|| (action, passed / length))
    }

    /// The game, if the cursor rests at the end of a turn.
    pub(crate) fn game_at_rest(&self) -> Option<&G> {
        let turn = &self.turns[self.turn_index(self.timeline.cursor())];
        (turn.last_frame == self.timeline.cursor() && !self.timeline.is_moving()).then_some(&turn.game_after)
    }

    /// Whether a move would be accepted now. It is, unless playback is paused in the middle of a turn.
    pub fn accepts_moves(&self) -> bool {
        !self.timeline.is_paused() || self.timeline.current().ends_turn()
    }

    /// The game after the last of its moves.
    pub fn latest_game(&self) -> &G {
        &self.turns[self.turns.len() - 1].game_after
    }

    /// How many moves come after the current turn.
    pub fn later_moves(&self) -> usize {
        self.turns.len() - 1 - self.turn_index(self.timeline.cursor())
    }

    /// Whether it is the player's turn: no move is queued, and the frame that ends the turn has been shown.
    pub fn has_turn_passed(&self) -> bool {
        self.queue.is_empty() && self.game_at_rest().is_some()
    }

    /// Queues a move to play after the current turn, replacing any later turns. It stops a bot.
    ///
    /// An illegal move is probably an accident, so it is ignored if it would discard later turns.
    pub fn submit(&mut self, action: G::Move) {
        let game = self.current_turn().game_after;
        if self.accepts_moves() && (self.later_moves() == 0 || game.allows(&action)) {
            self.stop_watching();
            if self.game_at_rest().is_none() {
                self.drop_later_turns();
            }
            self.queue.push_back(QueuedMove::Player(action));
            self.advance(0.0);
        }
    }

    fn turn_to_undo(&self) -> Option<usize> {
        (0..=self.turn_index(self.timeline.cursor())).rfind(|&turn| self.turns[turn].is_legal_move)
    }

    /// The move that [`Playback::undo`] would take back, and the one that [`Playback::redo`] would play.
    pub fn undo_and_redo_moves(&self) -> [Option<&G::Move>; 2] {
        [self.turn_to_undo().and_then(|turn| self.turns[turn].action.as_ref()), self.undone.last()]
    }

    /// Undoes the current move and any after it, and stops a bot. Illegal moves are skipped.
    pub fn undo(&mut self) {
        let Some(turn) = self.turn_to_undo() else { return };
        self.jump_to(Seek::Frame(self.turns[turn - 1].last_frame));
        let taken = self.turns.drain(turn..).rev().filter(|turn| turn.is_legal_move);
        self.undone.extend(taken.filter_map(|turn| turn.action));
        self.timeline.truncate(self.timeline.cursor() + 1);
    }

    /// Redoes the last undone move, and shows its result at once.
    pub fn redo(&mut self) {
        let Some(action) = self.undone.pop() else { return };
        let rest = std::mem::take(&mut self.undone);
        let was_paused = self.timeline.is_paused();
        self.jump_to(Seek::End);
        self.submit(action);
        self.jump_to(Seek::End);
        // The move may have met a breakpoint.
        self.timeline.set_paused(was_paused);
        self.undone = rest;
    }

    /// Moves the cursor and drops what waits to be played, without pausing.
    fn jump_to(&mut self, seek: Seek) {
        let was_paused = self.timeline.is_paused();
        self.stop_watching();
        self.seek(seek);
        self.timeline.set_paused(was_paused);
    }

    /// Lets a bot play on from the current turn, replacing any later turns.
    pub(crate) fn start_bot(&mut self, choose: ChooseMoveFn<G>, wake: Wake) {
        self.queue.clear();
        self.drop_later_turns();
        self.bot = Some(WatchedBot { choose, wake, step: None, announced_for: 0.0 });
        self.set_paused(false);
        self.advance(0.0);
    }

    /// Stops the bot, and discards the move that it was choosing.
    pub fn stop_watching(&mut self) {
        if self.bot.take().is_some() {
            self.queue.clear();
        }
    }

    /// Whether a bot makes the moves.
    pub fn is_watching(&self) -> bool {
        self.bot.is_some()
    }

    /// Sets the breakpoint test that pauses playback. Steps and seeks ignore it.
    pub(crate) fn set_breakpoint_test(&mut self, breakpoint_test: BreakpointFn<G::Frame>) {
        self.breakpoint_test = Some(breakpoint_test);
    }

    /// What happened in a frame, if it meets a breakpoint.
    pub fn breakpoint_at(&self, frame: usize) -> Option<String> {
        let frames = self.timeline.frames();
        self.breakpoint_test.as_ref()?(
            frame.checked_sub(1).and_then(|before| frames.get(before)),
            frames.get(frame)?,
        )
    }

    /// Advances playback by `seconds`, and plays the next queued move if the turn is over.
    pub fn advance(&mut self, seconds: f32) {
        let from = self.timeline.cursor();
        if self.announced_move().is_some() {
            self.bot.iter_mut().for_each(|bot| bot.announced_for += seconds);
        }
        self.timeline.advance(seconds);
        self.pause_at_breakpoint_after(from);
        while let Some(action) = self.next_move() {
            let cursor = self.timeline.cursor();
            let mut game = self.turns[self.turn_index(cursor)].game_after.clone();
            let is_legal_move = game.allows(&action);
            let frames = game.record(action.clone());
            if frames.is_empty() {
                // A bot would only choose that move again.
                self.stop_watching();
                continue;
            }
            if is_legal_move {
                self.undone.clear();
            }
            self.drop_later_turns();
            self.timeline.branch(frames);
            let last_frame = self.timeline.frames().len() - 1;
            self.turns.push(RecordedTurn {
                action: Some(action),
                is_legal_move,
                last_frame,
                game_after: game,
            });
            match self.bot.as_mut().and_then(|bot| bot.step.take()) {
                None | Some(Seek::Next) => self.pause_at_breakpoint_after(cursor),
                Some(step) => self.timeline.seek(step),
            }
        }
    }

    /// Takes the first queued move, if it is due. Also starts a watched bot's search for its next move.
    fn next_move(&mut self) -> Option<G::Move> {
        if let Some(WatchedBot { choose, wake, .. }) = self.bot.as_ref().filter(|_| self.queue.is_empty()) {
            let choose = Arc::clone(choose);
            let game = self.latest_game().clone();
            let job = Job::spawn(Revision::fresh(), wake.clone(), move |_| Ok(choose(&game)));
            self.queue.push_back(QueuedMove::Bot(job));
        }
        self.game_at_rest()?;
        let is_stepping = self.bot.as_ref().is_some_and(|bot| bot.step.is_some());
        if let QueuedMove::Bot(job) = self.queue.front_mut()? {
            job.poll();
        }
        let is_held = self.timeline.is_paused() || self.announced_move().is_some();
        let action = match self.queue.front()? {
            QueuedMove::Player(action) => Some(action.clone()),
            QueuedMove::Bot(job) => {
                let action = job.value().cloned().flatten();
                let is_due = self.timeline.is_at_end() && (is_stepping || !is_held);
                if job.is_running() || (action.is_some() && !is_due) {
                    return None;
                }
                action
            }
        };
        self.queue.pop_front();
        self.bot.take_if(|_| action.is_none());
        self.bot.iter_mut().for_each(|bot| bot.announced_for = 0.0);
        action
    }

    fn drop_later_turns(&mut self) {
        let turn = self.turn_index(self.timeline.cursor());
        if turn + 1 < self.turns.len() {
            self.undone.clear();
        }
        self.turns.truncate(turn + 1);
        self.timeline.truncate(self.turns[turn].last_frame + 1);
    }

    fn pause_at_breakpoint_after(&mut self, from: usize) {
        let cursor = self.timeline.cursor();
        match (from + 1..=cursor).find(|&frame| self.breakpoint_at(frame).is_some()) {
            Some(frame) if frame < cursor => self.seek(Seek::Frame(frame)),
            Some(_) => self.set_paused(true),
            None => {}
        }
    }

    /// Pauses or plays on. A pause drops the player's waiting moves.
    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused && self.bot.is_none() {
            self.queue.clear();
        }
        self.bot.iter_mut().for_each(|bot| bot.step = None);
        self.timeline.set_paused(is_paused);
    }

    /// Pauses and moves the cursor. A step forward from the last frame plays a watched bot's next move.
    pub fn seek(&mut self, seek: Seek) {
        self.set_paused(true);
        if let Some(bot) = self.bot.as_mut().filter(|_| self.timeline.is_at_end()) {
            bot.step = matches!(seek, Seek::Next | Seek::NextWave | Seek::NextTurn).then_some(seek);
        }
        self.timeline.seek(seek);
    }
}
