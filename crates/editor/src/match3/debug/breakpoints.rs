//! The Breakpoints tab: what to pause at, and the search for a game that meets it.

use std::sync::Arc;

use cluefall_core::Cell;
use cluefall_core::match3::built_in::is_built_in;
use cluefall_core::match3::{Effect, Element, Level, Name, Role};
use cluefall_project::ids::Revision;
use cluefall_session::jobs::{Job, JobStatus};
use cluefall_session::match3::{Bookmark, find_game};
use cluefall_session::playback::Seek;
use cluefall_sim::{Bot, Breakpoint, BreakpointHit, SeedSearch};
use egui::{Button, Color32, ComboBox, Grid, ProgressBar, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use crate::canvas::GridView;
use crate::context::UiContext;
use crate::match3::render::marks::Pen;
use crate::style::theme::colors;
use crate::widgets::format::thousands;
use crate::widgets::{bots_ui, number_field, primary_button, section_ui};

/// A breakpoint that names an element.
struct ElementBreakpoint {
    label: &'static str,
    make: fn(Option<Name>) -> Breakpoint,
    /// Whether it can happen to an element, given all that are in play.
    applies: fn(&Element, &Level, &[Arc<Element>]) -> bool,
}

const BY_ELEMENT: [ElementBreakpoint; 6] = [
    ElementBreakpoint {
        label: "Special made",
        make: Breakpoint::Made,
        applies: |element, level, in_play| {
            let mut earned = level.rules.rewards.iter().flat_map(|reward| reward.elements());
            earned.any(|name| name == element.name)
                || in_play.iter().any(|it| it.merges_into == Some(element.name))
        },
    },
    ElementBreakpoint {
        label: "Special fired",
        make: Breakpoint::Fired,
        applies: |element, _, _| element.role == Role::Special || element.all_effects().any(Effect::is_hit),
    },
    ElementBreakpoint {
        label: "Thing hit",
        make: Breakpoint::Hit,
        applies: |element, _, _| element.role != Role::Plain,
    },
    ElementBreakpoint {
        label: "Thing put",
        make: Breakpoint::Put,
        applies: |element, level, in_play| {
            let enclosed = level.rules.enclosed.filter(|_| can_happen(Breakpoint::Loop, level, in_play));
            let made = effects(level, in_play).flat_map(Effect::makes).filter_map(|thing| thing.element());
            made.chain(enclosed).any(|name| name == element.name)
        },
    },
    ElementBreakpoint {
        label: "Timer runs out",
        make: Breakpoint::TimerRanOut,
        applies: |element, _, _| !element.on_timer.is_empty(),
    },
    ElementBreakpoint {
        label: "Level lost to",
        make: Breakpoint::LostTo,
        applies: |element, _, _| element.all_effects().any(|effect| matches!(effect, Effect::Lose { .. })),
    },
];

impl ElementBreakpoint {
    /// The names that it can wait for in a level. Elements that form a group, as the lines do, come as that group.
    fn choices(&self, level: &Level, in_play: &[Arc<Element>]) -> Vec<Name> {
        let is_group = |name: &Name| level.element(*name).is_none();
        let mut names = Vec::new();
        for element in in_play.iter().filter(|element| (self.applies)(element, level, in_play)) {
            let group = element.counts_as.iter().copied().find(is_group);
            let own = (group.is_none() || !is_built_in(element.name)).then_some(element.name);
            for name in group.into_iter().chain(own) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        names
    }
}

/// Whether a level's games can meet a breakpoint that names no element.
fn can_happen(breakpoint: Breakpoint, level: &Level, in_play: &[Arc<Element>]) -> bool {
    match breakpoint {
        Breakpoint::Loop => level.rules.has_loops(),
        Breakpoint::Booster => !level.rules.boosters.is_empty(),
        Breakpoint::Liquid => {
            effects(level, in_play).any(|effect| matches!(effect, Effect::RaiseLiquid { .. }))
        }
        Breakpoint::NextBoard => level.board_count() > 1,
        _ => true,
    }
}

/// The effects of the elements in play, of the combinations and of the boosters.
fn effects<'a>(level: &'a Level, in_play: &'a [Arc<Element>]) -> impl Iterator<Item = &'a Effect> {
    let combined = level.rules.combinations.iter().flat_map(|combination| &combination.effects);
    let boosted = level.rules.boosters.iter().flat_map(|booster| &booster.effects);
    in_play.iter().flat_map(|element| element.all_effects()).chain(combined).chain(boosted)
}

/// The state of the Breakpoints tab. Each breakpoint has a switch, and keeps its setting while it is off.
pub(crate) struct Breakpoints {
    cell: (bool, String),
    /// For each of [`BY_ELEMENT`], the element that it waits for, or none for any.
    by_element: [(bool, Option<Name>); BY_ELEMENT.len()],
    cascade: (bool, u32),
    plain: [(bool, Breakpoint, &'static str); 7],
    bot: Bot,
    games: u64,
    search_job: Option<SearchJob>,
}

/// A search for a game that meets a breakpoint. Its job gives the number of games tried, and any hit.
struct SearchJob {
    search: SeedSearch,
    job: Job<(u64, Option<BreakpointHit>)>,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self {
            cell: (false, "a1".into()),
            by_element: Default::default(),
            cascade: (false, 5),
            plain: [
                (false, Breakpoint::Loop, "Loop"),
                (false, Breakpoint::Booster, "Booster"),
                (false, Breakpoint::Liquid, "Liquid moves"),
                (false, Breakpoint::NextBoard, "Next board"),
                (false, Breakpoint::Shuffle, "Shuffle"),
                (false, Breakpoint::Stuck, "Stuck"),
                (false, Breakpoint::Runaway, "Runaway"),
            ],
            bot: Bot::Random,
            games: 10_000,
            search_job: None,
        }
    }
}

impl Breakpoints {
    fn cell_in(&self, level: &Level) -> Option<Cell> {
        self.cell.1.trim().parse().ok().filter(|&cell| level.boards().any(|it| it.has_cell(cell)))
    }

    /// Draws an eye icon on the watched cell.
    pub(crate) fn marks_ui(&self, view: &GridView, level: &Level) {
        let is_shown = |&cell: &Cell| self.cell.0 && view.rect.contains(view.center(cell));
        let Some(cell) = self.cell_in(level).filter(is_shown) else { return };
        let corner = view.cell_rect(cell).lerp_inside([0.2, 0.2]);
        let size = (view.cell * 0.3).round().clamp(8.0, 20.0);
        Pen::new(&view.painter, view.cell, Color32::WHITE).badge(corner, Icon::Eye, size);
    }

    /// Returns the breakpoints that are on.
    pub(crate) fn list(&self, level: &Level) -> Vec<Breakpoint> {
        let named =
            BY_ELEMENT.iter().zip(self.by_element).map(|(it, (is_on, name))| (is_on, (it.make)(name)));
        let all = named.chain([(self.cascade.0, Breakpoint::Cascade(self.cascade.1))]);
        let all = all.chain(self.plain.map(|(is_on, breakpoint, _)| (is_on, breakpoint)));
        let all = all.chain(self.cell_in(level).map(|cell| (self.cell.0, Breakpoint::Changes(cell))));
        all.filter_map(|(is_on, breakpoint)| is_on.then_some(breakpoint)).collect()
    }

    /// Returns the game that the search has just found. An edit cancels the search.
    pub(crate) fn poll(&mut self, level: &Level, revision: Revision) -> Option<Bookmark> {
        self.search_job.take_if(|search_job| search_job.job.revision() != revision);
        let job = &mut self.search_job.as_mut().filter(|search_job| search_job.job.is_running())?.job;
        job.poll();
        let found = job.value()?.1.clone()?;
        Some(Bookmark::new(level.clone(), found.seed, found.moves, Seek::Frame(found.frame)))
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, level: &Level, revision: Revision, cx: &UiContext) {
        ScrollArea::vertical().id_salt("breakpoints").auto_shrink(false).show(ui, |ui| {
            self.switches_ui(ui, level);
            ui.add_space(6.0);
            self.search_ui(ui, level, revision, cx);
        });
    }

    fn switches_ui(&mut self, ui: &mut Ui, level: &Level) {
        section_ui(ui, "Pause at");
        let is_cell = self.cell_in(level).is_some();
        Grid::new("breakpoints").spacing([12.0, 4.0]).show(ui, |ui| {
            let in_play = level.elements_in_play();
            for (breakpoint, (is_on, kind)) in BY_ELEMENT.iter().zip(&mut self.by_element) {
                let name = breakpoint.label;
                let choices = breakpoint.choices(level, &in_play);
                if choices.is_empty() && !*is_on {
                    continue;
                }
                ui.checkbox(is_on, name);
                let word = |kind: Option<Name>| kind.map_or("any".into(), |name| level.title(name, false));
                let kinds =
                    ComboBox::from_id_salt(name).width(92.0).selected_text(word(*kind)).show_ui(ui, |ui| {
                        for choice in [None].into_iter().chain(choices.into_iter().map(Some)) {
                            *is_on |= ui.selectable_value(kind, choice, word(choice)).clicked();
                        }
                    });
                kinds.response.accessible_name(format!("{name}: kind"));
                ui.end_row();
            }
            ui.checkbox(&mut self.cascade.0, "Cascade of");
            let waves = number_field(&mut self.cascade.1, 1..=1000).suffix(" waves");
            self.cascade.0 |= ui.add(waves).accessible_name("Waves").changed();
            ui.end_row();
            ui.checkbox(&mut self.cell.0, "Cell changes");
            let field = TextEdit::singleline(&mut self.cell.1).desired_width(84.0).margin(4).char_limit(3);
            self.cell.0 |= ui.add(field).accessible_name("Watched cell").changed();
            ui.end_row();
            if self.cell.0 && !is_cell {
                ui.label("");
                ui.colored_label(colors(ui).bad, "No such cell");
                ui.end_row();
            }
            for (is_on, breakpoint, name) in &mut self.plain {
                if *is_on || can_happen(*breakpoint, level, &in_play) {
                    ui.checkbox(is_on, *name);
                    ui.end_row();
                }
            }
        });
    }

    fn search_ui(&mut self, ui: &mut Ui, level: &Level, revision: Revision, cx: &UiContext) {
        section_ui(ui, "Search seeds");
        Grid::new("search").spacing([12.0, 4.0]).show(ui, |ui| {
            ui.label("Played by");
            bots_ui(ui, "Bot to search with", 84.0, &mut self.bot, &cx.own_bots);
            ui.end_row();
            ui.label("Games, at most");
            ui.add(number_field(&mut self.games, 1..=10_000_000).speed(100.0))
                .accessible_name("Games to search");
            ui.end_row();
        });
        let mut breakpoints = self.list(level);
        // The bots use no boosters.
        breakpoints.retain(|&breakpoint| breakpoint != Breakpoint::Booster);
        if let Some(SearchJob { search, job }) =
            self.search_job.as_mut().filter(|search_job| search_job.job.is_running())
        {
            let tried = job.value().map_or(0, |value| value.0);
            let all = search.seeds.end() - search.seeds.start() + 1;
            if ui.button("Stop searching").clicked() {
                job.cancel();
            }
            ui.add(ProgressBar::new(tried as f32 / all as f32).desired_height(8.0));
            ui.weak(format!("{} of {} games so far", thousands(tried), thousands(all)));
            return;
        }
        let last = self
            .search_job
            .as_ref()
            .filter(|it| it.search.breakpoints == breakpoints && it.search.bot == self.bot);
        let (next, note) = match last {
            Some(search_job) => (Some(search_job.next_seed()), search_job.verdict(ui)),
            None if breakpoints.is_empty() && !self.list(level).is_empty() => {
                (None, RichText::new("A bot uses no booster. Tick another breakpoint to search for.").weak())
            }
            None if breakpoints.is_empty() => {
                (None, RichText::new("Tick a breakpoint to search for.").weak())
            }
            None => (None, RichText::new("Opens the first game that meets a breakpoint.").weak()),
        };
        let first_seed = ui.horizontal(|ui| {
            let find_first =
                ui.add_enabled_ui(!breakpoints.is_empty(), |ui| primary_button(ui, "Find a game")).inner;
            let find_next = ui.add_enabled(next.is_some(), Button::new("Find next"));
            next.filter(|_| find_next.clicked()).or(find_first.clicked().then_some(0))
        });
        ui.label(note);
        if let Some(first) = first_seed.inner {
            let search = SeedSearch::new(breakpoints, self.bot.clone(), first..=first + (self.games - 1));
            let job = find_game(level.clone(), search.clone(), revision, cx.wake.clone());
            self.search_job = Some(SearchJob { search, job });
            ui.ctx().request_repaint();
        }
    }
}

impl SearchJob {
    fn next_seed(&self) -> u64 {
        match self.job.value() {
            Some((_, Some(found))) => found.seed + 1,
            value => self.search.seeds.start() + value.map_or(0, |value| value.0),
        }
    }

    fn verdict(&self, ui: &Ui) -> RichText {
        let first = *self.search.seeds.start();
        let next = self.next_seed();
        match (self.job.status(), self.job.value()) {
            (JobStatus::Failed(cause), _) => {
                RichText::new(format!("The search failed: {cause}")).color(colors(ui).bad)
            }
            (_, Some((_, Some(found)))) => {
                format!("Found in seed {}, move {}: {}", found.seed, found.moves.len(), found.description)
                    .into()
            }
            (JobStatus::Cancelled, _) => format!("Stopped after {} games.", thousands(next - first)).into(),
            _ => format!("No game meets it in seeds {first} to {}.", next - 1).into(),
        }
    }
}
