//! Changes a level's tree until it holds an edited level.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Level, Limit, Role, Thing};
use cluefall_files::game::ElementKey;
use cluefall_files::mapping::{LevelValue, Section, SectionKind};
use cluefall_files::tree::{Node, NodeError, Value};

use super::cell_edits::{CellTarget, EditedLayer, portal_names};
use super::cells::marks_of;
use super::facts::Facts;
use super::lists::{goal_record, records_of};
use super::marks::Mark;
use super::read::{ReadBoard, Translator};
use super::record::Record;
use super::record_reader::{Findings, Models};
use super::record_writer::{RecordWriter, id_table, stands_for};
use super::spawner_tables::{fits_table, has_tables, spawners_and_tables};
use super::values::{property_spelling, write_numbers, write_texts};
use crate::spreadsheet::goals_text;

/// Why a level cannot be written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    /// The game's own file does not fit the mapping.
    #[error(transparent)]
    Source(#[from] NodeError),
    /// The game's format has no way to say this.
    #[error("{0}")]
    CannotHold(String),
}

/// What writing a level did to its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    None,
    Edited,
    /// It was edited, and a board has another size.
    Resized,
}

impl Translator<'_> {
    /// Reads a level of the game in which every id must have a meaning.
    pub(crate) fn read_whole(&self, node: &mut Node) -> Result<super::read::ReadLevel, NodeError> {
        let mut findings = Findings::default();
        let read = self.read(node, &mut findings)?;
        match findings.unmapped.first() {
            Some((index, id)) => {
                let cause =
                    format!("the id {id:?} on `{}` is not mapped", self.mapping.sections[*index].title());
                Err(node.error(cause, "add it to the mapping"))
            }
            None => Ok(read),
        }
    }

    /// Makes a tree hold `edited`. `models` is asked only if that changes it.
    pub(crate) fn write<'m>(
        &self,
        node: &mut Node,
        edited: &Level,
        models: impl FnOnce() -> &'m Models,
    ) -> Result<Change, WriteError> {
        let mut old = self.read_whole(node)?;
        old.level.meta.id.clone_from(&edited.meta.id);
        old.level.rules_name.clone_from(&edited.rules_name);
        let facts = |level: &Level| Facts::of(level, self.mapping, old.boards[0].frame.is_around_positions);
        if old.level == *edited || facts(&old.level).are_exactly(&facts(edited)) {
            return Ok(Change::None);
        }
        let (unit, name) = if matches!(edited.limit, Limit::Seconds(_)) {
            (LevelValue::Seconds, "seconds")
        } else {
            (LevelValue::Moves, "moves")
        };
        if !self.mapping.values.contains_key(&unit) {
            return Err(WriteError::CannotHold(format!("the mapping has no `{name}` for this limit")));
        }
        let wanted = facts(edited);
        if let Some(path) = self.mapping.boards.as_ref().filter(|_| old.boards.len() != edited.board_count())
            && let Some(Node { value: Value::List(boards), .. }) = node.make(path)
        {
            boards.resize(edited.board_count(), boards[boards.len() - 1].clone());
            old = self.read_whole(node)?;
        }
        let models = models();
        write_numbers(self.mapping, node, None, &old.level, edited);
        write_texts(self.mapping, node, &old.level, edited);
        for ((read, old), new) in old.boards.iter().zip(old.level.boards()).zip(edited.boards()) {
            write_numbers(self.mapping, node, Some(&read.path), &old, &new);
            BoardWriter::new(self, models, read, &old, new).write(node);
        }
        let cannot_read = |error| {
            let (NodeError::Placed(cluefall_files::ReadError { cause, .. }) | NodeError::Unplaced(cause, _)) =
                error;
            WriteError::CannotHold(format!("the game's format cannot hold it: read again, {cause}"))
        };
        let written = self.read_whole(node).map_err(cannot_read)?;
        let written = Facts::of(&written.level, self.mapping, old.boards[0].frame.is_around_positions);
        let sizes =
            |level: &Level| Vec::from_iter(level.boards().map(|it| (it.tiles.width(), it.tiles.height())));
        match written.difference(&wanted, self.mapping) {
            Some(what) => Err(WriteError::CannotHold(what)),
            None => Ok(if sizes(&old.level) == sizes(edited) { Change::Edited } else { Change::Resized }),
        }
    }
}

struct BoardWriter<'a> {
    translator: &'a Translator<'a>,
    models: &'a Models,
    read: &'a ReadBoard,
    old: &'a Level,
    new: Level,
    /// How far each old cell has moved, if the size has changed.
    shift: Option<(i32, i32)>,
    /// The old records, at the cells that they have moved to.
    records: Vec<Vec<Record>>,
}

impl<'a> BoardWriter<'a> {
    fn new(
        translator: &'a Translator<'a>,
        models: &'a Models,
        read: &'a ReadBoard,
        old: &'a Level,
        mut new: Level,
    ) -> Self {
        // A game that lists its spawners and exits needs the usual ones spelt out.
        let paths = new.paths();
        if old.spawners.is_some()
            || translator.mapping.sections_of(SectionKind::Spawners).any(|(_, it)| has_tables(it))
                && !new.drops.is_empty()
        {
            new.spawners = Some(paths.spawners);
        }
        if translator.cell_rules.lists_exits
            && new.elements_in_play().iter().any(|it| it.role == Role::Deliverable)
        {
            new.exits = Some(paths.exits);
        }
        let size = |level: &Level| (level.tiles.width(), level.tiles.height());
        let shift = (size(old) != size(&new)).then(|| likeliest_shift(old, &new));
        let mut records = read.records.clone();
        if let Some((dx, dy)) = shift {
            let moved = |cell: Cell| cell.offset(dx, dy).filter(|&cell| new.tiles.contains(cell));
            records.iter_mut().flatten().for_each(|record| record.shift(&moved));
        }
        Self { translator, models, read, old, new, shift, records }
    }

    fn old_cell(&self, cell: Cell) -> Option<Cell> {
        let (dx, dy) = self.shift.unwrap_or_default();
        cell.offset(-dx, -dy).filter(|&cell| self.old.tiles.contains(cell))
    }

    fn sections(&self, kind: SectionKind) -> impl Iterator<Item = (usize, &'a Section)> + use<'a> {
        self.translator.mapping.sections_of(kind)
    }

    fn write_section(&self, node: &mut Node, index: usize, wanted: &[Record]) {
        let Translator { mapping, vocabulary, .. } = self.translator;
        if self.shift.is_none() && wanted == self.records[index] {
            return;
        }
        let old_frame = &self.read.frame;
        let frame = old_frame.resized(
            self.new.tiles.width(),
            self.new.tiles.height(),
            self.shift.unwrap_or_default(),
        );
        let writer = RecordWriter { mapping, vocabulary, models: self.models, frame, index };
        if !mapping.sections[index].is_grid() {
            writer.write_list(node, &self.read.path, &self.records[index], wanted);
        } else if !self.records[index].is_empty()
            || wanted.iter().any(|it| !it.marks.is_empty() || it.amount.is_some())
        {
            writer.write_grid(node, &self.read.path, (old_frame, &|cell| self.old_cell(cell)), wanted);
        }
    }

    fn write(&self, node: &mut Node) {
        self.write_layers(node);
        if let Some(path) =
            self.translator.mapping.path_of(LevelValue::GoalText).filter(|_| self.old.goals != self.new.goals)
        {
            let mut rest = self.new.clone();
            rest.goals.retain(|&goal| self.goal_section(&goal_record(&self.new, goal)).is_none());
            node.set(&self.read.path.join(path), &goals_text(&rest));
        }
        for (index, section) in self.sections(SectionKind::Layers) {
            section
                .property
                .iter()
                .for_each(|name| self.write_section(node, index, &self.property_records(index, name)));
        }
        for (index, section) in self.sections(SectionKind::Spawners) {
            let tables = self.sections(SectionKind::Tables).next().map(|(index, _)| index);
            let old_tables = tables.map_or(&[][..], |index| &self.records[index]);
            let wanted = |level| spawners_and_tables(level, section, &self.records[index], old_tables);
            let (spawners, new_tables) = wanted(&self.new);
            if self.shift.is_some() || wanted(self.old) != (spawners.clone(), new_tables.clone()) {
                self.write_section(node, index, &spawners);
                tables.into_iter().for_each(|index| self.write_section(node, index, &new_tables));
            }
        }
        let [old, new] = [self.old, &self.new].map(|level| self.without_tables(level));
        let handled = [SectionKind::Layers, SectionKind::Spawners, SectionKind::Tables];
        for (index, section) in
            SectionKind::ALL.into_iter().filter(|it| !handled.contains(it)).flat_map(|it| self.sections(it))
        {
            let wanted = |level| {
                let mut records = records_of(level, section, &self.records[index]);
                records.retain(|record| {
                    section.kind != SectionKind::Goals || self.goal_section(record) == Some(index)
                });
                records
            };
            let (before, mut after) = (wanted(&old), wanted(&new));
            if self.shift.is_some() || before != after {
                // The game may count what is to be cleared in its own way, so that number stays until the board's does.
                for record in
                    after.iter_mut().filter(|it| section.kind == SectionKind::Goals && before.contains(it))
                {
                    let mut same = self.records[index].iter().filter(|it| it.marks == record.marks);
                    if matches!(record.marks[..], [Mark::Goal(goal)] if goal.count().is_none()) {
                        record.amount = same.next().and_then(|it| it.amount);
                    }
                }
                self.write_section(node, index, &after);
            }
        }
    }

    /// The section that a goal belongs in: one that has it already, or else the first with an id for it.
    fn goal_section(&self, goal: &Record) -> Option<usize> {
        let has_it = |&(index, _): &(usize, _)| self.records[index].iter().any(|it| it.marks == goal.marks);
        let found = self.sections(SectionKind::Goals).find(has_it);
        found
            .or_else(|| self.sections(SectionKind::Goals).find(|(_, it)| self.has_id(it, goal)))
            .map(|(index, _)| index)
    }

    fn has_id(&self, section: &Section, record: &Record) -> bool {
        id_table(section, &self.translator.vocabulary).iter().any(|(_, marks)| stands_for(marks, record))
    }

    /// A board without the drops and the regions that its spawner tables hold.
    fn without_tables(&self, level: &Level) -> Level {
        let mut level = level.clone();
        if self.sections(SectionKind::Spawners).any(|(_, section)| has_tables(section)) {
            let spawners = level.spawners.clone().unwrap_or_default();
            level.drops.retain(|drop| !fits_table(drop));
            level.regions.retain(|region| !region.cells.is_subset(&spawners));
        }
        level
    }

    /// A board without what the list sections hold, which is what is left for the layers.
    fn for_layers(&self, level: &Level) -> (Level, BTreeSet<(Cell, cluefall_core::match3::Name)>) {
        let has = |kind| self.sections(kind).next().is_some();
        let mut level = level.clone();
        let mut listed = BTreeSet::new();
        for (_, section) in self.sections(SectionKind::Large) {
            for record in records_of(&level, section, &[]).iter().filter(|it| self.has_id(section, it)) {
                level
                    .treasures
                    .retain(|&area| record.marks != [Mark::Treasure] || Some(area) != record.area());
                let cells = record.area().into_iter().flat_map(|area| area.cells());
                listed.extend(cells.filter_map(|cell| Some((cell, record.thing()?.element()?))));
            }
        }
        level.spawners.take_if(|_| has(SectionKind::Spawners));
        level.walls.retain(|_| !has(SectionKind::Walls));
        level.portals.retain(|_, _| !has(SectionKind::Portals));
        (level, listed)
    }

    fn write_layers(&self, node: &mut Node) {
        let vocabulary = &self.translator.vocabulary;
        let layer = |(index, section): (usize, &Section)| EditedLayer {
            index,
            is_grid: section.is_grid(),
            ids: id_table(section, vocabulary),
            records: self.records[index].iter().filter(|it| !it.is_cut_off).cloned().collect(),
        };
        let mut layers: Vec<_> =
            self.sections(SectionKind::Layers).filter(|(_, it)| it.has_ids()).map(layer).collect();
        let [old, new] = [self.old, &self.new].map(|level| {
            let (level, listed) = self.for_layers(level);
            let mut marks = marks_of(&level, &portal_names(&level, &layers));
            for (cell, name) in listed {
                marks[cell].retain(|mark| mark.thing().and_then(Thing::element) != Some(name));
            }
            marks
        });
        let is_edited = |cell| self.old_cell(cell).is_none_or(|from| old[from] != new[cell]);
        let has_portal =
            |cell| new[cell].iter().any(|mark| matches!(mark, Mark::PortalIn(_) | Mark::PortalOut(_)));
        // A game that lists cells which have only the fill needs an entry for each such cell.
        let is_listed = |fill: &Thing| {
            let mut listed = layers.iter().filter(|it| !it.is_grid).flat_map(|it| &it.records);
            listed.any(|it| it.marks == [Mark::Key(ElementKey::Thing(*fill))])
        };
        let fill = Some(self.translator.cell_rules.fill).filter(|fill| !is_listed(fill));
        for cell in new.cells() {
            let lacks_entry =
                layers.iter().any(|it| it.is_grid && it.records.iter().all(|it| it.cell != Some(cell)));
            if is_edited(cell) || has_portal(cell) || lacks_entry {
                let is_implied = |mark: &&Mark| {
                    self.translator.cell_rules.lists_cells
                        && **mark == Mark::Key(ElementKey::Thing(Thing::Hole))
                };
                let marks: Vec<_> = new[cell].iter().filter(|mark| !is_implied(mark)).cloned().collect();
                CellTarget { cell, marks: &marks, fill, level: &self.new }.apply(&mut layers);
            }
        }
        for mut layer in layers {
            if layer.is_grid {
                layer
                    .records
                    .sort_by_key(|it| self.records[layer.index].iter().position(|old| old.cell == it.cell));
            }
            self.write_section(node, layer.index, &layer.records);
        }
    }

    /// The records of a layer that holds a cell property. One that has the property has an amount.
    fn property_records(&self, index: usize, name: &str) -> Vec<Record> {
        let old = &self.records[index];
        let value =
            |level: &'_ Level, cell| level.cell_properties.get(&cell).and_then(|it| it.get(name)).cloned();
        let record = |cell| {
            let own = old.iter().find(|it| it.cell == Some(cell));
            let property = value(&self.new, cell);
            if let Some(own) =
                own.filter(|_| self.old_cell(cell).and_then(|from| value(self.old, from)) == property)
            {
                return Some(own.clone());
            }
            let spelt = own.or(old.first()).and_then(|it| it.id.as_deref()).unwrap_or_default();
            let is_written = property.is_some() || self.translator.mapping.sections[index].is_grid();
            let id = Some(property_spelling(property.as_ref(), spelt));
            is_written.then(|| Record { id, amount: property.map(|_| 1.0), ..Record::at(cell) })
        };
        self.new.tiles.cells().filter_map(record).collect()
    }
}

/// The shift under which most cells of a resized board are as they were, and the smallest of those.
fn likeliest_shift(old: &Level, new: &Level) -> (i32, i32) {
    let range = |old: u8, new: u8| {
        let growth = i32::from(new) - i32::from(old);
        growth.min(0)..=growth.max(0)
    };
    let rows = range(old.tiles.height(), new.tiles.height());
    let shifts =
        range(old.tiles.width(), new.tiles.width()).flat_map(|dx| rows.clone().map(move |dy| (dx, dy)));
    let kept = |(dx, dy): (i32, i32)| {
        old.tiles
            .iter()
            .filter(|(cell, tile)| cell.offset(dx, dy).and_then(|it| new.tiles.get(it)) == Some(tile))
            .count()
    };
    shifts.max_by_key(|&(dx, dy)| (kept((dx, dy)), -dx.abs() - dy.abs())).unwrap_or_default()
}
