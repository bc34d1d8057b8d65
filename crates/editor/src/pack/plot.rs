//! Plots each level's difficulty against its band, and labels the level where each mechanic first appears.
//!
//! Win rates use the left axis and nonogram grades the right. On both, harder is lower.

use cluefall_project::measure::{Band, Difficulty, grade_height};
use cluefall_project::results::VersionResults;
use cluefall_session::open_pack::{LevelKey, LevelSummary, OpenPack, PackBalance};
use cluefall_session::results::OpenResults;
use cluefall_sim::nonogram::Grade;
use egui::epaint::TextShape;
use egui::style::ScrollAnimation;
use egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rangef, Rect, Role, ScrollArea, Sense, Shape, Stroke,
    StrokeKind, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use super::labels::{color_of, details_ui, verdict, whole_percent};
use crate::players::labels::summary;
use crate::style::theme::colors;

/// The range of a level's width. The plot scrolls if the pack does not fit at the minimum.
const STEP: Rangef = Rangef { min: 8.0, max: 56.0 };
/// The height under the plot for level numbers and mechanics.
const FOOTER_HEIGHT: f32 = 84.0;
/// The least distance between the names of two mechanics.
const LABEL_GAP: f32 = 14.0;
/// The angle of the mechanics' names, in radians.
const SLANT: f32 = -0.95;
const FONT: FontId = FontId::proportional(11.0);

/// The plot of a pack's difficulty curve.
#[derive(Default)]
pub(super) struct CurvePlot {
    /// The index of the level that was last scrolled into view.
    revealed: Option<usize>,
    /// The band that is being dragged.
    drag: Option<BandDrag>,
}

/// What the designer did on the plot.
pub(super) enum PlotAction {
    Show(LevelKey),
    SetBand(LevelKey, Band),
}

/// A band as it was when its drag began, and the ends of it that follow the pointer.
#[derive(Clone, Copy)]
struct BandDrag {
    band: (f64, f64),
    start: f32,
    moves_low: bool,
    moves_high: bool,
}

/// Maps level indices and difficulty to screen positions.
struct PlotScale {
    left: f32,
    step: f32,
    heights: Rangef,
}

impl PlotScale {
    fn x(&self, place: usize) -> f32 {
        self.left + (place as f32 + 0.5) * self.step
    }

    /// Maps a height from 0 (hardest) to 1 (easiest).
    fn y(&self, height: f64) -> f32 {
        self.heights.max - height as f32 * self.heights.span()
    }

    fn column(&self, place: usize) -> Rect {
        Rect::from_x_y_ranges(Rangef::point(self.x(place)).expand(self.step / 2.0), self.heights.expand(6.0))
    }
}

impl CurvePlot {
    /// Draws the plot.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        pack: &OpenPack,
        balance: &PackBalance,
        current: Option<usize>,
        results: &OpenResults,
    ) -> Option<PlotAction> {
        let room = ui.available_rect_before_wrap();
        let entries = &pack.pack().entries;
        let has_grades = entries.iter().any(|entry| entry.puzzle().is_some_and(|it| it.nonogram().is_some()));
        let x_range = Rangef::new(room.left() + 40.0, room.right() - if has_grades { 52.0 } else { 4.0 });
        let heights = Rangef::new(room.top() + 8.0, (room.bottom() - FOOTER_HEIGHT).max(room.top() + 40.0));
        let step = STEP.clamp(x_range.span() / entries.len().max(1) as f32);
        let mut scale = PlotScale { left: x_range.min, step, heights };
        axes_ui(ui, &scale, x_range, has_grades);

        let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_x_y_ranges(x_range, room.y_range())));
        let area = ScrollArea::horizontal().auto_shrink(false).min_scrolled_width(0.0);
        let shown = area.show_viewport(&mut ui, |ui, view| {
            let width = (step * entries.len() as f32).floor();
            ui.set_min_size(vec2(width, room.height() - 1.0));
            scale.left = ui.max_rect().left();
            if let Some(place) = current.filter(|_| std::mem::replace(&mut self.revealed, current) != current)
            {
                let column = scale.column(place).expand2(vec2(4.0 * step, 0.0));
                ui.scroll_to_rect_animation(column, None, ScrollAnimation::none());
            }
            let places =
                ((view.left() / step) as usize).saturating_sub(1)..(view.right() / step) as usize + 2;
            let rows: Vec<_> = places.filter_map(|place| pack.row(place)).collect();
            rows.iter().rev().for_each(|row| pack.prioritize_check(row.key));
            let people: Vec<_> = rows.iter().map(|row| results.of_row(row).current).collect();
            let with_people = || rows.iter().zip(people.iter().map(Option::as_deref));
            let clicked: Vec<_> = with_people()
                .filter(|&(row, people)| column_ui(ui, &scale, row, people, current == Some(row.index)))
                .map(|(row, _)| row.key)
                .collect();
            let dragged: Vec<_> = rows.iter().filter_map(|row| self.band_drag_ui(ui, &scale, row)).collect();
            episodes_ui(ui, &scale, &rows);
            bots_ui(ui, &scale, &rows, balance);
            let line = rows.iter().filter_map(|row| match row.difficulty? {
                Difficulty::Match3(rate) => Some(pos2(scale.x(row.index), scale.y(rate.share()))),
                Difficulty::Nonogram(_) => None,
            });
            ui.painter().line(line.collect(), Stroke::new(1.0, colors(ui).weak.gamma_multiply(0.6)));
            with_people().for_each(|(row, people)| people_ui(ui, &scale, row, people));
            rows.iter().for_each(|row| point_ui(ui, &scale, row));
            numbers_ui(ui, &scale, &rows);
            (dragged.into_iter().chain(clicked.into_iter().map(PlotAction::Show)).next(), rows)
        });
        let (action, rows) = shown.inner;
        mechanics_ui(&ui, &scale, &rows, x_range);
        action
    }

    /// Lets a band of win rates be dragged: by its middle as a whole, or by one end.
    fn band_drag_ui(&mut self, ui: &Ui, scale: &PlotScale, row: &LevelSummary<'_>) -> Option<PlotAction> {
        let band = row.entry.band.win_rate?;
        let (bottom, top) = (scale.y(band.0), scale.y(band.1));
        let place = Rect::from_x_y_ranges(scale.column(row.index).x_range(), top - 4.0..=bottom + 4.0);
        let response = ui.interact(place, ui.scope_id().with((row.key, "band")), Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Slider, true, format!("Band of {}", row.entry.title()))
        });
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
        let (origin, is_drag) =
            ui.input(|input| (input.pointer.press_origin(), input.pointer.is_decidedly_dragging()));
        if let Some(start) = origin.map(|it| it.y).filter(|_| response.drag_started()) {
            let grip = ((bottom - top) / 4.0).min(4.0);
            self.drag = Some(BandDrag {
                band,
                start,
                moves_low: start > top + grip,
                moves_high: start < bottom - grip,
            });
        }
        let BandDrag { band: (low, high), start, moves_low, moves_high } =
            self.drag.filter(|_| response.dragged() && is_drag)?;
        let rise = f64::from((start - response.interact_pointer_pos()?.y) / scale.heights.span());
        let least = if moves_low { -low } else { low - high };
        let most = if moves_high { 1.0 - high } else { high - low };
        let rise = ((rise * 100.0).round() / 100.0).clamp(least, most);
        let moved =
            |end: f64, moves: bool| if moves { ((end + rise) * 1000.0).round() / 1000.0 } else { end };
        let (low, high) = (moved(low, moves_low), moved(high, moves_high));
        Some(PlotAction::SetBand(row.key, Band { win_rate: Some((low.min(high), high)), ..row.entry.band }))
    }
}

/// Draws the weak and the strong bot's win rates as dashed lines, and marks the levels that luck decides.
fn bots_ui(ui: &Ui, scale: &PlotScale, rows: &[LevelSummary<'_>], balance: &PackBalance) {
    let measured = || rows.iter().filter_map(|row| Some((scale.x(row.index), balance.of(row)?)));
    for (is_strong, color) in [(true, colors(ui).accent), (false, ui.visuals().warn_fg_color)] {
        let points = Vec::from_iter(
            measured().map(|(x, it)| pos2(x, scale.y(if is_strong { it.strong } else { it.weak }))),
        );
        ui.painter().extend(Shape::dashed_line(&points, (1.3, color), 4.0, 3.0));
        points.iter().for_each(|&point| _ = ui.painter().circle_filled(point, 2.0, color));
    }
    for (x, lucky) in measured().filter(|(_, it)| it.is_luck()) {
        ui.painter().text(
            pos2(x, scale.y(lucky.strong) - 5.0),
            Align2::CENTER_BOTTOM,
            "luck",
            FONT,
            ui.visuals().warn_fg_color,
        );
    }
}

/// Draws a line where each episode starts, and its name at the foot of the plot.
fn episodes_ui(ui: &Ui, scale: &PlotScale, rows: &[LevelSummary<'_>]) {
    for run in rows.chunk_by(|a, b| a.entry.episode == b.entry.episode) {
        let area = scale.column(run[0].index).union(scale.column(run[run.len() - 1].index));
        if run[0].index > rows[0].index {
            ui.painter().vline(area.left(), area.y_range(), (1.0, colors(ui).weak));
        }
        let corner = pos2(area.left().max(ui.clip_rect().left()) + 5.0, scale.heights.max - 2.0);
        ui.painter_at(area).text(corner, Align2::LEFT_BOTTOM, &run[0].entry.episode, FONT, colors(ui).weak);
    }
}

fn axes_ui(ui: &Ui, scale: &PlotScale, x_range: Rangef, has_grades: bool) {
    let painter = ui.painter();
    let colors = colors(ui);
    let is_tall = scale.heights.span() > 64.0;
    for share in (0..=4).step_by(if is_tall { 1 } else { 2 }).map(|quarter| f64::from(quarter) / 4.0) {
        let y = scale.y(share);
        painter.hline(x_range, y, (1.0, colors.line));
        painter.text(
            pos2(x_range.min - 6.0, y),
            Align2::RIGHT_CENTER,
            whole_percent(share),
            FONT,
            colors.weak,
        );
    }
    for grade in Grade::ALL.into_iter().step_by(if is_tall { 1 } else { 2 }).filter(|_| has_grades) {
        let place = pos2(x_range.max + 6.0, scale.y(grade_height(grade, 0.0)));
        painter.text(place, Align2::LEFT_CENTER, format!("{grade:?}"), FONT, colors.weak);
    }
}

/// Draws a level's band and its clickable column. Returns whether it was clicked.
fn column_ui(
    ui: &Ui,
    scale: &PlotScale,
    row: &LevelSummary<'_>,
    people: Option<&VersionResults>,
    is_current: bool,
) -> bool {
    let column = scale.column(row.index);
    let colors = colors(ui);
    let response = ui.interact(column, ui.scope_id().with(row.key), Sense::click());
    response.widget_info(|| {
        let new = if row.introduces.is_empty() { "" } else { "; new here: " };
        let people = people.map(|people| format!("; people: {}", summary(people))).unwrap_or_default();
        let name = format!(
            "{} on the curve: {}{people}{new}{}",
            row.entry.title(),
            verdict(row),
            row.introduces.join(", ")
        );
        WidgetInfo::selected(Role::Button, true, is_current, name)
    });
    if is_current || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(column, 3, colors.hover.gamma_multiply(if is_current { 1.0 } else { 0.6 }));
    }
    let grades = row.entry.band.grade.map(|(low, high)| (grade_height(high, -0.5), grade_height(low, 0.5)));
    if let Some((low, high)) = row.entry.band.win_rate.or(grades) {
        let width = Rangef::point(scale.x(row.index)).expand((scale.step * 0.36).min(12.0));
        let band = Rect::from_x_y_ranges(width, Rangef::new(scale.y(high), scale.y(low)).expand(0.5));
        let tint = colors.accent.gamma_multiply(0.35);
        // A band of grades is hollow, so that it is not read against the left scale.
        let fill = if row.entry.band.win_rate.is_some() { tint } else { Color32::TRANSPARENT };
        ui.painter().rect(band, 2, fill, (1.0, tint), StrokeKind::Inside);
    }
    response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_ui_at_pointer(|ui| {
            details_ui(ui, row);
            people.into_iter().for_each(|people| _ = ui.label(format!("People: {}", summary(people))));
        })
        .clicked()
}

/// Draws a ring with its interval for people's win rate, a little to the right of the bot's disc.
fn people_ui(ui: &Ui, scale: &PlotScale, row: &LevelSummary<'_>, people: Option<&VersionResults>) {
    let is_match3 = row.entry.puzzle().is_some_and(|puzzle| puzzle.match3().is_some());
    let Some(rate) = people.and_then(|people| people.figures.rate).filter(|_| is_match3) else { return };
    let x = scale.x(row.index) + (scale.step * 0.28).min(9.0);
    let colors = colors(ui);
    let (low, high) = rate.interval;
    ui.painter().vline(x, scale.y(high)..=scale.y(low), (1.0, colors.text.gamma_multiply(0.7)));
    let radius = (scale.step * 0.2).clamp(2.0, 3.5);
    ui.painter().circle(pos2(x, scale.y(rate.share())), radius, colors.panel, (1.5, colors.text));
}

/// Draws a disc with its interval for a match-3 level, or a diamond for a nonogram.
fn point_ui(ui: &Ui, scale: &PlotScale, row: &LevelSummary<'_>) {
    let x = scale.x(row.index);
    let color = color_of(ui, row.band_status());
    let painter = ui.painter();
    let radius = (scale.step * 0.27).clamp(2.5, 4.5);
    match row.difficulty {
        Some(Difficulty::Match3(rate)) => {
            let (low, high) = rate.interval();
            painter.vline(x, scale.y(high)..=scale.y(low), (1.5, color));
            painter.circle_filled(pos2(x, scale.y(rate.share())), radius, color);
        }
        Some(Difficulty::Nonogram(found)) => {
            let center = pos2(x, scale.y(found.grade.map_or(0.0, |grade| grade_height(grade, 0.0))));
            let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
            let corners: Vec<Pos2> = corners.map(|way| center + way * (radius + 1.5)).into();
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        }
        None if row.is_pending => {}
        None => _ = painter.text(pos2(x, scale.y(0.05)), Align2::CENTER_CENTER, "!", FONT, colors(ui).bad),
    }
}

/// Draws as many level numbers as fit.
fn numbers_ui(ui: &Ui, scale: &PlotScale, rows: &[LevelSummary<'_>]) {
    let room = 8.0 + 7.0 * rows.last().map_or(0, |row| (row.index + 1).to_string().len()) as f32;
    let every = [1, 2, 5].into_iter().find(|&every| every as f32 * scale.step >= room).unwrap_or(10);
    for row in rows.iter().filter(|row| (row.index + 1) % every == 0) {
        let place = pos2(scale.x(row.index), scale.heights.max + 5.0);
        ui.painter().text(place, Align2::CENTER_TOP, row.index + 1, FONT, colors(ui).weak);
    }
}

/// Draws the names of new mechanics, spread apart so as not to overlap, each with a line to its level.
fn mechanics_ui(ui: &Ui, scale: &PlotScale, rows: &[LevelSummary<'_>], x_range: Rangef) {
    let firsts =
        rows.iter().flat_map(|row| row.introduces.iter().map(|name| (name.as_str(), scale.x(row.index))));
    let firsts: Vec<_> = firsts.filter(|&(_, x)| x_range.contains(x)).collect();
    let painter = ui.painter();
    let colors = colors(ui);
    let top = scale.heights.max + 19.0;
    let mut least = x_range.min;
    for (index, &(name, x)) in firsts.iter().enumerate() {
        let most = x_range.max - LABEL_GAP * (firsts.len() - 1 - index) as f32;
        let end = pos2(x.min(most).max(least), top + 9.0);
        least = end.x + LABEL_GAP;
        painter.line(vec![pos2(x, top), pos2(x, top + 2.0), end], Stroke::new(1.0, colors.weak));
        let text = painter.layout_no_wrap(name.into(), FONT, colors.text);
        let start =
            end - egui::emath::Rot2::from_angle(SLANT) * vec2(text.size().x + 3.0, text.size().y / 2.0);
        painter.add(TextShape::new(start, text, colors.text).with_angle(SLANT));
    }
}
