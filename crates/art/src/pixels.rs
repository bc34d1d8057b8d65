//! Rasterises a drawing, and encodes the image as PNG.

use tiny_skia::{
    Color, FillRule, GradientStop, IntSize, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use crate::color::{PaintStyle, Rgba};
use crate::drawing::{DrawOp, Drawing};
use crate::shape::{CELL, PathCommand, VectorPath};

const MAX_SIDE: f32 = 4096.0;

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The pixels in a row.
    pub width: u32,
    /// The rows.
    pub height: u32,
    /// Four bytes a pixel in reading order, with premultiplied alpha.
    pub rgba: Vec<u8>,
}

impl Image {
    /// An image of these pixels.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self { width, height, rgba }
    }

    /// Encodes the image as a PNG file. Returns no bytes if the image is empty or `rgba` does not fit its size.
    pub fn to_png(&self) -> Vec<u8> {
        IntSize::from_wh(self.width, self.height)
            .and_then(|size| Pixmap::from_vec(self.rgba.clone(), size)?.encode_png().ok())
            .unwrap_or_default()
    }

    /// As [`Image::to_png`], several times as fast. It suits pictures that repeat their parts, as a board does.
    pub fn into_quick_png(mut self) -> Vec<u8> {
        for [channels @ .., alpha] in
            self.rgba.as_chunks_mut::<4>().0.iter_mut().filter(|it| (1..255).contains(&it[3]))
        {
            *channels = channels.map(|it| (u16::from(it) * 255 / u16::from(*alpha)).min(255) as u8);
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.rgba));
        written.map(|()| file).unwrap_or_default()
    }
}

/// Whether a PNG file is byte for byte what [`Image::to_png`] makes of its pixels. Another program's never is.
pub fn is_own_png(png: &[u8]) -> bool {
    let side = |at: usize| Some(u32::from_be_bytes(*png.get(at..)?.first_chunk()?) as f32);
    // Check the header's width and height first, so that a huge picture is not decoded.
    let is_small = [16, 20].into_iter().all(|at| side(at).is_some_and(|side| side <= MAX_SIDE));
    is_small
        && Pixmap::decode_png(png).is_ok_and(|pixmap| pixmap.encode_png().is_ok_and(|again| again == png))
}

impl Drawing {
    /// Rasterises the drawing. Each side is at least 1 pixel, and the scale is lowered to keep it within 4096.
    pub fn to_pixels(&self, pixels_per_cell: f32) -> Image {
        let scale = pixels_per_cell.max(0.0).min(MAX_SIDE / self.width().max(self.height()));
        let [width, height] =
            [self.width(), self.height()].map(|cells| ((cells * scale).round() as u32).max(1));
        let mut pixmap = Pixmap::new(width, height).expect("the size is neither zero nor huge");
        // Each axis fills its whole pixels, so that an image stretched over its cells lines up with them.
        let view =
            Transform::from_scale(width as f32 / self.width() / CELL, height as f32 / self.height() / CELL);
        if view.is_finite() {
            for (op, transform) in &self.ops {
                paint(&mut pixmap, op, view.pre_concat(*transform));
            }
        }
        Image { width, height, rgba: pixmap.take() }
    }
}

fn paint(pixmap: &mut Pixmap, op: &DrawOp, transform: Transform) {
    let Some(path) = path(&op.shape) else { return };
    let Some(shader) = shader(&op.style, transform.get_scale().0) else { return };
    let paint = Paint { shader, ..Paint::default() };
    if let Some(width) = op.stroke_width {
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(&path, &paint, &stroke, transform, None);
    } else {
        pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None);
    }
}

fn path(shape: &VectorPath) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for step in &shape.0 {
        match *step {
            PathCommand::Move((x, y)) => builder.move_to(x, y),
            PathCommand::Line((x, y)) => builder.line_to(x, y),
            PathCommand::Curve(a, b, to) => builder.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1),
            PathCommand::Close => builder.close(),
        }
    }
    builder.finish()
}

fn shader(style: &PaintStyle, pixels_per_unit: f32) -> Option<Shader<'_>> {
    let to_skia = |Rgba { rgb: [r, g, b], alpha }| Color::from_rgba8(r, g, b, (alpha * 255.0).round() as u8);
    let list = |stops: &[(f32, Rgba)]| {
        stops.iter().map(|&(at, color)| GradientStop::new(at, to_skia(color))).collect()
    };
    let spread = SpreadMode::Pad;
    let transform = Transform::identity();
    match *style {
        PaintStyle::Image(ref picture) => Some(picture.shader(pixels_per_unit)),
        PaintStyle::Solid(color) => Some(Shader::SolidColor(to_skia(color))),
        PaintStyle::Linear { from, to, ref stops } => {
            LinearGradient::new(from.into(), to.into(), list(stops), spread, transform)
        }
        PaintStyle::Radial { center, radius, ref stops } => {
            RadialGradient::new(center.into(), 0.0, center.into(), radius, list(stops), spread, transform)
        }
    }
}
