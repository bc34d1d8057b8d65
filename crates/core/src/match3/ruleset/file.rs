//! The fields of a Rules file, which are changes to the rules that it extends. The built-in sets are such files too.

use std::fmt;
use std::sync::Arc;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::element::present;
use super::{
    BombShape, Booster, Combination, Element, ElementPatch, Input, Name, Reward, RewardName, RuleFlaw, Rules,
    Shape,
};

/// Declares [`RulesFile`], whose switches have the names of those of [`Rules`].
macro_rules! rules_file {
    ($($switch:ident),+) => {
        /// A Rules file. What it leaves out is as in the rules that it extends.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(rename = "Rules", default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct RulesFile {
            #[serde(rename = "format")]
            _format: IgnoredAny,
            /// A built-in name or another file's path; `classic` if there is none. The caller loads it.
            pub extends: Option<String>,
            /// See [`Rules::input`].
            pub input: Option<Input>,
            /// See [`Rules::min_group`].
            pub min_group: Option<u8>,
            /// See [`Rules::enclosed`]. `None` in a file turns it off.
            #[serde(deserialize_with = "present")]
            pub enclosed: Option<Option<Name>>,
            /// The library's elements to add.
            pub library: Vec<Name>,
            /// New elements, and changes to those that are there.
            #[serde(deserialize_with = "entries_in_order")]
            pub elements: Vec<(Name, ElementPatch)>,
            /// The rewards, in their short spelling.
            pub shapes: Option<Vec<(Shape, RewardName)>>,
            /// The rewards.
            pub rewards: Option<Vec<Reward>>,
            /// Combinations that come before those that are there, and replace any for the same pair.
            pub combinations: Vec<Combination>,
            /// The boosters, in place of those that are there.
            pub boosters: Option<Vec<Booster>>,
            /// See [`Rules::bomb`].
            pub bomb: Option<BombShape>,
            $(
                #[doc = concat!("See [`Rules::", stringify!($switch), "`].")]
                pub $switch: Option<bool>,
            )+
            score: ScoreFile,
        }

        impl RulesFile {
            /// Each switch's field, and its value if the file gives one.
            pub fn switches(&self) -> Vec<(&'static str, Option<bool>)> {
                vec![$((stringify!($switch), self.$switch)),+]
            }

            fn apply_switches(&self, rules: &mut Rules) {
                $(rules.$switch = self.$switch.unwrap_or(rules.$switch);)+
            }

            fn with_switches(base: &Rules, rules: &Rules) -> Self {
                Self { $($switch: changed(base.$switch, rules.$switch),)+ ..Self::default() }
            }
        }
    };
}

rules_file!(
    colored_specials,
    tap,
    slide,
    fall_across_holes,
    refill_under_blockers,
    blasts_splash,
    repeat_hits,
    collect_specials,
    swap_into_exit,
    diagonals,
    loops
);

/// The field `score`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Score", deny_unknown_fields)]
struct ScoreFile {
    piece: Option<u32>,
    layer: Option<u32>,
    ingredient: Option<u32>,
    move_left: Option<u32>,
}

fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
    (old != new).then_some(new)
}

/// Reads a map as a list, which keeps its order and any repeated key.
fn entries_in_order<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<(Name, ElementPatch)>, D::Error> {
    struct Entries;

    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(Name, ElementPatch)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    deserializer.deserialize_map(Entries)
}

impl RulesFile {
    /// Returns the rules of this file, given those that it extends, or its first flaw.
    pub fn applied_to(&self, base: &Rules) -> Result<Rules, RuleFlaw> {
        let mut rules = base.clone();
        self.apply_switches(&mut rules);
        rules.input = self.input.unwrap_or(rules.input);
        rules.min_group = self.min_group.unwrap_or(rules.min_group);
        rules.enclosed = self.enclosed.unwrap_or(rules.enclosed);
        rules.boosters = self.boosters.as_deref().map_or(rules.boosters, Arc::from);
        rules.bomb = self.bomb.unwrap_or(rules.bomb);
        let score = &mut rules.score;
        score.piece = self.score.piece.unwrap_or(score.piece);
        score.layer = self.score.layer.unwrap_or(score.layer);
        score.ingredient = self.score.ingredient.unwrap_or(score.ingredient);
        score.move_left = self.score.move_left.unwrap_or(score.move_left);
        match (&self.shapes, &self.rewards) {
            (Some(_), Some(_)) => {
                let message = "`shapes` is a short way to write `rewards`, and a file has only one of them";
                return Err(RuleFlaw::new("shapes", None, message));
            }
            (Some(shapes), None) => {
                rules.rewards = shapes.iter().map(|&(shape, name)| name.reward(shape)).collect()
            }
            (None, Some(rewards)) => rules.rewards.clone_from(rewards),
            (None, None) => {}
        }
        rules.combinations = merged(&self.combinations, &base.combinations);
        self.add_elements(&mut rules)?;
        rules.flaws().into_iter().next().map_or(Ok(rules), Err)
    }

    fn add_elements(&self, rules: &mut Rules) -> Result<(), RuleFlaw> {
        if !self.library.is_empty() {
            if let Some(entry) =
                self.library.iter().position(|&name| Rules::library().element(name).is_none())
            {
                let name = self.library[entry];
                return Err(
                    RuleFlaw::new("library", Some(entry), format!("the library has no `{name}`")).about(name)
                );
            }
            rules.add_from_library(&self.library);
        }
        if self.elements.len() > Rules::MAX_ELEMENTS {
            return Err(RuleFlaw::too_many_elements(self.elements.len()));
        }
        for (entry, (name, patch)) in self.elements.iter().enumerate() {
            if self.elements[..entry].iter().any(|(earlier, _)| earlier == name) {
                return Err(RuleFlaw::new("elements", Some(entry), format!("`{name}` is defined twice")));
            }
            let element = Arc::new(patch.applied_to(starting_traits(rules, *name, patch.extends)?));
            match rules.elements.iter_mut().find(|it| it.name == *name) {
                Some(existing) => *existing = element,
                None => rules.elements.push(element),
            }
        }
        Ok(())
    }

    /// Returns the shortest file that gives `rules` when it extends `base`. Its `extends` is left for the caller.
    pub fn between(base: &Rules, rules: &Rules) -> Self {
        Self::with_library(base, rules, library_names(base, rules))
    }

    /// As [`RulesFile::between`], with the library's elements spelt out like any other.
    pub fn without_library(base: &Rules, rules: &Rules) -> Self {
        Self::with_library(base, rules, Vec::new())
    }

    fn with_library(base: &Rules, rules: &Rules, library: Vec<Name>) -> Self {
        let mut file = Self::with_switches(base, rules);
        file.input = changed(base.input, rules.input);
        file.min_group = changed(base.min_group, rules.min_group);
        file.enclosed = changed(base.enclosed, rules.enclosed);
        file.boosters = changed(&base.boosters, &rules.boosters).map(|boosters| boosters.to_vec());
        file.bomb = changed(base.bomb, rules.bomb);
        file.score = ScoreFile {
            piece: changed(base.score.piece, rules.score.piece),
            layer: changed(base.score.layer, rules.score.layer),
            ingredient: changed(base.score.ingredient, rules.score.ingredient),
            move_left: changed(base.score.move_left, rules.score.move_left),
        };
        if rules.rewards != base.rewards {
            file.shapes =
                rules.rewards.iter().map(|reward| Some((reward.shape, reward.short_name()?))).collect();
            file.rewards = file.shapes.is_none().then(|| rules.rewards.clone());
        }
        file.combinations = combinations_between(&base.combinations, &rules.combinations);
        file.library = library;

        let mut so_far = base.clone();
        so_far.add_from_library(&file.library);
        for element in &rules.elements {
            let index = so_far.elements.iter().position(|it| it.name == element.name);
            let existing = index.map(|index| &so_far.elements[index]);
            if existing == Some(element) {
                continue;
            }
            let is_inherited = existing.is_some_and(|it| it.extends == element.extends);
            let extends = element.extends.filter(|&name| !is_inherited && so_far.element(name).is_some());
            let start = starting_traits(&so_far, element.name, extends).unwrap_or(Element::new(element.name));
            file.elements
                .push((element.name, ElementPatch { extends, ..ElementPatch::between(&start, element) }));
            match index {
                Some(index) => so_far.elements[index] = Arc::clone(element),
                None => so_far.elements.push(Arc::clone(element)),
            }
        }
        file
    }

    /// Each field of `score`, and its value if the file gives one.
    pub const fn scores(&self) -> [(&'static str, Option<u32>); 4] {
        let ScoreFile { piece, layer, ingredient, move_left } = self.score;
        [("piece", piece), ("layer", layer), ("ingredient", ingredient), ("move_left", move_left)]
    }
}

/// The traits that an entry of `elements` changes: those that it extends, those that it has already, or the defaults.
fn starting_traits(rules: &Rules, name: Name, extends: Option<Name>) -> Result<Element, RuleFlaw> {
    let Some(extends) = extends else {
        return Ok(rules.element(name).map_or_else(|| Element::new(name), |existing| (**existing).clone()));
    };
    let base = rules.element(extends).filter(|_| extends != name).ok_or_else(|| {
        let message = format!("`{name}` extends `{extends}`, which is not defined before it");
        RuleFlaw::new("extends", None, message).about(extends).in_element(name)
    })?;
    Ok(base.extended(name))
}

fn merged(own: &[Combination], base: &[Arc<Combination>]) -> Vec<Arc<Combination>> {
    let kept = base.iter().filter(|old| !own.iter().any(|new| new.is_for_same_pair(old)));
    own.iter().cloned().map(Arc::new).chain(kept.cloned()).collect()
}

fn combinations_between(base: &[Arc<Combination>], wanted: &[Arc<Combination>]) -> Vec<Combination> {
    let mut own: Vec<Combination> = wanted.iter().map(|it| (**it).clone()).collect();
    if let Some(count) = (0..=own.len()).find(|&count| merged(&own[..count], base) == wanted) {
        own.truncate(count);
        return own;
    }
    // A combination with no effects turns off the one that it replaces.
    let missing = base.iter().filter(|old| !wanted.iter().any(|new| new.is_for_same_pair(old)));
    own.extend(missing.map(|old| Combination { effects: Vec::new(), ..(**old).clone() }));
    own
}

/// The longest start of the new elements that `library` brings in, in the same order.
fn library_names(base: &Rules, rules: &Rules) -> Vec<Name> {
    let names_after_base = |rules: &Rules| -> Vec<Name> {
        rules.elements.iter().map(|it| it.name).filter(|&name| base.element(name).is_none()).collect()
    };
    let mut names = names_after_base(rules);
    let is_in_library = |&name: &Name| Rules::library().element(name) == rules.element(name);
    names.truncate(names.iter().take_while(|name| is_in_library(name)).count());
    loop {
        let mut imported = base.clone();
        if !names.is_empty() {
            imported.add_from_library(&names);
        }
        if names_after_base(&imported) == names {
            return names;
        }
        names.pop();
    }
}
