//! Gives a generated level what its things need: liquid, the drops that keep them coming, and what opens them.

use std::collections::BTreeSet;

use cluefall_core::match3::{
    ColorRule, Effect, Element, Goal, Hit, Item, Level, Place, Role, Slot, SpawnerDrop,
};
use cluefall_core::{Area, Cell};

use super::items::{can_take, colors_for, paint};
use super::mechanic::Mechanic;
use super::traits::{dropped_special, liquid_change, opener};

/// The usual chance of a drop in percent: for most pieces, those that open others, and those that match only each other.
const PIECE_PERCENT: u32 = 4;
const OPENER_PERCENT: u32 = 10;
const SELF_MATCHING_PERCENT: u32 = 30;
const MAX_OPENERS: u32 = 3;
/// Liquid starts this part of the board's height from the edge that it moves away from.
const LIQUID_DIVISOR: u8 = 4;

/// Gives a dry board some liquid for an element that raises or lowers it.
pub(super) fn add_liquid(level: &mut Level, element: &Element) {
    let height = level.tiles.height();
    match liquid_change(element) {
        _ if level.liquid > 0 => {}
        0 => {}
        1.. => level.liquid = height / LIQUID_DIVISOR,
        _ => level.liquid = height - height / LIQUID_DIVISOR,
    }
}

/// The spawners at each height to which things of an element can bring the liquid.
fn spawners_for(level: &Level, element: &Element) -> BTreeSet<Cell> {
    let heights = match liquid_change(element) {
        0 => level.liquid..=level.liquid,
        1.. => level.liquid..=level.tiles.height(),
        _ => 0..=level.liquid,
    };
    heights.flat_map(|rows| level.paths_with_liquid(rows).spawners).collect()
}

fn is_dropped(level: &Level, element: &Element) -> bool {
    level.drops.iter().any(|drop| drop.thing.element() == Some(element.name))
}

/// Whether a spawner can give it without being blocked, or the level lost.
fn can_drop(element: &Element) -> bool {
    let loses_there = element.all_effects().any(|effect| *effect == Effect::Lose { at: Place::Spawner });
    element.slot == Slot::Middle && element.falls && !loses_there && !element.is_hurt_by(Hit::NextWave)
}

/// A usual chance scaled by `percent`, in whole thousandths so that a level's file shows it in few digits.
fn chance(usual_percent: u32, percent: u8) -> f64 {
    f64::from(usual_percent * u32::from(percent) / 10) / 1000.0
}

fn add_drop(level: &mut Level, at: BTreeSet<Cell>, item: Item, chance: f64, cap: Option<u32>) {
    if !at.is_empty() {
        let mut drop = SpawnerDrop::new(at, item.into(), chance);
        drop.cap = cap;
        level.drops.push(drop);
    }
}

/// Lets the spawners replace a placed piece or deliverable, up to as many as are painted.
pub(super) fn keep_coming(level: &mut Level, element: &Element, item: Item, percent: u8) {
    let painted: Vec<Cell> = Mechanic::Element(element.name).cells(level).collect();
    let must_go =
        level.goals.iter().any(|goal| matches!(*goal, Goal::Clear(name) if element.is_called(name)));
    if painted.is_empty() || is_dropped(level, element) || !can_drop(element) {
        return;
    }
    let mut spawners = spawners_for(level, element);
    let cap = Some(painted.len() as u32);
    match element.role {
        Role::Deliverable => {
            spawners.retain(|spawner| painted.iter().any(|cell| cell.x == spawner.x));
            // The goal makes it owed, so it needs no chance.
            add_drop(level, spawners, item, 0.0, cap);
        }
        _ if must_go => {}
        _ if element.color == ColorRule::Itself => {
            add_drop(level, spawners, item, chance(SELF_MATCHING_PERCENT, percent), None)
        }
        _ => add_drop(level, spawners, item, chance(PIECE_PERCENT, percent), cap),
    }
}

/// Adds what damages the painted things of an element that no move can hurt: as a drop if it falls, and else on the
/// board, one for each layer.
pub(super) fn add_openers(level: &mut Level, element: &Element, percent: u8, kept: &BTreeSet<Cell>) {
    let mechanic = Mechanic::Element(element.name);
    let opener = opener(level, element).or_else(|| dropped_special(level, element));
    let Some(opener) = opener.filter(|it| !is_dropped(level, it)) else { return };
    let Some(amount) = mechanic.amount_in(level) else { return };
    let item = Item::new(opener.name).with_color(colors_for(level, &opener)[0]);
    if can_drop(&opener) {
        return add_drop(
            level,
            level.paths().spawners,
            item,
            chance(OPENER_PERCENT, percent),
            Some(MAX_OPENERS),
        );
    }
    let painted = Mechanic::Element(opener.name);
    let spawners = level.paths().spawners;
    let middle = (i32::from(level.tiles.width()) - 1, i32::from(level.tiles.height()) - 1);
    let mut cells: Vec<Cell> =
        level.cells().filter(|it| !kept.contains(it) && !spawners.contains(it)).collect();
    cells.sort_by_key(|cell| {
        ((2 * i32::from(cell.y) - middle.1).abs(), (2 * i32::from(cell.x) - middle.0).abs())
    });
    for cell in cells {
        let is_apart = !cell.neighbors().chain([cell]).any(|next| painted.is_at(level, next));
        let is_free = is_apart && can_take(level, cell, &opener) && !Mechanic::Conveyor.is_at(level, cell);
        if is_free && painted.cells(level).count() < amount.layers.into() {
            match opener.large {
                true => level.put_large(Area::new(cell, cell), item),
                false => paint(level, cell, &opener, item),
            }
        }
    }
}
