//! `cluefall check`: the problems in some files.

use std::io;
use std::path::{Path, PathBuf};

use cluefall_core::{Problem, Severity};
use cluefall_project::{check_file, disk};
use serde::Serialize;

use crate::output::{Failure, print, print_json, tell};

const EXAMPLES: &str = "\
Examples:
  cluefall check gate.ron         one level
  cluefall check levels --json    every level and Rules file in a folder

Exit status: 0 no problem or only warnings, 1 an error, 2 an input could not be used.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Levels, Rules files and replays, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut reports = Vec::new();
    for path in &arguments.files {
        match disk::ron_files(path) {
            Ok(files) => reports.extend(files.iter().map(|file| Report::new(file, check_file(file)))),
            Err(error) => reports.push(Report::new(path, Err(error))),
        }
    }
    reports.iter().filter_map(|report| report.unusable.as_ref()).for_each(tell);
    let printed = if arguments.json { reports.iter().try_for_each(print_json) } else { print_text(&reports) };
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        // A reader that stops early must not turn a failed check into a pass.
        _ if reports.iter().any(|report| report.unusable.is_some()) => Err(Failure::Reported),
        _ if reports.iter().any(|report| report.errors > 0) => Err(Failure::ProblemFound),
        _ => Ok(()),
    }
}

fn print_text(reports: &[Report]) -> io::Result<()> {
    for Report { file, problems, .. } in reports {
        for Entry { severity, code, cells, message, cure } in problems {
            let place = cells.first().map_or(String::new(), |cell| format!(":{cell}"));
            print(format_args!("{file}{place}: {severity}: {message} [{code}]\n  = {cure}"))?;
        }
    }
    let count = |noun: &str, of: fn(&Report) -> usize| match reports.iter().map(of).sum() {
        1_usize => format!("1 {noun}"),
        total => format!("{total} {noun}s"),
    };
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

/// One line of `check --json`.
#[derive(Serialize)]
struct Report {
    file: String,
    errors: usize,
    warnings: usize,
    problems: Vec<Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unusable: Option<String>,
}

#[derive(Serialize)]
struct Entry {
    severity: String,
    code: &'static str,
    cells: Vec<String>,
    message: String,
    cure: String,
}

impl Report {
    fn new(file: &Path, result: Result<Vec<Problem>, disk::LoadError>) -> Self {
        let unusable = result.as_ref().err().map(ToString::to_string);
        let problems = result.unwrap_or_default();
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        let entry = |Problem { severity, code, cells, message, cure, .. }| Entry {
            severity: severity.to_string(),
            code,
            cells: cells.iter().map(ToString::to_string).collect(),
            message,
            cure,
        };
        Self {
            file: file.display().to_string(),
            errors,
            warnings: problems.len() - errors,
            problems: problems.into_iter().map(entry).collect(),
            unusable,
        }
    }
}
