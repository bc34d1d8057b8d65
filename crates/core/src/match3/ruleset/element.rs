//! Elements: the definitions of everything that can be on a board.

use serde::{Deserialize, Deserializer, Serialize};

use super::built_in::PIECE;
use super::{Color, ColorSet, Effect, Item, ItemColor, Name, Zone};

/// Where in a cell an element lies. A cell holds at most one thing in each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Slot {
    /// A cover, which takes every hit on its cell.
    Over,
    /// Where pieces and blockers stand.
    Middle,
    /// An underlay, which is hit unless a cover or an obstacle is over it.
    Under,
}

impl Slot {
    /// The slots, from the top down.
    pub const ALL: [Self; 3] = [Self::Over, Self::Middle, Self::Under];
}

/// How the rest of the rules treat an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Role {
    /// An ordinary piece, which shuffles, the hazard and other elements' effects may move or replace.
    Plain,
    /// A piece that those leave alone. Like a plain one, it scores as a piece and counts for its colour.
    Piece,
    /// A piece that fires when it is swapped with another special or, if it cannot match, with anything.
    Special,
    /// A blocker, a cover or an underlay. Each of its layers scores, and hits do not pass through it.
    Obstacle,
    /// A thing that is delivered when it reaches an exit.
    Deliverable,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 5] = [Self::Plain, Self::Piece, Self::Special, Self::Obstacle, Self::Deliverable];

    /// Whether it scores as a piece, and counts for its colour.
    pub const fn is_piece(self) -> bool {
        matches!(self, Self::Plain | Self::Piece | Self::Special)
    }
}

/// The colours that an element can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum ColorRule {
    /// It never has one.
    None,
    /// It has one only where it is painted or earned with one.
    Optional,
    /// It always has one, which is random unless it is painted.
    Random,
    /// It has this one, unless it is painted with another.
    Fixed(Color),
    /// It has one layer of each of these, unless it is painted with others.
    Each(ColorSet),
    /// It has none, and matches with any.
    Wild,
    /// It has none, and matches only with its own element.
    Itself,
}

impl ColorRule {
    /// Whether an item can have a colour.
    pub const fn allows_color(self) -> bool {
        matches!(self, Self::Optional | Self::Random | Self::Fixed(_) | Self::Each(_))
    }
}

/// A way to lose a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Hit {
    /// A match on its cell.
    Match,
    /// A match beside it.
    Splash,
    /// A match of its own colour beside it, or of any if it has none.
    OwnSplash,
    /// A blast over its cell.
    Blast,
    /// Each piece of its own colour, or of any if it has none, that is removed anywhere.
    Collected,
    /// The start of any wave. It starts one itself, once things have fallen.
    NextWave,
}

impl Hit {
    /// Every way.
    pub const ALL: [Self; 6] =
        [Self::Match, Self::Splash, Self::OwnSplash, Self::Blast, Self::Collected, Self::NextWave];
}

/// What sets an element's timer back to `every`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Reset {
    /// Only its own acting.
    Nothing,
    /// Losing a layer.
    OwnHit,
    /// Any of this element losing a layer.
    HitOn(Name),
}

/// When an element's effects happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trigger {
    /// In each wave in which it loses a layer, the last included.
    Hit,
    /// When it loses its last layer.
    Removed,
    /// When it leaves by an exit.
    Delivered,
    /// When its timer runs out, at the end of a turn.
    Timer,
}

impl Trigger {
    /// Every trigger.
    pub const ALL: [Self; 4] = [Self::Hit, Self::Removed, Self::Delivered, Self::Timer];

    /// The field of an element that holds its effects.
    pub const fn field(self) -> &'static str {
        ["on_hit", "on_removed", "on_delivered", "on_timer"][self as usize]
    }
}

/// Reads a field that is present, so that `None` in a file differs from no field at all.
pub(super) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// Declares [`Element`] and [`ElementPatch`] from one list of traits and their defaults.
macro_rules! element_traits {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $default:expr,)+) => {
        /// The definition of something that can be on a board. Its fields are those of a Rules file.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Element {
            /// The name by which levels, goals and effects know it.
            pub name: Name,
            /// The element that its traits started from. Play does not depend on it.
            pub extends: Option<Name>,
            $($(#[$doc])* pub $field: $type,)+
        }

        /// An entry of a Rules file's `elements`: the traits that differ from those that it starts with.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
        #[serde(rename = "Element", deny_unknown_fields)]
        #[non_exhaustive]
        pub struct ElementPatch {
            /// The element to start from.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pub extends: Option<Name>,
            $(
                $(#[$doc])*
                #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )+
        }

        impl Element {
            /// An element with the default traits: a fixed blocker with one layer, which a splash or a blast removes.
            pub fn new(name: Name) -> Self {
                Self { name, extends: None, $($field: $default,)+ }
            }
        }

        impl ElementPatch {
            /// The traits in which `changed` differs from `start`.
            pub fn between(start: &Element, changed: &Element) -> Self {
                Self {
                    extends: None,
                    $($field: (start.$field != changed.$field).then(|| Clone::clone(&changed.$field)),)+
                }
            }

            /// Returns `element` with this patch's traits.
            pub fn applied_to(&self, mut element: Element) -> Element {
                $(if let Some(value) = &self.$field {
                    element.$field.clone_from(value);
                })+
                element
            }
        }
    };
}

element_traits! {
    /// What people call it; its name if this is empty.
    title: String = String::new(),
    /// What people call several; the regular English plural of its title if this is empty.
    plural: String = String::new(),
    /// Text for people.
    notes: String = String::new(),
    /// The name of the built-in picture that shows it.
    picture: String = String::new(),
    /// A colour for that picture, as `#rrggbb`; empty for the picture's own.
    tint: String = String::new(),
    /// Other names that goals, effects and combinations know it by.
    counts_as: Vec<Name> = Vec::new(),
    /// Where in a cell it lies.
    slot: Slot = Slot::Middle,
    /// How the rest of the rules treat it.
    role: Role = Role::Obstacle,
    /// Whether it covers a rectangle, with one set of layers.
    large: bool = false,
    /// The hits that it takes to remove, unless it is painted with another number.
    layers: u8 = 1,
    /// The most layers that it can be painted with, if that is more than `layers`.
    max_layers: u8 = 1,
    /// The colours that it can have.
    color: ColorRule = ColorRule::None,
    /// Whether it falls. For a cover: whether what it covers falls, and takes it along.
    falls: bool = false,
    /// Whether it can be swapped. For a cover: whether what it covers can, and takes it along.
    swaps: bool = false,
    /// Whether it matches. For a cover: whether what it covers does, and has its timer running.
    matches: bool = false,
    /// For a special that cannot match: whether a tap fires it, where the input is `Swap` and the rules have `tap`.
    taps: bool = true,
    /// For a deliverable: whether it follows a route as the cells ahead of it are cleared, and leaves at its end.
    walks: bool = false,
    /// Whether a row, column or diagonal blast ends at it.
    stops_lines: bool = false,
    /// The ways in which it loses a layer.
    hurt_by: Vec<Hit> = vec![Hit::Splash, Hit::Blast],
    /// For an element that matches only itself: what any group of it earns.
    merges_into: Option<Name> = None,
    /// What it does in each wave in which it loses a layer.
    on_hit: Vec<Effect> = Vec::new(),
    /// What it does when it loses its last layer.
    on_removed: Vec<Effect> = Vec::new(),
    /// What it does when it leaves by an exit.
    on_delivered: Vec<Effect> = Vec::new(),
    /// What it does when its timer runs out.
    on_timer: Vec<Effect> = Vec::new(),
    /// The moves that its timer runs for.
    every: u8 = 1,
    /// What sets its timer back.
    reset_by: Reset = Reset::Nothing,
    /// Whether all of its things share one timer, and act once between them.
    as_one: bool = false,
}

impl Element {
    /// Returns a new element with this one's traits. Where those name this element, they name the new one.
    pub fn extended(&self, name: Name) -> Self {
        let unnamed =
            Self { title: String::new(), plural: String::new(), notes: String::new(), ..self.clone() };
        let mut element = Self { name, extends: Some(self.name), ..unnamed };
        let counts_as = element.counts_as.clone();
        element.replace_name(self.name, name);
        Self { counts_as, ..element }
    }

    /// Its title, or else its name with spaces for underscores.
    pub fn shown_title(&self) -> String {
        if self.title.is_empty() { self.name.words() } else { self.title.clone() }
    }

    /// Its plural, or else the regular English plural of its title.
    pub fn shown_plural(&self) -> String {
        let title = self.shown_title();
        match title.strip_suffix('y') {
            _ if !self.plural.is_empty() => self.plural.clone(),
            Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
            _ if ["s", "x", "z", "ch", "sh"].iter().any(|ending| title.ends_with(ending)) => title + "es",
            _ => title + "s",
        }
    }

    /// Whether a goal, an effect or a combination that says `name` means this element.
    pub fn is_called(&self, name: Name) -> bool {
        self.name == name || self.counts_as.contains(&name)
    }

    /// Whether it loses a layer in this way.
    pub fn is_hurt_by(&self, hit: Hit) -> bool {
        self.hurt_by.contains(&hit)
    }

    /// Whether a player's swap or a fall can move it.
    pub const fn is_movable(&self) -> bool {
        self.falls || self.swaps
    }

    /// The most layers that it can be painted with.
    pub fn most_layers(&self) -> u8 {
        self.layers.max(self.max_layers)
    }

    /// Whether each of its things has a timer of its own.
    pub fn has_own_timer(&self) -> bool {
        !self.on_timer.is_empty() && !self.as_one
    }

    /// Whether its things and another element's all have one timer between them.
    pub fn shares_timer_with(&self, other: &Self) -> bool {
        let timer = |it: &Self| (it.slot, it.every, it.reset_by);
        self.as_one && other.as_one && timer(self) == timer(other) && self.on_timer == other.on_timer
    }

    /// Whether it puts something in its own place when it is hit or removed, so that no reward can stand there.
    pub fn leaves_something(&self) -> bool {
        let mut effects = self.on_hit.iter().chain(&self.on_removed);
        effects.any(|effect| matches!(effect, Effect::Put { area: Zone::Here, .. }))
    }

    /// Whether any of its effects raises or lowers the liquid.
    pub fn raises_liquid(&self) -> bool {
        self.all_effects().any(|effect| matches!(effect, Effect::RaiseLiquid { .. }))
    }

    /// Its effects for a trigger.
    pub fn effects(&self, trigger: Trigger) -> &[Effect] {
        [&self.on_hit, &self.on_removed, &self.on_delivered, &self.on_timer][trigger as usize]
    }

    /// Its effects for a trigger, to change them.
    pub fn effects_mut(&mut self, trigger: Trigger) -> &mut Vec<Effect> {
        match trigger {
            Trigger::Hit => &mut self.on_hit,
            Trigger::Removed => &mut self.on_removed,
            Trigger::Delivered => &mut self.on_delivered,
            Trigger::Timer => &mut self.on_timer,
        }
    }

    /// All of its effects.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        Trigger::ALL.into_iter().flat_map(|trigger| self.effects(trigger))
    }

    /// The other elements and the groups that its behaviour names.
    pub fn names(&self) -> Vec<Name> {
        let mut names: Vec<Name> =
            self.all_effects().flat_map(Effect::names).chain(self.merges_into).collect();
        if let Reset::HitOn(name) = self.reset_by {
            names.push(name);
        }
        names.retain(|&name| name != self.name);
        names
    }

    /// Makes its traits name `new` wherever they name `old`.
    pub fn replace_name(&mut self, old: Name, new: Name) {
        let mut replace = |name: &mut Name| *name = if *name == old { new } else { *name };
        self.counts_as.iter_mut().chain(&mut self.merges_into).for_each(&mut replace);
        if let Reset::HitOn(name) = &mut self.reset_by {
            replace(name);
        }
        for trigger in Trigger::ALL {
            self.effects_mut(trigger).iter_mut().for_each(|effect| effect.for_each_name(&mut replace));
        }
    }

    /// Returns an item of this element as a position has it: with the layers, colour and timer that it leaves unset
    /// filled in. A random colour stays random.
    pub fn complete(&self, item: Item) -> Item {
        let color = match (item.color, self.color) {
            (ItemColor::None, ColorRule::Random) => ItemColor::Random,
            (ItemColor::None, ColorRule::Fixed(color)) => ItemColor::Of(color),
            (ItemColor::None, ColorRule::Each(colors)) => colors.into(),
            (color, _) => color,
        };
        let layers = match item.layers {
            _ if self.most_layers() == 1 || matches!(self.color, ColorRule::Each(_)) => 0,
            0 => self.layers,
            layers => layers,
        };
        let moves = item.timer.unwrap_or(self.every);
        let timer = (self.has_own_timer() && moves.max(self.every) > 1).then_some(moves);
        Item { element: self.name, layers, color, timer }
    }

    /// Returns why this element cannot have such an item, if it cannot.
    pub fn item_flaw(&self, item: Item) -> Option<String> {
        let title = || self.shown_title();
        let has_each = matches!(self.color, ColorRule::Each(_));
        Some(match item {
            Item { layers: 1.., .. } if has_each => {
                format!("the {} has one layer of each of its colours", title())
            }
            Item { layers, .. } if layers > self.most_layers() => {
                format!("the {} has {layers} layers, and may have 1 to {}", title(), self.most_layers())
            }
            Item { color, .. } if color != ItemColor::None && !self.color.allows_color() => {
                format!("a {} never has a colour", title())
            }
            Item { color: ItemColor::Each(_), .. } if !has_each => {
                format!("a {} has only one colour", title())
            }
            Item { color: ItemColor::Random, .. } if has_each => {
                format!("the colours of a {} cannot be random", title())
            }
            Item { timer: Some(_), .. } if !self.has_own_timer() => {
                format!("a {} has no timer of its own", title())
            }
            _ => return None,
        })
    }

    /// An item of this element in plain words, with no article and no layers: "red row line".
    pub fn describe(&self, item: Item) -> String {
        match item.color {
            ItemColor::Of(color) => format!("{} {}", color.name(), self.shown_title()),
            ItemColor::Random if self.name == PIECE || self.color != ColorRule::Random => {
                format!("random {}", self.shown_title())
            }
            ItemColor::None | ItemColor::Random | ItemColor::Each(_) => self.shown_title(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plural_is_regular_english_unless_it_is_given() {
        let plurals = ["torch", "box", "cherry", "key", "sea_urchin"]
            .map(|it| Element::new(Name::new(it)).shown_plural());
        assert_eq!(plurals, ["torches", "boxes", "cherries", "keys", "sea urchins"]);
    }
}
