//! Values of a RON file with their positions, for pointing errors at them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::outline::OutlineNode;
use crate::ReadError;
use crate::error::{FieldError, offset_of};

/// A value in a RON file, and the offset that its errors point at. Asking for a missing part returns the whole.
#[derive(Clone, Copy)]
pub(crate) struct RonPlace<'a> {
    /// The file's text, with names in their usual letter case.
    text: &'a str,
    /// The same text in the letter case that it was typed in, for messages.
    typed: &'a str,
    node: &'a OutlineNode,
    offset: usize,
}

impl<'a> RonPlace<'a> {
    pub(super) fn new(text: &'a str, typed: &'a str, node: &'a OutlineNode) -> Self {
        Self { text, typed, node, offset: node.head.start }
    }

    /// The parts of a list, map, struct or tuple.
    pub(crate) fn entries(self) -> impl Iterator<Item = Self> {
        self.node.children.iter().map(move |node| Self::new(self.text, self.typed, node))
    }

    /// A part by its number, from 0.
    pub(crate) fn entry(self, index: usize) -> Self {
        self.node.children.get(index).map_or(self, |node| Self::new(self.text, self.typed, node))
    }

    /// A struct's field, if it is there.
    pub(crate) fn find(self, name: &str) -> Option<Self> {
        self.entries().find(|entry| entry.key_text() == name)
    }

    /// Returns a struct's field, or the struct itself if the field is absent.
    pub(crate) fn field(self, name: &str) -> Self {
        self.find(name).unwrap_or(self)
    }

    /// Returns the part at the path of a [`FieldError`].
    pub(crate) fn at_path(self, path: &str) -> Self {
        path.split('/').filter(|step| !step.is_empty()).fold(self, |place, step| match step.parse() {
            Ok(index) => place.entry(index),
            Err(_) => place.field(step),
        })
    }

    /// Returns the place of this value's key.
    pub(crate) fn key(self) -> Self {
        Self { offset: self.node.start(), ..self }
    }

    /// This value's key as it is typed, with any quotes.
    pub(crate) fn key_text(self) -> &'a str {
        self.node.key.clone().map_or("", |key| &self.text[key])
    }

    /// This value's first word or string as it is typed.
    pub(crate) fn head(self) -> &'a str {
        &self.text[self.node.head.clone()]
    }

    /// The part that a byte of the file lies in.
    pub(super) fn entry_around(self, offset: usize) -> Option<Self> {
        self.entries().find(|entry| (entry.node.start()..=entry.node.end).contains(&offset))
    }

    /// Whether it is a struct whose brackets are open at a byte of the file.
    pub(super) fn is_open_struct_at(self, offset: usize) -> bool {
        let is_open =
            |inside| self.text[..inside].ends_with('(') && (inside..self.node.end).contains(&offset);
        self.node.inside.is_some_and(is_open)
    }

    /// Whether a byte of the file comes before this value, as its key does.
    pub(super) fn starts_after(self, offset: usize) -> bool {
        offset < self.node.head.start
    }

    /// The characters of `string`, which is this value as read, each with its own place.
    pub(crate) fn characters(self, string: &str) -> impl Iterator<Item = (char, Self)> {
        let typed = self.head();
        let is_raw = typed.starts_with('r');
        let mut rest = typed.split_once('"').map_or("", |(_, inside)| inside);
        string.chars().map(move |character| {
            let offset = self.node.head.end - rest.len();
            rest = after_character(rest, is_raw);
            (character, Self { offset, ..self })
        })
    }

    /// The words of `string`, which is this value as read, each with its own place.
    pub(crate) fn words(self, string: &str) -> impl Iterator<Item = (&str, Self)> {
        let mut characters = self.characters(string);
        string.split_inclusive(char::is_whitespace).filter_map(move |piece| {
            let (_, place) = characters.by_ref().take(piece.chars().count()).reduce(|first, _| first)?;
            let word = piece.trim_end();
            (!word.is_empty()).then_some((word, place))
        })
    }

    /// Makes an error that points here.
    pub(crate) fn error(self, cause: impl AsRef<str>, help: impl Into<String>) -> ReadError {
        ReadError::at(self.typed, self.offset, cause, help)
    }

    /// Refuses this value, which is `number`, unless it lies in a range.
    pub(crate) fn require_within<T: PartialOrd + Display>(
        self,
        name: &str,
        number: T,
        range: RangeInclusive<T>,
    ) -> Result<(), ReadError> {
        if range.contains(&number) {
            return Ok(());
        }
        Err(self.error(
            format!("`{name}` is {number}"),
            format!("write a number from {} to {}", range.start(), range.end()),
        ))
    }

    /// Gives its line and column to an error whose path starts at this value.
    pub(crate) fn locate(self, error: FieldError) -> ReadError {
        self.at_path(&error.path).error(error.message, error.help)
    }

    /// Reads this value as if it were a file of its own. An error gets its position in the outer file.
    pub(crate) fn read_as_file<T>(
        self,
        read: impl FnOnce(&[u8]) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let typed = &self.text[self.node.head.start..self.node.end];
        read(typed.as_bytes()).map_err(|error| {
            let offset = offset_of(typed, error.line, error.column);
            Self { offset: self.node.head.start + offset, ..self }.error(error.cause, error.help)
        })
    }

    /// Parses a word of this value.
    pub(crate) fn parse<T: FromStr<Err: Display>>(self, word: &str) -> Result<T, ReadError> {
        word.parse().map_err(|error: T::Err| self.parse_error(&error))
    }

    /// Points a parse error here. One of the form `cause: help` is split into the two.
    pub(crate) fn parse_error(self, error: &impl Display) -> ReadError {
        let message = error.to_string();
        match message.rsplit_once(": ") {
            Some((cause, help)) if !cause.starts_with('`') || !cause.ends_with('`') => {
                self.error(cause, help)
            }
            _ => self.error(&message, "change the token"),
        }
    }

    /// Converts each of `items`, which are this list as read.
    pub(crate) fn read_each<T, U>(
        self,
        items: Vec<T>,
        mut convert: impl FnMut(T, Self) -> Result<U, ReadError>,
    ) -> Result<Vec<U>, ReadError> {
        items.into_iter().enumerate().map(|(index, item)| convert(item, self.entry(index))).collect()
    }

    /// Parses each string of this list.
    pub(crate) fn parse_each<T: FromStr<Err: Display>, C: FromIterator<T>>(
        self,
        words: &[String],
    ) -> Result<C, ReadError> {
        words.iter().enumerate().map(|(index, word)| self.entry(index).parse(word)).collect()
    }
}

/// Skips the first character of a string's source text. An escape counts as one character.
fn after_character(typed: &str, is_raw: bool) -> &str {
    let length = match typed.as_bytes() {
        [b'\\', b'u', ..] if !is_raw => typed.find('}').map_or(2, |brace| brace + 1),
        [b'\\', b'x', ..] if !is_raw => 4,
        [b'\\', ..] if !is_raw => 2,
        _ => 1,
    };
    &typed[typed.ceil_char_boundary(length)..]
}
