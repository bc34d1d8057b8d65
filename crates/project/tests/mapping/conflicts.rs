//! An export loses nothing that others did to the game's files, and writes nothing that the format cannot hold.

use cluefall_core::match3::Limit;

use super::*;

#[test]
fn others_changes_to_unknown_fields_are_kept_through_later_exports() {
    let studio = Studio::sample();
    let mut pack = studio.import();
    studio.replace("level_1.json", "0.80", "0.25");
    assert_eq!(export(&pack).files.written, 0);
    for moves in [30, 31, 14] {
        level_mut(&mut pack, 0).limit = Limit::Moves(moves);
        export(&pack);
        let text = studio.read("level_1.json");
        assert!(text.contains("0.25") && text.contains(&format!("\"moveLimit\": {moves},")), "{text}");
    }
}

#[test]
fn others_changes_to_a_level_stop_the_export_unless_it_may_replace_them() {
    for was_exported in [false, true] {
        let studio = Studio::sample();
        let mut pack = studio.import();
        if was_exported {
            level_mut(&mut pack, 0).limit = Limit::Moves(30);
            export(&pack);
        }
        studio.replace("level_1.json", r#""amount": 7"#, r#""amount": 6"#);
        let theirs = [1, 2].map(|it| studio.read(&format!("level_{it}.json")));
        level_mut(&mut pack, 1).limit = Limit::Moves(40);
        let error = try_export(&pack, false).unwrap_err().to_string();
        assert!(error.contains("someone else has changed") && error.contains("level_1.json"), "{error}");
        assert_eq!([1, 2].map(|it| studio.read(&format!("level_{it}.json"))), theirs);
        assert_eq!(try_export(&pack, true).unwrap().files.written, 2);
    }
}

#[test]
fn what_the_format_cannot_hold_is_named_and_nothing_is_written() {
    type Edit = fn(&mut Level);
    let edits: [(Edit, &str); 6] = [
        (|it| it.tiles[cell("c3")].thing = "x3".parse().unwrap(), "no way to write `x3` at c3"),
        (|it| it.tiles[cell("c3")].set_lock(1), "no way to write `lock1` at c3"),
        (|it| _ = it.walls.insert("b3-b4".parse().unwrap()), "the wall b3-b4"),
        (|it| it.limit = Limit::Seconds(9), "limit"),
        (|it| it.colors[cluefall_core::match3::Color::Red] = 0.5, "the share of"),
        (|it| it.goals.push(cluefall_core::match3::Goal::Score(9)), "the goal to score 9"),
    ];
    let studio = Studio::sample();
    let pack = studio.import();
    for (edit, cause) in edits {
        let mut pack = pack.clone();
        edit(level_mut(&mut pack, 0));
        level_mut(&mut pack, 1).limit = Limit::Moves(40);
        let error = try_export(&pack, true).unwrap_err().to_string();
        assert!(error.contains("level_1.ron: ") && error.contains(cause), "{error}");
        assert!(studio.read("level_2.json").contains(r#""moveLimit": 18"#));
    }
}

#[test]
fn other_exports_do_not_reveal_the_games_folder_or_command() {
    let studio = Studio::sample();
    let mut pack = studio.import();
    pack.delivery.launch = "secret-command".into();
    for (format, split, file) in
        [("ron", false, "out"), ("ron", true, "folder/pack.ron"), ("json", false, "out")]
    {
        let out = studio.file(file.trim_end_matches("/pack.ron"));
        let export = Export {
            split,
            force: true,
            ..Export::new(cluefall_project::export::format::ExportFormat::named(format).unwrap(), out)
        };
        export
            .run(
                &pack,
                &LevelMeasurer::new(pack.batch(), DifficultyCache::default()),
                &AtomicBool::new(false),
                |_, _| {},
            )
            .unwrap();
        assert!(!studio.read(file).contains("secret-command") && !studio.read(file).contains("../game"));
    }
}
