//! A player's saved game, as one line of JSON.

use cluefall_core::nonogram::Feedback;

use super::fields::read_only_object;
use super::hash::{Fnv, LevelHash};
use super::shipped_level::require_some_format;
use super::source::{JsonPart, MAX_LEVEL_BYTES};
use super::value::JsonField;
use crate::error::FieldError;
use crate::{ReadError, text};

/// The newest `format` of a save that this release reads.
const SAVE_FORMAT: u32 = 1;
const START_AGAIN: &str = "use another save, or start the level again";

/// A game in progress. Playing its moves again restores it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    /// The level that it is a game of.
    pub level: LevelHash,
    /// The seed of the deal.
    pub seed: u64,
    /// How much a nonogram tells its player; `None` for a match-3 level.
    pub feedback: Option<Feedback>,
    /// The text of each move, in order.
    pub moves: Vec<String>,
}

read_only_object! {
    /// The fields that a save has in every format.
    SaveHeading {
        format: u32,
        kind: String,
    }
}

read_only_object! {
    SaveFile {
        level: String,
        /// The digits of a 64-bit number, which stay exact in any reader.
        seed: String,
        feedback: String = default,
        lives: u8 = default,
        moves: Vec<String>,
        checksum: String,
    }
}

/// The text of a save, which has no line end.
pub fn write_save(save: &Save) -> String {
    let (feedback, lives) = save.feedback.map_or(("", 0), feedback_fields);
    let file = SaveFile {
        level: save.level.to_string(),
        seed: save.seed.to_string(),
        feedback: feedback.into(),
        lives,
        moves: save.moves.clone(),
        checksum: String::new(),
    };
    let SaveFile { level, seed, .. } = &file;
    let mut text = format!(r#"{{"format":{SAVE_FORMAT},"kind":"save","level":"{level}","seed":"{seed}","#);
    if !feedback.is_empty() {
        text += &format!(r#""feedback":"{feedback}","#);
    }
    if lives > 0 {
        text += &format!(r#""lives":{lives},"#);
    }
    let moves = save.moves.value();
    text + &format!(r#""moves":{moves},"checksum":"{}"}}"#, file.expected_checksum())
}

/// Reads a save, however it is laid out. It refuses one that was changed, and passes over unknown fields.
pub fn read_save(text: &str) -> Result<Save, ReadError> {
    text::require_size(text.as_bytes(), MAX_LEVEL_BYTES)?;
    let whole = JsonPart::whole(text);
    whole.read_known::<SaveHeading>()?.validate().map_err(|error| whole.locate(error))?;
    whole.read_known::<SaveFile>()?.into_save().map_err(|error| whole.locate(error))
}

pub(crate) const fn feedback_fields(feedback: Feedback) -> (&'static str, u8) {
    match feedback {
        Feedback::None => ("none", 0),
        Feedback::Clues => ("clues", 0),
        Feedback::CrossOut => ("cross_out", 0),
        Feedback::Mistakes { lives } => ("mistakes", lives),
    }
}

/// The inverse of [`feedback_fields`].
pub(crate) fn feedback_named(name: &str, lives: u8) -> Option<Feedback> {
    let all = [Feedback::None, Feedback::Clues, Feedback::CrossOut, Feedback::Mistakes { lives }];
    all.into_iter().find(|&it| feedback_fields(it).0 == name)
}

impl SaveHeading {
    fn validate(&self) -> Result<(), FieldError> {
        let format = self.format;
        if self.kind != "save" {
            return Err(FieldError::new(
                "kind",
                "this is not a saved game",
                "check that this is the right file",
            ));
        }
        if format > SAVE_FORMAT {
            let cause = format!(
                "the save has format {format}, from a newer Cluefall; this one reads up to format {SAVE_FORMAT}"
            );
            return Err(FieldError::new("format", cause, "update the game to restore it"));
        }
        require_some_format(format)
    }
}

impl SaveFile {
    /// Players' saves depend on every byte of this.
    fn expected_checksum(&self) -> String {
        let mut hash = Fnv::new();
        hash.add_text(&self.level);
        hash.add_text(&self.seed);
        hash.add_text(&self.feedback);
        hash.add_bytes(&[self.lives]);
        self.moves.iter().for_each(|text| hash.add_text(text));
        format!("{:016x}", hash.0)
    }

    fn into_save(self) -> Result<Save, FieldError> {
        if self.checksum != self.expected_checksum() {
            let cause = "the save is damaged: its checksum does not fit its other fields";
            return Err(FieldError::new("checksum", cause, START_AGAIN));
        }
        let invalid =
            |field: &str| FieldError::new(field, format!("this `{field}` is not valid"), START_AGAIN);
        let feedback = feedback_named(&self.feedback, self.lives);
        if feedback.is_none() && !self.feedback.is_empty() {
            return Err(invalid("feedback"));
        }
        Ok(Save {
            level: self.level.parse().map_err(|_| invalid("level"))?,
            seed: self.seed.parse().map_err(|_| invalid("seed"))?,
            feedback,
            moves: self.moves,
        })
    }
}
