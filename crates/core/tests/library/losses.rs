//! What is named as having lost a level.

use cluefall_core::Cell;
use cluefall_core::match3::{Action, Board, Color, Effect, Game, Goal, Level, Limit, Name, Outcome, Rules};

#[test]
fn a_loss_on_a_finished_board_is_not_what_lost_the_level() {
    let mut level = Level::from_rows(&["r r"]).unwrap();
    level.goals.push(Goal::Collect(Color::Red, 2));
    level.later_boards.push(Board::of(&level));
    level.rules = Rules::built_in("collapse").unwrap();
    let mut mine = level.rules.elements[0].extended(Name::new("mine"));
    mine.on_removed.push(Effect::Lose { at: Default::default() });
    level.rules.set_element(mine);
    level.tiles[Cell::new(0, 0)].thing = "mine:r".parse().unwrap();
    level.limit = Limit::Moves(1);
    let (_, frames) = Game::new(&level, 0).unwrap().play_recorded("a1".parse().unwrap());
    assert_eq!(frames.last().unwrap().position.outcome, Outcome::Lost);
    assert_eq!(Action::losing(&level, &frames), None);
}
