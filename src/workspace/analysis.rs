//! All that is known about one version of one file. It never changes, so any thread may read it.

use std::collections::HashMap;
use std::sync::Arc;

use super::Tier;
use super::allow::Suppressions;
use super::budget::Budget;
use super::causes::replace_effects;
use super::designs::Unfired;
use super::locks;
use super::settings::Settings;
use super::status::{Earlier, SolveStatus, carried_over};
use crate::base::words::quoted;
use crate::base::{Change, CompletionKind, Finding, Source, Spanned, TextEdit};
use crate::model::{Context, DUPLICATE_ID, Document, Game};
use crate::search::Limits;

pub struct Analysis {
    pub document: Arc<dyn Document>,
    pub context: Context,
    /// The findings to show, in the order of the text.
    pub findings: Vec<Finding>,
    /// The findings past the limit for their lint. They are not shown, but are still fixed and counted.
    omitted: Vec<Finding>,
    /// The findings about rules that fire in no level. They stay on show while that is being worked out again.
    unfired: Vec<Finding>,
    pub(super) inputs: Inputs,
    pub statuses: Vec<SolveStatus>,
    pub captions: Vec<Spanned<String>>,
}

/// What a file's findings depend on, besides its own text.
#[derive(Clone)]
pub struct Inputs {
    pub game: Option<&'static dyn Game>,
    pub settings: Arc<Settings>,
    pub budget: Option<Budget>,
    pub unfired: Unfired,
    pub book: Option<Arc<dyn Document>>,
    pub before: Option<Vec<Arc<dyn Document>>>,
    pub last: Option<Arc<dyn Document>>,
    /// Other levels with the same id.
    pub duplicates: Vec<Arc<dyn Document>>,
    pub hidden_levels: Vec<String>,
}

/// Marks a figure that is kept from before the errors that now hide it.
pub const STALE: &str = " (stale)";

impl Analysis {
    pub(super) fn new(
        document: Arc<dyn Document>,
        inputs: Inputs,
        mut statuses: Vec<SolveStatus>,
        earlier: Option<&Self>,
    ) -> Self {
        let earlier_captions = earlier.map_or(&[][..], |earlier| &earlier.captions);
        let earlier = earlier.filter(|earlier| earlier.statuses.len() == statuses.len());
        let change = earlier.and_then(|earlier| Change::between(earlier.source().text(), document.source().text()));
        for (index, status) in statuses.iter_mut().enumerate() {
            let earlier = earlier.map(|earlier| Earlier {
                status: &earlier.statuses[index],
                range: earlier.document.level(index).range(),
                change,
            });
            status.complete(document.level(index), earlier);
        }
        let unfired = match (&inputs.unfired, earlier) {
            (Unfired::Known(rules), _) => document.unfired_findings(rules),
            (Unfired::Pending, Some(earlier)) => {
                earlier.unfired.iter().map(|finding| carried_over(finding, change)).collect()
            }
            _ => Vec::new(),
        };
        let outcomes = statuses.iter().map(|status| status.outcome.clone()).collect();
        let designs = statuses.iter().map(|status| status.design.clone()).collect();
        let context = Context {
            outcomes,
            designs,
            level_in_view: 0,
            book: inputs.book.clone(),
            before: inputs.before.clone(),
            last: inputs.last.clone(),
            hidden_levels: inputs.hidden_levels.clone(),
        };
        let mut findings = document.findings(&context);
        if let Some(empty_file_finding) = empty_file_finding(&*document, &context, &findings) {
            findings.retain(|finding| finding.is_general);
            findings.push(empty_file_finding);
        }
        findings.extend(statuses.iter().flat_map(|status| status.findings().cloned()));
        findings.extend(unfired.iter().cloned());
        findings.extend(duplicate_id(&*document, &inputs.duplicates));
        findings.extend(locks::findings(&*document));
        let suppressions = Suppressions::read(&*document);
        let findings = findings.into_iter().filter_map(|finding| inputs.settings.adjust(inputs.game, finding));
        let mut findings: Vec<_> = findings.filter(|finding| !suppressions.silence(finding)).collect();
        replace_effects(&mut findings, |effect| {
            inputs.settings.adjust(inputs.game, effect).is_some_and(|effect| !suppressions.silence(&effect))
        });
        findings.sort_by_key(|finding| (finding.range.start, finding.severity));
        // A YAML alias repeats the errors of its anchor, and every level of a game can report the same rule.
        findings.dedup_by(|a, b| (a.range, &a.message, &a.detail) == (b.range, &b.message, &b.detail));
        let omitted = cap_findings(&mut findings);
        let captions = captions(document.captions(&context), earlier_captions);
        Self { document, context, findings, omitted, unfired, inputs, statuses, captions }
    }

    pub fn source(&self) -> &Arc<Source> {
        self.document.source()
    }

    /// The file's verdicts in a few words.
    pub fn summary(&self) -> Option<String> {
        match self.statuses.as_slice() {
            [] => None,
            [only] => only.summary.clone(),
            several => {
                let solved = several
                    .iter()
                    .filter(|level| level.outcome.as_ref().is_some_and(|outcome| outcome.solution().is_some()));
                Some(format!("{} of {} levels solved", solved.count(), several.len()))
            }
        }
    }

    /// The file's game. Absent for a file that could not be read.
    pub fn game(&self) -> Option<&'static dyn Game> {
        self.inputs.game
    }

    /// Whether its levels can be played and solved.
    pub fn has_solver(&self) -> bool {
        self.game().is_some_and(|game| game.budgets().is_some())
    }

    /// Every finding, even those that are too many to show.
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.omitted)
    }

    /// The findings without those that only dim text in an editor.
    pub fn reported(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.is_faded)
    }

    /// A function that applies the user's settings and comments to a finding, and returns it unless they silence it.
    pub fn finding_filter(&self) -> impl Fn(Finding) -> Option<Finding> + Sync {
        let suppressions = Suppressions::read(&*self.document);
        let Inputs { settings, game, .. } = &self.inputs;
        move |finding| settings.adjust(*game, finding).filter(|finding| !suppressions.silence(finding))
    }

    /// The limits of a search of one of its levels. Absent for a game that has no solver.
    pub fn limits(&self, tier: Tier) -> Option<Limits> {
        Some(self.inputs.budget?.limits(tier))
    }

    /// The limits of one part of the design analysis of a level. Absent for a game that has no solver.
    pub fn study_limits(&self, tier: Tier) -> Option<Limits> {
        Some(self.inputs.budget?.study_limits(tier))
    }

    /// What JSON output calls the level at an offset: its id, or else the file's stem.
    pub fn level_name(&self, offset: usize) -> &str {
        let stem = || self.source().file_name().split('.').next().unwrap_or_default();
        self.document.level_at(offset).map_or_else(stem, |level| self.document.level(level).id())
    }
}

/// The one finding that an empty file gets in place of a list of all that it lacks. Its fix inserts a template.
fn empty_file_finding(document: &dyn Document, context: &Context, findings: &[Finding]) -> Option<Finding> {
    let text = document.source().text();
    let is_empty = text.trim_start_matches('\u{feff}').trim().is_empty();
    let first = findings.iter().find(|finding| is_empty && !finding.is_general)?;
    let mut completions = document.complete(text.len(), context).into_iter();
    let template = completions.find(|completion| completion.kind == CompletionKind::Template)?;
    let label = template.label;
    let message = format!("the file is empty; in an editor, type `{label}` to start from a whole one");
    let edit = TextEdit::replace(template.range, template.text);
    Some(Finding::new(first.lint, first.range, message).fix(format!("Start from a whole {label}"), [edit]))
}

/// Removes and returns the findings past the limit for their lint, and says so on the last that stays.
fn cap_findings(findings: &mut Vec<Finding>) -> Vec<Finding> {
    if findings.len() <= Finding::MOST_OF_A_LINT {
        return Vec::new();
    }
    let mut tallies: HashMap<_, [usize; 2]> = HashMap::new();
    findings.iter().for_each(|finding| tallies.entry((finding.lint.id, finding.severity)).or_default()[0] += 1);
    let is_past_limit = |finding: &mut Finding| {
        let [total, seen] = tallies.entry((finding.lint.id, finding.severity)).or_default();
        *seen += 1;
        if *seen == Finding::MOST_OF_A_LINT && total > seen {
            finding.message += " (more like it follow, and are not shown)";
        }
        *seen > Finding::MOST_OF_A_LINT && !finding.is_faded
    };
    findings.extract_if(.., is_past_limit).collect()
}

/// Gives each caption that errors hide its last text, so that the lines do not jump.
fn captions(fresh: Vec<Spanned<Option<String>>>, earlier: &[Spanned<String>]) -> Vec<Spanned<String>> {
    const UNKNOWN: &str = "not known yet";
    let earlier = if earlier.len() == fresh.len() { earlier } else { &[] };
    let caption = |(index, Spanned { value, range }): (usize, Spanned<Option<String>>)| {
        let last = earlier.get(index).map(|last| last.value.trim_end_matches(STALE)).filter(|&last| last != UNKNOWN);
        Spanned {
            value: value.or(last.map(|last| format!("{last}{STALE}"))).unwrap_or_else(|| UNKNOWN.to_owned()),
            range,
        }
    };
    fresh.into_iter().enumerate().map(caption).collect()
}

fn duplicate_id(document: &dyn Document, duplicates: &[Arc<dyn Document>]) -> Option<Finding> {
    let (place, first) = (document.campaign_position()?, duplicates.first()?);
    let message = format!(
        "the id {} is also that of {}; change one of them",
        quoted(&place.id),
        quoted(first.source().file_name())
    );
    let finding = Finding::new(&DUPLICATE_ID, place.id_range, message).detail("id", place.id.as_str());
    let places =
        duplicates.iter().filter_map(|duplicate| Some((duplicate.source(), duplicate.campaign_position()?.id_range)));
    Some(places.fold(finding, |finding, (source, range)| finding.related_in(source, range, "the same id")))
}
