//! The rules panel, and the rest of the inspector.

use cluefall_core::match3::built_in::{CHEST, EGG, FLYER};
use cluefall_core::match3::{BombShape, Goal, Input, RewardName, Shape};
use cluefall_project::storage::load_level;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

/// A new level, with only this section of the inspector unfolded.
fn with_section(title: &str) -> Designer {
    let mut designer = Designer::with_new_level();
    for title in ["Colours", "Goals", title] {
        designer.click(title);
    }
    designer
}

#[test]
fn saving_a_level_with_edited_rules_saves_the_rules_too() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, level) = (folder.path().join("house.ron"), folder.path().join("level.ron"));
    let mut designer = with_section("Rules");
    for label in ["Remove five", "Move four up", "Add square", "Cross makes", "Make munchkin"] {
        designer.click(label);
    }
    designer.enter(Role::SpinButton, "Radius", "3");
    designer.press(Modifiers::COMMAND, Key::S);
    designer.click("Save as a new Rules file…");
    designer.give_path(&rules);
    designer.give_path(&level);
    let saved = load_level(&level).unwrap();
    let shapes = [
        (Shape::Four, RewardName::LineAcross),
        (Shape::Cross, RewardName::Munchkin),
        (Shape::Square, RewardName::Flyer),
    ];
    assert_eq!((saved.rules_name.as_str(), saved.rules.bomb), ("house.ron", BombShape::Square(3)));
    assert_eq!(saved.rules.rewards, shapes.map(|(shape, name)| name.reward(shape)));

    designer.click("Remove cross");
    designer.press(Modifiers::COMMAND, Key::S);
    designer.click("Change house.ron");
    assert_eq!(load_level(&level).unwrap().rules.rewards.len(), 2);
    assert!(!designer.document().is_dirty());

    designer.open(&rules);
    assert!(designer.sees("is a Rules file"));
    designer.click("OK");
    designer.click("Rule set");
    designer.click("plain");
    designer.click("Rule set");
    designer.click("From a Rules file…");
    designer.give_path(&rules);
    assert_eq!(designer.level(), &load_level(&level).unwrap());
}

#[test]
fn the_inspector_sets_the_hazard_costs_stars_and_tags() {
    let mut designer = with_section("Hazard");
    for label in ["Strike a marked piece", "Hazard leaves", "Leave vine", "seconds"] {
        designer.click(label);
    }
    designer.enter(Role::SpinButton, "Hazard window", "12");
    designer.enter(Role::SpinButton, "Seconds a move", "3");
    for label in ["Hazard", "Stars", "Add a star", "Add a star", "Stars", "Notes and tags"] {
        designer.click(label);
    }
    designer.enter(Role::TextInput, "Add a tag", "hard, ice, hard");
    let level = designer.level();
    assert_eq!(level.hazard.map(|hazard| (hazard.every, hazard.leaves)), Some((12, "v".parse().ok())));
    assert_eq!((level.costs.per_move, level.stars.as_slice()), (3.0, [1000, 2000].as_slice()));
    assert_eq!(level.meta.tags, ["hard", "ice"]);
}

#[test]
fn a_refused_edit_says_why() {
    let mut designer = Designer::with_new_level();
    let dealt: Vec<_> = designer.level().colors.iter().collect();
    for (color, _) in dealt {
        designer.click(&format!("Deal {}", color.name()));
    }
    assert!(designer.sees("no piece can be dealt"));
}

#[test]
fn the_inspector_offers_the_goals_of_every_mechanic() {
    let mut designer = Designer::with_new_level();
    for (title, goal) in [
        ("Clear chests", Goal::Clear(CHEST)),
        ("Clear treasures", Goal::Treasures),
        ("Spread carpet", Goal::Cover(20)),
        ("Break eggs", Goal::Break(EGG, 10)),
        ("Fire flyers", Goal::Fire(FLYER, 3)),
    ] {
        designer.click("Goal 1");
        designer.0.get_by_label(title).scroll_to_me();
        designer.0.run_steps(10);
        designer.click(title);
        assert_eq!(designer.level().goals[0], goal);
    }
}

#[test]
fn the_inspector_shows_the_settings_of_the_input_and_no_others() {
    let mut designer = with_section("Rules");
    let shown = |designer: &Designer| {
        ["A tap fires", "Diagonals join", "A loop takes", "Inside a loop"].map(|it| designer.sees(it))
    };
    assert_eq!(shown(&designer), [true, false, false, false]);
    designer.click("Input: collapse");
    assert_eq!(
        (shown(&designer), designer.level().rules_name.as_str()),
        ([false, true, false, false], "collapse")
    );
    designer.enter(Role::SpinButton, "Cells for reward 1", "6");
    assert!(designer.sees("Never earned"));
    designer.press(Modifiers::COMMAND, Key::Z);

    designer.click("Input: link");
    assert_eq!(shown(&designer), [false, true, true, true]);
    designer.enter(Role::SpinButton, "Shortest path", "3");
    for label in ["Diagonals join too", "What the inside of a loop becomes", "Inside a loop: row line"] {
        designer.click(label);
    }
    // It lies below the window's edge.
    designer.0.get_by_label("Add a length").click_accesskit();
    designer.settle();
    let rules = &designer.level().rules;
    assert_eq!((rules.input, rules.min_group, rules.diagonals), (Input::Link, 3, true));
    assert_eq!((rules.enclosed, rules.rewards[0].shape), ("row_line".parse().ok(), Shape::Size(6)));
    designer.click("A loop takes all of its colour");
    assert_eq!(shown(&designer), [false, true, true, false]);
}
