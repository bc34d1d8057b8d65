//! Tests of the sprites, the boards and their output formats.

mod boards;
mod catalog;
mod elements;
mod output;
mod skins;
mod sprites;

use cluefall_art::Image;

fn alpha_at(image: &Image, x: u32, y: u32) -> u8 {
    image.rgba[(y * image.width + x) as usize * 4 + 3]
}
