//! The fields that set how often each colour is dealt.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Color, Weights};
use egui::{Ui, Vec2, vec2};

use super::render::sprites::paint_icon;
use crate::style::textures::Textures;
use crate::widgets::format::capitalized;
use crate::widgets::{card, number_field};

/// Shows the weights. `place` ends each control's accessible name: " in region 1".
pub(super) fn ui(ui: &mut Ui, weights: &mut Weights, textures: &mut Textures, place: &str) {
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    for colors in Color::ALL.chunks(4) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 3.0;
            ui.spacing_mut().interact_size.x = 33.0;
            for &color in colors {
                let name = color.name();
                let weight = &mut weights[color];
                let share =
                    format!("{}: {:.0}% of random pieces", capitalized(name), *weight / total * 100.0);
                let toggle = card(ui, Vec2::splat(28.0), &format!("Deal {name}{place}"), false);
                let opacity = if *weight > 0.0 { 1.0 } else { 0.25 };
                paint_icon(ui, textures, Sprite::piece(color), toggle.rect.shrink(2.0), opacity);
                if toggle.on_hover_text(format!("{share}. Click to turn it on or off.")).clicked() {
                    *weight = if *weight > 0.0 { 0.0 } else { 1.0 };
                }
                let field =
                    number_field(weight, 0.0..=1e6).speed(0.02).custom_formatter(|value, _| match value {
                        0.0 => "off".into(),
                        _ => ((value * 1000.0).round() / 1000.0).to_string(),
                    });
                ui.add_sized(vec2(33.0, 24.0), field)
                    .accessible_name(format!("Weight of {name}{place}"))
                    .on_hover_text(share);
                ui.add_space(4.0);
            }
        });
    }
}
