//! The name of an element.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// The name of an element, or of a group of them: up to 16 of `a-z`, `0-9` and `_`, with a letter first.
///
/// It is stored inline, so that whatever names an element is `Copy`, and means the same under any rules.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name([u8; Name::MAX_LENGTH]);

impl Name {
    /// The most characters in a name.
    pub const MAX_LENGTH: usize = 16;

    /// A name that is written in the code.
    ///
    /// # Panics
    ///
    /// If it is not a valid name. Use [`str::parse`] for a user's text.
    pub const fn new(text: &str) -> Self {
        Self::checked(text.as_bytes()).expect("a name is up to 16 of a-z, 0-9 and _, with a letter first")
    }

    const fn checked(text: &[u8]) -> Option<Self> {
        if text.len() > Self::MAX_LENGTH || !matches!(text, [b'a'..=b'z' | b'A'..=b'Z', ..]) {
            return None;
        }
        let mut bytes = [0; Self::MAX_LENGTH];
        let mut index = 0;
        while index < text.len() {
            if !text[index].is_ascii_alphanumeric() && text[index] != b'_' {
                return None;
            }
            bytes[index] = text[index].to_ascii_lowercase();
            index += 1;
        }
        Some(Self(bytes))
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(Self::MAX_LENGTH);
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    /// Its text with spaces for underscores.
    pub fn words(&self) -> String {
        self.as_str().replace('_', " ")
    }
}

impl FromStr for Name {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::checked(text.trim().as_bytes()).ok_or_else(|| {
            ParseError(format!(
                "`{text}` is not a name, which is up to 16 of a-z, 0-9 and _, with a letter first"
            ))
        })
    }
}

impl TryFrom<String> for Name {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.as_str().into()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
