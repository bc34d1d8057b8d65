//! A level of either kind, and the checks on it that need no file.

mod element_checks;
mod element_use;
mod field;
mod illegal_move;
mod mechanics;
mod puzzle;
mod sample;
mod solve;

pub use element_checks::element_problems;
pub use element_use::uses_element;
pub(crate) use element_use::{can_combine, customs_in_use, elements_that_matter};
pub use field::LevelField;
pub use illegal_move::IllegalMove;
pub use mechanics::mechanics;
pub(crate) use mechanics::{Mechanic, of_board};
pub use puzzle::{Puzzle, WouldNotLoad};
pub use sample::{Sample, SampleError};
pub use solve::{DEFAULT_TIMEOUT, problems, solve_within};
pub(crate) use solve::{needs_givens, static_warnings};
