//! A picture as a list of marks, and the verbs that make one.

use std::sync::Arc;

use tiny_skia::Transform;

use crate::ink::{Ink, NIGHT, Tint};
use crate::shape::{CELL, MIDDLE, Point, Shape};

/// A vector picture, measured in cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    width: f32,
    height: f32,
    pub(crate) marks: Vec<(Arc<Mark>, Transform)>,
}

/// One fill, or one stroke with round ends and joins.
#[derive(Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) shape: Shape,
    pub(crate) ink: Ink,
    pub(crate) stroke_width: Option<f32>,
}

impl Drawing {
    /// A transparent drawing of this many cells. A side that is negative or not finite counts as 0.
    pub fn new(width: f32, height: f32) -> Self {
        let side = |cells: f32| if cells.is_finite() { cells.max(0.0) } else { 0.0 };
        Self { width: side(width), height: side(height), marks: Vec::new() }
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
            self.marks
                .extend(other.marks.iter().map(|(mark, inner)| (mark.clone(), outer.pre_concat(*inner))));
        }
        self
    }

    /// Draws `other` with the middle of its first cell at `centre`.
    pub(crate) fn stamp(&mut self, other: &Self, centre: Point, scale: f32) -> &mut Self {
        let transform = Transform::from_translate(centre.0, centre.1).pre_scale(scale, scale);
        self.add(other, transform.pre_translate(-MIDDLE.0, -MIDDLE.1))
    }

    /// The same, turned clockwise about the middle of the first cell.
    pub(crate) fn turned(&self, degrees: f32) -> Self {
        let mut turned = Self::new(self.width, self.height);
        turned.add(self, Transform::from_rotate_at(degrees, MIDDLE.0, MIDDLE.1));
        turned
    }

    fn mark(&mut self, shape: &Shape, ink: Ink, stroke_width: Option<f32>) -> &mut Self {
        self.marks.push((Arc::new(Mark { shape: shape.clone(), ink, stroke_width }), Transform::identity()));
        self
    }

    pub(crate) fn fill(&mut self, shape: &Shape, ink: impl Into<Ink>) -> &mut Self {
        self.mark(shape, ink.into(), None)
    }

    pub(crate) fn stroke(&mut self, shape: &Shape, width: f32, ink: impl Into<Ink>) -> &mut Self {
        self.mark(shape, ink.into(), Some(width))
    }

    /// A fill with a line around it.
    pub(crate) fn solid(&mut self, shape: &Shape, ink: impl Into<Ink>, edge: Tint) -> &mut Self {
        self.stroke(shape, 5.0, edge).fill(shape, ink)
    }

    /// A stroke with a line around it.
    pub(crate) fn cord(&mut self, shape: &Shape, width: f32, ink: impl Into<Ink>, edge: Tint) -> &mut Self {
        self.stroke(shape, width + 4.0, edge).stroke(shape, width, ink)
    }

    /// The shadow that a [`Self::solid`] of this shape casts.
    pub(crate) fn shadow(&mut self, shape: &Shape) -> &mut Self {
        let mut shadow = Self::cell();
        shadow.stroke(shape, 7.0, NIGHT.alpha(0.12)).stroke(shape, 4.0, NIGHT.alpha(0.2));
        self.place(&shadow, 0.0, 0.03)
    }
}
