//! What an id of a studio's file stands for.

use std::fmt;

use cluefall_core::Direction;
use cluefall_core::match3::{Custom, Goal, Item, Level, MAX_SIDE, Role, Slot, Thing};
use cluefall_files::game::{ElementKey, GameConfig};
use cluefall_files::mapping::SectionKind;

use crate::spreadsheet::parse_goals;

const WALLS: [&str; 4] = ["wall_right", "wall_down", "wall_left", "wall_up"];

/// One word of an id's meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A thing, which is [complete](Level::complete), or carpet, flow, a spawner or an exit.
    Key(ElementKey),
    /// The cell is on the board. Where a game has this mark, every other cell is a hole.
    Cell,
    /// A wall on this side.
    Wall(Direction),
    /// The entrance of the portal with this name.
    PortalIn(String),
    /// Its exit.
    PortalOut(String),
    /// A treasure.
    Treasure,
    /// The width and height of the large thing or the treasure.
    Size(u8, u8),
    /// A goal, with a count of 0.
    Goal(Goal),
}

impl Mark {
    pub(super) fn of_thing(level: &Level, thing: impl Into<Thing>) -> Self {
        let thing = thing.into();
        let is_custom = level.custom_of(thing).is_some();
        Self::Key(ElementKey::Thing(if is_custom { thing } else { level.complete(thing) }))
    }

    /// Its thing, if it is one.
    pub fn thing(&self) -> Option<Thing> {
        if let Self::Key(ElementKey::Thing(thing)) = self { Some(*thing) } else { None }
    }

    /// Its thing, if that stands in the cell and is no cover or underlay.
    pub(super) fn middle(&self, level: &Level) -> Option<Thing> {
        self.thing().filter(|&thing| level.element_of(thing).is_none_or(|it| it.slot == Slot::Middle))
    }

    /// Its item, if that is of a large element.
    pub(super) fn large(&self, level: &Level) -> Option<Item> {
        self.thing()?.item().filter(|item| level.element(item.element).is_some_and(|it| it.large))
    }

    /// Whether it only says that a cell has a random piece or none, and so gives way to any other thing.
    pub(super) fn is_filler(&self) -> bool {
        matches!(self.thing(), Some(Thing::Random | Thing::Empty))
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key}"),
            Self::Cell => f.write_str("cell"),
            Self::Wall(side) => f.write_str(WALLS[*side as usize]),
            Self::PortalIn(name) => write!(f, "portal_in:{name}"),
            Self::PortalOut(name) => write!(f, "portal_out:{name}"),
            Self::Treasure => f.write_str("treasure"),
            Self::Size(width, height) => write!(f, "{width}x{height}"),
            Self::Goal(Goal::Collect(color, _)) => write!(f, "collect {}", color.name()),
            Self::Goal(Goal::Clear(name)) => write!(f, "clear {name}"),
            Self::Goal(Goal::Treasures) => f.write_str("clear treasures"),
            Self::Goal(Goal::Deliver(name, _)) => write!(f, "deliver {name}"),
            Self::Goal(Goal::Score(_)) => f.write_str("score"),
            Self::Goal(Goal::Break(name, _)) => write!(f, "break {name}"),
            Self::Goal(Goal::Cover(_)) => f.write_str("cover"),
            Self::Goal(Goal::Fire(name, _)) => write!(f, "fire {name}"),
        }
    }
}

/// Reads an id's meaning in a section of this kind, by the elements and the custom things of `level`. An empty meaning
/// has no marks.
pub fn parse_marks(meaning: &str, kind: SectionKind, level: &Level) -> Result<Vec<Mark>, String> {
    let words: Vec<_> = meaning.split_whitespace().collect();
    if kind == SectionKind::Goals && !words.is_empty() {
        let help = "write it like `collect red`, `break crate`, `clear jelly`, `deliver ingredient`, `fire bomb` or `score`";
        let goal = goal(&words, level).ok_or_else(|| format!("`{meaning}` is no goal: {help}"))?;
        return Ok(vec![Mark::Goal(goal.with_count(0))]);
    }
    let marks = words.into_iter().map(|word| mark(word, level)).collect::<Result<Vec<_>, _>>()?;
    match (kind, &marks[..]) {
        (SectionKind::Layers, _) | (_, []) => Ok(marks),
        (SectionKind::Large, [one] | [one, Mark::Size(..)])
            if *one == Mark::Treasure || one.large(level).is_some() =>
        {
            Ok(marks)
        }
        (SectionKind::Large, _) => Err(format!("`{meaning}` is neither a large thing nor `treasure`")),
        (SectionKind::Colors | SectionKind::Regions, [one])
            if matches!(one.thing(), Some(Thing::Piece(_))) =>
        {
            Ok(marks)
        }
        (SectionKind::Colors | SectionKind::Regions, _) => {
            Err(format!("`{meaning}` is no colour, such as `r`"))
        }
        (_, [one]) if one.thing().is_some() => Ok(marks),
        _ => Err(format!("`{meaning}` is not one thing, such as `r` or `x2`")),
    }
}

fn mark(word: &str, level: &Level) -> Result<Mark, String> {
    let lower_case = word.to_lowercase();
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    if let Ok(thing) = level.read_thing(word) {
        return Ok(Mark::of_thing(level, thing));
    } else if let Some(index) = WALLS.iter().position(|name| *name == lower_case) {
        return Ok(Mark::Wall(Direction::ALL[index]));
    } else if let Some((width, height)) = lower_case.split_once('x').and_then(|(a, b)| side(a).zip(side(b))) {
        return Ok(Mark::Size(width, height));
    }
    match lower_case.split_once(':').unwrap_or((&lower_case, "")) {
        ("cell", "") => Ok(Mark::Cell),
        ("treasure", "") => Ok(Mark::Treasure),
        ("portal_in", name) => Ok(Mark::PortalIn(name.into())),
        ("portal_out", name) => Ok(Mark::PortalOut(name.into())),
        _ => match word.parse::<ElementKey>().map_err(|error| error.to_string())? {
            ElementKey::Thing(thing) => level.thing_flaw(thing).map_or(Ok(Mark::of_thing(level, thing)), Err),
            key => Ok(Mark::Key(key)),
        },
    }
}

/// A goal from its words without a count, or the usual goal for a thing.
fn goal(words: &[&str], level: &Level) -> Option<Goal> {
    let (verb, target) = words.split_first()?;
    let count = if verb.eq_ignore_ascii_case("clear") { "" } else { "1" };
    let in_words =
        parse_goals(&format!("{verb} {count} {}", target.join(" ")), level, &GameConfig::default());
    if let Ok([goal]) = in_words.as_deref() {
        return Some(*goal);
    }
    match mark(verb, level).ok().filter(|_| target.is_empty())? {
        Mark::Treasure => Some(Goal::Treasures),
        Mark::Key(ElementKey::Thing(Thing::Piece(color))) => Some(Goal::Collect(color, 0)),
        Mark::Key(ElementKey::Thing(Thing::Item(Item { element: name, .. }))) => {
            Some(match level.element(name)?.role {
                Role::Deliverable => Goal::Deliver(name, 0),
                Role::Special => Goal::Fire(name, 0),
                _ => Goal::Break(name, 0),
            })
        }
        _ => None,
    }
}

/// A level with no board that knows a game's custom things, by which tokens are read.
pub(crate) fn with_customs(mut level: Level, game: &GameConfig) -> Level {
    for custom in &game.custom {
        level.add_custom(Custom::clone(&custom.thing));
    }
    level
}
