//! Lists the sample levels and logs for the editor, so that a new sample needs no line of code.

use std::path::Path;
use std::{env, fs, io};

/// The folders of `levels` that are built in. Each may have a pack, and a folder `rules` of the Rules files that its
/// levels name.
const LEVEL_FOLDERS: [&str; 4] = ["", "collapse/", "link/", "mechanics/"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rules = Vec::new();
    for folder in LEVEL_FOLDERS {
        rules.extend(entries("levels", &format!("{folder}rules/"), ".ron")?);
    }
    let rules = rules.join(",\n");
    let mut list = String::new();
    let levels = LEVEL_FOLDERS.map(|folder| ("levels", folder, ".ron"));
    for (root, folder, extension) in levels.into_iter().chain([("assets/logs", "", ".log")]) {
        println!("cargo::rerun-if-changed={root}");
        for entry in entries(root, folder, extension)? {
            list += &format!("Sample::new{entry}.with_rules_files(RULES),\n");
        }
    }
    let code = format!("{{\nconst RULES: &[(&str, &str)] = &[{rules}];\n&[\n{list}]\n}}\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("samples.rs"), code)?)
}

/// The code `(NAME, TEXT)` for each file of a folder under `root`, in order. A name is the path from `root`.
fn entries(root: &str, folder: &str, extension: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(Path::new(root).join(folder)).into_iter().flatten() {
        let name = entry?.file_name().into_string().ok().filter(|name| name.ends_with(extension));
        names.extend(name.map(|name| format!("{folder}{name}")));
    }
    names.sort();
    let entry = |name| {
        format!(r#"({name:?}, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{root}/", {name:?})))"#)
    };
    Ok(names.iter().map(entry).collect())
}
