//! Comments that silence a warning or a hint: `levelsmith: allow RULE`, with an optional `at X,Y`.

use crate::base::words::INSTRUCTION_MARK;
use crate::base::{Finding, Fix, Pos, Severity, TextEdit, TextRange};
use crate::model::Document;

pub struct Suppressions(Vec<Suppression>);

struct Suppression {
    lint: String,
    cell: Option<Pos>,
    /// The level that the comment stands in. Absent for the whole file.
    scope: Option<TextRange>,
}

impl Suppressions {
    pub fn read(document: &dyn Document) -> Self {
        let mut suppressions = Vec::new();
        for &comment in document.comments() {
            let Some((_, rest)) = document.source().text()[comment].split_once(INSTRUCTION_MARK) else { continue };
            let words: Vec<_> =
                rest.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
            let Some((_, lints)) = words.split_first().filter(|(verb, _)| verb.eq_ignore_ascii_case("allow")) else {
                continue;
            };
            let scope = document
                .level_at(comment.start)
                .map(|level| document.level(level).range())
                .filter(|range| range.contains(comment.start));
            for (index, lint) in lints.iter().enumerate() {
                // A place that cannot be read must not widen the allowance to the whole level.
                let cell = match lints[index + 1..] {
                    ["at", x, y, ..] => {
                        Some(Pos::new(x.parse().unwrap_or(usize::MAX), y.parse().unwrap_or(usize::MAX)))
                    }
                    ["at", ..] => continue,
                    _ => None,
                };
                suppressions.push(Suppression { lint: lint.to_ascii_uppercase(), cell, scope });
            }
        }
        Self(suppressions)
    }

    pub fn silence(&self, finding: &Finding) -> bool {
        finding.severity != Severity::Error
            && self.0.iter().any(|Suppression { lint, cell, scope }| {
                lint == finding.lint.id
                    && cell.is_none_or(|cell| finding.cells.contains(&cell))
                    && scope.is_none_or(|scope| scope.touches(finding.range.start))
            })
    }
}

/// The fixes that write such a comment, the narrower first.
pub fn fixes(document: &dyn Document, finding: &Finding) -> Vec<Fix> {
    if finding.severity == Severity::Error {
        return Vec::new();
    }
    let places =
        finding.cells.first().map(|cell| format!(" at {},{}", cell.x, cell.y)).into_iter().chain([String::new()]);
    let fix = |place: String| {
        let edit = document
            .add_comment(finding.range.start, &format!("{INSTRUCTION_MARK} allow {}{place}", finding.lint.id))?;
        Some(Fix::new(format!("Allow {}{place}", finding.lint.id), [edit]))
    };
    places.filter_map(fix).collect()
}

/// The edits that keep a level's comments on their cells when those move.
pub fn follow(document: &dyn Document, level: usize, target: impl Fn(Pos) -> Option<Pos>) -> Vec<TextEdit> {
    let (text, scope) = (document.source().text(), document.level(level).range());
    let is_ours = |comment: &str| comment.contains(INSTRUCTION_MARK) && super::locks::cell_list(comment).is_none();
    let comments =
        document.comments().iter().filter(|&&comment| scope.contains(comment.start) && is_ours(&text[comment]));
    let cells =
        comments.flat_map(|&comment| Pos::find_in(&text[comment]).into_iter().map(move |cell| (comment.start, cell)));
    let moved = cells.filter_map(|(start, cell)| {
        let Pos { x, y } = target(cell.value).filter(|&target| target != cell.value)?;
        Some(TextEdit::replace(TextRange::sized(start + cell.range.start, cell.range.len()), format!("{x},{y}")))
    });
    moved.collect()
}
