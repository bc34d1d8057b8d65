//! Chooses the ids, on all of a game's layers, that give an edited cell its marks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cluefall_core::match3::{Level, Thing};
use cluefall_core::{Cell, Direction};
use cluefall_files::game::ElementKey;

use super::marks::Mark;
use super::record::Record;

/// A layer's ids, and its records as they are being changed.
pub(super) struct EditedLayer {
    /// The index of its section.
    pub index: usize,
    pub is_grid: bool,
    pub ids: Vec<(String, Vec<Mark>)>,
    pub records: Vec<Record>,
}

/// What a cell should be.
pub(super) struct CellTarget<'a> {
    pub cell: Cell,
    /// Every mark that is true of it, without those that a list section holds.
    pub marks: &'a [Mark],
    /// The thing that it has if no layer gives it one, unless the game spells that out.
    pub fill: Option<Thing>,
    pub level: &'a Level,
}

impl CellTarget<'_> {
    /// Whether an id with these marks would leave the cell as it should be.
    fn allows(&self, marks: &[Mark], is_grid: bool) -> bool {
        let is_hole = !self.level.has_cell(self.cell);
        let has_other_thing = !self.marks.iter().any(Mark::is_filler);
        marks.iter().all(|mark| match mark {
            _ if self.marks.contains(mark) => true,
            Mark::Cell | Mark::PortalIn(_) | Mark::PortalOut(_) => false,
            Mark::Key(ElementKey::Spawner | ElementKey::Exit) => false,
            Mark::Wall(side) => {
                is_grid && (is_hole || self.cell.step(*side).is_none_or(|it| !self.level.has_cell(it)))
            }
            _ => is_grid && (is_hole || mark.is_filler() && has_other_thing),
        })
    }

    /// The marks that the layers, other than the one at `except`, do not give yet.
    fn missing(&self, layers: &[EditedLayer], except: Option<usize>) -> Vec<&Mark> {
        let others = layers.iter().filter(|layer| Some(layer.index) != except);
        let here = others.flat_map(|layer| &layer.records).filter(|it| it.cell == Some(self.cell));
        let given: Vec<_> = here.flat_map(|it| &it.marks).collect();
        let usual = self.fill.map(ElementKey::Thing).into_iter().chain([ElementKey::Flow(Direction::Down)]);
        let usual: Vec<_> = usual.map(Mark::Key).collect();
        self.marks.iter().filter(|mark| !given.contains(mark) && !usual.contains(mark)).collect()
    }

    /// Changes the layers' records at the cell. Those that are still right stay.
    pub(super) fn apply(&self, layers: &mut [EditedLayer]) {
        let is_here = |record: &Record| record.cell == Some(self.cell);
        let record = |(id, marks): &(String, Vec<Mark>)| Record {
            id: Some(id.clone()),
            marks: marks.clone(),
            ..Record::at(self.cell)
        };
        for layer in layers.iter_mut() {
            layer.records.retain(|it| !is_here(it) || self.allows(&it.marks, layer.is_grid));
        }
        for at in (0..layers.len()).filter(|&at| layers[at].is_grid).collect::<Vec<_>>() {
            let missing = self.missing(layers, Some(layers[at].index));
            let layer = &mut layers[at];
            let own = layer.records.iter().find(|it| is_here(it)).and_then(|it| it.id.clone());
            let best =
                layer.ids.iter().filter(|(_, marks)| self.allows(marks, true)).min_by_key(|(id, marks)| {
                    let gives = marks.iter().filter(|mark| missing.contains(mark)).count();
                    let untrue = marks.iter().filter(|mark| !self.marks.contains(mark)).count();
                    // Of ids that do the same, the plainest: the one that leaves the cell to the other layers.
                    (Reverse(gives), own.as_ref() != Some(id), untrue, marks.len())
                });
            layer.records.retain(|it| !is_here(it));
            layer.records.extend(best.map(record));
        }
        loop {
            let missing = self.missing(layers, None);
            let lists = layers.iter().enumerate().filter(|(_, layer)| !layer.is_grid);
            let ids = lists.flat_map(|(at, layer)| layer.ids.iter().map(move |id| (at, id)));
            let gives = |marks: &[Mark]| marks.iter().filter(|mark| missing.contains(mark)).count();
            let useful = ids.filter(|(_, (_, marks))| gives(marks) > 0 && self.allows(marks, false));
            let Some((at, id)) = useful.min_by_key(|(_, (_, marks))| Reverse(gives(marks))) else { return };
            let added = record(id);
            layers[at].records.push(added);
        }
    }
}

/// Names each portal of a board: as the layers already do at one of its ends, or else by a name that is free.
pub(super) fn portal_names(level: &Level, layers: &[EditedLayer]) -> BTreeMap<Cell, String> {
    let name_of = |mark: &Mark| {
        if let Mark::PortalIn(name) | Mark::PortalOut(name) = mark { Some(name.clone()) } else { None }
    };
    let records = || layers.iter().flat_map(|layer| &layer.records);
    let at = |cell: Cell| records().filter(move |it| it.cell == Some(cell)).flat_map(|it| &it.marks);
    let mut names = BTreeMap::<Cell, String>::new();
    for may_be_new in [false, true] {
        for (&from, &to) in &level.portals {
            let entrance = at(from).filter(|mark| matches!(mark, Mark::PortalIn(_)));
            let exit = at(to).filter(|mark| matches!(mark, Mark::PortalOut(_)));
            let any =
                layers.iter().flat_map(|it| &it.ids).flat_map(|(_, marks)| marks).filter(|_| may_be_new);
            let free = entrance
                .chain(exit)
                .chain(any)
                .filter_map(name_of)
                .find(|it| names.values().all(|used| used != it));
            if let Some(name) = free {
                names.entry(from).or_insert(name);
            }
        }
    }
    names
}
