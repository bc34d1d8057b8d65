//! Editing, playing and measuring match-3 levels.

mod boards;
mod debug;
mod generate;
mod goals;
mod labels;
mod measure;
mod mechanics;
mod new_level;
mod paint;
mod play;

pub use boards::BoardListEdit;
pub use debug::{
    Bookmark, GifError, MAX_GIF_FRAMES, Reason, explain_cell, find_game, level_from_position, phase_diagram,
    set_breakpoints, to_gif, watch_bot,
};
pub use generate::{
    GeneratedLevel, LevelSearch, SeriesLevel, TunedLevel, Tuning, generate_series, generated_document,
};
pub use goals::{goal_choices, suggested_goals};
pub use measure::{
    Analysis, BrokenSettings, LiveMeasurement, LiveSettings, MAX_LIVE_RUNS, OnDemandAnalyses, RunList,
    RunOrder, board_without_goal,
};
pub use mechanics::{
    EffectKind, ElementKind, NameError, RulesDraft, TrialSubject, add_element, add_reward_by_size,
    choose_input, delete_element, free_name, has_one_color, is_convertible, is_reward_unreachable,
    least_size, new_booster, read_booster_name, read_new_name, reconcile, remove_from_level, rename_element,
    rename_in_rules, set_booster_use, set_element, set_input, trial_level, users_in_rules,
};
pub use new_level::default_level;
pub use paint::{
    Brush, RegionBrush, Replacement, VisibleLayer, next_on_conveyor, next_on_route, set_own_colors,
    usual_item, with_layers,
};
pub use play::{
    StartError, booster_cells, lead_in_share, played_cells, start_game, tapped_combination, tapped_specials,
};
