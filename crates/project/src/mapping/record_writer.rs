//! Changes the entries of one section in a level's tree, and as little else as it can.

use cluefall_core::Cell;
use cluefall_core::match3::{Level, MAX_SIDE};
use cluefall_files::mapping::{EntryField, Mapping, Section, SectionKind};
use cluefall_files::tree::{FieldPath, Member, Node, Value};

use super::frame::Frame;
use super::marks::{Mark, parse_marks};
use super::record::Record;
use super::record_reader::{Models, entries, grid_entries, id_paths, is_flat, is_single};

pub(super) struct RecordWriter<'a> {
    pub mapping: &'a Mapping,
    pub vocabulary: &'a Level,
    pub models: &'a Models,
    pub frame: Frame,
    /// The index of the section.
    pub index: usize,
}

/// Each id of a section that has a meaning, with its marks.
pub(super) fn id_table(section: &Section, vocabulary: &Level) -> Vec<(String, Vec<Mark>)> {
    let ids = section.part_with_ids().and_then(|part| part.ids.as_ref()).into_iter().flatten();
    ids.filter_map(|(id, meaning)| Some((id.clone(), parse_marks(meaning, section.kind, vocabulary).ok()?)))
        .collect()
}

/// Whether an id with these marks can stand for a record.
pub(super) fn stands_for(marks: &[Mark], record: &Record) -> bool {
    match (marks, record.size) {
        ([first, Mark::Size(width, height)], Some(size)) => {
            record.marks == [first.clone()] && size == (*width, *height)
        }
        _ => marks == record.marks,
    }
}

/// Gives each wanted record the index of the old one that it takes the place of, by ever looser likeness.
fn pair(old: &[Record], wanted: &[Record]) -> Vec<Option<usize>> {
    let likenesses: [fn(&Record, &Record) -> bool; 6] = [
        |old, new| old.means_the_same(new) && (new.id.is_none() || old.id == new.id),
        |old, new| old.cell.is_some() && old.cell == new.cell && old.marks.is_empty() == new.marks.is_empty(),
        |old, new| old.cell.is_none() && !old.table.is_empty() && old.table == new.table,
        |old, new| !old.marks.is_empty() && old.marks == new.marks,
        |old, new| old.cells.iter().any(|it| new.cells.contains(it)),
        // A goal or a weight of 0 is a place that the game keeps free.
        |old, new| old.amount == Some(0.0) && new.cell.is_none(),
    ];
    let mut pairs = vec![None; wanted.len()];
    let mut is_free = vec![true; old.len()];
    for is_like in likenesses {
        for (pair, new) in pairs.iter_mut().zip(wanted).filter(|(pair, _)| pair.is_none()) {
            *pair = (0..old.len()).find(|&index| is_free[index] && is_like(&old[index], new));
            pair.inspect(|&index| is_free[index] = false);
        }
    }
    pairs
}

impl RecordWriter<'_> {
    fn top_section(&self) -> &Section {
        &self.mapping.sections[self.index]
    }

    /// Makes the section of the board at `board` hold the `wanted` records in place of the `old`. What has no id is left
    /// out, for the check of the whole level to find.
    pub(super) fn write_list(&self, level: &mut Node, board: &FieldPath, old: &[Record], wanted: &[Record]) {
        let section = self.top_section();
        self.list(section, level, &board.join(&section.at[0]), old, wanted);
    }

    fn list(&self, section: &Section, owner: &mut Node, path: &FieldPath, old: &[Record], wanted: &[Record]) {
        let table = id_table(self.top_section(), self.vocabulary);
        let with_id = |record: &Record| {
            let usable = || table.iter().filter(|(_, marks)| stands_for(marks, record)).map(|(id, _)| id);
            let in_use = || usable().find(|&id| old.iter().any(|it| it.id.as_ref() == Some(id)));
            let id = record.id.as_ref().or_else(in_use).or_else(|| usable().next()).cloned();
            (id.is_some() || !section.has_ids()).then_some(id)
        };
        if owner.get(path).is_none() && wanted.is_empty() {
            return;
        }
        let is_new = owner.get(path).is_none();
        let Some(list) = owner.make(path) else { return };
        if is_new {
            let model = self.models.lists.get(&(self.index, section.kind, 0));
            *list = model.cloned().unwrap_or_else(|| Value::List(Vec::new()).into());
        }
        let is_single = is_single(section, list);
        let listed = entries(section, list).into_iter().take(old.len());
        let mut slots: Vec<_> =
            listed.map(|(key, node)| Some(Member { key: key.text().into(), node: node.clone() })).collect();
        let pairs = pair(old, wanted);
        let mut written = Vec::new();
        for (record, &pair) in wanted.iter().zip(&pairs) {
            let Some(id) = with_id(record) else { continue };
            let before = pair.map(|index| &old[index]);
            let is_kept =
                |it: &&Record| record.id.is_none() && it.marks == record.marks && it.size == record.size;
            let id = before.filter(is_kept).map_or(id, |it| it.id.clone());
            let model = || self.model(section, id.as_deref()).map(|nodes| nodes[0].clone());
            let fresh = || Member { key: String::new(), node: model().unwrap_or_else(|| Value::Null.into()) };
            let mut entry = pair.and_then(|index| slots[index].clone()).unwrap_or_else(fresh);
            self.fill(section, &mut entry, before, &Record { id, ..record.clone() });
            written.push((pair, entry));
        }
        let is_idle = |it: &Record| {
            let has_no_meaning =
                section.kind != SectionKind::Layers && section.has_ids() && it.marks.is_empty();
            let is_unused = it.amount == Some(0.0) && section.kind != SectionKind::Drops;
            !it.is_cut_off && (has_no_meaning || is_unused)
        };
        let is_taken = |index: usize| pairs.contains(&Some(index)) || !is_idle(&old[index]);
        let taken: Vec<_> = (0..slots.len()).filter(|&index| is_taken(index)).collect();
        taken.iter().for_each(|&index| slots[index] = None);
        let mut in_turn = taken.into_iter();
        for (pair, entry) in written {
            match if self.is_ordered(section) { in_turn.next() } else { pair } {
                Some(index) => slots[index] = Some(entry),
                None => slots.push(Some(entry)),
            }
        }
        let mut members = slots.into_iter().flatten();
        match (&mut list.value, section.paths(EntryField::Count)) {
            (Value::List(entries), _) => *entries = members.map(|it| it.node).collect(),
            (Value::Object(all), _) if !is_single => *all = members.collect(),
            (_, count) => match (members.next(), count) {
                (Some(only), _) => *list = only.node,
                (None, [count]) => list.set(count, "0"),
                (None, _) => owner.remove(path),
            },
        }
    }

    /// Whether the order of a section's entries means something.
    fn is_ordered(&self, section: &Section) -> bool {
        use SectionKind::{Cells, Conveyors, Goals, Queues, Routes, Things};
        matches!(
            (self.top_section().kind, section.kind),
            (Goals, _) | (Queues, Things) | (Conveyors | Routes, Cells)
        )
    }

    /// An entry of the game's own to copy: one with this id, or else any.
    fn model(&self, section: &Section, id: Option<&str>) -> Option<&Vec<Node>> {
        let model =
            |id: Option<&str>| self.models.entries.get(&(self.index, section.kind, id.map(Into::into)));
        model(id).or_else(|| model(None))
    }

    fn fill(&self, section: &Section, entry: &mut Member, old: Option<&Record>, record: &Record) {
        if let Some(id) = record.id.as_ref().filter(|_| old.is_none_or(|old| old.id != record.id)) {
            self.set_id(section, std::slice::from_mut(entry), id);
        }
        let corner_cell =
            record.area().and_then(|area| area.cells().min_by_key(|&cell| self.frame.position(cell)));
        for (&field, paths) in &section.fields {
            let amount = |scale: f64| record.amount.map(|amount| amount * scale);
            let numbers = match field {
                EntryField::Cell | EntryField::To => {
                    let cell = if field == EntryField::To { record.to } else { corner_cell.or(record.cell) };
                    cell.inspect(|&cell| self.set_cell(entry, paths, cell));
                    continue;
                }
                EntryField::Table => {
                    set(entry, &paths[0], &record.table);
                    continue;
                }
                EntryField::Id => continue,
                EntryField::Count if paths.len() > 1 => {
                    let model = self.models.entries.get(&(self.index, section.kind, record.id.clone()));

                    let own_in = |node: &Node| paths.iter().find(|it| node.get(it).is_some());
                    let own = model.and_then(|it| own_in(&it[0])).or(own_in(&entry.node));
                    let own = own.unwrap_or(&paths[0]);
                    if let Some(count) =
                        record.amount.filter(|_| old.is_none_or(|old| !old.means_the_same(record)))
                    {
                        paths.iter().filter(|it| *it != own).for_each(|it| entry.node.remove(it));
                        entry.node.set_number(own, count);
                    }
                    continue;
                }
                EntryField::Column => vec![record.cell.map(|cell| self.frame.position(cell).0 as f64)],
                EntryField::Size => {
                    record.size.iter().flat_map(|&(a, b)| [Some(a.into()), Some(b.into())]).collect()
                }
                EntryField::Count | EntryField::Weight => vec![amount(1.0)],
                EntryField::Chance => vec![amount(section.out_of)],
                EntryField::Every | EntryField::Cap => {
                    let of = |it: &Record| if field == EntryField::Every { it.every } else { it.cap };
                    let is_unset = of(record).is_none()
                        && old.map_or(entry.node.get(&paths[0]).is_none(), |it| of(it).is_none());
                    vec![(!is_unset).then(|| of(record).unwrap_or(0).into())]
                }
            };
            for (path, number) in paths.iter().zip(numbers).filter_map(|(path, number)| Some((path, number?)))
            {
                if path.is_entry_key() {
                    entry.key = number.to_string()
                } else {
                    entry.node.set_number(path, number)
                }
            }
        }
        let none = Record::default();
        let before = old.unwrap_or(&none);
        let parts = [
            (&section.cells, &before.cells, &record.cells),
            (&section.things, &before.things, &record.things),
        ];
        for (part, before, after) in parts {
            let Some(part) = part else { continue };
            if old.is_none() && entry.node.get(&part.at[0]).is_some() {
                entry.node.make(&part.at[0]).into_iter().for_each(clear);
            }
            self.list(part, &mut entry.node, &part.at[0], before, after);
        }
    }

    /// Spells a cell as the entry already does.
    fn set_cell(&self, entry: &mut Member, paths: &[FieldPath], cell: Cell) {
        let (x, y) = self.frame.position(cell);
        let [path] = paths else {
            return paths.iter().zip([x, y]).for_each(|(path, number)| set(entry, path, &number.to_string()));
        };
        let own = if path.is_entry_key() {
            Some(entry.key.clone())
        } else {
            entry.node.get(path).map(|it| it.text().into())
        };
        let model = || {
            Some(
                self.models.lists.get(&(self.index, self.top_section().kind, 0))?.children().next()?.0.into(),
            )
        };
        let spelling: String = own.filter(|it| !it.is_empty()).or_else(model).unwrap_or_default();
        let text = match spelling.split_once(',') {
            Some((_, rest)) => format!("{x},{}{y}", if rest.starts_with(' ') { " " } else { "" }),
            None if spelling.parse::<Cell>().is_err() => {
                (self.frame.index(cell) as i64 + self.mapping.first).to_string()
            }
            None if spelling.starts_with(char::is_uppercase) => cell.to_string().to_uppercase(),
            None => cell.to_string(),
        };
        set(entry, path, &text);
    }

    /// Sets an id's parts, in one entry or in one from each array of a grid. They are copied from an entry of the game
    /// with that id if there is one, so that each keeps its type.
    fn set_id(&self, section: &Section, entries: &mut [Member], id: &str) {
        let paths = id_paths(section);
        let model = self.models.entries.get(&(self.index, section.kind, Some(id.into())));
        let mut parts = id.splitn(paths.len() * entries.len(), ',');
        for (number, entry) in entries.iter_mut().enumerate() {
            for path in &paths {
                let part = parts.next().unwrap_or_default();
                match model.and_then(|nodes| nodes[number].get(path)) {
                    _ if path.is_entry_key() => entry.key = part.into(),
                    _ if entry.node.get(path).is_some_and(|own| own.text() == part) => {}
                    Some(value) => entry.node.make(path).into_iter().for_each(|node| *node = value.clone()),
                    None if part.is_empty() => entry.node.remove(path),
                    None => entry.node.set(path, part),
                }
            }
        }
    }

    /// Gives each cell of a grid its wanted id. `old_frame` is the grid's own, and `old_cell` says where in it a cell was.
    pub(super) fn write_grid(
        &self,
        level: &mut Node,
        board: &FieldPath,
        (old_frame, old_cell): (&Frame, &dyn Fn(Cell) -> Option<Cell>),
        wanted: &[Record],
    ) {
        let section = self.top_section();
        let mut arrays = Vec::new();
        for at in &section.at {
            // A grid that another layer shares may have its new size already.
            let read = |frame| Some((frame, grid_entries(level.get(&board.join(at))?, at, frame).ok()?));
            arrays.push(read(old_frame).or_else(|| read(&self.frame)));
        }
        let mut columns = vec![Vec::new(); arrays.len()];
        for cell in self.frame.cells() {
            let id = wanted.iter().find(|it| it.cell == Some(cell)).and_then(|it| it.id.as_deref());
            let entry = |(number, array): (usize, &Option<(&Frame, Vec<&Node>)>)| {
                let own = array.as_ref().and_then(|&(frame, ref array)| {
                    Some(array[frame.index(if frame == old_frame { old_cell(cell)? } else { cell })])
                });
                let node = own.or_else(|| Some(&self.model(section, id)?[number]));
                Member { key: String::new(), node: node.cloned().unwrap_or_else(|| Value::Null.into()) }
            };
            let mut entries: Vec<_> = arrays.iter().enumerate().map(entry).collect();
            id.inspect(|id| self.set_id(section, &mut entries, id));
            columns.iter_mut().zip(entries).for_each(|(column, entry)| column.push(entry.node));
        }
        let frames: Vec<_> = arrays.iter().map(|array| array.as_ref().map(|it| *it.0)).collect();
        for (number, (at, cells)) in section.at.iter().zip(columns).enumerate() {
            let model = self.models.lists.get(&(self.index, section.kind, number));
            let path = board.join(at);
            let own = level.get(&path).filter(|_| frames[number].is_some());
            let Some(mut grid) = own.or(model).cloned() else { continue };
            let Value::List(entries) = &mut grid.value else { continue };
            let has_lines = match &frames[number] {
                Some(frame) => !is_flat(entries, frame),
                None => entries[0].list().is_some() && entries.len() <= MAX_SIDE.into(),
            };
            if has_lines {
                let (lines, length) = self.frame.lines();
                entries.resize(lines, entries[entries.len() - 1].clone());
                entries
                    .iter_mut()
                    .zip(cells.chunks(length))
                    .for_each(|(line, it)| line.value = Value::List(it.into()));
            } else {
                *entries = cells;
            }
            level.make(&path).into_iter().for_each(|node| *node = grid.clone());
        }
    }
}

fn set(entry: &mut Member, path: &FieldPath, text: &str) {
    if path.is_entry_key() { entry.key = text.into() } else { entry.node.set(path, text) }
}

fn clear(list: &mut Node) {
    if let Value::List(entries) = &mut list.value {
        entries.clear();
    }
}
