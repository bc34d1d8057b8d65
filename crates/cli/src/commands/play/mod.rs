//! `cluefall play`: the position after each of some moves.

mod match3;
mod nonogram;

use std::io;
use std::path::PathBuf;

use cluefall_core::match3::{Game, Move};
use cluefall_files::match3::ReplayMismatch;
use cluefall_project::level::{IllegalMove, Puzzle};
use cluefall_project::storage;

use self::match3::Match3Turn;
use crate::output::{Failure, ignore_closed_pipe, print, print_json};

const EXAMPLES: &str = "\
Examples:
  cluefall play gate.ron                       the start, and its legal moves
  cluefall play gate.ron c4-d4 b2-b3           two swaps
  cluefall play gate.ron c4 --seed 7 --json    a tap in another deal, as JSON
  cluefall play dots.ron c4-d4-d5              a path, in a link game
  cluefall play gate.ron +hammer:c4 +shuffle   boosters
  cluefall play gate.ron c4-d4 --save-replay bug.ron
  cluefall play bug.ron                        verify a replay; exit 1 if a move gives anything else
  cluefall play heart.ron b1 c2=r a1=x         a nonogram: fill, colour and cross";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The level's file, or a replay to verify
    level: PathBuf,
    /// Swaps such as c4-d4, taps such as c4, paths such as c4-d4-d5 and boosters such as +hammer:c4; a1 is top
    /// left. In a nonogram, c4 fills a cell, c4=r colours it, c4=x crosses it and c4=. clears it
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// The same seed deals the same pieces [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the game, with its level and what each move gives
    #[arg(long, value_name = "FILE")]
    save_replay: Option<PathBuf>,
    /// Let --save-replay write over a file that is no replay
    #[arg(long, requires = "save_replay")]
    replace: bool,
    /// Print one JSON object for the start, and one for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    nonogram: nonogram::NonogramArguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let path = &arguments.level;
    let is_replay = storage::is_replay_file(&arguments.level);
    let unusable = |reason: String| Failure::Unusable(format!("{}: {reason}", path.display()));
    let (level, seed, moves, mismatch) = if is_replay {
        if !arguments.moves.is_empty() || arguments.seed.is_some() {
            return Err(unusable("a replay has its own seed and moves, so give none".into()));
        }
        let replay = storage::load_replay(path).map_err(Failure::unusable)?;
        let moves = replay.moves();
        let mismatch = replay.mismatch();
        (replay.level, replay.seed, moves, mismatch)
    } else {
        let level = match storage::load_puzzle(path).map_err(Failure::unusable)? {
            Puzzle::Match3(level) => level,
            Puzzle::Nonogram(_) if arguments.save_replay.is_some() => {
                return Err(unusable("this is a nonogram, and replays are for match-3 levels".into()));
            }
            Puzzle::Nonogram(level) => {
                let game = arguments.nonogram.start(&level).map_err(|flaw| unusable(flaw.to_string()))?;
                return nonogram::play(game, &arguments.moves, arguments.json);
            }
        };
        let moves = arguments.moves.iter().map(|text| text.parse()).collect::<Result<Vec<Move>, _>>();
        (level, arguments.seed.unwrap_or(0), moves.map_err(Failure::unusable)?, None)
    };
    let game = Game::new(&level, seed).map_err(|flaw| unusable(flaw.to_string()))?;
    if let Some(file) = &arguments.save_replay {
        storage::save_replay(file, &level, seed, &moves, arguments.replace).map_err(Failure::unusable)?;
    }
    let mut printed = print_turns(game, &moves, mismatch.as_ref(), arguments.json);
    if is_replay && !arguments.json {
        let verdict = mismatch.as_ref().map_or("the replay holds", |mismatch| &mismatch.message);
        printed = printed.and_then(|()| print(format_args!("\n{}: {verdict}", path.display())));
    }
    ignore_closed_pipe(printed)?;
    if mismatch.is_some() { Err(Failure::ProblemFound) } else { Ok(()) }
}

/// Prints the start and each move, as far as the one that differs from its replay.
fn print_turns(
    mut game: Game,
    moves: &[Move],
    mismatch: Option<&ReplayMismatch>,
    json: bool,
) -> io::Result<()> {
    let turns = [None].into_iter().chain(moves.iter().map(Some));
    for (number, chosen) in (0..=mismatch.map_or(moves.len(), |mismatch| mismatch.turn)).zip(turns) {
        let refused = chosen.filter(|&chosen| !game.play_borrowed(chosen));
        let mut turn = Match3Turn::new(&game, refused.and_then(|chosen| IllegalMove::of(&game, chosen)));
        turn.mismatch = mismatch.filter(|it| it.turn == number).map(|it| it.message.clone());
        let title = chosen.map_or("Start".into(), |chosen| format!("\nMove {chosen}"));
        if json { print_json(&turn) } else { print(turn.to_text(&title, game.board())) }?;
    }
    Ok(())
}
