//! Finds where pieces must go when a win needs a rule to fire, and so the win conditions show no way to it.

use std::collections::BTreeMap;

use super::relaxation::Relaxation;
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::plan::{Plan, Plane, Rule, Test};
use crate::games::puzzlescript::syntax::Quantifier;
use crate::games::puzzlescript::syntax::pattern::Commands;

/// Each subgoal is measured for every state, and a long chain of rules says little, so only so many are kept.
const MOST_SUBGOALS: usize = 6;

/// Follows the rules back from a win through the objects that are missing at the start, until it gets to objects that
/// are there. Returns each kind of those, with the cells where a rule wants it.
pub fn subgoals<const N: usize>(
    plan: &Plan,
    boards: &Bitboards<N>,
    relaxation: &Relaxation<N>,
) -> Vec<(Test, Bits<N>)> {
    let is_missing = |planes: &[Plane]| planes.iter().all(|&plane| boards.planes[plane].is_empty());
    let mut is_wanted = vec![false; plan.planes];
    for condition in &plan.conditions {
        let subject = (condition.quantifier == Quantifier::Some).then_some(&condition.subject);
        let on = condition.on.as_ref().filter(|_| condition.quantifier != Quantifier::No);
        let choices = subject.into_iter().chain(on).flat_map(Test::choices);
        choices.filter(|planes| is_missing(planes)).flatten().for_each(|&plane| is_wanted[plane] = true);
    }
    let mut places = BTreeMap::<&[Plane], Bits<N>>::new();
    let mut unused: Vec<_> = plan.rules().collect();
    loop {
        let is_useful = |rule: &mut &Rule| {
            rule.commands.has(Commands::WIN) || rule.cells().flat_map(|cell| cell.added()).any(|plane| is_wanted[plane])
        };
        let useful: Vec<_> = unused.extract_if(.., is_useful).collect();
        if useful.is_empty() {
            break;
        }
        for rule in useful {
            for (run, mut cells) in relaxation.starts(boards, rule).unwrap_or_default() {
                for cell in run {
                    for planes in cell.test.choices().filter(|planes| planes.iter().all(|&plane| plane < plan.changing))
                    {
                        if is_missing(planes) {
                            planes.iter().for_each(|&plane| is_wanted[plane] = true);
                        } else if places.len() < MOST_SUBGOALS || places.contains_key(planes) {
                            places.entry(planes).or_insert(Bits::EMPTY).add(cells);
                        }
                    }
                    cells = boards.step(cells, rule.forward);
                }
            }
        }
    }
    places.into_iter().map(|(planes, cells)| (Test::any_of(planes), cells)).collect()
}
