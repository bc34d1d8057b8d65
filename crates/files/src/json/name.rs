//! The JSON form of an element's name.

use cluefall_core::match3::Name;
use cluefall_core::match3::built_in::PIECE;

use super::value::{JsonField, Target, Value};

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

impl JsonField for ElementName {
    fn value(&self) -> Value<'_> {
        Value::Text(self.0.as_ref().map_or("", Name::as_str))
    }

    fn target(&mut self) -> Target<'_> {
        Target::Name(&mut self.0)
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
