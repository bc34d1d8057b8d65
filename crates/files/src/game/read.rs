//! Reads Game files.

use cluefall_core::Property;
use cluefall_core::match3::built_in::is_built_in;
use cluefall_core::match3::{Custom, Rules};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::config::{Appearance, CustomThing, GameConfig};
use super::declaration::{PropertyDeclaration, PropertyKind};
use super::element_key::ElementKey;
use super::mechanics::MECHANICS;
use crate::error::nearest;
use crate::meta::PropertyValue;
use crate::ron_file::{Examples, MapEntries, RonPlace, RonSource};
use crate::{FileKind, ReadError};

/// The fields of a Game file.
#[derive(Default, Deserialize)]
#[serde(rename = "Game", default, deny_unknown_fields)]
struct GameFields {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    name: String,
    blank: Option<PropertyValue>,
    things: MapEntries<String, AppearanceFields>,
    custom: MapEntries<String, CustomFields>,
    hidden: Vec<String>,
    level_properties: MapEntries<String, DeclarationFields>,
    cell_properties: MapEntries<String, DeclarationFields>,
}

/// An entry of `things`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AppearanceFields {
    id: Option<PropertyValue>,
    name: Option<String>,
    picture: Option<String>,
}

/// An entry of `custom`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CustomFields {
    acts_as: String,
    id: Option<PropertyValue>,
    name: Option<String>,
    picture: Option<String>,
}

/// An entry of `level_properties` or `cell_properties`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DeclarationFields {
    kind: PropertyKind,
    #[serde(default)]
    options: Vec<String>,
    default: Option<PropertyValue>,
}

const EXAMPLES: Examples = &[
    ("name", r#""Tide Pools""#),
    ("blank", r#""0""#),
    ("things", r#"{"r": (id: "1", name: "Starfish", picture: "art/starfish.png")}"#),
    ("custom", r#"{"clam": (acts_as: "x2", id: "40", name: "Clam", picture: "art/clam.png")}"#),
    ("hidden", r#"["portals", "hazard"]"#),
    ("level_properties", r#"{"sky": (kind: Choice, options: ["day", "night"], default: "day")}"#),
    ("cell_properties", r#"{"hint": (kind: Switch, default: false)}"#),
];

/// Reads a Game file, or returns its first error. It does not look for the pictures.
pub fn read_game(bytes: &[u8]) -> Result<GameConfig, ReadError> {
    let source = RonSource::open(bytes, FileKind::Game)?;
    let fields: GameFields = source.read(EXAMPLES)?;
    let root = source.root();
    let custom: Vec<_> = fields.custom.read(root.field("custom"), |token, fields, place| {
        let CustomFields { acts_as, id, name, picture } = fields;
        let thing = Custom::new(token.to_lowercase(), place.field("acts_as").parse(&acts_as)?);
        Ok((
            thing.token.clone(),
            CustomThing { thing, appearance: appearance(AppearanceFields { id, name, picture }, place)? },
        ))
    })?;
    let game = GameConfig {
        name: fields.name,
        blank: id(fields.blank, root.field("blank"))?,
        things: fields.things.read(root.field("things"), |key, fields, place| {
            Ok((place.key().parse(&key)?, appearance(fields, place)?))
        })?,
        custom: custom.into_iter().map(|(_, custom)| custom).collect(),
        hidden: fields.hidden.iter().map(|name| name.trim().to_lowercase()).collect(),
        level_properties: declarations(fields.level_properties, root.field("level_properties"))?,
        cell_properties: declarations(fields.cell_properties, root.field("cell_properties"))?,
    };
    match root.find("format").map(|format| format.head() == "1") {
        Some(false) => {}
        says_format_1 => refuse_typos(&game, root, says_format_1.is_some())?,
    }
    game.validate().map_err(|error| root.at_path(&error.path).key().error(error.message, error.help))?;
    Ok(game)
}

/// Refuses a name that is nearly one of our own words or, in a file that says `format: 1`, that is not in the library.
/// The rules may define any name, so this is not for a file that says `format: 2`.
fn refuse_typos(game: &GameConfig, root: RonPlace<'_>, is_format_1: bool) -> Result<(), ReadError> {
    let refuse = |word: &str, ours: &[&str], place: RonPlace<'_>, what: &str, usual: &str| {
        let is_unknown = !ours.contains(&word)
            && word.parse().is_ok_and(|name| Rules::library().elements_called(name).next().is_none());
        let guess = match nearest(word, ours) {
            Some(near) if is_unknown => format!("did you mean `{near}`?"),
            None if is_unknown && is_format_1 => usual.into(),
            _ => return Ok(()),
        };
        let help = format!("{guess} If it is an element of your rules, write `format: 2,`");
        Err(place.error(format!("`{word}` is no {what}"), help))
    };
    let keys: Vec<String> = ElementKey::non_board_keys().map(|key| key.to_string()).collect();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    // A short token such as `x2` is spelt like a name, but its element is built in.
    let is_own = |key: &ElementKey| key.element().is_some_and(|name| !is_built_in(name));
    for (index, (key, _)) in game.things.iter().enumerate().filter(|(_, (key, _))| is_own(key)) {
        let place = root.field("things").entry(index).key();
        refuse(&key.to_string(), &keys, place, "built-in thing", "use a token such as r or x2.")?;
    }
    let usual = format!("use one of: {}.", MECHANICS.join(", "));
    for (index, word) in game.hidden.iter().enumerate() {
        refuse(word, MECHANICS, root.field("hidden").entry(index), "mechanic", &usual)?;
    }
    Ok(())
}

fn appearance(fields: AppearanceFields, place: RonPlace<'_>) -> Result<Appearance, ReadError> {
    let name = fields.name.unwrap_or_default();
    let picture = fields.picture.unwrap_or_default();
    Ok(Appearance { id: id(fields.id, place.field("id"))?, name, picture })
}

fn id(value: Option<PropertyValue>, place: RonPlace<'_>) -> Result<String, ReadError> {
    match value.map(|value| value.read(place)).transpose()? {
        None => Ok(String::new()),
        Some(Property::Text(text)) => Ok(text),
        // Another spelling, such as `007`, would not be the id that was typed.
        Some(Property::Integer(integer)) if integer.to_string() == place.head() => Ok(place.head().into()),
        Some(_) => Err(place.error("an id is text or a plain whole number", "put it in quotes")),
    }
}

fn declarations(
    entries: MapEntries<String, DeclarationFields>,
    place: RonPlace<'_>,
) -> Result<Vec<PropertyDeclaration>, ReadError> {
    let all: Vec<_> = entries.read(place, |name, fields, place| {
        let mut declaration = PropertyDeclaration::new(&name, fields.kind, fields.options);
        if let Some(default) = fields.default {
            declaration.default = default.read(place.field("default"))?;
        }
        Ok((name, declaration))
    })?;
    Ok(all.into_iter().map(|(_, declaration)| declaration).collect())
}
