//! A hash of the parts of a level that decide play.
//!
//! Players' saves hold it, so it must never change. It is taken over the level's JSON form, whose names are fixed, and
//! leaves out every blank field, so that the fields of later releases do not move it.

use std::fmt;
use std::str::FromStr;

use cluefall_core::match3::{self, Limit, Role};

use super::definitions::Definitions;
use super::enums::Grade;
use super::match3_fields::Match3;
use super::nonogram::Nonogram;
use super::value::{JsonField, JsonObject, Value};
use crate::AnyLevel;

/// The fields that play does not depend on, in whichever object, and those that only repeat others.
const IGNORED: &[&str] = &[
    "credits",
    "default_color",
    "default_layers",
    "default_timer",
    "extends",
    "move_bonus",
    "notes",
    "picture",
    "plural",
    "properties",
    "shapes",
    "stars",
    "tint",
    "title",
];

/// Identifies how a level plays. It reads and prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelHash(u64);

/// A text that is not a [`LevelHash`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level's hash is 16 hexadecimal digits")]
pub struct InvalidLevelHash;

impl fmt::Display for LevelHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for LevelHash {
    type Err = InvalidLevelHash;

    fn from_str(text: &str) -> Result<Self, InvalidLevelHash> {
        let is_digits = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u64::from_str_radix(text, 16).ok().filter(|_| is_digits).map(Self).ok_or(InvalidLevelHash)
    }
}

/// Hashes what decides play: not a level's names, notes, tags, properties, stars, credits or art, nor the elements that
/// it cannot have. The hash is the same from every kind of file, and in every release.
pub fn level_hash(level: &AnyLevel) -> LevelHash {
    let mut hash = Fnv::new();
    match level {
        AnyLevel::Match3(level) => {
            hash.add_text("match3");
            hash.add_bytes(&[level.tiles.width(), level.tiles.height()]);
            hash.add_value(played_match3(level).value());
            hash.add_value(played_definitions(level).value());
        }
        AnyLevel::Nonogram(level) => {
            let mut json = Nonogram::of(level, Grade::None);
            // Moves name an ink by its key, so only its colour is art.
            json.palette.iter_mut().for_each(|swatch| swatch.color.clear());
            hash.add_text("nonogram");
            hash.add_bytes(&json.picture);
            hash.add_value(json.value());
        }
    }
    LevelHash(hash.0)
}

fn played_match3(level: &match3::Level) -> Match3 {
    let mut json = Match3::of(level);
    json.rules.name.clear();
    // Whether custom things are listed depends on the format. They are among the elements too.
    json.custom.clear();
    if let Limit::Moves(_) = level.limit {
        json.limit.seconds_per_move = 0.0;
        json.limit.seconds_per_wave = 0.0;
    }
    json
}

fn played_definitions(level: &match3::Level) -> Definitions {
    let elements = level.elements_in_play_with_boosters();
    let has_special = |name| elements.iter().any(|it| it.role == Role::Special && it.is_called(name));
    let mut json = Definitions::with_elements(level, &elements);
    json.combinations.retain(|it| has_special(it.first.required()) && has_special(it.second.required()));
    json
}

/// FNV-1a, of 64 bits.
pub(super) struct Fnv(pub u64);

impl Fnv {
    pub(super) const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    /// Adds bytes after their number, so that neighbouring values cannot run together.
    pub(super) fn add_bytes(&mut self, bytes: &[u8]) {
        for &byte in (bytes.len() as u32).to_le_bytes().iter().chain(bytes) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    pub(super) fn add_text(&mut self, text: &str) {
        self.add_bytes(text.as_bytes());
    }

    fn add_value(&mut self, value: Value<'_>) {
        match value {
            Value::Switch(switch) => self.add_bytes(&[u8::from(switch)]),
            Value::Integer(integer) => self.add_value(Value::Number(integer as f64)),
            Value::Number(number) => self.add_bytes(&number.to_le_bytes()),
            Value::Text(text) => self.add_text(text),
            Value::Variant(index, names) => self.add_text(names[index]),
            Value::Array(array) => {
                self.add_text("[");
                array.items().for_each(|item| self.add_value(item));
                self.add_text("]");
            }
            Value::Object(object) => {
                self.add_text("{");
                for (index, name) in object.sorted_fields() {
                    if let Some(value) = counted(object, index) {
                        self.add_text(name);
                        self.add_value(value);
                    }
                }
                self.add_text("}");
            }
        }
    }
}

/// A field's value, if it is part of the hash.
fn counted(object: &dyn JsonObject, index: usize) -> Option<Value<'_>> {
    let value = object.written(index)?;
    let holds_something = match value {
        Value::Variant(..) => true,
        Value::Object(inner) => (0..inner.fields().names.len()).any(|index| counted(inner, index).is_some()),
        _ => !value.is_blank(),
    };
    (holds_something && !IGNORED.contains(&object.fields().names[index])).then_some(value)
}
