//! The left panel while a pack is open: its episodes and levels in order, to search, open, select, rename and drag.

use std::collections::HashSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use cluefall_project::ids::Revision;
use cluefall_project::level::LevelField;
use cluefall_session::document::{Document, Documents};
use cluefall_session::open_pack::{LevelKey, LevelSummary, OpenPack};
use egui::style::ScrollAnimation;
use egui::{
    Align, Align2, CursorIcon, Key, Label, Layout, Panel, Popup, Rect, RichText, Role, ScrollArea, Sense,
    TextEdit, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::episode_header::EpisodeHeader;
use super::labels::{colored_verdict, details_ui, levels};
use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::document_view::problems::ProblemCounts;
use crate::panels::{LevelList, ROW_HEIGHT, caption_ui, thumbnail_rect};
use crate::style::theme::{self, colors};
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::{InlineEditor, card, icon_button, section_ui};

const GAP: f32 = 2.0;
/// The distance from one row's top to the next.
const PITCH: f32 = ROW_HEIGHT + GAP;
/// The time per frame for drawing new thumbnails. The rest wait for the next frame.
const THUMBNAIL_BUDGET: Duration = Duration::from_millis(4);
/// A drag this near the top or the bottom scrolls the list.
const SCROLL_MARGIN: f32 = 36.0;

/// The list's search, rename and drag state.
#[derive(Default)]
pub(super) struct PackList {
    search: String,
    /// The indices of the levels that match the search.
    matches: Vec<usize>,
    /// The pack's revision and the search text that `matches` was computed for.
    matches_key: Option<(Revision, String)>,
    /// What is listed, from the top.
    lines: Vec<Line>,
    /// The names of the episodes whose levels are hidden.
    folded: HashSet<String>,
    /// The two ends of the selected range of levels.
    selection: Option<[LevelKey; 2]>,
    pub wants_search: bool,
    renaming: Option<Renaming>,
    dragged: Option<LevelKey>,
    /// The level that was current in the last frame.
    shown: Option<LevelKey>,
    /// The level that was last scrolled into view, and its index then.
    revealed: Option<(LevelKey, usize)>,
    thumbnails: ThumbnailBudget,
}

/// A line of the list, with the index of its level, or of its episode's first that is listed.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Episode(usize),
    Level(usize),
}

struct Renaming {
    key: LevelKey,
    /// Whether the name is that of the level's episode.
    is_episode: bool,
    editor: InlineEditor,
}

/// Limits the time spent on new thumbnails in each frame, so that scrolling stays smooth.
#[derive(Default)]
struct ThumbnailBudget {
    in_last_frame: HashSet<Revision>,
    in_this_frame: HashSet<Revision>,
    spent: Duration,
}

/// An edit made in the list.
enum ListAction {
    Rename(LevelKey, String),
    RenameEpisode(usize, String),
    /// A level was dropped before this line.
    Drop(LevelKey, usize),
}

impl PackList {
    pub(super) fn rename(&mut self, row: &LevelSummary<'_>) {
        self.renaming = Some(Renaming {
            key: row.key,
            is_episode: false,
            editor: InlineEditor::new(row.entry.title().into()),
        });
        self.revealed = None;
    }

    /// `first` is the episode's first level.
    pub(super) fn rename_episode(&mut self, first: &LevelSummary<'_>) {
        self.renaming = Some(Renaming {
            key: first.key,
            is_episode: true,
            editor: InlineEditor::new(first.entry.episode.clone()),
        });
        self.revealed = None;
        self.search.clear();
    }

    /// The indices of the selected levels. Nothing is selected during a search, which would hide some of them.
    pub(super) fn selected(&self, pack: &OpenPack) -> Option<Range<usize>> {
        let [a, b] = self.selection.filter(|_| self.search.is_empty())?.map(|key| pack.index_of(key));
        Some(a?.min(b?)..a?.max(b?) + 1)
    }

    fn select(&mut self, pack: &OpenPack, ends: [usize; 2]) {
        self.selection = pack.row(ends[0]).zip(pack.row(ends[1])).map(|(a, b)| [a.key, b.key]);
    }

    fn set_folded(&mut self, episode: &str, is_folded: bool) {
        if if is_folded { self.folded.insert(episode.into()) } else { self.folded.remove(episode) } {
            self.matches_key = None;
        }
    }

    fn list_lines(&mut self, pack: &OpenPack) {
        let episode = |index: usize| &pack.pack().entries[index].episode;
        let has_headers = self.search.is_empty() && self.matches.iter().any(|&it| !episode(it).is_empty());
        self.lines.clear();
        for run in self.matches.chunk_by(|&a, &b| episode(a) == episode(b)) {
            self.lines.extend(has_headers.then_some(Line::Episode(run[0])));
            if !has_headers || !self.folded.contains(episode(run[0])) {
                self.lines.extend(run.iter().copied().map(Line::Level));
            }
        }
    }

    /// Returns the indices of the levels that match the search.
    pub(super) fn listed(&mut self, pack: &OpenPack) -> &[usize] {
        let wanted = Some((pack.revision(), self.search.clone()));
        if self.matches_key != wanted {
            self.matches = pack.search(&self.search);
            self.matches_key = wanted;
            self.list_lines(pack);
        }
        &self.matches
    }

    /// Draws the open levels that are not in the pack, at the bottom of the panel.
    pub(super) fn other_levels_ui(ui: &mut Ui, pack: &OpenPack, list: LevelList<'_>, cx: &mut UiContext) {
        let outsiders = pack.documents_not_in_pack(list.documents);
        if !outsiders.is_empty() {
            let height = 34.0 + (outsiders.len() as f32).min(2.5) * (ROW_HEIGHT + 6.0);
            let panel = Panel::bottom("outsiders").resizable(false).exact_size(height);
            panel.frame(egui::Frame::new()).show(ui, |ui| {
                section_ui(ui, "Not in the pack");
                list.rows_ui(ui, &outsiders, cx);
            });
        }
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        pack: &mut OpenPack,
        documents: &mut Documents,
        cx: &mut UiContext,
    ) {
        heading_ui(ui, pack, documents, cx);
        if let Some(cause) = pack.reload_error() {
            ui.colored_label(colors(ui).bad, "A file of the pack no longer loads")
                .on_hover_text(egui::RichText::new(cause).monospace());
        }
        let hint = format!("Search {}", levels(pack.pack().entries.len()));
        let field = TextEdit::singleline(&mut self.search).hint_text(hint).margin(4);
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search the pack");
        if std::mem::take(&mut self.wants_search) {
            field.request_focus();
        } else if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.search.clear();
            self.revealed = None;
        }
        let is_new_search = field.on_hover_text("By name, tag or mechanic").changed();
        let current = documents.current().and_then(|document| pack.row_of(document.id()));
        if let Some(row) = current.filter(|row| self.shown.replace(row.key) != Some(row.key)) {
            self.set_folded(&row.entry.episode, false);
            if self.selected(pack).is_none_or(|it| !it.contains(&row.index)) {
                self.selection = None;
            }
        }
        let count = self.listed(pack).len();
        if pack.pack().entries.is_empty() {
            ui.weak("No levels yet. Add one with the + above.");
        } else if count == 0 {
            ui.weak("No level has that in its name, its tags or its mechanics.");
        }
        ui.spacing_mut().item_spacing.y = GAP;
        let area = ScrollArea::vertical().id_salt("pack").auto_shrink(false);
        let area = if is_new_search { area.vertical_scroll_offset(0.0) } else { area };
        let shown = area.show_rows(ui, ROW_HEIGHT, self.lines.len(), |ui, rows| {
            self.rows_ui(ui, rows, pack, documents, cx)
        });
        match shown.inner {
            Some(ListAction::Rename(key, name)) => {
                _ = pack.set_level_fields(documents, "rename", [(key, LevelField::Name(name))])
            }
            Some(ListAction::RenameEpisode(index, name)) => pack.rename_episode(index, &name),
            Some(ListAction::Drop(key, line)) => {
                // Above a header is the end of the episode before it.
                let (gap, neighbour) = match self.lines.get(line) {
                    Some(&Line::Level(index)) => (index, index),
                    Some(&Line::Episode(index)) => (index, index.saturating_sub(1)),
                    None => self.matches.last().map_or((0, 0), |&last| (last + 1, last)),
                };
                let episode = pack.row(neighbour).map(|row| row.entry.episode.clone());
                let is_downward = pack.index_of(key).is_some_and(|from| from < gap);
                pack.move_into(key, gap - usize::from(is_downward), episode.as_deref());
            }
            None => return,
        }
        ui.ctx().request_repaint();
    }

    fn rows_ui(
        &mut self,
        ui: &mut Ui,
        rows: Range<usize>,
        pack: &OpenPack,
        documents: &Documents,
        cx: &mut UiContext,
    ) -> Option<ListAction> {
        let top = ui.max_rect().top() - rows.start as f32 * PITCH;
        let current = documents.current().and_then(|document| pack.row_of(document.id()));
        let in_focus = self.renaming.as_ref().map(|it| it.key).or(current.map(|row| row.key));
        let in_focus = in_focus.and_then(|key| Some((key, pack.index_of(key)?)));
        let line_of =
            if self.renaming.as_ref().is_some_and(|it| it.is_episode) { Line::Episode } else { Line::Level };
        if std::mem::replace(&mut self.revealed, in_focus) != in_focus
            && let Some(index) =
                in_focus.and_then(|(_, place)| self.lines.iter().position(|&it| it == line_of(place)))
        {
            let y = top + index as f32 * PITCH;
            let rect = Rect::from_x_y_ranges(ui.max_rect().x_range(), y..=y + ROW_HEIGHT);
            ui.scroll_to_rect_animation(rect, None, ScrollAnimation::none());
        }
        self.thumbnails = ThumbnailBudget {
            in_last_frame: std::mem::take(&mut self.thumbnails.in_this_frame),
            ..ThumbnailBudget::default()
        };
        let with_row = |&line: &Line| {
            let (Line::Episode(index) | Line::Level(index)) = line;
            Some((line, pack.row(index)?))
        };
        let visible: Vec<_> = self.lines[rows].iter().filter_map(with_row).collect();
        visible.iter().rev().for_each(|(_, row)| pack.prioritize_check(row.key));
        let mut action = None;
        for (line, row) in &visible {
            let document = row.document.and_then(|id| documents.get(id));
            let renamed = match line {
                Line::Episode(_) => ui.push_id((row.key, "episode"), |ui| self.episode_ui(ui, pack, row, cx)),
                Line::Level(_) => ui.push_id(row.key, |ui| {
                    self.row_ui(ui, pack, row, current.map(|it| it.index), document, cx)
                }),
            };
            action = renamed.inner.or(action);
        }
        self.drag_ui(ui, top).or(action)
    }

    fn episode_ui(
        &mut self,
        ui: &mut Ui,
        pack: &OpenPack,
        first: &LevelSummary<'_>,
        cx: &mut UiContext,
    ) -> Option<ListAction> {
        let is_folded = self.folded.contains(&first.entry.episode);
        let header = EpisodeHeader::ui(ui, first, is_folded, cx);
        if header.is_fold_clicked {
            self.set_folded(&first.entry.episode, !is_folded);
            ui.ctx().request_repaint();
        } else if header.response.clicked() || header.response.secondary_clicked() {
            self.select(pack, [first.index, pack.pack().episode_at(first.index).end - 1]);
            ui.ctx().request_repaint();
        }
        if self.renaming.as_ref().is_some_and(|it| it.is_episode && it.key == first.key) {
            return self
                .renaming_ui(ui, header.text)
                .map(|name| ListAction::RenameEpisode(first.index, name));
        }
        header.caption_ui(ui, pack, first);
        None
    }

    /// `current` is the index of the current level.
    fn row_ui(
        &mut self,
        ui: &mut Ui,
        pack: &OpenPack,
        row: &LevelSummary<'_>,
        current: Option<usize>,
        document: Option<&Document>,
        cx: &mut UiContext,
    ) -> Option<ListAction> {
        let title = format!("{}. {}", row.index + 1, row.entry.title());
        if self.dragged == Some(row.key) {
            ui.set_opacity(0.4);
        }
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        if self.selected(pack).is_some_and(|it| it.contains(&row.index)) {
            let place = Rect::from_min_size(ui.cursor().min, size);
            ui.painter().rect_filled(place, theme::RADIUS, colors(ui).accent.gamma_multiply(0.16));
        }
        let response =
            card(ui, size, &format!("Level {title}"), current == Some(row.index)).interact(Sense::drag());
        let picture = thumbnail_rect(response.rect);
        self.thumbnails.ui(ui, picture, row, cx);
        ProblemCounts::of(row.problems()).badge_ui(ui, picture.right_top() + vec2(-5.0, 6.0));
        let mut text = response.rect.with_min_x(picture.right() + 2.0);
        if document.is_some_and(Document::is_dirty) {
            let spot = Rect::from_center_size(text.right_center() - vec2(11.0, 0.0), Vec2::splat(14.0));
            ui.painter().circle_filled(spot.center(), 4.0, colors(ui).accent);
            let name = || WidgetInfo::labeled(Role::Label, true, format!("Unsaved: {}", row.entry.title()));
            ui.interact(spot, response.id.with("unsaved"), Sense::hover()).widget_info(name);
            text.max.x = spot.left();
        }
        if self.renaming.as_ref().is_some_and(|it| !it.is_episode && it.key == row.key) {
            return self
                .renaming_ui(ui, text)
                .filter(|name| name != row.entry.title())
                .map(|name| ListAction::Rename(row.key, name));
        }
        let note = match document.and_then(Document::external_change) {
            Some(_) => RichText::new("Changed on disk").color(colors(ui).bad),
            None => colored_verdict(ui, row),
        };
        caption_ui(ui, text, &title, note);

        let key = Some(row.key);
        if let Some(current) =
            current.filter(|_| response.clicked() && ui.input(|input| input.modifiers.shift))
        {
            self.select(pack, [current, row.index]);
            ui.ctx().request_repaint();
        } else if response.double_clicked() {
            cx.commands.push(Command::Pack(PackCommand::Rename(key)));
        } else if response.clicked() {
            self.selection = None;
            cx.commands.push(Command::Pack(PackCommand::Show(row.key)));
        } else if response.drag_started_by(egui::PointerButton::Primary) {
            self.dragged = key;
        }
        response.context_menu(|ui| {
            use PackCommand::*;
            for command in
                [Rename(key), Duplicate(key), MoveUp(key), MoveDown(key), Remove(key), StartEpisode(key)]
            {
                cx.menu_item_ui(ui, Command::Pack(command));
            }
        });
        response.on_hover_ui(|ui| details_ui(ui, row));
        None
    }

    /// Draws the rename field, and returns the name once it is entered.
    fn renaming_ui(&mut self, ui: &mut Ui, rect: Rect) -> Option<String> {
        let renaming = self.renaming.as_mut()?;
        let mut ui = ui.new_child(UiBuilder::new().id_salt("name").max_rect(rect.shrink2(vec2(4.0, 16.0))));
        let name = renaming.editor.ui(&mut ui, "New name")?;
        self.renaming = None;
        name
    }

    /// Shows where the dragged level would go. `top` is the first row's top, even if that is scrolled out of
    /// view.
    fn drag_ui(&mut self, ui: &Ui, top: f32) -> Option<ListAction> {
        self.dragged.take_if(|_| ui.input(|input| input.key_pressed(Key::Escape)));
        let key = self.dragged?;
        let view = ui.clip_rect();

        let (pointer, is_down, seconds) =
            ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down(), input.stable_dt));
        self.dragged.take_if(|_| !is_down);
        ui.ctx().request_repaint();
        let pointer = pointer.filter(|pointer| view.x_range().expand(SCROLL_MARGIN).contains(pointer.x))?;
        let gap = (((view.y_range().clamp(pointer.y) - top) / PITCH).round() as usize).min(self.lines.len());
        if !is_down {
            return Some(ListAction::Drop(key, gap));
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        let y = (top + gap as f32 * PITCH - GAP / 2.0).max(top + 1.0);
        ui.painter().hline(ui.max_rect().x_range(), y, (2.5, colors(ui).accent));
        let beyond = view.y_range().shrink(SCROLL_MARGIN).clamp(pointer.y) - pointer.y;
        ui.scroll_with_delta_animation(vec2(0.0, beyond * 24.0 * seconds.min(0.1)), ScrollAnimation::none());
        None
    }
}

impl ThumbnailBudget {
    fn ui(&mut self, ui: &Ui, rect: Rect, row: &LevelSummary<'_>, cx: &mut UiContext) {
        let Some(puzzle) = row.entry.puzzle() else {
            let icon = Icon::FileX.unicode();
            let font = theme::icon_font(24.0);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, font, colors(ui).weak);
            return;
        };
        if self.spent > THUMBNAIL_BUDGET && !self.in_last_frame.contains(&row.revision) {
            ui.painter().rect_filled(rect, theme::RADIUS, colors(ui).control);
            return ui.ctx().request_repaint();
        }
        let began = Instant::now();
        thumbnail_ui(ui, rect, puzzle, row.revision, &mut cx.textures);
        self.spent += began.elapsed();
        self.in_this_frame.insert(row.revision);
    }
}

fn heading_ui(ui: &mut Ui, pack: &OpenPack, documents: &Documents, cx: &mut UiContext) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 5.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let add = icon_button(ui, Icon::Plus, "Add a level", false).on_hover_text("Add a level");
            Popup::menu(&add).show(|ui| {
                use Command::*;
                for command in [New, NewNonogram, ImportPicture, Pack(PackCommand::AddFile)] {
                    cx.menu_item_ui(ui, command);
                }
            });
            cx.icon_button_ui(ui, Command::Pack(PackCommand::Settings));
            if pack.is_dirty() || documents.all().iter().any(Document::is_dirty) {
                cx.icon_button_ui(ui, Command::SaveAll);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let title = format!("{}{}", pack.pack().title(), if pack.is_dirty() { " *" } else { "" });
                let label =
                    Label::new(RichText::new(title).strong()).truncate().show_tooltip_when_elided(false);
                ui.add(label).on_hover_text(if pack.has_folder() {
                    pack.pack().path().display().to_string()
                } else {
                    "This pack is in no folder yet. Save all asks for one.".into()
                });
            });
        });
    });
}
