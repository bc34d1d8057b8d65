//! Reads the records of one section from a level's tree.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cluefall_core::Cell;
use cluefall_core::match3::{Level, MAX_SIDE};
use cluefall_files::mapping::{EntryField, Mapping, Section, SectionKind, UNMAPPED};
use cluefall_files::tree::{FieldPath, Node, NodeError};

use super::frame::Frame;
use super::marks::{Mark, parse_marks};
use super::record::Record;

/// What came to light while a level was read.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// Each id by the index of its section, with a cell or none for each time that it came.
    pub ids: BTreeMap<(usize, String), Vec<Option<Cell>>>,
    /// Those of the ids that have no meaning.
    pub unmapped: BTreeSet<(usize, String)>,
    /// The paths of the mapping that led to something.
    pub found: BTreeSet<FieldPath>,
    /// The paths of the `cells` and `things` of the entries that there were.
    pub sought: BTreeSet<FieldPath>,
    /// Entries to model new ones on, if they are being collected.
    pub models: Option<Models>,
}

/// The first list and the first entries that each section had, by its index and the kind of its part.
#[derive(Debug, Default)]
pub(crate) struct Models {
    pub(super) lists: HashMap<(usize, SectionKind, usize), Node>,
    /// An entry for each id, and one for no id. A grid of several arrays has a node from each.
    pub(super) entries: HashMap<(usize, SectionKind, Option<String>), Vec<Node>>,
}

pub(super) struct RecordReader<'a> {
    pub mapping: &'a Mapping,
    /// The level by whose elements tokens are read.
    pub vocabulary: &'a Level,
    pub frame: Frame,
    /// The index of the section.
    pub index: usize,
    pub findings: &'a mut Findings,
}

/// A list's entries with their keys. An object is a list if the section reads its keys, and is otherwise one entry, as a
/// single value is.
pub(super) fn entries<'a>(section: &Section, list: &'a Node) -> Vec<(Node, &'a Node)> {
    let key = |key: &str| Node::from(serde_json::Value::from(key));
    if is_single(section, list) {
        return vec![(key(""), list)];
    }
    list.children().map(|(name, node)| (key(&name), node)).collect()
}

pub(super) fn is_single(section: &Section, list: &Node) -> bool {
    list.list().is_none()
        && (list.is_scalar() || !section.fields.values().flatten().any(FieldPath::is_entry_key))
}

/// The paths of an entry's id. With none given, the entry is its own id.
pub(super) fn id_paths(section: &Section) -> Vec<FieldPath> {
    section.fields.get(&EntryField::Id).cloned().unwrap_or_else(|| vec![FieldPath::default()])
}

pub(super) fn joined_id<'a>(parts: impl Iterator<Item = Option<&'a Node>>) -> String {
    let parts: Vec<_> = parts.map(|part| part.map(Node::text).unwrap_or_default()).collect();
    parts[..parts.iter().rposition(|part| !part.is_empty()).map_or(0, |last| last + 1)].join(",")
}

/// Whether a grid is one list of all cells, and not a list of rows or columns.
pub(super) fn is_flat(grid: &[Node], frame: &Frame) -> bool {
    let (lines, length) = frame.lines();
    grid.len() == lines * length
        && (length > 1 || grid.iter().all(|it| it.list().is_none_or(|it| it.len() != 1)))
}

/// A grid's entries, in the order of [`Frame::cells`].
pub(super) fn grid_entries<'a>(
    grid: &'a Node,
    name: &FieldPath,
    frame: &Frame,
) -> Result<Vec<&'a Node>, NodeError> {
    let (lines, length) = frame.lines();
    let size = format!("the board is {} x {}", frame.width, frame.height);
    let list_of = |node: &'a Node| {
        let help = "check the mapping's `at`, `width` and `height`; to cut a string into cells, add `split`";
        node.list().ok_or_else(|| node.error(format!("in `{name}`, this is no list of cells"), help))
    };
    let help = "check the mapping's `width`, `height` and `order`";
    let all = list_of(grid)?;
    if is_flat(all, frame) {
        return Ok(all.iter().collect());
    } else if all.len() != lines {
        return Err(grid.error(format!("`{name}` has {} entries, and {size}", all.len()), help));
    }
    let mut cells = Vec::new();
    for line in all {
        match list_of(line)? {
            entries if entries.len() == length => cells.extend(entries),
            entries => {
                return Err(
                    line.error(format!("in `{name}`, this has {} cells, and {size}", entries.len()), help)
                );
            }
        }
    }
    Ok(cells)
}

/// An entry of a list, with its key.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub key: &'a Node,
    pub node: &'a Node,
}

impl<'a> Entry<'a> {
    pub(super) fn get(self, path: &FieldPath) -> Option<&'a Node> {
        if path.is_entry_key() { Some(self.key) } else { self.node.get(path) }
    }

    fn require(self, path: &FieldPath) -> Result<&'a Node, NodeError> {
        self.get(path).ok_or_else(|| {
            self.node.error(format!("this entry has no `{path}`"), "check the mapping's paths")
        })
    }

    fn whole(self, path: &FieldPath) -> Result<i64, NodeError> {
        let node = self.require(path)?;
        let number = node.number().filter(|it| it.fract() == 0.0 && it.abs() <= u32::MAX.into());
        let cause = || format!("`{}` is no whole number", node.text());
        number
            .map(|it| it as i64)
            .ok_or_else(|| self.node.error(cause(), format!("check the mapping's path `{path}`")))
    }

    /// The game's `x` and `y`, from two values or from a text such as `3,4`.
    pub(super) fn position(self, paths: &[FieldPath]) -> Result<Option<(i64, i64)>, NodeError> {
        match paths {
            [x, y] => Ok(Some((self.whole(x)?, self.whole(y)?))),
            [one] => {
                let text = self.require(one)?.text();
                let number = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
                Ok(text.split_once(',').and_then(|(x, y)| number(x).zip(number(y))))
            }
            _ => Ok(None),
        }
    }
}

impl RecordReader<'_> {
    /// Reads a section of the board at `board`. One that the level lacks has no records.
    pub(super) fn section(&mut self, level: &Node, board: &FieldPath) -> Result<Vec<Record>, NodeError> {
        let section = &self.mapping.sections[self.index];
        let lists: Vec<_> = section.at.iter().map(|at| level.get(&board.join(at))).collect();
        let found = section.at.iter().zip(&lists).filter(|(_, list)| list.is_some());
        self.findings.found.extend(found.map(|(at, _)| at.clone()));
        match lists[0] {
            _ if section.is_grid() => self.grid(section, &lists),
            Some(list) => self.list(section, list),
            None => Ok(Vec::new()),
        }
    }

    fn grid(&mut self, section: &Section, grids: &[Option<&Node>]) -> Result<Vec<Record>, NodeError> {
        let mut arrays: Vec<Option<Vec<&Node>>> = Vec::new();
        for (number, (at, grid)) in section.at.iter().zip(grids).enumerate() {
            let grid = grid.filter(|it| it.list().is_none_or(|entries| !entries.is_empty()));
            grid.inspect(|grid| self.keep_list(section, number, grid));
            arrays.push(grid.map(|grid| grid_entries(grid, at, &self.frame)).transpose()?);
        }
        if arrays.iter().all(Option::is_none) {
            return Ok(Vec::new());
        }
        let paths = id_paths(section);
        let cells = self.frame.cells();
        let record = |(place, cell): (usize, Cell)| {
            let nodes: Vec<Option<&Node>> = arrays.iter().map(|array| Some(array.as_ref()?[place])).collect();
            let id = joined_id(nodes.iter().flat_map(|&node| paths.iter().map(move |path| node?.get(path))));
            let present: Vec<&Node> = nodes.into_iter().flatten().collect();
            if present.len() == arrays.len() {
                self.keep_entry(section, &id, &present);
            }
            let mut record = Record::at(cell);
            self.set_id(section, &mut record, id, present[0]).map(|()| record)
        };
        cells.enumerate().map(record).collect()
    }

    fn list(&mut self, section: &Section, list: &Node) -> Result<Vec<Record>, NodeError> {
        self.keep_list(section, 0, list);
        entries(section, list).iter().map(|(key, node)| self.record(section, Entry { key, node })).collect()
    }

    fn record(&mut self, section: &Section, entry: Entry<'_>) -> Result<Record, NodeError> {
        let value = |field| section.paths(field).iter().find_map(|path| entry.get(path));
        let number = |field: EntryField| {
            let number = |node: &Node| {
                let cause = format!("the {} `{}` is no number from 0", field.name(), node.text());
                let number = node.number().filter(|it| (0.0..=u32::MAX.into()).contains(it));
                number.ok_or_else(|| node.error(cause, "check the mapping's paths"))
            };
            value(field).map(number).transpose()
        };
        let needed =
            |field| section.paths(field).first().map_or(Ok(None), |it| entry.require(it).and(number(field)));
        let mut record = Record {
            cell: self.cell(section.paths(EntryField::Cell), entry)?,
            to: self.cell(section.paths(EntryField::To), entry)?,
            amount: number(EntryField::Count)?
                .or(needed(EntryField::Weight)?)
                .or(number(EntryField::Chance)?.map(|chance| chance / section.out_of)),
            every: number(EntryField::Every)?.map(|it| it as u32).filter(|&it| it > 0),
            cap: number(EntryField::Cap)?.map(|it| it as u32).filter(|&it| it > 0),
            table: value(EntryField::Table).map(|it| it.text().into()).unwrap_or_default(),
            ..Record::default()
        };
        if let [column] = section.paths(EntryField::Column) {
            let x = entry.whole(column)? + if column.is_entry_key() { self.frame.first.0 } else { 0 };
            record.cell = Some(self.on_board(self.frame.cell_at((x, self.frame.first.1)), entry)?);
        }
        let id = joined_id(id_paths(section).iter().map(|path| entry.get(path)));
        self.keep_entry(section, if section.has_ids() { &id } else { "" }, &[entry.node]);
        if section.has_ids() || section.property.is_some() {
            self.set_id(section, &mut record, id, entry.node)?;
        }
        if matches!(record.marks[..], [Mark::Goal(goal)] if goal.count().is_some()) && record.amount.is_none()
        {
            return Err(entry.node.error("this goal has no count", "check the mapping's `count`"));
        }
        if section.kind == SectionKind::Large && !record.marks.is_empty() {
            self.set_area(section, &mut record, entry)?;
        }
        for (part, records) in [(&section.cells, &mut record.cells), (&section.things, &mut record.things)] {
            let Some(part) = part else { continue };
            self.findings.sought.insert(part.at[0].clone());
            if let Some(list) = entry.node.get(&part.at[0]) {
                self.findings.found.insert(part.at[0].clone());
                *records = self.list(part, list)?;
            }
        }
        Ok(record)
    }

    /// Gives a record its size, and its top left cell in place of the one nearest the game's corner.
    fn set_area(&self, section: &Section, record: &mut Record, entry: Entry<'_>) -> Result<(), NodeError> {
        let (width, height) = match (section.paths(EntryField::Size), record.marks.last()) {
            (_, Some(&Mark::Size(width, height))) => (width.into(), height.into()),
            ([side], _) => (entry.whole(side)?, entry.whole(side)?),
            ([width, height], _) => (entry.whole(width)?, entry.whole(height)?),
            _ => (1, 1),
        };
        let first = self.on_board(record.cell, entry)?;
        let (x, y) = self.frame.position(first);
        let is_valid = [width, height].iter().all(|side| (1..=MAX_SIDE.into()).contains(side));
        let last =
            self.on_board(self.frame.cell_at((x + width - 1, y + height - 1)).filter(|_| is_valid), entry)?;
        record.cell = Some(Cell::new(first.x.min(last.x), first.y.min(last.y)));
        record.size = Some((width as u8, height as u8));
        record.marks.truncate(1);
        Ok(())
    }

    fn cell(&self, paths: &[FieldPath], entry: Entry<'_>) -> Result<Option<Cell>, NodeError> {
        let cell = match (paths, entry.position(paths)?) {
            (_, Some(position)) => self.frame.cell_at(position),
            ([path], _) => match entry.require(path)?.text().parse() {
                Ok(named) => Some(named).filter(|&cell| self.frame.contains(cell)),
                Err(_) => self.frame.cell_of_index(entry.whole(path)? - self.mapping.first),
            },
            _ => return Ok(None),
        };
        self.on_board(cell, entry).map(Some)
    }

    fn on_board(&self, cell: Option<Cell>, entry: Entry<'_>) -> Result<Cell, NodeError> {
        cell.ok_or_else(|| {
            let Frame { width, height, .. } = self.frame;
            let title = self.mapping.sections[self.index].title();
            let cause = format!("this entry of `{title}` is off the board of {width} x {height}");
            entry.node.error(cause, "check the mapping's `cell`, `first`, `width` and `height`")
        })
    }

    fn set_id(
        &mut self,
        section: &Section,
        record: &mut Record,
        id: String,
        node: &Node,
    ) -> Result<(), NodeError> {
        if section.has_ids() {
            let kind = self.mapping.sections[self.index].kind;
            let key = (self.index, id.clone());
            match section.ids.iter().flatten().find(|(known, meaning)| *known == id && meaning != UNMAPPED) {
                Some((_, meaning)) => {
                    let error = |cause| node.error(format!("the meaning of the id {id:?} is wrong"), cause);
                    record.marks = parse_marks(meaning, kind, self.vocabulary).map_err(error)?;
                }
                None => _ = self.findings.unmapped.insert(key.clone()),
            }
            self.findings.ids.entry(key).or_default().push(record.cell);
        }
        record.id = Some(id);
        Ok(())
    }

    fn keep_list(&mut self, section: &Section, number: usize, list: &Node) {
        if let Some(models) = &mut self.findings.models {
            models.lists.entry((self.index, section.kind, number)).or_insert_with(|| list.clone());
        }
    }

    fn keep_entry(&mut self, section: &Section, id: &str, nodes: &[&Node]) {
        let Some(models) = &mut self.findings.models else { return };
        for id in [None, Some(id.into())] {
            let copies = || nodes.iter().copied().cloned().collect();
            models.entries.entry((self.index, section.kind, id)).or_insert_with(copies);
        }
    }
}
