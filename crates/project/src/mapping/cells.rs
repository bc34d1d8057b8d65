//! Puts the marks of a game's layers on a board, and lists the marks that a board has.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::match3::{Level, Slot, Thing, Tile, Wall};
use cluefall_core::{Area, Cell, Direction, Grid};
use cluefall_files::game::ElementKey;

use super::marks::Mark;
use super::record::Record;

/// What a mapping says about all cells.
pub(super) struct CellRules {
    /// The thing of a cell that no layer gives one.
    pub fill: Thing,
    /// Whether some id has [`Mark::Cell`].
    pub lists_cells: bool,
    /// Whether a layer is a grid.
    pub has_grid: bool,
    /// Whether some id marks exits, so that a board with none marked has none.
    pub lists_exits: bool,
}

/// Fills a board, which has its size, from the records of all its layers in order.
pub(super) fn put_marks<'a>(
    level: &mut Level,
    rules: &CellRules,
    records: impl Iterator<Item = &'a Record>,
) -> Result<(), String> {
    let mut marks = level.tiles.map(|_| Vec::new());
    for record in records {
        record.cell.into_iter().for_each(|cell| marks[cell].extend(&record.marks));
    }
    level.exits = rules.lists_exits.then(BTreeSet::new);
    let mut portals: BTreeMap<&str, [Vec<Cell>; 2]> = BTreeMap::new();
    for (cell, marks) in marks.iter() {
        level.tiles[cell] = Tile::from(middle_thing(level, rules, cell, marks)?);
        let is_hole = level.tiles[cell].thing == Thing::Hole;
        for &mark in marks {
            match mark {
                Mark::Key(key @ (ElementKey::Spawner | ElementKey::Exit)) => key.put(level, cell),
                Mark::PortalIn(name) => portals.entry(name).or_default()[0].push(cell),
                Mark::PortalOut(name) => portals.entry(name).or_default()[1].push(cell),
                // Games often leave values under a hole, where they mean nothing.
                _ if is_hole => {}
                Mark::Key(key) if mark.middle(level).is_none() => key.put(level, cell),
                _ => {}
            }
        }
    }
    for (cell, marks) in marks.iter() {
        let sides = Direction::ALL.into_iter().filter(|&side| marks.contains(&&Mark::Wall(side)));
        let beyond =
            sides.filter_map(|side| cell.step(side)).filter(|&it| level.has_cell(it) && level.has_cell(cell));
        let walls: Vec<_> = beyond.filter_map(|other| Wall::between(cell, other)).collect();
        level.walls.extend(walls);
    }
    for (name, [entrances, exits]) in portals {
        let (&[from], &[to]) = (&entrances[..], &exits[..]) else {
            let (entrances, exits) = (entrances.len(), exits.len());
            return Err(format!(
                "the portal `{name}` needs one entrance and one exit, and has {entrances} and {exits}"
            ));
        };
        level.portals.insert(from, to);
    }
    put_rectangles(level, &marks)
}

fn middle_thing(level: &Level, rules: &CellRules, cell: Cell, marks: &[&Mark]) -> Result<Thing, String> {
    let things = || marks.iter().filter_map(|mark| Some((mark.is_filler(), mark.middle(level)?)));
    let last = |is_filler: bool| things().rfind(|it| it.0 == is_filler).map(|(_, thing)| thing);
    if things().any(|(_, thing)| thing == Thing::Hole) {
        Ok(Thing::Hole)
    } else if rules.lists_cells && !marks.contains(&&Mark::Cell) {
        let stray =
            |thing| Err(format!("the {} at {cell} is on none of the board's cells", level.describe(thing)));
        last(false).map_or(Ok(Thing::Hole), stray)
    } else if rules.fill == Thing::Hole
        && !rules.has_grid
        && things().next().is_none()
        && marks
            .iter()
            .any(|it| matches!(it, Mark::Key(key) if ![ElementKey::Spawner, ElementKey::Exit].contains(key)))
    {
        Err(format!("no id gives {cell} a thing, so `fill` makes it a hole: add `.` to its id's meaning"))
    } else {
        Ok(last(false).or(last(true)).unwrap_or(rules.fill))
    }
}

/// Joins the cells of each large thing and treasure into rectangles: of the size that their id gives, or else as
/// large as they go.
fn put_rectangles(level: &mut Level, marks: &Grid<Vec<&Mark>>) -> Result<(), String> {
    let mut covered = Vec::new();
    for cell in Vec::from_iter(level.cells()) {
        for &mark in marks[cell]
            .iter()
            .filter(|mark| ***mark == Mark::Treasure || mark.large(level).is_some())
            .collect::<Vec<_>>()
        {
            let is_free = |cell: Cell| {
                marks.get(cell).is_some_and(|it| it.contains(&mark)) && !covered.contains(&(cell, mark))
            };
            if !is_free(cell) {
                continue;
            }
            let run = |dx, dy| {
                (0..).take_while(|&far| cell.offset(dx * far, dy * far).is_some_and(is_free)).count() as u8
            };
            let given = marks[cell]
                .iter()
                .find_map(|it| if let Mark::Size(a, b) = it { Some((*a, *b)) } else { None });
            let (width, height) = given.unwrap_or_else(|| (run(1, 0), run(0, 1)));
            let area = Area::new(cell, Cell::new(cell.x + width - 1, cell.y + height - 1));
            if let Some(gap) = area.cells().find(|&cell| !is_free(cell)) {
                let help = format!("give its id a size, such as `{mark} 2x2`");
                return Err(format!("`{mark}` at {cell} is no rectangle, since {gap} lacks it: {help}"));
            }
            covered.extend(area.cells().map(|cell| (cell, mark)));
            match mark.large(level) {
                Some(item) => level.put_large(area, item),
                None => level.treasures.push(area),
            }
        }
    }
    Ok(())
}

/// Every mark that is true of each cell of a board. `portal_names` has a name for each entrance.
pub(super) fn marks_of(level: &Level, portal_names: &BTreeMap<Cell, String>) -> Grid<Vec<Mark>> {
    let size = |area: Area| Mark::Size(area.width() as u8, area.height() as u8);
    let mut marks = Grid::from_fn(level.tiles.width(), level.tiles.height(), |cell| {
        let tile = level.tiles[cell];
        if tile.thing == Thing::Hole {
            return vec![Mark::Key(ElementKey::Thing(Thing::Hole))];
        }
        let mut marks = vec![Mark::Cell, Mark::Key(ElementKey::Flow(tile.flow))];
        marks.extend(tile.item(Slot::Middle).is_none().then(|| Mark::of_thing(level, tile.thing)));
        for (_, item) in tile.items() {
            let large = level.large_at(cell, item.element);
            marks.push(Mark::of_thing(level, large.map_or(item, |it| it.item)));
            marks.extend(large.map(|it| size(it.area)));
        }
        marks.extend(tile.carpet.then_some(Mark::Key(ElementKey::Carpet)));
        let has_wall = |side: &Direction| cell.step(*side).is_some_and(|other| level.has_wall(cell, other));
        marks.extend(Direction::ALL.into_iter().filter(has_wall).map(Mark::Wall));
        let treasures = level.treasures.iter().filter(|area| area.contains(cell));
        marks.extend(treasures.flat_map(|&area| [Mark::Treasure, size(area)]));
        marks
    });
    for (cells, key) in [(&level.spawners, ElementKey::Spawner), (&level.exits, ElementKey::Exit)] {
        cells.iter().flatten().for_each(|&cell| marks[cell].push(Mark::Key(key)));
    }
    for (from, name) in portal_names {
        marks[*from].push(Mark::PortalIn(name.clone()));
        marks[level.portals[from]].push(Mark::PortalOut(name.clone()));
    }
    marks
}
