//! One turn of `cluefall play` on a match-3 level, as JSON and as text.

use std::collections::BTreeMap;
use std::sync::Arc;

use cluefall_core::match3::{Element, Game, Input, Item, Level, Move, Name, Outcome, Tile};
use cluefall_core::{Cell, Grid};
use cluefall_files::match3::{RowLayer, chest_layers, conveyor_text, played_rows};
use cluefall_project::format::{counted, goals_in_words};
use cluefall_project::level::IllegalMove;
use serde::Serialize;

/// The most characters in a line of legal moves, unless one path has more.
const MOVES_WIDTH: usize = 80;

/// One line of `play --json`.
#[derive(Serialize)]
pub(super) struct Match3Turn {
    legal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board_count: Option<usize>,
    waves: u32,
    score: u64,
    goals: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_left: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_left: Option<f64>,
    outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_to: Option<Name>,
    board: Vec<String>,
    jelly: Vec<String>,
    locks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    under: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    over: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    carpet: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chests: Option<BTreeMap<String, u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    large: Option<Vec<LargeJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    treasures: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hazard: Option<HazardJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    liquid: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boosters_used: Option<u64>,
    legal_moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mismatch: Option<String>,
}

#[derive(Serialize)]
struct LargeJson {
    area: String,
    thing: String,
}

#[derive(Serialize)]
struct HazardJson {
    target: Option<String>,
    moves: Option<u32>,
}

impl Match3Turn {
    pub(super) fn new(game: &Game, illegal: Option<IllegalMove>) -> Self {
        let level = game.board();
        let legal = illegal.is_none();
        let board_count = Some(game.level().board_count()).filter(|&count| count > 1);
        let position = game.position();
        // One space between tokens, so that a row does not change with the widest token on the board.
        let tight = |row: &String| row.split_whitespace().collect::<Vec<_>>().join(" ");
        let layer = |layer| played_rows(level, &position.tiles, layer).iter().map(tight).collect();
        let optional = |optional: RowLayer| {
            (can_show(level, optional) || !optional.is_blank(&position.tiles)).then(|| layer(optional))
        };
        let chests: BTreeMap<_, _> =
            position.large.iter().filter_map(|it| Some((it.area.to_string(), chest_layers(it)?))).collect();
        let large = position.large.iter().filter(|it| chest_layers(it).is_none());
        let large: Vec<_> =
            large.map(|it| LargeJson { area: it.area.to_string(), thing: it.item.to_string() }).collect();
        let has_large = |is_chest| level.large.iter().any(|it| chest_layers(it).is_some() == is_chest);
        let mut legal_moves = game.legal_moves();
        legal_moves.retain(|_| position.outcome == Outcome::Playing);
        legal_moves.sort();
        Self {
            legal,
            reason: illegal.map(|reason| reason.to_string()),
            input: (level.rules.input != Input::Swap).then(|| level.rules.input.name()),
            board_index: board_count.map(|_| position.board),
            board_count,
            waves: if legal { game.waves_in_turn() } else { 0 },
            score: position.score,
            goals: position.goals.clone(),
            moves_left: position.moves_left,
            seconds_left: position.seconds_left,
            outcome: position.outcome.to_string(),
            lost_to: game.lost_to().filter(|_| position.outcome == Outcome::Lost),
            board: layer(RowLayer::Board),
            jelly: layer(RowLayer::Jelly),
            locks: layer(RowLayer::Locks),
            under: optional(RowLayer::Under),
            over: optional(RowLayer::Over),
            carpet: optional(RowLayer::Carpet),
            chests: (has_large(true) || !chests.is_empty()).then_some(chests),
            large: (has_large(false) || !large.is_empty()).then_some(large),
            treasures: (!level.treasures.is_empty())
                .then(|| position.treasures.iter().map(ToString::to_string).collect()),
            hazard: level.hazard.map(|_| HazardJson {
                target: position.hazard.and_then(|warning| warning.target).map(|cell| cell.to_string()),
                moves: position.hazard.map(|warning| warning.moves),
            }),
            stars: (!level.stars.is_empty()).then(|| level.stars_for(position.score)),
            liquid: (position.liquid > 0 || level.has_liquid()).then_some(position.liquid),
            boosters_used: Some(game.totals().boosters).filter(|&count| count > 0),
            legal_moves: legal_moves.iter().map(Move::to_string).collect(),
            mismatch: None,
        }
    }

    /// Returns the turn for people. `level` is the board in play.
    pub(super) fn to_text(&self, title: &str, level: &Level) -> String {
        match &self.reason {
            Some(reason) if self.legal_moves.is_empty() => {
                return format!("{title}: {reason}, so nothing changes");
            }
            Some(reason) => {
                return format!("{title}: not legal, so nothing changes\n  {:13}{reason}", "reason");
            }
            None => {}
        }
        let mut lines = vec![format!("{title}: {}", self.outcome)];
        lines.extend(self.pictures(level));
        let mut fact = |name: &str, value: Option<String>| {
            lines.extend(value.map(|value| format!("  {name:13}{value}")))
        };
        fact("input", self.input.map(Into::into));
        fact(
            "board",
            self.board_index.zip(self.board_count).map(|(index, count)| format!("{} of {count}", index + 1)),
        );
        fact("lost to", self.lost_to.map(|name| level.title(name, false)));
        fact("waves", Some(self.waves.to_string()));
        fact("score", Some(self.score.to_string()));
        fact("stars", self.stars.map(|stars| format!("{stars} of {}", level.stars.len())));
        fact("moves left", self.moves_left.map(|moves| moves.to_string()));
        fact("seconds left", self.seconds_left.map(|seconds| seconds.to_string()));
        fact("boosters", self.boosters_used.map(|count| format!("{count} used")));
        for (goal, &left) in goals_in_words(level).iter().zip(&self.goals) {
            fact(
                "goal",
                Some(if left == 0 { format!("{goal}: done") } else { format!("{goal}: {left} to go") }),
            );
        }
        for (area, layers) in self.chests.iter().flatten() {
            fact("chest", Some(format!("{area}, layers left: {layers}")));
        }
        for LargeJson { area, thing } in self.large.iter().flatten() {
            fact("large", Some(format!("{area}, {thing}")));
        }
        fact("treasures", self.treasures.as_ref().filter(|left| !left.is_empty()).map(|left| left.join(" ")));
        for route in &level.routes {
            fact("route", Some(conveyor_text(route)));
        }
        fact("liquid", self.liquid.map(|rows| counted(rows.into(), "row")));
        if let Some(HazardJson { target, moves: Some(moves) }) = &self.hazard {
            let target = target.as_deref().unwrap_or("a piece");
            fact("hazard", Some(format!("strikes {target}, moves to go: {moves}")));
        }
        let longest = self.legal_moves.iter().map(String::len).max().unwrap_or(0);
        let per_line = (MOVES_WIDTH / (longest + 1)).clamp(1, 10);
        for (index, moves) in self.legal_moves.chunks(per_line).enumerate() {
            fact(if index == 0 { "legal moves" } else { "" }, Some(moves.join(" ")));
        }
        lines.join("\n")
    }

    /// The board, and beside it each layer that the level has, under their column letters.
    fn pictures(&self, level: &Level) -> Vec<String> {
        let layers = [
            (RowLayer::Board, Some(&self.board)),
            (RowLayer::Jelly, Some(&self.jelly)),
            (RowLayer::Locks, Some(&self.locks)),
            (RowLayer::Under, self.under.as_ref()),
            (RowLayer::Over, self.over.as_ref()),
            (RowLayer::Carpet, self.carpet.as_ref()),
        ];
        let is_shown = |layer: RowLayer, rows: &[String]| {
            // A booster may bring what the level itself never has.
            let has_something = rows.iter().any(|row| row.contains(|letter| !". ".contains(letter)));
            layer == RowLayer::Board || has_something || can_show(level, layer)
        };
        let letters = (0..level.tiles.width()).map(Cell::column_name).collect::<Vec<_>>().join(" ");
        let numbers = (1..=level.tiles.height()).map(|number| format!("{number:4}  "));
        let mut lines: Vec<String> = [" ".repeat(6), " ".repeat(6)].into_iter().chain(numbers).collect();
        for (layer, rows) in layers {
            let Some(rows) = rows.filter(|rows| is_shown(layer, rows)) else { continue };
            let widest = rows.iter().flat_map(|row| row.split(' ')).map(str::len).max().unwrap_or(0);
            let pitch = (widest + 1).max(if layer == RowLayer::Board { 4 } else { 2 });
            let width = (pitch * usize::from(level.tiles.width())).max(layer.name().len()) + 3;
            let picture = [layer.name(), &letters].into_iter().chain(rows.iter().map(String::as_str));
            for (line, row) in lines.iter_mut().zip(picture) {
                let spaced: String = row.split(' ').map(|token| format!("{token:pitch$}")).collect();
                *line += &format!("{spaced:width$}");
            }
        }
        lines.iter().map(|line| line.trim_end().into()).collect()
    }
}

/// Whether a game of a level can ever have something on a layer.
fn can_show(level: &Level, layer: RowLayer) -> bool {
    let is_on_layer = |element: &Arc<Element>| {
        let mut tile = Tile::default();
        tile.set_item(element.slot, Some(element.complete(Item::new(element.name))));
        !layer.is_blank(&Grid::filled(1, 1, tile))
    };
    !layer.is_blank(&level.tiles) || level.elements_in_play().iter().any(is_on_layer)
}
