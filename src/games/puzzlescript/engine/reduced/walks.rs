//! Finds where the player can walk without disturbing anything, and without playing each step.
//!
//! One turn is played with the player taken off the board. If that leaves the board as it was, then so does every turn
//! in which no rule notices the player, and the player just steps. Each rule of that turn marks the cells where it would
//! notice.

use crate::base::Dir;
use crate::games::puzzlescript::engine::bitboard_engine::BitboardEngine;
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::inputs::Input;
use crate::games::puzzlescript::engine::plan::{Cell, Condition, Group, Plan, Plane, Rule, Test};
use crate::games::puzzlescript::syntax::Quantifier;
use crate::games::puzzlescript::syntax::pattern::{Commands, Motion};

/// A group that has not settled after this many rounds is left to the engine.
const MOST_ROUNDS: usize = 100;

/// What each input would do with the player on each cell of one board.
pub struct Walks<const N: usize> {
    pub player: Plane,
    pub start: usize,
    /// For each direction, the cells from which a step only moves the player, and so does the step back.
    steps: [Bits<N>; 4],
    /// For each motion and then for a tick, the cells where that input may do more, and has to be played.
    events: [Bits<N>; 6],
}

fn slot(input: Input) -> usize {
    input.map_or(Motion::ALL.len(), |motion| motion as usize)
}

impl<const N: usize> Walks<N> {
    /// Surveys the engine's base board. Absent unless it has one player, and is at rest without it.
    pub fn new(engine: &mut BitboardEngine<N>) -> Option<Self> {
        let plan = &*engine.plan;
        let boards = &mut engine.boards;
        let players = boards.passing(&plan.player, boards.whole);
        let mut parts = plan.player_parts.iter().filter(|&&(part, _)| !boards.planes[part].is_empty());
        let (Some(&(player, motions)), None) = (parts.next(), parts.next()) else { return None };
        let is_watched = boards.recording.planes.iter().any(|watched| watched.plane == player);
        if players.count() != 1 || plan.player.alternatives().is_none() || is_watched {
            return None;
        }
        boards.planes[player] = Bits::EMPTY;
        boards.recording.clear();
        let mut survey = Survey { plan, boards, player, motions, noticed: [Bits::EMPTY; 6] };
        let walks = survey.play_turn(engine.input_numbers.iter().map(|&number| plan.inputs.all[usize::from(number)]));
        engine.boards.planes[player] = players;
        let recording = &engine.boards.recording;
        let is_at_rest = !engine.differs_from(&engine.base[0]) && !recording.has_events() && !recording.has_moves();
        engine.return_to_base();
        let (steps, events) = walks.filter(|_| is_at_rest)?;
        Some(Self { player, start: players.cells().next()?, steps, events })
    }

    /// How many cells a walk can leave, anywhere on the board.
    pub fn extent(&self) -> usize {
        self.steps.iter().fold(Bits::EMPTY, |all, &cells| all | cells).count()
    }

    pub fn events(&self, input: Input) -> Bits<N> {
        self.events[slot(input)]
    }

    /// Fills `layers` with the cells that are 0, 1, 2 and more steps from the start.
    pub fn spread(&self, boards: &Bitboards<N>, layers: &mut Vec<Bits<N>>) {
        let mut seen = Bits::of(self.start);
        layers.clear();
        layers.extend(std::iter::successors(Some(seen), |&front| {
            let step = |all, dir: Dir| all | boards.step(front & self.steps[dir as usize], dir);
            let next = Dir::ALL.into_iter().fold(Bits::EMPTY, step) & !seen;
            seen.add(next).then_some(next)
        }));
        boards.charge_planes(20 * layers.len());
    }

    /// The steps of a shortest walk to a cell of the last of some layers.
    pub fn path(&self, boards: &Bitboards<N>, layers: &[Bits<N>], end: usize) -> Vec<Dir> {
        let mut cell = end;
        let step_back = |layer: &Bits<N>| {
            let leads_back = |dir: &Dir| self.steps[*dir as usize].get(cell) && layer.get(boards.ahead(cell, *dir, 1));
            let back = Dir::ALL.into_iter().find(leads_back)?;
            cell = boards.ahead(cell, back, 1);
            Some(back.opposite())
        };
        let mut path: Vec<_> = layers.iter().rev().skip(1).map_while(step_back).collect();
        path.reverse();
        path
    }
}

/// A turn on a board from which the player has been taken.
struct Survey<'a, const N: usize> {
    plan: &'a Plan,
    boards: &'a mut Bitboards<N>,
    player: Plane,
    /// The first movement plane of the player's layer.
    motions: Plane,
    /// For each input, the cells where some rule of this phase would have gone otherwise with the player there.
    noticed: [Bits<N>; 6],
}

impl<const N: usize> Survey<'_, N> {
    /// Returns the steps and the events, unless the turn does something that a walk cannot be told apart from.
    fn play_turn(&mut self, inputs: impl Iterator<Item = Input> + Clone) -> Option<([Bits<N>; 4], [Bits<N>; 6])> {
        let plan = self.plan;
        self.boards.commands = Commands::NONE;
        self.boards.fuel.fill();
        plan.phases[0].iter().try_for_each(|group| self.run_group(group, inputs.clone()))?;
        let mut events = std::mem::replace(&mut self.noticed, [Bits::EMPTY; 6]);
        if Dir::ALL.iter().any(|&dir| !self.boards.planes[self.motions + dir as usize].is_empty()) {
            return None;
        }
        let layer = plan.layer_planes(plan.layer_of[self.player]);
        let open = layer.fold(self.boards.whole, |open, plane| open & !self.boards.planes[plane]);
        self.boards.resolve_watched(plan);
        plan.phases[1].iter().try_for_each(|group| self.run_group(group, [None].into_iter()))?;
        let eventful_ends = self.noticed[slot(None)] | self.winning_cells();
        let boards = &*self.boards;
        let mut quiet = [Bits::EMPTY; 4];
        for (index, events) in events.iter_mut().enumerate() {
            let Some(&dir) = Dir::ALL.get(index) else {
                events.add(eventful_ends);
                continue;
            };
            let can_step = boards.step(open, dir.opposite());
            events.add(boards.step(open & eventful_ends, dir.opposite()) | (eventful_ends & !can_step));
            quiet[index] = open & can_step & !*events;
        }
        let steps =
            Dir::ALL.map(|dir| quiet[dir as usize] & boards.step(quiet[dir.opposite() as usize], dir.opposite()));
        // A step that cannot be taken back the same way leads to another state.
        Dir::ALL.iter().for_each(|&dir| _ = events[dir as usize].add(quiet[dir as usize] & !steps[dir as usize]));
        boards.charge_planes(100 + plan.objects.len());
        (boards.commands == Commands::NONE).then_some((steps, events))
    }

    fn run_group(&mut self, group: &Group, inputs: impl Iterator<Item = Input> + Clone) -> Option<()> {
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for rule in &group.rules {
                if !self.note_rule(rule, inputs.clone()) {
                    continue;
                }
                // Draws, rigid failures and the jumps of a loop are not followed here.
                if group.is_random || group.draws || group.rigid_number > 0 || group.is_in_loop {
                    return None;
                }
                has_changed |= self.boards.apply_rule(self.plan, rule);
            }
            if self.boards.fuel.is_spent() {
                return None;
            }
            if !has_changed {
                return Some(());
            }
        }
        None
    }

    /// Marks the cells where a rule would notice the player. Returns whether it may match without one.
    fn note_rule(&mut self, rule: &Rule, inputs: impl Iterator<Item = Input>) -> bool {
        let (plan, boards) = (self.plan, &*self.boards);
        boards.charge_planes(4);
        // The summary still has the player's object, since a summary may hold more than the board does.
        let motions = self.motions;
        let with_input =
            |input: Input| boards.summary | input.map_or(0, |motion| plan.summary(motions + motion as usize));
        let mut inputs = inputs.filter(|&input| rule.needs & !with_input(input) == 0).peekable();
        if inputs.peek().is_none() {
            return false;
        }
        let matches = rule.runs().all(|run| !boards.scan(run, rule.forward).is_empty());
        for input in inputs {
            let mut differs = Bits::EMPTY;
            let mut can_match = boards.whole;
            for run in rule.runs() {
                let (starts, changes) = self.changes_to_run(rule, run, input);
                differs.add(changes);
                if starts.is_empty() {
                    can_match = can_match & changes;
                }
            }
            self.noticed[slot(input)].add(differs & can_match);
        }
        matches
    }

    /// Where a run starts without the player, and the cells where the player would make, break or be written over by a
    /// match of it.
    fn changes_to_run(&self, rule: &Rule, run: &[Cell], input: Input) -> (Bits<N>, Bits<N>) {
        let boards = &*self.boards;
        let starts = boards.scan(run, rule.forward);
        let is_players =
            |plane: Plane| plane == self.player || input.is_some_and(|motion| plane == self.motion(motion));
        let mut changes = Bits::EMPTY;
        for (index, cell) in run.iter().enumerate() {
            let mut differing = Bits::EMPTY;
            if cell.test.planes().any(is_players) {
                let with_player = boards.scan_by(run, rule.forward, |at, test, within| match at == index {
                    true => self.passing_with_player(test, input, within),
                    false => test.passing_by(within, |plane| boards.planes[plane], |plane| boards.planes[plane]),
                });
                differing = (with_player & !starts) | (starts & !with_player);
            }
            if !starts.is_empty() && cell.cleared().chain(cell.added()).any(|plane| self.is_in_players_layer(plane)) {
                differing.add(starts);
            }
            changes.add((0..index).fold(differing, |cells, _| boards.step(cells, rule.forward)));
        }
        (starts, changes)
    }

    /// The cells where the win conditions would hold with the player there.
    fn winning_cells(&self) -> Bits<N> {
        let boards = &*self.boards;
        let holds = |Condition { quantifier, subject, on }: &Condition| {
            let counted = |passing: &dyn Fn(&Test, Bits<N>) -> Bits<N>| {
                let subjects = passing(subject, boards.whole);
                let placed = on.as_ref().map_or(subjects, |on| passing(on, subjects));
                if *quantifier == Quantifier::All { subjects & !placed } else { placed }
            };
            let without = counted(&|test, within| boards.passing(test, within));
            let elsewhere = match without.count() {
                0 => Bits::EMPTY,
                1 => !without,
                _ => boards.whole,
            };
            let exists = elsewhere | counted(&|test, within| self.passing_with_player(test, None, within));
            if *quantifier == Quantifier::Some { exists } else { !exists }
        };
        let everywhere = if self.plan.conditions.is_empty() { Bits::EMPTY } else { boards.whole };
        self.plan.conditions.iter().fold(everywhere, |cells, condition| cells & holds(condition))
    }

    /// The cells among `within` that would pass a test if the player stood there with an input.
    fn passing_with_player(&self, test: &Test, input: Input, within: Bits<N>) -> Bits<N> {
        let is_players =
            |plane: Plane| plane == self.player || input.is_some_and(|motion| plane == self.motion(motion));
        let cells = |plane| if is_players(plane) { self.boards.whole } else { self.boards.planes[plane] };
        test.passing_by(within, cells, cells)
    }

    fn motion(&self, motion: Motion) -> Plane {
        self.motions + motion as usize
    }

    fn is_in_players_layer(&self, plane: Plane) -> bool {
        let layers = &self.plan.layer_of;
        layers.get(plane) == Some(&layers[self.player])
            || (self.motions..self.motions + Motion::ALL.len()).contains(&plane)
    }
}
