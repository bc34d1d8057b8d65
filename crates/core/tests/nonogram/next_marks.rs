//! The marks that are suggested to a player.

use cluefall_core::nonogram::{
    Clue, Clues, Content, Feedback, Game, Ink, Level, Line, MAX_SIDE, Mark, MarkReason, Outcome, next_mark,
};
use cluefall_core::{Cell, Grid, Random};

use crate::{FILLED, at, level, marks};

const FEEDBACKS: [Feedback; 3] = [Feedback::Clues, Feedback::CrossOut, Feedback::Mistakes { lives: 99 }];

fn clues_only(level: &Level) -> Level {
    let mut stripped = level.clone();
    stripped.content = Content::Clues(level.clues().into_owned());
    stripped
}

fn marked(level: &Level, rows: &[&str]) -> Game {
    let mut game = Game::new(level, Feedback::Clues).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(marks(row)) {
            assert!(game.mark(Cell::new(x, y), mark));
        }
    }
    game
}

fn suggested(game: &Game) -> Option<(Cell, Mark, MarkReason)> {
    next_mark(game).map(|next| (next.cell, next.mark, next.reason))
}

/// A small picture of up to three colours, with the number of its inks.
fn random_level(random: &mut Random) -> (Level, usize) {
    let inks = 2 + random.below(3);
    let longest = if inks == 2 { 7 } else { 4 };
    let width = 2 + random.below(longest) as u8;
    let height = 2 + random.below(longest) as u8;
    let mut level = Level::from_picture(Grid::from_fn(width, height, |_| Ink(random.below(inks) as u8)));
    for _ in 2..inks {
        level.palette.add([9; 3], None);
    }
    (level, inks)
}

/// Makes up to a dozen marks at random, right or wrong.
fn mark_at_random(game: &mut Game, inks: usize, random: &mut Random) {
    let cells: Vec<Cell> = game.marks().cells().collect();
    for _ in 0..random.below(4) * 4 {
        let ink = random.below(inks + 1);
        let mark = if ink == inks { Mark::Unsure } else { Ink(ink as u8).into() };
        game.mark(cells[random.below(cells.len())], mark);
    }
}

/// Follows the suggestions until there is none, and returns each with the mark that it replaced.
fn follow(game: &mut Game) -> Vec<(Cell, Mark, MarkReason, Mark)> {
    let lives = game.lives_left();
    let mut made = Vec::new();
    while let Some((cell, mark, reason)) = suggested(game) {
        made.push((cell, mark, reason, game.marks()[cell]));
        assert!(mark != game.marks()[cell] && game.mark(cell, mark), "{made:?}");
        assert!(made.len() <= 3 * game.marks().cells().count(), "{made:?}");
    }
    assert_eq!(game.lives_left(), lives);
    made
}

/// Line logic by listing every way to fill each line.
fn line_logic_solves(clues: &Clues, inks: usize) -> bool {
    let ways_to_fill = |line: Line| {
        let cells: Vec<Cell> = line.cells(clues.width(), clues.height()).collect();
        let way = |number: usize| -> Vec<(Cell, Ink)> {
            (0..).zip(&cells).map(|(at, &cell)| (cell, Ink((number / inks.pow(at) % inks) as u8))).collect()
        };
        let fits = |way: &Vec<(Cell, Ink)>| Clue::of_line(way.iter().map(|it| it.1)) == clues.line(line);
        (0..inks.pow(cells.len() as u32)).map(way).filter(fits).collect::<Vec<_>>()
    };
    let mut lines: Vec<_> = clues.lines().map(ways_to_fill).collect();
    loop {
        let before = lines.clone();
        let in_both_lines =
            |held| before.iter().filter(|ways| ways.iter().any(|way| way.contains(&held))).count() == 2;
        lines.iter_mut().for_each(|ways| ways.retain(|way| way.iter().copied().all(in_both_lines)));
        if lines == before {
            return lines.iter().all(|ways| ways.len() == 1);
        }
    }
}

#[test]
fn following_them_wins_every_puzzle_with_a_picture() {
    let mut other_solutions = 0;
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let (mut level, inks) = random_level(&mut random);
        level.givens.extend((seed % 4 == 0).then(|| at("b2")));
        let mut game = Game::new(&level, FEEDBACKS[random.below(3)]).unwrap();
        mark_at_random(&mut game, inks, &mut random);
        let made = follow(&mut game);
        assert_eq!(game.outcome(), Outcome::Won, "seed {seed}");
        let solution = game.marks().map(|mark| mark.ink().unwrap_or(Ink::BLANK));
        assert!(made.iter().all(|&(cell, mark, ..)| mark.ink() == Some(solution[cell])), "seed {seed}");
        other_solutions += usize::from(Some(&solution) != level.picture());
    }
    assert!(other_solutions > 20, "{other_solutions}");
}

#[test]
fn following_them_wins_from_clues_alone_where_line_logic_does() {
    // How many puzzles of one colour and of several were solved, and how many were not.
    let mut counts = [[0; 2]; 2];
    for seed in 0..1000 {
        let mut random = Random::new(seed);
        let (level, inks) = random_level(&mut random);
        let picture = level.picture().unwrap();
        let is_solvable = line_logic_solves(&level.clues(), inks);
        counts[usize::from(inks > 2)][usize::from(is_solvable)] += 1;
        let mut game = Game::new(&clues_only(&level), FEEDBACKS[random.below(2)]).unwrap();
        if is_solvable {
            mark_at_random(&mut game, inks, &mut random);
        }
        for (cell, mark, reason, replaced) in follow(&mut game) {
            let is_right = match reason {
                MarkReason::Mistake => mark == Mark::Undecided && replaced != picture[cell].into(),
                MarkReason::Line(_) => mark == picture[cell].into(),
                MarkReason::Picture => false,
            };
            assert!(is_right, "seed {seed}: {cell}");
        }
        assert!(!is_solvable || game.outcome() == Outcome::Won, "seed {seed}");
    }
    assert!(counts.as_flattened().iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn a_mistake_comes_first_even_where_its_own_lines_allow_it() {
    let level = level(&["#..", "##.", "#.#"]);
    let rows = ["..#"];
    assert_eq!(suggested(&marked(&level, &rows)), Some((at("c1"), Mark::Crossed, MarkReason::Mistake)));
    assert_eq!(
        suggested(&marked(&clues_only(&level), &rows)),
        Some((at("c1"), Mark::Undecided, MarkReason::Mistake))
    );
}

#[test]
fn marks_of_another_solution_are_no_mistake() {
    let level = level(&["#.", ".#"]);
    assert_eq!(suggested(&marked(&level, &[])), Some((at("a1"), FILLED, MarkReason::Picture)));
    assert_eq!(suggested(&marked(&clues_only(&level), &[])), None);
    for level in [clues_only(&level), level] {
        let mut game = marked(&level, &[".#"]);
        follow(&mut game);
        assert_eq!((game.outcome(), game.marks()[at("b1")]), (Outcome::Won, FILLED));
        let (cell, _, reason) = suggested(&marked(&level, &["##"])).unwrap();
        assert_eq!((cell, reason), (at("b1"), MarkReason::Mistake));
    }
}

#[test]
fn a_fill_comes_before_a_cross_unless_it_needs_the_cross() {
    let game = marked(&level(&["..", "##"]), &[]);
    assert_eq!(suggested(&game), Some((at("a2"), FILLED, MarkReason::Line(Line::Row(1)))));
    let mut game = marked(&level(&["..", ".#"]), &[]);
    assert_eq!(suggested(&game), Some((at("a2"), Mark::Crossed, MarkReason::Line(Line::Column(0)))));
    game.mark(at("a2"), Mark::Crossed);
    assert_eq!(suggested(&game), Some((at("b2"), FILLED, MarkReason::Line(Line::Row(1)))));
}

#[test]
fn clues_with_no_solution_have_no_next_mark() {
    for length in [2, u16::MAX] {
        let clue = |length| vec![Clue { length, ink: Ink::BLACK }];
        let clues = Clues { rows: vec![clue(length)], columns: vec![clue(1), Vec::new()] };
        assert_eq!(suggested(&marked(&Level::new(Content::Clues(clues)), &["#"])), None);
    }
}

#[test]
fn the_largest_puzzle_has_its_mistake_found() {
    let stairs =
        Level::from_picture(Grid::from_fn(MAX_SIDE, MAX_SIDE, |cell| Ink((cell.x <= cell.y).into())));
    let mut game = marked(&stairs, &[]);
    let cell = Cell::new(MAX_SIDE - 1, MAX_SIDE - 2);
    game.mark(cell, FILLED);
    assert_eq!(suggested(&game), Some((cell, Mark::Crossed, MarkReason::Mistake)));
}
