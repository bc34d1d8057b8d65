//! The application's icon.

use cluefall_core::match3::Color;

use crate::color::{PaintStyle, WHITE, hex};
use crate::drawing::Drawing;
use crate::match3::Sprite;
use crate::shape::{inset, rect};

/// The application's icon, one cell in size: four gems, the last still falling into place.
pub fn app_icon() -> Drawing {
    let gem = |color| Sprite::piece(color).drawing();
    let mut icon = Drawing::cell();
    icon.fill(&inset(3.0, 22.0), PaintStyle::fade(3.0, 97.0, hex(0x4a3fb5), hex(0x1c1a4a))).stroke(
        &inset(4.0, 21.0),
        1.5,
        PaintStyle::fade(3.0, 97.0, WHITE.alpha(0.35), WHITE.alpha(0.05)),
    );
    for (x, top) in [(58.0, 14.0), (67.5, 7.0), (77.0, 14.0)] {
        icon.fill(
            &rect(x, top, x + 3.0, 36.0, 1.5),
            PaintStyle::fade(top, 36.0, WHITE.alpha(0.05), WHITE.alpha(0.7)),
        );
    }
    icon.place_scaled(&gem(Color::Cyan), (31.0, 33.0), 0.42)
        .place_scaled(&gem(Color::Red), (31.0, 71.0), 0.42)
        .place_scaled(&gem(Color::Green), (69.0, 72.0), 0.38)
        .place_scaled(&gem(Color::Yellow), (69.0, 36.0), 0.44);
    icon
}
