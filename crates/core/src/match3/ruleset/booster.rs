//! Boosters: what a player can use besides moves. The names of variants and fields are those of a Rules file.

use serde::{Deserialize, Serialize};

use super::effect::is_default;
use super::{Effect, Item, ItemColor, Name, Thing};

/// How a booster is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum BoosterUse {
    /// The player chooses a cell, and its effects start from there.
    OnCell,
    /// The player exchanges two neighbours, which need not match. It has no effects.
    AsSwap,
    /// The plain pieces are shuffled. It has no effects.
    AsShuffle,
    /// It has its effects, from no cell.
    AnyTime,
    /// Likewise, but only before the first move.
    AtStart,
}

impl BoosterUse {
    /// Every use.
    pub const ALL: [Self; 5] = [Self::OnCell, Self::AsSwap, Self::AsShuffle, Self::AnyTime, Self::AtStart];

    /// Whether a booster that is used in this way has effects.
    pub const fn has_effects(self) -> bool {
        !matches!(self, Self::AsSwap | Self::AsShuffle)
    }
}

/// Something that a player can use at no cost in moves or time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Booster {
    /// The name by which a move knows it. It may also be an element's.
    pub name: Name,
    /// What people call it: see [`Level::booster_title`](crate::match3::Level::booster_title).
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// The name of the built-in picture that shows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: String,
    /// How it is used.
    pub used: BoosterUse,
    /// What it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

impl Booster {
    /// A booster with no title and no picture.
    pub const fn new(name: Name, used: BoosterUse, effects: Vec<Effect>) -> Self {
        Self { name, title: String::new(), picture: String::new(), used, effects }
    }

    /// The moves or seconds that it gives, if that is all that it does. Such a booster can also be used once the limit
    /// has run out.
    pub fn extra_moves(&self) -> Option<u32> {
        let given = |effect: &Effect| match *effect {
            Effect::AddMoves { amount: amount @ 1.. } => Some(u32::from(amount.unsigned_abs())),
            _ => None,
        };
        let total: u32 = self.effects.iter().map(given).sum::<Option<_>>()?;
        (total > 0 && self.used == BoosterUse::AnyTime).then_some(total)
    }

    /// The items that it can bring onto the board.
    pub(in crate::match3) fn items(&self) -> impl Iterator<Item = Item> {
        self.effects.iter().flat_map(|effect| {
            let keeps_color = matches!(effect, Effect::Convert { .. });
            let items = effect.makes().into_iter().filter_map(Thing::item);
            items.map(move |item| if keeps_color { item.with_color(ItemColor::Random) } else { item })
        })
    }
}
