//! How many of each placed thing the board has, and their layers.

use std::collections::BTreeMap;

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Item, Level, Name, built_in};
use egui::{Label, RichText, Ui};

use crate::match3::render::sprites::icon_ui;
use crate::style::textures::Textures;
use crate::widgets::format::{capitalized, counted};

/// The number of things of each element other than the plain piece, and of their layers. A large thing counts once.
pub(super) fn of(level: &Level) -> BTreeMap<Name, (usize, usize)> {
    let small = level.tiles.iter().flat_map(|(cell, tile)| {
        tile.items().map(|(_, item)| item).filter(move |item| level.large_at(cell, item.element).is_none())
    });
    let mut counts = BTreeMap::<Name, (usize, usize)>::new();
    for item in
        small.chain(level.large.iter().map(|it| it.item)).filter(|it: &Item| it.element != built_in::PIECE)
    {
        let (things, layers) = counts.entry(item.element).or_default();
        *things += 1;
        *layers += level.element(item.element).map_or(1, |it| usize::from(it.complete(item).layer_count()));
    }
    counts
}

pub(super) fn ui(
    ui: &mut Ui,
    level: &Level,
    counts: &BTreeMap<Name, (usize, usize)>,
    textures: &mut Textures,
) {
    for (&name, &(things, layers)) in counts {
        let Some(element) = level.element(name) else { continue };
        let layers = if layers > things { format!(", {}", counted(layers, "layer")) } else { String::new() };
        ui.horizontal(|ui| {
            icon_ui(ui, textures, Sprite::icon(&element), 22.0);
            let text = format!("{}: {things}{layers}", capitalized(&element.shown_plural()));
            ui.add(Label::new(RichText::new(text)).truncate());
        });
    }
}
