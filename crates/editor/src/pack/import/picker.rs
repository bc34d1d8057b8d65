//! The popup that gives an id its meaning: a thing, a mechanic of the library, or a new element.

use cluefall_art::match3::Sprite;
use cluefall_core::Direction;
use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{Color, Element, Item, ItemColor, Level, Name, Role, Rules, Thing};
use cluefall_files::game::ElementKey;
use cluefall_files::mapping::SectionKind;
use cluefall_project::game_config::sprite_of;
use cluefall_project::import::{FoundId, ImportDraft};
use cluefall_project::mapping::{Mark, parse_marks};
use cluefall_session::match3::{ElementKind, read_new_name};
use egui::{Key, RichText, ScrollArea, TextEdit, Ui, Vec2};

use crate::match3::kind_words;
use crate::match3::render::sprites::paint_icon;
use crate::style::textures::Textures;
use crate::style::theme::colors;
use crate::widgets::format::capitalized;
use crate::widgets::{card, number_field, section_ui};

const WIDTH: f32 = 470.0;
const SWATCH: f32 = 30.0;

/// The popup's fields. The colour and the layers stay from one id to the next.
pub(super) struct MeaningPicker {
    color: Option<Color>,
    layers: u8,
    typed: String,
    new_name: String,
    new_kind: ElementKind,
    /// Why the last choice was not taken.
    pub refusal: Option<String>,
}

impl Default for MeaningPicker {
    fn default() -> Self {
        Self {
            color: None,
            layers: 1,
            typed: String::new(),
            new_name: String::new(),
            new_kind: ElementKind::Blocker,
            refusal: None,
        }
    }
}

impl MeaningPicker {
    pub(super) fn reset(&mut self, meaning: Option<&str>) {
        self.typed = meaning.unwrap_or_default().into();
        self.new_name.clear();
        self.refusal = None;
    }

    /// Returns the meaning that was chosen. A mechanic or a new element is in the draft's rules by then.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        id: &FoundId,
        draft: &mut ImportDraft,
        textures: &mut Textures,
    ) -> Option<String> {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing = Vec2::new(3.0, 4.0);
        let level = draft.vocabulary();
        let mut chosen = self.typed_ui(ui, id, &level);
        self.refusal
            .iter()
            .for_each(|cause| _ = ui.label(RichText::new(capitalized(cause)).color(colors(ui).bad)));
        let spelt = |token: String, level: &Level| match &parse_marks(&token, id.kind, level).ok()?[..] {
            [goal @ Mark::Goal(_)] => Some(goal.to_string()),
            _ => Some(token),
        };
        ScrollArea::vertical().max_height(230.0).min_scrolled_height(230.0).show(ui, |ui| {
            let plain = Color::ALL
                .map(Thing::Piece)
                .into_iter()
                .chain([Thing::Random, Thing::Empty, Thing::Hole])
                .map(ElementKey::Thing);
            let marks = [ElementKey::Spawner, ElementKey::Exit, ElementKey::Carpet]
                .into_iter()
                .chain(Direction::ALL.map(ElementKey::Flow));
            let keys = plain.chain(marks).filter_map(|key| Some((key, spelt(key.to_string(), &level)?)));
            let keys: Vec<_> = keys
                .map(|(key, token)| (sprite_of(key, &level), draft.game.name_of(key, &level), token))
                .collect();
            chosen = swatches_ui(ui, keys, textures).or(chosen.take());
            if id.kind == SectionKind::Colors {
                return;
            }
            let element = |element: &Element, level: &Level| {
                let item = self.item_of(element, level);
                let token = spelt(
                    if level.custom_of(item.into()).is_some() {
                        level.token(Item::new(item.element).into())
                    } else {
                        item.to_string()
                    },
                    level,
                )?;
                Some((
                    Sprite::thing(level, item),
                    draft.game.name_of(item.into(), level),
                    (item.element, token),
                ))
            };
            let own: Vec<_> = level
                .elements()
                .iter()
                .filter(|it| it.name != PIECE)
                .filter_map(|it| element(it, &level))
                .collect();
            let mut with_library = level.clone();
            let others: Vec<_> =
                Rules::library().elements.iter().filter(|it| level.element(it.name).is_none()).collect();
            with_library.rules.add_from_library(&Vec::from_iter(others.iter().map(|it| it.name)));
            let library: Vec<_> = others.into_iter().filter_map(|it| element(it, &with_library)).collect();
            self.options_ui(ui, textures);
            chosen = swatches_ui(ui, own, textures).map(|(_, token)| token).or(chosen.take());
            section_ui(ui, "From the library");
            if let Some((name, token)) = swatches_ui(ui, library, textures) {
                draft.blank.rules.add_from_library(&[name]);
                chosen = Some(token);
            }
        });
        if let Some(name) =
            (id.kind != SectionKind::Colors).then(|| self.new_element_ui(ui, &level)).flatten()
        {
            let mut element = Element::new(name);
            self.new_kind.apply(&mut element);
            element.max_layers = element.max_layers.max(self.layers);
            let token = self.item_of(&element, &level).to_string();
            draft.blank.rules.set_element(element);
            chosen = Some(spelt(token.clone(), &draft.vocabulary()).unwrap_or(token));
        }
        chosen
    }

    /// An element's thing with as much of the chosen colour and layers as it can have.
    fn item_of(&self, element: &Element, level: &Level) -> Item {
        let is_special = element.role == Role::Special && level.rules.colored_specials;
        let color =
            self.color.map_or(if is_special { ItemColor::Random } else { ItemColor::None }, ItemColor::Of);
        let plain = Item::new(element.name);
        let layered = plain.with_layers(if self.layers > 1 { self.layers } else { 0 });
        let items = [layered.with_color(color), layered, plain.with_color(color)];
        element.complete(items.into_iter().find(|&item| element.item_flaw(item).is_none()).unwrap_or(plain))
    }

    fn typed_ui(&mut self, ui: &mut Ui, id: &FoundId, level: &Level) -> Option<String> {
        let row = ui.horizontal(|ui| {
            let hint = if id.kind == SectionKind::Goals {
                "Or type: clear jelly"
            } else {
                "Or type tokens: . lock1"
            };
            let field =
                ui.add(TextEdit::singleline(&mut self.typed).hint_text(hint).margin(4).desired_width(170.0));
            let is_entered = field.accessible_name("Meaning").lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter));
            let words = [("Nothing", ""), ("Cell of the board", "cell"), ("Score", "score")];
            let usable = words.into_iter().filter(|(_, word)| parse_marks(word, id.kind, level).is_ok());
            let clicked =
                usable.filter(|(name, _)| ui.button(*name).clicked()).last().map(|(_, word)| word.to_owned());
            clicked.or(is_entered.then(|| self.typed.trim().into()))
        });
        row.inner
    }

    fn options_ui(&mut self, ui: &mut Ui, textures: &mut Textures) {
        section_ui(ui, "Elements of the rules");
        ui.horizontal(|ui| {
            ui.weak("with the colour");
            for color in Color::ALL {
                let swatch =
                    card(ui, Vec2::splat(24.0), &format!("With {}", color.name()), self.color == Some(color));
                paint_icon(ui, textures, Sprite::piece(color), swatch.rect.shrink(3.0), 1.0);
                if swatch.clicked() {
                    self.color = Some(color).filter(|_| self.color != Some(color));
                }
            }
            ui.weak("  layers");
            ui.add(number_field(&mut self.layers, 1..=99)).accessible_name("With layers");
        });
    }

    fn new_element_ui(&mut self, ui: &mut Ui, level: &Level) -> Option<Name> {
        section_ui(ui, "A new element, to define later");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = Vec2::new(5.0, 2.0);
            for kind in ElementKind::ALL {
                let (name, meaning) = kind_words(kind);
                ui.selectable_value(&mut self.new_kind, kind, name).on_hover_text(meaning);
            }
        });
        let row = ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.new_name).hint_text("Its name").margin(4).desired_width(170.0);
            let is_entered = ui.add(field).accessible_name("New element's name").lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter));
            let name = read_new_name(level, PIECE, &self.new_name).ok().filter(|&name| name != PIECE);
            let is_clicked = ui.add_enabled(name.is_some(), egui::Button::new("Add it")).clicked();
            name.filter(|_| is_clicked || is_entered)
        });
        row.inner
    }
}

/// Draws a swatch for each sprite, with its name as a tooltip, and returns the value of the one that was clicked.
fn swatches_ui<T>(ui: &mut Ui, swatches: Vec<(Sprite, String, T)>, textures: &mut Textures) -> Option<T> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for (sprite, name, value) in swatches {
            let swatch = card(ui, Vec2::splat(SWATCH), &format!("Choose {name}"), false);
            paint_icon(ui, textures, sprite, swatch.rect.shrink(3.0), 1.0);
            if swatch.on_hover_text(capitalized(&name)).clicked() {
                chosen = Some(value);
            }
        }
    });
    chosen
}
