//! Reads and writes a level's tokens, which mean what its rules and its custom things say.

use std::collections::BTreeMap;

use cluefall_core::match3::{Custom, Item, Level, Name, Thing};

use super::names::unknown_element_help;
use crate::ReadError;
use crate::ron_file::RonPlace;

/// Reads tokens, and declares each custom thing in the level when it first comes.
pub(super) struct TokenReader<'a> {
    /// The level's own `custom`.
    pub declared: BTreeMap<String, Thing>,
    /// The Game file's, which override those.
    pub acts_as: &'a dyn Fn(&str) -> Option<Thing>,
}

impl TokenReader<'_> {
    /// If a word in lower case is the token or the name of a custom thing, declares that and returns its name.
    pub(super) fn declare_custom(
        &self,
        level: &mut Level,
        word: &str,
        place: RonPlace<'_>,
    ) -> Result<Option<Name>, ReadError> {
        let custom = |token: &str| {
            let name = Custom::name_for(token).filter(|&name| level.rules.element(name).is_none())?;
            let acts_as = (self.acts_as)(token).or_else(|| self.declared.get(token).copied())?;
            Some((name, Custom::new(token, acts_as)))
        };
        let by_name = || custom(word.strip_suffix("_own")?).filter(|(name, _)| name.as_str() == word);
        let Some((name, custom)) = custom(word).or_else(by_name) else { return Ok(None) };
        if let Some(other) = level.customs.get(&name).filter(|other| other.token != custom.token) {
            let cause = format!("`{}` and `{}` would both be called `{name}`", other.token, custom.token);
            return Err(place.error(cause, "give one of them another token"));
        }
        level.add_custom(custom);
        Ok(Some(name))
    }

    /// Reads the token of anything, a custom thing included.
    pub(super) fn thing(
        &self,
        level: &mut Level,
        token: &str,
        place: RonPlace<'_>,
    ) -> Result<Thing, ReadError> {
        let token = token.trim();
        let lower_case = token.to_ascii_lowercase();
        let word = lower_case.split(':').next().unwrap_or_default();
        if word == lower_case {
            if let Some(name) = self.declare_custom(level, word, place)? {
                return Ok(Item::new(name).into());
            }
        } else if Custom::name_for(word).is_none_or(|name| name.as_str() == word) {
            self.declare_custom(level, word, place)?;
        }
        defined_thing(level, token, place)
    }
}

/// Reads the token of a thing whose element the level has.
pub(super) fn defined_thing(level: &Level, token: &str, place: RonPlace<'_>) -> Result<Thing, ReadError> {
    let thing: Thing = place.parse(token)?;
    let (Some(flaw), Some(name)) = (level.thing_flaw(thing), thing.element()) else { return Ok(thing) };
    if level.element(name).is_some() {
        return Err(
            place.error(format!("`{token}`: {flaw}"), "change the token, or its element in the rules")
        );
    }
    let usual_help = flaw.rsplit_once(": ").map_or("", |(_, help)| help);
    let help = unknown_element_help(name, &level.elements()).unwrap_or_else(|| usual_help.into());
    Err(place.error(format!("unknown token `{token}`"), help))
}

/// The token that [`TokenReader::thing`] reads as this thing.
pub(super) fn token_of(level: &Level, thing: Thing) -> String {
    let token = level.token(thing);
    let is_taken = level.custom_of(thing).is_none() && level.customs.values().any(|it| it.token == token);
    if is_taken { level.token(level.complete(thing)) } else { token }
}
