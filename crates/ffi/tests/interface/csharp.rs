//! Runs the C# wrapper and the Unity package of the SDK under Mono.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use cluefall_files::json::{ExportedLevel, write_split};
use cluefall_files::pack::{PackFile, PackFileEntry};
use cluefall_files::{AnyLevel, match3, nonogram};
use cluefall_sim::Bot;
use tempfile::TempDir;

use crate::sdk::{assert_conforms, few_cases, run, sdk, with, write_cases};
use crate::{cases, repository};

fn source(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

/// Compiles a program of `sdk/conformance` into a folder, and returns the command that runs it there.
fn compile(compiler: &mut Command, name: &str, folder: &TempDir) -> Command {
    let program = folder.path().join(format!("{name}.exe"));
    run(compiler
        .args([format!("-main:{name}"), format!("-out:{}", program.display())])
        .arg(repository(&format!("sdk/conformance/{name}.cs"))));
    let mut command = with("mono", program);
    command.current_dir(folder.path());
    command
}

/// A program that sees only what is public in the wrapper.
fn with_wrapper(name: &str, folder: &TempDir) -> Command {
    let reference = format!("-reference:{}", sdk("csharp/Cluefall.Runtime.dll").display());
    let mut command = compile(with("mcs", "-warnaserror").arg(reference), name, folder);
    command.env("MONO_PATH", sdk("csharp"));
    command
}

/// A program with the whole Unity package, its samples and a stand-in for Unity.
fn with_package(name: &str, folder: &TempDir) -> Command {
    let stand_in = ["sdk/conformance/UnityStandIn.cs", "tests/commands/export/PackedGame.cs"].map(repository);
    let package = format!("-recurse:{}", sdk("unity/*.cs").display());
    let mut command =
        compile(with("mcs", "-warnaserror").args(["-unsafe", &package]).args(stand_in), name, folder);
    command.env("LD_LIBRARY_PATH", sdk("c"));
    command
}

/// A folder with `Orchard`, a split export of a swap, some playthroughs' levels and a nonogram.
fn write_pack() -> TempDir {
    let swap = source("levels/01-first-harvest.ron");
    let swap = match3::read_level(swap.as_bytes(), |_| unreachable!("its rules are built in")).unwrap();
    let heart = nonogram::read_level(source("levels/nonogram-01-heart.ron").as_bytes()).unwrap();
    let mut levels = vec![ExportedLevel::new(AnyLevel::Match3(swap), "swap")];
    for case in few_cases() {
        let Some(stored) = case.stored else { continue };
        let level = match3::read_replay(stored.as_bytes()).unwrap().level;
        levels.push(ExportedLevel::new(AnyLevel::Match3(level), &case.name));
    }
    levels.push(ExportedLevel::new(AnyLevel::Nonogram(heart), "heart"));
    let mut pack = PackFile::new(Bot::Greedy);
    pack.entries = vec![PackFileEntry::default(); levels.len()];

    let folder = TempDir::new().unwrap();
    let export = folder.path().join("Orchard");
    fs::create_dir(&export).unwrap();
    for (name, text) in write_split(&pack, &levels) {
        fs::write(export.join(name), text).unwrap();
    }
    folder
}

/// The names of the library's functions in a source file.
fn functions(text: &str) -> BTreeSet<&str> {
    let words = text.split([' ', '*']).filter_map(|word| Some(word.split_once('(')?.0));
    words.filter(|word| word.starts_with("cluefall_")).collect()
}

#[test]
fn the_wrapper_has_the_header_s_functions_and_enums_and_the_package_has_its_version() {
    let header = source("crates/ffi/include/cluefall.h");
    let native = source("sdk/unity/Runtime/Core/Native.cs");
    assert_eq!(functions(&native), functions(&header));
    assert!(native.contains(&format!("Interface = {};", cluefall_ffi::CLUEFALL_INTERFACE)));

    let constants: Vec<&str> = header.lines().filter_map(|line| line.strip_prefix("  CLUEFALL_")).collect();
    let enums = source("sdk/unity/Runtime/Core/Enums.cs");
    let members: Vec<&str> =
        enums.lines().filter(|line| line.ends_with(',') && !line.contains("//")).collect();
    assert_eq!(members.len(), constants.len());
    for (member, constant) in members.iter().zip(constants) {
        assert!(constant.replace('_', "").ends_with(&member.trim().to_uppercase()), "{member} {constant}");
    }

    let version = format!("\"version\": \"{}\"", env!("CARGO_PKG_VERSION"));
    assert!(source("sdk/unity/package.json").contains(&version));
}

#[test]
#[ignore = "needs the SDK and Mono"]
fn csharp_conforms() {
    let folder = TempDir::new().unwrap();
    assert_conforms(&cases::all(), with_wrapper("Transcript", &folder));
}

#[test]
#[ignore = "needs the SDK and Mono"]
fn each_misuse_in_csharp_throws() {
    assert_eq!(run(&mut with_wrapper("Misuse", &write_pack())), "checks passed\n");
}

#[test]
#[ignore = "needs the SDK and Mono"]
fn a_frame_allocates_nothing_and_a_turn_only_enlarges_buffers() {
    let cases = few_cases();
    let printed = run(&mut with_wrapper("Allocations", &write_cases(&cases)));
    assert_eq!(printed.lines().count(), cases.len());
    for line in printed.lines() {
        let numbers: Vec<u32> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        let [moves, turns, frame_bytes, repeated_turn_bytes] = numbers[..] else { panic!("{line}") };
        assert!(moves > 0 && moves == turns, "{printed}");
        assert_eq!((frame_bytes, repeated_turn_bytes), (0, 0), "{printed}");
    }
}

#[test]
#[ignore = "needs the SDK and Mono"]
fn no_public_type_has_the_name_of_one_in_system_or_unity_or_the_other_namespace() {
    assert_eq!(run(&mut with_package("TypeNames", &TempDir::new().unwrap())), "");
}

#[test]
#[ignore = "needs the SDK and Mono"]
fn the_samples_play_each_kind_of_level_to_its_end() {
    let printed = run(&mut with_package("PlaySamples", &write_pack()));
    for game in
        ["Minimal Swap Won", "Player Swap Won", "Player Collapse", "Player Link", "Player Nonogram Won"]
    {
        assert!(printed.contains(game), "{game}: {printed}");
    }
    assert!(source("sdk/unity/Samples~/Minimal/Minimal.cs").lines().count() <= 30);
}

/// Adds the GUID of all that Unity imports from a folder.
fn collect_guids(folder: &Path, guids: &mut BTreeSet<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.display().to_string();
        if !name.ends_with(".meta") && !name.ends_with('~') {
            let meta = fs::read_to_string(format!("{name}.meta")).expect(&name);
            let guid = meta.lines().find_map(|line| line.strip_prefix("guid: ")).unwrap();
            assert!(guid.len() == 32 && guids.insert(guid.into()), "{name}");
            assert_eq!(meta.contains("folderAsset: yes"), path.is_dir(), "{name}");
        }
        if path.is_dir() {
            collect_guids(&path, guids);
        }
    }
}

#[test]
#[ignore = "needs the SDK"]
fn each_file_of_the_package_has_a_guid_of_its_own_that_never_changes() {
    let mut guids = BTreeSet::new();
    collect_guids(&sdk("unity"), &mut guids);
    assert!(guids.contains("6aa25770591cc166a3b06d2982c51004"), "projects refer to the assembly by this");
}
