//! Editing, judging, playing and stepping through nonograms.

mod assessment;
mod board;
mod edit;
mod play;
mod solution;

pub use assessment::{Appraisal, Assessment};
pub use edit::{Brush, add_color, ink_name, remove_color, resize, starter};
pub use play::{Position, Session, Stroke};
pub use solution::{Solution, Step, Walkthrough};
