//! A program together with all that it starts, none of which outlives us.

use std::io;
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};

/// A running program, with pipes to its standard input and output. Dropping it ends it and its children.
pub(super) struct Family {
    pub(super) program: Child,
    _keeper: system::Keeper,
}

impl Family {
    /// Starts a program's file, or else a command line in the system's shell.
    pub(super) fn start(line: &str) -> io::Result<Self> {
        let is_program = Path::new(line).is_file() && cfg!(unix);
        let mut command = if is_program { Command::new(path::absolute(line)?) } else { system::shell(line) };
        let (program, keeper) = system::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        Ok(Self { program, _keeper: keeper })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // `taskkill` finds children through their parent, so it comes first. The id is ours until it is waited for.
        if cfg!(windows) && matches!(self.program.try_wait(), Ok(None)) {
            let mut end_tree = Command::new("taskkill");
            let _ = end_tree.args(["/F", "/T", "/PID", &self.program.id().to_string()]).output();
        }
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// Leads the program's process group, and kills that group when its own input closes. The system closes it
    /// however we end, even by a signal that cannot be caught, so no handler is needed.
    pub(super) struct Keeper(Child);

    const KEEP: &str = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

    pub(super) fn shell(line: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", line]);
        command
    }

    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Keeper)> {
        let mut keeper = shell(KEEP);
        keeper.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let keeper = Keeper(keeper.spawn()?);
        Ok((command.process_group(keeper.0.id().cast_signed()).spawn()?, keeper))
    }

    impl Drop for Keeper {
        fn drop(&mut self) {
            // Waiting closes its input first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    /// None is needed: Ctrl+C reaches every process on the console.
    pub(super) struct Keeper;

    pub(super) fn shell(line: &str) -> Command {
        let quote = if std::path::Path::new(line).is_file() { "\"" } else { "" };
        let mut command = Command::new("cmd");
        command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{quote}{line}{quote}\""));
        command
    }

    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Keeper)> {
        Ok((command.spawn()?, Keeper))
    }
}
