//! Reachability analysis. Each set and count is an over-estimate, so whatever it leaves out certainly cannot happen.
//!
//! It starts from what the level gives, and repeats four steps until nothing grows: things move, matches earn rewards,
//! effects happen, and things are hurt.

use std::ops::RangeInclusive;

use super::amount::Amount;
use super::cells::Cells;
use super::groups::Joins;
use super::source::{Origin, Source, dealt_colors, union};
use crate::Grid;
use crate::match3::{
    ColorRule, ColorSet, Combination, Effect, Hit, Input, Item, ItemColor, Level, Name, Paths, Role, Slot,
    Thing, Zone,
};

/// A count that rises more often than this is taken to have no end, as when things make each other.
const MAX_RAISES: u8 = 8;

/// What one round of the analysis finds can happen.
#[derive(Default)]
pub(super) struct Round {
    pub(super) blasted: Cells,
    /// The pieces that splash because a blast hits them.
    pub(super) splashing: Cells,
    /// For each source, the layers that `Damage` takes.
    pub(super) damage: Vec<Amount>,
    pub(super) credits: Vec<(Name, Amount)>,
    pub(super) made: Vec<Source>,
    /// Whether a thing can change its colour or its element and stay, so that no cap or count of colours holds.
    pub(super) changes_pieces: bool,
    /// The rows by which effects raise the liquid in all, and those by which they lower it.
    pub(super) raised: Amount,
    pub(super) lowered: Amount,
}

impl Round {
    pub(super) fn make(&mut self, source: Option<Source>) {
        let Some(new) = source.filter(|source| source.start.any() && source.count.any()) else { return };
        match self.made.iter_mut().find(|old| (old.origin, old.item) == (new.origin, new.item)) {
            Some(old) => {
                old.count = old.count + new.count;
                widen(old, &new);
            }
            None => self.made.push(new),
        }
    }
}

fn widen(source: &mut Source, other: &Source) {
    source.start |= other.start;
    source.cells |= other.cells;
    source.colors = union(source.colors, other.colors);
}

/// What can ever be on a level's board, where, and what can happen to it.
pub(super) struct Reachability<'a> {
    pub(super) level: &'a Level,
    /// The paths of all heights of the liquid together, with the loops that the level starts with.
    pub(super) paths: Paths,
    /// The paths for each height that the liquid can have, lowest first.
    pub(super) paths_by_height: Vec<(u8, Paths)>,
    pub(super) sources: Vec<Source>,
    pub(super) last_round: Round,
    /// The cells that are not holes.
    pub(super) board: Cells,
    /// The colours that are drawn anywhere.
    pub(super) dealt: ColorSet,
    /// The cells that nothing ever enters or leaves.
    pub(super) shut: Cells,
    /// The cells that never lose their cover.
    pub(super) covered: Cells,
    /// The cells that never lose their blocker.
    pub(super) blocked: Cells,
    /// The cells that are never both empty and uncovered.
    occupied: Cells,
    /// The cells where something that moves or matches can be, and no cover keeps it from matching for good.
    pub(super) holds: Cells,
    /// The cells that can be in a match.
    pub(super) matched: Cells,
    /// How cells join, unless the input is `Swap`.
    pub(super) joins: Option<Joins>,
    /// Where each cell's thing can fall or slide to.
    falls_to: Grid<Cells>,
    /// Each cell's neighbours with no wall between.
    swaps_to: Grid<Cells>,
}

/// Whether a combination hits every cell. Few games bring one about, so a level should not depend on it.
pub(super) fn blasts_the_board(combination: &Combination) -> bool {
    combination.effects.iter().any(|effect| matches!(effect, Effect::Blast { area: Zone::Board, .. }))
}

/// Where each cell's thing can fall or slide to.
fn falls_to(level: &Level, paths: &Paths) -> Grid<Cells> {
    let mut falls_to = level.tiles.map(|_| Cells::default());
    for link in paths.falls.iter().chain(&paths.slides) {
        falls_to[link.from] |= Cells::of(link.to);
    }
    falls_to
}

impl<'a> Reachability<'a> {
    /// Analyses a board, and again with more heights of the liquid for as long as its effects reach new ones.
    pub(super) fn of(level: &'a Level) -> Self {
        let mut heights = level.liquid..=level.liquid;
        loop {
            let reach = Self::with_liquid(level, heights.clone());
            let (lowest, highest) = reach.heights_reached().into_inner();
            if heights.contains(&lowest) && heights.contains(&highest) {
                return reach;
            }
            heights = lowest.min(*heights.start())..=highest.max(*heights.end());
        }
    }

    fn with_liquid(level: &'a Level, heights: RangeInclusive<u8>) -> Self {
        let paths_by_height: Vec<_> =
            heights.clone().map(|rows| (rows, level.paths_with_liquid(rows))).collect();
        let mut paths = paths_by_height[usize::from(level.liquid - heights.start())].1.clone();
        for (_, other) in paths_by_height.iter().filter(|(rows, _)| *rows != level.liquid) {
            paths.spawners.extend(&other.spawners);
            paths.exits.extend(&other.exits);
            paths.falls.extend(&other.falls);
            paths.slides.extend(&other.slides);
        }
        let swaps_to = Grid::from_fn(level.tiles.width(), level.tiles.height(), |cell| {
            cell.neighbors().filter(|&next| level.has_cell(next) && !level.has_wall(cell, next)).collect()
        });
        let board = level.cells().collect();
        let mut reach = Self {
            level,
            sources: Source::given(level, &paths),
            falls_to: falls_to(level, &paths),
            paths,
            paths_by_height,
            last_round: Round::default(),
            board,
            dealt: dealt_colors(level, board),
            shut: board,
            covered: board,
            blocked: board,
            occupied: board,
            holds: Cells::default(),
            matched: Cells::default(),
            joins: (level.rules.input != Input::Swap).then(|| Joins::of(level)),
            swaps_to,
        };
        reach.expand(false);
        for source in &mut reach.sources {
            source.is_in_easy_reach = source.can_go();
        }
        reach.expand(true);
        reach
    }

    /// Grows the sources to a fixed point. They only grow, and a count only so often, so the loop ends.
    ///
    /// The rare moves are a combination that blasts the board, and an unpainted loop that encloses a piece.
    fn expand(&mut self, with_rare_moves: bool) {
        let level = self.level;
        loop {
            let before = self.sources.clone();
            let mut round = Round { damage: vec![Amount::NONE; before.len()], ..Round::default() };
            self.move_things();
            self.deal(&mut round);
            self.find_matches(with_rare_moves, &mut round);
            self.have_effects(&mut round);
            for combination in
                level.rules.combinations.iter().filter(|it| with_rare_moves || !blasts_the_board(it))
            {
                self.combine(combination, &mut round);
            }
            self.hurt_things(&round);
            self.add_sources(&round.made);
            self.last_round = round;
            if self.sources == before {
                return;
            }
        }
    }

    /// Where the things of the chosen sources can be.
    pub(super) fn cells_of(&self, is_chosen: impl Fn(&Source) -> bool) -> Cells {
        self.sources.iter().filter(|source| is_chosen(source)).map(|source| source.cells).collect()
    }

    /// The colours that the things of the chosen sources can have.
    pub(super) fn colors_of(&self, is_chosen: impl Fn(&Source) -> bool) -> ColorSet {
        let chosen = self.sources.iter().filter(|source| is_chosen(source));
        chosen.fold(ColorSet::default(), |colors, source| union(colors, source.colors))
    }

    /// The cells that can hold an uncovered plain piece.
    pub(super) fn plain(&self) -> Cells {
        self.cells_of(|source| source.element.role == Role::Plain) - self.covered
    }

    /// The cells where new pieces can enter.
    fn spawners(&self, paths: &Paths) -> Cells {
        let is_held = |source: &Source| match source.element.slot {
            Slot::Over => true,
            Slot::Middle => !source.element.falls,
            Slot::Under => false,
        };
        let held = self.cells_of(|source| self.level.rules.refill_under_blockers && is_held(source));
        let refilled = paths.falls.iter().filter(|link| held.contains(link.from)).map(|link| link.to);
        paths.spawners.iter().copied().chain(refilled).collect()
    }

    /// The cells that new pieces reach by these paths, with no swap.
    pub(super) fn supplied(&self, paths: &Paths) -> Cells {
        self.flood(self.spawners(paths) - self.shut, Some(&falls_to(self.level, paths)), Cells::default())
    }

    /// Returns the cells that a thing can reach from `reached`: by conveyors, by `falls` if it has any, and by swaps
    /// with what is on `partners`.
    fn flood(&self, mut reached: Cells, falls: Option<&Grid<Cells>>, partners: Cells) -> Cells {
        let mut front = reached;
        while front.any() {
            let mut next = Cells::default();
            for cell in (front - self.shut).iter() {
                next |= self.swaps_to[cell] & partners;
                if let Some(falls_to) = falls {
                    next |= falls_to[cell];
                }
            }
            next = next - self.shut;
            for track in self.level.conveyors.iter().filter(|it| it.iter().any(|&cell| front.contains(cell)))
            {
                next |= track.iter().copied().collect();
            }
            front = next - reached;
            reached |= front;
        }
        reached
    }

    /// Returns `from` and the cells that a walker can step to from there.
    fn walk(&self, mut from: Cells) -> Cells {
        for step in self.level.routes.iter().flat_map(|route| route.windows(2)) {
            let is_free = !self.covered.contains(step[0]) && !self.occupied.contains(step[1]);
            if is_free && from.contains(step[0]) {
                from |= Cells::of(step[1]);
            }
        }
        from
    }

    fn move_things(&mut self) {
        let in_slot = |source: &Source, slot| source.element.slot == slot;
        let stays = |source: &Source| source.is_permanent() && !in_slot(source, Slot::Under);
        let shut = self.cells_of(|it| stays(it) && !it.element.is_movable());
        let covered = self.cells_of(|it| stays(it) && in_slot(it, Slot::Over));
        let hidden = self.cells_of(|it| stays(it) && in_slot(it, Slot::Over) && !it.element.matches);
        self.blocked =
            self.cells_of(|it| stays(it) && in_slot(it, Slot::Middle) && it.element.role == Role::Obstacle);
        self.occupied = self.cells_of(stays);
        self.shut = shut;
        self.covered = covered;

        let has_swaps = self.level.rules.input == Input::Swap;
        let swappable = self.cells_of(|it| has_swaps && in_slot(it, Slot::Middle) && it.element.swaps);
        let plain = self.plain();
        let exits = self.paths.exits.iter().copied().collect::<Cells>() - covered;
        let homes =
            self.level.routes.iter().filter_map(|route| route.last().copied()).collect::<Cells>() - covered;
        for index in 0..self.sources.len() {
            let source = &self.sources[index];
            let element = &source.element;
            let mut cells = source.cells | (source.start - shut);
            // A shuffle can take a plain piece to the place of any other.
            if element.role == Role::Plain && cells.overlaps(plain) {
                cells |= plain;
            }
            if element.slot != Slot::Under {
                cells = self.flood(
                    cells,
                    element.falls.then_some(&self.falls_to),
                    if element.swaps { swappable } else { Cells::default() },
                );
            }
            if element.walks {
                cells = self.walk(cells);
            }
            let ends = if element.walks { homes } else { exits };
            let source = &mut self.sources[index];
            source.cells = cells;
            source.is_delivered = source.element.role == Role::Deliverable && cells.overlaps(ends);
        }
        self.holds = self
            .cells_of(|it| in_slot(it, Slot::Middle) && (it.element.is_movable() || it.element.matches))
            - hidden;
    }

    /// The heights to which the effects that were found can bring the liquid.
    fn heights_reached(&self) -> RangeInclusive<u8> {
        let start = self.level.liquid;
        let room = self.level.tiles.height() - start;
        let lowered = self.last_round.lowered.short_of(start.into()).map_or(start, |rows| rows as u8);
        let raised = self.last_round.raised.short_of(room.into()).map_or(room, |rows| rows as u8);
        start - lowered..=start + raised
    }

    /// Adds the spawners' random pieces, and what the hazard leaves.
    fn deal(&self, round: &mut Round) {
        let level = self.level;
        let spawners = self.spawners(&self.paths);
        let colors = dealt_colors(level, spawners);
        round.make(Source::new(level, Origin::Dealt, Thing::Random, spawners, Amount::Endless, colors));
        if let Some(thing) = level.hazard.and_then(|hazard| hazard.leaves) {
            round.make(self.made(thing, self.plain(), Amount::Endless));
        }
    }

    /// A source of things that are put on the board. A random colour is drawn, or but for a plain piece inherited.
    pub(super) fn made(&self, thing: Thing, cells: Cells, count: Amount) -> Option<Source> {
        let inherited = self.colors_of(|_| thing != Thing::Random);
        Source::new(self.level, Origin::Made, thing, cells, count, union(self.dealt, inherited))
    }

    /// A source of the things that the plain pieces on `cells` become.
    pub(super) fn converted(&self, name: Name, cells: Cells) -> Option<Source> {
        let colors = self.colors_of(|source| source.element.role == Role::Plain);
        let (thing, cells) = (Item::new(name).into(), cells & self.plain());
        let source = Source::new(self.level, Origin::Converted, thing, cells, Amount::Endless, colors)?;
        Some(Source { colors, ..source })
    }

    fn hurt_things(&mut self, round: &Round) {
        let matchable = self.matchable_colors();
        let splashed = (self.matched | round.splashing).neighbors();
        let blasted_colors = self.colors_of(|it| it.element.matches && it.cells.overlaps(round.splashing));
        let splash_colors = union(matchable, blasted_colors);
        let collected = self.colors_of(|it| self.is_collected(it) && it.is_removed());
        for (index, &damage) in round.damage.iter().enumerate() {
            let source = &self.sources[index];
            let element = &source.element;
            let (uncovered, exposed) = match element.slot {
                Slot::Over => (source.cells, source.cells),
                Slot::Middle => (source.cells - self.covered, source.cells - self.covered),
                Slot::Under => (source.cells - self.covered, source.cells - self.covered - self.blocked),
            };
            let shared =
                |colors: ColorSet| source.colors.iter().filter(|&it| colors.contains(it)).count() as u32;
            let has_each = matches!(element.color, ColorRule::Each(_));
            let is_colorless = source.item.color == ItemColor::None;
            let layers_lost = |hit: &Hit| match hit {
                Hit::Match => Amount::endless_if(
                    exposed.overlaps(self.matched)
                        && (element.slot != Slot::Middle || self.has_partners(source, matchable)),
                ),
                Hit::Splash => Amount::endless_if(exposed.overlaps(splashed)),
                Hit::OwnSplash if !exposed.overlaps(splashed) => Amount::NONE,
                Hit::OwnSplash if has_each => Amount::Only(shared(splash_colors)),
                Hit::OwnSplash => Amount::endless_if(is_colorless || shared(splash_colors) > 0),
                Hit::Blast => Amount::endless_if(exposed.overlaps(round.blasted)),
                Hit::Collected if !uncovered.any() || collected.is_empty() => Amount::NONE,
                Hit::Collected => Amount::endless_if(is_colorless || has_each || shared(collected) > 0),
                Hit::NextWave => Amount::endless_if(uncovered.any()),
            };
            let played = Amount::endless_if(element.role == Role::Special && uncovered.any());
            let hits = element.hurt_by.iter().map(layers_lost).sum::<Amount>() + damage + played;
            let source = &mut self.sources[index];
            source.hits = source.hits.max(hits);
        }
    }

    fn add_sources(&mut self, made: &[Source]) {
        for new in made {
            let Some(old) =
                self.sources.iter_mut().find(|old| (old.origin, old.item) == (new.origin, new.item))
            else {
                self.sources.push(new.clone());
                continue;
            };
            widen(old, new);
            if new.count > old.count {
                old.raises += 1;
                old.count = if old.raises > MAX_RAISES { Amount::Endless } else { new.count };
            }
        }
    }

    /// Whether the things of a source count for their colour when they are removed.
    pub(super) fn is_collected(&self, source: &Source) -> bool {
        let role = source.element.role;
        role.is_piece() && (role != Role::Special || self.level.rules.collect_specials)
    }

    /// The sources of the elements that a name means.
    pub(super) fn called(&self, name: Name) -> impl Iterator<Item = &Source> + Clone {
        self.sources.iter().filter(move |source| source.element.is_called(name))
    }

    pub(super) fn has_blasts(&self) -> bool {
        self.last_round.blasted.any()
    }
}
