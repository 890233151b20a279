//! Whether a run can still be won.

use serde::Serialize;

use super::{LevelRef, start_play};
use crate::base::words::count;
use crate::model::{Key, Play, PlayOptions, Request, Solution, Status, Verdict};
use crate::search::Limits;

/// The verdict on the rest of a level.
#[derive(Serialize)]
pub struct Outlook {
    status: &'static str,
    /// The moves that win from here.
    pub moves: Option<String>,
    pub text: String,
}

/// Solves the rest of a run. Absent if it is won already.
///
/// Where using up par loses the run, only a win within par counts.
pub fn outlook(level: LevelRef<'_>, play: Box<dyn Play>, limits: &Limits) -> Option<Outlook> {
    if play.status() == Status::Won {
        return None;
    }
    let (made, limit) = (play.moves(), play.move_limit());
    let verdict = play.solve(&Request::verdict(limits.clone())).verdict;
    let rest = if let Verdict::Solved(solution) = &verdict { Some(solution) } else { None };
    if let (Some(limit), Some(rest @ Solution { is_shortest: true, .. })) = (limit, rest)
        && made.len() + rest.length() > limit
    {
        let advice = moves_to_undo(level, &made, limit, limits).map(|moves| format!("; undo {}", count(moves, "move")));
        let text = format!("no win within par{}", advice.unwrap_or_default());
        return Some(Outlook { status: Verdict::Unsolvable.name(), moves: None, text });
    }
    let moves = rest.map(|rest| rest.moves.clone());
    Some(Outlook { status: verdict.name(), moves, text: verdict.outlook(made.len(), level.par()) })
}

/// How many of some moves must be taken back for a win within a limit. Absent if no such win was found at all.
fn moves_to_undo(level: LevelRef<'_>, made: &str, limit: usize, limits: &Limits) -> Option<usize> {
    let keys = Key::read_all(made).ok()?;
    let wins_after = |kept: usize| {
        let Ok(mut play) = start_play(level, PlayOptions::USUAL_SEED, limits) else { return false };
        keys[..kept].iter().for_each(|&key| _ = play.press(key));
        let outcome = play.solve(&Request::verdict(Limits { moves: limit.saturating_sub(kept), ..limits.clone() }));
        outcome.solution().is_some_and(|rest| kept + rest.length() <= limit)
    };
    // No move brings a win back within the limit, so the moves that can be kept all come first.
    let choices = Vec::from_iter(0..keys.len());
    let kept = choices.partition_point(|&kept| wins_after(kept)).checked_sub(1)?;
    Some(keys.len() - kept)
}
