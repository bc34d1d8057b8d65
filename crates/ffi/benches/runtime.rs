//! What a game pays for a move with its events, and for loading a level, through the C interface.
//!
//! `cargo bench -p cluefall-ffi --bench runtime -- [FOLDER OF LEVELS]`
//!
//! It fails if a move takes 20 times a batch's, or if a level of a large pack takes twice as long to load as it does alone.

use std::error::Error;
use std::ffi::CString;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;
use std::{fs, ptr, slice};

use cluefall_core::Random;
use cluefall_core::match3::{Game, Level, Limit, Rules, Weights};
use cluefall_ffi::*;
use cluefall_files::json::{ExportedLevel, write_level, write_pack, write_split};
use cluefall_files::match3::{read_level, read_replay, read_rules};
use cluefall_files::pack::{PackFile, PackFileEntry};
use cluefall_files::{AnyLevel, FileKind};
use cluefall_sim::{Batch, Bot};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Other work on the machine only ever slows a run, so a time is the least of this many.
const ROUNDS: usize = 9;
const MOST_TIMES_A_BATCH_MOVE: f64 = 20.0;
const PACK_SIZE: usize = 5000;

fn check(code: CluefallCode) -> Result<()> {
    if code == CluefallCode::Ok { Ok(()) } else { Err(format!("a call gave {code:?}").into()) }
}

fn least_of(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..ROUNDS).try_fold(f64::MAX, |least, _| Ok(least.min(measure()?)))
}

/// A pack, and one of its levels.
struct Loaded(*mut CluefallPack, *mut CluefallLevel);

impl Loaded {
    fn pack(text: &str) -> Result<Self> {
        let mut pack = ptr::null_mut();
        // SAFETY: the text and the place are valid.
        check(unsafe { cluefall_pack_read(text.as_ptr().cast(), text.len(), &raw mut pack) })?;
        Ok(Self(pack, ptr::null_mut()))
    }

    fn load(&mut self, index: usize, file: Option<&str>) -> Result<()> {
        let (text, length) = file.map_or((ptr::null(), 0), |text| (text.as_ptr().cast(), text.len()));
        // SAFETY: the handles are live or null, and the text and the place are valid.
        check(unsafe {
            cluefall_level_free(self.1);
            cluefall_pack_level(self.0, index, text, length, &raw mut self.1)
        })
    }

    /// Plays a game, and reads each event. Returns the seconds that its moves took, and their events.
    fn play(&self, seed: u64, moves: &[CString]) -> Result<(f64, usize)> {
        let mut game = ptr::null_mut();
        let mut events = ptr::null();
        let mut count = 0;
        let mut total = 0;
        // SAFETY: the handles are live, the places are valid, and a legal move has events.
        unsafe {
            check(cluefall_level_start(self.1, seed, 0, 0, &raw mut game))?;
            check(cluefall_game_events(game, &raw mut events, &raw mut count))?;
            let began = Instant::now();
            for chosen in moves {
                check(cluefall_game_play(game, chosen.as_ptr()))?;
                check(cluefall_game_events(game, &raw mut events, &raw mut count))?;
                black_box(slice::from_raw_parts(events, count).iter().fold(0, |ids, it| ids ^ it.piece.id));
                total += count;
            }
            let seconds = began.elapsed().as_secs_f64();
            cluefall_game_free(game);
            Ok((seconds, total))
        }
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // SAFETY: the handles are live or null, and are not used again.
        unsafe {
            cluefall_level_free(self.1);
            cluefall_pack_free(self.0);
        }
    }
}

fn exported(level: &Level, stem: &str) -> ExportedLevel {
    ExportedLevel::new(AnyLevel::Match3(level.clone()), stem)
}

fn random_moves(level: &Level, seed: u64) -> Result<Vec<CString>> {
    let mut game = Game::new(level, seed)?;
    let mut random = Random::new(seed);
    let mut moves = Vec::new();
    while let Some(chosen) = game.view().random_move(&mut random) {
        moves.push(CString::new(chosen.to_string())?);
        game.play(chosen);
    }
    Ok(moves)
}

/// Prints how a move of some levels compares with a batch's, and returns the ratio.
fn compare_moves(name: &str, levels: &[Level]) -> Result<f64> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let games = 600 / levels.len() as u64 + 10;
    let (mut batch_seconds, mut seconds, mut moves, mut events) = (0.0, 0.0, 0, 0);
    for level in levels {
        let mut batch = Batch::new(Bot::Random);
        batch.runs = 10 * games;
        batch.horizon = Some(level.limit.amount());
        let played: Vec<_> = (0..games).map(|seed| random_moves(level, seed)).collect::<Result<_>>()?;
        let count: usize = played.iter().map(Vec::len).sum();
        let per_batch_move = least_of(|| {
            let began = Instant::now();
            let moves = pool.install(|| batch.run(level))?.moves;
            Ok(began.elapsed().as_secs_f64() / moves.max(1) as f64)
        })?;
        let mut loaded = Loaded::pack(&write_level(&exported(level, name)))?;
        loaded.load(0, None)?;
        let play_all = || (0..).zip(&played).map(|(seed, moves)| loaded.play(seed, moves));
        seconds += least_of(|| play_all().map(|game| Ok(game?.0)).sum())?;
        events += play_all().map(|game| Ok(game?.1)).sum::<Result<usize>>()?;
        batch_seconds += per_batch_move * count as f64;
        moves += count;
    }
    let [batch, own] = [batch_seconds, seconds].map(|seconds| seconds * 1e6 / moves as f64);
    println!("{name:24} {:6} {batch:8.2} µs {own:8.2} µs {:6.1}", events / moves, own / batch);
    Ok(own / batch)
}

/// Prints the times to open a large pack and to load its last level. Returns the worse ratio to loading that level alone.
fn compare_loading(level: &Level) -> Result<f64> {
    let levels: Vec<_> = (0..PACK_SIZE).map(|number| exported(level, &format!("level-{number}"))).collect();
    let mut pack = PackFile::new(Bot::Greedy);
    pack.entries = vec![PackFileEntry::default(); PACK_SIZE];
    let files = write_split(&pack, &levels);
    let [.., (_, last), (_, index)] = &files[..] else { return Err("the export has no levels".into()) };
    let time = |name: &str, text: &str, index: usize, file: Option<&str>| {
        let began = Instant::now();
        let mut loaded = Loaded::pack(text)?;
        let opening = began.elapsed().as_secs_f64();
        let loading = least_of(|| {
            let began = Instant::now();
            loaded.load(index, file).map(|()| began.elapsed().as_secs_f64())
        })?;
        println!("{name:24} {:8} kB {:8.2} ms {:8.2} ms", text.len() / 1000, opening * 1e3, loading * 1e3);
        Result::Ok(loading)
    };
    println!("\n{:24} {:>11} {:>11} {:>11}", "Pack", "Text", "Opening", "One level");
    let alone = time("one level", last, 0, None)?;
    let split = time("5,000 levels, split", index, PACK_SIZE - 1, Some(last))?;
    let whole = time("5,000 levels in one file", &write_pack(&pack, &levels), PACK_SIZE - 1, None)?;
    Ok(split.max(whole) / alone)
}

fn open_board(rules: &str, side: u8, colors: usize) -> Result<Level> {
    let mut level = Level::new(side, side);
    level.rules = Rules::built_in(rules).ok_or("no such rules")?;
    level.rules_name = rules.into();
    level.colors = Weights::even(colors);
    level.limit = Limit::Moves(30);
    Ok(level)
}

/// The levels of a folder of levels or of replays.
fn levels_in(folder: &Path) -> Result<Vec<Level>> {
    let load_rules = |name: &str| Ok(read_rules(&fs::read(folder.join(name))?)?);
    let mut levels = Vec::new();
    for entry in folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))? {
        let path = entry?.path();
        let bytes = if path.is_file() { fs::read(path)? } else { continue };
        match FileKind::of(&bytes) {
            Some(FileKind::Match3) => levels.push(read_level(&bytes, load_rules)?),
            Some(FileKind::Replay) => levels.push(read_replay(&bytes)?.level),
            _ => {}
        }
    }
    Ok(levels)
}

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    println!("{:24} {:>6} {:>11} {:>11} {:>6}", "Levels", "Events", "Batch", "Interface", "Ratio");
    let mut worst: f64 = 0.0;
    for (rules, side, colors) in [("classic", 8, 6), ("collapse", 9, 5), ("link", 9, 5)] {
        worst = worst.max(compare_moves(rules, &[open_board(rules, side, colors)?])?);
    }
    let own = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    for folder in ["levels/mechanics", "tests/playthroughs"].map(String::from).into_iter().chain(own) {
        worst = worst.max(compare_moves(&folder, &levels_in(&root.join(&folder))?)?);
    }
    let loading = compare_loading(&open_board("classic", 8, 6)?)?;
    if worst >= MOST_TIMES_A_BATCH_MOVE || loading >= 2.0 {
        return Err(
            format!("a move takes up to {worst:.1} times a batch's, and loading {loading:.1} times").into()
        );
    }
    Ok(())
}
