//! Finds the course of a step that fits the log best: its draws, how much of the turn's end it holds, and any strike of
//! the hazard.

use std::collections::BTreeSet;

use cluefall_core::match3::{Draw, Draws, Item, Thing};

use super::chance::Fit;
use super::fault_search::FaultSearch;
use super::traits::Traits;
use super::unchecked::UncheckedReason;
use super::unlogged::map_items;
use super::wave::{Wave, play_stage, play_wave};

/// What the search for a step's course has established.
pub(super) struct Course {
    /// The fewest and the most stages that are over after the step, if any course fits.
    pub(super) stages_over: Option<(usize, usize)>,
    /// Whether the step has a move, or starts with a wave that was due.
    pub(super) has_wave: bool,
    /// Whether the step could hold a stage.
    pub(super) has_pending_stages: bool,
    /// Whether some course that fits has an effect or a conveyor change the board.
    pub(super) has_agents: bool,
    /// Whether chance could decide what the wave hits.
    pub(super) has_random_hits: bool,
    /// Why a course that was not tried might fit better, if one might.
    pub(super) doubt: Option<UncheckedReason>,
}

impl FaultSearch<'_> {
    /// Makes the best course the one that hypotheses start from.
    pub(super) fn choose_course(&mut self) -> Course {
        let evidence = self.evidence;
        let turn = evidence.turn;
        let pending = evidence.pending_stages();
        let next_stage = |end: usize| pending.get(end).copied().unwrap_or(turn.stages.len());

        let alone = Fit::search(&[], |draws| self.replay(&[], true, draws));
        let has_wave = evidence.played.is_some() || !self.wave.is_empty();
        let mut course = Course {
            stages_over: (alone.distance == 0)
                .then_some((turn.fewest_over, turn.most_over.max(next_stage(0)))),
            has_wave,
            has_pending_stages: !pending.is_empty(),
            has_agents: false,
            has_random_hits: !alone.script().is_empty() && !self.wave.blasts.is_empty(),
            doubt: None,
        };
        // A wave that fits need not be played again for each way of going on.
        let is_settled = has_wave && alone.distance == 0;
        course.has_agents = is_settled && self.has_agents;
        let mut is_sure = alone.is_best;
        let mut best = (alone.clone(), &pending[..0]);
        for start in (0..pending.len()).take_while(|&start| start == 0 || pending[start - 1] < turn.most_over)
        {
            let mut script = if is_settled { Vec::new() } else { alone.script() };
            for end in start + 1..=pending.len() {
                let stages = &pending[start..end];
                let fit = Fit::search(&script, |draws| match is_settled {
                    true => self.go_on(stages, draws),
                    false => self.replay(stages, has_wave, draws),
                });
                is_sure &= !self.has_guess;
                script = fit.script();
                let over = pending[end - 1] + 1;
                match (fit.distance, course.stages_over) {
                    (0, known) => {
                        let (fewest, most) = known.unwrap_or((over, over));
                        course.stages_over = Some((fewest.min(over), most.max(next_stage(end))));
                        course.has_agents |= self.has_agents;
                    }
                    (_, Some(_)) => break,
                    (_, None) => {}
                }
                if fit.distance < best.0.distance {
                    best = (fit, stages);
                }
            }
        }

        let (fit, stages) = best;
        let script = fit.script();
        if is_settled {
            self.later_stages.clear();
        } else {
            self.replay(stages, has_wave || stages.is_empty(), &mut Draws::new(&script));
            course.has_agents |= self.has_agents;
        }
        course.has_random_hits |= !script.is_empty() && !self.wave.blasts.is_empty() && !has_wave;
        let has_unplaced_special =
            !evidence.knows_moved() && self.wave.groups.iter().any(|it| it.earned.is_some());
        let is_open = has_unplaced_special && (!script.is_empty() || !pending.is_empty() || self.has_agents);
        if !is_sure || !fit.is_best || self.has_guess || is_open || self.has_held_spawn() {
            let has_flight = script.iter().any(|draw| matches!(draw, Draw::Flight(_)));
            course.doubt = Some(if has_flight { UncheckedReason::Flyers } else { UncheckedReason::Effects });
        }
        if !has_wave && fit.distance > 0 && self.allow_hazard() {
            course.stages_over = Some((turn.stages.len(), turn.stages.len()));
        }
        course
    }

    /// Plays the step's wave, if it `has_wave`, and then `stages`. Returns how badly that fits the log.
    fn replay(&mut self, stages: &[usize], has_wave: bool, draws: &mut Draws) -> usize {
        let evidence = self.evidence;
        let before = &evidence.before.tiles;
        let (opening, later) = stages.split_at(usize::from(!has_wave));
        self.wave = match opening.first() {
            None => play_wave(evidence, self.sandbox, before, draws),
            Some(&stage) => play_stage(
                evidence,
                self.sandbox,
                before,
                &evidence.turn.stages[stage],
                &BTreeSet::new(),
                draws,
            ),
        };
        self.go_on(later, draws)
    }

    /// Plays `stages` after the wave as it stands. Returns how badly that fits the log.
    fn go_on(&mut self, stages: &[usize], draws: &mut Draws) -> usize {
        self.later_stages = stages.to_vec();
        self.later_draws = draws.clone();
        self.log_distance(draws)
    }

    /// Whether a spawner has given something that does not fall, which the sandbox's fall cannot foresee.
    fn has_held_spawn(&self) -> bool {
        let level = self.evidence.level;
        self.evidence.paths_at(self.wave.liquid).spawners.iter().any(|&spawner| {
            let logged = self.evidence.after.tiles[spawner];
            !level.lets_fall(&logged) && logged.items().any(|(_, item)| level.supplies(item))
        })
    }

    /// Tries a hazard strike on each plain piece, and keeps the first that fits the log. Returns whether one does.
    fn allow_hazard(&mut self) -> bool {
        let level = self.evidence.level;
        let Some(hazard) = level.hazard else { return false };
        // Timers may have been set back, with no other change, since the last board.
        let before = map_items(level, &self.evidence.before.tiles, |_, item, _| Item { timer: None, ..item });
        let original = (self.wave.clone(), std::mem::take(&mut self.later_stages));
        for (cell, _) in before.iter().filter(|(_, tile)| level.is_plain(tile)) {
            let mut struck = before.clone();
            struck[cell].thing =
                hazard.leaves.map_or(Thing::Empty, |thing| level.complete(level.without_custom(thing)));
            self.wave = Wave::empty(struck, self.evidence.liquid);
            if self.log_distance(&mut Draws::default()) == 0 {
                return true;
            }
        }
        (self.wave, self.later_stages) = original;
        false
    }
}
