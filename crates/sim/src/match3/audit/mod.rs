//! Checks another game's log against the rules.
//!
//! Each step from one logged board to the next is one wave and its fall. Where the rules don't give the logged
//! board, the audit looks for the smallest set of known mistakes that does, and then carries on from the log.

mod chance;
mod comparison;
mod diagnosis;
mod fault;
mod finding;
mod inquiry;
mod leeway;
mod referee;
mod report;

pub use fault::{Departure, Fault, UnknownDeparture};
pub use report::{Audit, Step};
