//! Reads LDtk projects.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::tile_map::{
    MapError, MapFile, PlacedObject, TileIds, TileMap, TilePicture, beside, parse_json, text_of,
};

#[derive(Deserialize)]
struct Project {
    defs: Definitions,
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<GridValue>,
}

#[derive(Deserialize)]
struct GridValue {
    value: i64,
    identifier: Option<String>,
    tile: Option<TileArea>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tileset {
    uid: i64,
    identifier: String,
    rel_path: Option<String>,
    tile_grid_size: u32,
    #[serde(default)]
    enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EnumTag {
    enum_value_id: String,
    tile_ids: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TileArea {
    tileset_uid: i64,
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    external_rel_path: Option<String>,
    field_instances: Vec<Field>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value")]
    value: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u16,
    #[serde(rename = "__cHei")]
    height: u16,
    #[serde(rename = "__gridSize")]
    grid_size: std::num::NonZeroU16,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    layer_def_uid: i64,
    int_grid_csv: Vec<i64>,
    grid_tiles: Vec<Tile>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: (i32, i32),
    src: (u32, u32),
    /// The first bit flips it from side to side, and the second from top to bottom.
    f: u8,
    t: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: (f64, f64),
    #[serde(rename = "__tile")]
    tile: Option<TileArea>,
    px: (f64, f64),
    width: f64,
    height: f64,
    field_instances: Vec<Field>,
}

/// Reads a `.ldtk` project. `read` gives the bytes of it and of each level that has a file of its own.
///
/// An IntGrid value's id is its name or else its number, and a tile's is its enum tag or else `tileset:number`.
/// Auto-layers are only decoration, and are left out.
pub fn read_ldtk(path: &Path, read: &dyn Fn(&Path) -> Result<Vec<u8>, String>) -> Result<MapFile, MapError> {
    let project: Project = parse_json(path, &text_of(path, read)?, "LDtk")?;
    let mut reader = ProjectReader { path, definitions: &project.defs, pictures: BTreeMap::new() };
    let mut levels = Vec::new();
    for mut level in project.levels.into_iter().chain(project.worlds.into_iter().flat_map(|it| it.levels)) {
        if let Some(file) = level.external_rel_path.as_ref().map(|name| beside(path, name)) {
            level = parse_json(&file, &text_of(&file, read)?, "LDtk")?;
        }
        let name = level.identifier.clone();
        let unusable = |cause| MapError::Unusable(path.into(), format!("in the level `{name}`, {cause}"));
        let mut plain = reader.level(level).map_err(unusable)?;
        plain.insert("name".into(), name.into());
        levels.push(plain);
    }
    Ok(MapFile { root: json!({"levels": levels}).into(), pictures: reader.pictures })
}

fn fields(list: Vec<Field>) -> Map<String, Value> {
    list.into_iter().map(|it| (it.name, it.value)).collect()
}

struct ProjectReader<'a> {
    path: &'a Path,
    definitions: &'a Definitions,
    pictures: BTreeMap<String, TilePicture>,
}

impl ProjectReader<'_> {
    fn level(&mut self, level: Level) -> Result<Map<String, Value>, String> {
        let mut map = TileMap { properties: fields(level.field_instances), ..TileMap::default() };
        let mut size = None;
        for layer in level.layer_instances.into_iter().flatten().filter(|layer| layer.kind != "AutoLayer") {
            let own_size = (layer.width.into(), layer.height.into());
            if *size.get_or_insert(own_size) != own_size {
                return Err(format!(
                    "the layer `{}` has another grid size than the one above it",
                    layer.name
                ));
            }
            let name = layer.name.clone();
            match layer.kind.as_str() {
                "Entities" => map.objects.push((name, self.entities(layer))),
                "IntGrid" => map.layers.push((name, self.values(&layer)?)),
                _ => map.layers.push((name, self.tiles(&layer)?)),
            }
        }
        map.finish(size)
    }

    fn values(&mut self, layer: &Layer) -> Result<TileIds, String> {
        let width = i64::from(layer.width);
        if layer.int_grid_csv.len() as i64 != width * i64::from(layer.height) {
            return Err(format!(
                "the layer `{}` has {} values for {width} x {} cells",
                layer.name,
                layer.int_grid_csv.len(),
                layer.height
            ));
        }
        let definition = self.definitions.layers.iter().find(|it| it.uid == layer.layer_def_uid);
        let mut ids = BTreeMap::new();
        for (index, &value) in (0..).zip(&layer.int_grid_csv).filter(|&(_, &value)| value != 0) {
            let defined = definition.and_then(|it| it.int_grid_values.iter().find(|it| it.value == value));
            let id = defined.and_then(|it| it.identifier.clone()).unwrap_or_else(|| value.to_string());
            self.keep_picture(&id, defined.and_then(|it| it.tile.as_ref()));
            ids.insert((index % width, index / width), id);
        }
        Ok(ids)
    }

    fn tiles(&mut self, layer: &Layer) -> Result<TileIds, String> {
        let tileset = self.definitions.tilesets.iter().find(|it| Some(it.uid) == layer.tileset);
        let mut ids = BTreeMap::new();
        for tile in &layer.grid_tiles {
            let tileset =
                tileset.ok_or_else(|| format!("the layer `{}` has tiles and no tileset", layer.name))?;
            let tag = tileset.enum_tags.iter().find(|tag| tag.tile_ids.contains(&tile.t));
            let mut id = tag.map_or_else(
                || format!("{}:{}", tileset.identifier, tile.t),
                |tag| tag.enum_value_id.clone(),
            );
            id += ["", "/h", "/v", "/h/v"][usize::from(tile.f & 3)];
            let side = tileset.tile_grid_size;
            let area = TileArea { tileset_uid: tileset.uid, x: tile.src.0, y: tile.src.1, w: side, h: side };
            self.keep_picture(&id, Some(&area));
            let cell = |pixels: i32| i64::from(pixels.div_euclid(layer.grid_size.get().into()));
            let stacked = |below: &mut String| *below += &format!("+{id}");
            ids.entry((cell(tile.px.0), cell(tile.px.1))).and_modify(stacked).or_insert(id);
        }
        Ok(ids)
    }

    fn entities(&mut self, layer: Layer) -> Vec<PlacedObject> {
        let grid_size = f64::from(layer.grid_size.get());
        let plain = |entity: Entity| {
            self.keep_picture(&entity.name, entity.tile.as_ref());
            let first_cell = |at: f64, pivot: f64, side: f64| {
                ((at - pivot * side + side.min(grid_size) / 2.0) / grid_size).floor() as i64
            };
            let place = (
                first_cell(entity.px.0, entity.pivot.0, entity.width),
                first_cell(entity.px.1, entity.pivot.1, entity.height),
            );
            let mut fields = fields(entity.field_instances);
            fields.insert("type".into(), entity.name.into());
            for (key, side) in [("width", entity.width), ("height", entity.height)] {
                fields.insert(key.into(), ((side / grid_size).round().max(1.0) as i64).into());
            }
            (place, fields)
        };
        layer.entity_instances.into_iter().map(plain).collect()
    }

    fn keep_picture(&mut self, id: &str, area: Option<&TileArea>) {
        let picture = || {
            let area = area?;
            let tileset = self.definitions.tilesets.iter().find(|it| it.uid == area.tileset_uid)?;
            let file = beside(self.path, tileset.rel_path.as_ref()?);
            Some(TilePicture { file, area: Some([area.x, area.y, area.w, area.h]) })
        };
        if let Some(picture) = picture() {
            self.pictures.entry(id.into()).or_insert(picture);
        }
    }
}
