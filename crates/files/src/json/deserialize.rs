//! Reads the format's values field by field.
//!
//! Serde's derive cannot do this: it takes no `1.0` for a whole number, and it decides at compile time what
//! becomes of an unknown field.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde_json::value::RawValue;

use super::enums::decides_play;
use super::reading::{Reading, SeenFields};
use super::value::{JsonArray, JsonInteger, JsonObject, Target};

/// How an error names what an integer field holds.
pub(super) const WHOLE_NUMBER: &str = "a whole number";

/// A serde seed that reads a value into a blank field.
pub(super) struct FieldSeed<'a>(pub Target<'a>, pub &'a Reading);

impl<'de> DeserializeSeed<'de> for FieldSeed<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let Self(target, reading) = self;
        match target {
            Target::Switch(switch) => *switch = bool::deserialize(input)?,
            Target::Integer(integer) => input.deserialize_i64(IntegerVisitor(integer))?,
            Target::Number(number) => *number = f64::deserialize(input)?,
            Target::Text(text) => *text = String::deserialize(input)?,
            Target::Name(name) => {
                let text = String::deserialize(input)?;
                *name = (!text.is_empty()).then(|| text.parse()).transpose().map_err(D::Error::custom)?;
            }
            Target::Variant(variant, names) => {
                let word = String::deserialize(input)?;
                variant.set(reading.variant_index(&word, names, decides_play(names))? as i64);
            }
            Target::Array(array) => input.deserialize_seq(ArrayVisitor(array, reading))?,
            Target::Object(object) => input.deserialize_map(ObjectVisitor(object, reading))?,
            Target::Unread(place) => {
                let bytes = <&RawValue>::deserialize(input)?.get().as_bytes().as_ptr_range();
                *place = bytes.start.addr()..bytes.end.addr();
            }
        }
        Ok(())
    }
}

struct ObjectVisitor<'a>(&'a mut dyn JsonObject, &'a Reading);

impl<'de> Visitor<'de> for ObjectVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(object, reading) = self;
        let fields = object.fields();
        let mut seen = SeenFields::new(reading, fields.names, object.unknown_fields());
        while let Some(key) = map.next_key::<String>()? {
            match seen.add(&key)? {
                Some(index) => map.next_value_seed(FieldSeed(object.field_mut(index).target(), reading))?,
                None => seen.skip(key, map.next_value::<&RawValue>()?.get())?,
            }
        }
        object.keep_lacking(seen.finish(fields.is_optional)?);
        Ok(())
    }
}

struct ArrayVisitor<'a>(&'a mut dyn JsonArray, &'a Reading);

impl<'de> Visitor<'de> for ArrayVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<(), A::Error> {
        while array.next_element_seed(&mut self)?.is_some() {}
        Ok(())
    }
}

/// Reads one more item.
impl<'de> DeserializeSeed<'de> for &mut ArrayVisitor<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        FieldSeed(self.0.add(), self.1).deserialize(input)
    }
}

/// Takes `1.0` and `1e3` too. JSON has one kind of number, and Godot writes every one with a fraction.
struct IntegerVisitor<'a>(&'a mut dyn JsonInteger);

impl Visitor<'_> for IntegerVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(WHOLE_NUMBER)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        if self.0.set(number) { Ok(()) } else { Err(E::invalid_value(Unexpected::Signed(number), &self)) }
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        match number.try_into() {
            Ok(number) => self.visit_i64(number),
            Err(_) => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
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
