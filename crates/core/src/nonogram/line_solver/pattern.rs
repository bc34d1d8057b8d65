//! The exact line solver: every placement of a line's blocks at once, a few word operations a block.

use super::LineBits;
use crate::nonogram::{Clue, MAX_COLORS};

/// The background, black and a full palette.
pub const MAX_INKS: usize = MAX_COLORS + 2;

/// A clue, made ready for the solver.
#[derive(Clone, Copy, Debug)]
pub struct PatternBlock {
    /// The plane of its ink.
    pub ink: usize,
    /// Its length in cells.
    pub length: u32,
    /// Where it starts when all blocks are pushed to the start.
    pub earliest: u32,
    /// Whether a blank must follow, because the next block has the same colour.
    pub needs_gap: bool,
    /// Two runs of `1 << level` cells, `overhang` apart, cover it exactly.
    level: usize,
    overhang: u32,
}

/// A line's blocks.
#[derive(Clone, Debug)]
pub struct LinePattern {
    /// The blocks, in order.
    pub blocks: Vec<PatternBlock>,
    /// The number of cells in the line.
    pub length: u32,
    /// How far the blocks can move.
    pub slack: u32,
}

impl LinePattern {
    /// Prepares a line's clues, which must fit in `length` cells.
    pub fn new(clues: &[Clue], length: u8, plane_of: impl Fn(&Clue) -> usize) -> Self {
        let mut next = 0;
        let blocks = clues.iter().enumerate().map(|(index, clue)| {
            let length = u32::from(clue.length);
            let earliest = next;
            let needs_gap = clues.get(index + 1).is_some_and(|after| after.ink == clue.ink);
            next += length + u32::from(needs_gap);
            let level = length.ilog2() as usize;
            PatternBlock {
                ink: plane_of(clue),
                length,
                earliest,
                needs_gap,
                level,
                overhang: length - (1 << level),
            }
        });
        Self { blocks: blocks.collect(), length: length.into(), slack: u32::from(length) - next }
    }

    /// Narrows `can`, the places that may hold each ink, to what some placement of the blocks shows.
    /// False if there is no placement. `scratch` needs an entry for each block, whose first half is left
    /// holding the places where that block can start.
    #[inline]
    pub fn narrow<B: LineBits, const INKS: usize>(&self, can: &mut [B], scratch: &mut [[B; 2]]) -> bool {
        // `runs[ink][level]` has the places where `1 << level` cells in a row may hold the ink.
        let mut runs = [[B::NONE; 8]; INKS];
        for (runs, &can) in runs.iter_mut().zip(&*can) {
            runs[0] = can;
            for level in 1..B::LEVELS {
                runs[level] = runs[level - 1] & (runs[level - 1] >> (1 << (level - 1)));
            }
        }
        let blank = can[0];
        // The carry of an addition runs over blanks toward the end. Toward the start it takes doubling.
        let onward = |from: B| from | ((from & blank).plus(blank) ^ blank);
        let back =
            |from: B| (0..B::LEVELS).fold(from, |at, level| at | (at >> (1 << level)) & runs[0][level]);

        let before_all = onward(B::FIRST);
        let mut reached = before_all;
        for (block, scratch) in self.blocks.iter().zip(scratch.iter_mut()) {
            let run = runs[block.ink % INKS][block.level % 8];
            let starts = reached & run & (run >> block.overhang);
            let after = onward(starts << block.length);
            *scratch = [starts, after];
            reached = if block.needs_gap { (after & blank) << 1 } else { after };
        }
        if !reached.has(self.length) {
            return false;
        }

        let mut covered = [[B::NONE; 8]; INKS];
        let mut blanks = B::NONE;
        let mut rest = back(B::at(self.length));
        for (block, [starts, after]) in self.blocks.iter().zip(scratch).rev() {
            let gaps = (rest >> 1) & blank;
            blanks |= *after & gaps;
            *starts &= if block.needs_gap { gaps } else { rest } >> block.length;
            covered[block.ink % INKS][block.level % 8] |= *starts | *starts << block.overhang;
            rest = back(*starts);
        }
        can[0] = blanks | before_all & (rest >> 1) & blank;
        for (can, covered) in can.iter_mut().zip(&covered).skip(1) {
            let halved = |wide: B, level: usize| covered[level] | wide | wide << (1 << level);
            *can = (0..B::LEVELS - 1).rev().fold(covered[B::LEVELS - 1], halved);
        }
        true
    }

    /// For each block, the places where it can start. The line must have a placement.
    pub fn starts<B: LineBits, const INKS: usize>(&self, can: &[B]) -> Vec<B> {
        let mut scratch = vec![[B::NONE; 2]; self.blocks.len()];
        self.narrow::<B, INKS>(&mut can.to_vec(), &mut scratch);
        scratch.into_iter().map(|[starts, _]| starts).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use ethnum::U256;

    use super::*;
    use crate::nonogram::Ink;

    /// Every sequence of `length` digits below `base`.
    fn words(base: u32, length: u32) -> impl Iterator<Item = Vec<u32>> {
        (0..base.pow(length)).map(move |number| (0..length).map(|at| number / base.pow(at) % base).collect())
    }

    /// Every clue against every set of options for every cell, beside a list of all the lines that fit.
    fn compare<B: LineBits + std::fmt::Debug, const INKS: usize>(inks: u32, length: u32) {
        let mut lines_by_clues: HashMap<_, Vec<_>> = HashMap::new();
        for line in words(inks, length) {
            lines_by_clues
                .entry(Clue::of_line(line.iter().map(|&ink| Ink(ink as u8))))
                .or_default()
                .push(line);
        }
        let planes = |options: &[u32]| -> Vec<B> {
            let places = |ink| (0..length).filter(move |&at| options[at as usize].has(ink));
            (0..inks).map(|ink| places(ink).fold(B::NONE, |plane, at| plane | B::at(at))).collect()
        };
        for (clues, lines) in &lines_by_clues {
            let pattern = LinePattern::new(clues, length as u8, |clue| clue.ink.0.into());
            for word in words((1 << inks) - 1, length) {
                let options: Vec<_> = word.iter().map(|set| set + 1).collect();
                let mut seen = vec![0; options.len()];
                for line in
                    lines.iter().filter(|line| line.iter().zip(&options).all(|(&ink, set)| set.has(ink)))
                {
                    seen.iter_mut().zip(line).for_each(|(seen, ink)| *seen |= 1 << ink);
                }
                let mut can = planes(&options);
                let fits = pattern.narrow::<B, INKS>(&mut can, &mut [[B::NONE; 2]; 8]);
                assert_eq!(
                    fits.then_some(can),
                    (seen[0] != 0).then(|| planes(&seen)),
                    "{clues:?} {options:?}"
                );
            }
        }
    }

    #[test]
    fn it_equals_brute_force_on_every_short_line() {
        (1..=8).for_each(|length| compare::<u32, 2>(2, length));
        (1..=6).for_each(|length| compare::<U256, 2>(2, length));
        (1..=4).for_each(|length| compare::<u64, MAX_INKS>(3, length));
        (1..=3).for_each(|length| compare::<u64, MAX_INKS>(4, length));
    }
}
