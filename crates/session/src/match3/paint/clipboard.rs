//! Writes cells of a match-3 level as text for the clipboard, and reads them back.

use cluefall_core::match3::{Level, Tile};
use cluefall_files::FileKind;
use cluefall_files::match3::{read_level, write_level};

use crate::tools::{PasteError, pasted_rows};

/// What a copied level calls its rules. They are never opened: a paste goes by the rules of the level that receives it.
const RULES_NAME: &str = "rules.ron";

/// Returns a level with no settings, for copying cells of `source` into.
pub(super) fn blank_like(source: &Level) -> Level {
    let mut clip = Level::new(source.tiles.width(), source.tiles.height());
    clip.rules = source.rules.clone();
    clip.rules_name = RULES_NAME.into();
    clip
}

/// Returns the rows of tokens if those lose nothing, and otherwise a level file.
pub(super) fn write(clip: &Level) -> String {
    let row = |tiles: &[Tile]| tiles.iter().map(|tile| tile.thing.to_string()).collect::<Vec<_>>().join(" ");
    let rows: Vec<String> = clip.tiles.rows().map(row).collect();
    let mut bare = blank_like(clip);
    bare.tiles = clip.tiles.map(|tile| tile.thing.into());
    if bare == *clip { rows.join("\n") } else { write_level(clip) }
}

/// Reads cells that `target` can hold as they are.
pub(super) fn read(target: &Level, text: &str) -> Result<Level, PasteError> {
    let mut clip = match FileKind::of(text.as_bytes()) {
        Some(FileKind::Nonogram) => return Err(PasteError::HoldsNonogram),
        Some(_) => read_level(text.as_bytes(), |_| Ok(target.rules.clone()))
            .map_err(|error| PasteError::Syntax { line: error.line, cause: error.cause })?,
        None => read_rows(target, text)?,
    };
    clip.rules = target.rules.clone();
    clip.later_boards.clear();
    clip.goals.clear();
    clip.hazard = None;
    let differs = |name| target.customs.get(name).is_some_and(|own| Some(own) != clip.customs.get(name));
    if let Some((_, custom)) = clip.customs.iter().find(|(name, _)| differs(name)) {
        return Err(PasteError::OtherCustom(custom.token.clone()));
    }
    if let Some(item) = clip.given_items().find(|item| clip.element(item.element).is_none()) {
        return Err(PasteError::NoSuchElement(item.element));
    }
    match clip.flaws().into_iter().next() {
        Some(flaw) => Err(PasteError::InvalidBoard(flaw.message)),
        None => Ok(clip),
    }
}

fn read_rows(target: &Level, text: &str) -> Result<Level, PasteError> {
    let mut clip = Level::from_rows(&pasted_rows(text))
        .map_err(|error| PasteError::InvalidBoard(error.to_string().chars().take(200).collect()))?;
    clip.customs = target.customs.clone();
    Ok(clip)
}
