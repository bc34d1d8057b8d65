//! The form for the generator's settings.

use std::collections::BTreeMap;

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Level, Limit};
use cluefall_session::match3::{Brush, LiveSettings, MAX_LIVE_RUNS};
use cluefall_sim::Bot;
use cluefall_sim::match3::generate::{
    DifficultyTarget, GeneratorSettings, LayoutSymmetry, Mechanic, MechanicAmount,
};
use egui::{Button, Grid, Popup, PopupCloseBehavior, ScrollArea, Ui};
use lucide_icons::Icon;

use super::kept_cells::KeptCells;
use crate::match3::batch::TargetField;
use crate::match3::batch::format::unit;
use crate::match3::batch::live_readout::skill_ui;
use crate::match3::paint::palette::sprite_of;
use crate::match3::render::sprites::icon_ui;
use crate::style::textures::Textures;
use crate::style::theme;
use crate::widgets::focus::leave_popup_open;
use crate::widgets::form::row_ui;
use crate::widgets::format::capitalized;
use crate::widgets::{bots_ui, choice_ui, number_field};

const TITLES: f32 = 52.0;
const MENU_WIDTH: f32 = 104.0;
const LIST_WIDTH: f32 = 340.0;
/// The list of mechanics scrolls beyond this height, or this share of the window's.
const LIST_HEIGHT: f32 = 400.0;
const LIST_SHARE_OF_WINDOW: f32 = 0.55;

/// The designer's choices in the form. A setting that has not been changed follows the shown board, which is the
/// `level` of each method.
pub(super) struct SettingsForm {
    /// The board that is shown, which is the one to change.
    board: usize,
    pub kept: KeptCells,
    aims_at_moves: bool,
    win_rate: TargetField,
    moves: Option<u32>,
    count: usize,
    seed: u32,
    runs: u64,
    symmetry: LayoutSymmetry,
    player: Option<(Bot, f64)>,
    may_change_outline: Option<bool>,
    /// The mechanics that were changed here. `None` is one that was turned off.
    amounts: BTreeMap<Mechanic, Option<MechanicAmount>>,
}

impl Default for SettingsForm {
    fn default() -> Self {
        let usual = GeneratorSettings::new(&Level::new(1, 1), DifficultyTarget::WinRate(0.5));
        Self {
            board: 0,
            kept: KeptCells::default(),
            aims_at_moves: false,
            win_rate: TargetField::default(),
            moves: None,
            count: usual.count,
            seed: 0,
            runs: usual.confirming_runs,
            symmetry: usual.symmetry,
            player: None,
            may_change_outline: None,
            amounts: BTreeMap::new(),
        }
    }
}

impl SettingsForm {
    pub(super) fn board(&self) -> usize {
        self.board
    }

    /// Follows the board that is shown. Kept cells belong to one board.
    pub(super) fn show_board(&mut self, board: usize) {
        if std::mem::replace(&mut self.board, board) != board {
            self.kept = KeptCells::default();
        }
    }

    fn moves(&self, level: &Level) -> u32 {
        self.moves.unwrap_or((level.limit.amount() * 3).div_ceil(4))
    }

    pub(super) fn for_search(&self, level: &Level, live_settings: &LiveSettings) -> GeneratorSettings {
        self.applied_to(GeneratorSettings::new, level, live_settings)
    }

    pub(super) fn for_tuning(&self, level: &Level, live_settings: &LiveSettings) -> GeneratorSettings {
        self.applied_to(GeneratorSettings::for_tuning, level, live_settings)
    }

    fn applied_to(
        &self,
        defaults: fn(&Level, DifficultyTarget) -> GeneratorSettings,
        level: &Level,
        live_settings: &LiveSettings,
    ) -> GeneratorSettings {
        let target = match self.aims_at_moves {
            true => DifficultyTarget::Moves(self.moves(level).into()),
            false => DifficultyTarget::WinRate(self.win_rate.value(live_settings.target())),
        };
        let mut settings = defaults(level, target);
        settings.board = self.board;
        settings.count = self.count;
        settings.seed = self.seed.into();
        settings.confirming_runs = self.runs;
        let measured_by = live_settings.resolved();
        (settings.bot, settings.skill) =
            self.player.clone().unwrap_or((measured_by.batch().bot.clone(), measured_by.batch().skill));
        settings.calibration.clone_from(&measured_by.batch().calibration);
        settings.symmetry = self.symmetry;
        settings.kept_cells = self.kept.within(level);
        settings.may_change_outline = self.may_change_outline.unwrap_or(settings.may_change_outline);
        // The rules may have changed since a row was set.
        for mechanic in Mechanic::all(level) {
            if let Some(&amount) = self.amounts.get(&mechanic) {
                let allowed = |it: MechanicAmount| MechanicAmount {
                    layers: it.layers.min(mechanic.max_layers(level)),
                    ..it
                };
                settings.mechanics.remove(&mechanic);
                settings.mechanics.extend(amount.map(|amount| (mechanic, allowed(amount))));
            }
        }
        settings
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        live_settings: &LiveSettings,
        textures: &mut Textures,
        own_bots: &[Bot],
    ) {
        let settings = self.for_search(level, live_settings);
        ui.spacing_mut().item_spacing.y = 5.0;
        row_ui(ui, "Target", TITLES, |ui| self.target_ui(ui, level, live_settings.target()));
        row_ui(ui, "Make", TITLES, |ui| {
            let noun = if self.count == 1 { " level" } else { " levels" };
            ui.add(number_field(&mut self.count, 1..=GeneratorSettings::MAX_COUNT).suffix(noun))
                .accessible_name("Levels to make");
            ui.add(number_field(&mut self.seed, 0..=u32::MAX).prefix("seed "))
                .accessible_name("Search seed")
                .on_hover_text("The same seed and settings always give the same levels");
        });
        row_ui(ui, "Bot", TITLES, |ui| self.player_ui(ui, &settings, own_bots));
        row_ui(ui, "Confirm", TITLES, |ui| {
            ui.add(number_field(&mut self.runs, 1..=MAX_LIVE_RUNS).speed(50.0).suffix(" games"))
                .accessible_name("Confirming games")
                .on_hover_text("Each result is measured on so many games that the search never saw");
        });
        row_ui(ui, "Use", TITLES, |ui| {
            let names: Vec<_> = settings.mechanics.keys().map(|mechanic| mechanic.title(level)).collect();
            let names = if names.is_empty() { "no obstacle".into() } else { names.join(", ") };
            let button = Button::new(names).right_text(theme::icon(Icon::ChevronDown)).truncate();
            let button =
                ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0))).accessible_name("Mechanics");
            Popup::from_toggle_button_response(&button)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| self.mechanics_ui(ui, level, &settings, textures));
        });
        row_ui(ui, "Shape", TITLES, |ui| self.shape_ui(ui, &settings));
        row_ui(ui, "Keep", TITLES, |ui| self.kept.ui(ui, settings.kept_cells.len()));
    }

    fn target_ui(&mut self, ui: &mut Ui, level: &Level, usual_win_rate: f64) {
        let names = ["win rate".into(), format!("{} to win", unit(level.limit))];
        choice_ui(
            ui,
            "Kind of target",
            MENU_WIDTH,
            &mut self.aims_at_moves,
            [false, true].into_iter().zip(names),
        );
        let mut moves = self.moves(level);
        if !self.aims_at_moves {
            self.win_rate
                .ui(ui, usual_win_rate)
                .accessible_name("Target")
                .on_hover_text("It starts at the middle of the level's band, and is reached within 3 points");
        } else if ui
            .add(number_field(&mut moves, 1..=Limit::MAX))
            .accessible_name("Target")
            .on_hover_text("The mean of the games that are won. It is reached within one")
            .changed()
        {
            self.moves = Some(moves);
        }
    }

    fn player_ui(&mut self, ui: &mut Ui, settings: &GeneratorSettings, own_bots: &[Bot]) {
        let mut bot = settings.bot.clone();
        let mut skill = settings.skill;
        bots_ui(ui, "Search bot", MENU_WIDTH, &mut bot, own_bots);
        skill_ui(ui, &mut skill, "Search skill");
        if (&bot, skill) != (&settings.bot, settings.skill) {
            self.player = Some((bot, skill));
        }
    }

    fn shape_ui(&mut self, ui: &mut Ui, settings: &GeneratorSettings) {
        let name = |symmetry: LayoutSymmetry| match symmetry {
            LayoutSymmetry::None => "asymmetric".into(),
            other => other.to_string(),
        };
        let symmetries = LayoutSymmetry::ALL.iter().map(|&it| (it, name(it)));
        choice_ui(ui, "Symmetry", MENU_WIDTH, &mut self.symmetry, symmetries)
            .on_hover_text("How what is placed repeats");
        let mut may_change = settings.may_change_outline;
        let outline = ui.checkbox(&mut may_change, "new holes").accessible_name("Change the outline");
        if outline.on_hover_text("The outline may change: holes come and go").changed() {
            self.may_change_outline = Some(may_change);
        }
    }

    fn mechanics_ui(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        settings: &GeneratorSettings,
        textures: &mut Textures,
    ) {
        leave_popup_open(ui);
        ui.set_max_width(LIST_WIDTH);
        let mut mechanics = Mechanic::all(level);
        mechanics.sort_by_cached_key(|mechanic| mechanic.amount_in(level).is_none());
        let rows_ui = |ui: &mut Ui| {
            ["", "May use", "Most cells", "Most layers"].into_iter().for_each(|title| _ = ui.weak(title));
            ui.end_row();
            for mechanic in mechanics {
                let before = settings.mechanics.get(&mechanic).copied();
                icon_ui(ui, textures, icon_of(level, mechanic), 22.0);
                let after = amount_ui(ui, level, mechanic, before);
                if after != before {
                    self.amounts.insert(mechanic, after);
                }
                ui.end_row();
            }
        };
        let height = LIST_HEIGHT.min(ui.ctx().content_rect().height() * LIST_SHARE_OF_WINDOW);
        let list = ScrollArea::vertical().auto_shrink([false, true]);
        list.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            Grid::new("mechanics").min_col_width(0.0).spacing([10.0, 3.0]).show(ui, rows_ui);
        });
        ui.weak("Tuning may add layers beyond these, in rows that you have not changed.");
        if ui.add_enabled(!self.amounts.is_empty(), Button::new("Use what this level has")).clicked() {
            self.amounts.clear();
        }
    }
}

fn amount_ui(
    ui: &mut Ui,
    level: &Level,
    mechanic: Mechanic,
    before: Option<MechanicAmount>,
) -> Option<MechanicAmount> {
    let mut is_used = before.is_some();
    let mut amount = before.or_else(|| mechanic.amount_in(level)).unwrap_or(mechanic.usual_amount(level));
    let title = mechanic.title(level);
    ui.checkbox(&mut is_used, capitalized(&title)).accessible_name(format!("Use {title}"));
    let mut percent = (amount.share * 100.0).round() as u32;
    let share = ui.add_enabled(is_used, number_field(&mut percent, 1..=100).suffix("%").speed(0.3));
    if share.accessible_name(format!("Share of {title}")).changed() {
        amount.share = f64::from(percent) / 100.0;
    }
    if mechanic.max_layers(level) > 1 {
        ui.add_enabled(is_used, number_field(&mut amount.layers, 1..=mechanic.max_layers(level)).speed(0.05))
            .accessible_name(format!("Layers of {title}"));
    }
    is_used.then_some(amount)
}

fn icon_of(level: &Level, mechanic: Mechanic) -> Sprite {
    let brush = match mechanic {
        Mechanic::Element(name) => return Sprite::named(level, name),
        Mechanic::Carpet => Brush::Carpet(true),
        Mechanic::Treasure => Brush::Treasure(true),
        Mechanic::Wall => Brush::Wall(true),
        Mechanic::Conveyor => Brush::Conveyor(true),
    };
    sprite_of(level, brush).unwrap_or(Sprite::Empty)
}
