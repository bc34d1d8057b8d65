//! The parts of the window that are the same for every kind of puzzle.

mod dock;
mod level_list;
mod menu_bar;
mod welcome;

pub(crate) use dock::Dock;
pub(crate) use level_list::{LevelList, ROW_HEIGHT, caption_ui, picture_rect};
pub(crate) use menu_bar::MenuBar;
pub(crate) use welcome::Welcome;
