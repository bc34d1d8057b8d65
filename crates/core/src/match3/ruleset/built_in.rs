//! The built-in rule sets and the library of mechanics, which are Rules files in this crate's `rules` folder.
//!
//! The names here are for the formats and the pictures that have a word of their own for a built-in element. The
//! engine knows only [`PIECE`].

use std::sync::LazyLock;

use super::{Name, Rules, RulesFile};

/// The plain piece, which spawners deal. No Rules file can change it.
pub const PIECE: Name = Name::new("piece");
/// The group of both lines.
pub const LINE: Name = Name::new("line");
/// A special that hits its row.
pub const ROW_LINE: Name = Name::new("row_line");
/// A special that hits its column.
pub const COLUMN_LINE: Name = Name::new("column_line");
/// A special that hits the cells around it.
pub const BOMB: Name = Name::new("bomb");
/// A special that clears one colour.
pub const RAINBOW: Name = Name::new("rainbow");
/// A special that rolls on in the direction of its swap.
pub const MUNCHKIN: Name = Name::new("munchkin");
/// A special that hits its neighbours and one cell that serves a goal.
pub const FLYER: Name = Name::new("flyer");
/// A deliverable.
pub const INGREDIENT: Name = Name::new("ingredient");
/// A blocker that swaps and falls.
pub const EGG: Name = Name::new("egg");
/// A fixed blocker.
pub const CRATE: Name = Name::new("crate");
/// A fixed blocker that only a blast harms.
pub const STONE: Name = Name::new("stone");
/// A fixed blocker that grows.
pub const VINE: Name = Name::new("vine");
/// A large blocker.
pub const CHEST: Name = Name::new("chest");
/// An underlay.
pub const JELLY: Name = Name::new("jelly");
/// A cover that holds a piece in place.
pub const LOCK: Name = Name::new("lock");

/// How a built-in element's short token is spelt around its sign.
#[derive(Clone, Copy)]
pub(super) enum ShortToken {
    /// `@`
    Alone(u8),
    /// `r*`
    AfterColor(u8),
    /// `x2r`
    BeforeLayers(u8),
}

pub(super) const SHORT_TOKENS: [(Name, ShortToken); 12] = [
    (ROW_LINE, ShortToken::AfterColor(b'-')),
    (COLUMN_LINE, ShortToken::AfterColor(b'|')),
    (BOMB, ShortToken::AfterColor(b'*')),
    (RAINBOW, ShortToken::Alone(b'@')),
    (MUNCHKIN, ShortToken::Alone(b'm')),
    (FLYER, ShortToken::Alone(b'f')),
    (INGREDIENT, ShortToken::Alone(b'i')),
    (VINE, ShortToken::Alone(b'v')),
    (CHEST, ShortToken::Alone(b'k')),
    (CRATE, ShortToken::BeforeLayers(b'x')),
    (STONE, ShortToken::BeforeLayers(b's')),
    (EGG, ShortToken::BeforeLayers(b'e')),
];

/// The text of each built-in rule set's file, in the order of [`Rules::BUILT_IN`].
pub const FILES: [&str; 6] = [
    include_str!("../../../rules/plain.ron"),
    include_str!("../../../rules/classic.ron"),
    include_str!("../../../rules/squares.ron"),
    include_str!("../../../rules/modern.ron"),
    include_str!("../../../rules/collapse.ron"),
    include_str!("../../../rules/link.ron"),
];

/// The text of the library's file.
pub const LIBRARY_FILE: &str = include_str!("../../../rules/library.ron");

fn load(text: &str) -> Rules {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let file: RulesFile = options.from_str(text).expect("a built-in Rules file is well formed");
    file.applied_to(&CLASSIC).expect("a built-in Rules file has no flaw")
}

/// A game needs only these rules. They are generated from their file, so that it links no RON parser.
static CLASSIC: LazyLock<Rules> = LazyLock::new(super::classic::rules);
static RULE_SETS: LazyLock<[Rules; 6]> = LazyLock::new(|| FILES.map(load));
static LIBRARY: LazyLock<Rules> = LazyLock::new(|| load(LIBRARY_FILE));

/// The rules that every other set starts from.
pub fn classic() -> &'static Rules {
    &CLASSIC
}

/// Whether every rule set has an element or a group of this name.
pub fn is_built_in(name: Name) -> bool {
    CLASSIC.elements_called(name).next().is_some()
}

impl Default for Rules {
    fn default() -> Self {
        CLASSIC.clone()
    }
}

impl Rules {
    /// The names of the built-in rule sets.
    pub const BUILT_IN: &[&str] = &["plain", "classic", "squares", "modern", "collapse", "link"];

    /// The built-in rule set of this name, in either case.
    pub fn built_in(name: &str) -> Option<Self> {
        let index = Self::BUILT_IN.iter().position(|built_in| built_in.eq_ignore_ascii_case(name.trim()))?;
        Some(RULE_SETS[index].clone())
    }

    /// `classic`, with every element of the library after its own.
    pub fn library() -> &'static Self {
        &LIBRARY
    }

    /// Adds elements of the library, with those that they name, unless these rules have elements of those names.
    pub fn add_from_library(&mut self, names: &[Name]) {
        let mut wanted = names.to_vec();
        let mut next = 0;
        while let Some(&name) = wanted.get(next) {
            next += 1;
            if let (None, Some(element)) = (self.element(name), LIBRARY.element(name)) {
                for named in element.names().into_iter().chain(element.extends) {
                    wanted.extend((!wanted.contains(&named)).then_some(named));
                }
            }
        }
        for element in &LIBRARY.elements {
            if wanted.contains(&element.name) && self.element(element.name).is_none() {
                self.elements.push(element.clone());
            }
        }
    }
}
