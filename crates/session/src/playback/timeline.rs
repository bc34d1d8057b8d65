//! A cursor that moves in time over labelled frames, of any kind of puzzle.

/// One frame of a timeline.
pub trait TimelineFrame {
    /// The phases that a frame can be in, as a diagram.
    const PHASES: &[PhaseBox] = &[];

    /// The titles of a table of frames: its number, its subject, its label and its summary.
    const HEADINGS: [&str; 4] = ["Frame", "Move", "Phase", "What happened"];

    /// The frame's subject, if that is not the move of its turn.
    fn subject(&self) -> Option<String> {
        None
    }
    /// The name of its state among [`TimelineFrame::PHASES`].
    fn phase_name(&self) -> String {
        self.label()
    }
    /// Whether it is the first frame of a wave: a step longer than a frame and shorter than a turn.
    fn begins_wave(&self, _before: &Self) -> bool {
        false
    }
    /// The name of its phase: "match", "fall".
    fn label(&self) -> String;
    /// How long the animation into this frame takes, at normal speed.
    fn seconds(&self) -> f32;
    /// Whether the turn passes to the player after it.
    fn ends_turn(&self) -> bool;
}

/// A box in the diagram of a turn's phases.
#[derive(Clone, Copy, Debug)]
pub struct PhaseBox {
    /// The phase's name.
    pub name: &'static str,
    /// Its column and row.
    pub position: (u8, u8),
    /// The phases that can follow it. A phase with nothing to do is skipped.
    pub next: &'static [&'static str],
}

/// A frame to draw, among all the others.
#[derive(Debug)]
pub struct ShownFrame<'a, F> {
    /// Every frame.
    pub frames: &'a [F],
    /// The index of the one to draw.
    pub index: usize,
    /// The progress of the animation into the frame, from 0 to 1.
    pub progress: f32,
    /// Whether playback is paused on the frame.
    pub is_paused: bool,
}

impl<'a, F> ShownFrame<'a, F> {
    /// The frame to draw.
    pub fn current(&self) -> &'a F {
        &self.frames[self.index]
    }

    /// The frame before it, or the first.
    pub fn previous(&self) -> &'a F {
        &self.frames[self.index.saturating_sub(1)]
    }
}

/// A way to move the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    /// To the first frame.
    Start,
    /// To the end of the turn before.
    PreviousTurn,
    /// Back to the start of a wave, or the end of a turn.
    PreviousWave,
    /// One frame back.
    Previous,
    /// One frame on.
    Next,
    /// On to the start of a wave, or the end of the turn.
    NextWave,
    /// To the next end of a turn.
    NextTurn,
    /// To the last frame.
    End,
    /// To the frame with this index.
    Frame(usize),
}

/// A non-empty list of frames, with a cursor that moves through them over time.
#[derive(Clone, Debug)]
pub struct Timeline<F> {
    frames: Vec<F>,
    cursor: usize,
    progress: f32,
    is_paused: bool,
}

impl<F: TimelineFrame> Timeline<F> {
    /// A timeline that starts to play from its first frame; `None` if there is none.
    pub(crate) fn new(frames: Vec<F>) -> Option<Self> {
        (!frames.is_empty()).then_some(Self { frames, cursor: 0, progress: 0.0, is_paused: false })
    }

    /// Every frame.
    pub fn frames(&self) -> &[F] {
        &self.frames
    }

    /// The index of the current frame.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The current frame.
    pub fn current(&self) -> &F {
        &self.frames[self.cursor]
    }

    /// The frame before it, or the first.
    pub fn previous(&self) -> &F {
        &self.frames[self.cursor.saturating_sub(1)]
    }

    /// What to draw: the frame that is being previewed, if there is such a frame, or else the cursor's.
    pub fn shown(&self, preview: Option<usize>) -> ShownFrame<'_, F> {
        let frames = &self.frames;
        match preview.filter(|&index| index < frames.len()) {
            Some(index) => ShownFrame { frames, index, progress: 1.0, is_paused: true },
            None => {
                ShownFrame { frames, index: self.cursor, progress: self.progress, is_paused: self.is_paused }
            }
        }
    }

    /// The progress of the animation into the current frame, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Whether playback is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether the cursor is on the last frame.
    pub(crate) fn is_at_end(&self) -> bool {
        self.cursor + 1 == self.frames.len()
    }

    /// Whether an animation is running or more frames are about to play.
    pub fn is_moving(&self) -> bool {
        self.progress < 1.0 || !(self.is_paused || self.is_at_end())
    }

    /// Pauses, once the current frame is fully shown, or plays on.
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Pauses, and moves the cursor. A single step forward is animated.
    pub(crate) fn seek(&mut self, seek: Seek) {
        let at = self.cursor;
        let last = self.frames.len() - 1;
        let ends_turn = |&index: &usize| self.frames[index].ends_turn();
        let is_wave_boundary =
            |&index: &usize| ends_turn(&index) || self.frames[index].begins_wave(&self.frames[index - 1]);
        self.cursor = match seek {
            Seek::PreviousWave => (1..at).rfind(is_wave_boundary).unwrap_or(0),
            Seek::NextWave => (at + 1..last).find(is_wave_boundary).unwrap_or(last),
            Seek::Start => 0,
            Seek::PreviousTurn => (0..at).rfind(ends_turn).unwrap_or(0),
            Seek::Previous => at.saturating_sub(1),
            Seek::Next => last.min(at + 1),
            Seek::NextTurn => (at + 1..last).find(ends_turn).unwrap_or(last),
            Seek::End => last,
            Seek::Frame(index) => last.min(index),
        };
        self.progress = if seek == Seek::Next && self.cursor > at { 0.0 } else { 1.0 };
        self.is_paused = true;
    }

    /// Advances by `seconds`. Time left over from one frame carries into the next, so that a fall keeps one
    /// speed.
    pub(crate) fn advance(&mut self, mut seconds: f32) {
        loop {
            let length = self.current().seconds();
            let left = (1.0 - self.progress) * length;
            if seconds < left {
                self.progress = (self.progress + seconds / length).min(1.0);
                return;
            }
            seconds -= left;
            self.progress = 1.0;
            if !self.is_moving() {
                return;
            }
            self.cursor += 1;
            self.progress = 0.0;
        }
    }

    /// Keeps this many frames, and at least those up to the cursor.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.frames.truncate(count.max(self.cursor + 1));
    }

    /// Replaces all frames after the cursor with `frames`, and moves to the first of them.
    pub(crate) fn branch(&mut self, frames: Vec<F>) {
        self.frames.truncate(self.cursor + 1);
        self.frames.extend(frames);
        if !self.is_at_end() {
            self.cursor += 1;
            self.progress = 0.0;
        }
    }
}
