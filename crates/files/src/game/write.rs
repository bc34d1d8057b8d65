//! Writes Game files.

use super::config::{Appearance, CustomThing, GameConfig};
use super::declaration::{PropertyDeclaration, PropertyKind};
use crate::FileKind;
use crate::meta::property_text;
use crate::ron_file::write::{RonWriter, inline_list, quoted, record};

/// The text of a Game file, with a line for each thing and property.
pub fn write_game(game: &GameConfig) -> String {
    game_file(game).finish()
}

pub(crate) fn game_file(game: &GameConfig) -> RonWriter {
    let mut file = RonWriter::new(FileKind::Game);
    file.require_format(game.lowest_format());
    for (name, text) in [("name", &game.name), ("blank", &game.blank)] {
        if !text.is_empty() {
            file.field(name, quoted(text));
        }
    }
    file.map_lines(
        "things",
        game.things.iter().map(|(key, appearance)| (quoted(key), record(fields(appearance)))),
    );
    file.map_lines("custom", game.custom.iter().map(custom));
    file.list("hidden", game.hidden.iter().map(quoted));
    file.map_lines("level_properties", game.level_properties.iter().map(declaration));
    file.map_lines("cell_properties", game.cell_properties.iter().map(declaration));
    file
}

fn fields(Appearance { id, name, picture }: &Appearance) -> [(&'static str, Option<String>); 3] {
    [("id", id), ("name", name), ("picture", picture)]
        .map(|(key, text)| (key, (!text.is_empty()).then(|| quoted(text))))
}

fn custom(CustomThing { thing, appearance }: &CustomThing) -> (String, String) {
    (
        quoted(&thing.token),
        record([("acts_as", Some(quoted(thing.acts_as)))].into_iter().chain(fields(appearance))),
    )
}

fn declaration(
    PropertyDeclaration { name, kind, options, default }: &PropertyDeclaration,
) -> (String, String) {
    let kind = match kind {
        PropertyKind::Text => "Text",
        PropertyKind::Number => "Number",
        PropertyKind::Switch => "Switch",
        PropertyKind::Choice => "Choice",
    };
    let fields = [
        ("kind", Some(kind.into())),
        ("options", (!options.is_empty()).then(|| inline_list(options.iter().map(quoted)))),
        ("default", Some(property_text(default))),
    ];
    (quoted(name), record(fields))
}
