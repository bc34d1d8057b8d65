//! All that a game's file must say about a level, in one form that can be compared.

use std::collections::BTreeMap;

use cluefall_core::match3::{Level, Role, Thing};
use cluefall_core::{Area, Cell, Direction};
use cluefall_files::game::{ElementKey, property_display_text};
use cluefall_files::mapping::{LevelValue, Mapping, SectionKind};
use sha2::{Digest, Sha256};

use super::marks::Mark;

/// The rank of the facts about a level's own colours.
const COLORS_RANK: usize = 3;

/// How far a share may be off once it is written, since a game may hold it as a whole number.
fn tolerance(share: f64) -> f64 {
    (0.05 * share + 1e-4).min(0.002)
}

/// Statements about a level in words, each with a share, which is 1 for a plain statement.
#[derive(Debug, Default)]
pub(crate) struct Facts(BTreeMap<(usize, String), f64>);

impl Facts {
    /// Lists all that decides play, and of the rest what the mapping has a place for. With `is_cropped`, cells are
    /// named as if the board had no rows or columns of holes around it.
    pub(crate) fn of(level: &Level, mapping: &Mapping, is_cropped: bool) -> Self {
        let mut facts = Self::default();
        let has = |value| mapping.path_of(value).is_some();
        let mut shared =
            vec![format!("the limit {:?}", level.limit), format!("{} board(s)", level.board_count())];
        let optional = [
            (has(LevelValue::Name), format!("the name {:?}", level.meta.name.trim())),
            (has(LevelValue::Notes), format!("the notes {:?}", level.meta.notes.trim())),
            (has(LevelValue::Tags), format!("the tags {:?}", level.meta.tags)),
            (has(LevelValue::MoveBonus), format!("a move bonus of {}", level.move_bonus)),
            (has(LevelValue::MoveCost), format!("a move's cost of {}", level.costs.per_move as f32)),
            (has(LevelValue::WaveCost), format!("a wave's cost of {}", level.costs.per_wave as f32)),
            (!mapping.stars.is_empty(), format!("the stars {:?}", level.stars)),
        ];
        shared.extend(optional.into_iter().filter_map(|(is_mapped, fact)| is_mapped.then_some(fact)));
        let properties =
            mapping.properties.iter().filter_map(|(name, _)| level.meta.properties.get_key_value(name));
        let properties = properties
            .map(|(name, value)| (name, property_display_text(value)))
            .filter(|(_, it)| !it.is_empty());
        shared.extend(properties.map(|(name, text)| format!("the property {name}: {text}")));
        facts.0.extend(shared.into_iter().map(|fact| ((0, fact), 1.0)));
        for (index, mut board) in level.boards().enumerate() {
            board.drops.retain(|drop| !drop.at.is_empty());
            let place =
                if level.board_count() > 1 { format!(" on board {}", index + 1) } else { String::new() };
            let mut add =
                |rank, fact: String, share| *facts.0.entry((rank, fact + &place)).or_default() += share;
            board_facts(&board, mapping, is_cropped, &mut add);
        }
        facts
    }

    pub(crate) fn are_exactly(&self, other: &Self) -> bool {
        self.0.keys().eq(other.0.keys())
            && self.0.values().zip(other.0.values()).all(|(a, b)| (a - b).abs() < 1e-9)
    }

    /// Says what `wanted` has and these lack, or else what these have too much, or else which share is off.
    pub(crate) fn difference(&self, wanted: &Self, mapping: &Mapping) -> Option<String> {
        let lacking = wanted.0.keys().filter(|key| !self.0.contains_key(key)).map(|key| ("write", key));
        let extra = self.0.keys().filter(|key| !wanted.0.contains_key(key)).map(|key| ("leave out", key));
        let is_off = |(key, share): &(&(usize, String), &f64)| {
            self.0.get(*key).is_some_and(|it| (it - **share).abs() > tolerance(**share))
        };
        let off = wanted.0.iter().filter(is_off).map(|(key, _)| ("write", key));
        let (verb, (rank, fact)) = lacking.chain(extra).chain(off).next()?;
        let cause = match (*rank, mapping.sections_of(SectionKind::Colors).next()) {
            (COLORS_RANK, None) => ": with no `colors`, a level deals the palette's first colours equally",
            (COLORS_RANK, Some(_)) => ": a colour needs an id in `colors`, and unequal shares a `weight`",
            _ => "",
        };
        Some(format!("the mapping has no way to {verb} {fact}{cause}"))
    }

    /// A short text that is the same for the same lists of facts.
    pub(crate) fn fingerprint(all: &[Self]) -> String {
        let facts = all
            .iter()
            .flat_map(|facts| facts.0.iter().map(|((_, fact), share)| format!("{fact} {share:.4}\n")));
        let digest = facts.fold(Sha256::new(), Digest::chain_update).finalize();
        digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// `add` takes a fact's rank, by which the likeliest cause of several is named first, its words and its share.
fn board_facts(level: &Level, mapping: &Mapping, is_cropped: bool, add: &mut impl FnMut(usize, String, f64)) {
    let least = |of: fn(Cell) -> u8| level.cells().map(of).min().filter(|_| is_cropped).map_or(0, i32::from);
    let (left, top) = (least(|cell| cell.x), least(|cell| cell.y));
    let at = |cell: Cell| cell.offset(-left, -top).unwrap_or(cell);
    let over = |area: Area| Area::new(at(area.first()), at(area.last()));
    let track = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| at(cell).to_string())).join(" ");
    let name = |thing: Thing| format!("`{}`", Mark::of_thing(level, thing));
    let mut plain = Vec::new();
    plain.extend(
        (!is_cropped).then(|| format!("a size of {} x {}", level.tiles.width(), level.tiles.height())),
    );
    plain.extend(level.large.iter().map(|it| format!("{} at {}", name(it.item.into()), over(it.area))));
    for cell in level.tiles.cells().filter(|&cell| !is_cropped || level.has_cell(cell)) {
        let tile = level.tiles[cell];
        let things = [tile.thing].into_iter().chain(tile.under.into_iter().chain(tile.over).map(Thing::from));
        let flow = (tile.flow != Direction::Down).then_some(ElementKey::Flow(tile.flow));
        let keys = flow
            .into_iter()
            .chain(tile.carpet.then_some(ElementKey::Carpet))
            .filter(|_| level.has_cell(cell));
        plain.extend(
            things
                .map(name)
                .chain(keys.map(|key| format!("`{key}`")))
                .map(|it| format!("{it} at {}", at(cell))),
        );
    }
    plain.extend(
        level.walls.iter().map(|wall| format!("the wall {}-{}", at(wall.cells().0), at(wall.cells().1))),
    );
    plain.extend(
        level.portals.iter().map(|(&from, &to)| format!("the portal from {} to {}", at(from), at(to))),
    );
    plain.extend(level.treasures.iter().map(|&area| format!("the treasure at {}", over(area))));
    plain.extend(level.conveyors.iter().map(|cells| format!("the conveyor {}", track(cells))));
    plain.extend(level.routes.iter().map(|cells| format!("the route {}", track(cells))));
    plain.extend(level.goals.iter().map(|&goal| format!("the goal to {}", level.describe_goal(goal))));
    plain.extend((level.liquid > 0).then(|| format!("{} row(s) of liquid", level.liquid)));
    plain.extend(level.hazard.map(|it| {
        let leaves = it.leaves.map_or("nothing".into(), name);
        format!(
            "a hazard every {} moves, at {} ± {}, that leaves {leaves}",
            it.every, it.mean as f32, it.deviation as f32
        )
    }));
    for (&cell, queue) in level.queues.iter().filter(|(_, queue)| !queue.is_empty()) {
        plain.push(format!(
            "the queue {} at {}",
            Vec::from_iter(queue.iter().copied().map(name)).join(" "),
            at(cell)
        ));
    }
    for (&cell, properties) in &level.cell_properties {
        let mapped = mapping.sections.iter().filter_map(|it| properties.get_key_value(it.property.as_ref()?));
        let texts = mapped.map(|(name, value)| (name, property_display_text(value)));
        let given = texts.filter(|(_, text)| !["", "0", "false"].contains(&text.as_str()));
        plain.extend(given.map(|(name, text)| format!("the property {name}: {text} at {}", at(cell))));
    }
    plain.into_iter().for_each(|fact| add(1, fact, 1.0));

    let paths = level.paths();
    paths.spawners.iter().for_each(|&cell| add(2, format!("the spawner at {}", at(cell)), 1.0));
    if level.elements_in_play().iter().any(|it| it.role == Role::Deliverable)
        || level.exits.as_ref().is_some_and(|it| *it != usual_exits(level))
    {
        paths.exits.iter().for_each(|&cell| add(2, format!("the exit at {}", at(cell)), 1.0));
    }
    for drop in &level.drops {
        let limits = [("every", drop.every), ("at most", drop.cap)]
            .map(|(word, it)| it.map(|it| format!(", {word} {it}")));
        let limits: String = limits.into_iter().flatten().collect();
        drop.at.iter().for_each(|&cell| {
            add(2, format!("the drop of {} at {}{limits}", name(drop.thing), at(cell)), drop.chance)
        });
    }
    let everywhere = [(COLORS_RANK, &level.colors, String::new())].into_iter();
    for (rank, colors, place) in
        everywhere.chain(level.cells().map(|it| (4, level.colors_at(it), format!(" at {}", at(it)))))
    {
        let total: f64 = colors.iter().map(|(_, weight)| weight).sum();
        colors.iter().for_each(|(color, weight)| {
            add(rank, format!("the share of {}{place}", color.name()), weight / total)
        });
    }
}

fn usual_exits(level: &Level) -> std::collections::BTreeSet<Cell> {
    let mut level = level.clone();
    level.exits = None;
    level.paths().exits
}
