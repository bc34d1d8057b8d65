//! The editor, driven through its real widgets with no window.

mod audit;
mod boards;
mod breakpoints;
mod designer;
mod difficulty;
mod element_debugging;
mod elements;
mod end_to_end;
mod files;
mod generating;
#[path = "../../../core/tests/engine/generator.rs"]
mod generator;
mod in_place;
mod input_debugging;
mod keyboard;
mod mechanic_editor;
mod mechanics;
mod nonogram;
mod overlays;
mod pack;
mod painting;
mod playing;
mod problems;
mod recovery;
mod resizing;
mod rules;
mod stable_layout;
mod starting;
mod stepping;
mod tools;
mod why;
mod window;
