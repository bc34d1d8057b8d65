//! Tests of a studio's own pictures.

use cluefall_art::Image;
use cluefall_art::match3::{Skin, Sprite};
use cluefall_core::match3::{Custom, Goal, Thing};

use crate::catalog::{self, sprite};

const GREEN: [u8; 4] = [0, 255, 0, 255];

fn skin_of(tokens: &[&str]) -> Skin {
    let mut skin = Skin::default();
    for token in tokens {
        skin.set_thing(token.parse::<Thing>().unwrap(), Image::new(1, 1, GREEN.into()));
    }
    skin
}

/// How much of a sprite is the studio's picture: none, all, or all but what is added to it.
fn share(skin: &Skin, sprite: Sprite) -> &'static str {
    let image = skin.drawing(sprite).to_pixels(20.0);
    match image.rgba.chunks(4).filter(|pixel| *pixel == GREEN).count() {
        0 => "none",
        count if count * 4 == image.rgba.len() => "all",
        _ => "marked",
    }
}

#[test]
fn a_picture_of_a_built_in_token_serves_for_that_token_alone() {
    let skin = skin_of(&["x2", "*", "jelly:1", "r"]);
    let tokens = ["x2", "x1", "x2r", "*", "r*", "jelly:1", "jelly:2", "r", "g"];
    let expected = ["all", "none", "none", "all", "none", "all", "none", "all", "none"];
    assert_eq!(tokens.map(|token| share(&skin, sprite(token))), expected);
    assert_eq!(share(&skin, Sprite::piece(cluefall_core::match3::Color::Red)), "all");
}

#[test]
fn a_picture_of_an_element_serves_for_all_its_layers_colours_and_timers() {
    let skin = skin_of(&["pot", "pot:2", "key", "fuse:r", "snow", "ogre"]);
    let tokens = ["pot:3", "pot:2", "pot:1", "key:b", "fuse:rt4", "fuse:b", "snow", "snow:3"];
    let expected = ["marked", "all", "all", "marked", "marked", "none", "all", "marked"];
    assert_eq!(tokens.map(|token| share(&skin, sprite(token))), expected);
    assert_eq!(share(&skin, catalog::large("ogre", 2, 2)), "marked");
    let goal = Goal::Break("pot".parse().unwrap(), 3);
    assert_eq!(share(&skin, Sprite::goal(&catalog::library_level(), goal)), "all");
}

#[test]
fn a_custom_thing_has_its_own_picture_or_else_a_marked_one_of_what_it_acts_as() {
    let mut level = catalog::library_level();
    let thing = level.add_custom(Custom::new("clam", "x2".parse().unwrap())).unwrap();
    let clam = Sprite::thing(&level, thing);
    assert!(clam.drawing() != sprite("x2").drawing());
    let mut skin = skin_of(&["x2"]);
    assert_eq!(share(&skin, clam), "marked");
    skin.set_custom("clam", Image::new(1, 1, GREEN.into()));
    assert_eq!(share(&skin, clam), "all");
}

#[test]
fn the_studios_plain_pieces_show_the_colour_of_an_element_that_has_no_picture_of_its_own() {
    let skin = skin_of(&["r"]);
    assert_eq!(
        ["key:r", "key:b", "curtain:r"].map(|token| share(&skin, sprite(token))),
        ["marked", "none", "marked"]
    );
}
