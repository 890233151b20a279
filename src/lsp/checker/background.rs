//! Compiling and solving for the open files: what is asked of the scheduler, and when its results are published.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tower_lsp_server::ls_types::ProgressToken;

use super::worker::Worker;
use super::{Checker, Message, Question, SolveEnd};
use crate::base::words::{count, printable};
use crate::lsp::progress::Progress;
use crate::model::Document;
use crate::workspace::{Activity, Backlog, Finished, Scheduler, Task, Tier, Work};

/// The wait between two publishes of results. It grows with the time since the last edit, so that a long run of
/// searches costs few publishes and the first verdicts still come at once.
const SHORTEST_WAIT: Duration = Duration::from_millis(25);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Design analysis starts only this long after an edit, so that it takes no core from a run of keystrokes.
const TYPING_PAUSE: Duration = Duration::from_millis(100);

pub struct Background {
    scheduler: Scheduler,
    /// The deep searches that requests wait for, the oldest first.
    asked: Vec<Asked>,
    /// The key of the level that the user has picked.
    urgent: Option<u128>,
    /// The keys of the levels in view, whose design analysis comes first.
    in_view: Vec<u128>,
    /// Whether design analysis has been held back for the sake of verdicts.
    awaits_verdicts: bool,
    /// The keys of the levels whose latest results are not published yet.
    unpublished: HashSet<u128>,
    /// Whether any of those results is more than design analysis.
    has_unpublished_verdicts: bool,
    last_edit: Instant,
    last_publish: Instant,
    /// When design analysis may start again. Absent if it may now.
    design_due: Option<Instant>,
    /// One report for all the work, with its title.
    progress: Option<(String, Progress)>,
}

struct Asked {
    path: PathBuf,
    key: u128,
    done: oneshot::Sender<SolveEnd>,
}

impl Background {
    pub fn new(checker: Checker) -> Self {
        Self {
            scheduler: Scheduler::new(move || checker.send(Message::Worked)),
            asked: Vec::new(),
            urgent: None,
            in_view: Vec::new(),
            awaits_verdicts: false,
            unpublished: HashSet::new(),
            has_unpublished_verdicts: false,
            last_edit: Instant::now(),
            last_publish: Instant::now(),
            design_due: None,
            progress: None,
        }
    }

    /// Notes an edit, which is published at once.
    pub fn note_edit(&mut self) {
        self.last_edit = Instant::now();
        self.last_publish = self.last_edit;
        self.design_due = Some(self.last_edit + TYPING_PAUSE);
        self.scheduler.hold_design(true);
    }

    /// Lets design analysis start if typing has paused.
    pub fn resume_design(&mut self) {
        if self.design_due.take_if(|due| *due <= Instant::now()).is_some() {
            self.scheduler.hold_design(false);
        }
    }

    /// When there is next something to do, even if no message comes.
    pub fn next_due(&self) -> Option<Instant> {
        self.publish_due().into_iter().chain(self.design_due).min()
    }

    pub fn ask(&mut self, path: PathBuf, key: u128, done: oneshot::Sender<SolveEnd>) {
        self.asked.push(Asked { path, key, done });
    }

    /// The keys of the levels that a request is waiting for.
    pub fn asked_keys(&self) -> Vec<u128> {
        self.asked.iter().filter(|asked| !asked.done.is_closed()).map(|asked| asked.key).collect()
    }

    /// When the results that are held back must be published. Absent if there are none.
    fn publish_due(&self) -> Option<Instant> {
        let wait = ((self.last_publish - self.last_edit) / 3).clamp(SHORTEST_WAIT, LONGEST_WAIT);
        (!self.unpublished.is_empty()).then(|| self.last_publish + wait)
    }
}

impl Worker {
    /// Records what the scheduler has finished, and publishes it if somebody is waiting for it or its time has come.
    pub(super) fn take_results(&mut self) {
        let (finished, backlog) = self.background.scheduler.take_finished();
        let has_verdicts = backlog != Backlog::Verdicts;
        let mut is_awaited = backlog == Backlog::Nothing;
        for finished in finished {
            match finished {
                Finished::Compiled(path, compiled) => {
                    match compiled {
                        Some(compiled) => _ = self.guarded(&path, |worker| worker.workspace.set_compiled(compiled)),
                        None => self.workspace.mark_crashed(&path),
                    }
                    self.needs_check = true;
                }
                Finished::Route(key, outcome) => {
                    self.workspace.record_route(key, outcome);
                    self.background.unpublished.insert(key);
                    self.background.has_unpublished_verdicts = true;
                }
                Finished::Job(job, result) if job.can_wait() => {
                    is_awaited |= self.background.in_view.contains(&job.level_key());
                    self.workspace.record(&job, result);
                    self.background.unpublished.insert(job.level_key());
                }
                Finished::Job(job, result) => {
                    let key = job.level_key();
                    let is_asked = self.background.asked.iter().any(|asked| asked.key == key);
                    self.needs_check |= is_asked || job.tier == Tier::Deep;
                    // With its verdict known, the analysis of a level in view can start.
                    let is_last = job.tier == Tier::Normal || result.is_final(job.tier);
                    self.needs_check |= is_last && self.background.in_view.contains(&job.key);
                    is_awaited |= is_asked || (self.background.urgent == Some(job.key) && result.is_final(job.tier));
                    self.workspace.record(&job, result);
                    self.background.unpublished.insert(key);
                    self.background.has_unpublished_verdicts = true;
                }
            }
        }
        is_awaited |= has_verdicts && self.background.has_unpublished_verdicts;
        self.needs_check |= has_verdicts && self.background.awaits_verdicts;
        if self.background.publish_due().is_some_and(|due| is_awaited || due <= Instant::now()) {
            self.publish_results();
        }
        if has_verdicts && !self.needs_check {
            self.background.progress = None;
        }
    }

    fn publish_results(&mut self) {
        self.workspace.outdate_levels(&std::mem::take(&mut self.background.unpublished));
        // Design analysis seldom changes a finding, and the client need not hear the same ones again.
        self.publisher.skips_unchanged = !std::mem::take(&mut self.background.has_unpublished_verdicts);
        self.check_open_files();
        self.publisher.skips_unchanged = false;
        self.background.last_publish = Instant::now();
    }

    /// Tells the scheduler all that the open files need now.
    pub(super) fn schedule(&mut self) {
        self.background.urgent = self.picked_key();
        self.background.in_view = self.keys_in_view();
        let mut tasks = self.asked_tasks();
        for path in self.open_paths() {
            self.add_tasks(&path, &mut tasks);
        }
        self.show_progress(&tasks);
        self.background.awaits_verdicts = !tasks.is_empty();
        tasks.extend(self.design_tasks(!tasks.is_empty()));
        self.background.scheduler.schedule(tasks);
    }

    fn add_tasks(&mut self, path: &Path, tasks: &mut Vec<Task>) {
        let Some(document) = self.workspace.document(path) else { return };
        let is_paused = self.workspace.is_paused(path);
        let shared_path = Arc::<Path>::from(path);
        if document.needs_compiling() {
            let waits_for_it =
                |question: &Question| matches!(question, Question::Snapshot { path: asked, .. } if asked == path);
            if !is_paused || self.questions.iter().any(waits_for_it) {
                tasks.push(Task {
                    path: shared_path,
                    work: Work::Compile(document),
                    is_urgent: self.focus.as_deref() == Some(path),
                });
            }
        } else if !is_paused {
            let mut jobs = self.workspace.jobs(path, Tier::Normal);
            if !jobs.is_empty() {
                jobs.extend(self.workspace.jobs(path, Tier::Short));
            }
            let urgent = self.background.urgent;
            jobs.sort_by_key(|job| Some(job.level_key()) != urgent);
            tasks.extend(jobs.into_iter().map(|job| Task {
                path: shared_path.clone(),
                is_urgent: Some(job.level_key()) == urgent,
                work: Work::Job(job),
            }));
        }
    }

    /// Answers the requests that need wait no longer, and returns the searches that the others wait for.
    fn asked_tasks(&mut self) -> Vec<Task> {
        if !self.background.asked.is_empty() && !self.background.unpublished.is_empty() {
            // A request that is answered reads the result from the file's analysis.
            self.publish_results();
        }
        let mut tasks = Vec::new();
        for asked in std::mem::take(&mut self.background.asked) {
            let holds_level =
                |document: Arc<dyn Document>| document.levels().any(|level| level.key() == Some(asked.key));
            if asked.done.is_closed()
                || !self.open.contains_key(&asked.path)
                || !self.workspace.document(&asked.path).is_some_and(holds_level)
            {
                continue;
            }
            match self.workspace.searches(&asked.path, Tier::Deep).into_iter().find(|job| job.key == asked.key) {
                Some(job) => {
                    tasks.push(Task { path: asked.path.as_path().into(), work: Work::Job(job), is_urgent: true });
                    self.background.asked.push(asked);
                }
                None => _ = asked.done.send(SolveEnd::Finished),
            }
        }
        tasks
    }

    fn show_progress(&mut self, tasks: &[Task]) {
        let Some(first) = tasks.first() else { return self.background.progress = None };
        let title = match first.path.file_name() {
            Some(name) if tasks.iter().all(|task| task.path == first.path) => {
                format!("Solving {}", printable(&name.to_string_lossy()))
            }
            _ => "Solving the open levels".to_owned(),
        };
        if self.background.progress.as_ref().is_none_or(|(shown, _)| *shown != title) {
            let has_several_levels =
                self.workspace.document(&first.path).is_some_and(|document| document.level_count() > 1);
            let scheduler = self.background.scheduler.clone();
            let status = move || match scheduler.activity() {
                Some(Activity { level: None, .. }) => "compiling the rules".to_owned(),
                Some(Activity { level: Some(level), states }) if has_several_levels => {
                    format!("level {} · {}", level + 1, count(states, "state"))
                }
                Some(Activity { states, .. }) => count(states, "state"),
                None => String::new(),
            };
            self.background.progress = Some((title.clone(), Progress::start(&self.client, title, status)));
        }
    }

    /// Stops all the work until the next edit, if the progress that the user cancelled is ours.
    pub(super) fn cancel_work(&mut self, token: &ProgressToken) {
        if self.background.progress.take_if(|(_, progress)| progress.token == *token).is_some() {
            self.workspace.pause();
            self.background.asked.drain(..).for_each(|asked| _ = asked.done.send(SolveEnd::Cancelled));
        }
    }
}
