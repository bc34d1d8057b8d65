//! Generates `ruleset/classic.rs` from `rules/classic.ron`, so that a game links no RON parser.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use cluefall_core::match3::built_in::FILES;
use cluefall_core::match3::{
    BombShape, Booster, BoosterUse, ColorRule, Combination, Effect, Element, Hit, Input, Item, ItemColor,
    Name, Onto, Reset, Reward, RewardWave, Role, Rules, RulesFile, Scoring, Shape, Slot, Thing, Zone,
};

/// A value that can be written as Rust. Only the types and the variants that `classic` uses are here.
trait ToRust {
    fn to_rust(&self) -> String;
}

/// `field: value` for each of some variables.
macro_rules! fields {
    ($($field:ident)+) => {
        [$(format!("{}: {}", stringify!($field), $field.to_rust())),+].join(", ")
    };
}

macro_rules! literals {
    ($($type:ty)+) => {$(
        impl ToRust for $type {
            fn to_rust(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

macro_rules! enums {
    ($($type:ident)+) => {$(
        impl ToRust for $type {
            fn to_rust(&self) -> String {
                format!("{}::{}", stringify!($type), with_names(self))
            }
        }
    )+};
}

macro_rules! structs {
    ($($type:ident { $($field:ident)+ })+) => {$(
        impl ToRust for $type {
            fn to_rust(&self) -> String {
                let Self { $($field,)+ .. } = self;
                format!("{} {{ {} }}", stringify!($type), fields!($($field)+))
            }
        }
    )+};
}

literals!(bool u8 i8 u16 u32);
enums!(BombShape BoosterUse ColorRule Hit Input ItemColor Onto Reset RewardWave Role Shape Slot Zone);
structs! {
    Booster { name title picture used effects }
    Combination { first second effects second_fires }
    Item { element layers color timer }
    Reward { shape gives if_vertical wave }
    Scoring { piece layer ingredient move_left }
}

/// The `Debug` text of a value that holds at most one text, which is a name.
fn with_names(value: &impl Debug) -> String {
    format!("{value:?}").replace("(\"", "(Name::new(\"").replace("\")", "\"))")
}

impl ToRust for String {
    fn to_rust(&self) -> String {
        if self.is_empty() { "String::new()".into() } else { format!("{self:?}.into()") }
    }
}

impl ToRust for Name {
    fn to_rust(&self) -> String {
        format!("Name::new({self:?})")
    }
}

impl<T: ToRust> ToRust for Option<T> {
    fn to_rust(&self) -> String {
        self.as_ref().map_or("None".into(), |value| format!("Some({})", value.to_rust()))
    }
}

impl<T: ToRust> ToRust for Vec<T> {
    fn to_rust(&self) -> String {
        format!("vec![{}]", Vec::from_iter(self.iter().map(T::to_rust)).join(", "))
    }
}

impl ToRust for Thing {
    fn to_rust(&self) -> String {
        format!("Thing::Item({})", self.item().unwrap().to_rust())
    }
}

impl ToRust for Effect {
    fn to_rust(&self) -> String {
        let (variant, fields) = match self {
            Self::Blast { area, count, splash } => ("Blast", fields!(area count splash)),
            Self::Fly { count, carry } => ("Fly", fields!(count carry)),
            Self::Convert { area, into } => ("Convert", fields!(area into)),
            Self::Put { things, weights, area, onto, count, only_needed } => {
                ("Put", fields!(things weights area onto count only_needed))
            }
            Self::AddMoves { amount } => ("AddMoves", fields!(amount)),
            _ => panic!("add {self:?} to this match"),
        };
        format!("Effect::{variant} {{ {fields} }}")
    }
}

fn element_lines(element: &Element) -> Vec<String> {
    let blank = Element::new(element.name);
    let mut lines = vec![format!("let mut element = Element::new({});", element.name.to_rust())];
    macro_rules! assign {
        ($($field:ident)+) => {$(
            if element.$field != blank.$field {
                lines.push(format!("element.{} = {};", stringify!($field), element.$field.to_rust()));
            }
        )+};
    }
    assign!(
        extends title plural notes picture tint counts_as slot role large layers max_layers color falls swaps matches taps
        walks stops_lines hurt_by merges_into on_hit on_removed on_delivered on_timer every reset_by as_one
    );
    lines.push("elements.push(Arc::new(element));".into());
    lines
}

fn source(rules: &Rules) -> String {
    let mut lines = vec!["let mut elements = Vec::new();".to_string()];
    lines.extend(rules.elements.iter().flat_map(|element| element_lines(element)));
    lines.push("let combinations = vec![".into());
    lines.extend(rules.combinations.iter().map(|it| format!("    Arc::new({}),", it.to_rust())));
    lines.extend(["];".into(), "let boosters = Arc::new([".into()]);
    lines.extend(rules.boosters.iter().map(|it| format!("    {},", it.to_rust())));
    lines.extend(["]);".into(), "Rules {".into(), "    elements, combinations, boosters,".into()]);
    macro_rules! initialize {
        ($($field:ident)+) => {
            $(lines.push(format!("    {}: {},", stringify!($field), rules.$field.to_rust()));)+
        };
    }
    initialize!(
        input min_group diagonals loops enclosed rewards colored_specials tap bomb slide fall_across_holes
        refill_under_blockers blasts_splash repeat_hits collect_specials swap_into_exit score
    );
    format!(
        "//! Generated from `rules/classic.ron` by `CLUEFALL_UPDATE=1 cargo test -p cluefall-core classic_rules`.\n\n\
         use std::sync::Arc;\n\nuse super::*;\n\n\
         #[rustfmt::skip]\npub(super) fn rules() -> Rules {{\n    {}\n    }}\n}}\n",
        lines.join("\n    ")
    )
}

/// `CLUEFALL_UPDATE=1` writes them afresh.
#[test]
fn the_classic_rules_in_the_source_are_those_of_their_file() {
    let mut empty = Rules::default();
    empty.elements.clear();
    empty.rewards.clear();
    empty.combinations.clear();
    empty.boosters = Arc::default();
    empty.enclosed = None;
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let rules = options.from_str::<RulesFile>(FILES[1]).unwrap().applied_to(&empty).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/match3/ruleset/classic.rs");
    if std::env::var_os("CLUEFALL_UPDATE").is_some() {
        return std::fs::write(path, source(&rules)).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(committed == source(&rules), "run `CLUEFALL_UPDATE=1 cargo test -p cluefall-core classic_rules`");
    assert_eq!(Rules::default(), rules);
}
