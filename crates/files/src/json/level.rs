//! A level of either kind.

use cluefall_core::{self as model, Meta};

use super::layout;
use super::match3::Match3;
use super::mistake::Mistake;
use super::nonogram::Nonogram;
use super::source::{FORMAT, Source};
use super::words::{Grade, LevelKind, PropertyKind, object};
use crate::{AnyLevel, ReadError};

/// The objects and arrays of a level that are this deep go on one line.
pub(super) const LINE_DEPTH: usize = 4;

/// A level, and what a game needs to know that its file does not say.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shipped {
    /// The level.
    pub level: AnyLevel,
    /// Its file's stem, which serves as its id if it has none.
    pub stem: String,
    /// The grade, from 1 to 5, of a nonogram that has one solution.
    pub grade: Option<u8>,
}

impl Shipped {
    /// A level with no grade.
    pub fn new(level: AnyLevel, stem: impl Into<String>) -> Self {
        Self { level, stem: stem.into(), grade: None }
    }
}

object! {
    /// A Cluefall level of either kind.
    Level {
        /// The version of this form.
        #[schemars(range(min = FORMAT, max = FORMAT))]
        format: u32,
        /// Which of the fields `match3` and `nonogram` holds the level. The other is blank.
        kind: LevelKind,
        /// It never changes, and no other level of the pack has it.
        id: String,
        /// If not, `id` is the stem of the level's own file.
        has_own_id: bool,
        /// The title that people see; may be empty.
        name: String,
        notes: String,
        tags: Vec<String>,
        /// The game's own data, in order of name.
        properties: Vec<Property>,
        /// The number of columns.
        width: u8,
        /// The number of rows.
        height: u8,
        match3: Match3,
        nonogram: Nonogram,
    }
}

object! {
    /// A value of the game's own. The fields that its kind does not use are blank.
    Property {
        name: String,
        kind: PropertyKind,
        /// A `text`, or the digits of an `integer`, which stay exact in any reader.
        text: String,
        /// A `number` or an `integer`.
        number: f64,
        /// A `switch`.
        on: bool,
    }
}

/// The text of one level's JSON file.
pub fn write_level(level: &Shipped) -> String {
    layout::text(&Level::of(level), LINE_DEPTH)
}

/// Reads one level's JSON file, or gives its first mistake. Its grade is not looked at.
pub fn read_level(bytes: &[u8]) -> Result<AnyLevel, ReadError> {
    let source = Source::open(bytes, false)?;
    source.read::<Level>()?.level().map_err(|mistake| mistake.locate(source.text()))
}

impl Level {
    pub(super) fn of(shipped: &Shipped) -> Self {
        Self::new(&shipped.level, &shipped.stem, Grade::numbered(shipped.grade.unwrap_or(0)))
    }

    fn new(level: &AnyLevel, stem: &str, grade: Grade) -> Self {
        let Meta { id, name, notes, tags, properties, .. } = level.meta().clone();
        let mut json = Self {
            format: FORMAT,
            has_own_id: id.is_some(),
            id: id.unwrap_or_else(|| stem.into()),
            name,
            notes,
            tags,
            properties: properties.into_iter().map(Property::of).collect(),
            ..Self::default()
        };
        match level {
            AnyLevel::Match3(level) => {
                (json.width, json.height) = (level.tiles.width(), level.tiles.height());
                (json.kind, json.match3) = (LevelKind::Match3, Match3::of(level));
            }
            AnyLevel::Nonogram(level) => {
                (json.width, json.height) = (level.width(), level.height());
                (json.kind, json.nonogram) = (LevelKind::Nonogram, Nonogram::of(level, grade));
            }
        }
        json
    }

    /// The level, unless writing it again would give something else: then part of the file would be lost.
    pub(super) fn level(mut self) -> Result<AnyLevel, Mistake> {
        let mut meta = Meta::default();
        meta.id = self.has_own_id.then(|| self.id.clone());
        (meta.name, meta.notes, meta.tags) = (self.name.clone(), self.notes.clone(), self.tags.clone());
        meta.properties = self.properties.iter().map(Property::model).collect();
        let level = match self.kind {
            LevelKind::Match3 => {
                let mut level = self.match3.level(self.width, self.height)?;
                level.meta = meta;
                AnyLevel::Match3(level)
            }
            LevelKind::Nonogram => {
                let mut level = self.nonogram.level(self.width, self.height)?;
                level.meta = meta;
                AnyLevel::Nonogram(level)
            }
        };
        self.match3.colors.retain(|color| color.weight != 0.0);
        self.nonogram.palette.iter_mut().for_each(|swatch| swatch.color.make_ascii_lowercase());
        Mistake::unless_same(&self, &Self::new(&level, &self.id, self.nonogram.grade))?;
        Ok(level)
    }
}

impl Property {
    fn of((name, value): (String, model::Property)) -> Self {
        let blank = Self { name, ..Self::default() };
        match value {
            model::Property::Text(text) => Self { text, ..blank },
            model::Property::Integer(integer) => Self {
                kind: PropertyKind::Integer,
                text: integer.to_string(),
                number: integer as f64,
                ..blank
            },
            model::Property::Number(number) => Self { kind: PropertyKind::Number, number, ..blank },
            model::Property::Switch(on) => Self { kind: PropertyKind::Switch, on, ..blank },
            other => Self { text: format!("{other:?}"), ..blank },
        }
    }

    fn model(&self) -> (String, model::Property) {
        let value = match self.kind {
            PropertyKind::Text => model::Property::Text(self.text.clone()),
            PropertyKind::Integer => {
                model::Property::Integer(self.text.parse().unwrap_or(self.number as i64))
            }
            PropertyKind::Number => model::Property::Number(self.number),
            PropertyKind::Switch => model::Property::Switch(self.on),
        };
        (self.name.clone(), value)
    }
}
