//! An element's page: its sentence, its form, and renaming and deleting it.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Element, Name, built_in};
use cluefall_files::game::GameConfig;
use cluefall_project::level::uses_element;
use cluefall_session::match3::{
    RulesDraft, delete_element, read_new_name, reconcile, rename_element, set_element, users_in_rules,
};
use cluefall_session::open_pack::ElementUser;
use egui::{Align, Label, Layout, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::fields::{Fields, field_ui};
use super::name_field::NameField;
use super::{appearance, effects, traits};
use crate::dialogs::prompts::{Choice, choices_ui};
use crate::match3::mechanics::own_name_of_element;
use crate::match3::render::sprites::icon_ui;
use crate::widgets::format::{capitalized, counted};
use crate::widgets::{icon_button, note_ui, section_ui};
use crate::workspace::Workspace;

/// The height of the picture and the sentence, which keeps the form still as the sentence changes.
const HEADER_HEIGHT: f32 = 92.0;

const NOT_RENAMED: &str = "The element was not renamed";

#[derive(Default)]
pub(super) struct ElementPage {
    pub name_field: NameField,
}

impl ElementPage {
    /// Draws the page, and makes its changes. Returns the element's new name if it was renamed.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        name: Name,
        draft: &mut RulesDraft,
        workspace: &mut Workspace,
        users: &[ElementUser],
        fields: &mut Fields<'_>,
    ) -> Option<Name> {
        let before = fields.level.rules.element(name)?;
        let mut element = Element::clone(before);
        let is_deleted = header_ui(ui, before, fields);
        ui.separator();
        let mut new_name = None;
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            if name == built_in::PIECE {
                ui.weak(
                    "The plain piece that spawners deal cannot be changed. Start a new mechanic from it.",
                );
                return;
            }
            field_ui(ui, "Name", |ui| new_name = self.name_ui(ui, name, fields));
            kinship_ui(ui, before, fields);
            appearance::ui(ui, &mut element, workspace, fields);
            traits::ui(ui, &mut element, fields);
            effects::triggers_ui(ui, &mut element, fields);
            words_ui(ui, &mut element, fields);
        });
        if element != **before {
            reconcile(before, &mut element);
            let document = workspace.documents.current_mut()?;
            draft.edit(document, &format!("change {name}"), |level| set_element(level, element));
        }
        if is_deleted {
            delete(name, &fields.title(name), draft, workspace, users);
        }
        new_name.filter(|&new| rename(name, new, draft, workspace, users))
    }

    /// Draws the name's field. Returns a new name once it is entered.
    fn name_ui(&mut self, ui: &mut Ui, name: Name, fields: &Fields<'_>) -> Option<Name> {
        if built_in::is_built_in(name) {
            ui.label(name.words());
            note_ui(ui, "Built in, so it keeps its name.");
            return None;
        }
        self.name_field.ui(ui, "Element name", name, |text| read_new_name(fields.level, name, text))
    }
}

/// Draws the picture, the title and the sentence. Returns whether Delete was clicked.
fn header_ui(ui: &mut Ui, element: &Element, fields: &mut Fields<'_>) -> bool {
    let mut is_deleted = false;
    ui.horizontal_top(|ui| {
        ui.set_min_height(HEADER_HEIGHT);
        icon_ui(ui, fields.textures, Sprite::icon(element), 72.0);
        ui.add_space(6.0);
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if !built_in::is_built_in(element.name) {
                        let delete = icon_button(ui, Icon::Trash2, "Delete this element", false);
                        is_deleted = delete.on_hover_text("Delete this element").clicked();
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(
                            Label::new(RichText::new(capitalized(&fields.title(element.name))).heading())
                                .truncate(),
                        );
                    });
                });
            });
            ScrollArea::vertical().id_salt("sentence").max_height(110.0).show(ui, |ui| {
                ui.add(Label::new(fields.level.rules.explain_element(element)).wrap());
            });
        });
    });
    is_deleted
}

/// Says which element this one follows, and which follow it, since a change then reaches more than one.
fn kinship_ui(ui: &mut Ui, element: &Element, fields: &Fields<'_>) {
    let title = |name| fields.title(name);
    let base = element.extends.filter(|&base| base != built_in::PIECE);
    let followers = fields.element_names(|it| it.extends == Some(element.name));
    let followers: Vec<String> = followers.into_iter().map(title).collect();
    let notes = [
        base.map(|base| format!("It follows changes to the {}.", title(base))),
        (!followers.is_empty()).then(|| format!("These follow changes to it: {}.", followers.join(", "))),
    ];
    notes.into_iter().flatten().for_each(|note| field_ui(ui, "", |ui| note_ui(ui, note)));
}

fn words_ui(ui: &mut Ui, element: &mut Element, fields: &mut Fields<'_>) {
    section_ui(ui, "Words");
    let usual_title = element.name.words();
    let usual_plural = element.shown_title() + "s";
    for (title, text, hint) in
        [("Title", &mut element.title, usual_title), ("Plural", &mut element.plural, usual_plural)]
    {
        field_ui(ui, title, |ui| {
            ui.add(TextEdit::singleline(text).hint_text(hint).margin(4).desired_width(200.0))
                .accessible_name(title);
        });
    }
    if let Some(own) = own_name_of_element(&fields.textures.config, fields.level, element.name) {
        field_ui(ui, "", |ui| {
            note_ui(ui, format!("The Game file calls it {own}, which is shown in place of the title."))
        });
    }
    field_ui(ui, "Notes", |ui| {
        let field = TextEdit::multiline(&mut element.notes).desired_rows(2).margin(4);
        ui.add(field.desired_width(ui.available_width() - 16.0)).accessible_name("Element notes");
    });
    traits::groups_ui(ui, element, fields);
}

/// Deletes an element, or says what still uses it.
fn delete(name: Name, title: &str, draft: &mut RulesDraft, workspace: &mut Workspace, users: &[ElementUser]) {
    let Some(document) = workspace.documents.current_mut() else { return };
    let pack = workspace.pack.as_ref();
    let file = pack.and_then(|pack| pack.file_against_change(document, |rules| delete_element(rules, name)));
    let Some(level) = draft.level(document) else { return };
    let mut names = users_in_rules(&level.rules, name);
    let is_given = level.given_items().any(|item| item.element == name);
    if is_given || (names.is_empty() && uses_element(level, name)) {
        names.push("this level".into());
    }
    names.extend(
        users.iter().filter(|user| user.shares_rules).map(|user| format!("the level {}", user.title)),
    );
    names.extend(file.map(|file| format!("{}, which extends these rules", file.display())));
    if names.is_empty() {
        return draft
            .edit(document, &format!("delete {name}"), |level| delete_element(&mut level.rules, name));
    }
    let text = format!("The {title} is used by:\n\n{}", names.join("\n"));
    workspace.dialogs.show_error("The element was not deleted", text);
}

/// Renames an element, and returns whether that is done. If other files name it, it first asks to save them all.
fn rename(
    old: Name,
    new: Name,
    draft: &mut RulesDraft,
    workspace: &mut Workspace,
    users: &[ElementUser],
) -> bool {
    let others = users.iter().filter(|user| user.shares_rules).count();
    let Some(document) = workspace.documents.current_mut() else { return false };
    if let Some(Err(error)) = workspace.pack.as_ref().map(|pack| pack.check_rename(document, old, new)) {
        workspace.dialogs.show_error(NOT_RENAMED, error.to_string());
        return false;
    }
    let id = document.id();
    let config = workspace.pack.as_ref().and_then(|pack| pack.row_of(id)?.pack.game_config.as_deref());
    let is_in_game = config.is_some_and(|it| it.game().names_element(old));
    let is_old_kept = users.iter().any(|user| !user.shares_rules && !user.is_edited);
    if others == 0 && !is_in_game {
        draft.edit(document, &format!("rename {old}"), |level| rename_element(level, old, new));
        return true;
    }
    if draft.is_waiting(document) {
        workspace.notice.show("Mend or discard the change that is not applied, and then rename.".into());
        return false;
    }
    let question_ui = move |ui: &mut Ui, _: &Workspace| {
        ui.heading(format!("Rename {old} to {new} in every file"));
        let levels = (others > 0).then(|| counted(others, "other level"));
        let files: Vec<String> =
            levels.into_iter().chain(is_in_game.then(|| "the Game file".into())).collect();
        ui.label(format!(
            "It is also named in {}. The files must agree, so they are all saved now, with this level and its rules.",
            files.join(" and ")
        ));
        choices_ui(ui, &[Choice::new("Rename and save", ())])
    };
    workspace.dialogs.ask("rename element", question_ui, move |workspace, ()| {
        let Some(pack) = &mut workspace.pack else { return };
        let ids = match pack.rename_element(&mut workspace.documents, id, old, new) {
            Ok(ids) => ids,
            Err(error) => {
                return workspace.dialogs.show_error(NOT_RENAMED, error.to_string());
            }
        };
        let rename_keys = move |game: &mut GameConfig| game.rename_element(old, new, is_old_kept);
        workspace.save_rules_with_levels(ids, move |workspace| {
            if is_in_game {
                workspace.edit_game_file(rename_keys);
            }
        });
    });
    false
}
