//! Numbers the elements of one level, and says which bit planes hold what. A level has planes only for what it uses.

use std::ops::Range;
use std::sync::Arc;

use crate::match3::built_in::PIECE;
use crate::match3::{ColorRule, Effect, Element, Hit, Item, ItemColor, Level, Name, Role, Slot, Thing};

/// The number of an element in one level. It is also the index of the plane that says where that element is.
pub(super) type Kind = u8;
/// A bit for each of some kinds.
pub(super) type Kinds = u64;

/// The kind of `piece`, which has no plane: it is wherever something stands that is of no other kind.
pub(super) const PIECE_KIND: Kind = Level::MAX_ELEMENTS as Kind - 1;

/// Lists the kinds of a set, lowest first.
#[inline(always)]
pub(super) fn each_kind(mut kinds: Kinds) -> impl Iterator<Item = Kind> {
    std::iter::from_fn(move || {
        let kind = (kinds != 0).then_some(kinds.trailing_zeros() as Kind)?;
        kinds &= kinds - 1;
        Some(kind)
    })
}

/// The kinds that a name means, which are all in one slot. Unlike other sets of kinds it may have [`PIECE_KIND`].
#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub(super) slot: Slot,
    pub(super) kinds: Kinds,
}

impl Selection {
    pub(super) const NONE: Self = Self { slot: Slot::Middle, kinds: 0 };
}

/// Consecutive planes. Most hold a number for each cell, lowest bit first.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes {
    start: u16,
    end: u16,
}

impl Planes {
    #[inline(always)]
    pub(super) const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub(super) const fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// An item as the engine puts it on the board.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) slot: Slot,
    pub(super) kind: Kind,
    /// Its layers after the first.
    pub(super) spare: u8,
    pub(super) timer: u8,
    /// `Each` for any element with a layer of each colour, even if only one is left.
    pub(super) color: ItemColor,
}

impl Placed {
    pub(super) const RANDOM_PIECE: Self =
        Self { slot: Slot::Middle, kind: PIECE_KIND, spare: 0, timer: 0, color: ItemColor::Random };
}

/// The most that the items of one kind ever have.
#[derive(Clone, Copy, Default)]
struct Extent {
    spare: u8,
    timer: u8,
    has_color: bool,
}

/// The kinds and the planes of one slot.
#[derive(Clone, Default)]
pub(super) struct SlotLayout {
    pub(super) kinds: Kinds,
    /// The kinds that each [`Hit`] hurts.
    pub(super) hurt_by: [Kinds; Hit::ALL.len()],
    pub(super) large: Kinds,
    /// The kinds that ever have one colour.
    pub(super) colored: Kinds,
    /// The kinds that have a layer of each of several colours.
    pub(super) each_color: Kinds,
    /// The planes of its kinds, and those of everything below.
    pub(super) all_planes: [Planes; 2],
    /// A thing's layers after its first. Every cell of a large thing has the same.
    pub(super) spare: Planes,
    pub(super) timer: Planes,
    /// Whether a thing has a colour, and then three planes for which. The middle slot has these in `Pieces`.
    pub(super) color: Planes,
    /// A plane for each colour that is one of a thing's layers.
    pub(super) color_layers: Planes,
    /// Whether a cell is part of one thing with the cell to its right, and with the cell below.
    pub(super) joins: Planes,
}

/// A level's kinds, the sets of them that the rules ask about, and its planes.
#[derive(Clone)]
pub(super) struct Layout {
    /// The element of each kind but [`PIECE_KIND`].
    elements: Vec<Arc<Element>>,
    extents: Vec<Extent>,
    /// The kinds in the order of the level's elements.
    pub(super) in_order: Vec<Kind>,
    slots: [SlotLayout; 3],
    pub(super) plane_count: usize,
    /// The planes that a fall or a swap can change.
    pub(super) mobile: Planes,
    /// The planes of all but the underlays.
    pub(super) carried: Planes,
    /// The kinds in the middle slot that have each [`Role`].
    roles: [Kinds; Role::ALL.len()],
    /// The things and the covers that keep their cell's content from falling.
    pub(super) held: Kinds,
    /// Those that keep it from swapping.
    pub(super) unswappable: Kinds,
    /// The covers that keep it from matching.
    pub(super) hiding: Kinds,
    /// Those covers, and the things that have a colour but do not match.
    pub(super) unmatchable: Kinds,
    pub(super) wild: Kinds,
    /// The kinds that match only themselves.
    pub(super) self_matching: Kinds,
    pub(super) untappable: Kinds,
    pub(super) walking: Kinds,
    pub(super) line_stoppers: Kinds,
    /// The things in whose place no reward may stand.
    pub(super) leaving: Kinds,
}

/// Every item that can be on the board, as far as its layers, timer and colour decide how many planes it needs.
fn possible_items(level: &Level, elements: &[Arc<Element>], extra: &[Item]) -> Vec<Item> {
    let combined = level.rules.combinations.iter().flat_map(|combination| &combination.effects);
    let mut items: Vec<Item> = level.given_items().filter(|item| item.element != PIECE).collect();
    items.dedup();
    items.extend(extra);
    let mut colored: Vec<Name> = level.rules.earned_elements().collect();
    colored.extend(elements.iter().filter_map(|element| element.merges_into));
    for effect in elements.iter().flat_map(|element| element.all_effects()).chain(combined) {
        match effect {
            Effect::Put { things, .. } => items.extend(things.iter().filter_map(|thing| thing.item())),
            Effect::Convert { into, .. } => colored.extend(into),
            _ => {}
        }
    }
    for element in elements {
        let is_changed =
            element.all_effects().any(|it| matches!(it, Effect::Heal { .. } | Effect::Recolor { .. }));
        if is_changed || colored.contains(&element.name) {
            let color =
                if element.color == ColorRule::Optional { ItemColor::Random } else { ItemColor::None };
            items.push(Item::new(element.name).with_color(color));
        }
    }
    items
}

const fn bits_for(number: u8) -> u16 {
    (u8::BITS - number.leading_zeros()) as u16
}

impl Layout {
    /// Lays out a level that has no flaws, with room for `extra` items too.
    pub(super) fn new(level: &Level, extra: &[Item]) -> Self {
        let mut in_play = level.in_play_with(extra);
        in_play.retain(|element| element.name != PIECE);
        in_play.truncate(PIECE_KIND.into());
        // This order makes the planes of each slot, the mobile ones and the carried ones consecutive.
        let mut elements = in_play.clone();
        elements.sort_by_key(|element| match element.slot {
            Slot::Under => 0,
            Slot::Over => 1,
            Slot::Middle => 2 + u8::from(element.is_movable()),
        });
        let kinds_where = |keep: &dyn Fn(&Element) -> bool| -> Kinds {
            elements.iter().enumerate().filter(|(_, element)| keep(element)).map(|(kind, _)| 1 << kind).sum()
        };
        let kind_of = |element: &Arc<Element>| elements.iter().position(|it| it.name == element.name);
        let mut layout = Self {
            extents: vec![Extent::default(); elements.len()],
            in_order: in_play.iter().filter_map(kind_of).map(|kind| kind as Kind).collect(),
            slots: Slot::ALL.map(|slot| SlotLayout {
                kinds: kinds_where(&|it| it.slot == slot),
                hurt_by: Hit::ALL.map(|hit| kinds_where(&|it| it.slot == slot && it.is_hurt_by(hit))),
                large: kinds_where(&|it| it.slot == slot && it.large),
                each_color: kinds_where(&|it| it.slot == slot && matches!(it.color, ColorRule::Each(_))),
                ..SlotLayout::default()
            }),
            plane_count: 0,
            mobile: Planes::default(),
            carried: Planes::default(),
            roles: Role::ALL.map(|role| kinds_where(&|it| it.slot == Slot::Middle && it.role == role)),
            held: kinds_where(&|it| it.slot != Slot::Under && !it.falls),
            unswappable: kinds_where(&|it| it.slot != Slot::Under && !it.swaps),
            hiding: kinds_where(&|it| it.slot == Slot::Over && !it.matches),
            unmatchable: kinds_where(&|it| it.slot == Slot::Middle && !it.matches),
            wild: kinds_where(&|it| it.color == ColorRule::Wild),
            self_matching: kinds_where(&|it| it.color == ColorRule::Itself),
            untappable: kinds_where(&|it| it.role == Role::Special && !it.taps),
            walking: kinds_where(&|it| it.walks),
            line_stoppers: kinds_where(&|it| it.stops_lines),
            leaving: kinds_where(&|it| it.slot == Slot::Middle && it.leaves_something()),
            elements,
        };
        for item in possible_items(level, &in_play, extra) {
            layout.make_room_for(level, item);
        }
        layout.unmatchable = (layout.unmatchable & layout.slot(Slot::Middle).colored) | layout.hiding;
        layout.assign_planes();
        layout
    }

    fn make_room_for(&mut self, level: &Level, item: Item) {
        let Some(placed) = self.placed(level, item.into()).filter(|placed| placed.kind != PIECE_KIND) else {
            return;
        };
        let every = self.element(placed.kind).filter(|it| it.has_own_timer()).map_or(0, |it| it.every);
        let extent = &mut self.extents[usize::from(placed.kind)];
        extent.spare = extent.spare.max(placed.spare);
        extent.timer = extent.timer.max(placed.timer).max(every);
        extent.has_color |= matches!(placed.color, ItemColor::Random | ItemColor::Of(_));
        self.slots[placed.slot as usize].colored |= Kinds::from(extent.has_color) << placed.kind;
    }

    /// Whether the planes can hold an item.
    pub(super) fn has_room_for(&self, level: &Level, item: Item) -> bool {
        let Some(placed) = self.placed(level, item.into()) else {
            return level.complete(item.into()).item().is_none();
        };
        self.extents.get(usize::from(placed.kind)).is_none_or(|extent| {
            let has_color = matches!(placed.color, ItemColor::Random | ItemColor::Of(_));
            placed.spare <= extent.spare && placed.timer <= extent.timer && (extent.has_color || !has_color)
        })
    }

    fn assign_planes(&mut self) {
        let movable: Kinds =
            (0..).zip(&self.elements).map(|(kind, it)| Kinds::from(it.is_movable()) << kind).sum();
        let mut next = self.elements.len() as u16;
        let mut mobile_end = next;
        for slot in [Slot::Middle, Slot::Over, Slot::Under] {
            let layout = &mut self.slots[slot as usize];
            let extents = || each_kind(layout.kinds).map(|kind| (kind, self.extents[usize::from(kind)]));
            let number = |of: fn(Extent) -> u8| {
                let users =
                    extents().map(|(kind, extent)| Kinds::from(of(extent) > 0) << kind).sum::<Kinds>();
                (bits_for(extents().map(|(_, extent)| of(extent)).max().unwrap_or(0)), users)
            };
            let spare = number(|extent| extent.spare);
            let timer = number(|extent| extent.timer);
            let colored = if slot == Slot::Middle { 0 } else { layout.colored };
            let mut fields = [
                (&mut layout.spare, spare),
                (&mut layout.timer, timer),
                (&mut layout.color, (4, colored)),
                (&mut layout.color_layers, (8, layout.each_color)),
                (&mut layout.joins, (2, layout.large)),
            ];
            fields.sort_by_key(|(_, (_, users))| users & movable == 0);
            let start = next;
            for (planes, (count, users)) in fields.into_iter().filter(|(_, (_, users))| *users != 0) {
                *planes = Planes { start: next, end: next + count };
                next += count;
                if users & movable != 0 {
                    mobile_end = next;
                }
            }
            let first_kind = each_kind(layout.kinds).next().map_or(0, u16::from);
            let kind_planes =
                Planes { start: first_kind, end: first_kind + layout.kinds.count_ones() as u16 };
            layout.all_planes = [kind_planes, Planes { start, end: next }];
            if slot == Slot::Over {
                self.carried =
                    Planes { start: self.slots[Slot::Under as usize].kinds.count_ones() as u16, end: next };
            }
        }
        self.mobile =
            Planes { start: each_kind(movable).next().map_or(mobile_end, u16::from), end: mobile_end };
        self.plane_count = next.into();
    }

    #[inline(always)]
    pub(super) const fn slot(&self, slot: Slot) -> &SlotLayout {
        &self.slots[slot as usize]
    }

    /// The kinds in the middle slot that have a role, but for [`PIECE_KIND`].
    #[inline(always)]
    pub(super) const fn with_role(&self, role: Role) -> Kinds {
        self.roles[role as usize]
    }

    /// The kinds in the middle slot that do not score as pieces.
    #[inline(always)]
    pub(super) const fn non_pieces(&self) -> Kinds {
        self.with_role(Role::Obstacle) | self.with_role(Role::Deliverable)
    }

    /// A kind's element; none for [`PIECE_KIND`].
    #[inline(always)]
    pub(super) fn element(&self, kind: Kind) -> Option<&Arc<Element>> {
        self.elements.get(usize::from(kind))
    }

    /// Whether every thing of these kinds has one layer.
    pub(super) fn have_one_layer(&self, kinds: Kinds) -> bool {
        each_kind(kinds).all(|kind| self.extents[usize::from(kind)].spare == 0)
    }

    /// The kinds that a name means.
    pub(super) fn select(&self, name: Name) -> Selection {
        let mut selection = Selection { slot: Slot::Middle, kinds: Kinds::from(name == PIECE) << PIECE_KIND };
        for (kind, element) in self.elements.iter().enumerate().filter(|(_, element)| element.is_called(name))
        {
            selection = Selection { slot: element.slot, kinds: selection.kinds | 1 << kind };
        }
        selection
    }

    /// Compiles a thing. Returns `None` for a hole, an empty cell, or an element that is not in play.
    pub(super) fn placed(&self, level: &Level, thing: Thing) -> Option<Placed> {
        let item = thing.item()?;
        if item.element == PIECE {
            let color = if item.color == ItemColor::None { ItemColor::Random } else { item.color };
            return Some(Placed { color, ..Placed::RANDOM_PIECE });
        }
        let custom = level.custom_of(thing);
        let kind = self.elements.iter().position(|element| element.name == item.element);
        let Some(kind) = kind.filter(|_| custom.is_none_or(|custom| custom.acts_as != Thing::Empty)) else {
            return custom.and_then(|_| self.placed(level, level.without_custom(thing)));
        };
        let element = &self.elements[kind];
        let item = element.complete(item);
        let has_each = matches!(element.color, ColorRule::Each(_));
        Some(Placed {
            slot: element.slot,
            kind: kind as Kind,
            spare: item.layer_count() - 1,
            timer: if element.has_own_timer() { item.timer.unwrap_or(1) } else { 0 },
            color: if has_each { ItemColor::Each(item.color.colors()) } else { item.color },
        })
    }

    /// The item that a compiled one stands for, as a position has it.
    pub(super) fn item(&self, placed: Placed) -> Item {
        let color = match placed.color {
            ItemColor::Each(colors) => colors.into(),
            color => color,
        };
        let Some(element) = self.element(placed.kind) else { return Item::new(PIECE).with_color(color) };
        let layers = placed.spare.saturating_add(1);
        element.complete(Item { element: element.name, layers, color, timer: Some(placed.timer) })
    }
}
