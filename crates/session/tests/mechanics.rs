//! Tests of the state behind the mechanic editor.

use cluefall_core::match3::{
    Board, BoosterUse, Custom, Element, Game, Goal, Input, Level, Name, Outcome, Pattern, Reward, Rules,
    Shape, Trigger,
};
use cluefall_core::{Cell, Random};
use cluefall_files::match3::{read_rules, write_rules};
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

#[test]
fn a_change_a_rename_and_a_removal_reach_every_board() {
    let mut level = level_with(&["pot"], &[". . ."]);
    let mut later = level_with(&["pot"], &["pot:3 . ."]);
    later.goals.push(Goal::Clear(name("pot")));
    level.later_boards.push(Board::of(&later));
    let shown =
        |level: &Level| (level.board(1).tiles[Cell::new(0, 0)].thing.to_string(), level.board(1).goals);

    let mut pot = element(&level, "pot");
    pot.layers = 2;
    set_element(&mut level, pot);
    rename_element(&mut level, name("pot"), name("urn"));
    assert_eq!((shown(&level), level.flaws()), (("urn".into(), vec![Goal::Clear(name("urn"))]), vec![]));
    remove_from_level(&mut level, name("urn"));
    assert_eq!(shown(&level), (".".into(), vec![]));
}

#[test]
fn boosters_and_loops_follow_the_elements_that_they_name() {
    let text = r#"Rules(extends: "link", library: ["star"], enclosed: "star",
        boosters: [(name: "star", used: OnCell, effects: [Put(things: ["star:r"], area: Here)])])"#;
    let mut level = Level::new(3, 3);
    level.rules = read_rules(text.as_bytes()).unwrap();
    assert_eq!(users_in_rules(&level.rules, name("star")), ["the inside of a loop", "the booster star"]);
    rename_element(&mut level, name("star"), name("nova"));
    assert_eq!((level.rules.enclosed, level.rules.boosters[0].name), (Some(name("nova")), name("star")));
    assert_eq!(level.rules.boosters[0].effects[0].names(), [name("nova")]);
    assert_reads_back(&level.rules);

    // A setting that is hidden must not keep an element from being deleted.
    level.rules.boosters = [].into();
    set_input(&mut level.rules, Input::Collapse);
    assert!(users_in_rules(&level.rules, name("nova")).is_empty());
    delete_element(&mut level.rules, name("nova"));
    assert_eq!((level.rules.enclosed, level.flaws()), (None, vec![]));
}

#[test]
fn a_booster_can_be_used_in_every_way_with_every_effect_that_is_offered() {
    let mut rules = Rules::default();
    for (start, used) in
        BoosterUse::ALL.into_iter().flat_map(|start| BoosterUse::ALL.map(|used| (start, used)))
    {
        let mut booster = new_booster(&rules);
        set_booster_use(&mut booster, start, &rules);
        booster
            .effects
            .extend(EffectKind::ALL.iter().filter_map(|kind| kind.usual_in_booster(&rules, start)));
        set_booster_use(&mut booster, used, &rules);
        let own = booster.name;
        rules.boosters = rules.boosters.iter().cloned().chain([booster]).collect();
        assert_eq!(rules.flaws(), [], "from {start:?} to {used:?}");
        let level = trial_level(&rules, TrialSubject::Booster(rules.boosters.len() - 1)).unwrap();
        assert!(!Game::new(&level, 0).unwrap().booster_moves(own).is_empty(), "from {start:?} to {used:?}");
    }
    assert_reads_back(&rules);
    let read = |text| read_booster_name(&rules, name("booster"), text);
    assert_eq!(
        [read(" Big Mallet"), read("Hammer")],
        [Ok(name("big_mallet")), Err(NameError::Taken(name("hammer")))]
    );
}

#[test]
fn another_input_keeps_a_level_on_built_in_rules_and_keeps_the_changes_of_any_other() {
    let mut document = Document::new(Puzzle::Match3(Level::new(5, 5)));
    choose_input(&mut document, Input::Link);
    assert_eq!(document.puzzle().match3().unwrap().rules_name, "link");
    assert!(!document.has_edited_rules());

    RulesDraft::default().edit(&mut document, "reward", |level| {
        level.rules.rewards.push(Reward::new(Shape::Size(2), name("bomb")))
    });
    choose_input(&mut document, Input::Swap);
    let rules = &document.puzzle().match3().unwrap().rules;
    assert_eq!(
        (rules.input, &*rules.rewards),
        (Input::Swap, &[Reward::new(Shape::Size(3), name("bomb"))][..])
    );
}

#[test]
fn a_new_reward_by_size_comes_first_and_one_after_a_smaller_size_is_never_earned() {
    let mut rewards = Rules::built_in("collapse").unwrap().rewards;
    add_reward_by_size(&mut rewards);
    let unreachable = |rewards: &[Reward]| [0, 1, 2, 3].map(|index| is_reward_unreachable(rewards, index));
    assert_eq!((rewards[0].shape, unreachable(&rewards)), (Shape::Size(11), [false; 4]));
    rewards[0].shape = Shape::Size(7);
    assert_eq!(unreachable(&rewards), [false, true, true, false]);
}

#[test]
fn one_tap_or_path_on_a_trial_level_earns_its_reward() {
    for input in ["collapse", "link"] {
        for shape in
            [Shape::Size(2), Shape::Size(9), Shape::Size(20), Shape::Five, Shape::Cross, Shape::Square]
        {
            let mut rules = Rules::built_in(input).unwrap();
            rules.rewards = vec![Reward::new(shape, name("flyer"))];
            rules.min_group = 3;
            let game = Game::new(&trial_level(&rules, TrialSubject::Reward(0)).unwrap(), 0).unwrap();
            let earns = |chosen| {
                let mut game = game.clone();
                game.play(chosen)
                    && game.made().iter().any(|&(made, count)| made == name("flyer") && count > 0)
            };
            assert!(game.legal_moves().into_iter().any(earns), "{input}: {shape:?}");
        }
    }
}

#[test]
fn under_each_input_a_trial_walker_gets_home_and_a_trial_bottle_raises_the_liquid() {
    for input in Input::ALL {
        let mut rules = Rules::library().clone();
        set_input(&mut rules, input);
        let played = |element| {
            let level = trial_level(&rules, TrialSubject::Element(name(element))).unwrap();
            let mut game = Game::with_horizon(&level, 0, 500).unwrap();
            let random = &mut Random::new(0);
            while game.view().random_move(random).is_some_and(|chosen| game.play(chosen)) {}
            (level, game.position())
        };
        let (level, end) = played("walker");
        assert_eq!((level.routes.len(), end.outcome), (1, Outcome::Won), "{input:?}");
        let (level, end) = played("bottle");
        assert!(level.liquid > 0 && end.liquid > level.liquid, "{input:?}");
    }
}
