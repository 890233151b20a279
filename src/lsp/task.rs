//! Long work for one request, which ends when the request is cancelled.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::ProgressToken;

use super::progress::Progress;
use super::server::{off_thread, refusal};
use crate::search::Limits;

/// The errands that show progress, whose button can stop them.
#[derive(Clone, Default)]
pub struct RequestTasks(Arc<Mutex<HashMap<ProgressToken, Limits>>>);

pub struct RequestTask {
    limits: Limits,
    progress: Option<Progress>,
    all: RequestTasks,
}

impl RequestTasks {
    pub fn start(&self, limits: Limits) -> RequestTask {
        RequestTask { limits, progress: None, all: self.clone() }
    }

    pub fn stop(&self, token: &ProgressToken) {
        if let Some(limits) = self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(token) {
            limits.monitor.cancel();
        }
    }
}

impl RequestTask {
    pub fn limits(&self) -> Limits {
        self.limits.clone()
    }

    pub fn show(&mut self, progress: Progress) {
        self.all.0.lock().unwrap_or_else(PoisonError::into_inner).insert(progress.token.clone(), self.limits());
        self.progress = Some(progress);
    }

    /// The work's error is a message for the user.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> std::result::Result<T, String> + Send + 'static,
    ) -> Result<T> {
        off_thread(work).await?.map_err(refusal)
    }
}

/// A cancelled request's future is dropped, and this with it.
impl Drop for RequestTask {
    fn drop(&mut self) {
        self.limits.monitor.cancel();
        self.progress.iter().for_each(|progress| self.all.stop(&progress.token));
    }
}
