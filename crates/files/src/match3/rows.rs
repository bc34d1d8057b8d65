//! The board and its layers as rows of tokens.

use cluefall_core::match3::built_in::{JELLY, LOCK};
use cluefall_core::match3::{Item, Level, MAX_SIDE, Slot, Thing, Tile};
use cluefall_core::{Cell, Direction, Grid};

use super::tokens::{TokenReader, defined_thing, token_of};
use crate::ReadError;
use crate::error::commonest_width;
use crate::format_1::plain_layers;
use crate::ron_file::RonPlace;

const ARROWS: [(&str, Direction); 5] = [
    (".", Direction::Down),
    ("v", Direction::Down),
    ("^", Direction::Up),
    ("<", Direction::Left),
    (">", Direction::Right),
];

/// A layer of the board, which a file shows as rows of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RowLayer {
    /// What stands in each cell.
    Board,
    /// Layers of jelly.
    Jelly,
    /// Layers of lock.
    Locks,
    /// The underlays that [`RowLayer::Jelly`] does not show.
    Under,
    /// The covers that [`RowLayer::Locks`] does not show.
    Over,
    /// Where carpet lies.
    Carpet,
    /// The way that things fall.
    Flow,
}

impl RowLayer {
    /// Every layer, in the order of a file.
    pub const ALL: [Self; 7] =
        [Self::Board, Self::Jelly, Self::Locks, Self::Under, Self::Over, Self::Carpet, Self::Flow];

    /// Its field in a file.
    pub const fn name(self) -> &'static str {
        ["board", "jelly", "locks", "under", "over", "carpet", "flow"][self as usize]
    }

    /// Whether every token would be `.`.
    pub fn is_blank(self, tiles: &Grid<Tile>) -> bool {
        tiles.iter().all(|(_, tile)| self.token(tile) == ".")
    }

    fn token(self, tile: &Tile) -> String {
        let or_dot = |token: Option<String>| token.unwrap_or_else(|| ".".into());
        let layers = |item, element| or_dot(plain_layers(item, element).map(|count| count.to_string()));
        let other = |item: Option<Item>, element| {
            or_dot(item.filter(|_| plain_layers(item, element).is_none()).map(|item| item.to_string()))
        };
        match self {
            Self::Board => tile.thing.to_string(),
            Self::Jelly => layers(tile.under, JELLY),
            Self::Locks => layers(tile.over, LOCK),
            Self::Under => other(tile.under, JELLY),
            Self::Over => other(tile.over, LOCK),
            Self::Carpet => or_dot(tile.carpet.then(|| "1".into())),
            Self::Flow => ARROWS
                .iter()
                .find(|(_, direction)| *direction == tile.flow)
                .map_or(".", |(arrow, _)| arrow)
                .into(),
        }
    }

    fn read_token(
        self,
        level: &mut Level,
        tokens: &TokenReader<'_>,
        cell: Cell,
        (token, place): (&str, RonPlace<'_>),
    ) -> Result<(), ReadError> {
        let unknown = |help: &str| place.error(format!("unknown token `{token}` in `{}`", self.name()), help);
        let count = if token == "." { Some(0) } else { token.parse::<u8>().ok() };
        let layers = || count.ok_or_else(|| unknown("write the number of layers, or `.` for none"));
        match self {
            Self::Board => level.tiles[cell].thing = tokens.thing(level, token, place)?,
            Self::Jelly => level.tiles[cell].set_jelly(layers()?),
            Self::Locks => level.tiles[cell].set_lock(layers()?),
            Self::Under | Self::Over if count == Some(0) => {}
            Self::Under | Self::Over => {
                let (slot, counted_in) =
                    if self == Self::Under { (Slot::Under, Self::Jelly) } else { (Slot::Over, Self::Locks) };
                let no_element = || unknown("write an element's name, or `.` for none");
                let thing =
                    count.map_or_else(|| defined_thing(level, token, place), |_| Err(no_element()))?;
                let Thing::Item(item) = thing else { return Err(no_element()) };
                if level.tiles[cell].item(slot).is_some() {
                    let cause = format!("{cell} is in both `{}` and `{}`", counted_in.name(), self.name());
                    return Err(place.error(cause, "a cell has room for one: write `.` in the other"));
                }
                level.tiles[cell].set_item(slot, Some(item));
            }
            Self::Carpet => {
                let count = count.filter(|&count| count <= 1);
                level.tiles[cell].carpet =
                    count.ok_or_else(|| unknown("write `1` for carpet, or `.` for none"))? == 1;
            }
            Self::Flow => {
                let arrow = ARROWS.iter().find(|(arrow, _)| arrow.eq_ignore_ascii_case(token));
                level.tiles[cell].flow =
                    arrow.ok_or_else(|| unknown("write one of v ^ < >, or `.` for down"))?.1;
            }
        }
        Ok(())
    }
}

/// One layer of a level's or a position's tiles, as rows of tokens in aligned columns.
pub fn rows(tiles: &Grid<Tile>, layer: RowLayer) -> Vec<String> {
    aligned(&tiles.map(|tile| layer.token(tile)))
}

/// As [`rows`], with each of a level's custom things shown as what it acts as.
pub fn played_rows(level: &Level, tiles: &Grid<Tile>, layer: RowLayer) -> Vec<String> {
    if layer != RowLayer::Board || level.customs.is_empty() {
        return rows(tiles, layer);
    }
    aligned(&tiles.map(|tile| level.without_custom(tile.thing).to_string()))
}

/// A level's `board`, with the tokens of its custom things.
pub(super) fn board_rows(level: &Level) -> Vec<String> {
    aligned(&level.tiles.map(|tile| token_of(level, tile.thing)))
}

fn aligned(tokens: &Grid<String>) -> Vec<String> {
    let width = tokens.iter().map(|(_, token)| token.len()).max().unwrap_or(0);
    let line = |row: &[String]| row.iter().map(|token| format!("{token:width$} ")).collect::<String>();
    tokens.rows().map(|row| line(row).trim_end().into()).collect()
}

/// The board's width and height.
pub(super) fn board_size(rows: &[String], place: RonPlace<'_>) -> Result<(u8, u8), ReadError> {
    let most = usize::from(MAX_SIDE);
    let within_limit = format!("a board is from 1 x 1 to {most} x {most}, with spaces between its tokens");
    if rows.len() > most {
        return Err(place.entry(most).error(format!("the board has {} rows", rows.len()), within_limit));
    }
    match commonest_width(rows.iter().map(|row| row.split_whitespace().count())).1 {
        width if (1..=most).contains(&width) => Ok((width as u8, rows.len() as u8)),
        width => Err(place.entry(0).error(format!("the board has {width} columns"), within_limit)),
    }
}

/// Reads one layer's rows onto tiles of the board's size.
pub(super) fn read_layer(
    level: &mut Level,
    layer: RowLayer,
    rows: &[String],
    place: RonPlace<'_>,
    tokens: &TokenReader<'_>,
) -> Result<(), ReadError> {
    let tiles = &level.tiles;
    let name = layer.name();
    let width = usize::from(tiles.width());
    let height = usize::from(tiles.height());
    if rows.len() != height {
        let cause = format!("`{name}` has {}, and the board has {height}", counted(rows.len(), "row"));
        return Err(place.entry(height).error(cause, "give it one row for each row of the board"));
    }
    for (y, row) in rows.iter().enumerate() {
        let place = place.entry(y);
        let count = row.split_whitespace().count();
        if count != width {
            let cause = format!(
                "row {} of `{name}` has {}, and the board is {width} wide",
                y + 1,
                counted(count, "cell")
            );
            let extra = place.words(row).nth(width).map_or(place, |(_, extra)| extra);
            return Err(extra
                .error(cause, format!("give every row {}, with spaces between", counted(width, "token"))));
        }
        for (x, word) in place.words(row).enumerate() {
            layer.read_token(level, tokens, Cell::new(x as u8, y as u8), word)?;
        }
    }
    Ok(())
}

/// Returns a count with its noun: "1 row" or "2 rows".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
