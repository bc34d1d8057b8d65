//! The figures that Compare bots adds to the table and the curve.

use cluefall_project::measure::Balance;
use cluefall_session::open_pack::PackBalance;
use egui::{RichText, Ui};

use super::labels::whole_percent;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    Weak,
    Strong,
    NearMisses,
    ToSpare,
    Luck,
}

impl Figure {
    pub(super) const ALL: [Self; 5] = [Self::Weak, Self::Strong, Self::NearMisses, Self::ToSpare, Self::Luck];

    /// Its title, and what it is.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Weak => ("Weak bot", "The win rate of the priority bot."),
            Self::Strong => ("Strong bot", "The win rate of the expert bot."),
            Self::NearMisses => ("Near misses", "The share of the strong bot's losses that were close."),
            Self::ToSpare => ("To spare", "The moves or seconds that the strong bot's median game has left."),
            Self::Luck => (
                "Skill gain",
                "How many points more the strong bot wins than random moves do. Under 20, luck decides a level whose result is open.",
            ),
        }
    }

    pub(super) fn value(self, balance: Balance) -> Option<f64> {
        match self {
            Self::Weak => Some(balance.weak),
            Self::Strong => Some(balance.strong),
            Self::NearMisses => balance.near_misses,
            Self::ToSpare => balance.to_spare.map(|it| it as f64),
            Self::Luck => Some(balance.strong - balance.random),
        }
    }

    pub(super) fn text(self, ui: &Ui, balance: Balance) -> RichText {
        match (self, self.value(balance)) {
            (_, None) => RichText::new("none").weak(),
            (Self::ToSpare, Some(spare)) => spare.to_string().into(),
            (Self::Luck, Some(gain)) if balance.is_luck() => {
                RichText::new(format!("{:+.0}, luck", gain * 100.0)).color(ui.visuals().warn_fg_color)
            }
            (Self::Luck, Some(gain)) => format!("{:+.0}", gain * 100.0).into(),
            (_, Some(share)) => whole_percent(share).into(),
        }
    }
}

pub(super) fn switch_ui(ui: &mut Ui, balance: &mut PackBalance) {
    let explanation = "Also play each level with a weak and a strong bot, in the background.";
    if ui.checkbox(&mut balance.is_on, "Compare bots").on_hover_text(explanation).changed() {
        ui.ctx().request_repaint();
    }
}
