//! Generating and tuning levels with elements that are not built in.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{
    Color, Effect, Element, Goal, Hit, Item, Level, Limit, Name, Rules, SpawnerDrop, Thing, Weights, Zone,
};
use cluefall_core::{Cell, Severity};
use cluefall_sim::match3::generate::{
    DifficultyTarget, Evolution, GeneratorSettings, Mechanic, UnknownMechanic, tune,
};
use cluefall_sim::{Batch, Bot};

use crate::{results, settings};

pub(crate) const HALF: DifficultyTarget = DifficultyTarget::WinRate(0.5);

pub(crate) fn name(text: &str) -> Name {
    text.parse().unwrap()
}

pub(crate) fn template() -> Level {
    let mut level = Level::new(7, 7);
    level.rules = Rules::library().clone();
    level.limit = Limit::Moves(12);
    level
}

pub(crate) fn using(template: &Level, mechanic: &str) -> GeneratorSettings {
    let mechanic = Mechanic::named(template, mechanic).unwrap();
    let mut settings = settings(template, HALF);
    settings.mechanics = [(mechanic, mechanic.usual_amount(template))].into();
    settings.may_change_outline = false;
    settings
}

/// The feasible levels of a search's first generation.
pub(crate) fn candidates(template: &Level, mut settings: GeneratorSettings) -> Vec<Level> {
    settings.confirming_runs = 2;
    let mut evolution = Evolution::new(template, settings).unwrap();
    evolution.step(&AtomicBool::new(false)).unwrap();
    [evolution.results(), &evolution.contenders()].concat().into_iter().map(|found| found.level).collect()
}

/// Generates a level, and asserts that it is on target on seeds that the search never saw.
pub(crate) fn generated(template: &Level, mechanic: &str) -> Level {
    let mut settings = using(template, mechanic);
    settings.confirming_runs = 1000;
    // With so few confirming runs, noise alone can make a search fall short.
    let found =
        (0..3).find_map(|seed| results(template, GeneratorSettings { seed, ..settings.clone() }).pop());
    let level = found.unwrap_or_else(|| panic!("no level with {mechanic}")).level;
    let mut batch = Batch::new(Bot::Greedy);
    batch.horizon = Some(12);
    let win_rate = batch.run(&level).unwrap().win_rate();
    assert!((0.42..0.58).contains(&win_rate), "{mechanic}: {win_rate}");
    assert_eq!(level.problems(), [], "{mechanic}");
    level
}

/// A level's goals, with each count set to 1.
pub(crate) fn goal_kinds(level: &Level) -> Vec<Goal> {
    level.goals.iter().map(|goal| goal.with_count(1)).collect()
}

pub(crate) fn dropped(level: &Level) -> Vec<Name> {
    level.drops.iter().filter_map(|drop| drop.thing.element()).collect()
}

#[test]
fn library_elements_give_levels_on_target_with_their_own_goals_and_supplies() {
    let clear = |text| Goal::Clear(name(text));
    let broken = |text| Goal::Break(name(text), 1);
    for (mechanic, goals, drops) in [
        ("pot", vec![broken("gourd")], vec![]),
        ("hive", vec![broken("honey")], vec![]),
        ("gate", vec![clear("gate")], vec![name("key")]),
        ("fuse", vec![broken("fuse")], vec![name("fuse")]),
        ("inkwell", vec![clear("inkwell"), clear("ink")], vec![]),
        ("ogre", vec![clear("ogre")], vec![]),
    ] {
        let level = generated(&template(), mechanic);
        assert_eq!((goal_kinds(&level), dropped(&level)), (goals, drops), "{mechanic}");
    }
}

#[test]
fn an_element_that_is_in_no_library_gives_a_level_on_target() {
    let mut template = template();
    template.rules = Rules::default();
    template.rules.set_element(Element::new(name("chime")));
    let mut bell = Element::new(name("bell"));
    bell.hurt_by = vec![Hit::Splash];
    bell.layers = 9;
    bell.on_hit = vec![Effect::Credit { target: name("chime"), count: 1 }];
    template.rules.set_element(bell);
    let level = generated(&template, "Bells");
    assert_eq!(goal_kinds(&level), [Goal::Break(name("chime"), 1)]);
    assert!(level.given_items().any(|item| item == Item::new(name("bell"))));
}

#[test]
fn every_library_element_can_be_placed_in_a_sound_level() {
    let template = template();
    for mechanic in
        Mechanic::all(&template).into_iter().filter(|it| !Mechanic::all(&Level::new(1, 1)).contains(it))
    {
        let levels = candidates(&template, using(&template, &mechanic.to_string()));
        assert!(!levels.is_empty(), "{mechanic}");
        for level in levels {
            assert!(mechanic.amount_in(&level).is_some(), "{mechanic}");
            assert!(level.problems().iter().all(|it| it.severity == Severity::Warning), "{mechanic}");
        }
    }
}

#[test]
fn what_opens_an_element_is_painted_if_it_cannot_fall() {
    let mut template = template();
    let mut vault = Element::new(name("vault"));
    vault.hurt_by.clear();
    vault.layers = 2;
    let mut lever = Element::new(name("lever"));
    lever.on_removed = vec![Effect::Damage { target: vault.name, area: Zone::Board, all: false }];
    template.rules.set_element(vault);
    template.rules.set_element(lever);
    let levels = candidates(&template, using(&template, "vault"));
    assert!(!levels.is_empty());
    for level in levels {
        assert_eq!(level.given_items().filter(|item| item.element == name("lever")).count(), 2);
        assert!(level.goals.contains(&Goal::Clear(name("vault"))));
    }
}

#[test]
fn obstacles_take_only_colours_that_are_dealt() {
    let mut template = template();
    template.colors = Weights::even(5);
    template.colors[Color::Red] = 0.0;
    for mechanic in ["curtain", "rack"] {
        let large: Vec<_> =
            candidates(&template, using(&template, mechanic)).into_iter().flat_map(|it| it.large).collect();
        assert!(!large.is_empty());
        for colors in large.iter().map(|large| large.item.color.colors()) {
            assert!(!colors.is_empty() && !colors.contains(Color::Red), "{mechanic}");
        }
    }
}

#[test]
fn a_templates_pieces_and_conveyors_stay_with_their_goals_and_its_obstacles_are_drawn_anew() {
    let mut template = template();
    template.tiles[Cell::new(3, 3)].thing = "fuse:t12".parse().unwrap();
    template.tiles[Cell::new(0, 6)].thing = "anvil:2".parse().unwrap();
    template.conveyors.push((0..7).map(|x| Cell::new(x, 1)).collect());
    template.goals = vec![Goal::Clear(name("fuse"))];
    let mut settings = settings(&template, HALF);
    assert_eq!(Vec::from_iter(settings.mechanics.keys().copied()), [Mechanic::Element(name("anvil"))]);
    settings.mechanics.insert(Mechanic::Conveyor, Mechanic::Conveyor.usual_amount(&template));
    let levels = candidates(&template, settings);
    assert!(levels.iter().any(|level| level.conveyors.len() > 1));
    for level in levels {
        assert_eq!(level.tiles[Cell::new(3, 3)].thing, template.tiles[Cell::new(3, 3)].thing);
        assert_eq!(level.conveyors[0], template.conveyors[0]);
        assert_eq!(level.goals, ["fuse", "anvil"].map(|it| Goal::Clear(name(it))));
    }
}

#[test]
fn a_mechanic_is_found_by_any_usual_spelling_and_a_wrong_name_says_what_to_do() {
    let template = template();
    for (text, expected) in [(" Powder Kegs", "powder_keg"), ("hourglasses", "hourglass"), ("WALLS", "wall")]
    {
        assert_eq!(Mechanic::named(&template, text).unwrap().to_string(), expected);
    }
    let classic = Level::new(5, 5);
    assert_eq!(Mechanic::named(&classic, "pots"), Err(UnknownMechanic::OnlyInLibrary(name("pot"))));
    let error = Mechanic::named(&classic, "lava").unwrap_err().to_string();
    assert!(
        error.starts_with("`lava` is not a mechanic of its rules: choose from ingredient, jelly"),
        "{error}"
    );
    assert!(Evolution::new(&classic, using(&template, "pot")).is_err());
}

fn tuned(level: &Level) -> Level {
    let mut settings = GeneratorSettings::for_tuning(level, HALF);
    settings.confirming_runs = 1000;
    let tuned = tune(level, &settings, &AtomicBool::new(false), |_| {}).unwrap();
    assert!(tuned.is_on_target, "{}", tuned.estimate.rate);
    tuned.level
}

#[test]
fn tuning_changes_the_layers_of_a_large_thing() {
    let mut level = template();
    level.put_large("c6:e7".parse().unwrap(), "ogre:200".parse().unwrap());
    level.goals = vec![Goal::Clear(name("ogre"))];
    assert!(tuned(&level).large[0].item.layers < 150);
}

#[test]
fn tuning_changes_the_timer_of_what_is_dropped() {
    let mut level = template();
    level.tiles.cells().for_each(|cell| level.tiles[cell].set_jelly((cell.y == 3).into()));
    level.goals = vec![Goal::Clear(name("jelly"))];
    let mut drop = SpawnerDrop::new(level.paths().spawners, "fuse:t1".parse().unwrap(), 0.3);
    drop.cap = Some(2);
    level.drops.push(drop);
    let fuse = Mechanic::Element(name("fuse"));
    let mut settings = GeneratorSettings::for_tuning(&level, HALF);
    settings.mechanics.retain(|&mechanic, _| mechanic == fuse);
    settings.confirming_runs = 400;
    let tuned = tune(&level, &settings, &AtomicBool::new(false), |_| {}).unwrap();
    assert!(matches!(tuned.level.drops[0].thing, Thing::Item(Item { timer: Some(2..), .. })));
    assert!(tuned.level.tiles == level.tiles && tuned.estimate.rate > 0.3, "{}", tuned.estimate.rate);
}

#[test]
fn a_walker_comes_with_its_route() {
    let level = generated(&template(), "walker");
    assert_eq!(level.goals, [Goal::Deliver(name("walker"), level.routes.len() as u32)]);
    assert!(level.routes.iter().all(|route| level.tiles[route[0]].thing.element() == Some(name("walker"))));
}

/// The template with a route along its fifth row.
fn with_route() -> Level {
    let mut level = template();
    level.routes.push((0..7).map(|x| Cell::new(x, 4)).collect());
    level
}

#[test]
fn a_templates_route_walker_and_liquid_stay() {
    let mut template = with_route();
    template.liquid = 1;
    for (mechanic, painted) in [("crate", "walker"), ("walker", ".")] {
        template.tiles[Cell::new(0, 4)].thing = painted.parse().unwrap();
        let mut settings = using(&template, mechanic);
        settings.may_change_outline = true;
        let levels = candidates(&template, settings);
        assert!(!levels.is_empty(), "{mechanic}");
        for level in levels {
            assert_eq!((&level.routes[0], level.liquid), (&template.routes[0], 1));
            assert_eq!(level.tiles[Cell::new(0, 4)].thing.element(), Some(name("walker")));
            assert!(goal_kinds(&level).contains(&Goal::Deliver(name("walker"), 1)));
            assert_eq!(level.problems(), []);
        }
    }
}

#[test]
fn bottles_come_with_liquid_and_keep_coming_once_the_board_is_full_of_it() {
    let level = generated(&template(), "bottle");
    assert_eq!((level.liquid, goal_kinds(&level)), (1, vec![Goal::Break(name("bottle"), 1)]));
    assert!(level.drops[0].at.is_superset(&level.paths_with_liquid(7).spawners));
}

#[test]
fn tuning_moves_a_walker_along_its_route() {
    let mut level = with_route();
    level.limit = Limit::Moves(4);
    level.tiles[Cell::new(5, 4)].thing = "walker".parse().unwrap();
    level.goals = vec![Goal::Deliver(name("walker"), 1)];
    let mut settings = GeneratorSettings::for_tuning(&level, DifficultyTarget::WinRate(0.1));
    settings.confirming_runs = 200;
    let tuned = tune(&level, &settings, &AtomicBool::new(false), |_| {}).unwrap().level;
    let walkers = Vec::from_iter(tuned.cells().filter(|&cell| tuned.tiles[cell].thing != Thing::Random));
    assert!(matches!(walkers[..], [Cell { x: 0..5, y: 4 }]), "{walkers:?}");
    assert_eq!(tuned.routes, level.routes);
}
