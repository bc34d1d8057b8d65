//! The small changes by which a level is tuned.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::Cell;
use cluefall_core::match3::{Element, Item, Level, Slot, Thing};

use super::goals::{has_free_count, with_count};
use super::items::{can_take, paint, with_layers};
use super::mechanic::{Mechanic, MechanicAmount};
use super::settings::GeneratorSettings;
use super::traits::{Style, has_helpful_timer, max_layers, style};

/// The steps, in percent, by which a goal's count may change.
const GOAL_STEPS: [u64; 12] = [2, 5, 8, 12, 17, 24, 33, 45, 60, 80, 110, 150];
/// The steps, in moves, by which a timer may change.
const TIMER_STEPS: [u8; 2] = [1, 3];
/// The steps, in percent, by which layers may change. A step is at least one layer.
const LAYER_STEPS: [u16; 5] = [0, 5, 10, 20, 33];

/// The most cells by which a walker's start may move along its route.
const WALKER_STEPS: usize = 4;

/// One small change to a level.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Adjustment {
    /// Sets or empties a slot of a cell, and of those of its mirror images that hold the same.
    Item(Slot, Vec<Cell>, Option<Item>),
    /// Lays or lifts the carpet, likewise.
    Carpet(Vec<Cell>, bool),
    /// Moves the walker on one cell to another of its route.
    Walker(Cell, Cell),
    /// Sets the layers and the timer of the large thing at this index.
    Large(usize, Item),
    /// Sets those of what the drop at this index gives.
    Drop(usize, Item),
    /// Raises (if true) or lowers the count of the goal at this index, by this many percent.
    Count(usize, bool, u64),
}

/// Finds the changes that should make a level harder, or easier.
struct Finder<'a> {
    level: &'a Level,
    settings: &'a GeneratorSettings,
    is_harder: bool,
    found: BTreeSet<Adjustment>,
}

impl Finder<'_> {
    /// A cell and those of its mirror images that hold the same, but for those that must stay.
    fn alike(&self, cell: Cell) -> Vec<Cell> {
        let Self { level, settings, .. } = *self;
        let is_custom = level.tiles[cell].items().any(|(_, item)| level.custom_of(item.into()).is_some());
        let images: BTreeSet<Cell> = settings.symmetry.images(level, cell).filter(|_| !is_custom).collect();
        let is_alike = |it: &Cell| level.tiles[*it] == level.tiles[cell] && !settings.kept_cells.contains(it);
        images.into_iter().filter(is_alike).collect()
    }

    /// The cells beside a mechanic, each with the neighbour that has it; none if it has all its share.
    fn edge(&self, mechanic: Mechanic, amount: MechanicAmount) -> Vec<(Cell, Cell)> {
        let level = self.level;
        let may_grow = (mechanic.cells(level).count() as f64) < amount.share * level.cells().count() as f64;
        let others = level.cells().filter(|&cell| may_grow && !mechanic.is_at(level, cell));
        others
            .filter_map(|cell| Some((cell, cell.neighbors().find(|&it| mechanic.is_at(level, it))?)))
            .collect()
    }

    /// The same thing with other layers, or another timer.
    fn variants(&self, item: Item, element: &Element, amount: MechanicAmount) -> Vec<Item> {
        let layers = element.complete(item).layer_count();
        let stepped = |step: u8| match self.is_harder {
            true => layers.checked_add(step).filter(|&more| more <= amount.layers),
            false => layers.checked_sub(step).filter(|&fewer| fewer > 0),
        };
        let steps = LAYER_STEPS.map(|percent| (u16::from(layers) * percent / 100).max(1) as u8);
        let steps = steps.into_iter().filter(|_| max_layers(element) > 1);
        let relayered = steps.filter_map(stepped).map(|layers| with_layers(item, element, layers));
        let moves = item.timer.unwrap_or(element.every);
        let retimed = TIMER_STEPS.into_iter().filter(|_| element.has_own_timer()).filter_map(|step| {
            let is_longer = self.is_harder == has_helpful_timer(element);
            let timer = if is_longer { moves.checked_add(step) } else { moves.checked_sub(step) };
            Some(Item { timer: Some(timer.filter(|&moves| moves > 0)?), ..item })
        });
        relayered.chain(retimed).collect()
    }

    fn find_for_element(&mut self, element: &Element, amount: MechanicAmount) {
        let level = self.level;
        let mechanic = Mechanic::Element(element.name);
        for (index, drop) in level.drops.iter().enumerate() {
            if let Some(item) = drop.thing.item().filter(|item| item.element == element.name) {
                self.found.extend(
                    self.variants(item, element, amount).into_iter().map(|it| Adjustment::Drop(index, it)),
                );
            }
        }
        for (index, large) in level.large.iter().enumerate().filter(|(_, it)| it.item.element == element.name)
        {
            if !large.area.cells().any(|cell| self.settings.kept_cells.contains(&cell)) {
                let variants = self.variants(large.item, element, amount);
                self.found.extend(variants.into_iter().map(|item| Adjustment::Large(index, item)));
            }
        }
        if element.large {
            return;
        }
        // One that stands alone may help or hinder, so only measuring tells what removing it does.
        let stands_alone = style(element) == Style::Spots;
        for cell in mechanic.cells(level) {
            let Some(item) = level.tiles[cell].item(element.slot) else { continue };
            let is_last_layer = max_layers(element) == 1 || element.complete(item).layer_count() == 1;
            let removal = (stands_alone || (is_last_layer && !self.is_harder)).then_some(None);
            let items = self.variants(item, element, amount).into_iter().map(Some).chain(removal);
            let cells = self.alike(cell);
            self.found.extend(items.map(|item| Adjustment::Item(element.slot, cells.clone(), item)));
        }
        for (cell, beside) in self.edge(mechanic, amount) {
            if self.is_harder && !stands_alone && can_take(level, cell, element) {
                let item = level.tiles[beside].item(element.slot).map(|item| with_layers(item, element, 1));
                self.found.insert(Adjustment::Item(element.slot, self.alike(cell), item));
            }
        }
    }

    /// A walker that starts further from home makes a level harder.
    fn find_for_walker(&mut self, element: &Element) {
        let Self { level, settings, .. } = *self;
        let is_free = |cell: &Cell| !settings.kept_cells.contains(cell) && level.tiles[*cell].over.is_none();
        for route in &level.routes {
            let mut way = route[..route.len() - 1].to_vec();
            if self.is_harder {
                way.reverse();
            }
            for (index, &from) in way.iter().enumerate().filter(|(_, cell)| is_free(cell)) {
                let is_walker = level.tiles[from].thing.element() == Some(element.name);
                let onward = way[index + 1..].iter().copied().take(WALKER_STEPS);
                let starts =
                    onward.filter(|to| is_walker && is_free(to) && level.tiles[*to].thing == Thing::Random);
                self.found.extend(starts.map(|to| Adjustment::Walker(from, to)));
            }
        }
    }

    /// More carpet makes a level easier.
    fn find_for_carpet(&mut self, amount: MechanicAmount) {
        let cells: Vec<Cell> = match self.is_harder {
            true => Mechanic::Carpet.cells(self.level).collect(),
            false => self.edge(Mechanic::Carpet, amount).into_iter().map(|(cell, _)| cell).collect(),
        };
        for cell in cells {
            self.found.insert(Adjustment::Carpet(self.alike(cell), !self.is_harder));
        }
    }
}

impl Adjustment {
    /// Every change that should make the level harder, or easier. Obstacles grow only at their edges.
    pub(super) fn all(level: &Level, settings: &GeneratorSettings, is_harder: bool) -> Vec<Self> {
        let mut finder = Finder { level, settings, is_harder, found: BTreeSet::new() };
        for (&mechanic, &amount) in &settings.mechanics {
            match mechanic.element(level) {
                Some(element) if element.walks => finder.find_for_walker(element),
                Some(element) => finder.find_for_element(element, amount),
                None if mechanic == Mechanic::Carpet => finder.find_for_carpet(amount),
                None => {}
            }
        }
        for index in (0..level.goals.len()).filter(|&index| has_free_count(level, level.goals[index])) {
            finder.found.extend(GOAL_STEPS.map(|percent| Self::Count(index, is_harder, percent)));
        }
        finder.found.into_iter().collect()
    }

    /// The item that it turns into another of the same element, and that other.
    pub(super) fn change_of_form(&self, level: &Level) -> Option<(Item, Item)> {
        let Self::Item(slot, cells, Some(new)) = self else { return None };
        Some((level.tiles[*cells.first()?].item(*slot).filter(|old| old.element == new.element)?, *new))
    }

    /// Groups the adjustments that together change every thing of one form in one way, which leaves the drawing as it is.
    pub(super) fn by_form(level: &Level, all: &[Self]) -> BTreeMap<(Item, Item), Vec<Self>> {
        let mut forms = BTreeMap::<_, Vec<Self>>::new();
        for (form, adjustment) in all.iter().filter_map(|it| Some((it.change_of_form(level)?, it))) {
            forms.entry(form).or_default().push(adjustment.clone());
        }
        forms
    }

    pub(super) fn apply(&self, level: &mut Level) {
        match *self {
            Self::Item(slot, ref cells, None) => {
                let nothing = Thing::Random.item().filter(|_| slot == Slot::Middle);
                cells.iter().for_each(|&cell| level.tiles[cell].set_item(slot, nothing));
            }
            Self::Item(_, ref cells, Some(item)) => {
                // An earlier change of the same bundle may have taken a cell.
                let Some(element) = level.element(item.element) else { return };
                cells.iter().for_each(|&cell| paint(level, cell, &element, item));
            }
            Self::Carpet(ref cells, is_laid) => {
                cells.iter().for_each(|&cell| level.tiles[cell].carpet = is_laid)
            }
            // An earlier change of the same bundle may have taken the cell, or moved the walker.
            Self::Walker(from, to) if level.tiles[to].thing == Thing::Random => {
                if level.element_of(level.tiles[from].thing).is_some_and(|element| element.walks) {
                    level.tiles[to].thing = std::mem::replace(&mut level.tiles[from].thing, Thing::Random);
                }
            }
            Self::Walker(..) => {}
            Self::Large(index, item) => level.large[index].item = item,
            Self::Drop(index, item) => level.drops[index].thing = item.into(),
            Self::Count(index, rises, percent) => {
                let change = |count: u32| {
                    let step = (u64::from(count) * percent).div_ceil(100).try_into().unwrap_or(u32::MAX);
                    if rises { count.saturating_add(step) } else { count.saturating_sub(step).max(1) }
                };
                level.goals[index] = with_count(level.goals[index], change);
            }
        }
    }
}

/// Counts the cells, large things, drops and goals that differ.
pub(super) fn count_changes(before: &Level, after: &Level) -> usize {
    fn differing<T: PartialEq>(before: &[T], after: &[T]) -> usize {
        before.iter().zip(after).filter(|(one, other)| one != other).count()
    }
    before.tiles.cells().filter(|&cell| before.tiles[cell] != after.tiles[cell]).count()
        + differing(&before.large, &after.large)
        + differing(&before.drops, &after.drops)
        + differing(&before.goals, &after.goals)
}
