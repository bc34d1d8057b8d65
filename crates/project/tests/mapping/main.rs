//! A game's own files, imported and exported again.

mod conflicts;
mod edits;
#[path = "../../../core/tests/engine/generator.rs"]
#[allow(dead_code, reason = "only its levels are needed")]
mod generator;
mod maps;
mod mistakes;
mod proposals;
#[path = "../../../core/tests/engine/random_games.rs"]
#[allow(dead_code, reason = "only its levels are needed")]
mod random_games;
#[path = "../../../core/tests/engine/random_levels.rs"]
#[allow(dead_code, reason = "only its levels are needed")]
mod random_levels;
#[path = "../../../core/tests/engine/random_rules.rs"]
#[allow(dead_code, reason = "only its rules are needed")]
mod random_rules;
mod round_trip;
mod workbooks;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_core::Cell;
use cluefall_core::match3::Level;
use cluefall_project::export::{Export, ExportError, ExportSummary};
use cluefall_project::import::{Import, ImportError};
use cluefall_project::measure::{DifficultyCache, LevelMeasurer};
use cluefall_project::pack::Pack;
use tempfile::TempDir;

/// A folder with a game's files in `game`, and the pack that was imported from them in `pack`.
struct Studio(TempDir);

impl Studio {
    fn with(files: &[(&str, &str)]) -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| studio.write(name, text));
        studio
    }

    /// The game of the manual.
    fn sample() -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/sample-game");
        let studio = Self::with(&[]);
        for name in ["levels/level_1.json", "levels/level_2.json", "levels/level_3.json", "mapping.ron"] {
            studio.write(name.trim_start_matches("levels/"), fs::read(folder.join(name)).unwrap());
        }
        studio
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join("game").join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        fs::write(self.file(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    #[track_caller]
    fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} lacks {old}");
        self.write(name, self.read(name).replacen(old, new, 1));
    }

    /// Imports into a new folder, or gives all that the command would print.
    fn try_import(&self, from: &str) -> Result<Pack, String> {
        let out =
            (0..).map(|number| self.0.path().join(format!("pack{number}"))).find(|it| !it.exists()).unwrap();
        Import::new(self.file(from)).run(&out).map(|summary| summary.pack).map_err(|error| {
            assert!(!out.exists());
            let ImportError::Mistakes { unmapped, mistakes } = error else { return error.to_string() };
            Vec::from_iter(
                unmapped.iter().map(ToString::to_string).chain(mistakes.iter().map(ToString::to_string)),
            )
            .join("\n")
        })
    }

    #[track_caller]
    fn import(&self) -> Pack {
        self.try_import("").unwrap_or_else(|error| panic!("{error}"))
    }
}

fn try_export(pack: &Pack, replace: bool) -> Result<ExportSummary, ExportError> {
    let export = Export { force: true, replace, ..Export::usual(pack).unwrap() };
    export.run(
        pack,
        &LevelMeasurer::new(pack.batch(), DifficultyCache::default()),
        &AtomicBool::new(false),
        |_, _| {},
    )
}

#[track_caller]
fn export(pack: &Pack) -> ExportSummary {
    try_export(pack, false).unwrap_or_else(|error| panic!("{error}"))
}

fn level(pack: &Pack, index: usize) -> &Level {
    pack.entries[index].puzzle().unwrap().match3().unwrap()
}

fn level_mut(pack: &mut Pack, index: usize) -> &mut Level {
    Arc::make_mut(pack.entries[index].level.as_mut().unwrap()).match3_mut().unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// A level's board, with `/` between its rows.
fn board(level: &Level) -> String {
    let row = |row: &[cluefall_core::match3::Tile]| {
        Vec::from_iter(row.iter().map(|it| it.thing.to_string())).join(" ")
    };
    Vec::from_iter(level.tiles.rows().map(row)).join(" / ")
}
