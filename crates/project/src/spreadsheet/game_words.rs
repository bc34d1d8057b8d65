//! Finds things by the ids and names that a Game file gives them.

use cluefall_core::match3::Level;
use cluefall_files::game::{Appearance, ElementKey, GameConfig};

/// Whether two words are the same but for letter case and spacing.
pub(super) fn is_same_word(a: &str, b: &str) -> bool {
    !a.trim().is_empty() && a.to_lowercase().split_whitespace().eq(b.to_lowercase().split_whitespace())
}

/// What a word may stand for: the thing with that id on the board, or else those with that name, or else those with
/// that id on another layer.
pub(super) fn keys_named(word: &str, level: &Level, game: &GameConfig) -> Vec<ElementKey> {
    let keys_where = |is_meant: &dyn Fn(&Appearance) -> bool| -> Vec<ElementKey> {
        game.things.iter().filter(|(_, appearance)| is_meant(appearance)).map(|&(key, _)| key).collect()
    };
    let candidates = [
        Vec::from_iter(game.element_with_id(level, "board", word)),
        keys_where(&|appearance| is_same_word(&appearance.name, word)),
        keys_where(&|appearance| !word.is_empty() && appearance.id == word),
    ];
    candidates.into_iter().find(|keys| !keys.is_empty()).unwrap_or_default()
}
