//! Lists the mechanics that a level uses.

use std::collections::HashSet;

use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{Element, Level, Name, Role, Slot};
use cluefall_core::{Cell, nonogram};
use cluefall_files::game::mechanic_of;

use super::puzzle::Puzzle;

/// One mechanic of a match-3 level.
pub(crate) struct Mechanic {
    /// What people call it: the plural of its elements, or the name of a part of the board.
    pub name: String,
    /// Its elements; none for a part of the board or a rule.
    pub elements: Vec<Name>,
    /// The cells where it is painted.
    pub cells: Vec<Cell>,
}

/// The mechanics that a level has, such as `jelly` and `portals`. An element of a Rules file goes by its plural.
///
/// An element counts where it is placed, dropped or made by another. A special also counts where it is asked for, and
/// not where a match could merely make one.
pub fn mechanics(puzzle: &Puzzle) -> Vec<String> {
    match puzzle {
        Puzzle::Match3(level) => {
            let on_boards = level.boards().flat_map(|board| of_board(&board, &board.elements_met()));
            let mut seen = HashSet::new();
            let names =
                level.overall_mechanics().map(String::from).chain(on_boards.map(|mechanic| mechanic.name));
            names.filter(|name| seen.insert(name.clone())).collect()
        }
        Puzzle::Nonogram(level) => of_nonogram(level),
    }
}

/// The mechanics of some of a board's elements, and of all else that it has: specials first, and then by slot.
pub(crate) fn of_board(level: &Level, elements: &[Name]) -> Vec<Mechanic> {
    let defined = level.rules.elements.iter().map(|element| &**element);
    let (specials, mut others): (Vec<&Element>, Vec<_>) = defined
        .filter(|element| element.name != PIECE && elements.contains(&element.name))
        .partition(|element| element.role == Role::Special);
    others.sort_by_key(|it| (it.slot != Slot::Under, it.slot, it.role == Role::Deliverable));

    let mut mechanics = of_elements(level, &specials);
    let part = |(name, cells): (&str, _)| Mechanic { name: name.into(), elements: Vec::new(), cells };
    mechanics.extend(level.rules.matches_squares().then(|| part(("squares", Vec::new()))));
    mechanics.extend(of_elements(level, &others));
    mechanics.extend(level.board_mechanics().map(part));
    mechanics
}

fn of_elements(level: &Level, elements: &[&Element]) -> Vec<Mechanic> {
    let mut mechanics = Vec::<Mechanic>::new();
    for element in elements {
        let name = mechanic_of(element.name).map_or_else(|| element.shown_plural(), Into::into);
        match mechanics.iter_mut().find(|mechanic| mechanic.name == name) {
            Some(mechanic) => mechanic.elements.push(element.name),
            None => mechanics.push(Mechanic { name, elements: vec![element.name], cells: Vec::new() }),
        }
    }
    for Mechanic { elements, cells, .. } in &mut mechanics {
        let has_it =
            |&cell: &Cell| level.tiles[cell].items().any(|(_, item)| elements.contains(&item.element));
        cells.extend(level.tiles.cells().filter(has_it));
    }
    mechanics
}

fn of_nonogram(level: &nonogram::Level) -> Vec<String> {
    let candidates = [
        ("nonogram", true),
        ("colour clues", !level.palette.colors.is_empty()),
        ("givens", !level.givens.is_empty()),
    ];
    candidates.into_iter().filter(|&(_, is_there)| is_there).map(|(name, _)| name.into()).collect()
}

#[cfg(test)]
mod tests {
    use cluefall_core::Direction;
    use cluefall_core::match3::{Hazard, Limit, Region, Rules, SpawnerDrop, Thing, Weights};

    use super::*;

    #[test]
    fn every_built_in_mechanic_can_be_hidden() {
        let mut level = Level::new(2, 2);
        let (a1, a2) = (Cell::new(0, 0), Cell::new(0, 1));
        level.rules = Rules::built_in("modern").unwrap();
        level.treasures.push("a1".parse().unwrap());
        level.tiles[a1].carpet = true;
        level.tiles[a1].flow = Direction::Up;
        level.walls.insert("a1-b1".parse().unwrap());
        level.portals.insert(a1, a2);
        level.drops.push(SpawnerDrop::new([a1], Thing::Random, 1.0));
        level.hazard = Some(Hazard::default());
        level.limit = Limit::Seconds(9);
        level.conveyors.push(vec![a1, a2]);
        level.regions.push(Region::new([a1], Weights::even(3)));
        level.routes.push(vec![a1, a2]);
        level.liquid = 1;
        let all: Vec<_> = level.rules.elements.iter().map(|element| element.name).collect();
        let names: Vec<_> = of_board(&level, &all).into_iter().map(|mechanic| mechanic.name).collect();
        assert_eq!(names, cluefall_files::game::MECHANICS);
    }
}
