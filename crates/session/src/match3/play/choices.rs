//! What a player is shown of the moves that can be made: the specials to earn, and the cells at rest.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Aim, Cause, Event, Frame, Game, Group, Input, Move, Name, Phase};

use crate::playback::{Playback, ShownTurn};

/// The specials that a `Clear` frame reports as played by the move itself.
pub fn played_cells(frame: &Frame) -> Vec<Cell> {
    let played = |event: &Event| match *event {
        Event::Removed { cell, cause: Cause::Move, .. } => Some(cell),
        _ => None,
    };
    frame.events.iter().filter_map(played).collect()
}

/// The specials that a tap on a special plays: that one, and any that touch it.
pub fn tapped_specials(game: &Game, cell: Cell) -> Vec<Cell> {
    let (_, frames) = game.clone().play_recorded(Move::Tap(cell));
    frames.iter().find(|frame| frame.phase == Phase::Clear).map(played_cells).unwrap_or_default()
}

/// The cell that a booster is aimed at, and the others that its own blasts would hit.
pub fn booster_cells(game: &Game, name: Name, cell: Cell) -> Vec<Cell> {
    let (_, frames) = game.view().lookahead_game(0).play_recorded(Move::Booster(name, Aim::Cell(cell)));
    let own = frames.iter().take(1).flat_map(|frame| &frame.blasts).filter(|it| it.actor.booster.is_some());
    let cells: BTreeSet<Cell> = own.flat_map(|blast| &blast.cells).copied().chain([cell]).collect();
    cells.into_iter().collect()
}

impl ShownTurn<'_, Game> {
    /// Whether the board that is shown is the one that the next move is made on.
    pub fn is_on_last_board(&self) -> bool {
        self.remaining.iter().all(|frame| frame.phase != Phase::Board)
    }

    /// Whether a cell already shows what it will hold when the turn ends.
    pub fn is_settled(&self, cell: Cell) -> bool {
        let changes = |event: &Event| match *event {
            Event::Moved { from, to, .. } => from == cell || to == cell,
            Event::Spawned { cell: changed, .. }
            | Event::Removed { cell: changed, .. }
            | Event::Converted { cell: changed, .. }
            | Event::Changed { cell: changed, .. }
            | Event::Struck { cell: changed, .. } => changed == cell,
            _ => false,
        };
        self.is_on_last_board() && !self.remaining.iter().flat_map(|frame| &frame.events).any(changes)
    }

    /// The groups at rest that a tap would earn a special from.
    fn earning_groups(&self) -> Vec<Group> {
        let game = self.game_after;
        if game.level().rules.input != Input::Collapse {
            return Vec::new();
        }
        let groups = game.legal_moves().into_iter().filter_map(|tap| game.group_of(&tap));
        groups
            .filter(|it| it.earned.is_some() && it.cells.iter().all(|&cell| self.is_settled(cell)))
            .collect()
    }
}

impl Playback<Game> {
    /// The groups that show, in a frame, the special that a tap would earn. Until a turn's first wave has cleared, they
    /// are those that its move was chosen from.
    pub fn earning_groups(&self, frame: usize) -> Vec<Group> {
        let turn = self.turn_at(frame);
        let mut so_far = turn.earlier.iter().chain(turn.remaining.first());
        let is_unchanged = so_far.all(|it| matches!(it.phase, Phase::Match | Phase::Blast));
        let before = frame.checked_sub(turn.earlier.len() + 1).filter(|_| is_unchanged);
        before.map_or(turn, |before| self.turn_at(before)).earning_groups()
    }

    /// Whether a move would be made on what the player sees. While things still fall, a tap could take a group that is
    /// not there yet. A swap may be made ahead, since a wrong one only goes back.
    pub fn is_as_shown(&self, chosen: &Move) -> bool {
        let turn = self.current_turn();
        let cells = chosen.cells();
        if matches!(chosen, Move::Swap(..)) && turn.game_after.level().rules.input == Input::Swap {
            return turn.is_on_last_board();
        }
        cells.is_empty() || (!self.has_waiting_move() && cells.iter().all(|&cell| turn.is_settled(cell)))
    }

    /// Whether a booster can be used after the current turn.
    pub fn can_use_booster(&self, name: Name) -> bool {
        self.accepts_moves() && !self.current_turn().game_after.booster_moves(name).is_empty()
    }

    /// How many times a booster has been used, up to the turn that a frame is in.
    pub fn booster_count(&self, name: Name, frame: usize) -> usize {
        self.moves_until(frame).filter(|it| matches!(it, Move::Booster(used, _) if *used == name)).count()
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::match3::{Level, Rules};

    use super::*;
    use crate::match3::play::start_game;

    fn collapse(rows: &[&str]) -> Level {
        let mut level = Level::from_rows(rows).unwrap();
        level.rules = Rules::built_in("collapse").unwrap();
        level
    }

    #[test]
    fn a_tap_made_ahead_counts_only_where_nothing_is_still_to_move() {
        let mut playback = start_game(&collapse(&["g y b", "r y b", "r g o"]), 0).unwrap();
        playback.submit("a3".parse().unwrap());
        let as_shown = |playback: &Playback<Game>| {
            ["a3", "a1", "c1"].map(|text| playback.is_as_shown(&text.parse().unwrap()))
        };
        assert_eq!(as_shown(&playback), [false, false, true]);
        playback.advance(1e3);
        assert_eq!(as_shown(&playback), [true; 3]);
    }

    #[test]
    fn a_group_shows_its_special_until_it_clears() {
        let mut playback = start_game(&collapse(&["r r r r r", "g b g b g"]), 0).unwrap();
        playback.submit("a1".parse().unwrap());
        let phases = playback.timeline().frames()[..3].iter().map(|frame| frame.phase);
        assert!(phases.eq([Phase::Idle, Phase::Match, Phase::Clear]));
        assert_eq!([0, 1, 2].map(|frame| playback.earning_groups(frame).len()), [1, 1, 0]);
    }

    #[test]
    fn an_aimed_booster_shows_its_own_blast_and_not_what_that_sets_off() {
        let game = Game::new(&collapse(&["| g", "r r"]), 0).unwrap();
        let row = [Cell::new(0, 0), Cell::new(1, 0)];
        assert_eq!(booster_cells(&game, Name::new("line"), row[1]), row);
        assert_eq!(booster_cells(&game, Name::new("free_swap"), row[1]), [row[1]]);
    }

    #[test]
    fn a_tap_on_a_special_plays_those_that_touch_it() {
        let game = Game::new(&collapse(&["* - g *", "r r b y"]), 0).unwrap();
        assert_eq!(tapped_specials(&game, Cell::new(0, 0)), [Cell::new(0, 0), Cell::new(1, 0)]);
    }
}
