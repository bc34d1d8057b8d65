//! A Game file in memory.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cluefall_art::Image;
use cluefall_art::match3::{Skin, Sprite};
use cluefall_core::Problem;
use cluefall_core::match3::Level;
use cluefall_files::ReadError;
use cluefall_files::game::{Appearance, ElementKey, GameConfig, read_game, write_game};

use super::problems::problems_in;
use crate::ids::Revision;
use crate::level::Puzzle;
use crate::paths::{name_in, named_in};
use crate::storage::{self, LevelContext, LoadError};

/// A Game file with its pictures loaded. Two are equal if their paths, contents and pictures are.
#[derive(Clone, Debug)]
pub struct LoadedGameConfig {
    path: PathBuf,
    game: GameConfig,
    revision: Revision,
    skin: Skin,
    problems: Vec<Problem>,
    /// Each picture that the file names, or `None` if it does not load.
    pictures: HashMap<String, Option<Image>>,
}

impl PartialEq for LoadedGameConfig {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
            || (self.path == other.path
                && self.game == other.game
                && self.pictures == other.pictures
                && self.problems == other.problems)
    }
}

/// Returns the sprite of a Game file's key, by the definitions of a level.
pub fn sprite_of(key: ElementKey, level: &Level) -> Sprite {
    match key {
        ElementKey::Thing(thing) => Sprite::thing(level, thing),
        ElementKey::Carpet => Sprite::Carpet,
        ElementKey::Flow(way) => Sprite::Flow(way),
        ElementKey::Exit => Sprite::Exit,
        ElementKey::Spawner => Sprite::Spawner,
    }
}

impl LoadedGameConfig {
    /// Loads a Game file. A picture that does not load is one of its [problems](LoadedGameConfig::problems).
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        storage::load_game(path).map(|game| Self::new(path, game))
    }

    /// Loads the Game file that [goes with](LevelContext::find) a level, if there is one.
    pub fn of_level(path: &Path) -> Result<Option<Self>, LoadError> {
        LevelContext::find(path)?.game_file().map(Self::open).transpose()
    }

    /// Makes the config whose file is, or will be, at `path`, and loads its pictures relative to that.
    pub fn new(path: &Path, game: GameConfig) -> Self {
        Self {
            path: path.into(),
            game: GameConfig::default(),
            revision: Revision::fresh(),
            skin: Skin::default(),
            problems: Vec::new(),
            pictures: HashMap::new(),
        }
        .with(game)
    }

    /// Returns a copy with other contents. Only pictures that are new, or failed before, are read.
    #[must_use]
    pub fn with(&self, game: GameConfig) -> Self {
        let mut skin = Skin::default();
        let mut problems = Vec::new();
        let mut pictures = HashMap::new();
        let mut picture = |appearance: &Appearance, owner: String| {
            let name = Some(&appearance.picture).filter(|name| !name.is_empty())?;
            let load = || {
                storage::load_picture(&self.picture_path(name))
                    .map(|(_, picture)| Image::new(picture.width, picture.height, picture.rgba))
            };
            let known = || self.pictures.get(name).cloned().flatten();
            let loaded = pictures.entry(name.clone()).or_insert_with(|| known().map_or_else(load, Ok));
            let missing = |reason| {
                let message = format!("the picture {name:?} of `{owner}` is not used: {reason}");
                problems.push(Problem::warning(
                    "missing-picture",
                    message,
                    "give a PNG's path from the Game file's folder",
                ));
            };
            loaded.as_ref().map_err(missing).ok().cloned()
        };
        for (key, appearance) in &game.things {
            match (*key, picture(appearance, key.to_string())) {
                (_, None) => {}
                (ElementKey::Thing(thing), Some(image)) => skin.set_thing(thing, image),
                (mark, Some(image)) => skin.set(sprite_of(mark, &Level::new(1, 1)), image),
            }
        }
        for custom in &game.custom {
            if let Some(image) = picture(&custom.appearance, custom.thing.token.clone()) {
                skin.set_custom(&custom.thing.token, image);
            }
        }
        let pictures = pictures.into_iter().map(|(name, loaded)| (name, loaded.ok())).collect();
        Self { path: self.path.clone(), game, revision: Revision::fresh(), skin, problems, pictures }
    }

    /// Its file, which need not exist yet.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the file's contents.
    pub fn game(&self) -> &GameConfig {
        &self.game
    }

    /// Returns an id that changes whenever the contents do.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Its pictures.
    pub fn skin(&self) -> &Skin {
        &self.skin
    }

    /// A warning for each picture that does not load.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Returns the problems of a level against this Game file.
    pub fn problems_in(&self, puzzle: &Puzzle) -> Vec<Problem> {
        problems_in(&self.game, puzzle)
    }

    /// The text of its file, or why that would not load again.
    pub fn to_text(&self) -> Result<String, ReadError> {
        let text = write_game(&self.game);
        read_game(text.as_bytes()).map(|_| text)
    }

    /// Returns the value of [`Appearance::picture`] that refers to the PNG at `path`.
    pub fn picture_name(&self, path: &Path) -> String {
        name_in(&self.path, path)
    }

    pub(crate) fn picture_path(&self, name: &str) -> PathBuf {
        named_in(&self.path, name)
    }

    pub(crate) fn picture_files(&self) -> impl Iterator<Item = PathBuf> {
        self.pictures.keys().map(|name| self.picture_path(name))
    }
}
