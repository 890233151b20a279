//! What a level makes of each rule and mechanic: whether it needs it, and how it goes without it.

use std::sync::Arc;

use super::allowance::Allowance;
use super::evidence::Evidence;
use super::intent::shortest_using;
use crate::model::{Event, Mechanic, Outcome, Puzzle, Reason, Request, Role, Roles, Verdict};
use crate::search::{Limits, Stop};

/// Each is about the rule or mechanic with an index. Mechanics are numbered after the rules.
enum Question {
    /// Which events can happen at all. One search mostly rules out all those that cannot.
    AllPossible,
    Possible(usize),
    Avoidable(usize),
    Without(usize),
    InShortest(usize),
}

/// `outcome` is the level's own. The work and the time of the limits are for all the searches together.
pub fn roles(puzzle: &dyn Puzzle, outcome: &Outcome, mechanics: &[Mechanic], limits: &Limits) -> Roles {
    let probe = &*puzzle.probe();
    let rule_count = probe.rule_count();
    let rules = (0..rule_count).map(|number| vec![Event::Rule(number)]);
    let subjects: Vec<_> = rules.chain(mechanics.iter().map(|mechanic| mechanic.events.clone())).collect();
    let mut all_events = subjects.concat();
    all_events.sort_unstable();
    all_events.dedup();

    let mut allowance = Allowance::new(limits);
    let mut evidence = Evidence::new(puzzle, probe, Some(outcome), &mut allowance);
    evidence.wander(&mut allowance);
    let own_verdict = Arc::new(outcome.verdict.clone());
    let mut withouts = vec![None; subjects.len()];
    let mut is_avoided = vec![false; subjects.len()];
    let each = |question: fn(usize) -> Question| (0..subjects.len()).map(question);
    let uses = [Question::AllPossible].into_iter().chain(each(Question::Avoidable)).chain(each(Question::Possible));
    let others = each(Question::Without).chain(each(Question::InShortest).skip(rule_count));
    allowance.settle(uses.chain(others).collect(), |allowance, question| match *question {
        Question::AllPossible => evidence.try_seeking(&all_events, allowance),
        Question::Possible(index) => {
            subjects[index].len() < all_events.len() && evidence.try_seeking(&subjects[index], allowance)
        }
        Question::Avoidable(index) => evidence.try_avoiding(&subjects[index], allowance),
        Question::Without(index) => {
            let Some(changed) = probe.without(&subjects[index]) else {
                withouts[index] = Some(own_verdict.clone());
                return true;
            };
            let found = allowance.solve(|limits| changed.solve(&Request::verdict(limits)));
            // The last search may be cut short, and must not replace a route that an earlier one found.
            if found.solution().is_some() || !matches!(withouts[index].as_deref(), Some(Verdict::Solved(_))) {
                withouts[index] = Some(Arc::new(found.verdict));
            }
            found.is_settled
        }
        Question::InShortest(index) => {
            let found = shortest_using(puzzle, probe, outcome, &subjects[index], allowance);
            is_avoided[index] = found == Ok(None);
            !matches!(found, Err(Reason::Stopped(_))) || !outcome.is_settled
        }
    });

    let stop = limits.check_time().err().unwrap_or(Stop::Work);
    let unknown = Arc::new(Verdict::Unknown { lower_bound: 0, reason: Reason::Stopped(stop) });
    let role = |((events, without), is_avoided): ((&Vec<_>, Option<_>), bool)| Role {
        usage: evidence.usage(events),
        without: without.unwrap_or_else(|| unknown.clone()),
        is_avoided,
    };
    let mut rules: Vec<_> = subjects.iter().zip(withouts).zip(is_avoided).map(role).collect();
    Roles { mechanics: rules.split_off(rule_count), rules }
}
