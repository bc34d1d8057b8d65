//! The line above an episode's levels in the pack's list.

use cluefall_session::open_pack::{LevelSummary, OpenPack};
use egui::{Rect, Response, RichText, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;

use super::labels::levels;
use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::panels::{ROW_HEIGHT, caption_ui};
use crate::style::theme::{RADIUS, colors};
use crate::widgets::{card, icon_button};

/// A header, as it was drawn.
pub(super) struct EpisodeHeader {
    pub response: Response,
    /// Where its words go.
    pub text: Rect,
    pub is_fold_clicked: bool,
}

/// The name of a level's episode, on screen.
pub(super) fn episode_title<'a>(row: &LevelSummary<'a>) -> &'a str {
    if row.entry.episode.is_empty() { "No episode" } else { &row.entry.episode }
}

impl EpisodeHeader {
    /// Draws it without its words. `first` is the episode's first level.
    pub(super) fn ui(ui: &mut Ui, first: &LevelSummary<'_>, is_folded: bool, cx: &mut UiContext) -> Self {
        let title = episode_title(first);
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let background = Rect::from_min_size(ui.cursor().min, size).shrink2(vec2(0.0, 4.0));
        ui.painter().rect_filled(background, RADIUS, colors(ui).control);
        let response = card(ui, size, &format!("Select the levels of {title}"), false);
        let spot = Rect::from_center_size(response.rect.left_center() + vec2(18.0, 0.0), Vec2::splat(28.0));
        let (icon, verb) =
            if is_folded { (Icon::ChevronRight, "Unfold") } else { (Icon::ChevronDown, "Fold") };
        let fold = icon_button(
            &mut ui.new_child(UiBuilder::new().max_rect(spot)),
            icon,
            &format!("{verb} {title}"),
            false,
        );
        response.context_menu(|ui| {
            use PackCommand::*;
            for command in
                [RenameEpisode(first.key), UngroupEpisode(first.key), SetCurve, FitLimits, SetStars]
            {
                cx.menu_item_ui(ui, Command::Pack(command));
            }
        });
        if response.double_clicked() {
            cx.commands.push(Command::Pack(PackCommand::RenameEpisode(first.key)));
        }
        Self { text: response.rect.with_min_x(spot.right()), response, is_fold_clicked: fold.clicked() }
    }

    pub(super) fn caption_ui(&self, ui: &mut Ui, pack: &OpenPack, first: &LevelSummary<'_>) {
        let own = pack.pack().episode_at(first.index);
        let statuses = own.clone().filter_map(|index| pack.row(index)?.band_status());
        let note = match statuses.filter(|it| it.is_failure()).count() {
            0 => RichText::new(levels(own.len())).weak(),
            outside => {
                RichText::new(format!("{}, {outside} out of band", levels(own.len()))).color(colors(ui).bad)
            }
        };
        caption_ui(ui, self.text, episode_title(first), note);
    }
}
