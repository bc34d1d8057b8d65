//! The JSON Schemas, generated from the types that are written.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};

use super::layout;
use super::level::Level;
use super::manifest::{MANIFEST_FORMAT, Manifest};
use super::pack::Pack;
use super::source::FORMAT;

/// The schemas of format 1, which never change. They are here as well as in `assets`, since a package holds only its
/// own folder.
const FORMAT_1: [(&str, &str); 2] = [
    ("pack-1.schema.json", include_str!("../../schema/pack-1.schema.json")),
    ("level-1.schema.json", include_str!("../../schema/level-1.schema.json")),
];

/// The JSON Schemas of a pack, of a level and of an archive's manifest in every format, each with its file's name.
pub fn schemas() -> Vec<(String, String)> {
    let mut all = schemas_for(1);
    all.extend(newest());
    all
}

/// The schemas for the files of an archive whose pack has this format.
pub(super) fn schemas_for(format: u32) -> Vec<(String, String)> {
    let [pack, level] =
        if format == 1 { FORMAT_1.map(|(name, text)| (name.into(), text.into())) } else { newest() };
    vec![pack, level, schema::<Manifest>("manifest", MANIFEST_FORMAT)]
}

fn newest() -> [(String, String); 2] {
    [schema::<Pack>("pack", FORMAT), schema::<Level>("level", FORMAT)]
}

fn schema<T: JsonSchema>(name: &str, format: u32) -> (String, String) {
    // The schema describes what is written, which includes the fields that are optional on reading.
    let mut settings =
        SchemaSettings::draft2020_12().for_serialize().with_transform(RecursiveTransform(drop_number_format));
    // Ajv refuses a schema that names another draft than its own, and its default is draft 7.
    settings.meta_schema = None;
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("$comment".into(), "Valid as JSON Schema draft 7, 2019-09 and 2020-12.".into());
    schema.insert("$id".into(), format!("urn:cluefall:{name}:{format}").into());
    (format!("{name}-{format}.schema.json"), layout::text(&schema, 5))
}

/// Strict validators refuse formats such as `uint8`, which are no part of JSON Schema. A range says the same.
fn drop_number_format(schema: &mut Schema) {
    if schema.remove("format").is_some_and(|format| format == "uint32") && schema.get("maximum").is_none() {
        schema.insert("maximum".into(), u32::MAX.into());
    }
}
