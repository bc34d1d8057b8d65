//! The tabs under the board.

use std::collections::BTreeMap;

use cluefall_session::preferences::Preferences;
use egui::{Atoms, Button, FontId, Frame, Margin, Panel, TextWrapMode, Ui};

use crate::commands::{DockTab, Mode};
use crate::context::UiContext;
use crate::document_view::problems::ProblemCounts;
use crate::style::theme;

const TABS: &[(&str, DockTab)] = &[
    ("Timeline", DockTab::Timeline),
    ("Problems", DockTab::Problems),
    ("History", DockTab::History),
    ("Batch", DockTab::Batch),
    ("Players", DockTab::Players),
    ("Generate", DockTab::Generate),
    ("Review", DockTab::Review),
    ("Pack curve", DockTab::Curve),
];

/// The preference key for each mode's open tab.
const MODE_NAMES: [&str; 3] = ["paint", "play", "debug"];

/// Below this width the tabs lose padding, so that all of them fit.
const NARROW_WIDTH: f32 = 560.0;
/// With less width than this for each tab they lose padding too, and with less than the second their text shrinks.
const TAB_WIDTHS: [f32; 2] = [80.0, 65.0];

/// The width that the playback controls need beside the tabs. With less, they get their own row.
const TRANSPORT_WIDTH: f32 = 480.0;
/// The extra width for the frame slider, unless the Timeline tab is showing it.
const SLIDER_WIDTH: f32 = 120.0;
/// The width that Paint's hint needs. With less, it gets its own row, or is hidden while a tab is open.
const HINT_WIDTH: f32 = 420.0;

/// The width of the Problems tab without its counts.
const PROBLEMS_WIDTH: f32 = 72.0;

/// A part of the dock that the caller draws.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DockPart {
    /// The playback controls, or Paint's hint.
    Transport,
    Tab(DockTab),
}

/// The panel of tabs under the board. Each mode has its own open tab, or none.
pub(crate) struct Dock {
    open: [Option<DockTab>; 3],
    /// The height when a tab was last open, by the mode's name.
    heights: BTreeMap<String, u16>,
}

impl Default for Dock {
    fn default() -> Self {
        Self {
            open: [Mode::Paint, Mode::Play, Mode::Debug]
                .map(|mode| (mode == Mode::Debug).then_some(DockTab::Timeline)),
            heights: BTreeMap::new(),
        }
    }
}

fn title_of(tab: Option<DockTab>) -> Option<&'static str> {
    TABS.iter().find(|entry| Some(entry.1) == tab).map(|entry| entry.0)
}

impl Dock {
    pub(crate) fn restore(&mut self, preferences: &Preferences) {
        for (open, name) in self.open.iter_mut().zip(MODE_NAMES) {
            if let Some(title) = preferences.open_tabs.get(name) {
                *open = TABS.iter().find(|tab| Some(tab.0) == title.as_deref()).map(|tab| tab.1);
            }
        }
        self.heights.clone_from(&preferences.tab_heights);
    }

    pub(crate) fn store(&self, preferences: &mut Preferences) {
        for (open, name) in self.open.into_iter().zip(MODE_NAMES) {
            preferences.open_tabs.insert(name.into(), title_of(open).map(Into::into));
        }
        preferences.tab_heights.clone_from(&self.heights);
    }

    pub(crate) fn toggle(&mut self, mode: Mode) {
        let open = &mut self.open[mode as usize];
        *open = open.xor(Some(if mode == Mode::Paint { DockTab::Problems } else { DockTab::Timeline }));
    }

    pub(crate) fn show(&mut self, mode: Mode, tab: DockTab) {
        self.open[mode as usize] = Some(tab);
    }

    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        counts: ProblemCounts,
        cx: &mut UiContext,
        mut part_ui: impl FnMut(&mut Ui, DockPart, &mut UiContext),
    ) {
        let open = &mut self.open[cx.mode as usize];
        let has_tab = |tab| match tab {
            DockTab::Timeline | DockTab::Problems => true,
            DockTab::History | DockTab::Review => cx.mode == Mode::Paint,
            DockTab::Curve => cx.status.pack.has_levels && cx.mode == Mode::Paint,
            DockTab::Players => !cx.results.is_empty(),
            DockTab::Batch | DockTab::Generate => cx.status.puzzle_tabs.contains(&tab),
        };
        let shown = open.filter(|&tab| has_tab(tab));
        let tabs = Vec::from_iter(TABS.iter().filter(|tab| has_tab(tab.1)));
        // A tall window has room for larger plots.
        let stretch = (ui.ctx().content_rect().height() / 720.0).clamp(1.0, 1.3);
        // The tabs of a mode share one height, so that the strip and the board stay put from tab to tab.
        let mode = MODE_NAMES[cx.mode as usize];
        let usual = if cx.mode == Mode::Debug { 196.0 } else { 290.0 };
        let panel = match shown {
            Some(_) => {
                Panel::bottom(mode).resizable(true).default_size(usual * stretch).size_range(160.0..=560.0)
            }
            None => Panel::bottom("closed dock").resizable(false),
        };
        let height = shown.and(self.heights.get(mode));
        let panel = if let Some(&height) = height { panel.default_size(height.into()) } else { panel };
        let drawn = panel.frame(theme::panel_frame(ui).inner_margin(6)).show(ui, |ui| {
            let mut transport_ui = |ui: &mut Ui, cx: &mut UiContext| {
                if cx.mode == Mode::Paint {
                    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
                }
                part_ui(ui, DockPart::Transport, cx);
            };
            let bar = ui.horizontal(|ui| {
                let [padded, least] = TAB_WIDTHS.map(|width| width * tabs.len() as f32);
                if ui.available_width() < least {
                    ui.style_mut().override_font_id = Some(FontId::proportional(12.0));
                }
                if ui.available_width() < NARROW_WIDTH.max(padded) {
                    ui.spacing_mut().button_padding.x = 4.0;
                    ui.spacing_mut().item_spacing.x = 2.0;
                }
                // The count of problems changes with each edit, and must not change the dock's height.
                let mut counts_width = 0.0;
                for &(title, tab) in tabs {
                    let mut label = Atoms::new(title);
                    let mut name = title.to_owned();
                    if tab == DockTab::Problems {
                        counts.texts(ui).into_iter().for_each(|text| label.push_right(text));
                        name = format!("{title}: {}", counts.summary());
                    }
                    let button = ui.add(Button::selectable(shown == Some(tab), label)).accessible_name(name);
                    if tab == DockTab::Problems {
                        counts_width = button.rect.width() - PROBLEMS_WIDTH;
                    }
                    if button.clicked() {
                        *open = (shown != Some(tab)).then_some(tab);
                        ui.ctx().request_repaint();
                    }
                }
                let needed = match (cx.mode, shown) {
                    (Mode::Paint, _) => HINT_WIDTH,
                    (_, Some(DockTab::Timeline)) => TRANSPORT_WIDTH,
                    _ => TRANSPORT_WIDTH + SLIDER_WIDTH,
                };
                if ui.available_width() + counts_width < needed {
                    return false;
                }
                ui.separator();
                transport_ui(ui, cx);
                true
            });
            let holds_transport = bar.inner;
            if !holds_transport && cx.mode != Mode::Paint {
                ui.horizontal(|ui| transport_ui(ui, cx));
            } else if !holds_transport && (shown.is_none() || cx.status.is_picking) {
                Frame::new().inner_margin(Margin::symmetric(8, 0)).show(ui, |ui| transport_ui(ui, cx));
            }
            if let Some(tab) = shown {
                ui.take_available_space();
                part_ui(ui, DockPart::Tab(tab), cx);
            }
        });
        self.heights.extend(shown.map(|_| (mode.into(), drawn.response.rect.height() as u16)));
    }
}
