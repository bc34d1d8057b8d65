//! Bot files: how a bot chooses its moves.

use cluefall_core::match3::{Bot, Feature, FeatureValues, Search, Strategy};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::suggest;
use crate::ron_file::write::{RonWriter, quoted, spelling};
use crate::ron_file::{Examples, MapEntries, RonPlace, RonSource};
use crate::{FileKind, ReadError};

/// No weight or temperature is larger, so that no score can overflow.
const LARGEST_NUMBER: f32 = 1e6;
/// The most rounds of rollouts. After eight, one move is left of any shortlist.
const MAX_ROUNDS: usize = 8;

/// The fields of a Bot file.
#[derive(Deserialize)]
#[serde(rename = "Bot", deny_unknown_fields)]
struct BotFields {
    #[serde(default, rename = "format")]
    _format: IgnoredAny,
    search: Option<Search>,
    temperature: Option<f32>,
    attention: Option<f64>,
    weights: Option<MapEntries<String, f32>>,
}

const EXAMPLES: Examples = &[
    ("search", "Cascade(shortlist: 3)"),
    ("temperature", "0.5"),
    ("attention", "0.8"),
    ("weights", r#"{"obstacle_goal": 1.5, "special_made": 2}"#),
];

/// Reads a Bot file, or returns its first error.
pub fn read_bot(bytes: &[u8]) -> Result<Strategy, ReadError> {
    let source = RonSource::open(bytes, FileKind::Bot)?;
    let fields: BotFields = source.read(EXAMPLES)?;
    let root = source.root();
    let search = fields.search.unwrap_or(Search::Wave);
    check_search(&search, root.field("search"))?;
    let weights = match fields.weights {
        Some(entries) => read_weights(entries, root.field("weights"))?,
        None if search.uses_weights() => {
            return Err(
                root.error("it has no `weights`", r#"add some, as in `weights: {"obstacle_goal": 1.5}`"#)
            );
        }
        None => FeatureValues::ZERO,
    };
    let temperature = fields.temperature.unwrap_or(0.0);
    let attention = fields.attention.unwrap_or(1.0);
    root.field("temperature").require_within("temperature", temperature, 0.0..=LARGEST_NUMBER)?;
    root.field("attention").require_within("attention", attention, 0.0..=1.0)?;
    Ok(Strategy { search, weights, temperature, attention })
}

fn check_search(search: &Search, place: RonPlace<'_>) -> Result<(), ReadError> {
    if let Search::Cascade { shortlist } | Search::Rollouts { shortlist, .. } = *search {
        place.field("shortlist").require_within("shortlist", shortlist, 1..=u8::MAX)?;
    }
    if let Search::Rollouts { rounds, follow_up, .. } = search {
        if !(1..=MAX_ROUNDS).contains(&rounds.len()) || rounds.contains(&0) {
            let help = format!("list 1 to {MAX_ROUNDS} numbers of games, each at least 1, as in [2, 3, 5]");
            return Err(place.field("rounds").error("these rounds cannot be played", help));
        }
        place.field("follow_up").require_within("follow_up", *follow_up, 0.0..=1.0)?;
    }
    Ok(())
}

fn read_weights(entries: MapEntries<String, f32>, place: RonPlace<'_>) -> Result<FeatureValues, ReadError> {
    let weights: Vec<_> = entries.read(place, |name, weight, place| {
        let found = Feature::ALL.into_iter().find(|feature| feature.name().eq_ignore_ascii_case(name.trim()));
        let unknown = || {
            place.key().error(
                format!("there is no feature `{name}`"),
                suggest(&name, &Feature::ALL.map(Feature::name)),
            )
        };
        let feature = found.ok_or_else(unknown)?;
        place.require_within(&name, weight, -LARGEST_NUMBER..=LARGEST_NUMBER)?;
        Ok((feature, weight))
    })?;
    Ok(FeatureValues::of(&weights))
}

/// The text of a Bot file.
pub fn write_bot(strategy: &Strategy) -> String {
    bot_file(strategy).finish()
}

pub(crate) fn bot_file(strategy: &Strategy) -> RonWriter {
    let mut file = RonWriter::new(FileKind::Bot);
    file.field("search", spelling(&strategy.search));
    file.field("temperature", strategy.temperature);
    file.field("attention", strategy.attention);
    let mut weights = strategy.weights.iter().filter(|&(_, weight)| weight != 0.0).peekable();
    if weights.peek().is_none() && strategy.search.uses_weights() {
        file.field("weights", "{}");
    }
    file.map_lines("weights", weights.map(|(feature, weight)| (quoted(feature.name()), weight.to_string())));
    file
}

/// The lowest format of a Pack or Calibration file that names this bot.
pub(crate) fn format_naming(bot: &str) -> u8 {
    if Bot::is_file_name(bot) || bot == Bot::Expert.name() { 2 } else { 1 }
}
