//! The fields of a level that a table or a bulk edit can set.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::match3::{Goal, Large, Level, Limit, Region, Rules, Wall, Weights};
use cluefall_core::{Area, Cell, Property};

use super::puzzle::Puzzle;

/// A value for one part of a level. A part that each board has for itself is a list, with an entry for each board.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelField {
    /// Its title.
    Name(String),
    /// A match-3 level's moves or seconds.
    Limit(Limit),
    /// The designer's notes.
    Notes(String),
    /// Its tags.
    Tags(Vec<String>),
    /// One of its properties, or none of that name.
    Property(String, Option<Property>),
    /// A match-3 level's goals.
    Goals(Vec<Vec<Goal>>),
    /// Its colours.
    Colors(Vec<Weights>),
    /// Its stars.
    Stars(Vec<u32>),
    /// Its points for each move to spare.
    MoveBonus(u32),
    /// Its rules, with their name.
    Rules(String, Rules),
    /// What its cells hold.
    Tiles(Vec<cluefall_core::Grid<cluefall_core::match3::Tile>>),
    /// Its walls.
    Walls(Vec<BTreeSet<Wall>>),
    /// Its portals.
    Portals(Vec<BTreeMap<Cell, Cell>>),
    /// Its conveyors.
    Conveyors(Vec<Vec<Vec<Cell>>>),
    /// Its regions.
    Regions(Vec<Vec<Region>>),
    /// The rectangles of its large things.
    Large(Vec<Vec<Large>>),
    /// Its treasures.
    Treasures(Vec<Vec<Area>>),
    /// Its routes.
    Routes(Vec<Vec<Vec<Cell>>>),
    /// Its rows of liquid.
    Liquid(Vec<u8>),
}

impl LevelField {
    /// Returns a level's current value of the same field, unless its kind lacks that field.
    pub fn value_in(&self, puzzle: &Puzzle) -> Option<Self> {
        let meta = puzzle.meta();
        let level = puzzle.match3();
        Some(match self {
            Self::Name(_) => Self::Name(meta.name.clone()),
            Self::Notes(_) => Self::Notes(meta.notes.clone()),
            Self::Tags(_) => Self::Tags(meta.tags.clone()),
            Self::Property(name, _) => Self::Property(name.clone(), meta.properties.get(name).cloned()),
            Self::Limit(_) => Self::Limit(level?.limit),
            Self::Goals(_) => Self::Goals(of_each_board(level?, |board| board.goals)),
            Self::Colors(_) => Self::Colors(of_each_board(level?, |board| board.colors)),
            Self::Stars(_) => Self::Stars(level?.stars.clone()),
            Self::MoveBonus(_) => Self::MoveBonus(level?.move_bonus),
            Self::Rules(..) => Self::Rules(level?.rules_name.clone(), level?.rules.clone()),
            Self::Tiles(_) => Self::Tiles(of_each_board(level?, |board| board.tiles)),
            Self::Walls(_) => Self::Walls(of_each_board(level?, |board| board.walls)),
            Self::Portals(_) => Self::Portals(of_each_board(level?, |board| board.portals)),
            Self::Conveyors(_) => Self::Conveyors(of_each_board(level?, |board| board.conveyors)),
            Self::Regions(_) => Self::Regions(of_each_board(level?, |board| board.regions)),
            Self::Large(_) => Self::Large(of_each_board(level?, |board| board.large)),
            Self::Treasures(_) => Self::Treasures(of_each_board(level?, |board| board.treasures)),
            Self::Routes(_) => Self::Routes(of_each_board(level?, |board| board.routes)),
            Self::Liquid(_) => Self::Liquid(of_each_board(level?, |board| board.liquid)),
        })
    }

    /// Sets the field on a level. A match-3 field leaves a nonogram unchanged.
    pub fn apply_to(&self, puzzle: &mut Puzzle) {
        match (self.clone(), puzzle) {
            (Self::Name(name), puzzle) => puzzle.meta_mut().name = name,
            (Self::Notes(notes), puzzle) => puzzle.meta_mut().notes = notes,
            (Self::Tags(tags), puzzle) => puzzle.meta_mut().tags = tags,
            (Self::Property(name, Some(value)), puzzle) => {
                _ = puzzle.meta_mut().properties.insert(name, value)
            }
            (Self::Property(name, None), puzzle) => _ = puzzle.meta_mut().properties.remove(&name),
            (_, Puzzle::Nonogram(_)) => {}
            (Self::Limit(limit), Puzzle::Match3(level)) => level.limit = limit,
            (Self::Goals(goals), Puzzle::Match3(level)) => {
                set_on_each_board(level, goals, |board| &mut board.goals)
            }
            (Self::Colors(colors), Puzzle::Match3(level)) => {
                set_on_each_board(level, colors, |board| &mut board.colors)
            }
            (Self::Stars(stars), Puzzle::Match3(level)) => level.stars = stars,
            (Self::MoveBonus(bonus), Puzzle::Match3(level)) => level.move_bonus = bonus,
            (Self::Rules(name, rules), Puzzle::Match3(level)) => {
                level.rules_name = name;
                level.rules = rules;
            }
            (Self::Tiles(tiles), Puzzle::Match3(level)) => {
                set_on_each_board(level, tiles, |board| &mut board.tiles)
            }
            (Self::Walls(walls), Puzzle::Match3(level)) => {
                set_on_each_board(level, walls, |board| &mut board.walls)
            }
            (Self::Portals(portals), Puzzle::Match3(level)) => {
                set_on_each_board(level, portals, |board| &mut board.portals)
            }
            (Self::Conveyors(conveyors), Puzzle::Match3(level)) => {
                set_on_each_board(level, conveyors, |board| &mut board.conveyors)
            }
            (Self::Regions(regions), Puzzle::Match3(level)) => {
                set_on_each_board(level, regions, |board| &mut board.regions)
            }
            (Self::Large(large), Puzzle::Match3(level)) => {
                set_on_each_board(level, large, |board| &mut board.large)
            }
            (Self::Treasures(treasures), Puzzle::Match3(level)) => {
                set_on_each_board(level, treasures, |board| &mut board.treasures)
            }
            (Self::Routes(routes), Puzzle::Match3(level)) => {
                set_on_each_board(level, routes, |board| &mut board.routes)
            }
            (Self::Liquid(rows), Puzzle::Match3(level)) => {
                set_on_each_board(level, rows, |board| &mut board.liquid)
            }
        }
    }
}

fn of_each_board<T>(level: &Level, part: fn(Level) -> T) -> Vec<T> {
    level.boards().map(part).collect()
}

fn set_on_each_board<T>(level: &mut Level, values: Vec<T>, part: fn(&mut Level) -> &mut T) {
    for (index, value) in (0..level.board_count()).zip(values) {
        level.edit_board(index, |board| *part(board) = value);
    }
}
