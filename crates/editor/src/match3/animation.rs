//! Paints the change from one frame of a game into the next.

use std::f32::consts::{PI, TAU};

use cluefall_art::match3::Sprite;
use cluefall_core::Cell;
use cluefall_core::match3::{
    Blast, BlastKind, Event, Frame, Motion, Obstacle, Phase, Position, Special, Thing,
};
use cluefall_project::Timeline;
use egui::emath::easing::{back_out, cubic_in_out, cubic_out};
use egui::{Color32, Pos2, Stroke, Vec2, lerp};

use super::board::{Board, color32, unit};

const FIRE: Color32 = Color32::from_rgb(255, 196, 84);

/// The frame on show, `t` of the way from the one before.
struct Change<'a> {
    before: &'a Position,
    frame: &'a Frame,
    t: f32,
}

pub(super) fn paint(board: &mut Board, timeline: &Timeline<Frame>) {
    let change =
        Change { before: &timeline.previous().position, frame: timeline.current(), t: timeline.progress() };
    let position = &change.frame.position;
    board.paint_floor(&position.tiles, &position.treasures);
    change.paint_things(board);
    board.paint_fixtures(&position.tiles, &position.chests);
    if let Some(cell) = position.threat.and_then(|threat| threat.target) {
        board.put(Sprite::HazardMark, cell);
    }
    if change.t < 1.0 {
        change.frame.events.iter().for_each(|&event| change.paint_passing(board, event));
    }
    if change.frame.phase == Phase::Blast {
        change.frame.blasts.iter().for_each(|blast| change.paint_blast(board, blast));
    }
    if timeline.is_paused() {
        paint_outlines(board, change.frame);
    }
}

impl Change<'_> {
    fn paint_things(&self, board: &mut Board) {
        let (view, tiles, t) = (board.view, &self.frame.position.tiles, self.t);
        let mut arrivals = tiles.map(|_| None);
        for &event in &self.frame.events {
            if let Event::Moved { to: cell, .. }
            | Event::Spawned { cell, .. }
            | Event::Made { cell, .. }
            | Event::Converted { cell, .. }
            | Event::Overgrown { cell, .. } = event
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
                None => board.thing(tile.thing, center, swell[cell]),
                Some(Event::Spawned { .. }) => pass_edge(board, tile.thing, cell, t - 1.0),
                Some(Event::Moved { from, motion, .. }) => {
                    self.paint_move(board, tile.thing, from, cell, motion)
                }
                Some(_) => board.thing(tile.thing, center, back_out(t)),
            }
        }
    }

    fn paint_move(&self, board: &mut Board, thing: Thing, from: Cell, to: Cell, motion: Motion) {
        let (view, t) = (board.view, self.t);
        let along = |share: f32| view.center(from).lerp(view.center(to), share);
        match motion {
            // Across holes and through portals a thing leaves one cell as it enters the other, at the one speed.
            Motion::Fall | Motion::Portal if motion == Motion::Portal || from.direction_to(to).is_none() => {
                pass_edge(board, thing, from, t);
                pass_edge(board, thing, to, t - 1.0);
            }
            Motion::Fall | Motion::Slide => board.thing(thing, along(t), 1.0),
            _ => {
                let lift = if from < to { 0.14 } else { -0.14 };
                board.thing(thing, along(cubic_in_out(t)), 1.0 + lift * (t * PI).sin());
            }
        }
    }

    /// What is gone by the end of the frame.
    fn paint_passing(&self, board: &mut Board, event: Event) {
        let (view, t) = (board.view, self.t);
        let (spread, fade) = (1.0 + 0.35 * cubic_out(t), 1.0 - t);
        match event {
            Event::Removed { cell, thing, .. } | Event::Struck { cell, thing } => {
                board.sprite(Sprite::Thing(thing), view.center(cell), 1.1 * (1.0 - t * t), fade.sqrt());
                self.paint_sparks(board, cell, thing.color().map_or(FIRE, color32));
            }
            Event::Overgrown { cell, thing } => {
                board.sprite(Sprite::Thing(thing), view.center(cell), fade, fade)
            }
            Event::Damaged { cell, obstacle: Obstacle::Chest, .. } => {
                if let Some(&chest) = self.before.chests.iter().find(|chest| chest.area.contains(cell)) {
                    board.chest(chest, spread.sqrt(), fade);
                }
            }
            Event::Damaged { cell, obstacle, left, .. } => {
                let sprite = match obstacle {
                    Obstacle::Jelly => Sprite::Jelly(left + 1),
                    Obstacle::Lock => Sprite::Lock(left + 1),
                    _ => Sprite::Thing(self.before.tiles[cell].thing),
                };
                board.sprite(sprite, view.center(cell), spread, fade * fade);
            }
            Event::Delivered { cell } => {
                let way = unit(board.level.tiles[cell].flow) * view.cell;
                board.sprite(Sprite::Thing(Thing::Ingredient), view.center(cell) + way * t, 1.0, fade);
                self.paint_sparks(board, cell, FIRE);
            }
            Event::Unearthed { area } => board.treasure(area, spread, fade),
            _ => {}
        }
    }

    fn paint_sparks(&self, board: &Board, cell: Cell, color: Color32) {
        const SPARKS: u8 = 7;
        let (view, out, fade) = (board.view, cubic_out(self.t), 1.0 - self.t);
        let center = view.center(cell);
        let ring = Stroke::new(view.cell * 0.07 * fade, color.gamma_multiply(fade));
        view.painter.circle_stroke(center, view.cell * lerp(0.25..=0.58, out), ring);
        for spark in 0..SPARKS {
            let angle = TAU * f32::from(spark) / f32::from(SPARKS) + f32::from(cell.x * 3 + cell.y * 7);
            let reach = view.cell * out * if spark % 2 == 0 { 0.85 } else { 0.62 };
            view.painter.circle_filled(center + Vec2::angled(angle) * reach, view.cell * 0.09 * fade, color);
        }
    }

    fn paint_blast(&self, board: &mut Board, blast: &Blast) {
        let (view, t) = (board.view, self.t);
        let origin = view.center(blast.origin);
        let distance = |cell: Cell| view.center(cell).distance(origin);
        let front = blast.cells.iter().map(|&cell| distance(cell)).fold(view.cell, f32::max) * 1.6 * t;
        for &cell in blast.cells.iter().filter(|&&cell| board.level.has_cell(cell) && distance(cell) <= front)
        {
            let heat = (1.0 - (front - distance(cell)) / (view.cell * 2.5)).clamp(0.0, 1.0 - t * t);
            let color = FIRE.lerp_to_gamma(Color32::WHITE, heat).gamma_multiply(0.3 + 0.6 * heat);
            view.painter.rect_filled(view.cell_rect(cell).shrink(1.0), view.cell * 0.14, color);
        }
        let beam = |to: Pos2, width: f32, color: Color32| {
            let ends = [origin, origin.lerp(to, (t * 1.8).min(1.0))];
            let width = view.cell * width * (t * PI).sin().max(0.0);
            view.painter.line_segment(ends, Stroke::new(width, color.gamma_multiply(0.7)));
            view.painter.line_segment(ends, Stroke::new(width * 0.4, Color32::WHITE));
        };
        let ends = blast.cells.first().into_iter().chain(blast.cells.last()).map(|&cell| view.center(cell));
        match blast.kind {
            BlastKind::Single(Special::RowLine | Special::ColumnLine) | BlastKind::Roll(_) => {
                ends.for_each(|end| beam(end, 0.45, FIRE));
            }
            BlastKind::Rainbow(color) => {
                blast
                    .cells
                    .iter()
                    .for_each(|&cell| beam(view.center(cell), 0.12, color.map_or(FIRE, color32)));
            }
            BlastKind::Flight { target, .. } if t < 1.0 => {
                let at = origin.lerp(view.center(target), cubic_in_out(t));
                board.thing(Thing::Special(Special::Flyer, cluefall_core::match3::Hue::None), at, 1.1);
            }
            _ => {
                let ring = Stroke::new(view.cell * 0.25 * (1.0 - t), Color32::WHITE.gamma_multiply(1.0 - t));
                view.painter.circle_stroke(origin, front * 0.7, ring);
            }
        }
    }
}

/// Paints a thing that is `shift` cells along the flow from `cell`, hidden beyond that cell's edges.
fn pass_edge(board: &mut Board, thing: Thing, cell: Cell, shift: f32) {
    let view = board.view;
    let center = view.center(cell) + unit(board.level.tiles[cell].flow) * view.cell * shift;
    board.picture(Sprite::Thing(thing)).paint(
        &view.painter.with_clip_rect(view.cell_rect(cell)),
        center,
        1.0,
        1.0,
    );
}

fn paint_outlines(board: &Board, frame: &Frame) {
    let width = (board.view.cell * 0.06).clamp(2.0, 4.0);
    let blasts = frame.blasts.iter().map(|blast| (&blast.cells, FIRE));
    let groups = frame
        .groups
        .iter()
        .map(|group| (&group.cells, color32(group.color).lerp_to_gamma(Color32::WHITE, 0.4)));
    for (cells, color) in blasts.chain(groups) {
        board.view.outline(cells, Stroke::new(width + 2.0, Color32::from_gray(16)));
        board.view.outline(cells, Stroke::new(width, color));
    }
}
