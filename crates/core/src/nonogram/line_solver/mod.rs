//! The exact solver for one line, which [`next_mark`](super::next_mark) and the solver in `cluefall-sim` share.

mod bits;
mod pattern;

pub use bits::LineBits;
pub use pattern::{LinePattern, MAX_INKS, PatternBlock};
