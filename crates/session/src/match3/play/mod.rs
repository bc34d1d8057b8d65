//! A match-3 game on the timeline: what its frames are called, and how long they take.

mod choices;

use cluefall_core::match3::{Blast, BlastKind, Cause, Event, Flaw, Frame, Game, Input, Level, Move, Phase};

use super::labels::summary;
use crate::playback::{PhaseBox, Playback, RecordedGame, TimelineFrame};
pub use choices::{booster_cells, played_cells, tapped_specials};

/// How long a booster takes to strike, or touching specials to meet, before their blast.
const LEAD_IN_SECONDS: f32 = 0.35;

/// Why a match-3 game cannot be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    /// The level cannot be played.
    #[error(transparent)]
    Flaw(#[from] Flaw),
    /// The deal recorded no frame.
    #[error("the game has no first frame")]
    NoFrame,
}

/// Deals a new game of the level. Fails if the level cannot be played.
pub fn start_game(level: &Level, seed: u64) -> Result<Playback<Game>, StartError> {
    let (game, frames) = Game::new_recorded(level, seed)?;
    Playback::new(game, frames).ok_or(StartError::NoFrame)
}

/// The blast of two specials that a tap has combined. Those of a swap have just moved, and have met already.
pub fn tapped_combination(frame: &Frame) -> Option<&Blast> {
    let is_tapped = frame.phase == Phase::Blast && frame.position.moved.is_empty();
    frame.blasts.iter().find(|blast| is_tapped && blast.actor.partner.is_some())
}

fn lead_in_seconds(frame: &Frame) -> f32 {
    let is_booster = frame.phase == Phase::Blast && frame.blasts.iter().any(|it| it.cause == Cause::Booster);
    if is_booster || tapped_combination(frame).is_some() { LEAD_IN_SECONDS } else { 0.0 }
}

/// The share of a frame's time that passes before its blasts begin.
pub fn lead_in_share(frame: &Frame) -> f32 {
    lead_in_seconds(frame) / frame.seconds().max(LEAD_IN_SECONDS)
}

impl RecordedGame for Game {
    type Move = Move;
    type Frame = Frame;

    fn summary(&self, frame: &Frame) -> String {
        summary(self.level(), frame)
    }

    fn record(&mut self, action: Move) -> Vec<Frame> {
        let (is_legal, frames) = self.play_recorded(action);
        if !is_legal && frames.iter().all(Frame::ends_turn) { Vec::new() } else { frames }
    }

    fn allows(&self, action: &Move) -> bool {
        self.is_legal(action)
    }

    fn seconds_to_announce(&self, action: &Move) -> f32 {
        match self.level().rules.input {
            // A swap's own frame shows it.
            Input::Swap => 0.0,
            Input::Collapse | Input::Link => (0.35 + 0.08 * action.cells().len() as f32).min(1.5),
        }
    }
}

impl TimelineFrame for Frame {
    const PHASES: &[PhaseBox] = &[
        PhaseBox { name: "idle", position: (0, 2), next: &["swap"] },
        PhaseBox { name: "deal", position: (2, 0), next: &["match"] },
        PhaseBox { name: "board", position: (3, 0), next: &["match"] },
        PhaseBox { name: "swap", position: (1, 1), next: &["swap back", "match"] },
        PhaseBox { name: "swap back", position: (0, 1), next: &["idle"] },
        PhaseBox { name: "match", position: (2, 1), next: &["blast"] },
        PhaseBox { name: "blast", position: (3, 1), next: &["clear"] },
        PhaseBox { name: "clear", position: (3, 2), next: &["effect", "fall"] },
        PhaseBox { name: "effect", position: (3, 3), next: &["walk", "fall"] },
        PhaseBox { name: "walk", position: (2, 3), next: &["fall"] },
        PhaseBox { name: "fall", position: (2, 2), next: &["match", "conveyor", "effect", "hazard"] },
        PhaseBox { name: "conveyor", position: (1, 3), next: &["fall"] },
        PhaseBox { name: "hazard", position: (1, 2), next: &["fall", "shuffle"] },
        PhaseBox { name: "shuffle", position: (0, 3), next: &["idle"] },
    ];

    fn phase_name(&self) -> String {
        self.phase.to_string()
    }

    fn begins_wave(&self, before: &Self) -> bool {
        matches!(self.phase, Phase::Match | Phase::Blast | Phase::Clear)
            && !matches!(before.phase, Phase::Match | Phase::Blast)
    }

    fn label(&self) -> String {
        match self.phase {
            Phase::Match | Phase::Blast | Phase::Clear => format!("{}, wave {}", self.phase, self.wave),
            phase => phase.to_string(),
        }
    }

    fn seconds(&self) -> f32 {
        let travels = |kind| matches!(kind, BlastKind::Flight(_) | BlastKind::Roll(_));
        let reveals = |event: &Event| match *event {
            Event::Unearthed { .. } => true,
            Event::Damaged { cell, before, .. } => self
                .position
                .large
                .iter()
                .any(|it| it.item.element == before.element && it.area.contains(cell)),
            _ => false,
        };
        let is_slow = |event: &Event| match *event {
            Event::MovesAdded { actor, .. } | Event::Changed { actor, .. } => actor.booster.is_some(),
            Event::LiquidRaised { .. } => true,
            _ => false,
        };
        let seconds = match self.phase {
            Phase::Blast if self.blasts.iter().any(|blast| travels(blast.kind)) => 0.7,
            Phase::Clear if self.events.iter().any(reveals) => 0.5,
            Phase::Effect if self.events.iter().any(|event| matches!(event, Event::Lost { .. })) => 0.9,
            Phase::Effect if self.events.iter().any(is_slow) => 0.8,
            phase => f32::from(phase.milliseconds()) / 1000.0,
        };
        lead_in_seconds(self) + seconds
    }

    fn ends_turn(&self) -> bool {
        self.phase == Phase::Idle
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::match3::Hazard;

    use super::*;

    #[test]
    fn a_fast_click_waits_for_the_hazard_and_all_that_follows_it() {
        let mut level = Level::new(7, 7);
        let mut hazard = Hazard::default();
        hazard.every = 1;
        hazard.mean = 1.0;
        hazard.deviation = 0.0;
        level.hazard = Some(hazard);
        let mut playback = start_game(&level, 0).unwrap();
        for _ in 0..2 {
            playback.submit(playback.latest_game().legal_moves().remove(0));
        }
        let last = playback.timeline().frames().len() - 1;
        let mut saw_strike = false;
        while playback.timeline().cursor() < last {
            saw_strike |= playback.timeline().current().phase == Phase::Hazard;
            assert_eq!((playback.moves().count(), playback.has_turn_passed()), (1, false));
            playback.advance(0.02);
        }
        assert_eq!((saw_strike, playback.moves().count()), (true, 2));
    }
}
