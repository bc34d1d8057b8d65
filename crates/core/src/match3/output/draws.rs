//! The choices that the rules leave to chance, for a caller that makes them itself.

use std::mem::discriminant;

use crate::Cell;
use crate::match3::Color;

/// One result of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// Where a flight lands.
    Flight(Cell),
    /// A cell that an effect uses, or none where it may stop short of its count.
    Cell(Option<Cell>),
    /// The index of the thing that a `Put` gives.
    Thing(usize),
    /// A random colour.
    Color(Color),
    /// Whether something happens that depends on what the caller cannot see.
    Happens(bool),
}

/// A point where chance had more than one result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The result that was used.
    pub taken: Draw,
    /// Every result that was possible.
    pub options: Vec<Draw>,
}

/// Stands in for the seed in a [`Sandbox`](crate::match3::Sandbox), and records each choice.
///
/// A choice takes the script's next draw of its kind. If there is none, or it is not possible, it takes its first option.
#[derive(Clone, Debug, Default)]
pub struct Draws {
    script: Vec<Draw>,
    choices: Vec<Choice>,
}

impl Draws {
    /// Draws that follow a script.
    pub fn new(script: &[Draw]) -> Self {
        Self { script: script.to_vec(), choices: Vec::new() }
    }

    /// Chooses among draws of one kind, and returns the index of the one taken.
    pub fn choose(&mut self, options: Vec<Draw>) -> usize {
        let [first, _, ..] = options[..] else { return 0 };
        let next = self.script.iter().position(|draw| discriminant(draw) == discriminant(&first));
        let wanted = next.map(|next| self.script.remove(next));
        let index = options.iter().position(|&option| Some(option) == wanted).unwrap_or(0);
        self.choices.push(Choice { taken: options[index], options });
        index
    }

    /// Chooses whether something happens. By default it does not.
    pub fn happens(&mut self) -> bool {
        self.choose(vec![Draw::Happens(false), Draw::Happens(true)]) == 1
    }

    /// The choices so far, in order.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }
}
