//! What a cell holds. An element is a definition, and an item is one of that element on a board.

use super::built_in::PIECE;
use super::{Color, ColorSet, Name};

/// The colour of an [`Item`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ItemColor {
    /// In a position it has none. In a level it has whatever its element's [`ColorRule`](super::ColorRule) gives.
    #[default]
    None,
    /// The game picks one. Only a level holds this, never a position.
    Random,
    /// It has this one.
    Of(Color),
    /// It has one layer of each of these, which are two or more.
    Each(ColorSet),
}

impl ItemColor {
    /// Its colours: none if it has none, or a random one.
    pub fn colors(self) -> ColorSet {
        match self {
            Self::None | Self::Random => ColorSet::default(),
            Self::Of(color) => ColorSet::from_iter([color]),
            Self::Each(colors) => colors,
        }
    }

    /// Its colour, if it has exactly one.
    pub const fn single(self) -> Option<Color> {
        match self {
            Self::Of(color) => Some(color),
            Self::None | Self::Random | Self::Each(_) => None,
        }
    }
}

impl From<ColorSet> for ItemColor {
    fn from(colors: ColorSet) -> Self {
        match colors.iter().next() {
            None => Self::None,
            Some(color) if colors.len() == 1 => Self::Of(color),
            Some(_) => Self::Each(colors),
        }
    }
}

impl From<Option<Color>> for ItemColor {
    fn from(color: Option<Color>) -> Self {
        color.map_or(Self::None, Self::Of)
    }
}

/// One of an [`Element`](super::Element), with its own layers, colour and timer. It prints as its [token](Thing).
///
/// What a level leaves unset comes from the element: see [`Element::complete`](super::Element::complete).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    /// The name of its element.
    pub element: Name,
    /// Its layers, or 0 for the element's own number. A position has 0 only where that is the only number possible,
    /// or where the colours give it.
    pub layers: u8,
    /// Its colour.
    pub color: ItemColor,
    /// The moves until it acts, or `None` for the element's `every`.
    pub timer: Option<u8>,
}

impl Item {
    /// An item just as its element defines it.
    pub const fn new(element: Name) -> Self {
        Self { element, layers: 0, color: ItemColor::None, timer: None }
    }

    /// The same with this many layers.
    #[must_use]
    pub const fn with_layers(self, layers: u8) -> Self {
        Self { layers, ..self }
    }

    /// The same in this colour.
    #[must_use]
    pub const fn with_color(self, color: ItemColor) -> Self {
        Self { color, ..self }
    }

    /// The layers of an item that is complete, as a position's are.
    pub const fn layer_count(self) -> u8 {
        match (self.color, self.layers) {
            (ItemColor::Each(colors), _) => colors.len(),
            (_, 0) => 1,
            (_, layers) => layers,
        }
    }
}

/// What a cell holds. It reads and prints as its token.
///
/// | Token | Thing |
/// |---|---|
/// | `#`, `_`, `.` | a hole, an empty cell, a random piece |
/// | `r g b y p o c w` | a piece of that [`Color`] |
/// | `pot` | an element, as it is defined |
/// | `pot:2`, `key:r`, `key:.`, `rack:rgb`, `fuse:t5`, `pot:2rt5` | the same with layers, colours or a timer of its own |
/// | `r-`, `r\|`, `r*` | a red row line, column line and bomb; `.-` has a random colour, and `-` none |
/// | `@`, `m`, `f` | a rainbow, a munchkin, a flyer |
/// | `x2`, `x2r`, `s2`, `e2` | a crate, a red crate, a stone and an egg, each with 2 layers |
/// | `i`, `v`, `k` | an ingredient, a vine, a cell of a chest |
///
/// Parsing checks only the spelling. [`Level::read_thing`](crate::match3::Level::read_thing) also checks that the
/// level's rules have such a thing.
///
/// ```
/// use cluefall_core::match3::Thing;
///
/// assert_eq!("crate:2r".parse::<Thing>()?, "X2r".parse()?);
/// assert_eq!("s".parse::<Thing>()?.to_string(), "s1");
/// # Ok::<(), cluefall_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    /// No cell at all.
    Hole,
    /// A cell with nothing in it.
    Empty,
    /// A plain piece whose colour the game picks. Only a level holds this, never a position.
    #[default]
    Random,
    /// A plain piece.
    Piece(Color),
    /// Any other element. Make it with [`Thing::from`], which gives a plain piece its own variant.
    Item(Item),
}

impl Thing {
    /// The same as an item, unless it is a hole or an empty cell. A plain piece is an item of `piece`.
    pub const fn item(self) -> Option<Item> {
        match self {
            Self::Hole | Self::Empty => None,
            Self::Random => Some(Item::new(PIECE).with_color(ItemColor::Random)),
            Self::Piece(color) => Some(Item::new(PIECE).with_color(ItemColor::Of(color))),
            Self::Item(item) => Some(item),
        }
    }

    /// The name of its element.
    pub fn element(self) -> Option<Name> {
        self.item().map(|item| item.element)
    }

    /// Its one colour, whether or not it matches by it.
    pub fn color(self) -> Option<Color> {
        self.item()?.color.single()
    }
}

impl From<Item> for Thing {
    fn from(item: Item) -> Self {
        match item {
            Item { element: PIECE, layers: 0, timer: None, color: ItemColor::Of(color) } => {
                Self::Piece(color)
            }
            Item { element: PIECE, layers: 0, timer: None, color: ItemColor::None | ItemColor::Random } => {
                Self::Random
            }
            _ => Self::Item(item),
        }
    }
}

impl From<Option<Item>> for Thing {
    fn from(item: Option<Item>) -> Self {
        item.map_or(Self::Empty, Self::from)
    }
}
