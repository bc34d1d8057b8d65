//! Reads Mapping files.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::model::{Corner, LevelValue, Mapping, Order, ValueSource};
use super::section::{EntryField, Section, SectionKind};
use crate::error::suggest;
use crate::game::LAYERS;
use crate::ron_file::{Examples, MapEntries, RonPlace, RonSource};
use crate::tree::FieldPath;
use crate::{FileKind, ReadError};

/// One value or several, each a text or a number.
#[derive(Deserialize)]
#[serde(untagged, expecting = "this is neither a text in quotes, a number nor a list of them")]
enum Typed {
    Text(String),
    Number(f64),
    List(Vec<Typed>),
}

#[derive(Default, Deserialize)]
#[serde(rename = "Mapping", default, deny_unknown_fields)]
struct MappingFields {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    files: Option<String>,
    except: Vec<String>,
    levels: Option<String>,
    boards: Option<String>,
    rules: Option<String>,
    corner: Option<Corner>,
    order: Option<Order>,
    first: i32,
    fill: Option<String>,
    palette: String,
    hazard_leaves: String,
    id: Option<Typed>,
    name: Option<Typed>,
    notes: Option<Typed>,
    tags: Option<Typed>,
    goal_text: Option<Typed>,
    width: Option<Typed>,
    height: Option<Typed>,
    moves: Option<Typed>,
    seconds: Option<Typed>,
    move_bonus: Option<Typed>,
    move_cost: Option<Typed>,
    wave_cost: Option<Typed>,
    color_count: Option<Typed>,
    liquid: Option<Typed>,
    hazard_every: Option<Typed>,
    hazard_mean: Option<Typed>,
    hazard_deviation: Option<Typed>,
    stars: Option<Typed>,
    properties: MapEntries<String, String>,
    layers: Vec<SectionFields>,
    goals: Vec<SectionFields>,
    large: Option<SectionFields>,
    colors: Option<SectionFields>,
    regions: Option<SectionFields>,
    spawners: Option<SectionFields>,
    tables: Option<SectionFields>,
    drops: Option<SectionFields>,
    queues: Option<SectionFields>,
    portals: Option<SectionFields>,
    walls: Option<SectionFields>,
    conveyors: Option<SectionFields>,
    routes: Option<SectionFields>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SectionFields {
    at: Option<Typed>,
    split: Option<Typed>,
    cell: Option<Typed>,
    column: Option<Typed>,
    to: Option<Typed>,
    size: Option<Typed>,
    id: Option<Typed>,
    count: Option<Typed>,
    weight: Option<Typed>,
    chance: Option<Typed>,
    every: Option<Typed>,
    cap: Option<Typed>,
    table: Option<Typed>,
    out_of: Option<f64>,
    property: Option<String>,
    layer: Option<String>,
    cells: Option<Box<SectionFields>>,
    things: Option<Box<SectionFields>>,
    ids: Option<MapEntries<Typed, String>>,
    means: Option<String>,
}

const EXAMPLES: Examples = &[
    ("files", r#""level_*.json""#),
    ("except", r#"["settings.json"]"#),
    ("corner", "BottomLeft"),
    ("order", "Columns"),
    ("moves", r#""rules.moves""#),
    ("stars", r#"["star1", "star2", "star3"]"#),
    ("properties", r#"{"sky": "theme.sky"}"#),
    ("layers", r##"[(at: "grid", ids: {"0": "#", "1": "."})]"##),
    ("goals", r#"[(at: "targets", id: "type", count: "amount", ids: {"1": "collect red"})]"#),
    ("colors", r#"(at: "colors", ids: {"1": "r", "2": "g"})"#),
    ("portals", r#"(at: "portals", cell: ["x", "y"], to: ["toX", "toY"])"#),
];

/// Reads a Mapping file, or returns its first error. Only the rules can tell whether its tokens are known.
pub fn read_mapping(bytes: &[u8]) -> Result<Mapping, ReadError> {
    let source = RonSource::open(bytes, FileKind::Mapping)?;
    let file: MappingFields = source.read(EXAMPLES)?;
    let root = source.root();
    let path = |name: &str, text: Option<String>| text.map(|text| root.field(name).parse(&text)).transpose();
    let usual = Mapping::default();
    let mut mapping = Mapping {
        files: file.files.unwrap_or(usual.files),
        except: file.except,
        levels: path("levels", file.levels)?,
        boards: path("boards", file.boards)?,
        rules: file.rules.unwrap_or(usual.rules),
        corner: file.corner.unwrap_or(usual.corner),
        order: file.order.unwrap_or(usual.order),
        first: file.first.into(),
        fill: file.fill.unwrap_or(usual.fill),
        palette: file.palette,
        hazard_leaves: file.hazard_leaves,
        stars: file.stars.map_or(Ok(Vec::new()), |typed| paths(typed, root.field("stars")))?,
        properties: file
            .properties
            .read(root.field("properties"), |name, text, place| Ok((name, place.parse(&text)?)))?,
        ..usual
    };
    let values = [
        file.id,
        file.name,
        file.notes,
        file.tags,
        file.goal_text,
        file.width,
        file.height,
        file.moves,
        file.seconds,
        file.move_bonus,
        file.move_cost,
        file.wave_cost,
        file.color_count,
        file.liquid,
        file.hazard_every,
        file.hazard_mean,
        file.hazard_deviation,
    ];
    for (&value, typed) in LevelValue::ALL.iter().zip(values) {
        let place = root.field(value.name());
        let source = match typed {
            None => continue,
            Some(Typed::Text(text)) => ValueSource::At(place.parse(&text)?),
            Some(Typed::Number(number)) if value >= LevelValue::Width => ValueSource::Fixed(number),
            Some(_) => {
                return Err(
                    place.error(format!("`{}` is one path", value.name()), r#"write it like "rules.moves""#)
                );
            }
        };
        mapping.values.insert(value, source);
    }
    for (kind, list) in [(SectionKind::Layers, file.layers), (SectionKind::Goals, file.goals)] {
        mapping
            .sections
            .extend(root.field(kind.name()).read_each(list, |it, place| section(kind, it, place))?);
    }
    for (kind, fields) in [
        (SectionKind::Large, file.large),
        (SectionKind::Colors, file.colors),
        (SectionKind::Regions, file.regions),
        (SectionKind::Spawners, file.spawners),
        (SectionKind::Tables, file.tables),
        (SectionKind::Drops, file.drops),
        (SectionKind::Queues, file.queues),
        (SectionKind::Portals, file.portals),
        (SectionKind::Walls, file.walls),
        (SectionKind::Conveyors, file.conveyors),
        (SectionKind::Routes, file.routes),
    ] {
        mapping.sections.extend(fields.map(|it| section(kind, it, root.field(kind.name()))).transpose()?);
    }
    mapping.sections.sort_by_key(|section| section.kind);
    require_whole(&mapping, root).map(|()| mapping)
}

fn require_whole(mapping: &Mapping, root: RonPlace<'_>) -> Result<(), ReadError> {
    let has = |kind| mapping.sections_of(kind).next().is_some();
    let names_tables =
        mapping.sections_of(SectionKind::Spawners).any(|(_, it)| !it.paths(EntryField::Table).is_empty());
    let lists: Vec<_> = mapping.sections.iter().filter(|it| !it.is_grid()).map(|it| &it.at[0]).collect();
    if let Some((_, path)) = lists.iter().enumerate().find(|(index, path)| lists[..*index].contains(path)) {
        Err(root.error(
            format!("two lists are at `{path}`"),
            "keep one, and give its `id` all the fields that matter",
        ))
    } else if !has(SectionKind::Layers) {
        Err(root.error("the mapping has no `layers`", r#"add one, such as `layers: [(at: "grid")]`"#))
    } else if ![LevelValue::Moves, LevelValue::Seconds].iter().any(|it| mapping.values.contains_key(it)) {
        Err(root.error(
            "the mapping has no limit",
            r#"add `moves: "PATH"`, `seconds: "PATH"`, or a number: `moves: 20`"#,
        ))
    } else if names_tables != has(SectionKind::Tables) {
        let place = root.find("tables").unwrap_or_else(|| root.field("spawners"));
        Err(place.error("`tables` and the `table` of `spawners` go together", "give both, or neither"))
    } else {
        Ok(())
    }
}

fn section(kind: SectionKind, file: SectionFields, place: RonPlace<'_>) -> Result<Section, ReadError> {
    let allowed = [&["at", "split"], kind.fields()].concat();
    if let Some(extra) = place.entries().find(|entry| !allowed.contains(&entry.key_text())) {
        let cause = format!("`{}` has no field `{}`", kind.name(), extra.key_text());
        return Err(extra.key().error(cause, suggest(extra.key_text(), &allowed)));
    }
    if let Some(group) =
        kind.needed_fields().iter().find(|group| group.iter().all(|name| place.find(name).is_none()))
    {
        return Err(place.error(format!("`{}` needs `{}`", kind.name(), group.join("` or `")), "add it"));
    }
    let mut section = Section::new(kind, FieldPath::default());
    if let Some(typed) = file.at {
        section.at = paths(typed, place.field("at"))?;
    }
    section.split = file.split.map(texts).unwrap_or_default();
    for (field, typed, most) in [
        (EntryField::Cell, file.cell, 2),
        (EntryField::Column, file.column, 1),
        (EntryField::To, file.to, 2),
        (EntryField::Size, file.size, 2),
        (EntryField::Id, file.id, usize::MAX),
        (EntryField::Count, file.count, usize::MAX),
        (EntryField::Weight, file.weight, 1),
        (EntryField::Chance, file.chance, 1),
        (EntryField::Every, file.every, 1),
        (EntryField::Cap, file.cap, 1),
        (EntryField::Table, file.table, 1),
    ] {
        let Some(typed) = typed else { continue };
        let place = place.field(field.name());
        let paths = paths(typed, place)?;
        if paths.len() > most {
            return Err(place.error(
                format!("`{}` has {} paths", field.name(), paths.len()),
                format!("give at most {most}"),
            ));
        }
        section.fields.insert(field, paths);
    }
    if section.at.len() > 1 && !section.is_grid() {
        return Err(place.field("at").error("only a grid can be several arrays", "give one path"));
    }
    section.out_of = file.out_of.unwrap_or(1.0);
    place.field("out_of").require_within("out_of", section.out_of, 1.0..=1e9)?;
    if let Some(layer) = file.layer.as_ref().filter(|layer| !LAYERS.contains(&layer.as_str())) {
        return Err(place
            .field("layer")
            .error(format!("a Game file has no layer `{layer}`"), suggest(layer, LAYERS)));
    }
    section.layer = file.layer;
    section.property = file.property;
    let part = |kind: SectionKind, fields: Option<Box<SectionFields>>| {
        fields.map(|it| self::section(kind, *it, place.field(kind.name())).map(Box::new)).transpose()
    };
    section.cells = part(SectionKind::Cells, file.cells)?;
    section.things = part(SectionKind::Things, file.things)?;
    section.ids = match (file.ids, file.means) {
        (Some(_), Some(_)) => {
            return Err(place.field("means").error("there are `ids` too", "keep one of the two"));
        }
        (Some(ids), None) => {
            Some(ids.read(place.field("ids"), |id, meaning, _| Ok((texts(id).join(","), meaning)))?)
        }
        (None, Some(meaning)) => {
            section.fields.insert(EntryField::Id, Vec::new());
            Some(vec![(String::new(), meaning)])
        }
        (None, None) => None,
    };
    if kind == SectionKind::Layers && !section.is_grid() && !section.fields.contains_key(&EntryField::Id) {
        return Err(place.error(
            "a list of positions needs `id` or `means`",
            r#"add `id: "type"`, or `means: "jelly1"`"#,
        ));
    }
    Ok(section)
}

fn texts(typed: Typed) -> Vec<String> {
    match typed {
        Typed::Text(text) => vec![text],
        Typed::Number(number) => vec![number.to_string()],
        Typed::List(list) => list.into_iter().flat_map(texts).collect(),
    }
}

fn paths(typed: Typed, place: RonPlace<'_>) -> Result<Vec<FieldPath>, ReadError> {
    let texts = texts(typed);
    if texts.is_empty() {
        return Err(place.error("the list has no path", "add one, or leave the field out"));
    }
    place.parse_each(&texts)
}
