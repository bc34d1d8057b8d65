//! The mark to suggest to a player, found with no search.

use super::options::CellOptions;
use super::{Clues, Game, Ink, Line, Mark, Outcome};
use crate::{Cell, Grid};

/// A mark for the player to make. [`Game::mark`] accepts it, and it never costs a life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NextMark {
    /// The cell to mark.
    pub cell: Cell,
    /// What to put there. [`Mark::Undecided`] takes a mistake back, in a puzzle that has only clues.
    pub mark: Mark,
    /// Why.
    pub reason: MarkReason,
}

/// Why a [`NextMark`] is suggested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkReason {
    /// No solution has the cell's mark together with the other marks.
    Mistake,
    /// This line's clues decide the cell, given the marks and any colours that other lines rule out.
    Line(Line),
    /// The picture has it. This can replace a mark that line logic shows neither to be wrong nor to lead to a solution.
    Picture,
}

/// Returns a mark that puts a mistake right, or else one that a line decides, or else one from the picture.
///
/// Following it wins every puzzle that has a picture, and every other that line logic solves. Marks that are seen to lead
/// to another solution than the picture are kept. It returns `None` once the game is over, and where line logic is stuck
/// on a puzzle that has only clues. In such a puzzle it can miss a mistake, or blame another of the marks that conflict.
///
/// ```
/// use cluefall_core::Grid;
/// use cluefall_core::nonogram::{Feedback, Game, Ink, Level, Outcome, next_mark};
///
/// let stairs = Level::from_picture(Grid::from_fn(3, 3, |cell| Ink((cell.x <= cell.y).into())));
/// let mut game = Game::new(&stairs, Feedback::Clues)?;
/// while let Some(next) = next_mark(&game) {
///     game.mark(next.cell, next.mark);
/// }
/// assert_eq!(game.outcome(), Outcome::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn next_mark(game: &Game) -> Option<NextMark> {
    if game.outcome() != Outcome::Playing {
        return None;
    }
    let picture = game.level().picture();
    let is_in_picture = |cell: Cell, ink: Ink| picture.is_some_and(|picture| picture[cell] == ink);
    let marked = game.marks().iter().filter_map(|(cell, mark)| Some((cell, mark.ink()?)));
    let doubtful: Vec<_> = marked.filter(|&(cell, ink)| !is_in_picture(cell, ink)).collect();
    if picture.is_none() || !doubtful.is_empty() {
        let mut options = CellOptions::new(game, &is_in_picture);
        if !options.settle() {
            // The clues have no solution, so no mark helps.
            return None;
        }
        if let Some((cell, reason)) = mark_to_replace(game, &doubtful, options) {
            let mark = picture.map_or(Mark::Undecided, |picture| picture[cell].into());
            return Some(NextMark { cell, mark, reason });
        }
    }
    decided_by_line(game).or_else(|| {
        let mut filled = picture?.iter().filter(|&(_, &ink)| ink != Ink::BLANK);
        let (cell, &ink) = filled.find(|&(cell, _)| game.marks()[cell].ink().is_none())?;
        Some(NextMark { cell, mark: ink.into(), reason: MarkReason::Picture })
    })
}

/// Returns one of the `doubtful` marks that cannot be built on. `options` is what follows from all the other marks.
fn mark_to_replace(
    game: &Game,
    doubtful: &[(Cell, Ink)],
    mut options: CellOptions<'_>,
) -> Option<(Cell, MarkReason)> {
    // A mark that is wrong whatever the other doubtful ones are comes first, so that none of those is blamed for it.
    let ruled_out = doubtful.iter().find(|&&(cell, ink)| !options.allows(cell, ink));
    let mistake = ruled_out.or_else(|| doubtful.iter().find(|&&(cell, ink)| !options.assume(cell, ink)));
    if let Some(&(cell, _)) = mistake {
        return Some((cell, MarkReason::Mistake));
    }
    // The marks may stay if they, with what follows from them and the rest of the picture, are another solution.
    let picture = game.level().picture()?;
    let ink_at = |cell| options.decided(cell).unwrap_or(picture[cell]);
    let completed = Grid::from_fn(picture.width(), picture.height(), ink_at);
    let &(cell, _) = doubtful.first()?;
    (Clues::of(&completed) != *game.clues()).then_some((cell, MarkReason::Picture))
}

/// Returns a cell that a line fills or, failing that, one that a line crosses.
fn decided_by_line(game: &Game) -> Option<NextMark> {
    let mut options = CellOptions::new(game, &|_, _| true);
    let mut crosses: Vec<NextMark> = Vec::new();
    // A mark cannot say that a colour is ruled out, so in colour it can take several rounds to decide a cell.
    while !options.is_settled() {
        let mut found = Vec::new();
        let mut fill = None;
        options.solve_lines(&mut |line, cell, ink| {
            let next = NextMark { cell, mark: ink.into(), reason: MarkReason::Line(line) };
            match game.marks()[cell].ink() {
                Some(_) => {}
                None if ink == Ink::BLANK => found.push(next),
                None => fill = fill.or(Some((line, next))),
            }
        });
        if let Some((line, fill)) = fill {
            // If the line needed crosses that the player has not made, one of those comes first.
            let is_in_line = |cell: Cell| line == Line::Row(cell.y) || line == Line::Column(cell.x);
            return Some(crosses.into_iter().find(|cross| is_in_line(cross.cell)).unwrap_or(fill));
        }
        if !crosses.is_empty() {
            break;
        }
        crosses = found;
    }
    crosses.first().copied()
}
