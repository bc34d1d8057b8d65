//! The fields of a level that a mapping does not read.

use std::collections::{BTreeSet, HashSet};

use cluefall_files::mapping::{LevelValue, Section};
use cluefall_files::tree::{FieldPath, Node};

use super::read::Translator;
use super::record_reader::{entries, id_paths};
use super::values::is_of_board;

const MOST_NAMED: usize = 12;

/// The addresses of the nodes that are read.
type Read = HashSet<*const Node>;

impl Translator<'_> {
    /// Names each field of a level of which nothing is read. The entries of a list share one name.
    pub(crate) fn unread_fields(&self, level: &Node) -> BTreeSet<String> {
        let mapping = self.mapping;
        let mut read = Read::new();
        let root = FieldPath::default();
        for board in self.board_paths(level).unwrap_or_default() {
            let value = |&it| Some(if is_of_board(it) { &board } else { &root }.join(mapping.path_of(it)?));
            let others = mapping.stars.iter().chain(mapping.properties.iter().map(|(_, path)| path));
            let paths = LevelValue::ALL.iter().filter_map(value).chain(others.cloned());
            read.extend(paths.filter_map(|path| level.get(&path)).map(std::ptr::from_ref));
            for section in &mapping.sections {
                let lists = section.at.iter().filter_map(|at| level.get(&board.join(at)));
                lists.for_each(|list| add_list(section, list, &mut read));
            }
        }
        let mut found = Found::default();
        found.visit(level, "", &read);
        // A field that a path's condition tests is read too.
        let values = LevelValue::ALL.iter().filter_map(|&it| mapping.path_of(it));
        let paths: String =
            values.chain(mapping.sections.iter().flat_map(|it| &it.at)).map(ToString::to_string).collect();
        let is_tested =
            |name: &str| paths.contains(&format!("[{}=", name.rsplit('.').next().unwrap_or(name)));
        found.unread.retain(|name| !found.read.contains(name) && !is_tested(name));
        found.unread
    }
}

fn add_list(section: &Section, list: &Node, read: &mut Read) {
    let paths: Vec<_> = section.fields.values().flatten().cloned().collect();
    let is_whole = section.has_ids() && id_paths(section).iter().any(FieldPath::is_empty);
    if section.is_grid() || is_whole || list.children().next().is_none() {
        read.insert(list);
        return;
    }
    for (_, entry) in entries(section, list) {
        read.extend(paths.iter().filter_map(|path| entry.get(path)).map(std::ptr::from_ref));
        read.extend(entry.is_scalar().then_some(std::ptr::from_ref(entry)));
        for part in [&section.cells, &section.things].into_iter().flatten() {
            entry.get(&part.at[0]).into_iter().for_each(|list| add_list(part, list, read));
        }
    }
}

#[derive(Default)]
struct Found {
    read: BTreeSet<String>,
    unread: BTreeSet<String>,
}

impl Found {
    /// Returns whether anything in a node is read.
    fn visit(&mut self, node: &Node, name: &str, read: &Read) -> bool {
        let mut is_read = read.contains(&std::ptr::from_ref(node));
        let mut unread = Vec::new();
        for (key, child) in node.children().filter(|_| !read.contains(&std::ptr::from_ref(node))) {
            let title = child.members().and_then(|it| it.iter().find(|it| it.key == "name"));
            let own = match (node.members(), title) {
                (Some(_), _) if name.is_empty() => key.into(),
                (Some(_), _) => format!("{name}.{key}"),
                (None, Some(title)) => format!("{name}[name={}]", title.node.text()),
                (None, None) => name.into(),
            };
            if self.visit(child, &own, read) {
                is_read = true;
            } else if !child.text().is_empty() {
                unread.push(own);
            }
        }
        if is_read {
            self.read.insert(name.into());
            self.unread.extend(unread);
        }
        is_read
    }
}

/// Some fields' names, for a message.
pub(crate) fn field_list(names: &BTreeSet<String>) -> String {
    let named = Vec::from_iter(names.iter().take(MOST_NAMED).map(|name| format!("`{name}`"))).join(", ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
