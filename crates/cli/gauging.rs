//! The arguments that every command which measures a pack has.

use std::sync::Mutex;

use cluefall_project::pack::{Cache, Gauge, Pack};

use crate::progress::Progress;
use crate::timeout::Timeout;

#[derive(clap::Args)]
pub(crate) struct Gauging {
    #[command(flatten)]
    timeout: Timeout,
    /// Measure every level of a pack afresh, and keep no figures for next time
    #[arg(long)]
    no_cache: bool,
}

impl Gauging {
    pub(crate) fn gauge(&self, pack: &Pack) -> Gauge {
        let cache = if self.no_cache { Cache::default() } else { Cache::of_user() };
        let mut gauge = Gauge::new(pack.batch(), cache);
        gauge.timeout = self.timeout.duration();
        gauge
    }
}

/// Shows how many of a pack's levels are done, until it is dropped.
pub(crate) fn level_counter() -> impl Fn(usize, usize) + Sync {
    let progress = Mutex::new(Progress::new());
    move |done, total| {
        if let Ok(mut progress) = progress.try_lock() {
            progress.show(|| format!("{done} of {total} levels checked"));
        }
    }
}
