//! The contents of a Game file, in RON or inside a JSON export, and their validation.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use cluefall_core::Cell;
use cluefall_core::match3::{Custom, Goal, Item, Level, Name, Thing};

use super::declaration::PropertyDeclaration;
use super::element_key::ElementKey;
use super::mechanics::{self, MECHANICS, mechanic_of};
use crate::error::{FieldError, suggest};
use crate::format_1::lowest_format;

/// How a studio's game differs from Cluefall's. The default differs in nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameConfig {
    /// The title that people see; may be empty.
    pub name: String,
    /// The id that stands for nothing in the grid of a layer other than the board, as an empty cell does.
    pub blank: String,
    /// The game's id, name and picture for things that are built in, or elements of its rules.
    pub things: Vec<(ElementKey, Appearance)>,
    /// The things that only this game has.
    pub custom: Vec<CustomThing>,
    /// The [`MECHANICS`] that the game lacks, and the names of elements that it does not use.
    pub hidden: Vec<String>,
    /// The properties that a level can have.
    pub level_properties: Vec<PropertyDeclaration>,
    /// The properties that a cell can have.
    pub cell_properties: Vec<PropertyDeclaration>,
}

/// A game's own id, name and picture for a thing. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    /// The id in the game's own files and logs.
    pub id: String,
    /// What its designers call it.
    pub name: String,
    /// A PNG file, from the Game file's folder.
    pub picture: String,
}

/// A thing that only one game has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CustomThing {
    /// Its token, and what it plays as.
    pub thing: Custom,
    /// Its id, name and picture.
    pub appearance: Appearance,
}

impl CustomThing {
    /// Makes a custom thing with no id, name or picture.
    pub fn new(thing: Custom) -> Self {
        Self { thing, appearance: Appearance::default() }
    }

    /// Its name, or else its token.
    pub fn title(&self) -> &str {
        if self.appearance.name.is_empty() { &self.thing.token } else { &self.appearance.name }
    }
}

impl GameConfig {
    /// Whether `things` or `hidden` has an entry for an element.
    pub fn names_element(&self, name: Name) -> bool {
        let is_for_it =
            |key: ElementKey| matches!(key, ElementKey::Thing(thing) if thing.element() == Some(name));
        self.things.iter().any(|&(key, _)| is_for_it(key)) || self.hidden.iter().any(|it| it == name.as_str())
    }

    /// Gives an element's entries to its new name. With `keeps_old`, other rules still use the old name, which keeps
    /// its entries too, and alone keeps the ids, since no two things may share one.
    pub fn rename_element(&mut self, old: Name, new: Name, keeps_old: bool) {
        let mut copies = Vec::new();
        for (key, appearance) in &mut self.things {
            let ElementKey::Thing(Thing::Item(item)) = *key else { continue };
            let renamed = Item { element: new, ..item }.into();
            if item.element == old && keeps_old {
                copies.push((renamed, Appearance { id: String::new(), ..appearance.clone() }));
            } else if item.element == old {
                *key = renamed;
            }
        }
        self.things.extend(copies);
        if self.hidden.iter().any(|it| it == old.as_str()) {
            self.hidden.retain(|it| keeps_old || it != old.as_str());
            self.hidden.push(new.into());
        }
    }

    /// Returns the game's id, name and picture for a thing: those of the closest key that
    /// [serves](ElementKey::serves) it, or else those of the custom thing with its element's name.
    pub fn appearance(&self, key: ElementKey) -> Option<&Appearance> {
        let serving = self.things.iter().filter(|(known, _)| known.serves(key));
        let closest = serving.min_by_key(|(known, _)| (*known != key, Reverse(known.detail())));
        let custom = || Some(&self.custom_thing_named(key.item()?.element)?.appearance);
        closest.map(|(_, appearance)| appearance).or_else(custom)
    }

    /// The entry of exactly this key, or of the custom thing that it names. It is added if there is none.
    pub fn appearance_mut(&mut self, key: ElementKey) -> &mut Appearance {
        let is_custom = |it: &CustomThing| {
            key.element().is_some_and(|name| Custom::name_for(&it.thing.token) == Some(name))
        };
        match (self.things.iter().position(|(own, _)| *own == key), self.custom.iter().position(is_custom)) {
            (Some(index), _) => &mut self.things[index].1,
            (None, Some(index)) => &mut self.custom[index].appearance,
            (None, None) => &mut self.things.push_mut((key, Appearance::default())).1,
        }
    }

    /// The game's id for a thing; empty if it has none.
    pub fn id_of(&self, key: ElementKey) -> &str {
        self.appearance(key).map_or("", |appearance| &appearance.id)
    }

    /// The game's name for a thing, if it has one.
    pub fn own_name(&self, key: ElementKey) -> Option<&str> {
        self.appearance(key).map(|appearance| appearance.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The game's name for a thing of a level, or else ours.
    pub fn name_of(&self, key: ElementKey, level: &Level) -> String {
        if let ElementKey::Thing(thing) = key
            && let Some(Custom { token, .. }) = level.custom_of(thing)
        {
            return self.custom_thing(token).map_or(token.as_str(), CustomThing::title).into();
        }
        self.own_name(key).map_or_else(|| key.name(level), Into::into)
    }

    /// The name of what a cell has on each layer, its thing first.
    pub fn names_at(&self, level: &Level, cell: Cell) -> Vec<String> {
        ElementKey::all_at(level, cell).into_iter().map(|key| self.name_of(key, level)).collect()
    }

    /// The game's name for what a goal asks for, if it has one.
    pub fn goal_target_name(&self, goal: Goal) -> Option<&str> {
        let own = || ElementKey::targets_of(goal).into_iter().find_map(|key| self.own_name(key));
        self.custom_thing_for_goal(goal).map(CustomThing::title).or_else(own)
    }

    /// Returns the custom thing that a goal refers to: the one that it names, or else the only one that acts as the
    /// goal's blocker, if the game hides that blocker.
    pub fn custom_thing_for_goal(&self, goal: Goal) -> Option<&CustomThing> {
        self.custom_thing_named(goal.target()?).or_else(|| {
            let (Goal::Clear(name) | Goal::Break(name, _)) = goal else { return None };
            let mut stand_ins = self.custom.iter().filter(|it| it.thing.acts_as.element() == Some(name));
            stand_ins.next().filter(|_| self.hides_element(name) && stand_ins.next().is_none())
        })
    }

    /// The game's own thing whose element has a name.
    pub fn custom_thing_named(&self, name: Name) -> Option<&CustomThing> {
        self.custom.iter().find(|custom| Custom::name_for(&custom.thing.token) == Some(name))
    }

    /// The game's own thing that has a token.
    pub fn custom_thing(&self, token: &str) -> Option<&CustomThing> {
        self.custom.iter().find(|custom| custom.thing.token == token)
    }

    /// The entry of `things` that has an id on one of the [`LAYERS`](super::LAYERS), if the level can have it.
    pub fn element_with_id(&self, level: &Level, layer: &str, id: &str) -> Option<ElementKey> {
        let mut with_id = self.things.iter().filter(|(_, appearance)| !id.is_empty() && appearance.id == id);
        with_id.find(|(key, _)| key.known_layer(level) == Some(layer)).map(|&(key, _)| key)
    }

    /// Whether the game hides an element, by its name or by the mechanic that it belongs to.
    pub fn hides_element(&self, name: Name) -> bool {
        self.hides(name.as_str()) || mechanic_of(name).is_some_and(|mechanic| self.hides(mechanic))
    }

    /// Returns why the ids are ambiguous under a level's rules, if they are. Only those say which layer each of their
    /// own elements is on.
    pub fn id_clash(&self, level: &Level) -> Option<String> {
        self.validate_things(level).err().map(|error| error.message)
    }

    /// Whether the game lacks one of the [`MECHANICS`].
    pub fn hides(&self, mechanic: &str) -> bool {
        self.hidden.iter().any(|hidden| hidden == mechanic)
    }

    /// Every thing's appearance, those of built-in things first.
    pub fn appearances_mut(&mut self) -> impl Iterator<Item = &mut Appearance> {
        let built_in = self.things.iter_mut().map(|(_, appearance)| appearance);
        built_in.chain(self.custom.iter_mut().map(|custom| &mut custom.appearance))
    }

    /// Returns the first reason why a Game file with these contents would not load.
    pub fn flaw(&self) -> Option<String> {
        self.validate().err().map(|error| error.message)
    }

    /// Returns each id of a level's board layer, with the thing that it plays as.
    pub(crate) fn legend(&self, level: &Level) -> Vec<(&str, Thing)> {
        let listed = self.things.iter().filter_map(|(key, appearance)| match *key {
            ElementKey::Thing(thing) if key.known_layer(level) == Some("board") => {
                Some((appearance.id.as_str(), thing))
            }
            _ => None,
        });
        let custom = self.custom.iter().map(|CustomThing { thing, appearance }| {
            let defined = Custom::name_for(&thing.token).filter(|&name| level.rules.element(name).is_some());
            (appearance.id.as_str(), defined.map_or(thing.acts_as, |name| Item::new(name).into()))
        });
        listed.chain(custom).filter(|(id, _)| !id.is_empty()).collect()
    }

    /// The oldest format that holds it.
    pub(crate) fn lowest_format(&self) -> u8 {
        lowest_format(
            self.things.iter().all(|(key, _)| key.is_in_format_1())
                && self.hidden.iter().all(|word| mechanics::is_in_format_1(word)),
        )
    }

    /// Returns the first invalid entry, as an error with the path `field/index`.
    pub(crate) fn validate(&self) -> Result<(), FieldError> {
        self.validate_things(&Level::new(1, 1))?;
        let is_name = |word: &str| word.parse::<Name>().is_ok_and(|name| name.as_str() == word);
        if let Some(index) =
            self.hidden.iter().position(|word| !MECHANICS.contains(&word.as_str()) && !is_name(word))
        {
            let name = &self.hidden[index];
            let message = format!("`{name}` is no mechanic");
            return Err(FieldError::new(format!("hidden/{index}"), message, suggest(name, MECHANICS)));
        }
        validate_properties("level_properties", &self.level_properties)?;
        validate_properties("cell_properties", &self.cell_properties)
    }

    fn validate_things(&self, level: &Level) -> Result<(), FieldError> {
        let built_in = self.things.iter().enumerate();
        let built_in = built_in.map(|(index, (key, appearance))| {
            ("things", index, key.known_layer(level), key.to_string(), appearance)
        });
        let custom = self.custom.iter().enumerate();
        let custom = custom
            .map(|(index, it)| ("custom", index, Some("board"), it.thing.token.clone(), &it.appearance));
        let mut keys = HashSet::new();
        let mut owners = HashMap::new();
        for (field, index, layer, key, Appearance { id, .. }) in built_in.chain(custom) {
            let invalid =
                |message: String, help: &str| Err(FieldError::new(format!("{field}/{index}"), message, help));
            if field == "custom"
                && let Some(flaw) = self.custom[index].thing.flaw()
            {
                return invalid(flaw, r#"write it like `"clam": (acts_as: "x2")`"#);
            } else if !keys.insert((field, key.clone())) {
                return invalid(format!("`{key}` is there twice"), "keep one of the two");
            } else if id.is_empty() {
                continue;
            } else if id.contains(char::is_whitespace) {
                return invalid(format!("the id of `{key}` has a space in it"), "take it out");
            } else if layer.is_none() {
                continue;
            } else if layer != Some("board") && *id == self.blank {
                let message = format!("the id `{id}` stands for `{key}`, and as `blank` for nothing");
                return invalid(message, "change one of the two");
            } else if let Some(owner) = owners.insert((layer, id), key.clone()) {
                let message = format!("`{owner}` and `{key}` have the same id, `{id}`");
                return invalid(message, "give each thing of a layer its own id");
            }
        }
        Ok(())
    }
}

fn validate_properties(field: &str, declarations: &[PropertyDeclaration]) -> Result<(), FieldError> {
    let mut names = HashSet::new();
    for (index, declaration) in declarations.iter().enumerate() {
        let is_repeat = !names.insert(&declaration.name);
        let repeat = || is_repeat.then(|| format!("the property `{}` is there twice", declaration.name));
        if let Some(message) = declaration.flaw().or_else(repeat) {
            let help = r#"write it like `"sky": (kind: Choice, options: ["day", "night"], default: "day")`"#;
            return Err(FieldError::new(format!("{field}/{index}"), message, help));
        }
    }
    Ok(())
}
