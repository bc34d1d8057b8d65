//! The finer points of effects on small boards, with the expected result written out. The naive engine plays each too.

use cluefall_core::match3::built_in::STONE;
use cluefall_core::match3::{Cause, Event, Goal, Large};

use crate::lockstep::Lockstep;
use crate::mechanics::{after, cell, change_rules, level_with, rows};

#[test]
fn a_carried_special_fires_by_its_own_colour() {
    let painter = r#""painter": (extends: "bomb", on_removed: [Blast(area: OwnColor)])"#;
    for (cargo, expected) in [("@", "_ _ _ g _ _"), ("painter:g", "_ _ r _ r _")] {
        let mut level = level_with(painter, &format!("f {cargo} r g r s1"));
        level.goals = vec![Goal::Clear(STONE)];
        let pair = |second| format!(r#"(first: "flyer", second: "{second}", effects: [Fly(carry: true)])"#);
        change_rules(&mut level, &format!("combinations: [{}, {}]", pair("rainbow"), pair("painter")));
        assert_eq!(rows(&after(&level, "a1-b1")), expected);
    }
}

#[test]
fn a_step_from_a_large_thing_leaves_out_its_own_cells() {
    let ram = r#""ram": (large: true, on_timer: [Blast(area: Step(Right))])"#;
    let mut level = level_with(ram, "| ram ram s1 s1");
    level.put_large("b1:c1".parse().unwrap(), "ram".parse().unwrap());
    assert_eq!(rows(&after(&level, "a1")), "_ ram ram _ s1");
}

#[test]
fn a_large_thing_takes_the_whole_place_of_the_one_that_puts_it() {
    for trigger in ["on_hit", "on_removed"] {
        let cocoon = format!(r#""cocoon": (large: true, {trigger}: [Put(things: ["chest:3"], area: Here)])"#);
        let mut level = level_with(&cocoon, "- cocoon cocoon");
        level.put_large("b1:c1".parse().unwrap(), "cocoon".parse().unwrap());
        let chest = Large::new("b1:c1".parse().unwrap(), "chest:3".parse().unwrap());
        assert_eq!(after(&level, "a1").large, [chest]);
    }
}

#[test]
fn a_thing_that_is_replaced_does_not_heal_what_took_its_place() {
    let snail = r#""snail": (layers: 5, on_timer: [
        Heal(layers: 1),
        Put(things: ["snail:1"], area: Step(Right), onto: Element("snail")),
    ])"#;
    assert_eq!(rows(&after(&level_with(snail, "| snail:2 snail:2"), "a1")), "_ snail:3 snail:1");
}

#[test]
fn a_treasure_that_a_large_underlay_has_left_bare_is_collected_by_the_next_wave() {
    let puddle = r#""puddle": (slot: Under, large: true, hurt_by: [], on_timer: [
        Put(things: ["jelly"], area: Here, count: 1),
    ])"#;
    let mut level = level_with(puddle, "| | s1 s1");
    level.put_large("c1:d1".parse().unwrap(), "puddle".parse().unwrap());
    level.treasures = vec!["c1".parse().unwrap(), "d1".parse().unwrap()];
    assert_eq!([after(&level, "a1").treasures.len(), after(&level, "a1 b1").treasures.len()], [2, 1]);
}

#[test]
fn a_piece_that_is_hit_and_then_converted_names_what_hit_it() {
    let elements = r#""tough": (extends: "piece", role: Piece, hurt_by: [Match]),
        "wand": (extends: "rainbow", on_removed: [Blast(area: Row), Convert(area: Row, into: ["tough"])])"#;
    let frames = Lockstep::new(&level_with(elements, "wand r"), 0).play("a1".parse().unwrap());
    let removed =
        Event::Removed { cell: cell("b1"), thing: "tough:r".parse().unwrap(), cause: Cause::Blast(0) };
    assert!(frames.iter().any(|frame| frame.events.contains(&removed)));
}
