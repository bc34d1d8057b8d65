//! Chooses the colours of the things that the generator places, and the cells that can take them.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Color, ColorRule, ColorSet, Element, Item, ItemColor, Level, Role, Slot, Thing};

use super::traits::max_layers;

/// The colours to paint an element in: those that the template paints it in, or else ones that the template deals.
pub(super) fn colors_for(template: &Level, element: &Element) -> Vec<ItemColor> {
    let small = template.tiles.iter().flat_map(|(_, tile)| tile.items()).map(|(_, item)| item);
    let painted = small.filter(|_| !element.large).chain(template.large.iter().map(|large| large.item));
    let own: BTreeSet<_> =
        painted.filter(|item| item.element == element.name).map(|item| item.color).collect();
    if !own.is_empty() {
        return own.into_iter().collect();
    }
    let dealt = template.cells().flat_map(|cell| template.colors_at(cell).iter());
    let dealt: ColorSet = dealt.map(|(color, _)| color).collect();
    match element.color {
        ColorRule::Fixed(color) if element.role == Role::Obstacle && !dealt.contains(color) => {
            dealt.iter().map(ItemColor::Of).collect()
        }
        ColorRule::Each(colors) if colors.iter().any(|color| !dealt.contains(color)) => {
            let mut choices: Vec<Color> = dealt.iter().collect();
            choices.sort_by_key(|&color| !colors.contains(color));
            vec![choices.into_iter().take(colors.len().into()).collect::<ColorSet>().into()]
        }
        ColorRule::Optional if element.slot == Slot::Middle && element.matches => {
            let has_color = element.role != Role::Special || template.rules.colored_specials;
            vec![if has_color { ItemColor::Random } else { ItemColor::None }]
        }
        _ => vec![ItemColor::None],
    }
}

/// Returns an item with these layers, which are left unsaid if its element can have no others or is defined with
/// just so many. The item then follows a change to the definition.
pub(super) fn with_layers(item: Item, element: &Element, layers: u8) -> Item {
    let layers = layers.min(max_layers(element));
    let is_as_defined = max_layers(element) == 1 || (layers == element.layers && layers > 1);
    item.with_layers(if is_as_defined { 0 } else { layers })
}

/// Whether a thing of one cell can be painted on a cell, in place of nothing or of another of its element.
pub(super) fn can_take(level: &Level, cell: Cell, element: &Element) -> bool {
    let tile = level.tiles[cell];
    let old = tile.item(element.slot);
    old.is_some_and(|item| item.element == element.name)
        || match element.slot {
            Slot::Over => old.is_none() && level.element_of(tile.thing).is_some_and(|it| it.role.is_piece()),
            Slot::Middle => matches!(tile.thing, Thing::Random | Thing::Empty) && tile.over.is_none(),
            Slot::Under => old.is_none() && tile.thing != Thing::Hole,
        }
}

/// Paints a thing of one cell, if the cell can take it.
pub(super) fn paint(level: &mut Level, cell: Cell, element: &Element, item: Item) {
    if can_take(level, cell, element) {
        level.tiles[cell].set_item(element.slot, Some(item));
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::match3::Rules;

    use super::*;

    #[test]
    fn layers_that_the_definition_gives_are_left_unsaid() {
        let token = |name: &str, layers| {
            let element = Rules::library().element(name.parse().unwrap()).unwrap();
            with_layers(Item::new(element.name), element, layers).to_string()
        };
        assert_eq!([token("pot", 3), token("pot", 2), token("crate", 1)], ["pot", "pot:2", "x1"]);
    }
}
