//! Findings, for people and for programs.

use std::collections::HashSet;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use super::paths::{shown, shown_in_github};
use crate::base::words::printable;
use crate::base::{Finding, Severity, Source, TextRange};
use crate::ide::FindingReport;
use crate::workspace::Analysis;

/// In bytes.
const LONGEST_SHOWN_LINE: usize = 10_000;

/// Every finding in order, but one that is the same in many files only once.
pub fn findings(analyses: &[Arc<Analysis>]) -> impl Iterator<Item = (&Analysis, &Finding)> {
    let mut said = HashSet::new();
    let all = analyses.iter().flat_map(|analysis| analysis.reported().map(move |finding| (&**analysis, finding)));
    all.filter(move |(_, finding)| !finding.is_general || said.insert(&finding.message))
}

/// The source line with the place underlined, as rustc shows it.
pub fn for_people(source: &Source, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::NOTE.with_name("hint"),
    };
    let mut group = Group::with_title(level.primary_title(printable(&finding.message)).id(finding.lint.id));
    group = if source.text().is_empty() {
        group.element(Origin::path(printable(&shown(&source.path))))
    } else if source.line(source.line_of(finding.range.start)).len() > LONGEST_SHOWN_LINE {
        let (line, column) = source.line_and_column(finding.range.start);
        group.element(Origin::path(printable(&shown(&source.path))).line(line).char_column(column))
    } else {
        group.element(snippet(source, finding.range, AnnotationKind::Primary, ""))
    };
    for related in &finding.related {
        if let Some(other) = &related.source {
            group = group.element(snippet(other, related.range, AnnotationKind::Context, &related.message));
        }
    }
    if let Some(fix) = finding.fixes.first().filter(|fix| fix.automatic) {
        group = group.element(
            Level::HELP.message(format!("`levelsmith validate --fix` can do this: {}", printable(&fix.title))),
        );
    }
    Renderer::styled().render(&[group])
}

/// The first line of a range.
fn snippet<'a>(
    source: &Source,
    range: TextRange,
    kind: AnnotationKind,
    label: &str,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let number = source.line_of(range.start);
    let line = source.line_range(number);
    let cuts = [line.start, range.start.min(line.end), range.end.min(line.end), line.end];
    // One visible character stands in for each hidden one, which keeps the columns true.
    let visible = |character: char| {
        if character == '\t' || printable(&character.to_string()).chars().count() == 1 { character } else { '\u{fffd}' }
    };
    let [before, marked, after] =
        [0, 1, 2].map(|part| source.text()[cuts[part]..cuts[part + 1]].chars().map(visible).collect::<String>());
    let span = before.len()..before.len() + marked.len();
    Snippet::source([before, marked, after].concat())
        .line_start(number + 1)
        .path(printable(&shown(&source.path)))
        .annotation(kind.span(span).label((!label.is_empty()).then(|| printable(label))))
}

pub fn as_json(analysis: &Analysis, finding: &Finding) -> Value {
    json!(FindingReport::new(analysis, finding, Some(shown(&analysis.source().path))))
}

/// A workflow command, which GitHub shows as an annotation on the line.
pub fn for_github(source: &Source, finding: &Finding) -> String {
    let escape = |text: &str| printable(text).replace('%', "%25");
    let file = escape(&shown_in_github(&source.path)).replace(':', "%3A").replace(',', "%2C");
    let command = if finding.severity == Severity::Hint { "notice" } else { finding.severity.name() };
    let ((line, column), (end_line, end_column)) =
        (source.line_and_column(finding.range.start), source.line_and_column(finding.range.end));
    // GitHub takes columns only within one line.
    let place =
        if line == end_line { format!("col={column},endColumn={end_column}") } else { format!("endLine={end_line}") };
    format!("::{command} file={file},line={line},{place},title={}::{}", finding.lint.id, escape(&finding.message))
}
