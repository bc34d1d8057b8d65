//! Says how a tuned level differs from the one that it came from.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::Cell;
use cluefall_core::match3::{Item, Level, Thing};
use cluefall_project::format::counted;

use crate::match3::labels::list;

/// What tuning can change of a thing. One that is not there has no layers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Strength {
    layers: u8,
    timer: u8,
}

impl Strength {
    fn of(level: &Level, thing: Thing) -> Self {
        let item = level.complete(thing).item();
        Self {
            layers: item.map_or(0, Item::layer_count),
            timer: item.and_then(|item| item.timer).unwrap_or(1),
        }
    }

    /// The change to `new`, in the words that follow the thing's name.
    fn change_to(self, new: Self) -> String {
        let layers = || format!("from {} to {}", counted(self.layers.into(), "layer"), new.layers);
        let timer = || format!("from a timer of {} to {}", counted(self.timer.into(), "move"), new.timer);
        match (self.layers, new.layers) {
            (0, 1) => "added".into(),
            (0, layers) => format!("of {layers} layers added"),
            (_, 0) => "removed".into(),
            _ if self.timer == new.timer => layers(),
            _ if self.layers == new.layers => timer(),
            _ => format!("{} and {}", layers(), timer()),
        }
    }
}

/// Everything in a cell but a random piece, by its name.
fn things_at(level: &Level, cell: Cell) -> BTreeMap<String, Strength> {
    let tile = level.tiles[cell];
    let painted =
        tile.items().map(|(_, item)| level.large_at(cell, item.element).map_or(item, |large| large.item));
    let things = painted.map(Thing::from).filter(|&thing| thing != Thing::Random);
    let carpet = tile.carpet.then(|| ("carpet".into(), Strength { layers: 1, timer: 1 }));
    things.map(|thing| (level.describe(thing), Strength::of(level, thing))).chain(carpet).collect()
}

/// Returns each changed cell with its net gain in layers, and each change in words, the goals first.
pub(super) fn between(before: &Level, after: &Level) -> (BTreeMap<Cell, i32>, Vec<String>) {
    let mut changes = Vec::new();
    for (&old, &new) in before.goals.iter().zip(&after.goals).filter(|(old, new)| old != new) {
        changes.push(format!(
            "the goal to {} becomes {}",
            before.describe_goal(old),
            after.describe_goal(new)
        ));
    }
    for (old, new) in before.drops.iter().zip(&after.drops).filter(|(old, new)| old.thing != new.thing) {
        let change = Strength::of(before, old.thing).change_to(Strength::of(after, new.thing));
        changes.push(format!("each dropped {} {change}", before.describe(old.thing)));
    }
    let mut cells = BTreeMap::new();
    let mut alike = BTreeMap::<_, Vec<Cell>>::new();
    for cell in before.tiles.cells() {
        let both = [things_at(before, cell), things_at(after, cell)];
        for name in both.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
            let [old, new] = both.each_ref().map(|things| things.get(name).copied().unwrap_or_default());
            if old != new {
                *cells.entry(cell).or_default() += i32::from(new.layers) - i32::from(old.layers);
                alike.entry((name.clone(), old, new)).or_default().push(cell);
            }
        }
    }
    for ((name, old, new), cells) in alike {
        changes.push(format!("{name} {} at {}", old.change_to(new), list(cells)));
    }
    (cells, changes)
}

#[cfg(test)]
mod tests {
    use cluefall_core::match3::{Color, Goal, Rules, SpawnerDrop};

    use super::*;

    #[test]
    fn changes_are_named_and_like_ones_go_together() {
        let mut before = Level::new(4, 4);
        before.goals = vec![Goal::Collect(Color::Red, 3)];
        let [a1, b1, c1, d1] = [0, 1, 2, 3].map(|x| Cell::new(x, 0));
        before.tiles[b1].thing = "s1".parse().unwrap();
        before.tiles[c1].set_lock(1);
        let mut after = before.clone();
        after.tiles[a1].set_jelly(1);
        after.tiles[d1].set_jelly(1);
        after.tiles[b1].thing = "s3".parse().unwrap();
        after.tiles[c1].set_lock(0);
        after.goals[0] = Goal::Collect(Color::Red, 5);

        let (cells, changes) = between(&before, &after);
        assert_eq!(cells, BTreeMap::from([(a1, 1), (b1, 2), (c1, -1), (d1, 1)]));
        let expected = [
            "the goal to collect 3 red becomes collect 5 red",
            "jelly added at a1 and d1",
            "lock removed at c1",
            "stone from 1 layer to 3 at b1",
        ];
        assert_eq!(changes, expected);
    }

    #[test]
    fn timers_are_named_on_the_board_and_in_drops() {
        let [before, after] = ["fuse", "fuse:t6"].map(|token| {
            let mut level = Level::from_rows(&[token]).unwrap();
            level.rules = Rules::library().clone();
            level.drops.push(SpawnerDrop::new([Cell::new(0, 0)], token.parse().unwrap(), 0.1));
            level
        });
        let expected =
            ["each dropped fuse from a timer of 9 moves to 6", "fuse from a timer of 9 moves to 6 at a1"];
        assert_eq!(between(&before, &after).1, expected);
    }
}
