//! A bounded search for colours that leave a legal move, for the deals and shuffles of the inputs `Collapse` and `Link`.

use fearless_simd::Simd;

use super::board::Board;
use super::cell_set::CellSet;
use super::legal::LegalMoves;
use super::plan::Plan;
use crate::match3::{Color, Input};
use crate::{Cell, Grid, Random};

/// The random orders that a shuffle tries, before it makes a group on purpose.
const RANDOM_ORDERS: usize = 8;

type Coloring = Grid<Option<Color>>;

/// A board, and the cells whose colours may change.
pub(super) struct Regrouping<'a, S: Simd> {
    plan: &'a Plan<S>,
    board: &'a Board<S>,
    free: CellSet<S>,
}

impl<'a, S: Simd> Regrouping<'a, S> {
    pub(super) const fn new(plan: &'a Plan<S>, board: &'a Board<S>, free: CellSet<S>) -> Self {
        Self { plan, board, free }
    }

    /// Gives a few of the free cells one colour that is dealt there.
    pub(super) fn dealt(&self, random: &mut Random) -> Option<Coloring> {
        let is_dealt = |cell, color: Color| self.plan.sampler_at(cell).shares()[color as usize] > 0;
        self.with_a_group(random, is_dealt, |colors, group, color| {
            group.iter().for_each(|&cell| colors[cell] = Some(color));
            Some(())
        })
    }

    /// Rearranges the colours within each of `parts`, which together are the free cells.
    pub(super) fn shuffled(&self, parts: &[CellSet<S>], random: &mut Random) -> Option<Coloring> {
        let parts: Vec<Vec<Cell>> = parts.iter().map(|part| part.to_vec()).collect();
        let mut colors = self.colors();
        for _ in 0..RANDOM_ORDERS {
            for part in &parts {
                let mut drawn: Vec<_> = part.iter().map(|&cell| colors[cell]).collect();
                random.shuffle(&mut drawn);
                part.iter().zip(drawn).for_each(|(&cell, color)| colors[cell] = color);
            }
            if self.has_move(&colors) {
                return Some(colors);
            }
        }
        let part_of =
            |cell: Cell| parts.iter().find(|part| part.contains(&cell)).into_iter().flatten().copied();
        let is_in_part = |cell, color| part_of(cell).any(|other| colors[other] == Some(color));
        self.with_a_group(random, is_in_part, |colors, group, color| {
            for &cell in group {
                if colors[cell] != Some(color) {
                    let giver = part_of(cell)
                        .find(|other| colors[*other] == Some(color) && !group.contains(other))?;
                    colors[giver] = colors[cell].replace(color);
                }
            }
            Some(())
        })
    }

    /// Tries the smallest group from each cell in each colour. `can_have` says whether a free cell may get a colour,
    /// and `paint` gives it to a group's free cells if it can.
    fn with_a_group(
        &self,
        random: &mut Random,
        can_have: impl Fn(Cell, Color) -> bool,
        paint: impl Fn(&mut Coloring, &[Cell], Color) -> Option<()>,
    ) -> Option<Coloring> {
        let layout = &self.plan.layout;
        let wild = self.board.cells(layout.wild) - self.board.cells(layout.hiding);
        let mut starts = Vec::new();
        for color in Color::ALL {
            let fixed = (self.board.matchable(layout).of(color) | wild) - self.free;
            let usable =
                fixed | CellSet::of(self.plan.simd(), self.free.bits().filter(|&cell| can_have(cell, color)));
            starts.extend(usable.bits().map(|cell| (cell, color, usable)));
        }
        random.shuffle(&mut starts);
        starts.into_iter().find_map(|(cell, color, usable)| {
            let group = self.smallest_group(cell, usable)? & self.free;
            let mut colors = self.colors();
            paint(&mut colors, &group.to_vec(), color)?;
            self.has_move(&colors).then_some(colors)
        })
    }

    /// The cells of a smallest legal move that starts at a cell and stays in `usable`.
    fn smallest_group(&self, start: Cell, usable: CellSet<S>) -> Option<CellSet<S>> {
        let plan = self.plan;
        if plan.input == Input::Link {
            return Some(CellSet::of(plan.simd(), plan.path_rules.shortest_from(usable.bits(), start)?));
        }
        let mut group = plan.single(start);
        for _ in 1..plan.level.rules.min_group {
            let next = (plan.adjacency.beside(group) & usable) - group;
            group |= plan.single((next - self.free).or_else(next).top_left()?);
        }
        Some(group)
    }

    fn colors(&self) -> Coloring {
        let tiles = &self.plan.level.tiles;
        Grid::from_fn(tiles.width(), tiles.height(), |cell| self.board.pieces.colors.at(cell))
    }

    fn has_move(&self, colors: &Coloring) -> bool {
        let mut board = self.board.clone();
        board.recolor(self.free, colors);
        !LegalMoves::find_joined(self.plan, &board).is_empty()
    }
}
