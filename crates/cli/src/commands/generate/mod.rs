//! `cluefall generate`: levels that measure as hard as asked.

mod arguments;
mod template;

use std::fmt::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use cluefall_core::match3::Level;
use cluefall_project::export::save_generated;
use cluefall_project::format::{Rate, goals_in_words, short_percent};
use cluefall_project::measure::MeasureSettings;
use cluefall_project::paths;
use cluefall_project::storage;
use cluefall_sim::match3::generate::{
    DifficultyTarget, Evolution, Generation, GeneratorError, GeneratorSettings, MeasuredLevel, tune,
};
use serde_json::json;

use crate::args::batch::pool;
use crate::output::columns::aligned;
use crate::output::progress::{progress_bar, progress_line};
use crate::output::{Failure, ignore_closed_pipe, print, print_json, print_message};
pub(crate) use arguments::Arguments;
use template::Template;

const LOG_HEADER: &str =
    "generation,feasible,best_miss,median_miss,infeasible,fewest_faults,median_faults,found,runs,moves\n";

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let template = Template::of(arguments)?;
    let measure_settings =
        MeasureSettings::of_level(&template.context, &arguments.overrides()?).map_err(Failure::unusable)?;
    let target = arguments.target(template.band).ok_or_else(|| {
        template.failure("no pack gives it a band to aim for, so give --win-rate or --moves")
    })?;
    if let Some(log) = arguments.log.as_ref().filter(|log| !paths::has_extension(log, &["csv"])) {
        return Err(Failure::Unusable(format!("{}: the log's name must end in .csv", log.display())));
    }
    if let Some(log) = &arguments.log {
        storage::require_replaceable(log, storage::OutputKind::Csv(LOG_HEADER), arguments.replace)
            .map_err(Failure::unusable)?;
    }
    let settings = arguments.generator_settings(&template.level, target, measure_settings.batch())?;
    let pool = pool(arguments.threads)?;
    let mut saved = Vec::new();
    // Each level is saved as it is found, so that Ctrl+C loses none.
    let mut save = |measured: &MeasuredLevel| {
        let file = save_generated(&template.level, &template.file, &measured.level, &arguments.out)
            .map_err(Failure::unusable)?;
        saved.push((file, measured.clone()));
        Ok(())
    };
    pool.install(|| match arguments.tune {
        true => save(&tuned(&template.level, &settings).map_err(|error| template.failure(error))?),
        false => evolve(arguments, &template, &settings, save),
    })?;

    let mut printed = Ok(());
    if arguments.json {
        printed =
            saved.iter().try_for_each(|(file, measured)| print_json(&to_json(file, measured, &settings)));
    } else if !saved.is_empty() {
        let mut rows =
            vec![["level", "win rate", "95% interval", "to win", "goals"].map(String::from).into()];
        rows.extend(saved.iter().map(|(file, measured)| table_row(file, measured)));
        printed = print(aligned(&rows));
        if let DifficultyTarget::WinRate(rate) = target {
            print_message(format_args!("aimed at a win rate of {}", short_percent(rate)));
        }
        print_message(format_args!(
            "measured by {}, on {} fresh games each",
            measure_settings.player(),
            settings.confirming_runs
        ));
    }
    ignore_closed_pipe(printed)?;
    let reached = saved.iter().filter(|(_, measured)| measured.is_on_target).count();
    if reached == settings.count {
        return Ok(());
    }
    print_message(shortfall(
        reached,
        saved.get(reached).map(|(file, measured)| (file.as_path(), measured)),
        &settings,
    ));
    Err(Failure::ProblemFound)
}

fn tuned(level: &Level, settings: &GeneratorSettings) -> Result<MeasuredLevel, GeneratorError> {
    let line = progress_line();
    let show = |so_far: &MeasuredLevel| {
        line.set_message(format!("tuning from {}", describe_result(so_far, settings.target)))
    };
    tune(level, settings, &AtomicBool::new(false), show)
}

fn evolve(
    arguments: &Arguments,
    template: &Template,
    settings: &GeneratorSettings,
    mut save: impl FnMut(&MeasuredLevel) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut evolution =
        Evolution::new(&template.level, settings.clone()).map_err(|error| template.failure(error))?;
    let bar = progress_bar(settings.count as u64, "levels");
    let mut log = String::from(LOG_HEADER);
    while !evolution.is_over() {
        let kept = evolution.results().len();
        let generation = evolution.step(&AtomicBool::new(false)).map_err(|error| template.failure(error))?;
        evolution.results()[kept..].iter().try_for_each(&mut save)?;
        if let Some(file) = &arguments.log {
            add_row(&mut log, &generation);
            storage::save_output(
                file,
                log.as_bytes(),
                storage::OutputKind::Csv(LOG_HEADER),
                arguments.replace,
            )
            .map_err(Failure::unusable)?;
        }
        bar.set_position(generation.found as u64);
        bar.set_message(format!(", generation {}, {} games", generation.number, generation.runs));
    }
    evolution.closest().into_iter().try_for_each(save)
}

fn add_row(log: &mut String, generation: &Generation) {
    let Generation { number, found, runs, moves, .. } = generation;
    let [feasible, infeasible] = [&generation.misses, &generation.violations].map(|values| {
        let mut values = values.clone();
        values.sort_by(f64::total_cmp);
        let at = |index: usize| values.get(index).map_or_else(String::new, |value| format!("{value:.2}"));
        format!("{},{},{}", values.len(), at(0), at(values.len() / 2))
    });
    let _ = writeln!(log, "{number},{feasible},{infeasible},{found},{runs},{moves}");
}

fn describe_result(measured: &MeasuredLevel, target: DifficultyTarget) -> String {
    match (target, measured.mean_needed) {
        (DifficultyTarget::Moves(_), Some(mean)) => {
            format!("{mean:.1} to win, with {} runs in {} never won", measured.never_won, measured.runs)
        }
        _ => format!("a win rate of {}", Rate::from(measured.estimate)),
    }
}

fn shortfall(
    reached: usize,
    closest: Option<(&Path, &MeasuredLevel)>,
    settings: &GeneratorSettings,
) -> String {
    let rest = match closest {
        Some((file, measured)) => {
            format!("The closest, {}, has {}", file.display(), describe_result(measured, settings.target))
        }
        None => "No other level that these settings allow is both sound and different".into(),
    };
    let help = "Allow more with --use or --outline, or change the template's limit.";
    format!("fell short: {reached} of {} levels reached the target. {rest}. {help}", settings.count)
}

fn table_row(file: &Path, measured: &MeasuredLevel) -> Vec<String> {
    let rate = Rate::from(measured.estimate);
    vec![
        file.display().to_string(),
        rate.marked(measured.level.is_approximate()),
        rate.range(),
        measured.mean_needed.map_or_else(String::new, |mean| format!("{mean:.1}")),
        goals_in_words(&measured.level).join(", "),
    ]
}

fn to_json(file: &Path, measured: &MeasuredLevel, settings: &GeneratorSettings) -> serde_json::Value {
    json!({
        "file": file.to_string_lossy(), "on_target": measured.is_on_target, "bot": settings.bot.name(), "skill": settings.skill,
        "seed": measured.confirming_seed, "runs": measured.runs, "win_rate": measured.estimate.rate,
        "interval": measured.estimate.interval(), "mean_needed": measured.mean_needed, "never_won": measured.never_won,
        "shuffles_per_run": measured.shuffles_per_run, "goals": goals_in_words(&measured.level),
    })
}
