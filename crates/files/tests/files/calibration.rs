//! Calibration files and Bot files.

use cluefall_core::match3::{Bot, BotTerm, Calibration, Feature, FittedLevel, Search, SkillSpread, Strategy};
use cluefall_files::match3::{read_bot, read_calibration, write_bot, write_calibration};

const FORMAT_1: &str = "Calibration(\n    format: 1,\n    bot: \"greedy\",\n    skill: 1,\n    levels: 40,\n    error: 0.0512,\n)\n";

fn with_every_field() -> Calibration {
    let own = Bot::own("our \"bot\".ron", Strategy { temperature: 0.5, ..Bot::Lookahead.strategy().clone() });
    let mut calibration = Calibration::of_skill(own, 0.62, 40, 0.021);
    let regression = &mut calibration.regression;
    regression.intercept = -0.25;
    regression.bots.push(BotTerm { bot: Bot::Expert, skill: 1.0, win_rate: 0.25, best_runs: 1.5 });
    regression.mechanics = Some([("crate".into(), -0.1), ("time limit".into(), 0.0)].into());
    regression.range = (0.1, 0.9);
    calibration.spread = Some(SkillSpread { players: 900, deviation: 0.8, mean: 0.3 });
    calibration.fitted.push(FittedLevel {
        file: "Tür.ron".into(),
        version: "5d41402abc4b2a76".into(),
        attempts: 9,
        wins: 3,
        predicted: 0.4,
        interval: (0.1, 0.7),
    });
    calibration
}

#[test]
fn a_calibration_is_written_one_way_and_read_back() {
    let calibration = Calibration::of_skill(Bot::Greedy, 1.0, 40, 0.0512);
    assert_eq!(write_calibration(&calibration), FORMAT_1);
    assert_eq!(read_calibration(FORMAT_1.as_bytes()), Ok(calibration));

    let mut calibration = with_every_field();
    for mechanics in [calibration.regression.mechanics.clone(), Some([].into()), None] {
        calibration.regression.mechanics = mechanics;
        let text = write_calibration(&calibration);
        assert!(text.contains("format: 2"));
        assert_eq!(read_calibration(text.as_bytes()).as_ref(), Ok(&calibration), "{text}");
    }
}

#[test]
fn a_number_out_of_range_is_refused_at_its_line() {
    let text = write_calibration(&with_every_field());
    for (good, bad) in [
        ("    skill: 0.62,\n", "    skill: 62,\n"),
        ("error: 0.0210", "error: NaN"),
        ("intercept: -0.25", "intercept: inf"),
        ("win_rate: 0.25", "win_rate: -0.25"),
        ("bot: \"expert\"", "bot: \"other.ron\""),
        ("wins: 3", "wins: 30"),
        ("temperature: 0.5", "temperature: -1"),
    ] {
        let error = read_calibration(text.replace(good, bad).as_bytes()).unwrap_err();
        assert!(error.source_line.contains(bad.trim()), "{error}");
    }
}

#[test]
fn the_bot_files_in_assets_are_the_built_in_bots() {
    for bot in Bot::ALL.iter().filter(|bot| bot.strategy().search.uses_weights()) {
        let path = format!("{}/../../assets/bots/{bot}.ron", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("CLUEFALL_UPDATE").is_some() {
            std::fs::write(&path, write_bot(bot.strategy())).unwrap();
        }
        assert_eq!(
            read_bot(&std::fs::read(path).unwrap()).as_ref(),
            Ok(bot.strategy()),
            "set CLUEFALL_UPDATE=1 to write it again"
        );
    }
}

#[test]
fn a_bot_file_as_typed_has_defaults_and_any_letter_case() {
    let strategy = read_bot(br#"bot(Search: cascade(SHORTLIST: 2), weights: {"Row": 3})"#).unwrap();
    assert_eq!(
        (&strategy.search, strategy.temperature, strategy.attention),
        (&Search::Cascade { shortlist: 2 }, 0.0, 1.0)
    );
    assert!(
        strategy
            .weights
            .iter()
            .all(|(feature, weight)| weight == if feature == Feature::Row { 3.0 } else { 0.0 })
    );
}

#[test]
fn a_mistake_in_a_bot_file_is_named() {
    for (fields, expected) in [
        (r#"weights: {"peices": 1}"#, "pieces"),
        (r#"weights: {"row": 1, "ROW": 2}"#, "is repeated"),
        (r#"weights: {"row": NaN}"#, "`row` is NaN"),
        ("search: Wave", "it has no `weights`"),
        ("attention: 80, weights: {}", "`attention` is 80"),
        ("search: Cascade(shortlist: 0), weights: {}", "`shortlist` is 0"),
        ("search: Rollouts(shortlist: 4, rounds: [], follow_up: 0.5), weights: {}", "cannot be played"),
    ] {
        let error = read_bot(format!("Bot({fields})").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
