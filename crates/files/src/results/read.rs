//! Reads a results file as a whole.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::FORMAT;
use super::entry::{Entry, EntryError, LONGEST_ID};
use super::model::{DamagedEntry, ResultsFile};
use crate::error::FieldError;
use crate::json::{enter, exact_integer, explain, is_json, locate};
use crate::{ReadError, text};

/// The size of the largest results file that is read.
pub const MAX_RESULTS_BYTES: usize = 16 << 20;
/// The most levels, attempts or opinions in one file.
const MAX_ENTRIES: usize = 10_000;
const ASK_AGAIN: &str = "ask the player to send the results again";

/// Whether a file claims to hold a playtest's results. The rest of it may still be wrong.
pub fn is_results(bytes: &[u8]) -> bool {
    // Every file that is loaded is asked, so most are told by their first character, without being decoded.
    let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || b"\0\xef\xbb\xbf\xfe\xff".contains(byte);
    if bytes.iter().find(|byte| !is_filler(byte)) != Some(&b'{') {
        return false;
    }
    let text = text::beginning(bytes);
    let field = |name| enter(text.trim_start(), name);
    // A tool that sorts keys puts `attempts` first, and `kind` perhaps far on.
    field("kind").map_or_else(|| field("attempts").is_some(), |kind| kind.starts_with("\"results\""))
}

/// Reads a results file, however it is laid out, and passes over unknown fields. An attempt or an opinion that is
/// damaged is no error: it is listed in [`ResultsFile::damaged`].
pub fn read_results(bytes: &[u8]) -> Result<ResultsFile, ReadError> {
    text::require_size(bytes, MAX_RESULTS_BYTES)?;
    let not_results = || {
        let help = "give the file that \"Send my results\" saves on a playtest page";
        Err(ReadError::at("", 0, "this is not a file of playtest results", help))
    };
    if !is_json(bytes) {
        return not_results();
    }
    let text = text::decode_within(bytes, MAX_RESULTS_BYTES)?;
    text::refuse_conflict_markers(&text)?;
    // Broken JSON may hide the kind, so it is reported first.
    let fields = serde_json::from_str(&text).map_err(|error| explain(&error, &text, 0))?;
    if !is_results(bytes) {
        return not_results();
    }
    RootFields(fields).read().map_err(|error| locate(error, &text, 0))
}

struct RootFields<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> RootFields<'a> {
    fn get<T: Deserialize<'a>>(&self, name: &str, expected: &str) -> Result<T, FieldError> {
        let missing = || FieldError::new("", format!("the field `{name}` is missing"), ASK_AGAIN);
        serde_json::from_str(self.0.get(name).ok_or_else(missing)?.get())
            .map_err(|_| FieldError::new(name, format!("`{name}` is not {expected}"), ASK_AGAIN))
    }

    fn list(&self, name: &str) -> Result<Vec<&'a RawValue>, FieldError> {
        let entries: Vec<_> = self.get(name, "a list")?;
        if entries.len() > MAX_ENTRIES {
            let cause = format!("there are more {name} than the limit of {MAX_ENTRIES}");
            return Err(FieldError::new(name, cause, "check that this is the right file"));
        }
        Ok(entries)
    }

    fn require_known_format(&self) -> Result<(), FieldError> {
        match exact_integer(self.get("format", "a whole number from 1")?) {
            Some(format) if format > FORMAT as i64 => {
                let cause = format!(
                    "the file has format {format}, from a newer Cluefall; this one reads up to format {FORMAT}"
                );
                Err(FieldError::new("format", cause, "update Cluefall to open it"))
            }
            Some(1..) => Ok(()),
            _ => Err(FieldError::new("format", "`format` is not a whole number from 1", "write 1")),
        }
    }

    fn read(&self) -> Result<ResultsFile, FieldError> {
        self.require_known_format()?;
        let player: String = self.get("player", "an id")?;
        if !(1..=LONGEST_ID).contains(&player.len()) {
            return Err(FieldError::new("player", "`player` is not an id", ASK_AGAIN));
        }
        // A level that cannot be read is reported with each attempt that needs it.
        let level = |raw: &RawValue| Entry::parse(raw).and_then(|entry| entry.level()).ok();
        let opinions = if self.0.contains_key("opinions") { self.list("opinions")? } else { Vec::new() };
        let mut damaged = Vec::new();
        Ok(ResultsFile {
            pack: self.get("pack", "text").unwrap_or_default(),
            levels: self.list("levels")?.into_iter().filter_map(level).collect(),
            attempts: read_each(self.list("attempts")?, "attempt", |it| it.attempt(&player), &mut damaged),
            opinions: read_each(opinions, "opinion", Entry::opinion, &mut damaged),
            player,
            damaged,
        })
    }
}

/// Returns the entries that can be read, and adds the others to `damaged`.
fn read_each<T>(
    entries: Vec<&RawValue>,
    noun: &str,
    read: impl Fn(&Entry) -> Result<T, EntryError>,
    damaged: &mut Vec<DamagedEntry>,
) -> Vec<T> {
    let mut sound = Vec::new();
    for (number, raw) in (1..).zip(entries) {
        match Entry::parse(raw).and_then(|entry| read(&entry)) {
            Ok(value) => sound.push(value),
            Err(cause) => {
                let entry = Entry::parse(raw).ok();
                let id = |field| entry.as_ref()?.id(field).ok();
                damaged.push(DamagedEntry {
                    name: format!("{noun} {}", id("id").unwrap_or_else(|| format!("{number}"))),
                    level: id("level").unwrap_or_default(),
                    cause: cause.to_string(),
                });
            }
        }
    }
    sound
}
