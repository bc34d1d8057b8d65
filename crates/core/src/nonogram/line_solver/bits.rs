//! Bit sets of the places along a line.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use ethnum::U256;

/// A set of places along a line, in the narrowest integer that has a bit to spare.
pub trait LineBits:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    /// The empty set.
    const NONE: Self;
    /// The set of place 0 alone.
    const FIRST: Self;
    /// The base 2 logarithm of the number of bits.
    const LEVELS: usize;

    /// Adds, wrapping on overflow.
    fn plus(self, other: Self) -> Self;
    /// The first place in the set.
    fn lowest(self) -> u32;
    /// The number of places in the set.
    fn count(self) -> u32;
    /// All the bits, folded for a hash.
    fn folded(self) -> u64;

    /// The set of one place.
    #[inline]
    fn at(place: u32) -> Self {
        Self::FIRST << place
    }

    /// The set of all places before this one.
    #[inline]
    fn below(place: u32) -> Self {
        !(!Self::NONE << place)
    }

    /// Whether a place is in the set.
    #[inline]
    fn has(self, place: u32) -> bool {
        self & Self::at(place) != Self::NONE
    }

    /// The places in the set, in order.
    #[inline]
    fn places(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let place = (self != Self::NONE).then(|| self.lowest())?;
            self &= self.plus(!Self::NONE);
            Some(place)
        })
    }
}

macro_rules! bits {
    ($integer:ty, $none:expr, $first:expr, $folded:expr) => {
        impl LineBits for $integer {
            const NONE: Self = $none;
            const FIRST: Self = $first;
            const LEVELS: usize = Self::BITS.ilog2() as usize;

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn folded(self) -> u64 {
                $folded(self)
            }
        }
    };
}

bits!(u32, 0, 1, u64::from);
bits!(u64, 0, 1, std::convert::identity);
bits!(U256, U256::ZERO, U256::ONE, |bits: U256| {
    let half = bits.low() ^ bits.high().rotate_left(17);
    half as u64 ^ ((half >> 64) as u64).rotate_left(29)
});
