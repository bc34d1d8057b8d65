//! The ids that a game has for one layer of a level.

use cluefall_core::match3::{Custom, Level};
use cluefall_files::csv::is_same_cell;
use cluefall_files::game::{ElementKey, GameConfig};

/// What an id in a grid stands for.
#[derive(PartialEq)]
pub(super) enum Meaning<'a> {
    /// Nothing, on a layer other than the board.
    Blank,
    Key(ElementKey),
    Custom(&'a Custom),
}

/// The ids that one layer's grid may have.
pub(super) struct LayerIds<'a> {
    pub layer: &'static str,
    ids: Vec<(&'a str, Meaning<'a>)>,
}

impl<'a> LayerIds<'a> {
    /// Lists the ids of the things that a level's rules have on a layer.
    pub(super) fn new(game: &'a GameConfig, level: &Level, layer: &'static str) -> Self {
        // One grid may hold all of a game's underlays, or all of its covers. Its own layer's ids come first.
        let also = match layer {
            "under" => Some("jelly"),
            "over" => Some("locks"),
            _ => None,
        };
        let mut ids = Vec::new();
        for layer in [layer].into_iter().chain(also) {
            let on_layer = game
                .things
                .iter()
                .filter(|(key, it)| game.element_with_id(level, layer, &it.id) == Some(*key));
            ids.extend(on_layer.map(|(key, it)| (it.id.as_str(), Meaning::Key(*key))));
        }
        if layer == "board" {
            ids.extend(game.custom.iter().map(|it| (it.appearance.id.as_str(), Meaning::Custom(&it.thing))));
        } else {
            ids.push((&game.blank, Meaning::Blank));
        }
        Self { layer, ids }
    }

    /// Looks up a cell's text, even if a spreadsheet has turned `007` into `7` or `21` into `21.0`.
    pub(super) fn find(&self, text: &str) -> Option<&Meaning<'a>> {
        let found = self.ids.iter().find(|(id, _)| *id == text).or_else(|| {
            let mut alike = self.ids.iter().filter(|(id, _)| is_same_cell(id, text));
            alike.next().filter(|(first, _)| alike.all(|(id, _)| id == first))
        });
        found.map(|(_, meaning)| meaning)
    }
}
