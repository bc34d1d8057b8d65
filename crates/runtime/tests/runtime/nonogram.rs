//! Playing nonograms.

use std::collections::BTreeSet;

use cluefall_core::{Grid, Random};
use cluefall_runtime::nonogram::{self, Feedback, Ink, Mark, Outcome};
use cluefall_runtime::{AnyLevel, Cell, Game, Level, NonogramEvent, NonogramGame};

use crate::loaded;

fn level_of(picture: Grid<Ink>) -> Level {
    loaded(AnyLevel::Nonogram(nonogram::Level::from_picture(picture)))
}

fn nonogram(game: Game) -> NonogramGame {
    let Game::Nonogram(game) = game else { panic!("not a nonogram") };
    game
}

/// What the events have shown so far.
#[derive(Debug, PartialEq)]
struct Screen {
    marks: Grid<Mark>,
    /// Each clue that is done, by its line and its index.
    done: BTreeSet<(String, usize)>,
    lives: Option<usize>,
    outcome: Outcome,
}

impl Screen {
    fn of(game: &nonogram::Game) -> Self {
        let done_in = |line| {
            let done = game.done(line).into_iter().enumerate().filter(|&(_, is_done)| is_done);
            done.map(move |(index, _)| (format!("{line:?}"), index))
        };
        let done = game.clues().lines().flat_map(done_in).collect();
        Self { marks: game.marks().clone(), done, lives: game.lives_left(), outcome: game.outcome() }
    }

    fn follow(&mut self, game: &NonogramGame) {
        for &event in game.events() {
            match event {
                NonogramEvent::Start => {
                    self.marks = self.marks.map(|_| Mark::Undecided);
                    self.done.clear();
                    self.lives = None;
                }
                NonogramEvent::Marked { cell, mark, before, .. } => {
                    assert_eq!(std::mem::replace(&mut self.marks[cell], mark), before);
                }
                NonogramEvent::Clue { line, index, is_done } => {
                    let clue = (format!("{line:?}"), index);
                    assert!(if is_done { self.done.insert(clue) } else { self.done.remove(&clue) });
                }
                NonogramEvent::Lives(lives) => self.lives = Some(lives),
                NonogramEvent::Outcome(outcome) => self.outcome = outcome,
            }
        }
        assert_eq!(*self, Self::of(game.state()));
    }
}

#[test]
fn the_events_alone_give_each_position_and_a_save_gives_the_last() {
    let feedbacks = [Feedback::None, Feedback::Clues, Feedback::CrossOut, Feedback::Mistakes { lives: 4 }];
    let mut outcomes = Vec::new();
    for (seed, feedback) in (0..60).zip(feedbacks.into_iter().cycle()) {
        let mut random = Random::new(seed);
        let level = level_of(Grid::from_fn(6, 5, |cell| Ink((cell.x == 0 || random.below(2) == 0).into())));
        let mut game = nonogram(level.start_with(0, feedback).unwrap());
        let mut screen = Screen::of(game.state());
        screen.follow(&game);
        while let Some(hint) = game.hint() {
            let any_mark =
                [Mark::Filled(Ink::BLACK), Mark::Crossed, Mark::Unsure, Mark::Undecided][random.below(4)];
            let any_cell = Cell::new(random.below(7) as u8, random.below(5) as u8);
            game.play(&[if random.below(3) == 0 { (any_cell, any_mark) } else { (hint.cell, hint.mark) }]);
            screen.follow(&game);
        }
        screen.follow(&nonogram(level.restore(&game.save()).unwrap()));
        outcomes.push(screen.outcome);
    }
    assert!(outcomes.contains(&Outcome::Won) && outcomes.contains(&Outcome::Lost));
    assert!(!outcomes.contains(&Outcome::Playing));
}

#[test]
fn a_stroke_keeps_to_its_row_and_stops_at_the_edge() {
    let mut game =
        nonogram(level_of(Grid::from_fn(3, 2, |cell| Ink((cell.y == 0).into()))).start(0).unwrap());
    game.press((0.5, 0.5));
    game.drag((9.0, 1.5));
    assert_eq!(game.selection().count(), 3);
    let marks = game.release();
    assert!(game.play(&marks));
    assert_eq!(game.events().last(), Some(&NonogramEvent::Outcome(Outcome::Won)));

    game.press((3.0, 0.5));
    assert_eq!(game.release(), []);
}

#[test]
fn any_spaces_part_the_marks_of_a_stroke_and_a_blank_text_is_no_move() {
    let mut game = level_of(Grid::filled(3, 1, Ink::BLACK)).start(0).unwrap();
    assert_eq!(game.play(" a1  b1=x\t"), Ok(true));
    assert!(game.play(" ").is_err());
    let game = nonogram(game);
    assert_eq!((game.moves_made().len(), game.events()), (2, &[][..]));
}
