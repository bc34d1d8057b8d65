//! The JSON form of a pack's Game file.

use cluefall_core::match3::Custom;

use super::consistency::require_same;
use super::enums::{DeclaredKind, ModelName};
use super::fields::object;
use super::property::Property;
use super::thing::Thing;
use crate::error::FieldError;
use crate::game::{self as model, Appearance, CustomThing, GameConfig, PropertyKind};

object! {
    /// A studio's own names, ids, things and properties. In a pack with no Game file, all of it is blank.
    Game {
        /// The designer's file that it was exported from.
        source: String,
        name: String,
        /// The id that stands for nothing in a layer's grid.
        blank: String,
        things: Vec<Mapping>,
        custom: Vec<OwnThing>,
        /// The mechanics and the elements that the game lacks.
        hidden: Vec<String>,
        level_properties: Vec<Declaration>,
        cell_properties: Vec<Declaration>,
    }
}

object! {
    /// How the game knows a built-in thing, or an element of its rules.
    Mapping {
        /// Its key in the Game file, such as `r`, `x2`, `jelly1` or `pot`.
        key: String,
        id: String,
        name: String,
        /// A path from the Game file's folder, or empty. Only an archive holds the picture itself.
        picture: String,
    }
}

object! {
    /// A thing that only this game has.
    OwnThing {
        /// What a cell's thing has as `custom`.
        token: String,
        acts_as: Thing,
        id: String,
        name: String,
        picture: String,
    }
}

object! {
    /// A property that a level or a cell can have.
    Declaration {
        kind: DeclaredKind,
        /// What a `choice` may be.
        options: Vec<String>,
        /// Its name, and its value where none is given.
        fallback: Property,
    }
}

impl Game {
    pub(super) fn of(source: &str, game: &GameConfig) -> Self {
        let mapping = |(key, appearance): &(model::ElementKey, Appearance)| {
            let Appearance { id, name, picture } = appearance.clone();
            Mapping { key: key.to_string(), id, name, picture }
        };
        let custom_thing = |custom: &CustomThing| {
            let Appearance { id, name, picture } = custom.appearance.clone();
            OwnThing {
                token: custom.thing.token.clone(),
                acts_as: Thing::as_given(custom.thing.acts_as),
                id,
                name,
                picture,
            }
        };
        Self {
            source: source.into(),
            name: game.name.clone(),
            blank: game.blank.clone(),
            things: game.things.iter().map(mapping).collect(),
            custom: game.custom.iter().map(custom_thing).collect(),
            hidden: game.hidden.clone(),
            level_properties: game.level_properties.iter().map(Declaration::of).collect(),
            cell_properties: game.cell_properties.iter().map(Declaration::of).collect(),
        }
    }

    /// The Game file's name and contents, if the pack has one.
    pub(super) fn into_model(mut self) -> Result<Option<(String, GameConfig)>, FieldError> {
        let declarations = self.level_properties.iter_mut().chain(&mut self.cell_properties);
        declarations.for_each(|declared| declared.fallback.restore_digits());
        let appearance = |id: &str, name: &str, picture: &str| Appearance {
            id: id.into(),
            name: name.into(),
            picture: picture.into(),
        };
        let mapping = |(index, it): (usize, &Mapping)| match it.key.parse::<model::ElementKey>() {
            Ok(key) => Ok((key, appearance(&it.id, &it.name, &it.picture))),
            Err(error) => Err(FieldError::new(format!("things/{index}"), error.to_string(), "correct `key`")),
        };
        let custom_thing = |it: &OwnThing| CustomThing {
            thing: Custom::new(&it.token, it.acts_as.as_shown()),
            appearance: appearance(&it.id, &it.name, &it.picture),
        };
        let game = GameConfig {
            name: self.name.clone(),
            blank: self.blank.clone(),
            things: self.things.iter().enumerate().map(mapping).collect::<Result<_, _>>()?,
            custom: self.custom.iter().map(custom_thing).collect(),
            hidden: self.hidden.clone(),
            level_properties: self.level_properties.iter().map(Declaration::to_model).collect(),
            cell_properties: self.cell_properties.iter().map(Declaration::to_model).collect(),
        };
        // The help that `validate` gives shows RON, so it is replaced.
        game.validate().map_err(|error| {
            let field = error.path.split('/').next().unwrap_or_default();
            FieldError { help: format!("correct `{field}`"), ..error }
        })?;
        require_same(&self, &Self::of(&self.source, &game))?;
        Ok((self != Self::default()).then_some((self.source, game)))
    }
}

impl Declaration {
    fn of(declared: &model::PropertyDeclaration) -> Self {
        let fallback = Property::of((declared.name.clone(), declared.default.clone()));
        Self { kind: ModelName::of(declared.kind), options: declared.options.clone(), fallback }
    }

    fn to_model(&self) -> model::PropertyDeclaration {
        let (name, default) = self.fallback.to_model();
        let kind = self.kind.to_model().unwrap_or(PropertyKind::Text);
        model::PropertyDeclaration { name, kind, options: self.options.clone(), default }
    }
}
