//! The per-level data and the text helper that the report's sections share.

use maud::{Markup, html};

use crate::format::capitalized;
use crate::measure::BandStatus;
use crate::pack::{LevelCheck, PackEntry};

/// One level, with all that is known of it.
pub(super) struct ReportLevel<'a> {
    /// Its place in the pack, from 1.
    pub number: usize,
    pub entry: &'a PackEntry,
    pub check: &'a LevelCheck,
    /// The mechanics that first appear in it.
    pub introduces: Vec<String>,
}

impl ReportLevel<'_> {
    pub(super) fn band_status(&self) -> Option<BandStatus> {
        self.check.difficulty.map(|difficulty| self.entry.band.status(difficulty))
    }

    /// The id of its card.
    pub(super) fn anchor(&self) -> String {
        format!("level-{}", self.number)
    }

    /// Returns the CSS class that colours the level.
    pub(super) fn status_class(&self) -> &'static str {
        match self.band_status() {
            Some(BandStatus::Inside) => "good",
            Some(BandStatus::Borderline) => "near",
            Some(BandStatus::Unbanded) => "plain",
            Some(BandStatus::TooEasy | BandStatus::TooHard | BandStatus::NotUnique | BandStatus::Blank)
            | None => "bad",
        }
    }
}

/// Renders a message as a sentence, with the text in backticks as code.
pub(super) fn sentence(message: &str) -> Markup {
    let words = capitalized(message) + if message.ends_with(['?', '.']) { "" } else { "." };
    html! {
        @for (index, part) in words.split('`').enumerate() {
            @if index % 2 == 0 { (part) } @else { code { (part) } }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_message_becomes_a_sentence_and_stays_text() {
        let sentence = super::sentence("unknown token `<b>`").into_string();
        assert_eq!(sentence, "Unknown token <code>&lt;b&gt;</code>.");
    }
}
