//! The playback controls and the table of frames, for any kind of puzzle.

use std::fmt::Display;

use cluefall_project::{Moment, Playback, Recorder, Seek};
use egui::{Align, Context, Label, Layout, Sense, Slider, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;

use crate::command::{Command, TRANSPORT};
use crate::scene::Scene;
use crate::widgets::{capitalized, icon_button};

/// After a stall, an animation goes on from where it was and does not leap.
const LONGEST_TICK: f32 = 0.1;

#[derive(Default)]
pub(crate) struct TimelinePanel {
    /// The frame that the table last scrolled to.
    followed: Option<usize>,
}

/// Lets a frame's time pass, and asks for another frame while anything moves.
pub(crate) fn advance<G: Recorder>(ctx: &Context, playback: &mut Playback<G>) {
    playback.advance(ctx.input(|input| input.stable_dt).min(LONGEST_TICK));
    if playback.timeline().is_moving() {
        ctx.request_repaint();
    }
}

impl TimelinePanel {
    pub(crate) fn transport_ui<G: Recorder>(ui: &mut Ui, playback: &Playback<G>, scene: &mut Scene) {
        let timeline = playback.timeline();
        ui.spacing_mut().item_spacing.x = 0.0;
        for &command in TRANSPORT {
            if command == Command::TogglePause && timeline.is_paused() {
                scene.control_ui(ui, command, |ui| icon_button(ui, Icon::Play, command.face().name, false));
            } else {
                scene.icon_button_ui(ui, command);
            }
        }
        ui.add_space(12.0);
        let (mut cursor, count) = (timeline.cursor(), timeline.frames().len());
        ui.spacing_mut().slider_width = (ui.available_width() - 240.0).max(40.0);
        let slider = Slider::new(&mut cursor, 0..=(count - 1).max(1)).show_value(false);
        if ui.add_enabled(count > 1, slider).accessible_name("Frame").changed() {
            scene.commands.push(Command::Seek(Seek::Frame(cursor)));
        }
        ui.add_space(12.0);
        let place = format!("Frame {} of {count}: {}", timeline.cursor() + 1, timeline.current().label());
        ui.add(Label::new(place).truncate());
    }

    pub(crate) fn ui<G: Recorder<Move: Display>>(
        &mut self,
        ui: &mut Ui,
        playback: &Playback<G>,
        scene: &mut Scene,
    ) {
        let timeline = playback.timeline();
        let mut table = TableBuilder::new(ui)
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .animate_scrolling(false)
            .cell_layout(Layout::left_to_right(Align::Center))
            .columns(Column::exact(64.0), 2)
            .column(Column::exact(120.0))
            .column(Column::remainder().clip(true));
        if self.followed.replace(timeline.cursor()) != Some(timeline.cursor()) {
            table = table.scroll_to_row(timeline.cursor(), Some(Align::Center));
        }
        let table = table.header(20.0, |mut row| {
            for title in ["Frame", "Move", "Phase", "What happened"] {
                row.col(|ui| _ = ui.weak(title));
            }
        });
        table.body(|body| {
            body.rows(20.0, timeline.frames().len(), |mut row| {
                let index = row.index();
                let frame = &timeline.frames()[index];
                let action = playback.move_at(index).map_or("start".into(), |action| action.to_string());
                row.set_selected(index == timeline.cursor());
                for text in [(index + 1).to_string(), action, frame.label(), capitalized(&frame.summary())] {
                    row.col(|ui| _ = ui.add(Label::new(text).truncate()));
                }
                if row.response().clicked() {
                    self.followed = Some(index);
                    scene.commands.push(Command::Seek(Seek::Frame(index)));
                }
            });
        });
    }
}
