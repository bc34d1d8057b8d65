//! Loads and saves a Rules file, which may extend other files by their paths.

use std::path::{Path, PathBuf};

use cluefall_core::BoxError;
use cluefall_core::match3::Rules;
use cluefall_files::ReadError;
use cluefall_files::match3::{extends_of, read_rules_extending, write_rules, write_rules_extending};

use super::bytes::read;
use super::error::{LoadError, SaveError, refused};
use super::save::save_ron;
use crate::paths::{canonical, named_in};

/// The most files in a chain of Rules files that extend each other.
const MAX_CHAIN: usize = 16;

/// Why a Rules file does not load. It prints as one line, so that another file's error can quote it.
#[derive(Debug, thiserror::Error)]
pub enum RulesError {
    /// The file could not be read.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The contents have an error.
    #[error("{}:{}:{}: {} ({})", path.display(), mistake.line, mistake.column, mistake.cause, mistake.help)]
    Invalid {
        /// The file with the mistake: the one that was asked for, or one that it extends.
        path: PathBuf,
        /// The mistake and its place.
        mistake: ReadError,
    },
}

impl From<RulesError> for LoadError {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::Load(error) => error,
            RulesError::Invalid { path, mistake } => Self::Invalid { path, mistake },
        }
    }
}

/// Why a Rules file cannot extend the file that it names, whatever that holds.
#[derive(Debug, thiserror::Error)]
enum ChainError {
    #[error("these files extend each other in a circle: {}", .0.join(" extends "))]
    Circle(Vec<String>),
    #[error("more than {MAX_CHAIN} Rules files extend one another")]
    TooLong,
}

/// Loads a Rules file, with the files that it extends.
pub fn load_rules(path: &Path) -> Result<Rules, RulesError> {
    load_rules_with(path, read)
}

/// As [`load_rules`], but `read` gives the bytes of each file, which may be a version that is not on the disk.
pub fn load_rules_with(
    path: &Path,
    mut read: impl FnMut(&Path) -> Result<Vec<u8>, LoadError>,
) -> Result<Rules, RulesError> {
    load_link(path, &mut read, &mut Vec::new())
}

/// Loads another version of the Rules file at `origin`, such as a copy that version control made. A file that it
/// extends is looked for beside the copy, and then from `origin`.
pub fn load_rules_version(path: &Path, origin: &Path) -> Result<Rules, RulesError> {
    let as_if_at_origin = || load_rules_with(origin, |file| read(if file == origin { path } else { file }));
    load_rules(path).or_else(|error| as_if_at_origin().map_err(|_| error))
}

/// Loads a Rules file as it would be once `rules` were saved in `base`, which it extends.
pub fn load_rules_after_saving(path: &Path, base: &Path, rules: &Rules) -> Result<Rules, RulesError> {
    let base = canonical(base);
    load_rules_with(
        path,
        |file| if canonical(file) == base { Ok(write_rules(rules).into()) } else { read(file) },
    )
}

/// The real paths of a Rules file and of those that it extends, in that order, up to the first that is missing or
/// broken. A change to any of them can change its rules.
pub fn rules_chain(path: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    _ = load_link(path, &mut read, &mut files);
    files
}

/// Loads one file of a chain. `visited` has the real paths of the files that extend it, and gains the rest.
fn load_link(
    path: &Path,
    read: &mut dyn FnMut(&Path) -> Result<Vec<u8>, LoadError>,
    visited: &mut Vec<PathBuf>,
) -> Result<Rules, RulesError> {
    visited.push(canonical(path));
    let bytes = read(path)?;
    let mut mistake_in_base = None;
    let rules = read_rules_extending(&bytes, |name| {
        let base = named_in(path, name);
        require_new_link(&base, visited)?;
        match load_link(&base, read, visited) {
            Err(error @ RulesError::Invalid { .. }) => Err(mistake_in_base.insert(error).to_string().into()),
            loaded => Ok(loaded?),
        }
    });
    rules.map_err(|mistake| mistake_in_base.unwrap_or(RulesError::Invalid { path: path.into(), mistake }))
}

fn require_new_link(file: &Path, visited: &[PathBuf]) -> Result<(), ChainError> {
    let file = canonical(file);
    if let Some(start) = visited.iter().position(|earlier| *earlier == file) {
        let name = |file: &PathBuf| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        return Err(ChainError::Circle(visited[start..].iter().chain([&file]).map(name).collect()));
    }
    if visited.len() < MAX_CHAIN { Ok(()) } else { Err(ChainError::TooLong) }
}

/// Saves rules in a file. One that is there keeps its comments and its `extends`, and gets only the differences from
/// what it extends. If it gives these rules already, it is not touched.
pub fn save_rules(path: &Path, rules: &Rules) -> Result<(), SaveError> {
    if load_rules(path).is_ok_and(|saved| saved == *rules) {
        return Ok(());
    }
    let Some(extends) = read(path).ok().and_then(|old| extends_of(&old)) else {
        return save_ron(path, &write_rules(rules));
    };
    let cannot_extend = |reason: String| {
        refused(path, &format!("it extends `{extends}`, {reason}, or save the rules under a new name"))
    };
    // The file counts as visited, so that a circle through it is found.
    let load_base = || {
        let base = named_in(path, &extends);
        let mut visited = vec![canonical(path)];
        require_new_link(&base, &visited)?;
        Ok::<_, BoxError>(load_link(&base, &mut read, &mut visited)?)
    };
    let base = Rules::built_in(&extends).map_or_else(load_base, Ok);
    let base = base.map_err(|error| cannot_extend(format!("which does not load ({error}): mend that")))?;
    let mut own_names = rules.elements.iter().map(|element| element.name);
    if let Some(lost) = base.elements.iter().find(|element| own_names.next() != Some(element.name)) {
        let name = lost.name;
        return Err(cannot_extend(format!("whose `{name}` it cannot remove or move: change that file")));
    }
    save_ron(path, &write_rules_extending(rules, &extends, &base))
}
