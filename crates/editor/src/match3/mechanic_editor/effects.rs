//! The fields for what an element, a combination or a booster does: its effects, and an element's timer.

use cluefall_core::Direction;
use cluefall_core::match3::{
    BoosterUse, Color, ColorRule, Effect, Element, Input, Item, ItemColor, MAX_SIDE, Name, NewColor, Onto,
    Pattern, Place, Reset, Role, Rules, Thing, Trigger, Zone,
};
use cluefall_session::match3::{EffectKind, has_one_color, is_convertible};
use egui::{Align, Button, Layout, Popup, RichText, Ui};
use lucide_icons::Icon;

use super::fields::{Fields, ListChange, count_ui, entry_ui, field_ui, menu_ui, pattern_ui, variant_ui};
use crate::style::theme;
use crate::widgets::{icon_button, number_field, section_ui};

/// What has an effect.
#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    Element(&'a Element, Trigger),
    Combination,
    Booster(BoosterUse),
}

impl<'a> Owner<'a> {
    const fn element(self) -> Option<&'a Element> {
        if let Self::Element(element, _) = self { Some(element) } else { None }
    }

    /// Whether its effects start from a cell.
    const fn has_cell(self) -> bool {
        matches!(self, Self::Element(..) | Self::Combination | Self::Booster(BoosterUse::OnCell))
    }

    fn has_color(self) -> bool {
        self.has_cell() && self.element().is_none_or(has_one_color)
    }

    fn usual(self, kind: EffectKind, rules: &Rules) -> Option<Effect> {
        match self {
            Self::Element(element, trigger) => kind.usual(rules, Some((element, trigger))),
            Self::Combination => kind.usual(rules, None),
            Self::Booster(used) => kind.usual_in_booster(rules, used),
        }
    }
}

pub(super) fn triggers_ui(ui: &mut Ui, element: &mut Element, fields: &mut Fields<'_>) {
    section_ui(ui, "What it does");
    let before = element.clone();
    for trigger in Trigger::ALL {
        let (applies, title) = match trigger {
            Trigger::Hit => (before.role != Role::Special, "When it is hit"),
            Trigger::Removed if before.role == Role::Special => (true, "When it fires"),
            Trigger::Removed => (true, "When it is removed"),
            Trigger::Delivered => (before.role == Role::Deliverable, "When it is delivered"),
            Trigger::Timer => (true, "When its timer runs out"),
        };
        if !applies && before.effects(trigger).is_empty() {
            continue;
        }
        ui.push_id(trigger, |ui| {
            list_ui(ui, title, element.effects_mut(trigger), Owner::Element(&before, trigger), fields);
            fields.flaws_ui(ui, Some(before.name), trigger.field(), None);
        });
    }
    if !before.on_timer.is_empty() {
        timer_ui(ui, element, fields);
    }
}

fn timer_ui(ui: &mut Ui, element: &mut Element, fields: &mut Fields<'_>) {
    field_ui(ui, "Timer", |ui| {
        count_ui(ui, "Moves on the timer", &mut element.every, 1);
        ui.weak(if element.every == 1 { "move" } else { "moves" });
        if !element.large {
            ui.checkbox(&mut element.as_one, "Shared by all")
                .on_hover_text("They have one timer, and act once between them.");
        }
    });
    field_ui(ui, "Restarted by", |ui| {
        let mut choices = vec![(Reset::Nothing, "Nothing"), (Reset::HitOn(element.name), "A hit on any")];
        if !element.as_one {
            choices.insert(1, (Reset::OwnHit, "A hit on it"));
        }
        variant_ui(ui, "What restarts the timer", &mut element.reset_by, &choices);
        if let Reset::HitOn(name) = &mut element.reset_by {
            let names = fields.names_and_groups(|_| true);
            fields.name_ui(ui, "Whose hit restarts the timer", name, &names);
        }
    });
    for field in ["every", "as_one", "reset_by"] {
        fields.flaws_ui(ui, Some(element.name), field, None);
    }
}

/// An effect's name, and what it does.
const fn effect_words(kind: EffectKind) -> (&'static str, &'static str) {
    match kind {
        EffectKind::Blast => ("Blast cells", "Hits cells, as a special does."),
        EffectKind::Fly => ("Fly to a goal", "Hits cells that serve a goal, once all other blasts are done."),
        EffectKind::Damage => {
            ("Damage an element", "Takes layers off one element, whatever hurts or covers it.")
        }
        EffectKind::Convert => {
            ("Convert pieces", "Turns plain pieces into specials or other pieces of their colour.")
        }
        EffectKind::Put => ("Put things", "Puts things on the board. What they replace is not scored."),
        EffectKind::Recolor => ("Recolour", "Changes the colour of plain pieces, or its own."),
        EffectKind::Move => ("Move itself", "Changes places with what is on another cell."),
        EffectKind::Heal => ("Regain layers", "Gains layers, up to its usual number."),
        EffectKind::Credit => ("Count toward a goal", "Counts for an element that need not be on the board."),
        EffectKind::AddMoves => ("Give or take moves", "Under a time limit, these are seconds."),
        EffectKind::RaiseLiquid => ("Raise or lower the liquid", "Things fall upward in the liquid."),
        EffectKind::Lose => ("Lose the level", "The level is lost, unless this cascade wins it."),
    }
}

/// Draws a list of effects under a title, with a menu to add one.
pub(super) fn list_ui(
    ui: &mut Ui,
    title: &str,
    effects: &mut Vec<Effect>,
    owner: Owner<'_>,
    fields: &mut Fields<'_>,
) {
    let mut added = None;
    ui.horizontal(|ui| {
        let heading =
            ui.label(if effects.is_empty() { RichText::new(title).weak() } else { RichText::new(title) });
        ui.add_space((156.0 - heading.rect.width()).max(0.0));
        let button = Button::new((theme::icon(Icon::Plus), "Add an effect"));
        let button = ui.add_enabled(effects.len() < Rules::MAX_LIST, button);
        Popup::menu(&button.accessible_name(format!("{title}: add an effect"))).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for kind in EffectKind::ALL {
                let (name, help) = effect_words(kind);
                if let Some(effect) = owner.usual(kind, &fields.level.rules)
                    && ui.button(name).on_hover_text(help).clicked()
                {
                    added = Some(effect);
                }
            }
        });
    });
    let mut change = None;
    for (index, effect) in effects.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            entry_ui(ui, false, |ui| {
                let (name, help) = effect_words(EffectKind::of(effect));
                ui.horizontal(|ui| {
                    ui.label(RichText::new(name).color(theme::colors(ui).accent)).on_hover_text(help);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        change = ListChange::ui(ui, &format!("effect {}", index + 1), index).or(change);
                    });
                });
                effect_ui(ui, effect, owner, fields);
                if let Owner::Element(element, trigger) = owner {
                    fields.flaws_ui(ui, Some(element.name), trigger.field(), Some(index));
                }
            });
        });
    }
    if let Some(change) = change {
        change.apply(effects);
    }
    effects.extend(added);
}

fn effect_ui(ui: &mut Ui, effect: &mut Effect, owner: Owner<'_>, fields: &mut Fields<'_>) {
    match effect {
        Effect::Blast { area, count, splash } => {
            zone_ui(ui, area, owner, fields);
            field_ui(ui, "How many", |ui| {
                some_or_all_ui(ui, count);
                ui.checkbox(splash, "Splash")
                    .on_hover_text("The pieces that it hits hurt what is beside them, as a match does.");
            });
        }
        Effect::Fly { count, carry } => field_ui(ui, "Flights", |ui| {
            count_ui(ui, "Flights", count, 1);
            if matches!(owner, Owner::Combination) {
                ui.checkbox(carry, "Carry the second special");
            }
        }),
        Effect::Damage { target, area, all } => {
            field_ui(ui, "What", |ui| {
                let names = fields.names_and_groups(|_| true);
                fields.name_ui(ui, "What it damages", target, &names);
                ui.checkbox(all, "Take all its layers");
            });
            zone_ui(ui, area, owner, fields);
        }
        Effect::Convert { area, into } => {
            field_ui(ui, "Into", |ui| converted_ui(ui, into, fields));
            zone_ui(ui, area, owner, fields);
        }
        Effect::Put { things, weights, area, onto, count, only_needed } => {
            things_ui(ui, things, weights, fields);
            let was_here = *area == Zone::Here;
            zone_ui(ui, area, owner, fields);
            if *area == Zone::Here && !was_here {
                *onto = Onto::Free;
                *count = 0;
            }
            onto_ui(ui, onto, fields);
            field_ui(ui, "How many", |ui| {
                some_or_all_ui(ui, count);
                ui.checkbox(only_needed, "Only while a goal needs more");
            });
        }
        Effect::Recolor { area, to } => {
            zone_ui(ui, area, owner, fields);
            field_ui(ui, "To", |ui| {
                let mut choices = vec![
                    (NewColor::Next, "The next colour"),
                    (NewColor::Random, "A random colour"),
                    (NewColor::Fixed(Color::Red), "This colour"),
                ];
                if *to == NewColor::Own || owner.has_color() {
                    choices.push((NewColor::Own, "Its own colour"));
                }
                variant_ui(ui, "New colour", to, &choices);
                if let NewColor::Fixed(own) = to {
                    *own = fields.colors_ui(ui, |color| color == *own).unwrap_or(*own);
                }
            });
        }
        Effect::Move { area, onto } => {
            zone_ui(ui, area, owner, fields);
            onto_ui(ui, onto, fields);
        }
        Effect::Heal { layers } => {
            field_ui(ui, "Layers", |ui| zero_or_count_ui(ui, "Layers regained", layers, ["All", "Only"]))
        }
        Effect::Credit { target, count } => field_ui(ui, "It counts as", |ui| {
            count_ui(ui, "How many it counts as", count, 1);
            let names = fields.element_names(|_| true);
            fields.name_ui(ui, "What it counts as", target, &names);
        }),
        Effect::AddMoves { amount } => field_ui(ui, "Moves", |ui| {
            ui.add(number_field(amount, i8::MIN..=i8::MAX).speed(0.05)).accessible_name("Moves given");
            ui.weak("Below 0 it takes them.");
        }),
        Effect::RaiseLiquid { rows } => field_ui(ui, "Rows", |ui| {
            let most = MAX_SIDE.cast_signed();
            ui.add(number_field(rows, -most..=most).speed(0.05)).accessible_name("Rows raised");
            ui.weak("Below 0 it lowers it.");
        }),
        Effect::Lose { at } => field_ui(ui, "If it is", |ui| {
            let places = [
                (Place::Anywhere, "Anywhere"),
                (Place::Spawner, "On a spawner"),
                (Place::Exit, "On an exit"),
            ];
            menu_ui(ui, "Where it loses", at, &places);
        }),
    }
}

/// Draws a choice between 0, which means all, and a number. `words` names the two.
fn zero_or_count_ui(ui: &mut Ui, label: &str, count: &mut u8, words: [&str; 2]) {
    let some = (*count).max(1);
    menu_ui(ui, &format!("{label}: all or some"), count, &[(0, words[0]), (some, words[1])]);
    if *count > 0 {
        count_ui(ui, label, count, 1);
    }
}

fn some_or_all_ui(ui: &mut Ui, count: &mut u8) {
    zero_or_count_ui(ui, "Cells", count, ["Every cell", "At random"]);
}

fn zone_ui(ui: &mut Ui, zone: &mut Zone, owner: Owner<'_>, fields: &mut Fields<'_>) {
    let element = owner.element();
    let is_played = matches!(owner, Owner::Combination) || element.is_some_and(|it| it.role == Role::Special);
    let is_swapped = is_played && fields.level.rules.input == Input::Swap;
    let names = fields.names_and_groups(|_| true);
    let own_name = element.map(|it| it.name).or(names.first().copied());
    let corners = Pattern::from_fn(3, 3, |x, y| (x + y) % 2 == 0);
    let zones = [
        (true, Zone::Here, "Its own cell"),
        (true, Zone::Neighbors, "The cells beside it"),
        (true, Zone::Step(Direction::Down), "The next cell"),
        (true, Zone::Row, "Its row"),
        (true, Zone::Column, "Its column"),
        (true, Zone::Cross(0), "Its row and column"),
        (true, Zone::Diagonals, "Its diagonals"),
        (true, Zone::Square(1), "A square around it"),
        (true, Zone::Diamond(2), "A diamond around it"),
        (true, Zone::Bomb(0), "The rules' bomb shape"),
        (true, Zone::Drawn(corners), "A shape that you draw"),
        (true, Zone::Board, "The whole board"),
        (true, own_name.map_or(Zone::Board, Zone::Element), "Every cell with"),
        (element.is_some(), Zone::Joined, "Its own kind, joined to it"),
        (owner.has_color(), Zone::OwnColor, "The pieces of its colour"),
        (
            true,
            Zone::PartnerColor,
            if is_swapped || matches!(owner, Owner::Combination) {
                "The pieces of its partner's colour"
            } else {
                "The pieces of the commonest colour"
            },
        ),
        (
            is_played,
            Zone::Ahead,
            if is_swapped { "Ahead of its swap" } else { "The cells that it would fall through" },
        ),
    ];
    let is_own = |other: &Zone| std::mem::discriminant(other) == std::mem::discriminant(zone);
    let zones =
        zones.map(|(applies, zone, text)| (applies && (owner.has_cell() || !zone.needs_cell()), zone, text));
    let choices: Vec<_> =
        zones.into_iter().filter(|it| it.0 || is_own(&it.1)).map(|(_, zone, text)| (zone, text)).collect();
    field_ui(ui, "Where", |ui| {
        variant_ui(ui, "Zone", zone, &choices);
        let reach_ui = |ui: &mut Ui, words: &str, cells: &mut u8, least: u8| {
            ui.weak(words);
            ui.add(number_field(cells, least..=15).speed(0.05)).accessible_name("Reach");
        };
        match zone {
            Zone::Step(way) => {
                let ways = [
                    (Direction::Up, "above"),
                    (Direction::Down, "below"),
                    (Direction::Left, "to the left"),
                    (Direction::Right, "to the right"),
                ];
                menu_ui(ui, "Direction", way, &ways);
            }
            Zone::Cross(wider) | Zone::Bomb(wider) => reach_ui(ui, "wider on each side by", wider, 0),
            Zone::Square(radius) | Zone::Diamond(radius) => reach_ui(ui, "reaching", radius, 1),
            Zone::Element(name) => fields.name_ui(ui, "The zone's element", name, &names),
            _ => {}
        }
    });
    if let Zone::Drawn(pattern) = zone {
        field_ui(ui, "", |ui| pattern_ui(ui, pattern, true));
    }
}

fn onto_ui(ui: &mut Ui, onto: &mut Onto, fields: &mut Fields<'_>) {
    let names = fields.names_and_groups(|_| true);
    field_ui(ui, "Onto", |ui| {
        let mut choices = vec![(Onto::Free, "Any free cell"), (Onto::Plain, "Plain pieces")];
        choices.extend(names.last().map(|&name| (Onto::Element(name), "Cells with")));
        variant_ui(ui, "Onto", onto, &choices);
        if let Onto::Element(name) = onto {
            fields.name_ui(ui, "What it goes onto", name, &names);
        }
    });
}

fn converted_ui(ui: &mut Ui, into: &mut Vec<Name>, fields: &mut Fields<'_>) {
    let names = fields.element_names(is_convertible);
    for (index, name) in into.iter_mut().enumerate() {
        fields.name_ui(ui, &format!("Converts into {}", index + 1), name, &names);
    }
    if into.len() > 1
        && icon_button(ui, Icon::X, "Remove the last", false).on_hover_text("Remove the last").clicked()
    {
        into.pop();
    }
    let more =
        icon_button(ui, Icon::Plus, "Alternate with another", false).on_hover_text("Alternate with another");
    into.extend(fields.names_popup_ui(&more, &names));
}

/// Draws what `Put` chooses from, a thing to a row.
fn things_ui(ui: &mut Ui, things: &mut Vec<Thing>, weights: &mut Vec<u16>, fields: &mut Fields<'_>) {
    let names = fields.element_names(|_| true);
    let count = things.len();
    let mut shares: Vec<u16> = (0..count).map(|index| weights.get(index).copied().unwrap_or(1)).collect();
    let before = (things.clone(), shares.clone());
    let mut removed = None;
    let mut added = None;
    for (index, (thing, share)) in things.iter_mut().zip(&mut shares).enumerate() {
        let label = format!("Thing {}", index + 1);
        ui.push_id(index, |ui| {
            field_ui(ui, if index == 0 { "What" } else { "or" }, |ui| {
                thing_ui(ui, &label, thing, &names, fields);
                if count > 1 {
                    ui.add(number_field(share, 0..=1000).prefix("share "))
                        .accessible_name(format!("{label}: share"));
                    if icon_button(ui, Icon::X, &format!("Remove {label}"), false).clicked() {
                        removed = Some(index);
                    }
                }
                if index + 1 == count {
                    let help = "Add another thing to draw from";
                    added = fields.names_popup_ui(
                        &icon_button(ui, Icon::Plus, help, false).on_hover_text(help),
                        &names,
                    );
                }
            });
        });
    }
    if let Some(index) = removed {
        things.remove(index);
        shares.remove(index);
    }
    if let Some(name) = added {
        things.push(Item::new(name).into());
        shares.push(1);
    }
    if (&*things, &shares) != (&before.0, &before.1) {
        let is_even = things.len() == 1 || shares.iter().all(|&share| share == 1);
        *weights = if is_even { Vec::new() } else { shares };
    }
}

/// Draws one thing's element, and what it may have of its own: layers, a colour, a timer.
fn thing_ui(ui: &mut Ui, label: &str, thing: &mut Thing, names: &[Name], fields: &mut Fields<'_>) {
    let Some(before) = thing.item() else {
        let button = ui.button("Nothing: the cell is emptied").accessible_name(label);
        *thing = fields.names_popup_ui(&button, names).map_or(*thing, |name| Item::new(name).into());
        return;
    };
    let mut item = before;
    fields.name_ui(ui, label, &mut item.element, names);
    if item.element != before.element {
        item = Item::new(item.element);
    }
    let element = fields.level.element(item.element).unwrap_or_else(|| Element::new(item.element).into());
    let own_ui = |ui: &mut Ui, prefix: &str, shown: u8, most: u8| {
        let mut value = shown;
        ui.add(number_field(&mut value, 1..=most).speed(0.05).prefix(prefix))
            .accessible_name(format!("{label}: {}", prefix.trim()));
        Some(value).filter(|&value| value != shown)
    };
    if element.most_layers() > 1 && !matches!(element.color, ColorRule::Each(_)) {
        let layers = element.complete(item).layer_count();
        item.layers = own_ui(ui, "layers ", layers, element.most_layers()).unwrap_or(item.layers);
    }
    if element.has_own_timer() && element.every > 1 {
        item.timer = own_ui(ui, "timer ", item.timer.unwrap_or(element.every), u8::MAX).or(item.timer);
    }
    if has_one_color(&element) {
        let usual = if element.color == ColorRule::Optional { "no colour" } else { "usual colour" };
        let mut choices = vec![(ItemColor::None, usual), (ItemColor::Random, "any colour")];
        choices.extend(Color::ALL.map(|color| (ItemColor::Of(color), color.name())));
        menu_ui(ui, &format!("{label}: colour"), &mut item.color, &choices);
    }
    let help = "Empty the cell instead";
    if icon_button(ui, Icon::Eraser, &format!("{label}: empty the cell"), false).on_hover_text(help).clicked()
    {
        *thing = Thing::Empty;
    } else if item != before {
        *thing = item.into();
    }
}
