//! Starts the studio's game on a level.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use crate::pack::Pack;
use crate::paths::{absolute, named_in};

/// A pack's command with one level's values in it. No shell reads it, so a level's id is only ever text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    program: PathBuf,
    arguments: Vec<String>,
    folder: PathBuf,
}

/// Why the game did not run.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// The command is empty, or has an open quote.
    #[error("the command `{0}` is empty, or a quote in it is not closed")]
    Unreadable(String),
    /// The program could not be started.
    #[error("{} could not be started: {}", .0.display(), .1)]
    NotStarted(PathBuf, io::Error),
    /// The program ended with an error.
    #[error("{} ended with {}", .0.display(), .1)]
    Failed(PathBuf, ExitStatus),
}

impl Launch {
    /// The command for the level at `index`, which the game has in `file`.
    pub fn new(pack: &Pack, index: usize, file: &Path) -> Result<Self, LaunchError> {
        let command = &pack.delivery.launch;
        let words = shlex::split(&command.replace('\\', "\\\\")).unwrap_or_default();
        let (program, arguments) =
            words.split_first().ok_or_else(|| LaunchError::Unreadable(command.clone()))?;
        let values = [
            ("id}", pack.entries[index].id().to_owned()),
            ("number}", (index + 1).to_string()),
            ("file}", absolute(file).display().to_string()),
        ];
        let filled = |word: &String| {
            let mut parts = word.split('{');
            let start = parts.next().unwrap_or_default().to_owned();
            parts.fold(start, |word, part| {
                let value = values
                    .iter()
                    .find_map(|(name, value)| Some(format!("{value}{}", part.strip_prefix(name)?)));
                word + &value.unwrap_or_else(|| format!("{{{part}"))
            })
        };
        let path = absolute(pack.path());
        Ok(Self {
            program: if program.contains(['/', '\\']) { named_in(&path, program) } else { program.into() },
            arguments: arguments.iter().map(filled).collect(),
            folder: path.with_file_name(""),
        })
    }

    /// Runs the game in the pack's folder, and waits until it ends.
    pub fn run(&self) -> Result<(), LaunchError> {
        let mut command = Command::new(&self.program);
        match command.args(&self.arguments).current_dir(&self.folder).stdin(Stdio::null()).status() {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(LaunchError::Failed(self.program.clone(), status)),
            Err(error) => Err(LaunchError::NotStarted(self.program.clone(), error)),
        }
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::match3::Level;

    use super::*;
    use crate::level::Puzzle;
    use crate::pack::PackEntry;

    #[test]
    fn a_levels_values_stay_inside_their_words() {
        let mut pack = Pack::new(Path::new("/studio/pack.ron"));
        let mut level = Level::new(3, 3);
        level.meta.id = Some("a b; {number}".into());
        pack.entries.push(PackEntry::new("one.ron", Puzzle::Match3(level)));
        pack.delivery.launch = r#""my game/run" --level={id} {number} {other} C:\saves"#.into();
        let launch = Launch::new(&pack, 0, Path::new("/game/1.json")).unwrap();
        assert!(launch.program.ends_with("studio/my game/run"));
        assert_eq!(launch.arguments, ["--level=a b; {number}", "1", "{other}", r"C:\saves"]);
        pack.delivery.launch = "run 'open".into();
        assert!(matches!(Launch::new(&pack, 0, Path::new("")), Err(LaunchError::Unreadable(_))));
    }
}
