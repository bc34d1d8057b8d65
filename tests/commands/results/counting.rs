//! Which attempts count, and as what.

use cluefall_core::match3::Outcome;
use cluefall_files::results::AttemptOutcome;
use serde_json::json;

use super::player::Player;
use super::{GATE, STAIRS, WASTE, WIN, assert_fields, dir_with, longer_gate, results};

const UNFINISHED: AttemptOutcome = AttemptOutcome::Game(Outcome::Playing);

#[test]
fn only_a_win_with_no_booster_is_a_win_and_no_attempt_is_dropped_for_how_it_went() {
    let longer = longer_gate();
    for (level, moves, is_unfinished, counts_as) in [
        (GATE, &[WIN][..], false, "win"),
        (GATE, &[WASTE], false, "loss"),
        (GATE, &[WASTE, "+extra_moves", WIN], false, "loss"),
        (GATE, &[WASTE, "+extra_moves"], true, "loss"),
        (&longer, &[WASTE, "+hammer:e1", WIN], false, "loss"),
        (&longer, &[WASTE], false, "loss"),
        (&longer, &[WASTE], true, "left_out"),
        (&longer, &[], false, "left_out"),
        (&longer, &["+extra_moves", WIN], false, "left_out"),
    ] {
        let mut ann = Player::named("ann");
        let attempt = ann.play("gate", level, 0, moves);
        if is_unfinished {
            attempt.outcome = UNFINISHED;
        }
        let found = &results(&dir_with(level, &[ann.text()]))["levels"][0];
        assert_eq!(found["each_attempt"][0]["counts_as"], counts_as, "{moves:?}");
        let wanted =
            json!({"counted": u8::from(counts_as != "left_out"), "wins": u8::from(counts_as == "win")});
        assert_fields(found, wanted);
    }
}

#[test]
fn the_figures_of_three_players() {
    let level = longer_gate();
    let [mut ann, mut bob, mut cat] = ["ann", "bob", "cat"].map(Player::named);
    ann.play("gate", &level, 0, &[WASTE]);
    ann.play("gate", &level, 0, &[WASTE, WIN]);
    ann.play("gate", &level, 0, &[WIN]);
    ann.rate(5, "");
    ann.play("stairs", STAIRS, 0, &["b1"]);
    ann.play("stairs", STAIRS, 0, &["b1", "b1=. a1", "a2 b2"]);
    ann.play("stairs", STAIRS, 0, &["a1 a2 b2"]);
    bob.play("gate", &level, 0, &[WASTE]);
    bob.rate(2, "Too hard");
    cat.play("gate", &level, 0, &[WASTE, "+hammer:e1", WIN]);
    let dir = dir_with(&level, &[ann.text(), bob.text(), cat.text()]);
    let found = results(&dir);
    assert_fields(&found, json!({"files": 3, "players": 3, "attempts": 8}));
    let gate = json!({
        "players": 3, "passed": 2, "counted": 5, "wins": 2, "win_rate": 0.4, "attempts_to_pass": 2.0, "moves_left": 1,
        "attempt_seconds": 1.0, "seconds_to_pass": [3.0, 3.0], "gave_up_after": [1, 1], "stopped": 2,
        "stopped_unpassed": 1, "boosted": 1, "boosted_wins": 1, "rating": 3.5, "ratings": [0, 1, 0, 0, 1],
        "comments": [{"player": "bob", "rating": 2, "comment": "Too hard"}],
    });
    assert_fields(&found["levels"][0], gate);
    assert_fields(
        &found["levels"][1],
        json!({"seconds_to_pass": [4.0], "stopped": 1, "stopped_unpassed": 0}),
    );
    let text = dir.output("results levels inbox --runs 5");
    for part in
        ["8 attempts by 3 players, from 3 files", "40% (100%)", "2 at move 1", "player bob, 2 of 5: Too hard"]
    {
        assert!(text.contains(part), "{part}:\n{text}");
    }
}

#[test]
fn a_repeated_file_or_a_later_one_counts_each_attempt_once_in_any_order() {
    let level = longer_gate();
    let mut early = Player::named("ann");
    early.play("gate", &level, 0, &[WIN]);
    early.rate(1, "First thoughts");
    let mut late = Player(early.0.clone());
    early.play("gate", &level, 0, &[WASTE]).outcome = UNFINISHED;
    late.play("gate", &level, 0, &[WASTE, WIN]);
    late.rate(4, "Second thoughts");
    let alone = results(&dir_with(&level, &[late.text()]));
    assert_fields(
        &alone["levels"][0],
        json!({"attempts": 2, "wins": 2, "unfinished": 0, "ratings": [0, 0, 0, 1, 0]}),
    );
    for files in [[&early, &late, &late], [&late, &early, &early]] {
        let found = results(&dir_with(&level, &files.map(Player::text)));
        assert_fields(&found, json!({"files": 2, "levels": alone["levels"]}));
    }
}

#[test]
fn older_versions_and_other_levels_are_kept_apart_and_a_new_name_is_no_new_version() {
    let mut ann = Player::named("ann");
    ann.play("gate", GATE, 0, &[WASTE]);
    ann.rate(1, "");
    ann.play("gate", &longer_gate(), 0, &[WIN]);
    ann.play("gone", GATE, 0, &[WIN]);
    let dir = dir_with(&longer_gate().replace("The gate", "Renamed"), &[ann.text()]);
    let found = results(&dir);
    let wanted = json!({"name": "Renamed", "attempts": 1, "wins": 1, "rating": null});
    assert_fields(&found["levels"][0], wanted);
    assert_fields(
        &found["older_versions"][0],
        json!({"id": "gate", "attempts": 1, "wins": 0, "rating": 1.0}),
    );
    assert_fields(&found["other_levels"][0], json!({"id": "gone", "attempts": 1, "bot": null}));
    let text = dir.output("results levels inbox --runs 5");
    assert!(text.find("Renamed") < text.find("OLDER VERSIONS") && text.contains("The gate @"), "{text}");
}

#[test]
fn a_match3_game_that_is_left_for_another_is_given_up_unless_its_player_comes_back_to_it() {
    let level = longer_gate();
    let mut ann = Player::named("ann");
    ann.play("gate", &level, 0, &[WIN]);
    ann.play("gate", &level, 0, &[WASTE]).outcome = UNFINISHED;
    ann.play("stairs", STAIRS, 0, &["a1"]).outcome = UNFINISHED;
    let found = results(&dir_with(&level, &[ann.text()]));
    let left = json!({"counted": 2, "wins": 1, "unfinished": 0, "gave_up_after": [1], "stopped": 0});
    assert_fields(&found["levels"][0], left);
    assert_fields(&found["levels"][1], json!({"unfinished": 1, "stopped": 1}));

    let earlier = ann.text();
    ann.0.attempts[1].last_played += 1000;
    ann.0.attempts[1].milliseconds += 1000;
    let found = results(&dir_with(&level, &[earlier, ann.text()]));
    let resumed = json!({"counted": 1, "wins": 1, "unfinished": 1, "gave_up_after": [], "stopped": 1});
    assert_fields(&found["levels"][0], resumed);
    assert_fields(&found["levels"][1], json!({"unfinished": 1, "stopped": 0}));
}

#[test]
fn an_unfinished_game_lowers_only_the_bottom_of_the_interval() {
    let level = longer_gate();
    let [mut ann, mut bob] = ["ann", "bob"].map(Player::named);
    ann.play("gate", &level, 0, &[WASTE]);
    ann.play("gate", &level, 0, &[WIN]);
    bob.play("gate", &level, 0, &[WASTE]).outcome = UNFINISHED;
    let [alone, both] = [vec![ann.text()], vec![ann.text(), bob.text()]]
        .map(|files| results(&dir_with(&level, &files))["levels"][0].clone());
    assert!(both["interval"][0].as_f64() < alone["interval"][0].as_f64(), "{both}");
    assert_eq!((&both["win_rate"], &both["interval"][1]), (&alone["win_rate"], &alone["interval"][1]));
}

#[test]
fn where_people_gave_up_counts_no_booster_and_no_game_that_was_already_lost() {
    let longer = longer_gate();
    for (level, booster, wanted) in [(&*longer, "+hammer:e1", json!([1])), (GATE, "+extra_moves", json!([]))]
    {
        let mut ann = Player::named("ann");
        assert_eq!(ann.play("gate", level, 0, &[WASTE, booster]).outcome, AttemptOutcome::GaveUp);
        let found = results(&dir_with(level, &[ann.text()]));
        assert_fields(&found["levels"][0], json!({"gave_up_after": wanted, "counted": 1}));
    }
}

#[test]
fn a_new_move_bonus_is_no_new_version() {
    let with_bonus = |bonus| longer_gate().replace("limit:", &format!("move_bonus: {bonus}, limit:"));
    let [mut ann, mut bob] = ["ann", "bob"].map(Player::named);
    let score = ann.play("gate", &longer_gate(), 0, &[WIN]).score;
    ann.rate(1, "");
    assert!(ann.play("gate", &with_bonus(100), 0, &[WIN]).score > score);
    ann.rate(5, "");
    bob.play("gate", &with_bonus(200), 0, &[WIN]);
    bob.rate(4, "");
    let found = results(&dir_with(&with_bonus(300), &[ann.text(), bob.text()]));
    assert_fields(&found, json!({"older_versions": [], "set_aside": []}));
    assert_fields(&found["levels"][0], json!({"attempts": 3, "wins": 3, "ratings": [0, 0, 0, 1, 1]}));
}
