//! The elements that a level knows, which are those of its rules and its custom things, and those that it uses.

use std::sync::Arc;

use crate::match3::built_in::PIECE;
use crate::match3::ruleset::sentence::counted;
use crate::match3::{Booster, Custom, Effect, Element, Goal, Item, Large, Level, Limit, Name, Role, Thing};
use crate::{Area, Cell, ParseError};

impl Level {
    /// The most elements that one level can have in play. Its rules may define many more.
    pub const MAX_ELEMENTS: usize = 64;

    /// The element with this name: one of the rules', or else a custom thing's.
    pub fn element(&self, name: Name) -> Option<Arc<Element>> {
        let custom = || self.customs.get(&name)?.element(name, &self.rules).map(Arc::new);
        self.rules.element(name).cloned().or_else(custom)
    }

    /// A thing's element.
    pub fn element_of(&self, thing: Thing) -> Option<Arc<Element>> {
        self.element(thing.element()?)
    }

    /// Every element that the level could use: the rules', then the custom things'.
    pub fn elements(&self) -> Vec<Arc<Element>> {
        let customs = self.customs.keys().filter(|&&name| self.rules.element(name).is_none());
        self.rules.elements.iter().cloned().chain(customs.filter_map(|&name| self.element(name))).collect()
    }

    /// Declares a custom thing, and returns the thing to paint; `None` if its token is not valid.
    pub fn add_custom(&mut self, custom: Custom) -> Option<Thing> {
        let name = Custom::name_for(&custom.token)?;
        self.customs.insert(name, custom);
        Some(Item::new(name).into())
    }

    /// A thing's declaration as a custom thing, unless the rules define its element.
    pub fn custom_of(&self, thing: Thing) -> Option<&Custom> {
        let name = thing.element()?;
        self.customs.get(&name).filter(|_| self.rules.element(name).is_none())
    }

    /// For a custom thing, the built-in thing with the same layers and colour. Any other thing stays as it is.
    pub fn without_custom(&self, thing: Thing) -> Thing {
        let (Some(custom), Some(item)) = (self.custom_of(thing), self.complete(thing).item()) else {
            return self.custom_of(thing).map_or(thing, |custom| custom.acts_as);
        };
        custom.acts_as.element().map_or(Thing::Empty, |element| Item { element, ..item }.into())
    }

    /// Whether it uses a custom thing. That is only a stand-in for the studio's own, so measurements are approximate.
    pub fn is_approximate(&self) -> bool {
        !self.customs.is_empty() && self.given_items().any(|item| self.custom_of(item.into()).is_some())
    }

    /// Returns a thing with the layers, colour and timer that it leaves to its element filled in.
    pub fn complete(&self, thing: Thing) -> Thing {
        let Thing::Item(item) = thing else { return thing };
        if self.custom_of(thing).is_some_and(|custom| custom.acts_as == Thing::Empty) {
            return Thing::Empty;
        }
        self.element(item.element).map_or(thing, |element| element.complete(item).into())
    }

    /// Returns why this level cannot have a thing, if it cannot.
    pub fn thing_flaw(&self, thing: Thing) -> Option<String> {
        let Thing::Item(item) = thing else { return None };
        match self.element(item.element) {
            Some(element) => element.item_flaw(item),
            None => Some(Thing::unknown_token(&item.to_string()).to_string()),
        }
    }

    /// Reads the token of a thing that this level can have.
    pub fn read_thing(&self, token: &str) -> Result<Thing, ParseError> {
        let lower_case = token.trim().to_ascii_lowercase();
        if let Some((&name, _)) = self.customs.iter().find(|(_, custom)| custom.token == lower_case) {
            return Ok(Item::new(name).into());
        }
        let thing: Thing = token.parse()?;
        match self.thing_flaw(thing) {
            None => Ok(thing),
            Some(_) if self.element_of(thing).is_none() => Err(Thing::unknown_token(token)),
            Some(flaw) => Err(ParseError(format!("`{token}`: {flaw}"))),
        }
    }

    /// The token that [`Level::read_thing`] reads as this thing.
    pub fn token(&self, thing: Thing) -> String {
        let custom = thing
            .item()
            .filter(|item| *item == Item::new(item.element))
            .and_then(|it| self.customs.get(&it.element));
        custom.map_or_else(|| thing.to_string(), |custom| custom.token.clone())
    }

    /// A thing in plain words, with no article and no layers: "red row line".
    pub fn describe(&self, thing: Thing) -> String {
        match (thing.item(), self.element_of(thing)) {
            (Some(item), Some(element)) => element.describe(item),
            (Some(item), None) => item.element.words(),
            (None, _) => if thing == Thing::Hole { "hole" } else { "empty cell" }.into(),
        }
    }

    /// What people call one of an element or a group, or several of them.
    pub fn title(&self, name: Name, is_plural: bool) -> String {
        let element = self.element(name).unwrap_or_else(|| Arc::new(Element::new(name)));
        if is_plural { element.shown_plural() } else { element.shown_title() }
    }

    /// What people call a booster: its title, or else "+5 moves" for one that only gives those, or else its name.
    pub fn booster_title(&self, booster: &Booster) -> String {
        let unit = if matches!(self.limit, Limit::Seconds(_)) { "second" } else { "move" };
        match booster.extra_moves() {
            _ if !booster.title.is_empty() => booster.title.clone(),
            Some(amount) => format!("+{}", counted(amount as usize, unit)),
            None => booster.name.words(),
        }
    }

    /// A goal in plain words: "collect 20 red".
    pub fn describe_goal(&self, goal: Goal) -> String {
        let counted = |name, count: u32| format!("{count} {}", self.title(name, count != 1));
        match goal {
            Goal::Collect(color, count) => format!("collect {count} {}", color.name()),
            Goal::Clear(name) => format!("clear all {}", self.title(name, true)),
            Goal::Treasures => "clear all treasures".into(),
            Goal::Deliver(name, count) if self.element(name).is_some_and(|it| it.walks) => {
                format!("lead {} home", counted(name, count))
            }
            Goal::Deliver(name, count) => format!("deliver {}", counted(name, count)),
            Goal::Score(points) => format!("score {points}"),
            Goal::Break(name, count) if self.element(name).is_some_and(|it| it.role.is_piece()) => {
                format!("collect {}", counted(name, count))
            }
            Goal::Break(name, count) => format!("break {}", counted(name, count)),
            Goal::Cover(count) => format!("carpet {count} more cell{}", if count == 1 { "" } else { "s" }),
            Goal::Fire(name, count) => format!("fire {}", counted(name, count)),
        }
    }

    /// The large thing of this element that covers a cell.
    pub fn large_at(&self, cell: Cell, element: Name) -> Option<&Large> {
        self.large.iter().find(|large| large.item.element == element && large.area.contains(cell))
    }

    /// Adds a large thing, and names it in the tiles that it covers. It does not remove any that it overlaps.
    pub fn put_large(&mut self, area: Area, item: Item) {
        let Some(element) = self.element(item.element) else { return };
        for cell in area.cells() {
            if let Some(tile) = self.tiles.get_mut(cell) {
                tile.set_item(element.slot, Some(Item::new(item.element)));
            }
        }
        self.large.push(Large::new(area, item));
    }

    /// Every item that is painted, queued, dropped or left by the hazard, on any board. A large one comes for each cell
    /// and once more.
    pub fn given_items(&self) -> impl Iterator<Item = Item> {
        let first = (&self.tiles, &self.large, &self.queues, &self.drops, self.hazard);
        let later =
            self.later_boards.iter().map(|it| (&it.tiles, &it.large, &it.queues, &it.drops, it.hazard));
        let mut items = Vec::new();
        for (tiles, large, queues, drops, hazard) in [first].into_iter().chain(later) {
            for (_, tile) in tiles.iter() {
                items.extend(tile.items().map(|(_, item)| item));
            }
            items.extend(large.iter().map(|large| large.item));
            for things in queues.values() {
                items.extend(things.iter().filter_map(|thing| thing.item()));
            }
            items.extend(drops.iter().filter_map(|drop| drop.thing.item()));
            items.extend(hazard.and_then(|hazard| hazard.leaves?.item()));
        }
        items.into_iter()
    }

    /// The elements that a game of this level can ever hold, in the order of [`Level::elements`]: those that it
    /// gives, those that moves earn, and all that their effects make. What only a booster brings is left out.
    pub fn elements_in_play(&self) -> Vec<Arc<Element>> {
        self.in_play_with(&[])
    }

    /// As [`Level::elements_in_play`], with what the boosters bring.
    pub fn elements_in_play_with_boosters(&self) -> Vec<Arc<Element>> {
        self.in_play_with(&self.rules.boosters.iter().flat_map(Booster::items).collect::<Vec<_>>())
    }

    /// As [`Level::elements_in_play`], if `extra` were painted too.
    pub(in crate::match3) fn in_play_with(&self, extra: &[Item]) -> Vec<Arc<Element>> {
        let mut given = vec![PIECE];
        for item in self.given_items().chain(extra.iter().copied()) {
            if !given.contains(&item.element) {
                given.push(item.element);
            }
        }
        let in_play = self.with_all_made(given.clone());
        if in_play.len() <= Self::MAX_ELEMENTS {
            return in_play;
        }
        // Custom things have no limit of their own, so the engine plays them as what they act as.
        let is_goal = |name| self.goals.iter().any(|goal| goal.target() == Some(name));
        let built_in = |name| {
            if is_goal(name) { Some(name) } else { self.without_custom(Item::new(name).into()).element() }
        };
        self.with_all_made(given.into_iter().filter_map(built_in).collect())
    }

    fn with_all_made(&self, mut names: Vec<Name>) -> Vec<Arc<Element>> {
        names.extend(self.rules.earned_elements());
        let mut elements = self.elements();
        loop {
            let used: Vec<&Arc<Element>> =
                elements.iter().filter(|element| names.contains(&element.name)).collect();
            let has_special = |name| used.iter().any(|it| it.role == Role::Special && it.is_called(name));
            let combined =
                self.rules.combinations.iter().filter(|it| has_special(it.first) && has_special(it.second));
            let mut new = Vec::new();
            let mut add_made =
                |effect: &Effect| new.extend(effect.makes().into_iter().filter_map(Thing::element));
            used.iter().for_each(|it| it.all_effects().for_each(&mut add_made));
            combined.for_each(|it| it.effects.iter().for_each(&mut add_made));
            new.extend(used.iter().filter_map(|element| element.merges_into));
            new.retain(|name| !names.contains(name));
            if new.is_empty() {
                elements.retain(|element| names.contains(&element.name));
                return elements;
            }
            names.extend(new);
        }
    }
}
