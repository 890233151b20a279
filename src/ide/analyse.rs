//! The whole design analysis of one level, for a front end that waits for it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::design::{Route, routes};
use super::{Error, LevelRef, Point};
use crate::model::{Challenge, Check, Design, Outcome, Request, Role, Verdict};
use crate::search::{Limits, Monitor};
use crate::workspace::{Study, Tier, Topic};

#[derive(Clone, Copy, Default)]
pub struct AnalyseRequest {
    /// For the whole level.
    pub time: Option<Duration>,
    /// For each search.
    pub max_states: Option<usize>,
    /// Whether `time` only cuts the normal budget short. Otherwise it takes that budget's place.
    pub keeps_budget: bool,
}

pub struct Analysed {
    pub outcome: Arc<Outcome>,
    pub design: Design,
}

/// Solves a level, unless that has been done, and analyses it. Without a bound in the request, each part has the normal
/// budget. Cancelling the monitor leaves the rest unknown.
pub fn analyse(level: LevelRef<'_>, request: AnalyseRequest, monitor: &Arc<Monitor>) -> Result<Analysed, Error> {
    let analysis = level.analysis;
    let budgets =
        analysis.limits(Tier::Normal).zip(analysis.study_limits(Tier::Normal)).zip(analysis.limits(Tier::Deep));
    let ((normal, study), deep) = budgets.ok_or_else(|| Error::refused("this game has no solver"))?;
    let puzzle = level.playable()?;
    let end = request.time.and_then(|time| Instant::now().checked_add(time));
    // Each part may take a share of the time that is left, so what one does not need goes to those after it.
    let limits = |default: &Limits, share: f64| {
        let deadline = end.map(|end| Instant::now() + end.saturating_duration_since(Instant::now()).mul_f64(share));
        let limits = Limits { deadline, monitor: monitor.clone(), ..default.clone() };
        match (request.max_states, request.time.filter(|_| !request.keeps_budget)) {
            (None, None) => limits,
            // A bound that the user gives is honoured, however slow the game's turns are.
            (states, _) => Limits { states: states.unwrap_or(deep.states), work: u64::MAX, ..limits },
        }
    };
    let known = analysis.context.outcomes.get(level.index).cloned().flatten();
    let outcome = known.unwrap_or_else(|| Arc::new(puzzle.solve(&Request::verdict(limits(&normal, 0.4)))));
    let mut design = Design::default();
    Study::Intent(puzzle.clone(), level.claims().to_vec()).run(&limits(&normal, 0.4)).add_to(&mut design);
    for (topic, share) in [(Topic::Structure, 0.2), (Topic::Roles, 0.8), (Topic::Layout, 1.0)] {
        if monitor.is_cancelled() {
            break;
        }
        let part = Study::Level(topic, puzzle.clone(), outcome.clone(), analysis.document.mechanics().into());
        part.run(&limits(&study, share)).add_to(&mut design);
    }
    Ok(Analysed { outcome, design })
}

/// A level's analysis, for programs.
#[derive(Serialize)]
pub struct DesignReport<'a> {
    #[serde(flatten)]
    verdict: VerdictView<'a>,
    rules: Vec<RoleView<'a>>,
    mechanics: Vec<RoleView<'a>>,
    intent: Vec<ClaimView<'a>>,
    pieces: Vec<PieceView<'a>>,
    unreachable: Vec<Point>,
    spare: Vec<Point>,
    /// How many questions about pieces and cells were left open.
    undecided: usize,
    dead_ends: Option<DeadEndsView<'a>>,
    solutions: Option<u64>,
    routes: Vec<Route>,
    challenge: Option<Challenge>,
}

#[derive(Serialize)]
struct VerdictView<'a> {
    status: &'static str,
    #[serde(flatten)]
    solution: Option<SolutionView<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct SolutionView<'a> {
    length: usize,
    moves: &'a str,
    optimal: bool,
}

#[derive(Serialize)]
struct RoleView<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    #[serde(rename = "use")]
    usage: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<&'a str>,
    without: VerdictView<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Subject<'a> {
    Line(usize),
    Name(&'a str),
}

#[derive(Serialize)]
struct ClaimView<'a> {
    kind: &'static str,
    name: &'a str,
    /// Null if it is not known.
    holds: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<&'a str>,
}

#[derive(Serialize)]
struct PieceView<'a> {
    name: String,
    #[serde(flatten)]
    point: Point,
    idle: bool,
    untouched: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<&'a str>,
}

#[derive(Serialize)]
struct DeadEndsView<'a> {
    soonest: &'a str,
    deepest: &'a str,
    depth: usize,
}

impl<'a> VerdictView<'a> {
    fn new(verdict: &'a Verdict) -> Self {
        let mut view = Self { status: verdict.name(), solution: None, reason: None };
        match verdict {
            Verdict::Solved(found) => {
                view.solution =
                    Some(SolutionView { length: found.length(), moves: &found.moves, optimal: found.is_shortest });
            }
            Verdict::Unknown { reason, .. } => view.reason = Some(reason.to_string()),
            Verdict::Unsolvable => {}
        }
        view
    }
}

impl<'a> RoleView<'a> {
    fn new((subject, role): (Subject<'a>, &'a Role)) -> Self {
        Self {
            subject,
            usage: role.usage.name(),
            witness: role.usage.witness(),
            without: VerdictView::new(&role.without),
        }
    }
}

impl<'a> DesignReport<'a> {
    pub fn new(level: LevelRef<'a>, Analysed { outcome, design }: &'a Analysed) -> Self {
        let document = &level.analysis.document;
        let (roles, layout, structure) =
            (design.roles.as_deref(), design.layout.as_deref(), design.structure.as_deref());
        let lines = document.rule_lines().map(Subject::Line);
        let names = document.mechanics().iter().map(|mechanic| Subject::Name(&mechanic.name));
        let checks = level.get().claims().iter().zip(design.checks.iter().flat_map(|checks| checks.iter()));
        let intent = checks.map(|(claim, check)| {
            let (holds, witness) = match check {
                Check::Holds => (Some(true), None),
                Check::Broken(moves) => (Some(false), Some(moves.as_str())),
                Check::Unknown(_) => (None, None),
            };
            ClaimView { kind: claim.kind.key(), name: &claim.name.value, holds, witness }
        });
        let pieces = layout.into_iter().flat_map(|layout| &layout.pieces).map(|piece| PieceView {
            name: level.object_name(piece.object),
            point: piece.pos.into(),
            idle: piece.is_idle,
            untouched: piece.untouched_by.is_some(),
            witness: piece.untouched_by.as_deref(),
        });
        let dead_ends = structure.and_then(|structure| structure.dead_ends.as_ref());
        Self {
            verdict: VerdictView::new(&outcome.verdict),
            rules: lines.zip(roles.into_iter().flat_map(|roles| &roles.rules)).map(RoleView::new).collect(),
            mechanics: names.zip(roles.into_iter().flat_map(|roles| &roles.mechanics)).map(RoleView::new).collect(),
            intent: intent.collect(),
            pieces: pieces.collect(),
            unreachable: layout.into_iter().flat_map(|layout| &layout.unreachable).map(|&pos| pos.into()).collect(),
            spare: layout.into_iter().flat_map(|layout| &layout.spare).map(|&pos| pos.into()).collect(),
            undecided: layout.map_or(0, |layout| layout.undecided),
            dead_ends: dead_ends.map(|found| DeadEndsView {
                soonest: &found.soonest,
                deepest: &found.deepest,
                depth: found.depth,
            }),
            solutions: structure.and_then(|structure| structure.shortest_count),
            routes: routes(level, outcome.solution(), design),
            challenge: structure.map(|structure| structure.challenge),
        }
    }
}
