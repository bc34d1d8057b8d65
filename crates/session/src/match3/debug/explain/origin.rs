//! Explains where a cell's thing came from, or why the cell is empty.

use cluefall_core::Cell;
use cluefall_core::match3::{Action, Event, Motion, Phase, Slot, Thing};

use super::{CellExplainer, MAX_LOOKBACK, Reason, is_enclosed};
use crate::match3::labels::list;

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

    /// Follows the thing in one slot of the cell back to where it entered the game. Of a cover or an underlay that was
    /// painted, it says nothing.
    pub(super) fn explain_origin(&mut self, slot: Slot, thing: Thing) {
        let level = self.level;
        let oldest = self.index.saturating_sub(MAX_LOOKBACK);
        let mut path = vec![self.cell];
        let mut motions = Vec::new();
        let mut creation = None;
        for at in (oldest..=self.index).rev() {
            let frame = &self.frames[at];
            let mut events = frame.events.iter().rev().peekable();
            while let Some(&event) = events.find(|event| arrival(event, slot) == path.last().copied()) {
                let Event::Moved { from, to, motion } = event else {
                    creation = Some((at, event));
                    break;
                };
                path.push(from);
                motions.push(Step {
                    motion,
                    to,
                    is_submerged: level.is_submerged(to, frame.position.liquid),
                });
                // Only the moves of an `Effect` frame happen one pair after another.
                if frame.phase != Phase::Effect {
                    break;
                }
                events.next_if(
                    |other| matches!(other, Event::Moved { from: a, to: b, .. } if (*a, *b) == (to, from)),
                );
            }
            if creation.is_some() {
                break;
            }
        }
        path.reverse();
        let place = path[0];
        let is_put = matches!(creation, Some((_, Event::Changed { .. })));
        let motions = describe_motions(motions, is_put);
        let source = match creation {
            Some((at, Event::Spawned { .. } | Event::Layered { .. }))
                if level.paths_with_liquid(self.frames[at].position.liquid).spawners.contains(&place) =>
            {
                format!("came from the spawner at {place}")
            }
            Some((_, Event::Spawned { .. })) => {
                format!("appeared at {place}, under something that cannot fall")
            }
            Some((_, Event::Made { .. })) => format!("was made at {place}"),
            Some((at, Event::Converted { thing, .. })) if is_enclosed(level, &self.frames[at], thing) => {
                format!("was converted from a plain piece at {place}, inside a loop")
            }
            Some((_, Event::Converted { .. })) => format!("was converted from a plain piece at {place}"),
            Some((at, event)) if let Some(action) = Action::of(level, &self.frames[at], event) => {
                let place = if place == self.cell { "here".into() } else { format!("at {place}") };
                format!(
                    "came from {}, which put it {place} {}",
                    action.subject(level),
                    action.occasion(level)
                )
            }
            Some(_) => format!("was left at {place} by the hazard"),
            None if slot != Slot::Middle => return,
            None if oldest == 0 && self.frames[0].phase == Phase::Board => {
                format!("began board {} at {place}", self.frames[0].position.board + 1)
            }
            None if oldest == 0 => format!("began the game at {place}"),
            None => format!("was at {place} in frame {}", self.first + oldest + 1),
        };
        let text = format!("This {} {source}{motions}.", level.describe(thing));
        self.reasons.push(Reason { path, ..Reason::new(text, creation.map_or(oldest, |(at, _)| at)) });
        if let Some((at, Event::Made { group, .. })) = creation {
            self.explain_special(&self.frames[at].groups[group], at);
        }
    }
}

/// The cell where an event brings a thing into a slot. To recolour or heal a thing does not.
fn arrival(event: &Event, slot: Slot) -> Option<Cell> {
    match *event {
        Event::Moved { to, .. } => (slot != Slot::Under).then_some(to),
        Event::Layered { cell, slot: filled, .. } => (filled == slot).then_some(cell),
        Event::Changed { cell, slot: changed, before, after, .. } => {
            let is_new = before.map(|item| item.element) != after.map(|item| item.element);
            (changed == slot && is_new).then_some(cell)
        }
        Event::Spawned { cell, .. }
        | Event::Made { cell, .. }
        | Event::Converted { cell, .. }
        | Event::Struck { cell, .. } => (slot == Slot::Middle).then_some(cell),
        _ => None,
    }
}

/// One motion of a thing, and the cell where it ended.
struct Step {
    motion: Motion,
    to: Cell,
    is_submerged: bool,
}

/// Describes a thing's motions, which are given latest first.
fn describe_motions(mut steps: Vec<Step>, is_own_sentence: bool) -> String {
    let kind = |step: &Step| (step.motion, step.motion == Motion::Fall && step.is_submerged);
    steps.dedup_by(|earlier, later| kind(earlier) == kind(later) && later.motion != Motion::Swap);
    let leg = |&Step { motion, to, is_submerged }: &Step| match motion {
        Motion::Fall if is_submerged => format!("rose to {to}"),
        Motion::Swap => format!("was swapped to {to}"),
        Motion::Slide => format!("slid to {to}"),
        Motion::Portal => format!("took a portal to {to}"),
        Motion::Shuffle => format!("was shuffled to {to}"),
        Motion::Conveyor => format!("was carried to {to}"),
        Motion::Effect => format!("changed places to {to}"),
        Motion::Walk => format!("walked to {to}"),
        Motion::Fall => format!("fell to {to}"),
    };
    let legs = list(steps.iter().take(4).rev().map(leg));
    match steps.len() {
        0 => String::new(),
        1..=4 if is_own_sentence => format!(". It then {legs}"),
        _ if is_own_sentence => format!(". Most recently it {legs}"),
        1..=4 => format!(", then {legs}"),
        _ => format!(", and most recently {legs}"),
    }
}
