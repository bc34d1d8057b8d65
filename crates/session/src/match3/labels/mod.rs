//! Words for the things, matches, blasts and causes of a frame.

mod summary;

use cluefall_core::Area;
use cluefall_core::match3::{
    Actor, Blast, BlastKind, BoosterUse, Cause, Event, Frame, Group, Input, Level, Name, Thing,
};

pub(super) use summary::summary;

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

/// A number with its noun: "1 move", "3 moves".
pub(super) fn counted(count: impl Into<u32>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The two cells of a swap's frame: "c4 and d4".
pub(super) fn swapped(frame: &Frame) -> Option<String> {
    frame.events.iter().find_map(|event| match event {
        Event::Moved { from, to, .. } => Some(format!("{} and {}", from.min(to), from.max(to))),
        _ => None,
    })
}

/// What a group is called: "match", "group", "path" or "loop".
pub(super) const fn group_noun(level: &Level, group: &Group) -> &'static str {
    match level.rules.input {
        _ if group.is_loop => "loop",
        Input::Swap => "match",
        Input::Collapse => "group",
        Input::Link => "path",
    }
}

/// Names a group: "the match at c2-c4", "the path at a1 and b1", or "the red loop".
pub(super) fn group(level: &Level, group: &Group) -> String {
    match (group.is_loop, group.color) {
        (true, Some(color)) => format!("the {} loop", color.name()),
        (true, None) => "the loop".into(),
        (false, _) => format!("the {} at {}", group_noun(level, group), place(level, group)),
    }
}

/// "The hammer booster", with a small letter.
pub(super) fn booster(level: &Level, name: Name) -> String {
    let title = level.rules.booster(name).map_or_else(|| name.words(), |it| level.booster_title(it));
    format!("the {title} booster")
}

/// Where a group's runs and squares are, "c2-c4 and a4-c4", or its cells if it is a drawn shape, a tapped group
/// or a path.
pub(super) fn place(level: &Level, group: &Group) -> String {
    let span = |area: &Area| format!("{}-{}", area.first(), area.last());
    let spans: Vec<String> = group.runs.iter().chain(&group.squares).map(span).collect();
    if spans.is_empty() || level.rules.input != Input::Swap { list(&group.cells) } else { list(spans) }
}

/// What a group matches by, "red" or "seed", given the frame that found it.
pub(super) fn group_kind(level: &Level, found: &Frame, group: &Group) -> String {
    let by_element = || level.describe(found.position.tiles[group.key_cell()].thing);
    group.color.map_or_else(by_element, |color| color.name().into())
}

/// A thing's title, with no colour.
pub(super) fn title(level: &Level, thing: impl Into<Thing>) -> String {
    let thing = thing.into();
    thing.element().map_or_else(|| level.describe(thing), |name| level.title(name, false))
}

fn actor_title(level: &Level, actor: Actor) -> String {
    let partner = actor.partner.map(|partner| format!(" + {}", title(level, partner)));
    title(level, actor.item) + &partner.unwrap_or_default()
}

pub(super) fn blast(level: &Level, blast: &Blast) -> String {
    let origin = blast.actor.cell;
    if let Some(name) = blast.actor.booster {
        let is_aimed = level.rules.booster(name).is_some_and(|it| it.used == BoosterUse::OnCell);
        return booster(level, name) + &if is_aimed { format!(" at {origin}") } else { String::new() };
    }
    let actor = actor_title(level, blast.actor);
    match (blast.kind, blast.actor.partner) {
        (BlastKind::Flight(target), Some(partner)) if blast.cells.len() > 1 => {
            format!("the {} flown from {origin} to {target}", title(level, partner))
        }
        (BlastKind::Flight(target), _) => {
            format!("the {} from {origin} to {target}", title(level, blast.actor.item))
        }
        (BlastKind::Color(Some(color)), _) => format!("the {actor} at {origin} taking {}", color.name()),
        (BlastKind::Roll(_), _) => format!("the {actor} rolling from {origin}"),
        (BlastKind::Area(_) | BlastKind::Color(None) | BlastKind::Damage(_), _) => {
            format!("the {actor} at {origin}")
        }
    }
}

pub(super) fn cause(level: &Level, frame: &Frame, cause: Cause) -> String {
    let group = |index: usize| group(level, &frame.groups[index]);
    match cause {
        Cause::Group(index) => group(index),
        Cause::Blast(index) => blast(level, &frame.blasts[index]),
        Cause::GroupSplash(index) => format!("a splash from {}", group(index)),
        Cause::BlastSplash(index) => format!("a splash from {}", blast(level, &frame.blasts[index])),
        Cause::Move => "the player's move".into(),
        Cause::Collected => "the pieces collected in this wave".into(),
        Cause::NextWave => "the start of the wave".into(),
        Cause::Timer => "its timer".into(),
        Cause::Delivery => "its delivery".into(),
        Cause::Booster => "the player".into(),
    }
}
