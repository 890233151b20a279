//! Tells the client about long work.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;
use tower_lsp_server::ls_types::ProgressToken;

use super::server::ClientHandle;

/// Work that ends sooner than this is never shown.
const INTERVAL: Duration = Duration::from_millis(200);

/// Reports until it is dropped.
pub struct Progress {
    pub token: ProgressToken,
    _alive: oneshot::Sender<()>,
}

impl Progress {
    pub fn start(client: &ClientHandle, title: String, status: impl Fn() -> String + Send + 'static) -> Self {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let token = ProgressToken::String(format!("levelsmith/{}", STARTED.fetch_add(1, Ordering::Relaxed)));
        let (alive, mut ended) = oneshot::channel();
        let (rpc, shown_token) = (client.rpc.clone(), token.clone());
        let report = async move {
            if timeout(INTERVAL, &mut ended).await.is_ok()
                || rpc.create_work_done_progress(shown_token.clone()).await.is_err()
            {
                return;
            }
            let shown = rpc.progress(shown_token, title).with_message(status()).with_cancel_button().begin().await;
            while timeout(INTERVAL, &mut ended).await.is_err() {
                shown.report_with_message(status(), None).await;
            }
            shown.finish().await;
        };
        if client.capabilities.progress {
            client.runtime.spawn(report);
        }
        Self { token, _alive: alive }
    }
}
