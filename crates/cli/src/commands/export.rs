//! `cluefall export`: a pack for a game to load, a report of it, or a page to play it on.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use cluefall_project::export::format::ExportFormat;
use cluefall_project::export::{Export, ExportError, ExportSummary, playtest};
use cluefall_project::format::counted;
use cluefall_project::pack::{LevelCheck, Pack};
use serde::Serialize;

use crate::args::measure::{MeasureArguments, level_counter};
use crate::output::findings::FileReport;
use crate::output::{Failure, print, print_json, print_message};

const EXAMPLES: &str = "\
Formats:
  json      what a game loads, with rules resolved and cells as plain objects
  ron       one file with the pack, its levels and their rules
  zip       the JSON levels, thumbnails, the Game file's pictures, the schemas, and a manifest with checksums
  html      a report with the boards, the curve and each level's figures
  playtest  a web page on which anyone can play the pack or one level, and save their results
  FILE      a Mapping file: the game's own format, changed only where the levels were edited

Examples:
  cluefall export levels/pack.ron --out orchard.json
  cluefall export levels/pack.ron --format json --split --out Assets/Resources/Orchard
  cluefall export levels --format levels/mapping.ron --out Assets/Levels
  cluefall export levels --out report.html --force
  cluefall export levels/pack.ron --format playtest --out orchard.html
  cluefall export orchard.json --format ron --split --out restored    editable files again

Exit status: 0 done, 1 the pack has errors, 2 an input could not be used or the export could not be written.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A Pack file, a folder, or an earlier ron or json export. A playtest can also be of one level
    pack: PathBuf,
    /// json, ron, zip, html, playtest, or a Mapping file [default: as the extension of --out says]
    #[arg(long)]
    format: Option<PathBuf>,
    /// The file to write, or with --split or a Mapping file the folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Write a file for each level, and leave those that have not changed alone (json and ron)
    #[arg(long)]
    split: bool,
    /// Export a pack with errors too, without the levels that do not load
    #[arg(long)]
    force: bool,
    /// Write over a level, another pack's split export, a file that is no export, or others' changes to the game's levels
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    measure: MeasureArguments,
    /// Print what was done as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    const FORMATS: &str = "json, ron, zip, html or playtest, or a Mapping file";
    let named = arguments.format.as_ref().map(|name| (name, ExportFormat::named(&name.to_string_lossy())));
    let (format, mapping) = match (named, ExportFormat::of(&arguments.out)) {
        (Some((_, Some(format))), _) | (None, Some(format)) => (format, None),
        (Some((file, None)), _) if file.exists() => (ExportFormat::Json, Some(file.clone())),
        (Some((name, None)), _) => {
            return Err(Failure::unusable(format!(
                "`{}` is no format and no file: use {FORMATS}",
                name.display()
            )));
        }
        (None, None) => {
            return Err(Failure::unusable(format!("say which form to write: --format {FORMATS}")));
        }
    };
    let mut export = Export::new(format, &arguments.out);
    export.mapping = mapping;
    export.split = arguments.split;
    export.force = arguments.force;
    export.replace = arguments.replace;
    let pack = if format == ExportFormat::Playtest {
        playtest::open(&arguments.pack)
    } else {
        arguments.measure.open(&arguments.pack)
    };
    let pack = pack.map_err(Failure::unusable)?;
    let result =
        export.run(&pack, &arguments.measure.measurer(&pack), &AtomicBool::new(false), level_counter());
    let ExportSummary { checks, files, notes, .. } = match result {
        Err(ExportError::Errors(checks)) => {
            let errors = counted(print_errors(&pack, checks), "error");
            print_message(format_args!(
                "nothing was exported: the pack has {errors}. Mend it, or use --force"
            ));
            return Err(Failure::ProblemFound);
        }
        other => other.map_err(Failure::unusable)?,
    };
    notes.iter().for_each(|note| print_message(format_args!("note: {note}")));
    let left_out = pack.entries.iter().filter(|entry| entry.level.is_err()).count();
    let summary = ExportReport {
        out: arguments.out.display().to_string(),
        format: if export.mapping.is_some() { "mapping" } else { format.name() },
        levels: pack.entries.len() - left_out,
        left_out,
        errors: print_errors(&pack, checks),
        written: files.written,
        unchanged: files.unchanged,
        removed: files.removed,
    };
    Ok(if arguments.json { print_json(&summary) } else { print(summary.text()) }?)
}

/// Prints the pack's errors as `check` does, and counts them.
fn print_errors(pack: &Pack, checks: Vec<LevelCheck>) -> usize {
    let reports: Vec<_> = pack.file_checks(checks).into_iter().map(FileReport::new).collect();
    reports.iter().flat_map(|report| report.problem_texts().take(report.errors)).map(print_message).count()
}

/// The line of `export --json`.
#[derive(Serialize)]
struct ExportReport {
    out: String,
    format: &'static str,
    levels: usize,
    left_out: usize,
    errors: usize,
    written: usize,
    unchanged: usize,
    removed: usize,
}

impl ExportReport {
    fn text(&self) -> String {
        let levels = counted(self.levels, "level");
        let written = counted(self.written, "file");
        let mut text = format!("{}: {levels} exported; {written} written", self.out);
        for (count, label) in [(self.unchanged, "unchanged"), (self.removed, "removed")] {
            if count > 0 {
                text += &format!(", {count} {label}");
            }
        }
        if self.left_out > 0 {
            text += &format!("; {} left out", counted(self.left_out, "level"));
        }
        text
    }
}
