//! The Heat map page: where people play, against where the bot does.

use std::collections::BTreeMap;

use cluefall_core::Cell;
use cluefall_project::format::counted;
use cluefall_project::results::VersionResults;
use cluefall_session::document::Document;
use cluefall_session::results::BotHeat;
use egui::{Color32, Ui};

use crate::canvas::overlay::{BoardOverlay, Patch, cell_rect};
use crate::context::UiContext;
use crate::document_view::DocumentView;
use crate::style::theme::heat_color;
use crate::widgets::page::{columns, figure_ui, legend_ui, scroll_ui};
use crate::widgets::{empty_ui, heat_legend_ui, note_ui};

const MEANING: &str =
    "The share of moves that took in a cell: the two of a swap, or all of a group or a path.";
const PEOPLE_MORE: Color32 = Color32::from_rgb(0xf2, 0x8e, 0x1c);
const BOT_MORE: Color32 = Color32::from_rgb(0x2f, 0x6f, 0xe4);
const ALIKE: Color32 = Color32::from_gray(0x68);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Map {
    #[default]
    Difference,
    People,
    Bot,
}

/// The state of the Heat map page.
#[derive(Default)]
pub(super) struct HeatPage {
    map: Map,
    bot: BotHeat,
}

impl HeatPage {
    /// Shows the page for the board on screen, and returns its overlay.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        results: &VersionResults,
        view: &DocumentView,
        document: &Document,
        cx: &UiContext,
    ) -> Option<BoardOverlay> {
        let board = view.board_on_screen(document, cx.mode);
        let moves = results.heat.moves_on(board);
        let bot = match view.puzzle.batch() {
            None => Err("Only a match-3 level has a heat map."),
            Some(_) if moves == 0 => Err("Nobody has made a move on this board."),
            Some(batch) => self.bot.get(document, &batch, &cx.wake).ok_or("The bot is playing…"),
        };
        let bot = bot.inspect_err(|&reason| empty_ui(ui, reason)).ok()?;
        let mut shares = BTreeMap::<Cell, [f64; 2]>::new();
        for (who, heat) in [&results.heat, bot].into_iter().enumerate() {
            heat.shares(board)
                .into_iter()
                .for_each(|(cell, share)| shares.entry(cell).or_default()[who] = share);
        }
        let mut cells = Vec::from_iter(shares);
        let gap = |[people, bot]: [f64; 2]| people - bot;
        cells.sort_by(|a, b| gap(b.1).abs().total_cmp(&gap(a.1).abs()));
        let widest = gap(cells.first()?.1).abs().max(0.01);
        // Both maps have one scale, so that they can be compared.
        let most = cells.iter().flat_map(|(_, shares)| *shares).fold(0.0, f64::max);

        let [ours, theirs] = [moves, bot.moves_on(board)].map(|moves| counted(moves as usize, "move"));
        let title = format!("Drawn on the board: {ours} by people, {theirs} by the bot");
        let (mut main, mut side) = columns(ui, &title, "With few moves, much of the difference is chance.");
        main.horizontal(|ui| {
            ui.selectable_value(&mut self.map, Map::Difference, "The difference");
            ui.selectable_value(&mut self.map, Map::People, "Where people play");
            ui.selectable_value(&mut self.map, Map::Bot, "Where the bot plays");
        });
        main.label(MEANING);
        if self.map == Map::Difference {
            legend_ui(
                &mut main,
                &[(PEOPLE_MORE, "People play here more, in points"), (BOT_MORE, "The bot does")],
            );
        } else {
            main.horizontal(|ui| {
                note_ui(ui, "0%");
                heat_legend_ui(ui, 192.0);
                note_ui(ui, percent(most));
            });
        }
        let mut highlighted = None;
        scroll_ui(&mut side, |ui| {
            note_ui(ui, "Widest gaps: people, bot");
            for &(cell, [people, bot]) in cells.iter().take(8) {
                let value = format!("{}, {}", percent(people), percent(bot));
                if figure_ui(ui, &format!("Cell {cell}"), &value, MEANING).contains_pointer() {
                    highlighted = Some(cell);
                }
            }
        });
        let patch = |(cell, shares): (Cell, [f64; 2])| {
            let share = shares[usize::from(self.map == Map::Bot)];
            let (color, text) = match (self.map, gap(shares)) {
                (Map::Difference, gap) => {
                    let end = if gap > 0.0 { PEOPLE_MORE } else { BOT_MORE };
                    let text = if gap.abs() < 0.005 { "0".into() } else { format!("{:+.0}", 100.0 * gap) };
                    (ALIKE.lerp_to_gamma(end, (gap.abs() / widest) as f32), text)
                }
                _ => (heat_color((share / most) as f32), percent(share)),
            };
            Patch {
                rect: cell_rect(cell),
                color,
                text,
                is_faint: false,
                is_highlighted: highlighted == Some(cell),
            }
        };
        Some(BoardOverlay(cells.into_iter().rev().map(patch).collect()))
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
