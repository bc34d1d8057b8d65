//! The items that an element is painted as.

use cluefall_core::match3::{
    ColorRule, Effect, Element, Item, ItemColor, Level, Slot, Thing, Trigger, Zone, built_in,
};

use crate::tools::Transform;

/// Returns the item that an element is first offered as.
pub fn usual_item(element: &Element) -> Item {
    let is_dealt = element.color == ColorRule::Optional && element.role.is_piece();
    let color = if is_dealt { ItemColor::Random } else { ItemColor::None };
    with_layers(element, Item::new(element.name).with_color(color), element.layers)
}

/// Returns an item with this many layers, or as many as its element allows.
///
/// The element's own number is left unset, so that the item follows a change to the definition. A built-in
/// element's is set, since a file always gives it.
pub fn with_layers(element: &Element, item: Item, layers: u8) -> Item {
    let layers = layers.clamp(1, element.most_layers().max(1));
    let has_no_choice = element.most_layers() == 1 || matches!(element.color, ColorRule::Each(_));
    let is_implied = layers == element.layers && !built_in::is_built_in(element.name);
    item.with_layers(if has_no_choice || is_implied { 0 } else { layers })
}

/// Returns the underlay that buries a new treasure: the one that the board has, or else the rules' first.
pub(super) fn burying_underlay(level: &Level) -> Option<Item> {
    let painted = level.tiles.iter().filter_map(|(_, tile)| level.element(tile.under?.element));
    let mut elements = painted.chain(level.rules.elements.iter().cloned());
    elements.find(|element| element.slot == Slot::Under && !element.large).map(|element| usual_item(&element))
}

/// Returns a thing after a transform. A quarter turn exchanges two elements that differ only in that one acts on its
/// row and the other on its column.
pub(super) fn turned(level: &Level, thing: Thing, transform: Transform) -> Thing {
    let Thing::Item(item) = thing else { return thing };
    let Some(element) = level.rules.element(item.element).filter(|_| transform.transposes) else {
        return thing;
    };
    let with_traits = |traits: Element| {
        level.rules.elements.iter().filter(move |other| traits_of(other, element) == traits)
    };
    let own = traits_of(element, element);
    // Elements with the same traits are paired in order, so that four turns give each back.
    let rank = with_traits(own.clone()).position(|other| other.name == element.name).unwrap_or(0);
    let twin = with_traits(transposed(own)).nth(rank);
    twin.map_or(thing, |twin| Item { element: twin.name, ..item }.into())
}

/// Returns how an element plays, under the name and the look of another.
fn traits_of(element: &Element, other: &Element) -> Element {
    let mut traits = element.extended(other.name);
    traits.extends = None;
    traits.picture.clear();
    traits.tint.clear();
    traits
}

fn transposed(mut element: Element) -> Element {
    for trigger in Trigger::ALL {
        for effect in element.effects_mut(trigger) {
            if let Effect::Blast { area, .. }
            | Effect::Damage { area, .. }
            | Effect::Convert { area, .. }
            | Effect::Put { area, .. }
            | Effect::Recolor { area, .. }
            | Effect::Move { area, .. } = effect
            {
                *area = match *area {
                    Zone::Row => Zone::Column,
                    Zone::Column => Zone::Row,
                    other => other,
                };
            }
        }
    }
    element
}
