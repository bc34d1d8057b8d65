//! The painting tools, and the commands that act on cells.

use cluefall_core::Direction;
use cluefall_session::match3::VisibleLayer;
use cluefall_session::tools::{BrushSymmetry, Line, StrokeShape, Transform};
use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::{InfoFields, chord};

/// What a click or a drag on the board does in Paint mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Brush,
    Eraser,
    Fill,
    Pick,
    Line,
    Rectangle,
    Frame,
    Select,
}

impl Tool {
    pub(super) fn info_fields(self) -> InfoFields {
        let key = |key| chord(Modifiers::NONE, key);
        match self {
            Self::Brush => ("Brush", Icon::Paintbrush, key(Key::B)),
            Self::Eraser => ("Eraser", Icon::Eraser, key(Key::E)),
            Self::Fill => ("Fill", Icon::PaintBucket, key(Key::G)),
            Self::Pick => ("Pick", Icon::Pipette, key(Key::I)),
            Self::Line => ("Line", Icon::Slash, key(Key::L)),
            Self::Rectangle => ("Rectangle", Icon::Grid2x2, key(Key::U)),
            Self::Frame => ("Hollow rectangle", Icon::Square, chord(Modifiers::SHIFT, Key::U)),
            Self::Select => ("Select", Icon::SquareDashed, key(Key::M)),
        }
    }

    pub(crate) fn hint(self) -> &'static str {
        match self {
            Self::Brush => "Drag to paint, right-drag to erase, Alt-click to pick.",
            Self::Eraser => "Drag to erase the layer of the chosen entry.",
            Self::Fill => "Click to fill joined cells that are alike.",
            Self::Pick => "Click a cell to pick what it holds.",
            Self::Line => "Drag from end to end. Right-drag erases.",
            Self::Rectangle | Self::Frame => "Drag from corner to corner. Right-drag erases.",
            Self::Select => "Drag to select, then drag the selection to move it.",
        }
    }

    pub(crate) fn shape(self) -> StrokeShape {
        match self {
            Self::Line => StrokeShape::Line,
            Self::Rectangle => StrokeShape::Rectangle,
            Self::Frame => StrokeShape::Outline,
            Self::Brush | Self::Eraser | Self::Fill | Self::Pick | Self::Select => StrokeShape::Freehand,
        }
    }

    /// Returns whether the tool paints with the selected palette entry.
    pub(crate) fn paints(self) -> bool {
        !matches!(self, Self::Eraser | Self::Pick | Self::Select)
    }

    /// Returns the name of the undo step for a stroke of this tool.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Line => "line",
            Self::Rectangle | Self::Frame => "rectangle",
            Self::Brush | Self::Eraser | Self::Pick | Self::Select => "paint",
        }
    }
}

/// A layer of the board that can be hidden while painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HideableLayer {
    Match3(VisibleLayer),
    Givens,
    GridLines,
}

impl HideableLayer {
    fn name(self) -> &'static str {
        match self {
            Self::Match3(VisibleLayer::Pieces) => "Pieces and specials",
            Self::Match3(VisibleLayer::Blockers) => "Blockers",
            Self::Match3(VisibleLayer::Underlays) => "Underlays",
            Self::Match3(VisibleLayer::Covers) => "Covers",
            Self::Match3(VisibleLayer::Walls) => "Walls",
            Self::Match3(VisibleLayer::Carpet) => "Carpet",
            Self::Match3(VisibleLayer::Treasures) => "Treasures",
            Self::Match3(VisibleLayer::Conveyors) => "Conveyors",
            Self::Match3(VisibleLayer::Routes) => "Routes",
            Self::Match3(VisibleLayer::Liquid) => "Liquid",
            Self::Match3(VisibleLayer::Regions) => "Regions",
            Self::Match3(VisibleLayer::Supply) => "Flow and supply",
            Self::Givens => "Given cells",
            Self::GridLines => "Grid lines",
        }
    }
}

/// A command of Paint mode. A variant that holds `None` is the submenu of its values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EditCommand {
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Deselect,
    Transform(Transform),
    /// The submenu of the next four.
    Edges,
    AddEdge(Direction),
    RemoveEdge(Direction),
    /// Acts at the pointer, the cursor or the selection.
    InsertLine(Line),
    RemoveLine(Line),
    Symmetry(Option<BrushSymmetry>),
    Layer(Option<HideableLayer>),
    /// Moves the palette's selection by this many entries.
    StepSwatch(isize),
    /// Undoes or redoes until this many steps are applied.
    GoToStep(usize),
}

impl EditCommand {
    pub(super) fn info_fields(self) -> InfoFields {
        let key = |key| chord(Modifiers::NONE, key);
        let ctrl = |key| chord(Modifiers::COMMAND, key);
        let arrow =
            |edge: Direction| [Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft, Key::ArrowUp][edge as usize];
        match self {
            Self::Cut => ("Cut", Icon::Scissors, ctrl(Key::X)),
            Self::Copy => ("Copy", Icon::Copy, ctrl(Key::C)),
            Self::Paste => ("Paste", Icon::ClipboardPaste, ctrl(Key::V)),
            Self::Delete => ("Delete", Icon::Trash2, key(Key::Delete)),
            Self::SelectAll => ("Select all", Icon::SquareDashed, ctrl(Key::A)),
            Self::Deselect => ("Deselect", Icon::SquareX, key(Key::Escape)),
            // These icons are named for their axis.
            Self::Transform(Transform::FLIP_X) => ("Flip left to right", Icon::FlipVertical2, key(Key::X)),
            Self::Transform(Transform::FLIP_Y) => ("Flip top to bottom", Icon::FlipHorizontal2, key(Key::Y)),
            Self::Transform(Transform::CLOCKWISE) => ("Rotate right", Icon::RotateCw, key(Key::Z)),
            Self::Transform(_) => ("Rotate left", Icon::RotateCcw, chord(Modifiers::SHIFT, Key::Z)),
            Self::Edges => ("Rows and columns", Icon::Expand, None),
            Self::AddEdge(edge) => {
                let names = [
                    "Add a column at the right",
                    "Add a row at the bottom",
                    "Add a column at the left",
                    "Add a row at the top",
                ];
                (names[edge as usize], Icon::Plus, ctrl(arrow(edge)))
            }
            Self::RemoveEdge(edge) => {
                let names = [
                    "Remove the right column",
                    "Remove the bottom row",
                    "Remove the left column",
                    "Remove the top row",
                ];
                (names[edge as usize], Icon::Minus, chord(Modifiers::COMMAND | Modifiers::SHIFT, arrow(edge)))
            }
            Self::InsertLine(Line::Row) => {
                ("Insert a row here", Icon::BetweenHorizontalStart, chord(Modifiers::ALT, Key::R))
            }
            Self::InsertLine(Line::Column) => {
                ("Insert a column here", Icon::BetweenVerticalStart, chord(Modifiers::ALT, Key::C))
            }
            Self::RemoveLine(Line::Row) => {
                ("Remove this row", Icon::Minus, chord(Modifiers::ALT | Modifiers::SHIFT, Key::R))
            }
            Self::RemoveLine(Line::Column) => {
                ("Remove this column", Icon::Minus, chord(Modifiers::ALT | Modifiers::SHIFT, Key::C))
            }
            Self::Symmetry(None) => ("Paint with symmetry", Icon::Columns2, None),
            Self::Symmetry(Some(BrushSymmetry::LeftRight)) => ("Mirror left and right", Icon::Columns2, None),
            Self::Symmetry(Some(BrushSymmetry::TopBottom)) => ("Mirror top and bottom", Icon::Rows2, None),
            Self::Symmetry(Some(BrushSymmetry::BothMirrors)) => ("Mirror both ways", Icon::Grid2x2, None),
            Self::Symmetry(Some(BrushSymmetry::HalfTurn)) => ("Half turn", Icon::RefreshCw, None),
            Self::Symmetry(Some(BrushSymmetry::QuarterTurns)) => ("Quarter turns", Icon::Fan, None),
            Self::Symmetry(Some(BrushSymmetry::None)) => ("No symmetry", Icon::Ban, None),
            Self::Layer(None) => ("Show layers", Icon::Layers, None),
            Self::Layer(Some(layer)) => (layer.name(), Icon::Eye, None),
            Self::StepSwatch(..0) => ("Previous palette entry", Icon::ChevronLeft, key(Key::OpenBracket)),
            Self::StepSwatch(_) => ("Next palette entry", Icon::ChevronRight, key(Key::CloseBracket)),
            Self::GoToStep(_) => ("Go to this step", Icon::History, None),
        }
    }

    pub(crate) fn needs_selection(self) -> bool {
        matches!(self, Self::Cut | Self::Delete | Self::Deselect)
    }
}
