//! The part of the analysis that finds which cells and colours can match, and what that earns.

use std::collections::BTreeSet;

use super::amount::Amount;
use super::cells::Cells;
use super::groups::inside;
use super::reach::{Reachability, Round};
use super::source::{Origin, Source, union};
use crate::match3::{Color, ColorRule, ColorSet, Input, Item, ItemColor, Reward, Rules, Shape, Slot};

/// The fewest things in a match.
pub(super) fn smallest_match(rules: &Rules) -> u32 {
    if rules.input == Input::Swap { 3 } else { rules.min_group.into() }
}

fn is_matching(source: &Source) -> bool {
    source.element.slot == Slot::Middle && source.element.matches
}

impl Reachability<'_> {
    fn runs(&self, length: i32, (dx, dy): (i32, i32)) -> Cells {
        self.holds.covered_by(&Vec::from_iter((0..length).map(|step| (step * dx, step * dy))))
    }

    fn any_runs(&self, length: i32) -> Cells {
        self.runs(length, (1, 0)) | self.runs(length, (0, 1))
    }

    /// The cells that can be in a shape. Any can be in one that is only a size.
    fn cells_in(&self, shape: Shape) -> Cells {
        match shape {
            Shape::Five => self.any_runs(5),
            Shape::Four => self.any_runs(4),
            Shape::Cross => self.runs(3, (1, 0)) & self.runs(3, (0, 1)),
            Shape::Square => self.holds.covered_by(&[(0, 0), (1, 0), (0, 1), (1, 1)]),
            Shape::Drawn(drawn) => drawn.orientations().iter().map(|it| self.holds.covered_by(it)).collect(),
            Shape::Size(_) => self.holds,
        }
    }

    /// Sets [`Self::matched`], and returns the parts of it that no one group can leave.
    fn find_groups(&mut self, with_rare_loops: bool, round: &mut Round) -> Vec<Cells> {
        let rules = &self.level.rules;
        let Some(joins) = &self.joins else {
            let others =
                rules.rewards.iter().filter(|it| matches!(it.shape, Shape::Square | Shape::Drawn(_)));
            self.matched = self.any_runs(3) | others.map(|reward| self.cells_in(reward.shape)).collect();
            return vec![self.matched];
        };
        let matching = self.holds & self.cells_of(is_matching);
        let mut groups = joins.groups(matching);
        groups.retain(|group| group.count() >= smallest_match(rules));
        let mut looped =
            groups.iter().copied().filter(|&it| rules.has_loops() && joins.may_have_loop(it)).peekable();
        // A loop takes its colour from the whole board.
        let matched = if looped.peek().is_some() { matching } else { groups.iter().copied().collect() };
        let mut enclosed: Cells = looped.map(inside).collect();
        if !with_rare_loops && enclosed.any() {
            enclosed = enclosed & joins.inside_painted_loops(self.level);
        }
        if let Some(name) = rules.enclosed.filter(|_| enclosed.overlaps(self.plain())) {
            round.changes_pieces = true;
            round.make(self.converted(name, enclosed));
        }
        self.matched = matched;
        groups
    }

    /// The cells where a reward can come to stand.
    fn cells_for(&self, reward: &Reward, groups: &[Cells]) -> Cells {
        // With no swaps, the only group is the move's.
        let is_given = self.level.rules.input == Input::Swap || reward.wave.includes(true);
        let has_shape = |group: &Cells| match reward.shape {
            Shape::Size(size) => group.count() >= size.into(),
            shape => group.overlaps(self.cells_in(shape)),
        };
        groups.iter().copied().filter(|group| is_given && has_shape(group)).collect::<Cells>() - self.covered
    }

    pub(super) fn find_matches(&mut self, with_rare_loops: bool, round: &mut Round) {
        let rules = &self.level.rules;
        let groups = self.find_groups(with_rare_loops, round);

        let matchable = self.matchable_colors();
        let drawn = if self.has_colorless_groups() { self.dealt } else { ColorSet::default() };
        let colors = union(matchable, drawn);
        let earned = |origin, name, cells, count| {
            let mut source = Source::new(self.level, origin, Item::new(name).into(), cells, count, colors)?;
            if source.element.color == ColorRule::Optional
                && rules.colored_specials
                && origin == Origin::Earned
            {
                source.colors = matchable;
            }
            Some(source)
        };
        for reward in &rules.rewards {
            let cells = self.cells_for(reward, &groups);
            for name in reward.elements() {
                round.make(earned(Origin::Earned, name, cells, Amount::Endless));
            }
        }
        let merging: BTreeSet<_> =
            self.sources.iter().filter_map(|it| Some((it.element.name, it.element.merges_into?))).collect();
        for (name, into) in merging {
            let is_alike = |source: &Source| source.element.name == name;
            if self.is_enough(self.count_together(is_alike)) {
                let cells = self.cells_of(is_alike) & self.matched;
                let count = self.times_matched(is_alike).groups_of(smallest_match(rules));
                round.make(earned(Origin::Made, into, cells, count));
            }
        }
    }

    fn is_enough(&self, things: Amount) -> bool {
        things >= Amount::Only(smallest_match(&self.level.rules))
    }

    fn has_colorless_groups(&self) -> bool {
        self.sources.iter().any(|it| matches!(it.element.color, ColorRule::Wild | ColorRule::Itself))
    }

    /// How many of the chosen things can be on the board together. A capped drop adds only so many at a time.
    fn count_together(&self, is_chosen: impl Fn(&Source) -> bool) -> Amount {
        let mut drops = BTreeSet::new();
        let chosen = self.sources.iter().filter(|source| is_chosen(source));
        let together = chosen.map(|source| match source.origin {
            Origin::Dropped(index) if !drops.insert(index) => Amount::NONE,
            Origin::Dropped(index) if !self.last_round.changes_pieces => {
                self.level.drops[index].cap.map_or(Amount::Endless, Amount::Only)
            }
            Origin::Converted if !self.last_round.changes_pieces => Amount::NONE,
            _ => source.count,
        });
        together.sum()
    }

    /// How often the chosen things can be in a match: once for each layer, of their own or of a cover.
    fn times_matched(&self, is_chosen: impl Fn(&Source) -> bool) -> Amount {
        let is_cover = |source: &Source| source.element.slot == Slot::Over && source.element.matches;
        self.sources.iter().filter(|it| is_chosen(it) || is_cover(it)).map(Source::all_layers).sum()
    }

    /// The colours of which enough things can be on the board together to match.
    pub(super) fn matchable_colors(&self) -> ColorSet {
        let wild = self.count_together(|source| source.element.color == ColorRule::Wild);
        let can_match = |&color: &Color| {
            let own = self.count_together(|source| is_matching(source) && source.colors.contains(color));
            own.any() && self.is_enough(own + wild)
        };
        Color::ALL.into_iter().filter(can_match).collect()
    }

    /// Whether there is enough for the things of a source to match with.
    pub(super) fn has_partners(&self, source: &Source, matchable: ColorSet) -> bool {
        is_matching(source)
            && match source.element.color {
                ColorRule::Wild => true,
                ColorRule::Itself => {
                    self.is_enough(self.count_together(|other| other.element.name == source.element.name))
                }
                _ => source.colors.iter().any(|color| matchable.contains(color)),
            }
    }

    /// How many things that count for a colour can ever appear.
    pub(super) fn pieces(&self, color: Color) -> Amount {
        let is_new = |source: &Source| !matches!(source.origin, Origin::Earned | Origin::Converted);
        let colored = || self.sources.iter().filter(|source| source.colors.contains(color));
        let given: Amount =
            colored().filter(|it| is_new(it) && self.is_collected(it)).map(|it| it.count).sum();
        let earned = || colored().filter(|source| source.origin == Origin::Earned);
        if !earned().any(|source| self.is_collected(source)) {
            return given;
        }
        let is_one_of_the_group = |source: &Source| {
            let one = Source { count: Amount::Only(1), ..source.clone() };
            !matches!(source.item.color, ItemColor::Of(_)) && one.all_layers() == Amount::Only(1)
        };
        if self.has_colorless_groups() || self.last_round.changes_pieces || !earned().all(is_one_of_the_group)
        {
            return Amount::Endless;
        }
        // A reward takes a group of this colour, and gives one thing back.
        let size = |shape| match shape {
            Shape::Size(size) => u32::from(size),
            Shape::Drawn(drawn) => drawn.cells().count() as u32,
            Shape::Five | Shape::Cross | Shape::Square | Shape::Four => 4,
        };
        let smallest = self.level.rules.rewards.iter().map(|reward| size(reward.shape)).fold(4, u32::min);
        let matched = self.times_matched(|it| is_new(it) && is_matching(it) && it.colors.contains(color));
        given + matched.groups_of(smallest - 1)
    }
}
