//! What the commands and the editor both need, with no UI and no editing state: files on disk, packs, measuring,
//! export and import.

pub mod calibration;
pub mod check;
pub mod diff;
pub mod export;
pub mod external_bot;
pub mod format;
pub mod game_config;
pub mod ids;
pub mod import;
pub mod level;
pub mod mapping;
pub mod measure;
pub mod pack;
pub mod paths;
pub mod results;
pub mod spreadsheet;
pub mod storage;
