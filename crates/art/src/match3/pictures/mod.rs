//! The pictures that an element's `picture` can name.

mod blockers;
mod gems;
mod layers;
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
    Picture::new("piece", |style| style.color.single().map_or_else(random_piece, gem)).colored(),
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
];

/// The picture with this name, in either case.
pub(super) fn named(name: &str) -> Option<&'static Picture> {
    ALL.iter().find(|picture| picture.name.eq_ignore_ascii_case(name.trim()))
}

/// The names that an element's `picture` can have.
pub fn picture_names() -> impl Iterator<Item = &'static str> + Clone {
    ALL.iter().map(|picture| picture.name)
}
