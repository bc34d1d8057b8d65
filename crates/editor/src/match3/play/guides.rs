//! Shows on the board, and says in a line, what a move would do: the player's, the hint's or a bot's.

use cluefall_art::match3::Sprite;
use cluefall_core::Cell;
use cluefall_core::match3::{BoosterUse, Game, Group, Input, Level, Move, Position};
use cluefall_project::level::IllegalMove;
use cluefall_session::match3::{booster_cells, tapped_specials};
use cluefall_session::playback::{Playback, ShownTurn};
use egui::{Color32, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::gestures::{MoveInput, Refusal, takes_moves};
use crate::match3::render::board::BoardPainter;
use crate::match3::render::effects::FIRE;
use crate::match3::render::marks::Pen;
use crate::match3::render::moves;
use crate::style::theme::colors;
use crate::widgets::format::capitalized;

const REFUSAL_SECONDS: f64 = 0.55;
/// The most cells of a path that fit in the line under the board.
const LONGEST_SPELT_PATH: usize = 9;

/// What the guides of one frame are drawn from.
pub(super) struct Guides<'a> {
    pub playback: &'a Playback<Game>,
    /// The index of the frame, and its turn.
    pub frame: usize,
    pub turn: ShownTurn<'a, Game>,
    pub position: &'a Position,
    pub input: &'a MoveInput,
    pub hint: Option<&'a Move>,
}

/// How a move is made under these rules.
pub(crate) fn instructions(level: &Level) -> String {
    let fewest = level.rules.min_group;
    match level.rules.input {
        Input::Swap => "Drag a piece to swap it.".into(),
        Input::Collapse => format!("Click a group of {fewest} or more."),
        Input::Link => format!("Drag a path through {fewest} or more of one colour."),
    }
}

impl Guides<'_> {
    /// Paints the guides, and returns the one that matters most in words.
    pub(super) fn ui(&self, ui: &Ui, board: &mut BoardPainter) -> Option<String> {
        self.specials_ui(ui, board);
        if !self.turn.is_on_last_board() || self.frame != self.playback.timeline().cursor() {
            return None;
        }
        if let Some((chosen, t)) = self.playback.announced_move() {
            ui.ctx().request_repaint();
            return Some(format!("The bot: {}.", self.paint_move(board, chosen, Color32::WHITE, t)));
        }
        if !takes_moves(self.playback) {
            return None;
        }
        let gesture = &self.input.gesture;
        let is_free = gesture.booster().is_none() && gesture.cells().is_empty();
        let hovered = board.view.hovered().filter(|&cell| board.level.has_cell(cell));
        let pointed_at = hovered.and_then(|cell| self.hover_ui(ui, board, cell, is_free));
        let hint = self.hint.filter(|_| is_free).map(|hint| self.paint_move(board, hint, FIRE, 1.0));
        let refusal = self
            .input
            .refusal
            .as_ref()
            .and_then(|refusal| refusal_ui(ui, board, self.turn.game_after, refusal));
        let begun = self.gesture_ui(ui, board, hovered);
        refusal.or(begun).or(hint.map(|words| format!("Hint: {words}."))).or(pointed_at)
    }

    /// Shows on each group the special that it would earn.
    fn specials_ui(&self, ui: &Ui, board: &mut BoardPainter) {
        let mut marked = Vec::new();
        for group in self.playback.earning_groups(self.frame) {
            let Some(earned) = &group.earned else { continue };
            group.cells.iter().for_each(|&cell| moves::paint_earned(board, earned.thing, cell, 0.42));
            marked.push(format!("{} at {}", board.level.describe(earned.thing), earned.cell));
        }
        if !marked.is_empty() {
            let spot = Rect::from_min_size(board.view.rect.min, Vec2::ZERO);
            let text = format!("Specials to earn: {}.", marked.join(", "));
            ui.interact(spot, ui.scope_id().with("specials to earn"), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
        }
    }

    /// Outlines what a tap on a cell would take, or else that cell.
    fn hover_ui(&self, ui: &Ui, board: &BoardPainter, cell: Cell, is_free: bool) -> Option<String> {
        let view = board.view;
        let is_tap = is_free && board.level.rules.input != Input::Swap && self.turn.is_settled(cell);
        let taken = is_tap.then(|| self.taken_by_tap(board.level, cell)).flatten();
        let Some((cells, words)) =
            taken.filter(|(cells, _)| cells.iter().all(|&it| self.turn.is_settled(it)))
        else {
            view.frame_cell(cell, Stroke::new(1.5, colors(ui).accent.gamma_multiply(0.6)));
            return None;
        };
        view.tint(&cells, Color32::from_white_alpha(28));
        Pen::new(&view.painter, view.cell, Color32::WHITE).outline(view, &cells);
        Some(format!("{}.", capitalized(&words)))
    }

    /// The group or the specials that a legal tap takes, and the same in words.
    fn taken_by_tap(&self, level: &Level, cell: Cell) -> Option<(Vec<Cell>, String)> {
        let game = self.turn.game_after;
        let tap = Some(Move::Tap(cell)).filter(|tap| game.is_legal(tap))?;
        if let Some(group) = game.group_of(&tap) {
            let words = self.group_words(level, &group);
            return Some((group.cells, words));
        }
        let cells = tapped_specials(game, cell);
        let words = match cells.len() {
            0 | 1 => format!("the {} fires", level.describe(self.position.tiles[cell].thing)),
            count => format!("{count} specials combine"),
        };
        Some((cells, words))
    }

    /// "5 red, to earn: bomb".
    fn group_words(&self, level: &Level, group: &Group) -> String {
        let by_element = || level.describe(self.position.tiles[group.key_cell()].thing);
        let kind = group.color.map_or_else(by_element, |color| color.name().into());
        let opening = if group.is_loop { "a loop, for all " } else { "" };
        let earned = group.earned.as_ref().map(|it| format!(", to earn: {}", level.describe(it.thing)));
        format!("{opening}{} {kind}{}", group.cells.len(), earned.unwrap_or_default())
    }

    /// Paints the booster, the path or the chosen cell of the gesture under way.
    fn gesture_ui(&self, ui: &Ui, board: &mut BoardPainter, hovered: Option<Cell>) -> Option<String> {
        let view = board.view;
        let level = board.level;
        let cells = self.input.gesture.cells();
        let booster = self.input.gesture.booster().and_then(|name| level.rules.booster(name));
        if booster.is_none() && level.rules.input == Input::Link {
            return self.paint_dragged_path(board, cells);
        }
        cells.iter().for_each(|&cell| view.frame_cell(cell, Stroke::new(3.0, colors(ui).accent)));
        let booster = booster?;
        if let Some(cell) = hovered {
            let reached = booster_cells(self.turn.game_after, booster.name, cell);
            view.tint(&reached, FIRE.gamma_multiply(0.18));
            Pen::new(&view.painter, view.cell, FIRE).outline(view, &reached);
            board.sprite(
                Sprite::booster(booster),
                view.center(cell) + vec2(0.35, -0.35) * view.cell,
                0.8,
                1.0,
            );
        }
        let aim = if booster.used == BoosterUse::AsSwap { "swap two neighbours" } else { "choose a cell" };
        Some(format!("{}: {aim}. Escape cancels.", capitalized(&level.booster_title(booster))))
    }

    fn paint_dragged_path(&self, board: &mut BoardPainter, path: &[Cell]) -> Option<String> {
        let view = board.view;
        let last = view.center(*path.last()?);
        let color = moves::path_color(self.position, path);
        let chosen = Move::through(path);
        if let Some(pointer) = view.pointer.filter(|_| !chosen.is_loop()) {
            moves::paint_path(view, &[last, view.rect.min + pointer.to_vec2() * view.cell], color, 0.5);
        }
        let group = self.turn.game_after.group_of(&chosen);
        moves::paint_planned_path(board, path, group.as_ref(), color);
        // Until the cascade has been shown, the board on screen may not have the group.
        let group = group.filter(|group| self.turn.is_settled(group.key_cell()))?;
        Some(format!("{}.", capitalized(&self.group_words(board.level, &group))))
    }

    /// Paints a legal move `t` of the way through being made, and returns it in words.
    fn paint_move(&self, board: &mut BoardPainter, chosen: &Move, color: Color32, t: f32) -> String {
        let view = board.view;
        let level = board.level;
        let pen = Pen::new(&view.painter, view.cell, color);
        let cells = chosen.cells();
        match *chosen {
            Move::Tap(cell) => {
                let (taken, words) = self.taken_by_tap(level, cell).unwrap_or_default();
                view.tint(&taken, color.gamma_multiply(0.18));
                pen.outline(view, &taken);
                moves::paint_aim(view, cell, color, t);
                format!("tap {cell} ({words})")
            }
            Move::Swap(a, b) if level.rules.input == Input::Swap => {
                pen.outline(view, &cells);
                let (from, to) = (view.center(a), view.center(b));
                pen.two_way_arrow(from.lerp(to, 0.15), from.lerp(to, 0.85));
                format!("swap {a} and {b}")
            }
            Move::Swap(..) | Move::Path(_) => {
                // The whole path rests for a moment before it is played.
                let drawn = ((t * 1.4 * cells.len() as f32).ceil() as usize).clamp(1, cells.len());
                let game = self.turn.game_after;
                let group = game.group_of(&Move::through(&cells[..drawn]));
                let path_color = moves::path_color(self.position, &cells);
                moves::paint_planned_path(board, &cells[..drawn], group.as_ref(), path_color);
                pen.ring(view.center(cells[0]), view.cell * 0.42);
                let words = game.group_of(chosen).map(|group| self.group_words(level, &group));
                let way = match cells.len() {
                    ..=LONGEST_SPELT_PATH => chosen.to_string(),
                    _ => format!("{} onward as drawn", cells[0]),
                };
                format!("link {way} ({})", words.unwrap_or_default())
            }
            Move::Booster(..) => format!("use {chosen}"),
        }
    }
}

/// Shows the sign of a refusal for a moment, and returns its reason while the pointer stays there.
fn refusal_ui(
    ui: &Ui,
    board: &BoardPainter,
    game: &Game,
    Refusal { chosen, time }: &Refusal,
) -> Option<String> {
    let cells = chosen.cells();
    let t = ((ui.input(|input| input.time) - time) / REFUSAL_SECONDS) as f32;
    if t < 1.0 {
        moves::paint_refusal(board.view, &cells, t);
        ui.ctx().request_repaint();
    }
    let is_shown = t < 1.0 || board.view.hovered().is_some_and(|cell| cells.contains(&cell));
    let reason = is_shown.then(|| IllegalMove::of(game, chosen))??;
    Some(format!("{}.", capitalized(&reason.to_string())))
}
