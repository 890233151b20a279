//! What `levelsmith play --trace` and `--why` print.

use serde::Serialize;

use super::terminal::{BOLD, GOOD, say};
use crate::base::Pos;
use crate::base::words::printable;
use crate::model::{Clue, Explanation, Key, MoveTrace, TraceStep, TraceStepKind};

#[derive(Serialize)]
pub struct MoveRecord {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    key: Option<char>,
    fired: Vec<FiringRecord>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

#[derive(Serialize)]
struct FiringRecord {
    line: usize,
    turn: usize,
    direction: &'static str,
    cells: Vec<[usize; 2]>,
}

#[derive(Serialize)]
pub struct WhyRecord {
    line: usize,
    fired: bool,
    summary: String,
    reasons: Vec<ReasonRecord>,
    fixes: Vec<String>,
}

#[derive(Serialize)]
struct ReasonRecord {
    text: String,
    line: Option<usize>,
    cells: Vec<[usize; 2]>,
    culprit: Option<[usize; 2]>,
}

impl From<&MoveTrace> for MoveRecord {
    fn from(trace: &MoveTrace) -> Self {
        let firing = |step: &TraceStep| {
            let TraceStepKind::Rule { line, direction, cells } = &step.kind else { return None };
            let cells = cells.iter().copied().map(pair).collect();
            Some(FiringRecord { line: *line, turn: step.turn, direction: direction.name(), cells })
        };
        Self {
            key: trace.key.map(Key::letter),
            fired: trace.steps.iter().filter_map(firing).collect(),
            cut: trace.is_cut,
        }
    }
}

impl WhyRecord {
    pub fn new(line: usize, Explanation { has_fired, summary, clues, fixes }: Explanation) -> Self {
        let reason = |Clue { text, line, cells, culprit, .. }| ReasonRecord {
            text,
            line,
            cells: cells.into_iter().map(pair).collect(),
            culprit: culprit.map(pair),
        };
        let fixes = fixes.into_iter().map(|fix| fix.title).collect();
        Self { line, fired: has_fired, summary, reasons: clues.into_iter().map(reason).collect(), fixes }
    }
}

fn pair(Pos { x, y }: Pos) -> [usize; 2] {
    [x, y]
}

pub fn print_trace(trace: &MoveTrace) {
    // Most games have no opening turn.
    if trace.key.is_none() && trace.steps.len() == 1 && !trace.is_cut {
        return;
    }
    say(format_args!("{BOLD}{}{BOLD:#}", trace.title));
    for step in &trace.steps {
        say(format_args!("  {}", printable(&step.text)));
        step.details.iter().for_each(|detail| say(format_args!("    {}", printable(detail))));
    }
    say("");
}

pub fn print_explanation(explanation: &Explanation) {
    say(format_args!("\n{BOLD}{}{BOLD:#}", explanation.summary));
    explanation.clues.iter().for_each(|clue| say(format_args!("  {}", printable(&clue.text))));
    explanation.fixes.iter().for_each(|fix| say(format_args!("  {GOOD}fix{GOOD:#}: {}", fix.title)));
}
