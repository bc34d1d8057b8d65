//! Nonograms solved two ways: as fast as possible, for the verdict, and as a person would, for the grade,
//! the hints and the debugger.

mod belief;
mod bits;
mod board;
mod deduction;
mod explain;
mod grade;
mod hint;
mod line;
mod probe;
mod reasoner;
mod sat;
mod search;
mod solve;
mod suggest;
mod suppose;
mod twin;

pub use deduction::{Deduction, Technique};
pub use explain::{Explanation, explain};
pub use grade::{Grade, grade};
pub use hint::{Hint, hint};
pub use solve::{Finding, Reasoning, Verdict, solve};
pub use suggest::{Edit, Suggestion, suggest_edits};
