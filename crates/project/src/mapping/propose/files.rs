//! Finds which files of a folder are a game's levels, and proposes a mapping for them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use cluefall_files::mapping::{Mapping, SectionKind};
use cluefall_files::tree::{Document, Node};
use rayon::prelude::*;

use super::super::source::{SourceFile, SourceFormat, list_files};
use super::propose_for;
use crate::paths::has_extension;
use crate::storage::{LoadError, unusable};

/// The extensions under which games keep JSON, and those of Tiled and LDtk.
const EXTENSIONS: &[&str] = &["json", "txt", "bytes", "level", "lvl", "jsonc", "tmx", "tmj", "ldtk"];
/// A proposal rests on this many files, evenly spread.
const SAMPLE: usize = 120;

/// Proposes a mapping for a file, or for the commonest kind of file with a board in a folder.
pub(crate) fn propose(from: &Path) -> Result<Mapping, LoadError> {
    let name = from.file_name().unwrap_or_default().to_string_lossy();
    let mut files = if from.is_dir() { list_files(from)? } else { vec![(name.into(), from.into())] };
    files.retain(|(_, path)| path == from || has_extension(path, EXTENSIONS));
    let parse = |(name, path): &(String, _)| {
        SourceFile::load(name.clone(), Clone::clone(path))?.parse().map(|(it, _)| it)
    };
    let keys = |file| {
        parse(file).map(|it: Document| {
            BTreeSet::from_iter(it.root.members().unwrap_or_default().iter().map(|it| it.key.clone()))
        })
    };
    let keys: Vec<_> = files.par_iter().map(keys).collect();
    let file_name = |index: usize| files[index].0.rsplit('/').next().unwrap_or_default().to_lowercase();
    let extension = |index: usize| file_name(index).rsplit('.').next().unwrap_or_default().to_owned();
    let mut kinds = BTreeMap::<_, usize>::new();
    keys.iter()
        .enumerate()
        .filter_map(|(index, keys)| Some((extension(index), keys.as_ref().ok()?)))
        .for_each(|it| *kinds.entry(it).or_default() += 1);
    let mut kinds = Vec::from_iter(kinds);
    // A folder of Tiled's or LDtk's may also hold what they exported.
    kinds.sort_by_key(|((extension, _), count)| {
        (
            SourceFormat::of(&Path::new("_").with_extension(extension)) == SourceFormat::Json,
            std::cmp::Reverse(*count),
        )
    });
    for ((wanted, usual), _) in kinds.into_iter().take(8) {
        let is_alike = |own: &BTreeSet<String>| {
            2 * own.intersection(usual).count() >= usual.len().max(own.len()).min(2 * usual.len())
        };
        let of_extension = (0..files.len()).filter(|&index| extension(index) == wanted);
        // A broken file stays among the levels, so that it is reported.
        let is_level = |&index: &usize| {
            keys[index].as_ref().map_or(
                !["txt", "bytes"].contains(&wanted.as_str()) || has_digit(&file_name(index)),
                is_alike,
            )
        };
        let (levels, others): (Vec<_>, Vec<_>) = of_extension.partition(is_level);
        let sample = levels.iter().step_by(levels.len().div_ceil(SAMPLE).max(1));
        let documents: Vec<_> = sample.filter_map(|&index| parse(&files[index]).ok()).collect();
        let mut mapping = propose_for(&Vec::<&Node>::from_iter(documents.iter().map(|it| &it.root)));
        if mapping.sections_of(SectionKind::Layers).next().is_some() {
            mapping.files = if from.is_dir() { format!("*.{wanted}") } else { files[0].0.clone() };
            let pattern = |index: usize| {
                let name = file_name(index);
                let ending = name.find('.').map_or("", |dot| &name[dot..]);
                if levels.iter().any(|&level| file_name(level).ends_with(ending)) {
                    name.clone()
                } else {
                    format!("*{ending}")
                }
            };
            mapping.except = Vec::from_iter(BTreeSet::from_iter(others.into_iter().map(pattern)));
            return Ok(mapping);
        }
    }
    let cause = "no board was found in it. Levels may be JSON, Tiled maps, an LDtk project, CSV grids or a workbook; \
                 for JSON of an unusual shape, write a Mapping file";
    Err(keys.into_iter().find_map(Result::err).unwrap_or_else(|| unusable(from, cause)))
}

fn has_digit(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit())
}
