//! Finds where in its file a flaw of a rule set was typed.

use std::sync::Arc;

use cluefall_core::match3::built_in::is_built_in;
use cluefall_core::match3::{Element, Name, RuleFlaw, Rules, RulesFile, Thing, built_in};

use super::examples::EXAMPLES;
use crate::ReadError;
use crate::error::suggest;
use crate::match3::names::unknown_element_help;
use crate::ron_file::RonPlace;

/// Turns a flaw into an error that points at the text which caused it.
pub(super) fn locate(flaw: &RuleFlaw, file: &RulesFile, base: &Rules, root: RonPlace<'_>) -> ReadError {
    let own = flaw.element.and_then(|name| definition_of(name, file, root));
    let field = match (flaw.element, flaw.field) {
        (Some(_), field) => own.and_then(|element| element.find(field)),
        (None, "rewards") => root.find("rewards").or_else(|| root.find("shapes")),
        (None, "combinations") if flaw.entry >= Some(file.combinations.len()) => None,
        (None, field) => root.find(field),
    };
    let place = match (field, flaw.entry) {
        (Some(field), Some(index)) => field.entry(index).key(),
        (Some(field), None) => field,
        (None, _) => own.or_else(|| cause_of_inherited(flaw, file, base, root)).unwrap_or(root).key(),
    };
    let place = flaw.unknown.and_then(|name| mention_of(place, name)).unwrap_or(place);
    let help = match flaw.unknown {
        Some(name) => unknown_help(flaw, name, file, base),
        None => help(flaw, own.is_some(), field.is_some()),
    };
    place.error(&flaw.message, help)
}

fn definition_of<'a>(name: Name, file: &RulesFile, root: RonPlace<'a>) -> Option<RonPlace<'a>> {
    let index = file.elements.iter().position(|&(defined, _)| defined == name)?;
    Some(root.field("elements").entry(index))
}

/// For a flaw in something that the file does not spell out, the file's change to an element that it depends on.
fn cause_of_inherited<'a>(
    flaw: &RuleFlaw,
    file: &RulesFile,
    base: &Rules,
    root: RonPlace<'a>,
) -> Option<RonPlace<'a>> {
    let mut before = base.clone();
    before.add_from_library(&file.library);
    let is_reached = |count: usize| {
        let mut start = file.clone();
        start.elements.truncate(count);
        start.applied_to(base).err().as_ref() == Some(flaw)
    };
    let changes = file.elements.iter().enumerate();
    let mut changes =
        changes.filter(|(_, (name, patch))| before.element(*name).is_some() || patch.counts_as.is_some());
    let first = changes.clone().next();
    // Each trial checks the whole rule set, so a long file gets its first change instead.
    let culprit = changes.by_ref().take(Rules::MAX_LIST).find(|&(index, _)| is_reached(index + 1));
    let entry = culprit.or(first).map(|(index, _)| root.field("elements").entry(index));
    let input = root.find("input").filter(|_| flaw.field == "rewards");
    entry.filter(|_| !is_reached(0)).or(input).or_else(|| root.find("library"))
}

/// The first string, at any depth, that names an element or is one of its tokens.
fn mention_of(place: RonPlace<'_>, name: Name) -> Option<RonPlace<'_>> {
    let names_it = |text: String| {
        text.parse() == Ok(name) || text.parse::<Thing>().is_ok_and(|thing| thing.element() == Some(name))
    };
    if ron::from_str(place.head()).is_ok_and(names_it) {
        return Some(place);
    }
    place.entries().find_map(|entry| mention_of(entry, name))
}

fn unknown_help(flaw: &RuleFlaw, name: Name, file: &RulesFile, base: &Rules) -> String {
    if flaw.field == "library" {
        let names = Rules::library().elements.iter().map(|it| &it.name).filter(|&&it| !is_built_in(it));
        let names: Vec<&str> = names.map(Name::as_str).collect();
        return suggest(name.as_str(), &names);
    }
    let mut known = base.clone();
    known.add_from_library(&file.library);
    known
        .elements
        .extend(file.elements.iter().map(|(name, patch)| Arc::new(patch.applied_to(Element::new(*name)))));
    if flaw.field == "extends" && flaw.element == Some(name) {
        return "leave `extends` out to change an element that is there".into();
    }
    if known.element(name).is_some() {
        return format!("move the definition of `{name}` above this one");
    }
    if let Some(member) = known.elements_called(name).next() {
        return format!("`{name}` is a group, and this needs one element, such as `{}`", member.name);
    }
    unknown_element_help(name, &known.elements).unwrap_or_else(|| format!("define `{name}` in `elements`"))
}

fn help(flaw: &RuleFlaw, is_own_element: bool, has_field: bool) -> String {
    let field = flaw.field;
    let example = EXAMPLES.iter().find(|(name, _)| name.strip_prefix('.') == Some(field));
    match (field, example) {
        _ if flaw.element == Some(built_in::PIECE) => {
            "give this entry another name, and `extends: \"piece\"`".into()
        }
        ("name", _) => "choose another name".into(),
        ("shapes", _) => "keep one of the two".into(),
        ("elements", _) if flaw.entry.is_some() => "keep one of the two, or rename one".into(),
        ("elements", _) => "take out those that no level uses".into(),
        ("min_group", _) => "write it like `min_group: 3,`".into(),
        ("enclosed", _) if has_field => "name another element, or write `enclosed: None,`".into(),
        ("boosters", _) if !has_field => {
            "that booster is inherited: undo the change here, or list your own `boosters`".into()
        }
        _ if !has_field && !is_own_element => {
            "that comes from `extends` or `library`: undo the change here, or define it again".into()
        }
        _ if flaw.entry.is_some() => format!("change or remove this entry of `{field}`"),
        (_, Some((_, example))) if !has_field => {
            format!("change its other traits, or give it a line like `{field}: {example},`")
        }
        _ => format!("change `{field}`, or the trait that it contradicts"),
    }
}
