//! Reads and writes the parts of a level that are single values.

use std::collections::BTreeMap;

use cluefall_core::Property;
use cluefall_core::match3::{Hazard, Level, Limit};
use cluefall_files::game::{GameConfig, PropertyDeclaration, property_display_text};
use cluefall_files::mapping::{LevelValue, Mapping, ValueSource};
use cluefall_files::tree::{FieldPath, Node, NodeError, Value};

use crate::spreadsheet::parse_goals;

/// The values of a level, or of the board at `board`.
pub(super) struct ValueReader<'a> {
    pub mapping: &'a Mapping,
    pub level: &'a Node,
    pub board: &'a FieldPath,
}

impl ValueReader<'_> {
    fn node(&self, value: LevelValue) -> Option<&Node> {
        self.level.get(&self.board.join(self.mapping.path_of(value)?))
    }

    fn text(&self, value: LevelValue) -> String {
        self.node(value).map(|node| node.text().into()).unwrap_or_default()
    }

    fn number(&self, value: LevelValue) -> Result<Option<f64>, NodeError> {
        if let Some(&ValueSource::Fixed(number)) = self.mapping.values.get(&value) {
            return Ok(Some(number));
        }
        self.node(value).map(|node| number_in(node, value.name())).transpose()
    }

    /// A whole number. One below 0, which games write for "none", is 0.
    pub(super) fn whole(&self, value: LevelValue) -> Result<Option<u32>, NodeError> {
        match self.number(value)? {
            Some(number) if number.fract() != 0.0 => {
                let cause = format!("`{}` is {number}, which is no whole number", value.name());
                Err(self.node(value).unwrap_or(self.level).error(cause, "check the mapping's path"))
            }
            number => Ok(number.map(|it| it as u32)),
        }
    }

    /// Sets what all boards share.
    pub(super) fn read_level(
        &self,
        level: &mut Level,
        declared: &[PropertyDeclaration],
    ) -> Result<(), NodeError> {
        level.meta.name = self.text(LevelValue::Name);
        level.meta.notes = self.text(LevelValue::Notes);
        let tags = self.node(LevelValue::Tags).into_iter().flat_map(one_or_all);
        level.meta.tags = tags.map(|tag| tag.text().into_owned()).filter(|tag| !tag.is_empty()).collect();
        level.limit = match [self.whole(LevelValue::Moves)?, self.whole(LevelValue::Seconds)?] {
            [Some(moves @ 1..), _] => Limit::Moves(moves),
            [_, Some(seconds @ 1..)] => Limit::Seconds(seconds),
            _ => {
                return Err(self
                    .level
                    .error("the level has no limit above 0", "check the mapping's `moves` and `seconds`"));
            }
        };
        level.move_bonus = self.whole(LevelValue::MoveBonus)?.unwrap_or(0);
        level.costs.per_move = self.number(LevelValue::MoveCost)?.unwrap_or(level.costs.per_move);
        level.costs.per_wave = self.number(LevelValue::WaveCost)?.unwrap_or(level.costs.per_wave);
        for node in self.mapping.stars.iter().filter_map(|path| self.level.get(path)).flat_map(one_or_all) {
            level.stars.extend(Some(number_in(node, "stars")? as u32).filter(|&score| score > 0));
        }
        for (name, path) in &self.mapping.properties {
            if let Some(node) = self.level.get(path) {
                let is_text = matches!(node.value, Value::Text(_));
                level
                    .meta
                    .properties
                    .insert(name.clone(), property_of(name, &node.text(), is_text, declared));
            }
        }
        Ok(())
    }

    /// Adds the goals that a board, which has its things, gives in words.
    pub(super) fn read_goal_text(&self, level: &mut Level, game: &GameConfig) -> Result<(), NodeError> {
        let Some(node) = self.node(LevelValue::GoalText) else { return Ok(()) };
        let goals = parse_goals(&node.text(), level, game);
        level.goals.extend(goals.map_err(|error| node.error("the goals cannot be read", error.to_string()))?);
        Ok(())
    }

    /// Sets what each board has for itself. `hazard` is the one to start from.
    pub(super) fn read_board(&self, level: &mut Level, mut hazard: Hazard) -> Result<(), NodeError> {
        level.liquid = self.whole(LevelValue::Liquid)?.unwrap_or(0).try_into().unwrap_or(u8::MAX);
        hazard.every = self.whole(LevelValue::HazardEvery)?.unwrap_or(0);
        hazard.mean = self.number(LevelValue::HazardMean)?.unwrap_or(f64::from(hazard.every) / 2.0);
        hazard.deviation = self.number(LevelValue::HazardDeviation)?.unwrap_or(hazard.deviation);
        level.hazard = (hazard.every > 0).then_some(hazard);
        Ok(())
    }
}

fn one_or_all(node: &Node) -> &[Node] {
    node.list().unwrap_or(std::slice::from_ref(node))
}

fn number_in(node: &Node, name: &str) -> Result<f64, NodeError> {
    node.number().ok_or_else(|| {
        node.error(format!("`{name}` is `{}`, which is no number", node.text()), "check the mapping's path")
    })
}

/// A property of the kind that the game declares, or else that its text has.
pub(super) fn property_of(
    name: &str,
    text: &str,
    is_text: bool,
    declared: &[PropertyDeclaration],
) -> Property {
    let as_declared = declared.iter().find(|it| it.name == name).and_then(|it| it.parse(text));
    let number = || text.parse().ok().filter(|it: &f64| it.is_finite()).map(Property::Number);
    let plain = || {
        text.parse().map(Property::Switch).ok().or(text.parse().map(Property::Integer).ok()).or_else(number)
    };
    as_declared.or_else(|| plain().filter(|_| !is_text)).unwrap_or_else(|| Property::Text(text.into()))
}

/// A property as a game's file spells it, where it has held `old` so far. With none it is empty, 0 or false.
pub(super) fn property_spelling(property: Option<&Property>, old: &str) -> String {
    let is_number = old.parse::<f64>().is_ok();
    match property {
        Some(&Property::Switch(switch)) if is_number => u8::from(switch).to_string(),
        Some(property) => property_display_text(property),
        None if is_number => "0".into(),
        None if old.parse::<bool>().is_ok() => "false".into(),
        None => String::new(),
    }
}

/// Each number of a level, or of a board, that a mapping may have a path for.
fn numbers(level: &Level) -> BTreeMap<LevelValue, f64> {
    let limit = |is_in_use: bool| if is_in_use { level.limit.amount().into() } else { 0.0 };
    let mut numbers = BTreeMap::from([
        (LevelValue::Width, level.tiles.width().into()),
        (LevelValue::Height, level.tiles.height().into()),
        (LevelValue::Moves, limit(matches!(level.limit, Limit::Moves(_)))),
        (LevelValue::Seconds, limit(matches!(level.limit, Limit::Seconds(_)))),
        (LevelValue::MoveBonus, level.move_bonus.into()),
        (LevelValue::MoveCost, level.costs.per_move),
        (LevelValue::WaveCost, level.costs.per_wave),
        (LevelValue::ColorCount, level.colors.iter().count() as f64),
        (LevelValue::Liquid, level.liquid.into()),
        (LevelValue::HazardEvery, level.hazard.map_or(0.0, |it| it.every.into())),
    ]);
    numbers.extend(
        level
            .hazard
            .iter()
            .flat_map(|it| [(LevelValue::HazardMean, it.mean), (LevelValue::HazardDeviation, it.deviation)]),
    );
    numbers
}

/// Whether each board has a value for itself.
pub(super) fn is_of_board(value: LevelValue) -> bool {
    matches!(value, LevelValue::GoalText | LevelValue::Width | LevelValue::Height)
        || value >= LevelValue::ColorCount
}

/// Writes the numbers that differ: those of the board at a path, or else those of the level.
pub(super) fn write_numbers(
    mapping: &Mapping,
    node: &mut Node,
    board: Option<&FieldPath>,
    old: &Level,
    new: &Level,
) {
    let old = numbers(old);
    let changed = numbers(new).into_iter().filter(|(value, number)| old.get(value) != Some(number));
    let mut changed: Vec<_> = changed.filter(|&(value, _)| is_of_board(value) == board.is_some()).collect();
    // Zeros go first, since a limit in moves and one in seconds may share a field.
    changed.sort_by_key(|&(_, number)| number != 0.0);
    for (value, number) in changed {
        let Some(path) = mapping.path_of(value) else { continue };
        let path = board.map_or(path.clone(), |board| board.join(path));
        if number != 0.0 || node.get(&path).is_some() {
            node.set_number(&path, number);
        }
    }
}

/// Writes the texts, the stars and the properties that differ.
pub(super) fn write_texts(mapping: &Mapping, node: &mut Node, old: &Level, new: &Level) {
    for (value, old, new) in [
        (LevelValue::Name, &old.meta.name, &new.meta.name),
        (LevelValue::Notes, &old.meta.notes, &new.meta.notes),
    ] {
        if let Some(text) = mapping.path_of(value).filter(|_| old != new).and_then(|path| node.make(path)) {
            text.value = Value::Text(new.clone());
        }
    }
    if let Some(tags) = mapping
        .path_of(LevelValue::Tags)
        .filter(|_| old.meta.tags != new.meta.tags)
        .and_then(|it| node.make(it))
    {
        tags.value = match tags.value {
            Value::Text(_) => Value::Text(new.meta.tags.first().cloned().unwrap_or_default()),
            _ => Value::List(new.meta.tags.iter().map(|tag| Value::Text(tag.clone()).into()).collect()),
        };
    }
    match &mapping.stars[..] {
        _ if old.stars == new.stars => {}
        [path] if node.get(path).is_none_or(|it| it.list().is_some()) => {
            let scores = new.stars.iter().map(|score| Value::Number(score.to_string()).into());
            node.make(path).into_iter().for_each(|list| list.value = Value::List(scores.clone().collect()));
        }
        paths => {
            let scores = new.stars.iter().copied().chain(std::iter::repeat(0));
            paths.iter().zip(scores).for_each(|(path, score)| node.set_number(path, score.into()));
        }
    }
    for (name, path) in mapping
        .properties
        .iter()
        .filter(|(name, _)| old.meta.properties.get(name) != new.meta.properties.get(name))
    {
        let spelt = node.get(path).map(|it| it.text().into_owned()).unwrap_or_default();
        match new.meta.properties.get(name) {
            None => node.remove(path),
            property => node.set(path, &property_spelling(property, &spelt)),
        }
    }
}
