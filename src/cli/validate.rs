//! `levelsmith validate`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::paths::shown;
use super::selection::{Location, Selection};
use super::terminal::{BAD, DOUBTFUL, GOOD, refuse, remark, say};
use super::{Status, report};
use crate::base::words::{count, printable};
use crate::base::{Finding, Refusal, Severity, Source, TextEdit, apply_edits};
use crate::ide::{self, PinnedPar};
use crate::model::UNREADABLE_FILE;
use crate::workspace::{Analysis, write};

const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Hint];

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
    /// First bring par and solution up to date; nothing that changes play is touched
    #[arg(long)]
    fix: bool,
    /// First write par for every level whose shortest solution is proven
    #[arg(long)]
    pin_par: bool,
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
    let format = if arguments.json { Format::Json } else { arguments.format };
    let mut selection = Selection::load(&arguments.paths, &arguments.location);
    let mut files = BTreeMap::new();
    let mut pinned = PinnedPar::default();
    selection.for_each_batch(|batch| {
        batch.solve();
        if arguments.fix {
            fix(batch);
            batch.solve();
        }
        if arguments.pin_par {
            pin_par(batch, &mut pinned);
            batch.solve();
        }
        batch.find_unfired_rules();
        for analysis in batch.analyses() {
            files.entry(analysis.source().path.clone()).or_insert_with(|| FileReport::new(&analysis, format));
        }
    });
    if arguments.pin_par {
        remark(describe_pinned(&pinned));
    }
    let report = Report::new(files.into_values());
    let statuses = report.findings().map(|finding| match finding.severity {
        _ if finding.is_load_error => Status::NoVerdict,
        Severity::Error => Status::Broken,
        Severity::Warning if arguments.deny_warnings => Status::Broken,
        _ => Status::Fine,
    });
    let status = statuses.chain(selection.refusals.iter().map(|_| Status::NoVerdict)).max().unwrap_or(Status::Fine);
    match format {
        Format::Human => report.print_for_people(),
        Format::Json => say(report.to_json(&selection.refusals, status)),
        Format::Github => report.findings().for_each(|finding| say(&finding.text)),
    }
    selection.refusals.iter().for_each(|(_, refusal)| _ = refuse(refusal));
    Ok(status)
}

fn fix(selection: &mut Selection) {
    for analysis in selection.analyses() {
        rewrite(selection, analysis.source(), &ide::automatic_edits(&analysis, &Arc::default()), "fixed");
    }
}

/// Writes par into the selected files, and adds their counts of levels to `total`.
fn pin_par(selection: &mut Selection, total: &mut PinnedPar) {
    for analysis in selection.analyses() {
        let pinned = ide::pin_par(&analysis);
        if rewrite(selection, analysis.source(), &pinned.edits, "pinned") {
            total.changed += pinned.changed;
        }
        total.unchanged += pinned.unchanged;
        pinned.skipped.into_iter().for_each(|(reason, levels)| *total.skipped.entry(reason).or_default() += levels);
    }
}

fn describe_pinned(total: &PinnedPar) -> String {
    let mut text = format!("set par for {}", count(total.changed, "level"));
    if total.unchanged > 0 {
        text += &format!("; {} had it already", count(total.unchanged, "level"));
    }
    if !total.skipped.is_empty() {
        let reasons =
            Vec::from_iter(total.skipped.iter().map(|(reason, levels)| format!("{levels} {}", reason.words())));
        text +=
            &format!("; left {} alone: {}", count(total.skipped.values().sum::<usize>(), "level"), reasons.join(", "));
    }
    text
}

/// Applies edits to a file on disk, and says so with `verb`. Returns whether the file changed.
fn rewrite(selection: &mut Selection, source: &Source, edits: &[TextEdit], verb: &str) -> bool {
    if edits.is_empty() {
        return false;
    }
    let result = write::rewrite(source, &apply_edits(source.text(), edits));
    match &result {
        Ok(()) => remark(format_args!("{GOOD}{verb}{GOOD:#} {}", printable(&shown(&source.path)))),
        Err(error) => selection.refusals.push((source.path.clone(), super::unwritable(&source.path, error))),
    }
    selection.workspace.reload(&source.path);
    result.is_ok()
}

/// Prints one file's verdict and findings as `validate` would.
pub fn print_for_people(analysis: &Analysis) {
    Report::new([FileReport::new(analysis, Format::Human)]).print_for_people();
}

/// What is to be printed about each file, in order.
struct Report(Vec<FileReport>);

/// What is to be printed about a file. It holds only text, so that the file itself can be dropped.
struct FileReport {
    /// Its line in the list of files.
    verdict: String,
    levels: usize,
    findings: Vec<PrintedFinding>,
}

struct PrintedFinding {
    /// In the format that was asked for.
    text: String,
    severity: Severity,
    is_load_error: bool,
    /// Its message, if it is the same in many files and is to be said only once.
    general: Option<String>,
}

impl FileReport {
    fn new(analysis: &Analysis, format: Format) -> Self {
        let source = analysis.source();
        let (style, word) = match analysis.reported().map(|finding| finding.severity).min() {
            Some(Severity::Error) => (BAD, "FAIL"),
            Some(Severity::Warning) => (DOUBTFUL, "warn"),
            Some(Severity::Hint) | None => (GOOD, "ok  "),
        };
        let summary = analysis.summary().map(|summary| format!("  {summary}")).unwrap_or_default();
        let printed = |finding: &Finding| PrintedFinding {
            text: match format {
                Format::Human => report::for_people(source, finding),
                Format::Json => report::as_json(analysis, finding).to_string(),
                Format::Github => report::for_github(source, finding),
            },
            severity: finding.severity,
            is_load_error: finding.is_load_error(),
            general: finding.is_general.then(|| finding.message.clone()),
        };
        Self {
            verdict: format!("{style}{word}{style:#}  {}{summary}", printable(&shown(&source.path))),
            levels: analysis.document.level_count(),
            findings: analysis.reported().map(printed).collect(),
        }
    }
}

impl Report {
    fn new(files: impl IntoIterator<Item = FileReport>) -> Self {
        let mut said = HashSet::new();
        let mut files = Vec::from_iter(files);
        for file in &mut files {
            file.findings.retain_mut(|finding| finding.general.take().is_none_or(|message| said.insert(message)));
        }
        Self(files)
    }

    fn findings(&self) -> impl Iterator<Item = &PrintedFinding> {
        self.0.iter().flat_map(|file| &file.findings)
    }

    fn with_severity(&self, severity: Severity) -> impl Iterator<Item = &PrintedFinding> {
        self.findings().filter(move |finding| finding.severity == severity)
    }

    fn print_for_people(&self) {
        self.0.iter().for_each(|file| say(&file.verdict));
        self.findings().for_each(|finding| say(format_args!("\n{}", finding.text)));
        if !self.0.is_empty() {
            let levels: usize = self.0.iter().map(|file| file.levels).sum();
            let tallies = SEVERITIES.map(|severity| count(self.with_severity(severity).count(), severity.name()));
            say(format_args!("\n{}: {}", count(levels, "level"), tallies.join(", ")));
        }
    }

    /// The findings must have been printed as JSON.
    fn to_json(&self, refusals: &[(PathBuf, Refusal)], status: Status) -> String {
        let unreadable = refusals.iter().map(|(path, refusal)| {
            let level = path.file_stem().unwrap_or_default().to_string_lossy();
            json!({"level": level, "rule": UNREADABLE_FILE.id, "file": shown(path), "line": 1, "column": 1, "message": refusal.to_string(), "detail": {}}).to_string()
        });
        let unreadable: Vec<_> = unreadable.collect();
        let [mut errors, warnings, hints] = SEVERITIES
            .map(|severity| Vec::from_iter(self.with_severity(severity).map(|finding| finding.text.as_str())));
        errors.extend(unreadable.iter().map(String::as_str));
        let counts = json!({"errors": errors.len(), "warnings": warnings.len(), "hints": hints.len()});
        let [errors, warnings, hints] = [errors, warnings, hints].map(|findings| findings.join(","));
        let is_ok = status == Status::Fine;
        format!(r#"{{"ok":{is_ok},"counts":{counts},"errors":[{errors}],"warnings":[{warnings}],"hints":[{hints}]}}"#)
    }
}
