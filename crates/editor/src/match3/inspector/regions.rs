//! The list of a level's regions, with their colours.

use cluefall_core::match3::Region;
use cluefall_project::format::counted;
use egui::{Align, Layout, Sense, Ui, Vec2};
use lucide_icons::Icon;

use crate::match3::color_weights;
use crate::match3::render::regions::tint;
use crate::style::textures::Textures;
use crate::widgets::icon_button;

pub(super) fn ui(ui: &mut Ui, regions: &mut Vec<Region>, textures: &mut Textures) {
    let mut number = 0;
    regions.retain_mut(|region| {
        number += 1;
        let heading = ui.horizontal(|ui| {
            let (chip, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
            ui.painter().rect_filled(chip, 3, tint(number - 1));
            ui.label(format!("Region {number}"));
            ui.weak(counted(region.cells.len(), "cell"));
            let remove = |ui: &mut Ui| icon_button(ui, Icon::X, &format!("Remove region {number}"), false);
            ui.with_layout(Layout::right_to_left(Align::Center), remove).inner
        });
        color_weights::ui(ui, &mut region.colors, textures, &format!(" in region {number}"));
        !heading.inner.clicked()
    });
}
