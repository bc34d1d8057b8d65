//! `cluefall [FILE]`: the editor.

use std::path::PathBuf;

use crate::output::Failure;

fn no_editor(reason: &str) -> Failure {
    Failure::Unusable(format!(
        "The editor cannot open: {reason}.\n\
         The subcommands, such as `cluefall play` and `cluefall sim`, need no display. See `cluefall --help`."
    ))
}

#[cfg(feature = "editor")]
pub(crate) fn run(file: Option<PathBuf>) -> Result<(), Failure> {
    static SAMPLES: &[cluefall_project::Sample] = include!(concat!(env!("OUT_DIR"), "/samples.rs"));

    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_a_server = cfg!(all(unix, not(target_os = "macos")));
    if needs_a_server && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(no_editor("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)"));
    }
    cluefall_editor::run(file, SAMPLES)
        .map_err(|error| no_editor(&format!("the display gave no window ({error})")))
}

#[cfg(not(feature = "editor"))]
pub(crate) fn run(_file: Option<PathBuf>) -> Result<(), Failure> {
    Err(no_editor("this program was built without it (--no-default-features)"))
}
