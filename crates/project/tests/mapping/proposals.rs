//! The mapping that is proposed for a game's files.

use cluefall_core::match3::{Color, Goal, Limit};
use cluefall_files::mapping::{Corner, read_mapping, write_mapping};
use cluefall_project::game_config::PictureMatches;
use cluefall_project::import::{IdChoice, ImportDraft};
use cluefall_project::mapping::GuessStyle;

use super::edits::{STRINGS, TUPLES};
use super::*;

/// Proposes a mapping, and fills in exactly the ids that it leaves open, each given as `layer id`.
#[track_caller]
fn filled(studio: &Studio, meanings: &[(&str, &str)]) -> ImportDraft {
    let mut draft = ImportDraft::open(&Import::new(studio.file("")), GuessStyle::UsualWords).unwrap();
    let text = write_mapping(draft.mapping().unwrap());
    assert_eq!(read_mapping(text.as_bytes()).as_ref(), Ok(draft.mapping().unwrap()), "{text}");
    let mut open = draft.read().unwrap().ids;
    open.retain(|id| draft.meaning(id).is_none());
    let names = Vec::from_iter(open.iter().map(|id| format!("{} {}", id.layer, id.id)));
    assert_eq!(names, Vec::from_iter(meanings.iter().map(|it| it.0)), "{text}");
    open.iter()
        .zip(meanings)
        .for_each(|(id, it)| draft.choose(IdChoice { id, meaning: Some(it.1) }).unwrap());
    draft
}

fn saved(studio: &Studio, draft: &ImportDraft) -> Pack {
    draft.save(&studio.0.path().join("proposed"), false).unwrap().pack
}

#[test]
fn the_sample_needs_only_its_numbers_and_its_corner() {
    let studio = Studio::sample();
    let by_hand = studio.import();
    fs::remove_file(studio.file("mapping.ron")).unwrap();
    studio.write("settings.json", r#"{"volume": 1}"#);
    assert!(studio.try_import("").unwrap_err().contains("--propose"));
    let tiles = [("tiles 0", "#"), ("tiles 1", "."), ("tiles 7", "x1"), ("tiles 8", "x2")];
    let mut draft = filled(
        &studio,
        &[&tiles[..], &[("ice 1", "jelly1"), ("ice 2", "jelly2"), ("targets Ice", "jelly")]].concat(),
    );
    let mut mapping = draft.mapping().unwrap().clone();
    mapping.corner = Corner::BottomLeft;
    draft.set_mapping(mapping).unwrap();
    let mut pack = saved(&studio, &draft);
    for index in 0..3 {
        level_mut(&mut pack, index).meta.properties.clone_from(&level(&by_hand, index).meta.properties);
        assert_eq!(level(&pack, index), level(&by_hand, index));
    }
}

#[test]
fn tuples_spawner_tables_and_their_axes_are_found() {
    let studio = Studio::with(&[("level_1.txt", TUPLES), ("readme.txt", "Levels")]);
    let draft = filled(
        &studio,
        &[
            ("BreakablePositions 1", "e1"),
            ("BreakablePositions 2", "e2"),
            ("Targets 1", "b"),
            ("Targets 25", "egg"),
            ("FillRule 1", "b"),
            ("FillRule 2", "g"),
            ("FillRule 3", "o"),
            ("SpawnerRules 2", "b"),
            ("SpawnerRules 6", "g"),
            ("SpawnerRules 10", "o"),
            ("SpawnerRules 26", "e1"),
        ],
    );
    let pack = saved(&studio, &draft);
    assert_eq!(board(level(&pack, 0)), ". . . / . e2 . / . e1 #");
    assert_eq!((level(&pack, 0).drops.len(), level(&pack, 0).goals[0]), (1, Goal::Collect(Color::Blue, 30)));
}

#[test]
fn several_levels_in_a_file_and_strings_of_cells_are_found() {
    let studio = Studio::with(&[("levels.json", STRINGS)]);
    let pack = saved(
        &studio,
        &filled(&studio, &[("grid 1", "."), ("grid 2", ". lock1"), ("grid W", "s1"), ("grid X", "#")]),
    );
    assert_eq!(
        (board(level(&pack, 1)), level(&pack, 1).limit),
        (". . . . / . . . . / # . . #".into(), Limit::Moves(8))
    );
    assert_eq!(level(&pack, 1).goals, [Goal::Collect(Color::Red, 2), Goal::Fire("bomb".parse().unwrap(), 1)]);
}

#[test]
fn pictures_are_matched_by_all_the_words_of_their_names() {
    let names = [
        "BlueItem",
        "gem_red_horizontal",
        "Box2",
        "ColorBomb",
        "Starfish",
        "BlueItem_glow",
        "Background",
        "blue",
    ];
    let studio = Studio::with(&[]);
    names.iter().for_each(|name| studio.write(&format!("{name}.png"), ""));
    let game = cluefall_files::game::read_game(br#"Game(things: {"g": (name: "Starfish")})"#).unwrap();
    let found = PictureMatches::find(&studio.file(""), &Level::new(1, 1), &game, &[]).unwrap();
    let matched =
        found.matched.iter().map(|(key, path)| format!("{} {key}", path.file_stem().unwrap().display()));
    assert_eq!(
        Vec::from_iter(matched),
        ["blue b", "Box2 x2", "ColorBomb @", "gem_red_horizontal r-", "Starfish g"]
    );
    assert_eq!(found.unmatched.len(), 3);
}

#[test]
fn listed_cells_typed_goals_and_the_rarer_lists_are_found_and_the_rest_is_named() {
    let cell = |at: u8| {
        format!(r#"{{"x":{},"y":{},"item":"{}"}}"#, at % 4, at / 4, if at == 1 { "red" } else { "random" })
    };
    let text = r#"{"width":4,"height":4,"moves":9,"cells":[CELLS],"music":"a",
        "goals":[{"type":"Score","score":50},{"type":"Red","amount":10}],
        "blockers":[{"x":1,"y":1,"w":2,"h":2,"type":"chest","hp":3}],
        "queues":[{"column":1,"items":["red","blue"]}],
        "conveyors":[{"speed":1.5,"path":[{"x":0,"y":3},{"x":1,"y":3},{"x":2,"y":3}]}]}"#;
    let studio =
        Studio::with(&[("1.json", &text.replace("CELLS", &Vec::from_iter((1..16).map(cell)).join(",")))]);
    let draft = filled(&studio, &[]);
    let pack = saved(&studio, &draft);
    let level = level(&pack, 0);
    assert!(board(level).starts_with("# r . . /"));
    assert_eq!(level.goals, [Goal::Score(50), Goal::Collect(Color::Red, 10)]);
    assert_eq!((level.large[0].area.width(), level.large[0].item.layers), (2, 3));
    assert_eq!((level.queues.len(), level.conveyors.len()), (1, 1));
    assert!(draft.read().unwrap().notes.last().unwrap().ends_with("not read: `conveyors.speed`, `music`"));
}
