//! Draws the paths that things travel: falls, portals, slides and loops.

use std::collections::BTreeSet;

use cluefall_art::match3::Sprite;
use cluefall_core::Cell;
use cluefall_core::match3::{Level, Link, Motion, Paths, Thing};
use cluefall_session::match3::Brush;
use egui::epaint::QuadraticBezierShape;
use egui::{Color32, Pos2, Shape, Stroke, Ui, Vec2};

use super::board::BoardPainter;
use crate::style::theme::colors;

/// Whether selecting this brush shows the paths automatically.
pub(crate) fn are_shown_with(brush: Brush) -> bool {
    matches!(brush, Brush::Flow(_) | Brush::Portal(_) | Brush::Spawner(_) | Brush::Exit(_) | Brush::Supply(_))
}

pub(crate) fn paint(ui: &Ui, board: &mut BoardPainter) {
    let level = board.level;
    let view = board.view;
    let colors = colors(ui);
    let paths = board.level.paths();
    let painter = &view.painter;
    let width = (view.cell * 0.05).max(1.5);
    painter.rect_filled(view.rect, 0, colors.canvas.gamma_multiply(0.4));
    let head = |tip: Pos2, way: Vec2, stroke: Stroke| {
        let way = way.normalized() * view.cell * 0.1;
        painter.line(vec![tip - way + way.rot90(), tip, tip - way - way.rot90()], stroke);
    };
    let curve = |from: Cell, to: Cell, stroke: Stroke| {
        let (from, to) = (view.center(from), view.center(to));
        let bend = from.lerp(to, 0.5) + (to - from).rot90() * 0.25;
        painter.add(QuadraticBezierShape::from_points_stroke(
            [from, bend, to],
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
        painter.circle_filled(from, width * 1.5, stroke.color);
        head(to, to - bend, stroke);
    };
    let fall = |from: Cell, to: Cell, has_head: bool, stroke: Stroke| {
        let (from, to) = (view.center(from), view.center(to));
        painter.line_segment([from, to], stroke);
        if has_head {
            head(from.lerp(to, 0.55), to - from, stroke);
        }
    };
    for &Link { from, to, motion, .. } in &paths.falls {
        if motion == Motion::Portal {
            curve(from, to, Stroke::new(width * 0.7, colors.text.gamma_multiply(0.75)));
        } else {
            // An arrowhead on every cell would clutter the board.
            let has_head = (if from.x == to.x { from.y } else { from.x }) % 3 == 0;
            let strength = if is_open(level, from) && is_open(level, to) { 0.8 } else { 0.25 };
            fall(from, to, has_head, Stroke::new(width, colors.accent.gamma_multiply(strength)));
        }
    }
    for link in slides_to_show(level, &paths, view.hovered()) {
        let (from, to) = (view.center(link.from), view.center(link.to));
        let stroke = Stroke::new(width * 0.7, colors.good);
        let tip = from.lerp(to, 0.8);
        painter.extend(Shape::dashed_line(&[from.lerp(to, 0.2), tip], stroke, width * 2.0, width * 1.5));
        head(tip, to - from, stroke);
    }
    let alarm = Stroke::new(width * 1.5, colors.bad);
    for cells in &paths.loops {
        for (&from, &to) in cells.iter().zip(cells.iter().cycle().skip(1)) {
            if level.portals.contains_key(&from) {
                curve(from, to, alarm)
            } else {
                fall(from, to, true, alarm)
            }
        }
    }
    paths.spawners.iter().for_each(|&cell| board.mark(Sprite::Spawner, cell));
    paths.exits.iter().for_each(|&cell| board.mark(Sprite::Exit, cell));
}

/// Whether things can pass through the cell as it is painted.
fn is_open(level: &Level, cell: Cell) -> bool {
    let tile = level.tiles[cell];
    tile.thing != Thing::Hole
        && [tile.over, tile.thing.item()]
            .into_iter()
            .flatten()
            .all(|item| level.element(item.element).is_some_and(|it| it.falls))
}

/// Returns the slides into open cells that no fall feeds, and those of the hovered cell.
fn slides_to_show(level: &Level, paths: &Paths, hovered: Option<Cell>) -> Vec<Link> {
    let is_open = |cell| is_open(level, cell);
    let fed: BTreeSet<Cell> =
        paths.falls.iter().filter(|link| is_open(link.from)).map(|link| link.to).collect();
    let matters = |link: &Link| {
        hovered.is_some_and(|cell| cell == link.from || cell == link.to)
            || (is_open(link.from) && is_open(link.to) && !fed.contains(&link.to))
    };
    paths.slides.iter().copied().filter(matters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_slides_under_a_blocker_show_unasked() {
        let level = Level::from_rows(&[". s1 .", ". . .", ". . ."]).unwrap();
        let slides = slides_to_show(&level, &level.paths(), None);
        let names: Vec<_> = slides.iter().map(|link| format!("{}-{}", link.from, link.to)).collect();
        assert_eq!(names, ["a1-b2", "c1-b2"]);
    }
}
