//! Runs the SDK's JavaScript module under Node, and its example in Chromium.

use std::fs;
use std::process::Command;

use crate::sdk::{assert_conforms, few_cases, run, with, write_cases};
use crate::{cases, repository};

fn node(script: &str) -> Command {
    let mut command = with("node", "--expose-gc");
    command.arg(repository(&format!("sdk/conformance/{script}.mjs")));
    command
}

#[test]
#[ignore = "needs the SDK and Node"]
fn javascript_conforms() {
    assert_conforms(&cases::all(), node("transcript"));
}

#[test]
#[ignore = "needs Node and gzip"]
fn the_runtime_of_the_playtest_page_conforms() {
    let sdk = tempfile::tempdir().unwrap();
    fs::create_dir(sdk.path().join("js")).unwrap();
    for name in ["cluefall.mjs", "cluefall.wasm"] {
        let gzipped = sdk.path().join(format!("js/{name}.gz"));
        fs::copy(repository(&format!("crates/project/src/export/playtest/runtime/{name}.gz")), &gzipped)
            .unwrap();
        run(with("gzip", "--decompress").arg(gzipped));
    }
    let mut transcript = node("transcript");
    transcript.env("CLUEFALL_SDK", sdk.path());
    assert_conforms(&cases::all(), transcript);
}

#[test]
#[ignore = "needs the SDK and Node"]
fn each_misuse_in_javascript_gives_an_error_and_games_leak_nothing() {
    let folder = write_cases(&few_cases());
    let output = node("misuse").current_dir(folder.path()).output().unwrap();
    // Node's test runner reports failures on standard output.
    let printed = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&printed));
}

#[test]
#[ignore = "needs the SDK, `npm ci` and Chromium"]
fn the_example_page_is_played_to_its_end_with_the_mouse() {
    let folder = write_cases(&few_cases());
    let printed = run(node("browser").arg(folder.path().join("replay-boosters.json")));
    assert!(["won\n", "lost\n"].contains(&&*printed), "{printed}");
}

#[test]
fn the_package_has_the_version_of_the_crates() {
    let package = fs::read_to_string(repository("sdk/js/package.json")).unwrap();
    assert!(package.contains(&format!("\"version\": \"{}\"", env!("CARGO_PKG_VERSION"))));
}
