//! Opens a JSON file, checking its kind and format before its fields.

use serde::de::DeserializeSeed;

use super::deserialize::{FieldSeed, exact_integer};
use super::explain::explain;
use super::locate::{enter, first_value, locate};
use super::reading::{Reading, UnknownFields};
use super::value::JsonField;
use crate::ReadError;
use crate::error::FieldError;
use crate::text::{self, MAX_PACK_BYTES};

/// The size of the largest JSON file of one level. The largest nonogram fits, however it is indented.
pub const MAX_LEVEL_BYTES: usize = 32 << 20;
/// The newest `format` that this release reads.
pub(super) const FORMAT: u32 = 2;

/// Whether a file starts as a JSON object does.
pub fn is_json(bytes: &[u8]) -> bool {
    text::beginning(bytes).trim_start().starts_with('{')
}

/// Whether a file claims to be a pack in JSON. The rest of it may still be wrong.
pub fn is_pack(bytes: &[u8]) -> bool {
    names_a_pack(&text::beginning(bytes))
}

/// The `format` of a JSON file of ours, if it comes from a later release.
pub fn newer_format(bytes: &[u8]) -> Option<u64> {
    let text = text::beginning(bytes);
    let field = |name| enter(text.trim_start(), name);
    let format = format_number(field("kind").and(field("format"))?)?;
    (format > FORMAT.into()).then_some(format)
}

/// The whole number that a text starts with.
fn format_number(text: &str) -> Option<u64> {
    exact_integer(first_value(text)?.0)?.try_into().ok()
}

pub(super) fn names_a_pack(text: &str) -> bool {
    // A tool that sorts keys puts `entries` first, and `kind` perhaps far on.
    match ["entries", "kind"].map(|name| enter(text.trim_start(), name)) {
        [_, Some(kind)] => kind.starts_with("\"pack\""),
        [entries, None] => entries.is_some(),
    }
}

/// The text of a file whose kind and format we know.
pub(super) struct JsonSource(String);

impl JsonSource {
    /// Refuses a file of the other kind or a newer format, whatever else it holds.
    pub(super) fn open(bytes: &[u8], wants_pack: bool) -> Result<Self, ReadError> {
        let text = text::decode_within(bytes, if wants_pack { MAX_PACK_BYTES } else { MAX_LEVEL_BYTES })?;
        text::refuse_conflict_markers(&text)?;
        let field = |name| enter(text.trim_start(), name);
        let (path, cause, help) = match field("format").map(format_number) {
            Some(Some(format)) if format > FORMAT.into() => (
                "format",
                format!(
                    "the file has format {format}, from a newer Cluefall; this one reads up to format {FORMAT}"
                ),
                "update Cluefall to open it",
            ),
            Some(Some(0) | None) => ("format", "`format` is not a whole number from 1".into(), "write 1"),
            None if first_value::<serde::de::IgnoredAny>(&text).is_some() => (
                "",
                "this JSON has no `format`, so it is not Cluefall's".into(),
                "check that this is the right file",
            ),
            _ if field("kind").is_none() || names_a_pack(&text) == wants_pack => return Ok(Self(text)),
            _ if wants_pack => {
                ("kind", "this is one level, where a pack is needed".into(), "give the pack's file")
            }
            _ => ("kind", "this is a pack, where one level is needed".into(), "give one of its levels"),
        };
        Err(locate(FieldError::new(path, cause, help), &text, 0))
    }

    /// Gives an error its line and column in this file.
    pub(super) fn locate(&self, error: FieldError) -> ReadError {
        locate(error, &self.0, 0)
    }

    /// Deserializes the whole file.
    pub(super) fn read<T: JsonField + Default>(&self, unknown: UnknownFields) -> Result<T, ReadError> {
        JsonPart::whole(&self.0).read(&Reading::new(unknown))
    }
}

/// One value in a file's text. Its errors have their line and column in the whole text.
#[derive(Clone, Copy)]
pub(super) struct JsonPart<'a> {
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
}

impl<'a> JsonPart<'a> {
    /// All of a text, but for a byte order mark.
    pub(super) fn whole(text: &'a str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { text, start: 0, end: text.len() }
    }

    pub(super) fn read<T: JsonField + Default>(self, reading: &Reading) -> Result<T, ReadError> {
        let mut value = T::default();
        self.read_into(&mut value, reading)?;
        Ok(value)
    }

    fn read_into(self, value: &mut dyn JsonField, reading: &Reading) -> Result<(), ReadError> {
        let mut input = serde_json::Deserializer::from_str(&self.text[self.start..self.end]);
        let result = FieldSeed(value.target(), reading).deserialize(&mut input).and_then(|()| input.end());
        result.map_err(|error| explain(&error, self.text, self.start))
    }

    /// Reads the fields that `T` has, and skips the rest.
    pub(super) fn read_known<T: JsonField + Default>(self) -> Result<T, ReadError> {
        self.read(&Reading::new(UnknownFields::Skip))
    }

    /// Gives its line and column to an error whose path begins at this value.
    pub(super) fn locate(self, error: FieldError) -> ReadError {
        locate(error, self.text, self.start)
    }
}
