//! Shows one step of a log on two boards: what the rules give, and what the game did.

use cluefall_core::match3::{Item, ItemColor, Large, Level, Move, Thing, Tile};
use cluefall_core::{Cell, Grid};
use cluefall_session::match3::Bookmark;
use cluefall_session::playback::Seek;
use cluefall_sim::match3::{Audit, AuditStep, Departure, Fault};
use egui::{Color32, Stroke, Ui, vec2};
use lucide_icons::Icon;

use crate::canvas::{Canvas, GridView};
use crate::context::UiContext;
use crate::context::request::Request;
use crate::match3::render::board::{self, BoardPainter};
use crate::match3::render::marks::Pen;
use crate::style::theme::colors;
use crate::widgets::named_button;

/// How many hidden rows are drawn: as many as a run of five can reach into.
const HIDDEN_ROWS: usize = 4;

/// The two boards of the selected step, either before its wave or after its fall.
#[derive(Default)]
pub(super) struct BoardComparison {
    shows_earlier: bool,
    /// The fault that is shown. A new fault switches to the pair of boards that has its cells.
    fault: Option<Fault>,
    canvases: [Canvas; 2],
}

impl BoardComparison {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        audit: &Audit,
        index: usize,
        fault: Option<&Fault>,
        cx: &mut UiContext,
    ) {
        let Some((step, level)) = audit.steps.get(index).zip(audit.level_of_step(index)) else { return };
        if self.fault.as_ref() != fault {
            self.fault = fault.cloned();
            self.shows_earlier = fault.map_or(self.shows_earlier, |fault| is_in_wave(fault, step));
        }
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_earlier, true, "Before the wave");
            ui.selectable_value(&mut self.shows_earlier, false, "After the fall");
            ui.separator();
            if named_button(ui, Icon::Bug, "Open this turn in the debugger").clicked()
                && let Some((mut level, opening)) = audit.turn(index)
            {
                level.meta.name = format!("Turn at line {}", step.line);
                let game = Bookmark::new(level, 0, Vec::from_iter(opening), Seek::Start);
                cx.requests.push(Request::Debug(Box::new(game)));
            }
        });
        // After the fall, other pieces stand in a wave's cells.
        let fault = fault.filter(|fault| is_in_wave(fault, step) == self.shows_earlier);
        let hidden = if self.shows_earlier { &step.queued[..] } else { &[] };
        let legend = match (self.shows_earlier, &step.played) {
            (false, _) => {
                "Outlined: where the boards differ. Grey: new, or not logged, so it may be any piece.".into()
            }
            (true, None) => "Outlined: what is removed.".into(),
            (true, Some(opening)) => format!("The move {opening} is made. Outlined: what is removed."),
        };
        let red = if fault.is_some_and(|it| !it.cells.is_empty()) { " Red: the cells at fault." } else { "" };
        let dim = if hidden.is_empty() { "" } else { " Dim: the hidden rows." };
        ui.weak(format!("{legend}{red}{dim}"));
        ui.add_space(6.0);
        let swapped = audit.swapped_in(index);
        let earlier = after_swap(step, swapped);
        let differences = differences(step);
        let sides = match self.shows_earlier {
            true => [
                ("The rules remove", &earlier, step.liquid, &step.cleared_by_rules, None),
                ("The game removed", &earlier, step.liquid, &step.cleared_by_game, fault),
            ],
            false => [
                ("The rules give", &step.expected, step.later_liquid[0], &differences, None),
                ("The game logged", &step.logged, step.later_liquid[1], &differences, fault),
            ],
        };
        ui.columns(2, |columns| {
            for ((ui, canvas), (title, tiles, liquid, outlined, fault)) in
                columns.iter_mut().zip(&mut self.canvases).zip(sides)
            {
                ui.vertical_centered(|ui| ui.strong(title));
                let mut level = level.clone();
                level.liquid = liquid;
                let view = board_ui(ui, canvas, &level, tiles, &step.large, hidden, cx);
                for &cell in fault.iter().flat_map(|fault| &fault.cells) {
                    view.painter.rect_filled(
                        view.cell_rect(cell),
                        view.cell * 0.14,
                        colors(ui).bad.gamma_multiply(0.2),
                    );
                    view.frame_cell(cell, Stroke::new(3.0, colors(ui).bad));
                }
                view.outline(outlined, Stroke::new(2.0, colors(ui).text));
                if let Some(played) = step.played.as_ref().filter(|_| self.shows_earlier) {
                    paint_move(&view, played, swapped, Stroke::new(2.5, colors(ui).text));
                }
            }
        });
    }
}

fn paint_move(view: &GridView, played: &Move, swapped: Option<(Cell, Cell)>, stroke: Stroke) {
    if let Some((a, b)) = swapped {
        let middle = view.center(a).lerp(view.center(b), 0.5);
        let half = (view.center(b) - view.center(a)) * 0.3;
        return [half, -half].into_iter().for_each(|way| view.painter.arrow(middle, way, stroke));
    }
    let pen = Pen::new(&view.painter, view.cell, Color32::WHITE);
    match Vec::from_iter(played.cells().into_iter().map(|cell| view.center(cell)))[..] {
        [] => {}
        [center] => pen.ring(center, view.cell * 0.2),
        ref path => pen.arrow(path),
    }
}

fn board_ui(
    ui: &mut Ui,
    canvas: &mut Canvas,
    level: &Level,
    tiles: &Grid<Tile>,
    large: &[Large],
    hidden: &[Vec<Thing>],
    cx: &mut UiContext,
) -> GridView {
    let painter = ui.painter_at(ui.available_rect_before_wrap());
    let rows = hidden.len().min(HIDDEN_ROWS) as f32;
    ui.add_space(ui.available_height() * rows / (rows + f32::from(tiles.height()) + 1.5));
    let mut view = board::canvas_ui(ui, canvas, level, tiles);
    view.painter = painter;
    let mut board = BoardPainter::new(ui, &view, level, &mut cx.textures);
    let is_left =
        |it: &Large| tiles[it.area.first()].items().any(|(_, item)| item.element == it.item.element);
    let large: Vec<_> = large.iter().copied().filter(is_left).collect();
    board.paint_floor(tiles, &large, &[]);
    tiles.iter().for_each(|(cell, tile)| board.thing(tile.thing, view.center(cell), 1.0));
    board.paint_top_layer(tiles, &large);
    for (above, row) in hidden.iter().rev().take(HIDDEN_ROWS).enumerate() {
        // The hidden rows are drawn above the column letters.
        let lift = vec2(0.0, view.cell * (above as f32 + 1.3) + 18.0);
        for (x, &thing) in (0..).zip(row).filter(|(_, thing)| !matches!(thing, Thing::Hole | Thing::Empty)) {
            board.sprite(
                cluefall_art::match3::Sprite::thing(level, thing),
                view.center(Cell::new(x, 0)) - lift,
                0.9,
                0.45,
            );
        }
    }
    view.rulers_ui(ui);
    view
}

/// Whether a fault's cells refer to the board before the wave.
fn is_in_wave(fault: &Fault, step: &AuditStep) -> bool {
    use Departure::*;
    let is_extra = |cell| step.cleared_by_game.contains(cell) && !step.cleared_by_rules.contains(cell);
    match fault.cause {
        PieceLost => fault.cells.iter().any(is_extra),
        LoopLeft => step.cleared_by_game != step.cleared_by_rules,
        ExtraCascade => step.played.is_none(),
        LoopRefill | LoopInside | WrongWalk | WrongLiquid | WrongFlow => false,
        WrongEffect => fault.line != step.line,
        WrongDamage | WrongTimer | PieceDoubled | PieceChanged | Floating | BadShuffle | BadBoard => false,
        _ => true,
    }
}

/// Returns the board after the step's swap, if it has one, and before its wave.
fn after_swap(step: &AuditStep, swapped: Option<(Cell, Cell)>) -> Grid<Tile> {
    let mut tiles = step.before.clone();
    if let Some((a, b)) = swapped {
        (tiles[a].thing, tiles[b].thing) = (step.before[b].thing, step.before[a].thing);
        (tiles[a].over, tiles[b].over) = (step.before[b].over, step.before[a].over);
    }
    tiles
}

fn differences(step: &AuditStep) -> Vec<Cell> {
    let differs = |&cell: &Cell| {
        let mut expected = step.expected[cell];
        let logged = step.logged[cell];
        if expected.thing == Thing::Random && logged.thing != Thing::Empty {
            expected.thing = logged.thing;
            expected.over = logged.over;
        }
        for (slot, item) in expected.items() {
            // A timer that only one board has, and a colour that is left to chance, are no difference.
            if let Some(shown) = logged.item(slot) {
                let timer = item.timer.filter(|_| shown.timer.is_some()).or(shown.timer);
                let color = if item.color == ItemColor::Random { shown.color } else { item.color };
                expected.set_item(slot, Some(Item { timer, color, ..item }));
            }
        }
        expected != logged && logged.thing != Thing::Random
    };
    step.logged.cells().filter(differs).collect()
}
