//! The state of the logged game between steps, and the checks that need no wave.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use cluefall_core::match3::{
    BoosterUse, Draws, Element, Event, Flaw, Group, Item, Large, Level, LoggedBoard, Move, Origin, Paths,
    Phase, Sandbox, Slot, Thing, Tile,
};
use cluefall_core::{Cell, Grid};

use super::boards::level_for;
use super::chance::Fit;
use super::evidence::StepEvidence;
use super::fault::{Departure, Fault, cell_list};
use super::liquid::Liquid;
use super::moves::booster_use;
use super::traits::Traits;
use super::turn_end::{Stage, TurnEnd};
use super::unlogged::{self, without_timer};
use super::wave::play_stage;

/// A logged game as of its last board, with what the earlier steps have established.
pub(super) struct TrackedGame {
    /// The level, with the game's first board. It lists only the large things that the level's file has.
    pub(super) level: Level,
    pub(super) line: usize,
    pub(super) board: LoggedBoard,
    /// Which of the given level's boards it is played on.
    pub(super) board_index: usize,
    pub(super) paths: Vec<OnceCell<Paths>>,
    pub(super) liquid: Liquid,
    pub(super) sandbox: Sandbox,
    pub(super) turn: TurnEnd,
    /// The cells whose pieces have just moved, if that is known.
    pub(super) moved: Option<Vec<Cell>>,
    pub(super) is_floating: bool,
    /// Whether a cover or an underlay that matters to play may have changed where the log does not show it.
    pub(super) has_unknown_layers: bool,
    /// The matches that have already been reported as left standing.
    pub(super) reported_matches: Vec<Vec<Cell>>,
    in_play: Vec<Arc<Element>>,
    /// Whether the level gives a longer timer to something that otherwise acts after every move.
    has_delayed_things: bool,
    has_made_move: bool,
}

impl TrackedGame {
    /// Starts to follow a game from its first board, which gains the flow and the layers that only the level has. Also
    /// returns the level that it is played on. `is_start` says whether the board is as it was dealt.
    pub(super) fn new(
        given: Option<&Level>,
        board_index: usize,
        is_start: bool,
        line: usize,
        mut board: LoggedBoard,
    ) -> Result<(Self, Level), Flaw> {
        let mut level = level_for(given, board_index, &board.tiles);
        let is_delayed =
            |item: Item| item.timer.is_some() && level.is(item.into(), unlogged::acts_every_move);
        let has_delayed_things = level.given_items().any(is_delayed);
        unlogged::carry_layers(&mut board, &level.tiles);
        for cell in board.tiles.cells() {
            board.tiles[cell].flow = level.tiles[cell].flow;
        }
        board.tiles = unlogged::completed(&level, &board.tiles);
        let large = unlogged::large_things(&level, &board.tiles, &board.tiles);
        level.large.retain(|listed| large.iter().any(|it| it.area == listed.area));
        level.tiles = unlogged::shown(&level, &board.tiles);
        let mut played = level.clone();
        played.large = large;
        let in_play = level.elements_in_play();
        let game = Self {
            sandbox: unlogged::sandbox_for(&played)?,
            board_index,
            paths: vec![OnceCell::new(); usize::from(level.tiles.height()) + 1],
            liquid: Liquid::new(&level, &in_play, &board, is_start),
            turn: TurnEnd::new(&level),
            in_play,
            level,
            line,
            board,
            moved: None,
            is_floating: false,
            has_unknown_layers: false,
            reported_matches: Vec::new(),
            has_delayed_things,
            has_made_move: false,
        };
        Ok((game, played))
    }

    /// The large things of the last board, as a level has them.
    pub(super) fn large_things(&self, next: &LoggedBoard) -> Vec<Large> {
        let mut things = unlogged::large_things(&self.level, &self.board.tiles, &next.tiles);
        for thing in &mut things {
            if let Some(element) = self.level.element(thing.item.element) {
                thing.item = unlogged::shown_item(thing.item, &element);
            }
        }
        things
    }

    /// Readies the timers for a move that the game has made.
    pub(super) fn begin_turn(&mut self, played: &Move) {
        if matches!(played, Move::Booster(..)) {
            return self.turn.skip();
        }
        self.has_made_move = true;
        self.turn.begin_turn();
        self.board.tiles = unlogged::at_move(&self.level, &self.board.tiles, self.has_delayed_things);
    }

    /// Notes whether the step to `next` loses track of what that board does not show. Something that only loses layers
    /// can be followed, unless the step `has_unseen_hits`.
    pub(super) fn note_unlogged_layers(&mut self, next: &LoggedBoard, has_unseen_hits: bool) {
        let level = &self.level;
        let mut unlogged =
            self.in_play.iter().filter(|element| !next.shows(element.slot, element.name)).peekable();
        self.has_unknown_layers &= unlogged.peek().is_some();
        self.has_unknown_layers |= unlogged.any(|element| {
            let is_named =
                self.in_play.iter().any(|other| other.names().iter().any(|&name| element.is_called(name)));
            let has_effects = element.all_effects().next().is_some();
            let matters = element.slot == Slot::Over || element.stops_lines || has_effects || is_named;
            let is_carried =
                element.slot == Slot::Over && (element.is_movable() || !level.conveyors.is_empty());
            let is_open =
                element.large || element.color.allows_color() || has_effects || is_named || is_carried;
            let has_it = |tile: &Tile| tile.item(element.slot).is_some_and(|it| it.element == element.name);
            let is_present = self.board.tiles.iter().any(|(_, tile)| has_it(tile));
            matters && (is_open || level.supplies(Item::new(element.name)) || (is_present && has_unseen_hits))
        });
    }

    /// Returns a fault if the turn is over, and a stage of its end that had to change the last board never came.
    pub(super) fn missed_stage(&mut self) -> Option<Fault> {
        let evidence = StepEvidence {
            level: &self.level,
            paths: &self.paths,
            liquid: self.liquid.rows,
            turn: &self.turn,
            before: &self.board,
            moved: None,
            played: None,
            clear: None,
            after: &self.board,
            ends_board: false,
            line: self.line,
        };
        let tiles = &self.board.tiles;
        for index in evidence.pending_stages().into_iter().filter(|&index| index >= self.turn.most_over) {
            let stage = &self.turn.stages[index];
            let mut cells = Vec::new();
            let fit = Fit::search(&[], |draws| {
                let wave = play_stage(&evidence, &mut self.sandbox, tiles, stage, &BTreeSet::new(), draws);
                let [before, after] = [tiles, &wave.cleared].map(|tiles| unlogged::shown(&self.level, tiles));
                let shown = |tile: Tile| {
                    let items = tile.items().filter(|(slot, item)| self.board.shows(*slot, item.element));
                    items.map(|(_, item)| without_timer(item.into())).collect::<Vec<_>>()
                };
                let changed = tiles.cells().filter(|&cell| shown(before[cell]) != shown(after[cell])).count();
                cells = wave
                    .events
                    .iter()
                    .filter_map(acting_cell)
                    .chain(wave.blasts.iter().map(|it| it.actor.cell))
                    .collect();
                usize::from(changed > 0 && !wave.has_guess)
            });
            if fit.distance > 0 && fit.is_best {
                cells.sort_unstable();
                cells.dedup();
                let message = match stage {
                    Stage::Conveyors => "the turn ended, and the conveyors had not moved".into(),
                    Stage::Timer(elements) => {
                        let name = self.level.title(elements[0].name, false);
                        format!("the turn ended, and no {name} had acted on its timer")
                    }
                };
                return Some(Fault::new(self.line, Departure::WrongEffect, cells, message));
            }
        }
        None
    }

    fn groups(&mut self, tiles: &Grid<Tile>) -> Vec<Group> {
        let frames = self.sandbox.wave(tiles, &[], None, &mut Draws::default());
        frames
            .into_iter()
            .find(|frame| frame.phase == Phase::Match)
            .map_or_else(Vec::new, |frame| frame.groups)
    }

    pub(super) fn allows(&mut self, played: &Move) -> bool {
        let is_too_late = self.has_made_move && booster_use(&self.level, played) == Some(BoosterUse::AtStart);
        !is_too_late && self.sandbox.is_legal(&self.board.tiles, played)
    }

    /// Returns whether a fault is new, and remembers it. A match that is left standing gets one fault, however
    /// many moves it outlives.
    pub(super) fn is_new_fault(&mut self, fault: &Fault) -> bool {
        let is_new_fault =
            fault.cause != Departure::MatchLeft || !self.reported_matches.contains(&fault.cells);
        if is_new_fault && fault.cause == Departure::MatchLeft {
            self.reported_matches.push(fault.cells.clone());
        }
        is_new_fault
    }

    /// Returns a fault for each match on the last board that has not been reported yet.
    pub(super) fn matches_left(&mut self) -> Vec<Fault> {
        let groups = self.groups(&self.board.tiles.clone());
        let line = self.line;
        let fault =
            |group| Fault::of_group(&self.level, line, Departure::MatchLeft, group, "was left standing");
        let mut faults: Vec<Fault> = groups.iter().map(fault).collect();
        faults.retain(|fault| self.is_new_fault(fault));
        faults
    }

    /// Returns a fault if pieces on this board would still fall or slide.
    pub(super) fn floating(&mut self, line: usize, tiles: &Grid<Tile>) -> Option<Fault> {
        let has = |thing| tiles.iter().any(|(_, tile)| tile.thing == thing);
        if !has(Thing::Empty) || has(Thing::Random) {
            return None;
        }
        self.sandbox.set_liquid(self.liquid.rows);
        let origins = self.sandbox.fall(tiles).origins;
        let is_disturbed =
            origins.iter().any(|(cell, origin)| origin.is_some_and(|origin| origin != Origin::Cell(cell)));
        let gaps: Vec<Cell> = tiles
            .cells()
            .filter(|&cell| tiles[cell].thing == Thing::Empty && origins[cell].is_some())
            .collect();
        let message =
            format!("the board is not at rest: pieces would still fall or slide into {}", cell_list(&gaps));
        is_disturbed.then(|| Fault::new(line, Departure::Floating, gaps, message))
    }

    /// Whether the last board has so many plain pieces of different colours that no shuffle leaves them all in place.
    pub(super) fn must_change_in_shuffle(&self) -> bool {
        const ENOUGH: usize = 12;
        let plain = self.board.tiles.iter().map(|(_, tile)| tile).filter(|tile| self.level.is_plain(tile));
        let things: Vec<Thing> = plain.map(|tile| tile.thing).collect();
        let unlike = |thing: &Thing| things.iter().filter(|&other| other != thing).count();
        self.level.regions.is_empty() && things.iter().map(unlike).min() >= Some(ENOUGH)
    }

    /// Returns a fault if the shuffle from the last board to `after` breaks the rules. One that `is_asked_for` by a
    /// booster may come at any time.
    pub(super) fn check_shuffle(
        &mut self,
        line: usize,
        after: &Grid<Tile>,
        is_asked_for: bool,
    ) -> Option<Fault> {
        let before = &self.board.tiles;
        let contents = |tiles: &Grid<Tile>| {
            let place = |cell: Cell, tile: &Tile| match self.level.is_plain(tile) {
                true => (None, self.level.regions.iter().position(|region| region.cells.contains(&cell))),
                false => (Some(cell), None),
            };
            let mut contents: Vec<_> =
                tiles.iter().map(|(cell, tile)| (place(cell, tile), without_timer(tile.thing))).collect();
            contents.sort_unstable();
            contents
        };
        let is_whole = after.iter().all(|(_, tile)| tile.thing != Thing::Random);
        let what = if is_whole && contents(before) != contents(after) {
            "did more than rearrange the uncovered plain pieces, each within its region".into()
        } else if let Some(legal) = self.sandbox.legal_moves(before).first().filter(|_| !is_asked_for) {
            format!("was not needed: {legal} was legal")
        } else if !is_whole {
            return None;
        } else if !self.groups(after).is_empty() {
            "left a match".into()
        } else if self.sandbox.legal_moves(after).is_empty() {
            "left no legal move".into()
        } else {
            return None;
        };
        Some(Fault::new(line, Departure::BadShuffle, Vec::new(), format!("the shuffle {what}")))
    }
}

/// The cell of the thing that causes an event.
fn acting_cell(event: &Event) -> Option<Cell> {
    match *event {
        Event::Changed { actor, .. } => Some(actor.cell),
        Event::Moved { from, .. } => Some(from),
        _ => None,
    }
}
