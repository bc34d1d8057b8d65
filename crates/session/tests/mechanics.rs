//! Tests of the state behind the mechanic editor.

use cluefall_core::match3::{
    Custom, Element, Game, Goal, Level, Name, Pattern, Reward, Rules, Shape, Trigger,
};
use cluefall_core::{Cell, Random};
use cluefall_files::match3::write_rules;
use cluefall_project::level::Puzzle;
use cluefall_project::level::uses_element;
use cluefall_project::storage;
use cluefall_session::document::Document;
use cluefall_session::match3::*;

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn element(level: &Level, text: &str) -> Element {
    Element::clone(level.rules.element(name(text)).unwrap())
}

fn level_with(library: &[&str], rows: &[&str]) -> Level {
    let mut level = Level::from_rows(rows).unwrap();
    level.rules.add_from_library(&library.iter().map(|text| name(text)).collect::<Vec<_>>());
    level
}

fn assert_reads_back(rules: &Rules) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rules.ron");
    std::fs::write(&file, write_rules(rules)).unwrap();
    assert!(storage::load_rules(&file).unwrap() == *rules, "{}", write_rules(rules));
}

#[test]
fn every_element_can_become_every_kind_and_take_every_effect_that_is_offered() {
    for kind in ElementKind::ALL {
        for start in ElementKind::ALL {
            let mut rules = Rules::default();
            let mut own = Element::new(name("own"));
            for next in [start, kind] {
                let before = own.clone();
                next.apply(&mut own);
                reconcile(&before, &mut own);
            }
            assert_eq!(ElementKind::of(&own), kind);
            for trigger in [Trigger::Hit, Trigger::Removed, Trigger::Timer] {
                let effects = EffectKind::ALL.map(|effect| effect.usual(&rules, Some((&own, trigger))));
                own.effects_mut(trigger).extend(effects.into_iter().flatten());
            }
            rules.set_element(own);
            assert_eq!(rules.flaws(), [], "from {start:?} to {kind:?}");
        }
    }
}

#[test]
fn a_flawed_change_waits_until_it_is_mended_and_can_be_undone() {
    let mut document = Document::new(Puzzle::Match3(level_with(&["pot"], &["pot . .", ". . .", ". . ."])));
    let sound = document.puzzle().clone();
    let mut draft = RulesDraft::default();
    let mut cover = element(sound.match3().unwrap(), "pot");
    cover.on_removed.clear();
    ElementKind::Cover.apply(&mut cover);
    draft.edit(&mut document, "cover", |level| set_element(level, cover.clone()));
    assert_eq!((document.puzzle(), draft.undo_name(&document)), (&sound, Some("cover")));
    assert!(draft.level_flaw(&document).unwrap().contains("a1"));
    draft.undo();
    assert!(!draft.is_waiting(&document));

    draft.edit(&mut document, "cover", |level| set_element(level, cover.clone()));
    draft.edit(&mut document, "remove", |level| remove_from_level(level, name("pot")));
    assert!(!draft.is_waiting(&document));
    assert_eq!(element(document.puzzle().match3().unwrap(), "pot"), cover);
    assert!(document.undo() && document.puzzle() == &sound);
}

#[test]
fn things_lose_what_their_element_can_no_longer_have() {
    let mut level = level_with(&["catapult"], &["catapult:9t2 catapult:4 x2r", ". . .", ". . ."]);
    let mut catapult = element(&level, "catapult");
    catapult.layers = 2;
    catapult.max_layers = 3;
    catapult.on_timer.clear();
    set_element(&mut level, catapult);
    let row: Vec<String> = level.tiles.rows().next().unwrap().iter().map(|it| it.thing.to_string()).collect();
    assert_eq!(row, ["catapult:3", "catapult", "x2r"]);
    assert_eq!(level.flaws(), []);
}

#[test]
fn renaming_any_library_element_leaves_no_use_of_the_old_name_and_the_same_game() {
    for old in Rules::library().elements.iter().skip(Rules::default().elements.len()) {
        let before = trial_level(Rules::library(), TrialSubject::Element(old.name)).unwrap();
        let mut after = before.clone();
        rename_element(&mut after, old.name, name("renamed"));
        assert_eq!(after.flaws(), [], "{}", old.name);
        assert!(!uses_element(&after, old.name) && uses_element(&after, name("renamed")));
        let scores = [&before, &after].map(|level| {
            let mut game = Game::new(level, 1).unwrap();
            for _ in 0..4 {
                game.view().random_move(&mut Random::new(1)).map(|chosen| game.play(chosen));
            }
            game.score()
        });
        assert_eq!(scores[0], scores[1], "{}", old.name);
        assert_reads_back(&after.rules);
    }
}

#[test]
fn a_name_is_read_as_people_type_it_and_must_be_free() {
    let level = level_with(&["pot"], &["."]);
    let read = |text| read_new_name(&level, name("pot"), text);
    assert_eq!([read(" Sea  Urchin "), read("POT")], [Ok(name("sea_urchin")), Ok(name("pot"))]);
    for taken in ["gourd", "line", "x2", "r", "piece"] {
        assert_eq!(read(taken), Err(NameError::Taken(name(taken))));
    }
    for misspelt in ["", "2pots", "crème", "a very long name indeed"] {
        assert_eq!(read(misspelt), Err(NameError::Spelling));
    }
    assert_eq!(free_name(&level, name("pot")), name("pot_2"));
}

#[test]
fn deleting_an_element_that_nothing_names_leaves_sound_rules_that_read_back() {
    assert_eq!(users_in_rules(Rules::library(), name("gourd")), ["the pot"]);
    for element in Rules::library().elements.iter().skip(Rules::default().elements.len()) {
        let mut rules = Rules::library().clone();
        delete_element(&mut rules, element.name);
        let is_used = !users_in_rules(Rules::library(), element.name).is_empty();
        assert_eq!(rules.flaws().is_empty(), !is_used, "{}", element.name);
        if !is_used {
            assert_reads_back(&rules);
        }
    }
}

#[test]
fn removing_a_built_in_combination_turns_it_off_as_a_file_does() {
    let mut document = Document::new(Puzzle::Match3(Level::new(5, 5)));
    RulesDraft::default().edit(&mut document, "remove", |level| _ = level.rules.combinations.remove(2));
    let level = document.puzzle().match3().unwrap();
    assert_eq!(level.rules.combination(&element(level, "bomb"), &element(level, "bomb")), None);
    assert_reads_back(&level.rules);
}

#[test]
fn a_trial_level_shows_its_element_with_what_it_needs() {
    let trial = |element| trial_level(Rules::library(), TrialSubject::Element(element)).unwrap();
    let has = |level: &Level, element| level.given_items().any(|item| item.element == element);
    for element in &Rules::library().elements {
        let level = trial(element.name);
        assert!(level.flaws().is_empty() && has(&level, element.name), "{}", element.name);
    }
    assert!(has(&trial(name("gate")), name("key")) && has(&trial(name("key")), name("gate")));
    assert_eq!(trial(name("pot")).goals, [Goal::Break(name("gourd"), 12)]);
}

#[test]
fn one_swap_on_a_trial_level_earns_its_reward() {
    let drawn = Shape::Drawn(Pattern::from_rows(&["##", "##", "#."]).unwrap());
    for shape in [Shape::Four, Shape::Five, Shape::Cross, Shape::Square, Shape::Size(6), drawn] {
        let mut rules = Rules::default();
        rules.rewards = vec![Reward::new(shape, name("flyer"))];
        let game = Game::new(&trial_level(&rules, TrialSubject::Reward(0)).unwrap(), 0).unwrap();
        let earns = |chosen| {
            let mut game = game.clone();
            game.play(chosen) && game.made().iter().any(|&(_, count)| count > 0)
        };
        assert!(game.score() == 0 && game.legal_moves().into_iter().any(earns), "{shape:?}");
    }
}

#[test]
fn a_rename_leaves_the_game_files_entries_to_rules_that_keep_the_old_name() {
    let text = r#"Game(format: 2, things: {"fuse": (id: "7", name: "Wick")}, hidden: ["fuse"])"#;
    let renamed = |keeps_old| {
        let mut game = cluefall_files::game::read_game(text.as_bytes()).unwrap();
        game.rename_element(name("fuse"), name("wick"), keeps_old);
        let things = game.things.iter().map(|(key, it)| format!("{key} {} {}", it.id, it.name));
        (things.collect::<Vec<_>>(), game.hidden)
    };
    assert_eq!(renamed(false), (vec!["wick 7 Wick".into()], vec!["wick".into()]));
    assert_eq!(
        renamed(true),
        (vec!["fuse 7 Wick".into(), "wick  Wick".into()], vec!["fuse".into(), "wick".into()])
    );
}

#[test]
fn an_element_can_take_the_place_of_a_custom_thing_and_counts_for_the_same_goals() {
    let mut level = level_with(&["gift"], &["x1 ."]);
    let clam = level.add_custom(Custom::new("clam", "x3".parse().unwrap())).unwrap();
    level.tiles[Cell::new(1, 0)].thing = clam;
    level.goals = vec![Goal::Clear(name("crate"))];
    let new = read_new_name(&level, name("gift"), "clam").unwrap();
    rename_element(&mut level, name("gift"), new);
    assert!(!level.is_approximate());
    assert_eq!(Game::new(&level, 0).unwrap().remaining(0), 2);
}
