//! Match-3: levels, rules, and the engine that plays them.
//!
//! 1. Build a [`Level`], or read one with `cluefall-files`. It has [`Goal`]s, [`Rules`] and a board of [`Thing`]s.
//! 2. Check it. [`Level::flaws`] is what makes it unplayable, and [`Level::problems`] what is poor design.
//! 3. Play it as a [`Game`]. [`Game::play_recorded`] also gives the [`Frame`]s of a turn, and a [`TrackedGame`] the
//!    events about pieces that a game animates.
//!
//! A *turn* is a [`Move`] and all that follows. In each *wave* of it, pieces that match and the blasts of
//! specials clear cells; then things fall, and new ones enter at the *spawners*. A match also *splashes*
//! the cells beside it, which harms most blockers. Waves and falls in turn make a *cascade*.
//!
//! Everything on a board is an [`Item`] of an [`Element`], which the rules define by its traits and [`Effect`]s.
//!
//! A bot looks at a game through a [`View`]. [`Sandbox`] plays one wave or one fall on any position.
//!
//! ```
//! use cluefall_core::match3::{Game, Goal, Level, Outcome};
//!
//! let mut level = Level::from_rows(&["r r g", "x1 y r"])?;
//! level.goals.push(Goal::Clear("crate".parse()?));
//!
//! let mut game = Game::new(&level, 0)?;
//! assert_eq!((game.remaining(0), game.legal_moves()), (1, vec!["c1-c2".parse()?]));
//! game.play("c1-c2".parse()?);
//! assert_eq!(game.outcome(), Outcome::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each folder uses only those before it in this order: ruleset, level, output, bots, engine, play, check.
mod bots;
mod check;
mod engine;
mod level;
mod output;
mod play;
mod ruleset;

pub use bots::{
    Bot, BotTerm, Calibration, Feature, FeatureValues, FittedLevel, OwnBot, Regression, Search, SkillSpread,
    Strategy, UnknownBot,
};
pub use level::{
    Board, Costs, Flaw, Hazard, Large, Level, Limit, Link, MAX_SIDE, Motion, Paths, Region, SpawnerDrop,
    Tile, Wall, Weights,
};
pub use output::{
    Action, Actor, Blast, BlastKind, BoardFeatures, Cause, Change, Choice, Draw, Draws, EarnedSpecial, Event,
    Fall, FeaturesAtRest, Frame, Group, HazardWarning, Layer, LevelFeatures, Origin, Outcome, Phase, Piece,
    PieceEvent, Position, Reason, SpecialFeatures, Target, Totals,
};
pub use play::{
    Evaluator, Game, Gesture, LogEntry, LogPlace, LogStatement, LoggedBoard, MovePreviews, Preview, Sandbox,
    TrackedGame, View, hint,
};
pub use ruleset::{
    Aim, BombShape, Booster, BoosterUse, Color, ColorRule, ColorSet, Combination, Custom, Effect, Element,
    ElementPatch, Goal, Hit, Input, Item, ItemColor, Move, Name, NewColor, Onto, Pattern, Place, Reset,
    Reward, RewardName, RewardWave, Role, RuleFlaw, Rules, RulesFile, Scoring, Shape, Slot, Thing, Trigger,
    Zone, built_in,
};
