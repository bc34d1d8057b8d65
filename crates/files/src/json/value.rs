//! A view of any value of the format, so that reading, writing, comparing and hashing are each compiled once, and not
//! for every type. That keeps the WebAssembly module small.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use cluefall_core::match3::Name;
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::reading::UnknownFieldRole;

/// A value that a field can hold.
pub(super) trait JsonField {
    fn value(&self) -> Value<'_>;
    fn target(&mut self) -> Target<'_>;
}

/// What a field holds.
#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Switch(bool),
    Integer(i64),
    Number(f64),
    Text(&'a str),
    /// A variant of a string enum, as its index among these names.
    Variant(usize, &'static [&'static str]),
    Array(&'a dyn JsonArray),
    Object(&'a dyn JsonObject),
}

/// Where a reader puts a field's value.
pub(super) enum Target<'a> {
    Switch(&'a mut bool),
    Integer(&'a mut dyn JsonInteger),
    Number(&'a mut f64),
    Text(&'a mut String),
    Name(&'a mut Option<Name>),
    /// A string enum, and the names of its variants.
    Variant(&'a mut dyn JsonInteger, &'static [&'static str]),
    Array(&'a mut dyn JsonArray),
    Object(&'a mut dyn JsonObject),
    /// The addresses in memory of the text of a value that is left for later.
    Unread(&'a mut Range<usize>),
}

/// An integer, or the index of an enum's variant.
pub(super) trait JsonInteger {
    /// Returns whether the number fits.
    fn set(&mut self, number: i64) -> bool;
}

pub(super) trait JsonArray {
    fn count(&self) -> usize;
    fn item(&self, index: usize) -> Value<'_>;
    /// Adds a blank item.
    fn add(&mut self) -> Target<'_>;
}

/// An object of the format, as the `object!` macro declares it.
pub(super) trait JsonObject {
    fn fields(&self) -> &'static Fields;
    fn field(&self, index: usize) -> &dyn JsonField;
    fn field_mut(&mut self, index: usize) -> &mut dyn JsonField;

    /// What a field that is not among its own would be.
    fn unknown_fields(&self) -> UnknownFieldRole {
        UnknownFieldRole::Extra
    }

    /// Takes the name of the first thing in an element that this release lacks.
    fn keep_lacking(&mut self, _name: Option<String>) {}
}

/// The fields of a type of object.
pub(super) struct Fields {
    /// There are at most 64.
    pub names: &'static [&'static str],
    /// For each, whether a file may leave it out.
    pub is_optional: &'static [bool],
    /// How many are always written. The rest are left out where they are blank.
    pub always_written: usize,
}

impl dyn JsonArray + '_ {
    pub(super) fn items(&self) -> impl Iterator<Item = Value<'_>> {
        (0..self.count()).map(|index| self.item(index))
    }
}

impl dyn JsonObject + '_ {
    /// A field's value, unless a writer leaves it out.
    pub(super) fn written(&self, index: usize) -> Option<Value<'_>> {
        Some(self.field(index).value())
            .filter(|value| index < self.fields().always_written || !value.is_blank())
    }

    /// The index and the name of each field, in the order of their names.
    pub(super) fn sorted_fields(&self) -> Vec<(usize, &'static str)> {
        let mut fields: Vec<_> = self.fields().names.iter().copied().enumerate().collect();
        fields.sort_unstable_by_key(|&(_, name)| name);
        fields
    }

    fn values(&self) -> impl Iterator<Item = Value<'_>> {
        (0..self.fields().names.len()).map(|index| self.field(index).value())
    }
}

impl Value<'_> {
    /// Whether it is the default of its type.
    pub(super) fn is_blank(self) -> bool {
        match self {
            Self::Switch(switch) => !switch,
            Self::Integer(integer) => integer == 0,
            Self::Number(number) => number == 0.0,
            Self::Text(text) => text.is_empty(),
            Self::Variant(index, _) => index == 0,
            Self::Array(array) => array.count() == 0,
            Self::Object(object) => object.values().all(Value::is_blank),
        }
    }

    /// Orders two values of one type.
    pub(super) fn compare(self, other: Value<'_>) -> Ordering {
        let first_difference =
            |(a, b): (Value<'_>, Value<'_>)| Some(a.compare(b)).filter(|order| order.is_ne());
        match (self, other) {
            (Self::Switch(a), Value::Switch(b)) => a.cmp(&b),
            (Self::Integer(a), Value::Integer(b)) => a.cmp(&b),
            // Adding 0 turns -0 into 0.
            (Self::Number(a), Value::Number(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Self::Text(a), Value::Text(b)) => a.cmp(b),
            (Self::Variant(a, _), Value::Variant(b, _)) => a.cmp(&b),
            (Self::Array(a), Value::Array(b)) => {
                a.items().zip(b.items()).find_map(first_difference).unwrap_or(a.count().cmp(&b.count()))
            }
            (Self::Object(a), Value::Object(b)) => {
                a.values().zip(b.values()).find_map(first_difference).unwrap_or(Ordering::Equal)
            }
            _ => unreachable!("the values are of one type"),
        }
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Switch(switch) => output.serialize_bool(switch),
            Self::Integer(integer) => output.serialize_i64(integer),
            Self::Number(number) => output.serialize_f64(number),
            Self::Text(text) => output.serialize_str(text),
            Self::Variant(index, names) => output.serialize_str(names[index]),
            Self::Array(array) => {
                let mut items = output.serialize_seq(Some(array.count()))?;
                array.items().try_for_each(|item| items.serialize_element(&item))?;
                items.end()
            }
            Self::Object(object) => {
                let mut fields = output.serialize_map(None)?;
                for (index, name) in object.fields().names.iter().enumerate() {
                    if let Some(value) = object.written(index) {
                        fields.serialize_entry(name, &value)?;
                    }
                }
                fields.end()
            }
        }
    }
}

/// Its JSON, with no white space.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

pub(super) fn is_blank(field: &impl JsonField) -> bool {
    field.value().is_blank()
}

impl<T: JsonField + Default> JsonField for Vec<T> {
    fn value(&self) -> Value<'_> {
        Value::Array(self)
    }

    fn target(&mut self) -> Target<'_> {
        Target::Array(self)
    }
}

impl<T: JsonField + Default> JsonArray for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> Value<'_> {
        self[index].value()
    }

    fn add(&mut self) -> Target<'_> {
        self.push_mut(T::default()).target()
    }
}

macro_rules! plain_fields {
    ($($type:ty: $variant:ident($field:ident => $value:expr),)+) => {$(
        impl JsonField for $type {
            fn value(&self) -> Value<'_> {
                let $field = self;
                Value::$variant($value)
            }

            fn target(&mut self) -> Target<'_> {
                Target::$variant(self)
            }
        }
    )+};
}

plain_fields! {
    bool: Switch(switch => *switch),
    f64: Number(number => *number),
    String: Text(text => text),
}

macro_rules! integer_fields {
    ($($type:ty)+) => {$(
        plain_fields!($type: Integer(integer => i64::from(*integer)),);

        impl JsonInteger for $type {
            fn set(&mut self, number: i64) -> bool {
                Self::try_from(number).map(|number| *self = number).is_ok()
            }
        }
    )+};
}

integer_fields!(u8 u16 u32 i8 i64);
