//! Replay files: a level, a seed, the moves, and the recorded result of each move.

use std::sync::LazyLock;

use cluefall_core::match3::{Flaw, Game, Large, Level, Move, Outcome, Position, Rules, RulesFile};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::rows::{RowLayer, played_rows};
use super::schema::{self, LevelFile};
use super::write::level_file;
use super::{read, rules};
use crate::checksum::fnv32;
use crate::error::suggest;
use crate::format_1::{chest_layers, holds_move, lowest_format};
use crate::json::{self, ExportedLevel};
use crate::ron_file::write::{RonWriter, inline_list, quoted, record, unless_default};
use crate::ron_file::{RonPlace, RonSource};
use crate::{AnyLevel, FileKind, ReadError};

/// What the level in a replay calls the rules that the replay carries.
const OWN_RULES: &str = "own";

/// The size of each string in `level_json`. The whole may be longer than a string in RON can be.
const JSON_PART_BYTES: usize = 2000;

const OUTCOMES: [Outcome; 5] =
    [Outcome::Playing, Outcome::Won, Outcome::Lost, Outcome::Stuck, Outcome::Runaway];

/// A whole game, which needs no other file.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The level, with its rules.
    pub level: Level,
    /// The seed of the deal.
    pub seed: u64,
    start: Checkpoint,
    turns: Vec<(Move, Checkpoint)>,
}

/// The first place where a replay's game is not the one that it recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayMismatch {
    /// The number of the move, from 1; 0 for the start.
    pub turn: usize,
    /// The move, and all that differs after it.
    pub message: String,
}

/// The result of a turn, or the state at the start. `board` is the [`checksum`] of the position.
#[derive(Clone, Debug, PartialEq)]
struct Checkpoint {
    is_legal: bool,
    waves: u32,
    score: u64,
    goals: Vec<u32>,
    outcome: Outcome,
    board: u32,
}

impl Checkpoint {
    fn of(game: &Game, is_legal: bool) -> Self {
        let position = game.position();
        let waves = if is_legal { game.waves_in_turn() } else { 0 };
        let board = checksum(game.level(), &position);
        Self {
            is_legal,
            waves,
            score: position.score,
            goals: position.goals,
            outcome: position.outcome,
            board,
        }
    }

    fn after(game: &mut Game, chosen: &Move) -> Self {
        let is_legal = game.play_borrowed(chosen);
        Self::of(game, is_legal)
    }

    /// Each field with its text, and whether a file may leave it out.
    fn fields(&self) -> [(&'static str, String, bool); 6] {
        [
            ("legal", self.is_legal.to_string(), self.is_legal),
            ("waves", self.waves.to_string(), false),
            ("score", self.score.to_string(), false),
            ("goals", inline_list(&self.goals), self.goals.is_empty()),
            ("outcome", quoted(self.outcome), self.outcome == Outcome::Playing),
            ("board", format!("\"{:08x}\"", self.board), false),
        ]
    }

    fn written(&self, chosen: Option<&Move>) -> String {
        let fields = self.fields().map(|(name, text, is_default)| (name, (!is_default).then_some(text)));
        record([("move", chosen.map(quoted))].into_iter().chain(fields))
    }
}

/// FNV-1a over the position as text. Saved replays depend on every byte of it.
fn checksum(level: &Level, position: &Position) -> u32 {
    let layers = [RowLayer::Board, RowLayer::Jelly, RowLayer::Locks, RowLayer::Carpet];
    // Format 1 has no such layers, so they count only where they hold something.
    let added =
        [RowLayer::Under, RowLayer::Over].into_iter().filter(|layer| !layer.is_blank(&position.tiles));
    let mut parts: Vec<String> = layers
        .into_iter()
        .chain(added)
        .flat_map(|layer| played_rows(level, &position.tiles, layer))
        .collect();
    let state =
        |large: &Large| chest_layers(large).map_or_else(|| large.item.to_string(), |it| it.to_string());
    parts.extend(position.large.iter().map(|large| format!("{} {}", large.area, state(large))));
    parts.extend(position.treasures.iter().map(ToString::to_string));
    parts.extend(position.hazard.map(|warning| warning.moves.to_string()));
    parts.extend(position.hazard.and_then(|warning| warning.target).map(|cell| cell.to_string()));
    parts.extend(position.moves_left.map(|moves| moves.to_string()));
    parts.extend(position.seconds_left.map(|seconds| format!("{seconds:.3}")));
    // These count only where they are not 0, which they always are in format 1.
    parts.extend((position.board > 0).then(|| format!("board {}", position.board)));
    parts.extend((position.liquid > 0).then(|| format!("liquid {}", position.liquid)));
    let bytes =
        parts.iter().flat_map(|part| part.split_whitespace()).flat_map(|word| word.bytes().chain(*b" "));
    fnv32(bytes)
}

impl Replay {
    /// Plays the moves, legal or not, and records the result of each.
    pub fn record(level: &Level, seed: u64, moves: impl IntoIterator<Item = Move>) -> Result<Self, Flaw> {
        let mut game = Game::new(level, seed)?;
        let start = Checkpoint::of(&game, true);
        let turns =
            moves.into_iter().map(|chosen| (chosen.clone(), Checkpoint::after(&mut game, &chosen))).collect();
        Ok(Self { level: level.clone(), seed, start, turns })
    }

    /// Its moves, in order.
    pub fn moves(&self) -> Vec<Move> {
        self.turns.iter().map(|(chosen, _)| chosen.clone()).collect()
    }

    /// Plays the game again, and returns the first turn whose result differs from the record.
    pub fn mismatch(&self) -> Option<ReplayMismatch> {
        let mut game = match Game::new(&self.level, self.seed) {
            Ok(game) => game,
            Err(flaw) => return Some(ReplayMismatch { turn: 0, message: flaw.message }),
        };
        let compare = |turn, title: String, now: Checkpoint, recorded: &Checkpoint| {
            let differences: Vec<_> = (now.fields().into_iter().zip(recorded.fields()))
                .filter(|(now, recorded)| now != recorded)
                .map(|((name, now, _), (_, recorded, _))| format!("`{name}` is {now}, and was {recorded}"))
                .collect();
            let message = format!("{title} differs: {}", differences.join("; "));
            (!differences.is_empty()).then_some(ReplayMismatch { turn, message })
        };
        compare(0, "the start".into(), Checkpoint::of(&game, true), &self.start).or_else(|| {
            (1..).zip(&self.turns).find_map(|(turn, (chosen, recorded))| {
                compare(
                    turn,
                    format!("move {turn} ({chosen})"),
                    Checkpoint::after(&mut game, chosen),
                    recorded,
                )
            })
        })
    }
}

/// The fields of a Replay file.
#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct ReplayFile {
    #[serde(default, rename = "format")]
    _format: IgnoredAny,
    level: Option<LevelFile>,
    own_rules: Option<RulesFile>,
    level_json: Option<Vec<String>>,
    #[serde(default)]
    seed: u64,
    start: TurnFile,
    #[serde(default)]
    moves: Vec<TurnFile>,
}

/// The field `start`, or an entry of `moves`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TurnFile {
    #[serde(rename = "move")]
    chosen: Option<String>,
    legal: Option<bool>,
    waves: u32,
    score: u64,
    #[serde(default)]
    goals: Vec<u32>,
    outcome: Option<String>,
    board: String,
}

static EXAMPLES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let own = [
        ("level", "Match3(...)"),
        ("own_rules", "Rules(tap: true)"),
        ("level_json", r#"["{\"format\":1,...}"]"#),
        ("seed", "7"),
        ("start", r#"(waves: 0, score: 0, goals: [20], board: "9f3a1c2e")"#),
        ("moves", r#"[(move: "c4-d4", waves: 1, score: 60, goals: [17], board: "9f3a1c2e")]"#),
    ];
    [&own, schema::EXAMPLES, rules::EXAMPLES].concat()
});

/// Reads a replay, or returns its first error. [`Replay::mismatch`] checks its results.
pub fn read_replay(bytes: &[u8]) -> Result<Replay, ReadError> {
    let source = RonSource::open(bytes, FileKind::Replay)?;
    let file: ReplayFile = source.read(&EXAMPLES)?;
    let root = source.root();
    let mut level = match (file.level, file.level_json) {
        (Some(level), None) => level_from_ron(level, file.own_rules.as_ref(), root)?,
        (None, Some(parts)) if file.own_rules.is_none() => level_from_json(&parts, root.field("level_json"))?,
        (None, None) => {
            return Err(root.error("the field `level` is missing", "add one like `level: Match3(...),`"));
        }
        (_, Some(_)) => {
            let cause = "`level_json` takes the place of `level` and `own_rules`";
            return Err(root.field("level_json").error(cause, "keep either it or those"));
        }
    };
    // These rules have no file, so the editor treats them as edits to the usual set for their input.
    if !level.has_built_in_rules() {
        level.rules_name = level.rules.input.default_rules().into();
    }
    if file.start.chosen.is_some() {
        return Err(root.field("start").field("move").error("the start has no move", "put it in `moves`"));
    }
    let turns = file.moves.into_iter().enumerate().map(|(index, turn)| {
        let place = root.field("moves").entry(index);
        let missing = || place.error("the field `move` is missing", "add one like `move: \"c4-d4\",`");
        Ok((place.field("move").parse(turn.chosen.as_ref().ok_or_else(missing)?)?, checkpoint(turn, place)?))
    });
    let start = checkpoint(file.start, root.field("start"))?;
    Ok(Replay { level, seed: file.seed, start, turns: turns.collect::<Result<_, _>>()? })
}

fn level_from_ron(
    level: LevelFile,
    own_rules: Option<&RulesFile>,
    root: RonPlace<'_>,
) -> Result<Level, ReadError> {
    let named = root.field("level").field("rules");
    match (level.rules.as_str(), own_rules) {
        (OWN_RULES, Some(_)) => {}
        (OWN_RULES, None) => {
            return Err(
                named.error("the field `own_rules` is missing", "add `own_rules: Rules(...),` to the replay")
            );
        }
        (_, Some(_)) => {
            return Err(
                named.error("the level does not use the replay's `own_rules`", "write `rules: \"own\",`")
            );
        }
        (name, None) if Rules::built_in(name).is_none() => {
            let cause = format!("`{name}` is no built-in rule set, and a replay reads no Rules file");
            return Err(named.error(cause, suggest(name, &[Rules::BUILT_IN, &[OWN_RULES]].concat())));
        }
        _ => {}
    }
    let rules = match own_rules {
        Some(own) => rules::rules_at(own, root.field("own_rules"), rules::no_other_file)?,
        None => Rules::built_in(&level.rules).unwrap_or_default(),
    };
    read::playable(level, root.field("level"), rules, &|_| None)
}

fn level_from_json(parts: &[String], place: RonPlace<'_>) -> Result<Level, ReadError> {
    let help = "restore it, or save the replay again";
    match json::read_level(parts.concat().as_bytes()) {
        Ok(AnyLevel::Match3(level)) => Ok(level),
        Ok(AnyLevel::Nonogram(_)) => Err(place.error("this is a nonogram, which has no replay", help)),
        Err(ReadError { column, cause, help, .. }) => {
            Err(place.error(format!("at character {column} of this JSON: {cause}"), help))
        }
    }
}

fn checkpoint(file: TurnFile, place: RonPlace<'_>) -> Result<Checkpoint, ReadError> {
    let word = file.outcome.as_deref().unwrap_or("playing");
    let names = OUTCOMES.map(|it| it.to_string());
    let Some(outcome) =
        names.iter().position(|name| name.eq_ignore_ascii_case(word)).map(|index| OUTCOMES[index])
    else {
        let help = suggest(word, &names.each_ref().map(String::as_str));
        return Err(place.field("outcome").error(format!("unknown outcome `{word}`"), help));
    };
    let board =
        u32::from_str_radix(&file.board, 16).ok().filter(|_| file.board.len() == 8).ok_or_else(|| {
            place
                .field("board")
                .error("this is not a checksum of 8 hex digits", "restore it, or save the replay again")
        })?;
    let TurnFile { legal, waves, score, goals, .. } = file;
    Ok(Checkpoint { is_legal: legal.unwrap_or(true), waves, score, goals, outcome, board })
}

/// The text of a replay's file: the same for the same game.
pub fn write_replay(replay: &Replay) -> String {
    let mut level = replay.level.clone();
    let has_own_rules = !level.has_built_in_rules();
    let mut file = RonWriter::new(FileKind::Replay);
    file.require_format(lowest_format(replay.turns.iter().all(|(chosen, _)| holds_move(chosen))));
    if has_own_rules {
        level.rules_name = OWN_RULES.into();
    }
    file.nested("level", level_file(&level));
    if has_own_rules {
        file.nested("own_rules", rules::whole_rules_file(&level.rules));
    }
    finish_with_game(file, replay)
}

fn finish_with_game(mut file: RonWriter, replay: &Replay) -> String {
    if let Some(seed) = unless_default(replay.seed, 0) {
        file.field("seed", seed);
    }
    file.field("start", replay.start.written(None));
    file.list("moves", replay.turns.iter().map(|(chosen, checkpoint)| checkpoint.written(Some(chosen))));
    file.finish()
}

/// The text of a replay's file as a game writes it. Its level is in JSON, which takes far less code to write.
pub fn write_replay_with_json(replay: &Replay) -> String {
    let level =
        json::write_level_on_one_line(&ExportedLevel::new(AnyLevel::Match3(replay.level.clone()), "level"));
    let mut parts = Vec::new();
    let mut rest = level.as_str();
    while !rest.is_empty() {
        let part;
        (part, rest) = rest.split_at(rest.floor_char_boundary(JSON_PART_BYTES));
        parts.push(quoted(part));
    }
    let mut file = RonWriter::new(FileKind::Replay);
    file.require_format(2);
    file.lines("level_json", parts);
    finish_with_game(file, replay)
}
