//! `levelsmith analyse`.

mod for_people;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;
use serde::Serialize;

use super::Status;
use super::paths::{absolute, shown};
use super::selection::Selection;
use super::terminal::{cancelled_with_output, refuse, say, with_progress};
use crate::base::Refusal;
use crate::base::words::{count, printable};
use crate::ide::{self, AnalyseRequest, DesignReport, LevelRef};
use crate::search::Monitor;

/// Levels are analysed in batches of this many for each core, so that a program gets its lines as the work goes on.
const LEVELS_A_CORE: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Analyse only this level of each file, counting from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Spend at most this many seconds on a level
    #[arg(long, value_name = "S", value_parser = super::seconds)]
    time: Option<Duration>,
    /// Give up on a search after this many states [default: the normal budget]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    level: &'a str,
    #[serde(flatten)]
    report: DesignReport<'a>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let monitor = cancelled_with_output();
    let status =
        |file: &PathBuf| analyse_file(&absolute(file), arguments, &monitor).unwrap_or_else(|refusal| refuse(&refusal));
    Ok(arguments.files.iter().map(status).max().unwrap_or(Status::Fine))
}

fn analyse_file(path: &Path, arguments: &Arguments, monitor: &Arc<Monitor>) -> Result<Status, Refusal> {
    let analysis = Selection::default().open(path)?;
    let file = shown(path);
    analysis.game().and_then(|game| game.budgets()).ok_or_else(|| format!("{file} holds nothing to analyse"))?;
    let mut chosen = match arguments.level {
        Some(number) => vec![Selection::level_index(&analysis, number)?],
        None => (0..analysis.document.level_count()).collect(),
    };
    let mut status = Status::Fine;
    chosen.retain(|&index| Selection::puzzle(&analysis, index).map_err(|refusal| status = refuse(&refusal)).is_ok());

    let request = AnalyseRequest { time: arguments.time, max_states: arguments.max_states, keeps_budget: false };
    let done = AtomicUsize::new(0);
    let progress = || {
        format!("{}: analysed {} of {}", printable(&file), done.load(Ordering::Relaxed), count(chosen.len(), "level"))
    };
    let analyse = |&index: &usize| {
        let level = LevelRef { analysis: &analysis, index };
        let analysed = ide::analyse(level, request, monitor);
        done.fetch_add(1, Ordering::Relaxed);
        analysed.map(|analysed| (level, analysed))
    };
    let batch_size = if arguments.json { LEVELS_A_CORE * rayon::current_num_threads() } else { usize::MAX };
    for batch in chosen.chunks(batch_size) {
        let levels: Result<Vec<_>, _> =
            with_progress(progress, || batch.par_iter().with_max_len(1).map(analyse).collect());
        if monitor.is_cancelled() {
            break;
        }
        if !arguments.json {
            for_people::print(&file, &levels?);
            continue;
        }
        for (level, analysed) in &levels? {
            say(serde_json::json!(Line {
                file: &file,
                level: level.id(),
                report: DesignReport::new(*level, analysed)
            }));
        }
    }
    Ok(status)
}
