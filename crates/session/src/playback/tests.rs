//! Tests of queued moves, breakpoints and watched bots.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::*;

/// A game that adds up numbers. Each move has two frames of one second.
#[derive(Clone)]
struct Sum(u32);

impl TimelineFrame for (u32, bool) {
    fn label(&self) -> String {
        self.0.to_string()
    }
    fn seconds(&self) -> f32 {
        1.0
    }
    fn ends_turn(&self) -> bool {
        self.1
    }
}

impl RecordedGame for Sum {
    type Move = u32;
    type Frame = (u32, bool);

    fn summary(&self, frame: &Self::Frame) -> String {
        frame.label()
    }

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

#[test]
fn a_move_made_while_an_earlier_turn_replays_follows_that_turn() {
    let mut playback = after(&[1, 10]);
    playback.advance(9.0);
    playback.seek(Seek::Frame(1));
    playback.set_paused(false);
    playback.submit(100);
    playback.advance(9.0);
    assert_eq!(playback.moves().collect::<Vec<_>>(), [1, 100]);
}

#[test]
fn playback_pauses_on_the_frame_that_meets_a_breakpoint_and_goes_on_from_there() {
    let mut playback = after(&[1, 10]);
    playback.set_breakpoint_test(Box::new(|_, &(sum, ends)| (sum == 11 && !ends).then(|| "eleven".into())));
    playback.advance(9.0);
    for _ in 0..2 {
        playback.advance(9.0);
        assert_eq!((playback.timeline().cursor(), playback.timeline().is_paused()), (3, true));
        playback.set_paused(false);
        playback.advance(9.0);
        assert!(playback.has_turn_passed());
        playback.seek(Seek::Start);
        playback.set_paused(false);
    }
    assert_eq!(playback.breakpoint_at(3).as_deref(), Some("eleven"));
}

/// A bot that chooses only when the test tells it what.
struct SlowBot {
    asked: Receiver<u32>,
    orders: Sender<Option<u32>>,
    woken: Receiver<()>,
}

impl SlowBot {
    fn on(playback: &mut Playback<Sum>) -> Self {
        let (ask, asked) = channel();
        let (orders, heard) = channel();
        let (wake, woken) = channel();
        let heard = Mutex::new(heard);
        let choose = move |sum: &Sum| ask.send(sum.0).ok().and_then(|()| heard.lock().ok()?.recv().ok()?);
        playback.start_bot(Arc::new(choose), Arc::new(move || _ = wake.send(())));
        Self { asked, orders, woken }
    }

    /// Makes the bot choose `action`, and returns the sum that it was asked about.
    fn answer(&self, action: Option<u32>) -> u32 {
        self.orders.send(action).unwrap();
        self.woken.recv().unwrap();
        self.asked.recv().unwrap()
    }
}

#[test]
fn a_bot_thinks_during_the_last_move_and_keeps_the_turn_however_slow_it_is() {
    let mut playback = after(&[1]);
    let bot = SlowBot::on(&mut playback);
    assert_eq!(bot.answer(Some(10)), 1);
    playback.advance(1.5);
    assert_eq!(playback.moves().count(), 1, "a quick answer waits for the turn");
    playback.advance(0.5);
    playback.advance(99.0);
    assert_eq!((playback.moves().count(), playback.has_turn_passed()), (2, false));
    assert_eq!(bot.answer(None), 11);
    playback.advance(0.0);
    assert!(playback.has_turn_passed() && !playback.is_watching());
}

#[test]
fn a_paused_bot_moves_only_on_a_step_and_a_move_takes_over() {
    let mut playback = after(&[]);
    let bot = SlowBot::on(&mut playback);
    playback.set_paused(true);
    bot.answer(Some(10));
    playback.advance(9.0);
    assert_eq!(playback.moves().count(), 0);
    playback.seek(Seek::NextTurn);
    playback.advance(0.0);
    bot.answer(Some(20));
    playback.advance(9.0);
    assert_eq!(*playback.timeline().current(), (10, true));
    playback.submit(1);
    playback.set_paused(false);
    playback.advance(9.0);
    assert_eq!((playback.moves().collect(), playback.has_turn_passed()), (vec![10, 1], true));
}
