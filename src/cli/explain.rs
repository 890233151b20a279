//! `levelsmith explain`.

use super::Status;
use super::terminal::{BOLD, say};
use crate::base::Refusal;
use crate::base::words::{closest, list, quoted};
use crate::workspace::{LintEntry, all_lints};

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule's id, such as PAR_MISMATCH
    rule: String,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let entries: Vec<_> = all_lints().filter(|entry| entry.lint.id.eq_ignore_ascii_case(&arguments.rule)).collect();
    if entries.is_empty() {
        let meant = closest(&arguments.rule, all_lints().map(|entry| entry.lint.id));
        let advice = meant.map(|id| format!("; did you mean {id}?")).unwrap_or_default();
        return Err(format!("there is no rule {}{advice}", quoted(&arguments.rule)).into());
    }
    let page = |sharing: &[LintEntry]| {
        let lint = sharing[0].lint;
        let games = list(sharing.iter().filter_map(|entry| entry.game), "and");
        let scope = if games.is_empty() { games } else { format!(" in {games}") };
        format!("{BOLD}{}{BOLD:#} ({}{scope})\n\n{}", lint.id, lint.kind.name(), lint.page())
    };
    say(entries.chunk_by(|a, b| a.lint == b.lint).map(page).collect::<Vec<_>>().join("\n\n"));
    Ok(Status::Fine)
}
