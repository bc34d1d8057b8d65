//! Reads the format's objects field by field.
//!
//! Serde's derive cannot do this: it takes no `1.0` for a whole number, and it decides at compile time what
//! becomes of an unknown field.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{
    DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
};

use crate::error::nearest;

/// What to do with a field that this release does not know.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum UnknownFields {
    /// It is skipped, unless it looks like a misspelling of a field that is absent.
    Skip,
    Refuse,
}

/// A value that a field can hold.
pub(super) trait JsonField: Sized {
    fn read<'de, D: Deserializer<'de>>(input: D, unknown: UnknownFields) -> Result<Self, D::Error>;
}

/// An object of the format, as the `object!` macro declares it.
pub(super) trait JsonObject: Default {
    /// Its fields, of which there are at most 64.
    const NAMES: &[&str];
    /// The fields that a file may leave out.
    const OPTIONAL: &[&str];

    /// Reads the map's next value into the field of this name.
    fn read_field<'de, A: MapAccess<'de>>(
        &mut self,
        name: &str,
        map: &mut A,
        unknown: UnknownFields,
    ) -> Result<(), A::Error>;
}

/// A serde seed that reads a `T` with this treatment of unknown fields.
pub(super) struct FieldSeed<T>(UnknownFields, PhantomData<T>);

impl<T> FieldSeed<T> {
    pub(super) fn new(unknown: UnknownFields) -> Self {
        Self(unknown, PhantomData)
    }
}

impl<'de, T: JsonField> DeserializeSeed<'de> for FieldSeed<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        T::read(input, self.0)
    }
}

impl<T: JsonObject> JsonField for T {
    fn read<'de, D: Deserializer<'de>>(input: D, unknown: UnknownFields) -> Result<Self, D::Error> {
        input.deserialize_map(ObjectVisitor(unknown, PhantomData))
    }
}

struct ObjectVisitor<T>(UnknownFields, PhantomData<T>);

impl<'de, T: JsonObject> Visitor<'de> for ObjectVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut object = T::default();
        let mut seen = 0_u64;
        let mut skipped = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            match T::NAMES.iter().position(|&name| name == key) {
                Some(index) if seen & (1 << index) != 0 => {
                    return Err(Error::duplicate_field(T::NAMES[index]));
                }
                Some(index) => {
                    seen |= 1 << index;
                    object.read_field(&key, &mut map, self.0)?;
                }
                None if self.0 == UnknownFields::Refuse => return Err(Error::unknown_field(&key, T::NAMES)),
                None => {
                    map.next_value::<IgnoredAny>()?;
                    skipped.push(key);
                }
            }
        }
        let absent = T::NAMES.iter().enumerate().filter(|(index, _)| seen & (1 << index) == 0);
        let absent: Vec<&str> = absent.map(|(_, &name)| name).collect();
        if let Some(misspelt) = skipped.iter().find(|key| nearest(key, &absent).is_some()) {
            return Err(Error::unknown_field(misspelt, T::NAMES));
        }
        match absent.into_iter().find(|name| !T::OPTIONAL.contains(name)) {
            Some(name) => Err(Error::missing_field(name)),
            None => Ok(object),
        }
    }
}

impl<T: JsonField> JsonField for Vec<T> {
    fn read<'de, D: Deserializer<'de>>(input: D, unknown: UnknownFields) -> Result<Self, D::Error> {
        input.deserialize_seq(ArrayVisitor(unknown, PhantomData))
    }
}

struct ArrayVisitor<T>(UnknownFields, PhantomData<T>);

impl<'de, T: JsonField> Visitor<'de> for ArrayVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Vec<T>, A::Error> {
        std::iter::from_fn(|| array.next_element_seed(FieldSeed::new(self.0)).transpose()).collect()
    }
}

/// How an error names what an integer field holds.
pub(super) const WHOLE_NUMBER: &str = "a whole number";

/// Takes `1.0` and `1e3` too. JSON has one kind of number, and Godot writes every one with a fraction.
struct IntegerVisitor<T>(PhantomData<T>);

impl<T: TryFrom<i64>> Visitor<'_> for IntegerVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(WHOLE_NUMBER)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        T::try_from(number).map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        match number.try_into() {
            Ok(number) => self.visit_i64(number),
            Err(_) => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        match exact_integer(number) {
            Some(number) => self.visit_i64(number),
            None => Err(E::invalid_value(Unexpected::Float(number), &self)),
        }
    }
}

/// The integer that a number is exactly, if there is one.
pub(super) fn exact_integer(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64)
}

macro_rules! integer_fields {
    ($($type:ty)+) => {$(
        impl JsonField for $type {
            fn read<'de, D: Deserializer<'de>>(input: D, _: UnknownFields) -> Result<Self, D::Error> {
                input.deserialize_i64(IntegerVisitor(PhantomData))
            }
        }
    )+};
}

integer_fields!(u8 u16 u32 i8 i64);

macro_rules! plain_fields {
    ($($type:ty)+) => {$(
        impl JsonField for $type {
            fn read<'de, D: Deserializer<'de>>(input: D, _: UnknownFields) -> Result<Self, D::Error> {
                Self::deserialize(input)
            }
        }
    )+};
}

plain_fields!(bool f64 String);

pub(super) fn is_blank<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares an object of the format. A file may leave out a field that is marked `= default`, though it is always
/// written. Those under `omitted_if_blank` are written only where they hold something.
macro_rules! object {
    (
        $(#[$doc:meta])*
        $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty $(= $default:ident)?,)+ }
        $(omitted_if_blank { $($(#[$extra_doc:meta])* $extra:ident: $extra_type:ty,)+ })?
    ) => {
        #[derive(Default, PartialEq, serde::Serialize, schemars::JsonSchema)]
        #[schemars(deny_unknown_fields)]
        $(#[$doc])*
        pub(super) struct $name {
            $($(#[$field_doc])* $(#[serde($default)])? pub $field: $type,)+
            $($(
                $(#[$extra_doc])*
                #[serde(default, skip_serializing_if = "super::fields::is_blank")]
                pub $extra: $extra_type,
            )+)?
        }

        impl super::fields::JsonObject for $name {
            const NAMES: &[&str] = &[$(stringify!($field),)+ $($(stringify!($extra),)+)?];
            const OPTIONAL: &[&str] =
                &[$($((stringify!($field), stringify!($default)).0,)?)+ $($(stringify!($extra),)+)?];

            fn read_field<'de, A: serde::de::MapAccess<'de>>(
                &mut self,
                name: &str,
                map: &mut A,
                unknown: super::fields::UnknownFields,
            ) -> Result<(), A::Error> {
                match name {
                    $(stringify!($field) => self.$field = map.next_value_seed(super::fields::FieldSeed::new(unknown))?,)+
                    $($(stringify!($extra) => self.$extra = map.next_value_seed(super::fields::FieldSeed::new(unknown))?,)+)?
                    _ => return Err(serde::de::Error::unknown_field(name, Self::NAMES)),
                }
                Ok(())
            }
        }
    };
}

pub(super) use object;
