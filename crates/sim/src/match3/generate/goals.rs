//! Chooses a generated level's goals from what is on its board.

use std::collections::BTreeSet;
use std::sync::Arc;

use cluefall_core::match3::{Element, Goal, Hit, Input, Level, Name, Role, Slot, Thing};

use super::mechanic::Mechanic;
use super::settings::GeneratorSettings;
use super::traits::{comes_back, is_removable, leftovers, yield_of};

const MAX_GOALS: usize = 4;
const PERCENT_TO_CARPET: u32 = 70;
/// A goal starts at one for this many moves: of a dropped piece, of what a timer yields, and of what is merged.
const MOVES_PER_PIECE: u32 = 4;
const MOVES_PER_YIELD: u32 = 2;
const MOVES_PER_MERGE: u32 = 8;

/// A level that would have no goal asks for this many of each of two colours for each move.
const fn collected_per_move(input: Input) -> u32 {
    match input {
        Input::Swap => 2,
        // No cascade adds to what a move takes.
        Input::Collapse | Input::Link => 1,
    }
}

/// Returns the template's goals that need nothing placed, scaled by `goal_percent` percent, and then goals for what is
/// placed, of a size for so many `moves`.
pub(super) fn for_content(
    level: &Level,
    settings: &GeneratorSettings,
    moves: u32,
    goal_percent: u32,
) -> Vec<Goal> {
    let scaled =
        |count: u32| (u64::from(count) * u64::from(goal_percent) / 100).clamp(1, u32::MAX.into()) as u32;
    let own = level.goals.iter().filter(|&&goal| is_layout_independent(level, goal));
    let mut goals: Vec<_> = own.map(|&goal| with_count(goal, scaled)).collect();

    let painted = painted_elements(level);
    let is_asked_for = |element: &&Arc<Element>| {
        !element.role.is_piece() || settings.mechanics.contains_key(&Mechanic::Element(element.name))
    };
    let placed = || painted.iter().filter(is_asked_for);
    let mut more: Vec<Goal> =
        placed().filter_map(|element| counted_goal(level, element, moves, scaled)).collect();
    let carpeted = Mechanic::Carpet.cells(level).count();
    if carpeted > 0 {
        let bare = (level.cells().count() - carpeted) as u32;
        more.push(Goal::Cover(scaled(bare * PERCENT_TO_CARPET / 100).min(bare)));
    }
    more.extend((!level.treasures.is_empty()).then_some(Goal::Treasures));
    let only_hides = |element: &Element| element.slot == Slot::Under && !level.treasures.is_empty();
    let is_a_goal =
        |it: &Element| can_be_cleared(level, it) && !only_hides(it) && yield_of(level, it).is_none();
    for element in placed().filter(|it| is_a_goal(it)) {
        let left = leftovers(level, element).into_iter().filter(|it| can_be_cleared(level, it));
        more.extend([Arc::clone(element)].into_iter().chain(left).map(|it| Goal::Clear(it.name)));
    }
    for goal in more {
        let is_new = goal.target().is_none() || goals.iter().all(|other| other.target() != goal.target());
        let is_needed = matches!(goal, Goal::Deliver(..) | Goal::Cover(_));
        if is_new && (goals.len() < MAX_GOALS || is_needed) {
            goals.push(goal);
        }
    }

    if goals.is_empty() {
        let wanted = scaled(moves * collected_per_move(level.rules.input));
        goals.extend(level.colors.iter().take(2).map(|(color, _)| Goal::Collect(color, wanted)));
    }
    goals
}

/// The elements on the board, those that make the best goals first. A custom thing counts as what it acts as.
fn painted_elements(level: &Level) -> Vec<Arc<Element>> {
    let items = level.tiles.iter().flat_map(|(_, tile)| tile.items());
    let names: BTreeSet<Name> =
        items.filter_map(|(_, it)| level.without_custom(it.into()).element()).collect();
    let mut elements: Vec<_> =
        level.rules.elements.iter().filter(|it| names.contains(&it.name)).cloned().collect();
    elements.sort_by_key(|element| {
        let is_splashed = element.is_hurt_by(Hit::Splash) || element.is_hurt_by(Hit::OwnSplash);
        let is_idle = element.all_effects().next().is_none();
        (
            element.slot != Slot::Under,
            !element.large,
            is_idle,
            element.slot == Slot::Over,
            is_splashed,
            element.falls,
        )
    });
    elements
}

/// The goal for a number of what an element yields, or of the element itself if it is delivered or keeps coming.
fn counted_goal(level: &Level, element: &Element, moves: u32, scaled: impl Fn(u32) -> u32) -> Option<Goal> {
    let painted = match element.large {
        true => level.large.iter().filter(|large| large.item.element == element.name).count(),
        false => {
            let items = level.tiles.iter().flat_map(|(_, tile)| tile.items());
            items.filter(|(_, it)| level.without_custom((*it).into()).element() == Some(element.name)).count()
        }
    } as u32;
    let keeps_coming = is_spawned(level, element.name);
    let (name, count) = match (element.role, yield_of(level, element)) {
        (Role::Deliverable, _) if keeps_coming => (element.name, scaled(painted + painted.div_ceil(2))),
        (Role::Deliverable, _) => (element.name, painted),
        (_, Some(given)) => {
            let moves_each = if element.merges_into.is_some() { MOVES_PER_MERGE } else { MOVES_PER_YIELD };
            let most = given.most.filter(|_| !keeps_coming).map_or(u32::MAX, |each| each * painted);
            let by_rate =
                given.per_move.map(|rate| (rate * f64::from(moves) * f64::from(painted)).ceil() as u32);
            (given.element, scaled(by_rate.unwrap_or(moves.div_ceil(moves_each))).min(most))
        }
        (role, None) if comes_back(element) || (role.is_piece() && keeps_coming) => {
            is_removable(level, element).then(|| (element.name, scaled(moves.div_ceil(MOVES_PER_PIECE))))?
        }
        (_, None) => return None,
    };
    Some(match level.element(name)?.role {
        Role::Deliverable => Goal::Deliver(name, count),
        Role::Special => Goal::Fire(name, count),
        Role::Plain | Role::Piece | Role::Obstacle => Goal::Break(name, count),
    })
}

fn can_be_cleared(level: &Level, element: &Element) -> bool {
    is_removable(level, element)
        && element.role != Role::Deliverable
        && element.merges_into.is_none()
        && !is_spawned(level, element.name)
        && !is_renewed(level, element.name)
}

/// Returns the goal with its count changed, if it has one.
pub(super) fn with_count(goal: Goal, change: impl Fn(u32) -> u32) -> Goal {
    match goal {
        Goal::Score(points) => Goal::Score(change(points).div_ceil(100).saturating_mul(100)),
        _ => goal.count().map_or(goal, |count| goal.with_count(change(count))),
    }
}

/// Whether a template's goal can be met whatever the generator places on the board.
fn is_layout_independent(level: &Level, goal: Goal) -> bool {
    let is_piece_in_play =
        |name| level.elements_in_play().iter().any(|it| it.is_called(name) && it.role.is_piece());
    match goal {
        // A template that was made for swaps may ask for a special that no tap or path earns.
        Goal::Fire(name, _) => level.rules.input == Input::Swap || is_piece_in_play(name),
        Goal::Collect(..) | Goal::Score(_) => true,
        Goal::Deliver(name, _) | Goal::Break(name, _) => is_spawned(level, name) || is_piece_in_play(name),
        Goal::Clear(name) => is_piece_in_play(name),
        Goal::Treasures | Goal::Cover(_) => false,
    }
}

/// Whether a goal has a count that can change while the board stays as it is.
pub(super) fn has_free_count(level: &Level, goal: Goal) -> bool {
    let is_yielded = |name| {
        let yields = painted_elements(level).into_iter().filter_map(|element| yield_of(level, &element));
        yields.filter_map(|it| level.element(it.element)).any(|element| element.is_called(name))
    };
    let is_supplied = |name| is_renewed(level, name) || is_yielded(name);
    goal.count().is_some() && (is_layout_independent(level, goal) || goal.target().is_none_or(is_supplied))
}

fn means(level: &Level, name: Name, thing: Thing) -> bool {
    level.element_of(thing).is_some_and(|element| element.is_called(name))
}

/// Whether drops or the hazard keep bringing what a name means.
fn is_spawned(level: &Level, name: Name) -> bool {
    let dropped = level.drops.iter().map(|drop| drop.thing);
    dropped.chain(level.hazard.and_then(|hazard| hazard.leaves)).any(|thing| means(level, name, thing))
}

/// Whether a painted thing that never goes for good keeps putting what a name means.
fn is_renewed(level: &Level, name: Name) -> bool {
    let puts_it =
        |it: &Element| it.all_effects().flat_map(|it| it.makes()).any(|thing| means(level, name, thing));
    let lasts = |it: &Element| comes_back(it) || (it.role == Role::Obstacle && !is_removable(level, it));
    let is_painted = |it: &Element| Mechanic::Element(it.name).cells(level).next().is_some();
    level.rules.elements.iter().any(|element| lasts(element) && puts_it(element) && is_painted(element))
}
