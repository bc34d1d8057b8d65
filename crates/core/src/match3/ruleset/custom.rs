//! Custom things: stand-ins for a studio's own things, which play as built-in ones.

use super::built_in::{self, PIECE};
use super::token::read_short;
use super::{ColorRule, Element, Item, ItemColor, Name, Rules, Thing};

/// A thing of a studio's game that is declared only by what it acts as. It is an element that extends that thing's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Custom {
    /// The token for it in a level's file.
    pub token: String,
    /// The built-in thing that it plays as.
    pub acts_as: Thing,
}

/// Returns why a thing is not a built-in one that `classic` allows, if it is not.
fn built_in_flaw(thing: Thing) -> Option<String> {
    let item = thing.item()?;
    match built_in::classic().element(item.element) {
        Some(element) if read_short(thing.to_string().as_bytes()).is_some() => element.item_flaw(item),
        _ => Some(format!("`{thing}` is not a built-in token")),
    }
}

impl Custom {
    /// A thing with this token, which plays as `acts_as`.
    pub fn new(token: impl Into<String>, acts_as: Thing) -> Self {
        Self { token: token.into(), acts_as }
    }

    /// Whether a word can be a custom token: up to 12 of `a-z`, `0-9` and `_`, starting with a letter, and not built
    /// in.
    pub fn is_token(word: &str) -> bool {
        word.len() <= 12
            && word.parse::<Name>().is_ok_and(|name| name.as_str() == word)
            && read_short(word.as_bytes()).is_none_or(|thing| built_in_flaw(thing).is_some())
    }

    /// The name of the element for a token. It is the token, with `_own` after it where that means something else.
    pub fn name_for(token: &str) -> Option<Name> {
        let name: Name = token.parse().ok().filter(|_| Self::is_token(token))?;
        if built_in::is_built_in(name) || read_short(token.as_bytes()).is_some() {
            return format!("{token}_own").parse().ok();
        }
        Some(name)
    }

    /// Returns why this custom thing is invalid, if it is.
    pub fn flaw(&self) -> Option<String> {
        let Self { token, acts_as } = self;
        if !Self::is_token(token) {
            return Some(format!(
                "`{token}` cannot be a token, which is up to 12 of a-z, 0-9 and _, starts with a letter, and is not built in"
            ));
        }
        match acts_as.element().and_then(|name| built_in::classic().element(name)) {
            None if *acts_as == Thing::Hole => Some(format!("`{token}` cannot act as a hole")),
            Some(element) if element.large => {
                Some(format!("`{token}` cannot act as a {}", element.shown_title()))
            }
            _ => built_in_flaw(*acts_as).map(|flaw| format!("`{token}`: {flaw}")),
        }
    }

    /// Its element: that of what it acts as, which it also counts as, with that thing's layers and colour.
    pub(in crate::match3) fn element(&self, name: Name, rules: &Rules) -> Option<Element> {
        let item = self.acts_as.item().unwrap_or(Item::new(PIECE));
        let base = rules.element(item.element)?;
        let mut element =
            Element { name, extends: Some(base.name), title: self.token.clone(), ..(**base).clone() };
        element.plural.clear();
        element.counts_as.push(base.name);
        element.max_layers = base.most_layers();
        element.layers = if item.layers == 0 { base.layers } else { item.layers };
        element.color = match item.color {
            ItemColor::Random => ColorRule::Random,
            ItemColor::Of(color) => ColorRule::Fixed(color),
            ItemColor::None | ItemColor::Each(_) => base.color,
        };
        Some(element)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_that_means_something_else_gets_a_name_of_its_own() {
        let names = ["clam", "stone", "line", "x6", "x5", "Clam"]
            .map(|token| Custom::name_for(token).map(String::from));
        let expected = [Some("clam"), Some("stone_own"), Some("line_own"), Some("x6_own"), None, None];
        assert_eq!(names.each_ref().map(Option::as_deref), expected);
    }
}
