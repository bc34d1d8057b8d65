//! Adds and changes the boosters of a rule set.

use cluefall_core::match3::{Booster, BoosterUse, Effect, Name, Rules, Zone};

use super::elements::{NameError, numbered_name, read_name};
use super::kind::EffectKind;

/// The cells that an effect starts with where it can only choose from the whole board.
const FEW_CELLS: u8 = 3;

/// A booster to start from, with a name that no other has.
pub fn new_booster(rules: &Rules) -> Booster {
    let name = numbered_name(Name::new("booster"), |name| rules.booster(name).is_some());
    let mut booster = Booster::new(name, BoosterUse::OnCell, Vec::new());
    set_booster_use(&mut booster, BoosterUse::OnCell, rules);
    booster
}

/// Reads the name that a booster called `old` is to have.
pub fn read_booster_name(rules: &Rules, old: Name, text: &str) -> Result<Name, NameError> {
    let name = read_name(text).map_err(|_| NameError::Spelling)?;
    if name != old && rules.booster(name).is_some() { Err(NameError::Taken(name)) } else { Ok(name) }
}

/// Changes how a booster is used. It loses the effects that it can no longer have, and gets one if it needs any.
pub fn set_booster_use(booster: &mut Booster, used: BoosterUse, rules: &Rules) {
    booster.used = used;
    booster
        .effects
        .retain(|effect| used.has_effects() && (used == BoosterUse::OnCell || !effect.needs_cell()));
    if booster.effects.is_empty() {
        booster.effects.extend(EffectKind::Blast.usual_in_booster(rules, used));
    }
}

impl EffectKind {
    /// An effect of this kind to start from, for a booster that is used in this way. `None` if it can have no such effect.
    pub fn usual_in_booster(self, rules: &Rules, used: BoosterUse) -> Option<Effect> {
        let mut effect = self.usual(rules, None).filter(|_| used.has_effects() && self != Self::Lose)?;
        if used != BoosterUse::OnCell {
            match &mut effect {
                Effect::Blast { area, count, .. } | Effect::Put { area, count, .. } => {
                    *area = Zone::Board;
                    *count = FEW_CELLS;
                }
                Effect::Convert { area, .. } | Effect::Recolor { area, .. } => *area = Zone::PartnerColor,
                _ => {}
            }
        }
        Some(effect)
    }
}
