//! A guess at how likely each ink is in each cell, by belief propagation: each line counts the placements
//! of its blocks, weighted by what the crossing lines believe. It only orders the search, and proves nothing.

use cluefall_core::Cell;

use super::bits::Bits;
use super::board::Board;
use super::line::Pattern;

/// The share of an old opinion that is kept, without which opinions swing back and forth.
const INERTIA: f64 = 0.3;
/// No option that is still open counts as less likely than this.
const FLOOR: f64 = 1e-6;
const LINES_BETWEEN_LOOKS: u32 = 16;

pub(super) struct Beliefs {
    /// What the rows think of each ink in each cell, and what the columns think.
    opinions: [Vec<f64>; 2],
    width: usize,
    inks: usize,
    count: Count,
}

impl Beliefs {
    pub(super) fn new<B: Bits, const INKS: usize>(board: &Board<B, INKS>) -> Self {
        let (width, inks) = (usize::from(board.width), board.ink_count());
        let even = vec![1.0 / inks as f64; width * usize::from(board.height) * inks];
        Self { opinions: [even.clone(), even], width, inks, count: Count::default() }
    }

    /// The likeliest of a cell's options.
    pub(super) fn likeliest(&self, cell: Cell, options: u32) -> u32 {
        let first = (usize::from(cell.y) * self.width + usize::from(cell.x)) * self.inks;
        let weight =
            |ink: u32| self.opinions[0][first + ink as usize] * self.opinions[1][first + ink as usize];
        options.places().max_by(|&a, &b| weight(a).total_cmp(&weight(b))).unwrap_or_default()
    }

    /// Lets every unfinished row, and then every such column, think again, until `stop` says so.
    pub(super) fn exchange<B: Bits, const INKS: usize>(
        &mut self,
        board: &Board<B, INKS>,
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
                if index % LINES_BETWEEN_LOOKS == 0 && stop() {
                    return;
                }
                let pattern = &board.patterns[board.line_number(axis, index)];
                let length = pattern.length as usize;
                let first = |place: u32| (index as usize * across + place as usize * along) * inks;
                self.count.weights.clear();
                for (ink, &can) in board.planes[board.span(axis, index)].iter().enumerate() {
                    let heard = &self.opinions[1 - axis];
                    let start = self.count.weights.len();
                    self.count.weights.extend((0..pattern.length).map(|at| f64::from(u8::from(can.has(at)))));
                    for place in (can & open).places() {
                        self.count.weights[start + place as usize] = heard[first(place) + ink];
                    }
                }
                self.count.placements(pattern);
                for place in open.places() {
                    // Dividing by what was heard keeps a line from telling the crossing one its own opinion.
                    let mut own = [0.0; INKS];
                    for (ink, own) in own[..inks].iter_mut().enumerate() {
                        let at = ink * length + place as usize;
                        *own = self.count.totals[at] / self.count.weights[at].max(FLOOR);
                    }
                    let scale = (1.0 - INERTIA) / own.iter().sum::<f64>();
                    if scale.is_finite() {
                        for (opinion, own) in self.opinions[axis][first(place)..][..inks].iter_mut().zip(own)
                        {
                            *opinion = (INERTIA * *opinion + own * scale).max(FLOOR);
                        }
                    }
                }
            }
        }
    }
}

/// The weighted count of one line's placements. A block's shift is how far it lies past its earliest start.
#[derive(Default)]
struct Count {
    /// For each ink, the weight of each place.
    weights: Vec<f64>,
    /// For each ink and place, the weight of all placements that put it there.
    totals: Vec<f64>,
    /// For each block and shift, the weight of all that lies before it, and its own.
    before: Vec<[f64; 2]>,
    /// For each shift, the weight of all that lies after the block in hand.
    after: Vec<f64>,
}

impl Count {
    fn placements(&mut self, pattern: &Pattern) {
        let (length, shifts) = (pattern.length as usize, pattern.slack as usize + 1);
        let Self { weights, totals, before, after } = self;
        totals.clear();
        totals.resize(weights.len(), 0.0);
        before.clear();

        // Until the way back, `after` holds the weight of all up to the end of the block before.
        after.clear();
        after.resize(shifts, 0.0);
        after[0] = 1.0;
        for block in &pattern.blocks {
            let (start, size) = (block.earliest as usize, block.length as usize);
            let mut carried = 0.0;
            for (shift, ended) in after.iter_mut().enumerate() {
                let at = start + shift;
                let reached = *ended + carried;
                let mut own = weights[block.ink * length + at..][..size].iter().product::<f64>();
                if block.needs_gap {
                    own *= weights[at + size];
                }
                before.push([reached, own]);
                (*ended, carried) = (reached * own, reached * weights[at]);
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
            let (start, size) = (block.earliest as usize, block.length as usize);
            let mut later = 0.0;
            for (shift, (rest, &[reached, own])) in after.iter_mut().zip(before).enumerate().rev() {
                let at = start + shift;
                let (placed, skipped) = (own * *rest, weights[at] * later);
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
