//! What the parts of the report share.

use crate::pack::{Entry, Review, Standing};
use crate::words::capitalized;

/// One level, with all that is known of it.
pub(super) struct Row<'a> {
    /// Its place in the pack, from 1.
    pub number: usize,
    pub entry: &'a Entry,
    pub review: &'a Review,
    /// The mechanics that first appear in it.
    pub introduces: Vec<&'static str>,
}

impl Row<'_> {
    pub(super) fn standing(&self) -> Option<Standing> {
        self.review.figures.map(|figures| self.entry.band.standing(figures))
    }

    /// The class that colours it.
    pub(super) fn tone(&self) -> &'static str {
        match self.standing() {
            Some(Standing::Inside) => "good",
            Some(Standing::Borderline) => "near",
            Some(Standing::Unbanded) => "plain",
            _ => "bad",
        }
    }
}

/// Anyone's words, as they may stand between tags or in an attribute.
pub(super) fn text(words: impl AsRef<str>) -> String {
    let mut escaped = String::new();
    for c in words.as_ref().chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            _ if c.is_control() && !c.is_whitespace() => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// One of our messages as a sentence, with what it has in backticks as code.
pub(super) fn sentence(message: &str) -> String {
    let words = capitalized(message) + if message.ends_with(['?', '.']) { "" } else { "." };
    let part =
        |(index, part)| if index % 2 == 0 { text(part) } else { format!("<code>{}</code>", text(part)) };
    words.split('`').enumerate().map(part).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_message_becomes_a_sentence_and_stays_text() {
        assert_eq!(super::sentence("unknown token `<b>`"), "Unknown token <code>&lt;b&gt;</code>.");
    }
}
