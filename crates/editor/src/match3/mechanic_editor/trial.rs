//! The small board on which a mechanic is tried as it is edited.

use cluefall_core::match3::{BoosterUse, Level, Outcome, Position, Rules};
use cluefall_session::match3::{TrialSubject, trial_level, watch_bot};
use cluefall_sim::Bot;
use egui::{Align, Button, Layout, Sense, Ui, UiBuilder, Vec2};
use lucide_icons::Icon;

use crate::canvas::Canvas;
use crate::commands::Mode;
use crate::context::UiContext;
use crate::document_view::timeline::PlaybackCommand;
use crate::match3::mechanics::title_of;
use crate::match3::play::{PlayMode, instructions};
use crate::style::theme::{self, colors};
use crate::widgets::format::{capitalized, counted};
use crate::widgets::{icon_button, note_ui, outcome_ui};

/// How far the canvas reaches beyond what shows of it, since its margin is for rulers and this board has none.
const HIDDEN_MARGIN: f32 = 34.0;

#[derive(Default)]
pub(super) struct TrialBoard {
    /// What the level was set up for.
    made_for: Option<(Rules, TrialSubject)>,
    level: Option<Level>,
    play_mode: PlayMode,
    canvas: Canvas,
    /// Whether the bot is to play each new game.
    wants_bot: bool,
    has_bot_started: bool,
}

impl TrialBoard {
    pub(super) fn ui(&mut self, ui: &mut Ui, rules: &Rules, subject: TrialSubject, cx: &mut UiContext) {
        if !self.made_for.as_ref().is_some_and(|made_for| made_for.0 == *rules && made_for.1 == subject) {
            self.made_for = Some((rules.clone(), subject));
            self.level = trial_level(rules, subject);
            self.restart();
        }
        self.controls_ui(ui);
        let Some(level) = &self.level else {
            return note_ui(ui, "There is nothing to try yet.");
        };
        self.play_mode.advance(ui.ctx(), level, Mode::Play, 1.0);
        let seed = self.play_mode.seed();
        let Some(playback) = self.play_mode.playback_mut() else {
            let cause = level.flaws().into_iter().next().map(|flaw| flaw.message).unwrap_or_default();
            return note_ui(ui, format!("This cannot be tried: {cause}."));
        };
        if self.wants_bot && !std::mem::replace(&mut self.has_bot_started, true) {
            watch_bot(playback, Bot::default(), seed, cx.wake.clone());
        }

        let (rect, _) = ui.allocate_exact_size(Vec2::splat(ui.available_width() - 4.0), Sense::hover());
        let mut inner = ui.new_child(UiBuilder::new().max_rect(rect.expand(HIDDEN_MARGIN)));
        inner.shrink_clip_rect(rect);
        let position = playback.timeline().current().position.clone();
        let was_watching = playback.is_watching();
        let lost_to = playback.latest_game().lost_to();
        let boosters = playback.latest_game().totals().boosters;
        self.canvas.fit();
        let Some(view) = self.play_mode.canvas_ui(&mut inner, &mut self.canvas, None, None, cx) else {
            return;
        };
        let outcome = match (position.outcome, lost_to) {
            (Outcome::Playing, _) => None,
            (Outcome::Won, _) => Some(("Won".into(), colors(ui).good)),
            (Outcome::Lost, Some(name)) => {
                Some((format!("Lost to the {}", title_of(&cx.textures.config, level, name)), colors(ui).bad))
            }
            (Outcome::Lost, None) => Some(("Out of moves".into(), colors(ui).bad)),
            (Outcome::Stuck, _) => Some(("Stuck: no legal move".into(), colors(ui).bad)),
            (Outcome::Runaway, _) => Some(("Runaway: its effects never end".into(), colors(ui).bad)),
        };
        if let Some((title, color)) = outcome {
            outcome_ui(&mut inner, &view.painter, &title, color);
        }
        // The designer's own move takes the game over from the bot.
        if was_watching && self.play_mode.playback().is_some_and(|it| !it.is_watching()) {
            self.wants_bot = false;
        }
        note_ui(ui, status(level, &position, boosters));
        if let TrialSubject::Booster(index) = subject {
            self.booster_ui(ui, rules, index);
        }
    }

    fn booster_ui(&mut self, ui: &mut Ui, rules: &Rules, index: usize) {
        let Some(booster) = rules.boosters.get(index) else { return };
        let can_use = self.play_mode.playback().is_some_and(|it| it.can_use_booster(booster.name));
        ui.horizontal(|ui| {
            if ui.add_enabled(can_use, Button::new("Use it")).clicked() {
                self.play_mode.choose_booster(index);
                self.wants_bot = false;
                ui.ctx().request_repaint();
            }
            match booster.used {
                BoosterUse::OnCell => note_ui(ui, "Then choose a cell."),
                BoosterUse::AsSwap => note_ui(ui, "Then swap two neighbours."),
                BoosterUse::AtStart => note_ui(ui, "Only before the first move."),
                BoosterUse::AsShuffle | BoosterUse::AnyTime => {}
            }
        });
    }

    fn restart(&mut self) {
        self.play_mode.apply(PlaybackCommand::Restart);
        self.has_bot_started = false;
    }

    fn controls_ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let how = self.level.as_ref().map(instructions).unwrap_or_default();
            ui.label("Try it").on_hover_text(format!("{how} The board starts again after each change."));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_button(ui, Icon::Dices, "Deal another board", false)
                    .on_hover_text("Deal another board")
                    .clicked()
                {
                    self.play_mode.choose_new_seed();
                    self.restart();
                }
                if icon_button(ui, Icon::RotateCcw, "Start again", false)
                    .on_hover_text("Start again")
                    .clicked()
                {
                    self.restart();
                }
                let bot = Button::new((theme::icon(Icon::Bot), "Let a bot play")).selected(self.wants_bot);
                if ui.add(bot).accessible_name("Let a bot play").clicked() {
                    self.wants_bot ^= true;
                    self.has_bot_started = false;
                    match self.play_mode.playback_mut() {
                        Some(playback) if playback.latest_game().outcome() == Outcome::Playing => {
                            playback.stop_watching()
                        }
                        _ if self.wants_bot => self.restart(),
                        _ => {}
                    }
                }
            });
        });
    }
}

/// The moves that are left, the boosters used, and what remains of the goal.
fn status(level: &Level, position: &Position, boosters: u64) -> String {
    let mut moves = format!("{} left.", counted(position.moves_left.unwrap_or(0) as usize, "move"));
    if boosters > 0 {
        moves += &format!(" {} used.", counted(boosters as usize, "booster"));
    }
    let goals = level.goals.iter().zip(&position.goals);
    goals.fold(moves, |text, (&goal, left)| {
        format!("{text} {}: {left} to go.", capitalized(&level.describe_goal(goal)))
    })
}
