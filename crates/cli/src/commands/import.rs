//! `cluefall import`: a pack from another game's files.

use std::path::PathBuf;

use cluefall_project::format::counted;
use cluefall_project::import::{Import, ImportError, ImportSummary, UnknownId};
use serde_json::{Value, json};

use crate::output::{Failure, print, print_json, print_message};

const EXAMPLES: &str = "\
The folder holds:
  game.ron          a Game file, which gives each thing its id
  levels.csv        a row for each level, with the columns level, limit and goals
  NAME.csv          the board of the level NAME, an id to a cell
  NAME.jelly.csv    and likewise locks, under, over, carpet, flow, spawners, exits, and each cell property

Examples:
  cluefall import old-levels --out levels
  cluefall import grids --sheet balance.csv --game art/game.ron --out levels
  cluefall import orchard.zip --out restored

Exit status: 0 done, 2 an id is not mapped or an input could not be used. Then nothing is written.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A folder of CSV grids, or a ron, json or zip export
    from: PathBuf,
    /// The folder for the new pack
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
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
    match import.run(&arguments.out) {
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
            Err(Failure::Unusable(format!("nothing was imported: {ids} not in the Game file, {others}")))
        }
        Err(error) => Err(Failure::unusable(error)),
    }
}

fn unmapped_json(UnknownId { layer, id, places, .. }: &UnknownId) -> Value {
    let places = places.iter().map(|(file, cells)| {
        json!({"file": file.display().to_string(), "cells": Value::from_iter(cells.iter().map(ToString::to_string))})
    });
    json!({"layer": layer, "id": id, "places": Value::from_iter(places)})
}
