//! Tests that any element is drawn by its picture, tint, slot, colour, layers and timer.

use std::collections::HashSet;

use cluefall_art::match3::{Skin, Sprite, conveyor_steps, picture_names, thumbnail};
use cluefall_art::{Drawing, Theme};
use cluefall_core::Direction::{Down, Left, Right, Up};
use cluefall_core::match3::{Color, Item, ItemColor, Role, Rules, Slot};

use crate::catalog::{self, own, sprite};

fn pixels(sprite: Sprite) -> Vec<u8> {
    sprite.drawing().to_pixels(24.0).rgba
}

fn item() -> Item {
    "own".parse().unwrap()
}

#[test]
fn every_picture_that_the_library_names_exists() {
    for element in Rules::library().elements.iter().skip(1) {
        assert!(picture_names().any(|name| name == element.picture), "{}", element.name);
    }
}

#[test]
fn no_two_pictures_look_the_same_in_any_use() {
    for index in 0..6 {
        let looks: HashSet<_> = picture_names().map(|name| pixels(catalog::uses_of(name)[index])).collect();
        assert_eq!(looks.len(), picture_names().count(), "use {index}");
    }
}

#[test]
fn each_slot_and_role_has_a_default_for_a_missing_or_unknown_picture() {
    let kinds =
        [Role::Piece, Role::Special, Role::Obstacle, Role::Deliverable].map(|role| (Slot::Middle, role));
    let kinds = kinds.into_iter().chain([(Slot::Over, Role::Obstacle), (Slot::Under, Role::Obstacle)]);
    let mut seen = HashSet::from([pixels(sprite("."))]);
    for (slot, role) in kinds {
        let with = |picture| Sprite::item(&own(picture, slot, role), item());
        assert_eq!(with(""), with("no such picture"));
        assert_eq!(with(" Anvil"), with("anvil"));
        assert!(seen.insert(pixels(with(""))), "{slot:?} {role:?}");
    }
}

#[test]
fn any_picture_as_a_cover_leaves_most_of_the_piece_in_view() {
    for picture in picture_names() {
        let cover = Sprite::item(&own(picture, Slot::Over, Role::Obstacle), item()).drawing().to_pixels(20.0);
        let middle = (5..15).flat_map(|y| (5..15).map(move |x| (x, y)));
        let clear = middle.filter(|&(x, y)| crate::alpha_at(&cover, x, y) < 140).count();
        assert!(clear >= 50, "{picture} leaves {clear}% clear");
    }
}

#[test]
fn any_picture_shows_colour_by_shape_and_shows_its_layers_and_tint_in_any_slot() {
    for picture in picture_names() {
        for slot in Slot::ALL {
            let mut element = own(picture, slot, Role::Obstacle);
            let red = item().with_color(ItemColor::Of(Color::Red));
            let green = item().with_color(ItemColor::Of(Color::Green));
            let plain = pixels(Sprite::item(&element, item()));
            element.tint = "#20c0c0".into();
            let states =
                [item(), item().with_layers(2), item().with_layers(7), item().with_layers(8), red, green];
            let mut looks = HashSet::from(states.map(|item| pixels(Sprite::item(&element, item))));
            looks.insert(plain);
            assert_eq!(looks.len(), 7, "{picture} in {slot:?}");
        }
    }
}

#[test]
fn any_picture_fills_a_large_thing_in_any_slot() {
    for picture in picture_names() {
        for slot in Slot::ALL {
            let mut level = catalog::library_level();
            let mut element = own(picture, slot, Role::Obstacle);
            element.large = true;
            level.rules.set_element(element);
            let image = catalog::large_in(&level, "own:12", 3, 2).drawing().to_pixels(10.0);
            assert_eq!((image.width, image.height), (30, 20));
            for (left, top) in [(0, 0), (10, 0), (20, 0), (0, 10), (10, 10), (20, 10)] {
                let is_drawn = (0..100).any(|at| crate::alpha_at(&image, left + at % 10, top + at / 10) > 32);
                assert!(is_drawn, "{picture} in {slot:?}");
            }
        }
    }
}

#[test]
fn a_timer_shows_its_number_and_turns_red_when_it_is_low() {
    let looks: HashSet<_> = (0..12).map(|moves| pixels(sprite(&format!("fuse:bt{moves}")))).collect();
    assert_eq!(looks.len(), 12);
    let is_red = |token| {
        let image = sprite(token).drawing().to_pixels(100.0);
        let pixel = &image.rgba[(26 * 100 + 11) * 4..][..3];
        pixel[0] > 200 && pixel[1] < 60
    };
    assert_eq!(
        ["fuse:bt4", "fuse:bt3", "catapult:t2", "catapult:t1"].map(is_red),
        [false, true, false, true]
    );
}

#[test]
fn a_conveyor_keeps_its_way_where_it_jumps() {
    let steps = |cells: &str| {
        let track: Vec<_> = cells.split_whitespace().map(|name| name.parse().unwrap()).collect();
        conveyor_steps(&track).map(|(_, enters, leaves)| (enters, leaves)).collect::<Vec<_>>()
    };
    assert_eq!(steps("a1 b1 b2 a2"), [(Up, Right), (Right, Down), (Down, Left), (Left, Up)]);
    assert_eq!(steps("c1 b1 a1"), [(Left, Left); 3]);
    assert_eq!(steps(""), []);
}

#[test]
fn a_thumbnail_shows_which_way_a_conveyor_runs() {
    let draw = |level: &_| -> Drawing { thumbnail(level, Theme::Dark, &Skin::default()) };
    let mut reversed = catalog::library_board();
    reversed.conveyors[0].reverse();
    assert!(draw(&reversed).to_pixels(12.0) != draw(&catalog::library_board()).to_pixels(12.0));
}
