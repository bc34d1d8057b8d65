//! What each group earns, and where it stands.

use std::cmp::Reverse;

use cluefall_core::Cell;
use cluefall_core::match3::{ColorRule, Effect, Item, ItemColor, RewardWave, Zone};

use super::board::{Cells, Key};
use super::groups::Group;
use super::state::Naive;

impl Naive {
    /// The rewards of a wave's groups, in their order. A colour that is to be drawn stays random.
    /// `chosen` is the tapped cell, or the last of a path.
    pub(crate) fn rewards(
        &mut self,
        groups: &[Group],
        is_move: bool,
        chosen: Option<Cell>,
    ) -> Vec<Option<(Cell, Item)>> {
        let mut usable = self.board.select(|cell| {
            self.board.uncovered(cell).is_some_and(|thing| {
                let mut effects = thing.element.on_hit.iter().chain(&thing.element.on_removed);
                thing.layers == 1
                    && !effects.any(|effect| matches!(effect, Effect::Put { area: Zone::Here, .. }))
            })
        });
        let earn =
            |group| self.reward(group, is_move, chosen, &usable).inspect(|(cell, _)| _ = usable.remove(cell));
        groups.iter().map(earn).collect()
    }

    fn reward(
        &mut self,
        group: &Group,
        is_move: bool,
        chosen: Option<Cell>,
        usable: &Cells,
    ) -> Option<(Cell, Item)> {
        let rules = &self.level.rules;
        let merged = match group.key {
            Key::Element(name) => self.level.element(name)?.merges_into,
            Key::Color(_) | Key::Wild => None,
        };
        let (name, places, mechanic) = match merged {
            Some(name) => (name, group.cells.clone(), "merged"),
            None => {
                let other_wave = if is_move { RewardWave::Cascade } else { RewardWave::Move };
                let mut rewards = rules.rewards.iter().filter(|reward| reward.wave != other_wave);
                let reward = rewards.find(|reward| !group.places(reward.shape).is_empty())?;
                let name = reward.if_vertical.filter(|_| group.is_vertical()).unwrap_or(reward.gives);
                (name, group.places(reward.shape), reward.shape.name())
            }
        };
        let places = chosen.map_or(places, |cell| Cells::from([cell]));
        let places = [&places & usable, &group.cells & usable].into_iter().find(|cells| !cells.is_empty())?;
        let rank = |&cell: &Cell| (self.board.middle(cell).unwrap().has_moved, Reverse(cell.y), cell.x);
        let cell = places.into_iter().max_by_key(rank)?;
        let color = match self.level.element(name)?.color {
            ColorRule::Random => group.color().into(),
            ColorRule::Optional if rules.colored_specials => group.color().into(),
            _ => ItemColor::None,
        };
        self.count_mechanic(mechanic);
        self.count_mechanic_if(chosen.is_some_and(|chosen| chosen != cell), "a reward gives way");
        Some((cell, Item::new(name).with_color(color)))
    }
}
