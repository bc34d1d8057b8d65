//! The art for match-3 boards and the things on them.

mod backdrop;
mod board;
mod compose;
mod conveyor;
mod frame;
mod liquid;
mod look;
mod markers;
mod overview;
mod pictures;
mod rasterizer;
mod region;
mod route;
mod skin;
mod sprite;

pub use backdrop::backdrop;
pub use board::{layout, thumbnail};
pub use conveyor::conveyor_steps;
pub use frame::draw_frame;
pub use look::Look;
pub use overview::overview;
pub use pictures::{color_rgb, picture_names};
pub use rasterizer::OverviewRasterizer;
pub use region::region_rgb;
pub use route::route_steps;
pub use skin::Skin;
pub use sprite::Sprite;
