//! Colours and gradients.

use std::sync::Arc;

use crate::fitted_image::FittedImage;
use crate::shape::Point;

/// A colour, with straight alpha from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rgba {
    pub(crate) rgb: [u8; 3],
    pub(crate) alpha: f32,
}

pub(crate) const WHITE: Rgba = hex(0xffffff);
/// The colour of shadows and outlines. It is slightly violet, which keeps shaded colours from turning muddy.
pub(crate) const SHADOW: Rgba = hex(0x140c28);

pub(crate) const fn hex(rgb: u32) -> Rgba {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Rgba { rgb: [red, green, blue], alpha: 1.0 }
}

impl Rgba {
    pub(crate) const fn alpha(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }

    /// How light it looks, from 0 to 1.
    pub(crate) fn lightness(self) -> f32 {
        self.rgb
            .into_iter()
            .zip([0.299, 0.587, 0.114])
            .map(|(value, weight)| f32::from(value) * weight / 255.0)
            .sum()
    }

    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let blend = |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round() as u8;
        Self { rgb: std::array::from_fn(|index| blend(self.rgb[index], other.rgb[index])), ..self }
    }
}

/// The light, base and dark shades of one material.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub(crate) light: Rgba,
    pub(crate) base: Rgba,
    pub(crate) dark: Rgba,
}

pub(crate) const GOLD: Ramp = Ramp::new(0xfff3b0, 0xfcc432, 0xb8700c);
pub(crate) const STEEL: Ramp = Ramp::new(0xf4f8ff, 0xb0bccf, 0x59657d);

impl Ramp {
    pub(crate) const fn new(light: u32, base: u32, dark: u32) -> Self {
        Self { light: hex(light), base: hex(base), dark: hex(dark) }
    }

    /// The shades of a material of this colour.
    pub(crate) fn around(rgb: [u8; 3]) -> Self {
        let base = Rgba { rgb, alpha: 1.0 };
        Self { light: base.mix(WHITE, 0.6), base, dark: base.mix(SHADOW, 0.45) }
    }

    /// Returns the shade for a lighting from -1, darkest, to 1, lightest.
    pub(crate) fn lit(self, light: f32) -> Rgba {
        self.base.mix(if light < 0.0 { self.dark } else { self.light }, light.abs().min(1.0))
    }

    /// Returns an outline colour that shows on both light and dark backgrounds.
    pub(crate) fn edge(self) -> Rgba {
        self.dark.mix(SHADOW, 0.5)
    }

    pub(crate) fn dimmed(self, share: f32) -> Self {
        Self {
            light: self.light.mix(self.base, share),
            base: self.base.mix(self.dark, share),
            dark: self.dark.mix(SHADOW, share * 0.5),
        }
    }

    /// Returns a vertical gradient, lit from above.
    pub(crate) fn down(self, top: f32, bottom: f32) -> PaintStyle {
        PaintStyle::down(top, bottom, &[(0.0, self.lit(0.75)), (0.45, self.base), (1.0, self.lit(-0.65))])
    }

    /// Returns the radial gradient of a ball that is lit from the upper left.
    pub(crate) fn ball(self, (x, y): Point, radius: f32) -> PaintStyle {
        let stops = vec![(0.0, self.light), (0.45, self.base), (1.0, self.dark)];
        PaintStyle::Radial { center: (x - radius * 0.3, y - radius * 0.4), radius: radius * 1.5, stops }
    }
}

/// What a shape is filled or stroked with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PaintStyle {
    Solid(Rgba),
    Linear { from: Point, to: Point, stops: Vec<(f32, Rgba)> },
    Radial { center: Point, radius: f32, stops: Vec<(f32, Rgba)> },
    Image(Arc<FittedImage>),
}

impl PaintStyle {
    pub(crate) fn down(top: f32, bottom: f32, stops: &[(f32, Rgba)]) -> Self {
        Self::Linear { from: (0.0, top), to: (0.0, bottom), stops: stops.to_vec() }
    }

    pub(crate) fn fade(top: f32, bottom: f32, from: Rgba, to: Rgba) -> Self {
        Self::down(top, bottom, &[(0.0, from), (1.0, to)])
    }

    /// Returns a radial gradient that is solid out to the fraction `core` of the radius, then fades to transparent.
    pub(crate) fn glow(center: Point, radius: f32, core: f32, color: Rgba) -> Self {
        Self::Radial { center, radius, stops: vec![(0.0, color), (core, color), (1.0, color.alpha(0.0))] }
    }
}

impl From<Rgba> for PaintStyle {
    fn from(color: Rgba) -> Self {
        Self::Solid(color)
    }
}
