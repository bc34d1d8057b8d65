//! The pack's table out to a CSV file, and back in with a preview.

use std::path::Path;

use cluefall_project::pack::OpenPack;
use cluefall_project::sheet::{Amendments, write_table};
use cluefall_project::{Documents, disk};
use egui::{Context, ScrollArea, Ui};

use super::words::levels;
use crate::filing::Filing;
use crate::path_dialog::{Answer, PathDialog};
use crate::prompts::{answer_ui, ask_for_path, default_ui, wide_modal};
use crate::widgets::{CHANGE_HEIGHT, change_ui};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Request {
    Export,
    Import,
}

#[derive(Default)]
pub(super) struct Sheet {
    pub request: Option<Request>,
    picker: Option<PathDialog>,
    preview: Option<Amendments>,
}

impl Sheet {
    pub(super) fn is_asking(&self) -> bool {
        self.request.is_some() || self.preview.is_some()
    }

    pub(super) fn ui(
        &mut self,
        ctx: &Context,
        pack: &mut OpenPack,
        documents: &mut Documents,
        filing: &mut Filing,
    ) {
        if let Some(request) = self.request {
            self.picker.get_or_insert_with(|| picker_for(request, pack, filing));
            if let Some(Answer::Path(path)) = ask_for_path(ctx, &mut self.picker) {
                self.take_path(request, &path, pack, filing);
            }
            self.request.take_if(|_| self.picker.is_none());
        }
        let Some(preview) = self.preview.take() else { return };
        match wide_modal(ctx, "sheet preview", 720.0, |ui| preview_ui(ui, &preview, pack)) {
            Some(true) => {
                let settings = preview.changes.iter().filter_map(|change| {
                    Some((
                        pack.row(change.index)?.key,
                        change.column.setting_in(preview.levels.get(&change.index)?)?,
                    ))
                });
                let settings: Vec<_> = settings.collect();
                if !pack.set(documents, "import CSV", settings).is_empty() {
                    filing.show_error(
                        "Some changes were not made",
                        "Their levels' files no longer load.".into(),
                    );
                }
            }
            Some(false) => {}
            None => self.preview = Some(preview),
        }
    }

    fn take_path(&mut self, request: Request, path: &Path, pack: &OpenPack, filing: &mut Filing) {
        filing.remember_folder(path);
        if request == Request::Import {
            return match Amendments::load(pack.pack(), path) {
                Ok(amendments) => self.preview = Some(amendments),
                Err(error) => filing
                    .show_error("The table could not be read", format!("{error}\n\nNothing was changed.")),
            };
        }
        // Without the byte order mark, Excel takes the text for the system's own encoding.
        let text = format!("\u{feff}{}", write_table(pack.pack(), |place| pack.row(place)?.figures));
        if let Err(error) = disk::save(path, text.as_bytes()) {
            filing.show_error("The table could not be saved", error.to_string());
        }
    }
}

fn picker_for(request: Request, pack: &OpenPack, filing: &Filing) -> PathDialog {
    let home = pack.pack().path().parent().filter(|_| pack.has_home());
    let (folder, dialogs) = (home.map_or_else(|| filing.folder(), Into::into), filing.system_dialogs.clone());
    let (mut picker, heading) = match request {
        Request::Export => {
            (PathDialog::new(&folder, Some("levels.csv".into()), dialogs), "Save the table as")
        }
        Request::Import => (PathDialog::for_kind(&folder, "csv", dialogs), "Take changes from a table"),
    };
    picker.heading = heading;
    picker
}

/// Once it is answered, says whether to make the changes.
fn preview_ui(ui: &mut Ui, preview: &Amendments, pack: &OpenPack) -> Option<bool> {
    ui.heading("What the table would change");
    if !preview.ignored.is_empty() {
        ui.weak(format!("Columns that are passed over: {}.", preview.ignored.join(", ")));
    }
    if preview.changes.is_empty() {
        ui.label("Nothing: it says what the pack says.");
        return default_ui(ui, "OK", true).then_some(false);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = (preview.changes.len() as f32 * CHANGE_HEIGHT).min(330.0);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        area.show_rows(ui, CHANGE_HEIGHT, preview.changes.len(), |ui, rows| {
            for change in &preview.changes[rows] {
                let title = pack.row(change.index).map_or("", |row| row.entry.title());
                change_ui(
                    ui,
                    &format!("{title}, {}", change.column.heading()),
                    210.0,
                    &change.old,
                    &change.new,
                );
            }
        });
    });
    ui.weak("They are one undo step, and nothing is saved yet.");
    answer_ui(ui, &format!("Change {}", levels(preview.levels.len())), true)
}
