//! Nonograms: levels, their clues, and the rules of play.
//!
//! A [`Level`] is a picture of [`Ink`]s, or its [`Clues`] alone. A [`Game`] takes a player's [`Mark`]s, says which
//! clues show as done, and is won when every [`Line`] shows its clues. A [`Stroke`] turns a drag into marks, and
//! [`next_mark`] suggests one. `cluefall-sim` has the solver, and hints with explanations.
//!
//! ```
//! use cluefall_core::nonogram::{Feedback, Game, Ink, Level, Line, Outcome};
//! use cluefall_core::{Cell, Grid};
//!
//! let level = Level::from_picture(Grid::filled(1, 2, Ink::BLACK));
//! let mut game = Game::new(&level, Feedback::Clues)?;
//!
//! game.mark(Cell::new(0, 0), Ink::BLACK.into());
//! assert_eq!((game.done(Line::Row(0)), game.done(Line::Column(0))), (vec![true], vec![false]));
//! game.mark(Cell::new(0, 1), Ink::BLACK.into());
//! assert_eq!(game.outcome(), Outcome::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
mod game;
mod level;
pub mod line_solver;
mod next_mark;
mod options;
mod palette;
mod reading;
mod stroke;

pub use clues::{Clue, Clues, Line};
pub use game::{Feedback, Game, Outcome};
pub use level::{Content, Credits, Flaw, Level};
pub use next_mark::{MarkReason, NextMark, next_mark};
pub use palette::{Ink, Palette, Swatch};
pub use reading::{Block, LineReading, Mark, ReadingRule};
pub use stroke::Stroke;

/// The most cells in a row or a column.
pub const MAX_SIDE: u8 = 200;

/// The most colours in a palette, beside black and the background.
pub const MAX_COLORS: usize = 16;
