//! From a PNG or JPEG to a level.

use std::collections::BTreeSet;
use std::fmt;
use std::io::Cursor;

use cluefall_core::nonogram::{Ink, Level, MAX_COLORS, MAX_SIDE};
use cluefall_core::{Cell, Grid};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::quantize::{self, Rgb};

/// The size of the largest PNG or JPEG that is read.
pub const MAX_BITMAP_BYTES: usize = 32 << 20;
const MAX_PIXELS: u64 = 50_000_000;
/// A picture with a longer side is shrunk as it is read.
const LONGEST_KEPT: u32 = 2048;
/// A picture up to this size has a cell for each pixel, even if all its details are larger.
const LONGEST_ICON: u32 = 32;
/// The longer side, in cells, that is suggested for a picture that is not pixel art.
const USUAL_SIDE: u8 = 30;
/// A cell is judged by this many points across and down. It is odd, so that they have a median.
const SAMPLES: u32 = 5;

/// A decoded picture, from which levels of any size can be made quickly.
#[derive(Clone, Debug)]
pub struct Bitmap {
    pixels: RgbaImage,
    /// The side of the squares that enlarged pixel art is made of; otherwise 1.
    block: u32,
}

/// How to make a level of a picture. Start from [`Bitmap::suggested`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Import {
    /// The level's columns, taken as 1 to 200. The picture is stretched to fit.
    pub width: u8,
    /// Its rows, likewise.
    pub height: u8,
    /// What its cells are painted with.
    pub inks: Inks,
    /// With a threshold, fills the light cells in place of the dark ones.
    pub invert: bool,
}

/// What the cells of an imported picture are painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Inks {
    /// Black where the brightness, from 0 to 255, is below this.
    Threshold(u8),
    /// At most this many colours, from 1 to 16, beside the background.
    Colors(u8),
}

impl Inks {
    /// Halfway between black and white.
    pub const USUAL_THRESHOLD: u8 = 128;
}

/// Why a picture cannot be read. It prints as the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitmapError(String);

impl fmt::Display for BitmapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BitmapError {}

impl Bitmap {
    /// The extensions of the files that [`Bitmap::decode`] reads.
    pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg"];

    /// Reads a PNG or a JPEG, turned as its camera says. What is transparent counts as white.
    pub fn decode(bytes: &[u8]) -> Result<Self, BitmapError> {
        let too_large = |size: String| BitmapError(format!("the picture {size}: scale it down first"));
        if bytes.len() > MAX_BITMAP_BYTES {
            return Err(too_large(format!("is larger than the limit of {} MiB", MAX_BITMAP_BYTES >> 20)));
        }
        let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(bytes) else {
            return Err(BitmapError("this is not a PNG or JPEG picture: save it as one".into()));
        };
        let damaged = |error| BitmapError(format!("the picture cannot be decoded ({error}): save it again"));
        let mut decoder =
            ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            let most = MAX_PIXELS / 1_000_000;
            return Err(too_large(format!("is {width} x {height}, and the limit is {most} million pixels")));
        }
        let orientation = decoder.orientation();
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        if width.max(height) > LONGEST_KEPT {
            image = image.thumbnail(LONGEST_KEPT / 2, LONGEST_KEPT / 2);
        }
        if let Ok(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        let pixels = image.into_rgba8();
        Ok(Self { block: block_side(&pixels), pixels })
    }

    /// The height that keeps the picture's shape at this width.
    pub fn height_for(&self, width: u8) -> u8 {
        scaled(width, self.pixels.height(), self.pixels.width())
    }

    /// The width that keeps the picture's shape at this height.
    pub fn width_for(&self, height: u8) -> u8 {
        scaled(height, self.pixels.width(), self.pixels.height())
    }

    /// Pixel art keeps its own size and colours. Anything else is 30 cells long, in black and white.
    pub fn suggested(&self) -> Import {
        let own = [self.pixels.width(), self.pixels.height()]
            .map(|side| u8::try_from(side / self.block).ok().filter(|&side| side <= MAX_SIDE));
        let mut import = Import {
            width: USUAL_SIDE,
            height: USUAL_SIDE,
            inks: Inks::Threshold(Inks::USUAL_THRESHOLD),
            invert: false,
        };
        if let [Some(width), Some(height)] = own {
            let cells = self.sampled(width, height, |samples| samples[0]);
            let colors: BTreeSet<Rgb> = cells.iter().map(|(_, &rgb)| rgb).collect();
            let is_flat = colors.len() <= MAX_COLORS + 1;
            if is_flat && colors.iter().any(|rgb| ![[0; 3], [255; 3]].contains(rgb)) {
                import.inks = Inks::Colors((colors.len() as u8 - 1).max(1));
            }
            if is_flat || width.max(height) <= USUAL_SIDE {
                return Import { width, height, ..import };
            }
        }
        if self.pixels.width() >= self.pixels.height() {
            Import { height: self.height_for(USUAL_SIDE), ..import }
        } else {
            Import { width: self.width_for(USUAL_SIDE), ..import }
        }
    }

    /// The picture as a level, which need not have only one solution.
    pub fn to_level(&self, import: &Import) -> Level {
        let [width, height] = [import.width, import.height].map(|side| side.clamp(1, MAX_SIDE));
        match import.inks {
            Inks::Threshold(threshold) => Level::from_picture(self.sampled(width, height, |samples| {
                let mean = samples.iter().map(brightness).sum::<u32>() / samples.len() as u32;
                if (mean < threshold.into()) != import.invert { Ink::BLACK } else { Ink::BLANK }
            })),
            Inks::Colors(count) => {
                // The median is a colour that the picture has, where a mean would blur every edge.
                let median = |samples: &mut [Rgb]| {
                    *samples.select_nth_unstable_by_key(samples.len() / 2, brightness).1
                };
                quantize::level(&self.sampled(width, height, median), usize::from(count).clamp(1, MAX_COLORS))
            }
        }
    }

    fn sampled<T>(&self, width: u8, height: u8, judge: impl Fn(&mut [Rgb]) -> T) -> Grid<T> {
        let along = |cell: u8, sample: u32, cells: u8, pixels: u32| {
            (2 * (u32::from(cell) * SAMPLES + sample) + 1) * pixels / (2 * SAMPLES * u32::from(cells))
        };
        Grid::from_fn(width, height, |Cell { x, y }| {
            let mut samples: [Rgb; (SAMPLES * SAMPLES) as usize] = std::array::from_fn(|index| {
                let across = along(x, index as u32 % SAMPLES, width, self.pixels.width());
                let down = along(y, index as u32 / SAMPLES, height, self.pixels.height());
                let [red, green, blue, alpha] = self.pixels.get_pixel(across, down).0;
                let on_white = |channel: u8| 255 - (u32::from(255 - channel) * u32::from(alpha) / 255) as u8;
                [on_white(red), on_white(green), on_white(blue)]
            });
            judge(&mut samples)
        })
    }
}

fn scaled(side: u8, times: u32, over: u32) -> u8 {
    ((u32::from(side) * times + over / 2) / over).clamp(1, MAX_SIDE.into()) as u8
}

/// Luma, by the weights of ITU-R BT.601.
fn brightness(&[red, green, blue]: &Rgb) -> u32 {
    (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
}

/// The largest side of square blocks, each of one colour, that tile the picture.
fn block_side(pixels: &RgbaImage) -> u32 {
    let (width, height) = pixels.dimensions();
    let tiles = |&side: &u32| {
        width.is_multiple_of(side)
            && height.is_multiple_of(side)
            && pixels
                .enumerate_pixels()
                .all(|(x, y, pixel)| pixel == pixels.get_pixel(x - x % side, y - y % side))
    };
    if width.max(height) <= LONGEST_ICON { 1 } else { (2..=width.min(height)).rev().find(tiles).unwrap_or(1) }
}
