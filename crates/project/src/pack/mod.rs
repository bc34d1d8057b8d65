//! Packs: levels in order, each with the band of difficulty that it should fall in.
//!
//! ```no_run
//! use std::sync::atomic::AtomicBool;
//!
//! use cluefall_project::measure::{DifficultyCache, LevelMeasurer};
//! use cluefall_project::pack::{MeasureScope, Pack};
//!
//! let pack = Pack::open("levels/pack.ron".as_ref())?;
//! let measurer = LevelMeasurer::new(pack.batch(), DifficultyCache::of_user());
//! let checks = pack.check_levels(&measurer, MeasureScope::Every, &AtomicBool::new(false), |_, _| {});
//! for (entry, check) in pack.entries.iter().zip(checks) {
//!     println!("{}: {} problems", entry.title(), check.problems.len());
//! }
//! # Ok::<(), cluefall_project::storage::LoadError>(())
//! ```

mod inherited;
mod level_checks;
mod load_save;
mod measure_settings;
mod model;
mod ron_folder;
mod samples;
mod variety;

pub use inherited::InheritedSettings;
pub(crate) use level_checks::unloadable;
pub use level_checks::{LevelCheck, MeasureScope};
pub use model::{Pack, PackEntry};
pub use variety::{LONG_ABSENCE, MechanicUse, are_alike};
