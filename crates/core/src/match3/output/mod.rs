//! The plain data that the engine reports about a game: positions, frames, totals and features.

mod action;
mod draws;
mod fall;
mod features;
mod frame;
mod mask;
mod piece;
mod pieces;
mod position;
mod totals;

pub use action::Action;
pub use draws::{Choice, Draw, Draws};
pub use fall::{Fall, Origin};
pub use features::{BoardFeatures, FeaturesAtRest, LevelFeatures, SpecialFeatures, Target};
pub use frame::{Actor, Blast, BlastKind, Cause, EarnedSpecial, Event, Frame, Group, Phase};
pub use piece::{Change, Layer, Piece, PieceEvent, Reason};
pub(super) use pieces::{Pieces, Step};
pub use position::{HazardWarning, Outcome, Position};
pub use totals::Totals;
