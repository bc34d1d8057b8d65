//! Opens a RON file, checking its kind and format before its fields.

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::explain::{Examples, explain};
use super::letter_case::with_usual_case;
use super::outline::{self, OutlineNode};
use super::thousands::refuse_thousands_commas;
use super::{FileKind, RonPlace};
use crate::error::offset_of;
use crate::{ReadError, text};

/// The text of a file whose kind and format we know.
pub(crate) struct RonSource {
    /// The text with its names in their usual letter case.
    text: String,
    /// The text as it was typed, if that differs.
    typed: Option<String>,
    outline: OutlineNode,
}

impl RonSource {
    /// Refuses a file of another kind or a newer format, whatever else it holds.
    pub(crate) fn open(bytes: &[u8], kind: FileKind) -> Result<Self, ReadError> {
        let text = match kind {
            FileKind::Pack => text::decode_within(bytes, text::MAX_PACK_BYTES),
            FileKind::Replay => text::decode_within(bytes, text::MAX_REPLAY_BYTES),
            _ => text::decode(bytes),
        }?;
        text::refuse_conflict_markers(&text)?;
        let source = Self::scan(text)?;
        source.require_kind(kind)?;
        source.require_known_format(kind)?;
        refuse_thousands_commas(source.typed(), &source.outline)?;
        Ok(source)
    }

    fn scan(text: String) -> Result<Self, ReadError> {
        let outline = outline::scan(&text)?;
        Ok(match with_usual_case(&text, &outline) {
            // Scanned again, because the outline looks through `Some(..)` only in that spelling.
            Some(usual) => Self { outline: outline::scan(&usual)?, text: usual, typed: Some(text) },
            None => Self { outline, text, typed: None },
        })
    }

    fn typed(&self) -> &str {
        self.typed.as_ref().unwrap_or(&self.text)
    }

    /// The file's one value.
    pub(crate) fn root(&self) -> RonPlace<'_> {
        RonPlace::new(&self.text, self.typed(), &self.outline)
    }

    /// Deserializes the whole file. `examples` supply the help for an error.
    pub(crate) fn read<T: DeserializeOwned>(&self, examples: Examples) -> Result<T, ReadError> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let error = explain(&error, &self.text, self.root(), examples);
            let offset = offset_of(&self.text, error.line, error.column);
            ReadError::at(self.typed(), offset, error.cause, error.help)
        })
    }

    fn require_kind(&self, kind: FileKind) -> Result<(), ReadError> {
        let root = self.root();
        let wanted = kind.word();
        let cause = match FileKind::named(root.head()) {
            Some(found) if found == kind => return Ok(()),
            Some(found) => format!("this is a {} file, where a {wanted} file is needed", found.word()),
            None if self.text.trim().is_empty() => "the file is empty".into(),
            None => format!("this is not a {wanted} file"),
        };
        Err(root.error(cause, format!("a {wanted} file starts with `{wanted}(`")))
    }

    fn require_known_format(&self, kind: FileKind) -> Result<(), ReadError> {
        let Some(place) = self.root().find("format") else { return Ok(()) };
        let newest = kind.format();
        match place.head().parse::<u64>() {
            Ok(format) if format > newest => Err(place.error(
                format!("the file has format {format}, from a newer Cluefall; this one reads up to format {newest}"),
                "update Cluefall to open it",
            )),
            Ok(1..) => Ok(()),
            _ => Err(place.error("`format` is not a whole number from 1", format!("write `format: {newest},`"))),
        }
    }
}

/// The `format` of a RON file of ours, if it comes from a later release. The rest of the file may be anything.
pub fn newer_format(bytes: &[u8]) -> Option<u64> {
    let text = text::beginning(bytes).replace('\r', "\n");
    let source = RonSource::scan(text).ok()?;
    let root = source.root();
    let newest = FileKind::named(root.head())?.format();
    root.find("format")?.head().parse().ok().filter(|&format| format > newest)
}
