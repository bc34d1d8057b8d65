//! Reads all of a game's levels through a mapping.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use cluefall_core::match3::Rules;
use cluefall_files::game::GameConfig;
use cluefall_files::mapping::{LevelValue, Mapping, SectionKind, ValueSource};
use cluefall_files::tree::{Node, TilePicture};
use rayon::prelude::*;

use super::reading::{FoundId, ImportReading, ShownLevel, UnknownId};
use crate::level::Puzzle;
use crate::mapping::{Findings, SourceFile, SourceFormat, Translator, field_list, level_keys, with_game_ids};
use crate::storage::{LoadError, unusable};

/// What one file gave.
#[derive(Default)]
struct FileReading {
    own_ids: Vec<Option<String>>,
    levels: Vec<(Findings, Result<Puzzle, LoadError>)>,
    shown: Option<ShownLevel>,
    unread: BTreeSet<String>,
    pictures: BTreeMap<String, TilePicture>,
}

pub(super) struct MappedReader<'a> {
    pub mapping: &'a Mapping,
    /// The Mapping file, for messages.
    pub path: &'a Path,
    pub game: &'a GameConfig,
    pub rules: &'a Rules,
    /// The index of the file with the level to show, and its index in that.
    pub shown: (usize, usize),
}

impl MappedReader<'_> {
    /// Reads the files on the current rayon pool, and also returns their tiles' pictures.
    pub(super) fn read(
        &self,
        files: &[SourceFile],
    ) -> Result<(ImportReading, BTreeMap<String, TilePicture>), LoadError> {
        let mapping = &with_game_ids(self.mapping, self.game, self.rules);
        let in_mapping = |cause| unusable(self.path, cause);
        let translator =
            Translator::new(mapping, self.game, self.rules, &mapping.rules).map_err(in_mapping)?;
        translator.require_valid_ids().map_err(in_mapping)?;
        let read = |(index, file)| {
            let broken = |error| FileReading {
                own_ids: vec![None],
                levels: vec![(Findings::default(), Err(error))],
                ..Default::default()
            };
            read_file(&translator, mapping, file, (index == self.shown.0).then_some(self.shown.1))
                .unwrap_or_else(broken)
        };
        let all: Vec<_> = files.par_iter().enumerate().map(read).collect();
        let keys =
            level_keys(&Vec::from_iter(files.iter().zip(all.iter().map(|it| it.own_ids.clone()))), mapping);
        let mut reading = ImportReading::default();
        let mut pictures = BTreeMap::new();
        let mut ids = BTreeMap::new();
        let mut unmapped = BTreeMap::new();
        let mut found = BTreeSet::new();
        let mut sought = BTreeSet::new();
        let mut unread = BTreeSet::new();

        for (file_index, ((file, own), keys)) in files.iter().zip(all).zip(keys).enumerate() {
            reading.shown = reading.shown.or(own.shown);
            pictures.extend(own.pictures);
            unread.extend(own.unread);
            for (index, ((findings, level), key)) in own.levels.into_iter().zip(keys).enumerate() {
                for (at @ (section, id), cells) in &findings.ids {
                    let (kind, layer) =
                        (mapping.sections[*section].kind, || mapping.sections[*section].title());
                    let on_board = || Vec::from_iter(cells.iter().copied().flatten());

                    let new = || FoundId {
                        section: *section,
                        kind,
                        layer: layer(),
                        id: id.clone(),
                        count: 0,
                        first_level: (file_index, index),
                        shown_cells: Vec::new(),
                    };
                    let found = ids.entry(at.clone()).or_insert_with(new);
                    found.count += cells.len();
                    if (file_index, index) == self.shown {
                        found.shown_cells = on_board();
                    }
                    if findings.unmapped.contains(at) {
                        let new =
                            || UnknownId { layer: layer(), id: id.clone(), count: 0, places: Vec::new() };
                        let unknown = unmapped.entry(at.clone()).or_insert_with(new);
                        let place = if mapping.levels.is_some() {
                            format!("{}#{key}", file.path.display()).into()
                        } else {
                            file.path.clone()
                        };
                        unknown.count += cells.len();
                        unknown.places.push((place, on_board()));
                    }
                }

                found.extend(findings.found);
                sought.extend(findings.sought);
                match level {
                    Ok(level) => reading.levels.push((key, level)),
                    Err(mistake) => reading.mistakes.push(mistake),
                }
            }
        }
        reading.ids = ids.into_values().collect();
        reading.ids.sort_by(|a, b| {
            a.section.cmp(&b.section).then_with(|| alphanumeric_sort::compare_str(&a.id, &b.id))
        });
        reading.unmapped = unmapped.into_values().collect();
        // A path with a condition, such as that of a time limit, may rightly lead nowhere in a whole game.
        let values = LevelValue::ALL
            .iter()
            .filter_map(|&it| mapping.path_of(it))
            .filter(|path| !path.starts_with_condition());
        let others = mapping.stars.iter().chain(mapping.properties.iter().map(|(_, path)| path));
        let mut paths =
            mapping.sections.iter().flat_map(|it| &it.at).chain(&sought).chain(values).chain(others);
        if let Some(path) = paths.find(|path| reading.mistakes.is_empty() && !found.contains(path)) {
            reading
                .mistakes
                .push(in_mapping(format!("no level has `{path}`: correct that path, or take it out")));
        }
        reading.notes = notes(mapping);
        if !unread.is_empty() && reading.mistakes.is_empty() {
            reading
                .notes
                .push(format!("these fields are kept for the export, but not read: {}", field_list(&unread)));
        }
        Ok((reading, pictures))
    }
}

fn read_file(
    translator: &Translator<'_>,
    mapping: &Mapping,
    file: &SourceFile,
    shown: Option<usize>,
) -> Result<FileReading, LoadError> {
    let (mut document, pictures) = file.parse()?;
    let mut reading = FileReading { pictures, ..FileReading::default() };
    for place in file.levels(&document.root, mapping)? {
        let Some(node) = document.root.make(&place.path) else { continue };
        let mut findings = Findings::default();
        let level = translator.read(node, &mut findings).map(|read| read.level);
        if let Some(level) = level.as_ref().ok().filter(|_| shown == Some(reading.levels.len())) {
            reading.shown = Some(ShownLevel {
                file: file.path.clone(),
                source: Node::to_json(node),
                level: level.clone(),
            });
        }
        if SourceFormat::of(&file.path) == SourceFormat::Json {
            reading.unread.extend(translator.unread_fields(node));
        }
        let playable =
            level.and_then(|level| match level.flaws().first().filter(|_| findings.unmapped.is_empty()) {
                Some(flaw) => Err(node.error(&flaw.message, "correct the level, or the mapping")),
                None => Ok(Puzzle::Match3(level)),
            });
        reading.levels.push((findings, playable.map_err(|error| file.error(error))));
        reading.own_ids.push(place.own_id);
    }
    Ok(reading)
}

fn notes(mapping: &Mapping) -> Vec<String> {
    let has = |kind| mapping.sections_of(kind).next().is_some();
    let has_value = |value| mapping.values.contains_key(&value);
    let mut notes = Vec::new();
    if !has(SectionKind::Colors) && !has_value(LevelValue::ColorCount) && mapping.palette.is_empty() {
        notes.push(
            "the mapping has no `colors`, `color_count` or `palette`, so every level deals five colours"
                .into(),
        );
    }
    if !has(SectionKind::Goals) && !has_value(LevelValue::GoalText) {
        notes.push("the mapping has no `goals`, so no level can be won yet".into());
    }
    if let Some(ValueSource::Fixed(moves)) = mapping.values.get(&LevelValue::Moves) {
        notes.push(format!("every level has {moves} moves"));
    }
    notes
}
