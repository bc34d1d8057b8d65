//! Checks a level's design. An error is reported only where it is certain. Boosters are left out of it.

mod amount;
mod causes;
mod cells;
mod effects;
mod elements;
mod goals;
mod groups;
mod layout;
mod liquid;
mod matching;
mod no_move;
mod reach;
mod routes;
mod settings;
mod source;
mod start;

use super::Level;
use crate::Problem;
use reach::Reachability;

impl Level {
    /// Returns the level's design problems, errors first. It plays a few short games, and takes about a millisecond.
    ///
    /// ```
    /// use cluefall_core::match3::{Color, Goal, Level};
    ///
    /// let mut level = Level::new(8, 8);
    /// level.goals.push(Goal::Collect(Color::White, 10));
    /// assert_eq!(level.problems()[0].code, "missing-color");
    /// ```
    pub fn problems(&self) -> Vec<Problem> {
        let flaws = self.flaws();
        if !flaws.is_empty() {
            let help = |field| format!("correct `{field}`");
            return flaws
                .into_iter()
                .map(|flaw| Problem {
                    board: flaw.board,
                    ..Problem::error("flaw", flaw.message, help(flaw.field)).at(flaw.cell)
                })
                .collect();
        }
        let mut problems = Vec::new();
        for (board, level) in self.boards().enumerate() {
            let located =
                |it: Problem| Problem { board, message: self.about_board(board, &it.message), ..it };
            problems.extend(goals::no_goal(&level, board, self.board_count()).map(located));
            problems.extend(level.board_problems().into_iter().map(located));
        }
        problems.extend(settings::problems(self));
        problems.sort_by_key(|problem| problem.severity);
        problems
    }

    /// The problems of a level that has one board and no flaw, apart from those in what boards share.
    fn board_problems(&self) -> Vec<Problem> {
        let reach = Reachability::of(self);
        let mut problems = goals::problems(&reach);
        problems.extend(routes::problems(&reach, &problems));
        problems.extend(elements::problems(&reach, &problems));
        problems.extend(layout::problems(&reach));
        problems.extend(start::problems(&reach));
        problems
    }
}
