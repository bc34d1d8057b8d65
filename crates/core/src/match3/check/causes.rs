//! Says why things cannot be removed, and what in the rules could supply or hurt them.

use super::cells::Cells;
use super::reach::Reachability;
use super::source::Source;
use crate::match3::{Effect, Element, Hit, Input, Level, Name, Slot};
use crate::problem::cell_list;
use crate::{Cell, Problem};

pub(super) fn with_article(title: &str) -> String {
    format!("{} {title}", if title.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// What removes pieces of one colour under a level's input.
pub(super) const fn match_noun(level: &Level) -> &'static str {
    match level.rules.input {
        Input::Swap => "match",
        Input::Collapse => "group",
        Input::Link => "path",
    }
}

/// Says why a level has no blast.
pub(super) fn no_special(level: &Level) -> String {
    match level.rules.input {
        Input::Swap => "no special can be made".into(),
        Input::Collapse | Input::Link => format!("no {} on this board earns a special", match_noun(level)),
    }
}

/// One cell of each place where the things of these sources appear, in reading order.
pub(super) fn places<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Vec<Cell> {
    let own = |it: &'a Source| it.start.iter().take(if it.element.large { 1 } else { usize::MAX });
    sources.into_iter().flat_map(own).collect::<Cells>().iter().collect()
}

/// Names things by their cells: "the crates at a1 and b1".
pub(super) fn things_at(level: &Level, name: Name, cells: &[Cell]) -> String {
    format!("the {} at {}", level.title(name, cells.len() != 1), cell_list(cells))
}

/// The names of the elements that `is_chosen` picks.
fn elements_where(level: &Level, is_chosen: impl Fn(&Element) -> bool) -> Vec<Name> {
    level.elements().iter().filter(|element| is_chosen(element)).map(|element| element.name).collect()
}

pub(super) fn plurals(level: &Level, names: &[Name], conjunction: &str) -> String {
    names.iter().map(|&name| level.title(name, true)).collect::<Vec<_>>().join(conjunction)
}

/// The other elements that put, credit or merge into what a name means.
pub(super) fn suppliers(level: &Level, name: Name) -> Vec<Name> {
    let is_meant = |other: Name| level.element(other).is_some_and(|element| element.is_called(name));
    let supplies = |effect: &Effect| match effect {
        Effect::Credit { target, .. } => is_meant(*target),
        _ => effect.makes().iter().any(|thing| thing.element().is_some_and(is_meant)),
    };
    elements_where(level, |it| {
        !it.is_called(name) && (it.all_effects().any(supplies) || it.merges_into.is_some_and(is_meant))
    })
}

/// The error for things that only other elements or one colour can hurt, if the level has too few of those.
pub(super) fn missing_means(reach: &Reachability<'_>, source: &Source, place: &str) -> Option<Problem> {
    let level = reach.level;
    let element = &source.element;
    if element.hurt_by == [Hit::Collected]
        && let Some(color) = source.item.color.single().filter(|&color| !reach.pieces(color).any())
    {
        let name = color.name();
        let message = format!("only collecting {name} harms {place}, and {name} never appears");
        return Some(Problem::error(
            "missing-color",
            message,
            format!("give {name} a weight, or use another colour"),
        ));
    }
    let damages =
        |effect: &Effect| matches!(*effect, Effect::Damage { target, .. } if element.is_called(target));
    let names = elements_where(level, |other| other.name != element.name && other.all_effects().any(damages));
    if !element.hurt_by.is_empty() || names.is_empty() {
        return None;
    }
    let means = plurals(level, &names, " or ");
    let lack = match source.hits.short_of(source.layers())? {
        0 if names.iter().all(|&name| reach.called(name).next().is_none()) => "the level has none".into(),
        0 => "none of them can ever do so".into(),
        hits => format!("the level has enough for only {hits} of {} layers", source.layers()),
    };
    let message = format!("only {means} harm {place}, and {lack}");
    Some(Problem::error("missing-element", message, format!("paint or drop more {means}")))
}

/// The error for things that a goal needs gone, and that never go. `place` names them.
pub(super) fn out_of_reach(reach: &Reachability<'_>, stuck: &[&Source], place: &str) -> Problem {
    let lies_over = |shield: &&Source, source: &Source| {
        let cells = if shield.element.slot == Slot::Over { reach.covered } else { reach.blocked };
        shield.element.slot < source.element.slot
            && shield.is_permanent()
            && shield.start.overlaps(source.start & cells)
    };
    let of_shield = |source: &Source| {
        let mut shields = reach.sources.iter().filter(|shield| lies_over(shield, source));
        shields.find_map(|it| {
            missing_means(reach, it, &format!("the {} over {place}", it.element.shown_title()))
        })
    };
    if let Some(problem) =
        stuck.iter().find_map(|it| missing_means(reach, it, place).or_else(|| of_shield(it)))
    {
        return problem;
    }
    if !reach.has_blasts() && stuck.iter().all(|source| source.element.hurt_by == [Hit::Blast]) {
        let message = format!("only a blast harms {place}, and {}", no_special(reach.level));
        return Problem::error("no-blast", message, "choose rules that make specials, or paint or drop some");
    }
    Problem::error(
        "out-of-reach",
        format!("nothing can reach {place}"),
        "open a way for pieces to match there, or remove it",
    )
}
