//! Finds the Rules files and the Game file that a version of a level had in git.
//!
//! Git gives a diff driver the two files and no commit. So this looks at every commit that holds that version of the
//! level, and at the index. The other file is known only if they all agree on it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use cluefall_core::match3::{Level, Rules};
use cluefall_files::MAX_FILE_BYTES;
use cluefall_project::level::Puzzle;
use cluefall_project::paths::canonical;
use cluefall_project::storage::{
    LevelContext, LoadError, load_rules_with, read_within, rules_chain, rules_file_of, unusable,
};

/// One side of a change that git shows.
#[derive(Clone, Copy)]
pub(super) struct Version<'a> {
    /// Its path in the repository.
    pub(super) path: &'a Path,
    /// The file that holds it: a temporary copy, or the one in the working tree.
    pub(super) file: &'a Path,
}

/// Gives both levels the rules that their versions had, if both are known. The levels were loaded with the working
/// tree's files; returns those of them that a version may not have had.
pub(super) fn restore_rules(
    puzzles: [&mut Puzzle; 2],
    versions: [Version<'_>; 2],
) -> Result<Vec<PathBuf>, LoadError> {
    let [Puzzle::Match3(old), Puzzle::Match3(new)] = puzzles else { return Ok(Vec::new()) };
    let [old_version, new_version] = versions;
    let mut uncertain = BTreeSet::new();
    // A level that does not fit the rules that were found cannot have had them.
    let restored = |level: &Level, version: Version<'_>| {
        let mut level = level.clone();
        level.rules = version.rules(&level)?;
        level.flaws().is_empty().then_some(level)
    };
    match restored(old, old_version).zip(restored(new, new_version)) {
        Some(levels) => (*old, *new) = levels,
        None => {
            let files = [&*old, &*new].map(|level| rules_file_of(level, Some(new_version.path)));
            uncertain.extend(files.iter().flatten().flat_map(|file| rules_chain(file)));
        }
    }
    if let Some(game) = LevelContext::find(new_version.path)?.game_file() {
        let is_uncertain =
            |level: &Level, version: Version<'_>| level.is_approximate() && !version.always_had(game);
        if is_uncertain(old, old_version) || is_uncertain(new, new_version) {
            uncertain.insert(game.into());
        }
    }
    Ok(uncertain.iter().map(|file| from_working_folder(file)).collect())
}

impl Version<'_> {
    fn is_in_working_tree(self) -> bool {
        canonical(self.file) == canonical(self.path)
    }

    /// The rules that this version had, if it has only ever had one set.
    fn rules(self, level: &Level) -> Option<Rules> {
        let Some(file) = rules_file_of(level, Some(self.path)) else { return Some(level.rules.clone()) };
        let mut copies = BTreeMap::<PathBuf, Vec<Vec<u8>>>::new();
        let mut load = |other_copy: Option<&(PathBuf, Vec<u8>)>| {
            let read = |file: &Path| {
                let file = canonical(file);
                let known =
                    copies.entry(file.clone()).or_insert_with(|| self.copies_of(&file).unwrap_or_default());
                let bytes =
                    other_copy.filter(|(path, _)| *path == file).map(|(_, bytes)| bytes).or(known.first());
                bytes.cloned().ok_or_else(|| unusable(&file, "git does not have it"))
            };
            let rules = load_rules_with(&file, read).ok();
            let others =
                copies.iter().flat_map(|(file, all)| all.iter().skip(1).map(|it| (file.clone(), it.clone())));
            rules.zip(Some(Vec::from_iter(others)))
        };
        // Each file of the chain may have had other copies, which must all give the same rules.
        let (rules, other_copies) = load(None)?;
        other_copies
            .iter()
            .all(|copy| load(Some(copy)).is_some_and(|(other, _)| other == rules))
            .then_some(rules)
    }

    /// The contents that another file has had together with this version.
    fn copies_of(self, file: &Path) -> Option<Vec<Vec<u8>>> {
        let current = self.is_in_working_tree().then(|| read_within(file, MAX_FILE_BYTES).ok());
        let stored =
            self.ids_of(file).unwrap_or_default().into_iter().map(|id| git(&["cat-file", "blob", &id], ""));
        current.into_iter().chain(stored).collect()
    }

    /// Whether this version has only ever had the working tree's copy of a file.
    fn always_had(self, file: &Path) -> bool {
        let ids = self.ids_of(file).unwrap_or_default();
        let current = object_id(file, file);
        (self.is_in_working_tree() || !ids.is_empty()) && ids.iter().all(|id| Some(id) == current.as_ref())
    }

    /// The object ids that `other` has wherever git holds this version. `None` if git cannot tell.
    fn ids_of(self, other: &Path) -> Option<BTreeSet<String>> {
        let own_id = object_id(self.file, self.path)?;
        let level = name_for_git(self.path)?;
        let other = name_for_git(other)?;
        let commits =
            git_text(&["rev-list", "--all", "--reflog", "--full-history", "--", &level, &other], "")?;
        // An empty name stands for the index.
        let places = commits.lines().chain([""]);
        let questions: Vec<_> =
            places.map(|place| format!("{place}:./{level}\n{place}:./{other}\n")).collect();
        let answers = git_text(&["cat-file", "--batch-check=%(objectname)"], &questions.concat())?;
        let answers: Vec<&str> = answers.lines().collect();
        let pairs = answers.as_chunks::<2>().0.iter();
        let found = pairs.filter(|[level, other]| *level == own_id && !other.ends_with(" missing"));
        Some(found.map(|[_, other]| (*other).to_owned()).collect())
    }
}

/// The id that git would give `file` if it were stored at `path`.
fn object_id(file: &Path, path: &Path) -> Option<String> {
    let id = git_text(&["hash-object", "--path", &name_for_git(path)?, "--", file.to_str()?], "")?;
    Some(id.trim().into())
}

fn from_working_folder(file: &Path) -> PathBuf {
    let file = canonical(file);
    file.strip_prefix(canonical(Path::new("."))).unwrap_or(&file).into()
}

fn name_for_git(file: &Path) -> Option<String> {
    Some(from_working_folder(file).to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

fn git_text(arguments: &[&str], input: &str) -> Option<String> {
    String::from_utf8(git(arguments, input)?).ok()
}

/// Runs git, and returns its output if it succeeds.
fn git(arguments: &[&str], input: &str) -> Option<Vec<u8>> {
    let mut command = Command::new("git");
    command.arg("--literal-pathspecs").args(arguments);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let mut stdin = child.stdin.take();
    // Git answers as it reads, so writing from this thread could fill both pipes.
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.as_mut().map(|stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    });
    output.ok().filter(|output| output.status.success()).map(|output| output.stdout)
}
