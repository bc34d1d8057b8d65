//! Tests that sprites are visible, distinct and within their bounds.

use std::collections::HashMap;

use cluefall_art::Drawing;
use cluefall_art::match3::Sprite;
use cluefall_core::Direction;
use cluefall_core::match3::{Color, Goal, Item, Level};

use crate::{alpha_at, catalog};

#[test]
fn every_sprite_draws_something_and_stays_inside_its_bounds() {
    const SCALE: u32 = 32;
    let large = [catalog::large("chest:7", 3, 2), Sprite::Treasure { width: 1, height: 3 }];
    let mut faults = Vec::new();
    for sprite in
        [catalog::sprites(), catalog::goals(), catalog::library(), catalog::pictures(), large.into()].concat()
    {
        let drawing = sprite.drawing();
        let mut framed = Drawing::new(drawing.width() + 1.0, drawing.height() + 1.0);
        let image = framed.place(&drawing, 0.5, 0.5).to_pixels(SCALE as f32);
        let is_inside = |at: u32, side: u32| (SCALE / 2..side - SCALE / 2).contains(&at);
        let pixels = (0..image.height).flat_map(|y| (0..image.width).map(move |x| (x, y)));
        let (inside, outside): (Vec<_>, Vec<_>) = pixels
            .filter(|&(x, y)| alpha_at(&image, x, y) > 32)
            .partition(|&(x, y)| is_inside(x, image.width) && is_inside(y, image.height));
        if inside.len() < 30 || !outside.is_empty() {
            faults.push((sprite, inside.len(), outside.len()));
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn no_two_sprites_look_the_same_even_when_small() {
    let numbered = (1..=20)
        .flat_map(|n| [Sprite::PortalIn(n, Direction::Down), catalog::large(&format!("chest:{n}"), 2, 1)]);
    for sprites in [[catalog::sprites(), catalog::library()].concat(), catalog::goals(), numbered.collect()] {
        let mut seen = HashMap::new();
        for sprite in sprites {
            assert_eq!(seen.insert(sprite.drawing().to_pixels(20.0).rgba, sprite), None, "{sprite:?}");
        }
    }
}

#[test]
fn each_colour_has_a_silhouette_of_its_own() {
    let masks = Color::ALL.map(|color| {
        let image = Sprite::piece(color).drawing().to_pixels(40.0);
        (color, image.rgba.chunks(4).map(|pixel| pixel[3] > 200).collect::<Vec<_>>())
    });
    for (index, (color, mask)) in masks.iter().enumerate() {
        for (other, other_mask) in &masks[..index] {
            let count = |test: fn((&bool, &bool)) -> bool| {
                mask.iter().zip(other_mask).filter(|&pair| test(pair)).count()
            };
            let differing = count(|(a, b)| a != b) as f32 / count(|(a, b)| a | b) as f32;
            assert!(differing > 0.15, "{color:?} and {other:?} differ in {differing} of their area");
        }
    }
}

#[test]
fn each_layer_of_jelly_adds_a_bead_that_no_piece_hides() {
    for color in Color::ALL {
        for layers in 1..=5 {
            let piece = Sprite::piece(color).drawing();
            let image =
                catalog::sprite(&format!("jelly:{layers}")).drawing().place(&piece, 0.0, 0.0).to_pixels(50.0);
            let is_white: Vec<bool> =
                image.rgba.chunks(4).skip(2).step_by(50).map(|pixel| pixel[1] > 225).collect();
            let beads = is_white.windows(2).filter(|pair| !pair[0] && pair[1]).count();
            assert_eq!(beads, layers, "under {color:?}");
        }
    }
}

#[test]
fn a_goals_icon_ignores_its_count() {
    let icon = |goal| Sprite::goal(&Level::new(1, 1), goal);
    assert_eq!(icon(Goal::Score(1)), icon(Goal::Score(9000)));
}

#[test]
fn counts_and_sizes_out_of_range_still_draw() {
    for n in [0, 6, 255] {
        let things = ["egg", "stone", "crate", "jelly", "lock", "undefined"]
            .map(|name| Sprite::thing(&Level::new(1, 1), Item::new(name.parse().unwrap()).with_layers(n)));
        let wide = [catalog::large("chest:255", n.max(1), 1), Sprite::Treasure { width: 1, height: n }];
        for sprite in things.into_iter().chain(wide).chain([Sprite::PortalOut(n, Direction::Down)]) {
            assert!(sprite.drawing().to_pixels(8.0).rgba.iter().any(|&byte| byte > 0), "{sprite:?}");
        }
    }
}

#[test]
fn a_sprite_is_itself_without_its_timer_under_that_timers_clock() {
    for sprite in [catalog::sprite("fuse:rt9"), catalog::sprite("fuse:gt1"), catalog::large("ogre:t2", 2, 2)]
    {
        let mut drawing = sprite.without_timer().drawing();
        assert_ne!(drawing, sprite.drawing());
        assert_eq!(*drawing.place(&sprite.timer().unwrap(), 0.0, 0.0), sprite.drawing());
        assert_eq!(sprite.without_timer().timer(), None);
    }
}
