//! The JSON form of a match-3 level's rules and goals.

use cluefall_core::match3::built_in::{self as names, INGREDIENT};
use cluefall_core::match3::{self as model, BombShape, Color, Name, Shape};

use super::enums::{BombKind, GoalKind, ModelName, RewardName, ShapeName, Target};
use super::fields::object;
use super::name::ElementName;
use crate::game::{ElementKey, GameConfig};

const SHAPES: [(ShapeName, Shape); 4] = [
    (ShapeName::Five, Shape::Five),
    (ShapeName::Cross, Shape::Cross),
    (ShapeName::Square, Shape::Square),
    (ShapeName::Four, Shape::Four),
];

/// The built-in elements and groups that a goal's `target` has a word for.
const TARGETS: [(Target, Name); 12] = [
    (Target::Jelly, names::JELLY),
    (Target::Lock, names::LOCK),
    (Target::Egg, names::EGG),
    (Target::Crate, names::CRATE),
    (Target::Stone, names::STONE),
    (Target::Vine, names::VINE),
    (Target::Chest, names::CHEST),
    (Target::Line, names::LINE),
    (Target::Bomb, names::BOMB),
    (Target::Rainbow, names::RAINBOW),
    (Target::Munchkin, names::MUNCHKIN),
    (Target::Flyer, names::FLYER),
];

object! {
    /// A rule set. In format 2 the level's `definitions` have the rest of it.
    Rules {
        /// What the level's own file calls it: a built-in name, or the path of a Rules file.
        name: String,
        /// The shapes that earn a built-in special, best first. In format 2, use the definitions' `rewards`, which have
        /// these and any others. Two by two is a match only if `square` earns something.
        shapes: Vec<Prize>,
        /// Whether new lines and bombs keep their group's colour.
        colored_specials: bool,
        /// Whether a tap fires a colourless special.
        tap: bool,
        /// A `square` bomb counts its radius in columns and rows, and a `diamond` in steps.
        bomb_shape: BombKind,
        bomb_radius: u8,
        /// Whether pieces slide diagonally into cells that no fall reaches.
        slide: bool,
        score: Scoring,
    }
}

object! {
    /// The special that a shape of matched pieces earns.
    Prize {
        shape: ShapeName,
        reward: RewardName,
    }
}

object! {
    /// What things score.
    Scoring {
        /// For a removed piece or special, times the wave's number in its turn.
        piece: u32,
        /// For each layer of anything.
        layer: u32,
        /// For a delivery.
        ingredient: u32,
        /// For each move to spare at a win, with the level's `move_bonus`.
        move_left: u32,
    }
}

object! {
    /// One thing that must be done to win.
    Goal {
        kind: GoalKind,
        /// The colour to `collect`, the obstacle to `clear` or `break`, or the special to `fire`; else `none`. For
        /// `element`, the field of that name says which.
        target: Target,
        /// How many, or the score; 0 for `clear`, which wants them all.
        count: u32,
        /// The Game file's id for the piece to `collect`, the ingredient to `deliver`, or the `element`; else empty.
        id: String = default,
    } omitted_if_blank {
        /// It means the element of this name, and every element that counts as it.
        element: ElementName,
    }
}

impl Rules {
    pub(super) fn of(level: &model::Level) -> Self {
        let rules = &level.rules;
        let model::Scoring { piece, layer, ingredient, .. } = rules.score;
        let move_left = u32::try_from(level.points_per_spare_move()).unwrap_or(u32::MAX);
        let (bomb_shape, bomb_radius) = match rules.bomb {
            BombShape::Square(radius) => (BombKind::Square, radius),
            BombShape::Diamond(radius) => (BombKind::Diamond, radius),
        };
        let prize = |reward: &model::Reward| {
            let &(shape, _) = SHAPES.iter().find(|(_, shape)| *shape == reward.shape)?;
            Some(Prize { shape, reward: ModelName::of(reward.short_name()?) })
        };
        Self {
            name: level.rules_name.clone(),
            shapes: rules.rewards.iter().filter_map(prize).collect(),
            colored_specials: rules.colored_specials,
            tap: rules.tap,
            bomb_shape,
            bomb_radius,
            slide: rules.slide,
            score: Scoring { piece, layer, ingredient, move_left },
        }
    }

    /// Converts to the whole rule set, given what the level's definitions say, if it has any.
    pub(super) fn to_model(&self, defined: Option<model::Rules>) -> model::Rules {
        let reward = |prize: &Prize| {
            let &(_, shape) = SHAPES.iter().find(|(name, _)| *name == prize.shape)?;
            Some(prize.reward.to_model()?.reward(shape))
        };
        let mut rules = defined.unwrap_or_else(|| {
            let mut classic = model::Rules::default();
            classic.rewards = self.shapes.iter().filter_map(reward).collect();
            classic
        });
        rules.colored_specials = self.colored_specials;
        rules.tap = self.tap;
        rules.slide = self.slide;
        rules.bomb = match self.bomb_shape {
            BombKind::Square => BombShape::Square(self.bomb_radius),
            BombKind::Diamond => BombShape::Diamond(self.bomb_radius),
        };
        rules.score.piece = self.score.piece;
        rules.score.layer = self.score.layer;
        rules.score.ingredient = self.score.ingredient;
        rules.score.move_left = self.score.move_left;
        rules
    }
}

impl Goal {
    pub(super) fn of(goal: &model::Goal) -> Self {
        use model::Goal as Model;
        let word = TARGETS.iter().find(|(_, name)| Some(*name) == goal.target());
        let named = word.map_or(Target::Element, |&(target, _)| target);
        let (kind, target) = match *goal {
            Model::Collect(color, _) => (GoalKind::Collect, ModelName::of(color)),
            Model::Clear(_) => (GoalKind::Clear, named),
            Model::Treasures => (GoalKind::Clear, Target::Treasure),
            Model::Deliver(INGREDIENT, _) => (GoalKind::Deliver, Target::None),
            Model::Deliver(..) => (GoalKind::Deliver, named),
            Model::Score(_) => (GoalKind::Score, Target::None),
            Model::Break(..) => (GoalKind::Break, named),
            Model::Cover(_) => (GoalKind::Cover, Target::None),
            Model::Fire(..) => (GoalKind::Fire, named),
        };
        let element = ElementName(goal.target().filter(|_| target == Target::Element));
        Self { kind, target, count: goal.count().unwrap_or(0), id: String::new(), element }
    }

    pub(super) fn apply_game_config(&mut self, game: &GameConfig) {
        let has_id =
            matches!(self.kind, GoalKind::Collect | GoalKind::Deliver) || self.target == Target::Element;
        let ids = ElementKey::targets_of(self.to_model()).into_iter().map(|key| game.id_of(key));
        self.id = ids.filter(|_| has_id).find(|id| !id.is_empty()).unwrap_or_default().into();
    }

    /// Converts to the model's goal. A target that does not suit the kind is replaced, which the consistency check
    /// then reports.
    pub(super) fn to_model(&self) -> model::Goal {
        use model::Goal as Model;
        let Self { kind, target, count, .. } = *self;
        let name = TARGETS.iter().find(|(word, _)| *word == target).map(|&(_, name)| name).or(self.element.0);
        match kind {
            GoalKind::Collect => Model::Collect(target.to_model().unwrap_or(Color::Red), count),
            GoalKind::Clear => name.map_or(Model::Treasures, Model::Clear),
            GoalKind::Deliver => Model::Deliver(name.unwrap_or(INGREDIENT), count),
            GoalKind::Score => Model::Score(count),
            GoalKind::Break => Model::Break(name.unwrap_or(names::CRATE), count),
            GoalKind::Cover => Model::Cover(count),
            GoalKind::Fire => Model::Fire(name.unwrap_or(names::BOMB), count),
        }
    }
}
