//! Packs in the editor.

mod accessible_names;
mod calibration;
mod curve;
mod editing;
mod episodes;
mod exporting;
mod game_config;
mod load_save;
mod measuring;
mod own_game;
mod playtest;
mod presets;
mod recovery;
mod table;
mod undoing;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cluefall_project::pack::Pack;
use cluefall_session::open_pack::OpenPack;
use egui::{Key, Modifiers};
use tempfile::TempDir;

use crate::designer::Designer;

const PACK: &str = r#"// Ours.
Pack(format: 1, name: "Grove", runs: 60, levels: [
    (file: "gate.ron", win_rate: (0.3, 0.6)),
    (file: "jam.ron"),
    (file: "heart.ron", grade: (Easy, Medium)),
])"#;

const GATE: &str = r#"Match3(format: 1, id: "gate-id", name: "Gate", tags: ["Tutorial"], rules: "house.ron",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1, Purple: 1}, limit: Moves(30), goals: [Collect(Red, 15)],
    board: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . ."])"#;

const JAM: &str = r#"Match3(format: 1, name: "Jam", rules: "classic",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1}, limit: Moves(30), goals: [Clear(Jelly)],
    board: [". . . . .", ". . . . .", ". . . . .", ". . . . .", ". . . . ."],
    jelly: [". . . . .", ". . . . .", ". . 1 . .", ". . 1 . .", ". . . . ."])"#;

const HEART: &str =
    r######"Nonogram(format: 1, name: "Heart", picture: [".#.#.", "#####", "#####", ".###.", "..#.."])"######;

/// A temporary folder with a pack in its subfolder `grove`. The level Gate is far too easy for its band.
struct TempPack(TempDir);

impl TempPack {
    fn new() -> Self {
        let temp_pack = Self(tempfile::tempdir().unwrap());
        fs::create_dir(temp_pack.in_root("grove")).unwrap();
        let files = [("pack.ron", PACK), ("gate.ron", GATE), ("jam.ron", JAM), ("heart.ron", HEART)];
        for (name, text) in files.into_iter().chain([("house.ron", "Rules(tap: true)")]) {
            fs::write(temp_pack.file(name), text).unwrap();
        }
        temp_pack
    }

    fn in_root(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.in_root("grove").join(name)
    }

    fn opened(&self) -> Designer {
        let mut designer = Designer::new();
        designer.open_pack(&self.file("pack.ron"));
        designer
    }

    fn on_disk(&self) -> Pack {
        Pack::open(&self.file("pack.ron")).unwrap()
    }

    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let files = fs::read_dir(self.in_root("grove")).unwrap().map(|entry| entry.unwrap().path());
        files.map(|file| (file.clone(), fs::read(file).unwrap())).collect()
    }
}

fn titles(pack: &Pack) -> Vec<&str> {
    pack.entries.iter().map(|entry| entry.title()).collect()
}

impl Designer {
    fn pack(&self) -> &OpenPack {
        self.0.state().as_ref().unwrap().pack().expect("a pack is open")
    }

    fn titles(&self) -> Vec<&str> {
        titles(self.pack().pack())
    }

    fn open_pack(&mut self, path: &Path) {
        self.open(path);
        self.wait_for("Search the pack");
        self.settle();
    }

    fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    fn undo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    fn redo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Y);
    }

    fn save_all(&mut self) {
        self.press(Modifiers::COMMAND | Modifiers::ALT, Key::S);
    }
}
