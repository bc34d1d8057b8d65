//! Turns a position in a game into a new level.

use cluefall_core::Cell;
use cluefall_core::match3::{Event, Frame, Game, Goal, Level};

use crate::match3::paint::remove_invalid;
use crate::playback::Playback;

/// Returns a level that starts at the current frame, with what is left of the goals, the limit and the
/// queues, and with the boards that are still to come. It is named after `title`.
pub fn level_from_position(playback: &Playback<Game>, title: &str) -> Level {
    let game = playback.latest_game();
    let timeline = playback.timeline();
    let mut level = game.level().clone();
    let position = timeline.current().position.clone();
    level.edit_boards(|boards| _ = boards.drain(..position.board));
    level.meta.id = None;
    level.meta.name = format!("{title} from frame {}", timeline.cursor() + 1);
    let seconds = position.seconds_left.map(|seconds| seconds.ceil() as u32);
    level.limit = level.limit.with_amount(position.moves_left.or(seconds).unwrap_or(0).max(1));
    let score = u32::try_from(position.score).unwrap_or(u32::MAX);
    level.stars = level.stars.iter().filter(|&&needed| needed > score).map(|needed| needed - score).collect();
    level.queues.retain(|&spawner, queue| {
        let used = spawned_so_far(playback, spawner);
        queue.drain(..used.min(queue.len()));
        !queue.is_empty()
    });
    level.tiles = position.tiles;
    level.liquid = position.liquid;
    level.large = position.large;
    level.treasures = position.treasures;
    let in_play = level.board(0).elements_in_play();
    // What is to be cleared may come back, though the board has none now.
    let may_return = |goal| matches!(goal, Goal::Clear(name) if in_play.iter().any(|it| it.is_called(name)));
    let goals = level.goals.iter().zip(position.goals).filter(|&(&goal, left)| left > 0 || may_return(goal));
    level.goals = goals.map(|(&goal, left)| goal.with_count(left)).collect();
    if level.goals.is_empty() && !level.later_boards.is_empty() {
        // A board with no goals is never finished, and this one is as good as done.
        level.goals.push(Goal::Score(1));
    }
    remove_invalid(&mut level);
    level
}

/// How many things a spawner of the current frame's board has received.
fn spawned_so_far(playback: &Playback<Game>, spawner: Cell) -> usize {
    let timeline = playback.timeline();
    let board = timeline.current().position.board;
    let spawned_in = |frames: &[Frame], board: usize| {
        let on_board = frames.iter().filter(|frame| frame.position.board == board);
        let events = on_board.flat_map(|frame| &frame.events);
        events.filter(|event| matches!(event, Event::Spawned { cell, .. } if *cell == spawner)).count()
    };
    // No frame shows what the deal took, and a game counts only for the board in play.
    let taken_by_deal = |game: &Game, frames: &[Frame]| {
        (game.spawned_at(spawner) as usize).saturating_sub(spawned_in(frames, game.board_index()))
    };
    let game = playback.latest_game();
    let dealt = match game.board_index() == board {
        true => taken_by_deal(game, timeline.frames()),
        false => Game::new_recorded(&game.level().board(board), 0)
            .map_or(0, |(game, frames)| taken_by_deal(&game, &frames)),
    };
    dealt + spawned_in(&timeline.frames()[..=timeline.cursor()], board)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use cluefall_core::Random;
    use cluefall_core::match3::{Custom, Outcome};

    use super::*;
    use crate::match3::debug::bookmark::Bookmark;
    use crate::playback::{Seek, TimelineFrame};

    #[test]
    fn every_frame_of_every_sample_makes_a_level_that_starts_there() {
        for file in cluefall_project::storage::level_files(Path::new("../../levels")).unwrap() {
            let level = cluefall_project::storage::load_level(&file).unwrap();
            let mut game = Game::new(&level, 5).unwrap();
            let mut random = Random::new(5);
            let moves = std::iter::from_fn(|| {
                game.view().random_move(&mut random).filter(|it| game.play_borrowed(it))
            });
            let mut playback = Bookmark::new(level, 5, moves.take(12).collect(), Seek::End).open().unwrap();
            for index in 0..playback.timeline().frames().len() {
                playback.seek(Seek::Frame(index));
                let derived = level_from_position(&playback, "");
                let frame = playback.timeline().current();
                assert_eq!(derived.flaws(), [], "{file:?}, frame {index}");
                if frame.ends_turn() && frame.position.outcome == Outcome::Playing {
                    let old = &frame.position;
                    let new = Game::new(&derived, 0).unwrap().position();
                    let unmet: Vec<_> = old.goals.iter().copied().filter(|&left| left > 0).collect();
                    assert_eq!((&new.tiles, &new.large), (&old.tiles, &old.large), "{file:?}");
                    assert_eq!(new.liquid, old.liquid, "{file:?}");
                    let left: Vec<_> = new.goals.iter().copied().filter(|&left| left > 0).collect();
                    assert_eq!((left, new.moves_left), (unmet, old.moves_left), "{file:?}");
                }
            }
        }
    }

    #[test]
    fn a_custom_thing_that_has_fallen_is_still_custom() {
        let mut level = Level::from_rows(&["y p o", "r r g", "b y r"]).unwrap();
        let [a1, a2] = [Cell::new(0, 0), Cell::new(0, 1)];
        level.tiles[a1].thing = level.add_custom(Custom::new("shell", level.tiles[a1].thing)).unwrap();
        level.queues = [0, 1, 2]
            .map(|x| (Cell::new(x, 0), vec![["c", "w"][usize::from(x % 2)].parse().unwrap()]))
            .into();
        let mut playback = Bookmark::new(level, 0, vec!["c2-c3".parse().unwrap()], Seek::End).open().unwrap();
        let has_fallen = |frame: &Frame| frame.position.tiles[a1].thing.to_string() == "c";
        playback.seek(Seek::Frame(playback.timeline().frames().iter().position(has_fallen).unwrap()));
        let derived = level_from_position(&playback, "");
        let is_custom = |&cell: &Cell| derived.custom_of(derived.tiles[cell].thing).is_some();
        assert_eq!(Vec::from_iter(derived.cells().filter(is_custom)), [a2]);
    }

    #[test]
    fn a_queue_loses_what_the_deal_and_the_moves_so_far_took() {
        let mut level = Level::from_rows(&["_ r g", "b y r"]).unwrap();
        let a1 = Cell::new(0, 0);
        level.queues.insert(a1, ["r", "p", "o"].map(|token| token.parse().unwrap()).into());
        for (position, used) in [(Seek::Start, 1), (Seek::End, 2)] {
            let game = Bookmark::new(level.clone(), 0, vec!["c1-c2".parse().unwrap()], position);
            assert_eq!(level_from_position(&game.open().unwrap(), "").queues[&a1], level.queues[&a1][used..]);
        }
    }
}
