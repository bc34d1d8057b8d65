//! Edits of a level. They also remove what they make invalid, such as an underlay on a new hole.

use cluefall_core::match3::{Large, Level, Slot, Thing};
use cluefall_core::{Cell, Direction};
use cluefall_project::level::Puzzle;

use super::{conveyors, routes};
use crate::tools::with_edge_moved;

/// Crops or extends the board at its right and bottom edges. New cells hold random pieces, and the portals,
/// spawners, exits, queues and drops on an edge move with it.
pub(super) fn resize(level: &mut Level, width: u8, height: u8) {
    let mut puzzle = Puzzle::Match3(level.clone());
    for (edge, from, to) in
        [(Direction::Right, level.tiles.width(), width), (Direction::Down, level.tiles.height(), height)]
    {
        for _ in 0..from.abs_diff(to) {
            puzzle = with_edge_moved(&puzzle, edge, if to > from { 1 } else { -1 }).unwrap_or(puzzle);
        }
    }
    if let Puzzle::Match3(resized) = puzzle {
        *level = resized;
    }
}

/// Removes whatever an edit has made invalid, such as the rest of a large thing or a portal into a hole.
pub(crate) fn remove_invalid(level: &mut Level) {
    let things = level.tiles.map(|tile| tile.thing);
    let exists = |cell: &Cell| things.get(*cell).is_some_and(|&thing| thing != Thing::Hole);
    for cell in things.cells().filter(|cell| !exists(cell)) {
        let tile = &mut level.tiles[cell];
        tile.under = None;
        tile.over = None;
        tile.carpet = false;
    }
    remove_broken_large(level);
    conveyors::remove_invalid(level);
    level.routes = routes::placed(&level.routes, |cell| Some(cell).filter(exists));
    level.liquid = level.liquid.min(things.height());
    level.regions.retain_mut(|region| {
        region.cells.retain(|&cell| things.contains(cell));
        !region.cells.is_empty()
    });
    level.cell_properties.retain(|&cell, _| things.contains(cell));
    level.treasures.retain(|area| area.cells().all(|cell| exists(&cell)));
    level.walls.retain(|wall| things.contains(wall.cells().1));
    level.spawners.iter_mut().chain(&mut level.exits).for_each(|cells| cells.retain(exists));
    level.queues.retain(|cell, _| exists(cell));
    level.portals.retain(|from, to| exists(from) && exists(to));
    level.drops.retain_mut(|drop| {
        let had_none = drop.at.is_empty();
        drop.at.retain(exists);
        had_none || !drop.at.is_empty()
    });
    remove_unused_customs(level);
}

/// Removes each large thing that has lost a cell, and then the cells that are left of it.
fn remove_broken_large(level: &mut Level) {
    let tiles = &level.tiles;
    let is_whole = |large: &Large| {
        let has_it = |cell| {
            tiles.get(cell).is_some_and(|tile| tile.items().any(|(_, it)| it.element == large.item.element))
        };
        large.area.cells().all(has_it)
    };
    level.large.retain(is_whole);
    for cell in level.tiles.cells() {
        for (slot, item) in level.tiles[cell].items() {
            let is_large = level.element(item.element).is_some_and(|element| element.large);
            if is_large && level.large_at(cell, item.element).is_none() {
                level.tiles[cell].set_item(slot, Thing::Random.item().filter(|_| slot == Slot::Middle));
            }
        }
    }
}

/// Removes the custom things that no board uses.
pub(crate) fn remove_unused_customs(level: &mut Level) {
    if !level.customs.is_empty() {
        let used = level.named_elements();
        level.customs.retain(|name, _| used.contains(name));
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::Random;
    use cluefall_core::match3::Rules;

    use super::*;
    use crate::match3::paint::{Brush, RegionBrush};

    const BUSY: &str = r#"Match3(format: 2, rules: "classic", colors: {Red: 1, Blue: 1}, limit: Moves(9),
        board: [". . . .", "fog k k clam", ". k k .", "r . . ."], custom: {"fog": ".", "clam": "x2"},
        cell_properties: {"a1": {"hint": true}, "d3": {"depth": 2}},
        jelly: [". . . .", ". . . .", ". . . .", "1 1 1 1"],
        locks: [". . . .", ". . . .", ". . . .", "2 . . ."],
        carpet: ["1 . . 1", ". . . .", ". . . .", ". . . ."],
        flow: [". . > .", ". . . .", ". . . .", ". . . ."],
        chests: {"b2:c3": 4}, treasures: ["b4:d4"], walls: ["c4-d4"], portals: {"a4": "d1"},
        spawners: ["a1", "c1"], exits: ["d4"], liquid: 2, queues: {"c1": "r b"},
        drops: [(at: ["c1"], thing: "i", chance: 0.1)])"#;

    fn read(text: &str) -> Level {
        cluefall_files::match3::read_level(text.as_bytes(), |_| Ok(Rules::library().clone())).unwrap()
    }

    fn brush(level: &Level, token: &str) -> Brush {
        Brush::of(level, token.parse().unwrap())
    }

    #[test]
    fn whatever_is_painted_or_cropped_saves_and_loads_again() {
        let busy = read(&BUSY.replace("classic", "library.ron"));
        let things =
            "# _ . r g* i x2 s1 e3 v jelly:2 lock:1 chest:20 ink mud:1 curtain:9b rack:rg ogre:t2 fuse:rt4";
        let things = things.split(' ').map(|token| brush(&busy, token));
        let others = [
            Brush::Thing("k".parse().unwrap()),
            Brush::Wall(true),
            Brush::Treasure(true),
            Brush::Carpet(true),
            Brush::Flow(Direction::Up),
            Brush::Portal(true),
            Brush::Spawner(true),
            Brush::Exit(true),
            Brush::Supply(true),
            Brush::Conveyor(true),
            Brush::Route(true),
            Brush::Region(Some(RegionBrush::new(&busy, 0))),
        ];
        let painting = things.chain(others);
        let brushes: Vec<_> = painting.clone().chain(painting.skip(9).map(Brush::eraser)).collect();
        for seed in 0..100 {
            let mut level = busy.clone();
            let mut random = Random::new(seed);
            for _ in 0..24 {
                let [cell, end] = [(); 2].map(|()| Cell::new(random.below(5) as u8, random.below(5) as u8));
                match brushes.get(random.below(brushes.len() + 2)) {
                    Some(brush) => match random.below(3) {
                        0 => brush.paint(&mut level, [cell]),
                        1 => brush.drag(&mut level, cell, end),
                        _ => {
                            let region = brush.fill_region(&level, cell);
                            brush.paint(&mut level, region);
                        }
                    },
                    None => resize(&mut level, cell.x + 1, cell.y + 1),
                }
                let mut loaded = read(&cluefall_files::match3::write_level(&level));
                for level in [&mut level, &mut loaded] {
                    level.large.sort_by_key(|large| (large.area, large.item));
                }
                assert_eq!(loaded, level, "seed {seed}");
            }
        }
    }

    #[test]
    fn an_edit_removes_only_what_it_makes_invalid() {
        let mut level = read(BUSY);
        let mut expected = read(BUSY);
        let cell = Cell::new(0, 3);
        brush(&level, "s1").paint(&mut level, [cell]);
        expected.tiles[cell].thing = "s1".parse().unwrap();
        assert_eq!(level, expected);
        brush(&level, "#").paint(&mut level, [cell]);
        expected.tiles[cell] = Thing::Hole.into();
        expected.portals.clear();
        assert_eq!(level, expected);
        resize(&mut level, 2, 4);
        assert_eq!(
            [level.large[0].area, level.treasures[0]].map(|area| area.to_string()),
            ["b2:b3", "b4:b4"]
        );
    }

    #[test]
    fn painting_over_a_custom_thing_takes_it_away_and_leaves_the_cells_properties() {
        let mut level = read(BUSY);
        let [a1, a2, d2] = ["a1", "a2", "d2"].map(|cell| cell.parse().unwrap());
        brush(&level, "jelly:1").paint(&mut level, [a2, d2]);
        resize(&mut level, 5, 5);
        assert_eq!((level.customs.len(), level.cell_properties.len()), (2, 2));
        assert_eq!(brush(&level, "v").fill_region(&level, a2), [a2]);
        Brush::Thing(Thing::Random).paint(&mut level, [a1, a2]);
        let tokens = Vec::from_iter(level.customs.values().map(|custom| custom.token.as_str()));
        assert_eq!((tokens, level.cell_properties.len()), (vec!["clam"], 2));
        resize(&mut level, 3, 3);
        assert_eq!((level.customs.len(), Vec::from_iter(level.cell_properties.keys())), (0, vec![&a1]));
    }
}
