//! Reads the format's objects field by field.
//!
//! Serde's derive cannot do this: it takes no `1.0` for a whole number, and it decides at compile time what
//! becomes of an unknown field.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde_json::value::RawValue;

use super::reading::{Reading, SeenFields, UnknownFieldRole};

/// A value that a field can hold.
pub(super) trait JsonField: Sized {
    fn read<'de, D: Deserializer<'de>>(input: D, reading: &Reading) -> Result<Self, D::Error>;
}

/// An object of the format, as the `object!` macro declares it.
pub(super) trait JsonObject: Default {
    /// Its fields, of which there are at most 64.
    const NAMES: &[&str];
    /// The fields that a file may leave out.
    const OPTIONAL: &[&str];
    /// What a field that is not among them would be.
    const UNKNOWN_FIELDS: UnknownFieldRole = UnknownFieldRole::Extra;

    /// Takes the name of the first thing in an element that this release lacks.
    fn keep_lacking(&mut self, _name: Option<String>) {}

    /// Reads the map's next value into the field of this name.
    fn read_field<'de, A: MapAccess<'de>>(
        &mut self,
        name: &str,
        map: &mut A,
        reading: &Reading,
    ) -> Result<(), A::Error>;
}

/// A serde seed that reads a `T`.
pub(super) struct FieldSeed<'a, T>(&'a Reading, PhantomData<T>);

impl<'a, T> FieldSeed<'a, T> {
    pub(super) fn new(reading: &'a Reading) -> Self {
        Self(reading, PhantomData)
    }
}

impl<'de, T: JsonField> DeserializeSeed<'de> for FieldSeed<'_, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        T::read(input, self.0)
    }
}

impl<T: JsonObject> JsonField for T {
    fn read<'de, D: Deserializer<'de>>(input: D, reading: &Reading) -> Result<Self, D::Error> {
        input.deserialize_map(ObjectVisitor(reading, PhantomData))
    }
}

struct ObjectVisitor<'a, T>(&'a Reading, PhantomData<T>);

impl<'de, T: JsonObject> Visitor<'de> for ObjectVisitor<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut object = T::default();
        let mut seen = SeenFields::new(self.0, T::NAMES, T::UNKNOWN_FIELDS);
        while let Some(key) = map.next_key::<String>()? {
            if seen.add(&key)? {
                object.read_field(&key, &mut map, self.0)?;
            } else {
                seen.skip(key, map.next_value::<&RawValue>()?.get())?;
            }
        }
        object.keep_lacking(seen.finish(T::OPTIONAL)?);
        Ok(object)
    }
}

impl<T: JsonField> JsonField for Vec<T> {
    fn read<'de, D: Deserializer<'de>>(input: D, reading: &Reading) -> Result<Self, D::Error> {
        input.deserialize_seq(ArrayVisitor(reading, PhantomData))
    }
}

struct ArrayVisitor<'a, T>(&'a Reading, PhantomData<T>);

impl<'de, T: JsonField> Visitor<'de> for ArrayVisitor<'_, T> {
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
pub(crate) fn exact_integer(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64)
}

macro_rules! integer_fields {
    ($($type:ty)+) => {$(
        impl JsonField for $type {
            fn read<'de, D: Deserializer<'de>>(input: D, _: &Reading) -> Result<Self, D::Error> {
                input.deserialize_i64(IntegerVisitor(PhantomData))
            }
        }
    )+};
}

integer_fields!(u8 u16 u32 i8 i64);

macro_rules! plain_fields {
    ($($type:ty)+) => {$(
        impl JsonField for $type {
            fn read<'de, D: Deserializer<'de>>(input: D, _: &Reading) -> Result<Self, D::Error> {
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
///
/// A name such as `Effect: Trait` gives the [`UnknownFieldRole`]. In `Element: ElementTrait(lacking)`, the field in
/// brackets, which is never written, gets the name of what this release lacks.
macro_rules! object {
    (
        $(#[$doc:meta])*
        $name:ident $(: $role:ident $(($lacking:ident))?)?
        { $($(#[$field_doc:meta])* $field:ident: $type:ty $(= $default:ident)?,)+ }
        $(omitted_if_blank { $($(#[$extra_doc:meta])* $extra:ident: $extra_type:ty,)+ })?
    ) => {
        #[derive(Default, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        $(#[$doc])*
        pub(super) struct $name {
            $($(#[$field_doc])* $(#[serde($default)])? pub $field: $type,)+
            $($(
                $(#[$extra_doc])*
                #[serde(default, skip_serializing_if = "super::fields::is_blank")]
                pub $extra: $extra_type,
            )+)?
            $($(#[serde(skip)] pub $lacking: Option<String>,)?)?
        }

        super::fields::impl_json_object! {
            $name $(: $role $(($lacking))?)? { $($field $(= $default)?,)+ $($($extra = default,)+)? }
        }
    };
}

/// Declares an object that is only read, with just the fields that its reader wants.
macro_rules! read_only_object {
    (
        $(#[$doc:meta])*
        $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty $(= $default:ident)?,)+ }
    ) => {
        #[derive(Default)]
        $(#[$doc])*
        pub(super) struct $name {
            $($(#[$field_doc])* pub $field: $type,)+
        }

        super::fields::impl_json_object! { $name { $($field $(= $default)?,)+ } }
    };
}

macro_rules! impl_json_object {
    ($name:ident $(: $role:ident $(($lacking:ident))?)? { $($field:ident $(= $default:ident)?,)+ }) => {
        impl super::fields::JsonObject for $name {
            const NAMES: &[&str] = &[$(stringify!($field),)+];
            const OPTIONAL: &[&str] = &[$($((stringify!($field), stringify!($default)).0,)?)+];
            $(
                const UNKNOWN_FIELDS: super::reading::UnknownFieldRole = super::reading::UnknownFieldRole::$role;
                $(fn keep_lacking(&mut self, name: Option<String>) {
                    self.$lacking = name;
                })?
            )?

            fn read_field<'de, A: serde::de::MapAccess<'de>>(
                &mut self,
                name: &str,
                map: &mut A,
                reading: &super::reading::Reading,
            ) -> Result<(), A::Error> {
                match name {
                    $(stringify!($field) => self.$field = map.next_value_seed(super::fields::FieldSeed::new(reading))?,)+
                    _ => return Err(serde::de::Error::unknown_field(name, Self::NAMES)),
                }
                Ok(())
            }
        }
    };
}

pub(super) use {impl_json_object, object, read_only_object};
