//! Parses a log's lines into statements.

use std::collections::HashMap;

use cluefall_core::BoxError;
use cluefall_core::match3::{Board, Level, LogEntry, LogStatement, Move, Rules};

use super::blocks::{BlockKind, BoardSize, RowBlock, width_of};
use super::cells::{CellParser, Origin};
use super::heading::BoardHeading;
use super::legend::Legend;
use super::lines::LogLine;
use crate::ReadError;
use crate::error::suggest;
use crate::game::GameConfig;

const KEYWORDS: [&str; 16] = [
    "rules", "level", "legend", "origin", "queued", "board", "jelly", "locks", "under", "over", "move",
    "swap", "tap", "clear", "shuffle", "reset",
];

/// Loads the file that a `rules` or `level` statement names.
type Loader<'a, T> = &'a mut dyn FnMut(&str) -> Result<T, BoxError>;

/// The state of reading a log, line by line.
pub(super) struct LogReader<'a> {
    load_rules: Loader<'a, Rules>,
    load_level: Loader<'a, Level>,
    /// The levels that have been loaded, by name.
    levels: HashMap<&'a str, Level>,
    legend: Legend<'a>,
    origin: Option<Origin>,
    /// The size of the last board.
    size: Option<BoardSize>,
    /// The block whose rows are being read.
    block: Option<RowBlock<'a>>,
    /// What the last `board` line said.
    heading: BoardHeading,
    /// The hidden rows that wait for their board.
    queued: Option<RowBlock<'a>>,
    entries: Vec<LogEntry>,
    /// The last line, if it may have been cut short.
    cut_line: Option<usize>,
}

impl<'a> LogReader<'a> {
    pub(super) fn new(
        game: &'a GameConfig,
        load_rules: Loader<'a, Rules>,
        load_level: Loader<'a, Level>,
    ) -> Self {
        Self {
            load_rules,
            load_level,
            levels: HashMap::new(),
            legend: Legend::new(game),
            origin: None,
            size: None,
            block: None,
            heading: BoardHeading::default(),
            queued: None,
            entries: Vec::new(),
            cut_line: None,
        }
    }

    pub(super) fn read(&mut self, line: LogLine<'a>) -> Result<(), ReadError> {
        line.require_text()?;
        let first = line.content.split_whitespace().next().unwrap_or_default();
        let result = match keyword(first).filter(|&keyword| keyword != "move" || !self.is_row(line)) {
            Some(keyword) => {
                self.close_block()?;
                self.statement(line, keyword, line.content[first.len()..].trim_start())
            }
            None => self.row(line, first),
        };
        // The game may have stopped as it wrote this line.
        if line.is_unfinished() && (self.size.is_some() || self.block.is_some()) {
            let is_clear = keyword(first) == Some("clear");
            self.cut_line = (result.is_err() || is_clear).then_some(line.number);
            return Ok(());
        }
        result
    }

    /// The statements, if there is a board among them.
    pub(super) fn finish(mut self) -> Result<Option<Vec<LogEntry>>, ReadError> {
        let is_cut_off = self.is_cut_off();
        match self.block.take_if(|_| is_cut_off).zip(self.size) {
            Some((block, size)) if block.kind == BlockKind::Board => {
                let board = self.heading.numbered(block.partial_board(size, &self.legend)?);
                self.entries.push(LogEntry::new(block.heading.number, LogStatement::PartialBoard(board)));
            }
            Some((block, _)) => self.entries.push(LogEntry::new(block.heading.number, LogStatement::CutOff)),
            None => {
                self.close_block()?;
                self.entries.extend(self.cut_line.map(|line| LogEntry::new(line, LogStatement::CutOff)));
            }
        }
        Ok(self.size.map(|_| self.entries))
    }

    fn is_cut_off(&self) -> bool {
        self.block.as_ref().zip(self.size).is_some_and(|(block, BoardSize { width, height, .. })| {
            let is_short =
                |row: &LogLine<'_>| width_of(row) < width.into() || block.ends_within_token(&self.legend);
            let lacks_cells = block.rows.len() < height.into()
                || block.rows.len() == usize::from(height) && block.rows.last().is_some_and(is_short);
            // A board of another width is a new board, which may have fewer rows too.
            let whole_rows = block.rows.split_last().map_or(&[][..], |(_, earlier)| earlier);
            let is_same_width = whole_rows.iter().all(|row| width_of(row) == usize::from(width))
                && block.rows.iter().all(|row| width_of(row) <= width.into());
            let is_later_board = |board: &Board| {
                let size = (usize::from(board.tiles.width()), usize::from(board.tiles.height()));
                block
                    .rows
                    .last()
                    .is_some_and(|row| !is_short(row) && size == (width_of(row), block.rows.len()))
            };
            let has_later_size =
                block.kind == BlockKind::Board && self.legend.level().later_boards.iter().any(is_later_board);
            lacks_cells && is_same_width && !has_later_size
        })
    }

    /// Whether a line is the next row of a block. `move` may be an id or an element, as well as a statement.
    fn is_row(&self, line: LogLine<'_>) -> bool {
        let first = line.content.split_whitespace().next().unwrap_or_default();
        let names_move =
            |word: &str| word.starts_with('+') || word.contains(',') || word.parse::<Move>().is_ok();
        let is_other = |word| names_move(word) && self.legend.thing(word).is_err();
        self.block.is_some()
            && self.legend.thing(first).is_ok()
            && !line.content.split_whitespace().any(is_other)
    }

    fn row(&mut self, line: LogLine<'a>, first: &str) -> Result<(), ReadError> {
        let is_a_word =
            || self.legend.thing(first).is_err() && first.len() > 2 && first.chars().all(char::is_alphabetic);
        let fits =
            |block: &RowBlock<'_>| block.rows.first().is_none_or(|row| width_of(row) == width_of(&line));
        let is_truncated_word = line.is_unfinished() && width_of(&line) == 1;
        match &mut self.block {
            Some(block) if fits(block) || !is_a_word() && !is_truncated_word => block.push(line),
            _ => {
                let help = suggest(first, &KEYWORDS);
                let hint = if help.ends_with('?') { "" } else { "; among other lines, give ours a prefix" };
                Err(line.error(first, format!("`{first}` is no statement"), help + hint))
            }
        }
    }

    fn statement(&mut self, line: LogLine<'a>, keyword: &str, rest: &'a str) -> Result<(), ReadError> {
        let cells = || {
            let too_soon = || {
                line.error(line.content, format!("`{keyword}` comes before any board"), "log the board first")
            };
            self.size.map(|size| CellParser { line, origin: self.origin, size }).ok_or_else(too_soon)
        };
        let statement = match keyword {
            "rules" | "level" if rest.is_empty() => {
                return Err(line.error(
                    rest,
                    format!("`{keyword}` names nothing"),
                    "write `rules classic`, or a file's path",
                ));
            }
            "rules" => self.use_rules(line, rest)?,
            "level" => self.use_level(line, rest)?,
            "legend" => return rest.split_whitespace().try_for_each(|pair| self.add_to_legend(line, pair)),
            "origin" => return Origin::read(line, rest).map(|origin| self.origin = Some(origin)),
            "move" => LogStatement::Move(cells()?.any_move(rest, &self.legend.level().rules)?),
            "swap" => LogStatement::Move(cells()?.swap(rest)?),
            "tap" => LogStatement::Move(Move::Tap(cells()?.cell(rest)?)),
            "clear" => LogStatement::Clear(cells()?.places(rest)?),
            "board" => {
                let boards = (!self.levels.is_empty()).then(|| self.legend.level().board_count());
                self.heading = BoardHeading::read(line, rest, boards)?;
                self.block = Some(RowBlock { kind: BlockKind::Board, heading: line, rows: Vec::new() });
                return Ok(());
            }
            _ if !rest.is_empty() => {
                let help = "move the rest to the next line, or after `//`";
                return Err(line.error(rest, format!("`{keyword}` stands alone on its line"), help));
            }
            "shuffle" => LogStatement::Shuffle,
            "reset" => LogStatement::Reset,
            _ => {
                let kind = match keyword {
                    "queued" => BlockKind::Queued,
                    "jelly" => BlockKind::Jelly,
                    "locks" => BlockKind::Locks,
                    "under" => BlockKind::Under,
                    _ => BlockKind::Over,
                };
                self.block = Some(RowBlock { kind, heading: line, rows: Vec::new() });
                return Ok(());
            }
        };
        if matches!(statement, LogStatement::Level(_)) {
            // Drops the `level` and `reset` entries that this one overrides, since a level takes far more memory
            // than its line.
            while self
                .entries
                .pop_if(|last| matches!(last.statement, LogStatement::Level(_) | LogStatement::Reset))
                .is_some()
            {}
        }
        self.entries.push(LogEntry::new(line.number, statement));
        Ok(())
    }

    fn use_rules(&mut self, line: LogLine<'_>, name: &str) -> Result<LogStatement, ReadError> {
        let rules = Rules::built_in(name).map_or_else(|| (self.load_rules)(name), Ok).map_err(|reason| {
            let is_path = name.contains(['.', '/', '\\']);
            let help = if is_path {
                "give its path from the log's folder".into()
            } else {
                suggest(name, Rules::BUILT_IN)
            };
            line.error(name, format!("the rules cannot be loaded: {reason}"), help)
        })?;
        let mut level = self.legend.level().clone();
        level.rules = rules;
        level.rules_name = name.into();
        self.legend.use_level(level.clone());
        Ok(LogStatement::Level(Box::new(level)))
    }

    fn use_level(&mut self, line: LogLine<'_>, name: &'a str) -> Result<LogStatement, ReadError> {
        let level =
            self.levels.remove(name).map_or_else(|| (self.load_level)(name), Ok).map_err(|reason| {
                line.error(
                    name,
                    format!("the level cannot be loaded: {reason}"),
                    "mend it, or give its path from the log's folder",
                )
            })?;
        self.levels.insert(name, level.clone());
        self.legend.use_level(level.clone());
        Ok(LogStatement::Level(Box::new(level)))
    }

    fn add_to_legend(&mut self, line: LogLine<'_>, pair: &'a str) -> Result<(), ReadError> {
        let help = "write the game's id, `=` and a token, as in `legend 0=r 1=g`";
        let (id, token) = pair
            .rsplit_once('=')
            .filter(|(id, _)| !id.is_empty())
            .ok_or_else(|| line.error(pair, format!("`{pair}` is not an id and its token"), help))?;
        if keyword(id).is_some_and(|keyword| keyword != "move") {
            return Err(line.error(
                id,
                format!("`{id}` is a statement, and cannot be an id"),
                "log another id",
            ));
        }
        self.legend.add(id, token).map_err(|error| line.error(token, error.to_string(), help))
    }

    fn close_block(&mut self) -> Result<(), ReadError> {
        let Some(block) = self.block.take() else { return Ok(()) };
        let heading = block.heading;
        match (block.kind, self.entries.last_mut()) {
            (BlockKind::Queued, _) => self.queued = Some(block),
            (BlockKind::Board, _) => {
                let board = block.board(self.queued.take().as_ref(), &self.legend)?;
                let board = self.heading.apply(heading, board)?;
                self.size = Some(BoardSize::of(&board));
                self.entries.push(LogEntry::new(heading.number, LogStatement::Board(board)));
            }
            (_, Some(LogEntry { statement: LogStatement::Board(board), .. })) => {
                block.add_layers_to(board, &self.legend)?
            }
            _ => {
                let cause = format!("`{}` follows no board", heading.content);
                return Err(heading.error(heading.content, cause, "log it straight after its board's rows"));
            }
        }
        Ok(())
    }
}

fn keyword(word: &str) -> Option<&'static str> {
    KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}
