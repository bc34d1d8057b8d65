//! Replays the attempts of one results file, each on the file's own copy of its level.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::Cell;
use cluefall_core::match3::{self, Move, Outcome};
use cluefall_core::nonogram::{self, Mark};
use cluefall_files::nonogram::read_move;
use cluefall_files::results::{AttemptOutcome, AttemptRecord, DamagedEntry, PlayedLevel, ResultsFile};
use cluefall_files::{LevelHash, level_hash};

use super::attempt::{Attempt, Counted, PlayedMoves, PlayerOpinion};
use super::heat::MoveHeat;
use super::version::version_of;
use crate::level::{IllegalMove, Puzzle};

/// The most waves and marks that one file's attempts may take. Months of play stay below it.
const MAX_STEPS: u64 = 2_000_000;
/// The length of the longest match-3 move. A path through the largest board is shorter.
const LONGEST_MOVE: usize = 2000;
/// The most characters of a move that an error quotes.
const LONGEST_QUOTE: usize = 40;

/// Why an attempt is set aside.
#[derive(Clone, Debug, thiserror::Error)]
enum ReplayError {
    #[error("the file has no readable copy of version {0} of its level")]
    NoLevel(LevelHash),
    #[error("the file's copy of its level cannot be played: {0}")]
    BrokenLevel(String),
    #[error("the file's copy of its level is not version {0}, so it was damaged or edited")]
    EditedLevel(LevelHash),
    #[error("move {number} ({text}) is illegal: {cause}")]
    Illegal { number: usize, text: String, cause: String },
    #[error("its outcome is {}, but its moves give {replayed}", recorded.name())]
    OtherOutcome { recorded: AttemptOutcome, replayed: Outcome },
    #[error("its score is {recorded}, but its moves give {replayed}")]
    OtherScore { recorded: u64, replayed: u64 },
    #[error("the file has more play than the limit of {MAX_STEPS} waves and marks")]
    TooMuchPlay,
}

/// A version of a level, ready to be played any number of times.
struct LoadedLevel {
    puzzle: Arc<Puzzle>,
    version: LevelHash,
    /// A match-3 game, which is quicker to restart than to make.
    game: Option<match3::Game>,
}

/// What replaying an attempt finds.
struct Replayed {
    moves: PlayedMoves,
    outcome: Outcome,
    score: u64,
    counted: Counted,
    boosters: u64,
    limit_left: Option<u32>,
    ran_out: bool,
    heat: MoveHeat,
}

/// The waves and marks that a file has taken so far.
#[derive(Default)]
struct Steps(u64);

impl Steps {
    fn add(&mut self, steps: u64) -> Result<(), ReplayError> {
        self.0 += steps;
        if self.0 > MAX_STEPS { Err(ReplayError::TooMuchPlay) } else { Ok(()) }
    }
}

/// A file's copies of its levels, each loaded when it is first needed.
struct FileLevels<'a> {
    texts: HashMap<(&'a str, LevelHash), &'a PlayedLevel>,
    loaded: HashMap<(&'a str, LevelHash), Result<LoadedLevel, ReplayError>>,
}

impl<'a> FileLevels<'a> {
    fn of(file: &'a ResultsFile) -> Self {
        let texts = file.levels.iter().map(|level| ((level.id.as_str(), level.version), level)).collect();
        Self { texts, loaded: HashMap::new() }
    }

    fn get(&mut self, id: &'a str, hash: LevelHash) -> Result<&mut LoadedLevel, ReplayError> {
        let load = || load(self.texts.get(&(id, hash)).ok_or(ReplayError::NoLevel(hash))?);
        self.loaded.entry((id, hash)).or_insert_with(load).as_mut().map_err(|error| error.clone())
    }
}

/// What one file holds, with the version of each level worked out.
pub(super) struct ReplayedFile {
    /// Each attempt, or why it is set aside.
    pub attempts: Vec<Result<Attempt, DamagedEntry>>,
    pub opinions: Vec<PlayerOpinion>,
}

/// It stops early once `cancel` is set.
pub(super) fn replay_file(file: &ResultsFile, cancel: &AtomicBool) -> ReplayedFile {
    let mut levels = FileLevels::of(file);
    let mut steps = Steps::default();
    let mut attempts = Vec::new();
    for record in file.attempts.iter().take_while(|_| !cancel.load(Ordering::Relaxed)) {
        let level = levels.get(&record.level, record.version);
        let attempt = level.and_then(|level| replay(&file.player, record, level, &mut steps));
        attempts.push(attempt.map_err(|cause| DamagedEntry {
            name: format!("attempt {}", record.id),
            level: record.level.clone(),
            cause: cause.to_string(),
        }));
    }
    let mut opinions = Vec::new();
    for opinion in file.opinions.iter().take_while(|_| !cancel.load(Ordering::Relaxed)) {
        let version = levels.get(&opinion.level, opinion.version).map_or(opinion.version, |it| it.version);
        opinions.push(PlayerOpinion { player: file.player.clone(), version, opinion: opinion.clone() });
    }
    ReplayedFile { attempts, opinions }
}

fn load(played: &PlayedLevel) -> Result<LoadedLevel, ReplayError> {
    let level = played.read().map_err(|error| ReplayError::BrokenLevel(error.cause))?;
    if level_hash(&level) != played.version {
        return Err(ReplayError::EditedLevel(played.version));
    }
    let puzzle = Arc::new(level.into());
    Ok(LoadedLevel { version: version_of(&puzzle), puzzle, game: None })
}

fn replay(
    player: &str,
    record: &AttemptRecord,
    level: &mut LoadedLevel,
    steps: &mut Steps,
) -> Result<Attempt, ReplayError> {
    steps.add(1)?;
    let Replayed { moves, outcome, score, counted, boosters, limit_left, ran_out, heat } = match &*level
        .puzzle
    {
        Puzzle::Match3(match3) => {
            let game = match &mut level.game {
                Some(game) => game,
                none => none
                    .insert(match3::Game::new(match3, 0).map_err(|it| ReplayError::BrokenLevel(it.message))?),
            };
            replay_match3(game, record, steps)?
        }
        Puzzle::Nonogram(nonogram) => replay_nonogram(nonogram, record, steps)?,
    };
    if outcome != record.outcome.of_game() {
        return Err(ReplayError::OtherOutcome { recorded: record.outcome, replayed: outcome });
    }
    if score != record.score {
        return Err(ReplayError::OtherScore { recorded: record.score, replayed: score });
    }
    let puzzle = level.puzzle.clone();
    Ok(Attempt {
        player: player.into(),
        record: record.clone(),
        version: level.version,
        puzzle,
        moves,
        counted,
        boosters,
        limit_left,
        ran_out,
        heat,
    })
}

fn illegal(number: usize, text: &str, cause: impl ToString) -> ReplayError {
    ReplayError::Illegal {
        number,
        text: text.chars().take(LONGEST_QUOTE).collect(),
        cause: cause.to_string(),
    }
}

fn replay_match3(
    game: &mut match3::Game,
    record: &AttemptRecord,
    steps: &mut Steps,
) -> Result<Replayed, ReplayError> {
    game.restart(record.seed);
    steps.add(game.waves_in_turn().into())?;
    let mut moves = Vec::new();
    let mut heat = MoveHeat::default();
    let mut begins_with_booster = false;
    let mut ran_out = false;
    for (number, text) in (1..).zip(&record.moves) {
        let chosen = Some(text).filter(|text| text.len() <= LONGEST_MOVE).and_then(|text| text.parse().ok());
        let chosen: Move = chosen.ok_or_else(|| illegal(number, text, "it is not a move"))?;
        if let Some(cause) = IllegalMove::of(game, &chosen) {
            return Err(illegal(number, text, cause));
        }
        begins_with_booster |= number == 1 && matches!(chosen, Move::Booster(..));
        ran_out |= game.outcome() != Outcome::Playing;
        heat.add_move(game, &chosen);
        game.play_borrowed(&chosen);
        steps.add(game.waves_in_turn().max(1).into())?;
        moves.push(chosen);
    }
    let boosters = game.totals().boosters;
    let counted = match boosters {
        0 => Counted::of_plain(record),
        _ if begins_with_booster => Counted::LeftOut,
        _ if ran_out => Counted::Loss,
        _ => Counted::Boosted { might_have_won: game.outcome() == Outcome::Won },
    };
    let left = game.level().limit.amount().saturating_sub(game.limit_needed());
    Ok(Replayed {
        moves: PlayedMoves::Match3(moves),
        outcome: game.outcome(),
        score: game.score(),
        counted,
        boosters,
        limit_left: (counted == Counted::Win).then_some(left),
        ran_out,
        heat,
    })
}

fn replay_nonogram(
    level: &nonogram::Level,
    record: &AttemptRecord,
    steps: &mut Steps,
) -> Result<Replayed, ReplayError> {
    steps.add(u64::from(level.width()) + u64::from(level.height()))?;
    let mut game = nonogram::Game::new(level, record.feedback.unwrap_or_default())
        .map_err(|flaw| ReplayError::BrokenLevel(flaw.message))?;
    let mut strokes = Vec::new();
    for (number, text) in (1..).zip(&record.moves) {
        let mut marks: Vec<(Cell, Mark)> = Vec::new();
        let was_over = game.outcome() != nonogram::Outcome::Playing;
        for word in text.split_whitespace() {
            steps.add(1)?;
            let (cell, mark) =
                read_move(word, &level.palette).map_err(|_| illegal(number, text, "it is not a move"))?;
            // As in a game, a stroke passes over the cells that it cannot mark.
            marks.extend(mark.filter(|&mark| game.mark(cell, mark)).map(|mark| (cell, mark)));
        }
        if marks.is_empty() {
            return Err(illegal(
                number,
                text,
                if was_over { "the game is over" } else { "it marks no cell" },
            ));
        }
        strokes.push(marks);
    }
    Ok(Replayed {
        moves: PlayedMoves::Nonogram(strokes),
        outcome: game.outcome().into(),
        score: 0,
        counted: Counted::of_plain(record),
        boosters: 0,
        limit_left: None,
        ran_out: false,
        heat: MoveHeat::default(),
    })
}
