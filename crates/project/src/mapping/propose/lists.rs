//! Proposes a section for each grid and list of a board.

use std::collections::BTreeSet;

use cluefall_core::match3::{MAX_SIDE, Thing};
use cluefall_files::mapping::{EntryField, Mapping, Order, Section, SectionKind};
use cluefall_files::tree::{FieldPath, Node};

use super::fields::{Field, entry_fields};

/// A field with more values than this is a number or a name of its own, and no part of an id.
const MOST_IDS: usize = 80;
const SEPARATORS: [char; 6] = [',', ';', '|', ':', '\t', ' '];
const COUNT_WORDS: &[&str] = &["count", "amount", "number", "num", "quantity", "qty", "score", "required"];
const WEIGHT_WORDS: &[&str] = &["weight", "probability", "chance", "rate", "percent"];
const QUEUE_WORDS: &[&str] = &["queue", "script"];
const BOARD_WORDS: &[&str] = &["cell", "tile", "board", "grid", "slot", "layout"];
const SPAWNER_WORDS: &[&str] = &["spawn", "spawner", "generator", "emitter"];
/// A cell's fields with these words vary apart from its thing, so each is a layer of its own.
const LAYER_WORDS: &[&str] = &[
    "jelly", "ice", "lock", "chain", "cover", "under", "over", "overlay", "underlay", "element", "carpet",
    "flow", "gravity", "spawner", "exit",
];

/// `size` has the fields of the width and the height, if they are known.
pub(super) fn add_sections(fields: &[Field<'_>], size: [Option<&Field<'_>>; 2], mapping: &mut Mapping) {
    let taken = |field: &&Field<'_>| {
        mapping.stars.contains(&field.path)
            || mapping.values.keys().any(|&it| mapping.path_of(it) == Some(&field.path))
    };
    let mut sections = Vec::new();
    let mut order = Order::Rows;
    for field in fields.iter().filter(|it| !taken(it)) {
        let separators = separators_of(field);
        let split: Vec<_> = field
            .nodes
            .iter()
            .map(|node| {
                node.cloned().map(|mut node| {
                    node.split(&separators);
                    node
                })
            })
            .collect();
        let field = Field {
            path: field.path.clone(),
            words: field.words.clone(),
            nodes: split.iter().map(Option::as_ref).collect(),
        };
        let found = match grid_order(&field, size) {
            _ if field.is_about_goals() => Vec::from_iter(goals(&field)),
            Some((own, cells)) => {
                order = if own == Order::Columns { own } else { order };
                grid_layers(&field, &cells)
            }
            None => Vec::from_iter(list(&field)),
        };
        let density = field
            .present()
            .map(|it| it.text().split('+').filter(|id| !["", "0", "-1"].contains(id)).count())
            .sum::<usize>();
        sections.extend(found.into_iter().map(|it| (density, Section { split: separators.clone(), ..it })));
    }
    // The fullest grid is the board, and so goes first.
    let board =
        (0..sections.len()).rev().filter(|&at| sections[at].1.is_grid()).max_by_key(|&at| sections[at].0);
    board.into_iter().for_each(|at| sections[..=at].rotate_right(1));
    mapping.order = order;
    for (_, section) in sections {
        if matches!(section.kind, SectionKind::Layers | SectionKind::Goals)
            || mapping.sections_of(section.kind).next().is_none()
        {
            mapping.sections.push(section);
        }
    }
    let layers = || mapping.sections_of(SectionKind::Layers).map(|(_, it)| it);
    if !layers().any(Section::is_grid)
        && layers().any(|layer| fields.iter().any(|it| lists_the_cells(it, layer)))
    {
        mapping.fill = Thing::Hole.to_string();
    }
    let has_tables = mapping.sections_of(SectionKind::Tables).next().is_some();
    let spawners = mapping.sections.iter_mut().find(|it| it.kind == SectionKind::Spawners);
    let names_tables = spawners.is_some_and(|it| {
        it.fields.retain(|field, _| has_tables || *field != EntryField::Table);
        it.fields.contains_key(&EntryField::Table)
    });
    mapping.sections.retain(|it| names_tables || it.kind != SectionKind::Tables);
}

/// Whether a field is this layer, and has the board's cells with their things, so that a cell that it lacks is a hole.
fn lists_the_cells(field: &Field<'_>, layer: &Section) -> bool {
    let is_mostly_full = |list: &Node| {
        let entries = list.list().unwrap_or_default();
        let values =
            |path| BTreeSet::from_iter(entries.iter().filter_map(|it| Some(it.get(path)?.text()))).len();
        entries.len() >= 6 && 2 * entries.len() > layer.paths(EntryField::Cell).iter().map(values).product()
    };
    field.path == layer.at[0]
        && field.has_word(BOARD_WORDS)
        && !field.has_word(LAYER_WORDS)
        && !layer.paths(EntryField::Id).is_empty()
        && field.present().all(is_mostly_full)
}

/// The separators that cut a field's strings into rows, cells or the parts of a goal.
fn separators_of(field: &Field<'_>) -> Vec<String> {
    let is_text = |node: &&Node| matches!(node.value, cluefall_files::tree::Value::Text(_));
    let entries = if field.is_scalar() { field.present().collect() } else { field.entries() };
    if entries.is_empty() || !entries.iter().all(is_text) {
        return Vec::new();
    }
    let texts: Vec<_> = entries.iter().map(|it| it.text()).collect();
    let has_lines = texts.iter().all(|text| text.contains('\n'));
    let found = SEPARATORS.into_iter().find(|&it| texts.iter().all(|text| text.contains(it)));
    let are_rows = field.present().all(|it| {
        it.list().is_some_and(|rows| {
            rows.len() > 2
                && rows.len() <= MAX_SIDE.into()
                && rows.iter().all(|row| row.text().chars().count() == rows[0].text().chars().count())
        })
    });
    let is_list =
        field.has_word(&["color", "colour", "palette", "grid", "board", "tile", "layout", "map", "cell"]);
    match found.map(String::from) {
        found if has_lines => vec!["\n".into(), found.unwrap_or_default()],
        Some(found) if !field.is_scalar() || is_list => vec![found],
        None if are_rows && !field.has_word(&["color", "colour"]) => vec![String::new()],
        _ => Vec::new(),
    }
}

/// If a field is a grid in every level that has it, its order and all its cells.
fn grid_order<'a>(field: &Field<'a>, size: [Option<&Field<'_>>; 2]) -> Option<(Order, Vec<&'a Node>)> {
    let mut order = Order::Rows;
    let mut cells = Vec::new();
    for (index, node) in field.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, (*node)?))) {
        let entries = node.list()?;
        let side = |at: usize| Some(size[at]?.nodes[index]?.number()? as usize);
        let length = entries.first().and_then(Node::list).map(<[_]>::len);
        let shape = length
            .filter(|&length| entries.iter().all(|it| it.list().is_some_and(|it| it.len() == length)))
            .map(|it| (it, entries.len()));
        let is_board = |side: usize| (3..=MAX_SIDE.into()).contains(&side);
        match (side(0).zip(side(1)), shape) {
            _ if entries.is_empty() => continue,
            (Some((width, height)), _) if entries.len() == width.saturating_mul(height) => {
                cells.extend(entries);
                continue;
            }
            (Some(size), Some(shape)) if size == shape => {}
            (Some((width, height)), Some(shape)) if (height, width) == shape => order = Order::Columns,
            (None, Some((a, b)))
                if is_board(a) && is_board(b) && !field.has_word(&["position", "pos", "coordinate"]) => {}
            _ => return None,
        }
        cells.extend(entries.iter().filter_map(Node::list).flatten());
    }
    let has_positions =
        cells.iter().all(|it| it.members().is_some()) && !positions(&entry_fields(&cells)).is_empty();
    (!cells.is_empty() && !has_positions).then_some((order, cells))
}

fn section(kind: SectionKind, field: &Field<'_>) -> Section {
    let mut section = Section::new(kind, field.path.clone());
    section.ids = section.has_ids().then(Vec::new);
    section
}

fn paths(fields: &[&Field<'_>]) -> Vec<FieldPath> {
    fields.iter().map(|it| it.path.clone()).collect()
}

/// Makes a section's id of those of these fields that tell its entries apart. If none does, it is of those that are
/// named as an id would be.
fn with_id(mut section: Section, fields: &[&Field<'_>]) -> Section {
    let mut parts: Vec<_> = fields
        .iter()
        .copied()
        .filter(|it| it.is_scalar() && (2..=MOST_IDS).contains(&it.distinct().len()))
        .collect();
    if parts.is_empty() {
        parts.extend(fields.iter().copied().find(|it| {
            it.is_scalar() && (it.path.is_empty() || it.has_word(&["type", "id", "kind", "name"]))
        }));
    }
    if !matches!(parts[..], [only] if only.path.is_empty()) {
        section.fields.insert(EntryField::Id, paths(&parts));
    }
    section
}

fn grid_layers(field: &Field<'_>, cells: &[&Node]) -> Vec<Section> {
    // A cell that is a list of ids has them all as one.
    let fields = if cells.iter().all(|it| it.members().is_none()) { Vec::new() } else { entry_fields(cells) };
    let (own, rest): (Vec<_>, Vec<_>) =
        fields.iter().partition(|it| it.has_word(LAYER_WORDS) && it.distinct().len() > 1);
    let layer = || section(SectionKind::Layers, field);
    let main = if fields.is_empty() { layer() } else { with_id(layer(), &rest) };
    [main].into_iter().chain(own.into_iter().map(|it| with_id(layer(), &[it]))).collect()
}

/// Each pair of an entry's fields that are an `x` and a `y`.
fn positions<'f, 'a>(fields: &'f [Field<'a>]) -> Vec<[&'f Field<'a>; 2]> {
    let is_coordinate = |it: &&Field<'_>| {
        it.is_number() && it.numbers().all(|it| it.fract() == 0.0 && it.abs() <= 2.0 * f64::from(MAX_SIDE))
    };
    let name = |it: &Field<'_>| it.path.to_string().to_lowercase();
    let with_y = |x: &'f Field<'a>| {
        let ends = [("x", "y"), ("col", "row"), ("column", "row"), ("x1", "y1"), ("x2", "y2"), ("0", "1")];
        let wanted: Vec<_> = ends
            .iter()
            .filter_map(|(own, other)| Some(format!("{}{other}", name(x).strip_suffix(own)?)))
            .collect();
        Some([x, fields.iter().filter(is_coordinate).find(|y| wanted.contains(&name(y)))?])
    };
    fields.iter().filter(is_coordinate).filter_map(with_y).collect()
}

/// The field that is a count or a weight: by its name, or else the one with the largest numbers.
fn amount<'f, 'a>(fields: &'f [Field<'a>], words: &[&str]) -> Option<&'f Field<'a>> {
    let numbers = || fields.iter().filter(|it| it.is_number());
    let unnamed = numbers().filter(|it| it.name().parse::<u8>().is_ok() || it.has_word(&["value", "target"]));
    numbers()
        .find(|it| it.has_word(words))
        .or_else(|| unnamed.max_by(|a, b| a.numbers().sum::<f64>().total_cmp(&b.numbers().sum())))
}

/// A section whose entries have an id and an amount.
fn counted(kind: SectionKind, field: &Field<'_>, amount_field: EntryField) -> Option<Section> {
    let mut section = section(kind, field);
    let is_object = field.present().all(|it| it.members().is_some());
    let entries = if is_object { field.present().collect() } else { field.entries() };
    let fields = entry_fields(&entries);
    let amount = amount(&fields, if amount_field == EntryField::Count { COUNT_WORDS } else { WEIGHT_WORDS });
    if is_object && amount.is_none() {
        section.fields.extend([
            (EntryField::Id, vec![FieldPath::entry_key()]),
            (amount_field, vec![FieldPath::default()]),
        ]);
        return fields.iter().all(Field::is_number).then_some(section);
    }
    let mut amounts = Vec::from_iter(amount);
    // Each type of goal may have its own name for the count.
    for other in
        fields.iter().filter(|it| kind == SectionKind::Goals && it.is_number() && it.has_word(COUNT_WORDS))
    {
        let is_apart =
            |own: &&Field<'_>| own.nodes.iter().zip(&other.nodes).all(|(a, b)| a.and(*b).is_none());
        amounts.extend(amounts.iter().all(is_apart).then_some(other));
    }
    section.fields.extend(amount.map(|_| (amount_field, paths(&amounts))));
    let rest: Vec<_> = fields.iter().filter(|it| amounts.iter().all(|own| own.path != it.path)).collect();
    let mut section = with_id(section, &rest);
    if section.fields.get(&EntryField::Id).is_some_and(Vec::is_empty) && !rest.is_empty() {
        section.fields.insert(EntryField::Id, paths(&rest));
    }
    (!entries.is_empty()).then_some(section)
}

fn goals(field: &Field<'_>) -> Option<Section> {
    if !field.is_scalar() {
        return counted(SectionKind::Goals, field, EntryField::Count);
    }
    let mut section = section(SectionKind::Goals, field);
    section.fields.extend([(EntryField::Id, Vec::new()), (EntryField::Count, vec![FieldPath::default()])]);
    (field.is_number() && field.numbers().all(|it| it.fract() == 0.0)).then_some(section)
}

fn list(field: &Field<'_>) -> Option<Section> {
    let entries = field.entries();
    let fields = entry_fields(&entries);
    let found = positions(&fields);
    let inner = fields.iter().find(|it| !it.entries().is_empty() && !it.path.is_empty());
    let with_cells = |kind, pairs: &[(EntryField, [&Field<'_>; 2])]| {
        let mut section = section(kind, field);
        section.fields.extend(pairs.iter().map(|(name, pair)| (*name, paths(pair))));
        section
    };
    let things = || inner.and_then(|it| counted(SectionKind::Things, it, EntryField::Weight)).map(Box::new);
    let named =
        |names: &[&str]| fields.iter().find(|it| it.is_number() && names.contains(&it.name().as_str()));
    let Some(&cell) = found.first() else {
        if let Some(column) = named(&["column", "col", "x"]).filter(|_| field.has_word(QUEUE_WORDS)) {
            let mut queues = Section { things: Some(things()?), ..section(SectionKind::Queues, field) };
            queues.fields.insert(EntryField::Column, paths(&[column]));
            return Some(queues);
        } else if field.has_word(&["conveyor", "belt"]) {
            let mut cells = section(SectionKind::Cells, inner?);
            cells
                .fields
                .insert(EntryField::Cell, paths(positions(&entry_fields(&inner?.entries())).first()?));
            return Some(Section { cells: Some(cells.into()), ..section(SectionKind::Conveyors, field) });
        }
        let key = fields.iter().find(|it| it.is_scalar() && it.has_word(&["id", "key", "name"]));
        if let Some((key, things)) = key.zip(things()).filter(|_| field.has_word(SPAWNER_WORDS)) {
            let mut tables = Section { things: Some(things), ..section(SectionKind::Tables, field) };
            tables.fields.insert(EntryField::Table, paths(&[key]));
            return Some(tables);
        }
        let is_colors = field.has_word(&["color", "colour", "palette", "fill", "gem", "available"]);
        return counted(SectionKind::Colors, field, EntryField::Weight).filter(|_| is_colors);
    };
    let rest: Vec<_> = fields.iter().filter(|it| cell.iter().all(|part| part.path != it.path)).collect();
    let placed = |kind| with_cells(kind, &[(EntryField::Cell, cell)]);
    let linked =
        |kind| found.get(1).map(|&to| with_cells(kind, &[(EntryField::Cell, cell), (EntryField::To, to)]));
    if let Some(portals) =
        linked(SectionKind::Portals).filter(|_| field.has_word(&["portal", "teleport", "teleporter"]))
    {
        Some(portals)
    } else if let Some(walls) = linked(SectionKind::Walls).filter(|_| field.has_word(&["wall", "fence"])) {
        Some(walls)
    } else if field.has_word(QUEUE_WORDS) && inner.is_some() {
        Some(Section { things: things(), ..placed(SectionKind::Queues) })
    } else if field.has_word(SPAWNER_WORDS) {
        let mut spawners = Section { things: things(), ..placed(SectionKind::Spawners) };
        let key =
            rest.iter().filter(|it| it.is_scalar() && inner.is_none()).max_by_key(|it| it.distinct().len());
        spawners.fields.extend(key.map(|it| (EntryField::Table, paths(&[it]))));
        Some(spawners)
    } else {
        let rest: Vec<_> = rest.into_iter().filter(|it| !it.has_word(&["iid", "uid", "guid"])).collect();
        let size = named(&["w", "width"]).zip(named(&["h", "height"]));
        let is_large = |it: &Field<'_>| it.numbers().any(|side| side > 1.0);
        let is_of_map = field.path.to_string().starts_with("objects.");
        let Some((width, height)) = size.filter(|(a, b)| (is_large(a) || is_large(b)) && !is_of_map) else {
            return Some(with_id(placed(SectionKind::Layers), &rest));
        };
        let mut large =
            with_cells(SectionKind::Large, &[(EntryField::Cell, cell), (EntryField::Size, [width, height])]);
        // Every field is part of the id, since even the hits may be the same in all entries.
        let id: Vec<_> = rest
            .into_iter()
            .filter(|it| {
                it.is_scalar()
                    && it.distinct().len() <= MOST_IDS
                    && ![&width.path, &height.path].contains(&&it.path)
            })
            .collect();
        large.fields.insert(EntryField::Id, paths(&id));
        Some(large)
    }
}
