//! What has happened to a few cells in the course of a run, and who did it.

use std::collections::HashMap;
use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3Default;

use super::TracedMove;
use super::wording::{Wording, move_name, sentence, some_of, steering};
use crate::base::{Board, Object, Pos};
use crate::games::puzzlescript::engine::trace::{Effect, Step, StepKind};
use crate::model::{Key, LastChange};

pub struct History {
    cells: Vec<Pos>,
    /// For each object of a cell, the last time that it came or went, and any movement that it has been given since. The
    /// latest comes last.
    records: Vec<Record>,
    /// The records as they were at each board of the run, by its hash. Undo and restart go back to them.
    by_board: HashMap<u128, Vec<Record>>,
}

#[derive(Clone, Copy)]
pub struct Record {
    pub pos: Pos,
    pub object: Object,
    pub effect: Effect,
    pub agent: Agent,
    /// The numbers of the move and of its step.
    pub time: (usize, usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agent {
    Key,
    Rule(usize),
    Restart,
    /// The steps that did it were left out of the trace.
    Unknown,
}

impl History {
    pub fn new(cells: Vec<Pos>) -> Self {
        Self { cells, records: Vec::new(), by_board: HashMap::new() }
    }

    /// Adds at most so many steps of the next move. `board` is the one that the whole move leads to.
    pub fn add(&mut self, traced: &TracedMove, most_steps: usize, board: &Board) {
        let mut hasher = Xxh3Default::new();
        board.hash(&mut hasher);
        let key = hasher.digest128();
        let is_whole = most_steps >= traced.trace.steps.len();
        match self.by_board.get(&key) {
            Some(earlier) if is_whole && matches!(traced.key, Some(Key::Undo | Key::Restart)) => {
                self.records.clone_from(earlier);
            }
            _ => self.add_steps(traced, most_steps),
        }
        self.by_board.insert(key, self.records.clone());
    }

    fn add_steps(&mut self, traced: &TracedMove, most_steps: usize) {
        let trace = &traced.trace;
        let mut before_turn = self.records.clone();
        for (index, step) in trace.steps.iter().enumerate().take(most_steps) {
            let time = (traced.number, index);
            if step.takes_turn_back() {
                self.records.clone_from(&before_turn);
            }
            match &step.kind {
                _ if index >= trace.whole_steps().len() => self.add_changes(step, Agent::Unknown, time),
                StepKind::Start if traced.key == Some(Key::Restart) && index == 0 => {
                    self.add_changes(step, Agent::Restart, time);
                    before_turn.clone_from(&self.records);
                }
                StepKind::Start => {
                    before_turn.clone_from(&self.records);
                    self.add_changes(step, Agent::Key, time);
                }
                StepKind::Retry(_) => self.add_input(&trace.steps[..index], time),
                StepKind::Firing(firing) => self.add_changes(step, Agent::Rule(firing.rule), time),
                StepKind::Movement(_) => self.add_movement(&trace.steps[..=index], time),
                StepKind::End(_) if step.takes_turn_back() => {}
                StepKind::End(_) | StepKind::Rest => self.add_changes(step, Agent::Restart, time),
            }
        }
    }

    /// Gives the player its input again, as the last turn to start among some steps did.
    fn add_input(&mut self, steps: &[Step], time: (usize, usize)) {
        if let Some(start) = steps.iter().rfind(|step| matches!(step.kind, StepKind::Start)) {
            self.add_changes(start, Agent::Key, time);
        }
    }

    fn add_changes(&mut self, step: &Step, agent: Agent, time: (usize, usize)) {
        let changes: Vec<_> = self.cells.iter().filter_map(|&pos| step.change_at(pos)).collect();
        for change in changes {
            for (object, effect) in change.effects() {
                self.push(Record { pos: change.pos, object, effect, agent, time });
            }
        }
    }

    /// Adds the movement that is the last of some steps.
    fn add_movement(&mut self, steps: &[Step], time: (usize, usize)) {
        let Some((Step { kind: StepKind::Movement(movements), .. }, earlier)) = steps.split_last() else { return };
        self.records.retain(|record| !record.effect.is_steering());
        for effect in [Effect::Left, Effect::Arrived] {
            for movement in movements.iter().filter(|movement| movement.blocker.is_none()) {
                let pos = if effect == Effect::Left { movement.from } else { movement.to() };
                if self.cells.contains(&pos) {
                    let agent = pusher(earlier, movement.from, movement.object);
                    self.push(Record { pos, object: movement.object, effect, agent, time });
                }
            }
        }
    }

    fn push(&mut self, new: Record) {
        let is_outdated = |old: &Record| {
            (old.pos, old.object) == (new.pos, new.object) && (old.effect.is_steering() || !new.effect.is_steering())
        };
        self.records.retain(|old| !is_outdated(old));
        self.records.push(new);
    }

    /// The records of a cell, the latest first.
    pub fn at(&self, pos: Pos) -> impl Iterator<Item = &Record> {
        self.records.iter().rev().filter(move |record| record.pos == pos)
    }

    /// Words the last step that changed a cell.
    pub fn last_change(&self, wording: Wording<'_>, pos: Pos) -> LastChange {
        let Some(last) = self.at(pos).next() else {
            return LastChange { text: format!("Nothing has changed {pos} since the level started."), line: None };
        };
        let mut records: Vec<_> = self.at(pos).take_while(|record| record.time == last.time).collect();
        records.reverse();
        let alike = records.chunk_by(|a, b| (a.agent, a.effect) == (b.agent, b.effect));
        let deeds = alike.map(|records| {
            let names = records.iter().map(|record| format!("the {}", wording.object(record.object)));
            records[0].clause(wording, &some_of(names))
        });
        let text = sentence(&format!("at {pos} in {}, {}", move_name(last.time.0), some_of(deeds)));
        LastChange { text, line: records.iter().rev().find_map(|record| record.agent.line(wording)) }
    }
}

/// Who gave an object the movement that it has after some steps.
fn pusher(steps: &[Step], pos: Pos, object: Object) -> Agent {
    let steers = |step: &&Step| {
        let is_steering = |&(steered, effect): &(Object, Effect)| steered == object && effect.is_steering();
        step.is_start() || step.change_at(pos).is_some_and(|change| change.effects().iter().any(is_steering))
    };
    steps.iter().rfind(steers).and_then(Step::firing).map_or(Agent::Key, |firing| Agent::Rule(firing.rule))
}

impl Record {
    /// Says who did what to the object, which is called `subject`.
    pub fn clause(&self, wording: Wording<'_>, subject: &str) -> String {
        let agent = self.agent.name(wording);
        match self.effect {
            Effect::Placed => format!("{agent} put {subject} there"),
            Effect::Removed => format!("{agent} removed {subject}"),
            Effect::Arrived => format!("{subject} moved in because of {agent}"),
            Effect::Left => format!("{subject} moved away because of {agent}"),
            Effect::Steered(motion) => format!("{agent} {}", steering(subject, motion, true)),
        }
    }
}

impl Agent {
    pub fn line(self, wording: Wording<'_>) -> Option<usize> {
        if let Self::Rule(rule) = self { Some(wording.line(rule)) } else { None }
    }

    fn name(self, wording: Wording<'_>) -> String {
        match self {
            Self::Key => "the key".to_owned(),
            Self::Rule(rule) => format!("line {}", wording.line(rule)),
            Self::Restart => "a restart".to_owned(),
            Self::Unknown => "a step that was cut from the trace".to_owned(),
        }
    }
}
