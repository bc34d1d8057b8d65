//! The parts of a level that a table has columns for, with their headings and their texts.

use std::collections::BTreeSet;

use cluefall_core::match3::{Level, Limit, Rules};
use cluefall_files::game::{GameConfig, PropertyDeclaration, property_display_text};

use super::board_parts::{chests_text, large_text, regions_text, tracks_text};
use super::boards::boards_text;
use super::colors::colors_text;
use super::goals::goals_text;
use super::words::joined;
use crate::level::{LevelField, Puzzle};
use crate::pack::Pack;

/// The prefix that marks a heading as a property's, where its name alone would mean another column.
const PROPERTY: &str = "property:";
/// The headings that can identify a row's level, in order of preference.
pub(super) const KEY: &[&str] = &["file", "level", "id"];
/// The headings of the measured columns.
pub(super) const MEASURED: [&str; 2] = ["win_rate", "approximate"];
/// The heading of the column that records a row's original values.
pub(super) const ORIGINAL: &str = "cluefall_original";
/// The columns that every written table has.
pub(super) const STANDARD_COLUMNS: [Column; 5] =
    [Column::Name, Column::Limit, Column::Goals, Column::Colors, Column::Tags];

/// A part of a level that a table has a column for. One that each board has for itself has `|` between the boards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    /// Its title.
    Name,
    /// `20` moves, or `90 s`.
    Limit,
    /// `collect 20 red; clear all jelly`.
    Goals,
    /// `red green blue=0.5`.
    Colors,
    /// `1000 4000 9000`.
    Stars,
    /// `easy; jelly`.
    Tags,
    /// The designer's notes.
    Notes,
    /// A built-in rule set.
    Rules,
    /// `b3-b4 c3-c4`.
    Walls,
    /// `a9=e1`.
    Portals,
    /// `b2:c3=4`.
    Chests,
    /// `b2:c3=ogre:30`, for every large thing but a chest.
    Large,
    /// `a3:e3 e4:a4; a7 a8`.
    Conveyors,
    /// `a1:c9 = red green; d1:f9 = blue yellow`.
    Regions,
    /// `a7:c9`.
    Treasures,
    /// `a1:a5 b5; f1:f4`.
    Routes,
    /// `2` rows.
    Liquid,
    /// The game's own value of this name.
    Property(String),
}

const HEADINGS: [(Column, &[&str]); 17] = [
    (Column::Name, &["name"]),
    (Column::Limit, &["limit", "moves"]),
    (Column::Goals, &["goals", "goal"]),
    (Column::Colors, &["colors", "colours"]),
    (Column::Stars, &["stars"]),
    (Column::Tags, &["tags"]),
    (Column::Notes, &["notes"]),
    (Column::Rules, &["rules"]),
    (Column::Walls, &["walls"]),
    (Column::Portals, &["portals"]),
    (Column::Chests, &["chests"]),
    (Column::Large, &["large"]),
    (Column::Conveyors, &["conveyors"]),
    (Column::Regions, &["regions"]),
    (Column::Treasures, &["treasures"]),
    (Column::Routes, &["routes"]),
    (Column::Liquid, &["liquid"]),
];

/// The columns that give their heading up to a known property. Format 1's tables have such properties unmarked.
pub(crate) const YIELDING_COLUMNS: [Column; 5] =
    [Column::Large, Column::Conveyors, Column::Regions, Column::Routes, Column::Liquid];

/// A heading without its case, spaces and punctuation.
fn key(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl Column {
    /// The columns of a pack's table: the usual ones, the declared properties, and then any others that levels have.
    pub fn of_pack(pack: &Pack) -> Vec<Self> {
        let declared =
            pack.game_config.iter().flat_map(|config| &config.game().level_properties).map(|it| &it.name);
        let puzzles = pack.entries.iter().filter_map(|entry| entry.puzzle());
        let used: BTreeSet<_> = puzzles.flat_map(|puzzle| puzzle.meta().properties.keys()).collect();
        let mut seen = BTreeSet::new();
        let properties = declared.chain(used).filter(|&name| seen.insert(name)).cloned().map(Self::Property);
        STANDARD_COLUMNS.into_iter().chain(properties).collect()
    }

    /// What a CSV file calls it.
    pub fn heading(&self) -> String {
        match self {
            Self::Property(name) if Self::named(name, &[]).as_ref() == Some(self) => name.clone(),
            Self::Property(name) => format!("{PROPERTY}{name}"),
            _ => HEADINGS.iter().find(|(column, _)| column == self).map_or("", |(_, names)| names[0]).into(),
        }
    }

    /// The column that a heading names, if it is one of a level's. Any unknown word names a property, which is one of
    /// `known` if only its spelling differs.
    pub(super) fn named(heading: &str, known: &[Self]) -> Option<Self> {
        if let Some(name) = heading.strip_prefix(PROPERTY) {
            return Some(Self::Property(name.into()));
        }
        let wanted = key(heading);
        let exact = Self::Property(heading.into());
        let fixed = HEADINGS.into_iter().find(|(_, names)| names.contains(&wanted.as_str()));
        let alike = known.iter().find(|column| matches!(column, Self::Property(name) if key(name) == wanted));
        let mut others = KEY.iter().chain(&MEASURED).chain([&ORIGINAL]);
        match fixed.filter(|(column, _)| alike.is_none() || !YIELDING_COLUMNS.contains(column)) {
            Some((column, _)) => Some(column),
            None if heading.is_empty() || others.any(|other| key(other) == wanted) => None,
            None => Some(alike.filter(|_| !known.contains(&exact)).cloned().unwrap_or(exact)),
        }
    }

    /// How the game declares it, if it is a declared property.
    pub fn declaration<'a>(&self, game: &'a GameConfig) -> Option<&'a PropertyDeclaration> {
        game.level_properties.iter().find(|it| matches!(self, Self::Property(name) if *name == it.name))
    }

    /// Whether a level of this kind has it.
    pub fn applies_to(&self, puzzle: &Puzzle) -> bool {
        matches!(self, Self::Name | Self::Tags | Self::Notes | Self::Property(_)) || puzzle.match3().is_some()
    }

    /// Its text for a level. It is empty for a property that the level does not set.
    pub fn text(&self, puzzle: &Puzzle) -> String {
        let meta = puzzle.meta();
        match (self, puzzle.match3()) {
            (Self::Name, _) => meta.name.clone(),
            (Self::Notes, _) => meta.notes.clone(),
            (Self::Tags, _) => meta.tags.join("; "),
            (Self::Property(name), _) => {
                meta.properties.get(name).map(property_display_text).unwrap_or_default()
            }
            (_, None) => String::new(),
            (Self::Limit, Some(level)) => match level.limit {
                Limit::Moves(moves) => moves.to_string(),
                Limit::Seconds(seconds) => format!("{seconds} s"),
            },
            (Self::Stars, Some(level)) => joined(&level.stars, " "),
            (Self::Rules, Some(level)) => level.rules_name.clone(),
            (_, Some(level)) => boards_text(level, |board| self.board_text(board)),
        }
    }

    /// Its text for one board. It is empty for what all boards share.
    pub(super) fn board_text(&self, board: &Level) -> String {
        match self {
            Self::Goals => goals_text(board),
            Self::Colors => colors_text(&board.colors),
            Self::Walls => joined(&board.walls, " "),
            Self::Portals => joined(board.portals.iter().map(|(from, to)| format!("{from}={to}")), " "),
            Self::Chests => chests_text(board),
            Self::Large => large_text(board),
            Self::Conveyors => tracks_text(&board.conveyors),
            Self::Regions => regions_text(board),
            Self::Treasures => joined(&board.treasures, " "),
            Self::Routes => tracks_text(&board.routes),
            Self::Liquid => joined(Some(board.liquid).filter(|&rows| rows > 0), ""),
            Self::Name
            | Self::Limit
            | Self::Stars
            | Self::Tags
            | Self::Notes
            | Self::Rules
            | Self::Property(_) => String::new(),
        }
    }

    /// Returns a level's value in this column, unless its kind lacks the field.
    pub fn field_in(&self, puzzle: &Puzzle) -> Option<LevelField> {
        let blank = match self {
            Self::Name => LevelField::Name(String::new()),
            Self::Limit => LevelField::Limit(Limit::Moves(0)),
            Self::Goals => LevelField::Goals(Vec::new()),
            Self::Colors => LevelField::Colors(Vec::new()),
            Self::Stars => LevelField::Stars(Vec::new()),
            Self::Tags => LevelField::Tags(Vec::new()),
            Self::Notes => LevelField::Notes(String::new()),
            Self::Rules => LevelField::Rules(String::new(), Rules::default()),
            Self::Walls => LevelField::Walls(Vec::new()),
            Self::Portals => LevelField::Portals(Vec::new()),
            Self::Chests | Self::Large => LevelField::Large(Vec::new()),
            Self::Conveyors => LevelField::Conveyors(Vec::new()),
            Self::Regions => LevelField::Regions(Vec::new()),
            Self::Treasures => LevelField::Treasures(Vec::new()),
            Self::Routes => LevelField::Routes(Vec::new()),
            Self::Liquid => LevelField::Liquid(Vec::new()),
            Self::Property(name) => LevelField::Property(name.clone(), None),
        };
        blank.value_in(puzzle)
    }
}
