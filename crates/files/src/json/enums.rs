//! The JSON format's string enums. They are apart from the model in `core`, so that it can change while they do
//! not.

use cluefall_core::Direction;
use cluefall_core::match3::{
    BoosterUse, Color, Hit, Input, Place, RewardName as Reward, RewardWave, Role, Slot,
};

use super::value::{self, JsonField, JsonInteger, Value};
use crate::game::PropertyKind as Declared;

/// A JSON enum that has a name for each variant of the model's enum `T`.
pub(super) trait ModelName<T> {
    fn of(value: T) -> Self;
    fn to_model(self) -> Option<T>;
}

/// A variant's name in snake case, with spaces after it.
const fn padded_snake_case(name: &str) -> [u8; 16] {
    let mut bytes = [b' '; 16];
    let mut length = 0;
    let mut rest = name.as_bytes();
    while let [letter, later @ ..] = rest {
        if letter.is_ascii_uppercase() && length > 0 {
            bytes[length] = b'_';
            length += 1;
        }
        bytes[length] = letter.to_ascii_lowercase();
        length += 1;
        rest = later;
    }
    bytes
}

macro_rules! snake_case {
    ($variant:ident) => {
        match str::from_utf8(const { &padded_snake_case(stringify!($variant)) }) {
            Ok(name) => name.trim_ascii_end(),
            Err(_) => panic!("a variant's name is ASCII"),
        }
    };
}

/// Declares a string enum, whose first variant is the default. The variants after `+ Model` convert to and from the
/// variants of `Model` that have the same names.
macro_rules! string_enum {
    ($(#[$doc:meta])* $name:ident: $($own:ident)* $(+ $model:ident [$($variant:ident)+])*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(rename_all = "snake_case"))]
        $(#[$doc])*
        pub(super) enum $name {
            $($own,)*
            $($($variant,)+)*
        }

        impl $name {
            const ALL: &[Self] = &[$(Self::$own,)* $($(Self::$variant,)+)*];
            const NAMES: &[&str] = &[$(snake_case!($own),)* $($(snake_case!($variant),)+)*];
        }

        impl JsonField for $name {
            fn value(&self) -> Value<'_> {
                Value::Variant(*self as usize, Self::NAMES)
            }

            fn target(&mut self) -> value::Target<'_> {
                value::Target::Variant(self, Self::NAMES)
            }
        }

        impl JsonInteger for $name {
            fn set(&mut self, index: i64) -> bool {
                Self::ALL.get(index as usize).map(|&variant| *self = variant).is_some()
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        $(impl ModelName<$model> for $name {
            fn of(value: $model) -> Self {
                match value {
                    $($model::$variant => Self::$variant,)+
                }
            }

            #[allow(unreachable_patterns, reason = "some JSON enums have no other variants")]
            fn to_model(self) -> Option<$model> {
                match self {
                    $(Self::$variant => Some($model::$variant),)+
                    _ => None,
                }
            }
        })*
    };
}

string_enum!(LevelKind: Match3 Nonogram);
string_enum!(PackKind: Pack);
#[cfg(feature = "tools")]
string_enum!(ManifestKind: Manifest);
string_enum!(PropertyKind: Text Integer Number Switch);
string_enum!(DeclaredKind: + Declared [Text Number Switch Choice]);
string_enum!(LimitKind: Moves Seconds);
string_enum!(GoalKind: Collect Clear Deliver Score Break Cover Fire);
string_enum!(BombKind: Square Diamond);
string_enum!(ShapeName: Five Cross Square Four);
string_enum!(ShapeKind: Five Cross Square Four Size Drawn);
string_enum!(WaveName: + RewardWave [Any Move Cascade]);
string_enum!(RewardName: + Reward [LineAlong LineAcross Bomb Rainbow Munchkin Flyer]);
string_enum!(Flow: + Direction [Down Up Left Right]);
string_enum!(ColorName: None Random + Color [Red Green Blue Yellow Purple Orange Cyan White]);
string_enum!(
    ThingKind: None Hole Empty Piece Ingredient Egg Crate Stone Vine Chest
        RowLine ColumnLine Bomb Rainbow Munchkin Flyer Element
);
string_enum!(
    Target: None Jelly Lock Egg Crate Stone Vine Chest Treasure Line Bomb Rainbow Munchkin Flyer Element
        + Color [Red Green Blue Yellow Purple Orange Cyan White]
);
string_enum!(InputName: + Input [Swap Collapse Link]);
string_enum!(UseName: + BoosterUse [OnCell AsSwap AsShuffle AnyTime AtStart]);
string_enum!(SlotName: + Slot [Middle Over Under]);
string_enum!(RoleName: + Role [Obstacle Plain Piece Special Deliverable]);
string_enum!(ColorRuleKind: None Optional Random Fixed Each Wild Itself);
string_enum!(HitName: + Hit [Match Splash OwnSplash Blast Collected NextWave]);
string_enum!(ResetKind: Nothing OwnHit HitOn);
string_enum!(EffectKind: Blast Fly Damage Convert Put Recolor Move Heal Credit AddMoves RaiseLiquid Lose);
string_enum!(
    ZoneKind: None Here Neighbors Step Row Column Cross Diagonals Square Diamond Bomb Drawn Board Ahead
        OwnColor PartnerColor Element Joined
);
string_enum!(StepDirection: None + Direction [Down Up Left Right]);
string_enum!(OntoKind: None Free Plain Element);
string_enum!(NewColorKind: None Own Next Random Fixed);
string_enum!(PlaceName: None + Place [Anywhere Spawner Exit]);
string_enum!(Grade: None Easy Medium Hard Expert Extreme);
string_enum!(Reasoning: Lines Probing Search);

/// Whether play depends on the enum that has these variants. If not, a game can do without a later release's variant.
pub(super) fn decides_play(names: &[&str]) -> bool {
    names != Grade::NAMES && names != PropertyKind::NAMES
}

impl Grade {
    /// The grade from 1 to 5, or else none.
    pub(super) fn from_number(number: u8) -> Self {
        let grades = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];
        grades.into_iter().find(|&grade| grade as u8 == number).unwrap_or_default()
    }
}

impl Reasoning {
    /// The depth from 0 to 2.
    pub(super) fn from_number(depth: u8) -> Self {
        [Self::Probing, Self::Search]
            .into_iter()
            .find(|&reasoning| reasoning as u8 == depth)
            .unwrap_or_default()
    }
}
