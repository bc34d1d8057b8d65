//! A match-3 game on the timeline: what its frames are called, and how long they take.

use cluefall_core::match3::{BlastKind, Event, Frame, Game, Level, Move, Obstacle, Outcome, Phase};

use crate::{Moment, Playback, Recorder};

/// Deals a game of the level, or says why that cannot be done.
pub fn start(level: &Level, seed: u64) -> Result<Playback<Game>, String> {
    let (game, frames) = Game::new_recorded(level, seed).map_err(|flaw| flaw.to_string())?;
    Playback::new(game, frames).ok_or_else(|| "the game has no first frame".into())
}

impl Recorder for Game {
    type Move = Move;
    type Frame = Frame;

    fn record(&mut self, action: Move) -> Vec<Frame> {
        let (_, frames) = self.play_recorded(action);
        if frames.iter().all(Frame::ends_turn) { Vec::new() } else { frames }
    }
}

impl Moment for Frame {
    fn label(&self) -> String {
        match self.phase {
            Phase::Match | Phase::Blast | Phase::Clear => format!("{}, wave {}", self.phase, self.wave),
            phase => phase.to_string(),
        }
    }

    fn summary(&self) -> String {
        let parts: Vec<String> = match self.phase {
            Phase::Deal => vec!["the board as it was dealt".into()],
            Phase::Swap => vec!["two pieces change places".into()],
            Phase::SwapBack => vec!["the swap does nothing, so they go back".into()],
            Phase::Idle if self.position.outcome == Outcome::Playing => vec!["the player's turn".into()],
            Phase::Idle => vec![format!("the game is over: {}", self.position.outcome)],
            Phase::Match => (self.groups.iter())
                .map(|group| {
                    let areas: Vec<_> =
                        group.runs.iter().chain(&group.squares).map(ToString::to_string).collect();
                    format!("{} {} at {}", group.cells.len(), group.color.name(), areas.join(" and "))
                })
                .collect(),
            Phase::Blast => (self.blasts.iter())
                .map(|blast| {
                    format!("{} at {} hits {}", blast_name(blast.kind), blast.origin, blast.cells.len())
                })
                .collect(),
            _ => tally(&self.events),
        };
        parts.join("; ")
    }

    fn seconds(&self) -> f32 {
        let travels = |kind| matches!(kind, BlastKind::Flight { .. } | BlastKind::Roll(_));
        let reveals = |event: &Event| {
            matches!(event, Event::Unearthed { .. } | Event::Damaged { obstacle: Obstacle::Chest, .. })
        };
        match self.phase {
            Phase::Blast if self.blasts.iter().any(|blast| travels(blast.kind)) => 0.7,
            Phase::Clear if self.events.iter().any(reveals) => 0.5,
            Phase::Hazard => 0.55,
            Phase::Idle => 0.0,
            Phase::Fall => 0.065,
            Phase::Match => 0.12,
            Phase::Swap | Phase::SwapBack => 0.16,
            Phase::Clear => 0.24,
            Phase::Blast => 0.28,
            Phase::Shuffle => 0.6,
            _ => 0.35,
        }
    }

    fn ends_turn(&self) -> bool {
        self.phase == Phase::Idle
    }
}

fn blast_name(kind: BlastKind) -> String {
    match kind {
        BlastKind::Single(special) => special.name().into(),
        BlastKind::Rainbow(_) => "rainbow".into(),
        BlastKind::Roll(_) => "munchkin".into(),
        BlastKind::Flight { .. } => "flyer".into(),
        BlastKind::Combination(a, b) => format!("{} + {}", a.name(), b.name()),
        _ => "blast".into(),
    }
}

/// Counts the common events, and names the rare ones.
fn tally(events: &[Event]) -> Vec<String> {
    let count = |is: fn(&Event) -> bool, verb: &str| {
        let count = events.iter().filter(|event| is(event)).count();
        (count > 0).then(|| format!("{count} {verb}"))
    };
    let counts = [
        count(|event| matches!(event, Event::Moved { .. }), "moved"),
        count(|event| matches!(event, Event::Spawned { .. }), "new"),
        count(|event| matches!(event, Event::Removed { .. }), "removed"),
        count(|event| matches!(event, Event::Damaged { .. }), "damaged"),
        count(|event| matches!(event, Event::Carpeted { .. }), "carpeted"),
    ];
    let named = events.iter().map(|event| match *event {
        Event::Made { cell, thing, .. } => Some(format!("{} made at {cell}", thing.name())),
        Event::Delivered { cell } => Some(format!("ingredient delivered at {cell}")),
        Event::Unearthed { area } => Some(format!("treasure found at {area}")),
        Event::Overgrown { cell, .. } => Some(format!("a vine grows over {cell}")),
        Event::Struck { cell, .. } => Some(format!("the hazard strikes {cell}")),
        _ => None,
    });
    counts.into_iter().chain(named).flatten().collect()
}
