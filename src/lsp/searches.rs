//! The searches that run in the background.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tower_lsp_server::ls_types::ProgressToken;

use super::checker::{Checker, Message};
use super::progress::Progress;
use super::server::ClientHandle;
use crate::base::words::{count, printable};
use crate::model::{Outcome, Reason, Verdict};
use crate::workspace::{Analysis, Job, Tier};

pub struct Searches {
    checker: Checker,
    client: ClientHandle,
    /// At most one for each level.
    running: HashMap<u128, Running>,
    /// The level whose search the user has just stopped.
    cancelled_by_user: Option<u128>,
    /// How many searches may run that nobody asked for. The other cores are left for keystrokes.
    room: usize,
}

struct Running {
    job: Job,
    progress: Progress,
}

pub struct Wanted {
    job: Job,
    title: String,
}

impl Wanted {
    pub fn new(job: Job, analysis: &Analysis) -> Self {
        let (levels, name) = (analysis.document.levels(), printable(analysis.source().file_name()));
        let title = match analysis.level_with(job.key()).filter(|_| levels.len() > 1) {
            Some(level) => format!("Solving level {} of {name}", level + 1),
            None => format!("Solving {name}"),
        };
        Self { job, title }
    }
}

impl Searches {
    pub fn new(checker: Checker, client: ClientHandle) -> Self {
        let room = std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 4));
        Self { checker, client, running: HashMap::new(), cancelled_by_user: None, room }
    }

    /// Cancels what is no longer wanted, and starts what there is room for, in order. The `urgent` level may take one
    /// place more, so that it does not wait for a search of another.
    pub fn schedule(&mut self, wanted: Vec<Wanted>, urgent: Option<u128>) {
        for (&key, Running { job, .. }) in &self.running {
            if !wanted.iter().any(|wanted| wanted.job.key() == key && wanted.job.limits.states >= job.limits.states) {
                job.limits.monitor.cancel();
            }
        }
        self.cancelled_by_user.take_if(|key| !self.running.contains_key(key));
        for wanted in wanted {
            let busy = self
                .running
                .values()
                .filter(|running| running.job.tier != Tier::Deep && !running.job.limits.monitor.is_cancelled());
            if (wanted.job.tier == Tier::Deep
                || busy.count() < self.room + usize::from(urgent == Some(wanted.job.key())))
                && !self.running.contains_key(&wanted.job.key())
            {
                self.start(wanted);
            }
        }
    }

    fn start(&mut self, Wanted { job, title }: Wanted) {
        let monitor = job.limits.monitor.clone();
        let progress = Progress::start(&self.client, title, move || count(monitor.states(), "state"));
        self.running.insert(job.key(), Running { job: job.clone(), progress });
        let checker = self.checker.clone();
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| job.run())).ok();
            checker.send(Message::Searched(job, outcome));
        });
    }

    /// Returns the outcome if it is to be kept. One that we cut short is not, so that its level is searched again.
    pub fn finish(&mut self, job: &Job, outcome: Option<Outcome>) -> Option<Outcome> {
        self.running.remove(&job.key());
        let outcome =
            outcome.unwrap_or_else(|| Outcome::new(Verdict::Unknown { lower_bound: 0, reason: Reason::Crashed }, 0));
        (outcome.is_settled || !job.limits.monitor.is_cancelled() || self.was_given_up(job.key())).then_some(outcome)
    }

    /// Stops a search at the user's word.
    pub fn give_up(&mut self, token: &ProgressToken) {
        if let Some((&key, running)) = self.running.iter().find(|(_, running)| running.progress.token == *token) {
            running.job.limits.monitor.cancel();
            self.cancelled_by_user = Some(key);
        }
    }

    pub fn was_given_up(&self, key: u128) -> bool {
        self.cancelled_by_user == Some(key)
    }
}
