//! Draws every sprite and some boards into a folder: large and small, on both themes, in colour and grey.
//!
//! `cargo run -p cluefall-art --example contact_sheets -- FOLDER`
//!
//! It also writes `icon.svg`, the source of `assets/icon.svg`.

#[path = "../tests/art/catalog.rs"]
mod catalog;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use cluefall_art::match3::{Skin, Sprite, backdrop, thumbnail};
use cluefall_art::{Drawing, Image, Theme, app_icon};
use cluefall_core::Grid;
use cluefall_core::match3::{Level, Tile};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write into")?);
    fs::create_dir_all(&folder)?;
    for (name, theme, page) in [("dark", Theme::Dark, 24), ("light", Theme::Light, 248)] {
        for (title, sheet) in
            [("built-in", built_in(theme)), ("library", library(theme)), ("uses", uses(theme))]
        {
            fs::write(folder.join(format!("{title}-{name}.svg")), sheet.to_svg())?;
            for size in [80.0, 28.0] {
                let image = on_page(sheet.to_pixels(size), page);
                fs::write(folder.join(format!("{title}-{name}-{size}.png")), image.to_png())?;
                fs::write(folder.join(format!("{title}-{name}-{size}-grey.png")), grey(image).to_png())?;
            }
        }
    }
    fs::write(folder.join("icon.svg"), app_icon().to_svg())?;
    Ok(())
}

/// Lays sprites out on a board of so many columns, at the left of a sheet.
fn sheet(sprites: &[Sprite], columns: u8, theme: Theme) -> Drawing {
    let tiles = Grid::filled(columns, sprites.len().div_ceil(columns.into()) as u8, Tile::default());
    let mut sheet = Drawing::new(columns.max(20).into(), tiles.height().max(9).into());
    sheet.place(&backdrop(&tiles, theme), 0.0, 0.0);
    for (cell, sprite) in tiles.cells().zip(sprites) {
        sheet.place(&sprite.drawing(), cell.x.into(), cell.y.into());
    }
    sheet
}

fn library(theme: Theme) -> Drawing {
    let mut sheet = sheet(&catalog::library(), 10, theme);
    sheet.place(&thumbnail(&catalog::library_board(), theme, &Skin::default()), 10.5, 0.0);
    sheet
}

fn uses(theme: Theme) -> Drawing {
    sheet(&catalog::pictures(), 24, theme)
}

fn built_in(theme: Theme) -> Drawing {
    let mut sheet = sheet(&[catalog::sprites(), catalog::goals()].concat(), 10, theme);
    let mut unpainted = Level::new(7, 2);
    unpainted.colors = Default::default();
    sheet
        .place(&thumbnail(&catalog::busy_level(), theme, &Skin::default()), 10.5, 0.0)
        .place(&thumbnail(&unpainted, theme, &Skin::default()), 10.5, 9.5)
        .place(&app_icon(), 18.0, 10.5);
    sheet
}

/// Composites an image over a grey page of this brightness.
fn on_page(mut image: Image, page: u16) -> Image {
    for pixel in image.rgba.chunks_mut(4) {
        let behind = (page * u16::from(255 - pixel[3]) / 255) as u8;
        pixel.iter_mut().for_each(|channel| *channel = channel.saturating_add(behind));
        pixel[3] = 255;
    }
    image
}

fn grey(mut image: Image) -> Image {
    for pixel in image.rgba.chunks_mut(4) {
        let luma: f32 =
            pixel.iter().zip([0.299, 0.587, 0.114]).map(|(&value, weight)| f32::from(value) * weight).sum();
        pixel[..3].fill(luma as u8);
    }
    image
}
