//! The dialog that finds a thing and replaces it: in the selected cells, in the level, or in many of the pack's levels.

use cluefall_core::Area;
use cluefall_core::match3::{Level, Thing};
use cluefall_project::ids::Revision;
use cluefall_project::level::{LevelField, Puzzle};
use cluefall_session::document::Document;
use cluefall_session::match3::Replacement;
use cluefall_session::open_pack::{LevelKey, OpenPack};
use egui::{Context, RichText, Sense, Ui, Vec2};
use lucide_icons::Icon;

use super::proposal_table::{ProposalLine, ProposalTable};
use super::scope::Scope;
use crate::context::UiContext;
use crate::dialogs::prompts::{confirm_or_cancel_ui, wide_modal};
use crate::match3::item_options;
use crate::match3::thing_choice::{choices, thing_ui};
use crate::style::textures::Textures;
use crate::style::theme::{self, colors};
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::format::counted;
use crate::widgets::section_ui;
use crate::workspace::{Dialog, Workspace};

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Cells(Area),
    Level,
    Pack,
}

pub(super) struct ReplaceDialog {
    replacement: Replacement,
    place: Place,
    selection: Option<Area>,
    /// The pack's levels to choose among, if the level is in one.
    scope: Option<Scope>,
    /// What would change, until a setting does.
    changes: Option<Vec<Change>>,
    table: ProposalTable,
}

/// What the replacement does to one level.
struct Change {
    /// `None` for the current level alone.
    key: Option<LevelKey>,
    count: usize,
    /// The level before and after, each with the revision of its picture.
    versions: [(Puzzle, Revision); 2],
    /// Why the result is no level.
    flaw: Option<String>,
}

impl Change {
    fn of(
        key: Option<LevelKey>,
        level: &Level,
        replacement: Replacement,
        within: Option<(usize, Area)>,
    ) -> Option<Self> {
        let mut after = level.clone();
        let count = Some(replacement.apply(&mut after, within)).filter(|&count| count > 0)?;
        let flaw = after.flaws().first().map(|flaw| flaw.message.clone());
        Some(Self {
            key,
            count,
            flaw,
            versions: [level.clone(), after].map(|it| (Puzzle::Match3(it), Revision::fresh())),
        })
    }

    fn tiles(&self) -> Option<LevelField> {
        LevelField::Tiles(Vec::new()).value_in(&self.versions[1].0)
    }
}

impl ReplaceDialog {
    /// It starts with the first item on the board.
    pub(super) fn new(document: &Document, selection: Option<Area>, scope: Option<Scope>) -> Self {
        let level = document.board().match3();
        let is_small = |thing: &Thing| {
            matches!(thing, Thing::Item(_))
                && level.and_then(|it| it.element_of(*thing)).is_some_and(|it| !it.large)
        };
        let items = level.into_iter().flat_map(|level| level.tiles.iter()).flat_map(|(_, tile)| tile.items());
        let find = items.map(|(_, item)| item.into()).find(is_small).unwrap_or(Thing::Random);
        Self {
            replacement: Replacement { find, is_any_form: true, with: Thing::Random },
            place: selection.map_or(Place::Level, Place::Cells),
            selection,
            scope,
            changes: None,
            table: ProposalTable::default(),
        }
    }

    fn find_changes(&self, document: &Document, pack: Option<&OpenPack>) -> Vec<Change> {
        if let (Place::Pack, Some((pack, scope))) = (self.place, pack.zip(self.scope.as_ref())) {
            let rows = scope.levels().filter_map(|index| pack.row(index));
            return rows
                .filter_map(|row| Change::of(Some(row.key), row.match3()?, self.replacement, None))
                .collect();
        }
        let within =
            if let Place::Cells(area) = self.place { Some((document.board_index(), area)) } else { None };
        Vec::from_iter(
            document.puzzle().match3().and_then(|level| Change::of(None, level, self.replacement, within)),
        )
    }

    fn chosen(&self) -> impl Iterator<Item = &Change> {
        self.changes
            .iter()
            .flatten()
            .filter(|it| it.flaw.is_none() && it.key.is_none_or(|key| self.table.is_ticked(key)))
    }

    /// Draws the settings, and returns whether one was changed.
    fn settings_ui(&mut self, ui: &mut Ui, level: &Level, textures: &mut Textures) -> bool {
        let before = (self.replacement, self.place);
        let Replacement { find, is_any_form, with } = &mut self.replacement;
        things_ui(ui, "Find", level, find, textures);
        if before.0.has_forms() {
            ui.checkbox(is_any_form, "With any layers, colour or timer");
        }
        if !*is_any_form {
            item_options::ui(ui, level, textures, find, " to find");
        }
        things_ui(ui, "Replace with", level, with, textures);
        item_options::ui(ui, level, textures, with, " to put");
        section_ui(ui, "In");
        ui.horizontal(|ui| {
            let cells = self.selection.map(|area| (Place::Cells(area), "The selected cells"));
            let pack = self.scope.as_ref().map(|_| (Place::Pack, "The pack"));
            for (place, name) in cells.into_iter().chain([(Place::Level, "This level")]).chain(pack) {
                ui.selectable_value(&mut self.place, place, name);
            }
        });
        let has_new_scope =
            self.place == Place::Pack && self.scope.as_mut().is_some_and(|scope| scope.ui(ui));
        has_new_scope || (self.replacement, self.place) != before
    }

    fn preview_ui(&mut self, ui: &mut Ui, pack: Option<&OpenPack>, textures: &mut Textures) {
        let changes = self.changes.as_deref().unwrap_or_default();
        let Some(first) = changes.first() else {
            ui.weak("Nothing would change.");
            return;
        };
        ui.horizontal(|ui| {
            for (index, (puzzle, revision)) in first.versions.iter().enumerate() {
                if index > 0 {
                    ui.label(theme::icon(Icon::ArrowRight));
                }
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(160.0), Sense::hover());
                thumbnail_ui(ui, rect, puzzle, *revision, textures);
            }
        });
        let bad = colors(ui).bad;
        let outcome = |change: &Change| {
            change
                .flaw
                .as_ref()
                .map_or(counted(change.count, "cell").into(), |it| RichText::new(it).color(bad))
        };
        let Some(pack) = pack.filter(|_| first.key.is_some()) else {
            ui.label(outcome(first));
            return;
        };
        let keys = Vec::from_iter(changes.iter().filter_map(|it| it.key));
        self.table.ui(ui, pack, &[("Changes", 200.0)], &keys, |index, _| ProposalLine {
            has_change: changes[index].flaw.is_none(),
            cells: vec![outcome(&changes[index])],
        });
    }

    fn apply(&self, workspace: &mut Workspace) {
        if let (Place::Pack, Some(pack)) = (self.place, &mut workspace.pack) {
            let fields = self.chosen().filter_map(|it| it.key.zip(it.tiles()));
            let failed = pack.set_level_fields(&mut workspace.documents, "replace", fields);
            super::dialogs::report_unloadable(&failed, &mut workspace.dialogs);
        } else if let Some((document, tiles)) =
            workspace.documents.current_mut().zip(self.chosen().find_map(Change::tiles))
        {
            document.finish_step();
            document.edit("replace", |puzzle| tiles.apply_to(puzzle));
            document.finish_step();
        }
    }
}

impl Dialog for ReplaceDialog {
    fn show(&mut self, ctx: &Context, workspace: &mut Workspace, cx: &mut UiContext) -> Option<bool> {
        let current = workspace.documents.current().and_then(|it| Some((it, it.board().match3()?)));
        let Some((document, level)) = current else { return Some(false) };
        let answer = wide_modal(ctx, "replace", 800.0, |ui| {
            ui.heading("Find and replace");
            ui.columns_const(|[left, right]| {
                left.spacing_mut().item_spacing = Vec2::splat(4.0);
                if self.settings_ui(left, level, &mut cx.textures) || self.changes.is_none() {
                    self.changes = Some(self.find_changes(document, workspace.pack.as_ref()));
                }
                self.preview_ui(right, workspace.pack.as_ref(), &mut cx.textures);
            });
            let count = self.chosen().map(|it| it.count).sum();
            confirm_or_cancel_ui(ui, &format!("Replace in {}", counted(count, "cell")), count > 0)
        });
        if answer == Some(true) {
            self.apply(workspace);
        }
        answer
    }
}

fn things_ui(ui: &mut Ui, title: &str, level: &Level, chosen: &mut Thing, textures: &mut Textures) {
    section_ui(ui, title);
    let mut things = choices(&textures.config, level);
    things.retain(|&thing| level.element_of(thing).is_none_or(|element| !element.large));
    ui.horizontal_wrapped(|ui| {
        for thing in things {
            let is_chosen =
                thing == *chosen || matches!(thing, Thing::Item(_)) && thing.element() == chosen.element();
            if thing_ui(ui, level, textures, thing, title, is_chosen) {
                *chosen = thing;
            }
        }
    });
}
