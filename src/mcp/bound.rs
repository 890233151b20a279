//! How long a call may take.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use crate::ide::Error;
use crate::search::{Limits, Monitor};

const USUAL_SECONDS: f64 = 10.0;
pub const MOST_SECONDS: f64 = 300.0;
/// How long after its deadline a call is cancelled. That ends the work which watches no clock, such as compiling.
const GRACE: Duration = Duration::from_secs(2);

/// A call's deadline. Its timer runs until this is dropped.
pub struct Bound {
    deadline: Instant,
    pub monitor: Arc<Monitor>,
    _timer: Sender<()>,
}

impl Bound {
    pub fn start(seconds: Option<f64>, monitor: &Arc<Monitor>) -> Result<Self, Error> {
        let seconds = seconds.unwrap_or(USUAL_SECONDS);
        if !(seconds > 0.0 && seconds <= MOST_SECONDS) {
            return Err(Error::BadInput(format!(
                "`seconds` must be above 0 and at most {MOST_SECONDS}, not {seconds:?}"
            )));
        }
        let time = Duration::from_secs_f64(seconds);
        let (timer, ended) = channel();
        let watched = monitor.clone();
        std::thread::spawn(move || {
            if ended.recv_timeout(time + GRACE) == Err(RecvTimeoutError::Timeout) {
                watched.cancel();
            }
        });
        Ok(Self { deadline: Instant::now() + time, monitor: monitor.clone(), _timer: timer })
    }

    pub fn left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Adds the deadline and the monitor to some limits.
    pub fn on(&self, limits: Limits) -> Limits {
        Limits { deadline: Some(self.deadline), monitor: self.monitor.clone(), ..limits }
    }
}
