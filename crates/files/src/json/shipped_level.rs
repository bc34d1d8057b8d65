//! Reads one level for a game, which may be older than the release that exported it.

use super::definitions::Definitions;
use super::fields::read_only_object;
use super::level::Level;
use super::property::Property;
use super::reading::{Reading, UnknownFields};
use super::source::{FORMAT, JsonPart, MAX_LEVEL_BYTES, names_a_pack};
use super::value::JsonField;
use crate::error::FieldError;
use crate::{AnyLevel, ReadError, text};

/// A level as a game loads it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShippedLevel {
    /// The level. Its properties include the Game file's defaults.
    pub level: AnyLevel,
    /// Its id in the export: its own, or else the stem of the designer's file.
    pub id: String,
}

/// Why a game cannot load a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelError {
    /// The text is not a valid level.
    #[error(transparent)]
    Damaged(#[from] ReadError),
    /// The level needs something from a later release.
    #[error("the level `{level}` needs `{needs}`, which this release of Cluefall lacks")]
    Unsupported {
        /// The level's id.
        level: String,
        /// The name of the kind or the trait, an entry of the level's `needs`, or a format such as `format 3`.
        needs: String,
    },
}

read_only_object! {
    /// The fields that a level has in every format.
    LevelHeading {
        format: u32,
        kind: String,
        id: String,
        name: String = default,
        needs: Vec<String> = default,
    }
}

impl LevelHeading {
    pub(super) fn read(part: JsonPart<'_>) -> Result<Self, ReadError> {
        text::require_size(&part.text.as_bytes()[part.start..part.end], MAX_LEVEL_BYTES)?;
        let heading: Self = part.read_known()?;
        require_some_format(heading.format).map_err(|error| part.locate(error))?;
        Ok(heading)
    }

    fn unsupported(&self, needs: String) -> LevelError {
        LevelError::Unsupported { level: self.id.clone(), needs }
    }

    /// Reads the level, or its shared definitions.
    fn read_part<T: JsonField + Default>(&self, part: JsonPart<'_>) -> Result<T, LevelError> {
        let reading = Reading::new(UnknownFields::Skip);
        let value = part.read(&reading);
        value.map_err(|error| reading.into_refused().map_or(error.into(), |needs| self.unsupported(needs)))
    }

    fn level_error(&self, part: JsonPart<'_>, mut error: FieldError) -> LevelError {
        error.needs.take().map_or_else(|| part.locate(error).into(), |needs| self.unsupported(needs))
    }
}

/// Refuses the format 0, which no release writes.
pub(super) fn require_some_format(format: u32) -> Result<(), FieldError> {
    if format == 0 {
        return Err(FieldError::new("format", "`format` is not a whole number from 1", "write 1"));
    }
    Ok(())
}

impl ShippedLevel {
    /// Reads one level's JSON file. It passes over the fields of later releases that the level can be played without.
    pub fn read(text: &str) -> Result<Self, LevelError> {
        let part = JsonPart::whole(text);
        if names_a_pack(part.text) {
            let cause = "this is a pack, where one level is needed";
            return Err(part.locate(FieldError::new("kind", cause, "give one of its levels")).into());
        }
        Self::read_in_pack(part, &LevelHeading::read(part)?, &|_| None)
    }

    /// `definitions` finds an entry of the pack's `definitions` by its index.
    pub(super) fn read_in_pack<'a>(
        part: JsonPart<'a>,
        heading: &LevelHeading,
        definitions: &dyn Fn(usize) -> Option<JsonPart<'a>>,
    ) -> Result<Self, LevelError> {
        let newer_format = || (heading.format > FORMAT).then(|| format!("format {}", heading.format));
        if let Some(needs) = heading.needs.first().cloned().or_else(newer_format) {
            return Err(heading.unsupported(needs));
        }
        let mut json: Level = heading.read_part(part)?;
        let mut shared = None;
        if let Some(part) = (json.shared_definitions as usize).checked_sub(1).and_then(definitions) {
            let rules = heading.read_part::<Definitions>(part)?.into_rules();
            shared = Some(rules.map_err(|error| heading.level_error(part, error))?);
            // Only this entry was read, so it is now the first.
            json.shared_definitions = 1;
        }
        let defaults: Vec<_> =
            json.properties.iter().filter(|it| it.is_default).map(Property::to_model).collect();
        let mut level =
            json.into_level(shared.as_slice()).map_err(|error| heading.level_error(part, error))?;
        for (name, value) in defaults {
            level.meta_mut().properties.entry(name).or_insert(value);
        }
        Ok(Self { level, id: heading.id.clone() })
    }
}
