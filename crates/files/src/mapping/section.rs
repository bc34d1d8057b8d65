//! A layer or a list of a Mapping file, and the fields that each kind may have.

use std::collections::BTreeMap;

use crate::tree::FieldPath;

/// The meaning of an id that is not mapped yet.
pub const UNMAPPED: &str = "?";

/// Where a grid or a list is, and what its entries hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// What it is about.
    pub kind: SectionKind,
    /// Where it is. A grid may be several arrays, whose values together are a cell's id.
    pub at: Vec<FieldPath>,
    /// The separators at which its strings are lists.
    pub split: Vec<String>,
    /// Where each field is within an entry.
    pub fields: BTreeMap<EntryField, Vec<FieldPath>>,
    /// The chance that means always: 1, or 100 for percent.
    pub out_of: f64,
    /// For a layer, the cell property that its values are.
    pub property: Option<String>,
    /// For a layer with no `ids`, the layer of the Game file whose ids it has.
    pub layer: Option<String>,
    /// The cells that each entry lists.
    pub cells: Option<Box<Section>>,
    /// The things that each entry lists.
    pub things: Option<Box<Section>>,
    /// What each id means. With none, the Game file's ids apply.
    pub ids: Option<Vec<(String, String)>>,
}

impl Section {
    /// A section with no fields.
    pub fn new(kind: SectionKind, at: FieldPath) -> Self {
        Self {
            kind,
            at: vec![at],
            split: Vec::new(),
            fields: BTreeMap::new(),
            out_of: 1.0,
            property: None,
            layer: None,
            cells: None,
            things: None,
            ids: None,
        }
    }

    /// The paths of a field; none if it lacks it.
    pub fn paths(&self, field: EntryField) -> &[FieldPath] {
        self.fields.get(&field).map_or(&[], Vec::as_slice)
    }

    /// Whether it is a layer with an entry for every cell.
    pub fn is_grid(&self) -> bool {
        self.kind == SectionKind::Layers && self.paths(EntryField::Cell).is_empty()
    }

    /// Whether its own entries have ids.
    pub fn has_ids(&self) -> bool {
        self.kind.fields().contains(&"ids") && self.property.is_none()
    }

    /// The one part of it whose entries have ids, if there is one.
    pub fn part_with_ids(&self) -> Option<&Self> {
        if self.has_ids() { Some(self) } else { self.things.as_deref() }
    }

    /// As [`Section::part_with_ids`], to change.
    pub fn part_with_ids_mut(&mut self) -> Option<&mut Self> {
        if self.has_ids() { Some(self) } else { self.things.as_deref_mut() }
    }

    /// What messages call it: its first path.
    pub fn title(&self) -> String {
        let path = self.at.first().filter(|path| !path.is_empty());
        path.map_or_else(|| self.kind.name().into(), ToString::to_string)
    }
}

/// A field of a list's entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EntryField {
    /// Its `x` and `y`, or one value: an index, `"x,y"` or `"c4"`.
    Cell,
    /// In place of a cell, the column at whose top it is.
    Column,
    /// A second cell.
    To,
    /// Its width and height.
    Size,
    /// The values that together are its id.
    Id,
    /// A goal's number.
    Count,
    /// How often a thing comes beside the others.
    Weight,
    /// A drop's chance.
    Chance,
    /// A drop's interval in moves.
    Every,
    /// The most of a drop on the board.
    Cap,
    /// The key of a spawner table.
    Table,
}

impl EntryField {
    /// Its name in a Mapping file.
    pub const fn name(self) -> &'static str {
        ["cell", "column", "to", "size", "id", "count", "weight", "chance", "every", "cap", "table"]
            [self as usize]
    }
}

/// What a [`Section`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SectionKind {
    /// What is in each cell.
    Layers,
    /// Large things and treasures.
    Large,
    /// Goals.
    Goals,
    /// The colours that are dealt.
    Colors,
    /// Cells with colours of their own.
    Regions,
    /// Spawners, each with its table or the key of one.
    Spawners,
    /// Spawner tables, by their keys.
    Tables,
    /// Drops.
    Drops,
    /// Queues.
    Queues,
    /// Portals.
    Portals,
    /// Walls.
    Walls,
    /// Conveyors.
    Conveyors,
    /// Routes.
    Routes,
    /// The `cells` of another section's entry.
    Cells,
    /// The `things` of another section's entry.
    Things,
}

impl SectionKind {
    /// The kinds that are fields of a Mapping file.
    pub const ALL: [Self; 13] = [
        Self::Layers,
        Self::Large,
        Self::Goals,
        Self::Colors,
        Self::Regions,
        Self::Spawners,
        Self::Tables,
        Self::Drops,
        Self::Queues,
        Self::Portals,
        Self::Walls,
        Self::Conveyors,
        Self::Routes,
    ];

    /// Its field's name, the fields that it may have besides `at` and `split`, and the groups of which it needs one each.
    const fn definition(self) -> (&'static str, &'static [&'static str], &'static [&'static [&'static str]]) {
        const PLACE: &[&str] = &["cell", "column"];
        match self {
            Self::Layers => ("layers", &["cell", "id", "ids", "means", "layer", "property"], &[]),
            Self::Large => ("large", &["cell", "size", "id", "ids", "means"], &[&["cell"], &["id", "means"]]),
            Self::Goals => ("goals", &["id", "ids", "means", "count"], &[]),
            Self::Colors => ("colors", &["id", "ids", "weight"], &[]),
            Self::Regions => ("regions", &["cells", "things"], &[&["cells"], &["things"]]),
            Self::Spawners => ("spawners", &["cell", "column", "table", "things"], &[PLACE]),
            Self::Tables => ("tables", &["table", "things"], &[&["table"], &["things"]]),
            Self::Drops => (
                "drops",
                &["cell", "column", "cells", "id", "ids", "means", "chance", "out_of", "every", "cap"],
                &[&["id", "means"], &["chance", "every"]],
            ),
            Self::Queues => ("queues", &["cell", "column", "things"], &[PLACE, &["things"]]),
            Self::Portals => ("portals", &["cell", "to"], &[&["cell"], &["to"]]),
            Self::Walls => ("walls", &["cell", "to"], &[&["cell"], &["to"]]),
            Self::Conveyors => ("conveyors", &["cells"], &[&["cells"]]),
            Self::Routes => ("routes", &["cells"], &[&["cells"]]),
            Self::Cells => ("cells", PLACE, &[PLACE]),
            Self::Things => ("things", &["id", "ids", "weight"], &[]),
        }
    }

    /// Its field in a Mapping file.
    pub const fn name(self) -> &'static str {
        self.definition().0
    }

    pub(super) const fn fields(self) -> &'static [&'static str] {
        self.definition().1
    }

    pub(super) const fn needed_fields(self) -> &'static [&'static [&'static str]] {
        self.definition().2
    }
}
