//! Text that describes frames, matches and blasts.

use cluefall_core::Area;
use cluefall_core::match3::{
    Blast, BlastKind, Cause, Element, Event, Frame, Group, Motion, Outcome, Phase, Thing,
};

/// A thing in plain words. A frame does not know its level, so this goes by the name of the thing's element.
pub(super) fn name(thing: impl Into<Thing>) -> String {
    thing.into().item().map_or("empty cell".into(), |item| Element::new(item.element).describe(item))
}

/// What a group matches by: "red".
pub(super) fn group_color(group: &Group) -> &'static str {
    group.color.map_or("colourless", |color| color.name())
}

/// The two cells of a swap's frame: "c4 and d4".
pub(super) fn swapped(frame: &Frame) -> Option<String> {
    frame.events.iter().find_map(|event| match event {
        Event::Moved { from, to, .. } => Some(format!("{} and {}", from.min(to), from.max(to))),
        _ => None,
    })
}

/// A frame's line in the event log.
pub(super) fn summary(frame: &Frame) -> String {
    let swapped = swapped(frame).unwrap_or("two pieces".into());
    let parts: Vec<String> = match frame.phase {
        Phase::Deal => vec!["the board as it was dealt".into()],
        Phase::Swap => vec![format!("the pieces at {swapped} change places")],
        Phase::SwapBack => vec![format!("the swap does nothing, so {swapped} go back")],
        Phase::Shuffle => vec!["no move is legal, so the pieces are shuffled".into()],
        Phase::Idle if frame.position.outcome == Outcome::Playing => vec!["the player's turn".into()],
        Phase::Idle => vec![format!("the game is over: {}", frame.position.outcome)],
        Phase::Match => frame.groups.iter().map(group_summary).collect(),
        Phase::Blast => {
            let verb = if frame.blasts.len() == 1 { "fires" } else { "fire" };
            vec![format!("{} {verb}", list(frame.blasts.iter().map(blast)))]
        }
        Phase::Clear | Phase::Fall | Phase::Effect | Phase::Conveyor | Phase::Hazard => tally(&frame.events),
    };
    parts.join("; ")
}

fn group_summary(group: &Group) -> String {
    let shape = group.shapes.first().map_or(String::new(), |shape| format!(", a {}", shape.name()));
    format!("{} {} at {}{shape}", group.cells.len(), group_color(group), place(group))
}

/// Joins items as "a", "a and b" or "a, b and c". A list of over four ends in "and N more".
pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > 4 {
        let rest = items.split_off(3).len();
        items.push(format!("{rest} more"));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Where a group's runs and squares are: "c2-c4 and a4-c4".
pub(super) fn place(group: &Group) -> String {
    let span = |area: &Area| format!("{}-{}", area.first(), area.last());
    list(group.runs.iter().chain(&group.squares).map(span))
}

pub(super) fn blast(blast: &Blast) -> String {
    let origin = blast.actor.cell;
    let actor = blast.actor.item.element.words();
    match (blast.kind, blast.actor.partner.map(|partner| partner.element.words())) {
        (BlastKind::Flight(target), Some(partner)) if blast.cells.len() > 1 => {
            format!("the {partner} flown from {origin} to {target}")
        }
        (BlastKind::Flight(target), _) => format!("the {actor} from {origin} to {target}"),
        (BlastKind::Color(Some(color)), _) => format!("the {actor} at {origin} taking {}", color.name()),
        (BlastKind::Roll(_), _) => format!("the {actor} rolling from {origin}"),
        (_, Some(partner)) => format!("the {actor} + {partner} at {origin}"),
        (_, None) => format!("the {actor} at {origin}"),
    }
}

pub(super) fn cause(frame: &Frame, cause: Cause) -> String {
    match cause {
        Cause::Group(index) => format!("the match at {}", place(&frame.groups[index])),
        Cause::Blast(index) => blast(&frame.blasts[index]),
        Cause::GroupSplash(index) => format!("a splash from {}", self::cause(frame, Cause::Group(index))),
        Cause::BlastSplash(index) => format!("a splash from {}", blast(&frame.blasts[index])),
        Cause::Move => "the player's move".into(),
        Cause::Collected => "the pieces that were removed".into(),
        Cause::NextWave => "the start of the wave".into(),
        Cause::Timer => "its timer".into(),
        Cause::Delivery => "its delivery".into(),
    }
}

/// Counts the common events, and names the rare ones.
fn tally(events: &[Event]) -> Vec<String> {
    let count = |is: fn(&Event) -> bool, one: &str, many: &str| {
        let count = events.iter().filter(|event| is(event)).count();
        (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
    };
    let counts = [
        count(|event| matches!(event, Event::Moved { motion: Motion::Fall, .. }), "falls", "fall"),
        count(
            |event| matches!(event, Event::Moved { motion: Motion::Conveyor, .. }),
            "is carried",
            "are carried",
        ),
        count(|event| matches!(event, Event::Spawned { .. }), "new one enters", "new ones enter"),
        count(|event| matches!(event, Event::Removed { .. }), "piece is removed", "pieces are removed"),
        count(|event| matches!(event, Event::Damaged { .. }), "layer breaks", "layers break"),
        count(|event| matches!(event, Event::Carpeted { .. }), "cell is carpeted", "cells are carpeted"),
    ];
    let named = events.iter().map(|event| match *event {
        Event::Moved { from, to, motion: Motion::Slide, .. } => {
            Some(format!("one slides from {from} to {to}"))
        }
        Event::Moved { from, to, motion: Motion::Portal, .. } => {
            Some(format!("one takes the portal from {from} to {to}"))
        }
        Event::Made { cell, thing, .. } => Some(format!("{} made at {cell}", name(thing))),
        Event::Delivered { cell, item } => Some(format!("{} delivered at {cell}", name(item))),
        Event::Unearthed { area, .. } => Some(format!("treasure found at {area}")),
        Event::Changed { cell, after, .. } => Some(format!("{} put at {cell}", name(after))),
        Event::Struck { cell, .. } => Some(format!("the hazard strikes {cell}")),
        _ => None,
    });
    counts.into_iter().chain(named).flatten().collect()
}
