//! One layer of a board, as a CSV file with no header.

use cluefall_core::match3::MAX_SIDE;
use cluefall_core::{Cell, Grid};
use csv::ReaderBuilder;

use super::Field;
use super::table::{DELIMITERS, cell_starts};
use super::write::unguarded;
use crate::{ReadError, text};

/// The text in each cell of one layer of a board.
#[derive(Clone, Debug)]
pub struct IdGrid {
    /// Each cell's text, without spaces around it.
    pub ids: Grid<String>,
    text: String,
    delimiter: u8,
    /// Where each row starts in the text.
    offsets: Vec<usize>,
}

/// A line that is not empty: where it starts, and its cells.
type Line = (usize, Vec<String>);

impl IdGrid {
    /// Reads a grid of this width and height, or with no `size` of as many columns and rows as have anything in them.
    ///
    /// It takes the encodings and delimiters that a [`Table`](super::Table) does. An empty line is no row.
    pub fn read(bytes: &[u8], size: Option<(u8, u8)>) -> Result<Self, ReadError> {
        let text = text::decode(bytes)?;
        text::refuse_conflict_markers(&text)?;
        let spread =
            |&delimiter: &u8| text.lines().filter(|line| line.contains(char::from(delimiter))).count();
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(spread).unwrap_or(b',');
        let rows = lines(&text, delimiter);
        let used =
            |(_, cells): &Line| cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let most = usize::from(MAX_SIDE);
        let (width, height) = size.map_or_else(
            || {
                (
                    rows.iter().map(used).max().unwrap_or(0),
                    rows.iter().rposition(|row| used(row) > 0).map_or(0, |y| y + 1),
                )
            },
            |(width, height)| (width.into(), height.into()),
        );
        if width == 0 || width.max(height) > most {
            let cure = format!("a grid is from 1 x 1 to {most} x {most}, with no title or header");
            let (offset, cause) = match rows.iter().find(|row| used(row) > most).or(rows.get(most)) {
                Some(&(offset, _)) => (offset, format!("the grid has more than {most} columns or rows")),
                None => (0, format!("the grid is {width} x {height}")),
            };
            return Err(ReadError::at(&text, offset, cause, cure));
        }
        let cure =
            || format!("give it {height} rows of {width} cells, empty ones too, with no title or header");
        for (y, row @ (offset, cells)) in rows.iter().enumerate() {
            let cause = match y < height {
                true if cells.len() < width || used(row) > width => {
                    format!("row {} has {} cells, and the board is {width} wide", y + 1, cells.len())
                }
                false if used(row) > 0 => format!("this is row {}, and the board has {height}", y + 1),
                _ => continue,
            };
            return Err(ReadError::at(&text, *offset, cause, cure()));
        }
        if rows.len() < height {
            let cause = format!("the grid has {} rows, and the board has {height}", rows.len());
            return Err(ReadError::at(&text, text.trim_end().len(), cause, cure()));
        }
        let id = |cell: Cell| rows[usize::from(cell.y)].1[usize::from(cell.x)].clone();
        Ok(Self {
            ids: Grid::from_fn(width as u8, height as u8, id),
            offsets: rows.iter().map(|row| row.0).collect(),
            delimiter,
            text,
        })
    }

    /// A cell of the grid, with its place in the file. Its mistakes call it `heading`.
    pub fn field<'a>(&'a self, cell: Cell, heading: &'a str) -> Field<'a> {
        let row = self.offsets[usize::from(cell.y)];
        let offset = cell_starts(&self.text, row, self.delimiter).0.get(usize::from(cell.x)).copied();
        Field {
            text: &self.ids[cell],
            heading,
            source: &self.text,
            offset: offset.unwrap_or(row),
            delimiter: self.delimiter,
        }
    }
}

/// The rows that a board can have, and the first after them that has anything in it.
fn lines(text: &str, delimiter: u8) -> Vec<Line> {
    let (mut rows, mut offset, between) = (Vec::new(), 0, char::from(delimiter));
    for line in text.split_inclusive('\n') {
        let has_room = rows.len() < usize::from(MAX_SIDE);
        let is_filled = line.contains(|c: char| !c.is_whitespace() && c != between && (has_room || c != '"'));
        // Excel names the delimiter on a line of its own.
        if (is_filled || has_room && line.contains(between)) && !line.starts_with("sep=") {
            let reader =
                ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
            let cells = reader.into_records().next().and_then(Result::ok).unwrap_or_default();
            rows.push((offset, cells.iter().map(|cell| unguarded(cell).trim().into()).collect()));
            if !has_room {
                break;
            }
        }
        offset += line.len();
    }
    rows
}
