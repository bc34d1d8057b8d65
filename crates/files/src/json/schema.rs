//! The JSON Schemas, generated from the types that are written.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::layout;
use super::level::Level;
use super::manifest::Manifest;
use super::pack::Pack;
use super::source::FORMAT;

/// The JSON Schema of a pack, of a level and of an archive's manifest, each with its file's name.
pub fn schemas() -> Vec<(String, String)> {
    vec![schema::<Pack>("pack"), schema::<Level>("level"), schema::<Manifest>("manifest")]
}

fn schema<T: JsonSchema>(name: &str) -> (String, String) {
    // As written, a field that reading can do without is still always there.
    let mut schema =
        SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>();
    schema.insert("$id".into(), format!("urn:cluefall:{name}:{FORMAT}").into());
    (format!("{name}-{FORMAT}.schema.json"), layout::text(&schema, 5))
}
