//! Answers the requests of the rule debugger.

use std::sync::Arc;

use super::ext::{FireParams, RuleFix, TraceParams, Versioned, WhoParams, WhyParams, WhyResult};
use super::snapshot::Snapshot;
use super::to_proto;
use crate::base::Fix;
use crate::ide::{self, ClueView, Error, FireAnswer, TraceView};
use crate::model::LastChange;
use crate::search::Monitor;

type Answer<T> = Result<Versioned<T>, Error>;

pub fn trace(snapshot: &Snapshot, params: &TraceParams, monitor: &Arc<Monitor>) -> Answer<TraceView> {
    let level = snapshot.level(&params.target)?;
    let trace = ide::trace(level, &params.run, &snapshot.normal_limits(monitor)?)?;
    Ok(Versioned { version: snapshot.version, answer: TraceView::new(level, trace) })
}

pub fn why(snapshot: &Snapshot, params: &WhyParams, monitor: &Arc<Monitor>) -> Answer<WhyResult> {
    let limits = snapshot.normal_limits(monitor)?;
    let explanation = ide::why(snapshot.level(&params.target)?, &params.run, params.line, &limits)?;
    let fix = |Fix { title, edits, .. }| RuleFix { title, edit: to_proto::edit(snapshot, &edits) };
    let answer = WhyResult {
        fired: explanation.has_fired,
        summary: explanation.summary,
        reasons: explanation.clues.into_iter().map(ClueView::from).collect(),
        fixes: explanation.fixes.into_iter().map(fix).collect(),
    };
    Ok(Versioned { version: snapshot.version, answer })
}

pub fn who(snapshot: &Snapshot, params: &WhoParams, monitor: &Arc<Monitor>) -> Answer<LastChange> {
    let limits = snapshot.normal_limits(monitor)?;
    let answer = ide::who(snapshot.level(&params.target)?, &params.run, params.cell, params.step, &limits)?;
    Ok(Versioned { version: snapshot.version, answer })
}

pub fn fire(snapshot: &Snapshot, params: &FireParams, monitor: &Arc<Monitor>) -> Answer<FireAnswer> {
    let answer = ide::fire(snapshot.level(&params.target)?, &params.request, monitor)?;
    Ok(Versioned { version: snapshot.version, answer })
}
