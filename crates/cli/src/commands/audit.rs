//! `cluefall audit`: where another game's log departs from the rules.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use cluefall_project::format::counted;
use cluefall_project::storage::{GameLog, save_proposed_rules};
use cluefall_sim::match3::{Audit, Departure, Fault, RuleProposal};
use serde::Serialize;

use crate::output::{Failure, ignore_closed_pipe, print, print_json, print_message};

/// How many faults of each cause are shown to people.
const SHOWN: usize = 3;

const EXAMPLES: &str = "\
Examples:
  cluefall audit game.log                     the faults by cause, the rarest first
  cluefall audit game.log --ignore no-blast   without a difference that you know of
  cluefall audit game.log --save-rules house.ron   keep the settings that explain the log best
  cluefall audit Player.log --prefix M3:      only the lines that have this text
  cluefall game.log                           the same audit in the editor

Exit status: 0 no fault, 1 a fault, 2 the log could not be used, or has no step to check.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// What the game printed: its boards and moves
    log: PathBuf,
    /// Leave out a cause, such as special-cell; repeat it for several
    #[arg(long, value_name = "CAUSE", value_delimiter = ',')]
    ignore: Vec<Departure>,
    #[arg(help = r#"Read only what follows this text in each line ("[cluefall]" is found by itself)"#)]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    prefix: Option<String>,
    /// A built-in rule set or a Rules file, in place of the log's
    #[arg(long)]
    rules: Option<String>,
    /// A Game file whose ids are the log's legend [default: that of a pack beside the log]
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// Write the rules that explain the log best to this Rules file
    #[arg(long, value_name = "FILE")]
    save_rules: Option<PathBuf>,
    /// Let --save-rules write over a Rules file
    #[arg(long, requires = "save_rules")]
    replace: bool,
    /// Print one JSON object with every fault
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let prefix = arguments.prefix.as_deref();
    let log = match &arguments.game {
        Some(game) => GameLog::load_in_game(&arguments.log, prefix, Some(game)),
        None => GameLog::load(&arguments.log, prefix),
    };
    let mut log = log.map_err(Failure::unusable)?;
    if let Some(rules) = &arguments.rules {
        log.use_rules(rules).map_err(Failure::unusable)?;
    }
    let mut audit = log.audit();
    let proposal = log.propose_rules(&audit, &arguments.ignore);
    match (&arguments.save_rules, &proposal) {
        (Some(path), Some(proposal)) => {
            save_proposed_rules(path, proposal, arguments.replace).map_err(Failure::unusable)?
        }
        (Some(path), None) => print_message(format_args!(
            "note: no setting explains more, so {} was not written",
            path.display()
        )),
        (None, _) => {}
    }
    let found = audit.faults.len();
    audit.faults.retain(|fault| !arguments.ignore.contains(&fault.cause));
    let printed = if arguments.json {
        print_json(&AuditJson {
            ok: audit.is_ok(),
            faults: audit.faults.iter().map(FaultJson::new).collect(),
            unchecked: audit
                .unchecked
                .iter()
                .map(|it| UncheckedJson {
                    line: it.line,
                    reason: it.reason.name(),
                    message: it.reason.meaning(),
                })
                .collect(),
            proposal: proposal.as_ref().map(|it| ProposalJson {
                settings: it
                    .settings
                    .iter()
                    .map(|&(setting, steps)| SettingJson { setting: setting.to_string(), steps })
                    .collect(),
                faults_left: it.faults_left,
            }),
        })
    } else {
        print_text(arguments, &audit, proposal.as_ref(), found - audit.faults.len())
    };
    ignore_closed_pipe(printed)?;
    if audit.is_ok() {
        Ok(())
    } else if audit.faults.is_empty() {
        let log = arguments.log.display();
        Err(Failure::Unusable(format!(
            "{log}: no step could be checked: log a board before and after each wave"
        )))
    } else {
        Err(Failure::ProblemFound)
    }
}

fn print_text(
    arguments: &Arguments,
    audit: &Audit,
    proposal: Option<&RuleProposal>,
    ignored: usize,
) -> io::Result<()> {
    let file = arguments.log.display();
    for (cause, faults) in audit.by_cause() {
        print(format_args!("{cause}, {}: {}", counted(faults.len(), "fault"), cause.meaning()))?;
        let masks: BTreeSet<u16> = faults.iter().filter_map(|fault| fault.mask).collect();
        if !masks.is_empty() {
            let masks: Vec<String> = masks.iter().map(u16::to_string).collect();
            print(format_args!("  match masks: {}", masks.join(", ")))?;
        }
        for fault in faults.iter().take(SHOWN) {
            print(format_args!("  {file}:{}: {}", fault.line, fault.message))?;
        }
        if faults.len() > SHOWN {
            print(format_args!("  and {} more", faults.len() - SHOWN))?;
        }
        print("")?;
    }
    print_unchecked(&file, audit)?;
    proposal.into_iter().try_for_each(print_proposal)?;
    let last = audit.steps.iter().rfind(|step| !step.is_undecided);
    let reach = last.map_or(String::new(), |step| {
        let is_partial = audit.unchecked.iter().any(|it| it.line == step.line);
        let board = if is_partial { "" } else { "the board at " };
        format!(", up to {board}line {}", step.line)
    });
    let ignored = if ignored > 0 { format!(", and {ignored} ignored") } else { String::new() };
    let steps = counted(audit.checked(), "step");
    let faults = counted(audit.faults.len(), "fault");
    print(format_args!("{steps} checked{reach}: {faults}{ignored}"))
}

fn print_proposal(proposal: &RuleProposal) -> io::Result<()> {
    let left =
        if proposal.faults_left == 0 { "no fault".into() } else { counted(proposal.faults_left, "fault") };
    print(format_args!("these settings explain the log best, and leave {left}:"))?;
    for (setting, steps) in &proposal.settings {
        print(format_args!("  {setting} (explains {})", counted(*steps, "step")))?;
    }
    print("")
}

fn print_unchecked(file: &impl Display, audit: &Audit) -> io::Result<()> {
    let unchecked = &audit.unchecked;
    if unchecked.is_empty() {
        return Ok(());
    }
    print(format_args!("not checked, or only in part: {}", counted(unchecked.len(), "place")))?;
    for reason in unchecked.iter().map(|it| it.reason).collect::<BTreeSet<_>>() {
        let lines: Vec<usize> = unchecked.iter().filter(|it| it.reason == reason).map(|it| it.line).collect();
        for line in lines.iter().take(SHOWN) {
            print(format_args!("  {file}:{line}: {}", reason.meaning()))?;
        }
        if lines.len() > SHOWN {
            print(format_args!("  and {} more", lines.len() - SHOWN))?;
        }
    }
    print("")
}

/// What `audit --json` prints.
#[derive(Serialize)]
struct AuditJson<'a> {
    ok: bool,
    faults: Vec<FaultJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unchecked: Vec<UncheckedJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proposal: Option<ProposalJson>,
}

#[derive(Serialize)]
struct ProposalJson {
    settings: Vec<SettingJson>,
    faults_left: usize,
}

#[derive(Serialize)]
struct SettingJson {
    setting: String,
    steps: usize,
}

#[derive(Serialize)]
struct UncheckedJson {
    line: usize,
    reason: &'static str,
    message: &'static str,
}

#[derive(Serialize)]
struct FaultJson<'a> {
    line: usize,
    cause: &'static str,
    message: &'a str,
    cells: Vec<String>,
    mask: Option<u16>,
}

impl<'a> FaultJson<'a> {
    fn new(Fault { line, cause, message, cells, mask, .. }: &'a Fault) -> Self {
        let cells = cells.iter().map(ToString::to_string).collect();
        Self { line: *line, cause: cause.name(), message, cells, mask: *mask }
    }
}
