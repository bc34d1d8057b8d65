//! Vector art for Cluefall's pieces and boards.
//!
//! Each thing is described once, as a [`Drawing`], which becomes pixels or SVG. This crate does no I/O,
//! embeds no font and knows no UI library.
//!
//! ```
//! use cluefall_art::{Theme, match3};
//! use cluefall_core::match3::Level;
//!
//! let image = match3::thumbnail(&Level::new(8, 6), Theme::Dark, &match3::Skin::default()).to_pixels(10.0);
//! assert_eq!((image.width, image.height), (80, 60));
//! ```

mod color;
mod digits;
mod drawing;
mod fitted_image;
mod icon;
pub mod match3;
pub mod nonogram;
mod pixels;
mod shape;
mod svg;
mod tint;

pub use drawing::Drawing;
pub use fitted_image::png_data_url;
pub use icon::app_icon;
pub use pixels::{Image, is_own_png};

/// The kind of background that a board is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Theme {
    /// A dark background.
    #[default]
    Dark,
    /// A light background.
    Light,
}
