//! Draws random colours by a level's weights.

use crate::match3::{Color, Weights};

/// Colour weights as integer thresholds, so that a draw is the same on every platform.
#[derive(Clone)]
pub(super) struct ColorSampler {
    /// Cumulative thresholds: a 32-bit number selects the first colour whose end is above it.
    ends: [u64; 8],
    /// A lookup table of the colour for each top byte, or [`SPLIT`] where a threshold falls within that byte's
    /// range.
    by_top_byte: [u8; 256],
}

/// Marks a top byte that does not settle the colour.
const SPLIT: u8 = u8::MAX;

impl ColorSampler {
    pub(super) fn new(weights: &Weights) -> Self {
        let mut total = 0.0;
        let sums = Color::ALL.map(|color| {
            total += weights[color];
            total
        });
        let mut sampler =
            Self { ends: sums.map(|sum| (sum / total * 4_294_967_296.0) as u64), by_top_byte: [0; 256] };
        sampler.by_top_byte = std::array::from_fn(|byte| {
            let first = (byte as u64) << 24;
            Some(sampler.search(first))
                .filter(|&color| color == sampler.search(first | 0xff_ffff))
                .unwrap_or(SPLIT)
        });
        sampler
    }

    fn search(&self, number: u64) -> u8 {
        self.ends[..7].iter().filter(|&&end| end <= number).count() as u8
    }

    /// The index of the colour that the top half of `roll` selects.
    #[inline(always)]
    pub(super) fn index(&self, roll: u64) -> u8 {
        match self.by_top_byte[(roll >> 56) as usize] {
            SPLIT => self.search(roll >> 32),
            index => index,
        }
    }

    pub(super) fn color(&self, roll: u64) -> Color {
        Color::ALL[usize::from(self.index(roll))]
    }

    /// The colour that `roll` selects when `unwanted` has no weight, or that one if no other has any.
    pub(super) fn color_other_than(&self, unwanted: Color, roll: u64) -> Color {
        let share = self.shares()[unwanted as usize];
        let others = self.ends[7] - share;
        let number = ((roll >> 32) * others) >> 32;
        let is_past = number >= self.ends[unwanted as usize] - share;
        match others {
            0 => unwanted,
            _ => Color::ALL[usize::from(self.search(if is_past { number + share } else { number }))],
        }
    }

    /// The next colour after `color` that is ever drawn, going round. After none comes the first.
    pub(super) fn color_after(&self, color: Option<Color>) -> Color {
        let shares = self.shares();
        let first = color.map_or(0, |color| color as usize + 1);
        Color::ALL[(first..first + 8).map(|index| index % 8).find(|&index| shares[index] > 0).unwrap_or(0)]
    }

    /// Each colour's share of 2^32.
    pub(super) fn shares(&self) -> [u64; 8] {
        std::array::from_fn(|index| {
            self.ends[index] - index.checked_sub(1).map_or(0, |before| self.ends[before])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn colours_are_drawn_in_proportion_to_their_weights() {
        let mut weights = Weights::default();
        weights[Color::Green] = 1.0;
        weights[Color::Purple] = 0.3;
        weights[Color::Cyan] = 2.7;
        let sampler = ColorSampler::new(&weights);
        let mut random = Random::new(1);
        let mut counts = [0.0; 8];
        for roll in [0, u64::MAX].into_iter().chain((0..400_000).map(|_| random.next_u64())) {
            counts[usize::from(sampler.index(roll))] += 1e-5;
        }
        for (color, count) in Color::ALL.into_iter().zip(counts) {
            assert!((count - weights[color]).abs() <= weights[color] * 0.02, "{color:?}: {count}");
        }
    }
}
