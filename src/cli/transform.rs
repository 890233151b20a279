//! `levelsmith transform`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anstyle::Style;

use super::paths::{absolute, shown};
use super::selection::Selection;
use super::terminal::{BOLD, GOOD, remark, say, with_progress};
use super::{Status, drawing, report};
use crate::base::words::{count, list, printable, thousands};
use crate::base::{Pos, Refusal, apply_edits};
use crate::ide::{self, LevelRef, OWN_RULES, VerifiedSuggestion};
use crate::model::{GridEditor, Mutator, Preset, Symmetry};
use crate::search::Limits;
use crate::transform::{Counts, GenerateOptions, ParsedScript, Rank, Region};
use crate::workspace::{Analysis, Tier, disk, rules_path};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file
    file: PathBuf,
    /// A file of transform rules [default: the level's `transform`, or the .transform file beside it]
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    rules: Option<PathBuf>,
    /// repair, polish, harder, simplify, shuffle, inspire or backward
    #[arg(long, value_name = "NAME", value_parser = preset)]
    preset: Option<Preset>,
    /// Which level of the file, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// The same seed and candidates give the same list
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many variants to make [default: 20000]
    #[arg(long, value_name = "N")]
    candidates: Option<usize>,
    /// Make variants for this many seconds
    #[arg(long, value_name = "S", value_parser = super::seconds)]
    time: Option<Duration>,
    /// How many results to keep
    #[arg(long, value_name = "N", default_value = "4", value_parser = clap::value_parser!(u16).range(1..=1000))]
    top: u16,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// What makes a result better [default: effort, or the preset's own]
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
    /// Change no cell outside this rectangle, which includes both corners
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = region)]
    region: Option<Region>,
    /// Make everything but the player and other single pieces symmetric
    #[arg(long, value_enum, value_name = "KIND", num_args = 0..=1, default_missing_value = "left-right")]
    symmetry: Option<Mirror>,
    /// Vary the best results further
    #[arg(long)]
    evolve: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write result K into the file, with its par and solution
    #[arg(long, value_name = "K")]
    write: Option<NonZeroUsize>,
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

fn region(text: &str) -> Result<Region, String> {
    match text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[x0, y0, x1, y1]) => Ok(Region::between(Pos::new(x0, y0), Pos::new(x1, y1))),
        _ => Err("expected four numbers, such as 1,1,4,3".into()),
    }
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
    let limits = analysis.limits(Tier::Normal).ok_or("this game has no solver")?;
    let monitor = limits.monitor.clone();
    // This fails if a program that embeds levelsmith has set its own handler, which then stays in place.
    _ = ctrlc::set_handler(move || if monitor.is_cancelled() { std::process::exit(130) } else { monitor.cancel() });
    let started = Instant::now();
    let progress = Mutex::new(Counts::default());
    let options = match (&arguments.rules, arguments.preset) {
        (Some(rules), _) => read_rules(&absolute(rules), &*mutator, limits)?,
        (None, Some(preset)) => preset.options(&*mutator, limits)?,
        _ if mutator.embedded_rules().is_some() => ide::generate_options(&*mutator, OWN_RULES, None, limits)?,
        _ if rules_path(&path).exists() => read_rules(&rules_path(&path), &*mutator, limits)?,
        _ => return Err("say what to do, with --preset or --rules".into()),
    };
    let options = apply_arguments(options, arguments, mutator.original().size())?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| format!("the threads cannot be started: {error}"))?;
    let status = || progress.lock().map(|counts| counts.to_string()).unwrap_or_default();
    let generate = || ide::generate_suggestions(level, &*mutator, &options, started, &progress);
    let suggestions = with_progress(status, || pool.install(generate))?;
    if arguments.json {
        say(serde_json::json!(suggestions.report(|suggestion| suggestion.facts.clone())));
    } else {
        print_side_by_side(level.grid(), &suggestions.verified);
        say(&suggestions.generated);
    }
    match arguments.write {
        Some(_) if options.limits.monitor.is_cancelled() => {
            Err("the search was interrupted, so nothing was written".into())
        }
        Some(number) => write(&analysis, &suggestions.verified, number.get()),
        None => Ok(if suggestions.verified.is_empty() { Status::Broken } else { Status::Fine }),
    }
}

fn read_rules(path: &Path, mutator: &dyn Mutator, limits: Limits) -> Result<GenerateOptions, Refusal> {
    let source = disk::read(path).map_err(|unreadable| format!("{}: {}", shown(path), unreadable.cause))?.source;
    let parsed = ParsedScript::of_text(source.text(), Some(mutator.vocabulary().clone()));
    parsed.findings.iter().for_each(|finding| remark(report::for_people(&source, finding)));
    match parsed.error() {
        Some(_) => Err(format!("{} does not load", shown(path)).into()),
        None if parsed.script.statements.is_empty() => Err(format!("{} holds no rule", shown(path)).into()),
        None => Ok(GenerateOptions::new(vec![parsed.script], limits)),
    }
}

fn apply_arguments(
    options: GenerateOptions,
    arguments: &Arguments,
    (width, height): (usize, usize),
) -> Result<GenerateOptions, Refusal> {
    let lengths = arguments.min_length.unwrap_or(*options.lengths.start())
        ..=arguments.max_length.unwrap_or(*options.lengths.end());
    if lengths.is_empty() {
        return Err(format!("no length is at least {} and at most {}", lengths.start(), lengths.end()).into());
    }
    if arguments.region.is_some_and(|region| region.first.x >= width || region.first.y >= height) {
        return Err(format!("--region lies outside the {width}×{height} grid").into());
    }
    let ranks = [Rank::Effort, Rank::Length, Rank::Quality, Rank::FewestChanges, Rank::Challenge];
    Ok(GenerateOptions {
        rank: arguments.rank.map_or(options.rank, |rank| ranks[rank as usize]),
        lengths,
        is_unique: arguments.unique,
        region: arguments.region.map_or(options.region, |region| region.within(options.region)),
        symmetry: arguments
            .symmetry
            .map(|kind| [Symmetry::LeftRight, Symmetry::TopBottom, Symmetry::HalfTurn][kind as usize]),
        evolves: options.evolves || arguments.evolve,
        seed: arguments.seed,
        candidates: arguments.candidates.unwrap_or(if arguments.time.is_some() {
            usize::MAX
        } else {
            options.candidates
        }),
        top: arguments.top.into(),
        limits: Limits { deadline: arguments.time.and_then(|time| Instant::now().checked_add(time)), ..options.limits },
        ..options
    })
}

/// Prints the suggestions next to each other. Changed cells stand between brackets, so they show without colour too.
fn print_side_by_side(grid: &dyn GridEditor, suggestions: &[VerifiedSuggestion]) {
    let Some((width, _)) = suggestions.first().map(|first| first.board.size()) else { return };
    let drawn = 2 * width + 1;
    let column = (2 * width + 1).max(18) + 2;
    let screen = crossterm::terminal::size()
        .ok()
        .filter(|&(columns, _)| columns > 0)
        .map_or(100, |(columns, _)| usize::from(columns));
    let panels = suggestions.iter().zip(1..).map(|(suggestion, number): (_, usize)| {
        let captions = [
            (
                BOLD,
                format!(
                    "{number}. {}{}",
                    count(suggestion.facts.length, "move"),
                    if suggestion.facts.optimal { "" } else { "?" }
                ),
            ),
            (
                Style::new(),
                match suggestion.facts.challenge {
                    Some(score) => format!("challenge {score:.1}"),
                    None => format!("effort {}", thousands(suggestion.facts.effort as u64)),
                },
            ),
            (Style::new(), count(suggestion.changed.len(), "change")),
        ];
        let captions = captions.into_iter().map(|(style, text)| {
            format!(" {style}{text}{style:#}{}", " ".repeat((column - 1).saturating_sub(text.chars().count())))
        });
        let rows = drawing::rows(grid, &suggestion.board, &suggestion.changed, &[]);
        captions.chain(rows.into_iter().map(|row| row + &" ".repeat(column - drawn))).collect::<Vec<_>>()
    });
    for panel_row in panels.collect::<Vec<_>>().chunks((screen / column).max(1)) {
        (0..panel_row[0].len())
            .for_each(|line| say(panel_row.iter().map(|panel| panel[line].as_str()).collect::<String>().trim_end()));
        say("");
    }
}

fn write(analysis: &Analysis, suggestions: &[VerifiedSuggestion], number: usize) -> Result<Status, Refusal> {
    let source = analysis.source();
    let missing = || format!("there is no result {number}, so nothing was written");
    let text = apply_edits(source.text(), &suggestions.get(number - 1).ok_or_else(missing)?.edits);
    disk::rewrite(source, &text).map_err(|error| super::unwritable(&source.path, &error))?;
    remark(format_args!("{GOOD}wrote{GOOD:#} result {number} to {}", printable(&shown(&source.path))));
    Ok(Status::Fine)
}
