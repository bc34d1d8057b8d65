//! Nonograms: levels, their clues, and the rules of play.
//!
//! ```
//! use cluefall_core::nonogram::{Feedback, Game, Ink, Level, Outcome};
//! use cluefall_core::{Cell, Grid};
//!
//! let level = Level::from_picture(Grid::from_fn(2, 1, |cell| Ink(cell.x)));
//! assert_eq!(level.clues().rows[0][0].length, 1);
//!
//! let mut game = Game::new(&level, Feedback::Clues)?;
//! game.mark(Cell::new(1, 0), Ink::BLACK.into());
//! assert_eq!(game.outcome(), Outcome::Won);
//! # Ok::<(), cluefall_core::nonogram::Flaw>(())
//! ```

mod clues;
mod game;
mod level;
mod palette;
mod reading;

pub use clues::{Clue, Clues, Line};
pub use game::{Feedback, Game, Outcome};
pub use level::{Content, Credits, Flaw, Level};
pub use palette::{Ink, Palette, Swatch};
pub use reading::{Block, Judgement, Mark, Reading};

/// The most cells in a row or a column.
pub const MAX_SIDE: u8 = 200;

/// The most colours in a palette, beside black and the background.
pub const MAX_COLORS: usize = 16;
