//! Builds a level from its tree.

use std::collections::BTreeSet;

use cluefall_core::Grid;
use cluefall_core::match3::{Board, Color, Hazard, Level, MAX_SIDE, Rules, Thing, Tile, Weights};
use cluefall_files::game::{ElementKey, GameConfig, LAYERS};
use cluefall_files::mapping::{EntryField, LevelValue, Mapping, Order, Section, SectionKind, UNMAPPED};
use cluefall_files::tree::{FieldPath, Node, NodeError};

use super::cells::{CellRules, put_marks};
use super::frame::Frame;
use super::lists::{cells_of, put_records};
use super::marks::{Mark, parse_marks, with_customs};
use super::record::Record;
use super::record_reader::{Entry, Findings, RecordReader, entries};
use super::record_writer::id_table;
use super::spawner_tables::{has_tables, put_tables};
use super::values::{ValueReader, is_of_board, property_of};

/// Reads and writes the levels of one game, by one rule set.
pub(crate) struct Translator<'a> {
    pub(super) mapping: &'a Mapping,
    pub(super) game: &'a GameConfig,
    /// A level with the rules and the custom things, and nothing else.
    pub(super) vocabulary: Level,
    pub(super) cell_rules: CellRules,
    palette: Vec<Color>,
    hazard: Hazard,
}

/// A level as its tree has it.
pub(crate) struct ReadLevel {
    pub level: Level,
    pub(super) boards: Vec<ReadBoard>,
}

pub(super) struct ReadBoard {
    pub path: FieldPath,
    pub frame: Frame,
    /// The records of each section.
    pub records: Vec<Vec<Record>>,
}

/// A mapping in which each section with no `ids` has those of the Game file.
pub(crate) fn with_game_ids(mapping: &Mapping, game: &GameConfig, rules: &Rules) -> Mapping {
    let mut level = with_customs(Level::new(1, 1), game);
    level.rules = rules.clone();
    let things = game.things.iter().map(|(key, it)| (key.layer(&level), it.id.clone(), key.to_string()));
    let customs = game.custom.iter().map(|it| (LAYERS[0], it.appearance.id.clone(), it.thing.token.clone()));
    let mut all: Vec<_> = things.chain(customs).filter(|(_, id, _)| !id.is_empty()).collect();
    all.sort_by_key(|(layer, ..)| *layer != LAYERS[0]);
    let mut mapping = mapping.clone();
    for section in &mut mapping.sections {
        let kind = section.kind;
        let layer = (kind == SectionKind::Layers).then(|| section.layer.clone().unwrap_or(LAYERS[0].into()));
        let is_on_layer = |own: &str| {
            layer
                .as_deref()
                .is_none_or(|it| [(own, own), ("under", "jelly"), ("over", "locks")].contains(&(it, own)))
        };
        let usable =
            all.iter().filter(|(own, _, token)| is_on_layer(own) && parse_marks(token, kind, &level).is_ok());
        let mut ids: Vec<_> = usable.map(|(_, id, token)| (id.clone(), token.clone())).collect();
        match layer.as_deref() {
            Some("board") => ids.push((String::new(), Thing::Hole.to_string())),
            Some(_) => ids.extend([&game.blank, ""].map(|id| (id.into(), String::new()))),
            None => {}
        }
        section.part_with_ids_mut().into_iter().for_each(|part| _ = part.ids.get_or_insert(ids.clone()));
    }
    mapping
}

impl<'a> Translator<'a> {
    /// Makes a translator for a mapping that has [all its ids](with_game_ids), or says which of its own tokens is wrong.
    pub(crate) fn new(
        mapping: &'a Mapping,
        game: &'a GameConfig,
        rules: &Rules,
        rules_name: &str,
    ) -> Result<Self, String> {
        let mut vocabulary = with_customs(Level::new(1, 1), game);
        vocabulary.rules = rules.clone();
        vocabulary.rules_name = rules_name.into();
        let thing = |field: &str, token: &str| {
            vocabulary.read_thing(token).map_err(|error| format!("in `{field}`, {error}"))
        };
        let color = |token| match thing("palette", token)? {
            Thing::Piece(color) => Ok(color),
            _ => Err(format!("in `palette`, `{token}` is no colour, such as `r`")),
        };
        let palette = mapping.palette.split_whitespace().map(color).collect::<Result<_, _>>()?;
        let mut hazard = Hazard::default();
        let leaves = Some(&mapping.hazard_leaves).filter(|it| !it.is_empty());
        hazard.leaves = leaves.map(|token| thing("hazard_leaves", token)).transpose()?;
        let layers = mapping.sections_of(SectionKind::Layers);
        let marks: Vec<_> =
            layers.flat_map(|(_, it)| id_table(it, &vocabulary)).flat_map(|(_, marks)| marks).collect();
        let cell_rules = CellRules {
            fill: thing("fill", &mapping.fill)?,
            has_grid: mapping.sections.iter().any(Section::is_grid),
            lists_cells: marks.contains(&Mark::Cell),
            lists_exits: marks.contains(&Mark::Key(ElementKey::Exit)),
        };
        Ok(Self { mapping, game, vocabulary, cell_rules, palette, hazard })
    }

    /// Says which meaning of an id is wrong, if one is.
    pub(crate) fn require_valid_ids(&self) -> Result<(), String> {
        for section in &self.mapping.sections {
            let ids = section.part_with_ids().and_then(|part| part.ids.as_ref()).into_iter().flatten();
            for (id, meaning) in ids.filter(|(_, meaning)| meaning != UNMAPPED) {
                let place = |cause| format!("for the id {id:?} of `{}`, {cause}", section.title());
                parse_marks(meaning, section.kind, &self.vocabulary).map_err(place)?;
            }
        }
        Ok(())
    }

    /// The path of each board in a level.
    pub(super) fn board_paths(&self, node: &Node) -> Result<Vec<FieldPath>, NodeError> {
        let Some(path) = &self.mapping.boards else { return Ok(vec![FieldPath::default()]) };
        let boards =
            node.get(path).and_then(Node::list).filter(|it| (1..=Level::MAX_BOARDS).contains(&it.len()));
        let cause = || format!("`{path}` is no list of 1 to {} boards", Level::MAX_BOARDS);
        let boards = boards
            .ok_or_else(|| node.get(path).unwrap_or(node).error(cause(), "check the mapping's `boards`"))?;
        Ok((0..boards.len()).map(|index| path.with_key(index)).collect())
    }

    /// Reads a level, after it has cut the strings of its tree into lists. If an id has no meaning the level is
    /// incomplete, and it may have a flaw in any case.
    pub(crate) fn read(&self, node: &mut Node, findings: &mut Findings) -> Result<ReadLevel, NodeError> {
        let paths = self.board_paths(node)?;
        for (board, section) in
            paths.iter().flat_map(|board| self.mapping.sections.iter().map(move |it| (board, it)))
        {
            split_strings(node, board, section);
        }
        let mut level = self.vocabulary.clone();
        let mut boards = Vec::new();
        for (index, path) in paths.into_iter().enumerate() {
            if index > 0 {
                let mut next = self.vocabulary.clone();
                next.colors = level.colors;
                level.later_boards.push(Board::of(&next));
            }
            boards.push(
                level.edit_board(index, |board| self.read_board(node, path, board, index > 0, findings))?,
            );
        }
        let root = FieldPath::default();
        ValueReader { mapping: self.mapping, level: node, board: &root }
            .read_level(&mut level, &self.game.level_properties)?;
        let values =
            LevelValue::ALL.iter().filter_map(|&it| Some((is_of_board(it), self.mapping.path_of(it)?)));
        let others = self.mapping.stars.iter().chain(self.mapping.properties.iter().map(|(_, path)| path));
        for (is_of_board, path) in values.chain(others.map(|path| (false, path))) {
            if boards
                .iter()
                .any(|board| node.get(&if is_of_board { &board.path } else { &root }.join(path)).is_some())
            {
                findings.found.insert(path.clone());
            }
        }
        let named = level.named_elements();
        level.customs.retain(|name, _| named.contains(name));
        Ok(ReadLevel { level, boards })
    }

    fn read_board(
        &self,
        node: &Node,
        path: FieldPath,
        level: &mut Level,
        is_later: bool,
        findings: &mut Findings,
    ) -> Result<ReadBoard, NodeError> {
        let Self { mapping, vocabulary, .. } = self;
        let values = ValueReader { mapping, level: node, board: &path };
        let frame = self.frame(&values)?;
        let section = |index| {
            RecordReader { mapping, vocabulary, frame, index, findings: &mut *findings }.section(node, &path)
        };
        let records = (0..mapping.sections.len()).map(section).collect::<Result<Vec<_>, _>>()?;
        level.tiles = Grid::filled(frame.width, frame.height, Tile::default());
        values.read_board(level, self.hazard)?;
        let count = values.whole(LevelValue::ColorCount)?.map(|count| count as usize);
        if count.is_some() || !self.palette.is_empty() && !is_later {
            let palette = if self.palette.is_empty() { &Color::ALL[..] } else { &self.palette };
            if let Some(count) = count.filter(|&count| count > palette.len()) {
                let cause = format!("the level has {count} colours, and the palette has {}", palette.len());
                return Err(node.error(cause, "check the mapping's `color_count` and `palette`"));
            }
            level.colors = Weights::default();
            palette.iter().take(count.unwrap_or(usize::MAX)).for_each(|&color| level.colors[color] = 1.0);
        }
        // An empty list of spawners means none, and a missing one the usual ones.
        let mut spawners = mapping.sections_of(SectionKind::Spawners);
        level.spawners =
            spawners.find_map(|(_, it)| node.get(&path.join(&it.at[0]))).map(|_| BTreeSet::new());
        match self.build_board(level, &records) {
            Err(cause) if findings.unmapped.is_empty() => {
                Err(node.get(&path).unwrap_or(node).error(cause, "correct the level, or the mapping"))
            }
            _ => values.read_goal_text(level, self.game).map(|()| ReadBoard {
                path: path.clone(),
                frame,
                records,
            }),
        }
    }

    fn build_board(&self, level: &mut Level, records: &[Vec<Record>]) -> Result<(), String> {
        let of_kind =
            |kind| self.mapping.sections_of(kind).map(|(index, section)| (section, &records[index][..]));
        put_marks(level, &self.cell_rules, of_kind(SectionKind::Layers).flat_map(|(_, records)| records))?;
        for (section, records) in of_kind(SectionKind::Layers) {
            let Some(name) = &section.property else { continue };
            let given = records.iter().filter_map(|it| Some((it.cell?, it.id.as_deref()?)));
            for (cell, text) in given.filter(|(_, text)| !["", "0", "false"].contains(text)) {
                let property = property_of(name, text, false, &self.game.cell_properties);
                level.cell_properties.entry(cell).or_default().insert(name.clone(), property);
            }
        }
        for (section, spawners) in of_kind(SectionKind::Spawners) {
            let cells: BTreeSet<_> = spawners.iter().flat_map(|it| cells_of(level, section, it)).collect();
            cells.into_iter().for_each(|cell| ElementKey::Spawner.put(level, cell));
        }
        // Drops come last, since portals and walls decide where the usual spawners are.
        let kinds = SectionKind::ALL
            .into_iter()
            .filter(|kind| ![SectionKind::Layers, SectionKind::Drops].contains(kind));
        for (section, records) in kinds.chain([SectionKind::Drops]).flat_map(of_kind) {
            put_records(level, section, records)?;
        }
        let tables = of_kind(SectionKind::Tables).next().map_or(&[][..], |(_, tables)| tables);
        let mut with_tables = of_kind(SectionKind::Spawners).filter(|(section, _)| has_tables(section));
        with_tables.try_for_each(|(section, spawners)| put_tables(level, section, spawners, tables))
    }

    /// Finds a board's size: from its values, or else from its first grid, or else from the positions of its layers.
    fn frame(&self, values: &ValueReader<'_>) -> Result<Frame, NodeError> {
        let ValueReader { mapping, level: node, board } = *values;
        let layers = || mapping.sections_of(SectionKind::Layers).map(|(_, section)| section);
        let list_of = |section: &Section| node.get(&board.join(&section.at[0]));
        let grid =
            layers().filter(|it| it.is_grid()).find_map(|it| list_of(it)?.list().filter(|it| !it.is_empty()));
        let mut first = None;
        let (width, height) = match (
            values.whole(LevelValue::Width)?,
            values.whole(LevelValue::Height)?,
            grid,
        ) {
            (Some(width), Some(height), _) => (width.into(), height.into()),
            (.., Some(lines)) if lines.len() <= MAX_SIDE.into() && lines[0].list().is_some() => {
                let (lines, length) = (lines.len() as i64, lines[0].children().count() as i64);
                if mapping.order == Order::Rows { (length, lines) } else { (lines, length) }
            }
            (Some(width), None, Some(flat)) => (width.into(), flat.len() as i64 / i64::from(width.max(1))),
            (None, Some(height), Some(flat)) => (flat.len() as i64 / i64::from(height.max(1)), height.into()),
            _ => {
                let mut positions = Vec::new();
                for (section, list) in
                    layers().filter(|it| !it.is_grid()).filter_map(|it| Some((it, list_of(it)?)))
                {
                    for (key, node) in entries(section, list) {
                        positions
                            .extend(Entry { key: &key, node }.position(section.paths(EntryField::Cell))?);
                    }
                }
                let range = |of: fn(&(i64, i64)) -> i64| {
                    positions.iter().map(of).min().zip(positions.iter().map(of).max())
                };
                let ((left, right), (low, high)) = range(|it| it.0).zip(range(|it| it.1)).filter(|_| grid.is_none()).ok_or_else(|| {
                    let cause = "the board's size cannot be found in this level";
                    node.error(cause, "check the mapping's `width`, `height` and `layers`, and that `files` names only levels")
                })?;
                first = Some((left, low));
                (right - left + 1, high - low + 1)
            }
        };
        if ![width, height].iter().all(|side| (1..=MAX_SIDE.into()).contains(side)) {
            let cause = format!("the board is {width} x {height}");
            return Err(node.error(cause, format!("a board is from 1 x 1 to {MAX_SIDE} x {MAX_SIDE}")));
        }
        let mut frame = Frame::new(mapping, width as u8, height as u8);
        frame.is_around_positions = first.is_some();
        frame.first = first.unwrap_or(frame.first);
        Ok(frame)
    }
}

fn split_strings(owner: &mut Node, start: &FieldPath, section: &Section) {
    for path in section.at.iter().map(|at| start.join(at)) {
        let Some(list) = owner.get(&path).is_some().then(|| owner.make(&path)).flatten() else { continue };
        list.split(&section.split);
        for part in [&section.cells, &section.things].into_iter().flatten() {
            let keys: Vec<_> =
                entries(section, list).into_iter().map(|(key, _)| key.text().into_owned()).collect();
            for key in keys {
                let entry =
                    if key.is_empty() { FieldPath::default() } else { FieldPath::default().with_key(key) };
                split_strings(list, &entry, part);
            }
        }
    }
}
