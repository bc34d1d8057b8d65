//! Lists `levels/*.ron` for the editor, so that a new sample needs no line of code.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=levels");
    let mut names = Vec::new();
    for entry in fs::read_dir("levels").into_iter().flatten() {
        names.extend(entry?.file_name().into_string().ok().filter(|name| name.ends_with(".ron")));
    }
    names.sort();
    let sample = |name: &String| {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/levels/", {name:?})"#);
        format!("cluefall_project::Sample::new({name:?}, include_str!({path})),\n")
    };
    let list = format!("&[\n{}]\n", names.iter().map(sample).collect::<String>());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("samples.rs"), list)?)
}
