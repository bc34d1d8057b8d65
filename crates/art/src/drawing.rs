//! A vector picture as a list of fills and strokes, and the methods that build one.

use std::sync::Arc;

use tiny_skia::Transform;

use crate::color::{PaintStyle, Ramp, Rgba, SHADOW};
use crate::shape::{CELL, MIDDLE, Point, VectorPath};

/// A vector picture, measured in cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    width: f32,
    height: f32,
    pub(crate) ops: Vec<(Arc<DrawOp>, Transform)>,
}

/// One fill, or one stroke with round ends and joins.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawOp {
    pub(crate) shape: VectorPath,
    pub(crate) style: PaintStyle,
    pub(crate) stroke_width: Option<f32>,
    pub(crate) is_tintable: bool,
}

impl Drawing {
    /// A transparent drawing of this many cells. A side that is negative or not finite counts as 0.
    pub fn new(width: f32, height: f32) -> Self {
        let side = |cells: f32| if cells.is_finite() { cells.max(0.0) } else { 0.0 };
        Self { width: side(width), height: side(height), ops: Vec::new() }
    }

    /// The width in cells.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The height in cells.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Draws `other` on top, with its top left corner `x` cells right and `y` cells down.
    pub fn place(&mut self, other: &Self, x: f32, y: f32) -> &mut Self {
        self.add(other, Transform::from_translate(x * CELL, y * CELL))
    }

    pub(crate) fn cell() -> Self {
        Self::new(1.0, 1.0)
    }

    fn add(&mut self, other: &Self, outer: Transform) -> &mut Self {
        if outer.is_finite() {
            self.ops.extend(other.ops.iter().map(|(op, inner)| (op.clone(), outer.pre_concat(*inner))));
        }
        self
    }

    /// Draws `other` scaled, with the middle of its first cell at `center`.
    pub(crate) fn place_scaled(&mut self, other: &Self, center: Point, scale: f32) -> &mut Self {
        let transform = Transform::from_translate(center.0, center.1).pre_scale(scale, scale);
        self.add(other, transform.pre_translate(-MIDDLE.0, -MIDDLE.1))
    }

    /// Returns a copy rotated clockwise about the middle of the first cell.
    pub(crate) fn rotated(&self, degrees: f32) -> Self {
        let mut rotated = Self::new(self.width, self.height);
        rotated.add(self, Transform::from_rotate_at(degrees, MIDDLE.0, MIDDLE.1));
        rotated
    }

    /// Returns a copy with a border around its solid parts, which sets it off from whatever is behind it.
    pub(crate) fn haloed(&self, color: Rgba) -> Self {
        let mut haloed = Self::new(self.width, self.height);
        for (op, transform) in &self.ops {
            if let (Some(width), PaintStyle::Solid(Rgba { alpha: 1.0, .. })) = (op.stroke_width, &op.style) {
                let stroke_width = Some(width + 7.0 / transform.get_scale().0.max(0.1));
                let border = DrawOp { style: color.into(), stroke_width, ..DrawOp::clone(op) };
                haloed.ops.push((Arc::new(border), *transform));
            }
        }
        haloed.place(self, 0.0, 0.0);
        haloed
    }

    fn push(&mut self, shape: &VectorPath, style: PaintStyle, stroke_width: Option<f32>) -> &mut Self {
        self.ops.push((
            Arc::new(DrawOp { shape: shape.clone(), style, stroke_width, is_tintable: true }),
            Transform::identity(),
        ));
        self
    }

    pub(crate) fn fill(&mut self, shape: &VectorPath, style: impl Into<PaintStyle>) -> &mut Self {
        self.push(shape, style.into(), None)
    }

    pub(crate) fn stroke(
        &mut self,
        shape: &VectorPath,
        width: f32,
        style: impl Into<PaintStyle>,
    ) -> &mut Self {
        self.push(shape, style.into(), Some(width))
    }

    /// Fills a shape, with an outline around it.
    pub(crate) fn outlined_fill(
        &mut self,
        shape: &VectorPath,
        style: impl Into<PaintStyle>,
        edge: Rgba,
    ) -> &mut Self {
        self.stroke(shape, 5.0, edge).fill(shape, style)
    }

    /// Fills a shape with a material that is lit from above, and outlines it.
    pub(crate) fn solid(&mut self, shape: &VectorPath, ramp: Ramp) -> &mut Self {
        let Some(bounds) = shape.bounds() else { return self };
        self.outlined_fill(shape, ramp.down(bounds.top(), bounds.bottom()), ramp.edge())
    }

    /// Fills a shape with a material that is lit as a ball is, and outlines it.
    pub(crate) fn ball(&mut self, shape: &VectorPath, ramp: Ramp) -> &mut Self {
        let Some(bounds) = shape.bounds() else { return self };
        let center = (bounds.left().midpoint(bounds.right()), bounds.top().midpoint(bounds.bottom()));
        self.outlined_fill(shape, ramp.ball(center, bounds.width().max(bounds.height()) / 2.0), ramp.edge())
    }

    /// Strokes a shape, with an outline around the stroke.
    pub(crate) fn outlined_stroke(
        &mut self,
        shape: &VectorPath,
        width: f32,
        style: impl Into<PaintStyle>,
        edge: Rgba,
    ) -> &mut Self {
        self.stroke(shape, width + 4.0, edge).stroke(shape, width, style)
    }

    /// Draws the drop shadow for an [`Self::outlined_fill`] of this shape.
    pub(crate) fn shadow(&mut self, shape: &VectorPath) -> &mut Self {
        let mut shadow = Self::cell();
        shadow.stroke(shape, 7.0, SHADOW.alpha(0.12)).stroke(shape, 4.0, SHADOW.alpha(0.2));
        self.place(&shadow, 0.0, 0.03)
    }
}
