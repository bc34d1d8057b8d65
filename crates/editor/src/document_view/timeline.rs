//! The playback controls and the table of frames, for any kind of puzzle.

use std::fmt::Display;

use cluefall_session::playback::{Playback, RecordedGame, Seek, Timeline, TimelineFrame};
use egui::{Align, Context, Event, Label, Layout, Sense, Slider, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;

use crate::commands::Command;
use crate::commands::menus::TRANSPORT;
use crate::context::UiContext;
use crate::widgets::format::capitalized;
use crate::widgets::{icon_button, number_field};

/// The longest time step, in seconds, so that an animation does not jump after a stall.
const LONGEST_TICK: f32 = 0.1;

/// The state of the playback controls and the table of frames.
pub(crate) struct TimelinePanel {
    /// The frame that the table last scrolled to.
    followed: Option<usize>,
    /// The playback speed, where 1 is normal.
    pub speed: f32,
    /// The frame shown in place of the cursor's, while its row is hovered.
    pub preview: Option<usize>,
    hovered: Option<usize>,
    cursor: Option<usize>,
    /// Whether the pointer has moved since the cursor last did. A resting pointer must not preview over a frame
    /// chosen by key.
    is_pointing: bool,
    /// Whether the table was drawn last time. The slider then has a row of its own above it.
    has_table: bool,
    fold: Fold,
}

/// What one row of the table stands for.
#[derive(Clone, Copy, PartialEq)]
enum Fold {
    Frame,
    Wave,
    Move,
}

impl Fold {
    /// The frames that have a row: the last of each move or wave, and one step finer at the cursor.
    fn rows<F: TimelineFrame>(self, frames: &[F], cursor: usize) -> Vec<usize> {
        let ends_move = |index: usize| index + 1 == frames.len() || frames[index].ends_turn();
        let ends_wave = |index: usize| ends_move(index) || frames[index + 1].begins_wave(&frames[index]);
        let around = |ends: &dyn Fn(usize) -> bool| {
            let first = (0..cursor).rfind(|&index| ends(index)).map_or(0, |index| index + 1);
            first..=(cursor..frames.len()).find(|&index| ends(index)).unwrap_or(cursor)
        };
        let (turn, wave) = (around(&ends_move), around(&ends_wave));
        let has_row = |index: &usize| match self {
            Self::Frame => true,
            Self::Wave => ends_wave(*index) || wave.contains(index),
            Self::Move => ends_move(*index) || *index == cursor || turn.contains(index) && ends_wave(*index),
        };
        (0..frames.len()).filter(has_row).collect()
    }
}

impl Default for TimelinePanel {
    fn default() -> Self {
        Self {
            followed: None,
            speed: 1.0,
            preview: None,
            hovered: None,
            cursor: None,
            is_pointing: false,
            has_table: false,
            fold: Fold::Frame,
        }
    }
}

/// Advances playback by one UI frame, and requests a repaint while anything moves.
pub(crate) fn advance<G: RecordedGame>(ctx: &Context, playback: &mut Playback<G>, speed: f32) {
    playback.advance(ctx.input(|input| input.stable_dt).min(LONGEST_TICK) * speed);
    if playback.timeline().is_moving() {
        ctx.request_repaint();
    }
}

/// A command from the playback controls.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PlaybackCommand {
    Restart,
    TogglePause,
    Seek(Seek),
}

/// Carries out a command of the playback controls. Restart only goes back to the first frame.
pub(crate) fn apply<G: RecordedGame>(command: PlaybackCommand, playback: &mut Playback<G>) {
    match command {
        PlaybackCommand::Restart => playback.seek(Seek::Start),
        PlaybackCommand::TogglePause => playback.set_paused(!playback.timeline().is_paused()),
        PlaybackCommand::Seek(seek) => playback.seek(seek),
    }
}

fn slider_ui<F: TimelineFrame>(ui: &mut Ui, timeline: &Timeline<F>, width: f32, cx: &mut UiContext) {
    let mut cursor = timeline.cursor();
    let count = timeline.frames().len();
    ui.spacing_mut().slider_width = width;
    // Smart aim would snap to round frame numbers.
    let slider = Slider::new(&mut cursor, 0..=(count - 1).max(1)).show_value(false).smart_aim(false);
    if ui.add_enabled(count > 1, slider).accessible_name("Frame").changed() {
        cx.commands.push(Command::Seek(Seek::Frame(cursor)));
    }
}

impl TimelinePanel {
    /// Decides which frame all panels show. Call it before any of them is drawn.
    pub(crate) fn begin_frame(&mut self, ctx: &Context, cursor: Option<usize>) {
        let is_motion = |event: &Event| matches!(event, Event::PointerMoved(_) | Event::MouseWheel { .. });
        self.is_pointing |= ctx.input(|input| input.events.iter().any(is_motion));
        self.is_pointing &= std::mem::replace(&mut self.cursor, cursor) == cursor;
        self.preview = self.hovered.take().filter(|_| self.is_pointing);
        if self.preview.is_some() && ctx.input(|input| !input.events.is_empty()) {
            // The pointer may have left the row.
            ctx.request_repaint();
        }
    }

    /// Previews the frame of a hovered row. Returns false if the pointer is only resting there.
    pub(crate) fn hover_row(&mut self, ctx: &Context, index: usize) -> bool {
        if self.is_pointing {
            self.hovered = Some(index);
            if self.hovered != self.preview {
                ctx.request_repaint();
            }
        }
        self.is_pointing
    }

    pub(crate) fn transport_ui<G: RecordedGame>(
        &mut self,
        ui: &mut Ui,
        playback: &Playback<G>,
        cx: &mut UiContext,
    ) {
        let timeline = playback.timeline();
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for &command in TRANSPORT {
            if command == Command::TogglePause && timeline.is_paused() {
                cx.control_ui(ui, command, |ui| icon_button(ui, Icon::Play, command.info().name, false));
            } else {
                cx.icon_button_ui(ui, command);
            }
        }
        ui.add_space(6.0);
        let pace = self.speed * 0.02;
        let speed = number_field(&mut self.speed, 0.01..=1000.0).speed(pace).max_decimals(2).suffix("×");
        ui.add(speed).accessible_name("Speed").on_hover_text("Speed: drag it, or click and type");
        ui.add_space(10.0);
        if !std::mem::take(&mut self.has_table) {
            slider_ui(ui, timeline, (ui.available_width() - 215.0).max(40.0), cx);
            ui.add_space(12.0);
        }
        let shown = timeline.shown(self.preview);
        let count = timeline.frames().len();
        let place = format!("Frame {} of {count}: {}", shown.index + 1, shown.current().label());
        ui.add(Label::new(place).truncate());
    }

    pub(crate) fn ui<G: RecordedGame<Move: Display>>(
        &mut self,
        ui: &mut Ui,
        playback: &Playback<G>,
        cx: &mut UiContext,
    ) {
        let timeline = playback.timeline();
        self.has_table = true;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(5.0, 0.0);
            ui.spacing_mut().item_spacing.x = 2.0;
            for (fold, name) in [(Fold::Frame, "Frames"), (Fold::Wave, "Waves"), (Fold::Move, "Moves")] {
                let button = ui.selectable_value(&mut self.fold, fold, egui::RichText::new(name).small());
                self.followed.take_if(|_| {
                    button.accessible_name(format!("List by {}", name.to_lowercase())).changed()
                });
            }
            ui.add_space(6.0);
            slider_ui(ui, timeline, ui.available_width(), cx);
        });
        let rows = self.fold.rows(timeline.frames(), timeline.cursor());
        let mut table = TableBuilder::new(ui)
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .animate_scrolling(false)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::exact(64.0))
            .column(Column::exact(136.0))
            .column(Column::exact(120.0))
            .column(Column::remainder().clip(true));
        if self.followed.replace(timeline.cursor()) != Some(timeline.cursor()) {
            table =
                table.scroll_to_row(rows.partition_point(|&it| it < timeline.cursor()), Some(Align::Center));
        }
        let table = table.header(20.0, |mut row| {
            for title in G::Frame::HEADINGS {
                row.col(|ui| _ = ui.weak(title));
            }
        });
        table.body(|body| {
            body.rows(20.0, rows.len(), |mut row| {
                let index = rows[row.index()];
                let frame = &timeline.frames()[index];
                let action = frame.subject().or(playback.move_at(index).map(|action| action.to_string()));
                let action = action.unwrap_or("start".into());
                row.set_selected(index == timeline.cursor());
                for text in [
                    (index + 1).to_string(),
                    action,
                    frame.label(),
                    capitalized(&playback.latest_game().summary(frame)),
                ] {
                    row.col(|ui| _ = ui.add(Label::new(text).truncate()));
                }
                if row.response().contains_pointer() {
                    self.hover_row(&row.response().ctx, index);
                }
                if row.response().clicked() {
                    self.followed = Some(index);
                    cx.commands.push(Command::Seek(Seek::Frame(index)));
                }
            });
        });
    }
}
