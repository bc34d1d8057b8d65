//! `cluefall import`: a pack from another game's files.

use std::path::{Path, PathBuf};

use cluefall_project::format::counted;
use cluefall_project::import::{Import, ImportError, ImportReading, ImportSummary, UnknownId};
use serde_json::{Value, json};

use crate::output::{Failure, print, print_json, print_message};

/// How many levels' mistakes are shown with a proposal.
const MISTAKES_SHOWN: usize = 3;

const EXAMPLES: &str = "\
What it reads:
  a game's own JSON    through a Mapping file, which says where each part of a level is
  Tiled and LDtk       .tmx, .tmj and .ldtk, with a Mapping file if their ids are not Cluefall's names
  grids                NAME.csv, NAME.jelly.csv and so on, with levels.csv and game.ron; or sheets so named in .xlsx or .ods
  an export            ron, json or zip

Examples:
  cluefall import Assets/Levels --propose mapping.ron    a mapping to start from, with ? for each unknown id
  cluefall import Assets/Levels --mapping mapping.ron --out levels
  cluefall import maps --out levels
  cluefall import grids --sheet balance.xlsx --game art/game.ron --out levels
  cluefall import orchard.zip --out restored

Exit status: 0 done, 2 an id is not mapped or an input could not be used. Then nothing is written.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A game's folder or file of levels, or a ron, json or zip export
    from: PathBuf,
    /// The folder for the new pack
    #[arg(long, value_name = "FOLDER", required_unless_present = "propose")]
    out: Option<PathBuf>,
    /// The Mapping file [default: mapping.ron in the folder]
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
    /// Write a proposed Mapping file here, and import nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out", "mapping", "sheet"])]
    propose: Option<PathBuf>,
    /// Write over the levels and other files in that folder that are in the way
    #[arg(long)]
    replace: bool,
    /// The sheet of limits and goals [default: levels.csv in the folder]
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// The Game file [default: game.ron in the folder, or the export's own]
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// Print what was done, or all that is wrong, as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut import = Import::new(&arguments.from);
    import.sheet.clone_from(&arguments.sheet);
    import.game.clone_from(&arguments.game);
    import.replace = arguments.replace;
    import.mapping.clone_from(&arguments.mapping);
    let Some(out) = &arguments.out else {
        return arguments.propose.iter().try_for_each(|path| propose(&import, path, arguments.json));
    };
    match import.run(out) {
        Ok(ImportSummary { pack, notes, .. }) if arguments.json => {
            let file = pack.path().display().to_string();
            let levels = pack.entries.len();
            Ok(print_json(&json!({"ok": true, "pack": file, "levels": levels, "notes": notes}))?)
        }
        Ok(ImportSummary { pack, notes, .. }) => {
            notes.iter().for_each(|note| print_message(format_args!("note: {note}")));
            Ok(print(format_args!(
                "{}: {} imported",
                pack.path().display(),
                counted(pack.entries.len(), "level")
            ))?)
        }
        Err(ImportError::Mistakes { unmapped, mistakes, .. }) => {
            if arguments.json {
                let mistakes = Value::from_iter(mistakes.iter().map(ToString::to_string));
                let unmapped = Value::from_iter(unmapped.iter().map(unmapped_json));
                _ = print_json(&json!({"ok": false, "unmapped": unmapped, "mistakes": mistakes}));
            } else {
                unmapped.iter().for_each(print_message);
                mistakes.iter().for_each(print_message);
            }
            let ids = counted(unmapped.len(), "id");
            let others = counted(mistakes.len(), "other mistake");
            Err(Failure::Unusable(format!("nothing was imported: {ids} not mapped, {others}")))
        }
        Err(error) => Err(Failure::unusable(error)),
    }
}

fn propose(import: &Import, path: &Path, is_json: bool) -> Result<(), Failure> {
    let ImportReading { levels, unmapped, mistakes, notes, .. } =
        import.propose(path).map_err(Failure::unusable)?;
    let file = path.display().to_string();
    if is_json {
        let mistakes = Value::from_iter(mistakes.iter().map(ToString::to_string));
        let unmapped = Value::from_iter(unmapped.iter().map(unmapped_json));
        let report =
            json!({"ok": true, "mapping": file, "notes": notes, "unmapped": unmapped, "mistakes": mistakes});
        return Ok(print_json(&report)?);
    }
    notes.iter().for_each(|note| print_message(format_args!("note: {note}")));
    mistakes.iter().take(MISTAKES_SHOWN).for_each(print_message);
    for UnknownId { layer, id, count, .. } in &unmapped {
        print(format_args!("{layer}: {id:?} is not mapped ({count} in all)"))?;
    }
    let (levels, ids) = (counted(levels.len() + mistakes.len(), "level"), counted(unmapped.len(), "id"));
    Ok(print(format_args!(
        "{file}: proposed for {levels}. Check its corner and its guesses, and fill in {ids} marked \"?\""
    ))?)
}

fn unmapped_json(UnknownId { layer, id, places, .. }: &UnknownId) -> Value {
    let places = places.iter().map(|(file, cells)| {
        json!({"file": file.display().to_string(), "cells": Value::from_iter(cells.iter().map(ToString::to_string))})
    });
    json!({"layer": layer, "id": id, "places": Value::from_iter(places)})
}
