//! Runs slow work on other threads, in order of need, and drops what is no longer wanted.
//!
//! The owner says what it wants with [`Scheduler::schedule`] whenever that changes. Between those calls the threads take
//! task after task by themselves, so a thousand small levels cost the owner no more than a few large ones.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Job, JobResult, Tier};
use crate::model::{Document, Outcome};
use crate::search::Monitor;

/// A handle on the queue, which any thread may hold.
#[derive(Clone)]
pub struct Scheduler(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    /// Tells the owner that there is something to take, or that the work has ended.
    wake: Box<dyn Fn() + Send + Sync>,
}

pub struct Task {
    pub path: Arc<Path>,
    pub work: Work,
    /// Whether the user is looking at its level. It then need not wait for the work on another.
    pub is_urgent: bool,
}

#[derive(Clone)]
pub enum Work {
    Compile(Arc<dyn Document>),
    Job(Job),
}

/// What a task has to report. One that was cancelled reports nothing.
pub enum Finished {
    /// Without a document, compiling crashed.
    Compiled(Arc<Path>, Option<Arc<dyn Document>>),
    /// A solution from a search that goes on, with the level's key.
    Route(u128, Outcome),
    Job(Job, JobResult),
}

/// What is being worked on, for a progress report.
pub struct Activity {
    /// The level's index. Absent while its file is being compiled.
    pub level: Option<usize>,
    pub states: usize,
}

/// What the scheduler still has to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backlog {
    Nothing,
    OnlyDesignAnalysis,
    Verdicts,
}

/// Each kind of task has a queue and a limit on threads of its own. They are served in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    Compile,
    Deep,
    Short,
    Normal,
    Design,
}

impl Lane {
    const ALL: [Self; 5] = [Self::Compile, Self::Deep, Self::Short, Self::Normal, Self::Design];
}

/// Two tasks with one id never run at once.
#[derive(Clone, PartialEq, Eq, Hash)]
enum TaskId {
    Compile(Arc<Path>),
    Job(u128),
}

struct Running {
    id: TaskId,
    lane: Lane,
    work: Work,
    monitor: Arc<Monitor>,
}

#[derive(Default)]
struct State {
    /// For each lane.
    queues: [VecDeque<Task>; 5],
    running: Vec<Running>,
    finished: Vec<Finished>,
    /// For each job that has ended since the queues were filled, the highest tier that its result makes needless.
    covered: HashMap<u128, Tier>,
    /// How many searches of a lane may run at once.
    threads: usize,
    cores: usize,
    holds_design: bool,
}

impl Scheduler {
    /// Uses half of the cores, at most four. The others are left for keystrokes.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = (cores / 2).clamp(1, 4);
        Self(Arc::new(Shared { state: Mutex::new(State { threads, cores, ..State::default() }), wake: Box::new(wake) }))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replaces the queues with these tasks, the most needed first. A running task that is not among them is cancelled.
    pub fn schedule(&self, tasks: Vec<Task>) {
        let mut state = self.lock();
        for running in &state.running {
            if !tasks.iter().any(|task| task.is_served_by(running)) {
                running.monitor.cancel();
            }
        }
        // The owner chose these tasks without the results that it has yet to take.
        let State { finished, covered, queues, .. } = &mut *state;
        covered.clear();
        queues.iter_mut().for_each(VecDeque::clear);
        finished.iter().for_each(|finished| note_covered(covered, finished));
        let is_compiled =
            |task: &Task| finished.iter().any(|done| matches!(done, Finished::Compiled(path, _) if *path == task.path));
        for task in tasks.into_iter().filter(|task| task.lane() != Lane::Compile || !is_compiled(task)) {
            queues[task.lane() as usize].push_back(task);
        }
        self.start_threads(&mut state);
    }

    /// Keeps design analysis from starting, or lets it. What is running goes on.
    pub fn hold_design(&self, holds: bool) {
        let mut state = self.lock();
        state.holds_design = holds;
        self.start_threads(&mut state);
    }

    /// Takes all that has been reported since the last call, and says what is left to do.
    pub fn take_finished(&self) -> (Vec<Finished>, Backlog) {
        let mut state = self.lock();
        (std::mem::take(&mut state.finished), state.backlog())
    }

    /// The task that has been running longest, design analysis aside. Absent if there is none.
    pub fn activity(&self) -> Option<Activity> {
        let state = self.lock();
        let running =
            state.running.iter().find(|running| running.lane != Lane::Design && !running.monitor.is_cancelled())?;
        let level = if let Work::Job(job) = &running.work { Some(job.level) } else { None };
        Some(Activity { level, states: running.monitor.states() })
    }

    /// Starts a thread for each task that may run now.
    fn start_threads(&self, state: &mut State) {
        while let Some(first) = state.start_next() {
            let scheduler = self.clone();
            std::thread::spawn(move || scheduler.work(first));
        }
    }

    /// Runs a task, and then others until none may start.
    fn work(&self, first: (Task, Arc<Monitor>)) {
        let mut next = Some(first);
        while let Some((task, monitor)) = next {
            let finished = self.run(&task, &monitor);
            let mut state = self.lock();
            state.running.retain(|running| !Arc::ptr_eq(&running.monitor, &monitor));
            let was_empty = state.finished.is_empty();
            if let Some(finished) = finished {
                note_covered(&mut state.covered, &finished);
                state.finished.push(finished);
            }
            next = state.start_next();
            self.start_threads(&mut state);
            drop(state);
            // If results were waiting already, the owner has been woken and has yet to take them.
            if was_empty {
                (self.0.wake)();
            }
        }
    }

    fn run(&self, task: &Task, monitor: &Monitor) -> Option<Finished> {
        match &task.work {
            Work::Compile(document) => match catch_unwind(AssertUnwindSafe(|| document.compile(monitor))) {
                Ok(compiled) => Some(Finished::Compiled(task.path.clone(), Some(compiled?))),
                Err(_) => Some(Finished::Compiled(task.path.clone(), None)),
            },
            Work::Job(job) => {
                let on_route = |outcome| {
                    self.lock().finished.push(Finished::Route(job.key, outcome));
                    (self.0.wake)();
                };
                // A short search ends before anybody could read its route.
                let result = job.run_guarded(if job.tier > Tier::Short { Some(&on_route) } else { None });
                // Cancelling can cut short a search that only the review needs, and that must not pass for a full one.
                (!monitor.is_cancelled() || result.is_final(Tier::Quick)).then(|| Finished::Job(job.clone(), result))
            }
        }
    }
}

fn note_covered(covered: &mut HashMap<u128, Tier>, finished: &Finished) {
    if let Finished::Job(job, result) = finished {
        let tier = if result.is_final(job.tier) { Tier::Deep } else { job.tier };
        covered.entry(job.key).and_modify(|known| *known = tier.max(*known)).or_insert(tier);
    }
}

impl State {
    fn backlog(&self) -> Backlog {
        match Lane::ALL.into_iter().find(|&lane| !self.queues[lane as usize].is_empty() || self.active(lane) > 0) {
            None => Backlog::Nothing,
            Some(Lane::Design) => Backlog::OnlyDesignAnalysis,
            Some(_) => Backlog::Verdicts,
        }
    }

    fn active(&self, lane: Lane) -> usize {
        self.running.iter().filter(|running| running.lane == lane && !running.monitor.is_cancelled()).count()
    }

    /// Moves the next task that may start from its queue to the running ones.
    fn start_next(&mut self) -> Option<(Task, Arc<Monitor>)> {
        let task = Lane::ALL.into_iter().find_map(|lane| self.take_from(lane))?;
        let monitor = match &task.work {
            Work::Compile(_) => Arc::default(),
            Work::Job(job) => job.limits.monitor.clone(),
        };
        self.running.push(Running {
            id: task.id(),
            lane: task.lane(),
            work: task.work.clone(),
            monitor: monitor.clone(),
        });
        Some((task, monitor))
    }

    fn take_from(&mut self, lane: Lane) -> Option<Task> {
        let mut index = 0;
        let is_urgent = loop {
            let task = self.queues[lane as usize].get(index)?;
            if self.is_needless(task) {
                self.queues[lane as usize].remove(index);
            } else if self.running.iter().any(|running| running.id == task.id()) {
                index += 1;
            } else {
                break task.is_urgent;
            }
        };
        let has_room = match lane {
            Lane::Compile | Lane::Short => self.active(lane) < self.threads + usize::from(is_urgent),
            // A deep search uses every core and the whole memory cap, so even a cancelled one must end first.
            Lane::Deep => self.running.iter().all(|running| running.lane != Lane::Deep),
            // Every level gets its short search before any gets a long one.
            Lane::Normal if !self.queues[Lane::Short as usize].is_empty() || self.active(Lane::Short) > 0 => false,
            Lane::Normal => self.active(lane) < self.threads + usize::from(is_urgent),
            Lane::Design if self.holds_design => false,
            Lane::Design if self.backlog() != Backlog::Verdicts => self.active(lane) < self.threads,
            // The level in view need not wait for the long searches of others, if there is a core that they do not use.
            Lane::Design => {
                let is_waiting = |lane: Lane| self.active(lane) > 0 || !self.queues[lane as usize].is_empty();
                (is_urgent && self.active(lane) == 0 && self.active(Lane::Normal) < self.cores)
                    && ![Lane::Compile, Lane::Deep, Lane::Short].into_iter().any(is_waiting)
            }
        };
        if has_room { self.queues[lane as usize].remove(index) } else { None }
    }

    /// Whether a task that has ended, or one that is running, does all that this one would.
    fn is_needless(&self, task: &Task) -> bool {
        let is_running = |running: &Running| running.id == task.id() && !running.monitor.is_cancelled();
        match &task.work {
            Work::Compile(_) => self.running.iter().any(is_running),
            Work::Job(job) => {
                let does_as_much =
                    |running: &Running| matches!(&running.work, Work::Job(other) if other.tier >= job.tier);
                self.covered.get(&job.key).is_some_and(|&tier| tier >= job.tier)
                    || self.running.iter().any(|running| is_running(running) && does_as_much(running))
            }
        }
    }
}

impl Task {
    fn id(&self) -> TaskId {
        match &self.work {
            Work::Compile(_) => TaskId::Compile(self.path.clone()),
            Work::Job(job) => TaskId::Job(job.key),
        }
    }

    fn lane(&self) -> Lane {
        match &self.work {
            Work::Compile(_) => Lane::Compile,
            Work::Job(job) if job.can_wait() => Lane::Design,
            Work::Job(job) => match job.tier {
                Tier::Quick | Tier::Short => Lane::Short,
                Tier::Normal => Lane::Normal,
                Tier::Deep => Lane::Deep,
            },
        }
    }

    /// Whether a running task is worth finishing for this one's sake.
    ///
    /// Compiling an older text is, since most of its rules will be reused. A job is if its budget is still the same.
    fn is_served_by(&self, running: &Running) -> bool {
        match (&self.work, &running.work) {
            (Work::Job(wanted), Work::Job(job)) => {
                let budget = |job: &Job| (job.key, job.tier, job.limits.states, job.limits.bytes, job.limits.work);
                budget(wanted) == budget(job)
            }
            _ => self.id() == running.id,
        }
    }
}
