//! Ends the server when its editor dies. A child of the editor can hold our input open, so its end is not enough.

use std::sync::Arc;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};
use tokio::sync::Notify;

const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone, Default)]
pub struct ParentWatch(Arc<Notify>);

impl ParentWatch {
    /// Watches the process that the command line names.
    pub fn watch(&self, id: u32) {
        let died = self.0.clone();
        std::thread::spawn(move || {
            while is_running(id) {
                std::thread::sleep(INTERVAL);
            }
            died.notify_one();
        });
    }

    /// Watches the process that `initialize` names, unless it cannot be seen from here, as from inside a container.
    pub fn watch_if_visible(&self, id: u32) {
        if is_running(id) {
            self.watch(id);
        }
    }

    /// Waits until a process that is watched has ended.
    pub async fn died(&self) {
        self.0.notified().await;
    }
}

fn is_running(id: u32) -> bool {
    let id = Pid::from_u32(id);
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[id]),
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    system.process(id).is_some_and(|process| !matches!(process.status(), ProcessStatus::Zombie | ProcessStatus::Dead))
}
