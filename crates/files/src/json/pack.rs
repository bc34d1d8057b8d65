//! The JSON form of a pack: in one file, or as an index and a file for each level.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use super::consistency::require_same;
use super::definitions::Definitions;
use super::enums::{Grade, LevelKind, PackKind, Reasoning};
use super::fields::object;
use super::game::Game;
use super::layout;
use super::level::{ExportedLevel, LINE_DEPTH, Level};
use super::reading::UnknownFields;
use super::source::JsonSource;
use crate::ReadError;
use crate::error::FieldError;
use crate::file_names::FileNames;
use crate::match3::{read_bot, read_calibration, write_bot, write_calibration};
use crate::pack::{self as model, PackFile, Stored, checked_bot_name};

/// The name of the file that lists the levels of a split export or an archive.
pub const INDEX: &str = "pack.json";

object! {
    /// A Cluefall pack: levels in the order of play.
    Pack {
        /// The version of this form: 1 if that holds its Game file and all its levels.
        #[cfg_attr(feature = "tools", schemars(range(min = 1, max = super::source::FORMAT)))]
        format: u32,
        kind: PackKind,
        /// The title that people see; may be empty.
        name: String,
        notes: String,
        /// The bot whose win rates the bands speak of.
        bot: String,
        /// How well it plays, from 0 to 1.
        skill: f64,
        /// How many games of each level it plays.
        runs: u32,
        /// Names those games. It is the digits of a 64-bit number, which stay exact in any reader.
        seed: String,
        game: Game = default,
        /// One for each level, in order.
        entries: Vec<Entry>,
        /// The levels themselves, in the same order. Empty where each has a file of its own.
        levels: Vec<Level>,
    } omitted_if_blank {
        /// The definitions of those levels, once for each rule set.
        definitions: Vec<Definitions>,
        /// The text of the Bot file that `bot` names. Only Cluefall reads it.
        bot_file: String,
        /// The text of its Calibration file, without the players' results. Only Cluefall reads it.
        calibration_file: String,
    }
}

object! {
    /// What a pack says of one level.
    Entry {
        id: String,
        name: String,
        kind: LevelKind,
        /// The level's JSON file, from this file's folder. Empty where it is in `levels`.
        file: String,
        /// Its picture, likewise. Empty except in an archive.
        thumbnail: String,
        /// The designer's file that it was exported from.
        source: String,
        band: Band,
    } omitted_if_blank {
        /// The name of its episode. Neighbours with one name are one episode.
        episode: String,
    }
}

object! {
    /// How hard a level is meant to be.
    Band {
        /// Whether the next two fields apply. If not, they are 0.
        has_win_rate: bool,
        min_win_rate: f64,
        max_win_rate: f64,
        /// Of a nonogram; `none` if any will do.
        min_grade: Grade,
        max_grade: Grade,
        /// The deepest reasoning that a nonogram may need.
        reasoning: Reasoning,
    }
}

/// The text of a pack in one file. `levels` has one level for each entry.
pub fn write_pack(pack: &PackFile<impl Display>, levels: &[ExportedLevel]) -> String {
    Pack::of(pack, levels).with_shared_definitions(levels).text()
}

/// A pack as files with their names: one for each level, named for its id, and last the [`INDEX`].
pub fn write_split(pack: &PackFile<impl Display>, levels: &[ExportedLevel]) -> Vec<(String, String)> {
    Pack::of(pack, levels).split(levels, |stem, entry| entry.file = format!("{stem}.json"))
}

/// Reads a pack or an index, or returns its first error. It ignores the fields of later releases.
pub fn read_pack<B: FromStr<Err: Display>>(bytes: &[u8]) -> Result<PackFile<B>, ReadError> {
    read(bytes, UnknownFields::Skip)
}

/// As [`read_pack`], but any unknown field is an error.
pub fn read_pack_strict<B: FromStr<Err: Display>>(bytes: &[u8]) -> Result<PackFile<B>, ReadError> {
    read(bytes, UnknownFields::Refuse)
}

fn read<B: FromStr<Err: Display>>(bytes: &[u8], unknown: UnknownFields) -> Result<PackFile<B>, ReadError> {
    let source = JsonSource::open(bytes, true)?;
    source.read::<Pack>(unknown)?.into_model(unknown).map_err(|error| source.locate(error))
}

impl Pack {
    /// The pack, as yet without definitions.
    pub(super) fn of(pack: &PackFile<impl Display>, levels: &[ExportedLevel]) -> Self {
        let levels: Vec<Level> = levels.iter().map(Level::of).collect();
        let entry = |(entry, level): (&model::PackFileEntry, &Level)| Entry {
            id: level.id.clone(),
            name: level.name.clone(),
            kind: level.kind,
            source: entry.file.clone(),
            band: Band::of(entry),
            episode: entry.episode.clone(),
            ..Entry::default()
        };
        let has_episodes = pack.entries.iter().any(|entry| !entry.episode.is_empty());
        let game_format = pack.embedded_game.as_ref().map_or(1, |game| game.lowest_format().into());
        Self {
            format: levels
                .iter()
                .map(|level| level.format)
                .fold(game_format.max(1 + u32::from(has_episodes)), u32::max),
            kind: PackKind::Pack,
            name: pack.name.clone(),
            notes: pack.notes.clone(),
            bot: pack.bot.to_string(),
            skill: pack.skill,
            runs: pack.runs.try_into().unwrap_or(u32::MAX),
            seed: pack.seed.to_string(),
            game: pack
                .game
                .as_ref()
                .zip(pack.embedded_game.as_ref())
                .map(|(file, game)| Game::of(file, game))
                .unwrap_or_default(),
            entries: pack.entries.iter().zip(&levels).map(entry).collect(),
            levels,
            definitions: Vec::new(),
            bot_file: pack.embedded_bot.as_ref().map(write_bot).unwrap_or_default(),
            calibration_file: pack.embedded_calibration.as_ref().map(write_calibration).unwrap_or_default(),
        }
    }

    /// The lowest format whose schema has all its fields.
    #[cfg(feature = "tools")]
    pub(super) fn schema_format(&self) -> u32 {
        if self.bot_file.is_empty() && self.calibration_file.is_empty() {
            self.format
        } else {
            self.format.max(2)
        }
    }

    fn with_shared_definitions(mut self, exported: &[ExportedLevel]) -> Self {
        let mut numbers = HashMap::new();
        for (level, exported) in self.levels.iter_mut().zip(exported) {
            let Some(rules) = level.rules_to_define(exported) else { continue };
            level.shared_definitions = *numbers.entry(rules).or_insert_with(|| {
                self.definitions.push(Definitions::of(rules));
                self.definitions.len() as u32
            });
        }
        self
    }

    fn text(&self) -> String {
        layout::text(self, LINE_DEPTH + if self.levels.is_empty() { 0 } else { 2 })
    }

    /// Splits the pack into a file for each level and an index. `name` gets a safe, unique stem, and sets the
    /// entry's paths from it.
    pub(super) fn split(
        mut self,
        exported: &[ExportedLevel],
        mut name: impl FnMut(&str, &mut Entry),
    ) -> Vec<(String, String)> {
        let mut stems = FileNames::with_reserved(&["pack"]);
        let file = |((entry, level), exported): ((&mut Entry, Level), _)| {
            name(&stems.take(&level.id), entry);
            (entry.file.clone(), level.standalone_text(exported))
        };
        let mut files: Vec<_> =
            self.entries.iter_mut().zip(self.levels.drain(..)).zip(exported).map(file).collect();
        files.push((INDEX.into(), self.text()));
        files
    }

    fn into_model<B: FromStr<Err: Display>>(self, unknown: UnknownFields) -> Result<PackFile<B>, FieldError> {
        // A game has no use for how levels are measured, and must not fail on a later release's way.
        let is_tool = matches!(unknown, UnknownFields::Refuse);
        if is_tool {
            checked_bot_name(&self.bot)
                .map_err(|error| FieldError::new("bot", error.to_string(), "name a bot"))?;
        }
        let bot = self
            .bot
            .parse()
            .map_err(|error: B::Err| FieldError::new("bot", error.to_string(), "name a bot"))?;
        let mut pack = PackFile::new(bot);
        if is_tool {
            pack.embedded_bot = embedded_file("bot_file", &self.bot_file, read_bot)?;
            pack.embedded_calibration =
                embedded_file("calibration_file", &self.calibration_file, read_calibration)?;
        }
        pack.name = self.name;
        pack.notes = self.notes;
        pack.skill = self.skill;
        pack.runs = self.runs.into();
        let invalid_seed =
            |_| FieldError::new("seed", "this is no seed", "write the digits of a whole number, in quotes");
        pack.seed = self.seed.parse().map_err(invalid_seed)?;
        pack.validate()?;
        (pack.game, pack.embedded_game) =
            self.game.into_model().map_err(|error| error.under("game"))?.unzip();
        let defined = self.definitions.into_iter().enumerate();
        let defined = defined
            .map(|(index, it)| it.into_rules().map_err(|error| error.under(index).under("definitions")));
        let shared = defined.collect::<Result<Vec<_>, _>>()?;
        let mut levels = self.levels.into_iter().enumerate();
        for (index, entry) in self.entries.into_iter().enumerate() {
            let in_entry = |error: FieldError| error.under(index).under("entries");
            let mut model = entry.to_model().map_err(in_entry)?;
            model.level = if entry.file.is_empty() {
                let cause = "the next of `levels` does not have this id";
                let missing =
                    || in_entry(FieldError::new("id", cause, "keep `entries` and `levels` in one order"));
                let (index, level) =
                    levels.next().filter(|(_, level)| level.id == entry.id).ok_or_else(missing)?;
                Stored::Inside(
                    level.into_level(&shared).map_err(|error| error.under(index).under("levels"))?.into(),
                )
            } else {
                Stored::InJson(entry.file)
            };
            pack.entries.push(model);
        }
        levels.next().map_or(Ok(pack), |(index, _)| {
            Err(FieldError::new(format!("levels/{index}"), "this level has no entry", "add one to `entries`"))
        })
    }
}

/// Reads the text of a file that a field holds, unless it is empty.
fn embedded_file<T>(
    field: &str,
    text: &str,
    read: fn(&[u8]) -> Result<T, ReadError>,
) -> Result<Option<T>, FieldError> {
    let read = (!text.is_empty()).then(|| read(text.as_bytes())).transpose();
    read.map_err(|error| FieldError::new(field, error.cause, "export the pack again"))
}

impl Entry {
    fn to_model(&self) -> Result<model::PackFileEntry, FieldError> {
        let Band { has_win_rate, min_win_rate, max_win_rate, min_grade, max_grade, reasoning } = self.band;
        let entry = model::PackFileEntry {
            file: self.source.clone(),
            episode: self.episode.clone(),
            win_rate: has_win_rate.then_some((min_win_rate, max_win_rate)),
            grade: Some((min_grade as u8, max_grade as u8)).filter(|&grades| grades != (0, 0)),
            reasoning: reasoning as u8,
            level: Stored::InItsFile,
        };
        // JSON has other names for the fields.
        entry.validate().map_err(|error| {
            let path = if error.path == "file" { "source" } else { "band" };
            FieldError { path: path.into(), ..error }
        })?;
        require_same(&self.band, &Band::of(&entry)).map_err(|error| error.under("band"))?;
        Ok(entry)
    }
}

impl Band {
    fn of(entry: &model::PackFileEntry) -> Self {
        let (min_win_rate, max_win_rate) = entry.win_rate.unwrap_or_default();
        let [min_grade, max_grade] = <[u8; 2]>::from(entry.grade.unwrap_or_default()).map(Grade::from_number);
        let has_win_rate = entry.win_rate.is_some();
        let reasoning = Reasoning::from_number(entry.reasoning);
        Self { has_win_rate, min_win_rate, max_win_rate, min_grade, max_grade, reasoning }
    }
}
