//! Where each panel goes.

use egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};

use super::Editor;
use crate::command::{Mode, Place};
use crate::desk::{Desk, Slot};
use crate::outside::banner_ui;
use crate::panels::{History, MenuBar, ToolBar};
use crate::scene::Scene;
use crate::theme;

impl Editor {
    pub(super) fn layout_ui(&mut self, ui: &mut Ui) {
        let Self { documents, packing, desks, palettes, scene, dock, welcome, filing, memory, focus, .. } =
            self;
        let (panel, stage) = (theme::panel_frame(ui), Frame::new().fill(theme::colors(ui).stage));
        focus.enter(ui, Place::Menus);
        Panel::top("menu").frame(panel.inner_margin(6)).show(ui, |ui| MenuBar.ui(ui, scene));
        if packing.table_ui(ui, documents, scene) {
            return;
        }
        let has_levels = packing.pack().is_some() || !documents.all().is_empty();
        if has_levels && !(memory.hides_levels && scene.status.has_document) {
            let width = if packing.pack().is_some() { 208.0 } else { 184.0 };
            let list = Panel::left("levels").resizable(false).exact_size(width).frame(panel.inner_margin(8));
            list.show(ui, |ui| {
                theme::scroll_in_margin(ui);
                packing.list_ui(ui, documents, desks, scene);
            });
        }
        banner_ui(ui, documents, filing);
        let front = documents.current().and_then(|document| desks.get(&document.id()));
        scene.textures.look = front.map(Desk::look).unwrap_or_default();
        let Some((desk, document)) =
            documents.current_mut().and_then(|document| Some((desks.get_mut(&document.id())?, document)))
        else {
            match self.auditor.as_mut().filter(|_| self.shows_audit) {
                Some(auditor) => auditor.ui(ui, scene),
                None => _ = CentralPanel::no_frame().frame(stage).show(ui, |ui| welcome.ui(ui, scene)),
            }
            return;
        };
        desk.advance(ui.ctx(), document, scene);
        let tally = desk.tally();
        let mut slot_ui = |ui: &mut Ui, slot, scene: &mut Scene| match slot {
            Slot::Curve => packing.curve_ui(ui, document.id(), scene),
            Slot::History => History(document, packing.pack()).ui(ui, scene),
            _ => desk.ui(ui, slot, document, palettes, scene),
        };
        if !memory.hides_inspector {
            focus.enter(ui, Place::Inspector);
            Panel::right("inspector").resizable(false).exact_size(280.0).frame(panel).show(ui, |ui| {
                theme::scroll_in_margin(ui);
                slot_ui(ui, Slot::Inspector, scene);
            });
        }
        focus.enter(ui, Place::Tabs);
        dock.ui(ui, tally, scene, &mut slot_ui);
        focus.enter(ui, Place::Side);
        Panel::left("side").resizable(false).exact_size(198.0).frame(panel).show(ui, |ui| {
            theme::scroll_in_margin(ui);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| slot_ui(ui, Slot::Side, scene));
        });
        if scene.mode == Mode::Paint {
            Panel::top("tool bar").frame(panel.inner_margin(4)).show(ui, |ui| ToolBar.ui(ui, scene));
        }
        CentralPanel::no_frame().frame(stage).show(ui, |ui| slot_ui(ui, Slot::Board, scene));

        // A stroke, a drag or a spell of typing is one undo step.
        let is_keyed_stroke = scene.mode == Mode::Paint && desk.is_mid_stroke();
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() && !is_keyed_stroke {
            document.finish_step();
        }
    }
}
