//! The runtime that is committed for the page is that of today's sources.

use std::fs;

use sha2::{Digest, Sha256};

use super::repository;

/// Adds the source files at or under a path.
fn list_sources(path: String, sources: &mut Vec<String>) {
    if let Ok(entries) = fs::read_dir(repository(&path)) {
        for entry in entries {
            list_sources(format!("{path}/{}", entry.unwrap().file_name().display()), sources);
        }
    } else if [".rs", ".ron", ".toml", ".mjs"].iter().any(|ending| path.ends_with(ending)) {
        sources.push(path);
    }
}

/// `scripts/wasm.sh` works out the same hash.
#[test]
fn the_committed_runtime_was_built_from_the_sources_as_they_are() {
    let mut sources = vec!["sdk/js/cluefall.mjs".to_owned()];
    list_sources("crates/core/rules".into(), &mut sources);
    for name in ["core", "files", "runtime", "ffi"] {
        list_sources(format!("crates/{name}/src"), &mut sources);
        list_sources(format!("crates/{name}/Cargo.toml"), &mut sources);
    }
    sources.sort();
    let mut hash = Sha256::new();
    for source in sources {
        hash.update(format!(
            "{source}\n{}",
            fs::read_to_string(repository(&source)).unwrap().replace('\r', "")
        ));
    }
    let digits: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    let recorded =
        fs::read_to_string(repository("crates/project/src/export/playtest/runtime/sources.sha256"));
    assert!(
        recorded.unwrap().trim() == digits,
        "the playtest's runtime is out of date: run `scripts/wasm.sh --update`"
    );
}
