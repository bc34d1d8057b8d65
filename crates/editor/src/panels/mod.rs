//! The parts of the window that are the same for every kind of puzzle.

mod board_tabs;
mod command_palette;
mod dock;
pub(crate) mod help;
mod history;
mod level_list;
mod menu_bar;
mod new_level;
pub(crate) mod presets;
mod shortcuts;
mod tool_bar;
mod welcome;

pub(crate) use command_palette::CommandPalette;
pub(crate) use dock::{Dock, DockPart};
pub(crate) use history::HistoryPanel;
pub(crate) use level_list::{LevelList, ROW_HEIGHT, caption_ui, thumbnail_rect};
pub(crate) use menu_bar::MenuBar;
pub(crate) use new_level::NewLevelDialog;
pub(crate) use shortcuts::ShortcutList;
pub(crate) use tool_bar::ToolBar;
pub(crate) use welcome::WelcomeScreen;
