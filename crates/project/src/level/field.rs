//! The fields of a level that a table or a bulk edit can set.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::match3::{Goal, Large, Limit, Region, Rules, Wall, Weights};
use cluefall_core::{Area, Cell, Property};

use super::puzzle::Puzzle;

/// A value for one part of a level.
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
    Goals(Vec<Goal>),
    /// Its colours.
    Colors(Weights),
    /// Its stars.
    Stars(Vec<u32>),
    /// Its rules, with their name.
    Rules(String, Rules),
    /// Its walls.
    Walls(BTreeSet<Wall>),
    /// Its portals.
    Portals(BTreeMap<Cell, Cell>),
    /// Its conveyors.
    Conveyors(Vec<Vec<Cell>>),
    /// Its regions.
    Regions(Vec<Region>),
    /// The rectangles of its large things.
    Large(Vec<Large>),
    /// Its treasures.
    Treasures(Vec<Area>),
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
            Self::Goals(_) => Self::Goals(level?.goals.clone()),
            Self::Colors(_) => Self::Colors(level?.colors),
            Self::Stars(_) => Self::Stars(level?.stars.clone()),
            Self::Rules(..) => Self::Rules(level?.rules_name.clone(), level?.rules.clone()),
            Self::Walls(_) => Self::Walls(level?.walls.clone()),
            Self::Portals(_) => Self::Portals(level?.portals.clone()),
            Self::Conveyors(_) => Self::Conveyors(level?.conveyors.clone()),
            Self::Regions(_) => Self::Regions(level?.regions.clone()),
            Self::Large(_) => Self::Large(level?.large.clone()),
            Self::Treasures(_) => Self::Treasures(level?.treasures.clone()),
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
            (Self::Goals(goals), Puzzle::Match3(level)) => level.goals = goals,
            (Self::Colors(colors), Puzzle::Match3(level)) => level.colors = colors,
            (Self::Stars(stars), Puzzle::Match3(level)) => level.stars = stars,
            (Self::Rules(name, rules), Puzzle::Match3(level)) => {
                level.rules_name = name;
                level.rules = rules;
            }
            (Self::Walls(walls), Puzzle::Match3(level)) => level.walls = walls,
            (Self::Portals(portals), Puzzle::Match3(level)) => level.portals = portals,
            (Self::Conveyors(conveyors), Puzzle::Match3(level)) => level.conveyors = conveyors,
            (Self::Regions(regions), Puzzle::Match3(level)) => level.regions = regions,
            (Self::Large(large), Puzzle::Match3(level)) => level.large = large,
            (Self::Treasures(treasures), Puzzle::Match3(level)) => level.treasures = treasures,
        }
    }
}
