//! Proposes a mapping from the names and the shapes of a game's fields. Its ids are left to be filled in.

mod fields;
mod files;
mod lists;

use cluefall_files::mapping::{Corner, EntryField, LevelValue, Mapping, Section, SectionKind, ValueSource};
use cluefall_files::tree::{FieldPath, Node};

use fields::{Field, fields_of};
pub(crate) use files::propose;

/// Proposes a mapping for files with these trees. It has no layer if none was found.
fn propose_for(roots: &[&Node]) -> Mapping {
    let mut mapping = Mapping::default();
    let mut nodes = roots.to_vec();
    for (words, path) in
        [(&["level", "stage"][..], &mut mapping.levels), (&["boards", "fields"], &mut mapping.boards)]
    {
        if let Some((found, entries)) = list_of_wholes(&nodes, words, words[0] == "level") {
            *path = Some(found);
            nodes = if words[0] == "level" { entries } else { nodes };
        }
    }
    let level_fields = fields_of(&nodes);
    let boards = mapping
        .boards
        .as_ref()
        .map(|path| Vec::from_iter(nodes.iter().filter_map(|it| it.get(path)?.list()).flatten()));
    let board_fields = boards.as_deref().map_or_else(|| level_fields.clone(), fields_of);
    level_values(&level_fields, &mut mapping);
    board_values(&board_fields, &mut mapping);
    let size = [LevelValue::Width, LevelValue::Height]
        .map(|value| board_fields.iter().find(|it| Some(&it.path) == mapping.path_of(value)));
    lists::add_sections(&board_fields, size, &mut mapping);
    if mapping.boards.is_some() && mapping.sections_of(SectionKind::Colors).next().is_none() {
        let mut shared = Mapping::default();
        lists::add_sections(&level_fields, [None; 2], &mut shared);
        shared.sections.retain(|it| it.kind == SectionKind::Colors);
        shared.sections.iter_mut().for_each(|it| it.at[0].is_from_level = true);
        mapping.sections.extend(shared.sections);
    }
    mapping.sections.sort_by_key(|section| section.kind);
    guess_axes(boards.as_deref().unwrap_or(&nodes), &mut mapping);
    mapping
}

/// The list of levels or of boards, if there is one: a field with one of these words, whose entries have grids or lists.
fn list_of_wholes<'a>(
    nodes: &[&'a Node],
    words: &[&str],
    may_be_root: bool,
) -> Option<(FieldPath, Vec<&'a Node>)> {
    let is_whole = |node: &&Node| {
        node.members().is_some_and(|it| it.len() > 1 && it.iter().any(|it| !it.node.is_scalar()))
    };
    let members = nodes.first()?.members().unwrap_or_default().iter();
    let named = members.filter(|it| words.iter().any(|word| it.key.to_lowercase().contains(word)));
    let paths =
        named.map(|it| FieldPath::default().with_key(&it.key)).chain(may_be_root.then(FieldPath::default));
    let with_entries = |path: FieldPath| {
        let entries: Vec<_> =
            nodes.iter().filter_map(|it| it.get(&path)).flat_map(Node::children).map(|(_, it)| it).collect();
        (!entries.is_empty() && entries.iter().all(is_whole)).then_some((path, entries))
    };
    paths.filter_map(with_entries).next()
}

fn set(mapping: &mut Mapping, value: LevelValue, field: Option<&Field<'_>>) {
    mapping.values.extend(field.map(|it| (value, ValueSource::At(it.path.clone()))));
}

fn level_values(fields: &[Field<'_>], mapping: &mut Mapping) {
    let numbers = || fields.iter().filter(|it| it.is_number());
    let named =
        |names: &[&str]| fields.iter().find(|it| it.is_scalar() && names.contains(&it.name().as_str()));
    set(
        mapping,
        LevelValue::Id,
        named(&["id", "levelid", "level", "levelnumber", "number"])
            .or(named(&["name"]).filter(|_| mapping.levels.is_some())),
    );
    set(mapping, LevelValue::Name, named(&["name", "title", "levelname"]).filter(|it| !it.is_number()));
    let moves =
        numbers().find(|it| it.has_word(&["move", "turn"]) && !it.has_word(&["bonus", "cost", "average"]));
    let moves = moves.or_else(|| numbers().find(|it| it.has_word(&["step"]) || it.name() == "limit"));
    let lacks_moves = moves
        .is_none_or(|it| it.nodes.iter().any(|node| node.and_then(Node::number).is_none_or(|it| it <= 0.0)));
    set(mapping, LevelValue::Moves, moves);
    set(
        mapping,
        LevelValue::Seconds,
        numbers().find(|it| lacks_moves && it.has_word(&["time", "timer", "second", "duration"])),
    );
    if let Some((limit, unit)) = moves.zip(named(&["limittype"])) {
        for text in unit.distinct() {
            let value =
                if text.to_lowercase().contains("move") { LevelValue::Moves } else { LevelValue::Seconds };
            let path = FieldPath::default().with_entry_where(&unit.path.to_string(), &text).join(&limit.path);
            mapping.values.extend((!unit.is_number()).then_some((value, ValueSource::At(path))));
        }
    }
    if ![LevelValue::Moves, LevelValue::Seconds].iter().any(|it| mapping.values.contains_key(it)) {
        mapping.values.insert(LevelValue::Moves, ValueSource::Fixed(20.0));
    }
    let is_star = |it: &&Field<'_>| {
        let is_numbered_score = ["score1", "score2", "score3"].contains(&it.name().as_str());
        (it.has_word(&["star"]) || is_numbered_score)
            && (it.is_number()
                || it.entries().iter().all(|it| it.number().is_some()) && !it.entries().is_empty())
    };
    mapping.stars = fields.iter().filter(is_star).map(|it| it.path.clone()).collect();
}

fn board_values(fields: &[Field<'_>], mapping: &mut Mapping) {
    let sides = || fields.iter().filter(|it| it.is_number() && !it.has_word(&["tile", "cell", "pixel"]));
    let side = |words: &[&str], letter: &str| {
        let is_part_of_size = |it: &Field<'_>| {
            it.path.to_string().to_lowercase().replace(['.', '_'], "").ends_with(&format!("size{letter}"))
        };
        sides()
            .find(|it| it.has_word(words) || is_part_of_size(it))
            .or_else(|| sides().find(|it| it.has_word(&["size"]) && it.words.len() <= 2))
    };
    set(mapping, LevelValue::Width, side(&["width", "w", "col", "column"], "x"));
    set(mapping, LevelValue::Height, side(&["height", "h", "row"], "y"));
    set(
        mapping,
        LevelValue::ColorCount,
        sides()
            .find(|it| it.has_word(&["color", "colour"]) && it.numbers().all(|it| (2.0..=8.0).contains(&it))),
    );
    set(mapping, LevelValue::Liquid, sides().find(|it| it.name() == "liquid"));
    set(
        mapping,
        LevelValue::GoalText,
        fields.iter().find(|it| {
            it.is_scalar()
                && !it.is_number()
                && it.name().starts_with("goal")
                && it.distinct().iter().any(|it| it.contains(' '))
        }),
    );
}

/// Guesses that `y` runs up where spawners are in high rows or some coordinates are below 0, and that counting starts
/// from 1 where no position has a 0.
fn guess_axes(boards: &[&Node], mapping: &mut Mapping) {
    let coordinates = |section: &Section, axis: usize| {
        let entries = boards.iter().filter_map(|it| it.get(&section.at[0])?.list()).flatten();
        Vec::from_iter(
            entries.filter_map(|entry| entry.get(section.paths(EntryField::Cell).get(axis)?)?.number()),
        )
    };
    let of_kind =
        |kind, axis| Vec::from_iter(mapping.sections_of(kind).flat_map(|(_, it)| coordinates(it, axis)));
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let all = [of_kind(SectionKind::Layers, 0), of_kind(SectionKind::Layers, 1)].concat();
    let has_negatives = all.iter().any(|&it| it < 0.0);
    let runs_up = mean(of_kind(SectionKind::Spawners, 1))
        .partial_cmp(&mean(of_kind(SectionKind::Layers, 1)))
        .map_or(has_negatives, |it| it.is_gt());
    let side = mapping
        .path_of(LevelValue::Width)
        .and_then(|path| boards.iter().filter_map(|it| it.get(path)?.number()).reduce(f64::max));
    let starts_at_1 = all.iter().all(|&it| it >= 1.0)
        && of_kind(SectionKind::Layers, 0).into_iter().any(|x| Some(x) == side);
    mapping.corner = if runs_up { Corner::BottomLeft } else { Corner::TopLeft };
    mapping.first = starts_at_1.into();
    if has_negatives {
        mapping.values.retain(|value, _| ![LevelValue::Width, LevelValue::Height].contains(value));
    }
}
