//! How importing, opening and exporting a pack grow with its size, on 500 and 5,000 copies of the samples.
//!
//! `cargo bench -p cluefall-project --bench pack_size [-- FORMAT...]` fails if the larger pack takes over 2 s
//! to open, if a zip costs over 4 times the JSON in it, or if anything costs over 1.5 times as much for each of its levels. Win rates are cached first.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use cluefall_project::export::Export;
use cluefall_project::export::format::ExportFormat;
use cluefall_project::import::Import;
use cluefall_project::measure::{DifficultyCache, LevelMeasurer};
use cluefall_project::pack::{MeasureScope, Pack, PackEntry};

const SIZES: [usize; 2] = [500, 5000];
const OPENING_BUDGET: Duration = Duration::from_secs(2);
const MOST_ZIP_TO_JSON: f64 = 4.0;
const MOST_GROWTH: f64 = 1.5;

/// Writes a pack of `size` copies of the samples, each with its own file and id.
fn write_pack(samples: &Pack, size: usize, folder: &Path) -> Pack {
    let copy = |(number, sample): (usize, &PackEntry)| {
        let mut puzzle = sample.puzzle().expect("a sample loads").clone();
        puzzle.meta_mut().id = Some(format!("level-{number}"));
        let mut entry = PackEntry::new(format!("{number}.ron"), puzzle);
        entry.band = sample.band;
        entry
    };
    let mut pack = samples.clone();
    pack.entries = (0..size).zip(samples.entries.iter().cycle()).map(copy).collect();
    pack.unpack(folder).expect("the pack is written")
}

/// Imports `size` copies of the sample game's levels, and exports them into the game with one level edited.
fn own_game_times(size: usize, measurer: &LevelMeasurer, folder: &Path) -> [(String, Duration); 2] {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/sample-game");
    let mut import = Import::new(folder.join("game"));
    import.mapping = Some(sample.join("mapping.ron"));
    std::fs::create_dir(&import.from).expect("a folder");
    for number in 0..size {
        let model = sample.join(format!("levels/level_{}.json", number % 3 + 1));
        std::fs::copy(model, import.from.join(format!("level_{number}.json"))).expect("a level is copied");
    }
    let began = Instant::now();
    let mut pack = import.run(&folder.join("imported")).expect("it imports").pack;
    let importing = began.elapsed();
    let first = pack.entries[0].level.as_mut().map(Arc::make_mut).expect("a level");
    first.meta_mut().name = "Edited".into();
    let export = Export::usual(&pack).expect("an import names its export");
    let run = || {
        assert_eq!(
            export
                .run(&pack, measurer, &AtomicBool::new(false), |_, _| {})
                .expect("it exports")
                .files
                .written,
            1
        )
    };
    [("import by a mapping".into(), importing), ("export by a mapping".into(), timed(run))]
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// Runs each job, and returns its name and its duration.
fn times(
    samples: &Pack,
    size: usize,
    measurer: &LevelMeasurer,
    formats: &[ExportFormat],
) -> Vec<(String, Duration)> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let pack = write_pack(samples, size, &folder.path().join("pack"));
    let open = |path: &Path| timed(|| assert_eq!(Pack::open(path).expect("it opens").entries.len(), size));
    let mut times = vec![("open the pack".into(), open(pack.path()))];
    for &format in formats {
        for split in [false, true].into_iter().filter(|&split| !split || format == ExportFormat::Json) {
            let name = format!("{format}{}", if split { " --split" } else { "" });
            let mut export = Export::new(format, folder.path().join(&name));
            export.split = split;
            let run =
                || _ = export.run(&pack, measurer, &AtomicBool::new(false), |_, _| {}).expect("it exports");
            times.push((format!("export {name}"), timed(run)));
            if format.can_split() {
                times.push((format!("open {name}"), open(&export.out)));
            }
        }
    }
    times.extend(own_game_times(size, measurer, folder.path()));
    times
}

fn main() -> ExitCode {
    let named: Vec<_> = std::env::args().filter_map(|name| ExportFormat::named(&name)).collect();
    let formats = if named.is_empty() { ExportFormat::ALL } else { &named };
    let samples =
        Pack::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels")).expect("the samples");
    let measurer = LevelMeasurer::new(samples.batch(), DifficultyCache::default());
    samples.check_levels(&measurer, MeasureScope::Every, &AtomicBool::new(false), |_, _| {});

    let [small, large] = SIZES.map(|size| times(&samples, size, &measurer, formats));
    let mut is_met = large[0].1 <= OPENING_BUDGET;
    let time_of = |job: &str| large.iter().find(|(name, _)| name == job).map(|&(_, time)| time);
    if let Some((zip, json)) = time_of("export zip").zip(time_of("export json")) {
        println!("export zip takes {:.2} times as long as export json", zip.div_duration_f64(json));
        is_met &= zip.div_duration_f64(json) <= MOST_ZIP_TO_JSON;
    }
    println!("{:20} {:>9} {:>9} {:>22}", "levels", SIZES[0], SIZES[1], "growth for each level");
    for ((job, small), (_, large)) in small.into_iter().zip(large) {
        let growth = large.div_duration_f64(small) * SIZES[0] as f64 / SIZES[1] as f64;
        println!("{job:20} {small:>9.2?} {large:>9.2?} {growth:>22.2}");
        is_met &= growth <= MOST_GROWTH;
    }
    if is_met || cfg!(debug_assertions) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
