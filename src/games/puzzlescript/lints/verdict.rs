//! Lints for what the solver finds out about a level.

use crate::base::words::count;
use crate::base::{Finding, declare_lint};
use crate::games::puzzlescript::engine::{LevelFacts, Loop, LoopKind};
use crate::games::puzzlescript::syntax::level::LevelText;
use crate::model::{Outcome, Verdict};

declare_lint! {
    /// No moves win the level. This is proven, by a search of every state that is not proven to be lost.
    ///
    /// It is only a warning, since games often end on a picture. `(levelsmith: allow UNSOLVABLE)` above the level
    /// silences it.
    UNSOLVABLE: Warning;

    /// The level has no player when play begins. It stands in place of `UNSOLVABLE`.
    NO_PLAYER: Warning;

    /// The win conditions hold before the first move.
    ALREADY_WON: Warning;

    /// While a level was being solved, a rule had to be cut short.
    ///
    /// As in the official engine, a group or a `startloop` stops after 200 rounds and play goes on. A chain of `again`
    /// turns that repeats itself is a dead end. One that is still new after 10,000 turns, or an input that takes tens of
    /// millions of steps more than its turns need to try each rule, leaves the level unknown.
    ENDLESS_LOOP: Warning;
}

pub fn check_outcome(level: LevelText<'_>, outcome: &Outcome, facts: &LevelFacts) -> Vec<Finding> {
    let finding = |lint, message: &str| Finding::new(lint, level.map.rows[0], message);
    let verdict = match &outcome.verdict {
        Verdict::Solved(solution) if solution.length() == 0 => {
            Some(finding(&ALREADY_WON, "this level wins itself before the first move"))
        }
        _ if facts.meets_conditions => Some(finding(&ALREADY_WON, "the win conditions hold before the first move")),
        _ if !facts.has_player => Some(finding(&NO_PLAYER, "this level has no player")),
        Verdict::Unsolvable if !facts.can_be_won => Some(finding(
            &UNSOLVABLE,
            "this level cannot be won: there is no win condition, and no rule here says `win`",
        )),
        Verdict::Unsolvable => {
            let message = match outcome.states {
                0 | 1 => "this level cannot be won: of the first moves, none wins or leaves a way to win".to_owned(),
                states => {
                    format!("this level cannot be won: the search tried {}, and none wins", count(states, "state"))
                }
            };
            Some(finding(&UNSOLVABLE, &message).detail("states", outcome.states))
        }
        _ => None,
    };
    verdict.into_iter().chain(facts.first_loop.and_then(|found| endless(level, found))).collect()
}

fn endless(level: LevelText<'_>, Loop { rule, kind }: Loop) -> Option<Finding> {
    let message = match kind {
        LoopKind::Group => "this rule's group never settles, so it is cut short",
        LoopKind::Loop => "the loop around this rule never settles, so it is cut short",
        LoopKind::Again => "this rule's `again` never stops",
        LoopKind::Matches => "this rule has too many matches to replace",
    };
    Some(
        Finding::new(&ENDLESS_LOOP, level.syntax.rules.get(rule)?.range, message)
            .related([level.map.rows[0]], "in this level"),
    )
}
