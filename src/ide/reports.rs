//! The JSON that the command line and the MCP server both give for a search, a finding, a run and a level.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::LevelRef;
use crate::base::{Finding, Object};
use crate::model::{Outcome, Play, Profile, Sprite, Verdict, entries};
use crate::workspace::Analysis;

#[derive(Default, Serialize)]
pub struct VerdictReport<'a> {
    level: &'a str,
    status: &'static str,
    #[serde(flatten)]
    solved: Option<Solved<'a>>,
    #[serde(flatten)]
    unknown: Option<Unknown>,
    states: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    millis: Option<f64>,
}

#[derive(Serialize)]
struct Solved<'a> {
    length: usize,
    moves: &'a str,
    optimal: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    realtime: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<u64>,
}

#[derive(Serialize)]
struct Unknown {
    lower_bound: usize,
    reason: String,
}

impl<'a> VerdictReport<'a> {
    pub fn new(level: &'a str, outcome: &'a Outcome, elapsed: Option<Duration>) -> Self {
        let millis = elapsed.map(|elapsed| elapsed.as_micros() as f64 / 1000.0);
        let mut report =
            Self { level, status: outcome.verdict.name(), states: outcome.states, millis, ..Self::default() };
        match &outcome.verdict {
            Verdict::Solved(found) => {
                report.solved = Some(Solved {
                    length: found.length(),
                    moves: &found.moves,
                    optimal: found.is_shortest,
                    realtime: found.is_timed,
                    solutions: found.count,
                });
            }
            &Verdict::Unknown { lower_bound, reason } => {
                report.unknown = Some(Unknown { lower_bound, reason: reason.to_string() });
            }
            Verdict::Unsolvable => {}
        }
        report
    }
}

#[derive(Serialize)]
pub struct FindingReport<'a> {
    level: &'a str,
    rule: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    line: usize,
    column: usize,
    message: &'a str,
    detail: &'a Map<String, Value>,
}

impl<'a> FindingReport<'a> {
    pub fn new(analysis: &'a Analysis, finding: &'a Finding, file: Option<String>) -> Self {
        let (line, column) = analysis.source().line_and_column(finding.range.start);
        let level = analysis.level_name(finding.range.start);
        Self { level, rule: finding.lint.id, file, line, column, message: &finding.message, detail: &finding.detail }
    }
}

#[derive(Serialize)]
pub struct RunReport {
    status: &'static str,
    length: usize,
    /// Rows of cells, each a sorted list of names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<Vec<Vec<String>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<u64>,
}

impl RunReport {
    pub fn new(play: &dyn Play, sprites: &[Sprite]) -> Self {
        let names = |objects: &[Object]| {
            let mut names = Vec::from_iter(objects.iter().map(|&object| sprites[object].name.clone()));
            names.sort_unstable();
            names
        };
        let board = Some(play.board().map(names).rows().map(<[_]>::to_vec).collect());
        Self { status: play.status().name(), length: play.moves().len(), board, health: play.health() }
    }
}

/// A level's name, verdict and figures. The keys differ from game to game.
pub fn figures(level: LevelRef<'_>, profile: &Profile) -> Map<String, Value> {
    let order = level.analysis.document.campaign_position().and_then(|position| position.order);
    let mut figures = entries(json!({"name": profile.name, "order": order, "difficulty": profile.difficulty}));
    figures.extend(level.outcome().map(|outcome| ("verdict".to_owned(), outcome.verdict.to_string().into())));
    figures.extend(profile.facts.clone().into_iter().chain(profile.axes.clone()));
    figures
}
