//! The state of the mechanic editor: changes to a level's rules, and a small level to try them on.

mod boosters;
mod draft;
mod elements;
mod input;
mod kind;
mod trial;

pub use boosters::{new_booster, read_booster_name, set_booster_use};
pub use draft::RulesDraft;
pub use elements::{
    NameError, add_element, delete_element, free_name, read_new_name, remove_from_level, rename_element,
    rename_in_rules, set_element, users_in_rules,
};
pub use input::{add_reward_by_size, choose_input, is_reward_unreachable, least_size, set_input};
pub use kind::{EffectKind, ElementKind, has_one_color, is_convertible, reconcile};
pub use trial::{TrialSubject, trial_level};
