//! Recolours a drawing in the shades of one colour.

use std::sync::Arc;

use crate::color::{PaintStyle, Ramp, Rgba, SHADOW, WHITE};
use crate::drawing::{DrawOp, Drawing};

impl Drawing {
    /// Returns a copy that no tint changes, for the parts whose colour has a meaning.
    pub(crate) fn with_fixed_colors(&self) -> Self {
        self.with_each_op(|op| DrawOp { is_tintable: false, ..op.clone() })
    }

    /// Returns a copy in the shades of `ramp`, with the drawing's average lightness at the ramp's base.
    pub(crate) fn tinted(&self, ramp: Ramp) -> Self {
        let middle = self.average_lightness().clamp(0.3, 0.8);
        self.with_each_op(|op| {
            let mut op = op.clone();
            if op.is_tintable {
                for color in colors_of(&mut op.style) {
                    *color = shade(ramp, color.lightness(), middle).alpha(color.alpha);
                }
            }
            op
        })
    }

    fn with_each_op(&self, change: impl Fn(&DrawOp) -> DrawOp) -> Self {
        let mut changed = Self::new(self.width(), self.height());
        changed.ops = self.ops.iter().map(|(op, transform)| (Arc::new(change(op)), *transform)).collect();
        changed
    }

    /// The lightness of the fills that a tint changes, each weighted by its size and opacity.
    fn average_lightness(&self) -> f32 {
        let mut sum = 0.0;
        let mut total_weight = 0.0;
        for (op, _) in self.ops.iter().filter(|(op, _)| op.is_tintable && op.stroke_width.is_none()) {
            let mut style = op.style.clone();
            let colors = colors_of(&mut style);
            let area = op.shape.bounds().map_or(0.0, |bounds| bounds.width() * bounds.height());
            let share = area / colors.len().max(1) as f32;
            for color in colors {
                sum += share * color.alpha * color.lightness();
                total_weight += share * color.alpha;
            }
        }
        if total_weight > 0.0 { sum / total_weight } else { 0.5 }
    }
}

fn colors_of(style: &mut PaintStyle) -> Vec<&mut Rgba> {
    match style {
        PaintStyle::Solid(color) => vec![color],
        PaintStyle::Linear { stops, .. } | PaintStyle::Radial { stops, .. } => {
            stops.iter_mut().map(|(_, color)| color).collect()
        }
        PaintStyle::Image(_) => Vec::new(),
    }
}

/// The shade of `ramp` for a lightness. Outlines stay dark and highlights light.
fn shade(ramp: Ramp, lightness: f32, middle: f32) -> Rgba {
    /// How far from the middle to black or white the ramp itself reaches.
    const REACH: f32 = 0.6;
    let (light, extreme) = if lightness < middle {
        (lightness / middle - 1.0, SHADOW)
    } else {
        ((lightness - middle) / (1.0 - middle), WHITE)
    };
    let beyond = ((light.abs() - REACH) / (1.0 - REACH)).max(0.0);
    ramp.lit(light / REACH).mix(extreme, beyond * 0.75)
}
