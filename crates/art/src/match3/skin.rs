//! Skins: a studio's pictures, used in place of the built-in art.

use std::collections::HashMap;
use std::sync::Arc;

use cluefall_core::match3::{Color, ColorRule, Custom, Item, ItemColor, Name, Thing};

use super::look::{Form, Look};
use super::sprite::Sprite;
use super::{compose, markers, pictures};
use crate::color::PaintStyle;
use crate::drawing::Drawing;
use crate::fitted_image::FittedImage;
use crate::pixels::Image;
use crate::shape::{CELL, rect};

/// A studio's pictures for things and marks. Anything without one uses the built-in art. The default skin is empty.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    marks: HashMap<Sprite, Drawing>,
    items: HashMap<Item, Drawing>,
}

impl Skin {
    /// Sets a sprite's picture, which is fitted into its cell. A picture with no pixels is ignored.
    pub fn set(&mut self, sprite: Sprite, picture: Image) {
        match sprite {
            Sprite::Item(look) => self.set_thing(look.item, picture),
            _ => self.marks.extend(fitted(picture).map(|drawing| (sprite, drawing))),
        }
    }

    /// Sets the picture of a thing in any slot. If the thing leaves its layers or colour unset, as `pot` does, the
    /// picture serves for all that have none of their own, with a number or a gem added.
    pub fn set_thing(&mut self, thing: impl Into<Thing>, picture: Image) {
        let thing = thing.into();
        match thing.item() {
            Some(item) => self.items.extend(fitted(picture).map(|drawing| (item, drawing))),
            None => self.set(if thing == Thing::Hole { Sprite::Hole } else { Sprite::Empty }, picture),
        }
    }

    /// Sets the picture of the custom thing with this token.
    pub fn set_custom(&mut self, token: &str, picture: Image) {
        if let Some(name) = Custom::name_for(token) {
            self.set_thing(Item::new(name), picture);
        }
    }

    /// Returns the skin's picture for a sprite, or else [`Sprite::drawing`]. A custom thing with no picture has that
    /// of the thing it acts as, with a sparkle in the corner.
    pub fn drawing(&self, sprite: Sprite) -> Drawing {
        let own = match sprite {
            Sprite::Item(look @ Look { acts_as: None, .. }) => {
                return self.item(look).unwrap_or_else(|| compose::item(look, &|color| self.piece(color)));
            }
            Sprite::Item(look) => self.item(look).or_else(|| self.stand_in(look)),
            _ => self.marks.get(&sprite).cloned(),
        };
        own.unwrap_or_else(|| sprite.drawing())
    }

    /// Whether an element has a picture of its own for some number on its timer.
    pub fn has_timer_picture(&self, element: Name) -> bool {
        self.items.keys().any(|item| item.element == element && item.timer.is_some())
    }

    /// The plain piece of a colour, which shows the colour of other things too.
    fn piece(&self, color: Color) -> Drawing {
        let own = Thing::Piece(color).item().and_then(|item| self.items.get(&item));
        own.cloned().unwrap_or_else(|| pictures::gem(color))
    }

    fn stand_in(&self, look: Look) -> Option<Drawing> {
        let built_in = match look.acts_as?.item() {
            Some(item) => self.item(Look { item, acts_as: None, ..look }),
            None => self.marks.get(&Sprite::Empty).cloned(),
        };
        built_in.map(markers::as_stand_in)
    }

    /// Draws an item with the picture that says the most about it, and adds what that leaves out.
    fn item(&self, look: Look) -> Option<Drawing> {
        let Item { element, color, timer, .. } = look.item;
        let other_color = if look.shares_picture_between_colors() { ItemColor::None } else { color };
        let mut keys = [color, other_color].into_iter().flat_map(|color| {
            let with_layers = move |layers| [timer, None].map(|timer| Item { element, layers, color, timer });
            [look.item.layer_count(), 0].into_iter().flat_map(with_layers)
        });
        let (key, picture) = keys.find_map(|key| self.items.get_key_value(&key))?;

        let (columns, rows) = look.size();
        let (width, height) = (f32::from(columns), f32::from(rows));
        let mut drawing = Drawing::new(width, height);
        drawing.place_scaled(picture, (width * CELL / 2.0, height * CELL / 2.0), width.min(height));
        // A custom thing's picture is of the very thing that it acts as.
        if look.acts_as.is_some() {
            return Some(drawing);
        }
        let is_usual_color = color.single().is_some_and(|it| look.color_rule == ColorRule::Fixed(it));
        if key.color != color && !is_usual_color {
            compose::add_colors(&mut drawing, look, &|color| self.piece(color));
        }
        if look.shows_layers && (key.layers == 0 || matches!(look.form, Form::Large(..))) {
            compose::add_layers(&mut drawing, look);
        }
        if key.timer.is_none() {
            compose::add_timer(&mut drawing, look);
        }
        Some(drawing)
    }
}

fn fitted(Image { width, height, rgba }: Image) -> Option<Drawing> {
    let picture = FittedImage::new(width, height, rgba)?;
    let (left, top) = picture.corner;
    let (width, height) = picture.size;
    let mut drawing = Drawing::cell();
    drawing.fill(&rect(left, top, left + width, top + height, 0.0), PaintStyle::Image(Arc::new(picture)));
    Some(drawing)
}
