//! Joins the front end's modules into one script, since a page in one file has nowhere to import from.
//!
//! Each module becomes a function that returns its exports. So a module may use only `import { a, b } from "…"`, and
//! `export` before a declaration, both at the start of a line. No two modules have the same file name.

use std::io::{self, Read};

use flate2::read::GzDecoder;

const GZIPPED_WRAPPER: &[u8] = include_bytes!("runtime/cluefall.mjs.gz");

macro_rules! modules {
    ($($path:literal,)+) => {
        &[$(($path, include_str!(concat!("page/", $path))),)+]
    };
}

/// Each module comes after those that it imports.
const MODULES: &[(&str, &str)] = modules![
    "data.mjs",
    "ui/dom.mjs",
    "ui/icons.mjs",
    "ui/dialog.mjs",
    "ui/words.mjs",
    "ui/sprites.mjs",
    "ui/surface.mjs",
    "ui/cursor.mjs",
    "records/store.mjs",
    "records/records.mjs",
    "records/recorder.mjs",
    "records/results.mjs",
    "screens/feedback.mjs",
    "screens/sharing.mjs",
    "screens/tips.mjs",
    "screens/ending.mjs",
    "match3/looks.mjs",
    "match3/effects.mjs",
    "match3/scene.mjs",
    "match3/timeline.mjs",
    "match3/backdrop.mjs",
    "match3/overlays.mjs",
    "match3/board-painter.mjs",
    "match3/board-input.mjs",
    "match3/status.mjs",
    "match3/boosters.mjs",
    "match3/match3-view.mjs",
    "nonogram/inks.mjs",
    "nonogram/grid.mjs",
    "nonogram/camera.mjs",
    "nonogram/grid-painter.mjs",
    "nonogram/grid-input.mjs",
    "nonogram/nonogram-view.mjs",
    "screens/map.mjs",
    "screens/play.mjs",
    "main.mjs",
];

pub(super) fn script() -> io::Result<String> {
    let mut wrapper = String::new();
    GzDecoder::new(GZIPPED_WRAPPER).read_to_string(&mut wrapper)?;
    let mut script = String::from("const modules = {};\n");
    for (path, source) in [("#cluefall", wrapper.as_str())].iter().chain(MODULES) {
        script += &as_function(path, source);
    }
    Ok(script)
}

fn as_function(path: &str, source: &str) -> String {
    let mut body = String::new();
    let mut exports = Vec::new();
    for line in source.lines() {
        let is_import = line.starts_with("import {") || line.starts_with("} from \"");
        let line = if let Some(declaration) = line.strip_prefix("export ") {
            exports.extend(declared_name(declaration));
            declaration.into()
        } else if is_import {
            as_assignment(line)
        } else {
            line.into()
        };
        body += &line;
        body.push('\n');
    }
    format!(
        "modules[\"{}\"] = (() => {{\n{body}return {{ {} }};\n}})();\n",
        file_name(path),
        exports.join(", ")
    )
}

/// Rewrites an import, or the first or last line of a long one.
fn as_assignment(import: &str) -> String {
    let line = import.strip_prefix("import ").map_or_else(|| import.into(), |rest| format!("const {rest}"));
    match line.split_once(" from \"") {
        Some((names, path)) => format!("{names} = modules[\"{}\"];", file_name(path.trim_end_matches("\";"))),
        None => line,
    }
}

fn declared_name(declaration: &str) -> Option<&str> {
    let mut words = declaration.split([' ', '(']);
    words.find(|word| !["async", "function", "class", "const"].contains(word))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
