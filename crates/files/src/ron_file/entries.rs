use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::Place;
use crate::ReadError;

/// A map in the order that it was typed, repeated keys and all: `ron` would silently keep the last.
pub(crate) struct Entries<K, V>(Vec<(K, V)>);

impl<K, V> Entries<K, V> {
    /// Converts each entry of the map at `place`, and refuses two keys that mean the same.
    pub(crate) fn read<Key: Ord + Clone, Value, C: FromIterator<(Key, Value)>>(
        self,
        place: Place<'_>,
        mut convert: impl FnMut(K, V, Place<'_>) -> Result<(Key, Value), ReadError>,
    ) -> Result<C, ReadError> {
        let mut seen = BTreeSet::new();
        let read_entry = |(index, (key, value))| {
            let place = place.entry(index);
            let (key, value) = convert(key, value, place)?;
            if !seen.insert(key.clone()) {
                let cause = format!("the key {} is repeated", place.key_text());
                return Err(place.key().error(cause, "keep one of the two entries"));
            }
            Ok((key, value))
        };
        self.0.into_iter().enumerate().map(read_entry).collect()
    }
}

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<K, V> {
    type Value = Entries<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}
