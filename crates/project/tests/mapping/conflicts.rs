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
fn a_level_that_both_have_changed_stops_the_export_unless_it_may_replace_it() {
    for was_exported in [false, true] {
        let studio = Studio::sample();
        let mut pack = studio.import();
        if was_exported {
            level_mut(&mut pack, 0).limit = Limit::Moves(30);
            export(&pack);
        }
        studio.replace("level_1.json", r#""amount": 7"#, r#""amount": 6"#);
        level_mut(&mut pack, 2).limit = Limit::Moves(41);
        let summary = export(&pack);
        assert_eq!(summary.files.written, 1);
        assert!(summary.notes[0].starts_with("level_1.json has changed only in the game"));
        level_mut(&mut pack, 0).limit = Limit::Moves(31);
        let theirs = [1, 2].map(|it| studio.read(&format!("level_{it}.json")));
        level_mut(&mut pack, 1).limit = Limit::Moves(40);
        let error = try_export(&pack, false).unwrap_err().to_string();
        assert!(
            error.contains("both in the game and in the pack") && error.contains("level_1.json"),
            "{error}"
        );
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
        (|it| it.limit = Limit::Seconds(9), "no `seconds`"),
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

#[test]
fn a_file_that_others_deleted_stays_deleted() {
    let studio = Studio::sample();
    let mut pack = studio.import();
    fs::remove_file(studio.file("level_1.json")).unwrap();
    assert_eq!(export(&pack).files.written, 0);
    level_mut(&mut pack, 0).limit = Limit::Moves(30);
    assert!(try_export(&pack, false).unwrap_err().to_string().contains("level_1.json changed both"));
}

#[test]
fn one_pack_does_not_undo_anothers_export() {
    let studio = Studio::sample();
    let [mut first, second] = [studio.import(), studio.import()];
    level_mut(&mut first, 0).limit = Limit::Moves(30);
    export(&first);
    assert_eq!(export(&second).files.written, 0);
    assert!(studio.read("level_1.json").contains(r#""moveLimit": 30"#));
}

#[test]
fn an_import_over_an_earlier_one_forgets_that() {
    for out in ["pack0", "game"] {
        let studio = Studio::sample();
        let import = || {
            let import = Import { replace: true, ..Import::new(studio.file("")) };
            import.run(&studio.0.path().join(out)).unwrap().pack
        };
        import();
        fs::rename(studio.file("level_3.json"), studio.file("level_4.json")).unwrap();
        let pack = import();
        assert_eq!(pack.entries.len(), 3);
        let summary = export(&pack);
        assert_eq!((summary.files.written, summary.notes), (0, vec![]));
    }
}

#[test]
fn a_new_level_keeps_its_id_and_its_file_and_takes_none_of_others() {
    let studio = Studio::sample();

    let mut pack = studio.import();
    studio.write("level_4.json", studio.read("level_3.json").replace(r#""id": 3"#, r#""id": 4"#));
    for name in ["bay", "reef"] {
        let mut new = level(&pack, 0).clone();
        new.meta.id = Some(format!("id-of-{name}"));
        let puzzle = cluefall_project::level::Puzzle::Match3(new);
        pack.entries.insert(1, cluefall_project::pack::PackEntry::new(format!("{name}.ron"), puzzle));
        assert_eq!(export(&pack).files.written, 1);
    }
    pack.entries[1].file = "renamed.ron".into();
    assert_eq!(export(&pack).files.written, 0);
    assert!(studio.read("level_bay.json").contains(r#""id": 5,"#));
    assert!(studio.read("level_reef.json").contains(r#""id": 6,"#));
}
