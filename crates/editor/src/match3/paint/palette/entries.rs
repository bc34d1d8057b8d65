//! The palette's entries for a level, in their sections.

use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{Color, Custom, Element, Level, Name, Role, Rules, Slot, Thing};
use cluefall_files::game::GameConfig;

/// Something that can be chosen in the palette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entry {
    /// A plain piece, an empty cell or a hole.
    Thing(Thing),
    Element(Name),
    Wall,
    Carpet,
    Treasure,
    Region,
    Flow,
    Portal,
    Spawner,
    Exit,
    Supply,
    Conveyor,
    Route,
    CellProperties,
}

/// A titled group of entries. The Game file's own has no title here.
pub(super) type Section = (Option<&'static str>, Vec<Entry>);

/// Returns the library's elements for routes and for liquid, each unless the rules have one of their own.
pub(super) fn missing_from(rules: &Rules) -> Vec<Name> {
    let needs: [fn(&Element) -> bool; 2] = [|element| element.walks, Element::raises_liquid];
    let unmet = needs.into_iter().filter(|meets| !rules.elements.iter().any(|element| meets(element)));
    let found = unmet.filter_map(|meets| Rules::library().elements.iter().find(|element| meets(element)));
    found.map(|element| element.name).filter(|&name| rules.element(name).is_none()).collect()
}

/// Returns the sections, with the Game file's last. Elements go by slot and role, and a group that is very small
/// shares a section.
pub(super) fn sections(level: &Level, game: &GameConfig) -> Vec<Section> {
    let is_of_game = |name| level.rules.element(name).is_none() && game.custom_thing_named(name).is_some();
    let mut elements = level.elements();
    elements.retain(|element| element.name != PIECE && !is_of_game(element.name));
    // The simplest blockers come first.
    elements
        .sort_by_key(|it| (it.role == Role::Obstacle).then(|| (it.large, !it.on_timer.is_empty(), it.falls)));
    let mut take = |is_member: fn(&Element) -> bool| -> Vec<Entry> {
        elements.extract_if(.., |element| is_member(element)).map(|it| Entry::Element(it.name)).collect()
    };
    let routes_and_liquid =
        [take(|element| element.walks), vec![Entry::Route], take(Element::raises_liquid)].concat();
    let group = |is_member: &dyn Fn(&Element) -> bool| -> Vec<Entry> {
        elements.iter().filter(|element| is_member(element)).map(|it| Entry::Element(it.name)).collect()
    };
    let with_role = |roles: &[Role]| group(&|it| it.slot == Slot::Middle && roles.contains(&it.role));
    let plain = Color::ALL.map(Thing::Piece).into_iter().chain([Thing::Random, Thing::Empty, Thing::Hole]);
    let mut pieces: Vec<_> = plain.map(Entry::Thing).collect();
    let mut deliverables = with_role(&[Role::Deliverable]);
    if deliverables.len() == 1 {
        pieces.append(&mut deliverables);
    }
    let [mut underlays, mut covers] = [Slot::Under, Slot::Over].map(|slot| group(&|it| it.slot == slot));
    let mut fixtures = vec![Entry::Wall, Entry::Carpet, Entry::Treasure, Entry::Region];
    let is_shared = underlays.len() + covers.len() <= 2;
    if is_shared {
        fixtures.splice(..0, underlays.drain(..).chain(covers.drain(..)));
    }
    let supply = [Entry::Flow, Entry::Portal, Entry::Spawner, Entry::Exit, Entry::Supply, Entry::Conveyor];
    let customs = game.custom.iter().filter_map(|custom| Custom::name_for(&custom.thing.token));
    let properties = (!game.cell_properties.is_empty()).then_some(Entry::CellProperties);
    vec![
        (Some("Pieces"), pieces),
        (Some("Other pieces"), with_role(&[Role::Plain, Role::Piece])),
        (Some("Deliverables"), deliverables),
        (Some("Specials"), with_role(&[Role::Special])),
        (Some("Blockers"), with_role(&[Role::Obstacle])),
        (Some("Underlays"), underlays),
        (Some("Covers"), covers),
        (Some(if is_shared { "Over and under" } else { "Walls and floor" }), fixtures),
        (Some("Flow and supply"), supply.into()),
        (Some("Routes and liquid"), routes_and_liquid),
        (None, customs.filter(|&name| is_of_game(name)).map(Entry::Element).chain(properties).collect()),
    ]
}
