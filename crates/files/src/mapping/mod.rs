//! Mapping files: where a studio's own level files hold each part of a level.
//!
//! ```
//! use cluefall_files::mapping::{read_mapping, write_mapping};
//!
//! let mapping = read_mapping(br#"Mapping(moves: "turns", layers: [(at: "grid", ids: {"0": "."})])"#)?;
//! assert_eq!(mapping.sections[0].at[0].to_string(), "grid");
//! assert_eq!(read_mapping(write_mapping(&mapping).as_bytes())?, mapping);
//! # Ok::<(), cluefall_files::ReadError>(())
//! ```

mod model;
mod read;
mod section;
mod write;

pub use model::{Corner, LevelValue, Mapping, Order, ValueSource};
pub use read::read_mapping;
pub use section::{EntryField, Section, SectionKind, UNMAPPED};
pub use write::write_mapping;
