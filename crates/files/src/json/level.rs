//! The JSON form of a level of either kind.

use std::sync::Arc;

use cluefall_core::Meta;
use cluefall_core::match3::Rules;

use super::consistency::require_same;
use super::definitions::{DefinedRules, Definitions};
use super::enums::{Grade, LevelKind};
use super::fields::object;
use super::layout;
use super::match3::fits_format_1;
use super::match3_fields::{Board, Match3};
use super::nonogram::Nonogram;
use super::property::Property;
use super::reading::UnknownFields;
use super::source::JsonSource;
use super::value::{JsonField, is_blank};
use crate::error::FieldError;
use crate::format_1::lowest_format;
use crate::game::GameConfig;
use crate::{AnyLevel, ReadError};

/// The objects and arrays of a level that are this deep go on one line.
pub(super) const LINE_DEPTH: usize = 4;

/// A level to export, with the data that its own file does not hold.
#[derive(Clone, Debug, PartialEq)]
pub struct ExportedLevel {
    /// The level.
    pub level: AnyLevel,
    /// Its file's stem, which serves as its id if it has none.
    pub stem: String,
    /// The grade, from 1 to 5, of a nonogram that has one solution.
    pub grade: Option<u8>,
    /// The Game file that gives its things their ids, and its properties their defaults.
    pub game: Option<Arc<GameConfig>>,
}

impl ExportedLevel {
    /// Makes one with no grade and no Game file.
    pub fn new(level: AnyLevel, stem: impl Into<String>) -> Self {
        Self { level, stem: stem.into(), grade: None, game: None }
    }
}

object! {
    /// A Cluefall level of either kind.
    Level {
        /// The version of this form: 1 if that holds the level.
        #[cfg_attr(feature = "tools", schemars(range(min = 1, max = super::source::FORMAT)))]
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
        /// The number of columns. Of a level of several boards, the first's.
        width: u8,
        /// The number of rows.
        height: u8,
        match3: Match3,
        nonogram: Nonogram,
    } omitted_if_blank {
        /// In format 2, the rest of a match-3 level's rules, where the level has a file of its own.
        definitions: Definitions,
        /// In a pack that is one file: which of the pack's `definitions` are this level's, counted from 1.
        shared_definitions: u32,
        /// What a reader must know to play it, beyond its format. Refuse the level if a name here is new to you. This
        /// release writes none.
        needs: Vec<String>,
    }
}

/// The text of one level's JSON file.
pub fn write_level(level: &ExportedLevel) -> String {
    Level::of(level).standalone_text(level)
}

/// As [`write_level`], with no white space.
pub(crate) fn write_level_on_one_line(level: &ExportedLevel) -> String {
    Level::of(level).with_definitions(level).value().to_string()
}

/// Reads one level's JSON file, or returns its first error. It ignores the grade, and those fields of later releases
/// that the level can be played without.
pub fn read_level(bytes: &[u8]) -> Result<AnyLevel, ReadError> {
    read(bytes, UnknownFields::Skip)
}

/// As [`read_level`], but any unknown field is an error.
pub fn read_level_strict(bytes: &[u8]) -> Result<AnyLevel, ReadError> {
    read(bytes, UnknownFields::Refuse)
}

fn read(bytes: &[u8], unknown: UnknownFields) -> Result<AnyLevel, ReadError> {
    let source = JsonSource::open(bytes, false)?;
    source.read::<Level>(unknown)?.into_level(&[]).map_err(|error| source.locate(error))
}

impl Level {
    /// The level, as yet without definitions.
    pub(super) fn of(exported: &ExportedLevel) -> Self {
        let mut json =
            Self::new(&exported.level, &exported.stem, Grade::from_number(exported.grade.unwrap_or(0)));
        if let Some(game) = &exported.game {
            json.apply_game_config(game);
        }
        json
    }

    /// The rules of the level that this was made from, if its format has definitions.
    pub(super) fn rules_to_define<'a>(&self, exported: &'a ExportedLevel) -> Option<&'a Rules> {
        match &exported.level {
            AnyLevel::Match3(level) if self.format > 1 => Some(&level.rules),
            _ => None,
        }
    }

    /// The text of its own file, with the definitions of the level that it was made from.
    pub(super) fn standalone_text(self, exported: &ExportedLevel) -> String {
        layout::text(&self.with_definitions(exported), LINE_DEPTH)
    }

    fn with_definitions(mut self, exported: &ExportedLevel) -> Self {
        self.definitions = self.rules_to_define(exported).map(Definitions::of).unwrap_or_default();
        self
    }

    /// Takes out its definitions, and returns the rules that they give. `shared` are those of its pack.
    fn take_defined_rules(&mut self, shared: &[DefinedRules]) -> Result<Option<DefinedRules>, FieldError> {
        let own = Some(std::mem::take(&mut self.definitions)).filter(|own| !is_blank(own));
        let index = (std::mem::take(&mut self.shared_definitions) as usize).checked_sub(1);
        let invalid = |cause: &str, help: &str| FieldError::new("shared_definitions", cause, help);
        match (own, index) {
            (None, None) => Ok(None),
            (Some(own), None) => own.into_rules().map(Some).map_err(|error| error.under("definitions")),
            (Some(_), Some(_)) => {
                Err(invalid("the level has `definitions` of its own too", "keep one of the two"))
            }
            (None, Some(index)) => shared.get(index).cloned().map(Some).ok_or_else(|| {
                let help = "copy the pack's entry of `definitions` into the level, or export it again";
                invalid("this file has no such entry of `definitions`", help)
            }),
        }
    }

    /// Fills in the ids and default properties of a Game file, replacing any that were there.
    fn apply_game_config(&mut self, game: &GameConfig) {
        self.properties.retain(|property| !property.is_default);
        for declared in &game.level_properties {
            if self.properties.iter().all(|property| property.name != declared.name) {
                let default = Property::of((declared.name.clone(), declared.default.clone()));
                self.properties.push(Property { is_default: true, ..default });
                self.properties.sort_by(|a, b| a.name.cmp(&b.name));
            }
        }
        self.match3.edit_each_board(|board| board.apply_game_config(game));
    }

    fn new(level: &AnyLevel, stem: &str, grade: Grade) -> Self {
        let Meta { id, name, notes, tags, properties, .. } = level.meta().clone();
        let mut json = Self {
            format: 1,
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
                json.format = lowest_format(fits_format_1(level)).into();
                json.kind = LevelKind::Match3;
                json.match3 = Match3::of(level);
            }
            AnyLevel::Nonogram(level) => {
                (json.width, json.height) = (level.width(), level.height());
                json.kind = LevelKind::Nonogram;
                json.nonogram = Nonogram::of(level, grade);
            }
        }
        json
    }

    /// Converts to a level. It is an error if that level would be written differently, since part of the file would
    /// be lost.
    pub(super) fn into_level(mut self, shared: &[DefinedRules]) -> Result<AnyLevel, FieldError> {
        if let Some(name) = self.needs.first() {
            return Err(FieldError::unsupported("needs/0", name));
        }
        self.apply_game_config(&GameConfig::default());
        let mut meta = Meta::default();
        meta.id = self.has_own_id.then(|| self.id.clone());
        meta.name = self.name.clone();
        meta.notes = self.notes.clone();
        meta.tags = self.tags.clone();
        meta.properties = self.properties.iter().map(Property::to_model).collect();
        let level = match self.kind {
            LevelKind::Match3 => {
                let defined = self.take_defined_rules(shared)?;
                let mut level = self.match3.read_level(self.width, self.height, defined)?;
                level.meta = meta;
                AnyLevel::Match3(level)
            }
            LevelKind::Nonogram => {
                let mut level = self.nonogram.to_level(self.width, self.height)?;
                level.meta = meta;
                AnyLevel::Nonogram(level)
            }
        };
        self.properties.iter_mut().for_each(Property::restore_digits);
        self.match3.edit_each_board(Board::normalize);
        self.nonogram.palette.iter_mut().for_each(|swatch| swatch.color.make_ascii_lowercase());
        let mut expected = Self::new(&level, &self.id, self.nonogram.grade);
        // An edit by hand may change which format the level needs, and which custom things it uses.
        expected.format = self.format;
        expected.match3.custom.clear();
        self.match3.custom.clear();
        require_same(&self, &expected)?;
        Ok(level)
    }
}
