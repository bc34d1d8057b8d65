//! A studio's own level files as one kind of tree: JSON as it is, and Tiled maps and LDtk projects in a plain form.
//!
//! ```
//! use cluefall_files::tree::Document;
//!
//! let mut document = Document::read(br#"{ "moves": 20,  "skin": 1.50 }"#)?;
//! document.root.set(&"moves".parse().unwrap(), "25");
//! assert_eq!(document.to_bytes(), br#"{ "moves": 25,  "skin": 1.50 }"#);
//! # Ok::<(), cluefall_files::ReadError>(())
//! ```

mod json;
mod ldtk;
mod node;
mod path;
mod tile_map;
mod tiled;
mod tmx;

pub use json::{Document, MAX_SOURCE_BYTES};
pub use ldtk::read_ldtk;
pub use node::{Member, Node, NodeError, Value, number_text};
pub use path::{FieldPath, PathError};
pub use tile_map::{MapError, MapFile, TilePicture};
pub use tiled::read_tiled;
