//! What format 1 can hold. A file that needs no more is written in it, so that earlier releases still read it.

use cluefall_core::match3::built_in::{self, CHEST, INGREDIENT, JELLY, LINE, LOCK};
use cluefall_core::match3::{
    Element, Goal, Input, Item, Large, Level, Move, Name, Role, Rules, Slot, Thing, Tile,
};

/// The `format` to write.
pub(crate) const fn lowest_format(fits_format_1: bool) -> u8 {
    if fits_format_1 { 1 } else { 2 }
}

/// The layers of an item of `element` that has nothing else of its own, so that a number can stand for it.
pub(crate) fn plain_layers(item: Option<Item>, element: Name) -> Option<u8> {
    item.filter(|&item| item.layers > 0 && item == Item::new(element).with_layers(item.layers))
        .map(|item| item.layers)
}

/// The layers of a large thing that a field `chests` can hold. Any other goes in `large`.
pub fn chest_layers(large: &Large) -> Option<u8> {
    plain_layers(Some(large.item), CHEST)
}

/// Splits a level's large things, in their order, into those for `chests` and those for `large`.
pub(crate) fn split_chests(large: &[Large]) -> (&[Large], &[Large]) {
    large.split_at(large.iter().take_while(|large| chest_layers(large).is_some()).count())
}

/// The built-in element with this name.
pub(crate) fn classic_element(name: Name) -> Option<&'static Element> {
    built_in::classic().element(name).map(|element| &**element)
}

/// Whether a thing's token is a short one such as `x2`, and does not start with its element's name.
pub(crate) fn has_short_token(thing: Thing) -> bool {
    thing.element().is_none_or(|name| !thing.to_string().starts_with(name.as_str()))
}

fn allows_item(item: Item) -> bool {
    classic_element(item.element).is_some_and(|element| element.item_flaw(item).is_none())
}

/// Whether its `board` has a token for a thing.
pub(crate) fn holds_thing(thing: Thing) -> bool {
    let Thing::Item(item) = thing else { return true };
    allows_item(item) && has_short_token(thing)
}

/// Whether a number in its `jelly` or `locks` can stand for an item.
pub(crate) fn holds_layers(item: Item, element: Name) -> bool {
    plain_layers(Some(item), element).is_some() && allows_item(item)
}

fn is_built_in_with(thing: Thing, has_traits: impl Fn(&Element) -> bool) -> bool {
    holds_thing(thing) && thing.element().and_then(classic_element).is_some_and(has_traits)
}

fn is_blocker(element: &Element) -> bool {
    element.role == Role::Obstacle && element.slot == Slot::Middle
}

fn holds_goal(goal: Goal) -> bool {
    match goal {
        Goal::Collect(..) | Goal::Treasures | Goal::Score(_) | Goal::Cover(_) => true,
        Goal::Clear(name) => classic_element(name).is_some_and(|it| it.role == Role::Obstacle),
        Goal::Break(name, _) => classic_element(name).is_some_and(is_blocker),
        Goal::Deliver(name, _) => name == INGREDIENT,
        Goal::Fire(name, _) => {
            name == LINE
                || classic_element(name).is_some_and(|it| it.role == Role::Special && !it.is_called(LINE))
        }
    }
}

fn holds_tile(level: &Level, tile: &Tile) -> bool {
    let is_bare = tile.thing.item().is_some_and(|item| item == Item::new(item.element));
    let thing = level.custom_of(tile.thing).filter(|_| is_bare).map_or(tile.thing, |custom| custom.acts_as);
    let is_piece = || is_built_in_with(thing, |element| element.role.is_piece());
    holds_thing(thing)
        && tile.under.is_none_or(|item| holds_layers(item, JELLY))
        && tile.over.is_none_or(|item| holds_layers(item, LOCK) && is_piece())
}

/// Whether it holds a level and the name of its rules. A Rules file has its own format.
pub(crate) fn holds_level(level: &Level) -> bool {
    let is_spawnable = |thing: Thing| is_built_in_with(thing, Element::is_movable);
    let left = level.hazard.and_then(|hazard| hazard.leaves);
    let names_rules_of = |input: Input| input.default_rules().eq_ignore_ascii_case(level.rules_name.trim());
    !names_rules_of(Input::Collapse)
        && !names_rules_of(Input::Link)
        && level.later_boards.is_empty()
        && level.routes.is_empty()
        && level.liquid == 0
        && level.conveyors.is_empty()
        && level.regions.is_empty()
        && level.tiles.iter().all(|(_, tile)| holds_tile(level, tile))
        && level.large.iter().all(|large| holds_layers(large.item, CHEST))
        && level.goals.iter().all(|&goal| holds_goal(goal))
        && level.queues.values().flatten().all(|&thing| is_spawnable(thing))
        && level.drops.iter().all(|drop| drop.every.is_none() && is_spawnable(drop.thing))
        && left.is_none_or(|thing| is_built_in_with(thing, |element| is_blocker(element) && !element.large))
}

/// Whether it holds a rule set.
pub(crate) fn holds_rules(rules: &Rules) -> bool {
    let mut nearest = Rules::default();
    nearest.rewards.clone_from(&rules.rewards);
    nearest.colored_specials = rules.colored_specials;
    nearest.tap = rules.tap;
    nearest.bomb = rules.bomb;
    nearest.slide = rules.slide;
    nearest.score = rules.score;
    nearest == *rules && rules.rewards.iter().all(|reward| reward.short_name().is_some())
}

/// Whether its replays have a notation for a move.
pub(crate) const fn holds_move(chosen: &Move) -> bool {
    matches!(chosen, Move::Swap(..) | Move::Tap(_))
}
