//! `cluefall table`: a pack as the rows of a CSV file, and back.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use cluefall_project::pack::{Pack, Scope};
use cluefall_project::sheet::{Amendment, Amendments, write_table};
use cluefall_project::words::counted;
use serde_json::json;

use crate::gauging::{Gauging, level_counter};
use crate::output::{Failure, ignore_closed_pipe, print, print_json, tell};
use crate::words::changed;

const EXAMPLES: &str = "\
Examples:
  cluefall table levels > balance.csv                 a row for each level, with its win rate
  cluefall table levels --from balance.csv            what the edited file would change
  cluefall table levels --from balance.csv --apply    the same, and save the levels";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A Pack file or a folder
    pack: PathBuf,
    /// Show what this CSV file would change, in place of writing the table
    #[arg(long, value_name = "CSV")]
    from: Option<PathBuf>,
    /// Save those changes in the levels' files
    #[arg(long, requires = "from")]
    apply: bool,
    #[command(flatten)]
    gauging: Gauging,
    /// Print one JSON object for each change
    #[arg(long, requires = "from")]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let pack = Pack::open(&arguments.pack).map_err(Failure::unusable)?;
    if let Some(sheet) = &arguments.from {
        return amend(&pack, sheet, arguments);
    }
    let reviews =
        pack.review(&arguments.gauging.gauge(&pack), Scope::Every, &AtomicBool::new(false), level_counter());
    ignore_closed_pipe(print(write_table(&pack, |index| reviews[index].figures).trim_end_matches('\n')))?;
    let broken = pack.entries.iter().filter_map(|entry| entry.level.as_ref().err()).map(tell).count();
    if broken > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn amend(pack: &Pack, sheet: &Path, arguments: &Arguments) -> Result<(), Failure> {
    let amendments = Amendments::load(pack, sheet).map_err(Failure::unusable)?;
    for heading in &amendments.ignored {
        tell(format_args!(
            "note: the column {heading:?} is passed over; to make a property of it, write \"property:{heading}\""
        ));
    }
    if arguments.apply {
        amendments.save(pack).map_err(Failure::unusable)?;
    }
    for Amendment { index, column, old, new, .. } in &amendments.changes {
        let (file, column) = (&pack.entries[*index].file, column.heading());
        if arguments.json {
            print_json(&json!({"file": file, "column": column, "old": old, "new": new}))?;
        } else {
            print(changed(format_args!("{file}: {column}"), old, new))?;
        }
    }
    let (changes, levels) =
        (counted(amendments.changes.len(), "change"), counted(amendments.levels.len(), "level"));
    tell(match (amendments.levels.is_empty(), arguments.apply) {
        (true, _) => "nothing would change".into(),
        (false, true) => format!("{changes} saved in {levels}"),
        (false, false) => format!("{changes} in {levels}; nothing is saved without --apply"),
    });
    Ok(())
}
