//! Reads Pack files.

use cluefall_core::match3::Rules;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::contents::{
    Delivery, GRADES, PackFile, PackFileEntry, REASONINGS, Stored, UsualExport, checked_bot_name,
};
use crate::error::suggest;
use crate::game::read_game;
use crate::match3::{read_bot, read_calibration, read_rules};
use crate::ron_file::{Examples, RonPlace, RonSource};
use crate::{AnyLevel, FileKind, ReadError, match3, nonogram};

/// The fields of a Pack file.
#[derive(Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct PackFields {
    #[serde(default, rename = "format")]
    _format: IgnoredAny,
    name: Option<String>,
    notes: Option<String>,
    game: Option<String>,
    game_inside: Option<IgnoredAny>,
    bot: Option<String>,
    bot_inside: Option<IgnoredAny>,
    calibration_inside: Option<IgnoredAny>,
    skill: Option<f64>,
    runs: Option<u64>,
    seed: Option<u64>,
    use_calibration: Option<bool>,
    export: Option<UsualExport>,
    launch: Option<String>,
    levels: Vec<EntryFields>,
}

/// An entry of `levels`. The `IgnoredAny` fields are parsed afterwards, from their text.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryFields {
    file: String,
    episode: Option<String>,
    win_rate: Option<(f64, f64)>,
    grade: Option<(IgnoredAny, IgnoredAny)>,
    reasoning: Option<IgnoredAny>,
    rules: Option<IgnoredAny>,
    level: Option<IgnoredAny>,
}

const EXAMPLES: Examples = &[
    ("name", r#""Orchard""#),
    ("notes", r#""The first world""#),
    ("game", r#""game.ron""#),
    ("bot", r#""greedy""#),
    ("skill", "0.8"),
    ("runs", "1000"),
    ("seed", "0"),
    ("use_calibration", "false"),
    ("export", r#"(format: "mapping.ron", out: "../Assets/Levels", on_save: true)"#),
    ("launch", r#""../Build/game --level {id}""#),
    (
        "levels",
        r#"[(file: "gate.ron", episode: "Meadow", win_rate: (0.85, 1.0)), (file: "heart.ron", grade: (Easy, Hard), reasoning: Lines)]"#,
    ),
];

/// Reads a Pack file, or returns its first error. It does not look for the levels' files.
pub fn read_pack(bytes: &[u8]) -> Result<PackFile<String>, ReadError> {
    let source = RonSource::open(bytes, FileKind::Pack)?;
    let fields: PackFields = source.read(EXAMPLES)?;
    let root = source.root();
    let mut pack = PackFile::default();
    if let Some(name) = fields.bot {
        pack.bot = checked_bot_name(&name).map_err(|error| root.field("bot").parse_error(&error))?;
    }
    pack.embedded_bot =
        fields.bot_inside.map(|_| root.field("bot_inside").read_as_file(read_bot)).transpose()?;
    let calibration = |_| root.field("calibration_inside").read_as_file(read_calibration);
    pack.embedded_calibration = fields.calibration_inside.map(calibration).transpose()?;
    pack.name = fields.name.unwrap_or_default();
    pack.notes = fields.notes.unwrap_or_default();
    pack.game = fields.game;
    pack.embedded_game =
        fields.game_inside.map(|_| root.field("game_inside").read_as_file(read_game)).transpose()?;
    pack.skill = fields.skill.unwrap_or(pack.skill);
    pack.runs = fields.runs.unwrap_or(pack.runs);
    pack.seed = fields.seed.unwrap_or(pack.seed);
    pack.uses_calibration = fields.use_calibration.unwrap_or(pack.uses_calibration);
    pack.delivery = Delivery { export: fields.export, launch: fields.launch.unwrap_or_default() };
    pack.validate().map_err(|error| root.locate(error))?;
    let levels = root.field("levels");
    let mut episode = String::new();
    for (index, mut fields) in fields.levels.into_iter().enumerate() {
        episode = fields.episode.take().map_or(episode, |name| name.trim().into());
        pack.entries.push(PackFileEntry { episode: episode.clone(), ..entry(fields, levels.entry(index))? });
    }
    Ok(pack)
}

fn entry(fields: EntryFields, place: RonPlace<'_>) -> Result<PackFileEntry, ReadError> {
    let mut entry =
        PackFileEntry { file: fields.file, win_rate: fields.win_rate, ..PackFileEntry::default() };
    if fields.grade.is_some() {
        let [low, high] = [0, 1].map(|end| grade(place.field("grade").entry(end)));
        entry.grade = Some((low?, high?));
    }
    if fields.reasoning.is_some() {
        entry.reasoning = index_among(&REASONINGS, place.field("reasoning"))?;
    }
    if fields.level.is_some() {
        let rules = fields.rules.map(|_| place.field("rules").read_as_file(read_rules)).transpose()?;
        entry.level = Stored::Inside(place.field("level").read_as_file(|bytes| level(bytes, rules))?.into());
    } else if fields.rules.is_some() {
        let cause = "only a level that is inside the pack takes its rules from there";
        return Err(place.field("rules").key().error(cause, "name the rules in the level's own file"));
    }
    entry.validate().map_err(|error| place.locate(error))?;
    Ok(entry)
}

fn level(bytes: &[u8], rules: Option<Rules>) -> Result<AnyLevel, ReadError> {
    if FileKind::of(bytes) == Some(FileKind::Nonogram) {
        return nonogram::read_level(bytes).map(AnyLevel::Nonogram);
    }
    let missing = |_: &str| Err("the pack has no `rules` beside this level".into());
    match rules {
        Some(rules) => match3::read_level_with_rules(bytes, &rules),
        None => match3::read_level(bytes, missing),
    }
    .map(AnyLevel::Match3)
}

fn grade(place: RonPlace<'_>) -> Result<u8, ReadError> {
    place.head().parse().or_else(|_| Ok(1 + index_among(&GRADES, place)?))
}

/// Returns the index of the name at `place`, which may be in any letter case and in quotes.
fn index_among(names: &[&str], place: RonPlace<'_>) -> Result<u8, ReadError> {
    let word = place.head().trim_matches('"');
    let found = (0..).zip(names).find(|(_, name)| name.eq_ignore_ascii_case(word));
    found
        .map(|(index, _)| index)
        .ok_or_else(|| place.error(format!("unknown name `{word}`"), suggest(word, names)))
}
