//! How long after an edit the first win rate is ready, on each 9 x 9 sample of every input, on open boards of
//! collapse and link, and on a level with three elements of its own.
//!
//! `cargo bench -p cluefall-session --bench first_win_rate` fails if a sample's median is over 100 ms.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use cluefall_core::match3::Color;
use cluefall_project::storage;
use cluefall_session::document::Document;
use cluefall_session::jobs::Wake;
use cluefall_session::match3::LiveMeasurement;

const BUDGET: Duration = Duration::from_millis(100);
const EDITS: usize = 11;
const RUNS: u64 = 200;

/// The waits after each edit, shortest first. Every edit but the first interrupts a running batch.
fn waits(document: &mut Document) -> Vec<Duration> {
    let (sender, woken) = channel();
    let wake: Wake = Arc::new(move || _ = sender.send(()));
    let mut measurement = LiveMeasurement::default();
    let wait = |_| {
        let began = Instant::now();
        let is_edited = document.edit("weigh", |puzzle| {
            puzzle.match3_mut().expect("a match-3 level").colors[Color::Red] += 0.001;
        });
        assert!(is_edited);
        document.finish_step();
        measurement.update(document, &wake);
        while measurement.report().is_none_or(|report| report.runs < RUNS) {
            assert!(measurement.is_running(), "{:?}", measurement.status());
            woken.recv().expect("the sender lives in `wake`");
            measurement.update(document, &wake);
        }
        began.elapsed()
    };
    let mut waits: Vec<_> = (0..EDITS).map(wait).collect();
    waits.sort();
    waits
}

fn main() -> ExitCode {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = [
        "../../levels",
        "../../levels/collapse",
        "../../levels/link",
        "benches/open-boards",
        "benches/own-elements/foundry.ron",
    ];
    let mut medians = Vec::new();
    println!("{:28} {:>9} {:>9} {:>17}", "sample", "median", "slowest", "median / 100 ms");
    for file in
        paths.into_iter().flat_map(|path| storage::level_files(&package.join(path)).expect("the samples"))
    {
        let mut document = Document::open(&file).expect("a sample loads");
        let size = document.puzzle().match3().map(|level| (level.tiles.width(), level.tiles.height()));
        if size == Some((9, 9)) {
            let waits = waits(&mut document);
            let name = document.file_name();
            let median = waits[EDITS / 2];
            let slowest = waits[EDITS - 1];
            println!("{name:28} {median:>9.1?} {slowest:>9.1?} {:>17.2}", median.div_duration_f64(BUDGET));
            medians.push(median);
        }
    }
    let slowest = medians.into_iter().max().expect("there is a 9 x 9 sample");
    if slowest <= BUDGET || cfg!(debug_assertions) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
