//! The games of the conformance suite: the stored playthroughs, and some nonograms.

use std::fs;
use std::path::PathBuf;

use cluefall_core::nonogram::{Ink, Mark};
use cluefall_files::AnyLevel;
use cluefall_files::json::{ExportedLevel, write_level};
use cluefall_files::match3::read_replay;
use cluefall_files::nonogram::{move_text, read_level};

use crate::repository;

/// One game.
pub(crate) struct Case {
    pub name: String,
    /// The level, as it is exported.
    pub json: String,
    pub seed: u64,
    /// A `CluefallFeedback`.
    pub feedback: i32,
    pub moves: Vec<String>,
    /// The text of the stored playthrough, for match-3.
    pub stored: Option<String>,
}

fn files_in(folder: &str, prefix: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(repository(folder)).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap().to_str().unwrap();
        name.starts_with(prefix) && name.ends_with(".ron")
    });
    paths.sort();
    paths
}

fn exported(level: AnyLevel, name: &str) -> String {
    write_level(&ExportedLevel::new(level, name))
}

fn playthrough(path: &PathBuf) -> Case {
    let name = path.file_stem().unwrap().to_str().unwrap();
    let stored = fs::read_to_string(path).unwrap();
    let replay = read_replay(stored.as_bytes()).unwrap();
    Case {
        name: name.into(),
        moves: replay.moves().iter().map(ToString::to_string).collect(),
        json: exported(AnyLevel::Match3(replay.level), name),
        seed: replay.seed,
        feedback: 0,
        stored: Some(stored),
    }
}

/// A puzzle that is played to its end, after a wrong mark, a doubt and a move off the grid.
fn nonogram(stem: &str, feedback: i32) -> Case {
    let path = repository(&format!("tests/released/format-1/{stem}.ron"));
    let mut level = read_level(&fs::read(path).unwrap()).unwrap();
    level.meta.name = "Żółw \"1\" 🐢".into();
    let picture = level.picture().unwrap();
    let (blank, _) = picture.iter().find(|&(_, &ink)| ink == Ink::BLANK).unwrap();
    let mut moves = [Mark::Filled(Ink::BLACK), Mark::Unsure, Mark::Undecided]
        .map(|mark| move_text(blank, mark, &level.palette))
        .to_vec();
    moves.push("z99".into());
    moves.extend(picture.iter().map(|(cell, &ink)| move_text(cell, ink.into(), &level.palette)));
    let name = format!("{stem}-{feedback}");
    Case { json: exported(AnyLevel::Nonogram(level), &name), name, seed: 0, feedback, moves, stored: None }
}

pub(crate) fn all() -> Vec<Case> {
    let stored = [
        files_in("tests/playthroughs", ""),
        files_in("tests/released/format-1", "replay"),
        files_in("tests/released/format-2", "replay"),
    ];
    let mut cases: Vec<Case> = stored.iter().flatten().map(playthrough).collect();
    cases.extend((0..4).map(|feedback| nonogram("boat", feedback)));
    cases
}
