//! The pack that is open in the editor: editable, undoable, and measured in the background.
//!
//! A level becomes an ordinary [`Document`](crate::document::Document) once it is shown or changed, and the
//! pack mirrors that document. The pack's own history holds its order, bands, settings and bulk edits of
//! levels.

mod balance;
mod calibrating;
mod check_queue;
mod editing;
mod episodes;
mod game_config;
mod load_save;
mod pack_level;
mod presets;
mod proposals;
mod shared_rules;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod undo;
mod usual_rules;

pub use balance::PackBalance;
pub use calibrating::CalibrationProgress;
pub use pack_level::{LevelKey, LevelSummary};
pub use presets::{DEFAULT_TEMPLATE, Preset, PresetKind, save_stamp, save_template};
pub use proposals::{LimitProposal, Proposals, StarProposal};
pub use shared_rules::{ElementUser, RenameError};
pub(crate) use snapshot::{PackOrigin, PackSnapshot};
pub use state::OpenPack;
