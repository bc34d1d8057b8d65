//! The generator, on small boards and with few runs.

mod boards;
mod elements;
mod inputs;

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::built_in::{CRATE, JELLY};
use cluefall_core::match3::{Color, Goal, Item, Level, Limit, Thing};
use cluefall_core::{Area, Cell};
use cluefall_sim::match3::generate::{
    DifficultyTarget, Evolution, GeneratorError, GeneratorSettings, LayoutSymmetry, MeasuredLevel, Mechanic,
    tune,
};
use cluefall_sim::{Batch, Bot};

fn template() -> Level {
    let open = ". . . . . . .";
    let mut level = Level::from_rows(&["# . . . . . #", open, open, open, open, ". . x1 x2 x1 . ."]).unwrap();
    level.limit = Limit::Moves(12);
    level.goals = vec![Goal::Clear(CRATE)];
    level
}

fn settings(template: &Level, target: DifficultyTarget) -> GeneratorSettings {
    let mut settings = GeneratorSettings::new(template, target);
    settings.count = 1;
    settings.confirming_runs = 200;
    settings
}

fn results(template: &Level, settings: GeneratorSettings) -> Vec<MeasuredLevel> {
    let mut evolution = Evolution::new(template, settings).unwrap();
    while !evolution.is_over() {
        evolution.step(&AtomicBool::new(false)).unwrap();
    }
    evolution.results().to_vec()
}

#[test]
fn a_result_measures_on_target_on_seeds_that_nobody_saw() {
    let template = template();
    let mut settings = settings(&template, DifficultyTarget::WinRate(0.4));
    settings.confirming_runs = 1500;
    let [result] = &results(&template, settings)[..] else { panic!() };
    let mut batch = Batch::new(Bot::Greedy);
    batch.runs = 3000;
    batch.horizon = Some(12);
    assert!((batch.run(&result.level).unwrap().win_rate() - 0.4).abs() < 0.045);
    assert_eq!((result.level.limit, &result.level.goals), (template.limit, &template.goals));
    assert!(result.level.tiles.cells().all(|cell| result.level.has_cell(cell) == template.has_cell(cell)));
}

#[test]
fn a_target_in_moves_lands_within_one() {
    let template = template();
    let [result] = &results(&template, settings(&template, DifficultyTarget::Moves(8.0)))[..] else {
        panic!()
    };
    let report = Batch::new(Bot::Greedy).run(&result.level).unwrap();
    assert!((report.needed.mean().unwrap() - 8.0).abs() < 1.0 && report.never_won() < 50);
}

#[test]
fn every_mechanic_and_symmetry_gives_feasible_levels_within_the_settings() {
    let mut template = template();
    template.goals = vec![Goal::Collect(Color::Red, 15)];
    for (index, mechanic) in Mechanic::all(&template).into_iter().enumerate() {
        let mut settings = settings(&template, DifficultyTarget::WinRate(0.5));
        settings.mechanics = [(mechanic, mechanic.usual_amount(&template))].into();
        settings.symmetry = LayoutSymmetry::ALL[index % 4];
        settings.may_change_outline = true;
        settings.confirming_runs = 8;
        let symmetry = settings.symmetry;
        let mut evolution = Evolution::new(&template, settings).unwrap();
        (0..2).for_each(|_| _ = evolution.step(&AtomicBool::new(false)).unwrap());
        let levels = [evolution.results(), &evolution.contenders()].concat();
        assert!(!levels.is_empty(), "{mechanic}");
        for MeasuredLevel { level, .. } in levels {
            assert_eq!(level.problems(), [], "{mechanic}");
            assert!(mechanic.amount_in(&level).is_some(), "{mechanic}");
            let image = |Cell { x, y }| match symmetry {
                LayoutSymmetry::Mirror => Cell::new(6 - x, y),
                LayoutSymmetry::Quarters | LayoutSymmetry::Rotational => Cell::new(6 - x, 5 - y),
                LayoutSymmetry::None => Cell::new(x, y),
            };
            assert!(level.tiles.iter().all(|(cell, tile)| level.tiles[image(cell)] == *tile), "{mechanic}");
        }
    }
}

#[test]
fn kept_cells_stay_and_results_differ() {
    let template = template();
    let mut settings = settings(&template, DifficultyTarget::WinRate(0.5));
    let jelly = Mechanic::Element(JELLY);
    settings.mechanics.insert(jelly, jelly.usual_amount(&template));
    settings.kept_cells = "c6:e6".parse::<Area>().unwrap().cells().collect();
    settings.count = 2;
    settings.confirming_runs = 60;
    let [one, other] = &results(&template, settings.clone())[..] else { panic!() };
    for level in [&one.level, &other.level] {
        assert!(settings.kept_cells.iter().all(|&cell| level.tiles[cell] == template.tiles[cell]));
    }
    assert!(one.level.tiles.iter().filter(|&(cell, tile)| other.level.tiles[cell] != *tile).count() >= 9);
}

#[test]
fn stopping_and_going_on_changes_nothing() {
    let template = template();
    let settings = settings(&template, DifficultyTarget::WinRate(0.7));
    let mut evolution = Evolution::new(&template, settings.clone()).unwrap();
    while !evolution.is_over() {
        assert_eq!(evolution.step(&AtomicBool::new(true)), Err(GeneratorError::Stopped));
        evolution.step(&AtomicBool::new(false)).unwrap();
    }
    assert_eq!(evolution.results(), results(&template, settings));
}

#[test]
fn tuning_changes_little_and_leaves_a_level_on_target_alone() {
    let template = template();
    let mut settings = GeneratorSettings::for_tuning(&template, DifficultyTarget::WinRate(0.45));
    settings.confirming_runs = 3000;
    let tuned = tune(&template, &settings, &AtomicBool::new(false), |_| {}).unwrap();
    let changed: Vec<_> =
        tuned.level.tiles.iter().filter(|&(cell, tile)| template.tiles[cell] != *tile).collect();
    assert!(tuned.is_on_target && (1..=10).contains(&changed.len()), "{tuned:?}");
    assert!(
        changed.iter().all(|(_, tile)| tile.thing == Thing::Random || tile.thing.element() == Some(CRATE))
    );

    let mut sure = template;
    sure.goals = vec![Goal::Collect(Color::Red, 1)];
    settings.target = DifficultyTarget::WinRate(1.0);
    assert_eq!(tune(&sure, &settings, &AtomicBool::new(false), |_| {}).unwrap().level, sure);
}

#[test]
fn results_have_no_more_layers_than_their_template() {
    let layers = |level: &Level| {
        level.tiles.iter().filter_map(|(_, tile)| tile.thing.item()).map(Item::layer_count).max()
    };
    for most in [1, 2] {
        let mut template = template();
        template.tiles[Cell::new(3, 5)].thing = Item::new(CRATE).with_layers(most).into();
        let mut settings = settings(&template, DifficultyTarget::WinRate(0.2));
        settings.confirming_runs = 8;
        let mut evolution = Evolution::new(&template, settings).unwrap();
        (0..2).for_each(|_| _ = evolution.step(&AtomicBool::new(false)).unwrap());
        let found = [evolution.results(), &evolution.contenders()].concat();
        assert_eq!(found.iter().filter_map(|found| layers(&found.level)).max(), Some(most));
    }
}

#[test]
fn each_small_edit_comes_nearer_and_keeps_the_symmetry() {
    let mut level = Level::new(7, 6);
    let block: cluefall_core::Area = "b5:f6".parse().unwrap();
    block.cells().for_each(|cell| level.tiles[cell].thing = Item::new(CRATE).with_layers(1).into());
    level.goals = vec![Goal::Clear(CRATE), Goal::Collect(Color::Red, 12)];
    let mut settings = GeneratorSettings::for_tuning(&level, DifficultyTarget::WinRate(0.4));
    settings.confirming_runs = 200;
    let found =
        cluefall_sim::match3::generate::small_edits(&level, &settings, &AtomicBool::new(false)).unwrap();
    assert!(found.edited.len() >= 2);
    for edited in &found.edited {
        let tiles = &edited.level.tiles;
        assert!((edited.estimate.rate - 0.4).abs() < (found.before.estimate.rate - 0.4).abs());
        assert!(tiles.iter().all(|(cell, tile)| tiles[Cell::new(6 - cell.x, cell.y)] == *tile));
    }
}
