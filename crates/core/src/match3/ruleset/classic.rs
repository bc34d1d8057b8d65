//! Generated from `rules/classic.ron` by `CLUEFALL_UPDATE=1 cargo test -p cluefall-core classic_rules`.

use std::sync::Arc;

use super::*;

#[rustfmt::skip]
pub(super) fn rules() -> Rules {
    let mut elements = Vec::new();
    let mut element = Element::new(Name::new("piece"));
    element.role = Role::Plain;
    element.color = ColorRule::Random;
    element.falls = true;
    element.swaps = true;
    element.matches = true;
    element.hurt_by = vec![Hit::Match, Hit::Blast];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("row_line"));
    element.extends = Some(Name::new("piece"));
    element.picture = "row_line".into();
    element.counts_as = vec![Name::new("line")];
    element.role = Role::Special;
    element.color = ColorRule::Optional;
    element.falls = true;
    element.swaps = true;
    element.matches = true;
    element.hurt_by = vec![Hit::Match, Hit::Blast];
    element.on_removed = vec![Effect::Blast { area: Zone::Row, count: 0, splash: false }];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("column_line"));
    element.extends = Some(Name::new("row_line"));
    element.picture = "column_line".into();
    element.counts_as = vec![Name::new("line")];
    element.role = Role::Special;
    element.color = ColorRule::Optional;
    element.falls = true;
    element.swaps = true;
    element.matches = true;
    element.hurt_by = vec![Hit::Match, Hit::Blast];
    element.on_removed = vec![Effect::Blast { area: Zone::Column, count: 0, splash: false }];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("bomb"));
    element.extends = Some(Name::new("piece"));
    element.picture = "bomb".into();
    element.role = Role::Special;
    element.color = ColorRule::Optional;
    element.falls = true;
    element.swaps = true;
    element.matches = true;
    element.hurt_by = vec![Hit::Match, Hit::Blast];
    element.on_removed = vec![Effect::Blast { area: Zone::Bomb(0), count: 0, splash: false }];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("rainbow"));
    element.picture = "rainbow".into();
    element.role = Role::Special;
    element.falls = true;
    element.swaps = true;
    element.hurt_by = vec![Hit::Blast];
    element.on_removed = vec![Effect::Blast { area: Zone::PartnerColor, count: 0, splash: true }];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("munchkin"));
    element.extends = Some(Name::new("rainbow"));
    element.picture = "munchkin".into();
    element.role = Role::Special;
    element.falls = true;
    element.swaps = true;
    element.taps = false;
    element.hurt_by = vec![Hit::Blast];
    element.on_removed = vec![Effect::Blast { area: Zone::Ahead, count: 0, splash: false }];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("flyer"));
    element.extends = Some(Name::new("rainbow"));
    element.picture = "flyer".into();
    element.role = Role::Special;
    element.falls = true;
    element.swaps = true;
    element.hurt_by = vec![Hit::Blast];
    element.on_removed = vec![Effect::Blast { area: Zone::Neighbors, count: 0, splash: false }, Effect::Fly { count: 1, carry: false }];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("ingredient"));
    element.picture = "ingredient".into();
    element.role = Role::Deliverable;
    element.falls = true;
    element.swaps = true;
    element.hurt_by = vec![];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("jelly"));
    element.plural = "jelly".into();
    element.picture = "jelly".into();
    element.slot = Slot::Under;
    element.max_layers = 5;
    element.hurt_by = vec![Hit::Match, Hit::Blast];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("lock"));
    element.picture = "lock".into();
    element.slot = Slot::Over;
    element.max_layers = 5;
    element.matches = true;
    element.hurt_by = vec![Hit::Match, Hit::Blast];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("egg"));
    element.picture = "egg".into();
    element.max_layers = 5;
    element.falls = true;
    element.swaps = true;
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("crate"));
    element.picture = "crate".into();
    element.max_layers = 5;
    element.color = ColorRule::Optional;
    element.hurt_by = vec![Hit::OwnSplash, Hit::Blast];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("stone"));
    element.picture = "stone".into();
    element.max_layers = 5;
    element.hurt_by = vec![Hit::Blast];
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("vine"));
    element.picture = "vine".into();
    element.on_timer = vec![Effect::Put { things: vec![Thing::Item(Item { element: Name::new("vine"), layers: 0, color: ItemColor::None, timer: None })], weights: vec![], area: Zone::Neighbors, onto: Onto::Plain, count: 1, only_needed: false }];
    element.reset_by = Reset::HitOn(Name::new("vine"));
    element.as_one = true;
    elements.push(Arc::new(element));
    let mut element = Element::new(Name::new("chest"));
    element.picture = "chest".into();
    element.large = true;
    element.max_layers = 20;
    elements.push(Arc::new(element));
    let combinations = vec![
        Arc::new(Combination { first: Name::new("line"), second: Name::new("line"), effects: vec![Effect::Blast { area: Zone::Cross(0), count: 0, splash: false }], second_fires: false }),
        Arc::new(Combination { first: Name::new("line"), second: Name::new("bomb"), effects: vec![Effect::Blast { area: Zone::Cross(1), count: 0, splash: false }], second_fires: false }),
        Arc::new(Combination { first: Name::new("bomb"), second: Name::new("bomb"), effects: vec![Effect::Blast { area: Zone::Bomb(1), count: 0, splash: false }], second_fires: false }),
        Arc::new(Combination { first: Name::new("rainbow"), second: Name::new("rainbow"), effects: vec![Effect::Blast { area: Zone::Board, count: 0, splash: false }], second_fires: false }),
        Arc::new(Combination { first: Name::new("flyer"), second: Name::new("line"), effects: vec![Effect::Blast { area: Zone::Neighbors, count: 0, splash: false }, Effect::Fly { count: 1, carry: true }], second_fires: false }),
        Arc::new(Combination { first: Name::new("flyer"), second: Name::new("bomb"), effects: vec![Effect::Blast { area: Zone::Neighbors, count: 0, splash: false }, Effect::Fly { count: 1, carry: true }], second_fires: false }),
        Arc::new(Combination { first: Name::new("flyer"), second: Name::new("flyer"), effects: vec![Effect::Blast { area: Zone::Neighbors, count: 0, splash: false }, Effect::Fly { count: 3, carry: false }], second_fires: false }),
        Arc::new(Combination { first: Name::new("rainbow"), second: Name::new("line"), effects: vec![Effect::Convert { area: Zone::PartnerColor, into: vec![Name::new("row_line"), Name::new("column_line")] }, Effect::Blast { area: Zone::PartnerColor, count: 0, splash: true }], second_fires: true }),
        Arc::new(Combination { first: Name::new("rainbow"), second: Name::new("bomb"), effects: vec![Effect::Convert { area: Zone::PartnerColor, into: vec![Name::new("bomb")] }, Effect::Blast { area: Zone::PartnerColor, count: 0, splash: true }], second_fires: true }),
    ];
    let boosters = Arc::new([
        Booster { name: Name::new("hammer"), title: String::new(), picture: "hammer".into(), used: BoosterUse::OnCell, effects: vec![Effect::Blast { area: Zone::Here, count: 0, splash: false }] },
        Booster { name: Name::new("line"), title: String::new(), picture: "line_booster".into(), used: BoosterUse::OnCell, effects: vec![Effect::Blast { area: Zone::Row, count: 0, splash: false }] },
        Booster { name: Name::new("free_swap"), title: String::new(), picture: "free_swap".into(), used: BoosterUse::AsSwap, effects: vec![] },
        Booster { name: Name::new("shuffle"), title: String::new(), picture: "shuffle".into(), used: BoosterUse::AsShuffle, effects: vec![] },
        Booster { name: Name::new("extra_moves"), title: String::new(), picture: "extra_moves".into(), used: BoosterUse::AnyTime, effects: vec![Effect::AddMoves { amount: 5 }] },
        Booster { name: Name::new("head_start"), title: String::new(), picture: "head_start".into(), used: BoosterUse::AtStart, effects: vec![Effect::Put { things: vec![Thing::Item(Item { element: Name::new("row_line"), layers: 0, color: ItemColor::Random, timer: None }), Thing::Item(Item { element: Name::new("column_line"), layers: 0, color: ItemColor::Random, timer: None })], weights: vec![], area: Zone::Board, onto: Onto::Plain, count: 1, only_needed: false }, Effect::Put { things: vec![Thing::Item(Item { element: Name::new("bomb"), layers: 0, color: ItemColor::Random, timer: None })], weights: vec![], area: Zone::Board, onto: Onto::Plain, count: 1, only_needed: false }, Effect::Put { things: vec![Thing::Item(Item { element: Name::new("rainbow"), layers: 0, color: ItemColor::None, timer: None })], weights: vec![], area: Zone::Board, onto: Onto::Plain, count: 1, only_needed: false }] },
    ]);
    Rules {
        elements, combinations, boosters,
        input: Input::Swap,
        min_group: 2,
        diagonals: false,
        loops: true,
        enclosed: None,
        rewards: vec![Reward { shape: Shape::Five, gives: Name::new("rainbow"), if_vertical: None, wave: RewardWave::Any }, Reward { shape: Shape::Cross, gives: Name::new("bomb"), if_vertical: None, wave: RewardWave::Any }, Reward { shape: Shape::Four, gives: Name::new("column_line"), if_vertical: Some(Name::new("row_line")), wave: RewardWave::Any }],
        colored_specials: true,
        tap: false,
        bomb: BombShape::Square(1),
        slide: true,
        fall_across_holes: true,
        refill_under_blockers: false,
        blasts_splash: false,
        repeat_hits: false,
        collect_specials: true,
        swap_into_exit: false,
        score: Scoring { piece: 20, layer: 100, ingredient: 1000, move_left: 0 },
    }
}
