//! Tests of whole boards: backdrops, thumbnails and frames.

use cluefall_art::Theme;
use cluefall_art::match3::{Skin, backdrop, draw_frame, thumbnail};
use cluefall_core::match3::{Board, Game, Goal, Level, Thing, Tile};
use cluefall_core::{Cell, Grid};

use crate::{alpha_at, catalog};

#[test]
fn the_backdrop_covers_the_cells_and_no_hole_for_every_small_board() {
    for holes in 0..512 {
        let is_hole = |cell: Cell| holes >> (cell.y * 3 + cell.x) & 1 == 1;
        let tiles =
            Grid::from_fn(3, 3, |cell| if is_hole(cell) { Thing::Hole.into() } else { Tile::default() });
        let image = backdrop(&tiles, Theme::Dark).to_pixels(5.0);
        assert_eq!((image.width, image.height), (15, 15));
        for cell in tiles.cells() {
            let alpha = alpha_at(&image, u32::from(cell.x) * 5 + 2, u32::from(cell.y) * 5 + 2);
            assert_eq!(alpha, if is_hole(cell) { 0 } else { 255 }, "{cell} with holes {holes:09b}");
        }
    }
}

#[test]
fn holes_and_empty_cells_add_nothing_to_the_backdrop() {
    let mut level = Level::new(2, 1);
    level.tiles = Grid::from_fn(2, 1, |cell| [Thing::Hole, Thing::Empty][usize::from(cell.x)].into());
    assert_eq!(thumbnail(&level, Theme::Light, &Skin::default()), backdrop(&level.tiles, Theme::Light));
}

#[test]
fn a_thumbnail_is_stable_and_shows_every_part_of_its_level() {
    let whole = thumbnail(&catalog::busy_level(), Theme::Dark, &Skin::default());
    assert!(whole == thumbnail(&catalog::busy_level(), Theme::Dark, &Skin::default()));
    let removals: [fn(&mut Level); 12] = [
        |level| level.routes.clear(),
        |level| level.liquid = 0,
        |level| level.walls.clear(),
        |level| level.portals.clear(),
        |level| level.large.clear(),
        |level| level.conveyors.clear(),
        |level| level.treasures.clear(),
        |level| level.spawners = None,
        |level| level.exits = Some(Default::default()),
        |level| level.tiles.cells().for_each(|cell| level.tiles[cell].under = None),
        |level| level.tiles.cells().for_each(|cell| level.tiles[cell].over = None),
        |level| level.tiles.cells().for_each(|cell| level.tiles[cell].carpet = false),
    ];
    for (index, remove) in removals.into_iter().enumerate() {
        let mut level = catalog::busy_level();
        remove(&mut level);
        assert!(thumbnail(&level, Theme::Dark, &Skin::default()) != whole, "removal {index}");
    }
}

#[test]
fn a_level_with_no_cells_and_a_portal_off_the_board_still_draws() {
    let mut level = Level::new(0, 0);
    level.portals.insert(Cell::new(3, 3), Cell::new(255, 255));
    assert_eq!(thumbnail(&level, Theme::Dark, &Skin::default()).to_pixels(20.0).rgba, [0; 4]);
}

#[test]
fn a_position_shows_the_game_and_marks_the_hazards_target_alone() {
    let mut level = Level::new(5, 5);
    level.hazard = Some(Default::default());
    let deal = |seed| Game::new_recorded(&level, seed).unwrap().1.pop().unwrap();
    let draw = |frame: &_| draw_frame(&level, frame, Theme::Dark, &Skin::default()).to_pixels(20.0).rgba;
    let mut frame = deal(1);
    let marked = draw(&frame);
    assert!(marked != draw(&deal(2)));
    let target = frame.position.hazard.take().unwrap().target.unwrap();
    let plain = draw(&frame);
    let middle = |cell: Cell| {
        let rows =
            (2..18).map(move |y| ((usize::from(cell.y) * 20 + y) * 100 + usize::from(cell.x) * 20 + 2) * 4);
        rows.flat_map(|start| start..start + 16 * 4)
    };
    let changed: Vec<_> =
        level.tiles.cells().filter(|&cell| middle(cell).any(|byte| marked[byte] != plain[byte])).collect();
    assert_eq!(changed, [target]);
}

#[test]
fn a_frame_is_drawn_on_its_own_board() {
    let mut level = Level::from_rows(&["r r r"]).unwrap();
    level.goals.push(Goal::Score(1));
    level.later_boards.push(Board::of(&Level::new(5, 4)));
    let frames = Game::new_recorded(&level, 0).unwrap().1;
    let width = |frame| draw_frame(&level, frame, Theme::Dark, &Skin::default()).width();
    assert_eq!([frames.first(), frames.last()].map(|frame| width(frame.unwrap())), [3.0, 5.0]);
}

#[test]
fn the_rasterizer_gives_the_picture_that_the_overview_does() {
    use cluefall_art::match3::{OverviewRasterizer, overview};
    let skin = cluefall_art::match3::Skin::default();
    let rasterizer = OverviewRasterizer::new(Theme::Dark, &skin);
    let mut two_boards = crate::catalog::busy_level();
    two_boards.rules.input = cluefall_core::match3::Input::Link;
    two_boards.later_boards.push(cluefall_core::match3::Board::of(&crate::catalog::library_board()));
    for level in [crate::catalog::busy_level(), crate::catalog::library_board(), two_boards] {
        let drawing = overview(&level, Theme::Dark, &skin);
        let quick = rasterizer.to_pixels(&level, 20.0 * drawing.width().max(drawing.height()));
        let exact = drawing.to_pixels(20.0);
        assert_eq!((quick.width, quick.height), (exact.width, exact.height));
        let far_off = quick.rgba.iter().zip(&exact.rgba).filter(|(a, b)| a.abs_diff(**b) > 40).count();
        assert!(far_off * 500 < exact.rgba.len(), "{far_off} of {}", exact.rgba.len());
    }
}
