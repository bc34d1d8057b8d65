//! One wave: groups, hits, damage and rewards, all decided on the board as the wave finds it.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::blasts::Blasts;
use super::cell_set::CellSet;
use super::damage::{Damage, Strike};
use super::matches::Matches;
use super::observer::Observer;
use super::opening::Opening;
use super::plan::Plan;
use super::state::State;
use crate::match3::{Goal, Hit, Input, Role, Slot};

impl<S: Simd> State<S> {
    #[inline(always)]
    fn deliverable(&self, plan: &Plan<S>) -> CellSet<S> {
        match plan.layout.with_role(Role::Deliverable) {
            0 => plan.none(),
            _ => {
                let walkers = self.board.cells(plan.layout.walking);
                let ends = (plan.gravity(&self.board).exits - walkers) | (plan.homes & walkers);
                self.board.uncovered(&plan.layout, Role::Deliverable) & ends
            }
        }
    }

    /// The things of a slot that are hurt by a hit which has no place. Only a cover keeps one away.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn reached_anywhere(&self, plan: &Plan<S>, slot: Slot, hit: Hit) -> CellSet<S> {
        let things = self.board.hurt_by(&plan.layout, slot, hit);
        if slot == Slot::Over { things } else { things - self.board.covered(&plan.layout) }
    }

    /// Whether a wave would do anything, given the board's `matches`.
    #[inline(always)]
    pub(super) fn needs_wave(&self, plan: &Plan<S>, matches: &Matches<S>) -> bool {
        let mut due = matches.cells | self.deliverable(plan);
        if plan.has_next_wave_hits {
            for slot in Slot::ALL {
                due |= self.reached_anywhere(plan, slot, Hit::NextWave);
            }
        }
        due.any()
    }

    /// Resolves one wave, if there is anything for it to do.
    #[simd]
    pub(super) fn wave_if_needed<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        opening: Opening,
        observer: &mut O,
    ) {
        let matches = self.matches(plan, opening);
        if !matches!(opening, Opening::Nothing) || self.needs_wave(plan, &matches) {
            self.wave(plan, &matches, opening, observer);
        }
    }

    /// Resolves the board's `matches` and the wave's opening.
    ///
    /// It is not inlined, since in a loop the compiler would first load all that any level might need of the plan.
    #[simd]
    #[inline(never)]
    pub(super) fn wave<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        matches: &Matches<S>,
        opening: Opening,
        observer: &mut O,
    ) {
        let layout = &plan.layout;
        self.waves += 1;
        self.totals.waves += 1;
        observer.wave_began(plan, self, opening);

        self.matched |= matches.cells;
        let rewards = &plan.rewards;
        if !rewards.is_empty()
            && (plan.matches_by_class
                || rewards.for_any_group
                || matches!(opening, Opening::Taken)
                || matches.runs.larger_groups().any())
        {
            self.earn_rewards(plan, matches, opening);
        }
        let mut carpeted = plan.none();
        if plan.has_carpet {
            carpeted = matches.groups_with(plan, &self.board, self.board.carpet);
        }

        let mut damage = Damage::new(self.deliverable(plan));
        if plan.repeat_hits || plan.has_next_wave_hits {
            self.strike_in_steps(plan, matches, &mut damage);
        } else {
            damage.strike(plan, &mut self.board, Strike::new(Hit::Match, matches.cells, matches.cells));
        }
        let played = match opening {
            Opening::Swap(..) => self.board.moved,
            Opening::Tap(cell) => plan.single(cell),
            Opening::Nothing | Opening::Taken | Opening::Effects => plan.none(),
        };
        let active = self.board.cells(plan.behavior.reacting | layout.with_role(Role::Special));
        if plan.behavior.reacts_to_any_wave
            || matches!(opening, Opening::Effects)
            || self.taken(opening).is_some_and(|taken| taken.enclosed.is_some())
            || ((damage.gone[Slot::Middle as usize] | played) & active).any()
        {
            // The copy lets the damage of a wave with no blasts stay in registers.
            let mut with_blasts = damage;
            let carpeting = Blasts::new(self, &mut with_blasts, observer).resolve(plan, opening);
            damage = with_blasts;
            if plan.has_carpet {
                carpeted |= carpeting - self.board.shielded(layout);
            }
        }
        observer.wave_decided(plan, self);

        self.board.carpet |= carpeted;
        self.credit(plan, &damage);
        if plan.has_obstacles {
            self.remove_obstacles(plan, &damage);
        }
        self.board.remove(layout, Slot::Middle, damage.gone[Slot::Middle as usize]);
        self.place_rewards(plan);
        self.board.moved = plan.none();
        observer.wave_ended(plan, self, &damage);
        if !self.waiting.later.is_empty() {
            let gone = damage.gone;
            for source in &mut self.waiting.later {
                source.survivors -= gone[source.slot as usize];
            }
            self.apply_later_effects(plan, observer);
        }
        if layout.walking != 0 {
            self.walk(plan, observer);
        }
    }

    /// Strikes with the matches where more than one step is needed: each group's splash may count, and some things
    /// may be waiting for this wave.
    #[simd]
    fn strike_in_steps(&mut self, plan: &Plan<S>, matches: &Matches<S>, damage: &mut Damage<S>) {
        for slot in Slot::ALL {
            let waiting = self.reached_anywhere(plan, slot, Hit::NextWave);
            if waiting.any() {
                damage.take_layer(plan, &mut self.board, slot, waiting, None);
            }
        }
        if !plan.repeat_hits {
            return damage.add(plan, &mut self.board, Strike::new(Hit::Match, matches.cells, matches.cells));
        }
        damage.add(plan, &mut self.board, Strike::new(Hit::Match, matches.cells, plan.none()));
        let groups = match plan.input {
            Input::Swap => Matches::groups(plan, &self.board).iter().map(|group| group.cells).collect(),
            Input::Collapse | Input::Link => vec![matches.cells],
        };
        for cells in groups {
            let splash = Strike { unsplashed: matches.cells, ..Strike::new(Hit::Match, plan.none(), cells) };
            damage.add(plan, &mut self.board, splash);
        }
    }

    /// Scores a wave's damage, and counts it toward the goals.
    #[inline(always)]
    fn credit(&mut self, plan: &Plan<S>, damage: &Damage<S>) {
        let layout = &plan.layout;
        let board = &self.board;
        let score = &plan.level.rules.score;
        let removed = damage.removed_pieces(plan, board);
        let pieces = removed.len();
        self.totals.pieces += u64::from(pieces);
        let mut points = u64::from(pieces) * u64::from(score.piece) * u64::from(self.waves);
        if plan.has_obstacles {
            let mut layers = damage.further_layers;
            for slot in Slot::ALL {
                if slot == Slot::Middle || layout.slot(slot).kinds != 0 {
                    layers += board.corners(layout, slot, damage.hurt(slot)).len();
                }
            }
            // A piece's last layer scores as a piece.
            layers -= pieces;
            self.totals.layers += u64::from(layers);
            points += u64::from(layers) * u64::from(score.layer);
            if layout.with_role(Role::Deliverable) != 0 {
                points += u64::from(damage.delivered.len()) * u64::from(score.ingredient);
            }
        }
        self.score = self.score.saturating_add(points);

        for (goal, progress) in plan.goals.iter().zip(&mut self.counters) {
            let slot = goal.things.slot;
            let counted = match goal.goal {
                Goal::Collect(color, _) => {
                    Damage::collected(plan, board, removed) & board.pieces.colors.of(color)
                }
                Goal::Break(..) | Goal::Fire(..) => {
                    let [over, _, under] = damage.gone;
                    let destroyed = match slot {
                        Slot::Over => over,
                        Slot::Middle => damage.destroyed(Slot::Middle),
                        Slot::Under => under,
                    };
                    board.corners(layout, slot, destroyed & board.selected(layout, goal.things))
                }
                Goal::Deliver(..) if slot == Slot::Middle => {
                    damage.delivered & board.selected(layout, goal.things)
                }
                Goal::Deliver(..) | Goal::Clear(_) | Goal::Treasures | Goal::Score(_) | Goal::Cover(_) => {
                    continue;
                }
            };
            *progress = progress.saturating_add(counted.len());
        }
    }

    /// Sets timers back, removes the covers and underlays that are gone, and collects the treasures that this frees.
    #[inline(always)]
    fn remove_obstacles(&mut self, plan: &Plan<S>, damage: &Damage<S>) {
        let layout = &plan.layout;
        if !plan.behavior.timers.is_empty() {
            self.note_hits_for_timers(
                plan,
                [damage.hurt(Slot::Over), damage.hurt(Slot::Middle), damage.hurt(Slot::Under)],
            );
        }
        let board = &mut self.board;
        for slot in [Slot::Over, Slot::Under] {
            if layout.slot(slot).kinds != 0 {
                board.remove(layout, slot, damage.gone[slot as usize]);
            }
        }
        // A large underlay can also leave cells bare by putting something smaller in its place.
        if !plan.treasures.is_empty()
            && ((damage.gone[Slot::Under as usize] & board.buried).any()
                || layout.slot(Slot::Under).large != 0)
        {
            let underlay = board.occupied(layout, Slot::Under);
            for &treasure in &plan.treasures {
                board.buried -= treasure & CellSet::all_if(plan.simd(), (treasure & underlay).is_empty());
            }
        }
    }
}
