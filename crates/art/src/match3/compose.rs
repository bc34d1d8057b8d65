//! Draws an item from its element's picture: in any slot, at any size, and with its colours, layers and timer.

use cluefall_core::match3::{Color, ItemColor, Role, Slot};

use super::look::{Form, Look};
use super::pictures::{self, BADGE, Picture, SLATE, Style, beads, ramp, random_piece};
use crate::color::{PaintStyle, Ramp, Rgba, SHADOW, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{CELL, MIDDLE, Point, VectorPath, circle, path, rect};

/// The most layers that an underlay shows as beads.
const MOST_BEADS: u8 = 5;

/// Draws the plain piece of a colour, which a skin may have its own picture for.
pub(super) type DrawPiece<'a> = &'a dyn Fn(Color) -> Drawing;

pub(super) fn item(look: Look, piece: DrawPiece<'_>) -> Drawing {
    let picture = pictures::named(look.picture).unwrap_or(&pictures::ALL[0]);
    let (columns, rows) = look.size();
    let style = Style { layers: look.item.layer_count(), color: look.item.color, columns, rows };
    let is_large = matches!(look.form, Form::Large(..));
    let mut drawing = match (look.form, look.slot) {
        (Form::Icon, _) | (Form::Cell, Slot::Middle) => body(look, picture, style, piece),
        (Form::Large(..), Slot::Middle) => large_body(look, picture, style, piece),
        (_, Slot::Over | Slot::Under) => flat(look, picture, style, piece),
    };
    let is_counted = !is_large
        && match look.slot {
            Slot::Over => picture.flat_for(Slot::Over).is_some() && picture.counts_layers,
            Slot::Middle => false,
            Slot::Under => style.layers <= MOST_BEADS,
        };
    if look.shows_layers && !is_counted {
        add_layers(&mut drawing, look);
    }
    add_timer(&mut drawing, look);
    drawing
}

/// The shades that a picture is recoloured in: the element's tint, or else the item's colour.
fn dye(look: Look, picture: &Picture) -> Option<Ramp> {
    let by_color = look.item.color.single().filter(|_| !picture.shows_color && !look.role.is_piece());
    look.tint.map(Ramp::around).or(by_color.map(ramp))
}

fn dyed(drawing: Drawing, look: Look, picture: &Picture) -> Drawing {
    dye(look, picture).map_or_else(|| drawing.clone(), |ramp| drawing.tinted(ramp))
}

/// Draws what stands in one cell. A coloured piece is its gem with the picture on it, so that matches are easy to see.
fn body(look: Look, picture: &Picture, style: Style, piece: DrawPiece<'_>) -> Drawing {
    let mut body = dyed((picture.body)(style), look, picture);
    if picture.shows_color_of(style.color) {
        return body;
    }
    let under = match style.color {
        ItemColor::Of(color) if look.role.is_piece() => piece(color),
        ItemColor::Random if look.role.is_piece() => random_piece(),
        _ => {
            add_colors(&mut body, look, piece);
            return body;
        }
    };
    let mut marked = Drawing::cell();
    if look.role == Role::Special {
        let glow = style.color.single().map_or(SLATE, ramp).lit(0.3);
        marked.fill(&circle(MIDDLE, 49.0), PaintStyle::glow(MIDDLE, 49.0, 0.65, glow.alpha(0.8)));
    }
    let center = (if look.shows_layers { 33.0 } else { 67.0 }, 67.0);
    marked.place_scaled(&under, (47.0, 46.0), 0.94).place_scaled(&body.haloed(WHITE), center, 0.6);
    marked
}

/// Draws a large blocker: stretched if its picture can be, and otherwise on a slab that fills its cells.
fn large_body(look: Look, picture: &Picture, style: Style, piece: DrawPiece<'_>) -> Drawing {
    let mut large = Drawing::new(style.columns.into(), style.rows.into());
    if picture.stretches || look.size() == (1, 1) {
        large.place(&dyed((picture.body)(style), look, picture), 0.0, 0.0);
    } else {
        let stone = dye(look, picture).unwrap_or(SLATE).dimmed(0.7);
        let height = large.height() * CELL;
        let slab = panel(&large, 6.0, 20.0);
        let hollow = panel(&large, 14.0, 13.0);
        let one = dyed((picture.body)(Style { columns: 1, rows: 1, ..style }), look, picture);
        let center = (large.width() * CELL / 2.0, height / 2.0);
        let scale = large.width().min(large.height()) * 0.92;
        large
            .outlined_fill(&slab, stone.down(0.0, height), stone.edge())
            .fill(&hollow, PaintStyle::fade(0.0, height, stone.edge(), stone.dark))
            .place_scaled(&one, center, scale);
    }
    if !picture.shows_color_of(style.color) {
        add_colors(&mut large, look, piece);
    }
    large
}

/// Draws a cover, which leaves what it covers in view, or an underlay, which shows around what stands on it.
fn flat(look: Look, picture: &Picture, style: Style, piece: DrawPiece<'_>) -> Drawing {
    let is_large = matches!(look.form, Form::Large(..));
    let mut flat = Drawing::new(style.columns.into(), style.rows.into());
    let own = picture.flat_for(look.slot).filter(|_| !(is_large && picture.counts_layers));
    match own {
        Some(draw) if picture.stretches => {
            flat.place(&dyed(draw(style), look, picture), 0.0, 0.0);
        }
        Some(draw) => {
            let one = dyed(draw(style), look, picture);
            for (x, y) in (0..style.rows).flat_map(|y| (0..style.columns).map(move |x| (x, y))) {
                flat.place(&one, x.into(), y.into());
            }
            if is_large {
                let rim = dye(look, picture).unwrap_or(SLATE);
                let edge = panel(&flat, 4.0, 14.0);
                flat.outlined_stroke(&edge, 3.5, rim.light, rim.edge());
            }
        }
        None => add_pane(&mut flat, look, picture, style),
    }
    if look.slot == Slot::Under && !is_large && !(own.is_some() && picture.counts_layers) {
        flat.place(&beads(style.layers, BADGE), 0.0, 0.0);
    }
    add_colors(&mut flat, look, piece);
    flat
}

/// Draws a picture that was not made for this slot: small, in the corners of a clear pane.
fn add_pane(flat: &mut Drawing, look: Look, picture: &Picture, style: Style) {
    let small = Style { color: ItemColor::None, columns: 1, rows: 1, ..style };
    let icon = dyed((picture.body)(small), look, picture);
    let glass = dye(look, picture).unwrap_or(SLATE);
    let right = flat.width() * CELL;
    let bottom = flat.height() * CELL;
    let pane = panel(flat, 4.0, 14.0);
    if look.slot == Slot::Over {
        flat.fill(&pane, glass.light.alpha(0.25))
            .outlined_stroke(&pane, 3.5, glass.light, glass.edge())
            .stroke(&path("M13 34 34 13 M13 46 20 39"), 3.5, WHITE.alpha(0.7))
            .place_scaled(&icon.haloed(WHITE), (right - 26.0, 26.0), 0.48);
    } else {
        flat.fill(&pane, glass.base.alpha(0.6)).stroke(&pane, 3.0, glass.lit(0.5));
        for corner in [(right - 17.0, 17.0), (right - 17.0, bottom - 17.0)] {
            flat.place_scaled(&icon, corner, 0.32);
        }
    }
}

/// A rounded rectangle that leaves `margin` free on each side of a drawing.
fn panel(drawing: &Drawing, margin: f32, radius: f32) -> VectorPath {
    rect(margin, margin, drawing.width() * CELL - margin, drawing.height() * CELL - margin, radius)
}

/// How much greater the marks on a large thing are than those on one cell.
fn mark_scale(drawing: &Drawing) -> f32 {
    drawing.width().min(drawing.height()).sqrt()
}

/// Adds a small gem for each of the item's colours, so that they differ in shape too.
pub(super) fn add_colors(drawing: &mut Drawing, look: Look, piece: DrawPiece<'_>) {
    let colors: Vec<Color> = look.item.color.colors().iter().collect();
    let gems = match look.item.color {
        ItemColor::Random => vec![random_piece()],
        _ => colors.into_iter().map(piece).collect(),
    };
    let count = gems.len() as f32;
    let is_under = look.slot == Slot::Under && look.form != Form::Icon;
    let left = if is_under { 12.0 } else { 2.0 };
    let widest = if is_under { 14.0 } else { 20.0 } * mark_scale(drawing);
    let radius = widest.min((drawing.width() * CELL - left - 2.0) / count / 2.0);
    let y = drawing.height() * CELL - radius - 2.0;
    for (index, gem) in gems.iter().enumerate() {
        let center = (left + radius * (2.0 * index as f32 + 1.0), y);
        drawing.fill(&circle(center, radius), BADGE).place_scaled(gem, center, radius / 48.0);
    }
}

/// Adds the number of layers.
pub(super) fn add_layers(drawing: &mut Drawing, look: Look) {
    let (center, radius) = match (look.form, look.slot) {
        (Form::Large(..), _) => {
            let radius = 20.0 * mark_scale(drawing);
            ((drawing.width() * CELL - radius - 2.0, drawing.height() * CELL - radius - 2.0), radius)
        }
        (_, Slot::Over) => ((80.0, 80.0), 19.0),
        (_, Slot::Middle) => ((77.0, 77.0), 22.0),
        (_, Slot::Under) => ((17.0, 83.0), 16.0),
    };
    drawing.badge(look.item.layer_count(), center, radius, BADGE);
}

/// Adds the moves on the timer, on a clock's face that turns red when they are few.
pub(super) fn add_timer(drawing: &mut Drawing, look: Look) {
    let Some(moves) = look.item.timer else { return };
    let (face, ink): (Rgba, Rgba) =
        if look.is_urgent { (hex(0xe8141f), WHITE) } else { (hex(0xffe9a0), SHADOW) };
    let rim = if look.is_urgent { hex(0xffe14a) } else { hex(0xf0a81c) };
    let dial: Point = (50.0, 54.0);
    let height = [48.0, 36.0, 26.0][moves.to_string().len() - 1];
    let mut clock = Drawing::cell();
    clock
        .outlined_stroke(&path("M40 7 60 7"), 8.0, rim, SHADOW)
        .fill(&circle(dial, 46.0), SHADOW)
        .fill(&circle(dial, 40.0), face)
        .stroke(&circle(dial, 40.0), 6.0, rim)
        .number(moves, dial, height, ink);
    let radius = if look.is_urgent { 26.0 } else { 23.0 } * mark_scale(drawing);
    drawing.place_scaled(&clock, (radius + 0.5, radius + 0.5), radius / MIDDLE.0);
}
