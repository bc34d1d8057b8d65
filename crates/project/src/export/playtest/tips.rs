//! The lines that explain a level's mechanics to a player. They follow from the definitions.

use cluefall_art::match3::Sprite;
use cluefall_core::Direction;
use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{
    Booster, BoosterUse, Color, ColorRule, Effect, Element, Goal, Hit, Input, Item, ItemColor, Level, Limit,
    Name, Place, Reset, Role, Rules, Slot, Trigger, Zone,
};
use cluefall_core::nonogram;
use cluefall_files::game::GameConfig;
use serde::Serialize;

use super::looks::name_of;
use super::sprites::{SpriteId, SpriteTable};
use crate::format::counted;

#[derive(Serialize)]
pub(super) struct Tip {
    title: String,
    text: String,
    sprite: Option<SpriteId>,
    /// The element that it is about. The page shows the tip when the player first sees one.
    element: Option<String>,
}

impl Tip {
    fn new(title: &str, text: impl Into<String>, sprite: Option<SpriteId>) -> Self {
        Self { title: title.into(), text: text.into(), sprite, element: None }
    }
}

pub(super) fn of_match3(level: &Level, game: &GameConfig, sprites: &mut SpriteTable) -> Vec<Tip> {
    let color = level.colors.iter().next().map_or(Color::Red, |(color, _)| color);
    let mut tips =
        vec![Tip::new("How to move", moving(&level.rules), Some(sprites.add(Sprite::piece(color))))];
    for element in level.elements_in_play_with_boosters().iter().filter(|element| element.name != PIECE) {
        // The first that the level has, since a studio may have a name only for a certain number of layers.
        let item = level.given_items().find(|item| item.element == element.name);
        let named =
            element.complete(Item { layers: item.map_or(0, |it| it.layers), ..Item::new(element.name) });
        tips.push(Tip {
            title: capitalized(&name_of(level, game, named)),
            text: about_element(level, element),
            sprite: Some(sprites.add(Sprite::named(level, element.name))),
            element: Some(element.name.to_string()),
        });
    }
    tips.extend(of_boards(level, sprites));
    tips
}

pub(super) fn of_nonogram(level: &nonogram::Level) -> Vec<Tip> {
    let clues = "Each number is a block of filled cells in its line, in order, with gaps between. Tap or drag to fill.";
    let colors =
        "A number's colour and symbol are those of its block. Blocks of different colours may touch.";
    let givens = "The cells with a cut corner are given, and cannot be changed.";
    let tips = [
        (true, "How to solve", clues),
        (!level.palette.colors.is_empty(), "Colours", colors),
        (!level.givens.is_empty(), "Given cells", givens),
    ];
    tips.into_iter().filter(|tip| tip.0).map(|(_, title, text)| Tip::new(title, text, None)).collect()
}

pub(super) fn about_booster(rules: &Rules, booster: &Booster) -> String {
    let hits_one_cell = matches!(booster.effects[..], [Effect::Blast { area: Zone::Here, .. }]);
    match booster.used {
        BoosterUse::OnCell if hits_one_cell => "Choose a cell to hit it.".into(),
        BoosterUse::OnCell => format!("Choose a cell. It {}.", doing(rules, &booster.effects)),
        BoosterUse::AsSwap => "Swap any two neighbours. They need not match.".into(),
        BoosterUse::AsShuffle | BoosterUse::AnyTime | BoosterUse::AtStart => rules.explain_booster(booster),
    }
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn moving(rules: &Rules) -> String {
    let least = rules.min_group;
    let mut text = match rules.input {
        Input::Swap => "Swap two neighbours to line up 3 or more of a colour.".into(),
        Input::Collapse => format!("Tap a group of {least} or more of one colour."),
        Input::Link => format!("Drag a path through {least} or more of one colour."),
    };
    if rules.matches_squares() {
        text += " A square of 4 matches too.";
    }
    if rules.diagonals && rules.input != Input::Swap {
        text += " Diagonals count.";
    }
    if rules.has_loops() {
        text += " Close a loop to take all of that colour.";
    }
    text
}

fn about_element(level: &Level, element: &Element) -> String {
    let rules = &level.rules;
    let mut sentences = Vec::from_iter(holding(element));
    sentences.extend(match element.color {
        ColorRule::Wild => Some("It matches with any colour.".into()),
        ColorRule::Itself => Some("It matches only with its own kind.".into()),
        _ => None,
    });
    // A special's effects say how it is fired.
    if element.role != Role::Special || element.on_removed.is_empty() {
        sentences.push(removing(level, element));
    }
    if element.stops_lines {
        sentences.push("It stops a blast along a line.".into());
    }
    if let Some(merged) = element.merges_into.and_then(|name| rules.element(name)) {
        sentences.push(format!("A match of them merges into one {}.", merged.shown_title()));
    }
    sentences.extend(Trigger::ALL.into_iter().filter_map(|trigger| acting(rules, element, trigger)));
    let reward = rules.rewards.iter().find(|reward| reward.elements().any(|name| name == element.name));
    sentences.extend(reward.map(|&reward| rules.explain_reward(reward)));
    if rules.enclosed == Some(element.name) && rules.has_loops() {
        sentences.push("A loop turns the pieces inside it into these.".into());
    }
    sentences.join(" ")
}

/// What a cover keeps the thing under it from doing.
fn holding(element: &Element) -> Option<String> {
    let stopped = match (element.is_movable(), element.matches) {
        _ if element.slot != Slot::Over => return None,
        (true, true) => return None,
        (true, false) => "match",
        (false, true) => "move",
        (false, false) => "move or match",
    };
    Some(format!("What it covers cannot {stopped}."))
}

/// How the player fires an element, or gets rid of it.
fn removing(level: &Level, element: &Element) -> String {
    let rules = &level.rules;
    if element.walks {
        return "Clear the cells ahead of it, so that it walks to the flag.".into();
    }
    if element.role == Role::Deliverable {
        return "Bring it to an exit.".into();
    }
    if element.role == Role::Special {
        return format!("{} it to fire it.", firing(rules, element));
    }
    // Layers and colours are mentioned only where the level has them.
    let given = level.given_items().filter(|item| item.element == element.name);
    let items: Vec<Item> = given.chain([Item::new(element.name)]).map(|it| element.complete(it)).collect();
    let has_color = items.iter().any(|item| item.color != ItemColor::None);
    let hits = Hit::ALL.into_iter().filter(|&hit| element.is_hurt_by(hit));
    let ways: Vec<String> = hits.filter_map(|hit| hitting(rules.input, element, hit, has_color)).collect();
    let ways = capitalized(&ways.join(", or "));
    match element.color {
        _ if element.is_hurt_by(Hit::NextWave) => "It goes by itself.".into(),
        _ if ways.is_empty() => "No match or blast removes it.".into(),
        ColorRule::Each(_) => format!("{ways}, once for each of its colours."),
        _ if items.iter().any(|item| item.layer_count() > 1) => format!("{ways}, once for each layer."),
        _ => format!("{ways}."),
    }
}

fn firing(rules: &Rules, element: &Element) -> &'static str {
    let has_color = rules.colored_specials || element.color != ColorRule::Optional;
    match (rules.tap && element.taps, element.swaps) {
        _ if rules.input != Input::Swap => "Tap",
        _ if element.matches && has_color => "Match",
        (true, true) => "Swap or double-tap",
        (true, false) => "Double-tap",
        (false, true) => "Swap",
        (false, false) => "Blast",
    }
}

fn hitting(input: Input, element: &Element, hit: Hit, has_color: bool) -> Option<String> {
    let verb = match input {
        Input::Swap => "match",
        Input::Collapse => "pop",
        Input::Link => "link",
    };
    Some(match hit {
        Hit::Match if element.slot == Slot::Under => format!("{verb} pieces on top of it"),
        Hit::Match if element.slot == Slot::Over => format!("{verb} what it covers"),
        Hit::Match => element.matches.then(|| format!("{verb} it"))?,
        Hit::OwnSplash if element.is_hurt_by(Hit::Splash) => return None,
        Hit::OwnSplash if has_color && element.color == ColorRule::Optional => {
            format!("{verb} pieces beside it (of its colour, if it has one)")
        }
        Hit::OwnSplash if has_color => format!("{verb} its colour beside it"),
        Hit::Splash | Hit::OwnSplash => format!("{verb} pieces beside it"),
        Hit::Blast => "blast it".into(),
        Hit::Collected if has_color => "collect pieces of its colour".into(),
        Hit::Collected => "collect pieces".into(),
        Hit::NextWave => return None,
    })
}

fn acting(rules: &Rules, element: &Element, trigger: Trigger) -> Option<String> {
    let effects = Some(element.effects(trigger)).filter(|effects| !effects.is_empty())?;
    let when = match (trigger, element.every, element.reset_by) {
        (Trigger::Removed, ..) if element.role == Role::Special => {
            format!("{} it, and it", firing(rules, element))
        }
        (Trigger::Removed, ..) => "When it goes, it".into(),
        (Trigger::Hit, ..) => "At each hit, it".into(),
        (Trigger::Delivered, ..) => "When it arrives, it".into(),
        (Trigger::Timer, 1, Reset::Nothing) => "After each move, it".into(),
        (Trigger::Timer, 1, Reset::OwnHit) => "After a move that misses it, it".into(),
        (Trigger::Timer, 1, Reset::HitOn(name)) => {
            let title = rules.element(name).map_or_else(|| name.words(), |it| it.shown_title());
            format!("After a move that hits no {title}, it")
        }
        (Trigger::Timer, ..) if effects.contains(&Effect::Lose { at: Place::Anywhere }) => {
            return Some("If its timer runs out, you lose.".into());
        }
        (Trigger::Timer, moves, Reset::Nothing) => format!("Every {moves} moves, it"),
        (Trigger::Timer, moves, _) => format!("After {moves} moves with no hit, it"),
    };
    Some(format!("{when} {}.", doing(rules, effects)))
}

/// Effects in words, with no subject: "blasts its row".
fn doing(rules: &Rules, effects: &[Effect]) -> String {
    let sentence =
        rules.explain_booster(&Booster::new(Name::new("any"), BoosterUse::AnyTime, effects.into()));
    sentence.trim_start_matches("It ").trim_end_matches('.').into()
}

/// The tips on the parts of a level's boards, and on its limit.
fn of_boards(level: &Level, sprites: &mut SpriteTable) -> Vec<Tip> {
    let boards: Vec<Level> = level.boards().collect();
    let any = |has: fn(&Level) -> bool| boards.iter().any(has);
    let parts = [
        (
            any(|it| !it.treasures.is_empty()),
            Sprite::Treasure { width: 1, height: 1 },
            "Treasure",
            "Clear everything that buries it.",
        ),
        (any(has_carpet), Sprite::Carpet, "Carpet", "A match or a blast that starts on carpet spreads it."),
        (any(|it| !it.walls.is_empty()), Sprite::Wall { upright: true }, "Wall", "Nothing moves across it."),
        (
            any(|it| it.cells().any(|cell| it.tiles[cell].flow != Direction::Down)),
            Sprite::Flow(Direction::Right),
            "Arrows",
            "Pieces fall the way that the arrows point.",
        ),
        (
            any(|it| !it.portals.is_empty()),
            Sprite::PortalIn(1, Direction::Down),
            "Portal",
            "What falls into it comes out of the portal with the same number.",
        ),
        (
            any(|it| !it.conveyors.is_empty()),
            Sprite::Conveyor(Direction::Right, Direction::Right),
            "Conveyor",
            "After each move, it carries what is on it one cell along.",
        ),
        (any(Level::has_liquid), Sprite::Liquid, "Liquid", "Pieces under the surface float upward."),
        (
            any(|it| it.hazard.is_some()),
            Sprite::HazardMark,
            "Hazard",
            "The marked piece is about to be struck.",
        ),
    ];
    let parts = parts.into_iter().filter(|part| part.0);
    let mut tips: Vec<Tip> =
        parts.map(|(_, sprite, title, text)| Tip::new(title, text, Some(sprites.add(sprite)))).collect();
    if any(|it| !it.regions.is_empty()) {
        tips.push(Tip::new("Tinted cells", "They have colours of their own.", None));
    }
    if let Limit::Seconds(_) = level.limit {
        tips.push(Tip::new("Time", "Moves and cascades use up the seconds. Thinking is free.", None));
    }
    if boards.len() > 1 {
        let text = "Meet a board's goals to go on to the next. All of them share one limit.";
        tips.push(Tip::new(&counted(boards.len(), "board"), text, None));
    }
    tips
}

fn has_carpet(board: &Level) -> bool {
    board.tiles.iter().any(|(_, tile)| tile.carpet)
        || board.goals.iter().any(|it| matches!(it, Goal::Cover(_)))
}
