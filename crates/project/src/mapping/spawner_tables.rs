//! Spawner tables, which weigh all that a spawner gives. Their colours become regions, and their other things drops.

use std::collections::BTreeMap;

use cluefall_core::Cell;
use cluefall_core::match3::{Level, Region, SpawnerDrop, Thing, Weights};
use cluefall_files::mapping::{EntryField, Section};

use super::lists::{cells_of, color_records, on_scale_of, weights_of};
use super::record::Record;

/// Whether a section's spawners have tables, of their own or by key.
pub(super) fn has_tables(spawners: &Section) -> bool {
    spawners.things.is_some() || spawners.fields.contains_key(&EntryField::Table)
}

/// Gives a board, which has its colours and regions, the tables of its spawners.
pub(super) fn put_tables(
    level: &mut Level,
    section: &Section,
    spawners: &[Record],
    tables: &[Record],
) -> Result<(), String> {
    let mut regions: Vec<Region> = Vec::new();
    let mut drops: Vec<SpawnerDrop> = Vec::new();
    for spawner in spawners {
        let cell = cells_of(level, section, spawner)[0];
        let things = match tables.iter().find(|table| table.table == spawner.table) {
            Some(table) => &table.things,
            None if spawner.table.is_empty() => &spawner.things,
            None => {
                return Err(format!(
                    "the spawner at {cell} has the table `{}`, which the level lacks",
                    spawner.table
                ));
            }
        };
        if let Some(colors) = weights_of(things).filter(|it| !are_alike(it, level.colors_at(cell))) {
            level.regions.iter_mut().for_each(|region| _ = region.cells.remove(&cell));
            match regions.iter_mut().find(|region| region.colors == colors) {
                Some(region) => _ = region.cells.insert(cell),
                None => regions.push(Region::new([cell], colors)),
            }
        }
        for (thing, chance) in
            shares(things).into_iter().filter(|(thing, _)| !matches!(thing, Thing::Piece(_) | Thing::Random))
        {
            // Rounded down, so that the chances never add up to more than 1.
            let chance = (chance * 1e4 + 1e-9).floor() / 1e4;
            match drops.iter_mut().find(|drop| (drop.thing, drop.chance) == (thing, chance)) {
                Some(drop) => _ = drop.at.insert(cell),
                None => drops.push(SpawnerDrop::new([cell], thing, chance)),
            }
        }
    }
    level.regions.retain(|region| !region.cells.is_empty());
    level.regions.extend(regions);
    level.drops.extend(drops);
    Ok(())
}

fn are_alike(a: &Weights, b: &Weights) -> bool {
    let most = b.iter().map(|(_, weight)| weight).fold(0.0, f64::max);
    a.iter().chain(b.iter()).all(|(color, _)| (a[color] - b[color] / most).abs() < 1e-9)
}

/// Each thing's share of a table.
fn shares(things: &[Record]) -> BTreeMap<Thing, f64> {
    let weights = || {
        things.iter().filter_map(|it| Some((it.thing()?, it.amount.unwrap_or(1.0)))).filter(|it| it.1 > 0.0)
    };
    let total: f64 = weights().map(|(_, weight)| weight).sum();
    let mut shares = BTreeMap::new();
    weights().for_each(|(thing, weight)| *shares.entry(thing).or_default() += weight / total);
    shares
}

/// Whether a drop is one that a table can hold.
pub(super) fn fits_table(drop: &SpawnerDrop) -> bool {
    drop.every.is_none() && drop.cap.is_none()
}

/// The table of a spawner, with weights that add up to 1.
fn table_at(level: &Level, cell: Cell) -> Vec<Record> {
    let drops = level.drops.iter().filter(|drop| fits_table(drop) && drop.at.contains(&cell));
    let mut things: Vec<_> =
        drops.map(|drop| Record::of_thing(level, drop.thing, Some(drop.chance))).collect();
    let rest = 1.0 - things.iter().filter_map(|it| it.amount).sum::<f64>();
    let colors = level.colors_at(cell);
    let total: f64 = colors.iter().map(|(_, weight)| weight).sum();
    if rest > 1e-3 {
        let share = |it: Record| Record { amount: it.amount.map(|weight| weight / total * rest), ..it };
        things.splice(..0, color_records(level, colors).into_iter().map(share));
    }
    things
}

fn is_same_table(a: &[Record], b: &[Record]) -> bool {
    let [a, b] = [a, b].map(shares);
    // A drop's chance was rounded when it was read, and the colours share what the drops leave.
    let tolerance = |thing: &Thing| if matches!(thing, Thing::Piece(_)) { 5e-4 } else { 1e-4 };
    a.keys().eq(b.keys()) && a.iter().all(|(thing, share)| (share - b[thing]).abs() < tolerance(thing))
}

/// The records of a board's spawners and of its tables. A table that is still right stays, and so does one that no
/// spawner used.
pub(super) fn spawners_and_tables(
    level: &Level,
    section: &Section,
    old_spawners: &[Record],
    old_tables: &[Record],
) -> (Vec<Record>, Vec<Record>) {
    let old_at = |cell| old_spawners.iter().find(|it| cells_of(level, section, it) == [cell]);
    let mut spawners: Vec<_> = level.spawners.iter().flatten().map(|&cell| Record::at(cell)).collect();
    if !has_tables(section) {
        return (spawners, Vec::new());
    }
    let mut tables: Vec<Record> = old_tables.into();
    let mut settled = Vec::new();
    for is_last_pass in [false, true] {
        for spawner in spawners.iter_mut().filter(|it| it.table.is_empty() && it.things.is_empty()) {
            let Some(cell) = spawner.cell else { continue };
            let wanted = table_at(level, cell);
            let old = old_at(cell);
            if section.things.is_some() {
                let model = old.or(old_spawners.first()).map_or(&[][..], |it| &it.things);
                spawner.things =
                    if is_same_table(model, &wanted) { model.into() } else { on_scale_of(model, wanted) };
                continue;
            }
            let own = tables.iter().position(|table| old.is_some_and(|old| old.table == table.table));
            let is_right = |&at: &usize| is_same_table(&tables[at].things, &wanted);
            let at = match own.filter(is_right).or_else(|| (0..tables.len()).find(is_right)) {
                Some(at) => at,
                None if !is_last_pass => continue,
                None => {
                    let things =
                        on_scale_of(tables.get(own.unwrap_or(0)).map_or(&[], |it| &it.things), wanted);
                    let at = own.filter(|at| !settled.contains(at)).unwrap_or(tables.len());
                    if at == tables.len() {
                        let mut keys = (tables.len()..).map(|number| number.to_string());
                        let table =
                            keys.find(|key| tables.iter().all(|it| it.table != *key)).unwrap_or_default();
                        tables.push(Record { table, ..Record::default() });
                    }
                    tables[at].things = things;
                    at
                }
            };
            settled.push(at);
            spawner.table = tables[at].table.clone();
        }
    }
    (spawners, tables)
}
