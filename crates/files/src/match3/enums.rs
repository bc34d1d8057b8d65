//! The enums of a level's file, and how they are spelled. Their variants' names are part of the format.

use cluefall_core::match3::built_in::{INGREDIENT, is_built_in};
use cluefall_core::match3::{self as model, Color, Item, Level, Name};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::names::unknown_element_help;
use super::tokens::TokenReader;
use crate::ReadError;
use crate::error::nearest;
use crate::ron_file::RonPlace;
use crate::ron_file::write::{quoted, spelling};

/// What `Clear` calls the treasures, which are no element.
const TREASURE: &str = "Treasure";

/// The field `limit`.
#[derive(Clone, Copy, Deserialize)]
pub(super) enum Limit {
    Moves(u32),
    Seconds(u32),
}

impl From<Limit> for model::Limit {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Moves(moves) => Self::Moves(moves),
            Limit::Seconds(seconds) => Self::Seconds(seconds),
        }
    }
}

pub(super) fn limit_text(limit: model::Limit) -> String {
    match limit {
        model::Limit::Moves(moves) => format!("Moves({moves})"),
        model::Limit::Seconds(seconds) => format!("Seconds({seconds})"),
    }
}

/// An entry of `goals`. An element's name may be bare or in quotes, so it is read afterwards, from its text.
#[derive(Clone, Copy, Deserialize)]
pub(super) enum Goal {
    Collect(Color, u32),
    Clear(IgnoredAny),
    Deliver(IgnoredAny, #[serde(default)] Option<u32>),
    Score(u32),
    Break(IgnoredAny, u32),
    Cover(u32),
    Fire(IgnoredAny, u32),
}

impl Goal {
    /// Converts the goal at `place`, and declares any custom thing that it names.
    pub(super) fn read(
        self,
        level: &mut Level,
        tokens: &TokenReader<'_>,
        place: RonPlace<'_>,
    ) -> Result<model::Goal, ReadError> {
        let first = place.entry(0);
        let mut target = || target(level, tokens, first);
        Ok(match self {
            Self::Collect(color, count) => model::Goal::Collect(color, count),
            Self::Clear(_) if first.head() == TREASURE => model::Goal::Treasures,
            Self::Clear(_) => match target() {
                Err(_) if first.head().eq_ignore_ascii_case(&quoted(TREASURE)) => model::Goal::Treasures,
                name => model::Goal::Clear(name?),
            },
            Self::Deliver(_, Some(count)) => model::Goal::Deliver(target()?, count),
            Self::Deliver(_, None) => {
                let count = ron::from_str(first.head()).map_err(|_| {
                    let help = r#"write `Deliver(3)` for ingredients, or `Deliver("acorn", 3)`"#;
                    first.error("`Deliver` needs a whole number", help)
                })?;
                model::Goal::Deliver(INGREDIENT, count)
            }
            Self::Score(points) => model::Goal::Score(points),
            Self::Break(_, count) => model::Goal::Break(target()?, count),
            Self::Cover(count) => model::Goal::Cover(count),
            Self::Fire(_, count) => model::Goal::Fire(target()?, count),
        })
    }
}

/// Reads the element or the group that a goal names.
fn target(level: &mut Level, tokens: &TokenReader<'_>, place: RonPlace<'_>) -> Result<Name, ReadError> {
    let in_quotes = ron::from_str::<String>(place.head()).ok();
    let word = in_quotes.as_deref().unwrap_or(place.head());
    let name = word.parse::<Name>().ok().filter(|_| place.entries().next().is_none()).ok_or_else(|| {
        place.error(
            "expected the name of an element",
            r#"write it like `Clear(Jelly)` or `Break("gourd", 20)`"#,
        )
    })?;
    // A bare name is the built-in element's, even where a custom thing has it as a token.
    if in_quotes.is_none() && is_built_in(name) {
        return Ok(name);
    }
    if let Some(custom) = tokens.declare_custom(level, name.as_str(), place)? {
        return Ok(custom);
    }
    if level.rules.elements_called(name).next().is_some() {
        return Ok(name);
    }
    let mut known: Vec<String> = level.rules.elements.iter().map(|it| target_text(level, it.name)).collect();
    known.push(TREASURE.into());
    let known: Vec<&str> = known.iter().map(String::as_str).filter(|it| !it.starts_with('"')).collect();
    let help = match nearest(word, &known) {
        Some(TREASURE) => "only `Clear(Treasure)` names the treasures".into(),
        Some(built_in) if model::Rules::library().element(name).is_none() => {
            format!("did you mean `{built_in}`?")
        }
        _ => unknown_element_help(name, &level.rules.elements)
            .unwrap_or_else(|| "name an element of the level's rules".into()),
    };
    Err(place.error(format!("unknown name `{word}`"), help))
}

/// A built-in element's name bare, and any other in quotes.
fn target_text(level: &Level, name: Name) -> String {
    if is_built_in(name) {
        let (first, rest) = name.as_str().split_at(1);
        return first.to_ascii_uppercase() + rest;
    }
    quoted(level.custom_of(Item::new(name).into()).map_or(name.as_str(), |custom| &custom.token))
}

pub(super) fn goal_text(level: &Level, goal: model::Goal) -> String {
    let target = |name| target_text(level, name);
    match goal {
        model::Goal::Collect(color, count) => format!("Collect({}, {count})", spelling(&color)),
        model::Goal::Clear(name) => format!("Clear({})", target(name)),
        model::Goal::Treasures => format!("Clear({TREASURE})"),
        model::Goal::Deliver(INGREDIENT, count) => format!("Deliver({count})"),
        model::Goal::Deliver(name, count) => format!("Deliver({}, {count})", target(name)),
        model::Goal::Score(points) => format!("Score({points})"),
        model::Goal::Break(name, count) => format!("Break({}, {count})", target(name)),
        model::Goal::Cover(count) => format!("Cover({count})"),
        model::Goal::Fire(name, count) => format!("Fire({}, {count})", target(name)),
    }
}
