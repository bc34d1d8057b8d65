//! Lists every look that a level's pieces can have. `page/match3/looks.mjs` makes the same keys from a piece.
//!
//! | Key | Look |
//! |---|---|
//! | `crate 1x1 r 2` | an element, with its size, the letters of its colours, and its layers |
//! | `fuse 1x1 t5` | the clock that goes over it |
//! | `fuse 1x1 r 1 t5` | both in one, where the studio has pictures for an element's timer |
//! | `treasure 2x1`, `rim 2x1` | a treasure, and its edge |
//! | `carpet`, `liquid`, `surface`, `hazard` | what belongs to no element |

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{
    Color, ColorRule, ColorSet, Effect, Element, Item, ItemColor, Large, Level, NewColor, Thing,
};
use cluefall_core::{Area, Cell};
use cluefall_files::game::{ElementKey, GameConfig};

use super::sprites::{SpriteId, SpriteTable};

/// The picture of each look, and what a screen reader calls it, by its key.
pub(super) type Looks = BTreeMap<String, (SpriteId, String)>;

/// Columns and rows.
type Size = (usize, usize);

pub(super) fn of(level: &Level, game: &GameConfig, sprites: &mut SpriteTable) -> Looks {
    let mut looks = Looks::new();
    let possible = Possible::in_level(level);
    for element in &possible.elements {
        add_element(&mut looks, &possible, element, game, sprites);
    }
    let mut add = |key: String, sprite, name: &str| looks.insert(key, (sprites.add(sprite), name.into()));
    for area in possible.boards.iter().flat_map(|board| &board.treasures) {
        let width = area.width() as u8;
        let height = area.height() as u8;
        add(format!("treasure {width}x{height}"), Sprite::Treasure { width, height }, "treasure");
        add(format!("rim {width}x{height}"), Sprite::TreasureRim { width, height }, "");
    }
    add("carpet".into(), Sprite::Carpet, &game.name_of(ElementKey::Carpet, level));
    add("liquid".into(), Sprite::Liquid, "");
    add("surface".into(), Sprite::LiquidSurface, "");
    add("hazard".into(), Sprite::HazardMark, "");
    looks
}

fn add_element(
    looks: &mut Looks,
    possible: &Possible<'_>,
    element: &Element,
    game: &GameConfig,
    sprites: &mut SpriteTable,
) {
    let level = possible.level;
    let has_timer_picture = sprites.skin.has_timer_picture(element.name);
    for (width, height) in possible.sizes(element) {
        let prefix = format!("{} {width}x{height}", element.name);
        let area = Area::new(Cell::new(0, 0), Cell::new(width as u8 - 1, height as u8 - 1));
        let sprite_of = |item: Item| {
            if element.large {
                Sprite::large(level, &Large::new(area, item))
            } else {
                Sprite::thing(level, item)
            }
        };
        for item in possible.items(element) {
            let letters: String = item.color.colors().iter().map(Color::letter).collect();
            let key = format!("{prefix} {letters} {}", item.layer_count());
            let name = name_of(level, game, item);
            for moves in possible.timers(element).filter(|_| has_timer_picture) {
                let sprite = sprites.add(sprite_of(Item { timer: Some(moves), ..item }));
                looks.insert(format!("{key} t{moves}"), (sprite, name.clone()));
            }
            looks.insert(key, (sprites.add(sprite_of(item).without_timer()), name));
        }
        for moves in possible.timers(element).filter(|_| !has_timer_picture) {
            if let Some(clock) = sprite_of(Item { timer: Some(moves), ..Item::new(element.name) }).timer() {
                looks.insert(format!("{prefix} t{moves}"), (sprites.add_drawing(&clock), String::new()));
            }
        }
    }
}

/// The studio's name for an item, or else ours with no layers.
pub(super) fn name_of(level: &Level, game: &GameConfig, item: Item) -> String {
    let custom = game.custom_thing_named(item.element).map(|custom| custom.title());
    let keys = [Item { timer: None, ..item }, Item::new(item.element)].map(|it| ElementKey::Thing(it.into()));
    let own = || keys.into_iter().find_map(|key| game.own_name(key));
    custom.or_else(own).map_or_else(|| level.describe(item.into()), Into::into)
}

/// What a game of a level can hold. It may list more, and never less.
struct Possible<'a> {
    level: &'a Level,
    boards: Vec<Level>,
    elements: Vec<Arc<Element>>,
    /// The items that the level gives, and those that effects make.
    given: BTreeSet<Item>,
    made: BTreeSet<Item>,
    colors: BTreeSet<Color>,
}

impl<'a> Possible<'a> {
    fn in_level(level: &'a Level) -> Self {
        let boards: Vec<Level> = level.boards().collect();
        let mut names = level.named_elements();
        names.extend(level.elements_in_play_with_boosters().iter().map(|element| element.name));
        let mut elements = level.elements();
        elements.retain(|element| names.contains(&element.name));
        let effects: Vec<&Effect> = (elements.iter().flat_map(|element| element.all_effects()))
            .chain(level.rules.combinations.iter().flat_map(|combination| &combination.effects))
            .chain(level.rules.boosters.iter().flat_map(|booster| &booster.effects))
            .collect();
        let given: BTreeSet<Item> = level.given_items().collect();
        let made: BTreeSet<Item> = effects.iter().flat_map(|it| it.makes()).filter_map(Thing::item).collect();

        let mut colors = BTreeSet::new();
        for board in &boards {
            let weights = board.regions.iter().map(|region| &region.colors).chain([&board.colors]);
            colors.extend(weights.flat_map(|weights| weights.iter()).map(|(color, _)| color));
        }
        let usual = elements.iter().map(|element| element.complete(Item::new(element.name)));
        colors
            .extend(given.iter().chain(&made).copied().chain(usual).flat_map(|it| it.color.colors().iter()));
        colors.extend(effects.iter().filter_map(|effect| match effect {
            Effect::Recolor { to: NewColor::Fixed(color), .. } => Some(*color),
            _ => None,
        }));
        Self { level, boards, elements, given, made, colors }
    }

    /// The items of an element as they begin.
    fn starts(&self, element: &Element) -> impl Iterator<Item = Item> {
        let listed = self.given.iter().chain(&self.made).copied().filter(|item| item.element == element.name);
        listed.chain([Item::new(element.name)]).map(|item| element.complete(item))
    }

    /// Each colour and number of layers that an element can have.
    fn items(&self, element: &Element) -> BTreeSet<Item> {
        let heals = element.all_effects().any(|effect| matches!(effect, Effect::Heal { .. }));
        let most_given = self.starts(element).map(Item::layer_count).max().unwrap_or(1);
        let most_layers = if heals { element.most_layers() } else { most_given };
        let with_layers = |color| {
            (1..=most_layers).map(move |layers| Item::new(element.name).with_color(color).with_layers(layers))
        };
        let items = self.colorings(element).into_iter().flat_map(with_layers);
        items.map(|item| element.complete(item)).collect()
    }

    fn colorings(&self, element: &Element) -> Vec<ItemColor> {
        let singles = self.colors.iter().map(|&color| ItemColor::Of(color));
        match element.color {
            ColorRule::None | ColorRule::Wild | ColorRule::Itself => vec![ItemColor::None],
            ColorRule::Optional => singles.chain([ItemColor::None]).collect(),
            ColorRule::Random | ColorRule::Fixed(_) => singles.collect(),
            ColorRule::Each(_) => {
                let parts = self.starts(element).flat_map(|item| subsets(item.color.colors()));
                singles.chain(parts.map(ItemColor::from)).collect()
            }
        }
    }

    /// The numbers that an element's timer can show.
    fn timers(&self, element: &Element) -> impl Iterator<Item = u8> {
        self.starts(element).filter_map(|item| item.timer).max().into_iter().flat_map(|most| 0..=most)
    }

    fn sizes(&self, element: &Element) -> BTreeSet<Size> {
        // What an effect makes can take the place of another large thing.
        let is_made = element.large && self.made.iter().any(|item| item.element == element.name);
        let large = self.boards.iter().flat_map(|board| &board.large);
        let large = large.filter(|large| is_made || large.item.element == element.name);
        let mut sizes: BTreeSet<Size> = large.map(|it| (it.area.width(), it.area.height())).collect();
        if is_made || sizes.is_empty() {
            sizes.insert((1, 1));
        }
        sizes
    }
}

/// The subsets that are not empty.
fn subsets(colors: ColorSet) -> impl Iterator<Item = ColorSet> {
    (1..1_u32 << colors.len()).map(move |bits| {
        colors
            .iter()
            .enumerate()
            .filter(|&(index, _)| bits >> index & 1 == 1)
            .map(|(_, color)| color)
            .collect()
    })
}
