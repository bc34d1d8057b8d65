//! Adds, changes, renames and deletes an element of a level's rules, and keeps the level in step.

use std::sync::Arc;

use cluefall_core::ParseError;
use cluefall_core::match3::{
    ColorRule, Effect, Element, Goal, Item, ItemColor, Level, Name, Rules, Slot, Thing, built_in,
};

/// Why a text cannot be the name of a new element or booster.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// It has other characters, or too many.
    #[error("a name is up to 16 letters (a-z), digits and spaces, with a letter first")]
    Spelling,
    /// An element, a group or a token has it, or else another booster.
    #[error("`{0}` already means something else")]
    Taken(Name),
}

/// Reads a name as a person types it, in any case and with spaces for underscores.
pub(super) fn read_name(text: &str) -> Result<Name, ParseError> {
    text.split_whitespace().collect::<Vec<_>>().join("_").parse()
}

fn is_taken(level: &Level, name: Name) -> bool {
    let is_own_token = name.as_str().parse() == Ok(Thing::Item(Item::new(name)));
    !is_own_token || level.elements().iter().any(|element| element.is_called(name))
}

/// Reads the name that an element called `old` is to have. It may be a custom thing's, whose place it then takes.
pub fn read_new_name(level: &Level, old: Name, text: &str) -> Result<Name, NameError> {
    let name = read_name(text).map_err(|_| NameError::Spelling)?;
    let is_custom = level.custom_of(Item::new(name).into()).is_some();
    if name != old && !is_custom && is_taken(level, name) { Err(NameError::Taken(name)) } else { Ok(name) }
}

/// Returns `stem` if nothing has that name, and else the first of `stem_2`, `stem_3` and so on that nothing has.
pub fn free_name(level: &Level, stem: Name) -> Name {
    numbered_name(stem, |name| is_taken(level, name))
}

pub(super) fn numbered_name(stem: Name, is_taken: impl Fn(Name) -> bool) -> Name {
    let numbered = (2..).filter_map(|number: u32| {
        let ending = format!("_{number}");
        let start: String = stem.as_str().chars().take(Name::MAX_LENGTH - ending.len()).collect();
        (start + &ending).parse().ok()
    });
    std::iter::once(stem).chain(numbered).find(|&name| !is_taken(name)).unwrap_or(stem)
}

/// Adds an element that extends `base`, or else one with the default traits.
pub fn add_element(level: &mut Level, name: Name, base: Option<Name>) {
    let base = base.and_then(|base| level.rules.element(base));
    let element = base.map_or_else(|| Element::new(name), |base| base.extended(name));
    level.rules.set_element(element);
}

/// Replaces an element. Its things, and those of the elements that extend it, lose what they can no longer have: a
/// colour, a timer, or layers beyond the most.
pub fn set_element(level: &mut Level, element: Element) {
    let before = level.rules.clone();
    level.rules.set_element(element);
    let rules = level.rules.clone();
    let fit = |item: Item| match (before.element(item.element), rules.element(item.element)) {
        (Some(old), Some(new)) if old != new => fitted(item, old, new),
        _ => item,
    };
    change_items(level, |item| Some(fit(item)));
    change_effects(&mut level.rules, |effect| {
        if let Effect::Put { things, .. } = effect {
            things.iter_mut().for_each(|thing| *thing = thing.item().map_or(*thing, |item| fit(item).into()));
        }
    });
}

/// Calls `change` with each effect of the elements, the combinations and the boosters.
fn change_effects(rules: &mut Rules, change: impl FnMut(&mut Effect)) {
    let elements = rules.elements.iter_mut().map(Arc::make_mut);
    let triggered =
        elements.flat_map(|it| [&mut it.on_hit, &mut it.on_removed, &mut it.on_delivered, &mut it.on_timer]);
    let combined = rules.combinations.iter_mut().map(|it| &mut Arc::make_mut(it).effects);
    let boosted = Arc::make_mut(&mut rules.boosters).iter_mut().map(|it| &mut it.effects);
    triggered.chain(combined).chain(boosted).flatten().for_each(change);
}

fn fitted(item: Item, old: &Element, new: &Element) -> Item {
    let has_each = matches!(new.color, ColorRule::Each(_));
    let follows_element = has_each || (item.layers == old.layers && new.layers != old.layers);
    let layers = if follows_element { 0 } else { item.layers.min(new.most_layers()) };
    let can_keep_color = new.item_flaw(Item::new(item.element).with_color(item.color)).is_none();
    let color = if can_keep_color { item.color } else { ItemColor::None };
    let is_own_timer = |&moves: &u8| new.has_own_timer() && (moves != old.every || moves == new.every);
    Item { layers, color, timer: item.timer.filter(is_own_timer), ..item }
}

/// Changes each item that a level gives. One that `change` drops leaves a random piece if it stood in a cell.
fn change_items(level: &mut Level, change: impl Fn(Item) -> Option<Item>) {
    level.edit_each_board(|board| change_items_on_board(board, &change));
}

fn change_items_on_board(level: &mut Level, change: impl Fn(Item) -> Option<Item>) {
    let changed = |thing: Thing| match thing {
        Thing::Item(item) => change(item).map(Thing::from),
        _ => Some(thing),
    };
    for cell in level.tiles.cells() {
        let tile = &mut level.tiles[cell];
        tile.thing = changed(tile.thing).unwrap_or(Thing::Random);
        for slot in [Slot::Over, Slot::Under] {
            tile.set_item(slot, tile.item(slot).and_then(&change));
        }
    }
    level.large.retain_mut(|large| change(large.item).map(|item| large.item = item).is_some());
    level.drops.retain_mut(|drop| changed(drop.thing).map(|thing| drop.thing = thing).is_some());
    for thing in level.queues.values_mut().flatten() {
        *thing = changed(*thing).unwrap_or(Thing::Random);
    }
    if let Some(hazard) = &mut level.hazard {
        hazard.leaves = hazard.leaves.and_then(changed);
    }
}

/// Renames an element wherever the rules name it.
pub fn rename_in_rules(rules: &mut Rules, old: Name, new: Name) {
    let renamed = |name: Name| if name == old { new } else { name };
    for element in rules.elements.iter_mut().map(Arc::make_mut) {
        element.name = renamed(element.name);
        element.extends = element.extends.map(renamed);
        element.replace_name(old, new);
    }
    for reward in &mut rules.rewards {
        reward.gives = renamed(reward.gives);
        reward.if_vertical = reward.if_vertical.map(renamed);
    }
    for combination in rules.combinations.iter_mut().map(Arc::make_mut) {
        combination.first = renamed(combination.first);
        combination.second = renamed(combination.second);
    }
    rules.enclosed = rules.enclosed.map(renamed);
    change_effects(rules, |effect| effect.for_each_name(&mut |name| *name = renamed(*name)));
}

/// Renames an element wherever the level and its rules name it.
pub fn rename_element(level: &mut Level, old: Name, new: Name) {
    let renamed = |name: Name| if name == old { new } else { name };
    let acted_as = level.custom_of(Item::new(new).into()).and_then(|custom| custom.acts_as.element());
    rename_in_rules(&mut level.rules, old, new);
    // A custom thing counts for the goals of what it acts as, and so must the element that takes its place.
    if let Some(base) = acted_as
        && let Some(element) =
            level.rules.elements.iter_mut().find(|it| it.name == new && !it.is_called(base))
    {
        Arc::make_mut(element).counts_as.push(base);
    }
    for goal in level.goals.iter_mut().chain(level.later_boards.iter_mut().flat_map(|board| &mut board.goals))
    {
        if let Goal::Clear(name) | Goal::Deliver(name, _) | Goal::Break(name, _) | Goal::Fire(name, _) = goal
        {
            *name = renamed(*name);
        }
    }
    change_items(level, |item| Some(Item { element: renamed(item.element), ..item }));
}

/// What else in the rules names an element, in words: "the pot", "a reward".
pub fn users_in_rules(rules: &Rules, name: Name) -> Vec<String> {
    // A group goes with its last member.
    let needs = |named: Name| named == name || rules.elements_called(named).map(|it| it.name).eq([name]);
    let others = rules.elements.iter().filter(|it| it.name != name);
    let elements = others.filter(|it| it.counts_as.contains(&name) || it.names().into_iter().any(needs));
    let is_reward = rules.rewards.iter().any(|reward| reward.elements().any(needs));
    let is_enclosed = rules.has_loops() && rules.enclosed == Some(name);
    let boosters = rules.boosters.iter().filter(|it| it.effects.iter().flat_map(Effect::names).any(needs));
    let is_combined = rules
        .combinations
        .iter()
        .any(|it| it.effects.iter().flat_map(Effect::names).chain([it.first, it.second]).any(needs));
    (elements.map(|it| format!("the {}", it.shown_title())))
        .chain(is_reward.then(|| "a reward".into()))
        .chain(is_combined.then(|| "a combination".into()))
        .chain(is_enclosed.then(|| "the inside of a loop".into()))
        .chain(boosters.map(|it| format!("the booster {}", it.name.words())))
        .collect()
}

/// Takes an element's things off each board and out of the spawners, and drops the goals that name it.
pub fn remove_from_level(level: &mut Level, name: Name) {
    change_items(level, |item| Some(item).filter(|item| item.element != name));
    level.edit_each_board(|board| board.goals.retain(|goal| goal.target() != Some(name)));
}

/// Deletes an element that is not built in. Those that extend it keep their traits.
pub fn delete_element(rules: &mut Rules, name: Name) {
    if !built_in::is_built_in(name) {
        rules.elements.retain(|element| element.name != name);
        rules.enclosed = rules.enclosed.filter(|&enclosed| enclosed != name);
        for element in rules.elements.iter_mut().filter(|element| element.extends == Some(name)) {
            Arc::make_mut(element).extends = None;
        }
    }
}
