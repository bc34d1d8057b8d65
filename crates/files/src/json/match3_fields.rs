//! The JSON fields of a match-3 level, and of each of its later boards.

use std::mem::swap;

use super::cell::{Cell, Point};
use super::fields::object;
use super::match3_parts::{
    Chest, Conveyor, Drop, Hazard, LargeThing, Limit, Pair, Queue, Rectangle, Region, Route, StandIn, Weight,
};
use super::rules::{Goal, Rules};

/// Declares [`Match3`] and [`Board`] from the fields that both have.
macro_rules! match3_and_board {
    (
        { $($(#[$doc:meta])* $field:ident: $type:ty,)+ }
        omitted_if_blank { $($(#[$extra_doc:meta])* $extra:ident: $extra_type:ty,)+ }
    ) => {
        object! {
            /// A match-3 level, with its first board. In a level of another kind, all of it is blank.
            Match3 {
                rules: Rules,
                /// The colours that come among random pieces.
                colors: Vec<Weight>,
                limit: Limit,
                $($(#[$doc])* $field: $type,)+
                /// The scores that earn stars.
                stars: Vec<u32>,
            } omitted_if_blank {
                /// The part of the rules' `move_left` that is this level's own. A game needs only the sum.
                move_bonus: u32,
                $($(#[$extra_doc])* $extra: $extra_type,)+
                /// In format 2, each of the game's own things that the level uses.
                custom: Vec<StandIn>,
                /// The boards that follow, each once the goals of the one before are met. They share the rules, the limit
                /// and the score.
                later_boards: Vec<Board>,
            }
        }

        object! {
            /// A board that follows a level's first, with its goals.
            Board {
                /// The number of columns.
                width: u8,
                /// The number of rows.
                height: u8,
                /// The colours that come among random pieces.
                colors: Vec<Weight>,
                $($(#[$doc])* $field: $type,)+
            } omitted_if_blank {
                $($(#[$extra_doc])* $extra: $extra_type,)+
            }
        }

        impl Match3 {
            /// Exchanges its first board with another. The size of the first is the level's, so that stays.
            pub(super) fn exchange_first_board(&mut self, board: &mut Board) {
                swap(&mut self.colors, &mut board.colors);
                $(swap(&mut self.$field, &mut board.$field);)+
                $(swap(&mut self.$extra, &mut board.$extra);)+
            }
        }
    };
}

match3_and_board! {
    {
        /// All of them must be met to win.
        goals: Vec<Goal>,
        /// Every cell, holes too, in reading order: `cells[y * width + x]`.
        cells: Vec<Cell>,
        /// Each stands between two neighbours, the left or upper one first.
        walls: Vec<Pair>,
        /// The cells where new pieces enter at the start. Those that the level lists stay here even under liquid.
        spawners: Vec<Point>,
        /// Whether those are just the cells that nothing flows into.
        default_spawners: bool,
        /// The cells where deliverables leave at the start.
        exits: Vec<Point>,
        /// Whether those are just the cells that nothing flows out of.
        default_exits: bool,
        /// What falls out of `from` falls into `to`.
        portals: Vec<Pair>,
        queues: Vec<Queue>,
        /// With those in `large`, they cover exactly the cells whose thing is a `chest`.
        chests: Vec<Chest>,
        /// Each is collected when no underlay is left over it.
        treasures: Vec<Rectangle>,
        drops: Vec<Drop>,
        hazard: Hazard,
    } omitted_if_blank {
        /// The large things that are not in `chests`. Each of their cells names the element too.
        large: Vec<LargeThing>,
        conveyors: Vec<Conveyor>,
        regions: Vec<Region>,
        routes: Vec<Route>,
        /// How many rows, from the bottom, start under liquid. Things fall upward there, whatever a cell's `flow`.
        liquid: u8,
    }
}
