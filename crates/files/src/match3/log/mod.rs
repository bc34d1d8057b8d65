//! Reads the log that another game prints for the audit.

mod blocks;
mod cells;
mod heading;
mod legend;
mod lines;
mod reader;

use cluefall_core::BoxError;
use cluefall_core::match3::{Level, LogEntry, Rules};

use crate::game::GameConfig;
use crate::{ReadError, text};

/// The size of the largest log that is read.
pub const MAX_LOG_BYTES: usize = 64 << 20;

/// Reads a log with at least one board, or returns its first error. Of a last statement that is cut off, the
/// part that is there is kept.
///
/// With a `prefix`, only what follows it in a line is read, and other lines may hold any bytes. With none,
/// `[cluefall]` is the prefix of a file that has it. The loaders are given each name that follows `rules`
/// (unless it is built in) or `level`, and return what is in that file or why they cannot.
///
/// ```
/// let log = b"board\nr g r\nb r y\nswap b1-b2\n";
/// let entries = cluefall_files::match3::read_log(log, None, |_| Err("no".into()), |_| Err("no".into()))?;
/// assert_eq!(entries[1].line, 4);
/// # Ok::<(), cluefall_files::ReadError>(())
/// ```
pub fn read_log(
    bytes: &[u8],
    prefix: Option<&str>,
    load_rules: impl FnMut(&str) -> Result<Rules, BoxError>,
    load_level: impl FnMut(&str) -> Result<Level, BoxError>,
) -> Result<Vec<LogEntry>, ReadError> {
    read_log_in_game(bytes, prefix, &GameConfig::default(), load_rules, load_level)
}

/// As [`read_log`], with a game's ids as the legend that the log starts with.
pub fn read_log_in_game(
    bytes: &[u8],
    prefix: Option<&str>,
    game: &GameConfig,
    mut load_rules: impl FnMut(&str) -> Result<Rules, BoxError>,
    mut load_level: impl FnMut(&str) -> Result<Level, BoxError>,
) -> Result<Vec<LogEntry>, ReadError> {
    let mut text = lines::without_colors(text::decode_leniently(bytes, MAX_LOG_BYTES)?);
    // Beside `\n`, a stray `\r` ends no line, so that the numbers are those that other tools show.
    if !text.trim_end().contains('\n') {
        text = text.replace('\r', "\n");
    }
    let prefix = prefix.filter(|prefix| !prefix.is_empty()).or_else(|| lines::default_prefix(&text));
    let mut reader = reader::LogReader::new(game, &mut load_rules, &mut load_level);
    lines::log_lines(&text, prefix).try_for_each(|line| reader.read(line))?;
    reader.finish()?.ok_or_else(|| match prefix {
        Some(prefix) => {
            let cause = format!("there is no board in the lines that have `{prefix}`");
            ReadError::at("", 0, cause, "check the prefix, and that the game logs `board` and its rows")
        }
        None => ReadError::at("", 0, "the log has no board", "log the word `board`, then its rows"),
    })
}
