//! Bounds what can ever happen where, by playing a relaxed game in which nothing that was once possible stops being so.

use crate::base::Dir;
use crate::games::puzzlescript::engine::bitboard_engine::BitboardEngine;
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::plan::{Cell, MovingLayer, Plan, Plane, Rule, Test};
use crate::games::puzzlescript::syntax::pattern::{Commands, Motion};

/// The most work that the relaxation may take: a few hundredths of a second.
const MOST_WORK: u64 = 100_000_000;

pub struct Relaxation<const N: usize> {
    /// For each plane, the cells where it may ever be set.
    may: Vec<Bits<N>>,
    /// For each plane, the cells where it is always set.
    must: Vec<Bits<N>>,
    /// For each changing plane and direction, the cells where its object may be about to move that way.
    pushes: Vec<[Bits<N>; 4]>,
    /// The commands of the rules that may fire.
    pub commands: Commands,
    /// Whether the watched rules lose, so that no play which goes on fires them.
    is_forbidding: bool,
    has_grown: bool,
}

impl<const N: usize> Relaxation<N> {
    /// Relaxes the game from the engine's board. Absent if that takes more than `most_work`.
    pub fn new(engine: &BitboardEngine<N>, most_work: u64) -> Option<Self> {
        let (plan, boards) = (&*engine.plan, &engine.boards);
        let mut relaxation = Self {
            may: boards.planes.clone(),
            must: boards.planes.clone(),
            pushes: vec![[Bits::EMPTY; 4]; plan.changing],
            commands: Commands::NONE,
            is_forbidding: plan.is_forbidding(),
            has_grown: true,
        };
        if plan.commands.has(Commands::RESTART) {
            for (plane, &cells) in engine.restart_point.iter().enumerate() {
                relaxation.allow(plane, cells);
                relaxation.doubt(plane, !cells);
            }
        }
        let last_work = boards.fuel.work() + most_work.min(MOST_WORK);
        while std::mem::take(&mut relaxation.has_grown) {
            relaxation.give_input(plan, boards);
            plan.rules().for_each(|rule| relaxation.apply(plan, boards, rule));
            plan.moving_layers.iter().for_each(|layer| relaxation.advance(plan, boards, layer));
            if boards.fuel.work() > last_work {
                return None;
            }
        }
        Some(relaxation)
    }

    /// The cells where a plane may differ from how it starts.
    pub fn may_change(&self, plane: Plane) -> Bits<N> {
        self.may[plane] & !self.must[plane]
    }

    /// The cells among `within` that may ever pass a test.
    pub fn may_pass(&self, test: &Test, within: Bits<N>) -> Bits<N> {
        test.passing_by(within, |plane| self.may[plane], |plane| self.must[plane])
    }

    /// The cells among `within` that always pass a test.
    pub fn must_pass(&self, test: &Test, within: Bits<N>) -> Bits<N> {
        test.passing_by(within, |plane| self.must[plane], |plane| self.may[plane])
    }

    /// For each run of a rule, the cells where it may start. Absent if the rule can never fire.
    pub fn starts<'a>(&self, boards: &Bitboards<N>, rule: &'a Rule) -> Option<Vec<(&'a [Cell], Bits<N>)>> {
        if rule.is_watched && self.is_forbidding {
            return None;
        }
        let starts = |run: &'a [Cell]| {
            let starts = boards.scan_by(run, rule.forward, |_, test, within| self.may_pass(test, within));
            (!starts.is_empty()).then_some((run, starts))
        };
        rule.runs().map(starts).collect()
    }

    /// The cells from which the object of a changing plane may really step in a direction.
    pub fn steps(&self, plan: &Plan, boards: &Bitboards<N>, plane: Plane, dir: Dir) -> Bits<N> {
        let layer = plan.layer_planes(plan.layer_of[plane]);
        let blocked = layer.fold(Bits::EMPTY, |all, plane| all | self.must[plane]);
        self.pushes[plane][dir as usize] & boards.step(boards.whole & !blocked, dir.opposite())
    }

    fn allow(&mut self, plane: Plane, cells: Bits<N>) {
        self.has_grown |= self.may[plane].add(cells);
    }

    fn doubt(&mut self, plane: Plane, cells: Bits<N>) {
        self.has_grown |= !(self.must[plane] & cells).is_empty();
        self.must[plane] = self.must[plane] & !cells;
    }

    fn give_input(&mut self, plan: &Plan, boards: &Bitboards<N>) {
        let players = self.may_pass(&plan.player, boards.whole);
        for &(part, motions) in &plan.player_parts {
            let cells = players & self.may[part];
            (motions..motions + Motion::ALL.len()).for_each(|motion| self.allow(motion, cells));
            self.pushes[part].iter_mut().for_each(|pushes| self.has_grown |= pushes.add(cells));
        }
    }

    fn apply(&mut self, plan: &Plan, boards: &Bitboards<N>, rule: &Rule) {
        let Some(runs) = self.starts(boards, rule) else { return };
        self.commands = self.commands.with(rule.commands);
        for (run, mut places) in runs {
            for cell in run {
                cell.cleared().for_each(|plane| self.doubt(plane, places));
                cell.added().for_each(|plane| self.allow(plane, places));
                for layer in &plan.moving_layers {
                    self.pass_on_movement(plan, rule, cell, layer, places);
                }
                boards.charge_planes(10 + 2 * (cell.clear.len() + cell.set.len()) + 4 * plan.moving_layers.len());
                places = boards.step(places, rule.forward);
            }
        }
    }

    /// Notes which objects of a layer a cell of a rule may leave with a movement that they did not have.
    fn pass_on_movement(&mut self, plan: &Plan, rule: &Rule, cell: &Cell, layer: &MovingLayer, places: Bits<N>) {
        let is_here = |plane: &Plane| layer.layer_objects.contains(plane);
        let is_rewritten = cell.cleared().chain(cell.added()).any(|plane| is_here(&plane));
        // Another bracket may change the cell after it has matched, so then its test says little.
        let is_exact = rule.brackets.len() == 1;
        let tested = |dir: Dir| cell.test.all.contains(&(layer.motions + dir as usize));
        for dir in Dir::ALL {
            let motion = layer.motions + dir as usize;
            let is_given = cell.added().any(|plane| plane == motion);
            let is_ruled_out = cell.test.none.contains(&motion) || (!tested(dir) && Dir::ALL.into_iter().any(tested));
            let is_inherited = is_rewritten && !cell.clear.contains(&motion) && !(is_exact && is_ruled_out);
            if !is_given && !is_inherited {
                continue;
            }
            let cells = places & self.may[motion];
            let placed = cell.set.iter().copied().find(is_here).filter(|_| cell.spawns.is_empty());
            let is_carrier = |plane: Plane| match placed {
                Some(placed) => plane == placed,
                // A movement that is left on an empty cell takes along whatever enters it.
                None if is_rewritten => true,
                None => {
                    cell.test.admits(plan, plane)
                        || (!is_exact && rule.cells().any(|other| other.added().any(|added| added == plane)))
                }
            };
            for &plane in layer.layer_objects.iter().filter(|&&plane| plane < plan.changing && is_carrier(plane)) {
                self.has_grown |= self.pushes[plane][dir as usize].add(cells);
            }
        }
    }

    fn advance(&mut self, plan: &Plan, boards: &Bitboards<N>, layer: &MovingLayer) {
        for &plane in layer.layer_objects.iter().filter(|&&plane| plane < plan.changing) {
            for dir in Dir::ALL {
                let sources = self.steps(plan, boards, plane, dir) & self.may[plane];
                self.doubt(plane, sources);
                self.allow(plane, boards.step(sources, dir));
            }
            boards.charge_planes(4 * (12 + layer.layer_objects.len()) + plan.objects.len());
        }
    }
}
