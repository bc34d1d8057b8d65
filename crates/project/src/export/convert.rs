//! Writes one level in the format that a file's extension names.

use std::path::Path;
use std::time::Duration;

use cluefall_art::Theme;
use cluefall_core::nonogram::{Content, Level};
use cluefall_files::json;
use cluefall_files::nonogram::{NonogramFormat, write_png};
use cluefall_sim::nonogram::{Grade, Verdict, grade};

use crate::game_config::LoadedGameConfig;
use crate::level::{DEFAULT_TIMEOUT, Puzzle, needs_givens, solve_within, static_warnings};
use crate::paths::{canonical, has_extension, hide_rules_path};
use crate::storage::{self, LoadError, OutputKind, RulesCopyError, SaveError, TrackedFile, refused};

/// A nonogram's PNG is about this many pixels long, unless a scale is given.
const DEFAULT_PNG_SIDE: u32 = 512;
/// The default pixels per cell in a match-3 level's PNG.
const DEFAULT_MATCH3_SCALE: u8 = 64;

/// How a level is converted.
#[derive(Clone, Debug)]
pub struct Conversion {
    /// How long a nonogram with only clues is solved for, to get its picture.
    pub timeout: Duration,
    /// Writes a nonogram's clues and not its picture, so nothing is solved.
    pub clues_only: bool,
    /// The pixels to a cell in a PNG.
    pub scale: Option<u8>,
    /// Whether the user has asked to write over a level, or over a file that Cluefall did not make.
    pub replace: bool,
}

impl Default for Conversion {
    fn default() -> Self {
        Self { timeout: DEFAULT_TIMEOUT, clues_only: false, scale: None, replace: false }
    }
}

/// Why a level cannot be written in a format.
#[derive(Debug, thiserror::Error)]
enum ConvertError {
    #[error("its extension names no format that can be written: use one of {}", LevelFormat::extensions())]
    UnknownExtension,
    #[error("the {0} format is for nonograms, and this is a match-3 level")]
    NotANonogram(NonogramFormat),
    #[error("a PNG shows the picture, and only the clues are known")]
    NoPicture,
    #[error("the clues cannot be met, since {0}. Mend them, or write them as they are with --clues")]
    Unsolvable(String),
    /// The format's writer refused the level, for this reason.
    #[error("{0}")]
    Unwritable(String),
    #[error(transparent)]
    Rules(#[from] RulesCopyError),
    #[error(transparent)]
    GameFile(#[from] LoadError),
}

/// A format that a level can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LevelFormat {
    Ron,
    Json,
    Png,
    Svg,
    Interchange(NonogramFormat),
}

impl LevelFormat {
    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let of_format = |&format: &NonogramFormat| {
            format.extensions().iter().map(move |&it| (it, Self::Interchange(format)))
        };
        [("ron", Self::Ron), ("json", Self::Json), ("png", Self::Png), ("svg", Self::Svg)]
            .into_iter()
            .chain(NonogramFormat::ALL.iter().flat_map(of_format))
    }

    fn of(path: &Path) -> Result<Self, ConvertError> {
        let is_named = |(extension, _): &(&str, Self)| has_extension(path, &[extension]);
        Self::all().find(is_named).map(|(_, level_format)| level_format).ok_or(ConvertError::UnknownExtension)
    }

    fn extensions() -> String {
        Self::all().map(|(extension, _)| format!(".{extension}")).collect::<Vec<_>>().join(" ")
    }

    fn has_picture(self) -> bool {
        match self {
            Self::Ron | Self::Json | Self::Png => true,
            Self::Svg => false,
            Self::Interchange(format) => format.has_picture(),
        }
    }

    /// Whether a level's given cells reach whoever reads the file.
    fn shares_givens(self) -> bool {
        match self {
            Self::Ron | Self::Json | Self::Svg => true,
            Self::Png => false,
            Self::Interchange(format) => format.has_standard_givens(),
        }
    }

    /// Encodes the level, and adds to `notes` whatever the format leaves out.
    fn encode(
        self,
        puzzle: &Puzzle,
        stem: &str,
        config: Option<&LoadedGameConfig>,
        Conversion { scale, timeout, .. }: &Conversion,
        notes: &mut Vec<String>,
    ) -> Result<Vec<u8>, ConvertError> {
        let skin = config.map(|config| config.skin().clone()).unwrap_or_default();
        let board = |level| cluefall_art::match3::overview(level, Theme::Light, &skin);
        Ok(match (self, puzzle) {
            (Self::Ron, _) => {
                puzzle.to_text().map_err(|error| ConvertError::Unwritable(error.to_string()))?.into()
            }
            (Self::Json, _) => {
                let mut exported = json::ExportedLevel::new(puzzle.clone().into(), stem);
                let grade_of = |level| grade(level, &solve_within(level, *timeout), &|| false);
                exported.grade = puzzle.nonogram().and_then(grade_of).map(Grade::number);
                exported.game = config.map(|config| config.game().clone().into());
                json::write_level(&exported).into()
            }
            (Self::Png, Puzzle::Match3(level)) => {
                board(level).to_pixels(scale.unwrap_or(DEFAULT_MATCH3_SCALE).into()).to_png()
            }
            (Self::Svg, Puzzle::Match3(level)) => board(level).to_svg().into(),
            (Self::Interchange(format), Puzzle::Match3(_)) => {
                return Err(ConvertError::NotANonogram(format));
            }
            (Self::Png, Puzzle::Nonogram(level)) => {
                let default_scale =
                    DEFAULT_PNG_SIDE.div_ceil(level.width().max(level.height()).max(1).into());
                let scale = scale.unwrap_or(default_scale.try_into().unwrap_or(u8::MAX));
                write_png(level, scale).ok_or(ConvertError::NoPicture)?
            }
            (Self::Svg, Puzzle::Nonogram(level)) => cluefall_art::nonogram::printable_svg(level).into(),
            (Self::Interchange(format), Puzzle::Nonogram(level)) => {
                let omitted = format.omits(level);
                if !omitted.is_empty() {
                    notes.push(format!(
                        "the {format} format has no place for the level's {}",
                        omitted.join(", ")
                    ));
                }
                format.write(level).map_err(|error| ConvertError::Unwritable(error.to_string()))?.into()
            }
        })
    }
}

impl Conversion {
    /// Writes a level to `to`, and gives notes on what was left out or could not be proved. `from` is the
    /// level's own file, if it has one, which is never replaced.
    pub fn write(&self, puzzle: &Puzzle, from: Option<&Path>, to: &Path) -> Result<Vec<String>, SaveError> {
        let level_format = LevelFormat::of(to).map_err(|error| refused(to, &error.to_string()))?;
        if from.is_some_and(|from| canonical(from) == canonical(to)) {
            return Err(refused(to, "it is the file that the level comes from: choose another name"));
        }
        // Checked early, because a level from an export may get a Rules file before it is written itself.
        if level_format == LevelFormat::Ron && from.is_some_and(storage::is_exported) {
            storage::require_replaceable(to, OutputKind::Level, self.replace)?;
        }
        let mut notes = Vec::new();
        let mut bytes = self
            .bytes(puzzle.clone(), from, to, &mut notes)
            .map_err(|error| refused(to, &error.to_string()))?;
        if let Some((from, text)) =
            from.zip(str::from_utf8(&bytes).ok()).filter(|_| level_format == LevelFormat::Ron)
        {
            bytes = storage::with_comments(to, TrackedFile::read(from).original(), text)?.into();
        }
        let output = match level_format {
            LevelFormat::Ron | LevelFormat::Json | LevelFormat::Interchange(_) => OutputKind::Level,
            LevelFormat::Png | LevelFormat::Svg => OutputKind::Picture,
        };
        storage::save_output(to, &bytes, output, self.replace)?;
        Ok(notes)
    }

    fn bytes(
        &self,
        mut puzzle: Puzzle,
        from: Option<&Path>,
        to: &Path,
        notes: &mut Vec<String>,
    ) -> Result<Vec<u8>, ConvertError> {
        let level_format = LevelFormat::of(to)?;
        if let Puzzle::Nonogram(level) = &puzzle {
            notes.extend(
                static_warnings(level)
                    .into_iter()
                    .map(|problem| format!("{}: {}", problem.message, problem.help)),
            );
            if (self.clues_only || !level_format.shares_givens()) && needs_givens(level, self.timeout) {
                notes.push(
                    "the puzzle is unique only with its given cells, so other programs will find several solutions"
                        .into(),
                );
            }
        }
        match &mut puzzle {
            Puzzle::Match3(level) if level_format != LevelFormat::Ron => hide_rules_path(level),
            Puzzle::Match3(level) => notes.extend(storage::relocate_copy(level, from, to)?),
            Puzzle::Nonogram(level) if self.clues_only => notes.extend(drop_picture(level)),
            Puzzle::Nonogram(level) if level.picture().is_some() => {}
            Puzzle::Nonogram(level) if level_format.has_picture() => notes.extend(self.find_picture(level)?),
            Puzzle::Nonogram(level) => {
                level.clues().conflict(&level.palette).map(ConvertError::Unsolvable).map_or(Ok(()), Err)?
            }
        }
        let is_shown = matches!(level_format, LevelFormat::Json | LevelFormat::Png | LevelFormat::Svg);
        let config = from.filter(|_| is_shown).map_or(Ok(None), LoadedGameConfig::of_level)?;
        level_format.encode(&puzzle, &storage::stem_of(from.unwrap_or(to)), config.as_ref(), self, notes)
    }

    fn find_picture(&self, level: &mut Level) -> Result<Option<String>, ConvertError> {
        let result = solve_within(level, self.timeout);
        let note = match (result.verdict, result.solutions.is_empty()) {
            (Verdict::None, _) => return Err(ConvertError::Unsolvable(result.reason.unwrap_or_default())),
            (Verdict::Unique, _) => None,
            (Verdict::Multiple, _) => {
                Some("the clues have several solutions, and the picture is one of them")
            }
            (Verdict::Unknown, false) => {
                Some("the picture meets the clues, but time ran out to prove it the only one")
            }
            (Verdict::Unknown, true) => {
                Some("time ran out before a picture was found, so only the clues are written")
            }
        };
        if let Some(picture) = result.solutions.into_iter().next() {
            level.content = Content::Picture(picture);
        }
        Ok(note.map(Into::into))
    }
}

fn drop_picture(level: &mut Level) -> Option<String> {
    level.content = Content::Clues(level.clues().into_owned());
    let givens = std::mem::take(&mut level.givens);
    (!givens.is_empty()).then(|| "the given cells are left out with the picture".into())
}
