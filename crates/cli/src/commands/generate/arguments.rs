//! The flags of `generate`, and the generator settings that they give.

use std::path::PathBuf;

use clap::{ArgGroup, value_parser};
use cluefall_core::Area;
use cluefall_core::match3::Level;
use cluefall_project::measure::MeasureOverrides;
use cluefall_sim::match3::generate::{
    DifficultyTarget, GeneratorSettings, LayoutSymmetry, Mechanic, MechanicAmount,
};
use cluefall_sim::{Batch, Bot};

use crate::args::batch::{BotParser, MAX_THREADS, PlayerArguments, share};
use crate::output::Failure;

const EXAMPLES: &str = "\
Examples:
  cluefall generate gate.ron --out new                         three levels in the middle of gate's band
  cluefall generate gate.ron --win-rate 35% --out new          three levels that are won so often
  cluefall generate gate.ron --moves 18 --out new --count 6    six that take 18 moves to win
  cluefall generate gate.ron --win-rate 0.5 --out new --use crate:30%:2,jelly --outline --keep a1:c3
  cluefall generate gate.ron --win-rate 0.5 --out new --tune   this very level, changed as little as will do
  cluefall generate gate.ron --rules link --out new            levels like gate, played by drawing paths
  cluefall generate --rules collapse --win-rate 50% --out new  collapse levels, with no template

No level is overwritten. The exit status is 1 if the target was not reached as often as --count asks.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("target")))]
pub(crate) struct Arguments {
    /// A level whose size, rules, colours and limit are kept [default with --rules: 8 x 8, with crates and jelly]
    #[arg(required_unless_present = "rules")]
    pub(super) template: Option<PathBuf>,
    /// A built-in rule set, such as collapse or link, or a Rules file [default: the template's]
    #[arg(long, value_name = "RULES")]
    pub(super) rules: Option<String>,
    /// The board to change, in a level of several. The target is for the whole level
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=Level::MAX_BOARDS as i64))]
    board: u8,
    /// The share of games to be won, such as 0.35 or 35% [default: the middle of the template's band in its pack]
    #[arg(long, value_name = "P", group = "target", value_parser = share)]
    win_rate: Option<f64>,
    /// The mean number of moves that a win should take
    #[arg(long, value_name = "N", group = "target")]
    moves: Option<f64>,
    /// The folder to save the levels in
    #[arg(long, value_name = "FOLDER")]
    pub(super) out: PathBuf,
    /// How many levels
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=GeneratorSettings::MAX_COUNT as i64))]
    count: u8,
    /// Who plays [default: as the template's calibration or pack says, or greedy]
    #[arg(long, value_name = "B", value_parser = BotParser)]
    bot: Option<Bot>,
    #[command(flatten)]
    player: PlayerArguments,
    /// The same seed gives the same levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What may be placed: elements of the rules, carpet, treasure, wall or conveyor, each with the most of the board
    /// and the most layers [default: what the template has]
    #[arg(long = "use", value_name = "MECHANIC[:SHARE[:LAYERS]]", value_delimiter = ',', value_parser = mechanic_flag)]
    mechanics: Vec<MechanicFlag>,
    /// Let holes come and go
    #[arg(long)]
    outline: bool,
    /// How the board repeats: none, mirror, quarters or rotational
    #[arg(long, value_name = "S", default_value_t = LayoutSymmetry::Mirror, value_parser = symmetry)]
    symmetry: LayoutSymmetry,
    /// Cells or rectangles to leave alone, such as a1,c3:d5
    #[arg(long, value_name = "CELLS", value_delimiter = ',', requires = "template")]
    keep: Vec<Area>,
    /// Change the template itself as little as will do, and save that
    #[arg(long, requires = "template", conflicts_with_all = ["count", "outline", "log"])]
    pub(super) tune: bool,
    /// Fresh games that confirm each level
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    runs: u64,
    /// Write a CSV row for each generation
    #[arg(long, value_name = "FILE")]
    pub(super) log: Option<PathBuf>,
    /// Let --log write over a file that is no generator's log
    #[arg(long, requires = "log")]
    pub(super) replace: bool,
    /// Threads to play on, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub(super) threads: Option<u16>,
    /// Print one JSON object for each level
    #[arg(long)]
    pub(super) json: bool,
}

/// One value of `--use`: a mechanic, with its optional share and layers.
#[derive(Clone)]
struct MechanicFlag {
    /// What the template's rules call it.
    name: String,
    share: Option<f64>,
    layers: Option<u8>,
}

impl MechanicFlag {
    /// Fills in a missing share or layer count from `defaults`, or else from the mechanic's usual amount.
    fn amount(
        &self,
        template: &Level,
        defaults: &GeneratorSettings,
    ) -> Result<(Mechanic, MechanicAmount), Failure> {
        let mechanic = Mechanic::named(template, &self.name)
            .map_err(|error| Failure::Unusable(format!("--use: {error}")))?;
        let mut amount =
            defaults.mechanics.get(&mechanic).copied().unwrap_or(mechanic.usual_amount(template));
        amount.share = self.share.unwrap_or(amount.share);
        amount.layers = self.layers.unwrap_or(amount.layers);
        Ok((mechanic, amount))
    }
}

impl Arguments {
    pub(super) fn overrides(&self) -> Result<MeasureOverrides, Failure> {
        self.player.apply_to(MeasureOverrides { bot: self.bot.clone(), ..MeasureOverrides::default() })
    }

    /// The target that was given, or else the middle of the template's band.
    pub(super) fn target(&self, band: Option<(f64, f64)>) -> Option<DifficultyTarget> {
        let win_rate = self.win_rate.or(band.map(|(low, high)| low.midpoint(high)));
        self.moves.map(DifficultyTarget::Moves).or(win_rate.map(DifficultyTarget::WinRate))
    }

    /// Builds the generator's settings. `player` gives the bot and the skill.
    pub(super) fn generator_settings(
        &self,
        template: &Level,
        target: DifficultyTarget,
        player: &Batch,
    ) -> Result<GeneratorSettings, Failure> {
        let board = usize::from(self.board) - 1;
        let template = &template.board(board);
        let mut settings = if self.tune {
            GeneratorSettings::for_tuning(template, target)
        } else {
            GeneratorSettings::new(template, target)
        };
        settings.board = board;
        settings.bot = player.bot.clone();
        settings.calibration = player.calibration.clone();
        settings.skill = player.skill;
        settings.seed = self.seed;
        settings.symmetry = self.symmetry;
        settings.confirming_runs = self.runs;
        settings.count = if self.tune { 1 } else { self.count.into() };
        settings.kept_cells = self.keep.iter().flat_map(|area| area.cells()).collect();
        if !self.mechanics.is_empty() {
            settings.mechanics = self
                .mechanics
                .iter()
                .map(|flag| flag.amount(template, &settings))
                .collect::<Result<_, _>>()?;
            settings.may_change_outline = false;
        }
        settings.may_change_outline |= self.outline;
        Ok(settings)
    }
}

/// Why the value of `--use` or `--symmetry` cannot be read.
#[derive(Debug, thiserror::Error)]
enum FlagError {
    #[error("choose from {}", .0.join(", "))]
    UnknownName(Vec<String>),
    #[error("{0}")]
    NotAShare(&'static str),
    #[error("`{0}` is not a number of layers")]
    NotLayers(String),
}

fn symmetry(text: &str) -> Result<LayoutSymmetry, FlagError> {
    one_of(LayoutSymmetry::ALL, text)
}

fn mechanic_flag(text: &str) -> Result<MechanicFlag, FlagError> {
    let mut parts = text.trim().splitn(3, ':');
    let name = parts.next().unwrap_or_default().into();
    let share = parts.next().map(share).transpose().map_err(FlagError::NotAShare)?;
    let layers = parts.next().map(|text| text.parse().map_err(|_| FlagError::NotLayers(text.into())));
    Ok(MechanicFlag { name, share, layers: layers.transpose()? })
}

fn one_of<T: Copy + ToString>(all: &[T], name: &str) -> Result<T, FlagError> {
    let names: Vec<_> = all.iter().map(T::to_string).collect();
    let index = names.iter().position(|known| known.eq_ignore_ascii_case(name));
    index.map(|index| all[index]).ok_or(FlagError::UnknownName(names))
}
