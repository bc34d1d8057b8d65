//! The ways in which things come onto a level's board.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::amount::Amount;
use super::cells::Cells;
use crate::match3::built_in::PIECE;
use crate::match3::{ColorSet, Effect, Element, Goal, Item, ItemColor, Level, Paths, Thing, Trigger};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Painted,
    Queued,
    /// By the drop with this index.
    Dropped(usize),
    /// As a spawner's random piece.
    Dealt,
    /// For a match shape.
    Earned,
    /// From a plain piece, whose colour it keeps.
    Converted,
    /// By `Put`, a merge or the hazard.
    Made,
}

/// Like things that come onto the board in one way, with the most that can happen to them.
#[derive(Clone, PartialEq)]
pub(super) struct Source {
    pub(super) element: Arc<Element>,
    pub(super) item: Item,
    pub(super) origin: Origin,
    /// Where they appear.
    pub(super) start: Cells,
    pub(super) count: Amount,
    /// Where they can ever be.
    pub(super) cells: Cells,
    /// The colours that they can have.
    pub(super) colors: ColorSet,
    /// The layers that one of them can lose.
    pub(super) hits: Amount,
    pub(super) is_replaced: bool,
    pub(super) is_delivered: bool,
    /// Whether they can go without a combination that blasts the whole board, or an unpainted loop round a piece.
    pub(super) is_in_easy_reach: bool,
    /// How often the analysis has raised `count`.
    pub(super) raises: u8,
}

impl Source {
    /// A source of `thing`, unless that is no element. A random colour is any of `random_colors`.
    pub(super) fn new(
        level: &Level,
        origin: Origin,
        thing: Thing,
        start: Cells,
        count: Amount,
        random_colors: ColorSet,
    ) -> Option<Self> {
        let item = level.complete(thing).item()?;
        let is_spawned = matches!(origin, Origin::Queued | Origin::Dropped(_) | Origin::Dealt);
        Some(Self {
            element: level.element(item.element)?,
            item,
            origin,
            start,
            count,
            // A spawner may be blocked for good.
            cells: if is_spawned { Cells::default() } else { start },
            colors: if item.color == ItemColor::Random { random_colors } else { item.color.colors() },
            hits: Amount::NONE,
            is_replaced: false,
            is_delivered: false,
            is_in_easy_reach: false,
            raises: 0,
        })
    }

    /// The things that a level paints, queues and drops. Each painted thing but a plain piece is a source of its own.
    pub(super) fn given(level: &Level, paths: &Paths) -> Vec<Self> {
        let source = |origin, thing, start, count| {
            Self::new(level, origin, thing, start, count, dealt_colors(level, start))
        };
        let mut sources = Vec::new();
        let mut pieces = BTreeMap::<_, Cells>::new();
        for (cell, tile) in level.tiles.iter() {
            for (_, item) in tile.items() {
                if item.element == PIECE {
                    let region = level.regions.iter().position(|region| region.cells.contains(&cell));
                    *pieces.entry((item, region)).or_default() |= Cells::of(cell);
                } else if level.large_at(cell, item.element).is_none() {
                    sources.extend(source(Origin::Painted, item.into(), Cells::of(cell), Amount::Only(1)));
                }
            }
        }
        for ((item, _), cells) in pieces {
            sources.extend(source(Origin::Painted, item.into(), cells, Amount::Only(cells.count())));
        }
        for large in &level.large {
            let cells = large.area.cells().collect();
            sources.extend(source(Origin::Painted, large.item.into(), cells, Amount::Only(1)));
        }
        for (&cell, queue) in level.queues.iter().filter(|(cell, _)| paths.spawners.contains(cell)) {
            let mut counts = BTreeMap::new();
            for &thing in queue {
                *counts.entry(thing).or_insert(0) += 1;
            }
            for (thing, count) in counts {
                sources.extend(source(Origin::Queued, thing, Cells::of(cell), Amount::Only(count)));
            }
        }
        for (index, drop) in level.drops.iter().enumerate() {
            let is_owed = |goal: &Goal| matches!(*goal, Goal::Deliver(name, _) if level.element_of(drop.thing).is_some_and(|it| it.is_called(name)));
            let is_drawn = drop.chance > 0.0 || drop.every.is_some() || level.goals.iter().any(is_owed);
            for &cell in drop.at.intersection(&paths.spawners).filter(|_| is_drawn && drop.cap != Some(0)) {
                sources.extend(source(Origin::Dropped(index), drop.thing, Cells::of(cell), Amount::Endless));
            }
        }
        sources
    }

    pub(super) fn layers(&self) -> u32 {
        self.item.layer_count().into()
    }

    /// Whether they can lose their last layer.
    pub(super) fn is_removed(&self) -> bool {
        self.hits >= Amount::Only(self.layers())
    }

    /// Whether they can leave the board in any way.
    pub(super) fn can_go(&self) -> bool {
        self.is_removed() || self.is_replaced || self.is_delivered
    }

    /// Whether it is painted, and stays where it is for the whole game.
    pub(super) fn is_permanent(&self) -> bool {
        self.origin == Origin::Painted && self.cells == self.start && !self.can_go()
    }

    /// The layers that all of them have between them, healed ones included.
    pub(super) fn all_layers(&self) -> Amount {
        let heals = self.element.all_effects().any(|effect| matches!(effect, Effect::Heal { .. }));
        self.count * self.layers() + Amount::endless_if(heals)
    }

    /// How often they can have a trigger's effects.
    pub(super) fn times(&self, trigger: Trigger) -> Amount {
        match trigger {
            Trigger::Hit if self.hits.any() => self.all_layers(),
            Trigger::Removed if self.is_removed() => self.count,
            Trigger::Delivered if self.is_delivered => self.count,
            Trigger::Timer => Amount::endless_if(self.cells.any()),
            Trigger::Hit | Trigger::Removed | Trigger::Delivered => Amount::NONE,
        }
    }
}

/// The colours that a random thing can get if it appears on one of `cells`.
pub(super) fn dealt_colors(level: &Level, cells: Cells) -> ColorSet {
    // The deal fills empty cells, and may then draw a thing's colour again where it has landed.
    let may_fall =
        !level.regions.is_empty() && level.tiles.iter().any(|(_, tile)| tile.thing == Thing::Empty);
    let cells = if may_fall { level.cells().collect() } else { cells };
    let asked = if level.regions.is_empty() { 1 } else { usize::MAX };
    cells.iter().take(asked).flat_map(|cell| level.colors_at(cell).iter()).map(|(color, _)| color).collect()
}

pub(super) fn union(one: ColorSet, other: ColorSet) -> ColorSet {
    one.iter().chain(other.iter()).collect()
}
