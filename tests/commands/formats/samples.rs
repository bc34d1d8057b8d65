//! A file of each format, and how it is loaded. A new format joins the tests by a line here.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use cluefall_files::game::{read_game, write_game};
use cluefall_files::match3::{
    read_calibration, read_replay, read_rules, write_calibration, write_replay, write_rules,
};
use cluefall_files::pack::{read_pack, write_pack};
use cluefall_files::{ReadError, json};
use cluefall_project::calibration::CalibrationData;
use cluefall_project::check::check_file;
use cluefall_project::game_config::LoadedGameConfig;
use cluefall_project::import::{Import, ImportError};
use cluefall_project::level::Puzzle;
use cluefall_project::pack::Pack;
use cluefall_project::spreadsheet::TableEdits;
use cluefall_project::storage::{self, GameLog};
use cluefall_sim::Bot;

pub(super) struct Sample {
    pub file: &'static str,
    loader: fn(&Path) -> Result<Loaded, Error>,
    /// Parts of it that mean the same in capitals.
    pub caseless: &'static [&'static str],
}

type Error = Box<dyn std::error::Error>;

/// All that a file holds.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Loaded {
    pub levels: Vec<Puzzle>,
    /// Whatever is no level, in its debug form.
    pub rest: String,
    /// For a kind of RON file that is no level, the text that a save would write, which loads as the same.
    pub saved: Option<String>,
}

const LEVEL: &[&str] =
    &[" r- ", " x2 ", " clam ", "d3-e3", "\"c1\"", "r r g b*", "f7:g7", "b7:c7", "\"i\"", "\"c4\""];

#[rustfmt::skip]
pub(super) const SAMPLES: &[Sample] = &[
    Sample { file: "gate.ron", loader: levels, caseless: LEVEL },
    Sample { file: "boat.ron", loader: levels, caseless: &[".rr..", "g###g", "d03030", "\"c3\""] },
    Sample { file: "stairs.ron", loader: levels, caseless: &[] },
    Sample { file: "house.ron", loader: rules, caseless: &[] },
    Sample { file: "replay.ron", loader: replay, caseless: &[" x2 ", "c1-c2", "5aacdd4a", "won"] },
    Sample { file: "calibration.ron", loader: calibration, caseless: &["greedy"] },
    Sample { file: "game.ron", loader: game, caseless: &["\"r\"", "x2", "jelly1", "\"clam\"", "x1", "flyers"] },
    Sample { file: "pack.ron", loader: pack, caseless: &["priority", "Easy", "Probing"] },
    Sample { file: "export.ron", loader: pack, caseless: LEVEL },
    Sample { file: "gate.json", loader: levels, caseless: &[] },
    Sample { file: "boat.json", loader: levels, caseless: &["d03030"] },
    Sample { file: "export.json", loader: pack, caseless: &["priority"] },
    Sample { file: "split/pack.json", loader: pack, caseless: &["priority"] },
    Sample { file: "audit.log", loader: log, caseless: &["board", "swap", "=r", "g y b", "a1 b1", "bottom-left", "x2"] },
    Sample { file: "attempts.csv", loader: attempts, caseless: &["level,attempts,wins", "gate", "Zoë"] },
    Sample { file: "edited.csv", loader: table, caseless: &["file,limit,goals,colors,speed", "collect", "red", "b3-b4"] },
    Sample { file: "grids/levels.csv", loader: import, caseless: &["level,moves,goals", "collect", "blue", "a2=c1"] },
    Sample { file: "grids/bay.csv", loader: import, caseless: &[] },
    Sample { file: "grids/bay.jelly.csv", loader: import, caseless: &[] },
    Sample { file: "grids/bay.depth.csv", loader: import, caseless: &[] },
    Sample { file: "boat.non", loader: levels, caseless: &["title", "width", "rows", "goal", "2r", "g111g", "c3", "d03030"] },
    Sample { file: "boat.xml", loader: levels, caseless: &["count", "clues", "type=\"rows\"", "d03030"] },
    Sample { file: "boat.g", loader: levels, caseless: &["title", "#d", "e0f0ff"] },
    Sample { file: "stairs.nin", loader: levels, caseless: &[] },
    Sample { file: "stairs.mk", loader: levels, caseless: &[] },
    Sample { file: "stairs.txt", loader: levels, caseless: &["x"] },
    Sample { file: "boat.png", loader: levels, caseless: &[] },
    Sample { file: "boat.jpg", loader: levels, caseless: &[] },
];

impl Sample {
    pub(super) fn named(file: &str) -> &'static Self {
        SAMPLES.iter().find(|sample| sample.file == file).expect(file)
    }

    /// Loads a file of its format that lies where its own does, or gives the message that a user would get.
    pub(super) fn load(&self, path: &Path) -> Result<Loaded, String> {
        (self.loader)(path).map_err(|error| error.to_string())
    }

    pub(super) fn is_text(&self) -> bool {
        !storage::is_bitmap_file(self.file.as_ref())
    }
}

fn described(value: impl Debug) -> Loaded {
    Loaded { rest: format!("{value:?}"), ..Loaded::default() }
}

fn saved<T: Debug + PartialEq>(
    value: &T,
    write: fn(&T) -> String,
    read: fn(&[u8]) -> Result<T, ReadError>,
) -> Loaded {
    let text = write(value);
    assert_eq!(read(text.as_bytes()).as_ref(), Ok(value));
    Loaded { saved: Some(text), ..described(value) }
}

fn levels(path: &Path) -> Result<Loaded, Error> {
    Ok(Loaded { levels: storage::load_puzzles(path)?, ..Loaded::default() })
}

fn rules(path: &Path) -> Result<Loaded, Error> {
    check_file(path)?;
    let mut level = cluefall_session::match3::default_level(cluefall_core::match3::Input::Swap);
    level.rules = read_rules(&fs::read(path)?).unwrap();
    let loaded = saved(&level.rules, write_rules, read_rules);
    Ok(Loaded { levels: vec![Puzzle::Match3(level)], ..loaded })
}

fn replay(path: &Path) -> Result<Loaded, Error> {
    let replay = storage::load_replay(path)?;
    let loaded = saved(&replay, write_replay, read_replay);
    Ok(Loaded {
        rest: format!("{:?}", replay.mismatch()),
        levels: vec![Puzzle::Match3(replay.level)],
        ..loaded
    })
}

fn calibration(path: &Path) -> Result<Loaded, Error> {
    let loaded = storage::CalibrationFile::load(path)?.calibration;
    // A file keeps four decimals, and one of format 1 has its interval from them.
    let calibration = read_calibration(write_calibration(&loaded).as_bytes())?;
    assert!(
        (&calibration.bot, calibration.skill) == (&loaded.bot, loaded.skill)
            && (calibration.error - loaded.error).abs() < 1e-4
    );
    Ok(saved(&calibration, write_calibration, read_calibration))
}

fn game(path: &Path) -> Result<Loaded, Error> {
    Ok(saved(LoadedGameConfig::open(path)?.game(), write_game, read_game))
}

fn pack(path: &Path) -> Result<Loaded, Error> {
    let pack = Pack::open(path)?;
    let bytes = fs::read(path)?;
    let loaded = if json::is_json(&bytes) {
        described(json::read_pack::<Bot>(&bytes).unwrap())
    } else {
        saved(&read_pack(&bytes).unwrap(), write_pack, read_pack)
    };
    Ok(Loaded { levels: levels_of(&pack), ..loaded })
}

fn levels_of(pack: &Pack) -> Vec<Puzzle> {
    pack.entries.iter().filter_map(|entry| entry.puzzle().cloned()).collect()
}

fn log(path: &Path) -> Result<Loaded, Error> {
    let log = GameLog::load(path, None)?;
    let text = format!("{log:?}, {} faults", log.audit().faults.len());
    // Only a log with no last line end has alternatives, and they matter only through the faults.
    let (start, alternatives) = text.rsplit_once("last_cell_alternatives: [").unwrap();
    let text = format!("{start}{}", alternatives.split_once(']').unwrap().1);
    let without_line_numbers = text.split("line: ").map(|part| part.trim_start_matches(char::is_numeric));
    Ok(Loaded { rest: without_line_numbers.collect(), ..Loaded::default() })
}

fn attempts(path: &Path) -> Result<Loaded, Error> {
    Ok(described(CalibrationData::load(&[path.into()], &Default::default(), &Default::default())?.played))
}

fn table(path: &Path) -> Result<Loaded, Error> {
    let amendments = TableEdits::load(&Pack::open(&path.with_file_name("pack.ron"))?, path)?;
    Ok(Loaded { levels: amendments.levels.into_values().collect(), ..described(amendments.changes) })
}

fn import(path: &Path) -> Result<Loaded, Error> {
    let mut import = Import::new(path.parent().unwrap());
    let out = tempfile::tempdir()?;
    import.game = Some(import.from.with_file_name("game.ron"));
    match import.run(out.path()) {
        Ok(imported) => Ok(Loaded { levels: levels_of(&imported.pack), ..Loaded::default() }),
        Err(ImportError::Mistakes { mut mistakes, .. }) if !mistakes.is_empty() => {
            Err(mistakes.remove(0).into())
        }
        Err(ImportError::Mistakes { unmapped, .. }) => Err(unmapped[0].to_string().into()),
        Err(other) => Err(other.into()),
    }
}
