//! Decides what becomes of the fields and names that this release does not know.

use std::cell::{Cell, OnceCell, RefCell};

use serde::de::Error;

use crate::error::nearest;

/// What to do with a field that this release does not know.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum UnknownFields {
    /// It is skipped, unless it is a trait.
    Skip,
    Refuse,
}

/// What an object's unknown fields are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum UnknownFieldRole {
    /// Data that play does not depend on.
    Extra,
    /// Traits, which change play unless they are blank.
    Trait,
    /// Traits of an element. They, and all else that is unknown inside it, matter only where it is in play.
    ElementTrait,
}

/// The state of reading one value.
pub(super) struct Reading {
    unknown: UnknownFields,
    is_in_element: Cell<bool>,
    /// The first name that this release lacks in the element that is being read.
    element_lacks: RefCell<Option<String>>,
    /// The name that this release lacks, if that ended the reading.
    refused: OnceCell<String>,
}

impl Reading {
    pub(super) fn new(unknown: UnknownFields) -> Self {
        Self { unknown, is_in_element: false.into(), element_lacks: None.into(), refused: OnceCell::new() }
    }

    /// After an error, the name of what this release lacks, if that was the cause.
    pub(super) fn into_refused(self) -> Option<String> {
        self.refused.into_inner()
    }

    /// Notes a name that this release lacks, and returns whether reading can go on.
    fn note_lacking(&self, name: &str) -> bool {
        let goes_on = self.unknown == UnknownFields::Skip && self.is_in_element.get();
        if goes_on {
            self.element_lacks.borrow_mut().get_or_insert_with(|| name.into());
        } else {
            self.refused.get_or_init(|| name.into());
        }
        goes_on
    }

    /// Finds a variant of a string enum. Inside an element, or where play does not depend on it, the first stands for a
    /// variant of a later release.
    pub(super) fn variant_index<E: Error>(
        &self,
        word: &str,
        names: &'static [&'static str],
        decides_play: bool,
    ) -> Result<usize, E> {
        match names.iter().position(|&name| name == word) {
            Some(index) => Ok(index),
            None if self.unknown == UnknownFields::Skip && !decides_play => Ok(0),
            None if could_be_variant(word) && self.note_lacking(word) => Ok(0),
            None => Err(E::unknown_variant(word, names)),
        }
    }
}

/// Whether a word is in snake case, as the variants of every release are.
fn could_be_variant(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// The fields of one object that have been read so far.
pub(super) struct SeenFields<'a> {
    reading: &'a Reading,
    names: &'static [&'static str],
    role: UnknownFieldRole,
    /// A bit for each of `names`.
    seen: u64,
    skipped: Vec<String>,
}

impl<'a> SeenFields<'a> {
    pub(super) fn new(reading: &'a Reading, names: &'static [&'static str], role: UnknownFieldRole) -> Self {
        if role == UnknownFieldRole::ElementTrait {
            reading.is_in_element.set(true);
        }
        Self { reading, names, role, seen: 0, skipped: Vec::new() }
    }

    /// Notes a field, and returns its index if it is known.
    pub(super) fn add<E: Error>(&mut self, key: &str) -> Result<Option<usize>, E> {
        match self.names.iter().position(|&name| name == key) {
            Some(index) if self.seen & (1 << index) != 0 => Err(E::duplicate_field(self.names[index])),
            Some(index) => {
                self.seen |= 1 << index;
                Ok(Some(index))
            }
            None if self.reading.unknown == UnknownFields::Refuse => Err(E::unknown_field(key, self.names)),
            None => Ok(None),
        }
    }

    /// Passes over an unknown field, given the JSON of its value, unless every level needs it.
    pub(super) fn skip<E: Error>(&mut self, key: String, value: &str) -> Result<(), E> {
        if self.role != UnknownFieldRole::Extra && !is_blank_json(value) && !self.reading.note_lacking(&key) {
            return Err(E::unknown_field(&key, self.names));
        }
        self.skipped.push(key);
        Ok(())
    }

    /// Refuses an object without a required field. For an element, returns the first name in it that this release
    /// lacks.
    pub(super) fn finish<E: Error>(self, is_optional: &[bool]) -> Result<Option<String>, E> {
        let missing =
            (0..self.names.len()).find(|&index| self.seen & (1 << index) == 0 && !is_optional[index]);
        if let Some(name) = missing.map(|index| self.names[index]) {
            return Err(match self.skipped.iter().find(|key| nearest(key, &[name]).is_some()) {
                Some(misspelt) => E::unknown_field(misspelt, self.names),
                None => E::missing_field(name),
            });
        }
        if self.role != UnknownFieldRole::ElementTrait {
            return Ok(None);
        }
        self.reading.is_in_element.set(false);
        Ok(self.reading.element_lacks.take())
    }
}

/// Whether well-formed JSON is a value that a writer would leave out.
fn is_blank_json(value: &str) -> bool {
    let is_zero_or_empty = value.bytes().all(|byte| b"0.-[]{} \t\r\n".contains(&byte));
    let is_filled_array = value.starts_with('[') && !value[1..].trim_ascii_start().starts_with(']');
    is_zero_or_empty && !is_filled_array || matches!(value, "false" | "null" | "\"\"" | "\"none\"")
}
