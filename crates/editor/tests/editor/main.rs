//! The editor, driven through its real widgets with no window.

mod audit;
mod designer;
mod files;
mod mechanics;
mod painting;
mod problems;
mod rules;
mod trip;
