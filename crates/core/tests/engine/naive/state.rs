//! The naive engine's state, and its comparison with a frame.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use cluefall_core::match3::{
    Color, Effect, Element, Frame, Goal, Item, ItemColor, Large, Level, Limit, Name, Outcome, Phase, Slot,
    SpawnerDrop, Thing, Totals,
};
use cluefall_core::{Area, Cell, Direction};

use super::board::{Board, tiles_text};
use super::groups::Matcher;
use super::routes::{Routes, flow};

/// How often each mechanic has occurred.
pub(crate) type MechanicCounts = BTreeMap<String, u64>;

/// A game in the naive engine, with the real engine's frames that it has yet to check.
pub(crate) struct Naive {
    /// Each board, as a level of its own.
    pub boards: Vec<Rc<Level>>,
    pub board_index: usize,
    /// The board in play.
    pub level: Rc<Level>,
    pub in_play: Vec<Arc<Element>>,
    pub liquid: u8,
    pub routes: Routes,
    pub matcher: Matcher,
    pub board: Board,
    pub treasures: Vec<Area>,
    pub scripts: BTreeMap<Cell, VecDeque<Thing>>,
    /// The move on which each drop last spawned.
    pub dropped_on: Vec<u64>,
    pub slides_reversed: bool,
    /// The colour of the loop whose cascade is going on.
    pub kept_out: Option<Color>,
    pub score: u64,
    /// The score when this board was dealt.
    pub earlier_score: u64,
    /// How far each counting goal has come.
    pub progress: Vec<u32>,
    pub totals: Totals,
    pub made: BTreeMap<Name, u32>,
    /// What is left of the limit, in thousandths of a move or a second. It can be below 0.
    pub time: i64,
    /// The moves or seconds that effects have given.
    pub given: i64,
    pub wave: u32,
    /// The waves of this turn on the boards that it has left.
    pub earlier_waves: u32,
    /// Whether waves cost time, as they do after a move.
    pub is_on_the_clock: bool,
    /// The effects of this turn, and the cells that its later effects applied to.
    pub work: usize,
    /// The names of the elements that have lost a layer in this turn, and those that they count as.
    pub hit_in_turn: BTreeSet<Name>,
    /// The timers of the elements with `as_one`, once they have started.
    pub shared_timers: BTreeMap<Name, u8>,
    /// The element whose effect lost the level, and any that share the timer that did it.
    pub lost_to: Vec<Name>,
    pub strike_move: Option<u64>,
    /// The windows before that of the next strike, once this board has announced one.
    pub windows_done: Option<u64>,
    pub outcome: Outcome,
    pub frames: VecDeque<Frame>,
    pub seen: MechanicCounts,
}

pub(crate) fn thousandths(amount: f64) -> i64 {
    (amount * 1000.0).round() as i64
}

/// The name of an enum's variant.
pub(crate) fn variant(value: &impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// The elements that a board can hold if boosters are used.
fn in_play(level: &Level) -> Vec<Arc<Element>> {
    let things = level.rules.boosters.iter().flat_map(|it| &it.effects).flat_map(Effect::makes);
    let mut boosted = level.clone();
    boosted.drops.extend(things.map(|thing| SpawnerDrop::new([], thing, 0.0)));
    boosted.elements_in_play()
}

impl Naive {
    /// A game of a level's first board, as it is painted.
    pub(crate) fn undealt(level: &Level) -> Self {
        let boards: Vec<_> = level.boards().map(Rc::new).collect();
        let mut naive = Self {
            level: boards[0].clone(),
            in_play: in_play(&boards[0]),
            boards,
            board_index: 0,
            liquid: level.liquid,
            routes: Routes::of(level, level.liquid),
            matcher: Matcher::new(level),
            board: Board::new(level, &level.tiles, &level.large),
            treasures: level.treasures.clone(),
            scripts: level.queues.iter().map(|(&cell, queue)| (cell, queue.clone().into())).collect(),
            dropped_on: vec![0; level.drops.len()],
            slides_reversed: false,
            kept_out: None,
            score: 0,
            earlier_score: 0,
            progress: vec![0; level.goals.len()],
            totals: Totals::default(),
            made: BTreeMap::new(),
            time: thousandths(level.limit.amount().into()),
            given: 0,
            wave: 0,
            earlier_waves: 0,
            is_on_the_clock: false,
            work: 0,
            hit_in_turn: BTreeSet::new(),
            shared_timers: BTreeMap::new(),
            lost_to: Vec::new(),
            strike_move: None,
            windows_done: None,
            outcome: Outcome::Playing,
            frames: VecDeque::new(),
            seen: MechanicCounts::new(),
        };
        naive.collect_treasures();
        naive
    }

    /// Replaces the board with the next, as it is painted, and keeps what belongs to the level.
    pub(crate) fn take_next_board(&mut self) {
        let next = Self::undealt(&self.boards[self.board_index + 1]);
        let old = std::mem::replace(self, next);
        self.boards = old.boards;
        self.board_index = old.board_index + 1;
        self.dropped_on.fill(old.totals.moves);
        self.score = old.score;
        self.earlier_score = old.score;
        self.totals = old.totals;
        self.made = old.made;
        self.time = old.time;
        self.given = old.given;
        self.earlier_waves = old.earlier_waves + old.wave;
        self.frames = old.frames;
        self.seen = old.seen;
    }

    pub(crate) fn flow(&self, cell: Cell) -> Direction {
        flow(&self.level, self.liquid, cell)
    }

    pub(crate) fn count_mechanic(&mut self, mechanic: &str) {
        match self.seen.get_mut(mechanic) {
            Some(count) => *count += 1,
            None => drop(self.seen.insert(mechanic.into(), 1)),
        }
    }

    pub(crate) fn count_mechanic_if(&mut self, occurred: bool, mechanic: &str) {
        if occurred {
            self.count_mechanic(mechanic);
        }
    }

    pub(crate) fn is_timed(&self) -> bool {
        matches!(self.level.limit, Limit::Seconds(_))
    }

    pub(crate) fn move_cost(&self) -> i64 {
        thousandths(if self.is_timed() { self.level.costs.per_move } else { 1.0 })
    }

    pub(crate) fn credit(&mut self, count: u32, counts: impl Fn(Goal) -> bool) {
        for (progress, &goal) in self.progress.iter_mut().zip(&self.level.goals) {
            *progress += count * u32::from(counts(goal));
        }
    }

    /// Returns whether it collected any.
    pub(crate) fn collect_treasures(&mut self) -> bool {
        let before = self.treasures.len();
        self.treasures.retain(|area| area.cells().any(|cell| self.board.get(cell, Slot::Under).is_some()));
        self.treasures.len() < before
    }

    pub(crate) fn remaining(&self) -> Vec<u32> {
        let rest = |(&goal, &done): (&Goal, &u32)| match goal {
            Goal::Clear(name) => self.board.count(name),
            Goal::Treasures => self.treasures.len() as u32,
            Goal::Score(points) => u64::from(points).saturating_sub(self.score - self.earlier_score) as u32,
            _ => goal.count().unwrap().saturating_sub(done),
        };
        self.level.goals.iter().zip(&self.progress).map(rest).collect()
    }

    pub(crate) fn unmet_goals(&self) -> Vec<Goal> {
        self.level.goals.iter().zip(self.remaining()).filter(|goal| goal.1 > 0).map(|goal| *goal.0).collect()
    }

    /// Whether an element's name, or one that it counts as, is `name`.
    pub(crate) fn is_called(&self, element: Name, name: Name) -> bool {
        self.level.element(element).is_some_and(|element| element.is_called(name))
    }

    /// Whether `thing` can come of `given` at a cell: it is the same, but for a colour that is drawn there.
    pub(crate) fn may_become(&self, cell: Cell, given: Thing, thing: Thing) -> bool {
        match (self.level.complete(given).item(), thing.item()) {
            (Some(given @ Item { color: ItemColor::Random, .. }), Some(item)) => {
                item.color.single().is_some_and(|color| self.level.colors_at(cell)[color] > 0.0)
                    && given.with_color(item.color) == item
            }
            (given, item) => given == item,
        }
    }

    /// A new thing, with `color` in place of a random one unless it is a `piece`.
    pub(crate) fn inheriting(&self, given: Thing, color: Option<Color>) -> Thing {
        match (self.level.complete(given), color) {
            (Thing::Item(item), Some(color)) if item.color == ItemColor::Random => {
                item.with_color(ItemColor::Of(color)).into()
            }
            (given, _) => given,
        }
    }

    pub(crate) fn is_overworked(&self) -> bool {
        self.work > 100_000
    }

    pub(crate) fn is_next(&self, phase: Phase) -> bool {
        self.frames.front().is_some_and(|frame| frame.phase == phase)
    }

    pub(crate) fn next_frame(&mut self, phase: Phase) -> Frame {
        let frame = self.frames.pop_front().expect("the frames end too soon");
        assert!(
            frame.phase == phase,
            "the engine has {} where the rules give {phase}, on\n{}{:?}",
            frame.phase,
            self.board.text(),
            frame.events
        );
        frame
    }

    pub(crate) fn compare(&self, frame: &Frame) {
        let position = &frame.position;
        let phase = frame.phase;
        assert_eq!(
            (position.board, position.liquid),
            (self.board_index, self.liquid),
            "{phase}: board and liquid"
        );
        let sorted =
            |large: &[Large]| BTreeSet::from_iter(large.iter().map(|large| (large.area, large.item)));
        let tiles = self.board.tiles();
        assert!(
            position.tiles == tiles && sorted(&position.large) == sorted(&self.board.large()),
            "{phase} of wave {}: at {:?} the engine has\n{}{:?}\nand the rules give\n{}{:?}\n{:?}",
            self.wave,
            Vec::from_iter(tiles.cells().filter(|&cell| tiles[cell] != position.tiles[cell])),
            tiles_text(&position.tiles),
            position.large,
            self.board.text(),
            frame.blasts,
            frame.events
        );
        let moved = self.board.select(|cell| self.board.middle(cell).is_some_and(|thing| thing.has_moved));
        assert_eq!(frame.wave, self.wave, "{phase}: wave");
        assert_eq!(position.moved, Vec::from_iter(moved), "{phase}: what has just moved");
        assert_eq!(position.treasures, self.treasures, "{phase}: treasures");
        assert_eq!(position.score, self.score, "{phase}: score");
        assert_eq!(position.goals, self.remaining(), "{phase}: goals {:?}", self.level.goals);
        if self.mark().is_some() && position.outcome == Outcome::Playing {
            assert_eq!(
                position.hazard.and_then(|warning| warning.target),
                self.mark(),
                "{phase}: the hazard's mark"
            );
        }
    }

    /// The piece that the hazard has marked, while it is an uncovered plain piece.
    pub(crate) fn mark(&self) -> Option<Cell> {
        self.level.hazard?;
        self.board.plain_pieces().into_iter().find(|&cell| self.board.middle(cell).unwrap().is_marked)
    }
}
