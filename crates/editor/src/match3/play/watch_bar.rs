//! The bar above the board: whose turn it is, why the game has paused, and a bot to watch.

use cluefall_core::match3::{Game, Outcome};
use cluefall_session::match3::watch_bot;
use cluefall_session::playback::Playback;
use cluefall_sim::Bot;
use egui::{Align, Button, Frame, Label, Layout, Margin, RichText, Ui};

use super::PlayMode;
use crate::commands::puzzle::Match3Command;
use crate::commands::{Command, Mode};
use crate::context::UiContext;
use crate::style::theme::colors;
use crate::widgets::bots_ui;

/// In a bar narrower than this, the note gets a line of its own.
const ONE_LINE_WIDTH: f32 = 580.0;

/// The bar's state: which bot to watch.
pub(crate) struct WatchBar {
    bot: Bot,
}

impl Default for WatchBar {
    fn default() -> Self {
        Self { bot: Bot::Greedy }
    }
}

impl WatchBar {
    pub(crate) fn toggle(&self, play_mode: &mut PlayMode, cx: &UiContext) {
        let seed = play_mode.seed();
        match play_mode.playback_mut() {
            Some(playback) if playback.is_watching() => playback.stop_watching(),
            Some(playback) => watch_bot(playback, self.bot.clone(), seed, cx.wake.clone()),
            None => {}
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, playback: &Playback<Game>, cx: &mut UiContext) {
        let is_watching = playback.is_watching();
        let note = Label::new(note(ui, playback, cx.mode)).truncate();
        let (beside, below) =
            if ui.available_width() < ONE_LINE_WIDTH { (None, Some(note)) } else { (Some(note), None) };
        let controls_ui = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for command in [
                Command::Match3(Match3Command::LevelFromPosition),
                Command::Match3(Match3Command::ExportGif),
                Command::Match3(Match3Command::SaveReplay),
            ] {
                cx.icon_button_ui(ui, command);
            }
            ui.add_space(6.0);
            let button = Button::new(if is_watching { "Stop the bot" } else { "Watch a bot" });
            cx.control_ui(ui, Command::Match3(Match3Command::WatchBot), |ui| {
                ui.add(button.selected(is_watching))
            });
            ui.add_enabled_ui(!is_watching, |ui| {
                bots_ui(ui, "Bot to watch", 84.0, &mut self.bot, &cx.own_bots)
            });
            ui.add_space(6.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| beside.map(|note| ui.add(note)));
        };
        Frame::new().inner_margin(Margin { left: 12, right: 8, top: 6, bottom: 0 }).show(ui, |ui| {
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), controls_ui));
            if let Some(note) = below {
                ui.horizontal(|ui| ui.add(note));
            }
        });
    }
}

fn note(ui: &Ui, playback: &Playback<Game>, mode: Mode) -> RichText {
    let timeline = playback.timeline();
    if let Some(what) = playback.breakpoint_at(timeline.cursor()).filter(|_| timeline.is_paused()) {
        return RichText::new(format!("Breakpoint: {what}")).color(colors(ui).bad);
    }
    let text = match playback.later_moves() {
        _ if playback.is_watching() && timeline.is_paused() => "The bot waits: step on, or resume.".into(),
        _ if playback.is_watching() => "Make a move to take over from the bot.".into(),
        _ if !playback.has_turn_passed() || timeline.current().position.outcome != Outcome::Playing => {
            "".into()
        }
        0 if mode == Mode::Debug => "Make a move, then step through it.".into(),
        0 => "".into(),
        1 => "Try another move: it replaces the next one.".into(),
        later => format!("Try another move: it replaces the next {later} moves."),
    };
    RichText::new(text).weak()
}
