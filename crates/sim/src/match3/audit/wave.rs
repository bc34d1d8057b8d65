//! Plays one wave of a logged step by the rules, or one stage of the end of its turn.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::match3::{
    Blast, Cause, ColorRule, ColorSet, Draws, Effect, Element, Event, Frame, Group, Item, Large, Name,
    Origin, Phase, Sandbox, Thing, Tile,
};
use cluefall_core::{Area, Cell, Grid};

use super::evidence::StepEvidence;
use super::moves;
use super::traits::{Traits, take_content};
use super::turn_end::Stage;
use super::unlogged;

/// One wave with its later effects, or one stage, as the rules play it.
#[derive(Clone)]
pub(super) struct Wave {
    /// The board after the move, as the wave finds it.
    pub(super) swapped: Grid<Tile>,
    /// The board after the wave, before anything falls.
    pub(super) cleared: Grid<Tile>,
    /// The liquid's height after the wave.
    pub(super) liquid: u8,
    pub(super) groups: Vec<Group>,
    pub(super) blasts: Vec<Blast>,
    pub(super) removed: BTreeMap<Cell, Cause>,
    pub(super) events: Vec<Event>,
    /// The names of all that lost a layer.
    pub(super) hit: BTreeSet<Name>,
    /// Whether it rests on a guess at the size or the colours of a large thing, which more than its removal depends on.
    pub(super) has_guess: bool,
}

impl Wave {
    /// A wave that does nothing.
    pub(super) fn empty(tiles: Grid<Tile>, liquid: u8) -> Self {
        Self {
            cleared: tiles.clone(),
            swapped: tiles,
            liquid,
            groups: Vec::new(),
            blasts: Vec::new(),
            removed: BTreeMap::new(),
            events: Vec::new(),
            hit: BTreeSet::new(),
            has_guess: false,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups.is_empty()
            && self.blasts.is_empty()
            && self.hit.is_empty()
            && self.cleared == self.swapped
            && !self.events.iter().any(|event| matches!(event, Event::LiquidRaised { .. }))
    }

    /// The group of the move's loop, if it is one.
    pub(super) fn closed_loop(&self) -> Option<&Group> {
        self.groups.iter().find(|group| group.is_loop)
    }

    pub(super) fn is_grouped(&self, cell: Cell) -> bool {
        self.groups.iter().any(|group| group.cells.contains(&cell))
    }

    /// Whether an effect or a conveyor changed what is in a cell.
    pub(super) fn acts_on(&self, cell: Cell) -> bool {
        self.events.iter().any(|event| match *event {
            Event::Changed { cell: changed, .. } => changed == cell,
            Event::Moved { from, to, .. } => from == cell || to == cell,
            _ => false,
        })
    }
}

/// Plays the wave that is due on `before`, with the step's move.
pub(super) fn play_wave(
    evidence: &StepEvidence<'_>,
    sandbox: &mut Sandbox,
    before: &Grid<Tile>,
    draws: &mut Draws,
) -> Wave {
    let moved = evidence.moved.unwrap_or_default();
    let mut wave = play(evidence, sandbox, before, draws, |sandbox, tiles, draws| {
        let mut frames = sandbox.wave(tiles, moved, evidence.played, draws);
        frames.retain(|frame| frame.phase != Phase::Swap);
        // Things fall after a booster that has no hits, so the wave that it leads to is the next step.
        if frames.first().is_some_and(|frame| frame.phase == Phase::Effect) {
            frames.truncate(1);
        }
        frames
    });
    let mut is_empty = wave.is_empty();
    if let Some(played) = evidence.played
        && let Some((a, b)) = moves::swapped_cells(evidence.level, played)
        && [a, b]
            .iter()
            .all(|&cell| before.get(cell).is_some_and(|tile| evidence.level.is_movable(tile.thing)))
    {
        take_content(&mut wave.swapped[a], before[b]);
        take_content(&mut wave.swapped[b], before[a]);
        // Likewise after a free swap.
        is_empty |=
            moves::booster_use(evidence.level, played).is_some() && !is_at_rest(sandbox, &wave.swapped);
    }
    if is_empty { Wave::empty(wave.swapped, evidence.liquid) } else { wave }
}

fn is_at_rest(sandbox: &mut Sandbox, tiles: &Grid<Tile>) -> bool {
    let stays = |(cell, origin): (Cell, &Option<Origin>)| origin.is_none_or(|it| it == Origin::Cell(cell));
    tiles.iter().all(|(_, tile)| tile.thing != Thing::Empty) || sandbox.fall(tiles).origins.iter().all(stays)
}

/// Plays a stage on `before`. `hit` has what the step has hit so far. A timer that is not known is a choice in `draws`.
pub(super) fn play_stage(
    evidence: &StepEvidence<'_>,
    sandbox: &mut Sandbox,
    before: &Grid<Tile>,
    stage: &Stage,
    hit: &BTreeSet<Name>,
    draws: &mut Draws,
) -> Wave {
    let Stage::Timer(elements) = stage else {
        return play(evidence, sandbox, before, draws, |sandbox, tiles, _| sandbox.conveyors(tiles));
    };
    let level = evidence.level;
    let element = &elements[0];
    let is_reset = evidence.turn.resets(element, hit).unwrap_or_else(|| !draws.happens());
    if element.as_one && (is_reset || (element.every > 1 && !draws.happens())) {
        return Wave::empty(before.clone(), evidence.liquid);
    }
    let mut tiles = before.clone();
    if !element.as_one && !is_reset && element.on_timer.iter().any(changes_the_board) {
        let large = unlogged::large_things(level, before, &evidence.after.tiles);
        for (cell, tile) in before.iter() {
            let is_unknown = |item: &Item| item.element == element.name && item.timer.is_none();
            let Some(item) = tile.item(element.slot).filter(is_unknown) else { continue };
            let whole = large.iter().find(|it| it.item.element == item.element && it.area.contains(cell));
            let area = whole.map_or(Area::new(cell, cell), |large| large.area);
            if area.first() == cell && draws.happens() {
                let due = Item { timer: Some(0), ..item };
                area.cells().for_each(|cell| tiles[cell].set_item(element.slot, Some(due)));
            }
        }
    }
    let is_present =
        |name| before.iter().any(|(_, tile)| tile.item(element.slot).is_some_and(|it| it.element == name));
    let name =
        elements.iter().map(|element| element.name).find(|&name| is_present(name)).unwrap_or(element.name);
    play(evidence, sandbox, &tiles, draws, |sandbox, tiles, draws| {
        sandbox.timer(tiles, name, is_reset, draws)
    })
}

fn changes_the_board(effect: &Effect) -> bool {
    !matches!(effect, Effect::Credit { .. } | Effect::AddMoves { .. } | Effect::Lose { .. })
}

/// Runs one step of the sandbox. A large thing whose layers are not known goes if it is hit and the log has it gone.
fn play(
    evidence: &StepEvidence<'_>,
    sandbox: &mut Sandbox,
    before: &Grid<Tile>,
    draws: &mut Draws,
    step: impl Fn(&mut Sandbox, &Grid<Tile>, &mut Draws) -> Vec<Frame>,
) -> Wave {
    let level = evidence.level;
    let tiles = unlogged::map_items(level, before, |_, item, element| unlogged::for_sandbox(item, element));
    let mut large = unlogged::large_things(level, before, &evidence.after.tiles);
    let mut may_go = Vec::new();
    let mut has_guess = false;
    for thing in &mut large {
        let Some(element) = level.element(thing.item.element) else { continue };
        let is_stated =
            before[thing.area.first()].item(element.slot).is_some_and(|it| level.states_layers(it));
        let is_listed = level.large.iter().any(|listed| listed.area == thing.area);
        let has_unknown_color = !is_stated && element.color.allows_color() && !element.on_hit.is_empty();
        has_guess |=
            has_unknown_color || (!is_listed && (is_stated || element.all_effects().next().is_some()));
        thing.item = unlogged::for_sandbox(thing.item, &element);
        if !is_stated && is_gone(evidence, thing, &element).unwrap_or_else(|| draws.happens()) {
            may_go.push(*thing);
        }
    }
    let first_draws = draws.clone();
    sandbox.set_liquid(evidence.liquid);
    loop {
        sandbox.set_large(&large);
        let frames = step(sandbox, &tiles, draws);
        let mut has_changed = false;
        for event in frames.iter().flat_map(|frame| &frame.events) {
            if let Event::Damaged { cell, before, after: Some(after), .. } = *event
                && let Some(thing) = large.iter_mut().find(|it| {
                    may_go.contains(it) && it.area.contains(cell) && it.item.element == before.element
                })
            {
                may_go.retain(|other| other != thing);
                thing.item = with_only_lost_layers(evidence, thing.item, before, after);
                has_changed = true;
            }
        }
        if !has_changed {
            return Wave { has_guess, ..from_frames(evidence, before, frames) };
        }
        draws.clone_from(&first_draws);
    }
}

/// Whether the later board has lost a large thing. Returns `None` if it cannot tell, and the answer matters.
fn is_gone(evidence: &StepEvidence<'_>, thing: &Large, element: &Element) -> Option<bool> {
    let tile = evidence.after.tiles[thing.area.first()];
    if !evidence.after.shows(element.slot, element.name) {
        return None;
    }
    if tile.thing == Thing::Random {
        return element.on_removed.is_empty().then_some(false);
    }
    let is_gone = tile.item(element.slot).is_none_or(|item| item.element != element.name);
    (is_gone || !element.leaves_something()).then_some(is_gone)
}

fn with_only_lost_layers(evidence: &StepEvidence<'_>, item: Item, before: Item, after: Item) -> Item {
    if evidence.level.is(item.into(), |element| matches!(element.color, ColorRule::Each(_))) {
        let lost: ColorSet =
            before.color.colors().iter().filter(|&it| !after.color.colors().contains(it)).collect();
        return item.with_color(lost.into());
    }
    item.with_layers(before.layer_count().saturating_sub(after.layer_count()))
}

fn from_frames(evidence: &StepEvidence<'_>, before: &Grid<Tile>, frames: Vec<Frame>) -> Wave {
    let mut wave = Wave::empty(before.clone(), evidence.liquid);
    if let Some(last) = frames.last() {
        wave.cleared = unlogged::from_sandbox(evidence.level, &last.position, before);
        wave.liquid = last.position.liquid;
    }
    for frame in frames {
        if frame.phase == Phase::Clear {
            wave.groups = frame.groups;
            wave.blasts = frame.blasts;
        }
        wave.events.extend(frame.events);
    }
    for event in &wave.events {
        let hit = match *event {
            Event::Removed { cell, thing, cause } => {
                wave.removed.insert(cell, cause);
                thing
            }
            Event::Damaged { before, .. } => before.into(),
            _ => continue,
        };
        if let Some(element) = evidence.level.element_of(hit) {
            wave.hit.extend(element.counts_as.iter().chain([&element.name]));
        }
    }
    wave
}
