//! Animates the transition from one frame of a game to the next, from the same changes that a game is told.

use std::f32::consts::PI;

use cluefall_art::match3::{Sprite, conveyor_steps};
use cluefall_core::match3::{
    Action, Change, Frame, Item, Large, Layer, Motion, Phase, Piece, Position, Reason, Thing, Tile,
};
use cluefall_core::{Area, Cell, Direction, Grid};
use cluefall_session::match3::lead_in_share;
use cluefall_session::playback::ShownFrame;
use egui::emath::easing::{back_out, cubic_in_out, cubic_out};
use egui::{Color32, Pos2, Vec2, lerp};

use super::board::{BoardPainter, color32, unit_vector};
use super::combination::Combination;
use super::effects::{self, FIRE, paint_sparks};

/// The transition into `frame`, with its progress `t` from 0 to 1.
struct Transition<'a> {
    before: &'a Position,
    frame: &'a Frame,
    /// What happens to the pieces; nothing once the transition has ended.
    changes: &'a [Change],
    t: f32,
    /// The specials that have left their cells to combine.
    combining: &'a [Cell],
}

/// Paints a frame. The painter's level is that frame's board alone.
pub(crate) fn paint(board: &mut BoardPainter, shown: &ShownFrame<Frame>) {
    let frame = shown.current();
    let before = &if frame.phase == Phase::Board { frame } else { shown.previous() }.position;
    let combination = Combination::of(shown).filter(|_| shown.progress < 1.0);
    let lead_in = lead_in_share(frame);
    if shown.progress >= lead_in {
        let t = (shown.progress - lead_in) / (1.0 - lead_in);
        let combining = combination.as_ref().map_or(&[][..], |it| &it.absorbed);
        let changes = if t < 1.0 { frame.changes(board.level, before) } else { Vec::new() };
        return paint_transition(board, &Transition { before, frame, changes: &changes, t, combining });
    }
    let combining = combination.as_ref().map_or(&[][..], |it| &it.played);
    paint_transition(board, &Transition { before, frame: shown.previous(), changes: &[], t: 1.0, combining });
    if let Some(combination) = &combination {
        combination.paint(board, before, shown.progress / lead_in);
    }
}

fn paint_transition(board: &mut BoardPainter, transition: &Transition) {
    let position = &transition.frame.position;
    board.liquid =
        lerp(f32::from(transition.before.liquid)..=f32::from(position.liquid), cubic_in_out(transition.t));
    let still: Vec<_> = position.large.iter().copied().filter(|large| !transition.is_hit(large)).collect();
    transition.paint_floor(board, &still);
    let at_rest = transition.paint_things(board);
    board.paint_top_layer(&at_rest, &still);
    for (cell, tile) in board.level.tiles.iter() {
        if tile.flow != Direction::Down && tile.thing != Thing::Hole && !board.is_submerged(cell) {
            let edge = board.view.center(cell) + unit_vector(tile.flow) * board.view.cell * 0.46;
            board.sprite(Sprite::Flow(tile.flow), edge, 0.55, 0.8);
        }
    }
    if let Some(warning) = position.hazard
        && let Some(cell) = warning.target
        // The next target is marked only after the strike's animation.
        && (transition.frame.phase != Phase::Hazard || transition.t >= 1.0)
    {
        let center = transition.place_of(board, cell);
        effects::paint_hazard_warning(board, center, warning.moves);
    }
    transition.changes.iter().for_each(|&change| transition.paint_passing(board, change));
    if transition.frame.phase == Phase::Blast {
        effects::paint_blasts(board, transition.frame, transition.t);
    }
    for action in Action::all_in(board.level, transition.frame) {
        if let Some(text) = action.badge() {
            let from = action.booster.map_or(board.view.center(action.from), |name| {
                effects::booster_center(board, name, action.from)
            });
            effects::paint_badge(board.view, from, &text, transition.t);
        }
    }
}

impl Transition<'_> {
    /// Whether a large thing is losing a layer, and so is painted with its event.
    fn is_hit(&self, large: &Large) -> bool {
        self.changes.iter().any(|change| {
            matches!(change, Change::Hit { piece, .. } if (piece.area, piece.item.element) == (large.area, large.item.element))
        })
    }

    fn paint_floor(&self, board: &mut BoardPainter, large: &[Large]) {
        let position = &self.frame.position;
        let mut tiles = position.tiles.clone();
        let mut spreading = Vec::new();
        for piece in self.changes.iter().filter_map(new_piece) {
            let cell = piece.cell();
            match piece.layer {
                Layer::Carpet => {
                    tiles[cell].carpet = false;
                    spreading.push((cell, Sprite::Carpet));
                }
                Layer::Under => {
                    let new = tiles[cell].under.take().filter(|&item| !is_large(board, item));
                    spreading.extend(new.map(|item| (cell, Sprite::thing(board.level, item))));
                }
                Layer::Treasure | Layer::Middle | Layer::Over => {}
            }
        }
        board.paint_floor(&tiles, large, &position.treasures);
        for (cell, sprite) in spreading {
            board.sprite(sprite, board.view.center(cell), cubic_out(self.t), 1.0);
        }
    }

    /// Paints what stands on the board, and the covers that are moving or appearing. Returns the tiles without those.
    fn paint_things(&self, board: &mut BoardPainter) -> Grid<Tile> {
        let view = board.view;
        let tiles = &self.frame.position.tiles;
        let t = self.t;
        let swell = self.paint_matches(board);
        let mut arrivals = tiles.map(|_| None);
        let mut new_covers = Vec::new();
        for &change in self.changes {
            match (change, new_piece(&change)) {
                (Change::Moved { piece, .. }, _) => arrivals[piece.cell()] = Some(change),
                (_, Some(piece)) if piece.layer == Layer::Middle => arrivals[piece.cell()] = Some(change),
                (_, Some(piece)) if piece.layer == Layer::Over => new_covers.push((piece.cell(), change)),
                _ => {}
            }
        }
        for (cell, tile) in tiles.iter().filter(|&(cell, _)| arrivals[cell].is_none()) {
            let is_gone = self.frame.phase == Phase::Blast
                && t < 1.0
                && self.is_removed_by_blast(&self.frame.position, cell, t);
            if !is_gone && !self.combining.contains(&cell) {
                board.thing(tile.thing, view.center(cell), swell[cell]);
            }
        }
        let mut at_rest = tiles.clone();
        for (cell, change) in arrivals.iter().filter_map(|(cell, change)| Some((cell, (*change)?))) {
            let tile = tiles[cell];
            match change {
                Change::Spawned { reason: Reason::Spawner(flow), .. } => {
                    at_rest[cell].over = None;
                    paint_clipped(board, tile, cell, flow, t - 1.0);
                }
                Change::Moved { from, motion, .. } => {
                    at_rest[cell].over = None;
                    self.paint_move(board, tile, from, cell, motion);
                }
                _ => self.paint_new(board, cell, tile.thing.item(), change),
            }
        }
        for (cell, change) in new_covers {
            self.paint_new(board, cell, at_rest[cell].over.take(), change);
        }
        at_rest
    }

    /// Lights the matched cells, and returns how much the thing in each cell swells.
    fn paint_matches(&self, board: &BoardPainter) -> Grid<f32> {
        let view = board.view;
        let mut swell = self.frame.position.tiles.map(|_| 1.0);
        if matches!(self.frame.phase, Phase::Match | Phase::Blast) {
            let grown = if self.frame.phase == Phase::Match { cubic_out(self.t) } else { 1.0 };
            for &cell in self.frame.groups.iter().flat_map(|group| &group.cells) {
                swell[cell] = 1.0 + 0.1 * grown;
                let glow = Color32::WHITE.gamma_multiply(0.22 * grown);
                view.painter.rect_filled(view.cell_rect(cell).shrink(1.0), view.cell * 0.14, glow);
            }
        }
        swell
    }

    /// Paints the item that a change leaves in a cell. One that an effect recolours or heals swells, and one that it puts
    /// comes from the thing that acts.
    fn paint_new(&self, board: &mut BoardPainter, cell: Cell, item: Option<Item>, change: Change) {
        let Some(item) = item else { return };
        let view = board.view;
        let t = self.t;
        let center = view.center(cell);
        match change {
            Change::Became { before, reason: Reason::Effect(_), .. } if before.element == item.element => {
                board.thing(item.into(), center, 1.0 + 0.25 * (t * PI).sin());
            }
            Change::Spawned { reason: Reason::Effect(source), .. }
            | Change::Became { reason: Reason::Effect(source), .. } => {
                let source = view.area_rect(source).center();
                let arc =
                    Vec2::Y * (source.distance(center) - view.cell).clamp(0.0, view.cell) * (t * PI).sin();
                board.thing(item.into(), source.lerp(center, cubic_out(t)) - arc, back_out(t));
            }
            _ => board.thing(item.into(), center, back_out(t)),
        }
    }

    /// Returns the current position of the thing that ends the frame in `cell`.
    fn place_of(&self, board: &BoardPainter, cell: Cell) -> Pos2 {
        let arrival = self.changes.iter().find_map(|&change| match change {
            Change::Moved { piece, from, motion } if piece.cell() == cell => {
                Some(self.place(board, from, cell, motion))
            }
            _ => None,
        });
        arrival.unwrap_or(board.view.center(cell))
    }

    fn place(&self, board: &BoardPainter, from: Cell, to: Cell, motion: Motion) -> Pos2 {
        let view = board.view;
        let t = self.t;
        let (start, end) = (view.center(from), view.center(to));
        match (jump_directions(board, from, to, motion), motion) {
            (Some([out, _]), _) if t < 0.5 => start + unit_vector(out) * view.cell * t,
            (Some([_, into]), _) => end + unit_vector(into) * view.cell * (t - 1.0),
            (None, Motion::Fall | Motion::Slide) => start.lerp(end, t),
            (None, Motion::Walk) => start.lerp(end, t) - Vec2::Y * view.cell * 0.18 * (t * PI).sin(),
            (None, Motion::Shuffle) => {
                start.lerp(end, cubic_in_out(t)) + (end - start).rot90() * 0.2 * (t * PI).sin().powi(2)
            }
            (None, Motion::Swap | Motion::Portal | Motion::Conveyor | Motion::Effect) => {
                start.lerp(end, cubic_in_out(t))
            }
        }
    }

    fn paint_move(&self, board: &mut BoardPainter, tile: Tile, from: Cell, to: Cell, motion: Motion) {
        if let Some([out, into]) = jump_directions(board, from, to, motion) {
            paint_clipped(board, tile, from, out, self.t);
            paint_clipped(board, tile, to, into, self.t - 1.0);
            return;
        }
        let lift = match motion {
            Motion::Fall | Motion::Slide | Motion::Conveyor | Motion::Walk => 0.0,
            _ if from < to => 0.14,
            _ => -0.14,
        };
        let center = self.place(board, from, to, motion);
        for item in carried(tile) {
            board.thing(item.into(), center, 1.0 + lift * (self.t * PI).sin());
        }
    }

    /// Paints a change's short-lived effects, such as a piece fading out.
    fn paint_passing(&self, board: &mut BoardPainter, change: Change) {
        let view = board.view;
        match change {
            Change::Removed { piece, reason } => self.paint_removal(board, piece, reason),
            Change::Hit { piece, before, .. } => self.paint_damage(board, piece, before, Some(piece.item)),
            Change::Became { piece, reason: Reason::Timer, .. } if piece.item.timer == Some(0) => {
                piece.area.cells().for_each(|cell| effects::paint_alarm(view, cell, self.t));
            }
            Change::Spawned { piece, reason: Reason::Effect(_) }
            | Change::Became { piece, reason: Reason::Effect(_), .. }
                if is_large(board, piece.item) =>
            {
                piece.area.cells().for_each(|cell| paint_sparks(view, view.center(cell), FIRE, self.t));
            }
            Change::Became { piece, before, reason: Reason::Effect(_) } => {
                self.paint_replaced(board, piece.cell(), before)
            }
            _ => {}
        }
    }

    fn paint_removal(&self, board: &mut BoardPainter, piece: Piece, reason: Reason) {
        let view = board.view;
        let t = self.t;
        let item = piece.item;
        let cell = piece.cell();
        let center = view.center(cell);
        let element = board.level.element(item.element);
        match reason {
            _ if piece.layer == Layer::Treasure => self.paint_treasure_found(board, piece.area),
            Reason::Effect(_) => self.paint_replaced(board, cell, item),
            Reason::Delivery => {
                let is_home = element.is_some_and(|element| element.walks);
                let way = if is_home { Vec2::ZERO } else { unit_vector(board.flow(cell)) * view.cell };
                board.sprite(Sprite::thing(board.level, item), center + way * t, 1.0, 1.0 - t);
                paint_sparks(view, center, FIRE, t);
            }
            _ if element.is_some_and(|element| element.role.is_piece()) => {
                if !self.is_removed_by_blast(self.before, cell, 1.0) && !self.combining.contains(&cell) {
                    board.sprite(
                        Sprite::thing(board.level, item),
                        center,
                        1.1 * (1.0 - t * t),
                        (1.0 - t).sqrt(),
                    );
                }
                paint_sparks(view, center, item.color.single().map_or(FIRE, color32), t);
                if reason == Reason::Hazard {
                    effects::paint_strike(view, cell, t);
                }
            }
            _ => self.paint_damage(board, piece, item, None),
        }
    }

    /// Paints the layer that comes off an obstacle.
    fn paint_damage(&self, board: &mut BoardPainter, piece: Piece, before: Item, left: Option<Item>) {
        if is_large(board, before) {
            return self.paint_large_hit(board, Large::new(piece.area, before), left);
        }
        let center = board.view.center(piece.cell());
        let fade = 1.0 - self.t;
        board.sprite(Sprite::thing(board.level, before), center, 1.0 + 0.35 * cubic_out(self.t), fade * fade);
    }

    /// Paints what an effect has replaced, as it shrinks away.
    fn paint_replaced(&self, board: &mut BoardPainter, cell: Cell, item: Item) {
        let fade = 1.0 - self.t;
        if !is_large(board, item) {
            board.sprite(Sprite::thing(board.level, item), board.view.center(cell), fade, fade);
        }
    }

    fn paint_treasure_found(&self, board: &mut BoardPainter, area: Area) {
        let view = board.view;
        let t = self.t;
        board.treasure(area, 1.0 + 0.3 * back_out(t), 3.0 * (1.0 - t));
        let rect = view.area_rect(area);
        for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
            paint_sparks(view, corner, FIRE, t);
        }
    }

    /// A large thing shakes when it is hit, and at its last layer its top comes off.
    fn paint_large_hit(&self, board: &mut BoardPainter, large: Large, left: Option<Item>) {
        let view = board.view;
        let t = self.t;
        let rect = view.area_rect(large.area);
        let picture =
            board.picture(Sprite::large(board.level, &Large::new(large.area, left.unwrap_or(large.item))));
        if left.is_some() {
            let shake = Vec2::X * view.cell * 0.12 * (t * 7.0 * PI).sin() * (1.0 - t);
            picture.paint(&view.painter, rect.center() + shake, 1.0, 1.0);
            return;
        }
        let (lid, body) = rect.split_top_bottom_at_fraction(0.4);
        let lift = -Vec2::Y * view.cell * 0.7 * cubic_out(t);
        let opacity = 2.5 * (1.0 - t);
        view.painter.circle_filled(
            lid.center_bottom(),
            rect.width() * 0.5 * cubic_out(t),
            FIRE.gamma_multiply(1.0 - t),
        );
        picture.paint(&view.painter.with_clip_rect(body), rect.center(), 1.0, opacity);
        picture.paint(&view.painter.with_clip_rect(lid.translate(lift)), rect.center() + lift, 1.0, opacity);
        paint_sparks(view, lid.center_bottom(), FIRE, t);
    }

    fn is_removed_by_blast(&self, position: &Position, cell: Cell, t: f32) -> bool {
        self.frame.blasts.iter().any(|blast| effects::has_removed(blast, position, cell, t))
    }
}

/// For a move across holes, through a portal or round the ends of a conveyor, returns the directions in which the thing leaves `from` and
/// enters `to`.
fn jump_directions(board: &BoardPainter, from: Cell, to: Cell, motion: Motion) -> Option<[Direction; 2]> {
    let flow = |cell| board.flow(cell);
    match motion {
        Motion::Portal => Some([flow(from), flow(to)]),
        Motion::Fall if from.direction_to(to).is_none() => Some([flow(from); 2]),
        Motion::Conveyor if from.direction_to(to).is_none() => {
            let steps = || board.level.conveyors.iter().flat_map(|track| conveyor_steps(track));
            Some([steps().find(|step| step.0 == from)?.2, steps().find(|step| step.0 == to)?.1])
        }
        _ => None,
    }
}

/// The piece that a change brings onto the board, or gives a new look other than its timer.
fn new_piece(change: &Change) -> Option<Piece> {
    match *change {
        Change::Became { reason: Reason::Timer, .. } => None,
        Change::Spawned { piece, .. } | Change::Became { piece, .. } => Some(piece),
        _ => None,
    }
}

/// What moves from a cell: its thing, and then its cover.
fn carried(tile: Tile) -> impl Iterator<Item = Item> {
    tile.thing.item().into_iter().chain(tile.over)
}

fn is_large(board: &BoardPainter, item: Item) -> bool {
    board.level.element(item.element).is_some_and(|element| element.large)
}

/// Paints a tile's thing and cover `shift` cells along `way` from `cell`, clipped to that cell.
fn paint_clipped(board: &mut BoardPainter, tile: Tile, cell: Cell, way: Direction, shift: f32) {
    let view = board.view;
    let center = view.center(cell) + unit_vector(way) * view.cell * shift;
    let painter = view.painter.with_clip_rect(view.cell_rect(cell));
    for item in carried(tile) {
        board.picture(Sprite::thing(board.level, item)).paint(&painter, center, 1.0, 1.0);
    }
}
