//! Invalid logs that only the API can build, since the log reader rejects them.

use cluefall_core::match3::{Large, Level, LogEntry, LogStatement, LoggedBoard};
use cluefall_sim::match3::Audit;

#[test]
fn a_chest_off_the_board_is_left_out() {
    let mut level = Level::from_rows(&["r g", "b k"]).unwrap();
    level.large.push(Large::new("b2:c2".parse().unwrap(), "chest:1".parse().unwrap()));
    let board = LogStatement::Board(LoggedBoard::new(level.tiles.clone()));
    let statements = [LogStatement::Level(level.into()), board.clone(), board];
    let audit = Audit::of(&Vec::from_iter((1..).zip(statements).map(|(line, it)| LogEntry::new(line, it))));
    assert_eq!((audit.steps.len(), audit.faults), (1, vec![]));
}
