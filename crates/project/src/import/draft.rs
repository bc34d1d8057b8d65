//! An import that is being prepared: a game's files, and what its ids are to mean.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::match3::{Level, Rules, Thing};
use cluefall_files::game::{ElementKey, GameConfig, LAYERS};
use cluefall_files::mapping::{Mapping, SectionKind, UNMAPPED, write_mapping};
use cluefall_files::pack::UsualExport;
use cluefall_files::tree::{MAX_SOURCE_BYTES, TilePicture};
use cluefall_files::{FileKind, FileNames, keep_comments};

use super::grid_files::{GridFiles, has_grids};
use super::mapped::MappedReader;
use super::pack::{Import, ImportError, ImportSummary};
use super::reading::{FoundId, ImportReading};
use super::sheet::read_sheet;
use crate::game_config::{ART_FOLDER, LoadedGameConfig};
use crate::mapping::{
    GuessStyle, LoadedMapping, MAPPING_FILE, Mark, SOURCE_FOLDER, SOURCE_INDEX, SourceFile, SourceFormat,
    SourceIndex, guess_meaning, load_sources, parse_marks, propose, with_customs, with_game_ids,
};
use crate::pack::{Pack, PackEntry};
use crate::paths::{absolute, folder_name_in, named_in};
use crate::storage::{
    self, GAME_FILE, LoadError, OutputKind, PACK_FILE, RESERVED_STEMS, SaveError, unusable,
};

/// The name of the Rules file of an imported pack.
const RULES_FILE: &str = "rules.ron";
/// The ids that mean nothing, on any layer but a board's first.
const BLANKS: &[&str] = &["", "0", "-1", ".", "-", "_", "none", "null", "false", "empty"];

/// A game's files, with the mapping, the Game file and the rules that they are read by. A copy is cheap.
#[derive(Clone, Debug)]
pub struct ImportDraft {
    from: PathBuf,
    source: Source,
    /// The Game file's contents. A picture that was added has its whole path.
    pub game: GameConfig,
    game_file: Option<PathBuf>,
    /// A level with the rules, and nothing else.
    pub blank: Level,
    /// The level that a reading shows: see [`FoundId::first_level`].
    pub shown: (usize, usize),
    /// The picture of each id that has one.
    tile_pictures: Arc<BTreeMap<String, PathBuf>>,
    /// Holds the tiles' pictures.
    temporary: Arc<tempfile::TempDir>,
}

#[derive(Clone, Debug)]
enum Source {
    Grids(Arc<GridFiles>),
    Mapped {
        mapping: Box<Mapping>,
        /// The Mapping file and its bytes, unless the mapping was proposed.
        file: Option<(PathBuf, Arc<[u8]>)>,
        files: Arc<[SourceFile]>,
    },
}

/// What an id is to stand for.
#[derive(Clone, Copy, Debug)]
pub struct IdChoice<'a> {
    /// The id.
    pub id: &'a FoundId,
    /// Its meaning as a Mapping file spells it; `None` while it has none.
    pub meaning: Option<&'a str>,
}

impl ImportDraft {
    /// Finds a game's files. Unless they are grids or have a Mapping file, it proposes a mapping, and guesses its ids.
    pub fn open(import: &Import, style: GuessStyle) -> Result<Self, LoadError> {
        Self::open_with(import, import.mapping_file(), style)
    }

    pub(super) fn open_with(
        import: &Import,
        mapping_file: Option<PathBuf>,
        style: GuessStyle,
    ) -> Result<Self, LoadError> {
        let from = &import.from;
        let unreadable = |reason| LoadError::Unreadable { path: from.clone(), reason };
        from.metadata().map_err(unreadable)?;
        let game_file = import.game.clone().or_else(|| import.usual_file(GAME_FILE));
        let mut blank = Level::new(1, 1);
        let proposal = || match propose(from) {
            Err(_) if has_grids(from) => Ok(None),
            other => other.map(Some),
        };
        let (mapping, file) = match &mapping_file {
            Some(path) => {
                let LoadedMapping { mapping, rules, bytes } = LoadedMapping::open(path)?;
                blank.rules = rules;
                blank.rules_name.clone_from(&mapping.rules);
                (Some(mapping), Some((path.clone(), bytes.into())))
            }
            None if import.is_of_grids() => (None, None),
            None => (proposal()?, None),
        };
        let source = match mapping {
            Some(mapping) => {
                Source::Mapped { files: level_files(from, &mapping)?, mapping: mapping.into(), file }
            }
            None => Source::Grids(GridFiles::open(from, import.sheet.as_deref())?.into()),
        };
        let mut draft = Self {
            from: from.clone(),
            source,
            game: game_file.as_deref().map(storage::load_game).transpose()?.unwrap_or_default(),
            game_file,
            blank,
            shown: (0, 0),
            tile_pictures: Arc::default(),
            temporary: tempfile::tempdir().map_err(unreadable)?.into(),
        };
        if draft.is_proposed() || draft.format().is_some_and(|it| it != SourceFormat::Json) {
            let (reading, pictures) = draft.read_with_pictures()?;
            draft.cut_out_tiles(&pictures);
            for id in &reading.ids {
                let meaning =
                    draft.meaning(id).or_else(|| draft.guess(id, style).filter(|_| draft.is_proposed()));
                _ = draft.choose(IdChoice { id, meaning: meaning.as_deref() });
            }
        }
        Ok(draft)
    }

    /// The mapping, unless the levels are grids.
    pub fn mapping(&self) -> Option<&Mapping> {
        if let Source::Mapped { mapping, .. } = &self.source { Some(mapping) } else { None }
    }

    /// Replaces the mapping, and follows any change to the files or to the built-in rules that it names.
    pub fn set_mapping(&mut self, new: Mapping) -> Result<(), LoadError> {
        let Source::Mapped { mapping, files, .. } = &mut self.source else { return Ok(()) };
        if (&new.files, &new.except) != (&mapping.files, &mapping.except) {
            *files = level_files(&self.from, &new)?;
            self.shown = (0, 0);
        }
        let rules = Some(new.rules.clone()).filter(|rules| *rules != mapping.rules);
        **mapping = new;
        match rules {
            Some(name) if !self.use_built_in_rules(&name) => Err(unusable(
                Path::new(&name),
                format!("here `rules` is one of {}", Rules::BUILT_IN.join(", ")),
            )),
            _ => Ok(()),
        }
    }

    /// Changes to a built-in rule set, and keeps the elements that were added. Returns whether there is such a set.
    pub fn use_built_in_rules(&mut self, name: &str) -> bool {
        let Some(mut rules) = Rules::built_in(name) else { return false };
        let added: Vec<_> =
            self.blank.rules.elements.iter().filter(|it| rules.element(it.name).is_none()).cloned().collect();
        rules.elements.extend(added);
        self.blank.rules = rules;
        self.blank.rules_name = name.into();
        if let Source::Mapped { mapping, .. } = &mut self.source {
            mapping.rules = name.into();
        }
        true
    }

    /// Whether the mapping is a guess.
    pub fn is_proposed(&self) -> bool {
        matches!(self.source, Source::Mapped { file: None, .. })
    }

    pub(super) fn format(&self) -> Option<SourceFormat> {
        if let Source::Mapped { files, .. } = &self.source {
            Some(SourceFormat::of(&files[0].path))
        } else {
            None
        }
    }

    /// Whether an export can write the levels back.
    pub fn can_export(&self) -> bool {
        self.format() == Some(SourceFormat::Json)
    }

    /// A level with the rules and the game's custom things, by which meanings are read.
    pub fn vocabulary(&self) -> Level {
        with_customs(self.blank.clone(), &self.game)
    }

    /// The Game file with its pictures.
    pub fn game_config(&self) -> LoadedGameConfig {
        LoadedGameConfig::new(&self.game_path(), self.game.clone())
    }

    fn game_path(&self) -> PathBuf {
        self.game_file.clone().unwrap_or_else(|| self.temporary.path().join(GAME_FILE))
    }

    fn cut_out_tiles(&mut self, pictures: &BTreeMap<String, TilePicture>) {
        let mut names = FileNames::default();
        let mut sheets = BTreeMap::new();
        let mut cut_out = |id: &str, picture: &TilePicture| {
            let load = || storage::read_within(&picture.file, MAX_SOURCE_BYTES).unwrap_or_default();
            let png = picture.to_png(sheets.entry(picture.file.clone()).or_insert_with(load))?;
            let path = self.temporary.path().join(names.take(id) + ".png");
            fs::write(&path, png).ok().map(|()| (id.to_owned(), path))
        };
        self.tile_pictures =
            Arc::new(pictures.iter().filter_map(|(id, picture)| cut_out(id, picture)).collect());
    }

    /// Reads every level, on the current rayon pool.
    pub fn read(&self) -> Result<ImportReading, LoadError> {
        self.read_with_pictures().map(|(reading, _)| reading)
    }

    fn read_with_pictures(&self) -> Result<(ImportReading, BTreeMap<String, TilePicture>), LoadError> {
        let mut blank = self.blank.clone();
        blank.rules_name = self.rules_name();
        match &self.source {
            Source::Grids(files) => Ok((read_sheet(files, &self.game, &blank)?, BTreeMap::new())),
            Source::Mapped { mapping, file, files } => {
                let mapping = &Mapping { rules: blank.rules_name, ..*mapping.clone() };
                let path = file.as_ref().map_or(Path::new("the proposed mapping"), |(path, _)| path);
                MappedReader { mapping, path, game: &self.game, rules: &blank.rules, shown: self.shown }
                    .read(files)
            }
        }
    }

    fn rules_name(&self) -> String {
        if self.blank.has_built_in_rules() { self.blank.rules_name.to_lowercase() } else { RULES_FILE.into() }
    }

    /// An id's meaning as a Mapping file spells it, if it has one.
    pub fn meaning(&self, id: &FoundId) -> Option<String> {
        let Some(mapping) = self.mapping() else {
            let layers = [id.layer.as_str(), if id.layer == "under" { "jelly" } else { "locks" }];
            let layers = &layers[..1 + usize::from(["under", "over"].contains(&layers[0]))];
            let key = layers.iter().find_map(|layer| self.game.element_with_id(&self.blank, layer, &id.id));
            return key
                .map(|key| key.to_string())
                .or((id.section > 0 && id.id == self.game.blank).then(String::new));
        };
        let find = |mapping: &Mapping| {
            let ids = mapping.sections.get(id.section)?.part_with_ids()?.ids.as_ref();
            Some(
                ids?.iter()
                    .find(|(own, meaning)| *own == id.id && meaning != UNMAPPED)
                    .map(|(_, it)| it.clone()),
            )
        };
        find(mapping).or_else(|| find(&with_game_ids(mapping, &self.game, &self.blank.rules))).flatten()
    }

    /// Guesses an id's meaning: from the Game file, from its own words, or from those of its layer.
    pub fn guess(&self, id: &FoundId, style: GuessStyle) -> Option<String> {
        let level = &self.vocabulary();
        let section = self.mapping().map(|mapping| &mapping.sections[id.section]);
        let is_board = id.section == 0 && section.is_none_or(|it| it.is_grid());
        let own_name = section.and_then(|it| it.fields.values().flatten().next().filter(|_| it.is_grid()));
        let title = own_name.map_or(id.layer.clone(), ToString::to_string);
        let title = title.rsplit(['.', '=']).find(|part| !part.starts_with("data")).unwrap_or_default();
        let known = self.game.things.iter().filter(|(key, it)| {
            !it.id.is_empty() && it.id == id.id && {
                let layer = key.layer(level);
                layer.eq_ignore_ascii_case(title)
                    || !id.id.starts_with(char::is_numeric)
                    || is_board && layer == LAYERS[0]
            }
        });
        let by_words = |name: &str| guess_meaning(name, level, style);
        let by_layer = || match id.id.as_str() {
            _ if id.kind == SectionKind::Goals && id.id.is_empty() => {
                let name =
                    title.to_lowercase().replace("target", "").replace("goal", "").replace("collect", "");
                by_words(&name).or(name.contains("score").then(|| "score".into()))
            }
            "" if is_board => Some(Thing::Hole.to_string()),
            "" if section.is_some_and(|it| !it.is_grid()) => by_words(title),
            text if !is_board
                && id.kind == SectionKind::Layers
                && BLANKS.contains(&text.to_lowercase().as_str()) =>
            {
                Some(String::new())
            }
            "true" => by_words(title),
            text if text.parse::<u8>().is_ok() && !is_board && id.kind == SectionKind::Layers => {
                by_words(&format!("{title} {text}"))
            }
            _ => None,
        };
        let score = || id.id.to_lowercase().contains("score").then(|| "score".into());
        let guesses =
            known.map(|(key, _)| key.to_string()).chain(by_layer()).chain(by_words(&id.id)).chain(score());
        let spelt = |guess: String| match &parse_marks(&guess, id.kind, level).ok()?[..] {
            [goal @ Mark::Goal(_)] => Some(goal.to_string()),
            _ => Some(guess),
        };
        guesses.filter_map(spelt).next()
    }

    /// Gives an id a meaning, and a tile's picture and name to its thing if that has none. It is an error if the id
    /// cannot have that meaning.
    pub fn choose(&mut self, IdChoice { id, meaning }: IdChoice<'_>) -> Result<(), String> {
        let level = self.vocabulary();
        let marks = meaning.map(|meaning| parse_marks(meaning, id.kind, &level)).transpose()?;
        let only_key = if let Some([Mark::Key(key)]) = marks.as_deref() { Some(*key) } else { None };
        match &mut self.source {
            Source::Mapped { mapping, .. } => {
                // A section that has gone by the Game file's ids takes a copy of them.
                let resolved = with_game_ids(mapping, &self.game, &self.blank.rules)
                    .sections
                    .into_iter()
                    .nth(id.section);
                let section = mapping.sections.get_mut(id.section).zip(resolved).map(|(own, resolved)| {
                    *own = resolved;
                    own
                });
                let ids = section.and_then(|it| it.part_with_ids_mut()?.ids.as_mut());
                let ids = ids.ok_or("this list has no ids")?;
                let entry = (id.id.clone(), meaning.unwrap_or(UNMAPPED).into());
                match ids.iter_mut().find(|(own, _)| *own == id.id) {
                    Some(own) => *own = entry,
                    None => ids.push(entry),
                }
            }
            Source::Grids(_) => self.game = with_grid_id(&self.game, &level, id, marks.as_deref(), only_key)?,
        }
        let Some(picture) = self.tile_pictures.get(&id.id).map(|path| path.display().to_string()) else {
            return Ok(());
        };
        self.game.appearances_mut().filter(|it| it.picture == picture).for_each(|it| it.picture.clear());
        let is_drawn =
            |key: &ElementKey| !matches!(key, ElementKey::Thing(Thing::Hole | Thing::Empty | Thing::Random));
        if let Some(key) = only_key
            .filter(is_drawn)
            .filter(|&key| self.game.appearance(key).is_none_or(|it| it.picture.is_empty()))
        {
            self.game.appearance_mut(key).picture = picture;
        }
        Ok(())
    }

    /// Writes the mapping to a new file, with `?` for each id that is not mapped.
    pub(super) fn save_mapping(&self, path: &Path, replace: bool) -> Result<(), SaveError> {
        let text = self.mapping().map(write_mapping).unwrap_or_default();
        storage::save_output(path, text.as_bytes(), OutputKind::PackPart(Some(FileKind::Mapping)), replace)
    }

    /// Writes the pack into a folder: all of it or nothing. With `replace` it writes over the files in its way.
    pub fn save(&self, out: &Path, replace: bool) -> Result<ImportSummary, ImportError> {
        let ImportReading { levels, unmapped, mistakes, mut notes, .. } = self.read()?;
        if !unmapped.is_empty() || !mistakes.is_empty() {
            return Err(ImportError::Mistakes { unmapped, mistakes });
        }
        let staged = tempfile::tempdir().map_err(|reason| SaveError { path: out.into(), reason })?;
        let config = self
            .config_with_own_pictures(staged.path())
            .map_err(|reason| SaveError { path: out.into(), reason })?;
        let mut pack = Pack::new(&config.path().with_file_name(PACK_FILE));
        let mut names = FileNames::with_reserved(&[RESERVED_STEMS, &["rules", "mapping"]].concat());
        for (name, mut puzzle) in levels {
            let stem = names.take(&name);
            // A mapped level keeps its id even if its file is renamed, since that links it to the game's file.
            puzzle.meta_mut().id.get_or_insert(name);
            puzzle.meta_mut().id.take_if(|id| *id == stem && self.mapping().is_none());
            pack.entries.push(PackEntry::new(format!("{stem}.ron"), puzzle));
        }
        notes.extend(config.problems().iter().map(|problem| problem.message.clone()));
        pack.name.clone_from(&self.game.name);
        pack.game_config =
            (self.game_file.is_some() || self.game != GameConfig::default()).then(|| config.into());
        let mut extra = Vec::new();
        if let Source::Mapped { mapping, file, files } = &self.source {
            let text = write_mapping(&Mapping { rules: self.rules_name(), ..*mapping.clone() });
            extra.push((
                MAPPING_FILE.into(),
                keep_comments(file.as_ref().map_or(&[], |(_, bytes)| bytes), &text).into_bytes(),
            ));
            if self.can_export() {
                extra.extend(
                    files.iter().map(|file| (format!("{SOURCE_FOLDER}/{}", file.name), file.bytes.clone())),
                );
                let folder = if self.from.is_dir() {
                    self.from.clone()
                } else {
                    absolute(&self.from).with_file_name("")
                };
                fs::create_dir_all(out).map_err(|reason| SaveError { path: out.into(), reason })?;
                let target = folder_name_in(&out.join(PACK_FILE), &folder);
                let index = SourceIndex {
                    imported: files.iter().map(|file| file.name.clone()).collect(),
                    folders: [(target.clone(), BTreeMap::new())].into(),
                    ..SourceIndex::default()
                };
                extra.push((format!("{SOURCE_FOLDER}/{SOURCE_INDEX}"), index.to_bytes()));
                pack.delivery.export =
                    Some(UsualExport { format: MAPPING_FILE.into(), out: target, ..UsualExport::default() });
            }
        }
        Ok(ImportSummary { pack: pack.unpack_over(out, replace, extra)?, notes })
    }

    /// The Game file. If pictures were added, it is in `folder` with copies of all its pictures.
    fn config_with_own_pictures(&self, folder: &Path) -> std::io::Result<LoadedGameConfig> {
        let mut game = self.game.clone();
        if game.appearances_mut().all(|it| !Path::new(&it.picture).is_absolute()) {
            return Ok(self.game_config());
        }
        let mut names = FileNames::default();
        fs::create_dir(folder.join(ART_FOLDER))?;
        for appearance in game.appearances_mut().filter(|it| !it.picture.is_empty()) {
            let file = named_in(&self.game_path(), &appearance.picture);
            appearance.picture = format!("{ART_FOLDER}/{}.png", names.take(&storage::stem_of(&file)));
            // One that is missing stays so, and is named in a note.
            _ = fs::copy(file, folder.join(&appearance.picture));
        }
        Ok(LoadedGameConfig::new(&folder.join(GAME_FILE), game))
    }
}

fn level_files(from: &Path, mapping: &Mapping) -> Result<Arc<[SourceFile]>, LoadError> {
    let files = Some(load_sources(from, mapping)?).filter(|files| !files.is_empty());
    let cause = || format!("no file here is called `{}`: check the mapping's `files`", mapping.files);
    files.map(Into::into).ok_or_else(|| unusable(from, cause()))
}

/// A Game file in which an id of a grid stands for one thing, for nothing, or for nothing yet.
fn with_grid_id(
    game: &GameConfig,
    level: &Level,
    id: &FoundId,
    marks: Option<&[Mark]>,
    only_key: Option<ElementKey>,
) -> Result<GameConfig, String> {
    let mut game = game.clone();
    let is_on_layer = |key: ElementKey| {
        [(key.layer(level), key.layer(level)), ("under", "jelly"), ("over", "locks")]
            .contains(&(&id.layer, key.layer(level)))
    };
    game.things
        .iter_mut()
        .filter(|(key, it)| it.id == id.id && is_on_layer(*key))
        .for_each(|(_, it)| it.id.clear());
    match (marks, only_key) {
        (None, _) => {}
        (Some([]), _) if id.section > 0 => game.blank.clone_from(&id.id),
        (_, Some(key)) if !game.id_of(key).is_empty() => {
            return Err(format!("that already has the id `{}`", game.id_of(key)));
        }
        (_, Some(key)) if is_on_layer(key) => game.appearance_mut(key).id.clone_from(&id.id),
        _ => {
            return Err(format!(
                "an id of a grid stands for one thing of its layer, which is `{}`",
                id.layer
            ));
        }
    }
    game.flaw().map_or(Ok(game), Err)
}
