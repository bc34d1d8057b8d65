//! The problems of liquid, at each height that it can have.

use cluefall_core::match3::{Game, Goal, SpawnerDrop};

use crate::{EASY, OPEN, cell, check, library, message, name};

#[test]
fn a_deliverable_may_need_the_liquid_to_rise_as_far_as_the_bottles_take_it() {
    // With no slides the ingredient stays in its column, whose only exit is at the top.
    let shaft = |top| {
        let mut level =
            library("collapse", &[top, OPEN[0], ". . . . i"], Goal::Deliver(name("ingredient"), 1));
        level.rules.slide = false;
        level.exits = Some([cell("e1")].into());
        level
    };
    check(&shaft(OPEN[0]), &["error no-exit e3"]);
    check(&shaft("bottle bottle . . ."), &["error no-exit e3"]);
    check(&shaft("bottle bottle bottle . ."), &[]);
    let mut dropped = shaft(OPEN[0]);
    dropped.drops.push(SpawnerDrop::new([cell("a1")], "bottle".parse().unwrap(), 0.1));
    check(&dropped, &[]);
}

#[test]
fn a_queue_counts_if_its_cell_becomes_a_spawner() {
    for (top, expected) in [(OPEN[0], &["warning not-a-spawner a2"][..]), ("bottle . . . .", &[])] {
        let mut level = library("classic", &[top, OPEN[0]], EASY);
        level.queues.insert(cell("a2"), vec!["r".parse().unwrap()]);
        check(&level, expected);
    }
}

#[test]
fn liquid_over_blocked_spawners_leaves_cells_unfilled() {
    let floor = |top| library("plain", &[top, ". . . .", ". . . .", "s1 s1 s1 s1"], EASY);
    check(&floor("bottle . . ."), &[]);
    let rising = floor("bottle . . bottle");
    check(&rising, &["warning liquid-unfilled a3 b3 c3 d3"]);
    assert_eq!(message(&rising), "with 2 rows of liquid, no new piece reaches a3, b3, c3 and d3");
    let mut still = floor(". . . .");
    still.liquid = 2;
    check(&still, &["warning liquid-unfilled a3 b3 c3 d3"]);
}

#[test]
fn a_flow_loop_that_only_liquid_makes_is_a_warning() {
    let mut level = library("classic", &[". . . .", ". . . .", ". bottle . bottle"], EASY);
    level.portals.insert(cell("a2"), cell("a3"));
    check(&level, &["warning flow-loop a2 a3"]);
    assert!(message(&level).starts_with("with 2 rows of liquid, the flow goes round"));
}

#[test]
fn a_drop_is_no_supply_where_only_higher_liquid_would_make_a_spawner() {
    let mut level = library("plain", &["s1 . . .", "_ . . ."], Goal::Break(name("bottle"), 1));
    level.rules.refill_under_blockers = true;
    level.drops.push(SpawnerDrop::new([cell("a2")], "bottle".parse().unwrap(), 1.0));
    check(&level, &["error too-few", "warning not-a-spawner a2"]);
    let refill = Game::new(&level, 0).unwrap().position().tiles[cell("a2")].thing;
    assert_eq!(refill.element(), Some(name("piece")));
}
