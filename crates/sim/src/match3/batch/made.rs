//! Counts the things that a batch's matches earn.

use std::sync::Arc;

use cluefall_core::match3::{Element, Game, Level, Name};

/// How many of each element the groups have earned.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Made(Vec<Earned>);

#[derive(Clone, Debug, PartialEq)]
struct Earned {
    element: Arc<Element>,
    listed_as: Name,
    count: u64,
}

impl Made {
    pub(super) fn new(level: &Level) -> Self {
        let earned =
            |element: Arc<Element>| Earned { listed_as: listed_as(level, &element), element, count: 0 };
        let in_play: Vec<_> = level.boards().flat_map(|board| board.elements_in_play()).collect();
        let mut elements = level.elements();
        elements.retain(|element| in_play.iter().any(|it| it.name == element.name));
        Self(elements.into_iter().map(earned).collect())
    }

    pub(super) fn add(&mut self, game: &Game) {
        for (name, count) in game.made().into_iter().filter(|&(_, count)| count > 0) {
            if let Some(earned) = self.0.iter_mut().find(|earned| earned.element.name == name) {
                earned.count += u64::from(count);
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| ours.count += theirs.count);
    }

    /// How many were earned of the elements that have this name or count as it.
    pub(super) fn count(&self, name: Name) -> u64 {
        self.0.iter().filter(|earned| earned.element.is_called(name)).map(|earned| earned.count).sum()
    }

    /// Each name under which anything was earned, with how many. Nothing is counted twice.
    pub(super) fn listed(&self) -> Vec<(Name, u64)> {
        let mut listed: Vec<(Name, u64)> = Vec::new();
        for earned in self.0.iter().filter(|earned| earned.count > 0) {
            match listed.iter_mut().find(|(name, _)| *name == earned.listed_as) {
                Some((_, count)) => *count += earned.count,
                None => listed.push((earned.listed_as, earned.count)),
            }
        }
        listed
    }
}

/// An element's own name or, if a reward gives it or another by the run's direction, a name that both count as.
fn listed_as(level: &Level, element: &Element) -> Name {
    let pairs = level.rules.rewards.iter().filter_map(|reward| Some([reward.gives, reward.if_vertical?]));
    let shared = pairs.filter(|pair| pair.contains(&element.name)).find_map(|pair| {
        let is_shared =
            |&name: &Name| pair.iter().all(|&it| level.element(it).is_some_and(|it| it.is_called(name)));
        element.counts_as.iter().copied().find(is_shared)
    });
    shared.unwrap_or(element.name)
}
