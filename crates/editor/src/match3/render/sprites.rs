//! Turns sprites into textures, with the Game file's artwork, and paints them as icons.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Custom, Goal, Level};
use egui::{Context, Rect, Response, Sense, Ui, Vec2};

use crate::style::game_config::ActiveGameConfig;
use crate::style::textures::{DrawingTexture, Textures};

pub(crate) fn picture(ctx: &Context, textures: &mut Textures, sprite: Sprite, cell: f32) -> DrawingTexture {
    let (width, height) = sprite.size();
    let config = textures.config.clone();
    textures.picture(ctx, sprite, cell, width.max(height).into(), || config.skin().drawing(sprite))
}

/// Returns the sprite of a custom thing, which no level need have.
pub(crate) fn custom_sprite(custom: &Custom) -> Sprite {
    let mut level = Level::new(1, 1);
    let thing = level.add_custom(custom.clone()).unwrap_or(custom.acts_as);
    Sprite::thing(&level, thing)
}

/// Returns a goal's icon, which is that of the custom thing that stands for its target, if one does.
pub(crate) fn goal_sprite(config: &ActiveGameConfig, level: &Level, goal: Goal) -> Sprite {
    let is_stand_in = |custom: &&Custom| Custom::name_for(&custom.token) != goal.target();
    let custom = config.game().custom_thing_for_goal(goal).map(|custom| &custom.thing);
    custom.filter(is_stand_in).map_or_else(|| Sprite::goal(level, goal), custom_sprite)
}

/// Paints a sprite that is not on a board.
pub(crate) fn paint_icon(ui: &Ui, textures: &mut Textures, sprite: Sprite, rect: Rect, opacity: f32) {
    picture(ui.ctx(), textures, sprite, rect.height()).paint(ui.painter(), rect.center(), 1.0, opacity);
}

pub(crate) fn icon_ui(ui: &mut Ui, textures: &mut Textures, sprite: Sprite, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    paint_icon(ui, textures, sprite, rect, 1.0);
    response
}
