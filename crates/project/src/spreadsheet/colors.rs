//! Colours and their weights as text: "red green blue=0.5".

use cluefall_core::match3::{Color, Level, Thing, Weights};
use cluefall_files::csv::decimal_number;
use cluefall_files::game::{ElementKey, GameConfig};

use super::game_words::keys_named;
use super::value_error::ValueError;
use super::words::{joined, words};

pub(super) fn colors_text(colors: &Weights) -> String {
    let weighted = |name: &str, weight| if weight == 1.0 { name.into() } else { format!("{name}={weight}") };
    joined(colors.iter().map(|(color, weight)| weighted(color.name(), weight)), " ")
}

pub(super) fn parse_colors(text: &str, game: &GameConfig) -> Result<Weights, ValueError> {
    let mut colors = Weights::default();
    for word in words(text) {
        let (name, weight) = word.split_once('=').unwrap_or((word, "1"));
        let unknown = || {
            let help = "write names or the game's ids, like `red green blue=0.5`";
            ValueError::new(format!("`{word}` is no colour"), help)
        };
        let color = color(name, game).ok_or_else(unknown)?;
        if colors[color] != 0.0 {
            return Err(ValueError::new(format!("`{name}` is repeated"), "keep one of the two"));
        }
        let no_weight =
            || ValueError::new(format!("`{weight}` is no weight"), "write a number from 0, like `blue=0.5`");
        colors[color] = decimal_number(weight).filter(|&weight| weight >= 0.0).ok_or_else(no_weight)?;
    }
    Ok(colors)
}

/// Parses a colour. Built-in names come before the Game file's, since tables are written with them.
pub(super) fn color(word: &str, game: &GameConfig) -> Option<Color> {
    let ours = Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(word));
    ours.or_else(|| match keys_named(word, &Level::new(1, 1), game).first()? {
        ElementKey::Thing(Thing::Piece(color)) => Some(*color),
        _ => None,
    })
}
