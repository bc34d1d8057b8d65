//! The dialog that asks which kind of game a new level is.

use cluefall_core::match3::Input;
use cluefall_project::ids::Revision;
use cluefall_project::level::{Puzzle, Sample};
use cluefall_session::open_pack::OpenPack;
use egui::{
    Color32, Context, Key, Label, Modifiers, Rect, RichText, Shape, Stroke, Ui, UiBuilder, Vec2, vec2,
};

use super::presets::{PresetGallery, use_template};
use crate::commands::{Command, DIGITS};
use crate::context::UiContext;
use crate::dialogs::prompts::{confirm_or_cancel_ui, wide_modal};
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::{card, section_ui};
use crate::workspace::{Dialog, Workspace};

const CARD_SIZE: Vec2 = vec2(168.0, 232.0);
const CARD_GAP: f32 = 8.0;
/// The side of a picture's board, in cells.
const SIDE: f32 = 4.0;

/// A kind of level, as the dialog offers it.
struct Kind {
    command: Command,
    title: &'static str,
    summary: &'static str,
    /// The level file that its picture shows.
    picture: &'static str,
    /// The columns and rows that a move goes through in that picture.
    stroke: &'static [(f32, f32)],
}

const KINDS: [Kind; 4] = [
    Kind {
        command: Command::NewMatch3(Input::Swap),
        title: "Swap",
        summary: "Swap two neighbours to line up three.",
        picture: r#"Match3(rules: "plain", colors: {Red: 1}, limit: Moves(1),
            board: ["g b y g", "y g r b", "r r b y", "b y g g"])"#,
        stroke: &[(2.0, 1.0), (2.0, 2.0)],
    },
    Kind {
        command: Command::NewMatch3(Input::Collapse),
        title: "Collapse",
        summary: "Tap a group of one colour to remove it.",
        picture: r#"Match3(rules: "plain", colors: {Red: 1}, limit: Moves(1),
            board: ["y g r r", "g b b y", "b b b y", "r b g g"])"#,
        stroke: &[(1.0, 2.0)],
    },
    Kind {
        command: Command::NewMatch3(Input::Link),
        title: "Link",
        summary: "Drag a path through one colour.",
        picture: r#"Match3(rules: "plain", colors: {Red: 1}, limit: Moves(1),
            board: ["g r y b", "g g g r", "b y g y", "r b g g"])"#,
        stroke: &[(0.0, 0.0), (0.0, 1.0), (2.0, 1.0), (2.0, 3.0), (3.0, 3.0)],
    },
    Kind {
        command: Command::NewNonogram,
        title: "Nonogram",
        summary: "Work out a picture from number clues.",
        picture: r#######"Nonogram(picture: [".#.#.", "#####", "#####", ".###.", "..#.."])"#######,
        stroke: &[],
    },
];

pub(crate) struct NewLevelDialog {
    /// The index of the kind that Enter makes.
    chosen: usize,
    templates: PresetGallery,
    /// Whether Enter takes the pack's default template instead.
    takes_default: bool,
    pictures: [Option<(Puzzle, Revision)>; KINDS.len()],
}

impl NewLevelDialog {
    pub(crate) fn new(pack: Option<&OpenPack>) -> Self {
        let usual = pack.and_then(OpenPack::usual_input).unwrap_or_default();
        let templates = PresetGallery::of_templates(pack);
        let picture = |kind: Kind| Some((Sample::new("", kind.picture).puzzle().ok()?, Revision::fresh()));
        Self {
            chosen: KINDS.iter().position(|kind| kind.command == Command::NewMatch3(usual)).unwrap_or(0),
            pictures: KINDS.map(picture),
            takes_default: templates.default_template().is_some(),
            templates,
        }
    }

    /// Returns whether a digit was pressed, which chooses a kind at once.
    fn read_keys(&mut self, ui: &Ui) -> bool {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        if ui.memory(|memory| memory.focused().is_none()) {
            let moved = (self.chosen + presses(Key::ArrowRight)).saturating_sub(presses(Key::ArrowLeft));
            self.chosen = moved.min(KINDS.len() - 1);
        }
        let digit = DIGITS[..KINDS.len()].iter().position(|&key| presses(key) > 0);
        self.chosen = digit.unwrap_or(self.chosen);
        digit.is_some()
    }

    /// Returns whether the card was clicked.
    fn card_ui(&self, ui: &mut Ui, index: usize, cx: &mut UiContext) -> bool {
        let kind = &KINDS[index];
        let response =
            card(ui, CARD_SIZE, kind.command.info().name, index == self.chosen && !self.takes_default);
        let picture = Rect::from_min_size(response.rect.min, Vec2::splat(CARD_SIZE.x)).shrink(14.0);
        if let Some((puzzle, revision)) = &self.pictures[index] {
            thumbnail_ui(ui, picture, puzzle, *revision, &mut cx.textures);
        }
        paint_move(ui, picture, kind.stroke);
        let text = response.rect.shrink(14.0).with_min_y(picture.bottom() + 6.0);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(text).layout(egui::Layout::default()));
        ui.style_mut().interaction.selectable_labels = false;
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(RichText::new(format!("{}  {}", index + 1, kind.title)).strong());
        ui.add(Label::new(RichText::new(kind.summary).weak()).wrap());
        response.clicked()
    }
}

impl Dialog for NewLevelDialog {
    fn show(&mut self, ctx: &Context, workspace: &mut Workspace, cx: &mut UiContext) -> Option<bool> {
        let width = (CARD_SIZE.x + CARD_GAP) * KINDS.len() as f32 - CARD_GAP;
        let mut template = None;
        let answer = wide_modal(ctx, "new level", width, |ui| {
            ui.heading("Which kind of game is it?");
            let before = self.chosen;
            let mut is_decided = self.read_keys(ui);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = CARD_GAP;
                for index in 0..KINDS.len() {
                    if self.card_ui(ui, index, cx) {
                        self.chosen = index;
                        is_decided = true;
                    }
                }
            });
            self.takes_default &= !is_decided && self.chosen == before;
            if !self.templates.is_empty() {
                section_ui(ui, "Or from one of the pack's templates");
                template = self.templates.ui(ui, self.takes_default, cx).cloned();
            }
            confirm_or_cancel_ui(ui, "Create", true).or((is_decided || template.is_some()).then_some(true))
        });
        match template.as_ref().or(self.templates.default_template().filter(|_| self.takes_default)) {
            _ if answer != Some(true) => {}
            Some(template) => use_template(template, workspace),
            None => cx.commands.push(KINDS[self.chosen].command),
        }
        answer
    }
}

/// Draws a move over a picture: a ring where the finger lands, and a line where it goes.
fn paint_move(ui: &Ui, picture: Rect, cells: &[(f32, f32)]) {
    let cell = picture.width() / (SIDE + 0.5);
    let center =
        |&(x, y): &(f32, f32)| picture.center() + (vec2(x, y) - Vec2::splat((SIDE - 1.0) / 2.0)) * cell;
    let points = Vec::from_iter(cells.iter().map(center));
    let Some((&first, &last)) = points.first().zip(points.last()) else { return };
    for (width, color) in [(6.0, Color32::from_black_alpha(160)), (3.0, Color32::WHITE)] {
        let stroke = Stroke::new(width, color);
        ui.painter().add(Shape::line(points.clone(), stroke));
        ui.painter().circle_stroke(first, cell * 0.42, stroke);
        ui.painter().circle_filled(last, width / 2.0 + 3.0, color);
    }
}
