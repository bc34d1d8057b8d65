//! [`Sprite`], which names anything that can be drawn.

use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{
    Booster, Color, Element, Goal, Item, ItemColor, Large, Level, Name, Role, Thing,
};
use cluefall_core::{Area, Direction};

use super::look::{Form, Look};
use super::{compose, conveyor, liquid, markers, pictures, route};
use crate::drawing::Drawing;

/// Something to draw on a board or in a palette. Each works on both themes, and equal sprites look the same.
///
/// From the bottom up, a cell has its carpet, conveyor or route, liquid, treasure, underlay, thing, cover, and then its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    /// An item of any element, in any slot. [`Sprite::thing`] and the other constructors make it.
    Item(Look),
    /// The icon of a hole, which a board leaves out.
    Hole,
    /// The icon of an empty cell, which a board leaves out.
    Empty,
    /// Carpet.
    Carpet,
    /// A whole treasure.
    Treasure {
        /// Its columns.
        width: u8,
        /// Its rows.
        height: u8,
    },
    /// A treasure's gold edge, to go over the underlay that buries it.
    TreasureRim {
        /// Its columns.
        width: u8,
        /// Its rows.
        height: u8,
    },
    /// A conveyor's belt, with the ways that things enter and leave its cell: see [`conveyor_steps`](super::conveyor_steps).
    Conveyor(Direction, Direction),
    /// The way that a conveyor carries things from a cell, to go over them.
    ConveyorArrow(Direction),
    /// A route's paving, with the sides on which it goes on: see [`route_steps`](super::route_steps).
    Route(Option<Direction>, Option<Direction>),
    /// The way that a route leaves a cell, to go over what stands there.
    RouteArrow(Direction),
    /// The flag on the last cell of a route.
    Home,
    /// A cell that is under liquid.
    Liquid,
    /// The liquid's surface, along the top edge of a cell.
    LiquidSurface,
    /// A mark at the top edge of a cell where pieces enter.
    Spawner,
    /// A mark at the bottom edge of a cell where deliverables leave.
    Exit,
    /// The way that things fall.
    Flow(Direction),
    /// The end of a portal that things fall into, with its pair's number and its cell's flow. Boards count from 1.
    PortalIn(u8, Direction),
    /// The end of a portal that things come out of, with its pair's number and its cell's flow.
    PortalOut(u8, Direction),
    /// A wall through the middle of the drawing, which is to be centred on the edge between two cells.
    Wall {
        /// Whether it stands between left and right neighbours.
        upright: bool,
    },
    /// The crosshair on the hazard's target.
    HazardMark,
    /// The icon of a score goal.
    Trophy,
}

impl Sprite {
    /// A plain piece.
    pub fn piece(color: Color) -> Self {
        let mut piece = Element::new(PIECE);
        piece.role = Role::Plain;
        Self::item(&piece, Item::new(PIECE).with_color(ItemColor::Of(color)))
    }

    /// An item of an element, in one cell. What the item leaves unset comes from the element.
    pub fn item(element: &Element, item: Item) -> Self {
        Self::Item(Look::new(element, item, Form::Cell))
    }

    /// An element's icon, for use off the board: opaque whatever its slot, and with no numbers.
    pub fn icon(element: &Element) -> Self {
        Self::Item(Look::new(element, Item::new(element.name), Form::Icon))
    }

    /// A booster's icon. One that names no picture has that of a special.
    pub fn booster(booster: &Booster) -> Self {
        // The name is not the booster's, which may also be that of an element with a studio's picture.
        let mut element = Element::new(Name::new("booster_icon"));
        element.role = Role::Special;
        element.picture.clone_from(&booster.picture);
        Self::icon(&element)
    }

    /// A thing of a level or of one of its positions, in one cell. It may be a cover, an underlay or a custom thing.
    pub fn thing(level: &Level, thing: impl Into<Thing>) -> Self {
        let thing = thing.into();
        match thing.item() {
            Some(item) => Self::in_level(level, item, Form::Cell),
            None if thing == Thing::Hole => Self::Hole,
            None => Self::Empty,
        }
    }

    /// A whole large thing.
    pub fn large(level: &Level, large: &Large) -> Self {
        let (width, height) = size_of(large.area);
        Self::in_level(level, large.item, Form::Large(width, height))
    }

    /// The icon of the element with this name, or else of the first that counts as it.
    pub fn named(level: &Level, name: Name) -> Self {
        let member = || level.rules.elements_called(name).next().cloned();
        let name = level.element(name).or_else(member).map_or(name, |element| element.name);
        Self::in_level(level, Item::new(name), Form::Icon)
    }

    /// A goal's icon, without its count.
    pub fn goal(level: &Level, goal: Goal) -> Self {
        match goal {
            Goal::Collect(color, _) => Self::piece(color),
            Goal::Treasures => Self::Treasure { width: 1, height: 1 },
            Goal::Score(_) => Self::Trophy,
            Goal::Cover(_) => Self::Carpet,
            Goal::Clear(name) | Goal::Deliver(name, _) | Goal::Break(name, _) | Goal::Fire(name, _) => {
                Self::named(level, name)
            }
        }
    }

    fn in_level(level: &Level, item: Item, form: Form) -> Self {
        let look_of = |item: Item| match level.element(item.element) {
            Some(element) => Look::new(&element, item, form),
            None => Look::new(&Element::new(item.element), item, form),
        };
        let look = look_of(item);
        if level.custom_of(item.into()).is_none() {
            return Self::Item(look);
        }
        let built_in = level.without_custom(item.into()).item().map(look_of);
        let acts_as = Some(built_in.map(|it| it.item).into());
        let item = built_in.map_or(look.item, |it| Item { element: item.element, ..it.item });
        Self::Item(Look { item, acts_as, ..built_in.unwrap_or(look) })
    }

    /// Its columns and rows.
    pub fn size(self) -> (u8, u8) {
        match self {
            Self::Item(look) => look.size(),
            Self::Treasure { width, height } | Self::TreasureRim { width, height } => {
                (width.max(1), height.max(1))
            }
            _ => (1, 1),
        }
    }

    /// The same with no timer. Its picture, with [`Sprite::timer`] over it, is this one's.
    #[must_use]
    pub fn without_timer(self) -> Self {
        let Self::Item(look) = self else { return self };
        Self::Item(Look { item: Item { timer: None, ..look.item }, is_urgent: false, ..look })
    }

    /// The clock of its timer alone, if it shows one.
    pub fn timer(self) -> Option<Drawing> {
        let Self::Item(look @ Look { item: Item { timer: Some(_), .. }, .. }) = self else { return None };
        let (columns, rows) = look.size();
        let mut clock = Drawing::new(columns.into(), rows.into());
        compose::add_timer(&mut clock, look);
        Some(clock)
    }

    /// Its built-in picture, of [`Sprite::size`] cells.
    pub fn drawing(self) -> Drawing {
        match self {
            Self::Item(Look { acts_as: Some(Thing::Empty), .. }) => markers::as_stand_in(markers::empty()),
            Self::Item(look @ Look { acts_as: Some(_), .. }) => {
                markers::as_stand_in(compose::item(look, &pictures::gem))
            }
            Self::Item(look) => compose::item(look, &pictures::gem),
            Self::Hole => markers::hole(),
            Self::Empty => markers::empty(),
            Self::Carpet => pictures::carpet(),
            Self::Treasure { width, height } => pictures::treasure(width, height),
            Self::TreasureRim { width, height } => pictures::treasure_rim(width, height),
            Self::Conveyor(enters, leaves) => conveyor::belt(enters, leaves),
            Self::ConveyorArrow(way) => conveyor::arrow(way),
            Self::Route(before, after) => route::paving([before, after]),
            Self::RouteArrow(way) => route::arrow(way),
            Self::Home => route::home(),
            Self::Liquid => liquid::cell(),
            Self::LiquidSurface => liquid::surface(),
            Self::Spawner => markers::spawner(),
            Self::Exit => markers::exit(),
            Self::Flow(direction) => markers::flow(direction),
            Self::PortalIn(pair, flow) => markers::portal(pair, flow, true),
            Self::PortalOut(pair, flow) => markers::portal(pair, flow, false),
            Self::Wall { upright } => markers::wall(upright),
            Self::HazardMark => markers::hazard(),
            Self::Trophy => markers::trophy(),
        }
    }
}

/// The columns and rows of an area.
pub(super) fn size_of(area: Area) -> (u8, u8) {
    let side = |cells| u8::try_from(cells).unwrap_or(u8::MAX);
    (side(area.width()), side(area.height()))
}
