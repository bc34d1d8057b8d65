//! The fields of a Match3 file. They are apart from the model in `core`, so that it can change while the format
//! does not.

use std::mem::take;

use cluefall_core::match3::Color;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::enums::{Goal, Limit};
use crate::meta::PropertyValue;
use crate::ron_file::{Examples, MapEntries};

/// Declares [`LevelFile`] and [`BoardFile`] from the fields that both have.
macro_rules! level_and_board_files {
    ($($(#[$attribute:meta])* $field:ident: $type:ty,)+) => {
        /// A match-3 level as its file has it.
        #[derive(Deserialize)]
        #[serde(rename = "Match3", deny_unknown_fields)]
        pub(super) struct LevelFile {
            #[serde(default, rename = "format")]
            _format: IgnoredAny,
            pub id: Option<String>,
            pub name: Option<String>,
            pub notes: Option<String>,
            #[serde(default)]
            pub tags: Vec<String>,
            pub rules: String,
            colors: MapEntries<Color, f64>,
            pub limit: Limit,
            $($(#[$attribute])* $field: $type,)+
            #[serde(default)]
            pub stars: Vec<u32>,
            #[serde(default)]
            pub move_bonus: u32,
            #[serde(default)]
            pub costs: Costs,
            #[serde(default)]
            pub properties: MapEntries<String, PropertyValue>,
            #[serde(default)]
            pub custom: MapEntries<String, String>,
            #[serde(default)]
            pub later_boards: Vec<BoardFile>,
        }

        /// An entry of `later_boards`. With no `colors` it has the first board's.
        #[derive(Deserialize)]
        #[serde(rename = "Board", deny_unknown_fields)]
        pub(super) struct BoardFile {
            pub colors: Option<MapEntries<Color, f64>>,
            $($(#[$attribute])* pub $field: $type,)+
        }

        impl LevelFile {
            /// Takes out the fields that are about the first board.
            pub(super) fn take_first_board(&mut self) -> BoardFile {
                BoardFile { colors: Some(take(&mut self.colors)), $($field: take(&mut self.$field),)+ }
            }
        }
    };
}

level_and_board_files! {
    #[serde(default)]
    regions: Vec<Region>,
    #[serde(default)]
    goals: Vec<Goal>,
    board: Vec<String>,
    jelly: Option<Vec<String>>,
    locks: Option<Vec<String>>,
    under: Option<Vec<String>>,
    over: Option<Vec<String>>,
    carpet: Option<Vec<String>>,
    flow: Option<Vec<String>>,
    #[serde(default)]
    liquid: u8,
    #[serde(default)]
    walls: Vec<String>,
    spawners: Option<Vec<String>>,
    exits: Option<Vec<String>>,
    #[serde(default)]
    portals: MapEntries<String, String>,
    #[serde(default)]
    conveyors: Vec<String>,
    #[serde(default)]
    routes: Vec<String>,
    #[serde(default)]
    queues: MapEntries<String, String>,
    #[serde(default)]
    chests: MapEntries<String, u8>,
    #[serde(default)]
    large: MapEntries<String, String>,
    #[serde(default)]
    treasures: Vec<String>,
    #[serde(default)]
    drops: Vec<Drop>,
    hazard: Option<Hazard>,
    #[serde(default)]
    cell_properties: MapEntries<String, MapEntries<String, PropertyValue>>,
}

pub(super) const EXAMPLES: Examples = &[
    ("id", r#""k3x9q2mf""#),
    ("name", r#""Orchard gate""#),
    ("notes", r#""Teaches the bomb""#),
    ("tags", r#"["easy", "jelly"]"#),
    ("rules", r#""classic""#),
    ("colors", "{Red: 1, Green: 1, Blue: 0.5}"),
    ("regions", r#"[(cells: ["a1:c9", "e5"], colors: {Red: 1, Blue: 1})]"#),
    ("limit", "Moves(20)"),
    ("goals", "[Collect(Red, 20), Clear(Jelly)]"),
    ("board", r##"["# . .", ". r x2"]"##),
    ("jelly", r#"[". . 1", "2 1 ."]"#),
    ("locks", r#"[". . 1", "2 1 ."]"#),
    ("under", r#"[". . ink", "ink:2 ink ."]"#),
    ("over", r#"[". . snow", "snow:2 snow ."]"#),
    ("carpet", r#"[". . 1", "1 1 ."]"#),
    ("flow", r#"["> > v", ". . ."]"#),
    ("liquid", "2"),
    ("walls", r#"["b3-b4"]"#),
    ("spawners", r#"["a1", "b1"]"#),
    ("exits", r#"["a9", "b9"]"#),
    ("portals", r#"{"a9": "e1"}"#),
    ("conveyors", r#"["a3:e3 e4:a4"]"#),
    ("routes", r#"["a5:g5 g6"]"#),
    ("queues", r#"{"c1": "r r g b*"}"#),
    ("chests", r#"{"b2:c3": 4}"#),
    ("large", r#"{"b2:c3": "rack:rgb"}"#),
    ("treasures", r#"["a7:c9"]"#),
    ("drops", r#"[(at: ["c1"], thing: "i", chance: 0.1, cap: 2)]"#),
    ("hazard", r#"(every: 20, mean: 10, deviation: 3, leaves: "x1")"#),
    ("stars", "[1000, 4000, 9000]"),
    ("move_bonus", "500"),
    ("costs", "(move: 2, wave: 0.5)"),
    ("properties", r#"{"tutorial": "swap", "hammers": 2, "hard": true}"#),
    ("custom", r#"{"clam": "x2"}"#),
    ("cell_properties", r#"{"c4": {"hint": true}}"#),
    ("later_boards", r#"[(goals: [Collect(Red, 20)], board: [". . .", ". x2 ."])]"#),
];

/// An entry of `regions`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Region {
    pub cells: Vec<String>,
    pub colors: MapEntries<Color, f64>,
}

/// An entry of `drops`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Drop {
    pub at: Vec<String>,
    pub thing: String,
    pub chance: Option<f64>,
    pub every: Option<u32>,
    pub cap: Option<u32>,
}

/// The field `hazard`. What it leaves out has its default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hazard {
    pub every: Option<u32>,
    pub mean: Option<f64>,
    pub deviation: Option<f64>,
    pub leaves: Option<String>,
}

/// The field `costs`, in seconds. What it leaves out has its default.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Costs {
    #[serde(rename = "move")]
    pub per_move: Option<f64>,
    #[serde(rename = "wave")]
    pub per_wave: Option<f64>,
}
