//! The genome of a candidate level, and how it is drawn, crossed and mutated.

use cluefall_core::Random;
use cluefall_core::match3::Level;

use super::mechanic::Mechanic;
use super::motif::{Form, Motif};
use super::settings::GeneratorSettings;
use super::traits::{Style, dropped_special, has_helpful_timer, has_long_timer, opener};

const MAX_PLACEMENTS: usize = 8;
const MAX_MECHANICS: usize = 4;
/// A mutation changes layers by one, or by this part of the most that are allowed if that is more.
const LAYER_STEPS: u8 = 12;

/// One mechanic, placed in one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placement {
    /// `None` cuts holes.
    pub(super) mechanic: Option<Mechanic>,
    pub(super) motif: Motif,
    pub(super) layers: u8,
    /// Whether the cells inside its rim have one more layer. Walls also close below, and deliverables keep coming.
    pub(super) has_core: bool,
    /// Picks one of the colours that its element is painted in.
    pub(super) color_index: u8,
    /// In percent of the usual: its timer if that can vary, and the chance of the drop that comes with it.
    pub(super) help_percent: u8,
}

/// A genome: the shapes to paint, and the size of the goals that have a count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Design {
    pub(super) placements: Vec<Placement>,
    /// The counts of the goals, in percent of the template's.
    pub(super) goal_percent: u32,
}

/// Draws, breeds and varies designs.
pub(super) struct Breeder<'a> {
    pub(super) settings: &'a GeneratorSettings,
    pub(super) size: (i32, i32),
    pub(super) template: &'a Level,
    pub(super) random: Random,
}

impl Breeder<'_> {
    /// Draws a design at random.
    pub(super) fn random_design(&mut self) -> Design {
        let mut mechanics = self.mechanics();
        self.random.shuffle(&mut mechanics);
        mechanics.truncate(2 + self.random.below(MAX_MECHANICS - 1));
        let mut kinds: Vec<_> = mechanics.into_iter().map(Some).collect();
        if !kinds.is_empty() && self.random.below(2) == 0 {
            kinds.push(kinds[self.random.below(kinds.len())]);
        }
        if self.settings.may_change_outline {
            kinds.extend(std::iter::repeat_n(None, 1 + self.random.below(3)));
        }
        let placements = kinds.into_iter().map(|mechanic| self.random_placement(mechanic)).collect();
        Design { placements, goal_percent: 70 + self.random.below(60) as u32 }
    }

    /// Takes all the placements of each mechanic from one parent or the other.
    pub(super) fn cross(&mut self, one: &Design, other: &Design) -> Design {
        let choices = self.random.next_u64();
        let index_of = |mechanic| self.settings.mechanics.keys().position(|&it| Some(it) == mechanic);
        let is_from_one = |placement: &Placement| {
            choices >> index_of(placement.mechanic).map_or(63, |index| index % 63) & 1 == 1
        };
        let from_one = one.placements.iter().copied().filter(is_from_one);
        let from_other = other.placements.iter().copied().filter(|placement| !is_from_one(placement));
        Design {
            placements: from_one.chain(from_other).take(MAX_PLACEMENTS).collect(),
            goal_percent: one.goal_percent,
        }
    }

    /// Makes one change, which is likely to make the level harder if `step` is 1, and easier if it is -1.
    pub(super) fn mutate(&mut self, design: &mut Design, step: i32, has_counted_goals: bool) {
        if has_counted_goals && (design.placements.is_empty() || self.random.below(3) == 0) {
            let change = step * (1 << self.random.below(6)) * design.goal_percent.max(100) as i32 / 100;
            design.goal_percent = design.goal_percent.saturating_add_signed(change).clamp(20, 600);
            return;
        }
        let index = self.random.below(design.placements.len().max(1));
        let Some(&placement) = design.placements.get(index) else { return };
        let (least, most) = self.layers(placement.mechanic);
        let element = placement.mechanic.and_then(|mechanic| mechanic.element(self.template));
        let has_help = element.is_some_and(|it| {
            has_long_timer(it)
                || it.role.is_piece()
                || opener(self.template, it).or_else(|| dropped_special(self.template, it)).is_some()
        });
        let changed = &mut design.placements[index];
        match self.random.below(12) {
            0..4 => changed.motif.resize(step, self.size, &mut self.random),
            6 | 8 if has_help => {
                let is_better_short = element.is_some_and(|it| has_long_timer(it) && has_helpful_timer(it));
                let change = if is_better_short { step } else { -step } * (4 << self.random.below(4));
                changed.help_percent = placement.help_percent.saturating_add_signed(change as i8).max(30);
            }
            4..7 => changed.motif.shift(self.size, &mut self.random),
            7 | 8 => {
                let change = step as i8 * (most / LAYER_STEPS).max(1) as i8;
                changed.layers = placement.layers.saturating_add_signed(change).clamp(least, most);
            }
            9 => changed.has_core = step > 0,
            10 => *changed = self.random_placement(placement.mechanic),
            _ if step < 0 => drop(design.placements.remove(index)),
            _ if design.placements.len() < MAX_PLACEMENTS => {
                let others = self.mechanics();
                let mechanic =
                    others.get(self.random.below(others.len() + 1)).copied().or(placement.mechanic);
                design.placements.push(self.random_placement(mechanic));
            }
            _ => {}
        }
    }

    fn mechanics(&self) -> Vec<Mechanic> {
        self.settings.mechanics.iter().filter(|(_, amount)| amount.share > 0.0).map(|(&m, _)| m).collect()
    }

    /// The fewest and the most layers to paint. An element keeps half of those that define it, or all if it has no
    /// `max_layers` above them.
    fn layers(&self, mechanic: Option<Mechanic>) -> (u8, u8) {
        let most = mechanic.and_then(|it| self.settings.mechanics.get(&it)).map_or(1, |amount| amount.layers);
        let element = mechanic.and_then(|mechanic| mechanic.element(self.template));
        let least = match element {
            Some(element) if element.max_layers <= element.layers => element.layers.min(most),
            _ => element.map_or(1, |element| element.layers.min(most) / 2),
        };
        (least.max(1), most)
    }

    fn random_placement(&mut self, mechanic: Option<Mechanic>) -> Placement {
        let (forms, is_small): (&[Form], bool) = match mechanic.map(|it| it.style(self.template)) {
            None => (&[Form::Wedge, Form::Wedge, Form::Block, Form::CenteredBlock], true),
            Some(Style::Rectangles) => (&[Form::Block, Form::Block, Form::CenteredBlock], true),
            Some(Style::Top) => (&[Form::Block], true),
            Some(Style::Spots) => (&[Form::Block, Form::Block, Form::CenteredBlock, Form::Band], false),
            Some(Style::Track | Style::Route) => (&[Form::Band, Form::Block, Form::CenteredBlock], false),
            Some(Style::Walls) => (&[Form::Block, Form::CenteredBlock, Form::Pillar], false),
            Some(Style::SmallShapes) => (Form::ALL, true),
            Some(Style::Shapes) => (Form::ALL, false),
        };
        let mut motif = Motif::random(forms, self.size, &mut self.random);
        if is_small {
            motif.wide = 1 + self.random.below(2) as i32;
            motif.tall = 1 + self.random.below(3) as i32;
        }
        let (least, most) = self.layers(mechanic);
        let layers = least + self.random.below(usize::from(most - least) + 1) as u8;
        Placement {
            mechanic,
            motif,
            layers,
            has_core: self.random.below(3) == 0,
            color_index: self.random.next_u64() as u8,
            help_percent: 100,
        }
    }
}
