//! Lists what can be run on a level, and why the rest cannot.

use serde::Serialize;

use super::OWN_RULES;
use super::request::editable;
use crate::base::Refusal;
use crate::ide::LevelRef;
use crate::model::{Outcome, Verdict};
use crate::transform::Preset;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scripts {
    pub scripts: Vec<ScriptInfo>,
    pub unavailable: Vec<ScriptInfo>,
    /// The names that a run can be told to need or avoid.
    pub goal_names: Vec<String>,
}

#[derive(Serialize)]
pub struct ScriptInfo {
    pub name: &'static str,
    pub purpose: &'static str,
    /// Why it cannot be run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// The error says why nothing can be run. `rules_beside` is the text of the level's file of rules.
pub fn scripts(level: LevelRef<'_>, rules_beside: Option<&str>) -> Result<Scripts, Refusal> {
    let mutator = level.mutator()?;
    let own = mutator.embedded_rules().or(rules_beside);
    let own = own.map(|_| ScriptInfo { name: OWN_RULES, purpose: "run your own rules", reason: None });
    let verdict = level.outcome().filter(|_| !level.is_pending()).map(|Outcome { verdict, .. }| verdict);
    let presets = Preset::survey(&*mutator, &editable(level, &*mutator, &[])?, verdict);
    let presets = presets.into_iter().map(|(preset, obstacle)| ScriptInfo {
        name: preset.name(),
        purpose: preset.purpose(),
        reason: obstacle.or_else(|| nothing_to_mend(level, verdict.filter(|_| preset == Preset::Mend)?)),
    });
    let (scripts, unavailable) = own.into_iter().chain(presets).partition(|script| script.reason.is_none());
    let names = mutator.claimable().into_iter().map(|mechanic| mechanic.name);
    Ok(Scripts { scripts, unavailable, goal_names: names.filter(|name| name.chars().count() > 1).collect() })
}

fn nothing_to_mend(level: LevelRef<'_>, verdict: &Verdict) -> Option<String> {
    let mut findings = level.analysis.reported().filter(|finding| level.range().meets(finding.range));
    (!findings.any(|finding| level.can_mend(finding.lint))).then(|| super::mend::no_finding(verdict))
}
