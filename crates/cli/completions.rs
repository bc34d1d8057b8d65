//! `cluefall completions`: tab completion for a shell.

use std::io::{self, Write};

use clap_complete::Shell;

use crate::output::Failure;

const EXAMPLES: &str = "\
Examples:
  cluefall completions bash > ~/.local/share/bash-completion/completions/cluefall
  cluefall completions zsh > ~/.zfunc/_cluefall
  cluefall completions fish > ~/.config/fish/completions/cluefall.fish
  cluefall completions powershell >> $PROFILE";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(arguments: &Arguments, mut command: clap::Command) -> Result<(), Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "cluefall", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
