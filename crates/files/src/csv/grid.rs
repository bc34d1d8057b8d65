//! One layer of a board, as a CSV file with no header.

use cluefall_core::match3::MAX_SIDE;
use cluefall_core::{Cell, Grid};
use csv::ReaderBuilder;

use super::table::DELIMITERS;
use super::write::unguarded;
use crate::{ReadError, text};

/// The text in each cell of one layer of a board.
#[derive(Clone, Debug)]
pub struct IdGrid {
    /// Each cell's text, without spaces around it.
    pub ids: Grid<String>,
    /// The line of the file that each row is on, from 1.
    lines: Vec<usize>,
}

/// A line that is not empty: its number, where it starts, and its cells.
type Line = (usize, usize, Vec<String>);

impl IdGrid {
    /// Reads a grid of this width and height, or with no `size` of as many columns and rows as have anything in them.
    ///
    /// It takes the encodings and delimiters that a [`Table`](super::Table) does. An empty line is no row.
    pub fn read(bytes: &[u8], size: Option<(u8, u8)>) -> Result<Self, ReadError> {
        let text = text::decode(bytes)?;
        let rows = lines(&text);
        let used =
            |(_, _, cells): &Line| cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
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
            return Err(ReadError::at(&text, 0, format!("the grid is {width} x {height}"), cure));
        }
        let cure =
            || format!("give it {height} rows of {width} cells, empty ones too, with no title or header");
        for (y, row @ (_, offset, cells)) in rows.iter().enumerate() {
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
        let id = |cell: Cell| rows[usize::from(cell.y)].2[usize::from(cell.x)].clone();
        Ok(Self {
            ids: Grid::from_fn(width as u8, height as u8, id),
            lines: rows.iter().map(|row| row.0).collect(),
        })
    }

    /// The line of the file that a cell of the grid is on, from 1.
    pub fn line_of(&self, cell: Cell) -> usize {
        self.lines.get(usize::from(cell.y)).copied().unwrap_or(1)
    }
}

fn lines(text: &str) -> Vec<Line> {
    // Excel names the delimiter on a line of its own.
    let is_row = |line: &str| !(line.trim_matches([' ', '\n']).is_empty() || line.starts_with("sep="));
    let spread = |&delimiter: &u8| text.lines().filter(|line| line.contains(char::from(delimiter))).count();
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(spread).unwrap_or(b',');
    let (mut rows, mut offset) = (Vec::new(), 0);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if is_row(line) {
            let reader =
                ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
            let cells = reader.into_records().next().and_then(Result::ok).unwrap_or_default();
            rows.push((number, offset, cells.iter().map(|cell| unguarded(cell).trim().into()).collect()));
        }
        offset += line.len();
    }
    rows
}
