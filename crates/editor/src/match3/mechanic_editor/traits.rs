//! The fields for what an element is, and what hurts it. Each shows only where it applies.

use cluefall_core::match3::{Color, ColorRule, ColorSet, Element, Hit, Input, Name, Role, Slot};
use cluefall_session::match3::ElementKind;
use egui::{Button, Checkbox, TextEdit, Ui};
use lucide_icons::Icon;

use super::fields::{Fields, count_ui, field_ui, kind_words, variant_ui};
use crate::style::theme::{self, colors};
use crate::widgets::format::capitalized;
use crate::widgets::section_ui;

pub(super) fn ui(ui: &mut Ui, element: &mut Element, fields: &mut Fields<'_>) {
    let name = Some(element.name);
    let flaws_ui = |ui: &mut Ui, fields: &Fields<'_>, of: &[&str]| {
        of.iter().for_each(|field| fields.flaws_ui(ui, name, field, None));
    };
    let kind = ElementKind::of(element);
    section_ui(ui, "What it is");
    field_ui(ui, "Kind", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for other in ElementKind::ALL {
            let (title, help) = kind_words(other);
            if ui.add(Button::new(title).selected(other == kind)).on_hover_text(help).clicked()
                && other != kind
            {
                other.apply(element);
            }
        }
    });
    flaws_ui(ui, fields, &["name", "role", "slot"]);
    if kind != ElementKind::Plain {
        abilities_ui(ui, element, fields.level.rules.input);
    }
    flaws_ui(ui, fields, &["large", "walks"]);
    field_ui(ui, "Colour", |ui| color_ui(ui, element, fields));
    flaws_ui(ui, fields, &["color"]);
    if element.color == ColorRule::Itself {
        field_ui(ui, "A match", |ui| merging_ui(ui, element, fields));
        flaws_ui(ui, fields, &["merges_into"]);
    }
    if !matches!(kind, ElementKind::Plain | ElementKind::Special)
        && !matches!(element.color, ColorRule::Each(_))
    {
        field_ui(ui, "Layers", |ui| layers_ui(ui, element));
    }
    flaws_ui(ui, fields, &["layers"]);
    if kind != ElementKind::Plain {
        field_ui(ui, "Hurt by", |ui| hits_ui(ui, element));
    }
    flaws_ui(ui, fields, &["hurt_by"]);
}

fn abilities_ui(ui: &mut Ui, element: &mut Element, input: Input) {
    let is_cover = element.slot == Slot::Over;
    if element.slot != Slot::Under && (is_cover || !element.large) {
        field_ui(ui, if is_cover { "Lets a piece" } else { "It can" }, |ui| {
            if element.role == Role::Deliverable {
                ui.checkbox(&mut element.walks, "Walk along a route").on_hover_text(
                    "It steps on as the cells ahead of it are cleared, and is delivered at the end.",
                );
            }
            if !element.large && !element.walks {
                ui.checkbox(&mut element.falls, "Fall");
                ui.checkbox(&mut element.swaps, "Be swapped");
            }
            ui.checkbox(&mut element.matches, "Match");
            let may_lack_match = !element.matches || element.color == ColorRule::Optional;
            if element.role == Role::Special && may_lack_match && input == Input::Swap {
                ui.checkbox(&mut element.taps, "Be tapped")
                    .on_hover_text("Where the rules let a tap fire a special.");
            }
        });
    }
    field_ui(ui, "It also", |ui| {
        if element.role == Role::Obstacle {
            ui.checkbox(&mut element.large, "Is large")
                .on_hover_text("It covers a rectangle, has one set of layers, and never moves.");
        }
        ui.checkbox(&mut element.stops_lines, "Stops line blasts")
            .on_hover_text("A blast along a row, a column or a diagonal hits it, and nothing beyond.");
    });
}

fn color_ui(ui: &mut Ui, element: &mut Element, fields: &mut Fields<'_>) {
    let matches = element.matches && element.slot == Slot::Middle;
    let is_plain = element.role == Role::Plain;
    let pair = ColorSet::from_iter([Color::Red, Color::Blue]);
    let choices = [
        (!matches, ColorRule::None, "None"),
        (!is_plain, ColorRule::Optional, "Only if it is given one"),
        (true, ColorRule::Random, "A random one"),
        (true, ColorRule::Fixed(Color::Red), "This one"),
        (!matches && element.role == Role::Obstacle, ColorRule::Each(pair), "A layer of each of these"),
        (matches && !is_plain, ColorRule::Wild, "Wild: it matches any"),
        (matches && !is_plain, ColorRule::Itself, "None: it matches its own kind"),
    ];
    let choices: Vec<_> = choices.into_iter().filter(|it| it.0).map(|(_, rule, text)| (rule, text)).collect();
    variant_ui(ui, "Colour rule", &mut element.color, &choices);
    match &mut element.color {
        ColorRule::Fixed(own) => *own = fields.colors_ui(ui, |color| color == *own).unwrap_or(*own),
        ColorRule::Each(own) => match fields.colors_ui(ui, |color| own.contains(color)) {
            Some(color) if !own.contains(color) => own.insert(color),
            Some(color) if own.len() > 1 => own.remove(color),
            _ => {}
        },
        _ => {}
    }
}

fn merging_ui(ui: &mut Ui, element: &mut Element, fields: &mut Fields<'_>) {
    let choices = fields.element_names(|it| it.slot == Slot::Middle);
    let mut merges = element.merges_into.is_some();
    if ui.checkbox(&mut merges, "Merges into").changed() {
        element.merges_into = choices.first().copied().filter(|_| merges);
    }
    if let Some(name) = &mut element.merges_into {
        fields.name_ui(ui, "What it merges into", name, &choices);
    }
}

fn layers_ui(ui: &mut Ui, element: &mut Element) {
    count_ui(ui, "Layers", &mut element.layers, 1);
    ui.weak("and a level may paint up to");
    let mut most = element.most_layers();
    count_ui(ui, "Most layers", &mut most, element.layers);
    if most != element.most_layers() {
        element.max_layers = if most > element.layers { most } else { 1 };
    }
}

fn hits_ui(ui: &mut Ui, element: &mut Element) {
    let is_middle = element.slot == Slot::Middle;
    let has_color = element.color.allows_color();
    for hit in Hit::ALL {
        let (applies, label, help) = match hit {
            Hit::Match if is_middle => (element.matches, "Being matched", "What matches must be hurt by it."),
            Hit::Match => (true, "A match on its cell", "The piece in its cell is in a match."),
            Hit::Splash => (true, "A match beside it", "A match on a cell that shares a side with it."),
            Hit::OwnSplash => {
                (has_color, "A match of its colour beside it", "Any match does, if it has no colour.")
            }
            Hit::Blast => (true, "A blast", "The blast of a special, or of any effect."),
            Hit::Collected => {
                (true, "Each piece collected", "Anywhere on the board, and of its colour if it has one.")
            }
            Hit::NextWave => (true, "The next wave", "It goes off by itself, once things have fallen."),
        };
        let mut is_hurt = element.is_hurt_by(hit);
        if !applies && !is_hurt {
            continue;
        }
        let is_needed = hit == Hit::Match && element.matches;
        if ui.add_enabled(!is_needed, Checkbox::new(&mut is_hurt, label)).on_hover_text(help).changed() {
            element.hurt_by.retain(|&other| other != hit);
            element.hurt_by.extend(is_hurt.then_some(hit));
            element.hurt_by.sort();
        }
    }
}

/// Draws the other names that an element goes by, and a field to add one.
pub(super) fn groups_ui(ui: &mut Ui, element: &mut Element, fields: &Fields<'_>) {
    field_ui(ui, "Counts as", |ui| {
        element.counts_as.retain(|name| {
            let chip = ui.add(Button::new((name.words(), theme::icon(Icon::X).size(12.0))));
            !chip.accessible_name(format!("Stop counting as {name}")).clicked()
        });
        let id = ui.make_persistent_id(("group", element.name));
        let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let field = TextEdit::singleline(&mut typed)
            .hint_text("An element or a group")
            .margin(4)
            .desired_width(170.0);
        let field = ui.add(field).accessible_name("Counts as");
        let help = "A goal, an effect or a combination that has this name means this element too.";
        match typed.split_whitespace().collect::<Vec<_>>().join("_").parse::<Name>() {
            Ok(name) if field.lost_focus() => {
                if !element.is_called(name) {
                    element.counts_as.push(name);
                }
                typed.clear();
            }
            Err(error) if !typed.trim().is_empty() => {
                _ = ui.colored_label(colors(ui).bad, capitalized(&error.to_string()))
            }
            _ => _ = field.on_hover_text(help),
        }
        ui.data_mut(|data| data.insert_temp(id, typed));
    });
    for entry in 0..element.counts_as.len() {
        fields.flaws_ui(ui, Some(element.name), "counts_as", Some(entry));
    }
}
