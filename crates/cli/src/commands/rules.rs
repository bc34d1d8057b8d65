//! `cluefall rules`: what a rule set holds, in words.

use std::io;
use std::path::Path;

use cluefall_core::Problem;
use cluefall_core::match3::built_in::{FILES, LIBRARY_FILE, is_built_in};
use cluefall_core::match3::{Booster, Element, Level, Name, Rules};
use cluefall_files::FileFields;
use cluefall_files::match3::write_rules;
use cluefall_project::format::how_to_move;
use cluefall_project::level::element_problems;
use cluefall_project::storage;
use serde_json::{Value, json};

use crate::output::{Failure, print, print_json, print_message};

/// The name that stands for the library of mechanics.
const LIBRARY: &str = "library";

const EXAMPLES: &str = "\
Examples:
  cluefall rules modern                a built-in set
  cluefall rules house.ron             a Rules file, with all that it extends
  cluefall rules gate.ron              the rules of a level
  cluefall rules library               the ready-made mechanics
  cluefall rules library --source      their definitions, to copy from";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// plain, classic, squares, modern, collapse, link or library; or a Rules file or a level
    #[arg(default_value = "classic")]
    rules: String,
    /// Print RON: a built-in file as it is, and any other rules as one file that needs no other
    #[arg(long, conflicts_with = "json")]
    source: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let name = arguments.rules.trim();
    let is_library = name.eq_ignore_ascii_case(LIBRARY);
    let rules = if is_library { Rules::library().clone() } else { load(&arguments.rules)? };
    for Problem { severity, message, code, help, .. } in element_problems(&rules.elements) {
        print_message(format_args!("{name}: {severity}: {message} [{code}]\n  = {help}"));
    }
    if arguments.source {
        let index = Rules::BUILT_IN.iter().position(|built_in| built_in.eq_ignore_ascii_case(name));
        let text = if is_library { Some(LIBRARY_FILE) } else { index.map(|index| FILES[index]) };
        return Ok(print(text.map_or_else(|| write_rules(&rules), Into::into).trim_end())?);
    }
    let elements = rules.elements.iter().map(|element| &**element);
    let mut summary =
        Summary::of(&rules, elements.filter(|it| !is_library || !is_built_in(it.name)).collect());
    if is_library {
        summary.keep_only_elements();
    }
    Ok(if arguments.json { print_json(&summary.to_json()) } else { summary.print() }?)
}

fn load(name: &str) -> Result<Rules, Failure> {
    let path = Path::new(name);
    match Rules::built_in(name) {
        Some(rules) => Ok(rules),
        None if storage::is_rules_file(path) => {
            storage::load_rules(path).map_err(|error| Failure::unusable(storage::LoadError::from(error)))
        }
        None if path.extension().is_none() && !path.exists() => {
            let names = Rules::BUILT_IN.join(", ");
            Err(Failure::Unusable(format!("`{name}` is no file, and none of {names} or {LIBRARY}")))
        }
        None => storage::load_level(path).map(|level| level.rules).map_err(Failure::unusable),
    }
}

/// The parts of a rule set, in words.
struct Summary<'a> {
    rules: &'a Rules,
    /// What a move is.
    moves: Option<String>,
    /// Each element with its sentence.
    elements: Vec<(&'a Element, String)>,
    rewards: Vec<String>,
    combinations: Vec<String>,
    /// Each booster with its sentence.
    boosters: Vec<(&'a Booster, String)>,
    /// The switches, the bomb and the score that are not as in `classic`, as a file spells them.
    settings: Vec<(String, String)>,
}

impl<'a> Summary<'a> {
    fn of(rules: &'a Rules, elements: Vec<&'a Element>) -> Self {
        Self {
            rules,
            moves: Some(format!("A move is {}.", how_to_move(rules))),
            boosters: rules.boosters.iter().map(|it| (it, rules.explain_booster(it))).collect(),
            elements: elements.into_iter().map(|it| (it, rules.explain_element(it))).collect(),
            rewards: rules.rewards.iter().map(|&it| rules.explain_reward(it)).collect(),
            combinations: rules.combinations.iter().map(|it| rules.explain_combination(it)).collect(),
            settings: settings(rules),
        }
    }

    fn keep_only_elements(&mut self) {
        self.moves = None;
        self.boosters.clear();
        self.rewards.clear();
        self.combinations.clear();
        self.settings.clear();
    }

    fn to_json(&self) -> Value {
        let element = |(element, sentence): &(&Element, String)| {
            json!({"name": element.name, "title": element.shown_title(), "plural": element.shown_plural(),
                   "slot": element.slot, "role": element.role, "sentence": sentence})
        };
        let mut level = Level::new(1, 1);
        level.rules = self.rules.clone();
        let booster = |(booster, sentence): &(&Booster, String)| {
            json!({"name": booster.name, "title": level.booster_title(booster), "used": booster.used,
                   "sentence": sentence})
        };
        json!({
            "input": self.rules.input.name(),
            "boosters": Value::from_iter(self.boosters.iter().map(booster)),
            "elements": Value::from_iter(self.elements.iter().map(element)),
            "rewards": self.rewards,
            "combinations": self.combinations,
            "settings": Value::from_iter(self.settings.iter().cloned()),
        })
    }

    fn print(&self) -> io::Result<()> {
        let elements = self.elements.iter().map(|(it, sentence)| (it.name, sentence));
        let boosters = self.boosters.iter().map(|(it, sentence)| (it.name, sentence));
        let sections = [
            ("Elements", named_lines(elements)),
            ("\nMoves", Vec::from_iter(self.moves.clone())),
            ("\nRewards, best first", self.rewards.clone()),
            ("\nCombinations", self.combinations.clone()),
            ("\nBoosters", named_lines(boosters)),
            (
                "\nSettings that differ from classic",
                self.settings.iter().map(|(name, value)| format!("{name}: {value}")).collect(),
            ),
        ];
        for (heading, lines) in sections.iter().filter(|(_, lines): &&(_, Vec<String>)| !lines.is_empty()) {
            print(heading)?;
            lines
                .iter()
                .try_for_each(|line| print(format_args!("  {}", line.replace(char::is_control, " "))))?;
        }
        Ok(())
    }
}

/// Each sentence after its name, with the sentences aligned.
fn named_lines<'a>(entries: impl Iterator<Item = (Name, &'a String)> + Clone) -> Vec<String> {
    let width = entries.clone().map(|(name, _)| name.as_str().len()).max().unwrap_or(0);
    entries.map(|(name, sentence)| format!("{name:width$}  {sentence}")).collect()
}

fn settings(rules: &Rules) -> Vec<(String, String)> {
    let mut without_lists = rules.clone();
    let Rules { elements, rewards, combinations, boosters, .. } = Rules::default();
    without_lists.boosters = boosters;
    without_lists.elements = elements;
    without_lists.rewards = rewards;
    without_lists.combinations = combinations;
    without_lists.file_fields()
}
