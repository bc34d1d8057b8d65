//! Draws a whole level in one picture: all its boards, and a mark for its input.

use cluefall_core::match3::{Input, Level};

use super::board::thumbnail;
use super::skin::Skin;
use crate::Theme;
use crate::color::{SHADOW, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{CELL, circle, path, rect};

/// The cells between two boards.
const GAP: f32 = 1.0;
/// The input's mark is about this share of the picture's longer side.
const MARK_SHARE: f32 = 0.16;

/// Draws the [`thumbnail`] of each board in reading order. Unless the input is `Swap`, its mark is above them.
pub fn overview(level: &Level, theme: Theme, skin: &Skin) -> Drawing {
    let (mut picture, places) = layout(level);
    for (board, (x, y)) in level.boards().zip(places) {
        picture.place(&thumbnail(&board, theme, skin), x, y);
    }
    picture
}

/// The [`overview`] without its boards, and the left and top of each of those in cells.
pub(super) fn layout(level: &Level) -> (Drawing, Vec<(f32, f32)>) {
    let tiles = [&level.tiles].into_iter().chain(level.later_boards.iter().map(|board| &board.tiles));
    let (arrows, places) =
        arranged(&Vec::from_iter(tiles.map(|it| Drawing::new(it.width().into(), it.height().into()))));
    let Some(mark) = input_mark(level.rules.input) else { return (arrows, places) };
    let side = (MARK_SHARE * arrows.width().max(arrows.height())).ceil().min(arrows.width());
    let mut picture = Drawing::new(arrows.width(), side + arrows.height());
    picture.place_scaled(&mark, (arrows.width() * CELL / 2.0, side * CELL / 2.0), side);
    picture.place(&arrows, 0.0, side);
    (picture, places.into_iter().map(|(x, y)| (x, y + side)).collect())
}

/// Lays boards out in a near square, with an arrow between neighbours in a row.
fn arranged(boards: &[Drawing]) -> (Drawing, Vec<(f32, f32)>) {
    let width_of = |row: &[Drawing]| row.iter().map(|board| board.width() + GAP).sum::<f32>() - GAP;
    let height_of = |row: &[Drawing]| row.iter().map(Drawing::height).fold(0.0, f32::max);
    let rows = boards.chunks((boards.len() - 1).isqrt() + 1);
    let width = rows.clone().map(width_of).fold(0.0, f32::max);
    let height = rows.clone().map(|row| height_of(row) + GAP).sum::<f32>() - GAP;
    let mut arrow = Drawing::cell();
    arrow.stroke(&path("M38 25 63 50 38 75"), 12.0, hex(0x8a93b8));

    let mut picture = Drawing::new(width, height);
    let mut places = Vec::new();
    let mut top = 0.0;
    for row in rows {
        let middle = top + height_of(row) / 2.0;
        let mut left = (width - width_of(row)) / 2.0;
        for (index, board) in row.iter().enumerate() {
            if index > 0 {
                picture.place(&arrow, left - GAP, middle - 0.5);
            }
            places.push((left, middle - board.height() / 2.0));
            left += board.width() + GAP;
        }
        top += height_of(row) + GAP;
    }
    (picture, places)
}

/// Draws the ripples of a tap, or a path through three dots.
fn input_mark(input: Input) -> Option<Drawing> {
    let mut mark = Drawing::cell();
    mark.outlined_fill(&rect(10.0, 8.0, 90.0, 88.0, 20.0), hex(0x4d5688), SHADOW);
    match input {
        Input::Swap => return None,
        Input::Collapse => mark
            .fill(&circle((50.0, 48.0), 9.0), WHITE)
            .stroke(&circle((50.0, 48.0), 19.0), 5.0, WHITE)
            .stroke(&circle((50.0, 48.0), 30.0), 3.0, WHITE.alpha(0.6)),
        Input::Link => {
            let dots = [(32.0, 30.0), (32.0, 66.0), (68.0, 66.0)].map(|at| circle(at, 10.0));
            mark.stroke(&path("M32 30 32 66 68 66"), 7.0, WHITE).fill(&dots.into_iter().collect(), WHITE)
        }
    };
    Some(mark)
}
