//! A level's rewards, with their elements compiled to kinds.

use super::layout::{Kind, Layout, Placed};
use crate::match3::{ColorRule, Item, ItemColor, Level, Name, RewardWave, Shape};

/// An element that groups can earn.
#[derive(Clone, Copy)]
pub(super) struct Prize {
    pub(super) placed: Placed,
    pub(super) takes_group_color: bool,
}

/// A level's rewards, compiled.
#[derive(Clone)]
pub(super) struct Rewards {
    /// Each reward's shape and waves, and what it gives for a horizontal and a vertical group.
    pub(super) by_shape: Vec<(Shape, RewardWave, [Prize; 2])>,
    /// What each kind that merges becomes.
    pub(super) merges: Vec<(Kind, Prize)>,
    /// What the plain pieces inside a loop become.
    pub(super) enclosed: Option<Placed>,
    /// Whether a bare run of three can earn anything.
    pub(super) for_any_group: bool,
}

impl Rewards {
    pub(super) fn new(level: &Level, layout: &Layout) -> Self {
        let prize = |name: Name| {
            let placed = layout.placed(level, Item::new(name).into())?;
            let is_optional = layout.element(placed.kind).is_some_and(|it| it.color == ColorRule::Optional);
            let takes_group_color =
                placed.color == ItemColor::Random || (is_optional && level.rules.colored_specials);
            Some(Prize { placed, takes_group_color })
        };
        let by_shape = level.rules.rewards.iter().filter_map(|it| {
            Some((it.shape, it.wave, [prize(it.gives)?, prize(it.if_vertical.unwrap_or(it.gives))?]))
        });
        let merges = layout
            .in_order
            .iter()
            .filter_map(|&kind| Some((kind, prize(layout.element(kind)?.merges_into?)?)));
        let for_any_group =
            level.rules.rewards.iter().any(|reward| matches!(reward.shape, Shape::Size(..=3)));
        let enclosed = level.rules.enclosed.and_then(prize).map(|prize| prize.placed);
        Self { by_shape: by_shape.collect(), merges: merges.collect(), enclosed, for_any_group }
    }

    /// How far down the rewards a kind first comes. One that no shape earns comes last.
    pub(super) fn rank(&self, kind: Kind) -> usize {
        let gives =
            |(_, _, prizes): &(_, _, [Prize; 2])| prizes.iter().any(|prize| prize.placed.kind == kind);
        self.by_shape.iter().position(gives).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.by_shape.is_empty() && self.merges.is_empty()
    }
}
