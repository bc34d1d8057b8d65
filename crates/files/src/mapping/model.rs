//! The contents of a Mapping file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::section::{Section, SectionKind};
use crate::tree::FieldPath;

/// Where a game's files hold each part of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    /// The names of the level files. `*` stands for any text.
    pub files: String,
    /// Likewise, the names of files that are no levels.
    pub except: Vec<String>,
    /// The list of levels, if a file has several.
    pub levels: Option<FieldPath>,
    /// The list of boards, if a level has several. The paths of what each board has then start at its entry.
    pub boards: Option<FieldPath>,
    /// A built-in rule set, or a Rules file's path from the Mapping file's folder.
    pub rules: String,
    /// The corner that the game counts from.
    pub corner: Corner,
    /// Whether a grid runs along rows or along columns.
    pub order: Order,
    /// The number of the first column and row.
    pub first: i64,
    /// The token of a cell that no layer gives a thing.
    pub fill: String,
    /// The tokens of the colours that are dealt where a level gives none, or only their number.
    pub palette: String,
    /// The token of what the hazard leaves; may be empty.
    pub hazard_leaves: String,
    /// Where each single value is.
    pub values: BTreeMap<LevelValue, ValueSource>,
    /// Where the stars' scores are. A path may lead to a list of them.
    pub stars: Vec<FieldPath>,
    /// Where each property is, by its name.
    pub properties: Vec<(String, FieldPath)>,
    /// The layers and the lists, in the order of [`SectionKind::ALL`].
    pub sections: Vec<Section>,
}

impl Default for Mapping {
    fn default() -> Self {
        Self {
            files: "*.json".into(),
            except: Vec::new(),
            levels: None,
            boards: None,
            rules: "classic".into(),
            corner: Corner::TopLeft,
            order: Order::Rows,
            first: 0,
            fill: ".".into(),
            palette: String::new(),
            hazard_leaves: String::new(),
            values: BTreeMap::new(),
            stars: Vec::new(),
            properties: Vec::new(),
            sections: Vec::new(),
        }
    }
}

impl Mapping {
    /// Whether a file of this name holds levels.
    pub fn takes_file(&self, name: &str) -> bool {
        let fits = |pattern: &String| fits_pattern(&name.to_lowercase(), &pattern.to_lowercase());
        fits(&self.files) && !self.except.iter().any(fits)
    }

    /// The path of a value, unless it has none or is fixed.
    pub fn path_of(&self, value: LevelValue) -> Option<&FieldPath> {
        if let ValueSource::At(path) = self.values.get(&value)? { Some(path) } else { None }
    }

    /// The sections of a kind, each with its index among all.
    pub fn sections_of(&self, kind: SectionKind) -> impl Iterator<Item = (usize, &Section)> + Clone {
        self.sections.iter().enumerate().filter(move |(_, section)| section.kind == kind)
    }
}

fn fits_pattern(name: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return name == pattern };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    inside
        .and_then(|name| middle.split('*').try_fold(name, |name, part| Some(name.split_once(part)?.1)))
        .is_some()
}

/// The corner of the board that has a game's first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Corner {
    /// `x` runs right and `y` down.
    TopLeft,
    /// `x` runs right and `y` up, as in Unity.
    BottomLeft,
    /// `x` runs left and `y` down.
    TopRight,
    /// `x` runs left and `y` up.
    BottomRight,
}

/// What the cells of a grid follow each other along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Order {
    /// One row after another.
    Rows,
    /// One column after another.
    Columns,
}

/// Where a single value comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum ValueSource {
    /// A field of the level.
    At(FieldPath),
    /// The same number in every level.
    Fixed(f64),
}

/// Declares [`LevelValue`] from each variant and its field in a Mapping file.
macro_rules! level_values {
    ($($variant:ident $name:literal,)+) => {
        /// A part of a level that is one value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum LevelValue {
            $(#[doc = concat!("The field `", $name, "`.")] $variant,)+
        }

        impl LevelValue {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its field in a Mapping file.
            pub const fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }
        }
    };
}

level_values! {
    Id "id",
    Name "name",
    Notes "notes",
    Tags "tags",
    GoalText "goal_text",
    Width "width",
    Height "height",
    Moves "moves",
    Seconds "seconds",
    MoveBonus "move_bonus",
    MoveCost "move_cost",
    WaveCost "wave_cost",
    ColorCount "color_count",
    Liquid "liquid",
    HazardEvery "hazard_every",
    HazardMean "hazard_mean",
    HazardDeviation "hazard_deviation",
}
