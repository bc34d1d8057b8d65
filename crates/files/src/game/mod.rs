//! Game files: a studio's own names, ids and pictures, the things that only its game has, and its properties.
//!
//! ```
//! use cluefall_files::game::{read_game, write_game};
//!
//! let game = read_game(br#"Game(things: {"r": (id: 7, name: "Starfish")})"#)?;
//! assert_eq!(game.id_of("r".parse().unwrap()), "7");
//! assert!(write_game(&game).contains(r#""r": (id: "7", name: "Starfish"),"#));
//! # Ok::<(), cluefall_files::ReadError>(())
//! ```

mod config;
mod declaration;
mod element_key;
mod mechanics;
#[cfg(feature = "tools")]
mod picture;
mod read;
mod write;

pub use config::{Appearance, CustomThing, GameConfig};
pub use declaration::{PropertyDeclaration, PropertyKind, property_display_text};
pub use element_key::{ElementKey, LAYERS, UnknownElementKey};
pub use mechanics::{MECHANICS, mechanic_of};
#[cfg(feature = "tools")]
pub use picture::{DecodedPng, PngError, decode_png};
pub use read::read_game;
pub(crate) use write::game_file;
pub use write::write_game;
