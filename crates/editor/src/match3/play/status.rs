//! Shows a game's moves, score and goals, and the card at its end.

use std::f32::consts::TAU;

use cluefall_core::match3::{Action, Aim, Frame, Game, Level, Move, Outcome, Position};
use cluefall_session::playback::{ShownFrame, TimelineFrame};
use egui::{
    Color32, Label, Mesh, RichText, Role, Sense, Shape, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;

use crate::canvas::GridView;
use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::commands::puzzle::Match3Command;
use crate::context::UiContext;
use crate::match3::render::effects::FIRE;
use crate::match3::render::sprites::{goal_sprite, icon_ui};
use crate::style::theme::{self, colors};
use crate::widgets::format::{capitalized, thousands};
use crate::widgets::{described_label, note_ui, outcome_ui, primary_button, section_ui};

/// `level` is the frame's board alone, and `board_title` says which that is, if there are several.
pub(super) fn ui(
    ui: &mut Ui,
    level: &Level,
    board_title: Option<String>,
    shown: &ShownFrame<Frame>,
    cx: &mut UiContext,
) {
    let position = &shown.current().position;
    let colors = colors(ui);
    ui.spacing_mut().item_spacing.y = 2.0;
    let figure_ui = |ui: &mut Ui, title: &str, text: String, size: f32, color: Color32| {
        section_ui(ui, title);
        described_label(ui, RichText::new(&text).size(size).color(color), format!("{title}: {text}"));
    };
    if let Some(moves) = position.moves_left {
        figure_ui(
            ui,
            "Moves left",
            moves.to_string(),
            40.0,
            if moves <= 3 { colors.bad } else { colors.text },
        );
    }
    if let Some(seconds) = position.seconds_left {
        let color = if seconds <= 10.0 { colors.bad } else { colors.text };
        figure_ui(ui, "Seconds left", format!("{seconds:.1}"), 40.0, color);
    }
    figure_ui(ui, "Score", thousands(position.score), 24.0, colors.text);
    if !level.stars.is_empty() {
        stars_ui(ui, level, position.score, 22.0);
        if let Some(&next) = level.stars.iter().filter(|&&needed| u64::from(needed) > position.score).min() {
            ui.label(RichText::new(format!("Next star at {}", thousands(next.into()))).small().weak());
        }
    }
    if let Some(warning) = position.hazard {
        figure_ui(ui, "Moves to the hazard", warning.moves.to_string(), 24.0, colors.text);
    }
    if let Some(title) = board_title {
        ui.add_space(6.0);
        ui.label(RichText::new(title).size(18.0).color(colors.accent));
    }
    section_ui(ui, "Goals");
    if level.goals.is_empty() {
        ui.weak("None, so this game cannot be won.");
    }
    for (&goal, &left) in level.goals.iter().zip(&position.goals) {
        let config = &cx.textures.config;
        let name = config.game().goal_target_name(goal).map_or_else(
            || capitalized(&level.describe_goal(goal)),
            |_| crate::match3::inspector::goals::title(level, goal, config),
        );
        let sprite = goal_sprite(config, level, goal);
        ui.horizontal(|ui| {
            icon_ui(ui, &mut cx.textures, sprite, 42.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let text = match left {
                    0 => theme::icon(Icon::Check).color(colors.good),
                    _ => RichText::new(thousands(left.into())),
                };
                described_label(ui, text.size(22.0), format!("{name}: {left} left"));
                note_ui(ui, &name);
            });
        });
    }
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.y = 6.0;
}

/// Shows the level's stars in a row, and fills those that the score earns.
fn stars_ui(ui: &mut Ui, level: &Level, score: u64, side: f32) {
    let earned = level.stars_for(score);
    let all = level.stars.len();
    let side = side.min(ui.available_width() / all as f32);
    let (rect, response) = ui.allocate_exact_size(vec2(side * all as f32, side), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{earned} of {all} stars")));
    for index in 0..all {
        let center = rect.left_center() + vec2(side * (index as f32 + 0.5), 0.0);
        let corner = |corner: u8| {
            let reach = if corner.is_multiple_of(2) { 0.47 } else { 0.21 };
            center + Vec2::angled(TAU * (f32::from(corner) / 10.0 - 0.25)) * side * reach
        };
        let mut edge = colors(ui).weak;
        if index < earned {
            let mut mesh = Mesh::default();
            (0..10).map(corner).chain([center]).for_each(|point| mesh.colored_vertex(point, FIRE));
            (0..10).for_each(|corner| mesh.add_triangle(10, corner, (corner + 1) % 10));
            ui.painter().add(mesh);
            edge = Color32::from_rgb(214, 140, 20);
        }
        ui.painter().add(Shape::closed_line((0..10).map(corner).collect(), Stroke::new(1.2, edge)));
    }
}

/// How a game has ended.
pub(super) struct Ending {
    title: String,
    color: Color32,
    /// What lost it, if a thing did.
    loser: Option<Action>,
}

impl Ending {
    pub(super) fn of(ui: &Ui, level: &Level, shown: &ShownFrame<Frame>) -> Option<Self> {
        let position = &shown.current().position;
        let colors = colors(ui);
        let is_lost = position.outcome == Outcome::Lost && shown.current().ends_turn();
        let loser = is_lost.then(|| Action::losing(level, &shown.frames[..=shown.index])).flatten();
        let (title, color) = match position.outcome {
            _ if !shown.current().ends_turn() => return None,
            Outcome::Playing => return None,
            Outcome::Won => ("Level won", colors.good),
            Outcome::Stuck => ("Stuck: no legal move", colors.bad),
            Outcome::Runaway => ("Runaway cascade", colors.bad),
            Outcome::Lost if position.seconds_left.is_some() => ("Lost: out of time", colors.bad),
            Outcome::Lost => ("Lost: out of moves", colors.bad),
        };
        let title =
            loser.as_ref().map_or(title.into(), |action| format!("Lost to {}", action.subject(level)));
        Some(Self { title, color, loser })
    }

    /// Marks the end at the board's edge, so that the last position stays in view.
    pub(super) fn caption_ui(&self, ui: &mut Ui, view: &GridView) {
        if let Some(action) = &self.loser {
            view.frame_cell(action.from, Stroke::new(3.0, self.color));
        }
        outcome_ui(ui, &view.painter, &self.title, self.color);
    }

    /// Shows the result and the ways to go on. Returns the index of the booster that the player takes to play on.
    pub(super) fn card_ui(
        &self,
        ui: &mut Ui,
        level: &Level,
        position: &Position,
        game: &Game,
        cx: &mut UiContext,
    ) -> Option<usize> {
        let card = ui.max_rect().shrink2(vec2(10.0, 3.0));
        ui.painter().rect(card, 10, colors(ui).panel, Stroke::new(1.5, self.color), StrokeKind::Inside);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card.shrink2(vec2(12.0, 5.0))));
        ui.spacing_mut().item_spacing.y = 3.0;
        let is_won = position.outcome == Outcome::Won;
        ui.horizontal(|ui| {
            if is_won && !level.stars.is_empty() {
                stars_ui(ui, level, position.score, 24.0);
            }
            ui.label(format!("Score {}", thousands(position.score)));
            if let Some(action) = &self.loser {
                let cause = format!(
                    "{} lost the level {}.",
                    capitalized(&action.subject(level)),
                    action.occasion(level)
                );
                ui.add(Label::new(cause).truncate());
            }
        });
        let mut taken = None;
        ui.horizontal(|ui| {
            let boosters = level.rules.boosters.iter().enumerate();
            for (index, booster) in
                boosters.filter(|(_, it)| game.is_legal(&Move::Booster(it.name, Aim::None)))
            {
                if primary_button(ui, format!("Play on with {}", level.booster_title(booster))).clicked() {
                    taken = Some(index);
                }
            }
            let next = "Play the next level";
            if cx.status.pack.has_next
                && if is_won { primary_button(ui, next) } else { ui.button(next) }.clicked()
            {
                cx.commands.push(Command::Pack(PackCommand::Next));
            }
            for (name, command) in [
                ("Play again", Command::Restart),
                ("Try another deal", Command::Match3(Match3Command::NewSeed)),
            ] {
                cx.commands.extend(ui.button(name).clicked().then_some(command));
            }
        });
        taken
    }
}
