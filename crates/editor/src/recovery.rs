//! Keeping copies of unsaved work, and the offer of what an earlier editor left.

use std::path::Path;
use std::time::SystemTime;

use cluefall_project::{Documents, LostPack, LostWork, Recovery, Wake};
use egui::{Context, Label, RichText, ScrollArea, Sense, Ui, Vec2};
use lucide_icons::Icon;

use crate::filing::Filing;
use crate::pack::Packing;
use crate::prompts::{DIALOG_WIDTH, default_ui, dialog};
use crate::textures::Textures;
use crate::theme;
use crate::thumbnail::thumbnail_ui;

const NO_COPIES: &str = "Unsaved work is not being copied";
const PICTURE: Vec2 = Vec2::splat(56.0);

#[derive(Default)]
pub(crate) struct Keeper {
    recovery: Option<Recovery>,
    is_offering: bool,
}

impl Keeper {
    pub(crate) fn open(folder: &Path, wake: Wake, filing: &mut Filing) -> Self {
        let recovery = Recovery::open(folder, wake);
        let recovery = recovery.map_err(|error| warn(filing, &format!("{}: {error}", folder.display()))).ok();
        let has_found = |it: &Recovery| !it.lost().is_empty() || !it.lost_packs().is_empty();
        Self { is_offering: recovery.as_ref().is_some_and(has_found), recovery }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.is_offering
    }

    pub(crate) fn ui(
        &mut self,
        ctx: &Context,
        documents: &mut Documents,
        packing: &mut Packing,
        filing: &mut Filing,
        textures: &mut Textures,
    ) {
        let Some(recovery) = &mut self.recovery else { return };
        if self.is_offering && !filing.is_asking() && !packing.is_asking() {
            let offer = dialog(ctx, "recovery", DIALOG_WIDTH, |ui| {
                offer_ui(ui, recovery, documents, packing, textures)
            });
            if offer.inner || offer.should_close() {
                self.is_offering = false;
                ctx.request_repaint();
            }
        }
        // What is unsaved when the designer quits has been given up.
        recovery.follow(if filing.has_quit() { &[] } else { documents.all() });
        recovery.follow_pack(packing.pack().filter(|_| !filing.has_quit()));
        if let Some(cause) = recovery.take_failure() {
            warn(filing, &cause);
            ctx.request_repaint();
        }
    }
}

fn warn(filing: &mut Filing, cause: &str) {
    filing.report(
        NO_COPIES,
        format!("{cause}\n\nSaving still works, but a crash would lose what is not saved."),
    );
}

/// Says whether the offer has been answered.
fn offer_ui(
    ui: &mut Ui,
    recovery: &mut Recovery,
    documents: &mut Documents,
    packing: &mut Packing,
    textures: &mut Textures,
) -> bool {
    ui.heading("Restore your unsaved work?");
    ui.weak("Cluefall ended before this was saved. Restoring it changes no file until you save.");
    ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]).show(ui, |ui| {
        recovery.lost_packs().iter().for_each(|pack| pack_ui(ui, pack));
        recovery.lost().iter().for_each(|work| work_ui(ui, work, textures));
    });
    let packs = recovery.lost_packs().iter().filter(|lost| lost.pack().is_ok()).count();
    if packs > 1 {
        ui.weak("Only the first pack opens now. The others are offered again next time.");
    }
    let can_restore = packs > 0 || recovery.lost().iter().any(|work| work.document.is_ok());
    let answered = ui.horizontal(|ui| {
        if default_ui(ui, "Restore", can_restore) {
            packing.restore(recovery, documents);
        } else if ui.button("Ask me next time").clicked() {
        } else if ui.button("Discard").on_hover_text("This cannot be undone.").clicked() {
            recovery.discard();
        } else {
            return false;
        }
        true
    });
    answered.inner
}

fn pack_ui(ui: &mut Ui, lost: &LostPack) {
    let pack = match lost.pack() {
        Ok(pack) => pack,
        Err(cause) => return unreadable_ui(ui, cause),
    };
    ui.horizontal(|ui| {
        ui.add_sized(PICTURE, Label::new(theme::icon(Icon::Package).size(36.0).weak()));
        let title = format!("The pack {}: its order, bands and settings", pack.title());
        caption_ui(ui, title, Some(pack.path()).filter(|path| path.is_absolute()), lost.time);
    });
}

fn work_ui(ui: &mut Ui, work: &LostWork, textures: &mut Textures) {
    let document = match &work.document {
        Ok(document) => document,
        Err(cause) => return unreadable_ui(ui, cause),
    };
    ui.horizontal(|ui| {
        let (picture, _) = ui.allocate_exact_size(PICTURE, Sense::hover());
        thumbnail_ui(ui, picture, document.puzzle(), document.revision(), textures);
        caption_ui(ui, document.title(), document.path(), work.time);
    });
}

fn unreadable_ui(ui: &mut Ui, cause: &str) {
    ui.label("This copy cannot be restored, but a text editor can open it:");
    ui.add(Label::new(RichText::new(cause).monospace()).selectable(true));
}

fn caption_ui(ui: &mut Ui, title: String, file: Option<&Path>, time: SystemTime) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(Label::new(title).truncate());
        let file = file.map_or("No file yet".into(), |path| path.display().to_string());
        let age = ago(time.elapsed().unwrap_or_default().as_secs());
        for line in [file, format!("Last edited {age}")] {
            ui.add(Label::new(RichText::new(line).small().weak()).truncate());
        }
    });
}

fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().map(|(length, unit)| (seconds / length, unit)).find(|&(count, _)| count > 0) {
        None => "just now".into(),
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
    }
}
