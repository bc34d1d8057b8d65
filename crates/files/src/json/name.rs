//! The JSON form of an element's name.

use cluefall_core::match3::Name;
use cluefall_core::match3::built_in::PIECE;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fields::JsonField;
use super::reading::Reading;

/// A name, or none, which is an empty string.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct ElementName(pub Option<Name>);

impl ElementName {
    pub(super) const fn of(name: Name) -> Self {
        Self(Some(name))
    }

    /// The name. A missing one is replaced, which the consistency check then reports.
    pub(super) fn required(self) -> Name {
        self.0.unwrap_or(PIECE)
    }
}

impl Serialize for ElementName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.as_ref().map_or("", Name::as_str))
    }
}

impl JsonField for ElementName {
    fn read<'de, D: Deserializer<'de>>(input: D, _: &Reading) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        (!text.is_empty()).then(|| text.parse()).transpose().map(Self).map_err(D::Error::custom)
    }
}

#[cfg(feature = "tools")]
impl schemars::JsonSchema for ElementName {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "ElementName".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        String::json_schema(generator)
    }
}
