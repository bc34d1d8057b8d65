//! The page that charts which level has which mechanic.

use std::ops::Range;

use cluefall_project::ids::Revision;
use cluefall_project::pack::{LONG_ABSENCE, MechanicUse, are_alike};
use cluefall_session::open_pack::{LevelSummary, OpenPack};
use egui::{
    Align2, CentralPanel, CursorIcon, FontId, Pos2, Rangef, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo,
    pos2, vec2,
};
use lucide_icons::Icon;

use super::labels::details_ui;
use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::style::theme::{self, colors};
use crate::widgets::format::capitalized;
use crate::widgets::named_button;
use crate::widgets::page::legend_ui;

const NAMES_WIDTH: f32 = 150.0;
const HEADER_HEIGHT: f32 = 44.0;
const PITCH: f32 = 24.0;
/// The range of a level's width. The chart scrolls if the pack does not fit at the minimum.
const STEP: Rangef = Rangef { min: 12.0, max: 36.0 };
const FONT: FontId = FontId::proportional(12.0);

#[derive(Default)]
pub(super) struct MechanicsChart {
    /// The pack's revision that `uses` was found for.
    revision: Option<Revision>,
    uses: Vec<MechanicUse>,
}

/// Maps levels and mechanics to screen positions.
struct ChartScale {
    corner: Pos2,
    step: f32,
}

impl ChartScale {
    fn cell(&self, level: usize, mechanic: usize) -> Rect {
        let offset = vec2(NAMES_WIDTH + level as f32 * self.step, HEADER_HEIGHT + mechanic as f32 * PITCH);
        Rect::from_min_size(self.corner + offset, vec2(self.step, PITCH))
    }
}

impl MechanicsChart {
    pub(super) fn ui(&mut self, ui: &mut Ui, pack: &OpenPack, cx: &mut UiContext) {
        if self.revision.replace(pack.revision()) != Some(pack.revision()) {
            self.uses = MechanicUse::of_levels(pack.rows().map(|row| row.mechanics));
        }
        CentralPanel::no_frame().frame(theme::panel_frame(ui)).show(ui, |ui| {
            ui.horizontal(|ui| {
                if named_button(ui, Icon::ArrowLeft, "Back to the board").clicked() {
                    cx.commands.push(Command::Pack(PackCommand::MechanicsChart));
                }
                let absence = format!("Away for {LONG_ABSENCE} levels or more");
                let colors = colors(ui);
                let key = [
                    (colors.good, "First appearance"),
                    (colors.accent, "In the level"),
                    (ui.visuals().warn_fg_color, &absence),
                    (colors.bad, "Much like the level before"),
                ];
                legend_ui(ui, &key);
            });
            ui.separator();
            let count = pack.pack().entries.len();
            let step = STEP.clamp((ui.available_width() - NAMES_WIDTH - 12.0) / count.max(1) as f32);
            ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, view| {
                ui.set_min_size(vec2(
                    NAMES_WIDTH + step * count as f32,
                    HEADER_HEIGHT + PITCH * self.uses.len() as f32,
                ));
                let scale = ChartScale { corner: ui.max_rect().min, step };
                let shown = (view.left() / step) as usize..count.min((view.right() / step) as usize + 1);
                let names = Rect::from_min_size(
                    scale.corner + vec2(view.left(), 0.0),
                    vec2(NAMES_WIDTH, ui.min_rect().height()),
                );
                let mut body = ui.new_child(egui::UiBuilder::new().max_rect(ui.max_rect()));
                body.shrink_clip_rect(Rect::everything_right_of(names.right()));
                shown
                    .clone()
                    .filter_map(|index| pack.row(index))
                    .for_each(|row| self.column_ui(&body, &scale, pack, &row, cx));
                for (line, usage) in self.uses.iter().enumerate() {
                    line_ui(&body, &scale, line, usage, &shown, count);
                    let place = pos2(names.left() + 4.0, scale.cell(0, line).center().y);
                    ui.painter_at(names).text(
                        place,
                        Align2::LEFT_CENTER,
                        capitalized(&usage.name),
                        FONT,
                        colors(ui).text,
                    );
                }
            });
        });
    }

    /// Draws a level's number and episode, and its column, which opens the level.
    fn column_ui(
        &self,
        ui: &Ui,
        scale: &ChartScale,
        pack: &OpenPack,
        row: &LevelSummary<'_>,
        cx: &mut UiContext,
    ) {
        let colors = colors(ui);
        let top = scale.cell(row.index, 0);
        let column =
            Rect::from_x_y_ranges(top.x_range(), top.top() - 22.0..=scale.cell(0, self.uses.len()).top());
        let before = row.index.checked_sub(1).and_then(|index| pack.row(index));
        let is_alike =
            before.and_then(|it| it.match3()).zip(row.match3()).is_some_and(|(a, b)| are_alike(a, b));
        let response = ui.interact(column, ui.scope_id().with(row.key), Sense::click());
        let remark = if is_alike { ", much like the level before" } else { "" };
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                format!("{} has {}{remark}", row.entry.title(), row.mechanics.join(", ")),
            )
        });
        if is_alike || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(
                column,
                3,
                if is_alike { colors.bad.gamma_multiply(0.25) } else { colors.hover },
            );
        }
        if before.is_none_or(|it| it.entry.episode != row.entry.episode) {
            ui.painter().vline(column.left(), scale.corner.y..=column.bottom(), (1.0, colors.line));
            ui.painter().text(
                pos2(column.left() + 5.0, scale.corner.y + 2.0),
                Align2::LEFT_TOP,
                &row.entry.episode,
                FONT,
                colors.text,
            );
        }
        if scale.step >= 24.0 || (row.index + 1).is_multiple_of(5) {
            ui.painter().text(
                top.center_top() - vec2(0.0, 4.0),
                Align2::CENTER_BOTTOM,
                row.index + 1,
                FONT,
                colors.weak,
            );
        }
        if response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_ui_at_pointer(|ui| details_ui(ui, row))
            .clicked()
        {
            cx.commands.push(Command::Pack(PackCommand::Show(row.key)));
        }
    }
}

fn line_ui(
    ui: &Ui,
    scale: &ChartScale,
    line: usize,
    usage: &MechanicUse,
    shown: &Range<usize>,
    count: usize,
) {
    let colors = colors(ui);
    let across =
        |levels: Range<usize>| scale.cell(levels.start, line).left()..=scale.cell(levels.end, line).left();
    ui.painter().hline(
        across(0..count),
        scale.cell(0, line).bottom(),
        (1.0, colors.line.gamma_multiply(0.5)),
    );
    for gap in usage.long_absences(count) {
        ui.painter().hline(across(gap), scale.cell(0, line).center().y, (2.0, ui.visuals().warn_fg_color));
    }
    for &level in usage.levels.iter().filter(|level| shown.contains(level)) {
        let cell = scale.cell(level, line);
        if level == usage.levels[0] {
            ui.painter().rect_filled(
                Rect::from_center_size(cell.center(), vec2((scale.step - 2.0).min(16.0), 16.0)),
                3,
                colors.good,
            );
        } else {
            ui.painter().circle_filled(cell.center(), 4.5, colors.accent);
        }
    }
}
