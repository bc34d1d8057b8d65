//! A level: the plain data that a designer edits.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use crate::match3::{Color, Custom, Goal, Item, Move, Name, Rules, Thing, Tile};
use crate::{Area, Cell, Grid, Meta, ParseError, Property};

/// The most columns, and the most rows, of a board.
pub const MAX_SIDE: u8 = 16;

/// A match-3 level. It may be unfinished or wrong: [`Level::flaws`] says whether it can be played.
///
/// ```
/// use cluefall_core::Cell;
/// use cluefall_core::match3::{Goal, Level, Limit, Thing};
///
/// let mut level = Level::new(7, 7);
/// let cell = Cell::new(3, 5);
/// level.limit = Limit::Moves(15);
/// level.goals.push(Goal::Clear("jelly".parse()?));
/// level.tiles[cell].under = Some("jelly:2".parse()?);
/// assert!(level.flaws().is_empty() && level.problems().is_empty());
///
/// level.tiles[cell].thing = Thing::Hole;
/// assert_eq!(level.flaws()[0].message, "the jelly at d6 is on a hole");
/// # Ok::<(), cluefall_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its id, name and notes.
    pub meta: Meta,
    /// Where [`Level::rules`] came from: a built-in name, or a Rules file's path relative to the level.
    pub rules_name: String,
    /// The rules that it is played by.
    pub rules: Rules,
    /// How often each colour comes among random pieces.
    pub colors: Weights,
    /// The parts of the board that have colours of their own.
    pub regions: Vec<Region>,
    /// How long the player has.
    pub limit: Limit,
    /// What must be done to win. A level with no goals is never won.
    pub goals: Vec<Goal>,
    /// The board, of up to [`MAX_SIDE`] columns and rows.
    pub tiles: Grid<Tile>,
    /// The walls between cells.
    pub walls: BTreeSet<Wall>,
    /// The cells where new pieces enter; `None` for those that nothing flows into.
    pub spawners: Option<BTreeSet<Cell>>,
    /// The cells where deliverables leave; `None` for those that nothing flows out of.
    pub exits: Option<BTreeSet<Cell>>,
    /// What each spawner drops first, in order.
    pub queues: BTreeMap<Cell, Vec<Thing>>,
    /// The portals, from entrance to exit: what falls out of a key's cell falls into its value's.
    pub portals: BTreeMap<Cell, Cell>,
    /// Closed tracks. After each move, what is on each cell of one goes to the next, and from the last to the first.
    pub conveyors: Vec<Vec<Cell>>,
    /// The cells that walkers pass through, each beside the one before. The last of a route is its home.
    pub routes: Vec<Vec<Cell>>,
    /// How many rows, from the bottom, start under liquid. Things fall upward there.
    pub liquid: u8,
    /// The large things. Together they cover exactly the cells whose tiles name a large element.
    pub large: Vec<Large>,
    /// Rectangles under underlay, each collected when none is left over it.
    pub treasures: Vec<Area>,
    /// What spawners mix into their random pieces.
    pub drops: Vec<SpawnerDrop>,
    /// An announced removal, once in each window of moves.
    pub hazard: Option<Hazard>,
    /// The scores that earn stars, in rising order.
    pub stars: Vec<u32>,
    /// Points for each move to spare at a win, on top of the rules'. It makes stars reward quick wins.
    pub move_bonus: u32,
    /// What play costs under a time limit.
    pub costs: Costs,
    /// The custom things, by the name of their element: see [`Level::add_custom`].
    pub customs: BTreeMap<Name, Custom>,
    /// Custom properties of cells, which the rules never read.
    pub cell_properties: BTreeMap<Cell, BTreeMap<String, Property>>,
    /// The boards that follow the first, each once the goals of the one before are met. The fields above that a
    /// [`Board`] also has, and the methods that ask about cells, are about the first alone: see [`Level::board`].
    pub later_boards: Vec<Board>,
}

impl Level {
    /// A board of random pieces in five colours, with `classic` rules, 20 moves and no goal.
    pub fn new(width: u8, height: u8) -> Self {
        Self {
            meta: Meta::default(),
            rules_name: "classic".into(),
            rules: Rules::default(),
            colors: Weights::even(5),
            regions: Vec::new(),
            limit: Limit::Moves(20),
            goals: Vec::new(),
            tiles: Grid::filled(width, height, Tile::default()),
            walls: BTreeSet::new(),
            spawners: None,
            exits: None,
            queues: BTreeMap::new(),
            portals: BTreeMap::new(),
            conveyors: Vec::new(),
            routes: Vec::new(),
            liquid: 0,
            large: Vec::new(),
            treasures: Vec::new(),
            drops: Vec::new(),
            hazard: None,
            stars: Vec::new(),
            move_bonus: 0,
            costs: Costs::default(),
            customs: BTreeMap::new(),
            cell_properties: BTreeMap::new(),
            later_boards: Vec::new(),
        }
    }

    /// As [`Level::new`], with the board given as rows of tokens, which [`Thing`] lists.
    ///
    /// ```
    /// use cluefall_core::match3::Level;
    ///
    /// let level = Level::from_rows(&["# r .", "x2 . ."]).unwrap();
    /// assert_eq!((level.tiles.width(), level.tiles.height()), (3, 2));
    /// ```
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, ParseError> {
        let rows: Vec<Vec<&str>> = rows.iter().map(|row| row.as_ref().split_whitespace().collect()).collect();
        let width = rows.first().map_or(0, Vec::len);
        if let Some(y) = rows.iter().position(|row| row.len() != width) {
            return Err(ParseError(format!(
                "row {} has {} cells, and row 1 has {width}",
                y + 1,
                rows[y].len()
            )));
        }
        if width.max(rows.len()) > MAX_SIDE.into() {
            return Err(ParseError(format!("a board is at most {MAX_SIDE} x {MAX_SIDE}")));
        }
        let mut level = Self::new(width as u8, rows.len() as u8);
        for cell in level.tiles.cells() {
            let token = rows[usize::from(cell.y)][usize::from(cell.x)];
            level.tiles[cell].thing =
                token.parse().map_err(|error| ParseError(format!("at {cell}, {error}")))?;
        }
        Ok(level)
    }

    /// Whether the cell is on the board and not a hole.
    pub fn has_cell(&self, cell: Cell) -> bool {
        self.tiles.get(cell).is_some_and(|tile| tile.thing != Thing::Hole)
    }

    /// The cells that are not holes, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.tiles.cells().filter(|&cell| self.has_cell(cell))
    }

    /// Whether the cell has a scripted queue or a drop.
    pub(in crate::match3) fn has_queue_or_drop(&self, cell: Cell) -> bool {
        self.queues.contains_key(&cell) || self.drops.iter().any(|drop| drop.at.contains(&cell))
    }

    /// Whether a wall stands between two cells.
    pub fn has_wall(&self, a: Cell, b: Cell) -> bool {
        Wall::between(a, b).is_some_and(|wall| self.walls.contains(&wall))
    }

    /// Whether a group or a path may go straight from one cell to another. Past a corner, one of the two L-shaped ways
    /// must be free of walls.
    pub fn can_join(&self, from: Cell, to: Cell) -> bool {
        let is_open = |corner| !self.has_wall(from, corner) && !self.has_wall(corner, to);
        let is_next = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 1) | (1, 0) => !self.has_wall(from, to),
            (1, 1) => {
                self.rules.diagonals && (is_open(Cell::new(from.x, to.y)) || is_open(Cell::new(to.x, from.y)))
            }
            _ => false,
        };
        is_next && self.has_cell(from) && self.has_cell(to)
    }

    /// What each move to spare adds to a winning score: the rules' points and [`Level::move_bonus`].
    pub fn points_per_spare_move(&self) -> u64 {
        u64::from(self.rules.score.move_left) + u64::from(self.move_bonus)
    }

    /// How many stars a score earns.
    pub fn stars_for(&self, score: u64) -> usize {
        self.stars.iter().filter(|&&needed| score >= needed.into()).count()
    }

    /// Whether it names a built-in rule set, and has made no change to those rules.
    pub fn has_built_in_rules(&self) -> bool {
        Rules::built_in(&self.rules_name).as_ref() == Some(&self.rules)
    }

    /// The colours that are dealt and spawned at a cell.
    pub fn colors_at(&self, cell: Cell) -> &Weights {
        self.regions
            .iter()
            .find(|region| region.cells.contains(&cell))
            .map_or(&self.colors, |region| &region.colors)
    }
}

/// Declares [`Board`] from the fields of [`Level`] that each board has for itself.
macro_rules! board_fields {
    ($($field:ident: $type:ty,)+) => {
        /// One board of a level, with its goals. The rules, the limit, the stars and the custom things are the level's.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Board {
            $(
                #[doc = concat!("See [`Level::", stringify!($field), "`].")]
                pub $field: $type,
            )+
        }

        impl Board {
            /// A copy of a level's first board.
            pub fn of(level: &Level) -> Self {
                Self { $($field: Clone::clone(&level.$field),)+ }
            }

            pub(super) fn exchange_with_first(&mut self, level: &mut Level) {
                $(std::mem::swap(&mut self.$field, &mut level.$field);)+
            }
        }
    };
}

board_fields! {
    colors: Weights,
    regions: Vec<Region>,
    goals: Vec<Goal>,
    tiles: Grid<Tile>,
    walls: BTreeSet<Wall>,
    spawners: Option<BTreeSet<Cell>>,
    exits: Option<BTreeSet<Cell>>,
    queues: BTreeMap<Cell, Vec<Thing>>,
    portals: BTreeMap<Cell, Cell>,
    conveyors: Vec<Vec<Cell>>,
    routes: Vec<Vec<Cell>>,
    liquid: u8,
    large: Vec<Large>,
    treasures: Vec<Area>,
    drops: Vec<SpawnerDrop>,
    hazard: Option<Hazard>,
    cell_properties: BTreeMap<Cell, BTreeMap<String, Property>>,
}

/// Cells that are dealt from colours of their own. A spawner among them gives those colours, and a shuffle keeps
/// their pieces among them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// Its cells, which are in no other region.
    pub cells: BTreeSet<Cell>,
    /// How often each colour comes there.
    pub colors: Weights,
}

impl Region {
    /// A region of these cells and colours.
    pub fn new(cells: impl IntoIterator<Item = Cell>, colors: Weights) -> Self {
        Self { cells: cells.into_iter().collect(), colors }
    }
}

/// How often each colour comes, relative to the others. Index it by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weights([f64; 8]);

impl Weights {
    /// The first `count` colours, equally often.
    pub fn even(count: usize) -> Self {
        Self(std::array::from_fn(|index| if index < count { 1.0 } else { 0.0 }))
    }

    /// The colours whose weight is above 0, with their weights.
    pub fn iter(&self) -> impl Iterator<Item = (Color, f64)> + use<> {
        Color::ALL.into_iter().zip(self.0).filter(|&(_, weight)| weight > 0.0)
    }
}

impl Index<Color> for Weights {
    type Output = f64;

    fn index(&self, color: Color) -> &f64 {
        &self.0[color as usize]
    }
}

impl IndexMut<Color> for Weights {
    fn index_mut(&mut self, color: Color) -> &mut f64 {
        &mut self.0[color as usize]
    }
}

/// How long the player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    /// This many moves.
    Moves(u32),
    /// This many seconds, spent by the level's [`Costs`].
    Seconds(u32),
}

impl Limit {
    /// The largest number of moves or seconds.
    pub const MAX: u32 = 100_000;

    /// The number of moves or seconds.
    pub const fn amount(self) -> u32 {
        let (Self::Moves(amount) | Self::Seconds(amount)) = self;
        amount
    }

    /// A limit of the same unit with another amount.
    #[must_use]
    pub const fn with_amount(self, amount: u32) -> Self {
        match self {
            Self::Moves(_) => Self::Moves(amount),
            Self::Seconds(_) => Self::Seconds(amount),
        }
    }
}

/// The seconds that play costs under a time limit, counted to the millisecond.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Costs {
    /// For each move.
    pub per_move: f64,
    /// For each wave.
    pub per_wave: f64,
}

impl Default for Costs {
    fn default() -> Self {
        Self { per_move: 2.0, per_wave: 0.5 }
    }
}

/// A wall between two neighbours, written `b3-b4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wall(Cell, Cell);

impl Wall {
    /// The wall between two cells, if they are neighbours.
    pub fn between(a: Cell, b: Cell) -> Option<Self> {
        a.direction_to(b).map(|_| Self(a.min(b), a.max(b)))
    }

    /// The two cells, the left or upper one first.
    pub const fn cells(self) -> (Cell, Cell) {
        (self.0, self.1)
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

impl FromStr for Wall {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse() {
            Ok(Move::Swap(a, b)) => Self::between(a, b),
            _ => None,
        }
        .ok_or_else(|| ParseError(format!("`{text}` is not a wall: name two neighbours, such as `b3-b4`")))
    }
}

/// One item of a large element, which covers a rectangle and goes as a whole.
///
/// The tiles under it hold only its element's name, as [`Item::new`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Large {
    /// The cells that it covers.
    pub area: Area,
    /// Its element, layers, colour and timer.
    pub item: Item,
}

impl Large {
    /// An item over `area`.
    pub const fn new(area: Area, item: Item) -> Self {
        Self { area, item }
    }
}

/// Something that spawners mix into their random pieces.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpawnerDrop {
    /// The spawners that drop it.
    pub at: BTreeSet<Cell>,
    /// What it drops. A cover or an underlay comes with a random piece.
    pub thing: Thing,
    /// The chance, from 0 to 1, that it takes the place of a random piece.
    pub chance: f64,
    /// It also drops, whatever the chance, once this many moves have passed since it last did.
    pub every: Option<u32>,
    /// It does not drop while this many of its kind are on the board.
    pub cap: Option<u32>,
}

impl SpawnerDrop {
    /// A drop by chance alone, with no cap.
    pub fn new(at: impl IntoIterator<Item = Cell>, thing: Thing, chance: f64) -> Self {
        Self { at: at.into_iter().collect(), thing, chance, every: None, cap: None }
    }
}

/// An announced removal, once in each window of moves, on a normally distributed move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hazard {
    /// The moves in a window.
    pub every: u32,
    /// The mean of the move that it strikes on, counted from 1 in its window.
    pub mean: f64,
    /// The standard deviation of that move.
    pub deviation: f64,
    /// What a strike leaves in place of the piece.
    pub leaves: Option<Thing>,
}

impl Default for Hazard {
    fn default() -> Self {
        Self { every: 20, mean: 10.0, deviation: 3.0, leaves: None }
    }
}
