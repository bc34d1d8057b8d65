//! The rules of nonogram play.

mod next_marks;
mod strokes;

use cluefall_core::nonogram::{
    Clue, Feedback, Game, Ink, Level, Line, LineReading, Mark, Outcome, ReadingRule,
};
use cluefall_core::{Cell, Grid};

const FILLED: Mark = Mark::Filled(Ink::BLACK);

fn marks(line: &str) -> Vec<Mark> {
    let mark = |sign| match sign {
        '#' => FILLED,
        'x' => Mark::Crossed,
        _ => Mark::Undecided,
    };
    line.chars().map(mark).collect()
}

fn level(rows: &[&str]) -> Level {
    let ink = |cell: Cell| Ink((rows[usize::from(cell.y)].as_bytes()[usize::from(cell.x)] == b'#').into());
    Level::from_picture(Grid::from_fn(rows[0].len() as u8, rows.len() as u8, ink))
}

fn at(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn the_worked_lines_of_the_rules() {
    use ReadingRule::*;
    for (lengths, line, done, judgement) in [
        (&[2, 1][..], ".##..#.", "++", Exact),
        (&[2, 1], "x##....", "+-", Partial),
        (&[2, 1], ".##....", "--", Partial),
        (&[2, 2], "x##xx", "--", Ambiguous),
        (&[2, 2], "##xxx", "+-", Partial),
        (&[1, 2], "x##xx", "-+", Partial),
        (&[1, 1, 1], "#xxx#", "+-+", Partial),
        (&[1, 1, 1], "#x#xx", "+--", Ambiguous),
        (&[1, 1], "#.#.#", "--", Overfilled),
        (&[1, 2, 1], "#x#.#.#", "+-+", Partial),
        (&[], "x..", "+", Exact),
        (&[], "x#.", "-", Overfilled),
    ] {
        let clues: Vec<_> = lengths.iter().map(|&length| Clue { length, ink: Ink::BLACK }).collect();
        let reading = LineReading::of(&clues, &marks(line));
        let shown: String = reading.done.iter().map(|&done| if done { '+' } else { '-' }).collect();
        assert_eq!((shown.as_str(), reading.rule), (done, judgement), "{lengths:?} {line}");
    }
}

#[test]
fn all_clues_are_done_only_when_the_line_is_right() {
    let signs = [Mark::Undecided, Mark::Crossed, FILLED, Mark::Filled(Ink(2))];
    let lines = |signs: &[Mark], length: u32| -> Vec<Vec<Mark>> {
        let base = signs.len();
        (0..base.pow(length))
            .map(|n| (0..length).map(|at| signs[n / base.pow(at) % base]).collect())
            .collect()
    };
    let clues_of = |line: &Vec<Mark>| Clue::of_line(line.iter().map(|mark| mark.ink().unwrap_or_default()));
    for (signs, longest) in [(&signs[..3], 8), (&signs[..], 5)] {
        for length in 1..=longest {
            let all_clues: std::collections::HashSet<_> =
                lines(&signs[1..], length).iter().map(clues_of).collect();
            for line in lines(signs, length) {
                let shown = clues_of(&line);
                for clues in &all_clues {
                    let are_all_done = LineReading::of(clues, &line).done.iter().all(|&done| done);
                    assert_eq!(are_all_done, shown == *clues, "{clues:?} {line:?}");
                }
            }
        }
    }
}

#[test]
fn any_picture_that_shows_the_clues_wins() {
    let mut game = Game::new(&level(&["#.", ".#"]), Feedback::None).unwrap();
    assert!(game.mark(at("b1"), FILLED));
    assert_eq!((game.outcome(), game.done(Line::Row(0))), (Outcome::Playing, vec![false]));
    assert!(game.mark(at("a2"), FILLED));
    assert_eq!(game.outcome(), Outcome::Won);
    assert!(!game.mark(at("a1"), FILLED));
}

#[test]
fn a_given_a_cell_off_the_grid_and_an_unknown_colour_are_refused() {
    let mut level = level(&["#.", ".#"]);
    level.givens.insert(at("b1"));
    let mut game = Game::new(&level, Feedback::Clues).unwrap();
    let before = game.clone();
    assert_eq!(game.marks()[at("b1")], Mark::Crossed);
    assert!(!game.mark(at("b1"), FILLED) && !game.mark(at("c1"), FILLED));
    assert!(!game.mark(at("a1"), Mark::Filled(Ink(2))));
    assert_eq!(game, before);
}

#[test]
fn a_finished_line_is_crossed_out() {
    let mut game = Game::new(&level(&["#..", "#.#"]), Feedback::CrossOut).unwrap();
    game.mark(at("a1"), FILLED);
    assert_eq!(game.marks().rows().collect::<Vec<_>>(), [marks("#xx"), marks(".x.")]);
}

#[test]
fn a_mistake_costs_a_life_and_is_put_right() {
    let mut game = Game::new(&level(&["#..", "#.#"]), Feedback::Mistakes { lives: 2 }).unwrap();
    game.mark(at("b1"), Mark::Unsure);
    game.mark(at("b1"), FILLED);
    assert_eq!((game.marks()[at("b1")], game.lives_left()), (Mark::Crossed, Some(1)));
    assert!(!game.mark(at("b1"), FILLED));
    game.mark(at("a1"), Mark::Crossed);
    assert_eq!((game.marks()[at("a1")], game.outcome()), (FILLED, Outcome::Lost));
}

#[test]
fn a_line_off_the_grid_has_no_cells() {
    let game = Game::new(&level(&["#..", "#.#"]), Feedback::Clues).unwrap();
    for line in [Line::Row(2), Line::Column(3)] {
        assert_eq!((line.of(game.marks()).count(), game.reading(line).blocks), (0, vec![]));
    }
    assert_eq!([Line::Row(1), Line::Column(2)].map(|line| line.of(game.marks()).count()), [3, 2]);
}
