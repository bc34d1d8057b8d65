//! The level that `generate` starts from: a file or a plain board, with the rules that were asked for.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use cluefall_core::Cell;
use cluefall_core::match3::built_in::CRATE;
use cluefall_core::match3::{Input, Item, Level, Rules, Weights};
use cluefall_project::storage::{self, LevelContext};

use super::Arguments;
use crate::output::Failure;

const SIDE: u8 = 8;
const LAYERS: u8 = 2;

pub(super) struct Template {
    pub(super) level: Level,
    /// Its file. A plain board has none, and gets a path that names the results after its rules.
    pub(super) file: PathBuf,
    pub(super) context: LevelContext,
    pub(super) band: Option<(f64, f64)>,
    /// What messages call it.
    name: String,
}

impl Template {
    pub(super) fn of(arguments: &Arguments) -> Result<Self, Failure> {
        let rules = arguments.rules.as_deref();
        let Some(file) = arguments.template.clone() else {
            return Self::plain(rules.unwrap_or_default(), &arguments.out);
        };
        let context = LevelContext::find(&file).map_err(Failure::unusable)?;
        let mut level = context.load_level().map_err(Failure::unusable)?;
        let mut name = file.display().to_string();
        if let Some(rules) = rules {
            use_rules(&mut level, rules, &file)?;
            name = format!("{name} with --rules {rules}");
        }
        Ok(Self { level, file, band: context.band(), context, name })
    }

    /// An open board with a crate and some jelly, which the generator then draws anew. It is measured as a level in
    /// `folder` would be.
    fn plain(rules: &str, folder: &Path) -> Result<Self, Failure> {
        let stem = Path::new(rules.trim()).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let file = PathBuf::from(format!("{stem}.ron"));
        let mut level = Level::new(SIDE, SIDE);
        use_rules(&mut level, rules, &file)?;
        if level.rules.input != Input::Swap {
            // Five colours leave few groups that earn a special, and few loops.
            level.colors = Weights::even(4);
        }
        let tile = &mut level.tiles[Cell::new(0, SIDE - 1)];
        tile.thing = Item::new(CRATE).with_layers(LAYERS).into();
        tile.set_jelly(LAYERS);
        let context = LevelContext::find(&folder.join(&file)).map_err(Failure::unusable)?;
        Ok(Self { level, file, context, band: None, name: format!("--rules {rules}") })
    }

    /// The failure for something that is wrong with it.
    pub(super) fn failure(&self, cause: impl Display) -> Failure {
        Failure::Unusable(format!("{}: {cause}", self.name))
    }
}

/// Gives the level at `level_file` a built-in rule set, or the rules of a file.
fn use_rules(level: &mut Level, name: &str, level_file: &Path) -> Result<(), Failure> {
    if let Some(rules) = Rules::built_in(name) {
        level.rules = rules;
        level.rules_name = name.trim().to_lowercase();
        return Ok(());
    }
    let file = Path::new(name);
    if !file.exists() {
        let choices = Rules::BUILT_IN.join(", ");
        return Err(Failure::Unusable(format!("--rules: `{name}` is no file, and none of {choices}")));
    }
    level.rules =
        storage::load_rules(file).map_err(|error| Failure::Unusable(format!("--rules: {error}")))?;
    storage::point_at_rules(level, file, Some(level_file));
    Ok(())
}
