//! The seeded random number generator.

/// SplitMix64: a small generator that gives the same numbers on every platform and in every release.
///
/// Any number of the sequence can be computed directly, so each purpose and each cell can have its own stream.
///
/// ```
/// use cluefall_core::Random;
///
/// let mut dice = Random::new(7);
/// assert!(dice.below(6) < 6);
/// assert_ne!(dice.stream(1).next_u64(), dice.stream(2).next_u64());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random(u64);

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

impl Random {
    /// The generator for a seed.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Derives an independent generator from `key`, without advancing this one.
    #[inline]
    pub const fn stream(self, key: u64) -> Self {
        Self(self.at(key))
    }

    /// Returns the number that [`Random::next_u64`] would give after skipping `index` numbers.
    #[inline]
    pub const fn at(self, index: u64) -> u64 {
        let mut z = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(GAMMA));
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// The next number of the sequence.
    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        let number = self.at(0);
        self.0 = self.0.wrapping_add(GAMMA);
        number
    }

    /// A number from 0 up to, but not including, `bound`; 0 if `bound` is 0.
    #[inline]
    pub const fn below(&mut self, bound: usize) -> usize {
        ((self.next_u64() as u128 * bound as u128) >> 64) as usize
    }

    /// One of `items`, each as likely as its weight; none if no weight is above 0. It always draws one number.
    pub fn weighted<T>(
        &mut self,
        mut items: impl Iterator<Item = T> + Clone,
        weight: impl Fn(&T) -> u64,
    ) -> Option<T> {
        let total: u64 = items.clone().map(|item| weight(&item)).sum();
        let mut roll = ((u128::from(self.next_u64()) * u128::from(total)) >> 64) as u64;
        items.find(|item| roll.checked_sub(weight(item)).map(|rest| roll = rest).is_none())
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_splitmix64s_reference_sequence() {
        let mut random = Random::new(1_234_567);
        let expected = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        assert_eq!([0, 1, 2].map(|index| random.at(index)), expected);
        assert_eq!([(); 3].map(|()| random.next_u64()), expected);
    }
}
