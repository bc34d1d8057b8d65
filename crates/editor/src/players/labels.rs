//! People's figures in words.

use cluefall_project::format::{counted, duration, short_id};
use cluefall_project::level::Puzzle;
use cluefall_project::results::VersionResults;
use cluefall_session::results::AddedResults;

pub(super) const RATE: &str = "The share of people's attempts that were won with no booster. The bot has none and never \
    gives up, so giving up is a loss, and so is a game that took a booster or extra moves.";
pub(super) const INTERVAL: &str = "A 95% interval for people like these players. It allows for one player's attempts \
    being alike, for a win with a booster not having needed it, and for an unfinished game having been given up.";

pub(super) fn is_nonogram(results: &VersionResults) -> bool {
    results.puzzle().and_then(Puzzle::nonogram).is_some()
}

/// Returns "version 3fa9c2".
pub(super) fn version(results: &VersionResults) -> String {
    format!("version {}", short_id(&results.version.to_string()))
}

/// Returns "45% (28% to 63%), 8 players", or for a nonogram "1:20 to solve, 6 of 8 players".
pub(crate) fn summary(results: &VersionResults) -> String {
    let figures = &results.figures;
    let players = counted(figures.players, "player");
    match (is_nonogram(results), figures.time_to_pass(), figures.rate) {
        (true, Some(time), _) => format!("{} to solve, {} of {players}", duration(time), figures.passed),
        (true, None, _) => format!("Not solved, {players}"),
        (false, _, Some(rate)) => format!("{rate} ({}), {players}", rate.range()),
        (false, _, None) => format!("No win rate, {players}"),
    }
}

/// Says what came of adding files. Of all the attempts, `outside` are on levels that the pack lacks.
pub(crate) fn added(added: &AddedResults, outside: usize, is_kept: bool) -> String {
    let mut text =
        format!("Added {} from {}.", counted(added.attempts, "new attempt"), counted(added.files, "file"));
    if added.set_aside > 0 {
        text += &format!(" {} set aside: see Result files.", added.set_aside);
    }
    if outside > 0 {
        text += &format!(" The pack lacks the levels of {}.", counted(outside, "attempt"));
    }
    if !is_kept {
        text += " No copy is kept, since these levels are in no folder.";
    }
    text
}
