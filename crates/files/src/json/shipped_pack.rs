//! Opens an export for a game, without reading any of its levels.

use std::ops::Range;

use super::fields::read_only_object;
use super::shipped_level::{LevelError, LevelHeading, ShippedLevel, require_some_format};
use super::source::{JsonPart, names_a_pack};
use super::value::{JsonField, Target, Value};
use crate::error::FieldError;
use crate::{MAX_PACK_BYTES, ReadError, text};

/// A pack as a game loads it. A level that is damaged, or needs a later release, does not keep the others from loading.
#[derive(Clone, Debug)]
pub struct ShippedPack {
    name: String,
    entries: Vec<ShippedEntry>,
    thing_ids: Vec<ThingId>,
    /// Empty if no level is inside.
    text: String,
    /// Where in the text each of the shared definitions is.
    definitions: Vec<Range<usize>>,
}

/// What a pack says of one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShippedEntry {
    /// The level's id.
    pub id: String,
    /// The title that people see; may be empty.
    pub name: String,
    /// `match3`, `nonogram`, or a kind of a later release.
    pub kind: String,
    /// The level's file, in or below the pack's folder; `None` if the level is inside the pack.
    pub file: Option<String>,
    /// Where in the pack's text the level is.
    place: Option<Range<usize>>,
}

/// A studio's own id for a thing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ThingId {
    /// Its key in the Game file, such as `r`, `x2`, `jelly1` or `pot`, or a custom thing's token.
    pub key: String,
    /// The id, which is never empty.
    pub id: String,
}

read_only_object! {
    PackIndex {
        format: u32,
        name: String,
        game: GameIds = default,
        entries: Vec<IndexEntry>,
        levels: Vec<Unread>,
        definitions: Vec<Unread> = default,
    }
}

read_only_object! {
    IndexEntry {
        id: String,
        name: String,
        kind: String,
        file: String,
    }
}

read_only_object! {
    GameIds {
        things: Vec<KeyId>,
        custom: Vec<TokenId>,
    }
}

read_only_object! {
    KeyId {
        key: String,
        id: String,
    }
}

read_only_object! {
    TokenId {
        token: String,
        id: String,
    }
}

/// A value that is left for later, as the addresses of its text in memory.
#[derive(Default)]
pub(super) struct Unread(Range<usize>);

impl JsonField for Unread {
    /// Nothing has been read, so it is blank.
    fn value(&self) -> Value<'_> {
        Value::Text("")
    }

    fn target(&mut self) -> Target<'_> {
        Target::Unread(&mut self.0)
    }
}

impl Unread {
    /// Its place in the text that it was read from.
    fn place_in(&self, text: &str) -> Range<usize> {
        let base = text.as_ptr().addr();
        self.0.start - base..self.0.end - base
    }
}

impl ShippedPack {
    /// Opens an export in one file, the index of a split export, or one level's JSON as a pack of one. The pack may have
    /// any format, since each level has its own.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        text::require_size(text.as_bytes(), MAX_PACK_BYTES)?;
        let whole = JsonPart::whole(text);
        if names_a_pack(whole.text) {
            return Self::from_index(whole.read_known()?, whole.text).map_err(|error| whole.locate(error));
        }
        let LevelHeading { id, name, kind, .. } = LevelHeading::read(whole)?;
        Ok(Self {
            name: name.clone(),
            entries: vec![ShippedEntry { id, name, kind, file: None, place: Some(0..whole.end) }],
            thing_ids: Vec::new(),
            text: whole.text.into(),
            definitions: Vec::new(),
        })
    }

    fn from_index(pack: PackIndex, text: &str) -> Result<Self, FieldError> {
        require_some_format(pack.format)?;
        let mut levels = pack.levels.iter().enumerate();
        let mut entries = Vec::new();
        for (index, IndexEntry { id, name, kind, file }) in pack.entries.into_iter().enumerate() {
            let invalid =
                |cause: &str, help: &str| FieldError::new(format!("entries/{index}/file"), cause, help);
            let (file, place) = if file.is_empty() {
                let missing =
                    || invalid("this entry has no file, and is not in `levels`", "export the pack again");
                (None, Some(levels.next().ok_or_else(missing)?.1.place_in(text)))
            } else if stays_in_folder(&file) {
                (Some(file), None)
            } else {
                return Err(invalid(
                    "this file is outside the pack's folder",
                    "give a path from that folder, with no `..`",
                ));
            };
            entries.push(ShippedEntry { id, name, kind, file, place });
        }
        if let Some((index, _)) = levels.next() {
            return Err(FieldError::new(
                format!("levels/{index}"),
                "this level has no entry",
                "add one to `entries`",
            ));
        }
        let things = pack.game.things.into_iter().map(|KeyId { key, id }| ThingId { key, id });
        let customs = pack.game.custom.into_iter().map(|TokenId { token, id }| ThingId { key: token, id });
        Ok(Self {
            name: pack.name,
            entries,
            thing_ids: things.chain(customs).filter(|it| !it.id.is_empty()).collect(),
            text: if pack.levels.is_empty() { "" } else { text }.into(),
            definitions: pack.definitions.iter().map(|it| it.place_in(text)).collect(),
        })
    }

    /// The title that people see; may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One for each level, in the order of play.
    pub fn entries(&self) -> &[ShippedEntry] {
        &self.entries
    }

    /// The ids that the pack's Game file gives to things. A level that was opened as a pack has none.
    pub fn thing_ids(&self) -> &[ThingId] {
        &self.thing_ids
    }

    /// Reads a level that is inside the pack. It is `None` if there is no such entry, or if the entry has a `file`, whose
    /// text is for [`ShippedLevel::read`].
    pub fn level(&self, index: usize) -> Option<Result<ShippedLevel, LevelError>> {
        let entry = self.entries.get(index)?;
        Some(self.read_level(self.part(entry.place.as_ref()?), &entry.id))
    }

    fn read_level(&self, part: JsonPart<'_>, id: &str) -> Result<ShippedLevel, LevelError> {
        let heading = LevelHeading::read(part)?;
        if heading.id != id {
            let cause = format!("this level's entry has another id, `{id}`");
            return Err(part
                .locate(FieldError::new("id", cause, "keep `entries` and `levels` in one order"))
                .into());
        }
        ShippedLevel::read_in_pack(part, &heading, &|index| Some(self.part(self.definitions.get(index)?)))
    }

    fn part(&self, place: &Range<usize>) -> JsonPart<'_> {
        JsonPart { text: &self.text, start: place.start, end: place.end }
    }
}

/// Whether a path stays in the folder that it starts from, on every system and as a URL.
fn stays_in_folder(path: &str) -> bool {
    // Windows drops the spaces that end a name, and a URL may spell a dot as `%2e`.
    let climbs = |part: &str| part.trim_ascii().to_ascii_lowercase().replace("%2e", ".") == "..";
    !path.trim_ascii_start().starts_with(['/', '\\'])
        && !path.bytes().any(|byte| byte == b':' || byte.is_ascii_control())
        && !path.split(['/', '\\']).any(climbs)
}
