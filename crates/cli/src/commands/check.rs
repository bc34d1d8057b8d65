//! `cluefall check`: the problems in some files, and in packs.

use std::io;
use std::path::PathBuf;

use cluefall_project::check::check_path;
use cluefall_project::format::counted;
use cluefall_project::pack::Pack;

use crate::args::measure::{MeasureArguments, level_counter};
use crate::output::columns::aligned;
use crate::output::findings::{BandResult, FileReport};
use crate::output::{Failure, ignore_closed_pipe, print, print_json, print_message};

const EXAMPLES: &str = "\
Examples:
  cluefall check gate.ron           one level
  cluefall check levels/pack.ron    a pack: its files, ids and bands
  cluefall check levels --json      every pack, level and Rules file in a folder

Exit status: 0 no problem or only warnings, 1 an error, 2 an input could not be used.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Levels, packs, Rules files and replays, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    measure: MeasureArguments,
    /// Play all of a level's runs, even once it is clearly inside or outside its band
    #[arg(long)]
    all_runs: bool,
    /// Print one JSON object for each file, or each level of a pack
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let measure = &arguments.measure;
    let measurer = |pack: &Pack| {
        let mut measurer = measure.measurer(pack);
        measurer.plays_all_runs = arguments.all_runs;
        measurer
    };
    let check = |path: &PathBuf| check_path(path, |file| measure.open(file), measurer, level_counter());
    let reports: Vec<_> = arguments.files.iter().flat_map(check).map(FileReport::new).collect();
    reports.iter().filter_map(|report| report.unusable.as_ref()).for_each(print_message);
    let printed = if arguments.json { reports.iter().try_for_each(print_json) } else { print_text(&reports) };
    ignore_closed_pipe(printed)?;
    if reports.iter().any(|report| report.unusable.is_some()) {
        return Err(Failure::Reported);
    }
    if reports.iter().any(|report| report.errors > 0) { Err(Failure::ProblemFound) } else { Ok(()) }
}

fn print_text(reports: &[FileReport]) -> io::Result<()> {
    reports.chunk_by(|a, b| a.settings == b.settings).try_for_each(print_figures)?;
    reports.iter().flat_map(FileReport::problem_texts).try_for_each(print)?;
    let count = |noun: &str, of: fn(&FileReport) -> usize| counted(reports.iter().map(of).sum(), noun);
    let mut summary = format!(
        "{} checked: {}, {}",
        count("file", |report| report.unusable.is_none().into()),
        count("error", |report| report.errors),
        count("warning", |report| report.warnings),
    );
    if reports.iter().any(|report| report.unusable.is_some()) {
        summary +=
            &format!("; {} could not be used", count("input", |report| report.unusable.is_some().into()));
    }
    print(summary)
}

/// Prints a table of a pack's measured levels, if there are any, and the settings that measured them.
fn print_figures(reports: &[FileReport]) -> io::Result<()> {
    let row = |file: &str, cells: [String; 4]| [file.to_owned()].into_iter().chain(cells).collect::<Vec<_>>();
    let mut rows = vec![row("level", BandResult::HEADINGS.map(Into::into))];
    rows.extend(
        reports.iter().filter_map(|report| Some(row(&report.file, report.measured.as_ref()?.cells()))),
    );
    if rows.len() == 1 {
        return Ok(());
    }
    let played = || reports.iter().filter_map(|it| it.measured.as_ref()?.runs().zip(it.settings.as_ref()));
    let mut note =
        played().next().map_or_else(String::new, |(_, settings)| format!("measured by {settings}\n"));
    if let early @ 1.. = played().filter(|&(runs, settings)| runs < settings.batch().runs).count() {
        note += &format!(
            "{} had a clear standing sooner, and stopped; --all-runs plays on\n",
            counted(early, "level")
        );
    }
    print(format_args!("{}\n{note}", aligned(&rows)))
}
