//! What the generator reads from an element's definition: how to place it, what it needs, and what it yields.

use std::sync::Arc;

use cluefall_core::match3::{
    ColorRule, Effect, Element, Hit, Input, Level, Name, Role, Slot, Thing, Trigger, Zone,
};

/// Roughly how often a player hits each of a few things that the goal depends on.
const HITS_PER_MOVE: f64 = 0.45;

/// How a mechanic is laid out on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    Track,
    /// At the start of a route of its own.
    Route,
    Rectangles,
    /// Near the top of a column.
    Top,
    /// Single cells, apart from each other.
    Spots,
    Shapes,
    /// As `Shapes`, but starting small, since each cell does much.
    SmallShapes,
    Walls,
}

pub(super) fn style(element: &Element) -> Style {
    let is_stubborn = element.hurt_by.iter().all(|&hit| hit == Hit::Blast);
    match element.role {
        Role::Deliverable if element.walks => Style::Route,
        Role::Deliverable => Style::Top,
        Role::Plain | Role::Piece | Role::Special => Style::Spots,
        Role::Obstacle if element.large => Style::Rectangles,
        Role::Obstacle if element.slot == Slot::Middle && acts_on_others(element) => Style::Spots,
        Role::Obstacle if is_stubborn || element.all_effects().next().is_some() => Style::SmallShapes,
        Role::Obstacle => Style::Shapes,
    }
}

/// Whether it does more than heal, spread or hurt its own kind, so that a few of it make a level.
pub(super) fn acts_on_others(element: &Element) -> bool {
    element.all_effects().any(|effect| match effect {
        Effect::Heal { .. } | Effect::Recolor { area: Zone::Here, .. } => false,
        Effect::Damage { target, .. } => !element.is_called(*target),
        Effect::Put { things, area, .. } => *area == Zone::Here || !are_all(things, element.name),
        _ => true,
    })
}

fn are_all(things: &[Thing], name: Name) -> bool {
    things.iter().all(|thing| thing.element() == Some(name))
}

/// The most layers that a level can give it. Layers that are colours cannot be set.
pub(super) fn max_layers(element: &Element) -> u8 {
    if matches!(element.color, ColorRule::Each(_)) { 1 } else { element.most_layers() }
}

/// Whether it puts another of itself in its place when it is removed.
pub(super) fn comes_back(element: &Element) -> bool {
    let is_back = |it: &Effect| matches!(it, Effect::Put { things, area: Zone::Here, .. } if are_all(things, element.name));
    element.on_removed.iter().any(is_back)
}

/// For an element that no hit hurts, the first other one that damages it.
pub(super) fn opener(level: &Level, element: &Element) -> Option<Arc<Element>> {
    let damages =
        |effect: &Effect| matches!(*effect, Effect::Damage { target, .. } if element.is_called(target));
    let mut others = level.rules.elements.iter().filter(|other| other.name != element.name);
    others.find(|other| element.hurt_by.is_empty() && other.all_effects().any(damages)).cloned()
}

/// For an element that only a blast hurts, the special to drop where no tap or path earns one.
pub(super) fn dropped_special(level: &Level, element: &Element) -> Option<Arc<Element>> {
    let rules = &level.rules;
    if rules.input == Input::Swap || !rules.rewards.is_empty() || element.hurt_by != [Hit::Blast] {
        return None;
    }
    let blasts = |it: &Element| it.on_removed.iter().any(|effect| matches!(effect, Effect::Blast { .. }));
    let specials = rules.elements.iter().filter(|it| it.role == Role::Special && it.falls && blasts(it));
    specials
        .min_by_key(|it| Some(it.name) != rules.enclosed)
        .filter(|_| element.role == Role::Obstacle)
        .cloned()
}

/// The rows by which its effects raise the liquid, which is below 0 if they lower it.
pub(super) fn liquid_change(element: &Element) -> i32 {
    element.all_effects().map(|it| if let Effect::RaiseLiquid { rows } = *it { rows.into() } else { 0 }).sum()
}

/// Whether the player can take it off the board.
pub(super) fn is_removable(level: &Level, element: &Element) -> bool {
    let lasts =
        element.hurt_by.is_empty() && element.role != Role::Special && opener(level, element).is_none();
    !lasts && !element.is_hurt_by(Hit::NextWave)
}

/// Whether each of its things has a timer that runs for several moves.
pub(super) fn has_long_timer(element: &Element) -> bool {
    element.has_own_timer() && element.every > 1
}

/// Whether a shorter timer helps the player.
pub(super) fn has_helpful_timer(element: &Element) -> bool {
    let helps =
        |it: &Effect| it.is_hit() || matches!(it, Effect::Credit { .. } | Effect::AddMoves { amount: 1.. });
    element.on_timer.iter().all(helps)
}

/// What an element is there to give.
pub(super) struct Yield {
    pub(super) element: Name,
    /// How many one thing gives in all; `None` if it goes on giving.
    pub(super) most: Option<u32>,
    /// Roughly how many one thing gives for each move; `None` if that does not depend on the things painted.
    pub(super) per_move: Option<f64>,
}

/// What an element credits, puts for a goal, or merges into in the end. One that lasts yields whatever it puts.
pub(super) fn yield_of(level: &Level, element: &Element) -> Option<Yield> {
    let merges = std::iter::successors(element.merges_into, |&name| level.element(name)?.merges_into);
    if let Some(last) = merges.take(Level::MAX_ELEMENTS).last() {
        return Some(Yield { element: last, most: None, per_move: None });
    }
    let goes_on = comes_back(element) || (element.role == Role::Obstacle && !is_removable(level, element));
    let is_countable = |name: &Name| {
        let can_count = |it: Arc<Element>| it.role == Role::Deliverable || is_removable(level, &it);
        *name != element.name && level.element(*name).is_some_and(can_count)
    };
    let effects =
        Trigger::ALL.into_iter().flat_map(|it| element.effects(it).iter().map(move |effect| (it, effect)));
    let mut yields = effects.filter_map(|(trigger, effect)| {
        let (name, count) = match *effect {
            Effect::Credit { target, count } => (target, count),
            Effect::Put { ref things, count, only_needed, .. } if only_needed || goes_on => {
                (things.first()?.element().filter(is_countable)?, count.max(1))
            }
            _ => return None,
        };
        let times = if trigger == Trigger::Hit { element.layers } else { 1 };
        let most = (!goes_on && trigger != Trigger::Timer).then(|| u32::from(count) * u32::from(times));
        let per_move = match trigger {
            Trigger::Timer => None,
            _ => Some(
                (f64::from(count) * f64::from(times) / f64::from(element.layers)).min(1.0) * HITS_PER_MOVE,
            ),
        };
        Some(Yield { element: name, most, per_move })
    });
    yields.next()
}

/// The obstacles that an element leaves behind when it is hit or removed, if it always leaves the same.
pub(super) fn leftovers(level: &Level, element: &Element) -> Vec<Arc<Element>> {
    let left = element.on_hit.iter().chain(&element.on_removed).filter_map(|effect| {
        let things = effect.makes();
        level.element_of(*things.first()?).filter(|it| it.role == Role::Obstacle && are_all(&things, it.name))
    });
    left.collect()
}
