//! A small level on which to try an element, a reward or a combination.

use cluefall_core::match3::{
    Color, ColorRule, Effect, Element, Game, Goal, Hit, Item, ItemColor, Level, Limit, Move, Name, Role,
    Rules, Shape, Slot, SpawnerDrop, Thing, Weights,
};
use cluefall_core::{Area, Cell};

const SIDE: u8 = 7;

/// What is being tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrialSubject {
    /// The element with this name.
    Element(Name),
    /// The reward with this index.
    Reward(usize),
    /// The combination with this index.
    Combination(usize),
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
        }
    }
    Some(level)
}

fn set_up_element(level: &mut Level, element: &Element) {
    let cells: &[(u8, u8)] = match element.role {
        _ if element.large => &[(2, 3)],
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
    let pairs_of_cells = [[(1, 2), (5, 5)], [(3, 1), (0, 5)], [(6, 3), (3, 6)]];
    for (companion, cells) in companions(&level.rules, element).iter().zip(pairs_of_cells) {
        for ((x, y), &color) in cells.into_iter().zip(&colors) {
            place(level, companion, Cell::new(x, y), color);
        }
        add_drop(level, companion);
    }
    add_drop(level, element);
    add_goals(level, element);
}

/// The other elements that must be there for an element to show what it does, or to be hurt.
fn companions(rules: &Rules, element: &Element) -> Vec<Element> {
    let needed = |effect: &Effect| {
        let made: Vec<Name> = effect.makes().into_iter().filter_map(Thing::element).collect();
        let is_credit = matches!(effect, Effect::Credit { .. });
        effect.names().into_iter().filter(move |name| !is_credit && !made.contains(name))
    };
    let targets =
        element.all_effects().flat_map(needed).filter_map(|name| rules.elements_called(name).next());
    let damages =
        |effect: &Effect| matches!(effect, Effect::Damage { target, .. } if element.is_called(*target));
    let attackers = rules.elements.iter().filter(|other| other.all_effects().any(damages));
    let needs_blast =
        element.stops_lines || (element.role == Role::Obstacle && element.hurt_by == [Hit::Blast]);
    let special = rules.elements.iter().find(|other| needs_blast && other.role == Role::Special);
    let mut companions: Vec<Element> = Vec::new();
    for other in targets.chain(attackers).chain(special) {
        if other.name != element.name && !companions.iter().any(|it| it.name == other.name) {
            companions.push(Element::clone(other));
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
        Role::Deliverable => goals.push(Goal::Deliver(element.name, 2)),
        Role::Plain | Role::Piece | Role::Special => goals.extend(counted(element.name, 12)),
    }
    _ = goals.into_iter().any(|goal| try_change(level, |level| level.goals.push(goal)));
}

/// Paints a shape in one colour, but for one piece that a swap brings in.
fn set_up_shape(level: &mut Level, shape: Shape) {
    let tee = |across: i32, down: i32| {
        (0..across).map(|x| (x, 0)).chain((1..=down).map(|y| (across / 2, y))).collect()
    };
    let offsets: Vec<(i32, i32)> = match shape {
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
    let swaps = cells.iter().flat_map(|&gap| gap.neighbors().map(move |from| (gap, from)));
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
