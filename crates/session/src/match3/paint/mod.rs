//! Edits of a match-3 board.

mod board;
mod brush;
mod clipboard;
mod conveyors;
mod edit;
mod items;
mod layers;
mod lines;
mod regions;
mod replace;
mod routes;
mod tracks;

pub use brush::Brush;
pub use conveyors::next_on_conveyor;
pub(crate) use edit::{remove_invalid, remove_unused_customs};
pub use items::{usual_item, with_layers};
pub use layers::VisibleLayer;
pub use regions::{RegionBrush, set_own_colors};
pub use replace::Replacement;
pub use routes::next_on_route;
