//! Reads and writes the tokens of things.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::built_in::{SHORT_TOKENS, ShortToken};
use super::{Color, ColorSet, Item, ItemColor, Name, Thing};
use crate::ParseError;

/// Splits off the number that `text` starts with. Returns `None` if it is too large.
fn split_number(text: &[u8]) -> Option<(Option<u8>, &[u8])> {
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = if digits.is_empty() { None } else { Some(str::from_utf8(digits).ok()?.parse().ok()?) };
    Some((number, rest))
}

fn read_color(letters: &[u8]) -> Option<ItemColor> {
    if letters == b"." {
        return Some(ItemColor::Random);
    }
    let colors: ColorSet = letters.iter().map(|&letter| Color::from_letter(letter)).collect::<Option<_>>()?;
    (usize::from(colors.len()) == letters.len()).then(|| colors.into())
}

fn color_letters(color: ItemColor) -> String {
    if color == ItemColor::Random { ".".into() } else { color.colors().iter().map(Color::letter).collect() }
}

/// Reads a hole, an empty cell, a plain piece, or a built-in element's short token.
pub(super) fn read_short(token: &[u8]) -> Option<Thing> {
    match *token {
        [b'#'] => return Some(Thing::Hole),
        [b'_'] => return Some(Thing::Empty),
        [b'.'] => return Some(Thing::Random),
        [letter] if Color::from_letter(letter).is_some() => {
            return Color::from_letter(letter).map(Thing::Piece);
        }
        _ => {}
    }
    SHORT_TOKENS.iter().find_map(|&(element, form)| {
        let item = Item::new(element);
        Some(Thing::Item(match (form, token) {
            (ShortToken::Alone(sign), &[only]) if only == sign => item,
            (ShortToken::AfterColor(sign), [color @ .., last]) if *last == sign && color.len() <= 1 => {
                item.with_color(read_color(color)?)
            }
            (ShortToken::BeforeLayers(sign), [first, rest @ ..]) if *first == sign => {
                let (layers, color) = split_number(rest)?;
                if layers == Some(0) || color.len() > 1 || color == b"." {
                    return None;
                }
                item.with_layers(layers.unwrap_or(1)).with_color(read_color(color)?)
            }
            _ => return None,
        }))
    })
}

fn read_long(token: &str) -> Option<Thing> {
    let (name, details) = token.split_once(':').unwrap_or((token, ""));
    let (layers, rest) = split_number(details.as_bytes())?;
    let (color, timer) = rest.split_at(rest.iter().position(|&byte| byte == b't').unwrap_or(rest.len()));
    let timer = match timer.split_first().map(|(_, digits)| split_number(digits)) {
        None => None,
        Some(Some((Some(moves), []))) => Some(moves),
        Some(_) => return None,
    };
    if layers == Some(0) || token.ends_with(':') || name.trim() != name {
        return None;
    }
    let element: Name = name.parse().ok()?;
    Some(Item { element, layers: layers.unwrap_or(0), color: read_color(color)?, timer }.into())
}

fn short_token(item: Item) -> Option<String> {
    let &(_, form) = SHORT_TOKENS.iter().find(|(element, _)| *element == item.element)?;
    let color = color_letters(item.color);
    let token = match form {
        ShortToken::Alone(sign) => char::from(sign).into(),
        ShortToken::AfterColor(sign) => format!("{color}{}", char::from(sign)),
        ShortToken::BeforeLayers(sign) => format!("{}{}{color}", char::from(sign), item.layers),
    };
    (read_short(token.as_bytes()) == Some(Thing::Item(item))).then_some(token)
}

fn long_token(item: Item) -> String {
    let layers = if item.layers == 0 { String::new() } else { item.layers.to_string() };
    let timer = item.timer.map(|moves| format!("t{moves}")).unwrap_or_default();
    let details = format!("{layers}{}{timer}", color_letters(item.color));
    format!("{}{}{details}", item.element, if details.is_empty() { "" } else { ":" })
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Hole => "#".into(),
            Self::Empty => "_".into(),
            Self::Random => ".".into(),
            Self::Piece(color) => color.letter().into(),
            Self::Item(item) => short_token(item).unwrap_or_else(|| long_token(item)),
        })
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Thing::from(*self).fmt(f)
    }
}

impl FromStr for Thing {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let token = text.trim().to_ascii_lowercase();
        read_short(token.as_bytes()).or_else(|| read_long(&token)).ok_or_else(|| Self::unknown_token(text))
    }
}

impl Thing {
    /// The error for a token that is misspelt or names no element.
    pub(in crate::match3) fn unknown_token(text: &str) -> ParseError {
        ParseError(format!(
            "unknown token `{text}`: tokens look like # _ . r g b y p o c w r- r| r* @ m f i x2 x2r s2 e2 v k, or name an element of the rules, as in `pot` or `pot:2`"
        ))
    }
}

impl FromStr for Item {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse::<Thing>()?.item().ok_or_else(|| ParseError(format!("`{text}` is not an element")))
    }
}

impl Serialize for Thing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Thing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_read_back_as_they_are_written() {
        let short = "# _ . r w r- g| b* .- .* - | * @ m f i x1 x5r s2 e3 v k";
        let long = "pot pot:2 key:r key:. rack:rgb fuse:t5 pot:12rt0 crate crate:2. vine:2 row_line:rt3";
        for token in short.split(' ').chain(long.split(' ')) {
            assert_eq!(token.to_uppercase().parse::<Thing>().unwrap().to_string(), token);
        }
    }

    #[test]
    fn a_thing_with_two_spellings_is_written_the_short_way() {
        let tokens = ["x", "xg", "s", "e", "piece", "piece:r", "bomb:r", "stone:2", "rack:br"];
        let written = tokens.map(|token| token.parse::<Thing>().unwrap().to_string());
        assert_eq!(written, ["x1", "x1g", "s1", "e1", ".", "r", "r*", "s2", "rack:rb"]);
    }

    #[test]
    fn misspelt_tokens_are_rejected() {
        for token in
            ["", "r@", ".m", "r--", "é", "2pot", "pot:", "pot:0", "pot:999", "pot:rr", "pot:t", "pot:r2"]
        {
            assert!(token.parse::<Thing>().is_err(), "{token}");
        }
    }
}
