//! All that the page knows of a pack. `page/data.mjs` has the same types for the front end.

use std::collections::BTreeMap;

use cluefall_art::match3::{Skin, Sprite, color_rgb};
use cluefall_core::match3::{Booster, Color, Level};
use cluefall_core::nonogram;
use cluefall_files::game::GameConfig;
use cluefall_files::json::{self, ExportedLevel};
use cluefall_files::pack::{PackFile, PackFileEntry};
use cluefall_files::{AnyLevel, level_hash};
use serde::Serialize;

use super::board::{BoardData, css_color};
use super::looks::{self, Looks};
use super::sprites::{SpriteId, SpriteTable};
use super::tips::{self, Tip};
use crate::game_config::LoadedGameConfig;
use crate::level::Puzzle;
use crate::results::version_of;

#[derive(Serialize)]
pub(super) struct PageData {
    name: String,
    /// The CSS colour of each colour of pieces, by its name.
    colors: BTreeMap<&'static str, String>,
    levels: Vec<LevelData>,
    sprites: SpriteTable,
    /// The text of a JSON export of the levels, which the runtime reads.
    pack: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LevelData {
    id: String,
    name: String,
    key: String,
    /// Its hash, which a results file calls its `version`.
    version: String,
    /// What stays the same while the level plays the same.
    play_version: String,
    #[serde(flatten)]
    puzzle: PuzzleData,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum PuzzleData {
    Match3 {
        tips: Vec<Tip>,
        /// The scores that earn stars.
        stars: Vec<u32>,
        boards: Vec<BoardData>,
        boosters: Vec<BoosterData>,
        looks: Looks,
    },
    Nonogram {
        tips: Vec<Tip>,
        width: u8,
        height: u8,
        credits: String,
        /// Its level file, for a results file. The runtime writes that of a match-3 level.
        text: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BoosterData {
    name: String,
    title: String,
    text: String,
    sprite: SpriteId,
    is_extra_moves: bool,
}

impl PageData {
    /// Each of `puzzles` has an id, and comes with its storage key.
    pub(super) fn of(
        name: String,
        puzzles: impl Iterator<Item = (String, Puzzle)>,
        config: Option<&LoadedGameConfig>,
    ) -> Self {
        let game = config.map(|config| config.game().clone()).unwrap_or_default();
        let mut sprites = SpriteTable::new(config.map_or_else(Skin::default, |config| config.skin().clone()));
        let mut levels = Vec::new();
        let mut exported = Vec::new();
        for (key, puzzle) in puzzles {
            let id = puzzle.meta().id.clone().unwrap_or_default();
            let name = puzzle.meta().name.clone();
            let data = match &puzzle {
                Puzzle::Match3(level) => of_match3(level, &game, &mut sprites),
                Puzzle::Nonogram(level) => of_nonogram(level),
            };
            let play_version = version_of(&puzzle).to_string();
            let level = AnyLevel::from(puzzle);
            let version = level_hash(&level).to_string();
            exported.push(ExportedLevel::new(level, &id));
            levels.push(LevelData { id, name, key, version, play_version, puzzle: data });
        }
        let mut contents = PackFile::default();
        contents.entries.resize_with(exported.len(), PackFileEntry::default);
        Self {
            name,
            colors: Color::ALL.map(|color| (color.name(), css_color(color_rgb(color)))).into(),
            levels,
            sprites,
            pack: json::write_pack(&contents, &exported),
        }
    }
}

fn of_match3(level: &Level, game: &GameConfig, sprites: &mut SpriteTable) -> PuzzleData {
    let booster = |booster: &Booster| BoosterData {
        name: booster.name.to_string(),
        title: tips::capitalized(&level.booster_title(booster)),
        text: tips::about_booster(&level.rules, booster),
        sprite: sprites.add(Sprite::booster(booster)),
        is_extra_moves: booster.extra_moves().is_some(),
    };
    PuzzleData::Match3 {
        boosters: level.rules.boosters.iter().map(booster).collect(),
        tips: tips::of_match3(level, game, sprites),
        stars: level.stars.clone(),
        boards: level.boards().map(|board| BoardData::of(&board, game, sprites)).collect(),
        looks: looks::of(level, game, sprites),
    }
}

fn of_nonogram(level: &nonogram::Level) -> PuzzleData {
    let nonogram::Credits { author, copyright, license, source, .. } = &level.credits;
    let credits = [author, copyright, license, source].map(String::as_str);
    PuzzleData::Nonogram {
        tips: tips::of_nonogram(level),
        width: level.width(),
        height: level.height(),
        credits: credits.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "),
        text: cluefall_files::nonogram::write_level(level),
    }
}
