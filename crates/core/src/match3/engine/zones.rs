//! The things that act, and the cells of their effects' zones.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::Board;
use super::cell_set::{CellSet, Joins};
use super::layout::{Kinds, Selection};
use super::plan::Plan;
use crate::match3::{BombShape, Color, Slot, Trigger, Zone};
use crate::{Cell, Direction};

/// What a thing was just swapped with. Where there are no swaps, a tapped special goes with the flow.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    pub(super) partner_color: Option<Color>,
    /// The way that the thing went.
    pub(super) direction: Direction,
}

/// A thing, a combination, a booster, or all the things that share a timer, about to have its effects.
#[derive(Clone, Copy)]
pub(super) struct Source<S: Simd> {
    /// The cells that its zones are measured from.
    pub(super) cells: CellSet<S>,
    /// The first of those in reading order.
    pub(super) origin: Cell,
    pub(super) slot: Slot,
    pub(super) kinds: Kinds,
    pub(super) trigger: Trigger,
    /// An index into `Behavior::lists`.
    pub(super) effects: usize,
    pub(super) color: Option<Color>,
    pub(super) on_carpet: bool,
    pub(super) swap: Option<Swap>,
    /// In a combination, the cells of its first and its second special.
    pub(super) pair: Option<(Cell, Cell)>,
    /// The colour of the zone `PartnerColor`, once it is chosen.
    pub(super) taken: Option<Color>,
    /// The cells where it has not been removed or replaced by its own effect.
    pub(super) survivors: CellSet<S>,
}

/// A `Fly` effect that waits for the other blasts.
#[derive(Clone, Copy)]
pub(super) struct Flight<S: Simd> {
    pub(super) source: Source<S>,
    pub(super) count: u8,
    pub(super) carries: bool,
}

impl<S: Simd> Source<S> {
    /// The one thing whose top left cell is `origin`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn of(
        plan: &Plan<S>,
        board: &Board<S>,
        thing: Selection,
        origin: Cell,
        trigger: Trigger,
        effects: usize,
    ) -> Self {
        let Selection { slot, kinds } = thing;
        let cells = board.whole_things(&plan.layout, slot, plan.single(origin));
        let color = board.colors(&plan.layout, slot).at(origin);
        let on_carpet = (cells & board.carpet).any();
        Self {
            cells,
            origin,
            slot,
            kinds,
            trigger,
            effects,
            color,
            on_carpet,
            swap: None,
            pair: None,
            taken: None,
            survivors: cells,
        }
    }

    /// Whether it is a booster, which is of no kind. Like a timer, it is set off by no hit.
    pub(super) const fn is_booster(&self) -> bool {
        self.kinds == 0
    }

    /// Chooses the colour of `PartnerColor`, and adds it to the bits of `taken`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn take_color(&mut self, plan: &Plan<S>, board: &Board<S>, taken: &mut u8) {
        self.taken = self.swap.and_then(|swap| swap.partner_color);
        if self.taken.is_none() {
            let colors = board.matchable(&plan.layout);
            let mut most = 0;
            for candidate in Color::ALL {
                let count = colors.of(candidate).len();
                if count > most && *taken >> candidate as u8 & 1 == 0 {
                    most = count;
                    self.taken = Some(candidate);
                }
            }
        }
        *taken |= self.taken.map_or(0, |color| 1 << color as u8);
    }

    /// The cells of one of its zones. `named` is what the zone names, and a line ends at any of `stoppers`.
    #[simd]
    pub(super) fn zone(
        &self,
        plan: &Plan<S>,
        board: &Board<S>,
        zone: Zone,
        named: Selection,
        stoppers: Kinds,
    ) -> CellSet<S> {
        let layout = &plan.layout;
        let cells = match zone {
            Zone::OwnColor | Zone::PartnerColor => {
                match if zone == Zone::OwnColor { self.color } else { self.taken } {
                    Some(color) => board.matchable(layout).of(color),
                    None => plan.none(),
                }
            }
            Zone::Ahead => match self.swap {
                Some(swap) => roll(plan, self.cells, swap.direction),
                None => plan.none(),
            },
            Zone::Element(_) => board.selected(layout, named),
            Zone::Joined => {
                let alike = self.cells | board.cells(self.kinds);
                Joins { right: alike & alike.left(), down: alike & alike.up() }.reached_from(self.cells)
            }
            Zone::Neighbors | Zone::Step(_) => around(plan, self.cells, zone) - self.cells,
            Zone::Row | Zone::Column | Zone::Cross(_) | Zone::Diagonals if stoppers != 0 => {
                lines(self.cells, zone, board.cells(stoppers) - self.cells)
            }
            _ => around(plan, self.cells, zone),
        };
        cells & plan.cells
    }
}

/// The cells of a geometric zone around any of `centers`, holes and places off the board included.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(super) fn around<S: Simd>(plan: &Plan<S>, centers: CellSet<S>, zone: Zone) -> CellSet<S> {
    let shape = match zone {
        Zone::Row => return centers.whole_rows(),
        Zone::Column => return centers.whole_columns(),
        Zone::Bomb(wider) => plan.level.rules.bomb.widened(wider),
        Zone::Square(radius) | Zone::Cross(radius) => BombShape::Square(radius),
        Zone::Diamond(radius) => BombShape::Diamond(radius),
        _ => return less_usual(plan, centers, zone),
    };
    let block = grown(centers, shape);
    if matches!(zone, Zone::Cross(_)) { block.whole_rows() | block.whole_columns() } else { block }
}

#[simd]
fn less_usual<S: Simd>(plan: &Plan<S>, centers: CellSet<S>, zone: Zone) -> CellSet<S> {
    match zone {
        Zone::Neighbors => centers.neighbors(),
        Zone::Step(direction) => centers.shifted(direction.offset().0, direction.offset().1),
        Zone::Diagonals => lines(centers, zone, plan.none()),
        Zone::Board => CellSet::all_if(plan.simd(), centers.any()),
        Zone::Drawn(pattern) => {
            let mut cells = plan.none();
            for (dx, dy) in pattern.offsets() {
                cells |= centers.shifted(dx, dy);
            }
            cells
        }
        _ => centers,
    }
}

#[inline(always)]
fn grown<S: Simd>(centers: CellSet<S>, shape: BombShape) -> CellSet<S> {
    let (BombShape::Square(radius) | BombShape::Diamond(radius)) = shape;
    let mut cells = centers;
    for _ in 0..radius.min(30) {
        let column = cells | cells.up() | cells.down();
        let widened = if matches!(shape, BombShape::Square(_)) { column } else { cells };
        cells = column | widened.left() | widened.right();
    }
    cells
}

/// The lines of a zone, each of which goes both ways from its middle up to and including the first of `stoppers`.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn lines<S: Simd>(centers: CellSet<S>, zone: Zone, stoppers: CellSet<S>) -> CellSet<S> {
    let mut row_middles = centers;
    let mut column_middles = centers;
    for _ in 0..if let Zone::Cross(radius) = zone { radius.min(15) } else { 0 } {
        row_middles |= row_middles.up() | row_middles.down();
        column_middles |= column_middles.left() | column_middles.right();
    }
    let directions: &[(i32, i32)] = match zone {
        Zone::Row => &[(1, 0), (-1, 0)],
        Zone::Column => &[(0, 1), (0, -1)],
        Zone::Diagonals => &[(1, 1), (1, -1), (-1, 1), (-1, -1)],
        _ => &[(1, 0), (-1, 0), (0, 1), (0, -1)],
    };
    let mut cells = centers;
    for &(dx, dy) in directions {
        let mut front = if dy == 0 { row_middles } else { column_middles };
        while front.any() {
            cells |= front;
            front = (front - stoppers).shifted(dx, dy);
        }
    }
    cells
}

/// The cells from `start` onward in one direction, up to a wall, a hole or the edge.
#[inline(always)]
fn roll<S: Simd>(plan: &Plan<S>, start: CellSet<S>, direction: Direction) -> CellSet<S> {
    let (dx, dy) = direction.offset();
    let open = match direction {
        Direction::Right => plan.open_right,
        Direction::Down => plan.open_down,
        Direction::Left => plan.open_right.right(),
        Direction::Up => plan.open_down.down(),
    };
    let mut path = plan.none();
    let mut at = start;
    while at.any() {
        path |= at;
        at = (at & open).shifted(dx, dy);
    }
    path
}
