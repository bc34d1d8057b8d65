//! [`Look`]: all that decides how one item is drawn.

use cluefall_core::match3::built_in::{self, PIECE};
use cluefall_core::match3::{ColorRule, Element, Item, ItemColor, Role, Slot, Thing};

use super::pictures;

/// An item with the traits of its element that show. The constructors of [`Sprite`](super::Sprite) make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    /// The item, complete.
    pub(super) item: Item,
    pub(super) picture: &'static str,
    pub(super) tint: Option<[u8; 3]>,
    pub(super) slot: Slot,
    pub(super) role: Role,
    pub(super) color_rule: ColorRule,
    pub(super) form: Form,
    /// Whether its layers are worth a number.
    pub(super) shows_layers: bool,
    /// Whether its timer is about to run out.
    pub(super) is_urgent: bool,
    /// For a custom thing, the built-in thing that it plays as.
    pub(super) acts_as: Option<Thing>,
}

/// Where an item is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// In its slot of one cell.
    Cell,
    /// In its slot of this many columns and rows.
    Large(u8, u8),
    /// Off the board: opaque, and with no numbers.
    Icon,
}

impl Look {
    pub(super) fn new(element: &Element, item: Item, form: Form) -> Self {
        let mut item = element.complete(item);
        if form == Form::Icon {
            let is_random = item.color == ItemColor::Random;
            let color = if is_random && element.name != PIECE { ItemColor::None } else { item.color };
            item = Item { layers: item.layers.min(1), color, timer: None, ..item };
        }
        let shows_layers = match form {
            Form::Cell => item.layers > 1 && !element.large,
            Form::Large(..) => item.layers > 0,
            Form::Icon => false,
        };
        Self {
            item,
            picture: pictures::named(&element.picture).map_or_else(|| default_picture(element), |it| it.name),
            tint: read_tint(&element.tint),
            slot: element.slot,
            role: element.role,
            color_rule: element.color,
            form,
            shows_layers,
            is_urgent: item.timer.is_some_and(|moves| moves <= (element.every / 3).clamp(1, 3)),
            acts_as: None,
        }
    }

    /// Its columns and rows.
    pub(super) fn size(self) -> (u8, u8) {
        match self.form {
            Form::Large(columns, rows) => (columns.max(1), rows.max(1)),
            Form::Cell | Form::Icon => (1, 1),
        }
    }

    /// Whether a studio's picture of the colourless item serves for a coloured one too. It does not for the built-in
    /// elements, which have a token, and so a picture, for each colour.
    pub(super) fn shares_picture_between_colors(self) -> bool {
        !built_in::is_built_in(self.item.element)
    }
}

fn default_picture(element: &Element) -> &'static str {
    match (element.slot, element.role) {
        _ if element.name == PIECE => "piece",
        (Slot::Over, _) => "ice",
        (Slot::Under, _) => "tile",
        (_, Role::Plain | Role::Piece) => "medal",
        (_, Role::Special) => "bolt",
        (_, Role::Obstacle) => "block",
        (_, Role::Deliverable) => "sack",
    }
}

fn read_tint(tint: &str) -> Option<[u8; 3]> {
    let digits = tint.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(rgb)
}
