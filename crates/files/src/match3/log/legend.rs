//! What the tokens of a log mean, by the game's ids and the rules in force.

use std::collections::HashMap;

use cluefall_core::ParseError;
use cluefall_core::match3::built_in::is_built_in;
use cluefall_core::match3::{Item, ItemColor, Level, Name, Slot, Thing};

use crate::game::{ElementKey, GameConfig};

/// What can follow the first character of a short token, which has up to three.
const TOKEN_ENDINGS: &str = "-|*12345rgbypocw";

/// Why a token cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum TokenError {
    #[error(transparent)]
    Thing(#[from] ParseError),
    #[error("`{0}` is a random piece, and a log shows real ones (an empty cell is `_`)")]
    Random(String),
    #[error("unknown token `{token}` in `{heading}`")]
    Layers { token: String, heading: String },
    #[error("`{token}` belongs in `{}`", BLOCKS[*slot as usize])]
    Misplaced { token: String, slot: Slot },
}

/// The block that shows each slot.
const BLOCKS: [&str; 3] = ["over", "board", "under"];

/// The level in force, and what a game's own ids stand for.
pub(super) struct Legend<'a> {
    game: &'a GameConfig,
    level: Level,
    /// The Game file's ids for the board.
    from_game: HashMap<&'a str, Thing>,
    /// The ids of `legend` statements, which override those.
    stated: HashMap<&'a str, Thing>,
}

impl<'a> Legend<'a> {
    pub(super) fn new(game: &'a GameConfig) -> Self {
        let level = Level::new(1, 1);
        Self { game, from_game: game.legend(&level).into_iter().collect(), level, stated: HashMap::new() }
    }

    pub(super) const fn level(&self) -> &Level {
        &self.level
    }

    pub(super) fn use_level(&mut self, level: Level) {
        self.from_game = self.game.legend(&level).into_iter().collect();
        self.level = level;
    }

    /// Makes an id stand for a token of the rules in force.
    pub(super) fn add(&mut self, id: &'a str, token: &str) -> Result<(), ParseError> {
        self.stated.insert(id, self.level.read_thing(token)?);
        Ok(())
    }

    fn with_id(&self, id: &str) -> Option<Thing> {
        self.stated.get(id).or_else(|| self.from_game.get(id)).copied()
    }

    /// A thing as a position has it, with a custom one as what it acts as. A timer is only what the log shows.
    fn as_played(&self, thing: Thing) -> Result<Thing, ParseError> {
        if self.level.thing_flaw(thing).is_some() {
            self.level.read_thing(&thing.to_string())?;
        }
        let is_large = self.level.element_of(thing).is_some_and(|element| element.large);
        let (false, Some(logged)) = (is_large, thing.item()) else { return Ok(thing) };
        let played = self.level.complete(self.level.without_custom(thing));
        Ok(played.item().map(|item| Item { timer: logged.timer, ..item }).into())
    }

    fn slot_of(&self, thing: Thing) -> Slot {
        self.level.element_of(thing).map_or(Slot::Middle, |element| element.slot)
    }

    /// Reads an id or a token of any slot.
    pub(super) fn thing(&self, token: &str) -> Result<Thing, TokenError> {
        Ok(self.as_played(self.with_id(token).map_or_else(|| self.level.read_thing(token), Ok)?)?)
    }

    /// Reads a token of the board, where a random colour is an error.
    pub(super) fn logged_thing(&self, token: &str) -> Result<Thing, TokenError> {
        let thing = self.thing(token)?;
        match self.slot_of(thing) {
            Slot::Middle if thing.item().is_some_and(|item| item.color == ItemColor::Random) => {
                Err(TokenError::Random(token.into()))
            }
            Slot::Middle => Ok(thing),
            slot => Err(TokenError::Misplaced { token: token.into(), slot }),
        }
    }

    /// Reads a token of `under` or `over`.
    pub(super) fn item_in(&self, slot: Slot, token: &str) -> Result<Option<Item>, TokenError> {
        let stated = self.stated.get(token).copied().filter(|&thing| self.slot_of(thing) == slot);
        let from_game = || match self.game.element_with_id(&self.level, BLOCKS[slot as usize], token)? {
            ElementKey::Thing(thing) => Some(thing),
            _ => None,
        };
        let thing = match stated.or_else(from_game) {
            Some(thing) => self.as_played(thing)?,
            None if [".", "0", &self.game.blank].contains(&token) => return Ok(None),
            None => self.thing(token)?,
        };
        match self.slot_of(thing) {
            own if own == slot => Ok(thing.item()),
            slot => Err(TokenError::Misplaced { token: token.into(), slot }),
        }
    }

    /// Reads a token of `jelly` or `locks`, which is the number of layers of their element.
    pub(super) fn layers(
        &self,
        token: &str,
        element: Name,
        heading: &str,
    ) -> Result<Option<Item>, TokenError> {
        let count = if token == "." { Some(0) } else { token.parse().ok() };
        let item = count.map(|count| Item::new(element).with_layers(count));
        let item = item.filter(|&item| self.level.thing_flaw(item.into()).is_none());
        let item = item.ok_or_else(|| TokenError::Layers { token: token.into(), heading: heading.into() })?;
        Ok(self.level.complete(item.into()).item().filter(|_| item.layers > 0))
    }

    /// The things of the board whose longer ids, short tokens or names start with a token.
    pub(super) fn things_starting_with(&self, token: &str) -> Vec<Thing> {
        let ids = self.stated.keys().chain(self.from_game.keys()).map(|&id| id.to_owned());
        let mut longer: Vec<String> = ids.collect();
        if self.with_id(token).is_none() {
            let with_one_more =
                |start: &str| Vec::from_iter(TOKEN_ENDINGS.chars().map(|end| format!("{start}{end}")));
            for start in with_one_more(token) {
                longer.extend(with_one_more(&start));
                longer.push(start);
            }
            let own = self.level.rules.elements.iter().filter(|it| !is_built_in(it.name));
            longer.extend(own.map(|element| element.name.to_string()));
        }
        longer.retain(|other| other.starts_with(token) && other != token);
        longer.sort();
        longer.iter().filter_map(|token| self.logged_thing(token).ok()).collect()
    }
}
