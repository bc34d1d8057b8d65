//! The first screen: a new level, a file, or a sample.

use cluefall_project::ids::Revision;
use cluefall_project::level::{Puzzle, Sample, SampleError};
use cluefall_project::storage::is_log_file;
use egui::{
    Button, Frame, Label, Layout, Margin, Rect, RichText, ScrollArea, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::style::theme;
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::format::counted;
use crate::widgets::{card, section_ui};

const CARD_SIZE: Vec2 = vec2(176.0, 200.0);
const SET_SIZE: Vec2 = vec2(222.0, 72.0);

/// The samples of one folder.
struct SampleSet {
    folder: &'static str,
    title: &'static str,
    /// What to call one of its levels.
    noun: &'static str,
}

const SETS: [SampleSet; 4] = [
    SampleSet { folder: "", title: "Swap, nonograms", noun: "level" },
    SampleSet { folder: "collapse/", title: "Collapse", noun: "level" },
    SampleSet { folder: "link/", title: "Link", noun: "level" },
    SampleSet { folder: "mechanics/", title: "Try a mechanic", noun: "example" },
];

/// The screen that shows while no level is selected.
pub(crate) struct WelcomeScreen {
    samples: Vec<SampleCard>,
    /// The folder whose samples are listed.
    folder: &'static str,
    pub logs: Vec<Sample>,
}

/// A sample level on the welcome screen.
struct SampleCard {
    file_name: &'static str,
    folder: &'static str,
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
                folder: sample.folder(),
                title: name.unwrap_or(sample.file_name()).into(),
                puzzle,
                revision: Revision::fresh(),
            }
        };
        let others = samples.iter().filter(|sample| !sample.is_pack());
        let (logs, levels): (Vec<Sample>, _) =
            others.partition(|sample| is_log_file(sample.file_name().as_ref()));
        let folder = levels.first().map_or("", |sample| sample.folder());
        Self { samples: levels.iter().map(sample_card).collect(), folder, logs }
    }

    pub(crate) fn sample(&self, index: usize) -> Result<Puzzle, SampleError> {
        self.samples[index].puzzle.clone()
    }

    pub(crate) fn file_name(&self, index: usize) -> &'static str {
        self.samples[index].file_name
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(64, 32)).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let (rect, _) = ui.allocate_exact_size(Vec2::splat(68.0), egui::Sense::hover());
                    let icon = cx.textures.picture(ui.ctx(), "app icon", 68.0, 1.0, cluefall_art::app_icon);
                    icon.paint_within(ui.painter(), rect);
                    ui.add_space(8.0);
                    ui.vertical(|ui| {
                        ui.label(RichText::new("Cluefall").size(34.0));
                        ui.weak("Paint a swap, collapse or link level or a nonogram, play it, step through it, and see how hard it is.");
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
                    cx.button_ui(ui, Command::Pack(PackCommand::Import));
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
                if !self.samples.is_empty() {
                    ui.add_space(14.0);
                    section_ui(ui, "Start from a sample");
                    self.samples_ui(ui, cx);
                }
            });
        });
    }

    /// Draws a tab for each set of samples, and under them the samples of the chosen set.
    fn samples_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(12.0);
            for set in &SETS {
                let members =
                    Vec::from_iter(self.samples.iter().filter(|sample| sample.folder == set.folder));
                if set.ui(ui, &members, set.folder == self.folder, cx) {
                    self.folder = set.folder;
                }
            }
        });
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(12.0);
            let listed = self.samples.iter().enumerate().filter(|(_, sample)| sample.folder == self.folder);
            listed.for_each(|(index, sample)| sample.ui(ui, index, cx));
        });
    }
}

impl SampleSet {
    /// Draws its tab, unless it has no samples. Returns whether that was clicked.
    fn ui(&self, ui: &mut Ui, members: &[&SampleCard], is_chosen: bool, cx: &mut UiContext) -> bool {
        let Some(cover) = members.get(members.len() / 3) else { return false };
        let size = counted(members.len(), self.noun);
        let response = card(ui, SET_SIZE, &format!("{}: {size}", self.title), is_chosen);
        if !is_chosen {
            ui.painter().rect_stroke(
                response.rect,
                theme::RADIUS,
                (1.0, theme::colors(ui).line),
                StrokeKind::Inside,
            );
        }
        let picture = Rect::from_min_size(response.rect.min, Vec2::splat(SET_SIZE.y)).shrink(7.0);
        if let Ok(puzzle) = &cover.puzzle {
            thumbnail_ui(ui, picture, puzzle, cover.revision, &mut cx.textures);
        }
        let text = response.rect.shrink(15.0).with_min_x(picture.right() + 10.0);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(text).layout(Layout::default()));
        ui.style_mut().interaction.selectable_labels = false;
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add(Label::new(RichText::new(self.title).size(15.0).strong()).extend());
        ui.weak(size);
        response.clicked()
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
