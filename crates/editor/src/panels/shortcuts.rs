//! The dialog that lists every shortcut and gesture.

use egui::{Align, Context, Frame, Id, Label, Layout, Modal, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::commands::menus::MENUS;
use crate::context::UiContext;
use crate::widgets::{icon_button, section_ui};
use crate::workspace::{Dialog, Workspace};

const GESTURES: [(&str, &[(&str, &str)]); 2] = [
    (
        "Pointer",
        &[
            ("Erase, or cross", "Right-drag"),
            ("Pick", "Alt+click"),
            ("Zoom", "Wheel"),
            ("Pan", "Middle-drag, Space+drag"),
            ("Choose from the palette", "1 to 9"),
            ("Choose a booster", "1 to 9"),
        ],
    ),
    (
        "Cell cursor",
        &[
            ("Move", "Arrows"),
            ("Click", "Enter, Space"),
            ("Drag, swap or link", "Shift+arrows"),
            ("Right-click", "Backspace"),
            ("Alt-click", "Alt+Enter"),
            ("Leave the board", "Escape, Tab"),
        ],
    ),
];

/// A title, and its rows of action and keys.
type ShortcutSection = (&'static str, Vec<(&'static str, String)>);

pub(crate) struct ShortcutList;

impl Dialog for ShortcutList {
    fn show(&mut self, ctx: &Context, _workspace: &mut Workspace, _cx: &mut UiContext) -> Option<bool> {
        (!shortcuts_ui(ctx)).then_some(false)
    }
}

/// Draws the dialog, and returns whether it stays open.
fn shortcuts_ui(ctx: &Context) -> bool {
    let room = ctx.content_rect().size();
    let frame = Frame::popup(&ctx.global_style()).inner_margin(16);
    let shown = Modal::new(Id::unique("shortcuts")).frame(frame).show(ctx, |ui| {
        ui.set_width((room.x - 80.0).min(1160.0));
        let close = ui.horizontal(|ui| {
            ui.heading("Shortcuts and gestures");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                icon_button(ui, Icon::X, "Close", false)
            })
            .inner
        });
        let sections = sections(ctx);
        let count = (ui.available_width() / 280.0) as usize;
        ScrollArea::vertical().max_height(room.y - 110.0).min_scrolled_height(room.y - 110.0).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing = [28.0, 2.0].into();
                ui.spacing_mut().interact_size.y = 18.0;
                ui.columns(count.max(1), |columns| {
                    for section in &sections {
                        let shortest = columns.iter_mut().min_by_key(|column| column.cursor().top() as i32);
                        shortest.into_iter().for_each(|column| rows_ui(column, section));
                    }
                });
            },
        );
        close.inner.clicked()
    });
    !shown.inner && !shown.should_close()
}

fn sections(ctx: &Context) -> Vec<ShortcutSection> {
    let menus = MENUS.iter().map(|menu| {
        let keyed = menu.commands().filter(|(_, command)| command.info().shortcut.is_some());
        (menu.title, keyed.map(|(_, command)| (command.info().name, command.shortcut_text(ctx))).collect())
    });
    let gestures =
        GESTURES.map(|(title, rows)| (title, rows.iter().map(|&(name, keys)| (name, keys.into())).collect()));
    menus.chain(gestures).collect()
}

fn rows_ui(ui: &mut Ui, (title, rows): &ShortcutSection) {
    section_ui(ui, title);
    for (name, keys) in rows {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(RichText::new(name.trim_end_matches('…')).size(13.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(keys).small().weak()).truncate());
            });
        });
    }
    ui.add_space(6.0);
}
