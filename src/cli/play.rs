//! `levelsmith play`.

use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::json;

use super::debug::{MoveRecord, WhyRecord, print_explanation, print_trace};
use super::paths::{absolute, shown};
use super::playthrough::Playthrough;
use super::screen::Screen;
use super::selection::Selection;
use super::terminal::{BAD, GOOD, say};
use super::{Status, drawing};
use crate::base::Refusal;
use crate::base::words::count;
use crate::ide::{self, LevelRef, RunReport, RunRequest};
use crate::model::{self, Key, Play, PlayOptions};
use crate::search::Limits;
use crate::workspace::Tier;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file
    file: PathBuf,
    /// Which level of the file, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// Replay these and print the result: U D L R, X (action), Z (undo), ! (restart), . (wait)
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
    /// The seed of a game's random rules
    #[arg(long, value_name = "TEXT", default_value = PlayOptions::USUAL_SEED)]
    seed: String,
    /// Print each rule that fires in each move (PuzzleScript)
    #[arg(long, requires = "moves")]
    trace: bool,
    /// Explain why the rule on this line did or did not fire in the last move (PuzzleScript)
    #[arg(long, value_name = "LINE", requires = "moves")]
    why: Option<usize>,
    /// Print one JSON object
    #[arg(long, requires = "moves")]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let keys = arguments
        .moves
        .as_deref()
        .map(Key::read_all)
        .transpose()
        .map_err(|problem| format!("in --moves, {problem}"))?;
    let path = absolute(&arguments.file);
    let mut selection = Selection::default();
    let analysis = selection.open(&path)?;
    let limits = analysis
        .limits(Tier::Normal)
        .ok_or_else(|| format!("{} holds nothing that levelsmith can play", shown(&path)))?;
    let level = Selection::level_index(&analysis, arguments.level)?;
    Selection::puzzle(&analysis, level)?;
    let level = LevelRef { analysis: &analysis, index: level };
    let Some(keys) = keys else { return play_in_terminal(Playthrough::start(level, &arguments.seed, limits)?) };
    replay(level, &keys, arguments, &limits)?;
    Ok(Status::Fine)
}

/// Plays keys until the run is over, and prints where they lead.
fn replay(level: LevelRef<'_>, keys: &[Key], arguments: &Arguments, limits: &Limits) -> Result<(), Refusal> {
    let mut play = ide::start_play(level, &arguments.seed, limits)?;
    let mut run = RunRequest { keys: String::new(), seed: Some(arguments.seed.clone()) };
    let mut pressed = Ok(());
    for &key in keys {
        if play.status() == model::Status::Playing {
            run.keys.push(key.letter());
            pressed = play.press(key);
        }
    }
    let traces = if arguments.trace { ide::trace_all(level, &run, limits)? } else { Vec::new() };
    let explanation = arguments.why.map(|line| ide::why(level, &run, line, limits)).transpose()?;
    if arguments.json {
        pressed?;
        let mut record = json!(RunReport::new(&*play, &level.grid().sprites()));
        if let Some((opening, moves)) = traces.split_first() {
            record["opening"] = json!(MoveRecord::from(opening));
            record["trace"] = json!(Vec::from_iter(moves.iter().map(MoveRecord::from)));
        }
        if let Some((line, explanation)) = arguments.why.zip(explanation) {
            record["why"] = json!(WhyRecord::new(line, explanation));
        }
        say(record);
        return Ok(());
    }
    // The trace of a move that does not come to rest shows why, so it is printed before that error.
    traces.iter().for_each(print_trace);
    pressed?;
    let rows = drawing::rows(level.grid(), &play.board(), &[], &[]);
    rows.iter().for_each(|row| say(row.strip_prefix(' ').unwrap_or(row).trim_end()));
    say(status_line(&*play, level.par()));
    explanation.iter().for_each(print_explanation);
    Ok(())
}

/// Lets the user play, and then prints the run that they left.
fn play_in_terminal(mut game: Playthrough<'_>) -> Result<Status, Refusal> {
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        return Err("playing needs a terminal; to replay some moves, give --moves".into());
    }
    Screen::enter()
        .and_then(|screen| game.run(&screen))
        .map_err(|error| format!("the terminal cannot be used: {error}"))?;
    say(format!("{} {}", status_line(&*game.play, game.level.par()), game.play.moves()).trim_end());
    Ok(Status::Fine)
}

pub fn status_line(play: &dyn Play, par: Option<usize>) -> String {
    let moves = count(play.moves().len(), "move");
    let figures = [("par", par.map(|par| par as u64)), ("health", play.health())];
    let figures: String =
        figures.iter().filter_map(|(name, figure)| Some(format!(" · {name} {}", (*figure)?))).collect();
    match play.status() {
        model::Status::Playing => format!("playing · {moves}{figures}"),
        model::Status::Won => format!("{GOOD}won{GOOD:#} in {moves}{figures}"),
        model::Status::Lost(cause) => format!("{BAD}lost{BAD:#} after {moves}: {cause}"),
    }
}
