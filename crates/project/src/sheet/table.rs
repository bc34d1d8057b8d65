//! A pack's table as CSV, and what a CSV file would change in the pack.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::Path;

use cluefall_core::Property;
use cluefall_files::ReadError;
use cluefall_files::csv::{MAX_CSV_BYTES, Row, Table, text_cell};
use cluefall_files::game::GameFile;

use super::column::Column;
use crate::Puzzle;
use crate::disk::{self, LoadError, SaveError, invalid, refused};
use crate::pack::{Entry, Figures, Pack};

/// The CSV text of a pack's levels that load. `figures` gives what is known of the level at a place.
pub fn write_table(pack: &Pack, figures: impl Fn(usize) -> Option<Figures>) -> String {
    let columns = Column::of_pack(pack);
    let headings = columns.iter().map(|column| text_cell(&column.heading()));
    let mut rows = vec![
        ["file".into()]
            .into_iter()
            .chain(headings)
            .chain(["win_rate", "approximate"].map(Into::into))
            .collect(),
    ];
    for (index, entry) in pack.entries.iter().enumerate() {
        let Some(puzzle) = entry.puzzle() else { continue };
        let cell = |column: &Column| match column {
            // A guard against formulas would make text of a negative number.
            Column::Property(name)
                if !matches!(puzzle.meta().properties.get(name), Some(Property::Text(_))) =>
            {
                column.text(puzzle)
            }
            _ => text_cell(&column.text(puzzle)),
        };
        let measured = match (figures(index), puzzle.match3()) {
            (Some(Figures::Match3(rate)), Some(level)) => {
                [rate.share().to_string(), level.is_approximate().to_string()]
            }
            _ => Default::default(),
        };
        rows.push(
            [text_cell(&entry.file)].into_iter().chain(columns.iter().map(cell)).chain(measured).collect(),
        );
    }
    rows.iter().map(|row: &Vec<String>| row.join(",") + "\n").collect()
}

/// One cell of a table that differs from the pack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Amendment {
    /// The level's place in the pack, from 0.
    pub index: usize,
    /// The part of it.
    pub column: Column,
    /// Its text now.
    pub old: String,
    /// Its text afterwards.
    pub new: String,
}

/// What a CSV file would change in a pack. A level or a column that the file leaves out stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Amendments {
    /// Each change, in the file's order.
    pub changes: Vec<Amendment>,
    /// The changed levels, by their places in the pack.
    pub levels: BTreeMap<usize, Puzzle>,
    /// The headings that name no part of a level, and no property that the pack knows.
    pub ignored: Vec<String>,
}

impl Amendments {
    /// Reads a CSV file with a `file` column, or gives its first mistake.
    pub fn load(pack: &Pack, path: &Path) -> Result<Self, LoadError> {
        Self::read(pack, &disk::read_within(path, MAX_CSV_BYTES)?).map_err(invalid(path))
    }

    fn read(pack: &Pack, bytes: &[u8]) -> Result<Self, ReadError> {
        let (table, known, none) =
            (Table::read(bytes, &[&["file", "level"]])?, Column::of_pack(pack), GameFile::default());
        let game = pack.studio.as_ref().map_or(&none, |studio| studio.game());
        let mut columns = columns_of(&table, &known)?;
        let is_unknown = |(at, column): &mut (usize, Column)| {
            let is_marked = table.headings().nth(*at).is_some_and(|heading| heading.text().contains(':'));
            matches!(column, Column::Property(_)) && !known.contains(column) && !is_marked
        };
        let ignored = columns.extract_if(.., is_unknown).map(|(_, column)| column.heading()).collect();
        let mut amendments = Self { ignored, ..Self::default() };
        let places = |name: fn(&Entry) -> &str| {
            pack.entries.iter().enumerate().rev().map(move |(index, entry)| (name(entry), index))
        };
        let places: HashMap<_, _> = places(Entry::id).chain(places(|entry| &entry.file)).collect();
        let mut seen = HashSet::new();
        for row in table.rows() {
            let (field, name) = (row.field(0), row.field(0).text());
            let found = places.get(name).and_then(|&index| Some((index, pack.entries[index].puzzle()?)));
            let missing = || {
                field.error(
                    format!("the pack has no level `{name}` that loads"),
                    "give its file as the pack does, or its id",
                )
            };
            let (index, old) = found.ok_or_else(missing)?;
            if !seen.insert(index) {
                return Err(field.error(format!("`{name}` has a row already"), "keep one of the two"));
            }
            let mut new = old.clone();
            columns.iter().try_for_each(|(at, column)| column.read(&mut new, row.at(*at), game))?;
            require_playable(&new, row, &columns, "correct this row")?;
            let amendment = |(_, column): &(usize, Column)| Amendment {
                index,
                column: column.clone(),
                old: column.text(old),
                new: column.text(&new),
            };
            let changes: Vec<_> = columns.iter().map(amendment).filter(|it| it.old != it.new).collect();
            if !changes.is_empty() {
                amendments.changes.extend(changes);
                amendments.levels.insert(index, new);
            }
        }
        Ok(amendments)
    }

    /// Writes the changed levels to their files. None is written if any cannot be, as far as that can be foreseen.
    pub fn save(&self, pack: &Pack) -> Result<(), SaveError> {
        let mut files = Vec::new();
        for (puzzle, entry) in
            self.levels.iter().filter_map(|(&index, puzzle)| Some((puzzle, pack.entries.get(index)?)))
        {
            let path = pack.path_of(entry);
            if disk::is_foreign(&path) {
                return Err(refused(
                    &path,
                    "it is an export or another program's file: make a RON file of it first",
                ));
            }
            let text = puzzle.to_text().map_err(io::Error::other);
            let text = text.and_then(|text| disk::needs_writing(&path, text.as_bytes()).map(|_| text));
            files.push((text.map_err(|reason| SaveError { path: path.clone(), reason })?, path));
        }
        files.iter().try_for_each(|(text, path)| disk::save_ron(path, text))
    }
}

/// Refuses the level of a row if it has a flaw, at the cell that gave it that. If none did, `cure` is given.
pub(super) fn require_playable(
    puzzle: &Puzzle,
    row: Row<'_>,
    columns: &[(usize, Column)],
    cure: &str,
) -> Result<(), ReadError> {
    let Some(flaw) = puzzle.match3().and_then(|level| level.flaws().into_iter().next()) else {
        return Ok(());
    };
    let cause = format!("`{}` cannot be played: {flaw}", row.field(0).text());
    Err(
        match columns
            .iter()
            .find(|(_, column)| !matches!(column, Column::Property(_)) && column.heading() == flaw.field)
        {
            Some(&(at, _)) => row.at(at).error(cause, format!("correct its `{}`", flaw.field)),
            None => row.field(0).error(cause, cure),
        },
    )
}

/// The columns of a table that are parts of a level, each with its place.
pub(super) fn columns_of(table: &Table, known: &[Column]) -> Result<Vec<(usize, Column)>, ReadError> {
    let mut columns = Vec::<(usize, Column)>::new();
    for (at, heading) in table.headings().enumerate() {
        let Some(column) = Column::named(heading.text(), known) else { continue };
        if columns.iter().any(|(_, earlier)| *earlier == column) {
            return Err(heading
                .error(format!("two columns stand for `{}`", column.heading()), "rename or remove one"));
        }
        columns.push((at, column));
    }
    Ok(columns)
}
