//! Step 4 of a wave: the specials that a move plays, and what a loop encloses.

use cluefall_core::Cell;
use cluefall_core::match3::{Combination, Input, Move, Slot, Trigger, Zone};

use super::board::Cells;
use super::damage::Touch;
use super::hits::{Hits, uses};
use super::joined::Taken;
use super::state::Naive;
use super::zones::Source;

impl Naive {
    pub(crate) fn enclose(&mut self, hits: &mut Hits, taken: &Taken) {
        let Some(name) = self.level.rules.enclosed else { return };
        let mut cells = &self.board.plain_pieces() - &taken.cells;
        cells.retain(|&cell| taken.encloses(cell));
        self.count_mechanic_if(!cells.is_empty(), "enclosed");
        self.convert(hits, &cells, &[name]);
    }

    pub(crate) fn play_specials(&mut self, hits: &mut Hits, chosen: &Move) {
        let is_swapping = self.level.rules.input == Input::Swap;
        let played = match *chosen {
            Move::Tap(cell) if !is_swapping => Vec::from_iter(self.touching_specials(cell)),
            _ => self.played(chosen),
        };
        let unhit = played.iter().filter(|&&cell| !hits.damage.is_gone((cell, Slot::Middle)));
        let touches: Vec<_> = unhit.map(|&cell| (cell, Touch::Blast)).collect();
        hits.damage.hit(&self.board, &touches);
        played.iter().for_each(|&cell| hits.damage.take(&self.board, (cell, Slot::Middle), 1));
        match *chosen {
            Move::Swap(a, b) => self.play_swapped(hits, &played, a, b),
            Move::Tap(cell) if !is_swapping => self.play_touching(hits, &played, cell),
            _ => self.count_mechanic("tap"),
        }
    }

    fn play_swapped(&mut self, hits: &mut Hits, played: &[Cell], a: Cell, b: Cell) {
        let swapped = |naive: &Self, cell: Cell| {
            let other = if cell == a { b } else { a };
            Source { direction: other.direction_to(cell), ..naive.special(cell, Some(other)) }
        };
        if let Some((combination, first, second)) = self.combination(b, a).filter(|_| played.len() == 2) {
            let from = if combination.second_fires { first } else { b };
            let source = Source { direction: swapped(self, from).direction, ..swapped(self, first) };
            self.combine(hits, &combination, source, second, from);
        }
        for &cell in played {
            self.fire_early(hits, swapped(self, cell), "swapped");
        }
    }

    fn play_touching(&mut self, hits: &mut Hits, played: &[Cell], tapped: Cell) {
        let rewards = &self.level.rules.rewards;
        let rank = |&cell: &Cell| {
            let name = self.board.middle(cell).unwrap().element.name;
            let earned = rewards.iter().position(|it| it.gives == name || it.if_vertical == Some(name));
            (earned.unwrap_or(usize::MAX), cell != tapped, cell)
        };
        let mut ranked = played.to_vec();
        ranked.sort_by_key(rank);
        self.count_mechanic(
            ["lone special", "two touching specials", "more touching specials"][played.len().min(3) - 1],
        );
        let found = ranked.get(1).and_then(|&other| self.combination(ranked[0], other));
        if let Some((combination, first, second)) = &found {
            let from = if combination.second_fires { *first } else { tapped };
            let source = Source { direction: Some(self.flow(from)), ..self.special(*first, Some(*second)) };
            self.combine(hits, combination, source, *second, from);
        }
        for &cell in played {
            let source = Source { direction: Some(self.flow(cell)), ..self.special(cell, None) };
            self.fire_early(hits, source, "tapped");
        }
    }

    fn special(&self, cell: Cell, partner: Option<Cell>) -> Source {
        Source {
            partner_color: partner.and_then(|other| self.board.middle(other).unwrap().one_color()),
            ..Source::new(&self.board, cell, self.board.middle(cell).unwrap(), Trigger::Removed)
        }
    }

    /// Fires a played special now if it needs to know of the move.
    fn fire_early(&mut self, hits: &mut Hits, source: Source, how: &str) {
        let effects = source.thing.element.on_removed.clone();
        let spot = (*source.cells.first().unwrap(), Slot::Middle);
        if (uses(&effects, Zone::PartnerColor) || uses(&effects, Zone::Ahead))
            && hits.fired.insert((spot, Trigger::Removed))
        {
            self.count_mechanic(&format!("{how} {}", source.thing.element.name));
            self.fire(hits, source, &effects);
        }
    }

    /// The combination of two specials, with its first's cell and its second's. Where either could be first, `a` is.
    fn combination(&self, a: Cell, b: Cell) -> Option<(Combination, Cell, Cell)> {
        let is = |cell, name| self.board.middle(cell).unwrap().element.is_called(name);
        let mut orders = self.level.rules.combinations.iter().flat_map(|it| [(it, a, b), (it, b, a)]);
        let (found, first, second) =
            orders.find(|(it, one, other)| is(*one, it.first) && is(*other, it.second))?;
        (!found.effects.is_empty()).then(|| (Combination::clone(found), first, second))
    }

    fn combine(
        &mut self,
        hits: &mut Hits,
        combination: &Combination,
        first: Source,
        second: Cell,
        from: Cell,
    ) {
        hits.fired.insert(((*first.cells.first().unwrap(), Slot::Middle), Trigger::Removed));
        let mut source =
            Source { second: self.board.middle(second).cloned(), cells: Cells::from([from]), ..first };
        if !combination.second_fires {
            hits.fired.insert(((second, Slot::Middle), Trigger::Removed));
            source.is_on_carpet |= self.board.ground[second].carpet;
        }
        self.count_mechanic(&format!("{} + {}", combination.first, combination.second));
        self.count_mechanic(if combination.second_fires { "second_fires" } else { "combination" });
        self.fire(hits, source, &combination.effects);
    }
}
