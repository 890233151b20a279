//! The row of verdict and actions above each level.

use super::LevelRef;
use crate::base::{Spanned, TextRange};
use crate::model::{Reason, SolutionFields, Verdict};
use crate::search::Stop;
use crate::workspace::{Analysis, Progress, STALE};

pub struct Lens {
    pub range: TextRange,
    pub title: String,
    /// What to show when it is pointed at.
    pub tooltip: Option<String>,
    /// What a click does, and to which level.
    pub action: Option<(Action, usize)>,
}

/// What a designer can ask to have done to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    ShowSolution,
    Solve,
    Write(SolutionFields),
    Suggest,
}

/// A level's verdict in words, and whether a search of it is still to end. Absent for a game that has no solver.
///
/// `asked` holds the keys of the levels that are being solved because the user asked.
pub(super) fn verdict(level: LevelRef<'_>, asked: &[u128]) -> Option<(String, bool)> {
    level.analysis.game()?.budgets()?;
    let is_solving = level.is_pending() || level.key().is_some_and(|key| asked.contains(&key));
    let status = &level.analysis.statuses[level.index];
    let verdict = match &status.summary {
        Some(summary) if is_solving && level.solution().is_some() => format!("{summary} · solving…"),
        _ if is_solving => "… solving".to_owned(),
        _ if status.progress == Progress::Paused && level.outcome().is_none() => {
            let reason = Reason::Stopped(Stop::Cancelled);
            format!("{} · {}", Verdict::Unknown { lower_bound: 0, reason }, reason.advice(status.was_deep))
        }
        Some(summary) if level.outcome().is_none() => format!("{summary}{STALE}"),
        Some(summary) => match advice(level) {
            Some(advice) => format!("{summary} · {advice}"),
            None => summary.clone(),
        },
        None if level.puzzle().is_some() => "not solved yet".to_owned(),
        None => "not playable yet".to_owned(),
    };
    Some((verdict, is_solving))
}

/// What would help a level whose verdict is unknown.
fn advice(level: LevelRef<'_>) -> Option<String> {
    let outcome = level.outcome()?;
    let Verdict::Unknown { reason, .. } = outcome.verdict else { return None };
    let was_deep = level.analysis.statuses[level.index].was_deep;
    Some(level.advice(outcome).unwrap_or_else(|| reason.advice(was_deep).to_owned()))
}

/// Every lens of a file. A level's row has the same actions whatever its verdict, so that the text never jumps.
pub fn lenses(analysis: &Analysis, asked: &[u128]) -> Vec<Lens> {
    let captions = analysis.captions.iter().cloned();
    let mut lenses: Vec<_> =
        captions.map(|Spanned { value, range }| Lens { range, title: value, tooltip: None, action: None }).collect();
    for index in 0..analysis.document.level_count() {
        let level = LevelRef { analysis, index };
        let Some((range, (verdict, _))) = level.lens_range().zip(verdict(level, asked)) else { continue };
        let row = [
            (verdict, Action::ShowSolution),
            ("Solve".to_owned(), Action::Solve),
            ("Insert solution".to_owned(), Action::Write(SolutionFields::Solution)),
            ("Set par".to_owned(), Action::Write(SolutionFields::Par)),
            ("Suggest…".to_owned(), Action::Suggest),
        ];
        // Each starts a character later, since Neovim shuffles lenses that start in the same column.
        let starts = analysis.source().text()[range].char_indices().map(|(at, _)| range.start + at);
        let ranges = starts.chain(std::iter::repeat(range.end)).map(|start| TextRange::new(start, range.end));
        lenses.extend(row.into_iter().zip(ranges).map(|((title, action), range)| Lens {
            range,
            title,
            tooltip:
                analysis.context.challenge(index).filter(|_| action == Action::ShowSolution).map(ToString::to_string),
            action: Some((action, index)),
        }));
    }
    lenses
}
