//! Tests as data: a text goes in, and its findings come out drawn under their lines.

use std::sync::Arc;

use expect_test::Expect;

use crate::base::{Finding, Source, apply_edits};
use crate::games::recognise;
use crate::model::{Context, Document, Input, Request};
use crate::search::Limits;

pub fn load(name: &str, text: &str) -> Arc<dyn Document> {
    let input = Input::new(Source::new(name, text));
    recognise(&input).expect("a game claims the file").load(&input)
}

/// Every finding, the solver's too.
pub fn findings(document: &dyn Document) -> Vec<Finding> {
    let request = Request::review(Limits::states(100_000));
    let outcomes = document.levels().map(|level| Some(Arc::new(level.puzzle()?.solve(&request))));
    let context = Context { outcomes: outcomes.collect(), ..Context::default() };
    let solver_findings = document.levels().zip(&context.outcomes).filter_map(|(level, outcome)| {
        let replay = level.moves_to_replay().and_then(|moves| level.puzzle()?.replay(&moves, &request.limits).ok());
        Some(level.solver_findings(outcome.as_ref()?, replay))
    });
    document.findings(&context).into_iter().chain(solver_findings.flatten()).collect()
}

/// Draws each finding of a rule under the line that it marks.
pub fn draw<'a>(source: &Source, findings: impl IntoIterator<Item = &'a Finding>) -> String {
    let draw = |finding: &Finding| {
        let (line, column) = source.line_and_column(finding.range.start);
        let marked = source.text()[finding.range].lines().next().unwrap_or_default().chars().count();
        // A snapshot cannot hold an indentation that all its lines share.
        let whole = source.line(line - 1).trim_start_matches('\u{feff}');
        let indent = (whole.len() - whole.trim_start_matches(' ').len()).min(column - 1);
        let (text, carets) =
            (&whole[indent..], format!("{}{}", " ".repeat(column - 1 - indent), "^".repeat(marked.max(1))));
        format!("{text}\n{carets} {}: {}\n", finding.severity.name(), finding.message)
    };
    findings.into_iter().map(draw).collect()
}

/// The findings of a rule look as expected, with CRLF and a byte order mark too.
#[track_caller]
pub fn check(name: &str, lint: &str, text: &str, expected: Expect) {
    let [plain, windows] = [text.to_owned(), as_on_windows(text)].map(|text| {
        let document = load(name, &text);
        draw(document.source(), findings(&*document).iter().filter(|finding| finding.lint.id == lint))
    });
    expected.assert_eq(&plain);
    assert_eq!(windows, plain);
}

/// The first fix of a rule gives the expected text, and every fix of it removes a finding.
#[track_caller]
pub fn check_fix(name: &str, lint: &str, text: &str, expected: Expect) {
    let of_rule = |text: &str, lint: &str| {
        findings(&*load(name, text)).into_iter().filter(|finding| finding.lint.id == lint).collect::<Vec<_>>()
    };
    let [plain, windows] = [text.to_owned(), as_on_windows(text)].map(|text| {
        let before = of_rule(&text, lint);
        let fixed: Vec<_> = before[0].fixes.iter().map(|fix| apply_edits(&text, &fix.edits)).collect();
        for text in &fixed {
            assert!(of_rule(text, lint).len() < before.len() && of_rule(text, "YAML_SYNTAX").is_empty(), "{text}");
        }
        fixed[0].clone()
    });
    expected.assert_eq(&plain);
    if text.contains('\n') {
        assert_eq!(windows, as_on_windows(&plain));
    }
}

fn as_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}
