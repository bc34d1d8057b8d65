//! What changed between two versions of a level.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use cluefall_core::match3::{Level, Rules};
use cluefall_core::{Cell, Grid, Property, nonogram};
use cluefall_files::game::{GameConfig, property_display_text};
use cluefall_files::{FileFields, MAX_FILE_BYTES, keep_comments};

use super::rules::rule_fields;
use super::words;
use crate::format::{goals_in_words, ink_name, unit};
use crate::level::{Puzzle, customs_in_use, elements_that_matter};
use crate::storage::{LoadError, read_within};

/// The file's fields that are compared separately: in other words, or cell by cell.
const COMPARED_SEPARATELY: [&str; 14] = [
    "board",
    "custom",
    "jelly",
    "locks",
    "under",
    "over",
    "carpet",
    "flow",
    "cell_properties",
    "picture",
    "givens",
    "properties",
    "limit",
    "goals",
];

/// The file's other fields that all boards of a level share.
const SHARED: [&str; 8] = ["id", "name", "notes", "tags", "rules", "stars", "move_bonus", "costs"];

/// One part of a level, before and after. A side is empty where the part is not there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldChange<P> {
    /// The board that it is on, from 0. It is 0 for what all boards share.
    pub board: usize,
    /// The cell, or the name of the field.
    pub part: P,
    /// The earlier value, in words.
    pub old: String,
    /// The later value.
    pub new: String,
}

/// All that differs between two levels, or two rule sets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelDiff {
    /// The size, limit, goals and the like, and each property as `properties.NAME`. Where there are several boards, a
    /// board's own are named like `board2.goals`.
    pub fields: Vec<FieldChange<String>>,
    /// The cells of each board, in reading order.
    pub cells: Vec<FieldChange<Cell>>,
    has_several_boards: bool,
}

impl LevelDiff {
    /// Compares two levels, using the Game file's names for things. Of the elements, only those that either uses count.
    pub fn between(old: &Puzzle, new: &Puzzle, game: &GameConfig) -> Self {
        let used = [old, new].into_iter().filter_map(Puzzle::match3).flat_map(elements_that_matter).collect();
        let classic = Rules::default();
        let rules = [old, new].map(|puzzle| puzzle.match3().map_or(&classic, |level| &level.rules));
        let [old_rules, new_rules] = rule_fields(rules, &used);
        let mut fields = changed_fields([shared_fields(old, old_rules), shared_fields(new, new_rules)]);
        reword(&mut fields, [old, new], |name, puzzle, other| {
            words::rules_field(name.strip_prefix("rules.")?, &puzzle.match3()?.rules, &other.match3()?.rules)
        });
        let boards = [old, new].map(boards_of);
        let count = boards[0].len().max(boards[1].len());
        let mut diff = Self { fields, cells: Vec::new(), has_several_boards: count > 1 };
        let [before, after] = boards.each_ref().map(|boards| boards.len().to_string());
        if before != after {
            diff.fields.push(FieldChange { board: 0, part: "boards".into(), old: before, new: after });
        }
        for index in 0..count {
            diff.add_board(index, boards.each_ref().map(|boards| boards.get(index)), game);
        }
        diff.fields.sort_by_key(|change| place_in_list(&change.part));
        diff
    }

    /// Adds the changes to one board, which either version may lack.
    fn add_board(&mut self, board: usize, both: [Option<&Puzzle>; 2], game: &GameConfig) {
        let mut fields = changed_fields(both.map(|puzzle| puzzle.map(board_fields).unwrap_or_default()));
        reword(&mut fields, both.each_ref(), |name, puzzle, _| match puzzle.and_then(Puzzle::match3) {
            Some(level) => words::level_field(name, level, game),
            None => Some(String::new()),
        });
        let prefix = if self.has_several_boards { format!("board{}.", board + 1) } else { String::new() };
        self.fields.extend(fields.into_iter().map(|it| FieldChange {
            board,
            part: prefix.clone() + &it.part,
            ..it
        }));

        // A Game file may give two elements one name, so the built-in names are the fallback.
        let texts = |game| {
            both.map(|puzzle| puzzle.map_or_else(|| Grid::filled(0, 0, String::new()), |it| cells(it, game)))
        };
        let no_game = GameConfig::default();
        let [before, after] = texts(game);
        let [built_in_before, built_in_after] = texts(&no_game);
        let all: BTreeSet<_> = before.cells().chain(after.cells()).collect();
        let cell = |part| {
            let [old, new] = if before.get(part) == after.get(part) {
                [&built_in_before, &built_in_after]
            } else {
                [&before, &after]
            }
            .map(|texts| texts.get(part).cloned().unwrap_or_default());
            FieldChange { board, part, old, new }
        };
        self.cells.extend(all.into_iter().map(cell).filter(|it| it.old != it.new));
    }

    /// Names one of its cells: "c4", or "board 2 c4" if either level has several.
    pub fn cell_label(&self, FieldChange { board, part, .. }: &FieldChange<Cell>) -> String {
        if self.has_several_boards { format!("board {} {part}", board + 1) } else { part.to_string() }
    }

    /// Compares two rule sets. The result has no cells.
    pub fn between_rules(old: &Rules, new: &Rules) -> Self {
        let all = old.elements.iter().chain(&new.elements).map(|element| element.name).collect();
        let mut fields = changed_fields(rule_fields([old, new], &all));
        reword(&mut fields, [old, new], words::rules_field);
        Self { fields, ..Self::default() }
    }

    /// Whether two files of a level have the same comments on the same values. `level` is the later version.
    pub fn has_same_comments(old: &Path, new: &Path, level: &Puzzle) -> Result<bool, LoadError> {
        let text = level.to_text_unchecked();
        let with_comments_of =
            |file| read_within(file, MAX_FILE_BYTES).map(|bytes| keep_comments(&bytes, &text));
        Ok(with_comments_of(old)? == with_comments_of(new)?)
    }

    /// Whether the two are the same.
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.cells.is_empty()
    }
}

fn changed_fields([old, new]: [Vec<(String, String)>; 2]) -> Vec<FieldChange<String>> {
    let mut seen = BTreeSet::new();
    let names = new.iter().chain(&old).map(|(name, _)| name).filter(|&name| seen.insert(name));
    let old_by_name: BTreeMap<_, _> = old.iter().cloned().collect();
    let new_by_name: BTreeMap<_, _> = new.iter().cloned().collect();
    let field = |name: &String| FieldChange {
        board: 0,
        part: name.clone(),
        old: old_by_name.get(name).cloned().unwrap_or_default(),
        new: new_by_name.get(name).cloned().unwrap_or_default(),
    };
    names.map(field).filter(|it| it.old != it.new).collect()
}

/// Puts changes in words. `words` gets a field's name, one version and the other. A change that the words would hide
/// keeps the file's spelling.
fn reword<T>(
    changes: &mut [FieldChange<String>],
    [old, new]: [&T; 2],
    words: impl Fn(&str, &T, &T) -> Option<String>,
) {
    for change in changes {
        if let Some((before, after)) = words(&change.part, old, new).zip(words(&change.part, new, old))
            && before != after
        {
            change.old = before;
            change.new = after;
        }
    }
}

/// Puts the size, the limit and the goals first, and the properties last.
fn place_in_list(field: &str) -> u8 {
    match field {
        "size" => 0,
        "limit" => 1,
        "goals" => 2,
        _ if field.starts_with("properties.") => 4,
        _ => 3,
    }
}

/// Each board as a level of its own. A nonogram is one board.
fn boards_of(puzzle: &Puzzle) -> Vec<Puzzle> {
    puzzle.match3().map_or_else(|| vec![puzzle.clone()], |level| level.boards().map(Puzzle::Match3).collect())
}

/// Returns the name and the text of each field that a level's boards share.
fn shared_fields(puzzle: &Puzzle, rules: Vec<(String, String)>) -> Vec<(String, String)> {
    let mut fields = Vec::new();
    if let Some(level) = puzzle.match3() {
        fields.push(("limit".into(), format!("{} {}", level.limit.amount(), unit(level.limit))));
        fields.extend(rules.into_iter().map(|(name, text)| (format!("rules.{name}"), text)));
        fields.extend(custom_fields(level));
    }
    fields.extend(file_fields(puzzle).filter(|(name, _)| SHARED.contains(&name.as_str())));
    let properties = puzzle.meta().properties.iter();
    fields.extend(properties.map(|(name, value)| (format!("properties.{name}"), property_text(value))));
    fields
}

/// Returns the name and the text of each other field of a level that has one board.
fn board_fields(puzzle: &Puzzle) -> Vec<(String, String)> {
    let size = |width, height| ("size".into(), format!("{width} x {height}"));
    let mut fields = match puzzle {
        Puzzle::Match3(level) => vec![
            size(level.tiles.width(), level.tiles.height()),
            ("goals".into(), goals_in_words(level).join("; ")),
        ],
        Puzzle::Nonogram(level) => vec![size(level.width(), level.height())],
    };
    fields.extend(file_fields(puzzle).filter(|(name, _)| !SHARED.contains(&name.as_str())));
    fields
}

/// The fields as a level's file has them, so that new ones are compared too.
fn file_fields(puzzle: &Puzzle) -> impl Iterator<Item = (String, String)> {
    let fields = match puzzle {
        Puzzle::Match3(level) => level.file_fields(),
        Puzzle::Nonogram(level) => level.file_fields(),
    };
    fields.into_iter().filter(|(name, _)| !COMPARED_SEPARATELY.contains(&name.as_str()))
}

fn custom_fields(level: &Level) -> BTreeMap<String, String> {
    let customs = customs_in_use(level).into_iter();
    customs.map(|(_, it)| (format!("custom.{}", it.token), format!("acts as {}", it.acts_as))).collect()
}

fn property_text(value: &Property) -> String {
    match value {
        Property::Text(text) => format!("{text:?}"),
        Property::Number(number) => format!("{number:?}"),
        other => property_display_text(other),
    }
}

fn cells(puzzle: &Puzzle, game: &GameConfig) -> Grid<String> {
    match puzzle {
        Puzzle::Match3(level) => Grid::from_fn(level.tiles.width(), level.tiles.height(), |cell| {
            let properties = level.cell_properties.get(&cell).into_iter().flatten();
            let mut parts = game.names_at(level, cell);
            parts.extend(properties.map(|(name, value)| format!("{name} = {}", property_text(value))));
            parts.join(", ")
        }),
        Puzzle::Nonogram(level) => {
            Grid::from_fn(level.width(), level.height(), |cell| nonogram_cell(level, cell))
        }
    }
}

fn nonogram_cell(level: &nonogram::Level, cell: Cell) -> String {
    let Some(picture) = level.picture() else { return String::new() };
    let ink = ink_name(&level.palette, picture[cell]);
    if level.givens.contains(&cell) { ink + ", given" } else { ink }
}
