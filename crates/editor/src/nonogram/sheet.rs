//! A nonogram's cells on screen: one texture, one mesh of lines, and signs only where they can be made out.

use cluefall_core::nonogram::{Clue, Clues, Ink, Level, Line, Mark, Palette};
use cluefall_core::{Area, Cell};
use cluefall_project::nonogram::ink_name;
use egui::emath::GuiRounding;
use egui::{
    Color32, ColorImage, Id, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions,
    Ui, pos2, vec2,
};
use lucide_icons::Icon;

use super::clues::gutter;
use crate::canvas::{Canvas, GridView};
use crate::theme::{self, colors};

const THIN_LINE: Color32 = Color32::from_rgba_premultiplied(52, 54, 60, 96);
const HEAVY_LINE: Color32 = Color32::from_rgb(0x70, 0x76, 0x88);
/// What is uncertain or was got wrong. These lie on the picture, and so are the same in both themes.
pub(super) const DOUBT: Color32 = Color32::from_rgb(0xff, 0xa0, 0x1e);
pub(super) const MISTAKE: Color32 = Color32::from_rgb(0xf0, 0x30, 0x40);
pub(super) const FOCUS: Color32 = Color32::from_rgb(0x4d, 0x7c, 0xff);
/// The smallest cell, in points, that has lines all round it, and that has a sign in it.
const SMALLEST_RULED: f32 = 5.0;
const SMALLEST_SIGNED: f32 = 9.0;

/// The colour of every ink, looked up once.
pub(super) struct Shades(Vec<Color32>);

impl Shades {
    pub(super) fn of(palette: &Palette) -> Self {
        let swatches = palette.inks().filter_map(|ink| palette.swatch(ink));
        Self(swatches.map(|swatch| Color32::from_rgb(swatch.rgb[0], swatch.rgb[1], swatch.rgb[2])).collect())
    }

    pub(super) fn ink(&self, ink: Ink) -> Color32 {
        self.0.get(usize::from(ink.0)).copied().unwrap_or(Color32::GRAY)
    }

    /// An undecided cell is duller than the background, so that any ink shows against it.
    pub(super) fn mark(&self, mark: Mark) -> Color32 {
        mark.ink().map_or_else(|| self.0[0].lerp_to_gamma(HEAVY_LINE, 0.24), |ink| self.ink(ink))
    }
}

/// Black or white, whichever reads on a colour.
pub(super) fn contrast(color: Color32) -> Color32 {
    if color.intensity() > 0.55 { Color32::from_gray(16) } else { Color32::WHITE }
}

pub(super) fn mark_name(palette: &Palette, mark: Mark) -> String {
    match mark {
        Mark::Filled(ink) => ink_name(palette, ink),
        Mark::Crossed => "crossed".into(),
        Mark::Unsure => "not sure".into(),
        _ => "undecided".into(),
    }
}

/// A texture with one pixel for each cell, sent again only when it changes.
#[derive(Default)]
pub(super) struct Mosaic(Option<(TextureHandle, Vec<Color32>)>);

impl Mosaic {
    pub(super) fn paint(&mut self, painter: &Painter, rect: Rect, width: u8, pixels: Vec<Color32>) {
        let size = [usize::from(width), pixels.len() / usize::from(width)];
        self.0.take_if(|(texture, shown)| texture.resolution() != size || *shown != pixels);
        let (texture, _) = self.0.get_or_insert_with(|| {
            let image = ColorImage::new(size, pixels.clone());
            (painter.ctx().load_texture("cells", image, TextureOptions::NEAREST), pixels)
        });
        painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    }
}

#[derive(Default)]
pub(super) struct Sheet {
    mosaic: Mosaic,
    /// How many clues there is room for, beside a row and above a column.
    depth: [usize; 2],
    /// The cell that the pointer was last on.
    pub pointed: Option<Cell>,
}

impl Sheet {
    /// Lays out the grid with room for its clues. `describe` says what a cell holds, for a screen reader.
    pub(super) fn place(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        clues: &Clues,
        describe: impl Fn(Cell) -> String,
    ) -> GridView {
        // The grid must not move under the brush, so there is room to spare, which changes only between strokes.
        let depth = |lines: &[Vec<Clue>], length: usize, before: usize| {
            let needed = lines.iter().map(Vec::len).max().unwrap_or(0).max(length.div_ceil(4).min(5));
            if (needed..needed + 5).contains(&before) { before } else { needed }
        };
        if !canvas.is_held() {
            self.depth = [
                depth(&clues.rows, clues.columns.len(), self.depth[0]),
                depth(&clues.columns, clues.rows.len(), self.depth[1]),
            ];
        }
        let (size, depth) = ((clues.width(), clues.height()), self.depth);
        let view = canvas.ui_with_gutters(ui, size, |cell| gutter(depth, cell), describe);
        let pointed = view.hovered().or(self.pointed).filter(|cell| cell.x < size.0 && cell.y < size.1);
        if std::mem::replace(&mut self.pointed, pointed) != pointed {
            // The side panel, which shows that cell's lines, is already drawn.
            ui.ctx().request_repaint();
        }
        view
    }

    /// Paints the cells that are in view, and the lines between them.
    pub(super) fn paint(&mut self, view: &GridView, color_of: impl Fn(Cell) -> Color32) {
        self.paint_cells(view, color_of);
        paint_lines(view, view.visible_area());
    }

    pub(super) fn paint_cells(&mut self, view: &GridView, color_of: impl Fn(Cell) -> Color32) {
        let area = view.visible_area();
        let mut pixels = Vec::with_capacity(area.width() * area.height());
        area.cells().for_each(|cell| pixels.push(color_of(cell)));
        self.mosaic.paint(&view.painter, view.area_rect(area), area.width() as u8, pixels);
    }
}

/// Every fifth line is heavier.
fn paint_lines(view: &GridView, area: Area) {
    let (scale, mut mesh) = (view.painter.pixels_per_point(), Mesh::default());
    let (fifth_color, fifth_width) = match view.cell {
        ..SMALLEST_RULED => (THIN_LINE, 1.0),
        ..14.0 => (HEAVY_LINE, 1.0),
        _ => (HEAVY_LINE, 2.0),
    };
    let (first, last) = (area.first(), area.last());
    for (axis, places) in [(0, first.x + 1..=last.x), (1, first.y + 1..=last.y)] {
        for place in places.filter(|place| view.cell >= SMALLEST_RULED || place % 5 == 0) {
            let (color, width) = if place % 5 == 0 { (fifth_color, fifth_width) } else { (THIN_LINE, 1.0) };
            let at = (view.rect.min[axis] + f32::from(place) * view.cell).round_to_pixels(scale);
            let mut line = view.area_rect(area);
            (line.min[axis], line.max[axis]) = (at - 1.0, at - 1.0 + width);
            mesh.add_colored_rect(line, color);
        }
    }
    view.painter.add(mesh);
    view.painter.rect_stroke(view.rect, 0, Stroke::new(fifth_width, HEAVY_LINE), StrokeKind::Middle);
}

/// Whether the cells are large enough for [`paint_signs`].
pub(super) fn has_signs(view: &GridView) -> bool {
    view.cell >= SMALLEST_SIGNED
}

/// Puts an icon in each cell in view that `color_of` has a colour for. `size` is its share of the cell.
pub(super) fn paint_signs(
    view: &GridView,
    icon: Icon,
    size: f32,
    color_of: impl Fn(Cell) -> Option<Color32>,
) {
    if !has_signs(view) {
        return;
    }
    let font = theme::icon_font((view.cell * size).round().min(96.0));
    let sign = view.painter.layout_no_wrap(icon.unicode().into(), font, Color32::PLACEHOLDER);
    view.painter.extend(view.visible_area().cells().filter_map(|cell| {
        let color = color_of(cell)?;
        Some(egui::Shape::galley(view.center(cell) - sign.size() / 2.0, sign.clone(), color))
    }));
}

/// The crosses and the notes of doubt.
pub(super) fn paint_marks(view: &GridView, shades: &Shades, mark_at: impl Fn(Cell) -> Mark) {
    let color = contrast(shades.ink(Ink::BLANK));
    for (mark, icon, strength) in
        [(Mark::Crossed, Icon::X, 0.45), (Mark::Unsure, Icon::CircleQuestionMark, 0.8)]
    {
        paint_signs(view, icon, 0.66, |cell| (mark_at(cell) == mark).then(|| color.gamma_multiply(strength)));
    }
}

/// Pins the given cells. `color_of` is what each is painted with.
pub(super) fn paint_givens(view: &GridView, level: &Level, color_of: impl Fn(Cell) -> Color32) {
    if !has_signs(view) {
        view.tint(&Vec::from_iter(level.givens.iter().copied()), FOCUS);
    }
    paint_signs(view, Icon::Pin, 0.6, |cell| level.givens.contains(&cell).then(|| contrast(color_of(cell))));
}

pub(super) fn line_rect(view: &GridView, line: Line) -> Rect {
    let first = view.cell_rect(line.cell(0));
    match line {
        Line::Row(_) => first.with_max_x(view.rect.right()),
        Line::Column(_) => first.with_max_y(view.rect.bottom()),
    }
}

/// The row and the column of a cell.
pub(super) fn lines_through(cell: Option<Cell>) -> Vec<Line> {
    cell.into_iter().flat_map(|cell| [Line::Row(cell.y), Line::Column(cell.x)]).collect()
}

/// A frame that shows on any ink.
pub(super) fn paint_frame(view: &GridView, rect: Rect, color: Color32) {
    let width = (view.cell / 8.0).clamp(1.5, 3.0);
    view.painter.rect_stroke(rect, 1, Stroke::new(width + 2.0, Color32::WHITE), StrokeKind::Middle);
    view.painter.rect_stroke(rect, 1, Stroke::new(width, color), StrokeKind::Middle);
}

/// Lays stripes over cells. A tint could be taken for an ink.
pub(super) fn hatch(view: &GridView, cells: &[Cell], color: Color32) {
    const SIDE: usize = 8;
    let (ctx, id) = (view.painter.ctx(), Id::unique("stripes"));
    let stripes: TextureHandle = ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let pixel =
            |at| if (at % SIDE + at / SIDE) % SIDE < 3 { Color32::WHITE } else { Color32::TRANSPARENT };
        let image = ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect());
        let stripes = ctx.load_texture("stripes", image, TextureOptions::LINEAR_REPEAT);
        ctx.data_mut(|data| data.insert_temp(id, stripes.clone()));
        stripes
    });
    let mut mesh = Mesh { texture_id: stripes.id(), ..view.cover(cells, color) };
    mesh.vertices
        .iter_mut()
        .for_each(|vertex| vertex.uv = ((vertex.pos - view.rect.min) / SIDE as f32).to_pos2());
    view.painter.add(mesh);
}

/// A few characters on a small plate.
pub(super) fn paint_tag(ui: &Ui, view: &GridView, center: Pos2, text: String, edge: Color32) {
    let text = view.painter.layout_no_wrap(text, egui::FontId::proportional(11.0), colors(ui).text);
    let plate = Rect::from_center_size(center, vec2((text.size().x + 8.0).max(16.0), 16.0));
    view.painter.rect(plate, 8, colors(ui).panel, Stroke::new(1.0, edge), StrokeKind::Inside);
    view.painter.galley(center - text.size() / 2.0, text, edge);
}
