//! Checks the settings that all of a level's boards share.

use crate::Problem;
use crate::match3::ruleset::sentence::counted;
use crate::match3::{Level, Limit};

pub(super) fn problems(level: &Level) -> impl Iterator<Item = Problem> + use<> {
    let stars = (!level.stars.is_sorted()).then(|| {
        Problem::warning("star-order", "the scores for stars do not rise", "put them in rising order")
    });
    stars.into_iter().chain(limit(level))
}

/// It is no error to have fewer moves than boards, since effects can give moves and a board can be won as it is dealt.
fn limit(level: &Level) -> Option<Problem> {
    let moves = match level.limit {
        Limit::Moves(moves) => moves as usize,
        Limit::Seconds(seconds) => (f64::from(seconds) / level.costs.per_move).ceil() as usize,
    };
    if moves == 0 {
        let message = "the limit is 0, so no move is ever made";
        return Some(Problem::warning("no-limit", message, "raise the limit"));
    }
    let boards = level.board_count();
    (moves < boards).then(|| {
        let message = format!("the limit allows only {} for {boards} boards", counted(moves, "move"));
        Problem::warning("short-limit", message, "raise the limit, which all the boards share")
    })
}
