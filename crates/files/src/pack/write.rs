//! Writes Pack files.

use std::fmt::Display;

use super::contents::{GRADES, PackFile, PackFileEntry, REASONINGS, Stored};
use crate::game::game_file;
use crate::ron_file::write::{RonWriter, float, quoted, record, unless_default};
use crate::{AnyLevel, FileKind, match3, nonogram};

/// The text of a Pack file, with a line for each level, or the level itself if it is [`Stored::Inside`].
///
/// The bot, skill, runs and seed are always written, since the bands depend on them.
pub fn write_pack(pack: &PackFile<impl Display>) -> String {
    let mut file = RonWriter::new(FileKind::Pack);
    for (name, text) in [("name", &pack.name), ("notes", &pack.notes)] {
        if !text.is_empty() {
            file.field(name, quoted(text));
        }
    }
    if let Some(game) = &pack.game {
        file.field("game", quoted(game));
    }
    if let Some(game) = &pack.embedded_game {
        let text = file.embed(game_file(game));
        file.field("game_inside", text.replace('\n', "\n    "));
    }
    file.field("bot", quoted(&pack.bot));
    file.require_format(match3::format_naming(&pack.bot.to_string()));
    if let Some(strategy) = &pack.embedded_bot {
        file.nested("bot_inside", match3::bot_file(strategy));
    }
    if let Some(calibration) = &pack.embedded_calibration {
        file.nested("calibration_inside", match3::calibration_file(calibration));
    }
    file.field("skill", pack.skill);
    file.field("runs", pack.runs);
    file.field("seed", pack.seed);
    if !pack.uses_calibration {
        file.field("use_calibration", false);
    }
    if let Some(export) = &pack.delivery.export {
        let fields = [
            ("format", Some(quoted(&export.format))),
            ("out", Some(quoted(&export.out))),
            ("split", unless_default(export.split, false)),
            ("on_save", unless_default(export.on_save, false)),
        ];
        file.field("export", record(fields));
        file.require_format(2);
    }
    if !pack.delivery.launch.is_empty() {
        file.field("launch", quoted(&pack.delivery.launch));
        file.require_format(2);
    }
    let episodes_before = [""].into_iter().chain(pack.entries.iter().map(|it| it.episode.as_str()));
    let entries: Vec<String> = pack
        .entries
        .iter()
        .zip(episodes_before)
        .map(|(given, before)| entry(&mut file, given, before))
        .collect();
    file.lines("levels", entries);
    file.finish()
}

fn entry(file: &mut RonWriter, entry: &PackFileEntry, episode_before: &str) -> String {
    let episode = (entry.episode != episode_before).then(|| quoted(&entry.episode));
    if episode.is_some() {
        file.require_format(2);
    }
    // A number that has no name is written as it is, for the reader to refuse.
    let grade = |number: u8| name_of(&GRADES, number.wrapping_sub(1)).unwrap_or_else(|| number.to_string());
    let reasoning = |depth: u8| name_of(&REASONINGS, depth).unwrap_or_else(|| depth.to_string());
    let (rules, level) = match &entry.level {
        Stored::Inside(level) => embedded_texts(file, level),
        Stored::InItsFile | Stored::InJson(_) => (None, None),
    };
    let indented = |text: String| text.trim_end().replace('\n', "\n        ");
    record([
        ("file", Some(quoted(&entry.file))),
        ("episode", episode),
        ("win_rate", entry.win_rate.map(|(low, high)| format!("({}, {})", float(low), float(high)))),
        ("grade", entry.grade.map(|(low, high)| format!("({}, {})", grade(low), grade(high)))),
        ("reasoning", (entry.reasoning > 0).then(|| reasoning(entry.reasoning))),
        ("rules", rules.map(indented)),
        ("level", level.map(indented)),
    ])
}

/// Returns the text of a level's rules, unless they are built in, and the text of the level.
fn embedded_texts(file: &mut RonWriter, level: &AnyLevel) -> (Option<String>, Option<String>) {
    match level {
        AnyLevel::Match3(level) => {
            let rules =
                (!level.has_built_in_rules()).then(|| file.embed(match3::whole_rules_file(&level.rules)));
            (rules, Some(file.embed(match3::level_file(level))))
        }
        AnyLevel::Nonogram(level) => (None, Some(nonogram::write_level(level))),
    }
}

fn name_of(names: &[&str], index: u8) -> Option<String> {
    names.get(usize::from(index)).map(ToString::to_string)
}
