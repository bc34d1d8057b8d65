//! The controls that the mechanic editor's forms share.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Color, Element, Level, Name, Pattern, RuleFlaw};
use cluefall_session::match3::ElementKind;
use egui::{
    Align, Align2, Atom, Button, FontId, Frame, IdSalt, Layout, Popup, Rect, Response, RichText, ScrollArea,
    Ui, Vec2, vec2,
};
use lucide_icons::Icon;

use crate::match3::mechanics;
use crate::match3::render::sprites::paint_icon;
use crate::style::textures::Textures;
use crate::style::theme::{self, RADIUS, colors};
use crate::widgets::format::capitalized;
use crate::widgets::{card, icon_button, number_field};

const TITLE_WIDTH: f32 = 84.0;

/// What a form needs besides the value that it edits.
pub(super) struct Fields<'a> {
    /// The level, with the rules as the form shows them.
    pub level: &'a Level,
    pub flaws: &'a [RuleFlaw],
    pub textures: &'a mut Textures,
}

impl Fields<'_> {
    /// The names of the rules' elements that `accepts` picks.
    pub(super) fn element_names(&self, accepts: impl Fn(&Element) -> bool) -> Vec<Name> {
        self.level.rules.elements.iter().filter(|it| accepts(it)).map(|it| it.name).collect()
    }

    /// The same, after the names of their groups.
    pub(super) fn names_and_groups(&self, accepts: impl Fn(&Element) -> bool) -> Vec<Name> {
        let rules = &self.level.rules;
        let groups =
            rules.elements.iter().filter(|it| accepts(it)).flat_map(|it| it.counts_as.iter().copied());
        let mut names: Vec<Name> = groups.filter(|&name| rules.element(name).is_none()).collect();
        names.sort();
        names.dedup();
        names.extend(self.element_names(accepts));
        names
    }

    /// What the palette calls an element.
    pub(super) fn title(&self, name: Name) -> String {
        mechanics::title_of(&self.textures.config, self.level, name)
    }

    fn choice_title(&self, name: Name) -> String {
        let title = self.title(name);
        if self.level.element(name).is_some() { title } else { format!("any {title}") }
    }

    /// Draws a button with an element's picture and title, which opens a list of `choices`.
    pub(super) fn name_ui(&mut self, ui: &mut Ui, label: &str, name: &mut Name, choices: &[Name]) {
        let arrow = theme::icon(Icon::ChevronDown).size(12.0);
        let button = Button::new((
            Atom::custom(IdSalt::new(label), Vec2::splat(16.0)),
            self.choice_title(*name),
            arrow,
        ));
        let button = ui.add(button).accessible_name(label);
        let place = Rect::from_center_size(button.rect.left_center() + vec2(15.0, 0.0), Vec2::splat(20.0));
        paint_icon(ui, self.textures, Sprite::named(self.level, *name), place, 1.0);
        *name = self.names_popup_ui(&button, choices).unwrap_or(*name);
    }

    /// Draws the list of elements that a button opens, and returns the one that is chosen.
    pub(super) fn names_popup_ui(&mut self, button: &Response, choices: &[Name]) -> Option<Name> {
        let mut chosen = None;
        let columns = choices.len().div_ceil(9).clamp(1, 4);
        Popup::menu(button).show(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(1.0);
            ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
                for row in choices.chunks(columns) {
                    ui.horizontal(|ui| {
                        for &name in row {
                            let title = self.choice_title(name);
                            let entry = card(ui, vec2(136.0, 28.0), &format!("Choose {title}"), false);
                            let left = entry.rect.left_center();
                            let place = Rect::from_center_size(left + vec2(15.0, 0.0), Vec2::splat(22.0));
                            paint_icon(ui, self.textures, Sprite::named(self.level, name), place, 1.0);
                            let font = FontId::proportional(14.0);
                            let painter = ui.painter_at(entry.rect);
                            painter.text(
                                left + vec2(31.0, 0.0),
                                Align2::LEFT_CENTER,
                                title,
                                font,
                                colors(ui).text,
                            );
                            chosen = entry.clicked().then_some(name).or(chosen);
                        }
                    });
                }
            });
        });
        chosen
    }

    /// Draws a gem for each colour, and returns the one that is clicked.
    pub(super) fn colors_ui(&mut self, ui: &mut Ui, is_chosen: impl Fn(Color) -> bool) -> Option<Color> {
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
        let mut clicked = None;
        for color in Color::ALL {
            let gem = card(ui, Vec2::splat(26.0), &capitalized(color.name()), is_chosen(color));
            paint_icon(ui, self.textures, Sprite::piece(color), gem.rect.shrink(3.0), 1.0);
            clicked = gem.on_hover_text(capitalized(color.name())).clicked().then_some(color).or(clicked);
        }
        ui.spacing_mut().item_spacing.x = gap;
        clicked
    }

    /// Draws the flaws of a field: of an element or else of the rules, and of one entry or else of the whole field.
    pub(super) fn flaws_ui(&self, ui: &mut Ui, element: Option<Name>, field: &str, entry: Option<usize>) {
        for flaw in
            self.flaws.iter().filter(|it| it.element == element && it.field == field && it.entry == entry)
        {
            ui.colored_label(colors(ui).bad, capitalized(&plain_words(flaw)) + ".");
        }
    }
}

/// A flaw's message in the words of the form, where it has those of a Rules file.
pub(super) fn plain_words(flaw: &RuleFlaw) -> String {
    const WORDS: [(&str, &str); 13] = [
        ("it has no `effects`", "it has no effect"),
        ("`on_hit`", "“When it is hit”"),
        ("`on_timer` without `as_one`", "a timer that is not shared"),
        ("does not have `role: Special`", "is not one"),
        ("`Recolor` of `Here`", "recolouring itself"),
        ("`Move`", "moving"),
        ("`Heal`", "regaining layers"),
        ("`Convert`", "converting"),
        ("one `Put`", "one effect"),
        (
            "`weights` needs a number for each thing, and one above 0",
            "one of the things needs a share above 0",
        ),
        ("`Each`", "a layer of each colour"),
        ("write `role: Piece`", "choose Piece"),
        ("for one slot", "covers, or all underlays, or all neither"),
    ];
    let prefix = flaw.element.map(|name| format!("`{name}`: ")).unwrap_or_default();
    let message = flaw.message.strip_prefix(&prefix).unwrap_or(&flaw.message);
    WORDS.iter().fold(message.to_owned(), |text, (old, new)| text.replace(old, new)).replace('`', "")
}

/// A kind's name, and what it means.
pub(crate) const fn kind_words(kind: ElementKind) -> (&'static str, &'static str) {
    match kind {
        ElementKind::Blocker => ("Blocker", "It stands in a cell, and takes the hits on it."),
        ElementKind::Cover => ("Cover", "It lies over what stands in a cell, and takes every hit there."),
        ElementKind::Underlay => {
            ("Underlay", "It lies under what stands in a cell, and is hit through pieces.")
        }
        ElementKind::Piece => {
            ("Piece", "It scores as a piece and counts for its colour. Shuffles and effects leave it alone.")
        }
        ElementKind::Plain => {
            ("Plain piece", "An ordinary piece, which shuffles, the hazard and effects may take.")
        }
        ElementKind::Special => ("Special", "A piece that a move can fire, alone or in a combination."),
        ElementKind::Deliverable => {
            ("Deliverable", "It is delivered when it reaches an exit or, if it walks, the end of its route.")
        }
    }
}

/// Draws a title, and beside it controls that wrap.
pub(super) fn field_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(TITLE_WIDTH, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(TITLE_WIDTH, 24.0));
            ui.label(RichText::new(title).weak());
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(9.0, 3.0);
            ui.horizontal_wrapped(contents);
        });
    });
}

/// Draws a frame around one entry of a list.
pub(super) fn entry_ui(ui: &mut Ui, is_chosen: bool, contents: impl FnOnce(&mut Ui)) {
    let edge = if is_chosen { colors(ui).accent } else { colors(ui).line };
    Frame::new().stroke((1.0, edge)).corner_radius(RADIUS).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width() - 6.0);
        contents(ui);
    });
}

/// Draws a drop-down list that wraps as a button does.
pub(super) fn menu_ui<T: PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut T, choices: &[(T, &str)]) {
    let shown = choices.iter().find(|(choice, _)| choice == value).map_or("choose", |(_, text)| text);
    let button =
        ui.add(Button::new((shown, theme::icon(Icon::ChevronDown).size(12.0)))).accessible_name(label);
    Popup::menu(&button).show(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &(choice, text) in choices {
            ui.selectable_value(value, choice, text);
        }
    });
}

/// As [`menu_ui`], for an enum whose variants have data. Choosing the variant that it has already keeps its data.
pub(super) fn variant_ui<T: PartialEq + Copy>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    choices: &[(T, &str)],
) {
    let own = *value;
    let with_own = |&(choice, text)| {
        (if std::mem::discriminant(&choice) == std::mem::discriminant(&own) { own } else { choice }, text)
    };
    menu_ui(ui, label, value, &choices.iter().map(with_own).collect::<Vec<_>>());
}

pub(super) fn count_ui(ui: &mut Ui, label: &str, count: &mut u8, least: u8) {
    ui.add(number_field(count, least..=u8::MAX).speed(0.05)).accessible_name(label);
}

/// A change to the order or the length of a list.
#[derive(Clone, Copy)]
pub(super) enum ListChange {
    Raise(usize),
    Remove(usize),
}

impl ListChange {
    /// Draws an entry's buttons, from the right.
    pub(super) fn ui(ui: &mut Ui, label: &str, index: usize) -> Option<Self> {
        let mut is_clicked =
            |icon, name: String| icon_button(ui, icon, &name, false).on_hover_text(name).clicked();
        let is_removed = is_clicked(Icon::X, format!("Remove {label}"));
        let is_raised = index > 0 && is_clicked(Icon::ArrowUp, format!("Move {label} up"));
        is_removed.then_some(Self::Remove(index)).or(is_raised.then_some(Self::Raise(index)))
    }

    /// Changes a list, and returns the index of the entry that is now of interest.
    pub(super) fn apply<T>(self, list: &mut Vec<T>) -> usize {
        match self {
            Self::Raise(index) => {
                list.swap(index - 1, index);
                index - 1
            }
            Self::Remove(index) => {
                list.remove(index);
                index.min(list.len().saturating_sub(1))
            }
        }
    }
}

/// Draws a grid on which to draw a pattern. With `has_middle`, its middle cell stands for the thing itself.
pub(super) fn pattern_ui(ui: &mut Ui, pattern: &mut Pattern, has_middle: bool) {
    const SIDE: i32 = Pattern::MAX_SIDE as i32;
    let margin = |side: u8| if has_middle { (SIDE - i32::from(side)) / 2 } else { 0 };
    let (left, top) = (margin(pattern.width()), margin(pattern.height()));
    let before = *pattern;
    let is_drawn = |x, y| before.contains(x - left, y - top);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        ui.spacing_mut().interact_size.y = 0.0;
        for y in 0..SIDE {
            ui.horizontal(|ui| {
                for x in 0..SIDE {
                    let cell = card(
                        ui,
                        Vec2::splat(20.0),
                        &format!("Column {}, row {}", x + 1, y + 1),
                        is_drawn(x, y),
                    );
                    let idle = if cell.hovered() || cell.has_focus() {
                        colors(ui).trough
                    } else {
                        colors(ui).control
                    };
                    ui.painter().rect_filled(
                        cell.rect,
                        3,
                        if is_drawn(x, y) { colors(ui).accent } else { idle },
                    );
                    if has_middle && (x, y) == (SIDE / 2, SIDE / 2) {
                        ui.painter().circle(
                            cell.rect.center(),
                            4.0,
                            colors(ui).text,
                            (1.0, colors(ui).panel),
                        );
                    }
                    if cell.clicked() {
                        *pattern = trimmed(
                            |at_x, at_y| is_drawn(at_x, at_y) != ((at_x, at_y) == (x, y)),
                            has_middle,
                        );
                    }
                }
            });
        }
    });
}

/// The pattern of a full grid, without the blank rows and columns that it can do without.
fn trimmed(is_drawn: impl Fn(i32, i32) -> bool, has_middle: bool) -> Pattern {
    let whole = Pattern::from_fn(Pattern::MAX_SIDE, Pattern::MAX_SIDE, &is_drawn);
    let middle = i32::from(Pattern::MAX_SIDE / 2);
    let span = |along: fn((i32, i32)) -> i32| {
        let places = whole.cells().map(along);
        if has_middle {
            let reach = places.map(|at| (at - middle).abs()).max().unwrap_or(0);
            (middle - reach, 2 * reach as u8 + 1)
        } else {
            (0, places.max().unwrap_or(0) as u8 + 1)
        }
    };
    let ((left, width), (top, height)) = (span(|cell| cell.0), span(|cell| cell.1));
    Pattern::from_fn(width, height, |x, y| is_drawn(x + left, y + top))
}
