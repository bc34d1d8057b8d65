//! The match-3 engine, which works on bit planes.
//!
//! Everything here is generic over the processor's vector instructions. A function that works on planes is
//! either `#[simd]`, which compiles it for those instructions, or `#[inline(always)]` into one that is.
//! `#[simd]` learns the instructions from the first argument, which is why that is always the plan.
//! WebAssembly has one instruction set and must be small, so there the longer functions that have many callers are not inlined.

mod adjacency;
pub(super) mod arrange;
mod behavior;
mod blasts;
mod board;
mod boosters;
mod cell_set;
mod color_sampler;
mod damage;
mod deal;
mod drawn_shape;
mod estimates;
mod fall;
mod features;
mod gravity;
mod group_report;
mod hazard;
mod joined;
mod joined_moves;
mod later_effects;
mod layout;
mod legal;
mod matches;
mod observer;
mod opening;
mod path_search;
mod plan;
mod recorder;
mod regroup;
mod reward_table;
mod rewards;
mod runs;
mod scripted;
mod simd_engine;
mod snapshot;
mod spawn;
mod state;
mod supply;
mod timers;
mod tracer;
mod tracker;
mod turn;
mod walkers;
mod wave;
mod wave_report;
mod zones;

pub(super) use plan::Boosters;
use simd_engine::{SimdEngine, SimdPreview};
pub(super) use tracker::Tracker;

use super::{BoardFeatures, Flaw, Level, Move};

#[cfg(target_arch = "x86_64")]
type Baseline = fearless_simd::Sse2;
#[cfg(target_arch = "aarch64")]
type Baseline = fearless_simd::Neon;
#[cfg(target_feature = "simd128")]
type Baseline = fearless_simd::WasmSimd128;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
type Baseline = fearless_simd::Fallback;

fn baseline() -> Baseline {
    #[cfg(target_arch = "x86_64")]
    return fearless_simd::Level::baseline().as_sse2().expect("every x86-64 processor has SSE2");
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::baseline().as_neon().expect("every 64-bit Arm processor has Neon");
    #[cfg(target_feature = "simd128")]
    return fearless_simd::Level::baseline().as_wasm_simd128().expect("the module is built with SIMD");
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
    return Baseline::new();
}

/// The engine for the widest instructions that this processor has. All give the same game.
#[derive(Clone)]
pub(super) enum Engine {
    #[cfg(target_arch = "x86_64")]
    Wide(SimdEngine<fearless_simd::Avx2>),
    Baseline(SimdEngine<Baseline>),
}

/// Evaluates an expression with whichever [`SimdEngine`] an [`Engine`] holds, and its part of an [`EnginePreview`].
macro_rules! with_preview {
    ($any_engine:expr, $any_preview:expr, |$engine:ident, $preview:ident| $body:expr) => {
        match ($any_engine, $any_preview) {
            #[cfg(target_arch = "x86_64")]
            (Engine::Wide($engine), EnginePreview { wide: $preview, .. }) => $body,
            (Engine::Baseline($engine), EnginePreview { baseline: $preview, .. }) => $body,
        }
    };
}

impl Engine {
    /// Creates an engine with no game yet, or returns the level's first flaw.
    pub(super) fn checked(level: &Level, horizon: u32, boosters: Boosters) -> Result<Self, Flaw> {
        level.flaws().into_iter().next().map_or_else(|| Ok(Self::widest(level, horizon, boosters)), Err)
    }

    fn widest(level: &Level, horizon: u32, boosters: Boosters) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return Self::Wide(SimdEngine::new(avx2, level, horizon, boosters));
        }
        Self::baseline(level, horizon, boosters)
    }

    pub(super) fn baseline(level: &Level, horizon: u32, boosters: Boosters) -> Self {
        Self::Baseline(SimdEngine::new(baseline(), level, horizon, boosters))
    }

    pub(super) fn list_plain_swaps_first(&self, preview: &mut EnginePreview, moves: &mut Vec<Move>) -> usize {
        with_preview!(self, preview, |engine, preview| engine.list_plain_swaps_first(preview, moves))
    }

    /// Fills in the features after the plain swap that was last listed at `index`, unless its wave must be played.
    #[inline]
    pub(super) fn features_after_plain_swap(
        &self,
        preview: &EnginePreview,
        index: usize,
        now: &BoardFeatures,
        after: &mut BoardFeatures,
    ) -> bool {
        with_preview!(self, preview, |engine, preview| engine
            .features_after_plain_swap(preview, index, now, after))
    }

    pub(super) fn features_after(
        &self,
        preview: &mut EnginePreview,
        player_move: &Move,
        with_cascade: bool,
        after: &mut BoardFeatures,
    ) -> bool {
        with_preview!(self, preview, |engine, preview| engine.features_after(
            preview,
            player_move,
            with_cascade,
            after
        ))
    }
}

/// The preview for whichever engine an [`Engine`] holds.
#[derive(Default)]
pub(super) struct EnginePreview {
    #[cfg(target_arch = "x86_64")]
    wide: Option<SimdPreview<fearless_simd::Avx2>>,
    baseline: Option<SimdPreview<Baseline>>,
}

/// Calls a method on whichever [`SimdEngine`] an [`Engine`] holds.
macro_rules! dispatch {
    ($engine:expr, $method:ident($($argument:expr),*)) => {
        match $engine {
            #[cfg(target_arch = "x86_64")]
            Engine::Wide(engine) => engine.$method($($argument),*),
            Engine::Baseline(engine) => engine.$method($($argument),*),
        }
    };
}

pub(super) use dispatch;
