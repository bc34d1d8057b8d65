//! The pictures of a page, as SVG that is cut into pieces, so that what several pictures share is stored once.

use std::collections::HashMap;

use cluefall_art::Drawing;
use cluefall_art::match3::{Skin, Sprite};
use serde::Serialize;

/// A picture's index in the [`SpriteTable`].
pub(super) type SpriteId = usize;

#[derive(Serialize)]
pub(super) struct SpriteTable {
    /// Pieces of SVG text.
    fragments: Vec<String>,
    /// The fragments of each picture.
    pictures: Vec<Vec<usize>>,
    #[serde(skip)]
    pub skin: Skin,
    #[serde(skip)]
    fragment_ids: HashMap<String, usize>,
    #[serde(skip)]
    picture_ids: HashMap<Vec<usize>, SpriteId>,
    #[serde(skip)]
    sprite_ids: HashMap<Sprite, SpriteId>,
}

impl SpriteTable {
    pub(super) fn new(skin: Skin) -> Self {
        Self {
            fragments: Vec::new(),
            pictures: Vec::new(),
            skin,
            fragment_ids: HashMap::new(),
            picture_ids: HashMap::new(),
            sprite_ids: HashMap::new(),
        }
    }

    /// Adds the studio's picture of a sprite, or else the built-in one.
    pub(super) fn add(&mut self, sprite: Sprite) -> SpriteId {
        if let Some(&id) = self.sprite_ids.get(&sprite) {
            return id;
        }
        let id = self.add_drawing(&self.skin.drawing(sprite));
        self.sprite_ids.insert(sprite, id);
        id
    }

    pub(super) fn add_drawing(&mut self, drawing: &Drawing) -> SpriteId {
        let svg = drawing.to_svg();
        let fragments = svg.lines().flat_map(shape_and_paint).filter(|fragment| !fragment.is_empty());
        let picture: Vec<usize> = fragments.map(|fragment| self.add_fragment(fragment)).collect();
        *self.picture_ids.entry(picture).or_insert_with_key(|picture| {
            self.pictures.push(picture.clone());
            self.pictures.len() - 1
        })
    }

    fn add_fragment(&mut self, fragment: &str) -> usize {
        *self.fragment_ids.entry(fragment.into()).or_insert_with(|| {
            self.fragments.push(fragment.into());
            self.fragments.len() - 1
        })
    }
}

/// Cuts a path after its shape, which every colour of a picture has. Any other line stays whole.
fn shape_and_paint(line: &str) -> [&str; 2] {
    let end_of_shape = line.find("\" ").filter(|_| line.starts_with("<path"));
    line.split_at(end_of_shape.unwrap_or(line.len())).into()
}
