//! The marks that a drag makes.

use cluefall_core::nonogram::{Feedback, Game, Mark, Stroke};

use crate::{FILLED, at, level};

fn dragged(game: &Game, from: &str, to: &str, mark: Mark) -> Vec<(String, Mark)> {
    let mut stroke = Stroke::new(game, at(from), mark);
    stroke.extend_to(at(to));
    stroke.marks(game).into_iter().map(|(cell, mark)| (cell.to_string(), mark)).collect()
}

fn each(cells: &str, mark: Mark) -> Vec<(String, Mark)> {
    cells.split(' ').map(|cell| (cell.to_owned(), mark)).collect()
}

#[test]
fn a_stroke_keeps_to_a_line_on_the_grid_and_runs_from_its_first_cell() {
    let game = Game::new(&level(&["#..#", "....", "#..."]), Feedback::Clues).unwrap();
    assert_eq!(dragged(&game, "d1", "a2", FILLED), each("d1 c1 b1 a1", FILLED));
    assert_eq!(dragged(&game, "b3", "a1", FILLED), each("b3 b2 b1", FILLED));
    assert_eq!(dragged(&game, "c2", "z2", Mark::Crossed), each("c2 d2", Mark::Crossed));
}

#[test]
fn a_stroke_toggles_and_leaves_other_decided_cells_alone() {
    let mut game = Game::new(&level(&["#..#", "#..."]), Feedback::Clues).unwrap();
    game.mark(at("b1"), Mark::Crossed);
    game.mark(at("c1"), FILLED);
    assert_eq!(dragged(&game, "a1", "d1", FILLED), each("a1 d1", FILLED));
    assert_eq!(dragged(&game, "c1", "a1", FILLED), each("c1", Mark::Undecided));
    assert_eq!(dragged(&game, "b1", "d1", FILLED), each("b1 d1", FILLED));
}

#[test]
fn a_stroke_ends_at_its_first_mistake_or_with_the_game() {
    let row = level(&["##.."]);
    let game = Game::new(&row, Feedback::Mistakes { lives: 3 }).unwrap();
    assert_eq!(dragged(&game, "b1", "d1", FILLED), each("b1 c1", FILLED));
    let game = Game::new(&row, Feedback::Clues).unwrap();
    assert_eq!(dragged(&game, "a1", "d1", FILLED), each("a1 b1", FILLED));
}
