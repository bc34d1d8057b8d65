//! Things that make other things.

use cluefall_core::match3::{Color, Goal, Outcome, SpawnerDrop};

use crate::bench::*;

#[test]
fn row_17_a_root_lasts_and_grows_a_vine_even_when_none_is_left() {
    let level = level("hammer vine_root g b / hammer v x1 x1");
    assert_eq!(board(&after(&level, "a2")), "hammer vine_root g b / hammer _ x1 x1");
    assert_eq!(board(&after(&level, "a2 a1")), "hammer vine_root v b / hammer _ x1 x1");
    assert_eq!(board(&after(&level, "a2 a1 wait")), "hammer vine_root v v / hammer _ x1 x1");
}

#[test]
fn row_18_a_hive_stays_and_counts_one_drop_for_each_hit() {
    let goals = [Goal::Break(name("honey"), 3)];
    let level = with_goals(level("hammer hive"), &goals);
    let game = after(&level, "a1 wait a1");
    assert_eq!((board(&game).as_str(), game.remaining(0)), ("hammer hive", 1));
    assert_eq!(after(&level, "a1 a1 a1").outcome(), Outcome::Won);
    assert_eq!(after(&with_goals(beside_match("hive"), &goals), "c1-c2").remaining(0), 2);
}

#[test]
fn row_19_every_third_hit_on_a_pot_throws_gourds_until_there_are_enough() {
    let level = with_goals(level("hammer pot # r g b y p o r g b"), &[Goal::Break(name("gourd"), 6)]);
    let gourds = [2, 3, 5, 6, 9].map(|hits| count(&after(&level, &"a1 ".repeat(hits)), "gourd"));
    assert_eq!(gourds, [0, 4, 4, 6, 6]);
    assert!(board(&after(&level, "a1 a1 a1")).starts_with("hammer pot:3 #"));
}

#[test]
fn row_20_a_catapult_throws_every_third_move_unless_it_is_hit() {
    let level = level("hammer catapult g b y");
    assert_eq!(board(&after(&level, "wait wait")), "hammer catapult:4t1 g b y");
    assert_eq!(board(&after(&level, "wait wait wait")), "hammer catapult:4t3 x1 x1 y");
    assert_eq!(board(&after(&level, "wait wait a1")), "hammer catapult:3t3 g b y");
    assert_eq!(board(&after(&level, "a1 a1 a1 a1")), "hammer _ g b y");
}

#[test]
fn row_21_a_spawner_drops_by_chance_or_every_few_moves_up_to_a_cap() {
    let with_drop = |rows, chance, every, cap| {
        let mut level = level(rows);
        level.colors = Default::default();
        level.colors[Color::Green] = 1.0;
        level.spawners = Some([cell("b1")].into());
        level.drops.push(SpawnerDrop::new([cell("b1")], "e1".parse().unwrap(), chance));
        level.drops[0].every = every;
        level.drops[0].cap = cap;
        level
    };
    let timed = with_drop("hammer g", 0.0, Some(3), None);
    let eggs = [1, 2, 3, 4, 5, 6].map(|moves| count(&after(&timed, &"a1 ".repeat(moves)), "egg"));
    assert_eq!(eggs, [0, 0, 1, 0, 0, 1]);
    let capped = with_drop("# _ / # _ / # _", 1.0, None, Some(2));
    assert_eq!(board(&after(&capped, "")), "# g / # e1 / # e1");
    let by_chance = with_drop("# _", 0.25, None, None);
    let eggs: usize = (0..400).map(|seed| count(&seeded(&by_chance, seed, ""), "egg")).sum();
    assert!((75..=125).contains(&eggs), "{eggs}");
}

#[test]
fn row_47_an_ogre_is_hurt_by_pieces_anywhere_and_throws_every_third_move() {
    let ogre = |token| with_large(level("_ _ r # _ _ / r r g # _ _ / b y p # o c"), token, "e1:f2");
    let hurt = ["ogre", "ogre:r", "ogre:b", "ogre:3"].map(|token| large(&after(&ogre(token), "c1-c2")));
    assert_eq!(hurt, ["ogre:37t2", "ogre:37rt2", "ogre:40bt2", ""]);
    let thrown = |moves| {
        let game = after(&ogre("ogre"), &"wait ".repeat(moves));
        count(&game, "crate") + count(&game, "egg")
    };
    assert_eq!([2, 3, 5, 6].map(thrown), [0, 3, 3, 6]);
}
