//! The part of the diagram of phases that applies to a level.

use cluefall_core::match3::{Frame, Input, Level, Phase};

use crate::playback::{PhaseBox, TimelineFrame};

/// Where there are no swaps, these boxes close the gap. A booster may still make a swap.
const WITHOUT_SWAPS: [PhaseBox; 3] = [
    PhaseBox { name: "idle", position: (1, 1), next: &["swap", "match"] },
    PhaseBox { name: "swap", position: (0, 1), next: &[] },
    PhaseBox { name: "shuffle", position: (0, 2), next: &["idle"] },
];

/// Returns the boxes of the phases that a level's games can have, and always that of `frame`.
pub fn phase_diagram(level: &Level, frame: &Frame) -> Vec<PhaseBox> {
    let has_swaps = level.rules.input == Input::Swap;
    let has_routes =
        !level.routes.is_empty() || level.later_boards.iter().any(|board| !board.routes.is_empty());
    let optional = [
        (Phase::Swap, has_swaps),
        (Phase::SwapBack, has_swaps),
        (Phase::Board, level.board_count() > 1),
        (Phase::Walk, has_routes),
    ];
    let absent = optional.into_iter().filter(|&(phase, applies)| !applies && phase != frame.phase);
    let absent: Vec<String> = absent.map(|(phase, _)| phase.to_string()).collect();
    let placed = |usual: &PhaseBox| {
        WITHOUT_SWAPS.into_iter().find(|moved| !has_swaps && moved.name == usual.name).unwrap_or(*usual)
    };
    Frame::PHASES.iter().filter(|it| absent.iter().all(|name| name != it.name)).map(placed).collect()
}
