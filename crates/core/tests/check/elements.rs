//! The problems that follow from the traits and effects of elements that are not built in.

use cluefall_core::match3::{
    Color, Effect, Element, Goal, Hit, Item, Level, Onto, Region, SpawnerDrop, Weights, Zone,
};

use crate::{EASY, OPEN, cell, check, library, message, name};

/// An open board of 5 x 4, with this as its last row.
fn above(row: &str, goal: Goal) -> Level {
    library("plain", &[OPEN[0], OPEN[0], OPEN[0], row], goal)
}

fn define(level: &mut Level, text: &str, change: impl FnOnce(&mut Element)) {
    let mut element = Element::new(name(text));
    change(&mut element);
    level.rules.set_element(element);
}

fn drop(level: &mut Level, token: &str, chance: f64) {
    level.drops.push(SpawnerDrop::new([cell("c1")], token.parse().unwrap(), chance));
}

#[test]
fn a_gate_needs_a_key_for_each_layer() {
    let gated = |row, goal| {
        let mut level = above(row, goal);
        level.tiles[cell("a4")].over = "gate:2".parse().ok();
        level
    };
    let clear = Goal::Clear(name("gate"));
    let mut keyless = gated(OPEN[0], clear);
    check(&keyless, &["error missing-element a4"]);
    assert_eq!(message(&keyless), "clear all gates: only keys harm the gate at a4, and the level has none");
    let one_key = gated(". . . . key", clear);
    assert!(message(&one_key).ends_with("and the level has enough for only 1 of 2 layers"));
    check(&gated(". . key . key", clear), &[]);
    drop(&mut keyless, "key", 0.1);
    check(&keyless, &[]);

    check(&gated(OPEN[0], EASY), &["warning missing-element a4"]);
    let mut over_jelly = gated(OPEN[0], Goal::Clear(name("jelly")));
    over_jelly.tiles[cell("a4")].set_jelly(1);
    check(&over_jelly, &["error missing-element a4"]);
    assert!(message(&over_jelly).contains("only keys harm the gate over the jelly at a4"));
}

#[test]
fn a_key_behind_its_own_gate_opens_nothing() {
    let mut level = above("key . . . .", Goal::Clear(name("gate")));
    level.tiles[cell("a4")].over = "gate:1".parse().ok();
    check(&level, &["error missing-element a4"]);
    assert!(message(&level).ends_with("and none of them can ever do so"));
}

#[test]
fn what_others_put_or_credit_counts_toward_a_goal() {
    for (maker, made) in [("pot", "gourd"), ("hive", "honey"), ("catapult", "crate")] {
        let goal = Goal::Break(name(made), 500);
        check(&above(&format!(". . {maker} . ."), goal), &[]);
        let bare = above(OPEN[0], goal);
        check(&bare, &["error too-few"]);
        assert!(bare.problems()[0].help.contains(maker));
    }
    let gifts = |count| above("gift . . . gift", Goal::Fire(name("bomb"), count));
    check(&gifts(2), &[]);
    check(&gifts(3), &["error too-few"]);
}

#[test]
fn a_maker_that_nothing_can_hit_makes_nothing() {
    let rows = [". . . . # #", ". . . . # #", ". . . . # hive"];
    check(&library("plain", &rows, Goal::Break(name("honey"), 1)), &["error too-few"]);
}

#[test]
fn merging_takes_three_for_each() {
    let seeds = |count, goal| {
        let mut level = library("plain", &OPEN, goal);
        level.queues.insert(cell("c1"), vec!["seed".parse().unwrap(); count]);
        level
    };
    check(&seeds(9, Goal::Break(name("flower"), 1)), &[]);
    check(&seeds(8, Goal::Break(name("flower"), 1)), &["error too-few"]);
    check(&above("seed . seed . .", Goal::Clear(name("seed"))), &["error out-of-reach a4 c4"]);
}

#[test]
fn wild_pieces_regions_and_recolouring_supply_a_colour() {
    let white = Goal::Collect(Color::White, 2);
    check(&above("w . . w .", white), &["error no-blast"]);
    check(&above("w . joker . w", white), &[]);

    let mut level = library("plain", &OPEN, Goal::Collect(Color::White, 50));
    level.regions.push(Region::new(["a4", "b4", "c4"].map(cell), Weights::even(8)));
    assert!(message(&level).ends_with("at most 3 white can ever appear"));
    level.regions[0].cells.insert(cell("a1"));
    check(&level, &[]);

    check(&above("dye:w . . . .", Goal::Collect(Color::White, 50)), &[]);
}

#[test]
fn a_thing_that_one_colour_hurts_needs_that_colour() {
    let with = |token: &str| {
        let mut level = library("plain", &OPEN, Goal::Clear(token.parse::<Item>().unwrap().element));
        level.put_large("a4:b4".parse().unwrap(), token.parse().unwrap());
        level
    };
    check(&with("curtain"), &[]);
    check(&with("curtain:w"), &["error missing-color a4"]);
    check(&with("rack"), &[]);
    check(&with("rack:rw"), &["error out-of-reach a4"]);
}

#[test]
fn conveyors_moves_and_damage_bring_things_into_reach() {
    let island = |token: &str| {
        let last = format!(". . . . # {token}");
        library("plain", &[". . . . # #", ". . . . # #", &last], Goal::Clear(name(token)))
    };
    let mut carried = island("crate");
    check(&carried, &["error out-of-reach f3"]);
    carried.conveyors.push(vec![cell("d3"), cell("f3")]);
    check(&carried, &[]);

    let mut jumping = island("flea");
    define(&mut jumping, "flea", |it| {
        it.on_timer = vec![Effect::Move { area: Zone::Row, onto: Onto::Plain }]
    });
    check(&jumping, &[]);

    let chain = [". . . # # #", ". . . # # #", ". . . chain chain chain"];
    let mut level = library("plain", &chain, Goal::Clear(name("chain")));
    level.spawners = Some(["a1", "b1", "c1"].map(cell).into());
    check(&level, &[]);
}

#[test]
fn the_switches_change_what_is_in_reach() {
    let mut level = library("plain", &[". . . . .", ". . . . .", "s1 s1 s1 s1 s1", "_ _ _ _ _"], EASY);
    check(&level, &["warning never-fills a4 b4 c4 d4 e4"]);
    level.rules.refill_under_blockers = true;
    check(&level, &[]);

    let mut level = library("plain", &[". . . - # . tuft", ". . . . # # #"], Goal::Clear(name("tuft")));
    define(&mut level, "tuft", |it| it.hurt_by = vec![Hit::Splash]);
    check(&level, &["error out-of-reach g1"]);
    level.rules.blasts_splash = true;
    check(&level, &[]);

    let mut level = above("w* . w* . w*", Goal::Collect(Color::White, 3));
    check(&level, &[]);
    level.rules.collect_specials = false;
    check(&level, &["error missing-color"]);
}

#[test]
fn a_drop_by_moves_alone_is_a_supply() {
    let mut level = library("plain", &OPEN, Goal::Break(name("balloon"), 5));
    drop(&mut level, "balloon", 0.0);
    check(&level, &["error too-few"]);
    level.drops[0].every = Some(3);
    check(&level, &[]);
}

#[test]
fn each_deliverable_has_its_own_supply_and_its_own_way_out() {
    check(
        &library("plain", &["i . . . .", OPEN[0], OPEN[0]], Goal::Deliver(name("acorn"), 1)),
        &["error too-few"],
    );
    let shut_in =
        library("plain", &["acorn . . . .", OPEN[0], OPEN[0], "s1 s1 s1 s1 s1"], Goal::Clear(name("acorn")));
    check(&shut_in, &["error no-exit a1"]);
    assert_eq!(message(&shut_in), "clear all acorns: an acorn has no way from a1 to an exit");
}

#[test]
fn a_goal_to_clear_what_comes_later_is_not_met_unless_that_wins_at_once() {
    let mut level = above(". . inkwell . .", Goal::Clear(name("ink")));
    check(&level, &["warning goal-met"]);
    level.goals.push(Goal::Clear(name("inkwell")));
    check(&level, &[]);
}

#[test]
fn a_thing_that_comes_back_cannot_be_cleared() {
    check(&above(". . hive . .", Goal::Clear(name("hive"))), &["error comes-back c4"]);
    check(&above("gift . hive . .", Goal::Clear(name("hive"))), &["warning comes-back c4"]);
}

#[test]
fn a_countdown_must_leave_time_and_be_in_reach() {
    check(&above(". . fuse . .", EASY), &[]);
    check(&above("fuse:t1 . . . .", EASY), &["warning early-loss a4"]);
    let unmatchable = above(". . fuse:wt5 . .", EASY);
    check(&unmatchable, &["warning countdown c4"]);
    assert_eq!(message(&unmatchable), "nothing can remove the fuse at c4, so the level is lost after move 5");
}

#[test]
fn effects_that_feed_each_other_are_named() {
    let mut level = above("spark . gift . .", EASY);
    define(&mut level, "spark", |it| {
        it.hurt_by = vec![Hit::NextWave];
        let things = vec!["spark".parse().unwrap()];
        it.on_removed = vec![Effect::Put {
            things,
            weights: vec![],
            area: Zone::Here,
            onto: Onto::Free,
            count: 0,
            only_needed: false,
        }];
    });
    check(&level, &["warning runaway"]);
    assert_eq!(message(&level), "the effects of sparks go on without end, so games run away");

    let mut level = library("plain", &OPEN, EASY);
    drop(&mut level, "hourglass", 1.0);
    assert_eq!(message(&level), "the effects of hourglasses go on without end, so games run away");
}
