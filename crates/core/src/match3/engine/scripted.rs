//! The results of chance when a sandbox's [`Draws`] decide them, in place of the seed.

use fearless_simd::Simd;

use super::cell_set::CellSet;
use super::plan::Plan;
use crate::Cell;
use crate::match3::{Color, Draw, Draws};

/// Chooses `count` of the `open` cells or, if `may_stop_short`, at most that many.
pub(super) fn cells<S: Simd>(
    draws: &mut Draws,
    open: CellSet<S>,
    count: u32,
    may_stop_short: bool,
) -> CellSet<S> {
    if count >= open.len() && !may_stop_short {
        return open;
    }
    let mut options: Vec<Option<Cell>> = may_stop_short.then_some(None).into_iter().collect();
    options.extend(open.to_vec().into_iter().map(Some));
    let mut chosen = Vec::new();
    for _ in 0..count.min(open.len()) {
        let index = draws.choose(options.iter().copied().map(Draw::Cell).collect());
        let Some(cell) = options.remove(index) else { break };
        chosen.push(cell);
    }
    CellSet::of(open.simd(), chosen)
}

/// Chooses any cell for a flight, since its target depends on goals that a position does not show. The first option is
/// where it took off, where it hits nothing new.
pub(super) fn flight<S: Simd>(draws: &mut Draws, plan: &Plan<S>, takeoff: Cell) -> Cell {
    let mut cells: Vec<Cell> = plan.level.cells().collect();
    cells.sort_by_key(|&cell| cell != takeoff);
    cells[draws.choose(cells.iter().copied().map(Draw::Flight).collect())]
}

/// Chooses the index of one of `count` things, but none whose weight is 0.
pub(super) fn thing(draws: &mut Draws, count: usize, weights: &[u16]) -> usize {
    let possible: Vec<usize> = (0..count).filter(|&index| weights.get(index) != Some(&0)).collect();
    let index = draws.choose(possible.iter().copied().map(Draw::Thing).collect());
    possible.get(index).copied().unwrap_or(0)
}

/// Chooses any colour, since a position does not show which are dealt.
pub(super) fn color(draws: &mut Draws) -> Color {
    Color::ALL[draws.choose(Color::ALL.map(Draw::Color).into())]
}
