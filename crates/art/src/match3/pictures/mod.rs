//! The pictures that the `picture` of an element or a booster can name.

mod blockers;
mod boosters;
mod flats;
mod gems;
mod generic;
mod layers;
mod living;
mod objects;
mod specials;

use cluefall_core::match3::{ItemColor, Slot};

pub(super) use self::blockers::BADGE;
pub use self::gems::color_rgb;
pub(super) use self::gems::{SLATE, gem, ramp, random_piece};
pub(super) use self::layers::{beads, carpet, treasure, treasure_rim};
use crate::drawing::Drawing;

/// What a picture may take into account.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) layers: u8,
    pub(super) color: ItemColor,
    pub(super) columns: u8,
    pub(super) rows: u8,
}

type Draw = fn(Style) -> Drawing;

/// One picture. What it does not show by itself is added to it, so that any element can have any picture.
pub(super) struct Picture {
    pub(super) name: &'static str,
    /// Draws it as a solid object.
    pub(super) body: Draw,
    /// Draws it as a cover or an underlay, if it was made as one.
    flat: Option<(Slot, Draw)>,
    /// Whether its body shows one colour, by shape too.
    pub(super) shows_color: bool,
    /// Whether its body shows several colours.
    shows_each_color: bool,
    /// Whether it shows the number of its layers as a cover or an underlay.
    pub(super) counts_layers: bool,
    /// Whether it fills any number of cells.
    pub(super) stretches: bool,
}

impl Picture {
    const fn new(name: &'static str, body: Draw) -> Self {
        Self {
            name,
            body,
            flat: None,
            shows_color: false,
            shows_each_color: false,
            counts_layers: false,
            stretches: false,
        }
    }

    const fn flat(self, slot: Slot, draw: Draw) -> Self {
        Self { flat: Some((slot, draw)), ..self }
    }

    const fn colored(self) -> Self {
        Self { shows_color: true, ..self }
    }

    const fn counting(self) -> Self {
        Self { counts_layers: true, ..self }
    }

    const fn stretching(self) -> Self {
        Self { stretches: true, ..self }
    }

    pub(super) fn flat_for(&self, slot: Slot) -> Option<Draw> {
        self.flat.filter(|&(own, _)| own == slot).map(|(_, draw)| draw)
    }

    /// Whether its body needs nothing added to show this colour.
    pub(super) fn shows_color_of(&self, color: ItemColor) -> bool {
        match color {
            ItemColor::None => true,
            ItemColor::Random | ItemColor::Of(_) => self.shows_color,
            ItemColor::Each(_) => self.shows_each_color,
        }
    }
}

/// Every picture, in the order of a gallery.
pub(super) static ALL: &[Picture] = &[
    Picture::new("piece", |style| style.color.single().map_or_else(gems::random_dot, gem)).colored(),
    Picture::new("row_line", |style| specials::line(style.color, false)).colored(),
    Picture::new("column_line", |style| specials::line(style.color, true)).colored(),
    Picture::new("bomb", |style| specials::bomb(style.color)).colored(),
    Picture::new("rainbow", |_| specials::rainbow()),
    Picture::new("munchkin", |_| specials::munchkin()),
    Picture::new("flyer", |_| specials::flyer()),
    Picture::new("ingredient", |_| gems::cherries()),
    Picture::new("egg", |style| blockers::egg(style.layers)),
    Picture::new("crate", |style| blockers::crate_(style.layers, style.color.single())).colored(),
    Picture::new("stone", |style| blockers::stone(style.layers)),
    Picture::new("vine", |_| blockers::vine()),
    Picture::new("chest", |style| blockers::chest(style.columns, style.rows)).stretching(),
    Picture::new("lock", |_| layers::padlock(None))
        .flat(Slot::Over, |style| layers::lock(style.layers))
        .counting(),
    Picture::new("jelly", |_| layers::jelly_icon())
        .flat(Slot::Under, |style| layers::jelly(style.layers))
        .counting(),
    Picture::new("ink", flats::ink_icon).flat(Slot::Under, flats::ink),
    Picture::new("tile", flats::tile_icon).flat(Slot::Under, flats::tile),
    Picture::new("grass", flats::grass_icon).flat(Slot::Under, flats::grass),
    Picture::new("snow", flats::snowflake).flat(Slot::Over, flats::snow),
    Picture::new("bubble", flats::bubble).flat(Slot::Over, flats::bubble),
    Picture::new("mud", flats::mud_icon).flat(Slot::Over, flats::mud),
    Picture::new("gate", flats::gate_icon).flat(Slot::Over, flats::gate),
    Picture::new("curtain", flats::curtain_icon).flat(Slot::Over, flats::curtain).stretching(),
    Picture::new("ice", flats::ice_icon).flat(Slot::Over, flats::ice),
    Picture::new("web", flats::web_icon).flat(Slot::Over, flats::web),
    Picture::new("balloon", objects::balloon).colored(),
    Picture { shows_each_color: true, ..Picture::new("rack", objects::rack).colored().stretching() },
    Picture::new("anvil", objects::anvil),
    Picture::new("sponge", objects::sponge),
    Picture::new("barrel", objects::barrel),
    Picture::new("powder_keg", objects::powder_keg),
    Picture::new("gift", objects::gift),
    Picture::new("inkwell", objects::inkwell),
    Picture::new("chain", objects::chain),
    Picture::new("honey", objects::honey),
    Picture::new("hive", objects::hive),
    Picture::new("pot", objects::pot),
    Picture::new("catapult", objects::catapult),
    Picture::new("key", objects::key),
    Picture::new("fuse", objects::fuse),
    Picture::new("hourglass", objects::hourglass),
    Picture::new("joker", objects::joker),
    Picture::new("popper", objects::popper),
    Picture::new("dye", objects::dye),
    Picture::new("bottle", objects::bottle),
    Picture::new("oyster", living::oyster),
    Picture::new("mole", living::mole),
    Picture::new("vine_root", living::vine_root),
    Picture::new("gourd", living::gourd),
    Picture::new("chameleon", living::chameleon),
    Picture::new("flower", living::flower),
    Picture::new("sprout", living::sprout),
    Picture::new("seed", living::seed),
    Picture::new("moth", living::moth),
    Picture::new("acorn", living::acorn),
    Picture::new("ogre", living::ogre),
    Picture::new("walker", living::walker),
    Picture::new("mushroom", living::mushroom),
    Picture::new("ghost", living::ghost),
    Picture::new("cross", |style| specials::burst(style.color, 4)).colored(),
    Picture::new("star", |style| specials::burst(style.color, 8)).colored(),
    Picture::new("double_bomb", |style| specials::double_bomb(style.color)).colored(),
    Picture::new("lit_bomb", |_| specials::lit_bomb()),
    Picture::new("mystery", generic::mystery),
    Picture::new("block", generic::block),
    Picture::new("medal", generic::medal),
    Picture::new("bolt", generic::bolt),
    Picture::new("sack", generic::sack),
    Picture::new("flame", generic::flame),
    Picture::new("bell", generic::bell),
    Picture::new("cog", generic::cog),
    Picture::new("hammer", boosters::hammer),
    Picture::new("line_booster", boosters::line),
    Picture::new("free_swap", boosters::free_swap),
    Picture::new("shuffle", boosters::shuffle),
    Picture::new("extra_moves", boosters::extra_moves),
    Picture::new("head_start", boosters::head_start),
];

/// The picture with this name, in either case.
pub(super) fn named(name: &str) -> Option<&'static Picture> {
    ALL.iter().find(|picture| picture.name.eq_ignore_ascii_case(name.trim()))
}

/// The names that an element's `picture` can have.
pub fn picture_names() -> impl Iterator<Item = &'static str> + Clone {
    ALL.iter().map(|picture| picture.name)
}
