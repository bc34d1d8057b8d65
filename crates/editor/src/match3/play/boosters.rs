//! The row of boosters.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Booster, Game, Name};
use cluefall_session::playback::Playback;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Key, Rect, Response, TextStyle, Ui, Vec2, pos2, vec2};

use crate::commands::Command;
use crate::context::UiContext;
use crate::match3::render::effects::FIRE;
use crate::match3::render::marks::Pen;
use crate::match3::render::sprites::paint_icon;
use crate::style::theme::colors;
use crate::widgets::card;
use crate::widgets::format::capitalized;

/// The size of a button with a title, and of one that is only a picture.
pub(super) const TITLED_BUTTON: Vec2 = vec2(74.0, 54.0);
pub(super) const SMALL_BUTTON: Vec2 = vec2(28.0, 28.0);

/// The boosters of a game, as of one frame.
pub(super) struct BoosterRow<'a> {
    pub playback: &'a Playback<Game>,
    pub frame: usize,
    /// The one that waits for its cells.
    pub chosen: Option<Name>,
    pub button_size: Vec2,
}

/// What the user does with the row.
#[derive(Default)]
pub(super) struct RowResponse {
    /// The index of the booster that was clicked.
    pub clicked: Option<usize>,
    /// The sentence of the one that has the pointer or the keyboard.
    pub sentence: Option<String>,
}

impl BoosterRow<'_> {
    pub(super) fn ui(&self, ui: &mut Ui, cx: &mut UiContext) -> RowResponse {
        let level = self.playback.latest_game().level();
        let mut row = RowResponse::default();
        for (index, booster) in level.rules.boosters.iter().enumerate() {
            let title = capitalized(&level.booster_title(booster));
            let sentence = level.rules.explain_booster(booster);
            let is_usable = self.playback.can_use_booster(booster.name);
            let count = self.playback.booster_count(booster.name, self.frame);
            let button =
                ui.add_enabled(is_usable, |ui: &mut Ui| self.button_ui(ui, booster, &title, count, cx));
            // The count is painted here, so that it does not fade with a disabled button.
            if count > 0 {
                let side = picture_side(button.rect);
                let corner = button.rect.center_top() + vec2(side / 2.0, 8.0);
                Pen::new(ui.painter(), side, FIRE).label(corner, format!("×{count}"), 0.33);
            }
            ui.ctx().accesskit_node_builder(button.id, |node| node.set_description(sentence.as_str()));
            if button.contains_pointer() || button.has_focus() {
                row.sentence = Some(format!("{title}: {sentence}"));
            }
            if button.clicked() {
                row.clicked = Some(index);
                // The keyboard goes on to the board, where the booster's cell is chosen.
                if ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space)) {
                    cx.commands.push(Command::FocusBoard);
                }
            }
            let tooltip = format!("{}\n{sentence}", Command::Swatch(index).tooltip(ui.ctx(), &title));
            button
                .on_hover_text(&tooltip)
                .on_disabled_hover_text(format!("{tooltip}\nIt cannot be used now."));
        }
        row
    }

    fn button_ui(
        &self,
        ui: &mut Ui,
        booster: &Booster,
        title: &str,
        count: usize,
        cx: &mut UiContext,
    ) -> Response {
        let name = format!("Booster: {title}, used {count}");
        let button = card(ui, self.button_size, &name, self.chosen == Some(booster.name));
        let rect = button.rect;
        let side = picture_side(rect);
        let picture =
            Rect::from_center_size(rect.center_top() + vec2(0.0, 2.0 + side / 2.0), Vec2::splat(side));
        paint_icon(ui, &mut cx.textures, Sprite::booster(booster), picture, 1.0);
        if self.button_size == TITLED_BUTTON {
            let color = colors(ui).text;
            let mut job =
                LayoutJob::simple_singleline(title.into(), TextStyle::Small.resolve(ui.style()), color);
            job.wrap = TextWrapping::truncate_at_width(rect.width() - 4.0);
            let text = ui.painter().layout_job(job);
            ui.painter().galley(pos2(rect.center().x - text.size().x / 2.0, picture.bottom()), text, color);
        }
        button
    }
}

fn picture_side(button: Rect) -> f32 {
    (button.height() - 4.0).min(34.0)
}
