//! The rows that follow `board`, `queued`, `jelly`, `locks`, `under` and `over`.

use cluefall_core::match3::built_in::{JELLY, LOCK};
use cluefall_core::match3::{Item, LoggedBoard, MAX_SIDE, Slot, Thing, Tile};
use cluefall_core::{Cell, Grid};

use super::legend::{Legend, TokenError};
use super::lines::LogLine;
use crate::ReadError;
use crate::error::commonest_width;
use crate::match3::rows::counted;

const LEGEND_HELP: &str = "say what the game's ids mean, as in `legend 0=r 1=g`";

/// The size of a board, and how many hidden rows it has.
#[derive(Clone, Copy)]
pub(super) struct BoardSize {
    pub(super) width: u8,
    pub(super) height: u8,
    pub(super) hidden: u8,
}

impl BoardSize {
    pub(super) fn of(board: &LoggedBoard) -> Self {
        Self { width: board.tiles.width(), height: board.tiles.height(), hidden: board.queued.len() as u8 }
    }
}

/// The keyword that heads a [`RowBlock`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockKind {
    Board,
    Queued,
    Jelly,
    Locks,
    Under,
    Over,
}

/// A heading such as `board`, and the rows under it so far.
pub(super) struct RowBlock<'a> {
    pub(super) kind: BlockKind,
    pub(super) heading: LogLine<'a>,
    pub(super) rows: Vec<LogLine<'a>>,
}

pub(super) fn width_of(row: &LogLine<'_>) -> usize {
    row.content.split_whitespace().count()
}

impl<'a> RowBlock<'a> {
    pub(super) fn push(&mut self, row: LogLine<'a>) -> Result<(), ReadError> {
        let most = if self.kind == BlockKind::Queued { u8::MAX } else { MAX_SIDE };
        if self.rows.len() == usize::from(most) {
            let cause = format!("`{}` has more than {most} rows", self.heading.content);
            return Err(row.error(
                row.content,
                cause,
                "start each board with `board`, and its hidden rows with `queued`",
            ));
        }
        self.rows.push(row);
        Ok(())
    }

    pub(super) fn board(&self, queued: Option<&Self>, legend: &Legend<'_>) -> Result<LoggedBoard, ReadError> {
        let (_, width) = commonest_width(self.rows.iter().map(width_of));
        if !(1..=usize::from(MAX_SIDE)).contains(&width) {
            let help = format!("log 1 to {MAX_SIDE} tokens in each row below it, with spaces between");
            return Err(self.heading.error(
                self.heading.content,
                format!("the board has {width} columns"),
                help,
            ));
        }
        let things = self.read(width, |token| legend.logged_thing(token))?;
        let mut board = LoggedBoard::new(Grid::from_fn(width as u8, things.len() as u8, |cell| {
            Tile::from(things[usize::from(cell.y)][usize::from(cell.x)])
        }));
        if let Some(queued) = queued {
            board.queued = queued.read(width, |token| legend.thing(token))?;
        }
        board.last_cell_alternatives = self.last_token_alternatives(legend);
        Ok(board)
    }

    fn token_at_end_of_file(&self) -> Option<&str> {
        self.rows.last()?.word_at_end_of_file()
    }

    /// If the file ends at this block's last token, the things whose longer tokens start with it.
    fn last_token_alternatives(&self, legend: &Legend<'_>) -> Vec<Thing> {
        self.token_at_end_of_file().map(|token| legend.things_starting_with(token)).unwrap_or_default()
    }

    /// Whether the file ends at a token that means nothing yet, but starts a longer one.
    pub(super) fn ends_within_token(&self, legend: &Legend<'_>) -> bool {
        self.token_at_end_of_file().is_some_and(|token| legend.logged_thing(token).is_err())
            && !self.last_token_alternatives(legend).is_empty()
    }

    /// A board that the log ends within, with [`Thing::Random`] for the cells that are missing.
    pub(super) fn partial_board(
        &self,
        size: BoardSize,
        legend: &Legend<'_>,
    ) -> Result<LoggedBoard, ReadError> {
        let mut tiles = Grid::filled(size.width, size.height, Tile::from(Thing::Random));
        for (y, row) in (0..).zip(&self.rows) {
            let mut tokens: Vec<&str> = row.content.split_whitespace().collect();
            // The last token may be the start of a longer one, as `r` is of `r-`.
            tokens.pop_if(|_| row.is_unfinished());
            for (x, token) in (0..).zip(tokens) {
                let thing = legend
                    .logged_thing(token)
                    .map_err(|error| row.error(token, error.to_string(), LEGEND_HELP))?;
                tiles[Cell::new(x, y)] = thing.into();
            }
        }
        Ok(LoggedBoard::new(tiles))
    }

    /// Adds this block of underlays or covers to a board.
    pub(super) fn add_layers_to(
        &self,
        board: &mut LoggedBoard,
        legend: &Legend<'_>,
    ) -> Result<(), ReadError> {
        let name = self.heading.content;
        let height = board.tiles.height();
        let slot =
            if matches!(self.kind, BlockKind::Jelly | BlockKind::Under) { Slot::Under } else { Slot::Over };
        let layers: Vec<Vec<Option<Item>>> =
            self.read(board.tiles.width().into(), |token| match self.kind {
                BlockKind::Jelly => legend.layers(token, JELLY, name),
                BlockKind::Locks => legend.layers(token, LOCK, name),
                _ => legend.item_in(slot, token),
            })?;
        if layers.len() != usize::from(height) {
            let cause = format!("`{name}` has {}, and the board has {height}", counted(layers.len(), "row"));
            return Err(self.heading.error(name, cause, "give it one row for each row of the board"));
        }
        *match self.kind {
            BlockKind::Jelly => &mut board.has_jelly,
            BlockKind::Locks => &mut board.has_locks,
            BlockKind::Under => &mut board.has_underlays,
            _ => &mut board.has_covers,
        } = true;
        for (cell, item) in board.tiles.cells().zip(layers.into_iter().flatten()) {
            let tile = &mut board.tiles[cell];
            if item.zip(tile.item(slot)).is_some_and(|(new, old)| new != old) {
                let row = self.rows[usize::from(cell.y)];
                let token = row.content.split_whitespace().nth(cell.x.into()).unwrap_or(row.content);
                let cause = format!("an earlier block has something else at {cell}");
                return Err(row.error(token, cause, "a cell has room for one underlay and one cover"));
            }
            tile.set_item(slot, item.or(tile.item(slot)));
        }
        Ok(())
    }

    fn read<T>(
        &self,
        width: usize,
        value: impl Fn(&str) -> Result<T, TokenError>,
    ) -> Result<Vec<Vec<T>>, ReadError> {
        let help = || match self.kind {
            BlockKind::Board | BlockKind::Queued => LEGEND_HELP,
            BlockKind::Jelly | BlockKind::Locks => "write the number of layers, or `.` for none",
            BlockKind::Under | BlockKind::Over => "write an element's token or id, or `.` for none",
        };
        let read_row = |row: &LogLine<'_>| {
            let token = |token| value(token).map_err(|error| row.error(token, error.to_string(), help()));
            let values: Vec<T> = row.content.split_whitespace().map(token).collect::<Result<_, _>>()?;
            if values.len() != width {
                let cause =
                    format!("this row has {}, and the board is {width} wide", counted(values.len(), "cell"));
                return Err(row.error(
                    row.content,
                    cause,
                    format!("give every row {}", counted(width, "token")),
                ));
            }
            Ok(values)
        };
        self.rows.iter().map(read_row).collect()
    }
}
