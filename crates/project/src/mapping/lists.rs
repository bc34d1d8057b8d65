//! Turns the records of a list section into parts of a board, and back.

use cluefall_core::match3::{Goal, Level, Region, SpawnerDrop, Thing, Wall, Weights};
use cluefall_core::{Area, Cell};
use cluefall_files::mapping::{EntryField, Section, SectionKind};

use super::marks::Mark;
use super::record::Record;

/// Adds a section's records to a board that has its cells and its spawners.
pub(super) fn put_records(level: &mut Level, section: &Section, records: &[Record]) -> Result<(), String> {
    if section.kind == SectionKind::Colors {
        level.colors = weights_of(records).unwrap_or(level.colors);
        return Ok(());
    }
    for record in records.iter().filter(|it| !section.has_ids() || !it.marks.is_empty()) {
        let cells = cells_of(level, section, record);
        match (section.kind, &record.marks[..], &cells[..], record.to) {
            (SectionKind::Large, [mark], ..) => match (record.area(), mark.large(level)) {
                (Some(area), Some(item)) => level.put_large(area, item),
                (area, _) => level.treasures.extend(area),
            },
            (SectionKind::Goals, &[Mark::Goal(goal)], ..) if record.amount != Some(0.0) => {
                level.goals.push(goal.with_count(record.amount.unwrap_or_default().round() as u32));
            }
            (SectionKind::Regions, ..) => {
                level.regions.extend(weights_of(&record.things).map(|it| Region::new(cells, it)))
            }
            (SectionKind::Drops, ..) => {
                let at = if cells.is_empty() { level.paths().spawners } else { cells.into_iter().collect() };
                let mut drop =
                    SpawnerDrop::new(at, record.thing().unwrap_or_default(), record.amount.unwrap_or(0.0));
                drop.every = record.every;
                drop.cap = record.cap;
                level.drops.push(drop);
            }
            (SectionKind::Queues, _, &[cell], _) if record.things.iter().any(|it| it.thing().is_some()) => {
                level.queues.entry(cell).or_default().extend(record.things.iter().filter_map(Record::thing));
            }
            (SectionKind::Portals, _, &[from], Some(to)) if level.portals.insert(from, to).is_some() => {
                return Err(format!("two portals lead from {from}"));
            }
            (SectionKind::Walls, _, &[a], Some(b)) => {
                level.walls.insert(
                    Wall::between(a, b)
                        .ok_or_else(|| format!("the wall {a}-{b} is not between neighbours"))?,
                );
            }
            (SectionKind::Conveyors, _, [_, ..], _) => level.conveyors.push(cells),
            (SectionKind::Routes, _, [_, ..], _) => level.routes.push(cells),
            _ => {}
        }
    }
    Ok(())
}

/// A record's cells. Where it gives only columns, they are the top cells of those.
pub(super) fn cells_of(level: &Level, section: &Section, record: &Record) -> Vec<Cell> {
    let by_column = |part: &Section| !part.paths(EntryField::Column).is_empty();
    let is_by_column = by_column(section) || section.cells.as_deref().is_some_and(by_column);
    let top = |cell: Cell| level.cells().find(|it| it.x == cell.x).filter(|_| is_by_column).unwrap_or(cell);
    record.all_cells().map(top).collect()
}

/// The colours among some records, the commonest with a weight of 1, unless there are none.
pub(super) fn weights_of(records: &[Record]) -> Option<Weights> {
    let mut weights = Weights::default();
    for record in records {
        if let Some(Thing::Piece(color)) = record.thing() {
            weights[color] += record.amount.unwrap_or(1.0);
        }
    }
    let most = weights.iter().map(|(_, weight)| weight).reduce(f64::max)?;
    weights.iter().for_each(|(color, weight)| weights[color] = weight / most);
    Some(weights)
}

pub(super) fn color_records(level: &Level, weights: &Weights) -> Vec<Record> {
    weights.iter().map(|(color, weight)| Record::of_thing(level, Thing::Piece(color), Some(weight))).collect()
}

/// Scales weights so that most of those in `old` stay as they are. They are whole numbers if the old ones were.
pub(super) fn on_scale_of(old: &[Record], mut records: Vec<Record>) -> Vec<Record> {
    let weight = |record: &Record| record.amount.unwrap_or(1.0);
    let ratio = |new: &Record| old.iter().find(|it| it.marks == new.marks).map(|it| weight(it) / weight(new));
    let ratios: Vec<_> = records.iter().filter_map(ratio).filter(|&it| it > 0.0).collect();
    let votes = |ratio: &f64| ratios.iter().filter(|other| (*other / ratio - 1.0).abs() < 1e-6).count();
    let most = |records: &[Record]| {
        records.iter().map(weight).reduce(f64::max).filter(|&it| it > 0.0).unwrap_or(1.0)
    };
    let mut scale = ratios.iter().copied().rev().max_by_key(votes).unwrap_or(most(old) / most(&records));
    let is_whole = old.iter().all(|it| weight(it).fract() == 0.0);
    let total: f64 = records.iter().map(weight).sum();
    let is_exact = |scale: f64| {
        records
            .iter()
            .map(|it| weight(it) * scale)
            .all(|it| it >= 0.5 && (it.round() - it).abs() < (1e-3 * total * scale).min(0.02 * it))
    };
    while is_whole && scale * total < 1e6 && !is_exact(scale) {
        scale *= 10.0;
    }
    for record in &mut records {
        record.amount =
            Some(if is_whole { (weight(record) * scale).round() } else { weight(record) * scale });
    }
    records
}

/// The records that give a board what a section is about. `old` are those that it has, for the scale of weights.
pub(super) fn records_of(level: &Level, section: &Section, old: &[Record]) -> Vec<Record> {
    let pair = |(from, to): (Cell, Cell)| Record { to: Some(to), ..Record::at(from) };
    let rectangle = |area: Area, mark: Mark| Record {
        size: Some((area.width() as u8, area.height() as u8)),
        marks: vec![mark],
        ..Record::at(area.first())
    };
    match section.kind {
        SectionKind::Large => {
            let large = level.large.iter().map(|it| rectangle(it.area, Mark::of_thing(level, it.item)));
            large.chain(level.treasures.iter().map(|&area| rectangle(area, Mark::Treasure))).collect()
        }
        SectionKind::Goals => level.goals.iter().map(|&goal| goal_record(level, goal)).collect(),
        SectionKind::Colors => on_scale_of(old, color_records(level, &level.colors)),
        SectionKind::Regions => {
            let region = |region: &Region| {
                let same = old.iter().find(|it| it.all_cells().any(|cell| region.cells.contains(&cell)));
                let model = same.or(old.first()).map_or(&[][..], |it| &it.things);
                Record {
                    things: on_scale_of(model, color_records(level, &region.colors)),
                    ..Record::of_cells(&region.cells)
                }
            };
            level.regions.iter().map(region).collect()
        }
        SectionKind::Drops => level
            .drops
            .iter()
            .filter(|drop| !drop.at.is_empty())
            .flat_map(|drop| drop_records(level, section, drop))
            .collect(),
        SectionKind::Queues => {
            let things =
                |queue: &[Thing]| queue.iter().map(|&thing| Record::of_thing(level, thing, None)).collect();
            level
                .queues
                .iter()
                .map(|(&cell, queue)| Record { things: things(queue), ..Record::at(cell) })
                .collect()
        }
        SectionKind::Portals => level.portals.clone().into_iter().map(pair).collect(),
        SectionKind::Walls => {
            let as_listed = |(a, b)| {
                old.iter().find(|it| (it.cell, it.to) == (Some(b), Some(a))).map_or((a, b), |_| (b, a))
            };
            level.walls.iter().map(|wall| pair(as_listed(wall.cells()))).collect()
        }
        SectionKind::Conveyors => level.conveyors.iter().map(Record::of_cells).collect(),
        SectionKind::Routes => level.routes.iter().map(Record::of_cells).collect(),
        _ => Vec::new(),
    }
}

/// A goal to clear all of something counts the cells that have it.
pub(super) fn goal_record(level: &Level, goal: Goal) -> Record {
    let count = match goal {
        Goal::Clear(name) => {
            let is_target = |cell: &Cell| {
                level.tiles[*cell]
                    .items()
                    .any(|(_, it)| level.element(it.element).is_some_and(|it| it.is_called(name)))
            };
            level.cells().filter(is_target).count().max(1) as u32
        }
        _ => goal.count().unwrap_or(level.treasures.len().max(1) as u32),
    };
    Record { marks: vec![Mark::Goal(goal.with_count(0))], amount: Some(count.into()), ..Record::default() }
}

fn drop_records(level: &Level, section: &Section, drop: &SpawnerDrop) -> Vec<Record> {
    let record =
        Record { every: drop.every, cap: drop.cap, ..Record::of_thing(level, drop.thing, Some(drop.chance)) };
    if [EntryField::Cell, EntryField::Column].iter().any(|field| section.fields.contains_key(field)) {
        return drop.at.iter().map(|&cell| Record { cell: Some(cell), ..record.clone() }).collect();
    }
    let listed = section.cells.as_ref().map(|_| Record::of_cells(&drop.at).cells);
    vec![Record { cells: listed.unwrap_or_default(), ..record }]
}
