//! The fields for how an element looks: its picture, its tint, and the studio's own PNG.

use cluefall_art::match3::{Sprite, picture_names};
use cluefall_core::match3::{Element, Item, Name};
use cluefall_files::game::{Appearance, ElementKey};
use egui::{Color32, Popup, ScrollArea, Ui, Vec2};
use lucide_icons::Icon;

use super::fields::{Fields, field_ui};
use crate::dialogs::path_dialog::PathDialog;
use crate::style::textures::Textures;
use crate::style::theme::colors;
use crate::widgets::{card, icon_button, named_button};
use crate::workspace::Workspace;

const TINTS: [(&str, &str); 8] = [
    ("red", "#e8504a"),
    ("orange", "#f2953a"),
    ("yellow", "#f0d040"),
    ("green", "#58c060"),
    ("teal", "#38c0c0"),
    ("blue", "#4f86ec"),
    ("violet", "#a468e8"),
    ("grey", "#9aa0b0"),
];

pub(super) fn ui(ui: &mut Ui, element: &mut Element, workspace: &mut Workspace, fields: &mut Fields<'_>) {
    field_ui(ui, "Picture", |ui| gallery_ui(ui, &mut element.picture, fields.textures));
    field_ui(ui, "Tint", |ui| tint_ui(ui, &mut element.tint));
    fields.flaws_ui(ui, Some(element.name), "tint", None);
    own_picture_ui(ui, element, workspace);
}

/// Draws the button that opens the built-in pictures.
pub(super) fn gallery_ui(ui: &mut Ui, chosen: &mut String, textures: &mut Textures) {
    const SIDE: f32 = 44.0;
    let button = named_button(ui, Icon::Image, "Choose a picture");
    let pictures: Vec<&str> = picture_names().collect();
    Popup::menu(&button).show(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            for row in pictures.chunks(12) {
                ui.horizontal(|ui| {
                    for &picture in row {
                        let words = picture.replace('_', " ");
                        let entry =
                            card(ui, Vec2::splat(SIDE), &format!("Picture {words}"), chosen == picture);
                        let mut shown = Element::new(Name::new("gallery"));
                        shown.picture = picture.into();
                        // The gallery shows the built-in art, whatever the Game file has for this element.
                        let sprite = Sprite::icon(&shown);
                        let texture =
                            textures.picture(ui.ctx(), ("gallery", picture), SIDE - 6.0, 1.0, || {
                                sprite.drawing()
                            });
                        texture.paint_within(ui.painter(), entry.rect);
                        if entry.on_hover_text(words).clicked() {
                            *chosen = picture.into();
                        }
                    }
                });
            }
        });
    });
}

fn tint_ui(ui: &mut Ui, tint: &mut String) {
    ui.spacing_mut().item_spacing.x = 1.0;
    if icon_button(ui, Icon::Ban, "No tint", tint.is_empty())
        .on_hover_text("The picture's own colours")
        .clicked()
    {
        tint.clear();
    }
    for (name, hex) in TINTS {
        let swatch = card(ui, Vec2::splat(24.0), &format!("Tint {name}"), tint == hex);
        ui.painter().circle_filled(swatch.rect.center(), 7.5, Color32::from_hex(hex).unwrap_or_default());
        if swatch.on_hover_text(format!("Tint it {name}")).clicked() {
            *tint = hex.into();
        }
    }
    let [red, green, blue, _] = Color32::from_hex(tint).unwrap_or(colors(ui).control).to_array();
    let mut rgb = [red, green, blue];
    if ui
        .color_edit_button_srgb(&mut rgb)
        .accessible_name("Any tint")
        .on_hover_text("Any other tint")
        .changed()
    {
        *tint = format!("#{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2]);
    }
}

/// Draws the PNG that the pack's Game file gives the element, if the level is in a pack that has such a file.
fn own_picture_ui(ui: &mut Ui, element: &Element, workspace: &mut Workspace) {
    let pack = workspace.pack.as_ref().filter(|pack| pack.has_folder());
    let row = pack.zip(workspace.current_id()).and_then(|(pack, id)| pack.row_of(id));
    let Some(config) = row.and_then(|row| row.pack.game_config.clone()) else { return };
    let key = ElementKey::from(Item::new(element.name));
    let own = config.game().things.iter().find(|(other, _)| *other == key).map_or("", |(_, it)| &it.picture);
    let set_picture = move |workspace: &mut Workspace, picture: String| {
        workspace.edit_game_file(|game| {
            if game.things.iter().all(|(other, _)| *other != key) {
                game.things.push((key, Appearance::default()));
            }
            game.things.retain_mut(|(other, appearance)| {
                if *other == key {
                    appearance.picture.clone_from(&picture);
                }
                *other != key || *appearance != Appearance::default()
            });
        });
    };
    field_ui(ui, "Your PNG", |ui| {
        let choose = named_button(ui, Icon::FolderOpen, "Choose a PNG…");
        if choose.on_hover_text("It goes into the pack's Game file, which is saved at once.").clicked() {
            let folder = config.path().parent().unwrap_or(config.path());
            let picker = PathDialog::for_extension(folder, "png", workspace.dialogs.system_dialogs.clone());
            let config = config.clone();
            workspace.dialogs.ask_for_path("Choose a picture", picker, move |workspace, path| {
                set_picture(workspace, config.picture_name(&path));
            });
        }
        if !own.is_empty() {
            ui.label(own);
            if icon_button(ui, Icon::X, "Stop using the PNG", false)
                .on_hover_text("Stop using the PNG")
                .clicked()
            {
                set_picture(workspace, String::new());
            }
            for problem in config.problems().iter().filter(|it| it.message.contains(&format!("{own:?}"))) {
                ui.colored_label(colors(ui).bad, &problem.message);
            }
        }
    });
}
