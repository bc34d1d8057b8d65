//! The plain data that crosses the interface. Every field has a fixed size, and no struct has padding on any platform
//! except around pointers.
//!
//! An index or a count that does not apply is -1, and a switch is 0 or 1.

use std::ffi::c_char;

/// The kind of a level.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CluefallPuzzle {
    /// Match-3, by swapping two neighbours.
    #[default]
    Swap,
    /// Match-3, by tapping a group.
    Collapse,
    /// Match-3, by drawing a path.
    Link,
    /// A nonogram.
    Nonogram,
}

/// Whether a game is still being played, or how it ended.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CluefallOutcome {
    /// It is the player's turn.
    #[default]
    Playing,
    /// Every goal is met.
    Won,
    /// The moves, the time or the lives ran out, or an element lost the level.
    Lost,
    /// There is no legal move, and no shuffle gives one.
    Stuck,
    /// A cascade would not end.
    Runaway,
}

/// How much a nonogram tells its player.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CluefallFeedback {
    /// Clues show as done.
    Clues,
    /// Nothing, until the puzzle is won.
    None,
    /// Clues show as done, and the rest of a finished line is crossed out.
    CrossOut,
    /// Clues show as done, and a wrong mark is put right and costs a life.
    Mistakes,
}

/// What the pointer does.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CluefallPointer {
    /// It goes down.
    Press,
    /// It moves while it is down.
    Drag,
    /// It is lifted.
    Release,
    /// The gesture and the chosen booster are dropped.
    Cancel,
}

/// Where a piece lies in its cell. Draw the layers in this order.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CluefallLayer {
    /// Carpet.
    Carpet,
    /// A treasure.
    Treasure,
    /// An underlay, such as jelly.
    Under,
    /// What stands on the cell, or a nonogram's mark.
    #[default]
    Middle,
    /// A cover, such as a lock.
    Over,
}

/// What an event reports. A game may pass over any kind that it has no use for.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CluefallEventKind {
    /// The board `index` begins, with the `width` and `height` of `piece`. Every piece goes, and all is stated anew.
    #[default]
    Board,
    /// `piece` appeared, and comes from `from_x`, `from_y`.
    Spawned,
    /// `piece` went to its cell from `from_x`, `from_y`.
    Moved,
    /// `piece` is in the wave's group `index`. Nothing has happened to it yet.
    Matched,
    /// `piece` fires, in a combination with the element `index` if that is not -1.
    Fired,
    /// The wave's blast `index` reaches the `x` and `y` of `piece`, from `from_x`, `from_y`.
    Blasted,
    /// `piece` lost `amount` layers, and is still there.
    Hit,
    /// `piece`, which was the element `index`, has another element, colour or timer, or more layers.
    Became,
    /// `piece` is gone.
    Removed,
    /// The hazard will strike the piece with the `id` of `piece`, or none if that is 0, after `amount` moves.
    Targeted,
    /// The score is `amount`.
    Score,
    /// `amount` remains of the board's goal `index`.
    Goal,
    /// `amount` moves are left.
    MovesLeft,
    /// `amount` seconds are left.
    SecondsLeft,
    /// `amount` rows, from the bottom, are under liquid.
    Liquid,
    /// The `CluefallOutcome` is `index`.
    Outcome,
    /// A nonogram's clue `index` shows as done if `amount` is 1, and no longer does if it is 0.
    Clue,
    /// `amount` lives are left.
    Lives,
}

/// Why a piece appeared, moved, changed or went.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CluefallReason {
    /// A rule that has no other reason here, or none.
    #[default]
    Rule,
    /// The board begins with it.
    Deal,
    /// It enters from a spawner.
    Spawner,
    /// A group earned it.
    Reward,
    /// The player swapped, tapped or marked it.
    Move,
    /// It was in a group.
    Match,
    /// A blast reached it.
    Blast,
    /// It was next to a group or a blast.
    Splash,
    /// It left by an exit, or at the end of its route.
    Delivery,
    /// The hazard struck it.
    Hazard,
    /// Its timer counted down, ran out or was set back.
    Timer,
    /// A piece or a booster acted on it.
    Effect,
    /// It fell one cell, across any holes.
    Fall,
    /// It slid one cell diagonally.
    Slide,
    /// It went through a portal.
    Portal,
    /// It was shuffled.
    Shuffle,
    /// A conveyor carried it.
    Conveyor,
    /// It walked one cell of its route.
    Walk,
    /// The player's mark was wrong, and has been put right.
    Mistake,
}

/// What a goal asks for.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CluefallGoalKind {
    /// To remove pieces of a colour.
    Collect,
    /// To leave none of an element on the board.
    Clear,
    /// To collect every treasure.
    Treasures,
    /// To bring an element to an exit.
    Deliver,
    /// To reach a score.
    Score,
    /// To remove some of an element.
    Break,
    /// To carpet more cells.
    Cover,
    /// To fire a special.
    Fire,
}

/// A cell. `x` counts columns from 0 at the left, and `y` rows from 0 at the top.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the struct's comment says what they are")]
pub struct CluefallPoint {
    pub x: i32,
    pub y: i32,
}

/// Anything on a board that can appear, move, change or go. A nonogram's marks are pieces too.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CluefallPiece {
    /// Its number, from 1, which lasts until it is removed. Only a nonogram uses one again, for the same cell.
    pub id: u32,
    /// What it is, as an index into `cluefall_game_elements`.
    pub element: i32,
    /// Where it lies in its cells.
    pub layer: CluefallLayer,
    /// Its left column.
    pub x: i32,
    /// Its top row.
    pub y: i32,
    /// Its columns.
    pub width: i32,
    /// Its rows.
    pub height: i32,
    /// Its one colour, as an index into `cluefall_game_colors`, or -1.
    pub color: i32,
    /// A bit for each colour that it has. Some elements have a layer of each of several.
    pub colors: u32,
    /// Its layers, from 1.
    pub layers: i32,
    /// The moves until it acts, or -1 if it shows no timer.
    pub timer: i32,
}

/// One change to what a player sees. Its `kind` says which fields apply.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CluefallEvent {
    /// A count, a score or a time.
    pub amount: f64,
    /// What it reports.
    pub kind: CluefallEventKind,
    /// Why, for an event about a piece.
    pub reason: CluefallReason,
    /// The step of the turn, from 0. Animate the events of one tick together, and the ticks one after another.
    pub tick: u32,
    /// The number, from 1, of the turn's latest wave; 0 before its first.
    pub wave: u32,
    /// How many milliseconds the editor usually takes over such a tick.
    pub milliseconds: u32,
    /// Which board, group, blast, goal, element or clue; else -1.
    pub index: i32,
    /// The column that the change comes from, which is the piece's own if it comes from nowhere else. It is outside the
    /// board above a spawner, and between two columns in the middle of a large thing.
    pub from_x: f32,
    /// The row, likewise.
    pub from_y: f32,
    /// The piece, as the change leaves it.
    pub piece: CluefallPiece,
}

/// A game as it stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CluefallStatus {
    /// The points so far.
    pub score: u64,
    /// The seconds that are left, or -1 if the limit is not of time. Moves spend them, and no clock does.
    pub seconds_left: f64,
    /// The kind of level.
    pub puzzle: CluefallPuzzle,
    /// Whether it is still being played, or how it ended.
    pub outcome: CluefallOutcome,
    /// The columns of the board in play.
    pub width: i32,
    /// Its rows.
    pub height: i32,
    /// Which board is in play, from 0.
    pub board: i32,
    /// How many boards the level has.
    pub board_count: i32,
    /// The moves that are left, or -1 if the limit is not of moves.
    pub moves_left: i32,
    /// The legal moves, boosters and marks that were played.
    pub moves_made: i32,
    /// The stars that the score earns.
    pub stars: i32,
    /// The most stars that the level gives.
    pub most_stars: i32,
    /// The rows, from the bottom, that are under liquid.
    pub liquid: i32,
    /// A nonogram's lives, or -1.
    pub lives: i32,
    /// The booster that the next gesture uses, as an index into `cluefall_game_boosters`, or -1.
    pub chosen_booster: i32,
    /// The booster that lets the game go on after its moves or time have run out, likewise.
    pub extra_moves: i32,
}

/// What never moves in one cell of a board. Other cells are named by their index, `y * width + x`, or -1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CluefallCell {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Whether it is a hole, where nothing is drawn.
    pub is_hole: i32,
    /// Whether a wall stands on its right side.
    pub has_wall_right: i32,
    /// Whether a wall stands below it.
    pub has_wall_below: i32,
    /// Whether pieces enter here.
    pub is_spawner: i32,
    /// Whether deliverables leave here.
    pub is_exit: i32,
    /// Whether a nonogram gives its mark.
    pub is_given: i32,
    /// The step by which things fall from it.
    pub flow: CluefallPoint,
    /// The exit of the portal whose entrance it is.
    pub portal: i32,
    /// The next cell of its conveyor.
    pub conveyor: i32,
    /// The next cell of its route. A route's home names itself.
    pub route: i32,
}

/// One goal of a board.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CluefallGoal {
    /// The goal in English, such as "collect 20 red".
    pub description: *const c_char,
    /// What it asks for.
    pub kind: CluefallGoalKind,
    /// The element to show for it, or -1.
    pub element: i32,
    /// The colour to show for it, or -1.
    pub color: i32,
    /// How many it asks for, or -1 for all.
    pub count: i32,
}

/// Something that a piece can be. A nonogram has `fill`, `cross` and `unsure`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CluefallElement {
    /// Its name in the rules, by which to choose its picture. The plain piece is `piece`.
    pub name: *const c_char,
    /// What people call it.
    pub title: *const c_char,
}

/// A colour of pieces, or a nonogram's ink, of which the first is the background.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CluefallColor {
    /// The character that stands for it in a move.
    pub key: *const c_char,
    /// A name such as `red`, or `#rrggbb` for an ink. CSS and Unity read both.
    pub name: *const c_char,
}

/// Something that a player can use at no cost in moves or time. The game decides how many the player has.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CluefallBooster {
    /// Its name in the rules.
    pub name: *const c_char,
    /// What people call it.
    pub title: *const c_char,
    /// How many cells the player chooses for it: 0, 1 or 2.
    pub cell_count: i32,
    /// Whether it can be used now.
    pub is_usable: i32,
}

/// One clue of a nonogram. The rows' come first, from the top, and each line's are in order.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CluefallClue {
    /// Whether its line is a column.
    pub is_column: i32,
    /// Its row or column.
    pub line: i32,
    /// The cells of its block. An empty line has one clue, which is 0.
    pub length: i32,
    /// Its ink, as an index into `cluefall_game_colors`.
    pub color: i32,
    /// Whether it shows as done.
    pub is_done: i32,
}

/// A move, which `cluefall_game_play` takes as its text.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CluefallMove {
    /// Its text, such as `c4-d4`.
    pub text: *const c_char,
    /// The cells that it names, in order.
    pub cells: *const CluefallPoint,
    /// How many cells it names.
    pub cell_count: i32,
    /// The booster that it uses, as an index into `cluefall_game_boosters`, or -1.
    pub booster: i32,
}

/// What a pack says of one level.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CluefallEntry {
    /// Its id. Store that in a player's progress, since indexes change.
    pub id: *const c_char,
    /// The title that people see; may be empty.
    pub name: *const c_char,
    /// `match3`, `nonogram`, or a kind of a later release.
    pub kind: *const c_char,
    /// Its file, from the pack's folder. It is empty if the level is inside the pack.
    pub file: *const c_char,
}

/// What a level says of itself.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CluefallLevelInfo {
    /// Its id.
    pub id: *const c_char,
    /// The title that people see; may be empty.
    pub name: *const c_char,
    /// 16 hex digits that change with anything that decides its play. A save fits only a level with the same.
    pub hash: *const c_char,
}

/// One of the studio's own properties of a level.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CluefallProperty {
    /// Its name.
    pub name: *const c_char,
    /// Its value: a text, the digits of a number, `true` or `false`.
    pub value: *const c_char,
}
