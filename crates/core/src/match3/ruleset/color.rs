//! The eight colours, and sets of them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The colour of a piece. The order settles ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Color {
    /// Written `r`.
    Red,
    /// Written `g`.
    Green,
    /// Written `b`.
    Blue,
    /// Written `y`.
    Yellow,
    /// Written `p`.
    Purple,
    /// Written `o`.
    Orange,
    /// Written `c`.
    Cyan,
    /// Written `w`.
    White,
}

impl Color {
    /// All eight, in order.
    pub const ALL: [Self; 8] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
        Self::Orange,
        Self::Cyan,
        Self::White,
    ];

    /// The colour's token.
    pub const fn letter(self) -> char {
        b"rgbypocw"[self as usize] as char
    }

    /// The colour's name, in lower case.
    pub const fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple", "orange", "cyan", "white"][self as usize]
    }

    pub(super) fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.letter() == char::from(letter))
    }
}

/// A set of colours.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(from = "Vec<Color>", into = "Vec<Color>")]
pub struct ColorSet(u8);

impl ColorSet {
    /// The set that has the colour of each bit's index.
    pub(in crate::match3) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Whether it has a colour.
    pub const fn contains(self, color: Color) -> bool {
        self.0 >> color as u8 & 1 == 1
    }

    /// Adds a colour.
    pub const fn insert(&mut self, color: Color) {
        self.0 |= 1 << color as u8;
    }

    /// Takes a colour out.
    pub const fn remove(&mut self, color: Color) {
        self.0 &= !(1 << color as u8);
    }

    /// How many colours it has.
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether it has no colour.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its colours, in order.
    pub fn iter(self) -> impl Iterator<Item = Color> + Clone {
        let remaining = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        remaining.map_while(|bits| Color::ALL.get(bits.trailing_zeros() as usize).copied())
    }
}

impl FromIterator<Color> for ColorSet {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        Self(colors.into_iter().fold(0, |bits, color| bits | 1 << color as u8))
    }
}

impl From<Vec<Color>> for ColorSet {
    fn from(colors: Vec<Color>) -> Self {
        colors.into_iter().collect()
    }
}

impl From<ColorSet> for Vec<Color> {
    fn from(colors: ColorSet) -> Self {
        colors.iter().collect()
    }
}

impl fmt::Debug for ColorSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
