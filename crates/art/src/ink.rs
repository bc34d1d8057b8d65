//! Colours and gradients.

use std::sync::Arc;

use crate::picture::Picture;
use crate::shape::Point;

/// A colour, with straight alpha from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tint {
    pub(crate) rgb: [u8; 3],
    pub(crate) alpha: f32,
}

pub(crate) const WHITE: Tint = hex(0xffffff);
/// Shadows lean to violet, which keeps shaded colours from turning muddy.
pub(crate) const NIGHT: Tint = hex(0x140c28);

pub(crate) const fn hex(rgb: u32) -> Tint {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Tint { rgb: [red, green, blue], alpha: 1.0 }
}

impl Tint {
    pub(crate) const fn alpha(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }

    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let blend = |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round() as u8;
        Self { rgb: std::array::from_fn(|index| blend(self.rgb[index], other.rgb[index])), ..self }
    }
}

/// A material, as its colour in light, plain, and in shade.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub(crate) light: Tint,
    pub(crate) base: Tint,
    pub(crate) dark: Tint,
}

pub(crate) const GOLD: Ramp = Ramp::new(0xfff3b0, 0xfcc432, 0xb8700c);
pub(crate) const STEEL: Ramp = Ramp::new(0xf4f8ff, 0xb0bccf, 0x59657d);

impl Ramp {
    pub(crate) const fn new(light: u32, base: u32, dark: u32) -> Self {
        Self { light: hex(light), base: hex(base), dark: hex(dark) }
    }

    /// The colour from -1, in full shade, to 1, in full light.
    pub(crate) fn lit(self, light: f32) -> Tint {
        self.base.mix(if light < 0.0 { self.dark } else { self.light }, light.abs().min(1.0))
    }

    /// An outline that holds on a light page and on a dark one.
    pub(crate) fn edge(self) -> Tint {
        self.dark.mix(NIGHT, 0.5)
    }

    pub(crate) fn dimmed(self, share: f32) -> Self {
        Self {
            light: self.light.mix(self.base, share),
            base: self.base.mix(self.dark, share),
            dark: self.dark.mix(NIGHT, share * 0.5),
        }
    }

    /// Lit from above.
    pub(crate) fn down(self, top: f32, bottom: f32) -> Ink {
        Ink::down(top, bottom, &[(0.0, self.lit(0.75)), (0.45, self.base), (1.0, self.lit(-0.65))])
    }

    /// A ball, lit from the upper left.
    pub(crate) fn ball(self, (x, y): Point, radius: f32) -> Ink {
        let stops = vec![(0.0, self.light), (0.45, self.base), (1.0, self.dark)];
        Ink::Radial { centre: (x - radius * 0.3, y - radius * 0.4), radius: radius * 1.5, stops }
    }
}

/// What a shape is filled or stroked with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ink {
    Solid(Tint),
    Linear { from: Point, to: Point, stops: Vec<(f32, Tint)> },
    Radial { centre: Point, radius: f32, stops: Vec<(f32, Tint)> },
    Picture(Arc<Picture>),
}

impl Ink {
    pub(crate) fn down(top: f32, bottom: f32, stops: &[(f32, Tint)]) -> Self {
        Self::Linear { from: (0.0, top), to: (0.0, bottom), stops: stops.to_vec() }
    }

    pub(crate) fn fade(top: f32, bottom: f32, from: Tint, to: Tint) -> Self {
        Self::down(top, bottom, &[(0.0, from), (1.0, to)])
    }

    /// Even out to the share `core` of the radius, then fading to nothing.
    pub(crate) fn glow(centre: Point, radius: f32, core: f32, tint: Tint) -> Self {
        Self::Radial { centre, radius, stops: vec![(0.0, tint), (core, tint), (1.0, tint.alpha(0.0))] }
    }
}

impl From<Tint> for Ink {
    fn from(tint: Tint) -> Self {
        Self::Solid(tint)
    }
}
