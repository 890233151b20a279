//! `levelsmith validate`.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::Status;
use super::paths::shown;
use super::report::{self, findings};
use super::selection::{Location, Selection};
use super::terminal::{BAD, DOUBTFUL, GOOD, refuse, remark, say};
use crate::base::words::{count, printable};
use crate::base::{Refusal, Severity, apply_edits};
use crate::ide;
use crate::model::UNREADABLE_FILE;
use crate::workspace::{Analysis, disk};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files and folders
    paths: Vec<PathBuf>,
    #[command(flatten)]
    location: Location,
    /// Print one JSON object; short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// First bring par and solution up to date
    #[arg(long)]
    fix: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Source lines with the place underlined
    #[default]
    Human,
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let mut selection = Selection::load(&arguments.paths, &arguments.location);
    selection.solve();
    if arguments.fix {
        fix(&mut selection);
    }
    let analyses = selection.analyses();
    let statuses = findings(&analyses).map(|(_, finding)| match finding.severity {
        _ if finding.is_load_error() => Status::NoVerdict,
        Severity::Error => Status::Broken,
        Severity::Warning if arguments.deny_warnings => Status::Broken,
        _ => Status::Fine,
    });
    let status = statuses.chain(selection.refusals.iter().map(|_| Status::NoVerdict)).max().unwrap_or(Status::Fine);
    match if arguments.json { Format::Json } else { arguments.format } {
        Format::Human => print_for_people(&analyses),
        Format::Json => say(as_json(&analyses, &selection.refusals, status)),
        Format::Github => {
            findings(&analyses).for_each(|(analysis, finding)| say(report::for_github(analysis.source(), finding)))
        }
    }
    selection.refusals.iter().for_each(|(_, refusal)| _ = refuse(refusal));
    Ok(status)
}

fn fix(selection: &mut Selection) {
    for analysis in selection.analyses() {
        let (source, edits) = (analysis.source(), ide::automatic_edits(&analysis, &Arc::default()));
        if edits.is_empty() {
            continue;
        }
        match disk::rewrite(source, &apply_edits(source.text(), &edits)) {
            Ok(()) => remark(format_args!("{GOOD}fixed{GOOD:#} {}", printable(&shown(&source.path)))),
            Err(error) => selection.refusals.push((source.path.clone(), super::unwritable(&source.path, &error))),
        }
        selection.workspace.reload(&source.path);
    }
}

pub fn print_for_people(analyses: &[Arc<Analysis>]) {
    for analysis in analyses {
        let (style, word) = match analysis.reported().map(|finding| finding.severity).min() {
            Some(Severity::Error) => (BAD, "FAIL"),
            Some(Severity::Warning) => (DOUBTFUL, "warn"),
            Some(Severity::Hint) | None => (GOOD, "ok  "),
        };
        let summary = analysis.summary().map(|summary| format!("  {summary}")).unwrap_or_default();
        say(format_args!("{style}{word}{style:#}  {}{summary}", printable(&shown(&analysis.source().path))));
    }
    for (analysis, finding) in findings(analyses) {
        say(format_args!("\n{}", report::for_people(analysis.source(), finding)));
    }
    if !analyses.is_empty() {
        let levels: usize = analyses.iter().map(|analysis| analysis.document.level_count()).sum();
        let tally = |severity: Severity| {
            count(findings(analyses).filter(|(_, finding)| finding.severity == severity).count(), severity.name())
        };
        say(format_args!(
            "\n{}: {}",
            count(levels, "level"),
            [Severity::Error, Severity::Warning, Severity::Hint].map(tally).join(", ")
        ));
    }
}

fn as_json(analyses: &[Arc<Analysis>], refusals: &[(PathBuf, Refusal)], status: Status) -> Value {
    let [mut errors, warnings, hints] = [Severity::Error, Severity::Warning, Severity::Hint].map(|severity| {
        let chosen = findings(analyses).filter(|(_, finding)| finding.severity == severity);
        chosen.map(|(analysis, finding)| report::as_json(analysis, finding)).collect::<Vec<_>>()
    });
    errors.extend(refusals.iter().map(|(path, refusal)| {
        let level = path.file_stem().unwrap_or_default().to_string_lossy();
        json!({"level": level, "rule": UNREADABLE_FILE.id, "file": shown(path), "line": 1, "column": 1, "message": refusal.to_string(), "detail": {}})
    }));
    json!({
        "ok": status == Status::Fine,
        "counts": {"errors": errors.len(), "warnings": warnings.len(), "hints": hints.len()},
        "errors": errors,
        "warnings": warnings,
        "hints": hints,
    })
}
