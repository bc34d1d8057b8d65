//! Reachability analysis. Each set and count is an over-estimate, so whatever it leaves out certainly cannot happen.
//!
//! It starts from what the level gives, and repeats four steps until nothing grows: things move, matches earn rewards,
//! effects happen, and things are hurt.

use super::amount::Amount;
use super::cells::Cells;
use super::source::{Origin, Source, dealt_colors, union};
use crate::Grid;
use crate::match3::{
    ColorRule, ColorSet, Combination, Effect, Hit, ItemColor, Level, Name, Paths, Role, Slot, Thing, Zone,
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
    pub(super) paths: &'a Paths,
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
    /// The cells where something that moves or matches can be, and no cover keeps it from matching for good.
    pub(super) holds: Cells,
    /// The cells that can be in a match.
    pub(super) matched: Cells,
    /// Where each cell's thing can fall or slide to.
    falls_to: Grid<Cells>,
    /// Each cell's neighbours with no wall between.
    swaps_to: Grid<Cells>,
}

/// Whether a combination hits every cell. Few games bring one about, so a level should not depend on it.
pub(super) fn blasts_the_board(combination: &Combination) -> bool {
    combination.effects.iter().any(|effect| matches!(effect, Effect::Blast { area: Zone::Board, .. }))
}

impl<'a> Reachability<'a> {
    pub(super) fn of(level: &'a Level, paths: &'a Paths) -> Self {
        let mut falls_to = level.tiles.map(|_| Cells::default());
        for link in paths.falls.iter().chain(&paths.slides) {
            falls_to[link.from] |= Cells::of(link.to);
        }
        let swaps_to = Grid::from_fn(level.tiles.width(), level.tiles.height(), |cell| {
            cell.neighbors().filter(|&next| level.has_cell(next) && !level.has_wall(cell, next)).collect()
        });
        let board = level.cells().collect();
        let mut reach = Self {
            level,
            paths,
            sources: Source::given(level, paths),
            last_round: Round::default(),
            board,
            dealt: dealt_colors(level, board),
            shut: board,
            covered: board,
            blocked: board,
            holds: Cells::default(),
            matched: Cells::default(),
            falls_to,
            swaps_to,
        };
        reach.expand(|combination| !blasts_the_board(combination));
        for source in &mut reach.sources {
            source.is_in_easy_reach = source.can_go();
        }
        reach.expand(|_| true);
        reach
    }

    /// Grows the sources to a fixed point. They only grow, and a count only so often, so the loop ends.
    fn expand(&mut self, may_combine: impl Fn(&Combination) -> bool) {
        let level = self.level;
        loop {
            let before = self.sources.clone();
            let mut round = Round { damage: vec![Amount::NONE; before.len()], ..Round::default() };
            self.move_things();
            self.deal(&mut round);
            self.find_matches(&mut round);
            self.have_effects(&mut round);
            for combination in level.rules.combinations.iter().filter(|it| may_combine(it)) {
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
    pub(super) fn spawners(&self) -> Cells {
        let is_held = |source: &Source| match source.element.slot {
            Slot::Over => true,
            Slot::Middle => !source.element.falls,
            Slot::Under => false,
        };
        let held = self.cells_of(|source| self.level.rules.refill_under_blockers && is_held(source));
        let refilled = self.paths.falls.iter().filter(|link| held.contains(link.from)).map(|link| link.to);
        self.paths.spawners.iter().copied().chain(refilled).collect()
    }

    /// Returns the cells that a thing can reach from `reached`: by conveyors, by falls if it `falls`, and by swaps
    /// with what is on `partners`.
    pub(super) fn flood(&self, mut reached: Cells, falls: bool, partners: Cells) -> Cells {
        let mut front = reached;
        while front.any() {
            let mut next = Cells::default();
            for cell in (front - self.shut).iter() {
                next |= self.swaps_to[cell] & partners;
                if falls {
                    next |= self.falls_to[cell];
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

    fn move_things(&mut self) {
        let in_slot = |source: &Source, slot| source.element.slot == slot;
        let stays = |source: &Source| source.is_permanent() && !in_slot(source, Slot::Under);
        let shut = self.cells_of(|it| stays(it) && !it.element.is_movable());
        let covered = self.cells_of(|it| stays(it) && in_slot(it, Slot::Over));
        let hidden = self.cells_of(|it| stays(it) && in_slot(it, Slot::Over) && !it.element.matches);
        self.blocked =
            self.cells_of(|it| stays(it) && in_slot(it, Slot::Middle) && it.element.role == Role::Obstacle);
        self.shut = shut;
        self.covered = covered;

        let swappable = self.cells_of(|it| in_slot(it, Slot::Middle) && it.element.swaps);
        let plain = self.plain();
        let exits = self.paths.exits.iter().copied().collect::<Cells>() - covered;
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
                    element.falls,
                    if element.swaps { swappable } else { Cells::default() },
                );
            }
            let source = &mut self.sources[index];
            source.cells = cells;
            source.is_delivered = source.element.role == Role::Deliverable && cells.overlaps(exits);
        }
        self.holds = self
            .cells_of(|it| in_slot(it, Slot::Middle) && (it.element.is_movable() || it.element.matches))
            - hidden;
    }

    /// Adds the spawners' random pieces, and what the hazard leaves.
    fn deal(&self, round: &mut Round) {
        let level = self.level;
        let spawners = self.spawners();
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
