//! The thing that has an effect, and the cells of each zone around it.

use cluefall_core::match3::{BombShape, Color, Element, Name, Trigger, Zone};
use cluefall_core::{Cell, Direction};

use super::board::{Board, Cells, Object};
use super::state::Naive;

/// What has effects: a thing, a combination, a booster, or all the things that share a timer.
#[derive(Clone)]
pub(crate) struct Source {
    /// The thing as it was when it fired. In a combination, the first special.
    pub thing: Object,
    /// The others that share its timer.
    pub others: Vec<Object>,
    pub cells: Cells,
    pub trigger: Trigger,
    pub is_on_carpet: bool,
    /// The way that `Ahead` goes.
    pub direction: Option<Direction>,
    /// The colour of `PartnerColor`.
    pub partner_color: Option<Color>,
    /// In a combination, the second special.
    pub second: Option<Object>,
    pub booster: Option<Name>,
}

pub(crate) fn share_a_timer(a: &Element, b: &Element) -> bool {
    a.as_one
        && b.as_one
        && (a.slot, &a.on_timer, a.every, a.reset_by) == (b.slot, &b.on_timer, b.every, b.reset_by)
}

impl Source {
    pub(crate) fn new(board: &Board, cell: Cell, thing: &Object, trigger: Trigger) -> Self {
        let cells: Cells = thing.area_at(cell).cells().collect();
        let is_on_carpet = cells.iter().any(|&cell| board.ground[cell].carpet);
        Self {
            thing: thing.clone(),
            others: Vec::new(),
            cells,
            trigger,
            is_on_carpet,
            direction: None,
            partner_color: None,
            second: None,
            booster: None,
        }
    }

    /// Whether a thing is this one, or one of these.
    pub(crate) fn is(&self, thing: &Object) -> bool {
        thing.id == self.thing.id || self.others.iter().any(|other| other.id == thing.id)
    }

    pub(crate) fn color(&self) -> Option<Color> {
        self.thing.one_color().filter(|_| !(self.thing.element.as_one && self.trigger == Trigger::Timer))
    }
}

impl Naive {
    pub(crate) fn zone(&self, source: &Source, zone: Zone) -> Cells {
        let board = &self.board;
        let own = &source.cells;
        let around = |reaches: &dyn Fn(i32, i32) -> bool| {
            let reaches = |from: &Cell, to: Cell| {
                reaches(i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
            };
            board.select(|cell| own.iter().any(|from| reaches(from, cell)))
        };
        let square = |radius: i32| around(&|dx, dy| dx.abs().max(dy.abs()) <= radius);
        let diamond = |radius: i32| around(&|dx, dy| dx.abs() + dy.abs() <= radius);
        let of_color = |color: Option<Color>| color.map(|color| board.of_color(color)).unwrap_or_default();
        match zone {
            Zone::Here => own.clone(),
            Zone::Neighbors => &diamond(1) - own,
            Zone::Step(direction) => &around(&|dx, dy| (dx, dy) == direction.offset()) - own,
            Zone::Row => around(&|_, dy| dy == 0),
            Zone::Column => around(&|dx, _| dx == 0),
            Zone::Diagonals => around(&|dx, dy| dx.abs() == dy.abs()),
            Zone::Cross(radius) => around(&|dx, dy| dx.abs().min(dy.abs()) <= radius.into()),
            Zone::Square(radius) => square(radius.into()),
            Zone::Diamond(radius) => diamond(radius.into()),
            Zone::Bomb(extra) => match self.level.rules.bomb {
                BombShape::Square(radius) => square(i32::from(radius) + i32::from(extra)),
                BombShape::Diamond(radius) => diamond(i32::from(radius) + i32::from(extra)),
            },
            Zone::Drawn(pattern) => around(&|dx, dy| {
                pattern.contains(dx + i32::from(pattern.width() / 2), dy + i32::from(pattern.height() / 2))
            }),
            Zone::Board => board.cells().collect(),
            Zone::Element(name) => board.select(|cell| board.has_element(cell, name)),
            Zone::Joined => self.joined(source),
            Zone::OwnColor => of_color(source.color()),
            Zone::PartnerColor => of_color(source.partner_color),
            Zone::Ahead => {
                let Some(direction) = source.direction else { return Cells::new() };
                let onward = |&at: &Cell| {
                    at.step(direction).filter(|&to| board.has_cell(to) && !self.level.has_wall(at, to))
                };
                std::iter::successors(own.first().copied(), onward).collect()
            }
        }
    }

    fn joined(&self, source: &Source) -> Cells {
        let element = &source.thing.element;
        let is_alike = |thing: &Object| {
            thing.element.name == element.name
                || (source.trigger == Trigger::Timer && share_a_timer(&thing.element, element))
        };
        let mut joined = source.cells.clone();
        let mut pending = Vec::from_iter(joined.clone());
        while let Some(cell) = pending.pop() {
            let alike = |&next: &Cell| self.board.at(next).any(is_alike);
            pending.extend(self.board.neighbors(cell).filter(alike).filter(|&next| joined.insert(next)));
        }
        joined
    }

    /// A zone as a blast has it, with its lines ending at what stops them.
    pub(crate) fn blast_zone(&self, source: &Source, zone: Zone) -> Cells {
        let (ways, radius): (&[(i32, i32)], i32) = match zone {
            Zone::Row => (&[(1, 0), (-1, 0)], 0),
            Zone::Column => (&[(0, 1), (0, -1)], 0),
            Zone::Diagonals => (&[(1, 1), (1, -1), (-1, 1), (-1, -1)], 0),
            Zone::Cross(radius) => (&[(1, 0), (-1, 0), (0, 1), (0, -1)], radius.min(16).into()),
            _ => return self.zone(source, zone),
        };
        let board = &self.board;
        let mut cells = Cells::new();
        for (own, &(dx, dy)) in source.cells.iter().flat_map(|own| ways.iter().map(move |way| (own, way))) {
            for aside in -radius..=radius {
                let line = (0..).map(|n| own.offset(n * dx + aside * dy, n * dy + aside * dx));
                for cell in line.map_while(|cell| cell.filter(|&cell| board.ground.contains(cell))) {
                    cells.extend(board.has_cell(cell).then_some(cell));
                    if !source.cells.contains(&cell) && board.at(cell).any(|thing| thing.element.stops_lines)
                    {
                        break;
                    }
                }
            }
        }
        cells
    }
}
