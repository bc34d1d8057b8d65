//! Plain words for the fields that a file spells as lists of records.

use cluefall_core::match3::{Level, Region, Reward, Rules, Shape, SpawnerDrop, Thing};
use cluefall_core::{Area, Cell};
use cluefall_files::game::{ElementKey, GameConfig};
use cluefall_files::match3::{conveyor_text, rectangles};

use crate::format::counted;

/// A field of a level in words, if it is one that has them.
pub(super) fn level_field(name: &str, level: &Level, game: &GameConfig) -> Option<String> {
    let entries: Vec<_> = match name {
        "conveyors" => level.conveyors.iter().map(|it| track(it)).collect(),
        "routes" => level.routes.iter().map(|it| track(it)).collect(),
        "liquid" => return Some(counted(level.liquid.into(), "row")),
        "regions" => level.regions.iter().map(|it| region(it, game)).collect(),
        "drops" => level.drops.iter().map(|it| spawner_drop(it, level, game)).collect(),
        _ => return None,
    };
    Some(entries.join("; "))
}

/// A field of a rule set in words, if it is one that has them. The combinations and boosters that `other` has too are
/// left out.
pub(super) fn rules_field(name: &str, rules: &Rules, other: &Rules) -> Option<String> {
    let sentences: Vec<_> = match name {
        "shapes" | "rewards" => rules.rewards.iter().map(|&it| reward(it, rules)).collect(),
        "input" => return Some(rules.input.name().into()),
        "boosters" => {
            let own = rules.boosters.iter().filter(|it| !other.boosters.contains(it));
            own.map(|it| format!("{}: {}", it.name, rules.explain_booster(it))).collect()
        }
        "combinations" => {
            let own = rules.combinations.iter().filter(|it| !other.combinations.contains(it));
            own.map(|it| rules.explain_combination(it)).collect()
        }
        _ => return None,
    };
    Some(sentences.join(" "))
}

fn track(cells: &[Cell]) -> String {
    conveyor_text(cells).replace(' ', ", ").replace(':', " to ")
}

fn reward(reward: Reward, rules: &Rules) -> String {
    let sentence = rules.explain_reward(reward);
    match reward.shape {
        // The sentence gives only the number of its cells.
        Shape::Drawn(pattern) => {
            format!("{} ({}).", sentence.trim_end_matches('.'), pattern.rows().join("/"))
        }
        _ => sentence,
    }
}

fn region(region: &Region, game: &GameConfig) -> String {
    let colors = region.colors.iter().map(|(color, weight)| {
        let name = game.own_name(ElementKey::Thing(Thing::Piece(color))).unwrap_or(color.name());
        if weight == 1.0 { name.into() } else { format!("{name} (weight {weight})") }
    });
    format!("{} in {}", Vec::from_iter(colors).join(", "), places(&rectangles(&region.cells)))
}

fn spawner_drop(drop: &SpawnerDrop, level: &Level, game: &GameConfig) -> String {
    // Rounding hides the error of the multiplication, and keeps a very small chance.
    let percent = (drop.chance * 1e10).round() / 1e8;
    let parts = [
        Some(format!(
            "{} at {}",
            game.name_of(ElementKey::Thing(drop.thing), level),
            places(&rectangles(&drop.at))
        )),
        (drop.chance > 0.0 || drop.every.is_none()).then(|| format!("{percent}% chance")),
        drop.every.map(|moves| format!("every {}", counted(moves as usize, "move"))),
        drop.cap.map(|cap| format!("at most {cap} on the board")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

fn places(areas: &[Area]) -> String {
    let place = |area: &Area| match (area.first(), area.last()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    };
    Vec::from_iter(areas.iter().map(place)).join(" and ")
}
