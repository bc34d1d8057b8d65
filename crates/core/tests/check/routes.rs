//! The problems of walkers and routes.

use cluefall_core::match3::{Goal, Level};

use crate::{EASY, OPEN, cell, check, library, message, name};

/// An open board with this as its last row, and a route along that.
fn along(row: &str) -> Level {
    let mut level = library("plain", &[OPEN[0], OPEN[0], OPEN[0], row], Goal::Deliver(name("walker"), 1));
    level.routes.push(["a4", "b4", "c4", "d4", "e4"].map(cell).into());
    level
}

#[test]
fn a_walker_gets_past_whatever_can_be_removed() {
    check(&along("walker . . . ."), &[]);
    check(&along("walker x1 x3 i ."), &[]);
    check(&along("s1 walker . . ."), &[]);
    let mut two = along("walker walker . . .");
    two.goals = vec![Goal::Deliver(name("walker"), 2)];
    check(&two, &[]);
}

#[test]
fn what_never_goes_blocks_a_route() {
    let mut stone = along("walker . s1 . .");
    check(&stone, &["error blocked-route a4 c4"]);
    let words = "the walker at a4 never gets home, since nothing can remove the stone at c4";
    assert_eq!(message(&stone), format!("lead 1 walker home: {words}"));
    stone.goals = vec![EASY];
    check(&stone, &["warning blocked-route a4 c4"]);
    stone.tiles[cell("c1")].thing = "*".parse().unwrap();
    check(&stone, &[]);

    let mut gated = along("walker . . . .");
    gated.tiles[cell("e4")].over = "gate".parse().ok();
    check(&gated, &["error blocked-route a4 e4"]);
    assert!(message(&gated).ends_with("since only keys harm the gate at e4, and the level has none"));
}

#[test]
fn a_walker_needs_a_route_and_a_route_a_walker() {
    let mut apart = along("walker . . . .");
    apart.routes[0].remove(0);
    check(&apart, &["error no-route a4", "warning no-walker b4 c4 d4 e4"]);
    apart.goals = vec![EASY];
    check(&apart, &["warning no-route a4", "warning no-walker b4 c4 d4 e4"]);
    apart.conveyors.push(["a4", "b4"].map(cell).into());
    check(&apart, &[]);
}
