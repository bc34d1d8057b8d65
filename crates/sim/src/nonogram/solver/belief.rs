//! Estimates how likely each ink is in each cell, by belief propagation.
//!
//! Each line counts the placements of its blocks, weighted by the messages of the crossing lines. The estimate
//! only orders the search, and proves nothing.

use cluefall_core::Cell;
use cluefall_core::nonogram::line_solver::{LineBits, LinePattern};

use super::board::SolverBoard;

/// The share of an old message that is kept. Without damping, the messages oscillate.
const DAMPING: f64 = 0.3;
/// No option that is still open counts as less likely than this.
const MIN_PROBABILITY: f64 = 1e-6;
const LINES_BETWEEN_STOP_CHECKS: u32 = 16;

/// The state of belief propagation over a board.
pub(super) struct Beliefs {
    /// The probability of each ink in each cell, according to the rows and according to the columns.
    messages: [Vec<f64>; 2],
    width: usize,
    inks: usize,
    counter: PlacementCounter,
}

impl Beliefs {
    pub(super) fn new<B: LineBits, const INKS: usize>(board: &SolverBoard<B, INKS>) -> Self {
        let width = usize::from(board.width);
        let inks = board.ink_count();
        let even = vec![1.0 / inks as f64; width * usize::from(board.height) * inks];
        Self { messages: [even.clone(), even], width, inks, counter: PlacementCounter::default() }
    }

    /// The likeliest of a cell's options.
    pub(super) fn likeliest(&self, cell: Cell, options: u32) -> u32 {
        let first = (usize::from(cell.y) * self.width + usize::from(cell.x)) * self.inks;
        let weight =
            |ink: u32| self.messages[0][first + ink as usize] * self.messages[1][first + ink as usize];
        options.places().max_by(|&a, &b| weight(a).total_cmp(&weight(b))).unwrap_or_default()
    }

    /// Updates the messages of every unfinished row, and then of every unfinished column, unless `stop` returns
    /// true.
    pub(super) fn exchange<B: LineBits, const INKS: usize>(
        &mut self,
        board: &SolverBoard<B, INKS>,
        stop: &dyn Fn() -> bool,
    ) {
        let inks = board.ink_count();
        for (axis, lines) in [board.height, board.width].into_iter().enumerate() {
            let (across, along) = if axis == 0 { (self.width, 1) } else { (1, self.width) };
            for index in 0..u32::from(lines) {
                let open = board.open_in(axis, index);
                if open == B::NONE {
                    continue;
                }
                if index % LINES_BETWEEN_STOP_CHECKS == 0 && stop() {
                    return;
                }
                let pattern = &board.patterns[board.line_number(axis, index)];
                let length = pattern.length as usize;
                let first = |place: u32| (index as usize * across + place as usize * along) * inks;
                self.counter.weights.clear();
                for (ink, &can) in board.planes[board.span(axis, index)].iter().enumerate() {
                    let incoming = &self.messages[1 - axis];
                    let start = self.counter.weights.len();
                    self.counter
                        .weights
                        .extend((0..pattern.length).map(|at| f64::from(u8::from(can.has(at)))));
                    for place in (can & open).places() {
                        self.counter.weights[start + place as usize] = incoming[first(place) + ink];
                    }
                }
                self.counter.count_placements(pattern);
                for place in open.places() {
                    // Divide by the incoming message, so that it is not sent back to the crossing line.
                    let mut own = [0.0; INKS];
                    for (ink, own) in own[..inks].iter_mut().enumerate() {
                        let at = ink * length + place as usize;
                        *own = self.counter.totals[at] / self.counter.weights[at].max(MIN_PROBABILITY);
                    }
                    let scale = (1.0 - DAMPING) / own.iter().sum::<f64>();
                    if scale.is_finite() {
                        for (message, own) in self.messages[axis][first(place)..][..inks].iter_mut().zip(own)
                        {
                            *message = (DAMPING * *message + own * scale).max(MIN_PROBABILITY);
                        }
                    }
                }
            }
        }
    }
}

/// The weighted count of one line's placements. A block's shift is how far it lies past its earliest start.
#[derive(Default)]
struct PlacementCounter {
    /// For each ink, the weight of each place.
    weights: Vec<f64>,
    /// For each ink and place, the weight of all placements that put it there.
    totals: Vec<f64>,
    /// For each block and shift, the weight of all that lies before it, and its own.
    before: Vec<[f64; 2]>,
    /// For each shift, the weight of all that lies after the current block.
    after: Vec<f64>,
}

impl PlacementCounter {
    fn count_placements(&mut self, pattern: &LinePattern) {
        let length = pattern.length as usize;
        let shifts = pattern.slack as usize + 1;
        let Self { weights, totals, before, after } = self;
        totals.clear();
        totals.resize(weights.len(), 0.0);
        before.clear();

        // In the forward pass, `after` holds the weight of everything up to the end of the previous block.
        after.clear();
        after.resize(shifts, 0.0);
        after[0] = 1.0;
        for block in &pattern.blocks {
            let start = block.earliest as usize;
            let size = block.length as usize;
            let mut carried = 0.0;
            for (shift, ended) in after.iter_mut().enumerate() {
                let at = start + shift;
                let reached = *ended + carried;
                let mut own = weights[block.ink * length + at..][..size].iter().product::<f64>();
                if block.needs_gap {
                    own *= weights[at + size];
                }
                before.push([reached, own]);
                *ended = reached * own;
                carried = reached * weights[at];
            }
        }

        let tail = length + 1 - shifts;
        let mut reached = 0.0;
        for shift in 0..shifts - 1 {
            reached = (reached + after[shift]) * weights[tail + shift];
            totals[tail + shift] = reached;
        }
        after[shifts - 1] = 1.0;
        for shift in (0..shifts - 1).rev() {
            totals[tail + shift] *= after[shift + 1];
            after[shift] = after[shift + 1] * weights[tail + shift];
        }
        for (block, before) in pattern.blocks.iter().zip(before.chunks(shifts)).rev() {
            let start = block.earliest as usize;
            let size = block.length as usize;
            let mut later = 0.0;
            for (shift, (rest, &[reached, own])) in after.iter_mut().zip(before).enumerate().rev() {
                let at = start + shift;
                let placed = own * *rest;
                let skipped = weights[at] * later;
                totals[at] += reached * skipped;
                for total in &mut totals[block.ink * length + at..][..size] {
                    *total += reached * placed;
                }
                if block.needs_gap {
                    totals[at + size] += reached * placed;
                }
                later = placed + skipped;
                *rest = later;
            }
        }
    }
}
