//! The board that the rules give, followed through waves, falls and the end of a turn.

use std::collections::BTreeSet;

use cluefall_core::match3::{
    Color, Draws, Event, Fall, Item, ItemColor, Level, Motion, Name, Origin, Role, Sandbox, Slot, Thing, Tile,
};
use cluefall_core::{Cell, Grid};

use super::ambiguity::ambiguous_cells;
use super::evidence::StepEvidence;
use super::traits::{Traits, take_content};
use super::turn_end::Stage;
use super::unlogged;
use super::wave::{Wave, play_stage};

/// More things than one spawner gives in one fall. It keeps the queue indexes of successive falls in order.
const SPAWNS_PER_FALL: u32 = 256;

/// What changed a cell, other than a hit or a fall.
#[derive(Clone, Copy)]
pub(super) enum Agent {
    Conveyors,
    /// The move's loop, which has the cell inside it.
    Loop,
    Booster(Name),
    /// The effect of this thing, from this cell.
    Thing(Cell, Item),
}

/// What is known of the thing in a cell. It moves with the thing.
#[derive(Clone, Copy, Default)]
pub(super) struct Trace {
    /// Where it was when the step's wave began.
    pub(super) origin: Option<Origin>,
    /// Whether another way of sliding could put something else here. Only the combined contents of such cells are known.
    pub(super) is_ambiguous: bool,
    /// Whether it is a new special, whose kind is checked separately.
    pub(super) is_new_special: bool,
    /// Whether the log does not show what it is.
    is_unknown: bool,
    agent: Option<Agent>,
}

/// The board expected at the end of a step, and the cells where the rules allow other results.
#[derive(Clone)]
pub(super) struct PredictedBoard {
    /// New pieces are [`Thing::Random`].
    pub(super) tiles: Grid<Tile>,
    pub(super) liquid: u8,
    pub(super) traces: Grid<Trace>,
    /// The cells where the log's blocker or cover was taken in place of the rules', each with what the rules give.
    pub(super) overruled: Vec<(Cell, Tile)>,
    /// The names of all that lost a layer.
    pub(super) hit: BTreeSet<Name>,
    /// Whether something acted on cells whose contents were only guessed.
    pub(super) has_guess: bool,
    /// The cells where effects changed something.
    changed: Vec<(Cell, Agent)>,
    falls: u32,
}

impl PredictedBoard {
    /// A board on which nothing has happened yet.
    pub(super) fn new(tiles: Grid<Tile>, liquid: u8) -> Self {
        let trace = |cell| Trace {
            origin: Some(Origin::Cell(cell)),
            is_unknown: tiles[cell].thing == Thing::Random,
            ..Trace::default()
        };
        Self {
            traces: Grid::from_fn(tiles.width(), tiles.height(), trace),
            tiles,
            liquid,
            overruled: Vec::new(),
            hit: BTreeSet::new(),
            has_guess: false,
            changed: Vec::new(),
            falls: 0,
        }
    }

    pub(super) fn has_ambiguous_cells(&self) -> bool {
        self.traces.iter().any(|(_, trace)| trace.is_ambiguous)
    }

    /// Whether an effect or a conveyor has changed anything.
    pub(super) fn has_agents(&self) -> bool {
        !self.changed.is_empty()
    }

    /// What changed this cell, or the thing that is now in it.
    pub(super) fn agent_at(&self, cell: Cell) -> Option<Agent> {
        let of_cell = || self.changed.iter().find(|(changed, _)| *changed == cell).map(|&(_, agent)| agent);
        self.traces[cell].agent.or_else(of_cell)
    }

    /// The cells whose things are new, or have come from another.
    pub(super) fn moved(&self) -> Vec<Cell> {
        let has_moved =
            |&cell: &Cell| self.traces[cell].origin.is_some_and(|origin| origin != Origin::Cell(cell));
        self.tiles.cells().filter(has_moved).collect()
    }

    /// Becomes the board after a wave. That may have been played with stand-ins for the unknown pieces.
    pub(super) fn follow(&mut self, wave: &Wave) {
        self.tiles.clone_from(&wave.cleared);
        self.liquid = wave.liquid;
        self.hit.extend(&wave.hit);
        self.has_guess |= wave.has_guess;
        let earlier = self.traces.clone();
        let mut uncolored = Vec::new();
        let mut last_move = None;
        for event in &wave.events {
            match *event {
                Event::Removed { cell, .. } => {
                    self.traces[cell] = Trace { origin: Some(Origin::Cell(cell)), ..Trace::default() };
                }
                Event::Moved { from, to, motion: Motion::Conveyor } => {
                    self.traces[to] = earlier[from];
                    self.mark(to, Agent::Conveyors);
                }
                Event::Moved { from, to, motion: Motion::Walk } => {
                    self.traces[to] = std::mem::take(&mut self.traces[from]);
                }
                Event::Converted { cell, .. } if wave.closed_loop().is_some() && wave.blasts.is_empty() => {
                    self.mark(cell, Agent::Loop);
                }
                // The second of a pair only gives way to the first.
                Event::Moved { from, to, .. } if last_move.take() != Some((to, from)) => {
                    last_move = Some((from, to));
                    let mover = self.traces[from];
                    self.traces[from] = std::mem::replace(&mut self.traces[to], mover);
                    if let Some(item) = wave.swapped[from].thing.item() {
                        self.mark(from, Agent::Thing(from, item));
                        self.mark(to, Agent::Thing(from, item));
                    }
                }
                Event::Changed { cell, slot, after, actor, .. } => {
                    let is_recolored = matches!(Thing::from(after), Thing::Piece(_));
                    let trace = &mut self.traces[cell];
                    if slot == Slot::Middle && !is_recolored && std::mem::take(&mut trace.is_unknown) {
                        trace.is_ambiguous = false;
                        uncolored.push(cell);
                    }
                    self.mark(
                        cell,
                        actor.booster.map_or(Agent::Thing(actor.cell, actor.item), Agent::Booster),
                    );
                }
                _ => {}
            }
        }
        for cell in self.tiles.cells() {
            let thing = &mut self.tiles[cell].thing;
            let Some(item) = thing.item() else { continue };
            if self.traces[cell].is_unknown {
                *thing = Thing::Random;
            } else if uncolored.contains(&cell) && thing.color().is_some() {
                // It may have taken the colour of the unknown piece that it replaced.
                *thing = item.with_color(ItemColor::Random).into();
            }
        }
    }

    fn mark(&mut self, cell: Cell, agent: Agent) {
        self.traces[cell].agent = Some(agent);
        self.changed.push((cell, agent));
    }

    /// Lets the board fall as the engine would, and returns how it fell.
    pub(super) fn fall_one_way(&mut self, level: &Level, sandbox: &mut Sandbox) -> Fall {
        sandbox.set_liquid(self.liquid);
        let fall = sandbox.fall(&self.tiles);
        let tiles = self.tiles.clone();
        let traces = self.traces.clone();
        for (cell, &origin) in fall.origins.iter() {
            let (content, trace) = match origin {
                Some(Origin::Cell(from)) => (tiles[from], traces[from]),
                Some(Origin::Queue(spawner, index)) => {
                    let origin = Some(Origin::Queue(spawner, self.falls * SPAWNS_PER_FALL + index));
                    (Thing::Random.into(), Trace { origin, is_unknown: true, ..Trace::default() })
                }
                None if level.is_movable(tiles[cell].thing) => (Thing::Empty.into(), Trace::default()),
                None => (tiles[cell], Trace { origin: None, is_unknown: false, ..traces[cell] }),
            };
            take_content(&mut self.tiles[cell], content);
            self.traces[cell] = trace;
        }
        self.falls += 1;
        fall
    }

    /// Lets the board fall, and marks the cells that another permitted way of falling could fill differently.
    pub(super) fn fall(&mut self, evidence: &StepEvidence<'_>, sandbox: &mut Sandbox) {
        let cleared = self.tiles.clone();
        let fall = self.fall_one_way(evidence.level, sandbox);
        for (cell, &is_ambiguous) in ambiguous_cells(evidence, &cleared, self.liquid, &fall).iter() {
            if is_ambiguous {
                self.traces[cell].is_ambiguous = true;
                self.tiles[cell].thing = unlogged::without_timer(self.tiles[cell].thing);
            }
        }
    }

    /// Plays a stage of the turn's end, and its fall.
    pub(super) fn play(
        &mut self,
        evidence: &StepEvidence<'_>,
        sandbox: &mut Sandbox,
        stage: &Stage,
        draws: &mut Draws,
    ) {
        let level = evidence.level;
        let mut guessed = self.tiles.clone();
        for (cell, trace) in self.traces.iter() {
            let logged = evidence.after.tiles[cell];
            if trace.is_ambiguous {
                let is_loose = level.is_movable(logged.thing) || logged.thing == Thing::Empty;
                take_content(&mut guessed[cell], if is_loose { logged } else { Thing::Random.into() });
            }
            let is_plain = level.has_role(logged.thing, Role::Plain) && logged.over.is_none();
            self.has_guess |= trace.is_ambiguous || (trace.is_unknown && !is_plain);
        }
        let evidence = &StepEvidence { liquid: self.liquid, ..*evidence };
        let wave = play_stage(evidence, sandbox, &with_unmatched_colors(&guessed), stage, &self.hit, draws);
        if wave.is_empty() {
            return;
        }
        for cell in self.tiles.cells() {
            let trace = &mut self.traces[cell];
            trace.is_unknown |= trace.is_ambiguous && !level.is_fixed(guessed[cell].thing);
        }
        let has_hits = wave.blasts.iter().any(|blast| !blast.cells.is_empty());
        self.has_guess |= has_hits && self.traces.iter().any(|(_, trace)| trace.is_unknown);
        self.follow(&wave);
        self.fall(evidence, sandbox);
    }
}

/// Gives each new piece a colour that none of its neighbours has, and that is rare, so that no zone takes it.
pub(super) fn with_unmatched_colors(tiles: &Grid<Tile>) -> Grid<Tile> {
    let mut colors = Color::ALL;
    colors
        .sort_by_cached_key(|&color| tiles.iter().filter(|(_, it)| it.thing.color() == Some(color)).count());
    let mut colored = tiles.clone();
    for cell in tiles.cells().filter(|&cell| tiles[cell].thing == Thing::Random) {
        let is_unlike = |&color: &Color| {
            cell.neighbors().filter_map(|other| colored.get(other)?.thing.color()).all(|other| other != color)
        };
        let color =
            colors.into_iter().find(is_unlike).expect("a cell has fewer neighbours than there are colours");
        colored[cell].thing = Thing::Piece(color);
    }
    colored
}
