//! Another game's log, loaded for the audit.

use std::path::Path;

use cluefall_core::match3::{Level, LogEntry, LogStatement, Rules};
use cluefall_files::FileKind;
use cluefall_files::match3::{MAX_LOG_BYTES, read_log, read_log_in_game, write_rules};
use cluefall_sim::match3::{Audit, Departure, RuleProposal};

use super::bytes::read_within;
use super::context::LevelContext;
use super::error::{LoadError, SaveError, invalid};
use super::game_config::load_game;
use super::load::load_level;
use super::overwrite::{OutputKind, save_output};
use super::rules_chain::{RulesError, load_rules};
use crate::level::Sample;
use crate::paths::{has_extension, named_in};

/// What a game logged.
#[derive(Clone, Debug)]
pub struct GameLog(Vec<LogEntry>);

/// A name that is neither a built-in rule set nor a Rules file that loads.
#[derive(Debug, thiserror::Error)]
#[error("{0}\nThe rules are a Rules file, or one of: {names}", names = Rules::BUILT_IN.join(", "))]
pub struct UnusableRules(RulesError);

/// Whether a file is named as logs are: `*.log` or `*.txt`.
pub fn is_log_file(path: &Path) -> bool {
    has_extension(path, &["log", "txt"])
}

impl GameLog {
    /// Loads a log, and the files that it names relative to itself. `prefix` picks its lines out of others.
    ///
    /// If a pack beside it has a Game file, that file's ids are the log's legend.
    pub fn load(path: &Path, prefix: Option<&str>) -> Result<Self, LoadError> {
        Self::load_in_game(path, prefix, LevelContext::find(path)?.game_file())
    }

    /// As [`GameLog::load`], with the legend of this Game file.
    pub fn load_in_game(path: &Path, prefix: Option<&str>, game: Option<&Path>) -> Result<Self, LoadError> {
        let game = game.map(load_game).transpose()?.unwrap_or_default();
        let beside = |name: &str| named_in(path, name);
        let level = |name: &str| {
            load_level(&beside(name))
                .map_err(|error| error.to_string().lines().take(1).collect::<String>().into())
        };
        read_log_in_game(
            &read_within(path, MAX_LOG_BYTES)?,
            prefix,
            &game,
            |name| Ok(load_rules(&beside(name))?),
            level,
        )
        .map(Self)
        .map_err(invalid(path))
    }

    /// Reads a log that is built into the program, or says why it cannot.
    pub fn of_sample(sample: &Sample) -> Result<Self, LoadError> {
        let no_file = |name: &str| format!("a sample names no file, such as `{name}`").into();
        read_log(sample.text().as_bytes(), None, |name| Err(no_file(name)), |name| Err(no_file(name)))
            .map(Self)
            .map_err(invalid(Path::new(sample.file_name())))
    }

    /// Puts a built-in rule set or a Rules file in place of all the log's rules, or says why it cannot.
    pub fn use_rules(&mut self, name: &str) -> Result<(), UnusableRules> {
        let rules =
            Rules::built_in(name).map_or_else(|| load_rules(Path::new(name)), Ok).map_err(UnusableRules)?;
        self.0.insert(0, LogEntry::new(1, LogStatement::Level(Box::new(Level::new(1, 1)))));
        for entry in &mut self.0 {
            if let LogStatement::Level(level) = &mut entry.statement {
                level.rules = rules.clone();
                level.rules_name = name.into();
            }
        }
        Ok(())
    }

    /// Checks every step against the rules.
    pub fn audit(&self) -> Audit {
        Audit::of(&self.0)
    }

    /// Searches for the settings of the rules that explain the faults of its `audit` best.
    pub fn propose_rules(&self, audit: &Audit, ignored: &[Departure]) -> Option<RuleProposal> {
        RuleProposal::find(&self.0, audit, ignored)
    }

    /// The log with a proposal's settings in all its rules.
    #[must_use]
    pub fn with_settings(&self, proposal: &RuleProposal) -> Self {
        Self(proposal.applied_to(&self.0))
    }
}

/// Writes the rules of a proposal to a Rules file, which must be new unless the user has asked to `replace` it.
pub fn save_proposed_rules(path: &Path, proposal: &RuleProposal, replace: bool) -> Result<(), SaveError> {
    save_output(
        path,
        write_rules(&proposal.rules).as_bytes(),
        OutputKind::PackPart(Some(FileKind::Rules)),
        replace,
    )
}
