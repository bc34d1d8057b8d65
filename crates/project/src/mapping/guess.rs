//! Guesses from words what an id or a picture's name stands for.

use cluefall_core::match3::{Color, Item, ItemColor, Level, Thing};
use cluefall_files::game::{ElementKey, GameConfig};

use super::marks::Mark;

/// How far a guess may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuessStyle {
    /// Only Cluefall's own names. Such a guess is used without asking.
    OwnNames,
    /// Other games' usual words too. Such a guess is shown to the user first.
    UsualWords,
}

/// Words that say nothing about which thing it is.
const FILLERS: &[&str] = &[
    "item",
    "tile",
    "gem",
    "candy",
    "piece",
    "block",
    "cube",
    "sprite",
    "icon",
    "img",
    "type",
    "none",
    "positions",
];

/// Other games' words, each with our token.
const USUAL_WORDS: &[(&[&str], &str)] = &[
    (&["void", "gap", "disabled", "inactive", "off"], "#"),
    (&["rand", "any", "normal", "regular", "floor", "ground"], "."),
    (&["horizontal", "horizontalstriped", "stripedhorizontal", "hrocket", "hro", "row"], "row_line"),
    (&["vertical", "verticalstriped", "stripedvertical", "vrocket", "vro", "column"], "column_line"),
    (&["wrapped", "tnt", "dynamite"], "bomb"),
    (&["colorbomb", "colourbomb", "multicolor", "disco", "discoball", "lightball"], "rainbow"),
    (&["propeller", "plane", "fish"], "flyer"),
    (&["box", "wood"], "crate"),
    (&["rock"], "stone"),
    (&["cage", "locked"], "lock"),
    (&["grass"], "jelly"),
    (&["chocolate", "choco"], "vine"),
    (&["cherry", "collectible", "collectable"], "ingredient"),
    (&["spawn", "generator", "emitter"], "spawner"),
    (&["sink", "collectiblecheck", "collector"], "exit"),
    (&["board", "grid"], "cell"),
];

/// The words and numbers of a name, in lower case: `BlueItem_02` has `blue`, `item` and `02`.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in name.chars() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == c.is_numeric()
            && !(c.is_uppercase() && last.is_lowercase());
        match words.last_mut().filter(|_| goes_on) {
            _ if !c.is_alphanumeric() => {}
            Some(word) => word.extend(c.to_lowercase()),
            None => words.push(c.to_lowercase().collect()),
        }
        last = c;
    }
    words
}

/// The meaning that a name has by all its words, in a level's tokens. A number in it is the layers.
pub(crate) fn guess_meaning(name: &str, level: &Level, style: GuessStyle) -> Option<String> {
    // Single letters mean too many things: `X` is as often a hole as a crate.
    if ["#", ".", "r", "g", "b", "y"].contains(&name) {
        return Some(name.into());
    }
    let mut words = words_of(name);
    let whole = words.join("_");
    words.retain(|word| !FILLERS.contains(&word.as_str()) || style == GuessStyle::OwnNames);
    let color = Color::ALL.into_iter().find(|color| words.iter().any(|word| word == color.name()));
    let layers = words.iter().find_map(|word| word.parse::<u8>().ok());
    words.retain(|word| {
        color.is_none_or(|it| it.name() != word) && word.parse().ok().is_none_or(|it| layers != Some(it))
    });
    let rest = words.concat();
    let is_called =
        |name: &str| [name.replace(['_', ' '], ""), name.replace(['_', ' '], "") + "s"].contains(&rest);
    let usual = USUAL_WORDS.iter().find(|(words, _)| words.iter().any(|word| is_called(word)));
    let usual = usual.map(|&(_, token)| token).filter(|_| style == GuessStyle::UsualWords);
    let is_meant = |element: &&std::sync::Arc<cluefall_core::match3::Element>| {
        is_called(element.name.as_str())
            || is_called(&element.shown_title())
            || element.name.as_str() == whole
    };
    let elements = level.elements();
    let element =
        elements.iter().find(is_meant).or_else(|| elements.iter().find(|it| Some(it.name.as_str()) == usual));
    let Some(element) = element else {
        let own =
            [("hole", "#"), ("random", "."), ("empty", "_")].into_iter().find(|(word, _)| is_called(word));
        let marks = [
            "carpet",
            "spawner",
            "exit",
            "treasure",
            "cell",
            "flow_up",
            "flow_down",
            "flow_left",
            "flow_right",
        ];
        let token = own.map(|(_, token)| token).or(marks.into_iter().find(|it| is_called(it))).or(usual);
        return match color {
            Some(color) => (rest.is_empty() && layers.is_none()).then(|| color.letter().into()),
            None => token.filter(|_| layers.is_none_or(|it| it == 1)).map(Into::into),
        };
    };
    let mut item = Item::new(element.name).with_color(ItemColor::from(color));
    if let Some(layers) = layers.filter(|&it| it > 1 || element.most_layers() > 1) {
        item.layers = layers;
    }
    let is_bare_special = color.is_none()
        && level.rules.colored_specials
        && element.role == cluefall_core::match3::Role::Special;
    if is_bare_special && element.color.allows_color() {
        item.color = ItemColor::Random;
    }
    let thing = Thing::from(item);
    let token = || {
        if level.custom_of(thing).is_some() {
            level.token(thing)
        } else {
            Mark::of_thing(level, thing).to_string()
        }
    };
    (level.thing_flaw(thing).is_none() && layers != Some(0)).then(token)
}

/// The thing that a picture's file is named for: by the game's own name or id, or else by its words.
pub(crate) fn match_picture(stem: &str, level: &Level, game: &GameConfig) -> Option<ElementKey> {
    let plain = |name: &str| {
        Vec::from_iter(words_of(name).into_iter().filter(|it| !FILLERS.contains(&it.as_str()))).concat()
    };
    let is_named = |name: &String| !plain(name).is_empty() && plain(name) == plain(stem);
    let own = game
        .things
        .iter()
        .find(|(_, it)| is_named(&it.name))
        .or_else(|| game.things.iter().find(|(_, it)| is_named(&it.id)));
    let custom = || {
        let custom = game
            .custom
            .iter()
            .find(|it| [&it.appearance.name, &it.appearance.id, &it.thing.token].into_iter().any(is_named));
        custom?.thing.token.parse().ok()
    };
    let guessed = || {
        let key = guess_meaning(stem, level, GuessStyle::UsualWords)?.parse().ok();
        key.filter(|&key| match key {
            ElementKey::Thing(thing) => {
                !matches!(thing, Thing::Hole | Thing::Empty | Thing::Random)
                    && level.thing_flaw(thing).is_none()
            }
            _ => true,
        })
    };
    own.map(|&(key, _)| key).or_else(custom).or_else(guessed)
}
