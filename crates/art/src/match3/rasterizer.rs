//! Rasterises the overviews of many levels, drawing each sprite only once for each size.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use cluefall_core::match3::{Level, Thing, Tile};
use cluefall_core::{Cell, Grid};

use super::backdrop::backdrop;
use super::board::{sprites, with_sample_colors};
use super::overview::layout;
use super::region;
use super::skin::Skin;
use super::sprite::Sprite;
use crate::{Drawing, Image, Theme};

/// Gives what rasterising [`overview`](super::overview) does, but for the rounding of places to whole pixels.
pub struct OverviewRasterizer<'a> {
    theme: Theme,
    skin: &'a Skin,
    patches: Mutex<HashMap<(Part, u32), Arc<Patch>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// The backdrop of a cell, by which of the nine cells around it are on the board, and whether it is a light square.
    Backdrop([bool; 9], bool),
    Region(usize),
    Sprite(Sprite),
}

/// The rows of a picture that are not empty, each with its left and top in pixels from the corner of its cell.
struct Patch(Vec<(i32, i32, Vec<[u8; 4]>)>);

impl<'a> OverviewRasterizer<'a> {
    /// A rasteriser that has drawn nothing yet.
    pub fn new(theme: Theme, skin: &'a Skin) -> Self {
        Self { theme, skin, patches: Mutex::default() }
    }

    /// A level's picture, with a whole number of pixels to a cell and at most `longest` pixels long.
    pub fn to_pixels(&self, level: &Level, longest: f32) -> Image {
        let (frame, places) = layout(level);
        let scale = (longest / frame.width().max(frame.height())).floor().max(1.0);
        let mut image = frame.to_pixels(scale);
        for (board, (left, top)) in level.boards().zip(places) {
            let mut put = |part: Part, x: f32, y: f32| {
                let [x, y] = [(left, x), (top, y)]
                    .map(|(edge, at)| ((edge * scale).round() + (at * scale).round()) as i32);
                self.patch(part, scale as u32).paint(&mut image, x, y);
            };
            for cell in board.tiles.cells() {
                let has = |index: usize| {
                    cell.offset(index as i32 % 3 - 1, index as i32 / 3 - 1)
                        .is_some_and(|it| board.has_cell(it))
                };
                put(
                    Part::Backdrop(std::array::from_fn(has), cell.x % 2 == cell.y % 2),
                    cell.x.into(),
                    cell.y.into(),
                );
            }
            for (index, region) in board.regions.iter().enumerate() {
                let cells = region.cells.iter().filter(|&&cell| board.has_cell(cell));
                cells.for_each(|cell| put(Part::Region(index), cell.x.into(), cell.y.into()));
            }
            for (sprite, x, y) in
                sprites(&board, &with_sample_colors(&board), &board.large, &board.treasures, board.liquid)
            {
                put(Part::Sprite(sprite), x, y);
            }
        }
        image
    }

    fn patch(&self, part: Part, scale: u32) -> Arc<Patch> {
        let patches = || self.patches.lock().unwrap_or_else(PoisonError::into_inner);
        let known = patches().get(&(part, scale)).cloned();
        known.unwrap_or_else(|| {
            let patch = Arc::new(self.draw(part, scale));
            patches().entry((part, scale)).or_insert(patch).clone()
        })
    }

    fn draw(&self, part: Part, scale: u32) -> Patch {
        // Shadows and walls reach past their cells, so each is drawn with a cell of room around it.
        let (drawing, margin) = match part {
            Part::Sprite(sprite) => (self.skin.drawing(sprite), 1),
            Part::Region(index) => (region::cell(index), 1),
            Part::Backdrop(has, is_light) => {
                let shift = u8::from(!is_light);
                let is_there = |cell: Cell| cell.x >= shift && has[usize::from(cell.y * 3 + cell.x - shift)];
                let tiles = Grid::from_fn(3 + shift, 3, |cell| {
                    Tile::from(if is_there(cell) { Thing::Empty } else { Thing::Hole })
                });
                let mut middle = Drawing::new(1.0, 1.0);
                middle.place(&backdrop(&tiles, self.theme), -1.0 - f32::from(shift), -1.0);
                (middle, 0)
            }
        };
        let room = margin as f32;
        let image = Drawing::new(drawing.width() + 2.0 * room, drawing.height() + 2.0 * room)
            .place(&drawing, room, room)
            .to_pixels(scale as f32);
        let corner = -margin * scale as i32;
        let row = |(y, pixels): (i32, &[[u8; 4]])| {
            let first = pixels.iter().position(|pixel| pixel[3] > 0)?;
            let last = pixels.iter().rposition(|pixel| pixel[3] > 0)?;
            Some((corner + first as i32, y, pixels[first..=last].into()))
        };
        Patch((corner..).zip(image.rgba.as_chunks().0.chunks(image.width as usize)).filter_map(row).collect())
    }
}

impl Patch {
    fn paint(&self, image: &mut Image, left: i32, top: i32) {
        let width = image.width as usize;
        let pixels = image.rgba.as_chunks_mut::<4>().0;
        for (x, y, row) in &self.0 {
            let (x, y) = (left + x, top + y);
            let line = usize::try_from(y).ok().and_then(|y| pixels.chunks_mut(width).nth(y));
            let under = line.and_then(|line| line.get_mut(x.max(0) as usize..)).unwrap_or_default();
            for (under, over) in under.iter_mut().zip(row.iter().skip((-x).max(0) as usize)) {
                let rest = 255 - u16::from(over[3]);
                *under = match rest {
                    0 => *over,
                    _ => std::array::from_fn(|at| {
                        over[at].saturating_add(((u16::from(under[at]) * rest + 127) / 255) as u8)
                    }),
                };
            }
        }
    }
}
