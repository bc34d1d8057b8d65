//! `cluefall train`: tunes a bot by self-play, or fits one to people's moves.

use std::path::PathBuf;

use clap::value_parser;
use cluefall_core::match3::{Bot, Level, Strategy};
use cluefall_project::calibration::{RecordedGames, has_recorded_games};
use cluefall_project::format::{counted, percent};
use cluefall_project::storage::{self, LoadError, OutputKind};
use cluefall_sim::PairedChange;
use cluefall_sim::match3::{MoveFit, SelfPlay};
use serde_json::{Value, json};

use crate::args::batch::{BotParser, MAX_THREADS, pool};
use crate::output::columns::aligned;
use crate::output::progress::progress_bar;
use crate::output::{Failure, print, print_json, print_message, print_unusable_results};

const EXAMPLES: &str = "\
Examples:
  cluefall train levels --out strong.ron            tune `expert` for these levels, by self-play
  cluefall train levels/results --out people.ron    fit a bot to the moves of a playtest
  cluefall sim levels --bot strong.ron              play with it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Packs, levels or folders of them, for self-play; or results files, replays or folders of them, to fit people's moves
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The Bot file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write over a file that is there
    #[arg(long)]
    replace: bool,
    /// The bot that self-play starts from; only its weights change [default: expert]
    #[arg(long, value_name = "B", value_parser = BotParser)]
    from: Option<Bot>,
    /// Rounds of self-play, each of about 8,000 games [default: 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: Option<u32>,
    /// Decides what is left out, and which games are played
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads to play on, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A trained bot, and the report on it in both forms.
struct Trained {
    strategy: Strategy,
    text: String,
    json: Value,
    /// Whether an input was reported and left out.
    has_unusable_input: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { inputs, out, replace, .. } = arguments;
    if !Bot::is_file_name(&out.to_string_lossy()) {
        return Err(Failure::Unusable(format!("{}: the name of a Bot file must end in .ron", out.display())));
    }
    // Checked first too, so that no training is wasted.
    storage::require_replaceable(out, OutputKind::Bot, *replace).map_err(Failure::unusable)?;
    let (games, levels): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| has_recorded_games(input));
    let trained = pool(arguments.threads)?.install(|| match (games.first(), levels.first()) {
        (Some(games), Some(levels)) => Err(Failure::Unusable(format!(
            "{} has people's games, and {} has none: give only levels for self-play, or only games, which hold their own levels",
            games.display(),
            levels.display()
        ))),
        (Some(_), None) => fit_moves(arguments),
        (None, _) => self_play(arguments),
    })?;
    storage::save_bot(out, &trained.strategy, *replace).map_err(Failure::unusable)?;
    print_message(format_args!("saved {}", out.display()));
    if arguments.json { print_json(&trained.json) } else { print(trained.text) }?;
    if trained.has_unusable_input { Err(Failure::Reported) } else { Ok(()) }
}

/// The levels that can be won, each once, with their files.
fn load_levels(inputs: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<Level>), LoadError> {
    let mut files = Vec::new();
    let mut levels = Vec::new();
    for file in
        inputs.iter().map(|input| storage::level_files(input)).collect::<Result<Vec<_>, _>>()?.concat()
    {
        let level = storage::load_level(&file)?;
        // A second copy could be left out while the first was trained on.
        if level.goals_by_board().all(|goals| !goals.is_empty()) && !levels.contains(&level) {
            files.push(file);
            levels.push(level);
        }
    }
    Ok((files, levels))
}

fn self_play(arguments: &Arguments) -> Result<Trained, Failure> {
    let (files, levels) = load_levels(&arguments.inputs).map_err(Failure::unusable)?;
    let usual = SelfPlay::default();
    let start = arguments.from.clone().unwrap_or(usual.start);
    let settings =
        SelfPlay { start, rounds: arguments.rounds.unwrap_or(usual.rounds), seed: arguments.seed, ..usual };
    let bar = progress_bar(settings.rounds.into(), "rounds");
    let tuned = settings.run(&levels, || bar.inc(1)).map_err(Failure::unusable)?;
    drop(bar);

    let start = &settings.start;
    let mut rows = vec![["bot", "win rate", "gain", "95% interval"].map(String::from).into()];
    rows.push(vec![arguments.out.display().to_string(), percent(tuned.win_rate)]);
    let mut compared = vec![(start, tuned.gain), (&Bot::Greedy, tuned.gain_over_greedy)];
    compared.dedup_by_key(|(bot, _)| *bot);
    for (bot, PairedChange { difference, interval: (low, high), .. }) in compared {
        let interval = format!("{:+.1} to {:+.1}", 100.0 * low, 100.0 * high);
        rows.push(vec![
            bot.to_string(),
            percent(tuned.win_rate - difference),
            format!("{:+.1}", 100.0 * difference),
            interval,
        ]);
    }
    if tuned.gain.interval.0 <= 0.0 {
        print_message(format_args!(
            "the tuned bot is not clearly better than {start} on the levels left out"
        ));
    }
    let trained_on = levels.len() - tuned.left_out.len();
    let gain = |gain: PairedChange| json!({"win_rate": tuned.win_rate - gain.difference, "gain": gain.difference, "interval": gain.interval});
    Ok(Trained {
        text: format!(
            "Tuned on {}. On the {} left out, with {} runs each:\n{}",
            counted(trained_on, "level"),
            tuned.left_out.len(),
            settings.test_runs,
            aligned(&rows)
        ),
        json: json!({
            "method": "self_play", "levels": trained_on, "runs": settings.test_runs, "win_rate": tuned.win_rate,
            "left_out": Value::from_iter(tuned.left_out.iter().map(|&index| files[index].to_string_lossy())),
            "start": gain(tuned.gain), "greedy": gain(tuned.gain_over_greedy),
        }),
        strategy: tuned.strategy,
        has_unusable_input: false,
    })
}

fn fit_moves(arguments: &Arguments) -> Result<Trained, Failure> {
    if arguments.from.is_some() || arguments.rounds.is_some() {
        return Err(Failure::unusable("--from and --rounds are for self-play, and not for people's games"));
    }
    let RecordedGames { games, playtest } =
        RecordedGames::load(&arguments.inputs).map_err(Failure::unusable)?;
    print_unusable_results(&playtest);
    let bar = progress_bar(games.len() as u64, "games");
    let fit = MoveFit::new(&games, arguments.seed, || bar.inc(1)).map_err(Failure::unusable)?;
    let name = arguments.out.display().to_string();
    let rows =
        [(name.as_str(), fit.accuracy), ("greedy", fit.greedy_accuracy), ("chance", fit.chance_accuracy)];
    let [fitted, left_out] = [fit.fitted, fit.left_out];
    let in_words = |(games, moves)| format!("{} of {}", counted(moves, "move"), counted(games, "game"));
    Ok(Trained {
        text: format!(
            "Fitted to {}. How often each names the move, in the {} left out:\n{}",
            in_words(fitted),
            in_words(left_out),
            aligned(&rows.map(|(bot, share)| vec![format!("  {bot}"), percent(share)]))
        ),
        json: json!({
            "method": "moves", "games": fitted.0, "moves": fitted.1, "left_out_games": left_out.0, "left_out_moves": left_out.1,
            "accuracy": fit.accuracy, "greedy_accuracy": fit.greedy_accuracy, "chance_accuracy": fit.chance_accuracy,
        }),
        strategy: fit.strategy,
        has_unusable_input: !playtest.unusable.is_empty(),
    })
}
