//! The CSV files of a folder, and the sheets of its workbooks as if they were such files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cluefall_files::csv::{MAX_CSV_BYTES, WORKBOOK_EXTENSIONS, read_workbook};
use cluefall_files::tree::MAX_SOURCE_BYTES;

use crate::paths::has_extension;
use crate::storage::{self, LoadError, stem_of, unusable};

/// The name of the sheet with a row for each level.
const LEVELS: &str = "levels";

/// A CSV file, or a sheet.
#[derive(Clone, Debug)]
pub(super) struct GridSource {
    /// Its file, with `#` and the name after it for a sheet.
    pub path: PathBuf,
    /// The stem that it would have as a CSV file.
    pub stem: String,
    /// A sheet's cells as CSV.
    sheet: Option<Vec<u8>>,
}

impl GridSource {
    pub(super) fn bytes(&self, limit: usize) -> Result<Vec<u8>, LoadError> {
        self.sheet.clone().map_or_else(|| storage::read_within(&self.path, limit), Ok)
    }
}

/// The grids to import from, by their stems in lower case, and the sheet that lists the levels.
#[derive(Clone, Debug)]
pub(super) struct GridFiles {
    pub grids: BTreeMap<String, GridSource>,
    pub sheet: PathBuf,
    pub sheet_bytes: Vec<u8>,
    /// Why some sheets are not among the grids.
    pub notes: Vec<String>,
}

pub(super) fn is_workbook(path: &Path) -> bool {
    has_extension(path, WORKBOOK_EXTENSIONS)
}

/// Whether a file is a workbook, or a folder has one or a CSV file.
pub(super) fn has_grids(from: &Path) -> bool {
    is_workbook(from) || grid_paths(from).is_ok_and(|paths| !paths.is_empty())
}

fn grid_paths(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|reason| LoadError::Unreadable { path: folder.into(), reason })?;
    // Excel keeps a lock file that starts with `~$` beside an open workbook.
    paths.retain(|path| {
        (is_workbook(path) || has_extension(path, &["csv"])) && !stem_of(path).starts_with(['.', '~'])
    });
    paths.sort();
    Ok(paths)
}

/// A file itself, or a workbook's sheets. A workbook that has the sheet `levels`, or that `is_whole` game, gives each
/// sheet its own name. In any other, the first sheet has the file's name, and the others are its layers.
fn sources(path: &Path, is_whole: bool) -> Result<Vec<GridSource>, LoadError> {
    let stem = stem_of(path);
    if !is_workbook(path) {
        return Ok(vec![GridSource { path: path.into(), stem, sheet: None }]);
    }
    let sheets = read_workbook(&storage::read_within(path, MAX_SOURCE_BYTES)?)
        .map_err(|error| unusable(path, error.to_string()))?;
    let is_whole = is_whole || sheets.iter().any(|(name, _)| name.trim().eq_ignore_ascii_case(LEVELS));
    let has_board = sheets.iter().any(|(name, _)| name.trim().eq_ignore_ascii_case("board"));
    let source = |(index, (name, csv)): (usize, (String, Vec<u8>))| GridSource {
        path: format!("{}#{name}", path.display()).into(),
        stem: match name.trim() {
            name if is_whole => name.into(),
            _ if index == 0 && !has_board => stem.clone(),
            name => format!("{stem}.{name}"),
        },
        sheet: Some(csv),
    };
    Ok(sheets.into_iter().enumerate().map(source).collect())
}

/// Whether a file may be the table of levels, or a grid of one that is in it.
fn may_be_needed(path: &Path, grids: &BTreeMap<String, GridSource>) -> bool {
    let stem = stem_of(path).to_lowercase();
    let start = stem.split(['.', '_', '-']).next().unwrap_or_default();
    let table = grids.get(LEVELS).and_then(|it| it.bytes(MAX_CSV_BYTES).ok());
    table.is_none_or(|table| String::from_utf8_lossy(&table).to_lowercase().contains(start))
}

impl GridFiles {
    /// Lists a folder or a workbook. `sheet` is the table of levels, if it is not the one called `levels`.
    pub(super) fn open(from: &Path, sheet: Option<&Path>) -> Result<Self, LoadError> {
        let mut grids = BTreeMap::<String, GridSource>::new();
        let mut notes = Vec::new();
        let mut paths = if from.is_dir() { grid_paths(from)? } else { vec![from.into()] };
        // A CSV file comes before the workbook that it was saved from.
        paths.sort_by_key(|path| is_workbook(path));
        for path in paths {
            let found = match sources(&path, path == from) {
                Err(error) if !may_be_needed(&path, &grids) => {
                    notes.push(format!("a file was passed over. {error}"));
                    continue;
                }
                found => found?,
            };
            for source in found {
                let key = source.stem.to_lowercase();
                match grids.get(&key) {
                    None => _ = grids.insert(key, source),
                    Some(twin) if twin.sheet.is_none() && source.sheet.is_some() => notes.push(format!(
                        "{} was passed over for {}",
                        source.path.display(),
                        twin.path.display()
                    )),
                    Some(twin) => {
                        let cause = "another file or sheet has its name but for case or kind: remove one";
                        return Err(unusable(&twin.path, cause));
                    }
                }
            }
        }
        let table = match sheet {
            Some(path) => {
                sources(path, true)?.into_iter().min_by_key(|it| !it.stem.eq_ignore_ascii_case(LEVELS))
            }
            None => grids.get(LEVELS).cloned(),
        };
        let missing = if from.is_dir() {
            "this folder has no levels.csv"
        } else {
            "this workbook has no sheet `levels`"
        };
        let table = table.ok_or_else(|| unusable(from, format!("{missing}: add one, or name the sheet")))?;
        let real = crate::paths::canonical(&table.path);
        grids.retain(|_, it| it.stem != table.stem || crate::paths::canonical(&it.path) != real);
        Ok(Self { grids, sheet_bytes: table.bytes(MAX_CSV_BYTES)?, sheet: table.path, notes })
    }
}
