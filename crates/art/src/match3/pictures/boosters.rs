//! The built-in boosters.

use cluefall_core::match3::{Color, ItemColor};

use super::Style;
use super::blockers::WOOD;
use super::gems::{LEAF, gem};
use super::specials;
use crate::color::{GOLD, Ramp, SHADOW, STEEL, WHITE};
use crate::drawing::Drawing;
use crate::shape::{MIDDLE, circle, path, rect};

const SKY: Ramp = Ramp::new(0xc4ecff, 0x3aa5f0, 0x14549e);

pub(super) fn hammer(_: Style) -> Drawing {
    let mut hammer = Drawing::cell();
    hammer
        .solid(&rect(43.0, 30.0, 57.0, 98.0, 6.0), WOOD)
        .solid(&rect(22.0, 12.0, 78.0, 42.0, 6.0), STEEL)
        .solid(&rect(17.0, 9.0, 29.0, 45.0, 4.0), GOLD)
        .solid(&rect(71.0, 9.0, 83.0, 45.0, 4.0), GOLD)
        .stroke(&path("M35 19 65 19"), 3.0, WHITE.alpha(0.85));
    let mut fitted = Drawing::cell();
    fitted.place_scaled(&hammer.rotated(38.0), (48.0, 52.0), 0.88);
    fitted
}

pub(super) fn line(_: Style) -> Drawing {
    let arrow = path("M6 50 30 25 30 39 70 39 70 25 94 50 70 75 70 61 30 61 30 75 Z");
    let mut line = Drawing::cell();
    line.shadow(&arrow).solid(&arrow, GOLD).stroke(&path("M26 45 74 45"), 3.0, WHITE.alpha(0.85));
    line
}

pub(super) fn free_swap(_: Style) -> Drawing {
    let mut half = Drawing::cell();
    half.solid(&path("M20 30 C26 10 56 4 72 17 L78 9 86 35 59 34 66 26 C54 18 36 20 29 33 Z"), SKY);
    let mut swap = Drawing::cell();
    swap.place(&half, 0.0, 0.0)
        .place(&half.rotated(180.0), 0.0, 0.0)
        .place_scaled(&gem(Color::Red), (29.0, 50.0), 0.38)
        .place_scaled(&gem(Color::Yellow), (71.0, 50.0), 0.38);
    swap
}

pub(super) fn shuffle(_: Style) -> Drawing {
    let violet = Ramp::new(0xe6ccff, 0xa868ff, 0x5722b0);
    let mut shuffle = Drawing::cell();
    for (stem, head, ramp) in [
        ("M12 30 C44 28 40 72 72 70", "M70 53 93 70 70 87 Z", violet),
        ("M12 70 C44 72 40 28 72 30", "M70 13 93 30 70 47 Z", SKY),
    ] {
        shuffle.outlined_stroke(&path(stem), 12.0, ramp.base, ramp.edge()).solid(&path(head), ramp);
    }
    shuffle
}

pub(super) fn extra_moves(_: Style) -> Drawing {
    let disc = circle(MIDDLE, 40.0);
    let mut plus = Drawing::cell();
    plus.shadow(&disc).ball(&disc, LEAF).outlined_stroke(
        &path("M50 29 50 71 M29 50 71 50"),
        13.0,
        WHITE,
        SHADOW.alpha(0.6),
    );
    plus
}

pub(super) fn head_start(_: Style) -> Drawing {
    let mut three = Drawing::cell();
    three
        .place_scaled(&specials::rainbow(), (50.0, 30.0), 0.56)
        .place_scaled(&specials::bomb(ItemColor::None), (28.0, 70.0), 0.54)
        .place_scaled(&specials::line(ItemColor::None, true), (73.0, 70.0), 0.54);
    three
}
