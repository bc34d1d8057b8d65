//! A bounded search for colours that make no match and leave a legal move, for deals and shuffles.

use std::sync::Arc;

use crate::match3::{Color, ColorSet, Level, Shape};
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
pub(in crate::match3) struct Arrangement {
    /// `None` where nothing can match, and at the free cells that have no colour yet.
    pub(in crate::match3) colors: Grid<Option<Color>>,
    /// The cells to colour, in reading order.
    pub(in crate::match3) free: Vec<Cell>,
    /// The neighbours that can be swapped, each pair both ways round.
    pub(in crate::match3) swaps: Vec<(Cell, Cell)>,
    /// For each way to make a match with the cell at (0, 0), the offsets of the other cells.
    pub(in crate::match3) patterns: Arc<[Vec<(i32, i32)>]>,
    /// The wild pieces, which match with any colour.
    pub(in crate::match3) wild: Vec<Cell>,
    /// The colours for the level's own cells, and then for each region's.
    pub(in crate::match3) pools: Vec<ColorPool>,
    /// Each cell's index in `pools`.
    pub(in crate::match3) pool_of: Arc<Grid<u16>>,
}

impl Arrangement {
    /// The value of [`Arrangement::patterns`] for a level.
    pub(in crate::match3) fn patterns_of(level: &Level) -> Arc<[Vec<(i32, i32)>]> {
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
    pub(in crate::match3) fn regions_of(level: &Level) -> Arc<Grid<u16>> {
        let region_of = |cell| level.regions.iter().position(|region| region.cells.contains(&cell));
        let tiles = &level.tiles;
        Arc::new(Grid::from_fn(tiles.width(), tiles.height(), |cell| {
            region_of(cell).map_or(0, |index| index as u16 + 1)
        }))
    }

    /// Searches for colours for the free cells that make no match and, if `needs_move`, allow a swap that makes one.
    pub(in crate::match3) fn search(
        &self,
        needs_move: bool,
        random: &mut Random,
    ) -> Option<Grid<Option<Color>>> {
        let start = Attempt::new(self);
        let mut can_be_filled = false;
        for order in COLOR_ORDERS {
            let mut attempt = start.clone();
            if attempt.fill(order, random) {
                if !needs_move || attempt.has_move() {
                    return Some(attempt.colors());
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
        let forced = candidates.iter().filter_map(|&candidate| start.with_forced(candidate));
        forced
            .zip(COLOR_ORDERS.into_iter().cycle())
            .take(MAX_FORCED_FILLS)
            .find_map(|(mut attempt, order)| attempt.fill(order, random).then(|| attempt.colors()))
    }

    /// Lists each way in which free cells would give a legal move if they shared a colour.
    pub(in crate::match3) fn possible_moves(&self) -> Vec<PossibleMove> {
        let start = Attempt::new(self);
        let mut is_free = [false; PADDED_CELLS];
        self.free.iter().for_each(|&cell| is_free[place(cell, (0, 0))] = true);
        let mut moves = Vec::new();
        let mut free = Vec::new();
        for &(from, to) in &self.swaps {
            for (pattern, offsets) in self.patterns.iter().enumerate() {
                if offsets.contains(&to.offset_to(from)) {
                    continue;
                }
                let mut colors = u8::MAX;
                free.clear();
                for &offset in offsets.iter().chain([&to.offset_to(from)]) {
                    match is_free[place(to, offset)] {
                        true => free.extend(to.offset(offset.0, offset.1)),
                        false => colors &= start.accepted[place(to, offset)],
                    }
                }
                let possible = colors_in(colors).filter(|&color| self.has(color, &free));
                moves.extend(possible.map(|color| PossibleMove { from, to, pattern, color }));
            }
        }
        moves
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
}

/// A swap, and the pattern and the colour of the match that it could make.
#[derive(Clone, Copy)]
pub(in crate::match3) struct PossibleMove {
    from: Cell,
    to: Cell,
    pattern: usize,
    color: Color,
}

/// The side of a board with a margin that no pattern reaches across.
const PADDED_SIDE: i32 = 32;
const PADDED_CELLS: usize = (PADDED_SIDE * PADDED_SIDE) as usize;

/// The index in a padded board of the place at an offset from a cell.
#[inline]
fn place(cell: Cell, (dx, dy): (i32, i32)) -> usize {
    ((i32::from(cell.y) + dy + 8) * PADDED_SIDE + i32::from(cell.x) + dx + 8) as usize % PADDED_CELLS
}

fn colors_in(bits: u8) -> impl Iterator<Item = Color> + Clone {
    ColorSet::from_bits(bits).iter()
}

/// One try at colouring an [`Arrangement`].
#[derive(Clone)]
struct Attempt<'a> {
    task: &'a Arrangement,
    /// For each place of a padded board, a bit for each colour that it matches with.
    accepted: [u8; PADDED_CELLS],
    /// The cells still to colour.
    free: Vec<Cell>,
    pools: Vec<ColorPool>,
}

impl<'a> Attempt<'a> {
    fn new(task: &'a Arrangement) -> Self {
        let mut accepted = [0; PADDED_CELLS];
        for (cell, color) in task.colors.iter() {
            accepted[place(cell, (0, 0))] = color.map_or(0, |color| 1 << color as u8);
        }
        task.wild.iter().for_each(|&cell| accepted[place(cell, (0, 0))] = u8::MAX);
        Self { task, accepted, free: task.free.clone(), pools: task.pools.clone() }
    }

    fn color_at(&self, cell: Cell, offset: (i32, i32)) -> Option<Color> {
        let bits = self.accepted[place(cell, offset)];
        bits.is_power_of_two().then(|| Color::ALL[bits.trailing_zeros() as usize])
    }

    fn colors(&self) -> Grid<Option<Color>> {
        let given = &self.task.colors;
        Grid::from_fn(given.width(), given.height(), |cell| self.color_at(cell, (0, 0)))
    }

    /// Returns a copy in which a move's free cells have its colour, or `None` if that makes a match.
    fn with_forced(&self, PossibleMove { from, to, pattern, color }: PossibleMove) -> Option<Self> {
        let mut forced = self.clone();
        for cell in self.task.patterns[pattern].iter().filter_map(|&(dx, dy)| to.offset(dx, dy)).chain([from])
        {
            let Ok(index) = forced.free.binary_search(&cell) else { continue };
            if forced.matching_colors(cell) >> color as u8 & 1 == 1 {
                return None;
            }
            forced.set(cell, Some(color));
            forced.free.remove(index);
        }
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
            self.pools[usize::from(self.task.pool_of[cell])];
        let weight = |color: Color| weights[color as usize];
        let mut options: ColorSet =
            colors_in(!(tried | self.matching_colors(cell))).filter(|&it| weight(it) > 0).collect();
        match order {
            ColorOrder::Random => {}
            ColorOrder::Contrast => {
                let earlier = [(-1, 0), (0, -1)].map(|offset| self.color_at(cell, offset));
                let same_neighbors = |color| earlier.iter().filter(|&&other| other == Some(color)).count();
                let least = options.iter().map(same_neighbors).min()?;
                options = options.iter().filter(|&color| same_neighbors(color) == least).collect();
            }
            ColorOrder::MostPlentiful => return options.iter().max_by_key(|&color| weight(color)),
        }
        random.weighted(options.iter(), |&color| weight(color))
    }

    fn set(&mut self, cell: Cell, color: Option<Color>) {
        let before = self.color_at(cell, (0, 0));
        self.accepted[place(cell, (0, 0))] = color.map_or(0, |color| 1 << color as u8);
        if let ColorPool::Counted(counts) = &mut self.pools[usize::from(self.task.pool_of[cell])] {
            before.into_iter().for_each(|color| counts[color as usize] += 1);
            color.into_iter().for_each(|color| counts[color as usize] -= 1);
        }
    }

    /// A bit for each colour that would make a match at a cell.
    fn matching_colors(&self, cell: Cell) -> u8 {
        let shared = |pattern: &Vec<_>| {
            pattern.iter().fold(u8::MAX, |bits, &it| bits & self.accepted[place(cell, it)])
        };
        self.task.patterns.iter().fold(0, |bits, pattern| bits | shared(pattern))
    }

    fn has_move(&mut self) -> bool {
        self.task.swaps.iter().any(|&(from, to)| {
            let moving = std::mem::take(&mut self.accepted[place(from, (0, 0))]);
            let is_move = moving & self.matching_colors(to) != 0;
            self.accepted[place(from, (0, 0))] = moving;
            is_move
        })
    }
}
