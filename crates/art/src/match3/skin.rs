//! A game's own pictures, in place of ours.

use std::collections::HashMap;
use std::sync::Arc;

use cluefall_core::match3::{Custom, Goal, Obstacle, Thing};

use super::sprite::Sprite;
use crate::drawing::Drawing;
use crate::ink::{GOLD, Ink, NIGHT};
use crate::picture::Picture;
use crate::pixels::Image;
use crate::shape::{CELL, rect, sparkle};

/// A game's own pictures. Whatever has none is drawn as usual, which is all that the default does.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    sprites: HashMap<Sprite, Drawing>,
    customs: HashMap<String, Drawing>,
}

impl Skin {
    /// Draws a sprite as this picture, fitted into its cell. A picture with no pixels changes nothing.
    pub fn set(&mut self, sprite: Sprite, picture: Image) {
        self.sprites.extend(fitted(picture).map(|drawing| (sprite, drawing)));
    }

    /// The same for the game's own thing with this token.
    pub fn set_custom(&mut self, token: &str, picture: Image) {
        self.customs.extend(fitted(picture).map(|drawing| (token.into(), drawing)));
    }

    /// As [`Sprite::drawing`].
    pub fn drawing(&self, sprite: Sprite) -> Drawing {
        let Some(own) = self.sprites.get(&source(sprite)) else { return sprite.drawing() };
        let Sprite::Chest { width, height, layers } = sprite else { return own.clone() };
        let (width, height) = (f32::from(width), f32::from(height));
        let mut chest = Drawing::new(width, height);
        chest.stamp(own, (width * CELL / 2.0, height * CELL / 2.0), width.min(height));
        chest.badge(layers, (width * CELL - 22.0, height * CELL - 22.0), 18.0, NIGHT);
        chest
    }

    /// One of the game's own things: its picture, or else what it acts as, with a spark in the corner.
    pub fn custom(&self, custom: &Custom) -> Drawing {
        self.customs.get(&custom.token).cloned().unwrap_or_else(|| {
            let mut stand_in = self.drawing(Sprite::Thing(custom.acts_as));
            stand_in.solid(&sparkle((22.0, 22.0), 19.0), GOLD.light, NIGHT);
            stand_in
        })
    }
}

/// The sprite whose picture a sprite shows.
fn source(sprite: Sprite) -> Sprite {
    Sprite::Thing(match sprite {
        Sprite::Chest { .. } => Thing::Chest,
        Sprite::Goal(Goal::Collect(color, _)) => Thing::Piece(color),
        Sprite::Goal(Goal::Deliver(_)) => Thing::Ingredient,
        Sprite::Goal(Goal::Cover(_)) => return Sprite::Carpet,
        Sprite::Goal(Goal::Clear(obstacle) | Goal::Break(obstacle, _)) => match obstacle {
            Obstacle::Jelly => return Sprite::Jelly(1),
            Obstacle::Lock => return Sprite::Lock(1),
            Obstacle::Egg => Thing::Egg(1),
            Obstacle::Crate => Thing::Crate(1, None),
            Obstacle::Stone => Thing::Stone(1),
            Obstacle::Vine => Thing::Vine,
            Obstacle::Chest => Thing::Chest,
            _ => return sprite,
        },
        _ => return sprite,
    })
}

fn fitted(Image { width, height, rgba }: Image) -> Option<Drawing> {
    let picture = Picture::new(width, height, rgba)?;
    let ((left, top), (width, height)) = (picture.corner, picture.size);
    let mut drawing = Drawing::cell();
    drawing.fill(&rect(left, top, left + width, top + height, 0.0), Ink::Picture(Arc::new(picture)));
    Some(drawing)
}
