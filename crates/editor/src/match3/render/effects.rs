//! Paints the effects of a game: sparks, blasts and the hazard.

use std::f32::consts::{PI, TAU};

use cluefall_art::match3::Sprite;
use cluefall_core::Cell;
use cluefall_core::match3::{
    Actor, Blast, BlastKind, BoosterUse, Cause, Frame, Item, MAX_SIDE, Name, Position, Thing, Zone,
};
use egui::emath::easing::{cubic_in_out, cubic_out};
use egui::{Align2, Color32, FontId, Pos2, Stroke, Vec2, lerp, vec2};

use super::board::{BoardPainter, color32, unit_vector};
use super::marks::Pen;
use crate::canvas::GridView;

pub(crate) const FIRE: Color32 = Color32::from_rgb(255, 196, 84);
pub(super) const ALARM: Color32 = Color32::from_rgb(214, 32, 48);
/// The share of its frame that a flyer spends in the air.
const FLIGHT: f32 = 0.7;

pub(crate) fn paint_sparks(view: &GridView, center: Pos2, color: Color32, t: f32) {
    const SPARKS: u8 = 7;
    let out = cubic_out(t);
    let fade = 1.0 - t;
    let ring = Stroke::new(view.cell * 0.07 * fade, color.gamma_multiply(fade));
    view.painter.circle_stroke(center, view.cell * lerp(0.25..=0.58, out), ring);
    for spark in 0..SPARKS {
        let angle =
            TAU * f32::from(spark) / f32::from(SPARKS) + (center.x * 3.0 + center.y * 7.0) / view.cell;
        let reach = view.cell * out * if spark % 2 == 0 { 0.85 } else { 0.62 };
        view.painter.circle_filled(center + Vec2::angled(angle) * reach, view.cell * 0.09 * fade, color);
    }
}

/// Whether the thing in a cell has flown off, rolled off or been rolled over, `t` of the way through a blast.
pub(crate) fn has_removed(blast: &Blast, position: &Position, cell: Cell, t: f32) -> bool {
    let tile = position.tiles[cell];
    match (blast.kind, tile.thing) {
        _ if tile.over.is_some() || blast.actor.booster.is_some() => false,
        (BlastKind::Flight(_), Thing::Item(item)) if Some(item) == cargo_of(blast) => {
            steps(blast.actor.cell, cell) <= 1.0 && position.moved.contains(&cell)
        }
        (BlastKind::Flight(_) | BlastKind::Roll(_), Thing::Item(_)) => cell == blast.actor.cell,
        (BlastKind::Roll(_), Thing::Piece(_)) => {
            blast.cells.contains(&cell) && steps(blast.actor.cell, cell) <= roll_length(blast) * t
        }
        _ => false,
    }
}

/// The special that a flight carries.
fn cargo_of(blast: &Blast) -> Option<Item> {
    blast.actor.partner.filter(|_| blast.cells.len() > 1)
}

fn steps(a: Cell, b: Cell) -> f32 {
    f32::from(a.x.abs_diff(b.x)) + f32::from(a.y.abs_diff(b.y))
}

fn roll_length(blast: &Blast) -> f32 {
    blast.cells.iter().map(|&cell| steps(blast.actor.cell, cell)).fold(0.0, f32::max) + 0.3
}

pub(crate) fn paint_blasts(board: &mut BoardPainter, frame: &Frame, t: f32) {
    // What a flyer sets off waits for it to land. A blast's cause always comes before it.
    let mut waits: Vec<bool> = Vec::new();
    for blast in &frame.blasts {
        let is_flight = |index: usize| matches!(frame.blasts[index].kind, BlastKind::Flight(_));
        let must_wait = matches!(blast.cause, Cause::Blast(index) if waits.get(index).is_some_and(|&waits| waits || is_flight(index)));
        waits.push(must_wait);
        let t = if must_wait { since_landing(t) } else { t };
        if t >= 0.0 {
            paint_blast(board, blast, center_of(board, &frame.position, blast.actor), t);
        }
    }
}

/// The middle of the thing that acts, which may be large.
fn center_of(board: &BoardPainter, position: &Position, actor: Actor) -> Pos2 {
    let view = board.view;
    if let Some(name) = actor.booster {
        return booster_center(board, name, actor.cell);
    }
    let mut large = position.large.iter();
    let whole = large.find(|it| it.item.element == actor.item.element && it.area.contains(actor.cell));
    whole.map_or(view.center(actor.cell), |large| view.area_rect(large.area).center())
}

/// Where a booster acts from: its cell or, if it takes none, the middle of the board.
pub(crate) fn booster_center(board: &BoardPainter, name: Name, cell: Cell) -> Pos2 {
    let has_cell = board.level.rules.booster(name).is_some_and(|it| it.used == BoosterUse::OnCell);
    if has_cell { board.view.center(cell) } else { board.view.rect.center() }
}

/// The farthest cell of a blast along each row, column and diagonal from where it starts.
fn line_ends(blast: &Blast) -> impl Iterator<Item = Cell> {
    let ways = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(move |&(dx, dy)| {
        (dx, dy) != (0, 0) && (dx != 0 && dy != 0) == (blast.kind == BlastKind::Area(Zone::Diagonals))
    });
    ways.filter_map(|(dx, dy)| {
        let mut line =
            (1..MAX_SIDE.into()).filter_map(|steps: i32| blast.actor.cell.offset(dx * steps, dy * steps));
        line.rfind(|cell| blast.cells.contains(cell))
    })
}

fn since_landing(t: f32) -> f32 {
    ((t - FLIGHT) / (1.0 - FLIGHT)).min(1.0)
}

fn paint_blast(board: &mut BoardPainter, blast: &Blast, origin: Pos2, t: f32) {
    let view = board.view;
    let actor = Thing::from(blast.actor.item);
    let level = board.level;
    let booster = blast.actor.booster.and_then(|name| level.rules.booster(name));
    let sprite = || booster.map_or_else(|| Sprite::thing(level, actor), Sprite::booster);
    let beam = |to: Pos2, width: f32, color: Color32| {
        let ends = [origin, origin.lerp(to, (t * 1.8).min(1.0))];
        let width = view.cell * width * (t * PI).sin().max(0.0);
        view.painter.line_segment(ends, Stroke::new(width, color.gamma_multiply(0.7)));
        view.painter.line_segment(ends, Stroke::new(width * 0.4, Color32::WHITE));
    };
    match blast.kind {
        BlastKind::Flight(target) if t < FLIGHT => {
            paint_flight(board, sprite(), cargo_of(blast), [origin, view.center(target)], t / FLIGHT);
        }
        BlastKind::Flight(target) => {
            paint_burst(board, blast, view.center(target), since_landing(t));
        }
        BlastKind::Roll(direction) if t < 1.0 => {
            let at = origin + unit_vector(direction) * view.cell * roll_length(blast) * t;
            view.painter.line_segment([origin, at], Stroke::new(view.cell * 0.4, FIRE.gamma_multiply(0.4)));
            board.sprite(sprite(), at, 1.15 + 0.12 * (t * roll_length(blast) * TAU).sin(), 1.0);
        }
        BlastKind::Area(Zone::Row | Zone::Column | Zone::Cross(_) | Zone::Diagonals) => {
            paint_glow(board, blast, origin, t);
            line_ends(blast).for_each(|end| beam(view.center(end), 0.45, FIRE));
        }
        BlastKind::Color(_) | BlastKind::Damage(_) | BlastKind::Area(Zone::Element(_) | Zone::Joined) => {
            let color = if let BlastKind::Color(color) = blast.kind { color } else { actor.color() };
            paint_glow(board, blast, origin, t);
            blast.cells.iter().for_each(|&cell| beam(view.center(cell), 0.12, color.map_or(FIRE, color32)));
        }
        BlastKind::Area(_) | BlastKind::Roll(_) => paint_burst(board, blast, origin, t),
    }
}

/// Paints a few characters that rise from a point.
pub(crate) fn paint_badge(view: &GridView, from: Pos2, text: &str, t: f32) {
    let center = from - Vec2::Y * view.cell * 0.35 * cubic_out(t);
    Pen::new(&view.painter, view.cell, FIRE).label(center, text, 0.36);
}

/// Paints a ring that closes on a thing whose timer has run out.
pub(crate) fn paint_alarm(view: &GridView, cell: Cell, t: f32) {
    view.painter.circle_stroke(
        view.center(cell),
        view.cell * lerp(0.9..=0.45, t),
        Stroke::new(view.cell * 0.08, ALARM),
    );
}

/// Lights a blast's cells outward from a point. Returns how far the light has reached, in points.
fn paint_glow(board: &BoardPainter, blast: &Blast, from: Pos2, t: f32) -> f32 {
    let view = board.view;
    let distance = |cell: Cell| view.center(cell).distance(from);
    let front = blast.cells.iter().map(|&cell| distance(cell)).fold(view.cell, f32::max) * 1.6 * t;
    for &cell in blast.cells.iter().filter(|&&cell| board.level.has_cell(cell) && distance(cell) <= front) {
        let heat = (1.0 - (front - distance(cell)) / (view.cell * 2.5)).clamp(0.0, 1.0 - t * t);
        let color = FIRE.lerp_to_gamma(Color32::WHITE, heat).gamma_multiply(0.3 + 0.6 * heat);
        view.painter.rect_filled(view.cell_rect(cell).shrink(1.0), view.cell * 0.14, color);
    }
    front
}

fn paint_burst(board: &BoardPainter, blast: &Blast, from: Pos2, t: f32) {
    let front = paint_glow(board, blast, from, t);
    let ring = Stroke::new(board.view.cell * 0.25 * (1.0 - t), Color32::WHITE.gamma_multiply(1.0 - t));
    board.view.painter.circle_stroke(from, front * 0.7, ring);
}

fn paint_flight(board: &mut BoardPainter, flyer: Sprite, cargo: Option<Item>, [from, to]: [Pos2; 2], t: f32) {
    let view = board.view;
    let at = |share: f32| from.lerp(to, share) - Vec2::Y * view.cell * 0.8 * (share * PI).sin();
    let share = cubic_in_out(t);
    view.painter.circle_stroke(to, view.cell * lerp(0.75..=0.45, t), Stroke::new(view.cell * 0.07, FIRE));
    for dot in (0..16_u8).map(|dot| f32::from(dot) / 16.0).filter(|&dot| dot < share) {
        view.painter.circle_filled(
            at(dot),
            view.cell * 0.06,
            Color32::WHITE.gamma_multiply(1.0 - share + dot),
        );
    }
    let scale = 1.0 + 0.5 * (share * PI).sin();
    view.painter.circle_filled(at(share), view.cell * 0.5 * scale, Color32::from_black_alpha(120));
    if let Some(cargo) = cargo {
        board.thing(cargo.into(), at(share) + Vec2::Y * view.cell * 0.5 * scale, 0.6 * scale);
    }
    board.sprite(flyer, at(share), scale, 1.0);
}

/// Paints the hazard's mark, with the moves that are left until it strikes.
pub(crate) fn paint_hazard_warning(board: &mut BoardPainter, center: Pos2, moves: u32) {
    let view = board.view;
    board.sprite(Sprite::HazardMark, center, 1.0, 1.0);
    let spot = center + vec2(0.32, 0.32) * view.cell;
    let radius = (view.cell * 0.22).max(7.0);
    let (fill, ink) = if moves <= 1 { (ALARM, Color32::WHITE) } else { (Color32::WHITE, ALARM) };
    view.painter.circle(spot, radius, fill, Stroke::new(radius * 0.16, ink));
    let text = if moves == 0 { "!".into() } else { moves.to_string() };
    let size = (radius * if text.len() > 2 { 1.0 } else { 1.45 }).round();
    view.painter.text(spot, Align2::CENTER_CENTER, text, FontId::proportional(size), ink);
}

/// Paints a bolt of lightning from above the board.
pub(crate) fn paint_strike(view: &GridView, cell: Cell, t: f32) {
    let end = view.center(cell);
    let fade = 1.0 - t * t;
    let start = Pos2::new(end.x + view.cell * 0.8, view.rect.top() - view.cell);
    let bends = [0.0, -0.35, 0.2, -0.3, 0.3, -0.2, 0.0];
    let bolt: Vec<_> = (0..=6_u8)
        .zip(bends)
        .map(|(index, bend)| start.lerp(end, f32::from(index) / 6.0) + Vec2::X * view.cell * bend)
        .collect();
    view.painter.rect_filled(
        view.cell_rect(cell),
        view.cell * 0.14,
        Color32::WHITE.gamma_multiply(0.6 * fade),
    );
    view.painter.line(bolt.clone(), Stroke::new(view.cell * 0.22 * fade, FIRE.gamma_multiply(0.8)));
    view.painter.line(bolt, Stroke::new(view.cell * 0.08 * fade, Color32::WHITE));
}
