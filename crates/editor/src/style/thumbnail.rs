//! A level of either kind as a small picture.

use cluefall_project::ids::Revision;
use cluefall_project::level::Puzzle;
use egui::{Rect, Ui};

use super::textures::Textures;
use super::theme::art_theme;

/// Paints a small picture of a level. It is drawn afresh when `revision` changes.
pub(crate) fn thumbnail_ui(
    ui: &Ui,
    rect: Rect,
    puzzle: &Puzzle,
    revision: Revision,
    textures: &mut Textures,
) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let theme = art_theme(ui);
    let key = ("thumbnail", revision, ui.visuals().dark_mode);
    let span = match puzzle {
        Puzzle::Match3(level) => f32::from(level.tiles.width().max(level.tiles.height())) + 0.5,
        Puzzle::Nonogram(level) => f32::from(level.width().max(level.height())),
    };
    let config = textures.config.clone();
    let draw = || match puzzle {
        Puzzle::Match3(level) => cluefall_art::match3::layout(level, theme, config.skin()),
        Puzzle::Nonogram(level) => cluefall_art::nonogram::thumbnail(level),
    };
    textures
        .picture(ui.ctx(), key, rect.size().min_elem() / span, span, draw)
        .paint_within(ui.painter(), rect);
}
