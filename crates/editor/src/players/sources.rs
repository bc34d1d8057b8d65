//! The pages for what is kept out of a level's figures: its older versions, other levels, and what was set aside.

use std::sync::Arc;

use cluefall_project::format::{counted, printable};
use cluefall_project::results::{SetAside, VersionResults};
use cluefall_session::open_pack::OpenPack;
use egui::{Label, Ui};

use super::labels;
use crate::commands::Command;
use crate::context::UiContext;
use crate::style::theme::colors;
use crate::widgets::format::name_of_file;
use crate::widgets::page::scroll_ui;
use crate::widgets::{empty_ui, section_ui};

/// The most entries of a list that are drawn.
pub(super) const MAX_LISTED: usize = 200;

/// Says how many of a list's entries were not drawn.
pub(super) fn more_ui(ui: &mut Ui, count: usize) {
    if let more @ 1.. = count.saturating_sub(MAX_LISTED) {
        ui.weak(format!("`cluefall results` lists {more} more."));
    }
}

/// Lists a level's older versions, and returns the one that was clicked.
pub(super) fn older_ui(ui: &mut Ui, older: &[Arc<VersionResults>]) -> Option<Arc<VersionResults>> {
    if older.is_empty() {
        empty_ui(ui, "Once an edit changes how the level plays, its results move here.");
        return None;
    }
    let mut picked = None;
    scroll_ui(ui, |ui| {
        ui.weak("These were played on other versions of the level, and count in none of its figures.");
        picked = versions_ui(ui, &Vec::from_iter(older));
    });
    picked
}

fn versions_ui(ui: &mut Ui, versions: &[&Arc<VersionResults>]) -> Option<Arc<VersionResults>> {
    let mut picked = None;
    ui.spacing_mut().interact_size.y = 18.0;
    for &results in versions.iter().take(MAX_LISTED) {
        ui.horizontal(|ui| {
            let title: String = printable(results.title()).chars().take(32).collect();
            if ui.link(format!("{title}, {}", labels::version(results))).clicked() {
                picked = Some(results.clone());
            }
            let attempts = counted(results.attempts.len(), "attempt");
            ui.add(Label::new(format!("{}, {attempts}", labels::summary(results))).truncate());
        });
    }
    more_ui(ui, versions.len());
    picked
}

/// Says where the results come from, and what in them is not used. Returns the other level that was clicked.
pub(super) fn files_ui(
    ui: &mut Ui,
    pack: Option<&OpenPack>,
    cx: &mut UiContext,
) -> Option<Arc<VersionResults>> {
    let playtest = cx.results.playtest();
    let totals = format!(
        "In all, {} by {}, from {}.",
        counted(playtest.attempts().count(), "attempt"),
        counted(playtest.players, "player"),
        counted(playtest.files.len(), "file")
    );
    ui.horizontal(|ui| {
        cx.button_ui(ui, Command::OpenResults);
        ui.add(Label::new(totals).truncate());
    });
    let playtest = cx.results.playtest();
    let mut picked = None;
    scroll_ui(ui, |ui| {
        ui.weak(match cx.results.folder() {
            Some(folder) => {
                format!("They are kept in {}. Delete a file there to drop its attempts.", folder.display())
            }
            None => "They are not kept, since these levels are in no folder.".into(),
        });
        if !playtest.unusable.is_empty() || !playtest.set_aside.is_empty() {
            section_ui(ui, "Set aside");
        }
        let unusable =
            playtest.unusable.iter().map(|error| printable(error.to_string().lines().next().unwrap_or("")));
        let in_brief =
            |it: &SetAside| SetAside { file: name_of_file(&it.file).into(), ..it.clone() }.to_string();
        for text in unusable.chain(playtest.set_aside.iter().map(in_brief)).take(MAX_LISTED) {
            ui.colored_label(colors(ui).bad, text);
        }
        more_ui(ui, playtest.unusable.len() + playtest.set_aside.len());
        let outside = pack.map(|pack| playtest.outside(pack.pack())).unwrap_or_default();
        if !outside.is_empty() {
            section_ui(ui, "Levels that the pack lacks");
            picked = versions_ui(ui, &outside);
        }
    });
    picked
}
