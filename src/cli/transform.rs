//! `levelsmith transform`.

use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::paths::{absolute, shown};
use super::selection::Selection;
use super::terminal::{GOOD, remark, say, with_progress};
use super::{Status, report, suggestions};
use crate::base::words::{list, printable};
use crate::base::{Pos, Refusal, apply_edits};
use crate::ide::{
    self, FindingQuery, LevelRef, NewLevel, OWN_RULES, Place, SuggestObserver, SuggestOptions, SuggestRequest,
    VerifiedSuggestion,
};
use crate::model::{Mutator, Symmetry};
use crate::transform::{Counts, Method, ParsedScript, Preset, Rank};
use crate::workspace::{Tier, disk, rules_path, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file
    file: PathBuf,
    /// A file of transform rules [default: the level's `transform`, or the .transform file beside it]
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    rules: Option<PathBuf>,
    /// repair, mend, polish, harder, simplify, tighten, shuffle, inspire or backward
    #[arg(long, value_name = "NAME", value_parser = preset)]
    preset: Option<Preset>,
    /// List the presets, with the reason for each that does not suit the level
    #[arg(long, conflicts_with_all = ["rules", "preset", "write", "add"])]
    list: bool,
    /// The rule of the finding to mend, which implies --preset mend [default: the level's gravest]
    #[arg(long, value_name = "RULE", conflicts_with = "rules")]
    finding: Option<String>,
    /// A cell of that finding, where the level has several of its rule
    #[arg(long, value_name = "X,Y", value_parser = cell, requires = "finding")]
    at: Option<Pos>,
    /// Keep only levels in which every win uses each of these mechanics or objects
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    needs: Vec<String>,
    /// Keep only levels in which no shortest solution uses any of these
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    avoids: Vec<String>,
    /// Which level of the file, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// The same seed and candidates give the same ranking, whatever --top and --threads are
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many variants to make [default: 20000, unless --time is given]
    #[arg(long, value_name = "N")]
    candidates: Option<usize>,
    /// Make variants for this many seconds
    #[arg(long, value_name = "S", value_parser = super::seconds)]
    time: Option<Duration>,
    /// How many results to keep; no two are mirror images or rotations of each other
    #[arg(long, value_name = "N", default_value = "4", value_parser = clap::value_parser!(u16).range(1..=1000))]
    top: u16,
    /// How many threads to search on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// What makes a result better [default: effort, or the preset's own]
    ///
    /// Without this flag, polish, harder, simplify and tighten put the results with no new finding first.
    #[arg(long, value_enum)]
    rank: Option<Ranking>,
    /// Keep only levels whose shortest solution has at least this many moves
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// Keep only levels whose shortest solution has at most this many moves
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// Keep only levels with one shortest solution
    #[arg(long)]
    unique: bool,
    /// Change no cell outside this rectangle, which includes both corners and counts from 0
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = region)]
    region: Option<[Pos; 2]>,
    /// Make everything but the player and other single pieces symmetric
    ///
    /// In ice, those are the goal, the plate, the barrier and the warps. Without KIND, it is left-right.
    #[arg(long, value_enum, value_name = "KIND", num_args = 0..=1, default_missing_value = "left-right")]
    symmetry: Option<Mirror>,
    /// Vary the best results further, as harder and simplify always do
    #[arg(long)]
    evolve: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write result K into the file, with its par and solution
    ///
    /// Par is written only if the length is proven to be the shortest; a length that is not has a `?` in the drawing.
    /// The preset mend adds neither to a level that can do without. A PuzzleScript cell that has no character gets a
    /// legend entry.
    #[arg(long, value_name = "K")]
    write: Option<NonZeroUsize>,
    /// Add result K as a new level: below this one, or for ice in a new file beside it
    ///
    /// The new file has a name such as lake-2.ice.yaml, and has no `id` or `order`.
    #[arg(long, value_name = "K", conflicts_with = "write")]
    add: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Ranking {
    /// The most states for the solver
    Effort,
    /// The longest shortest solution
    Length,
    /// The fewest design warnings, then effort
    Quality,
    /// The fewest changed cells, then effort
    Changes,
    /// The hardest for people, by the score that `analyse` gives
    Challenge,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mirror {
    LeftRight,
    TopBottom,
    HalfTurn,
}

fn preset(name: &str) -> Result<Preset, String> {
    Preset::named(name).ok_or_else(|| format!("expected {}", list(Preset::ALL.map(Preset::name), "or")))
}

fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn cell(text: &str) -> Result<Pos, &'static str> {
    numbers(text).map(|[x, y]| Pos::new(x, y)).ok_or("expected two numbers, such as 4,2")
}

fn region(text: &str) -> Result<[Pos; 2], &'static str> {
    let [x0, y0, x1, y1] = numbers(text).ok_or("expected four numbers, such as 1,1,4,3")?;
    Ok([Pos::new(x0.min(x1), y0.min(y1)), Pos::new(x0.max(x1), y0.max(y1))])
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let path = absolute(&arguments.file);
    let mut selection = Selection::default();
    let analysis = selection.open(&path)?;
    if analysis.document.level_count() == 0 {
        return Err(
            format!("{} holds no level; name the level's file, and give rules with --rules", shown(&path)).into()
        );
    }
    let level = LevelRef { analysis: &analysis, index: Selection::level_index(&analysis, arguments.level)? };
    let mutator = level.mutator().map_err(|reason| format!("{}: {reason}", shown(&path)))?;
    if arguments.list {
        return list_scripts(&mut selection, &path, level.index, arguments.json);
    }
    let limits = analysis.limits(Tier::Normal).ok_or("this game has no solver")?;
    let monitor = limits.monitor.clone();
    let interrupt = monitor.clone();
    // This fails if a program that embeds levelsmith has set its own handler, which then stays in place.
    _ = ctrlc::set_handler(move || if interrupt.is_cancelled() { std::process::exit(130) } else { interrupt.cancel() });
    let (width, height) = mutator.original().size();
    if arguments.region.is_some_and(|[first, _]| first.x >= width || first.y >= height) {
        return Err(format!("--region lies outside the {width}×{height} grid").into());
    }
    let request = SuggestRequest {
        method: method(arguments, level, &*mutator)?,
        options: &options(arguments),
        regions: Vec::from_iter(arguments.region),
        finding: FindingQuery { rule: arguments.finding.as_deref(), place: arguments.at.map(Place::Cell) },
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| format!("the threads cannot be started: {error}"))?;
    let counts = Mutex::new(Counts::default());
    let status = || counts.lock().map(|counts| counts.to_string()).unwrap_or_default();
    let observer = SuggestObserver { counts: Some(&counts), on_results: None };
    let found = with_progress(status, || pool.install(|| ide::suggest(level, request, limits, observer)))?;
    if arguments.json {
        say(serde_json::json!(found.report(|suggestion| suggestion.facts.clone())));
    } else {
        suggestions::print(level.grid(), &found.verified, matches!(arguments.rank, Some(Ranking::Challenge)));
        say(&found);
    }
    match arguments.write.or(arguments.add) {
        Some(_) if monitor.is_cancelled() => Err("the search was interrupted, so nothing was written".into()),
        Some(number) => write(level, &found.verified, number.get(), arguments.add.is_some()),
        None => Ok(if found.verified.is_empty() { Status::Broken } else { Status::Fine }),
    }
}

/// Solves the level first, since that decides whether some presets suit it.
fn list_scripts(selection: &mut Selection, path: &Path, index: usize, is_json: bool) -> Result<Status, Refusal> {
    selection.solve_level(path, index);
    let analysis = selection.open(path)?;
    let beside = selection.workspace.rules_beside(path);
    let listed = ide::scripts(LevelRef { analysis: &analysis, index }, beside.as_deref())?;
    if is_json {
        say(serde_json::json!({"scripts": listed.scripts, "unavailable": listed.unavailable}));
    } else {
        suggestions::print_scripts(listed.scripts.iter().chain(&listed.unavailable));
    }
    Ok(Status::Fine)
}

fn method(arguments: &Arguments, level: LevelRef<'_>, mutator: &dyn Mutator) -> Result<Method, Refusal> {
    let beside = rules_path(&level.analysis.source().path);
    match (&arguments.rules, arguments.preset) {
        (_, None | Some(Preset::Mend)) if arguments.finding.is_some() => Ok(Method::Preset(Preset::Mend)),
        _ if arguments.finding.is_some() => Err("--finding is for the preset `mend` alone".into()),
        (Some(rules), _) => read_rules(&absolute(rules), mutator),
        (None, Some(preset)) => Ok(Method::Preset(preset)),
        _ if mutator.embedded_rules().is_some() => Ok(ide::method_named(level, OWN_RULES, None)?),
        _ if beside.exists() => read_rules(&beside, mutator),
        _ => Err("say what to do, with --preset or --rules; --list shows the presets that suit this level".into()),
    }
}

fn read_rules(path: &Path, mutator: &dyn Mutator) -> Result<Method, Refusal> {
    let source = disk::read(path).map_err(|unreadable| format!("{}: {}", shown(path), unreadable.cause))?.source;
    let parsed = ParsedScript::of_text(source.text(), Some(mutator.vocabulary().clone()));
    parsed.findings.iter().for_each(|finding| remark(report::for_people(&source, finding)));
    match parsed.error() {
        Some(_) => Err(format!("{} does not load", shown(path)).into()),
        None if parsed.script.statements.is_empty() => Err(format!("{} holds no rule", shown(path)).into()),
        None => Ok(Method::Rules(parsed.script)),
    }
}

fn options(arguments: &Arguments) -> SuggestOptions {
    let ranks = [Rank::Effort, Rank::Length, Rank::Quality, Rank::Changes, Rank::Challenge];
    let symmetries = [Symmetry::LeftRight, Symmetry::TopBottom, Symmetry::HalfTurn];
    SuggestOptions {
        seed: Some(arguments.seed),
        candidates: arguments.candidates,
        seconds: arguments.time.map(|time| time.as_secs_f64()),
        top: NonZeroU16::new(arguments.top),
        rank: arguments.rank.map(|rank| ranks[rank as usize]),
        min_length: arguments.min_length,
        max_length: arguments.max_length,
        unique: arguments.unique,
        symmetry: arguments.symmetry.map(|kind| symmetries[kind as usize]),
        evolve: arguments.evolve,
        needs: arguments.needs.clone(),
        avoids: arguments.avoids.clone(),
    }
}

/// Writes the result with some number in the level's place, or `is_added` beside it.
fn write(
    level: LevelRef<'_>,
    results: &[VerifiedSuggestion],
    number: usize,
    is_added: bool,
) -> Result<Status, Refusal> {
    let source = level.analysis.source();
    let result =
        results.get(number - 1).ok_or_else(|| format!("there is no result {number}, so nothing was written"))?;
    let change = match is_added {
        true => result.as_new_level(level, || disk::unused_names(&source.path).next())?,
        false => NewLevel::Edits(result.edits.clone()),
    };
    let (path, written) = match &change {
        NewLevel::Edits(edits) => (&source.path, write::rewrite(source, &apply_edits(source.text(), edits))),
        NewLevel::File { path, text } => (path, write::create(path, text)),
    };
    written.map_err(|error| super::unwritable(path, &error))?;
    remark(format_args!("{GOOD}wrote{GOOD:#} result {number} to {}", printable(&shown(path))));
    Ok(Status::Fine)
}
