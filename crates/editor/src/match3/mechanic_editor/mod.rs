//! The mechanic editor, which takes the window's place to edit a level's rules.

mod appearance;
mod boosters;
mod effects;
mod element_page;
mod fields;
mod library;
mod list;
mod matches;
mod name_field;
mod sentence_list;
mod traits;
mod trial;
mod users;

pub(crate) use fields::kind_words;

use cluefall_core::match3::{Level, Name, RuleFlaw, Rules, built_in};
use cluefall_session::document::Document;
use cluefall_session::match3::{LiveMeasurement, RulesDraft, TrialSubject, remove_from_level, set_input};
use egui::{Align, CentralPanel, Label, Layout, Panel, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use super::batch::live_readout;
use super::input_settings;
use crate::commands::Command;
use crate::context::UiContext;
use crate::style::theme::{self, colors};
use crate::widgets::format::name_of_file;
use crate::widgets::{primary_button, section_ui};
use crate::workspace::Workspace;
use element_page::ElementPage;
use fields::{Fields, plain_words};
use library::Start;
use list::Page;
use name_field::NameField;
use trial::TrialBoard;
use users::PackUsers;

/// The state of the mechanic editor for one level.
#[derive(Default)]
pub(super) struct MechanicEditor {
    pub is_open: bool,
    pub draft: RulesDraft,
    page: Page,
    /// Where in the rules the element that was last shown is, so that its page outlasts the undoing of a rename.
    last_place: Option<usize>,
    element_page: ElementPage,
    booster_name: NameField,
    search: String,
    trial: TrialBoard,
    users: PackUsers,
}

impl MechanicEditor {
    /// Opens at an element, or else at the ways to start a new one.
    pub(super) fn open(&mut self, element: Option<Name>) {
        self.is_open = true;
        self.page = element.map_or(Page::New, Page::Element);
    }

    pub(super) fn open_boosters(&mut self) {
        self.is_open = true;
        self.page = Page::Boosters(0);
    }

    /// Opens at the page that was last shown.
    pub(super) fn reopen(&mut self, level: &Level) {
        let own = level.rules.elements.iter().find(|it| !built_in::is_built_in(it.name));
        self.is_open = true;
        if let (Page::New, Some(element)) = (self.page, own) {
            self.page = Page::Element(element.name);
        }
    }

    pub(super) fn close(&mut self) {
        self.is_open = false;
        self.draft.discard();
        self.trial = TrialBoard::default();
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        measurement: &LiveMeasurement,
        cx: &mut UiContext,
    ) {
        let Some(document) = workspace.documents.current() else { return };
        let Some(level) = self.draft.level(document).cloned() else { return };
        let flaws = self.draft.rule_flaws(document);
        self.follow_element(&level);
        let page = self.page;
        let panel = theme::panel_frame(ui);
        let is_narrow = ui.available_width() < 1150.0;

        Panel::top("mechanics bar").frame(panel.inner_margin(8)).show(ui, |ui| self.bar_ui(ui, document, cx));
        let list =
            Panel::left("mechanics list").resizable(false).exact_size(if is_narrow { 168.0 } else { 208.0 });
        list.frame(panel.inner_margin(8)).show(ui, |ui| {
            theme::scroll_in_margin(ui);
            list::ui(
                ui,
                &mut self.page,
                &mut Fields { level: &level, flaws: &flaws, textures: &mut cx.textures },
            );
        });
        if self.page != Page::New {
            let width = if is_narrow { 280.0 } else { (ui.available_width() * 0.32).clamp(340.0, 480.0) };
            Panel::right("mechanics trial").resizable(false).exact_size(width).frame(panel).show(ui, |ui| {
                theme::scroll_in_margin(ui);
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.side_ui(ui, workspace, measurement, cx));
            });
        }
        if let Some(document) = workspace.documents.current_mut().filter(|it| self.draft.is_waiting(it)) {
            Panel::bottom("mechanics flaw").frame(panel).show(ui, |ui| self.waiting_ui(ui, document, &flaws));
        }
        CentralPanel::no_frame().frame(panel.inner_margin(14)).show(ui, |ui| {
            let fields = &mut Fields { level: &level, flaws: &flaws, textures: &mut cx.textures };
            self.page_ui(ui, workspace, fields);
        });

        if let Some(document) = workspace.documents.current_mut() {
            if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
                self.draft.finish_step(document);
            }
            if page != self.page || self.draft.level(document) != Some(&level) {
                ui.ctx().request_repaint();
            }
        }
    }

    /// Turns to what now has the place of an element that has gone.
    fn follow_element(&mut self, level: &Level) {
        let Page::Element(name) = self.page else { return };
        let elements = &level.rules.elements;
        match elements.iter().position(|it| it.name == name) {
            Some(place) => self.last_place = Some(place),
            None => {
                let successor = self.last_place.and_then(|place| elements.get(place));
                self.page = successor.map_or(Page::New, |it| Page::Element(it.name));
            }
        }
    }

    fn bar_ui(&mut self, ui: &mut Ui, document: &Document, cx: &mut UiContext) {
        let name = document.puzzle().match3().map_or("", |level| &level.rules_name);
        let is_built_in = document.rules_file().is_none();
        let state =
            match (document.own_rules_file().map(|file| name_of_file(&file)), document.has_edited_rules()) {
                (Some(file), true) => format!("{file}, with changes that are not saved"),
                (Some(file), false) => file,
                (None, _) if !is_built_in => "its own rules. Saving puts them in a Rules file".into(),
                (None, true) => format!("{name} rules, with changes. Saving puts them in a Rules file"),
                (None, false) => format!("{name} rules"),
            };
        ui.horizontal(|ui| {
            ui.heading("Mechanics");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let back = primary_button(ui, (theme::icon(Icon::Check), "Back to the level"));
                if back.accessible_name("Back to the level").clicked() {
                    self.close();
                    ui.ctx().request_repaint();
                }
                cx.button_ui(ui, Command::Save);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        Label::new(RichText::new(format!("{}: {state}", document.title())).weak()).truncate(),
                    );
                });
            });
        });
    }

    fn page_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace, fields: &mut Fields<'_>) {
        if let Page::Element(name) = self.page {
            let users = self.users.of(workspace, name);
            let turned = self.element_page.ui(ui, name, &mut self.draft, workspace, users, fields);
            self.page = turned.map_or(self.page, Page::Element);
            return;
        }
        let Some(document) = workspace.documents.current_mut() else { return };
        let mut rules = fields.level.rules.clone();
        let step = match &mut self.page {
            Page::Rewards(chosen) => {
                matches::rewards_ui(ui, &mut rules.rewards, chosen, fields);
                "change rewards"
            }
            Page::Combinations(chosen) => {
                matches::combinations_ui(ui, &mut rules.combinations, chosen, fields);
                "change combinations"
            }
            Page::Boosters(chosen) => {
                let mut boosters = rules.boosters.to_vec();
                boosters::ui(ui, &mut boosters, chosen, &mut self.booster_name, fields);
                rules.boosters = boosters.into();
                "change boosters"
            }
            Page::Input => {
                input_ui(ui, &mut rules, fields);
                "change input"
            }
            Page::New | Page::Element(_) => {
                if let Some(start) = library::ui(ui, &mut self.search, fields) {
                    self.page = Page::Element(start.add(&mut self.draft, document));
                    self.element_page.name_field.wants_focus = !matches!(start, Start::Library(_));
                }
                return;
            }
        };
        if rules != fields.level.rules {
            self.draft.edit(document, step, |level| level.rules = rules);
        }
    }

    /// Draws the trial board, the open level's win rate, and the levels that use the element.
    fn side_ui(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        measurement: &LiveMeasurement,
        cx: &mut UiContext,
    ) {
        let Some(document) = workspace.documents.current() else { return };
        let Some(level) = document.puzzle().match3() else { return };
        let subject = match self.page {
            Page::Element(name) => TrialSubject::Element(name),
            Page::Rewards(index) => TrialSubject::Reward(index),
            Page::Combinations(index) => TrialSubject::Combination(index),
            Page::Boosters(index) => TrialSubject::Booster(index),
            Page::Input => TrialSubject::Input,
            Page::New => return,
        };
        self.trial.ui(ui, &level.rules, subject, cx);
        ui.separator();
        section_ui(ui, "This level");
        if let Page::Element(name) = self.page {
            users::this_level_ui(ui, level, name, &cx.textures.config);
        }
        live_readout::summary_ui(ui, measurement, level);
        if let (Page::Element(name), Some(_)) = (self.page, &workspace.pack) {
            users::list_ui(ui, self.users.of(workspace, name), cx);
        }
    }

    /// Says why the last changes have not reached the level, and offers the ways out.
    fn waiting_ui(&mut self, ui: &mut Ui, document: &mut Document, flaws: &[RuleFlaw]) {
        let level_flaw = self.draft.level_flaw(document);
        let cause = match (flaws.first(), &level_flaw) {
            (Some(flaw), _) => {
                let page = if flaw.field == "enclosed" { "input" } else { flaw.field };
                let place = flaw.element.map_or_else(|| format!("the {page}"), |it| it.words());
                format!("In {place}: {}", plain_words(flaw))
            }
            (None, flaw) => format!("In this level: {}", flaw.as_deref().unwrap_or_default()),
        };
        ui.colored_label(colors(ui).bad, format!("Not applied yet. {cause}."));
        ui.horizontal_wrapped(|ui| {
            if ui.button("Discard the change").clicked() {
                self.draft.discard();
            }
            if let (Page::Element(name), Some(_)) = (self.page, level_flaw) {
                let remove = ui.button("Take it out of this level");
                if remove
                    .on_hover_text("Its things, drops and goals go, and the change is applied.")
                    .clicked()
                {
                    self.draft
                        .edit(document, &format!("change {name}"), |level| remove_from_level(level, name));
                }
            }
            ui.weak("The level keeps its last sound rules, and going back to it discards the change.");
        });
    }
}

fn input_ui(ui: &mut Ui, rules: &mut Rules, fields: &Fields<'_>) {
    ui.heading("How the player makes a move");
    if let Some(input) = input_settings::choice_ui(ui, rules.input) {
        set_input(rules, input);
    }
    ui.weak(input_settings::explain(rules.input));
    input_settings::ui(ui, rules, &fields.textures.config);
    fields.flaws_ui(ui, None, "enclosed", None);
}
