//! Explains where a cell's thing came from, or why the cell is empty.

use cluefall_core::Cell;
use cluefall_core::match3::{Event, Motion, Phase, Slot, Thing};

use super::{CellExplainer, MAX_LOOKBACK, Reason};
use crate::match3::labels::{self, list};

impl CellExplainer<'_> {
    pub(super) fn explain_gap(&mut self) {
        let frame = &self.frames[self.index];
        let left = frame.events.iter().find_map(|&event| match event {
            Event::Moved { from, to, .. } if from == self.cell => Some(to),
            _ => None,
        });
        let text = match left {
            _ if frame.position.tiles[self.cell].thing == Thing::Hole => "It is a hole.".into(),
            Some(to) => format!("It is empty: its thing has just gone to {to}."),
            None if frame.phase == Phase::Idle => "It is empty: nothing can fall or slide into it.".into(),
            None => return,
        };
        self.add_reason(text, self.index);
    }

    /// Follows the cell's thing back to where it entered the game.
    pub(super) fn explain_origin(&mut self, thing: Thing) {
        let oldest = self.index.saturating_sub(MAX_LOOKBACK);
        let mut path = vec![self.cell];
        let mut motions = Vec::new();
        let mut place = self.cell;
        let mut creation = None;
        for at in (oldest..=self.index).rev() {
            let arrival = self.frames[at].events.iter().rev().find(|event| match **event {
                Event::Moved { to: cell, .. }
                | Event::Spawned { cell, .. }
                | Event::Made { cell, .. }
                | Event::Converted { cell, .. }
                | Event::Changed { cell, slot: Slot::Middle, .. }
                | Event::Struck { cell, .. } => cell == place,
                _ => false,
            });
            match arrival {
                Some(&Event::Moved { from, motion, .. }) => {
                    place = from;
                    path.push(from);
                    motions.push((motion, path[path.len() - 2]));
                }
                Some(&event) => {
                    creation = Some((at, event));
                    break;
                }
                None => {}
            }
        }
        let source = match creation {
            Some((_, Event::Spawned { .. })) => format!("came from the spawner at {place}"),
            Some((_, Event::Made { .. })) => format!("was made at {place}"),
            Some((_, Event::Converted { .. })) => {
                format!("was a plain piece at {place}, which an effect changed")
            }
            Some((_, Event::Changed { actor, .. })) => {
                format!("was put at {place} by the {}", labels::name(actor.item))
            }
            Some(_) => format!("was left at {place} by the hazard"),
            None if oldest == 0 => format!("began the game at {place}"),
            None => format!("was at {place} in frame {}", oldest + 1),
        };
        path.reverse();
        let text = format!("This {} {source}{}.", labels::name(thing), describe_route(motions));
        self.reasons.push(Reason { path, ..Reason::new(text, creation.map_or(oldest, |(at, _)| at)) });
        if let Some((at, Event::Made { group, .. })) = creation {
            self.explain_special(&self.frames[at].groups[group], at);
        }
    }
}

/// Describes a thing's route. `steps` holds each motion and the cell where it ended, latest first.
fn describe_route(mut steps: Vec<(Motion, Cell)>) -> String {
    steps.dedup_by(|earlier, later| earlier.0 == later.0 && later.0 != Motion::Swap);
    let leg = |&(motion, to): &(Motion, Cell)| match motion {
        Motion::Swap => format!("was swapped to {to}"),
        Motion::Slide => format!("slid to {to}"),
        Motion::Portal => format!("took a portal to {to}"),
        Motion::Shuffle => format!("was shuffled to {to}"),
        Motion::Conveyor => format!("was carried to {to}"),
        Motion::Effect => format!("was moved to {to}"),
        Motion::Fall => format!("fell to {to}"),
    };
    let legs = list(steps.iter().take(4).rev().map(leg));
    match steps.len() {
        0 => String::new(),
        1..=4 => format!(", then {legs}"),
        _ => format!(", and most recently {legs}"),
    }
}
