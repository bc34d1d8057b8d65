//! An exported pack, whose levels are read as they are asked for.

use cluefall_files::json::ShippedPack;

use crate::{Entry, Error, Level, ThingId};

/// The levels of an export, in the order of play.
#[derive(Clone, Debug)]
pub struct Pack(ShippedPack);

impl Pack {
    /// Reads an export in one file, the `pack.json` of a split one, or one level's file as a pack of one. It checks no level.
    pub fn read(text: &str) -> Result<Self, Error> {
        Ok(Self(ShippedPack::read(text)?))
    }

    /// The title that people see; may be empty.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// What it says of each level.
    pub fn entries(&self) -> &[Entry] {
        self.0.entries()
    }

    /// The studio's own ids for things, from its Game file.
    pub fn thing_ids(&self) -> &[ThingId] {
        self.0.thing_ids()
    }

    /// The index of the level with an id. Store ids in a player's progress, since indexes change.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.entries().iter().position(|entry| entry.id == id)
    }

    /// Loads a level that is inside the pack.
    pub fn level(&self, index: usize) -> Result<Level, Error> {
        let entry = self.entry(index)?;
        let in_own_file = || Error::InOwnFile(entry.file.clone().unwrap_or_default());
        Ok(Level::new(self.0.level(index).ok_or_else(in_own_file)??))
    }

    /// Loads a level of a split pack from the text of its entry's [`file`](Entry::file).
    pub fn level_from(&self, index: usize, text: &str) -> Result<Level, Error> {
        let listed = &self.entry(index)?.id;
        let level = Level::read(text)?;
        if level.id() != listed {
            return Err(Error::OtherLevel { listed: listed.clone(), found: level.id().into() });
        }
        Ok(level)
    }

    fn entry(&self, index: usize) -> Result<&Entry, Error> {
        self.entries().get(index).ok_or(Error::NoSuchLevel { index, count: self.entries().len() })
    }
}
