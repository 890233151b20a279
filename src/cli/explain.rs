//! `levelsmith explain`.

use super::terminal::{BOLD, say};
use super::{Refusal, Status};
use crate::base::words::{closest, list, quoted};
use crate::workspace::{RuleEntry, rulebook};

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule's id, such as PAR_MISMATCH
    rule: String,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let entries: Vec<_> = rulebook().filter(|entry| entry.rule.id.eq_ignore_ascii_case(&arguments.rule)).collect();
    if entries.is_empty() {
        let meant = closest(&arguments.rule, rulebook().map(|entry| entry.rule.id));
        let advice = meant.map(|id| format!("; did you mean {id}?")).unwrap_or_default();
        return Err(format!("there is no rule {}{advice}", quoted(&arguments.rule)));
    }
    let page = |sharing: &[RuleEntry]| {
        let (rule, games) = (sharing[0].rule, list(sharing.iter().filter_map(|entry| entry.game), "and"));
        let scope = if games.is_empty() { games } else { format!(" in {games}") };
        format!("{BOLD}{}{BOLD:#} ({}{scope})\n\n{}", rule.id, rule.kind.name(), rule.page())
    };
    say(entries.chunk_by(|a, b| a.rule == b.rule).map(page).collect::<Vec<_>>().join("\n\n"));
    Ok(Status::Fine)
}
