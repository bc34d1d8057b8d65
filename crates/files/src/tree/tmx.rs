//! Restates Tiled's XML files as its JSON ones, so that one reader serves both.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value};

use crate::error::offset_of;
use crate::{ReadError, xml_limits};

/// The attributes that are text even if they look like numbers.
const TEXTS: [&str; 7] = ["name", "type", "class", "source", "template", "value", "version"];

/// Reads a `.tmx`, `.tsx` or `.tx` file.
pub(super) fn xml_as_json(text: &str) -> Result<Value, ReadError> {
    xml_limits::check(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let error = |offset, cause: String| ReadError::at(text, offset, cause, "save it again from Tiled");
    let document = Document::parse_with_options(text, options).map_err(|cause| {
        error(offset_of(text, cause.pos().row as usize, cause.pos().col as usize), cause.to_string())
    })?;
    Ok(element(document.root_element()).into())
}

fn element(node: Node<'_, '_>) -> Map<String, Value> {
    let mut fields = attributes(node);
    for child in node.children().filter(Node::is_element) {
        let mut push = |list: &str, entry: Map<String, Value>| {
            if let Value::Array(list) = fields.entry(list).or_insert(Value::Array(Vec::new())) {
                list.push(entry.into());
            }
        };
        match child.tag_name().name() {
            kind @ ("layer" | "objectgroup" | "group") => {
                let mut layer = element(child);
                layer.insert("type".into(), if kind == "layer" { "tilelayer" } else { kind }.into());
                push("layers", layer);
            }
            "tileset" => push("tilesets", element(child)),
            "tile" => push("tiles", element(child)),
            "object" => push("objects", element(child)),
            "properties" => {
                child.children().filter(Node::is_element).for_each(|it| push("properties", property(it)))
            }
            "image" => _ = fields.insert("image".into(), child.attribute("source").into()),
            "data" => {
                fields.extend(attributes(child));
                let chunks = child.children().filter(|it| it.has_tag_name("chunk")).map(|chunk| {
                    Value::from_iter(
                        attributes(chunk).into_iter().chain([("data".into(), tiles(chunk, child))]),
                    )
                });
                let chunks: Vec<_> = chunks.collect();
                match chunks.is_empty() {
                    true => fields.insert("data".into(), tiles(child, child)),
                    false => fields.insert("chunks".into(), chunks.into()),
                };
            }
            _ => {}
        }
    }
    fields
}

fn attributes(node: Node<'_, '_>) -> Map<String, Value> {
    let field = |it: roxmltree::Attribute<'_, '_>| {
        let value = match it.name() {
            "infinite" => (it.value() == "1").into(),
            name if TEXTS.contains(&name) => it.value().into(),
            _ => number_or_text(it.value()),
        };
        (it.name().into(), value)
    };
    node.attributes().map(field).collect()
}

fn number_or_text(text: &str) -> Value {
    text.trim().parse().map_or_else(|_| text.into(), Value::Number)
}

/// The tiles in `node`, which is `data` or one of its chunks.
fn tiles(node: Node<'_, '_>, data: Node<'_, '_>) -> Value {
    let text = node.text().unwrap_or_default().trim();
    match data.attribute("encoding") {
        Some("csv") => text.split(',').filter(|_| !text.is_empty()).map(number_or_text).collect(),
        Some(_) => text.into(),
        None => {
            let tiles = node.children().filter(Node::is_element);
            tiles.map(|tile| number_or_text(tile.attribute("gid").unwrap_or("0"))).collect()
        }
    }
}

fn property(node: Node<'_, '_>) -> Map<String, Value> {
    let text = node.attribute("value").or(node.text()).unwrap_or_default();
    let value = match node.attribute("type") {
        Some("int" | "float" | "object") => number_or_text(text),
        Some("bool") => (text == "true").into(),
        Some("class") => {
            let members = node.children().flat_map(|list| list.children()).filter(Node::is_element);
            members
                .map(|it| (it.attribute("name").unwrap_or_default(), property(it)["value"].take()))
                .collect()
        }
        Some("list") => {
            node.children().filter(Node::is_element).map(|it| property(it)["value"].take()).collect()
        }
        _ => text.into(),
    };
    Map::from_iter([
        ("name".into(), node.attribute("name").unwrap_or_default().into()),
        ("value".into(), value),
    ])
}
