//! The state of the mechanic editor: changes to a level's rules, and a small level to try them on.

mod draft;
mod elements;
mod kind;
mod trial;

pub use draft::RulesDraft;
pub use elements::{
    NameError, add_element, delete_element, free_name, read_new_name, remove_from_level, rename_element,
    rename_in_rules, set_element, users_in_rules,
};
pub use kind::{EffectKind, ElementKind, reconcile};
pub use trial::{TrialSubject, trial_level};
