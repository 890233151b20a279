//! Long work for one request, which ends when the request or its progress is cancelled.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::ProgressToken;

use super::progress::Progress;
use super::server::off_thread;
use super::to_proto;
use crate::base::words::count;
use crate::ide;
use crate::search::Monitor;

/// The tasks that show progress, so that its button can stop them.
#[derive(Clone, Default)]
pub struct RequestTasks(Arc<Mutex<HashMap<ProgressToken, Arc<Monitor>>>>);

pub struct RequestTask {
    monitor: Arc<Monitor>,
    progress: Option<Progress>,
    all: RequestTasks,
}

impl RequestTasks {
    pub fn start(&self) -> RequestTask {
        RequestTask { monitor: Arc::default(), progress: None, all: self.clone() }
    }

    /// Cancels the task that shows this progress, if there is one.
    pub fn stop(&self, token: &ProgressToken) {
        if let Some(monitor) = self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(token) {
            monitor.cancel();
        }
    }
}

impl RequestTask {
    /// A status for its progress, which counts the states of the search that it runs.
    pub fn search_status(&self) -> impl Fn() -> String + Send + use<> {
        let monitor = self.monitor.clone();
        move || count(monitor.states(), "state")
    }

    pub fn with_progress(mut self, progress: Progress) -> Self {
        self.all.0.lock().unwrap_or_else(PoisonError::into_inner).insert(progress.token.clone(), self.monitor.clone());
        self.progress = Some(progress);
        self
    }

    /// Does the work on another thread. The monitor tells it when to stop.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Arc<Monitor>) -> std::result::Result<T, ide::Error> + Send + 'static,
    ) -> Result<T> {
        let monitor = self.monitor.clone();
        off_thread(move || work(&monitor)).await?.map_err(to_proto::error)
    }
}

/// Cancelling a request drops its future, and so its task.
impl Drop for RequestTask {
    fn drop(&mut self) {
        self.monitor.cancel();
        if let Some(progress) = &self.progress {
            self.all.stop(&progress.token);
        }
    }
}
