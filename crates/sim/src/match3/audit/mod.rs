//! Checks another game's log against the rules.
//!
//! Each step from one logged board to the next is one wave and its fall. Where the rules don't give the logged
//! board, the audit looks for the smallest set of known mistakes that does, and then carries on from the log.
//! A step may also hold the conveyors' and the timers' part of a turn, and any result of chance that the rules permit.
//! In a log with one board a turn, a step may hold further waves, which `cascade` searches for.

mod ambiguity;
mod boards;
mod cascade;
mod chance;
mod comparison;
mod course;
mod cut_token;
mod diagnosis;
mod evidence;
mod fault;
mod fault_search;
mod liquid;
mod log_checker;
mod log_style;
mod mistakes;
mod moves;
mod prediction;
mod report;
mod rule_search;
mod step_result;
mod tracked_game;
mod traits;
mod turn_end;
mod unchecked;
mod unlogged;
mod wave;
mod whole_turn;

pub use fault::{Departure, Fault, UnknownDeparture};
pub use report::{Audit, AuditStep};
pub use rule_search::{RuleProposal, Setting};
pub use unchecked::{Unchecked, UncheckedReason};
