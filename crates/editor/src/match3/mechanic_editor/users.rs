//! The levels that use an element.

use cluefall_core::match3::{Level, Name};
use cluefall_project::ids::Revision;
use cluefall_project::level::uses_element;
use cluefall_session::open_pack::ElementUser;
use egui::{Button, RichText, Ui};

use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::match3::mechanics::own_name_of_element;
use crate::style::game_config::ActiveGameConfig;
use crate::style::theme::colors;
use crate::widgets::format::counted;
use crate::widgets::{note_ui, section_ui};
use crate::workspace::Workspace;

const MOST_SHOWN: usize = 50;

/// The levels of the open pack that use an element, found again only when the pack or the level changes.
#[derive(Default)]
pub(super) struct PackUsers {
    found_for: Option<(Revision, Revision, Name)>,
    users: Vec<ElementUser>,
}

impl PackUsers {
    pub(super) fn of(&mut self, workspace: &Workspace, name: Name) -> &[ElementUser] {
        let Some((pack, document)) = workspace.pack.as_ref().zip(workspace.documents.current()) else {
            return &[];
        };
        let key = Some((pack.revision(), document.revision(), name));
        if self.found_for != key {
            self.found_for = key;
            self.users = pack.users_of(document, name);
        }
        &self.users
    }
}

/// Says so if the win rate has nothing to do with the element.
pub(super) fn this_level_ui(ui: &mut Ui, level: &Level, name: Name, config: &ActiveGameConfig) {
    if !uses_element(level, name) {
        let title = own_name_of_element(config, level, name).unwrap_or_else(|| level.title(name, true));
        note_ui(ui, format!("It has no {title} yet. Go back to the level to paint some."));
    }
}

pub(super) fn list_ui(ui: &mut Ui, users: &[ElementUser], cx: &mut UiContext) {
    section_ui(ui, &format!("Used in {} of the pack", counted(users.len(), "level")));
    ui.spacing_mut().item_spacing.y = 0.0;
    let (flawed, sound): (Vec<_>, Vec<_>) = users.iter().partition(|user| user.flaw.is_some());
    for user in flawed.into_iter().chain(sound).take(MOST_SHOWN) {
        let note = match user {
            ElementUser { is_edited: true, .. } => "this level",
            ElementUser { shares_rules: true, .. } => "changes too",
            _ => "keeps its rules",
        };
        let button =
            Button::new(user.title.as_str()).right_text(RichText::new(note).small().weak()).truncate();
        let button = button.frame_when_inactive(false).min_size([ui.available_width() - 6.0, 0.0].into());
        if ui.add(button).accessible_name(format!("{}, {note}", user.title)).clicked() && !user.is_edited {
            cx.commands.push(Command::Pack(PackCommand::Show(user.key)));
        }
        if let Some(flaw) = &user.flaw {
            ui.colored_label(colors(ui).bad, format!("It would not load with these rules: {flaw}."));
        }
    }
    if users.len() > MOST_SHOWN {
        note_ui(ui, format!("and {} more", users.len() - MOST_SHOWN));
    }
}
