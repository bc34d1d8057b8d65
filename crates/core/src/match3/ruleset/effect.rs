//! What an element or a combination does, and where. The names of variants and fields are those of a Rules file.

use serde::{Deserialize, Serialize};

use super::{Color, Name, Pattern, Thing};
use crate::Direction;

/// Whether a file can leave a value out.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

const fn one() -> u8 {
    1
}

/// The cells that an effect applies to, measured from the thing that has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Zone {
    /// Its own cells.
    #[default]
    Here,
    /// The cells that share a side with it.
    Neighbors,
    /// The next cell in one direction.
    Step(Direction),
    /// Its whole row.
    Row,
    /// Its whole column.
    Column,
    /// The rows and the columns that are within this many of its own.
    Cross(u8),
    /// Both diagonals through it.
    Diagonals,
    /// The cells within this many columns and rows.
    Square(u8),
    /// The cells within this many steps.
    Diamond(u8),
    /// The rules' `bomb` shape, with its radius greater by this much.
    Bomb(u8),
    /// These cells, with the thing at the middle of the drawing.
    Drawn(Pattern),
    /// Every cell.
    Board,
    /// If it was just swapped, its own cell and those onward that way, up to a hole, a wall or the edge.
    Ahead,
    /// The pieces that match by its colour.
    OwnColor,
    /// The pieces that match by the colour of what it was just swapped with, or else by the most common colour that
    /// nothing has taken in this wave.
    PartnerColor,
    /// Every cell that has this element.
    Element(Name),
    /// Its own cells, and those of its element that are joined to them by their sides.
    Joined,
}

impl Zone {
    /// Whether its cells depend on the one that an effect starts from.
    pub const fn needs_cell(self) -> bool {
        !matches!(self, Self::Board | Self::Element(_) | Self::PartnerColor)
    }

    /// Whether it depends only on where the thing is, so that it can be found for many things at once.
    pub const fn is_geometric(self) -> bool {
        !matches!(self, Self::Ahead | Self::OwnColor | Self::PartnerColor | Self::Element(_) | Self::Joined)
    }
}

/// The cells of a zone that `Put` and `Move` may use. A piece never goes under a cover, and nothing replaces part of
/// a large thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Onto {
    /// For a piece or an obstacle, an empty cell or a plain piece; `Move` may also take anything that swaps. For a
    /// cover, a cell that holds something and has no cover. For an underlay, a cell that has none.
    #[default]
    Free,
    /// Of those, the ones with an uncovered plain piece.
    Plain,
    /// The cells that have this element. If it is in the new thing's slot it is replaced; if not, they must be free.
    Element(Name),
}

/// The colour that `Recolor` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum NewColor {
    /// That of the thing that has the effect.
    Own,
    /// The next in `r g b y p o c w` that is dealt at the cell, going round.
    Next,
    /// One drawn by the weights at the cell.
    Random,
    /// This one.
    Fixed(Color),
}

/// Where a thing must be for `Lose` to apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Place {
    /// On any cell.
    #[default]
    Anywhere,
    /// On a spawner.
    Spawner,
    /// On an exit.
    Exit,
}

/// One thing that an element or a combination does.
///
/// The first four are *hits*, which happen inside a wave and can set off other things in it. The rest happen once the
/// wave's damage is done.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// Hits cells.
    Blast {
        /// The cells.
        area: Zone,
        /// How many of them to draw at random; 0 for all.
        #[serde(default, skip_serializing_if = "is_default")]
        count: u8,
        /// Whether the pieces that it hits splash their neighbours, as a match does.
        #[serde(default, skip_serializing_if = "is_default")]
        splash: bool,
    },
    /// Once no other blast is left, hits cells that serve a goal.
    Fly {
        /// How many cells.
        #[serde(default = "one")]
        count: u8,
        /// In a combination: whether the second special's blasts fire at each of them.
        #[serde(default, skip_serializing_if = "is_default")]
        carry: bool,
    },
    /// Takes a layer off one element, whatever hurts it and whatever covers it.
    Damage {
        /// The element.
        target: Name,
        /// Where.
        area: Zone,
        /// Whether it takes every layer.
        #[serde(default, skip_serializing_if = "is_default")]
        all: bool,
    },
    /// Turns uncovered plain pieces into another element of the same colour, before they are hit.
    Convert {
        /// Where.
        area: Zone,
        /// The new elements. A cell gets the one at its column plus its row, going round.
        into: Vec<Name>,
    },
    /// Puts things on the board. What they replace gives no score and counts for no goal.
    Put {
        /// What to put. One is drawn for each cell.
        things: Vec<Thing>,
        /// How often each is drawn; equally if there are none.
        #[serde(default, skip_serializing_if = "is_default")]
        weights: Vec<u16>,
        /// Where. With `Here`, the thing itself is replaced.
        area: Zone,
        /// Which of those cells may be used.
        #[serde(default, skip_serializing_if = "is_default")]
        onto: Onto,
        /// How many of them to draw at random; 0 for all.
        #[serde(default, skip_serializing_if = "is_default")]
        count: u8,
        /// Whether to stop once the board has as many of the first thing as the goals still need.
        #[serde(default, skip_serializing_if = "is_default")]
        only_needed: bool,
    },
    /// Changes the colour of uncovered plain pieces or, with `Here`, of the thing itself.
    Recolor {
        /// Where.
        area: Zone,
        /// The new colour.
        to: NewColor,
    },
    /// The thing changes places with what is on a random cell.
    Move {
        /// Where to.
        area: Zone,
        /// Which of those cells may be used.
        #[serde(default, skip_serializing_if = "is_default")]
        onto: Onto,
    },
    /// The thing gains layers, up to its element's `layers`.
    Heal {
        /// How many; 0 for all.
        #[serde(default, skip_serializing_if = "is_default")]
        layers: u8,
    },
    /// Counts toward the goals that ask for a number of an element.
    Credit {
        /// The element, which need not be on the board.
        target: Name,
        /// How many.
        #[serde(default = "one")]
        count: u8,
    },
    /// Gives the player more moves, or seconds under a time limit.
    AddMoves {
        /// How many. Below 0 it takes them away.
        amount: i8,
    },
    /// Raises the liquid, under which things fall upward.
    RaiseLiquid {
        /// By how many rows. Below 0 it lowers it.
        rows: i8,
    },
    /// Loses the level.
    Lose {
        /// Where the thing must be.
        #[serde(default, skip_serializing_if = "is_default")]
        at: Place,
    },
}

impl Effect {
    /// Whether it happens inside a wave, and not after the wave's damage.
    pub const fn is_hit(&self) -> bool {
        matches!(self, Self::Blast { .. } | Self::Fly { .. } | Self::Damage { .. } | Self::Convert { .. })
    }

    /// Its zone, if it has one.
    pub const fn area(&self) -> Option<Zone> {
        match *self {
            Self::Blast { area, .. }
            | Self::Damage { area, .. }
            | Self::Convert { area, .. }
            | Self::Put { area, .. }
            | Self::Recolor { area, .. }
            | Self::Move { area, .. } => Some(area),
            Self::Fly { .. }
            | Self::Heal { .. }
            | Self::Credit { .. }
            | Self::AddMoves { .. }
            | Self::RaiseLiquid { .. }
            | Self::Lose { .. } => None,
        }
    }

    /// Whether it depends on the cell that it starts from, or on that cell's colour.
    pub fn needs_cell(&self) -> bool {
        matches!(self, Self::Recolor { to: NewColor::Own, .. }) || self.area().is_some_and(Zone::needs_cell)
    }

    /// The things that it can bring onto the board.
    pub fn makes(&self) -> Vec<Thing> {
        match self {
            Self::Put { things, .. } => things.clone(),
            Self::Convert { into, .. } => into.iter().map(|&name| super::Item::new(name).into()).collect(),
            _ => Vec::new(),
        }
    }

    /// The elements and groups that it names.
    pub fn names(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.clone().for_each_name(&mut |name| names.push(*name));
        names
    }

    /// Calls `visit` with each name in it.
    pub fn for_each_name(&mut self, visit: &mut dyn FnMut(&mut Name)) {
        if let Self::Blast { area: Zone::Element(name), .. }
        | Self::Damage { area: Zone::Element(name), .. }
        | Self::Convert { area: Zone::Element(name), .. }
        | Self::Put { area: Zone::Element(name), .. }
        | Self::Recolor { area: Zone::Element(name), .. }
        | Self::Move { area: Zone::Element(name), .. } = self
        {
            visit(name);
        }
        if let Self::Put { onto: Onto::Element(name), .. } | Self::Move { onto: Onto::Element(name), .. } =
            self
        {
            visit(name);
        }
        match self {
            Self::Damage { target, .. } | Self::Credit { target, .. } => visit(target),
            Self::Convert { into, .. } => into.iter_mut().for_each(visit),
            Self::Put { things, .. } => {
                for thing in things {
                    if let Thing::Item(item) = thing {
                        visit(&mut item.element);
                    }
                }
            }
            _ => {}
        }
    }
}
