//! The start of a game, and a turn from its move to its end.

use cluefall_core::match3::{Event, Frame, Input, Level, Move, Outcome, Phase, Position, Slot, Thing};
use cluefall_core::{Area, Cell};

use super::board::Board;
use super::state::{Naive, thousandths};
use super::wave::Opening;

impl Naive {
    pub(crate) fn start(level: &Level, frames: Vec<Frame>) -> Self {
        let mut naive = Self::undealt(level);
        naive.frames = frames.into();
        naive.deal(Phase::Deal);
        naive.count_mechanic_if(naive.wave > 0, "cascade at the start");
        naive.end_turn();
        naive
    }

    /// Starts a board, whose first frame has this phase unless nothing follows the deal.
    fn deal(&mut self, phase: Phase) {
        while self.tick(None) {}
        self.check_deal(&self.frames[0].position.clone());
        if self.is_next(phase) {
            let frame = self.next_frame(phase);
            self.compare(&frame);
        }
        self.count_mechanic_if(self.routes.has_loop, "flow loop");
        self.cascade(None);
    }

    /// Takes the random colours, and the drops of the first fill, from the real engine's deal.
    fn check_deal(&mut self, position: &Position) {
        let level = &*self.level.clone();
        let dealt = Board::new(level, &position.tiles, &position.large);
        for (cell, thing) in dealt.things() {
            let Some(painted) = self.board.get(cell, thing.element.slot).cloned() else { continue };
            // A piece that fell in the first fill may have the colours of the region that it came from.
            let origins = || level.cells().filter(|&origin| origin == cell || painted.has_moved);
            let comes_of =
                |given| origins().any(|origin| self.may_become(origin, given, thing.item().into()));
            if comes_of(painted.item().into()) {
                self.board.change(thing.spot(cell), |painted| painted.color = thing.color);
                continue;
            }
            let may_be_a_drop = Thing::from(painted.item()) == Thing::Random && painted.has_moved;
            assert!(
                may_be_a_drop && level.drops.iter().any(|drop| comes_of(drop.thing)),
                "at {cell}, the deal is\n{}for\n{}",
                dealt.text(),
                self.board.text()
            );
            self.board.put(level, Area::new(cell, cell), thing.item().into());
            self.board.change(thing.spot(cell), |dropped| dropped.has_moved = true);
        }
    }

    /// Plays a legal move.
    pub(crate) fn play(&mut self, chosen: &Move, frames: Vec<Frame>) {
        self.frames = frames.into();
        self.wave = 0;
        self.earlier_waves = 0;
        self.work = 0;
        self.hit_in_turn.clear();
        self.is_on_the_clock = !matches!(chosen, Move::Booster(..));
        match *chosen {
            Move::Booster(name, aim) => self.boost(name, aim),
            _ => self.make_move(chosen),
        }
        self.end_turn();
    }

    fn make_move(&mut self, chosen: &Move) {
        let board = self.board_index;
        self.totals.moves += 1;
        self.time -= self.move_cost();
        match *chosen {
            Move::Swap(a, b) if self.level.rules.input == Input::Swap => {
                self.board.carry(&[(a, b), (b, a)]);
                self.count_down();
                let frame = self.next_frame(Phase::Swap);
                self.compare(&frame);
            }
            _ => self.count_down(),
        }
        self.cascade(Some(Opening::Move(chosen.clone())));
        if self.goes_on(board) && !self.level.conveyors.is_empty() {
            self.move_conveyors();
        }
        self.run_timers(board);
        if self.goes_on(board) && self.strike_move == Some(self.totals.moves) {
            self.strike();
        }
    }

    /// Whether the game goes on, and on this board.
    pub(crate) fn goes_on(&self, board: usize) -> bool {
        self.outcome == Outcome::Playing && self.board_index == board
    }

    pub(crate) fn cascade(&mut self, mut opening: Option<Opening>) {
        while opening.is_some() || self.has_wave() {
            if self.wave == 1000 || self.is_overworked() {
                self.outcome = Outcome::Runaway;
                break;
            }
            self.play_wave(opening.take());
            self.fall();
        }
        self.kept_out = None;
        let is_met = !self.level.goals.is_empty() && self.unmet_goals().is_empty();
        if is_met && self.board_index + 1 == self.boards.len() {
            self.count_mechanic_if(self.board_index > 0, "a later board is won");
            let spare_moves = (self.time.max(0) / self.move_cost()) as u64;
            self.score += spare_moves * u64::from(self.level.rules.score.move_left + self.level.move_bonus);
            self.outcome = Outcome::Won;
        } else if is_met {
            assert!(self.is_next(Phase::Board), "the goals are met on\n{}", self.board.text());
            self.count_mechanic("next board");
            self.take_next_board();
            self.deal(Phase::Board);
        } else if !self.lost_to.is_empty() {
            self.outcome = Outcome::Lost;
        } else if self.given > 1000 || self.is_overworked() {
            self.outcome = Outcome::Runaway;
        }
    }

    fn move_conveyors(&mut self) {
        for track in &self.level.conveyors {
            let steps = track.iter().copied().zip(track.iter().copied().cycle().skip(1));
            self.board.carry(&Vec::from_iter(steps));
        }
        let frame = self.next_frame(Phase::Conveyor);
        self.count_mechanic("conveyor");
        self.compare(&frame);
        self.fall();
        self.cascade(None);
    }

    fn set_mark(&mut self, mark: Option<Cell>) {
        for cell in self.board.ground.cells() {
            self.board.change((cell, Slot::Middle), |thing| thing.is_marked = mark == Some(cell));
        }
    }

    fn strike(&mut self) {
        self.strike_move = None;
        self.windows_done = self.windows_done.map(|count| count + 1);
        let pieces = self.board.plain_pieces();
        if pieces.is_empty() {
            return;
        }
        let frame = self.next_frame(Phase::Hazard);
        let Some(&Event::Struck { cell, .. }) = frame.events.last() else { panic!("{:?}", frame.events) };
        assert!(pieces.contains(&cell) && self.mark().is_none_or(|mark| mark == cell), "a strike at {cell}");
        let leaves = self.level.hazard.and_then(|hazard| hazard.leaves);
        let color = self.board.middle(cell).unwrap().one_color();
        let left = Board::new(&self.level, &frame.position.tiles, &frame.position.large);
        let left = Thing::from(left.middle(cell).map(|thing| thing.item()));
        assert!(
            self.may_become(cell, self.inheriting(leaves.unwrap_or(Thing::Empty), color), left),
            "a strike leaves {left}"
        );
        self.board.put(&self.level, Area::new(cell, cell), left);
        self.set_mark(None);
        self.count_mechanic(if leaves.is_some() { "a strike leaves a blocker" } else { "strike" });
        self.compare(&frame);
        self.fall();
        self.cascade(None);
    }

    pub(crate) fn shuffle(&mut self) {
        let frame = self.next_frame(Phase::Shuffle);
        let cells = self.board.plain_pieces();
        let region = |cell| self.level.regions.iter().position(|region| region.cells.contains(&cell));
        let step = |event: &Event| match *event {
            Event::Moved { from, to, .. } if cells.contains(&from) && region(from) == region(to) => {
                Some((from, to))
            }
            Event::Timer { .. } => None,
            _ => panic!("{event:?} in a shuffle"),
        };
        self.board.carry(&Vec::from_iter(frame.events.iter().filter_map(step)));
        self.board.forget_moves();
        assert_eq!(self.board.plain_pieces(), cells, "a shuffle keeps its cells");
        assert!(!self.has_wave() && self.has_move(), "a useless shuffle:\n{}", self.board.text());
        self.compare(&frame);
    }

    fn end_turn(&mut self) {
        self.board.forget_moves();
        let is_timed = self.is_timed();
        if self.outcome == Outcome::Playing && self.time <= 0 {
            self.outcome = Outcome::Lost;
        }
        if self.outcome == Outcome::Playing && !self.has_move() {
            if self.is_next(Phase::Shuffle) {
                self.shuffle();
                self.totals.shuffles += 1;
                self.count_mechanic("shuffle");
            } else {
                self.outcome = Outcome::Stuck;
            }
        }
        let frame = self.next_frame(Phase::Idle);
        assert!(self.frames.is_empty());
        self.compare(&frame);
        let position = frame.position;
        assert_eq!(position.outcome, self.outcome);
        let left = self.time.max(0);
        assert_eq!(position.moves_left.map(|moves| thousandths(moves.into())), (!is_timed).then_some(left));
        assert_eq!(position.seconds_left.map(thousandths), is_timed.then_some(left));
        match self.outcome {
            Outcome::Won => self.count_mechanic("won"),
            Outcome::Lost if !self.lost_to.is_empty() => self.count_mechanic("lost to an effect"),
            Outcome::Lost => self.count_mechanic(if is_timed { "out of time" } else { "out of moves" }),
            Outcome::Stuck => self.count_mechanic("stuck"),
            Outcome::Runaway => self.count_mechanic("runaway"),
            Outcome::Playing => self.check_warning(&position),
        }
    }

    fn check_warning(&mut self, position: &Position) {
        let Some(hazard) = self.level.hazard else { return assert_eq!(position.hazard, None) };
        let warning = position.hazard.expect("the strike is announced");
        let moves = self.totals.moves;
        let due = *self.strike_move.get_or_insert(moves + u64::from(warning.moves));
        assert_eq!(due, moves + u64::from(warning.moves), "the countdown");
        let window = (due - 1) / u64::from(hazard.every);
        // A board that is dealt after the move drawn for its window waits for the next window.
        let is_in_time = window <= moves.div_ceil(hazard.every.into());
        let expected = *self.windows_done.get_or_insert(if is_in_time { window } else { 0 });
        assert!(due > moves && window == expected, "a strike on move {due}");
        let pieces = self.board.plain_pieces();
        assert!(warning.target.map_or(pieces.is_empty(), |target| pieces.contains(&target)), "{warning:?}");
        self.set_mark(warning.target);
    }
}
