//! Validation: the flaws that make a level unplayable, as opposed to poorly designed.

use std::collections::BTreeSet;

use crate::match3::built_in::{CHEST, JELLY, LOCK};
use crate::match3::{
    Color, Custom, Effect, Element, Goal, Hit, Item, Level, Limit, MAX_SIDE, Name, Onto, Role, Slot, Thing,
    Weights, Zone,
};
use crate::{Area, Cell};

const MAX_WEIGHT: f64 = 1e9;

/// A reason why a level cannot be played. A level file with one does not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Flaw {
    /// The board at fault, from 0. It is 0 for what all boards share.
    pub board: usize,
    /// The field at fault, as a level file names it: `board`, `locks`, `drops` and so on.
    pub field: &'static str,
    /// Which entry of a list is at fault, from 0. For `chests` and `large` it is an index into [`Level::large`].
    pub entry: Option<usize>,
    /// The cell at fault.
    pub cell: Option<Cell>,
    /// The cause, in plain words.
    pub message: String,
}

impl Level {
    /// Returns every reason why the level cannot be played; none if it can.
    pub fn flaws(&self) -> Vec<Flaw> {
        let mut shared = Validator::new(self);
        shared.check_definitions();
        if !shared.flaws.is_empty() {
            return shared.flaws;
        }
        let mut flaws = Vec::new();
        for (board, level) in self.boards().enumerate().take(Self::MAX_BOARDS) {
            let located =
                |flaw: Flaw| Flaw { board, message: self.about_board(board, &flaw.message), ..flaw };
            flaws.extend(level.board_flaws().into_iter().map(located));
        }
        shared.check_shared_settings();
        flaws.append(&mut shared.flaws);
        flaws
    }

    /// The flaws of a level that has one board, apart from those in what boards share.
    fn board_flaws(&self) -> Vec<Flaw> {
        let mut validator = Validator::new(self);
        validator.check_board();
        validator.check_settings();
        validator.check_goals();
        validator.check_cell_references();
        validator.check_areas();
        validator.check_conveyors();
        validator.check_routes();
        validator.check_queues_and_drops();
        validator.check_element_count();
        validator.flaws
    }
}

/// Collects a level's flaws, tagging each with the field and entry that are being checked.
struct Validator<'a> {
    level: &'a Level,
    field: &'static str,
    entry: Option<usize>,
    flaws: Vec<Flaw>,
}

impl<'a> Validator<'a> {
    const fn new(level: &'a Level) -> Self {
        Self { level, field: "board", entry: None, flaws: Vec::new() }
    }

    /// Sets the field and entry that later flaws are reported against.
    fn in_field(&mut self, field: &'static str, entry: Option<usize>) -> &mut Self {
        self.field = field;
        self.entry = entry;
        self
    }

    fn report(&mut self, cell: Option<Cell>, message: String) {
        self.flaws.push(Flaw { board: 0, field: self.field, entry: self.entry, cell, message });
    }

    fn require_within(&mut self, what: &str, value: f64, least: f64, most: f64) {
        if !(least..=most).contains(&value) {
            self.report(None, format!("{what} is {value}, and must be from {least} to {most}"));
        }
    }

    fn require_on_board(&mut self, what: &str, cell: Cell) -> bool {
        let tiles = &self.level.tiles;
        if !tiles.contains(cell) {
            let (width, height) = (tiles.width(), tiles.height());
            self.report(Some(cell), format!("{what} at {cell} is off the {width} x {height} board"));
        }
        tiles.contains(cell)
    }

    fn require_cell(&mut self, what: &str, cell: Cell) {
        if self.require_on_board(what, cell) && !self.level.has_cell(cell) {
            self.report(Some(cell), format!("{what} at {cell} is on a hole"));
        }
    }

    fn require_spawnable(&mut self, cell: Option<Cell>, thing: Thing) {
        if thing.item().is_none() {
            self.report(cell, format!("a spawner drops pieces and other elements, and not `{thing}`"));
        } else if let Some(flaw) = self.level.thing_flaw(thing) {
            self.report(cell, flaw);
        }
    }

    fn check_definitions(&mut self) {
        let level = self.level;
        for flaw in level.rules.flaws() {
            self.in_field("rules", None).report(None, flaw.message);
        }
        for (&name, custom) in &level.customs {
            let is_misnamed = Custom::name_for(&custom.token) != Some(name);
            let misnamed = || is_misnamed.then(|| format!("`{}` is listed as `{name}`", custom.token));
            if let Some(flaw) = custom.flaw().or_else(misnamed) {
                self.in_field("custom", None).report(None, flaw);
            }
        }
    }

    fn check_board(&mut self) {
        let tiles = &self.level.tiles;
        let (width, height) = (tiles.width(), tiles.height());
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            self.report(
                None,
                format!("the board is {width} x {height}, and may be 1 x 1 to {MAX_SIDE} x {MAX_SIDE}"),
            );
        }
        for (cell, tile) in tiles.iter() {
            if let Thing::Item(item) = tile.thing {
                self.check_item(cell, Slot::Middle, item);
            }
            for (slot, item) in [(Slot::Under, tile.under), (Slot::Over, tile.over)] {
                if let Some(item) = item {
                    self.check_item(cell, slot, item);
                }
            }
            if tile.carpet {
                self.in_field("carpet", None).require_cell("the carpet", cell);
            }
        }
    }

    fn check_item(&mut self, cell: Cell, slot: Slot, item: Item) {
        let level = self.level;
        let field = match (slot, item.element) {
            (Slot::Middle, _) => "board",
            (Slot::Under, JELLY) => "jelly",
            (Slot::Under, _) => "under",
            (Slot::Over, LOCK) => "locks",
            (Slot::Over, _) => "over",
        };
        self.in_field(field, None);
        if let Some(flaw) = level.thing_flaw(Thing::Item(item)) {
            return self.report(Some(cell), format!("at {cell}, {flaw}"));
        }
        let Some(element) = level.element(item.element) else { return };
        let title = || element.shown_title();
        if element.slot != slot {
            let (what, home) = match element.slot {
                Slot::Over => ("is a cover", "over"),
                Slot::Middle => ("fills a cell", "board"),
                Slot::Under => ("is an underlay", "under"),
            };
            self.report(Some(cell), format!("the {} at {cell} {what}, so it belongs in `{home}`", title()));
        } else if !level.has_cell(cell) {
            self.require_cell(&format!("the {}", title()), cell);
        } else if element.large && item != Item::new(item.element) {
            let message =
                format!("the {} at {cell} is large, so its layers and colour go in `large`", title());
            self.report(Some(cell), message);
        } else if element.large && level.large_at(cell, item.element).is_none() {
            let field = large_field(item.element);
            self.report(Some(cell), format!("the `{item}` at {cell} is in no rectangle of `{field}`"));
        }
    }

    fn check_colors(&mut self, colors: &Weights) {
        for color in Color::ALL.into_iter().filter(|&color| !(0.0..=MAX_WEIGHT).contains(&colors[color])) {
            self.require_within(&format!("the weight of {}", color.name()), colors[color], 0.0, MAX_WEIGHT);
        }
        if colors.iter().next().is_none() {
            self.report(None, "no colour has a weight above 0, so no piece can be dealt".into());
        }
    }

    fn check_shared_settings(&mut self) {
        let level = self.level;
        self.in_field("limit", None).require_within(
            "the limit",
            level.limit.amount().into(),
            0.0,
            Limit::MAX.into(),
        );
        // A move that cost no time would let a timed game go on for ever.
        self.in_field("costs", None).require_within("the cost of a move", level.costs.per_move, 0.1, 3600.0);
        self.require_within("the cost of a wave", level.costs.per_wave, 0.0, 3600.0);
        let (count, most) = (level.board_count() as f64, Level::MAX_BOARDS as f64);
        self.in_field("later_boards", None).require_within("the number of boards", count, 1.0, most);
    }

    fn check_settings(&mut self) {
        let level = self.level;
        self.in_field("colors", None).check_colors(&level.colors);
        let mut in_regions = BTreeSet::new();
        for (entry, region) in level.regions.iter().enumerate() {
            self.in_field("regions", Some(entry)).check_colors(&region.colors);
            if region.cells.is_empty() {
                self.report(None, "the region has no cells".into());
            }
            for &cell in &region.cells {
                if self.require_on_board("the region", cell) && !in_regions.insert(cell) {
                    self.report(Some(cell), format!("{cell} is in two regions"));
                }
            }
        }
        let rows = level.tiles.height().into();
        self.in_field("liquid", None).require_within(
            "the number of rows under liquid",
            level.liquid.into(),
            0.0,
            rows,
        );
        if let Some(hazard) = level.hazard {
            let most = Limit::MAX.into();
            self.in_field("hazard", None).require_within(
                "the hazard's window",
                hazard.every.into(),
                1.0,
                most,
            );
            self.require_within("the hazard's mean", hazard.mean, 0.0, most);
            self.require_within("the hazard's deviation", hazard.deviation, 0.0, most);
            if let Some(thing) = hazard.leaves {
                let stands_in_a_cell = level.element_of(thing).is_some_and(|it| it.slot == Slot::Middle);
                let misplaced = || {
                    (!stands_in_a_cell)
                        .then(|| format!("a strike leaves a piece or a blocker, and not `{thing}`"))
                };
                if let Some(flaw) = level.thing_flaw(thing).or_else(misplaced) {
                    self.report(None, flaw);
                }
            }
        }
    }

    fn check_goals(&mut self) {
        let level = self.level;
        for (entry, &goal) in level.goals.iter().enumerate() {
            if let Some(flaw) = goal.target().and_then(|name| goal_flaw(level, goal, name)) {
                self.in_field("goals", Some(entry)).report(None, flaw);
            }
        }
    }

    fn check_cell_references(&mut self) {
        let level = self.level;
        for wall in &level.walls {
            self.in_field("walls", None).require_on_board("the wall", wall.cells().1);
        }
        for &cell in level.spawners.iter().flatten() {
            self.in_field("spawners", None).require_cell("the spawner", cell);
        }
        for &cell in level.exits.iter().flatten() {
            self.in_field("exits", None).require_cell("the exit", cell);
        }
        for (&from, &to) in &level.portals {
            self.in_field("portals", None).require_cell("the portal", from);
            self.require_cell("the portal", to);
        }
        for &cell in level.cell_properties.keys() {
            self.in_field("cell_properties", None).require_on_board("the property", cell);
        }
    }

    fn check_areas(&mut self) {
        let level = self.level;
        let mut covered_by_slot = Slot::ALL.map(|_| BTreeSet::new());
        for (entry, &large) in level.large.iter().enumerate() {
            let name = large.item.element;
            self.in_field(large_field(name), Some(entry));
            let Some(element) = level.element(name) else {
                self.report(None, format!("no element is called `{name}`"));
                continue;
            };
            let what = format!("the {} {}", element.shown_title(), large.area);
            if let Some(flaw) = element.item_flaw(large.item) {
                self.report(None, format!("at {}, {flaw}", large.area));
            } else if !element.large {
                self.report(None, format!("{what} is not a large element"));
            }
            self.require_free_area(&what, large.area, &mut covered_by_slot[element.slot as usize]);
            let is_other = |cell: &Cell| {
                level
                    .tiles
                    .get(*cell)
                    .is_some_and(|tile| tile.item(element.slot).is_none_or(|it| it.element != name))
            };
            if let Some(cell) = large.area.cells().find(is_other) {
                let token = Item::new(name);
                self.report(Some(cell), format!("{what} covers {cell}, which is not `{token}` on the board"));
            }
        }
        let mut covered = BTreeSet::new();
        for (entry, &area) in level.treasures.iter().enumerate() {
            self.in_field("treasures", Some(entry)).require_free_area(
                &format!("the treasure {area}"),
                area,
                &mut covered,
            );
        }
    }

    /// Checks that an area is on the board and overlaps none of `covered`, and adds it to `covered`.
    fn require_free_area(&mut self, what: &str, area: Area, covered: &mut BTreeSet<Cell>) {
        if let Some(cell) = area.cells().find(|&cell| !self.level.has_cell(cell)) {
            self.require_cell(&format!("the part of {what}"), cell);
        }
        let on_board = || area.cells().filter(|&cell| self.level.has_cell(cell));
        let shared = on_board().find(|cell| covered.contains(cell));
        covered.extend(on_board());
        if let Some(cell) = shared {
            self.report(Some(cell), format!("{what} overlaps another at {cell}"));
        }
    }

    fn check_conveyors(&mut self) {
        let level = self.level;
        let mut used = BTreeSet::new();
        for (entry, track) in level.conveyors.iter().enumerate() {
            self.in_field("conveyors", Some(entry));
            if track.len() < 2 {
                self.report(track.first().copied(), "a conveyor has at least 2 cells".into());
            }
            for &cell in track {
                self.require_cell("the conveyor", cell);
                let is_carried =
                    |name| level.element(name).is_some_and(|element| element.slot != Slot::Under);
                if !used.insert(cell) {
                    self.report(Some(cell), format!("conveyors pass through {cell} twice"));
                } else if level.large.iter().any(|it| it.area.contains(cell) && is_carried(it.item.element)) {
                    self.report(
                        Some(cell),
                        format!("the conveyor at {cell} cannot carry part of a large thing"),
                    );
                }
            }
        }
    }

    fn check_routes(&mut self) {
        let mut used = BTreeSet::new();
        for (entry, route) in self.level.routes.iter().enumerate() {
            self.in_field("routes", Some(entry));
            if route.len() < 2 {
                self.report(route.first().copied(), "a route has at least 2 cells".into());
            }
            for (index, &cell) in route.iter().enumerate() {
                self.require_cell("the route", cell);
                if !used.insert(cell) {
                    self.report(Some(cell), format!("routes pass through {cell} twice"));
                } else if let Some(before) =
                    route[..index].last().filter(|it| it.direction_to(cell).is_none())
                {
                    self.report(
                        Some(cell),
                        format!("the route goes from {before} to {cell}, which is not beside it"),
                    );
                }
            }
        }
    }

    fn check_element_count(&mut self) {
        let level = self.level;
        if !self.flaws.is_empty() || level.rules.elements.len() + level.customs.len() <= Level::MAX_ELEMENTS {
            return;
        }
        let count = level.elements_in_play().len();
        if count > Level::MAX_ELEMENTS {
            let message = format!(
                "the level can hold {count} different elements, counting those that others make, and may hold {}",
                Level::MAX_ELEMENTS
            );
            self.in_field("board", None).report(None, message);
        }
    }

    fn check_queues_and_drops(&mut self) {
        let level = self.level;
        for (&cell, queue) in &level.queues {
            self.in_field("queues", None).require_cell("the queue", cell);
            for &thing in queue {
                self.require_spawnable(Some(cell), thing);
            }
        }
        for (entry, drop) in level.drops.iter().enumerate() {
            self.in_field("drops", Some(entry)).require_spawnable(None, drop.thing);
            self.require_within("the chance of a drop", drop.chance, 0.0, 1.0);
            if let Some(every) = drop.every {
                self.require_within(
                    "the number of moves between drops",
                    every.into(),
                    1.0,
                    Limit::MAX.into(),
                );
            }
            for &cell in &drop.at {
                self.require_cell("the drop", cell);
            }
        }
    }
}

/// The field of a level file that lists the rectangles of a large element.
fn large_field(name: Name) -> &'static str {
    if name == CHEST { "chests" } else { "large" }
}

/// Returns why the definitions give no way to serve a goal that names an element, whatever is on the board.
fn goal_flaw(level: &Level, goal: Goal, name: Name) -> Option<String> {
    let elements = level.elements();
    let called: Vec<&Element> = elements.iter().filter(|it| it.is_called(name)).map(|it| &**it).collect();
    if called.is_empty() {
        return Some(format!("no element is called `{name}`"));
    }
    let has_role = |role| called.iter().any(|element| element.role == role);
    let is_meant = |other: Name| called.iter().any(|element| element.is_called(other));
    let combined = level.rules.combinations.iter().flat_map(|combination| &combination.effects);
    let effects = || elements.iter().flat_map(|element| element.all_effects()).chain(combined.clone());
    let is_credited = || effects().any(|it| matches!(it, Effect::Credit { target, .. } if is_meant(*target)));
    let is_destroyed = || {
        has_role(Role::Special)
            || called.iter().any(|element| Hit::ALL.iter().any(|&hit| element.is_hurt_by(hit)))
            || effects().any(|it| matches!(it, Effect::Damage { target, .. } if is_meant(*target)))
    };
    let is_replaced = || {
        let mut own = called.iter().flat_map(|element| &element.on_timer);
        own.any(|it| matches!(it, Effect::Put { area: Zone::Here, .. }))
            || effects()
                .any(|it| matches!(it, Effect::Put { onto: Onto::Element(other), .. } if is_meant(*other)))
    };
    match goal {
        Goal::Deliver(..) if !has_role(Role::Deliverable) && !is_credited() => {
            Some(format!("`{name}` cannot be delivered, since it does not have `role: Deliverable`"))
        }
        Goal::Fire(..) if !has_role(Role::Special) => Some(format!("`{name}` is not a special: use Break")),
        Goal::Break(..) if called.iter().all(|element| element.role == Role::Special) => {
            Some(format!("`{name}` is a special: use Fire"))
        }
        Goal::Break(..) if !is_destroyed() && !is_credited() => {
            Some(format!("nothing hurts or credits `{name}`, so this goal can never be met"))
        }
        Goal::Clear(_) if !is_destroyed() && !has_role(Role::Deliverable) && !is_replaced() => {
            Some(format!("nothing hurts `{name}`, so this goal can never be met"))
        }
        _ => None,
    }
}
