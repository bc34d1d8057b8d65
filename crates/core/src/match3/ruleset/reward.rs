//! Match shapes, and the things that they earn.

use serde::{Deserialize, Serialize};

use super::built_in::{BOMB, COLUMN_LINE, FLYER, MUNCHKIN, RAINBOW, ROW_LINE};
use super::effect::is_default;
use super::{Name, Pattern};

/// A shape that a group of matched pieces can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Shape {
    /// A run of five or more.
    Five,
    /// A horizontal and a vertical run that share a cell: an L, a T or a plus.
    Cross,
    /// Two by two of one colour. It matches only where the rules name it.
    Square,
    /// A run of exactly four.
    Four,
    /// At least this many cells, in any arrangement.
    Size(u8),
    /// These cells in one colour, turned or mirrored in any way. They match only where the rules draw them.
    Drawn(Pattern),
}

impl Shape {
    /// The shapes that need no number or drawing.
    pub const NAMED: &[Self] = &[Self::Five, Self::Cross, Self::Square, Self::Four];

    /// The shape in plain words, with no article: "five", "group of 6".
    pub fn words(self) -> String {
        match self {
            Self::Size(size) => format!("group of {size}"),
            Self::Drawn(_) => "drawn shape".into(),
            Self::Five | Self::Cross | Self::Square | Self::Four => self.name().into(),
        }
    }

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Five => "five",
            Self::Cross => "cross",
            Self::Square => "square",
            Self::Four => "four",
            Self::Size(_) => "size",
            Self::Drawn(_) => "drawn",
        }
    }
}

/// The waves in which a shape earns a reward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum RewardWave {
    /// All of them.
    #[default]
    Any,
    /// The first wave of a player's move.
    Move,
    /// All the others.
    Cascade,
}

impl RewardWave {
    /// Whether it includes a wave that is, or is not, the first of a move.
    pub const fn includes(self, is_move: bool) -> bool {
        matches!((self, is_move), (Self::Any, _) | (Self::Move, true) | (Self::Cascade, false))
    }
}

/// What a group of some shape earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Reward {
    /// The shape that the group must have.
    pub shape: Shape,
    /// The element that it earns.
    pub gives: Name,
    /// The element that it earns in place of that, if its longest run is vertical.
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_vertical: Option<Name>,
    /// The waves in which it applies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wave: RewardWave,
}

impl Reward {
    /// The reward of one element for a shape, in any wave.
    pub const fn new(shape: Shape, gives: Name) -> Self {
        Self { shape, gives, if_vertical: None, wave: RewardWave::Any }
    }

    /// The elements that it can give.
    pub fn elements(self) -> impl Iterator<Item = Name> {
        [self.gives].into_iter().chain(self.if_vertical)
    }

    /// Its name in the `shapes` of a Rules file, if it can be written there.
    pub fn short_name(self) -> Option<RewardName> {
        let is_named = Shape::NAMED.contains(&self.shape);
        RewardName::ALL.iter().copied().find(|name| is_named && name.reward(self.shape) == self)
    }
}

/// The short name of a reward of built-in specials, as the `shapes` of a Rules file have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum RewardName {
    /// A line that fires along the group's longest run.
    LineAlong,
    /// A line that fires across the group's longest run.
    LineAcross,
    /// A bomb.
    Bomb,
    /// A rainbow.
    Rainbow,
    /// A munchkin.
    Munchkin,
    /// A flyer.
    Flyer,
}

impl RewardName {
    /// Every short name.
    pub const ALL: &[Self] =
        &[Self::LineAlong, Self::LineAcross, Self::Bomb, Self::Rainbow, Self::Munchkin, Self::Flyer];

    /// The reward that it stands for.
    pub const fn reward(self, shape: Shape) -> Reward {
        let (gives, if_vertical) = match self {
            Self::LineAlong => (ROW_LINE, Some(COLUMN_LINE)),
            Self::LineAcross => (COLUMN_LINE, Some(ROW_LINE)),
            Self::Bomb => (BOMB, None),
            Self::Rainbow => (RAINBOW, None),
            Self::Munchkin => (MUNCHKIN, None),
            Self::Flyer => (FLYER, None),
        };
        Reward { shape, gives, if_vertical, wave: RewardWave::Any }
    }

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        ["line along", "line across", "bomb", "rainbow", "munchkin", "flyer"][self as usize]
    }
}
