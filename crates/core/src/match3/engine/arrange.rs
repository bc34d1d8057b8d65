//! A bounded search for colours that make no match and leave a legal move, for deals and shuffles.

use std::rc::Rc;

use crate::match3::{Color, Level, Shape};
use crate::{Cell, Grid, Random};

/// The colours available to an [`Arrangement`].
#[derive(Clone, Copy)]
pub(in crate::match3) enum ColorPool {
    /// Any number of each, preferred by these weights.
    Endless([u64; 8]),
    /// Exactly this many of each.
    Counted([u64; 8]),
}

/// The order in which a cell tries the colours. Each order solves some boards on which the others get stuck.
#[derive(Clone, Copy)]
enum ColorOrder {
    Random,
    /// Colours that differ from the neighbours' first, which with two colours makes a chequerboard.
    Contrast,
    /// The most plentiful colour first, for a shuffle that has too many of one colour.
    MostPlentiful,
}

/// The colour orders that a search tries, in turn.
const COLOR_ORDERS: [ColorOrder; 6] = [
    ColorOrder::Random,
    ColorOrder::Random,
    ColorOrder::Random,
    ColorOrder::Random,
    ColorOrder::Contrast,
    ColorOrder::MostPlentiful,
];
/// The most attempts to fill the board around a forced move.
const MAX_FORCED_FILLS: usize = 48;

/// The offsets of the cells that make a match with (0, 0): six runs, then four squares.
const PATTERNS: [&[(i32, i32)]; 10] = [
    &[(-2, 0), (-1, 0)],
    &[(-1, 0), (1, 0)],
    &[(1, 0), (2, 0)],
    &[(0, -2), (0, -1)],
    &[(0, -1), (0, 1)],
    &[(0, 1), (0, 2)],
    &[(-1, -1), (0, -1), (-1, 0)],
    &[(0, -1), (1, -1), (1, 0)],
    &[(-1, 0), (-1, 1), (0, 1)],
    &[(1, 0), (0, 1), (1, 1)],
];

/// A partly coloured board, and the constraints on colouring the rest.
#[derive(Clone)]
pub(in crate::match3) struct Arrangement {
    /// `None` where nothing can match, and at the free cells that have no colour yet.
    pub(in crate::match3) colors: Grid<Option<Color>>,
    /// The cells to colour, in reading order.
    pub(in crate::match3) free: Vec<Cell>,
    /// The neighbours that can be swapped, each pair both ways round.
    pub(in crate::match3) swaps: Vec<(Cell, Cell)>,
    /// For each way to make a match with the cell at (0, 0), the offsets of the other cells.
    pub(in crate::match3) patterns: Rc<[Vec<(i32, i32)>]>,
    /// The wild pieces, which match with any colour.
    pub(in crate::match3) wild: Vec<Cell>,
    /// The colours for the level's own cells, and then for each region's.
    pub(in crate::match3) pools: Vec<ColorPool>,
    /// Each cell's index in `pools`.
    pub(in crate::match3) pool_of: Rc<Grid<u16>>,
}

impl Arrangement {
    /// The value of [`Arrangement::patterns`] for a level.
    pub(in crate::match3) fn patterns_of(level: &Level) -> Rc<[Vec<(i32, i32)>]> {
        let built_in = &PATTERNS[..if level.rules.matches_squares() { 10 } else { 6 }];
        let mut patterns: Vec<_> = built_in.iter().map(|pattern| pattern.to_vec()).collect();
        for reward in &level.rules.rewards {
            let Shape::Drawn(drawn) = reward.shape else { continue };
            for shape in drawn.orientations().iter().filter(|_| !drawn.has_run()) {
                let seen_from = |&(x, y): &(i32, i32)| {
                    shape
                        .iter()
                        .map(|&(other_x, other_y)| (other_x - x, other_y - y))
                        .filter(|&it| it != (0, 0))
                        .collect()
                };
                patterns.extend(shape.iter().map(seen_from));
            }
        }
        patterns.into()
    }

    /// The value of [`Arrangement::pool_of`] for a level.
    pub(in crate::match3) fn regions_of(level: &Level) -> Rc<Grid<u16>> {
        let region_of = |cell| level.regions.iter().position(|region| region.cells.contains(&cell));
        let tiles = &level.tiles;
        Rc::new(Grid::from_fn(tiles.width(), tiles.height(), |cell| {
            region_of(cell).map_or(0, |index| index as u16 + 1)
        }))
    }

    /// Searches for colours for the free cells that make no match and, if `needs_move`, allow a swap that makes one.
    pub(in crate::match3) fn search(
        &self,
        needs_move: bool,
        random: &mut Random,
    ) -> Option<Grid<Option<Color>>> {
        let mut can_be_filled = false;
        for order in COLOR_ORDERS {
            let mut attempt = self.clone();
            if attempt.fill(order, random) {
                if !needs_move || attempt.has_move() {
                    return Some(attempt.colors);
                }
                can_be_filled = true;
            }
        }
        if !can_be_filled || !needs_move {
            return None;
        }
        // No attempt had a legal move, so force one and fill in around it.
        let mut candidates = self.possible_moves();
        random.shuffle(&mut candidates);
        let forced = candidates.iter().filter_map(|(cells, color)| self.with_forced(cells, *color));
        forced
            .zip(COLOR_ORDERS.into_iter().cycle())
            .take(MAX_FORCED_FILLS)
            .find_map(|(mut attempt, order)| attempt.fill(order, random).then_some(attempt.colors))
    }

    /// Lists each set of free cells that would give a legal move if they shared a colour, with each colour they
    /// could share.
    pub(in crate::match3) fn possible_moves(&self) -> Vec<(Vec<Cell>, Color)> {
        let is_free = |cell: Cell| self.free.binary_search(&cell).is_ok();
        let mut moves = Vec::new();
        for &(from, to) in &self.swaps {
            for pattern in self.patterns.iter() {
                let cells: Option<Vec<Cell>> = pattern.iter().map(|&(dx, dy)| to.offset(dx, dy)).collect();
                let Some(mut cells) = cells.filter(|cells| !cells.contains(&from)) else { continue };
                cells.push(from);
                let (free, set): (Vec<Cell>, Vec<Cell>) = cells.into_iter().partition(|&cell| is_free(cell));
                let is_possible = |&color: &Color| {
                    self.has(color, &free) && set.iter().all(|&cell| self.matches(Some(cell), color))
                };
                moves.extend(Color::ALL.into_iter().filter(is_possible).map(|color| (free.clone(), color)));
            }
        }
        moves
    }

    /// Returns a copy in which `cells` are fixed to `color`, or `None` if that makes a match.
    fn with_forced(&self, cells: &[Cell], color: Color) -> Option<Self> {
        let mut forced = self.clone();
        for &cell in cells {
            if forced.would_match(cell, color, None) {
                return None;
            }
            forced.set(cell, Some(color));
        }
        forced.free.retain(|cell| !cells.contains(cell));
        Some(forced)
    }

    /// Colours the free cells by bounded backtracking. Returns whether it succeeded.
    fn fill(&mut self, order: ColorOrder, random: &mut Random) -> bool {
        let mut tried = vec![0u8; self.free.len()];
        let mut depth = 0;
        for _ in 0..8 * self.free.len() + 200 {
            let Some(&cell) = self.free.get(depth) else { return true };
            self.set(cell, None);
            let choice = self.choose(cell, tried[depth], order, random);
            self.set(cell, choice);
            if let Some(color) = choice {
                tried[depth] |= 1 << color as u8;
                depth += 1;
            } else if depth == 0 {
                break;
            } else {
                tried[depth] = 0;
                depth -= 1;
            }
        }
        false
    }

    /// Picks a colour for a cell that makes no match and is not in the bit mask `tried`.
    fn choose(&self, cell: Cell, tried: u8, order: ColorOrder, random: &mut Random) -> Option<Color> {
        let (ColorPool::Endless(weights) | ColorPool::Counted(weights)) =
            self.pools[usize::from(self.pool_of[cell])];
        let weight = |color: Color| weights[color as usize];
        let fits = |&color: &Color| {
            weight(color) > 0 && tried >> color as u8 & 1 == 0 && !self.would_match(cell, color, None)
        };
        let mut options: Vec<Color> = Color::ALL.into_iter().filter(fits).collect();
        match order {
            ColorOrder::Random => {}
            ColorOrder::Contrast => {
                let same_neighbors = |color| {
                    [(-1, 0), (0, -1)]
                        .iter()
                        .filter(|&&(dx, dy)| self.color_at(cell.offset(dx, dy)) == Some(color))
                        .count()
                };
                let least = options.iter().map(|&color| same_neighbors(color)).min()?;
                options.retain(|&color| same_neighbors(color) == least);
            }
            ColorOrder::MostPlentiful => return options.into_iter().max_by_key(|&color| weight(color)),
        }
        let total: u64 = options.iter().map(|&color| weight(color)).sum();
        let mut roll = ((u128::from(random.next_u64()) * u128::from(total)) >> 64) as u64;
        options.into_iter().find(|&color| roll.checked_sub(weight(color)).map(|rest| roll = rest).is_none())
    }

    fn set(&mut self, cell: Cell, color: Option<Color>) {
        let before = std::mem::replace(&mut self.colors[cell], color);
        if let ColorPool::Counted(counts) = &mut self.pools[usize::from(self.pool_of[cell])] {
            before.into_iter().for_each(|color| counts[color as usize] += 1);
            color.into_iter().for_each(|color| counts[color as usize] -= 1);
        }
    }

    /// Whether there is enough of a colour for all of `cells`.
    fn has(&self, color: Color, cells: &[Cell]) -> bool {
        cells.iter().all(|&cell| match self.pools[usize::from(self.pool_of[cell])] {
            ColorPool::Endless(weights) => weights[color as usize] > 0,
            ColorPool::Counted(counts) => {
                let sharing = cells.iter().filter(|&&other| self.pool_of[other] == self.pool_of[cell]);
                counts[color as usize] >= sharing.count() as u64
            }
        })
    }

    fn matches(&self, cell: Option<Cell>, color: Color) -> bool {
        self.color_at(cell) == Some(color) || cell.is_some_and(|cell| self.wild.contains(&cell))
    }

    fn color_at(&self, cell: Option<Cell>) -> Option<Color> {
        *self.colors.get(cell?)?
    }

    /// Whether `color` at `cell` makes a match, not counting the cell `vacated`.
    fn would_match(&self, cell: Cell, color: Color, vacated: Option<Cell>) -> bool {
        let is_alike = |&(dx, dy): &(i32, i32)| {
            self.matches(cell.offset(dx, dy).filter(|&other| Some(other) != vacated), color)
        };
        self.patterns.iter().any(|pattern| pattern.iter().all(is_alike))
    }

    fn has_move(&self) -> bool {
        self.swaps
            .iter()
            .any(|&(from, to)| self.colors[from].is_some_and(|color| self.would_match(to, color, Some(from))))
    }
}
