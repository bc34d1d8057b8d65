//! Games with a studio's elements: correct ones pass, and one that plays an element differently is caught.

use std::collections::BTreeSet;
use std::path::Path;

use cluefall_core::match3::{Effect, Element, Hit, Level, Onto, Reset, Rules, Zone};
use cluefall_sim::match3::{Audit, Departure, UncheckedReason};

use crate::clean::unchecked_share;
use crate::logger::{Detail, GameLogger, audit, describe};
use crate::whole_turns::{checked_share, seeds};
use crate::{random_levels, random_rules};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels/mechanics");

fn read(path: &Path) -> Level {
    let text = |path: &Path| std::fs::read(path).unwrap();
    let load_rules =
        |name: &str| Ok(cluefall_files::match3::read_rules(&text(&Path::new(FOLDER).join(name)))?);
    cluefall_files::match3::read_level(&text(path), load_rules).unwrap()
}

fn samples() -> Vec<Level> {
    let paths: BTreeSet<_> = std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.iter().filter(|path| path.is_file()).map(|path| read(path)).collect()
}

fn sample(name: &str) -> Level {
    read(&Path::new(FOLDER).join(format!("{name}.ron")))
}

/// Each sample with `ways` seeds. Successive seeds are logged in different ways.
fn sample_games(ways: u64) -> impl Iterator<Item = (u64, Level)> {
    let games =
        move |(index, level): (u64, Level)| (0..ways).map(move |way| (4 * (index + way), level.clone()));
    (0..).zip(samples()).flat_map(games)
}

#[test]
fn games_of_every_sample_pass_and_are_nearly_all_checked() {
    assert!(unchecked_share(sample_games(2)) < 0.02);
}

#[test]
fn games_of_every_sample_with_one_board_a_turn_have_no_fault() {
    assert!(checked_share(sample_games(1)) > 0.5);
}

#[test]
fn games_that_mix_the_library_pass() {
    let level = |seed| (seed, random_levels::level_for(seed, random_rules::library_rules(seed)));
    assert!(unchecked_share(seeds(150).map(level)) < 0.05);
}

#[test]
fn games_by_random_definitions_pass() {
    let level = |seed| (seed, random_levels::level_for(seed, random_rules::rules(seed)));
    assert!(unchecked_share(seeds(120).map(level)) < 0.15);
}

/// Audits games that were played on `played` against `level`.
fn audit_as(played: &Level, level: &Level, detail: Detail) -> Audit {
    let mut statements = Vec::new();
    for seed in 0..4 {
        let mut logger = GameLogger::new(level, detail);
        logger.play(played, seed, 15);
        statements.append(&mut logger.statements);
    }
    audit(&statements)
}

fn with_element(level: &Level, name: &str, change: impl FnOnce(&mut Element)) -> Level {
    let mut element = (*level.element(name.parse().unwrap()).unwrap()).clone();
    change(&mut element);
    let mut changed = level.clone();
    changed.rules.set_element(element);
    changed.goals.clear();
    changed
}

fn put(thing: &str, area: Zone, onto: Onto, count: u8) -> Vec<Effect> {
    vec![Effect::Put {
        things: vec![thing.parse().unwrap()],
        weights: Vec::new(),
        area,
        onto,
        count,
        only_needed: false,
    }]
}

#[test]
fn an_element_that_is_played_differently_is_caught_and_named() {
    use Departure::{WrongBlast, WrongDamage, WrongEffect, WrongTimer};
    type Bug = fn(&mut Element);
    let bugs: [(&str, &str, Bug, Departure, &str); 10] = [
        ("10-gift", "gift", |it| it.on_removed.clear(), WrongEffect, "gift"),
        (
            "11-inkwell",
            "inkwell",
            |it| it.on_removed = put("ink", Zone::Neighbors, Onto::Free, 0),
            WrongEffect,
            "inkwell",
        ),
        ("12-oyster", "oyster", |it| it.reset_by = Reset::Nothing, WrongEffect, "oyster"),
        ("14-vine", "vine", |it| it.on_timer.clear(), WrongEffect, "vine"),
        ("16-mole", "mole", |it| it.on_timer.clear(), WrongEffect, "mole"),
        ("20-catapult", "catapult", |it| it.reset_by = Reset::Nothing, WrongTimer, "catapult"),
        ("23-snow", "snow", |it| it.hurt_by = vec![Hit::Blast], WrongDamage, "snow"),
        ("25-key", "key", |it| it.on_removed.clear(), WrongDamage, "gate"),
        ("31-chameleon", "chameleon", |it| it.on_timer.clear(), WrongEffect, "chameleon"),
        ("06-sponge", "sponge", |it| it.stops_lines = false, WrongBlast, "line"),
    ];
    let mut missed = Vec::new();
    for (file, name, bug, cause, word) in bugs {
        let level = sample(file);
        let audit = audit_as(&with_element(&level, name, bug), &level, Detail::FULL);
        let named = audit.faults.iter().filter(|it| it.cause == cause && it.message.contains(word)).count();
        println!(
            "{name}: {named} of {}: {:?}",
            audit.faults.len(),
            audit.faults.first().map(|it| &it.message)
        );
        missed.extend((2 * named <= audit.faults.len()).then(|| format!("{name}: {}", describe(&audit))));
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn a_conveyor_that_stands_still_or_runs_backward_is_caught_in_either_style() {
    let level = sample("40-conveyor");
    let mut still = level.clone();
    still.conveyors.clear();
    let mut backward = level.clone();
    backward.conveyors.iter_mut().for_each(|track| track.reverse());
    for (played, stages) in [(&still, true), (&still, false), (&backward, true)] {
        let audit = audit_as(played, &level, Detail { stages, ..Detail::FULL });
        let named = audit
            .faults
            .iter()
            .filter(|it| it.cause == Departure::WrongEffect && it.message.contains("conveyor"));
        assert!(named.count() * 10 > audit.faults.len().max(20) * 9, "{}", describe(&audit));
    }
}

#[test]
fn a_rule_switch_that_differs_is_caught() {
    type Switch = fn(&mut Rules);
    let switches: [Switch; 4] = [
        |rules| rules.refill_under_blockers = true,
        |rules| rules.blasts_splash = true,
        |rules| rules.repeat_hits = true,
        |rules| rules.fall_across_holes = false,
    ];
    let rows = [
        ".| .- .| .- .| .- .|",
        ". s5 . # . s5 .",
        ". . . . . . .",
        "e5 .- . .* . .| e5",
        ". . . . . . .",
        ". . e5 . e5 . .",
    ];
    let mut level = Level::from_rows(&rows).unwrap();
    level.rules.slide = false;
    for (index, switch) in switches.into_iter().enumerate() {
        let mut played = level.clone();
        switch(&mut played.rules);
        assert!(audit_as(&played, &played, Detail::FULL).is_ok(), "switch {index}");
        assert!(!audit_as(&played, &level, Detail::FULL).faults.is_empty(), "switch {index}");
    }
}

#[test]
fn a_timer_that_stands_still_is_caught_in_a_log_of_one_move() {
    let causes = |timer: u8| {
        let log = format!(
            "rules library\nboard\nb y r fuse:gt4\nr r g b\nswap c1-c2\nboard\np g y fuse:gt{timer}\nb y g b\n"
        );
        let load_rules = |_: &str| Ok(Rules::library().clone());
        let entries =
            cluefall_files::match3::read_log(log.as_bytes(), None, load_rules, |_| Err("no file".into()));
        Vec::from_iter(Audit::of(&entries.unwrap()).faults.iter().map(|fault| fault.cause))
    };
    assert_eq!([3, 4].map(causes), [vec![], vec![Departure::WrongTimer]]);
}

#[test]
fn a_wrong_draw_among_too_many_to_try_is_unchecked() {
    let level = sample("47-ogre");
    let played = with_element(&level, "ogre", |it| it.on_timer = put("s1", Zone::Board, Onto::Plain, 3));
    let audit = audit_as(&played, &level, Detail::FULL);
    assert!(audit.faults.is_empty(), "{}", describe(&audit));
    assert!(audit.unchecked.iter().filter(|it| it.reason == UncheckedReason::Effects).count() > 5);
}

#[test]
fn every_step_gives_a_level_that_the_debugger_can_play() {
    for name in ["08-rack", "16-mole", "24-bubble", "26-curtain", "30-fuse", "47-ogre"] {
        let level = sample(name);
        let mut logger = GameLogger::new(&level, Detail::FULL);
        logger.play(&level, 1, 10);
        let audit = audit(&logger.statements);
        assert!(audit.steps.len() > 5);
        for step in 0..audit.steps.len() {
            assert_eq!(audit.turn(step).unwrap().0.flaws(), [], "{name}");
        }
    }
}
