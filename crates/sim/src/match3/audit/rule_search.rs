//! Searches for the settings of the rules that explain a log best.

use std::collections::BTreeSet;
use std::fmt;

use cluefall_core::match3::{BombShape, Input, Level, LogEntry, LogStatement, RewardName, Rules, Shape};
use rayon::prelude::*;

use super::fault::Departure;
use super::report::Audit;

/// A longer log is searched on excerpts, and the result is then checked on all of it.
const MOST_STEPS: usize = 400;
/// An excerpt has this many steps.
const EXCERPT_STEPS: usize = 5;

type Switch = (&'static str, fn(&mut Rules) -> &mut bool);

/// The switches that a board can show.
const SWITCHES: [Switch; 10] = [
    ("colored_specials", |rules| &mut rules.colored_specials),
    ("tap", |rules| &mut rules.tap),
    ("slide", |rules| &mut rules.slide),
    ("fall_across_holes", |rules| &mut rules.fall_across_holes),
    ("refill_under_blockers", |rules| &mut rules.refill_under_blockers),
    ("blasts_splash", |rules| &mut rules.blasts_splash),
    ("repeat_hits", |rules| &mut rules.repeat_hits),
    ("swap_into_exit", |rules| &mut rules.swap_into_exit),
    ("diagonals", |rules| &mut rules.diagonals),
    ("loops", |rules| &mut rules.loops),
];

/// One change to the rules. It prints as a Rules file spells it, or in words if it is a reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// A switch, by its field, and its value.
    Switch(&'static str, bool),
    /// What a bomb hits.
    Bomb(BombShape),
    /// The fewest cells of a group or a path.
    MinGroup(u8),
    /// What a shape earns, if anything.
    Reward(Shape, Option<RewardName>),
    /// A match that is of several shapes earns this one's reward.
    First(Shape),
    /// The reward for a group of the first size needs the second.
    Size(u8, u8),
}

impl Setting {
    fn apply(self, rules: &mut Rules) {
        let place = |rules: &Rules, shape| rules.rewards.iter().position(|reward| reward.shape == shape);
        match self {
            Self::Switch(name, value) => {
                SWITCHES.iter().filter(|it| it.0 == name).for_each(|(_, field)| *field(rules) = value)
            }
            Self::Bomb(shape) => rules.bomb = shape,
            Self::MinGroup(size) => rules.min_group = size,
            Self::Reward(shape, name) => {
                let at = place(rules, shape).unwrap_or(rules.rewards.len());
                rules.rewards.retain(|reward| reward.shape != shape);
                rules.rewards.splice(at..at, name.map(|name| name.reward(shape)));
            }
            Self::First(shape) => {
                place(rules, shape).into_iter().for_each(|at| rules.rewards[..=at].rotate_right(1))
            }
            Self::Size(from, to) => {
                place(rules, Shape::Size(from))
                    .into_iter()
                    .for_each(|at| rules.rewards[at].shape = Shape::Size(to));
            }
        }
    }

    /// Every setting that would change these rules.
    fn all_for(rules: &Rules) -> Vec<Self> {
        let mut all = Vec::from_iter(
            SWITCHES.iter().flat_map(|&(name, _)| [true, false].map(|it| Self::Switch(name, it))),
        );
        all.extend(
            (1..=3)
                .flat_map(|radius| [BombShape::Square(radius), BombShape::Diamond(radius)])
                .map(Self::Bomb),
        );
        let mut shapes = Vec::from_iter(rules.rewards.iter().map(|reward| reward.shape));
        if rules.input == Input::Swap {
            all.retain(|it| !matches!(it, Self::Switch("diagonals" | "loops", _)));
            all.extend(shapes.iter().copied().map(Self::First));
            shapes.extend(
                Shape::NAMED.iter().filter(|it| rules.rewards.iter().all(|reward| reward.shape != **it)),
            );
        } else {
            all.extend((2..=5).map(Self::MinGroup));
        }
        for shape in shapes {
            all.extend(
                [None]
                    .into_iter()
                    .chain(RewardName::ALL.iter().copied().map(Some))
                    .map(|it| Self::Reward(shape, it)),
            );
            if let Shape::Size(from) = shape {
                let is_free = |&to: &u8| rules.rewards.iter().all(|it| it.shape != Shape::Size(to));
                all.extend(
                    (from.saturating_sub(2).max(2)..=from.saturating_add(2))
                        .filter(is_free)
                        .map(|to| Self::Size(from, to)),
                );
            }
        }
        all.retain(|setting| applied(rules, &[*setting]) != *rules);
        all
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(name, value) => write!(f, "{name}: {value}"),
            Self::Bomb(shape) => write!(f, "bomb: {shape:?}"),
            Self::MinGroup(size) => write!(f, "min_group: {size}"),
            Self::Reward(shape, Some(name)) => write!(f, "a {} earns a {}", shape.words(), name.name()),
            Self::Reward(shape, None) => write!(f, "a {} earns nothing", shape.words()),
            Self::First(shape) => write!(f, "a {} comes first among the rewards", shape.words()),
            Self::Size(from, to) => write!(f, "the reward for a group of {from} is for a group of {to}"),
        }
    }
}

fn applied(rules: &Rules, settings: &[Setting]) -> Rules {
    let mut rules = rules.clone();
    settings.iter().for_each(|setting| setting.apply(&mut rules));
    rules
}

/// Settings under which more of a log's steps pass.
#[derive(Clone, Debug)]
pub struct RuleProposal {
    /// Each setting, with the number of steps that pass only with it.
    pub settings: Vec<(Setting, usize)>,
    /// The faults that are left, other than the ignored ones.
    pub faults_left: usize,
    /// The rules that the log has at its first fault, with the settings.
    pub rules: Rules,
}

impl RuleProposal {
    /// Searches on the current rayon pool. `audit` is that of `log`. Returns `None` if no setting helps.
    ///
    /// It takes the setting that makes most steps pass, again and again, and then drops any that is no longer needed.
    pub fn find(log: &[LogEntry], audit: &Audit, ignored: &[Departure]) -> Option<Self> {
        let first = audit.faults.iter().find(|fault| !ignored.contains(&fault.cause))?;
        let level = audit.level_of_step(first.step)?;
        let sample = excerpts(log, audit, ignored);
        let score = |log: &[LogEntry], settings: &[Setting]| {
            Score::of(&Audit::of(&with_settings(log, settings)), ignored)
        };
        let mut settings = Vec::new();
        let mut best = score(&sample, &settings);
        while best.faults > 0 {
            let tried = |(index, setting)| {
                (score(&sample, &[&settings[..], &[setting]].concat()), std::cmp::Reverse(index), setting)
            };
            let candidates = Setting::all_for(&applied(&level.rules, &settings));
            match candidates
                .into_par_iter()
                .enumerate()
                .map(tried)
                .max_by_key(|&(score, index, _)| (score.rank(), index))
            {
                Some((score, _, setting)) if score.passed >= best.passed && score.faults < best.faults => {
                    settings.push(setting);
                    best = score;
                }
                _ => break,
            }
        }
        let whole = score(log, &settings);
        let without = |settings: &[Setting], index: usize| {
            score(log, &[&settings[..index], &settings[index + 1..]].concat())
        };
        for index in (0..settings.len()).rev() {
            if without(&settings, index).passed >= whole.passed {
                settings.remove(index);
            }
        }
        let whole = score(log, &settings);
        let gain = |index| whole.passed.saturating_sub(without(&settings, index).passed);
        (whole.passed > Score::of(audit, ignored).passed).then(|| Self {
            settings: settings.iter().enumerate().map(|(index, &setting)| (setting, gain(index))).collect(),
            faults_left: whole.faults,
            rules: applied(&level.rules, &settings),
        })
    }

    /// The log with the settings in all its rules.
    pub fn applied_to(&self, log: &[LogEntry]) -> Vec<LogEntry> {
        with_settings(log, &Vec::from_iter(self.settings.iter().map(|&(setting, _)| setting)))
    }
}

#[derive(Clone, Copy)]
struct Score {
    /// The steps that were judged and have no fault. A step that rules leave undecided is not explained by them.
    passed: usize,
    faults: usize,
}

impl Score {
    fn of(audit: &Audit, ignored: &[Departure]) -> Self {
        let faulty = faulty_steps(audit, ignored);
        let passes =
            |(index, step): &(usize, &super::AuditStep)| !step.is_undecided && !faulty.contains(index);
        Self {
            passed: audit.steps.iter().enumerate().filter(passes).count(),
            faults: audit.faults.iter().filter(|fault| !ignored.contains(&fault.cause)).count(),
        }
    }

    fn rank(self) -> (usize, std::cmp::Reverse<usize>) {
        (self.passed, std::cmp::Reverse(self.faults))
    }
}

fn faulty_steps(audit: &Audit, ignored: &[Departure]) -> BTreeSet<usize> {
    audit.faults.iter().filter(|fault| !ignored.contains(&fault.cause)).map(|fault| fault.step).collect()
}

fn with_settings(log: &[LogEntry], settings: &[Setting]) -> Vec<LogEntry> {
    // A log that names no rules has the usual ones.
    let usual = LogEntry::new(1, LogStatement::Level(Box::new(Level::new(1, 1))));
    let mut log = [&[usual], log].concat();
    for entry in &mut log {
        if let LogStatement::Level(level) = &mut entry.statement {
            level.rules = applied(&level.rules, settings);
        }
    }
    log
}

/// A short log as it is, or else stretches of a long one: half of them around faults, and half from all over it.
fn excerpts(log: &[LogEntry], audit: &Audit, ignored: &[Departure]) -> Vec<LogEntry> {
    if audit.steps.len() <= MOST_STEPS {
        return log.into();
    }
    let spread = |steps: Vec<usize>| {
        let gap = steps.len().div_ceil(MOST_STEPS / EXCERPT_STEPS / 2).max(1);
        steps.into_iter().step_by(gap)
    };
    let middles = spread(Vec::from_iter(faulty_steps(audit, ignored)))
        .chain(spread(Vec::from_iter(0..audit.steps.len())));
    let line = |step: usize| audit.steps[step.min(audit.steps.len() - 1)].line;
    let ranges: Vec<_> =
        middles.map(|step| line(step.saturating_sub(EXCERPT_STEPS - 1))..=line(step + 1)).collect();
    let mut kept: Vec<LogEntry> = Vec::new();
    for entry in log {
        if matches!(entry.statement, LogStatement::Level(_))
            || ranges.iter().any(|range| range.contains(&entry.line))
        {
            kept.push(entry.clone());
        } else if kept.last().is_some_and(|last| !matches!(last.statement, LogStatement::Reset)) {
            kept.push(LogEntry::new(entry.line, LogStatement::Reset));
        }
    }
    kept
}
