//! A small level on which to try the input, an element, a reward, a combination or a booster.

use cluefall_core::match3::{
    Color, ColorRule, Effect, Element, Game, Goal, Hit, Input, Item, ItemColor, Level, Limit, Move, Name,
    Role, Rules, Shape, Slot, SpawnerDrop, Thing, Weights,
};
use cluefall_core::{Area, Cell};

const SIDE: u8 = 7;
/// The rows that start under liquid, where the subject moves that.
const LIQUID: u8 = 2;
/// Where each of the other elements that a subject needs goes.
const COMPANION_CELLS: [[(u8, u8); 2]; 3] = [[(1, 2), (5, 5)], [(3, 1), (0, 5)], [(6, 3), (3, 6)]];

/// What is being tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrialSubject {
    /// The element with this name.
    Element(Name),
    /// The reward with this index.
    Reward(usize),
    /// The combination with this index.
    Combination(usize),
    /// The booster with this index.
    Booster(usize),
    /// The input, with its settings.
    Input,
}

/// Returns a level that is set up to show what its subject does, or `None` if the rules have no such subject.
pub fn trial_level(rules: &Rules, subject: TrialSubject) -> Option<Level> {
    let mut level = Level::new(SIDE, SIDE);
    level.rules = rules.clone();
    level.colors = Weights::even(5);
    level.limit = Limit::Moves(30);
    match subject {
        TrialSubject::Element(name) => set_up_element(&mut level, rules.element(name)?),
        TrialSubject::Reward(index) => set_up_shape(&mut level, rules.rewards.get(index)?.shape),
        TrialSubject::Combination(index) => {
            let combination = rules.combinations.get(index)?;
            let sides = [(combination.first, 3, Color::Red), (combination.second, 4, Color::Blue)];
            for (name, x, color) in sides {
                let special = rules.elements_called(name).find(|it| it.role == Role::Special)?;
                place(&mut level, special, Cell::new(x, 3), color);
            }
            add_liquid(&mut level, &combination.effects);
        }
        TrialSubject::Booster(index) => {
            let effects = &rules.boosters.get(index)?.effects;
            place_companions(&mut level, targets(rules, effects));
            add_liquid(&mut level, effects);
        }
        TrialSubject::Input if rules.has_loops() => set_up_ring(&mut level),
        TrialSubject::Input => {}
    }
    Some(level)
}

fn set_up_element(level: &mut Level, element: &Element) {
    let cells: &[(u8, u8)] = match element.role {
        _ if element.large => &[(2, 3)],
        _ if element.walks => &[(1, 3)],
        _ if element.slot != Slot::Middle => &[(2, 3), (3, 3), (4, 3), (2, 4), (3, 4), (4, 4)],
        // One swap lines three of these up.
        _ if element.color == ColorRule::Itself => {
            &[(1, 4), (2, 4), (3, 3), (4, 5), (5, 5), (4, 2), (1, 1), (5, 1), (2, 6)]
        }
        Role::Deliverable => &[(2, 3), (4, 4)],
        Role::Special => &[(1, 2), (3, 4), (5, 2)],
        Role::Obstacle => &[(1, 4), (3, 4), (4, 4), (5, 2)],
        Role::Plain | Role::Piece => &[(1, 4), (3, 5), (5, 4)],
    };
    let colors = level.colors.iter().map(|(color, _)| color).collect::<Vec<_>>();
    for (&(x, y), &color) in cells.iter().zip(colors.iter().cycle()) {
        place(level, element, Cell::new(x, y), color);
    }
    if element.walks {
        level.routes.push((1..SIDE - 1).map(|x| Cell::new(x, 3)).chain([Cell::new(SIDE - 2, 4)]).collect());
    }
    place_companions(level, &companions(&level.rules, element));
    add_liquid(level, element.all_effects());
    add_drop(level, element);
    add_goals(level, element);
}

fn place_companions<'a>(level: &mut Level, companions: impl IntoIterator<Item = &'a Element>) {
    for (companion, cells) in companions.into_iter().zip(COMPANION_CELLS) {
        for ((x, y), color) in cells.into_iter().zip(Color::ALL) {
            place(level, companion, Cell::new(x, y), color);
        }
        add_drop(level, companion);
    }
}

fn add_liquid<'a>(level: &mut Level, effects: impl IntoIterator<Item = &'a Effect>) {
    if effects.into_iter().any(|effect| matches!(effect, Effect::RaiseLiquid { .. })) {
        level.liquid = LIQUID;
    }
}

/// The elements that effects look for on the board.
fn targets<'a>(
    rules: &'a Rules,
    effects: impl IntoIterator<Item = &'a Effect>,
) -> impl Iterator<Item = &'a Element> {
    let needed = |effect: &Effect| {
        let made: Vec<Name> = effect.makes().into_iter().filter_map(Thing::element).collect();
        let is_credit = matches!(effect, Effect::Credit { .. });
        effect.names().into_iter().filter(move |name| !is_credit && !made.contains(name))
    };
    effects.into_iter().flat_map(needed).filter_map(|name| rules.elements_called(name).next()).map(|it| &**it)
}

/// The other elements that must be there for an element to show what it does, or to be hurt.
fn companions(rules: &Rules, element: &Element) -> Vec<Element> {
    let damages =
        |effect: &Effect| matches!(effect, Effect::Damage { target, .. } if element.is_called(*target));
    let attackers = rules.elements.iter().filter(|other| other.all_effects().any(damages));
    let needs_blast =
        element.stops_lines || (element.role == Role::Obstacle && element.hurt_by == [Hit::Blast]);
    let special = rules.elements.iter().find(|other| needs_blast && other.role == Role::Special);
    let mut companions: Vec<Element> = Vec::new();
    for other in targets(rules, element.all_effects()).chain(attackers.chain(special).map(|it| &**it)) {
        if other.name != element.name && !companions.iter().any(|it| it.name == other.name) {
            companions.push(other.clone());
        }
    }
    companions
}

/// Makes a change to a level, unless it gives it a flaw.
fn try_change(level: &mut Level, change: impl FnOnce(&mut Level)) -> bool {
    let mut changed = level.clone();
    change(&mut changed);
    let is_sound = changed.flaws().is_empty();
    if is_sound {
        *level = changed;
    }
    is_sound
}

fn place(level: &mut Level, element: &Element, cell: Cell, color: Color) {
    let takes_color = element.color == ColorRule::Random
        || (element.color == ColorRule::Optional && element.matches && level.rules.colored_specials);
    let item =
        Item::new(element.name).with_color(if takes_color { ItemColor::Of(color) } else { ItemColor::None });
    try_change(level, |level| {
        let tile = level.tiles[cell];
        if element.large {
            level.put_large(
                Area::new(cell, Cell::new((cell.x + 1).min(SIDE - 1), (cell.y + 1).min(SIDE - 1))),
                item,
            );
        } else if tile.thing == Thing::Random || tile.item(element.slot).is_none() {
            level.tiles[cell].set_item(element.slot, Some(item));
        }
    });
}

/// Lets the spawners give more of a piece, since those on the board are soon gone.
fn add_drop(level: &mut Level, element: &Element) {
    if element.role.is_piece() && element.falls {
        let is_colored = element.color == ColorRule::Optional && level.rules.colored_specials;
        let item =
            Item::new(element.name).with_color(if is_colored { ItemColor::Random } else { ItemColor::None });
        let is_merged = element.color == ColorRule::Itself;
        let mut drop = SpawnerDrop::new(
            (0..SIDE).map(|x| Cell::new(x, 0)),
            item.into(),
            if is_merged { 0.2 } else { 0.1 },
        );
        drop.cap = (!is_merged).then_some(3);
        try_change(level, |level| level.drops.push(drop));
    }
}

/// Adds a goal for what the element gives, or else for the element itself.
fn add_goals(level: &mut Level, element: &Element) {
    let given = element.all_effects().filter_map(|effect| match effect {
        Effect::Credit { target, .. } => Some(*target),
        Effect::Put { things, only_needed: true, .. } => things.first()?.element(),
        _ => None,
    });
    let counted = |name, count| [Goal::Break(name, count), Goal::Fire(name, count)];
    let mut goals: Vec<Goal> =
        given.flat_map(|name| counted(name, 12).into_iter().chain([Goal::Deliver(name, 4)])).collect();
    match element.role {
        Role::Obstacle => goals.push(Goal::Clear(element.name)),
        Role::Deliverable => goals.push(Goal::Deliver(element.name, if element.walks { 1 } else { 2 })),
        Role::Plain | Role::Piece | Role::Special => goals.extend(counted(element.name, 12)),
    }
    _ = goals.into_iter().any(|goal| try_change(level, |level| level.goals.push(goal)));
}

/// Paints a loop of one colour around a random piece.
fn set_up_ring(level: &mut Level) {
    let middle = Cell::new(SIDE / 2, SIDE / 2);
    let square = Area::new(Cell::new(middle.x - 1, middle.y - 1), Cell::new(middle.x + 1, middle.y + 1));
    for cell in square.cells().filter(|&cell| cell != middle) {
        level.tiles[cell].thing = Thing::Piece(Color::Red);
    }
}

/// This many cells, row after row in alternate directions, so that one path takes them all.
fn winding(count: u8) -> Vec<(i32, i32)> {
    let width = if count <= 16 { 4 } else { i32::from(SIDE) };
    let cell = |index: i32| {
        let (along, y) = (index % width, index / width);
        (if y % 2 == 0 { along } else { width - 1 - along }, y)
    };
    (0..count.min(SIDE * SIDE).into()).map(cell).collect()
}

/// Paints a shape in one colour. Where the input is `Swap`, one piece of it is left for a swap to bring in.
fn set_up_shape(level: &mut Level, shape: Shape) {
    let tee = |across: i32, down: i32| {
        (0..across).map(|x| (x, 0)).chain((1..=down).map(|y| (across / 2, y))).collect()
    };
    let is_swapped = level.rules.input == Input::Swap;
    let offsets: Vec<(i32, i32)> = match shape {
        Shape::Size(size) if !is_swapped => winding(size.max(level.rules.min_group)),
        // No path goes through a T.
        Shape::Cross if !is_swapped => vec![(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)],
        Shape::Five => tee(5, 0),
        Shape::Four => tee(4, 0),
        Shape::Cross => tee(3, 2),
        Shape::Square => vec![(0, 0), (1, 0), (0, 1), (1, 1)],
        Shape::Size(size @ ..=5) => tee(size.into(), 0),
        Shape::Size(size) => tee(i32::from(size - 2).min(5), 2),
        Shape::Drawn(pattern) => pattern.cells().collect(),
    };
    let margin = |far: Option<i32>| (i32::from(SIDE) - 1 - far.unwrap_or(0)) / 2;
    let left = margin(offsets.iter().map(|it| it.0).max());
    let top = margin(offsets.iter().map(|it| it.1).max());
    let cells: Vec<Cell> =
        offsets.iter().filter_map(|&(x, y)| Cell::new(0, 0).offset(left + x, top + y)).collect();
    let mut whole = level.clone();
    // No other piece has this colour, so the shape is easy to see.
    cells.iter().for_each(|&cell| whole.tiles[cell].thing = Thing::Piece(Color::Cyan));
    let swaps =
        cells.iter().filter(|_| is_swapped).flat_map(|&gap| gap.neighbors().map(move |from| (gap, from)));
    let ready =
        swaps.filter(|&(_, from)| level.has_cell(from) && !cells.contains(&from)).find_map(|(gap, from)| {
            let mut ready = whole.clone();
            ready.tiles[gap].thing = Thing::Random;
            ready.tiles[from].thing = Thing::Piece(Color::Cyan);
            let mut game = Game::new(&ready, 0).ok()?;
            (game.score() == 0 && game.play(Move::Swap(from, gap))).then_some(ready)
        });
    // A shape that no one swap can make is shown whole, and matches at the start.
    *level = ready.unwrap_or(whole);
}
