//! The first screen: a new level, a file, or a sample.

use cluefall_project::ids::Revision;
use cluefall_project::level::{Puzzle, Sample, SampleError};
use cluefall_project::storage::is_log_file;
use egui::{Button, Frame, Label, Margin, Rect, RichText, ScrollArea, Ui, Vec2, vec2};

use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::style::theme;
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::{card, section_ui};

const CARD_SIZE: Vec2 = vec2(176.0, 200.0);
/// The folder of the samples that each show one mechanic.
const MECHANICS_FOLDER: &str = "mechanics/";

/// The screen that shows while no level is selected.
pub(crate) struct WelcomeScreen {
    samples: Vec<SampleCard>,
    pub logs: Vec<Sample>,
}

/// A sample level on the welcome screen.
struct SampleCard {
    file_name: &'static str,
    title: String,
    puzzle: Result<Puzzle, SampleError>,
    revision: Revision,
}

impl WelcomeScreen {
    pub(crate) fn new(samples: &[Sample]) -> Self {
        let sample_card = |sample: &Sample| {
            let puzzle = sample.puzzle();
            let name = puzzle.iter().map(|puzzle| puzzle.meta().name.as_str()).find(|name| !name.is_empty());
            SampleCard {
                file_name: sample.file_name(),
                title: name.unwrap_or(sample.file_name()).into(),
                puzzle,
                revision: Revision::fresh(),
            }
        };
        let others = samples.iter().filter(|sample| !sample.is_pack());
        let (logs, levels): (Vec<Sample>, _) =
            others.partition(|sample| is_log_file(sample.file_name().as_ref()));
        Self { samples: levels.iter().map(sample_card).collect(), logs }
    }

    pub(crate) fn sample(&self, index: usize) -> Result<Puzzle, SampleError> {
        self.samples[index].puzzle.clone()
    }

    pub(crate) fn file_name(&self, index: usize) -> &'static str {
        self.samples[index].file_name
    }

    pub(crate) fn ui(&self, ui: &mut Ui, cx: &mut UiContext) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(64, 40)).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let (rect, _) = ui.allocate_exact_size(Vec2::splat(68.0), egui::Sense::hover());
                    let icon = cx.textures.picture(ui.ctx(), "app icon", 68.0, 1.0, cluefall_art::app_icon);
                    icon.paint_within(ui.painter(), rect);
                    ui.add_space(8.0);
                    ui.vertical(|ui| {
                        ui.label(RichText::new("Cluefall").size(34.0));
                        ui.weak("Paint a match-3 level or a nonogram, play it, step through it, and see how hard it is.");
                    });
                });
                ui.add_space(14.0);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().button_padding = vec2(16.0, 9.0);
                    cx.button_ui(ui, Command::New);
                    cx.button_ui(ui, Command::NewNonogram);
                    cx.button_ui(ui, Command::Pack(PackCommand::New));
                    cx.button_ui(ui, Command::Open);
                    cx.button_ui(ui, Command::ImportPicture);
                    ui.end_row();
                    cx.button_ui(ui, Command::OpenLog);
                    if !self.logs.is_empty() {
                        ui.weak("or try one:");
                    }
                    for (index, log) in self.logs.iter().enumerate() {
                        cx.control_ui(ui, Command::OpenSampleLog(index), |ui| ui.link(log.file_name()));
                    }
                });
                if !cx.recent.is_empty() {
                    ui.add_space(14.0);
                    section_ui(ui, "Recent");
                    ui.horizontal_wrapped(|ui| recent_ui(ui, cx));
                }
                self.samples_ui(ui, "Start from a sample", false, cx);
                self.samples_ui(ui, "Try a mechanic", true, cx);
            });
        });
    }

    fn samples_ui(&self, ui: &mut Ui, title: &str, of_mechanics: bool, cx: &mut UiContext) {
        let is_listed =
            |(_, it): &(usize, &SampleCard)| it.file_name.starts_with(MECHANICS_FOLDER) == of_mechanics;
        let mut cards = self.samples.iter().enumerate().filter(is_listed).peekable();
        if cards.peek().is_some() {
            ui.add_space(14.0);
            section_ui(ui, title);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(12.0);
                cards.for_each(|(index, sample_card)| sample_card.ui(ui, index, cx));
            });
        }
    }
}

impl SampleCard {
    fn ui(&self, ui: &mut Ui, index: usize, cx: &mut UiContext) {
        let response = card(ui, CARD_SIZE, &format!("Sample {}", self.title), false);
        let picture = Rect::from_min_size(response.rect.min, Vec2::splat(CARD_SIZE.x)).shrink(10.0);
        if let Ok(puzzle) = &self.puzzle {
            thumbnail_ui(ui, picture, puzzle, self.revision, &mut cx.textures);
        }
        ui.place(response.rect.shrink(6.0).with_min_y(picture.bottom()), Label::new(&self.title).truncate());
        if response.clicked() {
            cx.commands.push(Command::OpenSample(index));
        }
    }
}

fn recent_ui(ui: &mut Ui, cx: &mut UiContext) {
    for (index, path) in cx.recent.iter().enumerate() {
        let command = Command::Recent(Some(index));
        let title = cx.title(command);
        let button = ui.add(Button::new((theme::icon(command.info().icon), title.as_str())));
        if button
            .accessible_name(format!("Recent: {title}"))
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            cx.commands.push(command);
        }
    }
}
