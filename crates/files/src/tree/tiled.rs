//! Reads Tiled's maps, with their tilesets and templates, in XML or JSON.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::tile_map::{
    MapError, MapFile, PlacedObject, ReadFile, TileIds, TileMap, TilePicture, beside, parse_json,
    require_board_size, text_of,
};
use super::tmx::xml_as_json;

/// The bits of a tile's number that say how it is flipped, each with what it adds to the tile's id.
const FLIPS: [(u32, &str); 3] = [(1 << 31, "/h"), (1 << 30, "/v"), (1 << 29, "/d")];
const TILE_BITS: u32 = (1 << 28) - 1;
const MOST_CHUNK_TILES: usize = 1 << 16;

#[derive(Deserialize)]
struct TiledMap {
    width: u32,
    height: u32,
    tilewidth: f64,
    tileheight: f64,
    orientation: Option<String>,
    #[serde(default)]
    infinite: bool,
    #[serde(default)]
    properties: Vec<Property>,
    #[serde(default)]
    tilesets: Vec<Tileset>,
    #[serde(default)]
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Property {
    name: String,
    value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tileset {
    firstgid: u32,
    source: Option<String>,
    name: String,
    image: Option<String>,
    tilewidth: u32,
    tileheight: u32,
    columns: u32,
    margin: u32,
    spacing: u32,
    tiles: Vec<Tile>,
    #[serde(skip)]
    file: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tile {
    id: u32,
    #[serde(rename = "type", alias = "class")]
    class: String,
    image: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    compression: String,
    data: Option<Data>,
    chunks: Vec<Chunk>,
    objects: Vec<Object>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a layer's tiles are neither whole numbers nor Base64")]
enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

#[derive(Deserialize)]
struct Chunk {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    data: Data,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    name: String,
    #[serde(rename = "type", alias = "class")]
    class: String,
    template: Option<String>,
    gid: Option<u32>,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    properties: Vec<Property>,
}

/// A template, in JSON or as [`xml_as_json`] restates it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Template {
    object: Option<Object>,
    objects: Vec<Object>,
    tileset: Option<Tileset>,
    tilesets: Vec<Tileset>,
}

/// Reads a `.tmx` or `.tmj` map. `read` gives the bytes of it and of each file that it names.
///
/// A tile's id is its class, or else the name of its own picture, or else `tileset:number`. A flipped tile has `/h`,
/// `/v` or `/d` after that.
pub fn read_tiled(path: &Path, read: &dyn Fn(&Path) -> Result<Vec<u8>, String>) -> Result<MapFile, MapError> {
    let map: TiledMap = load(path, read)?;
    let unusable = |reason| MapError::Unusable(path.into(), reason);
    if let Some(other) = map.orientation.as_ref().filter(|it| *it != "orthogonal") {
        return Err(unusable(format!("the map is {other}, and only orthogonal maps are read")));
    }
    let size = (!map.infinite).then_some((map.width.into(), map.height.into()));
    size.map_or(Ok(()), |(width, height)| require_board_size(width, height)).map_err(unusable)?;
    let mut reader = MapReader {
        path,
        read,
        size: (map.width, map.height),
        tile_size: (map.tilewidth, map.tileheight),
        level: TileMap { properties: properties(map.properties), ..TileMap::default() },
        pictures: BTreeMap::new(),
    };
    reader.add_layers(map.layers, &load_tilesets(map.tilesets, path, read)?)?;
    let level = reader.level.finish(size).map_err(unusable)?;
    Ok(MapFile { root: Value::from(level).into(), pictures: reader.pictures })
}

fn load<T: DeserializeOwned>(path: &Path, read: ReadFile<'_>) -> Result<T, MapError> {
    let text = text_of(path, read)?;
    if !text.trim_start().starts_with('<') {
        return parse_json(path, &text, "Tiled");
    }
    let json = xml_as_json(&text).map_err(|error| MapError::Invalid(path.into(), error))?;
    T::deserialize(json)
        .map_err(|error| MapError::Unusable(path.into(), format!("{error}: save it again from Tiled")))
}

fn load_tilesets(listed: Vec<Tileset>, owner: &Path, read: ReadFile<'_>) -> Result<Vec<Tileset>, MapError> {
    let whole = |tileset: Tileset| match tileset.source.as_ref().map(|source| beside(owner, source)) {
        Some(file) => load(&file, read).map(|loaded| Tileset { firstgid: tileset.firstgid, file, ..loaded }),
        None => Ok(Tileset { file: owner.into(), ..tileset }),
    };
    listed.into_iter().map(whole).collect()
}

fn properties(list: Vec<Property>) -> Map<String, Value> {
    list.into_iter().map(|it| (it.name, it.value)).collect()
}

struct MapReader<'a> {
    path: &'a Path,
    read: ReadFile<'a>,
    size: (u32, u32),
    tile_size: (f64, f64),
    level: TileMap,
    pictures: BTreeMap<String, TilePicture>,
}

impl MapReader<'_> {
    fn add_layers(&mut self, layers: Vec<Layer>, tilesets: &[Tileset]) -> Result<(), MapError> {
        for layer in layers {
            let name = layer.name.clone();
            match layer.kind.as_str() {
                "group" => self.add_layers(layer.layers, tilesets)?,
                "tilelayer" => {
                    let ids = self.tiles(layer, tilesets).map_err(|cause| self.in_layer(&name, &cause))?;
                    self.level.layers.push((name, ids));
                }
                "objectgroup" => {
                    let objects =
                        layer.objects.into_iter().map(|object| self.object(object, &name, tilesets));
                    let objects = objects.collect::<Result<_, _>>()?;
                    self.level.objects.push((name, objects));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn in_layer(&self, name: &str, cause: &str) -> MapError {
        MapError::Unusable(self.path.into(), format!("the layer `{name}` {cause}"))
    }

    fn tiles(&mut self, layer: Layer, tilesets: &[Tileset]) -> Result<TileIds, String> {
        let (width, height) = self.size;
        let whole = layer.data.filter(|_| layer.chunks.is_empty()).map(|data| Chunk {
            x: 0,
            y: 0,
            width,
            height,
            data,
        });
        let mut ids = BTreeMap::new();
        for Chunk { x, y, width, height, data } in layer.chunks.into_iter().chain(whole) {
            let numbers = decode(data, &layer.compression)?;
            if numbers.len() as u64 != u64::from(width) * u64::from(height) {
                return Err(format!(
                    "has {} tiles for {width} x {height} cells: save it again from Tiled",
                    numbers.len()
                ));
            }
            for (index, number) in (0..).zip(numbers).filter(|&(_, number)| number != 0) {
                let place =
                    (i64::from(x) + index % i64::from(width), i64::from(y) + index / i64::from(width));
                ids.insert(place, self.tile_id(number, tilesets)?);
            }
        }
        Ok(ids)
    }

    fn tile_id(&mut self, number: u32, tilesets: &[Tileset]) -> Result<String, String> {
        let global = number & TILE_BITS;
        let tileset = tilesets.iter().filter(|it| it.firstgid <= global).max_by_key(|it| it.firstgid);
        let tileset = tileset.ok_or_else(|| format!("has the tile {global}, which is in no tileset"))?;
        let index = global - tileset.firstgid;
        let tile = tileset.tiles.iter().find(|tile| tile.id == index);
        let own_picture = tile.and_then(|tile| tile.image.as_ref()).map(|image| beside(&tileset.file, image));
        let class = tile.map(|tile| tile.class.clone()).filter(|class| !class.is_empty());
        let stem = || Some(own_picture.as_ref()?.file_stem()?.to_string_lossy().into());
        let mut id = class.or_else(stem).unwrap_or_else(|| format!("{}:{index}", tileset.name));
        id.extend(FLIPS.into_iter().filter(|(bit, _)| number & bit != 0).map(|(_, suffix)| suffix));
        let in_sheet = || {
            let edge = |at: u32, side: u32| {
                at.checked_mul(side.checked_add(tileset.spacing)?)?.checked_add(tileset.margin)
            };
            let left = edge(index.checked_rem(tileset.columns)?, tileset.tilewidth)?;
            let top = edge(index / tileset.columns, tileset.tileheight)?;
            let area = Some([left, top, tileset.tilewidth, tileset.tileheight]);
            Some(TilePicture { file: beside(&tileset.file, tileset.image.as_ref()?), area })
        };
        if let Some(picture) = own_picture.map(|file| TilePicture { file, area: None }).or_else(in_sheet) {
            self.pictures.entry(id.clone()).or_insert(picture);
        }
        Ok(id)
    }

    /// An object's cell and its fields. Its `type` is its class, or else its tile's id, or else its name.
    fn object(
        &mut self,
        object: Object,
        layer: &str,
        tilesets: &[Tileset],
    ) -> Result<PlacedObject, MapError> {
        let mut model = Object::default();
        let mut model_tilesets = Vec::new();
        if let Some(file) = object.template.as_ref().map(|name| beside(self.path, name)) {
            let template: Template = load(&file, self.read)?;
            model = template.object.into_iter().chain(template.objects).next().unwrap_or_default();
            let listed = template.tileset.into_iter().chain(template.tilesets).collect();
            model_tilesets = load_tilesets(listed, &file, self.read)?;
        }
        let tile = object.gid.map(|gid| (gid, tilesets)).or(model.gid.map(|gid| (gid, &model_tilesets[..])));
        let tile = tile.map(|(gid, tilesets)| self.tile_id(gid, tilesets)).transpose();
        let tile = tile.map_err(|cause| self.in_layer(layer, &cause))?;
        let (tile_width, tile_height) = self.tile_size;
        let width = object.width.or(model.width).unwrap_or(0.0) / tile_width;
        let height = object.height.or(model.height).unwrap_or(0.0) / tile_height;
        // A tile's object stands on its bottom edge.
        let top = object.y / tile_height - if tile.is_some() { height } else { 0.0 };
        let first_cell = |edge: f64, side: f64| (edge + side.min(1.0) / 2.0).floor() as i64;
        let place = (first_cell(object.x / tile_width, width), first_cell(top, height));
        let names = [object.class, model.class, tile.unwrap_or_default(), object.name, model.name];
        let mut fields = properties(model.properties);
        fields.extend(properties(object.properties));
        fields.insert(
            "type".into(),
            names.into_iter().find(|name| !name.is_empty()).unwrap_or_default().into(),
        );
        for (key, side) in [("width", width), ("height", height)] {
            fields.insert(key.into(), (side.round().max(1.0) as i64).into());
        }
        Ok((place, fields))
    }
}

fn decode(data: Data, compression: &str) -> Result<Vec<u32>, String> {
    let text = match data {
        Data::Numbers(numbers) => return Ok(numbers),
        Data::Base64(text) => text,
    };
    let damaged = |error: &dyn std::error::Error| format!("is damaged ({error}): save it again from Tiled");
    let packed = base64::prelude::BASE64_STANDARD.decode(text.trim()).map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        other => {
            return Err(format!(
                "is compressed with {other}: set the map's tile layer format to CSV, zlib or gzip"
            ));
        }
    };
    let mut bytes = Vec::new();
    reader.take(4 * MOST_CHUNK_TILES as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
