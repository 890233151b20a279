//! Proves of some states that they cannot be won: a piece is stuck where it must not stay, too few pieces can get to
//! where they are wanted, or something that a win needs has been used up.
//!
//! This stops helping where rules create the piece, a rule says `win`, or `restart` goes to a checkpoint.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::pieces::PieceGraph;
use super::relaxation::Relaxation;
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::plan::{Condition, Plan, Plane, Rule, Test};
use crate::games::puzzlescript::syntax::Quantifier;
use crate::games::puzzlescript::syntax::pattern::Commands;

/// With more targets than this, they are only counted together.
const MOST_TARGETS: usize = 32;
/// How many sets of objects are remembered. A game that has more of them works the rest out each time.
const MOST_REMEMBERED: usize = 4_096;

#[derive(Clone)]
pub struct DeadTest<const N: usize> {
    quotas: Vec<Quota<N>>,
    /// For each set of changing objects that has been met, whether a win is impossible with no others.
    is_hopeless: HashMap<u64, bool>,
}

/// In any state that can be won, the number of some pieces in some cells is within a range.
#[derive(Clone)]
struct Quota<const N: usize> {
    pieces: Test,
    cells: Bits<N>,
    count: RangeInclusive<usize>,
}

impl<const N: usize> DeadTest<N> {
    pub fn new(plan: &Plan, boards: &Bitboards<N>, relaxation: &Relaxation<N>) -> Self {
        let mut builder = QuotaBuilder { plan, boards, relaxation, quotas: Vec::new() };
        if !relaxation.commands.has(Commands::WIN) {
            plan.conditions.iter().for_each(|condition| builder.add_condition(condition));
        }
        Self { quotas: builder.quotas, is_hopeless: HashMap::new() }
    }

    /// Whether it is proven that no win can follow the present board.
    pub fn is_dead(&mut self, plan: &Plan, boards: &Bitboards<N>) -> bool {
        let is_missed = |quota: &Quota<N>| !quota.count.contains(&boards.passing(&quota.pieces, quota.cells).count());
        self.quotas.iter().any(is_missed) || self.lacks_something(plan, boards)
    }

    fn lacks_something(&mut self, plan: &Plan, boards: &Bitboards<N>) -> bool {
        if plan.changing > u64::BITS as usize {
            return false;
        }
        boards.charge_planes(plan.changing + 10);
        let present = boards.present_objects(plan);
        if let Some(&known) = self.is_hopeless.get(&present) {
            return known;
        }
        let is_hopeless = is_hopeless(plan, boards, present);
        if self.is_hopeless.len() < MOST_REMEMBERED {
            self.is_hopeless.insert(present, is_hopeless);
        }
        is_hopeless
    }
}

/// Whether a win is impossible on any board that has just these changing objects, wherever they are.
fn is_hopeless<const N: usize>(plan: &Plan, boards: &Bitboards<N>, present: u64) -> bool {
    let has = |set: u64, plane: Plane| plane >= plan.changing || set >> plane & 1 != 0;
    let set_of = |planes: &mut dyn Iterator<Item = Plane>| {
        planes.filter(|&plane| plane < plan.changing).fold(0, |all, plane| all | 1_u64 << plane)
    };
    let may_pass = |test: &Test, set: u64| test.choices().all(|planes| planes.iter().any(|&plane| has(set, plane)));
    let live = |set: u64| plan.rules().filter(move |rule| rule.cells().all(|cell| may_pass(&cell.test, set)));
    let mut possible = present;
    loop {
        boards.charge_cells(8 * plan.rules().count());
        let added = set_of(&mut live(possible).flat_map(Rule::cells).flat_map(|cell| cell.added()));
        if added & !possible == 0 {
            break;
        }
        possible |= added;
    }
    let lasting = present & !set_of(&mut live(possible).flat_map(Rule::cells).flat_map(|cell| cell.cleared()));
    let is_broken = |Condition { quantifier, subject, on }: &Condition| {
        let stays = subject.alternatives().is_some_and(|planes| set_of(&mut planes.iter().copied()) & lasting != 0);
        let lacks_base = on.as_ref().is_some_and(|on| !may_pass(on, possible));
        match quantifier {
            Quantifier::No => stays && on.is_none(),
            Quantifier::Some => lacks_base || !may_pass(subject, possible),
            Quantifier::All => stays && lacks_base,
        }
    };
    (plan.conditions.is_empty() || plan.conditions.iter().any(is_broken))
        && !live(possible).any(|rule| rule.commands.has(Commands::WIN))
}

struct QuotaBuilder<'a, const N: usize> {
    plan: &'a Plan,
    boards: &'a Bitboards<N>,
    relaxation: &'a Relaxation<N>,
    quotas: Vec<Quota<N>>,
}

impl<const N: usize> QuotaBuilder<'_, N> {
    fn add_condition(&mut self, Condition { quantifier, subject, on }: &Condition) {
        let (relaxation, whole) = (self.relaxation, self.boards.whole);
        let anything = Test::default();
        let on = on.as_ref().unwrap_or(&anything);
        match quantifier {
            Quantifier::All => {
                self.require_leaving(subject, !relaxation.may_pass(on, whole));
                self.require_covering(on, relaxation.must_pass(subject, whole));
            }
            Quantifier::No => {
                self.require_leaving(subject, relaxation.must_pass(on, whole));
                self.require_leaving(on, relaxation.must_pass(subject, whole));
            }
            Quantifier::Some => {
                let places = relaxation.may_pass(on, relaxation.may_pass(subject, whole));
                [subject, on].into_iter().for_each(|pieces| self.require_arriving(pieces, places));
            }
        }
    }

    fn graph(&self, pieces: &Test) -> Option<PieceGraph<N>> {
        PieceGraph::new(self.plan, self.boards, self.relaxation, pieces)
    }

    fn add(&mut self, pieces: &Test, cells: Bits<N>, count: RangeInclusive<usize>) {
        self.quotas.push(Quota { pieces: pieces.clone(), cells: cells & self.boards.whole, count });
    }

    /// No piece may end on a forbidden cell.
    fn require_leaving(&mut self, pieces: &Test, forbidden: Bits<N>) {
        let Some(graph) = self.graph(pieces) else { return };
        let doomed = !graph.reaching(self.boards, (self.boards.whole & !forbidden) | graph.sinks);
        if !self.relaxation.may_pass(pieces, doomed).is_empty() {
            self.add(pieces, doomed, 0..=0);
        }
    }

    /// Some piece must end on one of these cells.
    fn require_arriving(&mut self, pieces: &Test, places: Bits<N>) {
        let Some(graph) = self.graph(pieces) else { return };
        let origins = graph.reaching(self.boards, places);
        if (origins & graph.sources).is_empty() {
            self.add(pieces, origins, 1..=usize::MAX);
        }
    }

    /// A piece must end on each target. So any area must hold a piece for each target that only it can supply.
    fn require_covering(&mut self, pieces: &Test, targets: Bits<N>) {
        let Some(graph) = self.graph(pieces).filter(|_| !targets.is_empty()) else { return };
        let origins = |targets| graph.reaching(self.boards, targets);
        let mut areas = vec![(origins(targets), targets.count())];
        if targets.count() <= MOST_TARGETS {
            let each: Vec<_> = targets.cells().map(|target| origins(Bits::of(target))).collect();
            for &area in &each {
                if areas.iter().all(|(known, _)| known.differs(&area)) {
                    areas.push((area, each.iter().filter(|&&other| (other & !area).is_empty()).count()));
                }
            }
        }
        for (area, count) in areas.into_iter().filter(|&(area, _)| (area & graph.sources).is_empty()) {
            self.add(pieces, area, count..=usize::MAX);
        }
    }
}
