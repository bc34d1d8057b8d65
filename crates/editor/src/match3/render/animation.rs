//! Animates the transition from one frame of a game to the next.

use std::f32::consts::PI;

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Event, Frame, Item, Large, Motion, Phase, Position, Slot, Thing, Tile};
use cluefall_core::{Area, Cell, Direction};
use cluefall_session::playback::ShownFrame;
use egui::emath::easing::{back_out, cubic_in_out, cubic_out};
use egui::{Color32, Pos2, Vec2};

use super::board::{BoardPainter, color32, unit_vector};
use super::effects::{self, FIRE, paint_sparks};

/// The transition into `frame`, with its progress `t` from 0 to 1.
struct Transition<'a> {
    before: &'a Position,
    frame: &'a Frame,
    t: f32,
}

pub(crate) fn paint(board: &mut BoardPainter, shown: &ShownFrame<Frame>) {
    let transition =
        Transition { before: &shown.previous().position, frame: shown.current(), t: shown.progress };
    let position = &transition.frame.position;
    let still: Vec<_> = position.large.iter().copied().filter(|large| !transition.is_hit(large)).collect();
    transition.paint_floor(board, &still);
    transition.paint_things(board);
    board.paint_top_layer(&position.tiles, &still);
    for (cell, tile) in board.level.tiles.iter() {
        if tile.flow != Direction::Down && tile.thing != Thing::Hole {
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
    if transition.t < 1.0 {
        transition.frame.events.iter().for_each(|&event| transition.paint_event(board, event));
    }
    if transition.frame.phase == Phase::Blast {
        effects::paint_blasts(board, transition.frame, transition.t);
    }
}

impl Transition<'_> {
    /// Whether a large thing is losing a layer, and so is painted with its event.
    fn is_hit(&self, large: &Large) -> bool {
        let hits = |event: &Event| match *event {
            Event::Damaged { cell, before, .. } => {
                before.element == large.item.element && large.area.contains(cell)
            }
            _ => false,
        };
        self.t < 1.0 && self.frame.events.iter().any(hits)
    }

    fn paint_floor(&self, board: &mut BoardPainter, large: &[Large]) {
        let position = &self.frame.position;
        let mut tiles = position.tiles.clone();
        let mut spreading = Vec::new();
        for &event in self.frame.events.iter().filter(|_| self.t < 1.0) {
            if let Event::Carpeted { cell, .. } = event {
                tiles[cell].carpet = false;
                spreading.push(board.view.center(cell));
            }
        }
        board.paint_floor(&tiles, large, &position.treasures);
        spreading.into_iter().for_each(|center| board.sprite(Sprite::Carpet, center, cubic_out(self.t), 1.0));
    }

    fn paint_things(&self, board: &mut BoardPainter) {
        let view = board.view;
        let tiles = &self.frame.position.tiles;
        let t = self.t;
        let mut arrivals = tiles.map(|_| None);
        for &event in &self.frame.events {
            if let Event::Moved { to: cell, .. }
            | Event::Spawned { cell, .. }
            | Event::Made { cell, .. }
            | Event::Converted { cell, .. }
            | Event::Struck { cell, .. }
            | Event::Changed { cell, slot: Slot::Middle, .. } = event
            {
                arrivals[cell] = Some(event);
            }
        }
        let mut swell = tiles.map(|_| 1.0);
        if matches!(self.frame.phase, Phase::Match | Phase::Blast) {
            let grown = if self.frame.phase == Phase::Match { cubic_out(t) } else { 1.0 };
            for &cell in self.frame.groups.iter().flat_map(|group| &group.cells) {
                swell[cell] = 1.0 + 0.1 * grown;
                let glow = Color32::WHITE.gamma_multiply(0.22 * grown);
                view.painter.rect_filled(view.cell_rect(cell).shrink(1.0), view.cell * 0.14, glow);
            }
        }
        for (cell, tile) in tiles.iter() {
            let center = view.center(cell);
            match arrivals[cell] {
                None if self.frame.phase == Phase::Blast
                    && t < 1.0
                    && self.is_removed_by_blast(&self.frame.position, cell, t) => {}
                None => board.thing(tile.thing, center, swell[cell]),
                Some(Event::Spawned { .. }) => {
                    let flow = board.level.tiles[cell].flow;
                    paint_clipped(board, tile.thing, cell, flow, t - 1.0)
                }
                Some(Event::Changed { .. }) => {
                    let is_parent = |&(near, was): &(Cell, &Tile)| {
                        near.direction_to(cell).is_some() && was.thing == tile.thing
                    };
                    let root = self
                        .before
                        .tiles
                        .iter()
                        .find(is_parent)
                        .map_or(center, |(near, _)| view.center(near));
                    board.thing(tile.thing, root.lerp(center, cubic_out(t)), back_out(t));
                }
                Some(Event::Moved { from, motion, .. }) => {
                    self.paint_move(board, tile.thing, from, cell, motion)
                }
                Some(_) => board.thing(tile.thing, center, back_out(t)),
            }
        }
    }

    /// Returns the current position of the thing that ends the frame in `cell`.
    fn place_of(&self, board: &BoardPainter, cell: Cell) -> Pos2 {
        let arrival = self.frame.events.iter().find_map(|&event| match event {
            Event::Moved { from, to, motion, .. } if to == cell => Some(self.place(board, from, to, motion)),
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
            (None, Motion::Shuffle) => {
                start.lerp(end, cubic_in_out(t)) + (end - start).rot90() * 0.2 * (t * PI).sin().powi(2)
            }
            (None, Motion::Swap | Motion::Portal | Motion::Conveyor | Motion::Effect) => {
                start.lerp(end, cubic_in_out(t))
            }
        }
    }

    fn paint_move(&self, board: &mut BoardPainter, thing: Thing, from: Cell, to: Cell, motion: Motion) {
        if let Some([out, into]) = jump_directions(board, from, to, motion) {
            paint_clipped(board, thing, from, out, self.t);
            paint_clipped(board, thing, to, into, self.t - 1.0);
            return;
        }
        let lift = match motion {
            Motion::Fall | Motion::Slide | Motion::Conveyor => 0.0,
            _ if from < to => 0.14,
            _ => -0.14,
        };
        let center = self.place(board, from, to, motion);
        board.thing(thing, center, 1.0 + lift * (self.t * PI).sin());
    }

    /// Paints an event's short-lived effects, such as a piece fading out.
    fn paint_event(&self, board: &mut BoardPainter, event: Event) {
        let view = board.view;
        let t = self.t;
        let spread = 1.0 + 0.35 * cubic_out(t);
        let fade = 1.0 - t;
        match event {
            Event::Removed { cell, thing, .. } | Event::Struck { cell, thing, .. } => {
                if !self.is_removed_by_blast(self.before, cell, 1.0) {
                    board.sprite(
                        Sprite::thing(board.level, thing),
                        view.center(cell),
                        1.1 * (1.0 - t * t),
                        fade.sqrt(),
                    );
                }
                paint_sparks(view, view.center(cell), thing.color().map_or(FIRE, color32), t);
                if matches!(event, Event::Struck { .. }) {
                    effects::paint_strike(view, cell, t);
                }
            }
            Event::Changed { cell, before: Some(item), .. } => {
                board.sprite(Sprite::thing(board.level, item), view.center(cell), fade, fade)
            }
            Event::Damaged { cell, before, after, .. } => {
                match self
                    .before
                    .large
                    .iter()
                    .find(|it| it.item.element == before.element && it.area.contains(cell))
                {
                    Some(&large) => self.paint_large_hit(board, large, after),
                    None => board.sprite(
                        Sprite::thing(board.level, before),
                        view.center(cell),
                        spread,
                        fade * fade,
                    ),
                }
            }
            Event::Delivered { cell, item } => {
                let way = unit_vector(board.level.tiles[cell].flow) * view.cell;
                board.sprite(Sprite::thing(board.level, item), view.center(cell) + way * t, 1.0, fade);
                paint_sparks(view, view.center(cell), FIRE, t);
            }
            Event::Unearthed { area, .. } => self.paint_treasure_found(board, area),
            Event::Moved { .. }
            | Event::Spawned { .. }
            | Event::Converted { .. }
            | Event::Made { .. }
            | Event::Changed { .. }
            | Event::Layered { .. }
            | Event::Timer { .. }
            | Event::Credited { .. }
            | Event::MovesAdded { .. }
            | Event::Lost { .. }
            | Event::Carpeted { .. } => {}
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

/// For a move across holes or through a portal, returns the directions in which the thing leaves `from` and
/// enters `to`.
fn jump_directions(board: &BoardPainter, from: Cell, to: Cell, motion: Motion) -> Option<[Direction; 2]> {
    let flow = |cell| board.level.tiles[cell].flow;
    match motion {
        Motion::Portal => Some([flow(from), flow(to)]),
        Motion::Fall if from.direction_to(to).is_none() => Some([flow(from); 2]),
        _ => None,
    }
}

/// Paints a thing `shift` cells along `way` from `cell`, clipped to that cell.
fn paint_clipped(board: &mut BoardPainter, thing: Thing, cell: Cell, way: Direction, shift: f32) {
    let view = board.view;
    let center = view.center(cell) + unit_vector(way) * view.cell * shift;
    board.picture(Sprite::thing(board.level, thing)).paint(
        &view.painter.with_clip_rect(view.cell_rect(cell)),
        center,
        1.0,
        1.0,
    );
}
