//! Rules files. Each gives the changes to the rules that it extends.

mod examples;
mod flaws;
mod read;
mod write;

pub(super) use examples::EXAMPLES;
pub use read::{extends_of, read_rules, read_rules_extending};
pub(super) use read::{named_rules, no_other_file, rules_at};
pub(crate) use write::whole_rules_file;
pub use write::{traits_text, write_rules, write_rules_extending};
