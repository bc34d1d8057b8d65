//! Sharing a playtest, and its results.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use cluefall_core::match3::{Game, Level, Outcome};
use cluefall_core::nonogram::Feedback;
use cluefall_files::match3::{Replay, write_replay};
use cluefall_files::results::{
    AttemptOutcome, AttemptRecord, Opinion, PlayedLevel, ReportedProblem, ResultsFile, write_results,
};
use cluefall_project::level::Puzzle;
use cluefall_project::results::version_of;
use cluefall_sim::{Batch, Bot};
use egui::{Key, Modifiers, Role};

use super::{HEART, TempPack};
use crate::designer::Designer;
use crate::window::Dropped;

/// The game in which the bot plays at most this many moves.
fn game_of(level: &Level, id: &str, most_moves: usize) -> AttemptRecord {
    let (seed, mut moves) = Batch::new(Bot::Greedy).replay(level, 0).unwrap();
    moves.truncate(most_moves);
    let mut game = Game::new(level, seed).unwrap();
    moves.iter().for_each(|chosen| assert!(game.play_borrowed(chosen)));
    let is_over = game.outcome() != Outcome::Playing;
    AttemptRecord {
        id: id.into(),
        level: "gate-id".into(),
        version: version_of(&Puzzle::Match3(level.clone())),
        started: 0,
        last_played: 0,
        seed,
        feedback: None,
        moves: moves.iter().map(ToString::to_string).collect(),
        times: vec![0; moves.len()],
        milliseconds: 42_000,
        hints: 0,
        outcome: if is_over { AttemptOutcome::Game(game.outcome()) } else { AttemptOutcome::GaveUp },
        score: game.score(),
        problems: Vec::new(),
    }
}

/// One player wins Gate, gives it up with a problem at move 1, edits a score, and solves Heart.
fn results_file(temp_pack: &TempPack) -> PathBuf {
    let pack = temp_pack.on_disk();
    let gate = pack.entries[0].puzzle().unwrap().match3().unwrap();
    let won = game_of(gate, "won", 30);
    let problem = |after_moves| vec![ReportedProblem { after_moves, comment: "<b>Odd</b>\u{1b}".into() }];
    let left = AttemptRecord { problems: problem(1), ..game_of(gate, "left", 2) };
    let edited = AttemptRecord { id: "edited".into(), score: 1, ..won.clone() };
    let strokes = ["b1 d1", "a1=x", "a2 b2 c2 d2 e2", "a3 b3 c3 d3 e3", "b4 c4 d4", "c5"];
    let heart = AttemptRecord {
        id: "heart".into(),
        level: "heart".into(),
        version: version_of(pack.entries[2].puzzle().unwrap()),
        feedback: Some(Feedback::None),
        moves: strokes.map(String::from).into(),
        times: vec![0; strokes.len()],
        score: 0,
        problems: problem(2),
        ..won.clone()
    };
    let played = |attempt: &AttemptRecord, text| PlayedLevel {
        id: attempt.level.clone(),
        version: attempt.version,
        text,
    };
    let opinion = Opinion {
        level: won.level.clone(),
        version: won.version,
        given: 0,
        rating: Some(4),
        comment: "Fun\r\n\n\n\nbut short".into(),
    };
    let results = ResultsFile {
        player: "ann".into(),
        levels: vec![
            played(&won, write_replay(&Replay::record(gate, 0, []).unwrap())),
            played(&heart, HEART.into()),
        ],
        attempts: vec![won, left, edited, heart],
        opinions: vec![opinion],
        ..ResultsFile::default()
    };
    let file = temp_pack.in_root("grove-results-ann.json");
    fs::write(&file, write_results(&results)).unwrap();
    file
}

impl Designer {
    pub(super) fn drop_files(&mut self, files: &[PathBuf]) {
        files.iter().for_each(|file| self.0.input_mut().dropped_files.push(Arc::new(Dropped(file.clone()))));
        self.settle();
    }
}

fn with_results() -> (TempPack, Designer) {
    let temp_pack = TempPack::new();
    let mut designer = temp_pack.opened();
    designer.drop_files(&[results_file(&temp_pack)]);
    designer.wait_for("Added 3 new attempts from 1 file. 1 set aside");
    designer.settle();
    (temp_pack, designer)
}

#[test]
fn dropped_results_stand_beside_the_bot_count_once_and_are_there_next_time() {
    let (temp_pack, mut designer) = with_results();
    designer.wait_for("Win rate, bot: 100");
    assert!(
        ["Win rate, people: 50%", "Rating: 4.0 by 1", "Gave up after move 2"]
            .iter()
            .all(|it| designer.sees(it))
    );
    designer.click("Result files");
    assert!(designer.sees("level Gate, attempt edited: its score is 1"));

    let sent = results_file(&temp_pack);
    let cut_off = temp_pack.in_root("cut.json");
    fs::write(&cut_off, &fs::read(&sent).unwrap()[..200]).unwrap();
    designer.drop_files(&[cut_off, sent.clone()]);
    designer.wait_for("the file ends too soon");
    assert!(designer.sees("Added 0 new attempts from 1 file"));
    assert_eq!(fs::read_dir(temp_pack.file("results")).unwrap().count(), 1);

    fs::remove_file(sent).unwrap();
    temp_pack.opened().wait_for("People: 50% (");
    let mut alone = Designer::new();
    alone.open(&temp_pack.file("heart.ron"));
    alone.wait_for("People: 0:42 to solve, 1 of 1 player");
}

#[test]
fn an_edit_moves_results_under_older_versions_whose_attempts_open_on_their_own_level() {
    let (_temp_pack, mut designer) = with_results();
    designer.enter(Role::SpinButton, "Limit amount", "12");
    assert!(designer.sees("People: played 1 older version") && !designer.sees("Win rate, people"));
    designer.undo();
    assert!(designer.sees("Win rate, people: 50%"));
    designer.redo();
    designer.click("Older versions");
    designer
        .click(&format!("Gate, version {:.6}", version_of(designer.document().saved().unwrap()).to_string()));
    assert!(
        ["Not the level on the board", "Win rate, people: 50%", "Win rate, bot: –"]
            .iter()
            .all(|it| designer.sees(it))
    );
    designer.click("All attempts");
    designer.click("Attempt won");
    assert_eq!(
        (designer.document().title().as_str(), designer.level().limit.amount()),
        ("Gate (as played)", 30)
    );
    assert_eq!(designer.titles(), ["Gate", "Jam", "Heart"]);
    designer.keys(&[Key::End]);
    assert!(designer.sees("Level won"));
}

#[test]
fn an_attempt_opens_at_its_marked_move() {
    let (temp_pack, mut designer) = with_results();
    let level = designer.level().clone();
    let (seed, moves) = Batch::new(Bot::Greedy).replay(&level, 0).unwrap();
    let (mut game, start) = Game::new_recorded(&level, seed).unwrap();
    let [first, second] = [0, 1].map(|index| game.play_recorded(moves[index].clone()).1.len());
    designer.click("All attempts");
    designer.click("Attempt left");
    assert!(designer.sees(&format!("Frame {} of {}", start.len() + first, start.len() + first + second)));
    assert!(designer.sees("Reported here: <b>Odd</b>?"));
    assert_eq!(designer.document().path(), Some(&*temp_pack.file("gate.ron").canonicalize().unwrap()));

    designer.keys(&[Key::F1, Key::PageDown, Key::PageDown]);
    designer.click("Comments");
    designer.click("After move 2 of attempt heart");
    assert!(designer.sees("Frame 3 of 7: cross"));
    assert_eq!(["b1", "a1", "a2"].map(|cell| designer.cell(cell)), ["black", "crossed", "undecided"]);
}

#[test]
fn a_comment_keeps_its_line_breaks() {
    let (_temp_pack, mut designer) = with_results();
    designer.click("Comments");
    assert!(designer.sees("Fun\n\nbut short"));
}

#[test]
fn a_new_move_bonus_keeps_the_results_and_their_attempts_open_on_the_level_itself() {
    let temp_pack = TempPack::new();
    let sent = results_file(&temp_pack);
    let gate = fs::read_to_string(temp_pack.file("gate.ron")).unwrap();
    fs::write(temp_pack.file("gate.ron"), gate.replacen("limit:", "move_bonus: 500, limit:", 1)).unwrap();
    let mut designer = temp_pack.opened();
    designer.drop_files(&[sent]);
    designer.wait_for("Win rate, people: 50%");
    designer.click("All attempts");
    designer.click("Attempt won");
    assert_eq!((designer.document().title().as_str(), designer.level().move_bonus), ("Gate", 500));
}

#[test]
fn people_are_on_the_heat_map_the_curve_and_the_table() {
    let (_temp_pack, mut designer) = with_results();
    let (_, moves) = Batch::new(Bot::Greedy).replay(designer.level(), 0).unwrap();
    designer.click("Heat map");
    designer.wait_for(&format!("{} moves by people", moves.len() + 2));
    assert!(designer.sees(&format!("Cell {}: ", moves[0].cells()[0])));
    designer.click("Pack curve");
    assert!(designer.sees("; people: 50% (") && designer.sees("; people: 0:42 to solve"));
    designer.press(Modifiers::COMMAND, Key::T);
    designer.click("Sort by People");
    assert!(designer.sees("50% (") && designer.sees("0:42 to solve"));
}

#[test]
fn results_need_something_to_be_added_to() {
    let temp_pack = TempPack::new();
    let mut designer = Designer::new();
    designer.drop_files(&[results_file(&temp_pack)]);
    assert!(designer.sees("Open their pack or level first"));
    designer.keys(&[Key::Escape]);
    designer.open_pack(&temp_pack.file("pack.ron"));
    designer.choose("File", "Open playtest results…");
    designer.give_path(&temp_pack.file("jam.ron"));
    designer.wait_for("this is not a file of playtest results");
    assert!(!temp_pack.file("results").exists());
}

#[test]
fn a_playtest_is_shared_of_the_pack_or_of_one_level_with_its_edits_and_is_not_the_export_to_repeat() {
    let temp_pack = TempPack::new();
    let share = |designer: &mut Designer, choice: &str, name: &str, levels: &str| {
        designer.choose("File", "Share a playtest…");
        designer.click(choice);
        designer.click("Choose a file…");
        designer.give_path(&temp_pack.in_root(name));
        designer.wait_for(&format!("Exported {levels} to {}.", temp_pack.in_root(name).display()));
        fs::read_to_string(temp_pack.in_root(name)).unwrap()
    };
    let mut designer = temp_pack.opened();
    assert!(
        share(&mut designer, "The whole pack: 3 levels", "all.html", "3 levels").contains("<title>Grove")
    );
    let before = share(&mut designer, "Only this level: Gate", "a.html", "1 level");
    designer.enter(Role::SpinButton, "Limit amount", "12");
    assert!(before != share(&mut designer, "Only this level: Gate", "b.html", "1 level"));
    designer.press(Modifiers::COMMAND, Key::E);
    assert!(designer.sees("Export the pack"));

    let mut alone = Designer::new();
    alone.open(&temp_pack.file("gate.ron"));
    assert!(share(&mut alone, "Only this level: Gate", "c.html", "1 level").contains("<title>Gate"));
}
