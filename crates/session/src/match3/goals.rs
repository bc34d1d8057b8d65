//! The goals that a level's definitions allow, and those that its board suggests.

use std::collections::BTreeSet;

use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{Color, Effect, Element, Goal, Item, Level, Name, Role, Thing};

/// Returns every goal that the level's elements can serve, with a usual amount. Those for what is in play come first,
/// and those for specials that no move of this kind of game earns come last.
pub fn goal_choices(level: &Level) -> Vec<Goal> {
    let elements = level.elements();
    let names_with = |roles: &[Role]| {
        let members =
            elements.iter().filter(|element| element.name != PIECE && roles.contains(&element.role));
        let mut names: Vec<Name> = Vec::new();
        for name in members.flat_map(|element| element.counts_as.iter().copied().chain([element.name])) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names.into_iter()
    };
    let breakable = || names_with(&[Role::Obstacle, Role::Piece, Role::Plain]);
    let candidates = (breakable().map(Goal::Clear).chain([Goal::Treasures]))
        .chain(Color::ALL.map(|color| Goal::Collect(color, 20)))
        .chain(names_with(&[Role::Deliverable]).map(|name| Goal::Deliver(name, 1)))
        .chain([Goal::Score(5000), Goal::Cover(20)])
        .chain(breakable().map(|name| Goal::Break(name, 10)))
        .chain(names_with(&[Role::Special]).map(|name| Goal::Fire(name, 3)));
    let mut goals = servable(level, candidates.collect());
    let mut in_play = level.elements_in_play();
    let specials: Vec<_> = in_play.extract_if(.., |element| element.role == Role::Special).collect();
    let is_in_play = |name| in_play.iter().any(|it| it.is_called(name) || it.names().contains(&name));
    let is_out_of_reach =
        |goal: &Goal| matches!(*goal, Goal::Fire(name, _) if specials.iter().all(|it| !it.is_called(name)));
    goals.sort_by_cached_key(|goal| (!goal.target().is_some_and(is_in_play), is_out_of_reach(goal)));
    goals
}

/// Returns a goal for each obstacle, deliverable and treasure that is painted, and that no goal names.
pub fn suggested_goals(level: &Level) -> Vec<Goal> {
    let painted: Vec<Item> =
        level.tiles.iter().flat_map(|(_, tile)| tile.items()).map(|(_, it)| it).collect();
    let mut counts: Vec<(Name, u32)> = Vec::new();
    for name in painted.iter().map(|item| item.element).collect::<BTreeSet<_>>() {
        let Some(element) = level.element(name) else { continue };
        let is_named = level.goals.iter().filter_map(|goal| goal.target()).any(|it| element.is_called(it));
        // A custom thing is asked for as what it acts as, which any format can hold.
        let target = level.without_custom(Item::new(name).into()).element().filter(|_| !is_named);
        let count = painted.iter().filter(|item| item.element == name).count() as u32;
        counts.extend(target.map(|target| (target, count)));
    }
    let goal_for = |element: &Element| {
        let count: u32 = counts.iter().filter(|it| it.0 == element.name).map(|it| it.1).sum();
        match element.role {
            Role::Obstacle if count > 0 && !renews_itself(element) => Some(Goal::Clear(element.name)),
            Role::Deliverable if count > 0 => Some(Goal::Deliver(element.name, count)),
            _ => None,
        }
    };
    let mut goals: Vec<Goal> = level.rules.elements.iter().filter_map(|element| goal_for(element)).collect();
    if !level.treasures.is_empty() && !level.goals.contains(&Goal::Treasures) {
        goals.push(Goal::Treasures);
    }
    servable(level, goals)
}

fn renews_itself(element: &Element) -> bool {
    element.on_removed.iter().flat_map(Effect::makes).filter_map(Thing::element).any(|it| it == element.name)
}

/// Returns the goals that would be no flaw in the level.
fn servable(level: &Level, goals: Vec<Goal>) -> Vec<Goal> {
    if goals.is_empty() {
        return goals;
    }
    let mut trial = Level::new(1, 1);
    trial.rules = level.rules.clone();
    trial.customs = level.customs.clone();
    trial.goals = goals;
    let flaws = trial.flaws();
    let is_sound = |index| flaws.iter().all(|flaw| (flaw.field, flaw.entry) != ("goals", Some(index)));
    (0..).zip(trial.goals).filter(|&(index, _)| is_sound(index)).map(|(_, goal)| goal).collect()
}
