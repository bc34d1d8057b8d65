//! Reads one level, attempt or opinion of a results file, so that damage to one costs no other.

use cluefall_core::nonogram::Feedback;
use serde_json::Value;
use serde_json::value::RawValue;

use super::checksum::checksum;
use super::model::{AttemptOutcome, AttemptRecord, Opinion, PlayedLevel, ReportedProblem};
use crate::json::exact_integer;
use crate::json::save::feedback_named;

/// The size of the largest entry, as JSON.
const MAX_ENTRY_BYTES: usize = 4 << 20;
/// The most characters of an id.
pub(super) const LONGEST_ID: usize = 255;
/// A comment is cut after this many characters.
const LONGEST_COMMENT: usize = 4000;
/// The most items in one of an attempt's lists, such as its moves.
const MAX_ITEMS: usize = 10_000;
/// The largest whole number that JavaScript keeps exact.
const LARGEST_NUMBER: u64 = (1 << 53) - 1;

/// Why an entry cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum EntryError {
    #[error("it is larger than the limit of {} MiB", MAX_ENTRY_BYTES >> 20)]
    TooLarge,
    #[error("it is not a readable JSON object")]
    NotAnObject,
    #[error("the field `{0}` is missing")]
    Missing(&'static str),
    #[error("`{0}` is not {1}")]
    Invalid(&'static str, &'static str),
    #[error("there are more {0} than the limit of {MAX_ITEMS}")]
    TooMany(&'static str),
    #[error("its checksum does not fit its other fields, so it was damaged or edited")]
    Checksum,
}

/// One object of a list.
pub(super) struct Entry(Value);

impl Entry {
    pub(super) fn parse(raw: &RawValue) -> Result<Self, EntryError> {
        if raw.get().len() > MAX_ENTRY_BYTES {
            return Err(EntryError::TooLarge);
        }
        serde_json::from_str(raw.get()).ok().filter(Value::is_object).map(Self).ok_or(EntryError::NotAnObject)
    }

    fn field<'a, T>(
        &'a self,
        name: &'static str,
        expected: &'static str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T, EntryError> {
        read(self.0.get(name).ok_or(EntryError::Missing(name))?).ok_or(EntryError::Invalid(name, expected))
    }

    fn has(&self, name: &str) -> bool {
        !self.0[name].is_null()
    }

    pub(super) fn id(&self, name: &'static str) -> Result<String, EntryError> {
        let fits = |id: &&str| (1..=LONGEST_ID).contains(&id.chars().count());
        self.field(name, "an id", |value| value.as_str().filter(fits).map(Into::into))
    }

    fn number(&self, name: &'static str) -> Result<u64, EntryError> {
        self.field(name, "a whole number from 0", whole_number)
    }

    fn parsed<T: std::str::FromStr>(
        &self,
        name: &'static str,
        expected: &'static str,
    ) -> Result<T, EntryError> {
        self.field(name, expected, |value| value.as_str()?.parse().ok())
    }

    fn list<T>(
        &self,
        name: &'static str,
        expected: &'static str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Vec<T>, EntryError> {
        let items = self.field(name, expected, Value::as_array)?;
        if items.len() > MAX_ITEMS {
            return Err(EntryError::TooMany(name));
        }
        items.iter().map(read).collect::<Option<_>>().ok_or(EntryError::Invalid(name, expected))
    }

    pub(super) fn level(&self) -> Result<PlayedLevel, EntryError> {
        Ok(PlayedLevel {
            id: self.id("id")?,
            version: self.parsed("version", "a level's hash")?,
            text: self.parsed("text", "text")?,
        })
    }

    pub(super) fn opinion(&self) -> Result<Opinion, EntryError> {
        let rating = |value| whole_number(value).filter(|&rating| rating <= 5).map(|rating| rating as u8);
        let rating = if self.has("rating") { self.field("rating", "from 0 to 5", rating)? } else { 0 };
        Ok(Opinion {
            level: self.id("level")?,
            version: self.parsed("version", "a level's hash")?,
            given: self.number("given")?,
            rating: (rating > 0).then_some(rating),
            comment: comment_of(&self.0).ok_or(EntryError::Invalid("comment", "text"))?,
        })
    }

    pub(super) fn attempt(&self, player: &str) -> Result<AttemptRecord, EntryError> {
        let outcome = |value: &Value| AttemptOutcome::ALL.into_iter().find(|it| *value == it.name());
        let moves: Vec<String> = self.list("moves", "a list of moves", |it| it.as_str().map(Into::into))?;
        let attempt = AttemptRecord {
            id: self.id("id")?,
            level: self.id("level")?,
            version: self.parsed("version", "a level's hash")?,
            started: self.number("started")?,
            last_played: self.number("last_played")?,
            seed: self.parsed("seed", "digits in quotes")?,
            feedback: self.feedback()?,
            times: self.list("times", "a list of whole numbers", whole_number)?,
            milliseconds: self.number("milliseconds")?,
            hints: self.number("hints")?,
            outcome: self.field("outcome", "won, lost, stuck, runaway, gave_up or playing", outcome)?,
            score: self.parsed("score", "digits in quotes")?,
            problems: self.problems(moves.len())?,
            moves,
        };
        if !self.field("checksum", "text", Value::as_str)?.eq_ignore_ascii_case(&checksum(player, &self.0)) {
            return Err(EntryError::Checksum);
        }
        if attempt.times.len() != attempt.moves.len() || !attempt.times.is_sorted() {
            return Err(EntryError::Invalid("times", "a time for each move, in order"));
        }
        Ok(attempt)
    }

    fn feedback(&self) -> Result<Option<Feedback>, EntryError> {
        let lives = self.field("lives", "from 0 to 255", |it| whole_number(it)?.try_into().ok())?;
        self.field("feedback", "none, clues, cross_out, mistakes or empty", |value| match value.as_str()? {
            "" => Some(None),
            name => feedback_named(name, lives).map(Some),
        })
    }

    fn problems(&self, move_count: usize) -> Result<Vec<ReportedProblem>, EntryError> {
        if !self.has("problems") {
            return Ok(Vec::new());
        }
        self.list("problems", "a list of comments on moves that were made", |value| {
            let after_moves = whole_number(&value["move"]).filter(|&made| made <= move_count as u64)?;
            Some(ReportedProblem { after_moves: after_moves as usize, comment: comment_of(value)? })
        })
    }
}

/// Takes `1.0` and `1e3` too.
fn whole_number(value: &Value) -> Option<u64> {
    exact_integer(value.as_f64()?)?.try_into().ok().filter(|&number| number <= LARGEST_NUMBER)
}

fn comment_of(object: &Value) -> Option<String> {
    let comment = if object["comment"].is_null() { "" } else { object["comment"].as_str()? };
    Some(match comment.char_indices().nth(LONGEST_COMMENT) {
        Some((end, _)) => format!("{}…", &comment[..end]),
        None => comment.into(),
    })
}
