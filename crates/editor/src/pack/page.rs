//! The pages that fill the window in place of the board.

use crate::commands::pack::PackCommand;
use crate::commands::{Command, FocusTarget};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PackPage {
    Table,
    Calibration,
    Mechanics,
}

/// The page to show after a command. A page's own command toggles it, and any that needs the board hides it.
pub(super) fn page_after(command: Command, shown: Option<PackPage>) -> Option<PackPage> {
    let page = match command {
        Command::Pack(PackCommand::Table) => PackPage::Table,
        Command::Pack(PackCommand::Calibration) => PackPage::Calibration,
        Command::Pack(PackCommand::MechanicsChart) => PackPage::Mechanics,
        _ => return shown.filter(|_| !needs_board(command)),
    };
    (shown != Some(page)).then_some(page)
}

/// Whether a command acts on, or opens, something that the table would cover.
#[deny(clippy::wildcard_enum_match_arm)]
fn needs_board(command: Command) -> bool {
    use Command::*;
    match command {
        Pack(command) => pack_command_needs_board(command),
        Undo
        | Redo
        | Save
        | SaveAll
        | Quit
        | Theme(_)
        | OpenCommandPalette
        | Shortcuts
        | About
        | MechanicsReference
        | SharePlaytest
        | OpenResults
        | Recent(None)
        | Transport
        | GoTo(FocusTarget::Menus) => false,
        New
        | NewMatch3(_)
        | Board(_)
        | NewNonogram
        | ImportPicture
        | Open
        | Recent(Some(_))
        | OpenSample(_)
        | OpenLog
        | OpenSampleLog(_)
        | ShowAudit
        | Welcome
        | Select(_)
        | SaveAs
        | Match3(_)
        | Nonogram(_)
        | ChooseRules
        | SaveRules
        | SaveRulesAs
        | Close(_)
        | History
        | Replace
        | PlaceStamp
        | SaveStamp
        | SaveTemplate
        | Edit(_)
        | Tool(_)
        | FocusBoard
        | GoTo(FocusTarget::Side | FocusTarget::Inspector | FocusTarget::Tabs)
        | Swatch(_)
        | Mode(_)
        | ZoomIn
        | ZoomOut
        | FitBoard
        | ToggleLevels
        | ToggleInspector
        | ToggleDock
        | Restart
        | Hint
        | TogglePause
        | Seek(_)
        | Measure
        | CancelMeasure
        | Problems
        | Batch
        | Players
        | Generate
        | Tune
        | Review
        | ReviewAgainstFile => true,
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn pack_command_needs_board(command: PackCommand) -> bool {
    use PackCommand::*;
    match command {
        Table | MechanicsChart | Calibration | Close | Export | ExportAgain | Pictures | DeliverySettings
        | Launch | ExportCsv | ImportCsv | FitLimits | SetStars | GenerateSeries | Game | Settings => false,
        New | OpenFolder | AddFile | AddOpen(_) | Show(_) | Previous | Next | Find | Duplicate(_)
        | Rename(_) | Remove(_) | MoveUp(_) | MoveDown(_) | Import | Curve | SetCurve | StartEpisode(_)
        | RenameEpisode(_) | UngroupEpisode(_) => true,
    }
}
