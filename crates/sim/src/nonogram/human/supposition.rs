//! Finds the supposition that a person could follow most easily, once line logic has stalled.

use cluefall_core::Cell;
use cluefall_core::nonogram::Line;
use cluefall_core::nonogram::line_solver::LineBits;

use crate::nonogram::solver::{Contradiction, SolverBoard};

/// The shortest contradiction is taken from this many, since comparing them all is quadratic.
const CONTRADICTIONS_COMPARED: usize = 8;

/// What follows from supposing the contents of one cell.
pub(super) enum SuppositionResult {
    /// The ink of `plane` in `cell` leads to a contradiction in `line`, after `lines_read` lines.
    Refuted { cell: Cell, plane: u32, line: Line, lines_read: u64 },
    /// Whatever this cell holds, these others keep only these options.
    Agreed { cell: Cell, options: Vec<(Cell, u32)> },
}

/// Looks through the open cells from `start` on. The board must be settled, and is left as it was.
pub(super) fn best_supposition<B: LineBits, const INKS: usize>(
    board: &mut SolverBoard<B, INKS>,
    start: Cell,
    stop: &dyn Fn() -> bool,
) -> Option<SuppositionResult> {
    let base = board.planes.clone();
    let mut cells: Vec<_> = board.open_cells().collect();
    let earlier = cells.partition_point(|&cell| cell < start);
    cells.rotate_left(earlier);
    let mut refutations = Vec::new();
    let mut agreement = None;
    for cell in cells {
        if stop() {
            return None;
        }
        let mut allowed = vec![B::NONE; if agreement.is_none() { base.len() } else { 0 }];
        for plane in board.options(cell).places() {
            let work = board.work;
            board.restrict(cell, 1 << plane);
            if let Err(Contradiction(line)) = board.settle() {
                let lines_read = board.work - work;
                refutations.push((lines_read, SuppositionResult::Refuted { cell, plane, line, lines_read }));
            }
            allowed.iter_mut().zip(&board.planes).for_each(|(allowed, &can)| *allowed |= can);
            board.revert(&base);
        }
        if refutations.len() >= CONTRADICTIONS_COMPARED {
            break;
        }
        if agreement.is_none() && allowed != base {
            agreement = Some(SuppositionResult::Agreed { cell, options: narrower_cells(board, allowed) });
        }
    }
    refutations.into_iter().min_by_key(|&(lines_read, _)| lines_read).map(|(_, result)| result).or(agreement)
}

/// Returns the open cells whose options differ in `planes`, with their options there.
fn narrower_cells<B: LineBits, const INKS: usize>(
    board: &mut SolverBoard<B, INKS>,
    planes: Vec<B>,
) -> Vec<(Cell, u32)> {
    let open: Vec<_> = board.open_cells().map(|cell| (cell, board.options(cell))).collect();
    let base = std::mem::replace(&mut board.planes, planes);
    let narrower = open.into_iter().filter(|&(cell, before)| board.options(cell) != before);
    let cells = narrower.map(|(cell, _)| (cell, board.options(cell))).collect();
    board.planes = base;
    cells
}
