//! Decides which brushes and goals a Game file hides, and what it calls them.

use cluefall_core::match3::{Element, Goal, Item, Level, Name, Role, Rules, Thing};
use cluefall_files::game::ElementKey;
use cluefall_session::match3::Brush;

use crate::style::game_config::ActiveGameConfig;

/// Returns a copy of a level that also declares each custom thing of the Game file.
pub(super) fn with_game_customs(config: &ActiveGameConfig, level: &Level) -> Level {
    let mut level = level.clone();
    config.game().custom.iter().for_each(|custom| _ = level.add_custom(custom.thing.clone()));
    level
}

pub(super) fn offers(config: &ActiveGameConfig, level: &Level, brush: Brush) -> bool {
    config.has_mechanic(match brush {
        Brush::Thing(_) | Brush::Layer(..) | Brush::Large(..) => {
            let element = brush.thing().and_then(|thing| level.element_of(thing));
            return element.is_none_or(|element| offers_with_its_parts(config, &element));
        }
        Brush::Exit(_) => {
            let mut deliverables =
                level.elements().into_iter().filter(|it| it.role == Role::Deliverable && !it.walks);
            return deliverables.any(|element| offers_element(config, element.name));
        }
        Brush::Route(_) => {
            let is_offered = |it: &Element| it.walks && offers_with_its_parts(config, it);
            return !level.routes.is_empty() || level.elements().iter().any(|element| is_offered(element));
        }
        Brush::Wall(_) => "walls",
        Brush::Treasure(_) => "treasures",
        Brush::Carpet(_) => "carpet",
        Brush::Flow(_) => "flow",
        Brush::Portal(_) => "portals",
        Brush::Conveyor(_) => "conveyors",
        Brush::Region(_) => "regions",
        Brush::Spawner(_) | Brush::Supply(_) => return true,
    })
}

/// Whether a board's liquid can be set. It cannot in a game that hides liquid, or every element that would raise it.
pub(super) fn offers_liquid(config: &ActiveGameConfig, level: &Level) -> bool {
    let mut elements = level.rules.elements.iter().chain(&Rules::library().elements);
    level.liquid > 0
        || elements.any(|element| element.raises_liquid() && offers_with_its_parts(config, element))
}

/// Whether an element is offered, and so is any route or liquid that it needs.
fn offers_with_its_parts(config: &ActiveGameConfig, element: &Element) -> bool {
    offers_element(config, element.name)
        && (!element.walks || config.has_mechanic("routes"))
        && (!element.raises_liquid() || config.has_mechanic("liquid"))
}

pub(crate) fn offers_element(config: &ActiveGameConfig, name: Name) -> bool {
    !config.game().hides_element(name)
}

/// Whether a goal is offered. That of a hidden element still is, if a custom thing acts as it.
pub(super) fn offers_goal(config: &ActiveGameConfig, goal: Goal) -> bool {
    let has_stand_in = |name| config.game().custom.iter().any(|it| it.thing.acts_as.element() == Some(name));
    match goal {
        Goal::Treasures => config.has_mechanic("treasures"),
        Goal::Cover(_) => config.has_mechanic("carpet"),
        _ => goal.target().is_none_or(|name| offers_element(config, name) || has_stand_in(name)),
    }
}

/// Returns the Game file's name for what a brush paints, or else the one that the rules give it.
pub(super) fn name_of(config: &ActiveGameConfig, level: &Level, brush: Brush) -> String {
    own_name_of(config, level, brush).unwrap_or_else(|| brush.name(level))
}

/// Returns the Game file's name for an element, or else its title.
pub(super) fn title_of(config: &ActiveGameConfig, level: &Level, name: Name) -> String {
    own_name_of_element(config, level, name).unwrap_or_else(|| level.title(name, false))
}

/// Returns the Game file's name for an element's usual thing, if it has one.
pub(super) fn own_name_of_element(config: &ActiveGameConfig, level: &Level, name: Name) -> Option<String> {
    own_name_of(config, level, Brush::Thing(Item::new(name).into()))
}

fn own_name_of(config: &ActiveGameConfig, level: &Level, brush: Brush) -> Option<String> {
    let key = match brush {
        Brush::Carpet(_) => Some(ElementKey::Carpet),
        Brush::Flow(way) => Some(ElementKey::Flow(way)),
        Brush::Spawner(_) => Some(ElementKey::Spawner),
        Brush::Exit(_) => Some(ElementKey::Exit),
        _ => brush.thing().map(|thing| key_of(level, thing)),
    };
    let game = config.game();
    let custom = brush.thing().and_then(Thing::element).and_then(|name| game.custom_thing_named(name));
    custom.map(|custom| custom.title()).or_else(|| game.own_name(key?)).map(Into::into)
}

/// Returns the key under which a Game file names a thing of a level.
pub(super) fn key_of(level: &Level, thing: Thing) -> ElementKey {
    ElementKey::Thing(match level.element_of(thing) {
        Some(element) if element.large => Item::new(element.name).into(),
        _ if level.custom_of(thing).is_some() => thing,
        _ => level.complete(thing),
    })
}
