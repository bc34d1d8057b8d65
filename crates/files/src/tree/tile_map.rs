//! The plain form that Tiled maps and LDtk levels are given, so that one kind of mapping reads both.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use cluefall_core::match3::MAX_SIDE;
use image::ImageFormat;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::json::MAX_SOURCE_BYTES;
use super::node::Node;
use crate::{ReadError, text};

/// A Tiled map, or an LDtk project.
#[derive(Clone, Debug)]
pub struct MapFile {
    /// A level has `width`, `height`, `properties`, `layers` as rows of ids, and `objects` as lists of positions. A
    /// project has `levels`, each of which also has its `name`.
    pub root: Node,
    /// The picture of each id that has one.
    pub pictures: BTreeMap<String, TilePicture>,
}

/// A tile's part of a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TilePicture {
    /// The picture's file.
    pub file: PathBuf,
    /// The left, top, width and height in pixels, unless it is the whole.
    pub area: Option<[u32; 4]>,
}

impl TilePicture {
    /// Cuts the tile out of the bytes of its file, as a PNG. `None` if they are no PNG or JPEG that holds it.
    pub fn to_png(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let mut picture = image::load_from_memory(bytes).ok()?;
        if let Some([left, top, width, height]) = self.area {
            picture = picture.crop_imm(left, top, width, height);
        }
        let mut png = Vec::new();
        picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).ok().map(|()| png)
    }
}

/// Why a map, or a file that it names, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    /// A file has a mistake at a line.
    #[error("{}:{}", .0.display(), .1)]
    Invalid(PathBuf, ReadError),
    /// A file cannot be used, for this reason.
    #[error("{}: {}", .0.display(), .1)]
    Unusable(PathBuf, String),
}

/// Gives the bytes of a file, or the reason why it cannot.
pub(super) type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, String>;

pub(super) fn text_of(path: &Path, read: ReadFile<'_>) -> Result<String, MapError> {
    let bytes = read(path).map_err(|reason| MapError::Unusable(path.into(), reason))?;
    let text = text::decode_within(&bytes, MAX_SOURCE_BYTES);
    let text = text.and_then(|text| text::refuse_conflict_markers(&text).map(|()| text));
    text.map_err(|error| MapError::Invalid(path.into(), error))
}

/// Reads JSON that `program` wrote.
pub(super) fn parse_json<T: DeserializeOwned>(path: &Path, text: &str, program: &str) -> Result<T, MapError> {
    serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        let offset = crate::error::offset_of(text, error.line(), error.column());
        MapError::Invalid(
            path.into(),
            ReadError::at(text, offset, cause, format!("save it again from {program}")),
        )
    })
}

/// The file that the one at `owner` names.
pub(super) fn beside(owner: &Path, name: &str) -> PathBuf {
    owner.with_file_name("").join(name.replace('\\', "/"))
}

/// The id at each column and row that has one.
pub(super) type TileIds = BTreeMap<(i64, i64), String>;
/// An object's column and row, and its fields.
pub(super) type PlacedObject = ((i64, i64), Map<String, Value>);

/// One level, as it is put together.
#[derive(Default)]
pub(super) struct TileMap {
    pub properties: Map<String, Value>,
    /// Each layer of tiles, with its name.
    pub layers: Vec<(String, TileIds)>,
    /// Each layer of objects, with its name.
    pub objects: Vec<(String, Vec<PlacedObject>)>,
}

impl TileMap {
    /// The level in its plain form. With no `size` it is cut to what it holds.
    pub(super) fn finish(self, size: Option<(i64, i64)>) -> Result<Map<String, Value>, String> {
        let places = || self.layers.iter().flat_map(|(_, ids)| ids.keys());
        let range = |of: fn(&(i64, i64)) -> i64, side: Option<i64>| match side {
            Some(side) => 0..side,
            None => places().map(of).min().unwrap_or(0)..places().map(of).max().map_or(0, |last| last + 1),
        };
        let columns = range(|at| at.0, size.map(|it| it.0));
        let rows = range(|at| at.1, size.map(|it| it.1));
        let [width, height] = [&columns, &rows].map(|range| range.end - range.start);
        require_board_size(width, height)?;
        let mut layers = Map::new();
        for (name, ids) in &self.layers {
            let row =
                |y| Value::from_iter(columns.clone().map(|x| ids.get(&(x, y)).map_or("", String::as_str)));
            insert_layer(&mut layers, name, rows.clone().map(row).collect())?;
        }
        let mut objects = Map::new();
        for (name, list) in self.objects {
            let placed = |((x, y), mut fields): ((i64, i64), Map<_, _>)| {
                fields.insert("x".into(), x.saturating_sub(columns.start).into());
                fields.insert("y".into(), y.saturating_sub(rows.start).into());
                Value::from(fields)
            };
            insert_layer(&mut objects, &name, list.into_iter().map(placed).collect())?;
        }
        let parts = [
            ("width", json!(width)),
            ("height", json!(height)),
            ("properties", self.properties.into()),
            ("layers", layers.into()),
            ("objects", objects.into()),
        ];
        Ok(parts.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

pub(super) fn require_board_size(width: i64, height: i64) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=MAX_SIDE.into()).contains(side)) {
        return Ok(());
    }
    Err(format!("it is {width} x {height} cells, and a board is from 1 x 1 to {MAX_SIDE} x {MAX_SIDE}"))
}

fn insert_layer(layers: &mut Map<String, Value>, name: &str, layer: Value) -> Result<(), String> {
    match layers.insert(name.into(), layer) {
        Some(_) => Err(format!("two layers are called `{name}`: rename one")),
        None => Ok(()),
    }
}
