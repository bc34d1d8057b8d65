//! Probing: tries each option of a cell under line logic, drops any that fails, and keeps what the rest agree on.

use cluefall_core::Cell;
use cluefall_core::nonogram::line_solver::LineBits;

use super::board::{Contradiction, LineSet, Planes, SolverBoard};

/// `stop` is called once in this many line solves.
const LINES_BETWEEN_STOP_CHECKS: u64 = 512;

/// Why probing ended early.
pub(super) enum Halt {
    Contradiction,
    Stopped,
}

impl From<Contradiction> for Halt {
    fn from(_: Contradiction) -> Self {
        Self::Contradiction
    }
}

/// What the last probe of a cell found.
#[derive(Clone, Copy)]
struct Probe<B> {
    /// Until one of these lines changes, another probe would find the same.
    reach: LineSet<B>,
    /// How many options were removed by trying the cell's first option, and the fewest by trying any other.
    gains: [u32; 2],
}

/// Probes a board's open cells, and remembers which probes are still valid.
pub(super) struct Prober<B> {
    probes: Vec<Probe<B>>,
    /// The board's planes before the current probe.
    base: Planes<B>,
    /// The union, over the options of the current cell, of what each allows. Only the rows are kept.
    allowed: Planes<B>,
}

impl<B: LineBits> Prober<B> {
    pub(super) fn new<const INKS: usize>(board: &SolverBoard<B, INKS>) -> Self {
        let unprobed = Probe { reach: [!B::NONE; 2], gains: [0; 2] };
        let cells = usize::from(board.width) * usize::from(board.height);
        Self { probes: vec![unprobed; cells], base: board.planes.clone(), allowed: board.planes.clone() }
    }

    /// Returns how much a guess at an open cell would decide. The product favours a cell that decides much either
    /// way.
    pub(super) fn gain(&self, cell: Cell, width: u8) -> u64 {
        let probe = &self.probes[usize::from(cell.y) * usize::from(width) + usize::from(cell.x)];
        u64::from(probe.gains[0]) * u64::from(probe.gains[1])
    }

    /// Probes until nothing more follows. Only cells whose last probe reached a line in `board.touched` are
    /// tried again. The board must be settled, and after a contradiction it is of no use.
    pub(super) fn exhaust<const INKS: usize>(
        &mut self,
        board: &mut SolverBoard<B, INKS>,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), Halt> {
        self.base.copy_from_slice(&board.planes);
        let mut changed = std::mem::replace(&mut board.touched, [B::NONE; 2]);
        let mut next_stop_check = board.work;
        while changed != [B::NONE; 2] {
            let mut stale = std::mem::replace(&mut changed, [B::NONE; 2]);
            for y in 0..board.height {
                for x in board.open_in(0, y.into()).places() {
                    let index = usize::from(y) * usize::from(board.width) + x as usize;
                    let reach = self.probes[index].reach;
                    if reach[0] & stale[0] | reach[1] & stale[1] == B::NONE {
                        continue;
                    }
                    if board.work >= next_stop_check {
                        next_stop_check = board.work + LINES_BETWEEN_STOP_CHECKS;
                        if stop() {
                            return Err(Halt::Stopped);
                        }
                    }
                    self.probe(board, Cell::new(x as u8, y), index)?;
                    for axis in 0..2 {
                        for line in board.touched[axis].places() {
                            let span = board.span(axis, line);
                            self.base[span.clone()].copy_from_slice(&board.planes[span]);
                        }
                        changed[axis] |= board.touched[axis];
                        stale[axis] |= std::mem::replace(&mut board.touched[axis], B::NONE);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn probe<const INKS: usize>(
        &mut self,
        board: &mut SolverBoard<B, INKS>,
        cell: Cell,
        index: usize,
    ) -> Result<(), Contradiction> {
        let options = board.options(cell);
        if options.is_power_of_two() {
            return Ok(());
        }
        let mut probe = Probe { reach: [B::NONE; 2], gains: [u32::MAX; 2] };
        let mut rows_of_all = !B::NONE;
        for (attempt, ink) in options.places().enumerate() {
            board.restrict(cell, 1 << ink);
            if board.settle().is_err() {
                board.revert(&self.base);
                board.restrict(cell, !(1 << ink));
                return board.settle();
            }
            rows_of_all &= board.touched[0];
            let mut gain = 0;
            for y in board.touched[0].places() {
                for plane in board.span(0, y) {
                    let can = board.planes[plane];
                    gain += (can ^ self.base[plane]).count();
                    self.allowed[plane] = if attempt == 0 { can } else { self.allowed[plane] | can };
                }
            }
            probe.gains[attempt.min(1)] = probe.gains[attempt.min(1)].min(gain);
            let touched = board.revert(&self.base);
            probe.reach = [probe.reach[0] | touched[0], probe.reach[1] | touched[1]];
        }
        self.probes[index] = probe;
        for y in rows_of_all.places() {
            for (ink, plane) in board.span(0, y).enumerate() {
                let lost = self.base[plane] & !self.allowed[plane];
                if lost != B::NONE {
                    board.forbid(y, ink, lost);
                }
            }
        }
        board.settle()
    }
}
