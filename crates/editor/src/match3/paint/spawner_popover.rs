//! The popover that edits a spawner's queue, drops and colours.

use std::collections::BTreeSet;

use cluefall_core::match3::{Color, Level, Limit, Role, SpawnerDrop, Thing};
use cluefall_core::{Cell, ParseError};
use cluefall_session::document::Document;
use cluefall_session::match3::set_own_colors;
use egui::{Align, Area, Frame, Key, Layout, Order, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use crate::canvas::GridView;
use crate::match3::form::edit;
use crate::match3::mechanics::with_game_customs;
use crate::match3::thing_choice::{choice_ui, choices, thing_ui};

use crate::match3::{color_weights, item_options};

use crate::style::textures::Textures;
use crate::style::theme::colors;
use crate::widgets::{icon_button, number_field, section_ui};

const WIDTH: f32 = 302.0;

/// The open popover of one spawner.
pub(super) struct SpawnerPopover {
    cell: Cell,
    /// The place in the queue that the buttons act on.
    chosen: Option<usize>,
    /// The drop whose thing is being chosen.
    changing: Option<usize>,
    tokens: String,
    error: Option<QueueError>,
}

impl SpawnerPopover {
    pub(super) fn new(cell: Cell) -> Self {
        Self { cell, chosen: None, changing: None, tokens: String::new(), error: None }
    }

    /// Shows the popover. Returns whether it stays open.
    pub(super) fn ui(
        &mut self,
        ui: &Ui,
        view: &GridView,
        document: &mut Document,
        textures: &mut Textures,
    ) -> bool {
        let cell = self.cell;
        let Some(level) = document.board().match3().filter(|level| level.has_cell(cell)) else {
            return false;
        };
        let old_queue = level.queues.get(&cell).cloned().unwrap_or_default();
        let mut queue = old_queue.clone();
        let known = with_game_customs(&textures.config, level);
        let mut draft = level.clone();
        let spawners = level.paths().spawners;
        let mut stays = !ui.input(|input| input.key_pressed(Key::Escape));
        view.frame_cell(cell, egui::Stroke::new(2.5, colors(ui).accent));
        let place = view.cell_rect(cell).left_bottom() + vec2(0.0, 4.0);
        Area::new(ui.scope_id().with("supply")).order(Order::Foreground).fixed_pos(place).show(
            ui.ctx(),
            |ui| {
                Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                    ui.set_width(WIDTH);
                    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                    ui.horizontal(|ui| {
                        ui.strong(format!("Spawner {cell}"));
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            stays &= !icon_button(ui, Icon::X, "Close the spawner", false).clicked();
                        });
                    });
                    if !spawners.contains(&cell) {
                        ui.colored_label(
                            colors(ui).bad,
                            "This cell is no longer a spawner, so it gives none of these.",
                        );
                    }
                    ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).show(ui, |ui| {
                        self.queue_ui(ui, &known, &mut queue, textures);
                        self.error.take_if(|_| queue != old_queue);
                        self.tokens_ui(ui, &known, &mut queue);
                        self.drops_ui(ui, &known, &mut draft.drops, &spawners, textures);
                        colors_ui(ui, &mut draft, cell, textures);
                    });
                });
            },
        );
        if queue != old_queue {
            _ = if queue.is_empty() { draft.queues.remove(&cell) } else { draft.queues.insert(cell, queue) };
        }
        if draft != *level {
            let given: BTreeSet<_> = draft.given_items().map(|item| item.element).collect();
            draft.customs.extend(known.customs.into_iter().filter(|(name, _)| given.contains(name)));
            edit(document, &format!("change spawner {cell}"), |level| *level = draft);
        }
        stays
    }

    fn queue_ui(&mut self, ui: &mut Ui, level: &Level, queue: &mut Vec<Thing>, textures: &mut Textures) {
        section_ui(ui, "Queue, first to last");
        ui.horizontal_wrapped(|ui| {
            ui.set_min_height(26.0);
            for (index, &thing) in queue.iter().enumerate() {
                if thing_ui(
                    ui,
                    level,
                    textures,
                    thing,
                    &format!("Queued {}", index + 1),
                    self.chosen == Some(index),
                ) {
                    self.chosen = Some(index);
                }
            }
            if queue.is_empty() {
                ui.weak("Empty. Click a thing below to add it.");
            }
        });
        ui.horizontal(|ui| {
            let chosen = self.chosen.filter(|&index| index < queue.len());
            let mut button = |icon, name, target: Option<usize>| {
                let response =
                    ui.add_enabled_ui(target.is_some(), |ui| icon_button(ui, icon, name, false)).inner;
                target.filter(|_| response.on_hover_text(name).clicked())
            };
            let earlier =
                button(Icon::ChevronLeft, "Move earlier", chosen.and_then(|index| index.checked_sub(1)));
            let later = button(
                Icon::ChevronRight,
                "Move later",
                chosen.map(|index| index + 1).filter(|&to| to < queue.len()),
            );
            if let Some(index) = button(Icon::Trash2, "Remove from the queue", chosen) {
                queue.remove(index);
            } else if let Some((from, to)) = chosen.zip(earlier.or(later)) {
                queue.swap(from, to);
                self.chosen = Some(to);
            }
        });
        if let Some(thing) = self.chosen.and_then(|index| queue.get_mut(index)) {
            item_options::ui(ui, level, textures, thing, " of the queued thing");
        }
        section_ui(ui, "Add to the end");
        queue.extend(choice_ui(ui, level, textures, "Add to the queue"));
    }

    fn tokens_ui(&mut self, ui: &mut Ui, level: &Level, queue: &mut Vec<Thing>) {
        let field = TextEdit::singleline(&mut self.tokens)
            .hint_text("or type tokens: r r g b* i")
            .desired_width(f32::INFINITY);
        let response = ui.add(field).accessible_name("Queue tokens");
        if response.changed() {
            self.error = read_queue(level, &self.tokens).map(|things| *queue = things).err();
        } else if !response.has_focus() && self.error.is_none() {
            self.tokens = queue.iter().map(|&thing| level.token(thing)).collect::<Vec<_>>().join(" ");
        }
        if let Some(error) = &self.error {
            ui.colored_label(colors(ui).bad, error.to_string());
        }
    }

    fn drops_ui(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        drops: &mut Vec<SpawnerDrop>,
        spawners: &BTreeSet<Cell>,
        textures: &mut Textures,
    ) {
        if drops.is_empty() && !textures.config.has_mechanic("drops") {
            return;
        }
        section_ui(ui, "Drops");
        let cell = self.cell;
        let mut emptied = None;
        let here = drops.iter_mut().enumerate().filter(|(_, drop)| drop.at.contains(&cell));
        for (row, (index, drop)) in (1..).zip(here) {
            let is_changing = self.changing == Some(index);
            ui.horizontal(|ui| {
                if thing_ui(ui, level, textures, drop.thing, &format!("Drop {row}"), is_changing) {
                    self.changing = (!is_changing).then_some(index);
                }
                numbers_ui(ui, drop, row);
                let mut is_everywhere = drop.at.is_superset(spawners);
                let response =
                    ui.checkbox(&mut is_everywhere, "All").on_hover_text("Drop it from every spawner");
                if response.accessible_name(format!("Drop {row} from every spawner")).changed() {
                    drop.at = spawners.iter().copied().filter(|_| is_everywhere).chain([cell]).collect();
                }
                if icon_button(ui, Icon::Trash2, &format!("Remove drop {row}"), false).clicked() {
                    drop.at.remove(&cell);
                    emptied = drop.at.is_empty().then_some(index);
                    self.changing = None;
                }
            });
            ui.horizontal(|ui| every_ui(ui, drop, row));
            if drop.at.len() > 1 {
                ui.weak(format!(
                    "Shared by {}",
                    drop.at.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
                ));
            }
            if is_changing {
                item_options::ui(ui, level, textures, &mut drop.thing, &format!(" of drop {row}"));
            }
            if is_changing && let Some(thing) = choice_ui(ui, level, textures, "Drop instead") {
                drop.thing = thing;
                self.changing = None;
            }
        }
        if let Some(index) = emptied {
            drops.remove(index);
        }
        if ui.button("Add a drop").clicked() {
            let is_deliverable =
                |&thing: &Thing| level.element_of(thing).is_some_and(|it| it.role == Role::Deliverable);
            let thing = choices(&textures.config, level).into_iter().find(is_deliverable);
            drops.push(SpawnerDrop::new([cell], thing.unwrap_or(Thing::Piece(Color::Red)), 0.1));
        }
    }
}

fn numbers_ui(ui: &mut Ui, drop: &mut SpawnerDrop, row: u32) {
    let mut percent = drop.chance * 100.0;
    let chance = ui.add(number_field(&mut percent, 0.0..=100.0).suffix("%").max_decimals(2));
    if chance.accessible_name(format!("Chance of drop {row}")).changed() {
        drop.chance = (percent * 1e4).round() / 1e6;
    }
    let mut has_cap = drop.cap.is_some();
    let response =
        ui.checkbox(&mut has_cap, "Cap").on_hover_text("None comes while this many are on the board");
    if response.accessible_name(format!("Cap drop {row}")).changed() {
        drop.cap = has_cap.then_some(1);
    }
    if let Some(cap) = &mut drop.cap {
        ui.add(number_field(cap, 1..=256)).accessible_name(format!("Cap of drop {row}"));
    }
}

fn every_ui(ui: &mut Ui, drop: &mut SpawnerDrop, row: u32) {
    ui.add_space(30.0);
    let mut is_regular = drop.every.is_some();
    let response =
        ui.checkbox(&mut is_regular, "At least every").accessible_name(format!("Drop {row} regularly"));
    if response.on_hover_text("One comes, whatever the chance, so many moves after the last").changed() {
        drop.every = is_regular.then_some(5);
    }
    match &mut drop.every {
        Some(moves) => {
            _ = ui
                .add(number_field(moves, 1..=Limit::MAX))
                .accessible_name(format!("Moves between drop {row}"))
        }
        None => _ = ui.weak("few"),
    }
    ui.weak("moves");
}

/// Shows the colours of the spawner's region, and the switch that gives it one.
fn colors_ui(ui: &mut Ui, level: &mut Level, cell: Cell, textures: &mut Textures) {
    let mut has_own = level.regions.iter().any(|region| region.cells.contains(&cell));
    if !has_own && !textures.config.has_mechanic("regions") {
        return;
    }
    section_ui(ui, "Random pieces");
    if ui.checkbox(&mut has_own, "Colours of its own").changed() {
        set_own_colors(level, cell, has_own);
    }
    if let Some((number, region)) = (1..).zip(&mut level.regions).find(|(_, it)| it.cells.contains(&cell)) {
        color_weights::ui(ui, &mut region.colors, textures, &format!(" at {cell}"));
        if region.cells.len() > 1 {
            ui.weak(format!("Shared by the {} cells of region {number}", region.cells.len()));
        }
    }
}

/// Why a typed queue cannot be used.
#[derive(Debug, thiserror::Error)]
enum QueueError {
    #[error(transparent)]
    Token(ParseError),
    #[error("`{0}` cannot come from a spawner, which gives pieces and other elements")]
    NoElement(String),
}

fn read_queue(level: &Level, tokens: &str) -> Result<Vec<Thing>, QueueError> {
    let read = |token: &str| match level.read_thing(token) {
        Ok(thing) if thing.item().is_some() => Ok(thing),
        Ok(_) => Err(QueueError::NoElement(token.into())),
        Err(error) => Err(QueueError::Token(error)),
    };
    tokens.split_whitespace().map(read).collect()
}
