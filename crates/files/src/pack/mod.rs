//! Pack files: levels in order, the band that each should fall in, and how they are measured.
//!
//! ```
//! use cluefall_files::pack::{read_pack, write_pack};
//!
//! let text = r#"Pack(name: "Orchard", levels: [(file: "gate.ron", win_rate: (0.85, 1))])"#;
//! let pack = read_pack(text.as_bytes())?;
//! assert_eq!(pack.entries[0].win_rate, Some((0.85, 1.0)));
//! assert!(write_pack(&pack).contains("runs: 1000,"));
//! # Ok::<(), cluefall_files::ReadError>(())
//! ```

mod contents;
mod read;
mod write;

pub(crate) use contents::checked_bot_name;
pub use contents::{Delivery, MAX_RUNS, PackFile, PackFileEntry, Stored, UsualExport};
pub use read::read_pack;
pub use write::write_pack;
