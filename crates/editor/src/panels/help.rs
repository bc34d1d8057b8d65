//! The Help menu's dialogs: the reference of the game's mechanics, and About.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Element, Level};
use egui::{Context, Label, RichText, ScrollArea, TextEdit, Ui};

use crate::context::UiContext;
use crate::dialogs::prompts::{default_button_ui, modal};
use crate::match3::mechanics::offers_element;
use crate::match3::render::sprites::icon_ui;
use crate::widgets::format::capitalized;
use crate::workspace::{Dialog, DialogStack, Workspace};

pub(crate) fn show_about(dialogs: &mut DialogStack) {
    let about_ui = |ui: &mut Ui, _: &Workspace| {
        ui.heading(concat!("Cluefall ", env!("CARGO_PKG_VERSION")));
        ui.label("A level editor and simulator for match-3 and nonogram puzzles.");
        ui.weak(concat!("Licence: ", env!("CARGO_PKG_LICENSE"), "."));
        ui.weak("A release has the manual in its folder docs, and the licences of its libraries in THIRD-PARTY-NOTICES.txt.");
        default_button_ui(ui, "OK", true).then_some(None::<()>)
    };
    dialogs.ask("about", about_ui, |_, ()| {});
}

/// Lists what each element of the current level's rules does.
#[derive(Default)]
pub(crate) struct MechanicsReference {
    search: String,
}

impl Dialog for MechanicsReference {
    fn show(&mut self, ctx: &Context, workspace: &mut Workspace, cx: &mut UiContext) -> Option<bool> {
        let Some(level) = workspace.documents.current().and_then(|it| it.puzzle().match3()) else {
            return Some(false);
        };
        modal(ctx, "mechanics reference", |ui| {
            ui.heading("The mechanics of this game");
            let field = TextEdit::singleline(&mut self.search).hint_text("Search").margin(4);
            ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search the mechanics");
            let height = (ctx.content_rect().height() - 240.0).max(120.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
                ui,
                |ui| {
                    ui.set_max_width(ui.available_width() - 10.0);
                    level.rules.elements.iter().for_each(|element| self.entry_ui(ui, level, element, cx));
                },
            );
            default_button_ui(ui, "Close", true).then_some(false)
        })
    }
}

impl MechanicsReference {
    fn entry_ui(&self, ui: &mut Ui, level: &Level, element: &Element, cx: &mut UiContext) {
        let (title, sentence) = (capitalized(&element.shown_title()), level.rules.explain_element(element));
        let is_sought =
            format!("{title} {sentence}").to_lowercase().contains(&self.search.trim().to_lowercase());
        if is_sought && offers_element(&cx.textures.config, element.name) {
            ui.horizontal_top(|ui| {
                icon_ui(ui, &mut cx.textures, Sprite::icon(element), 44.0);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.strong(title);
                    ui.add(Label::new(RichText::new(sentence).weak()).wrap());
                });
            });
        }
    }
}
