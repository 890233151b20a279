//! Whether the server is working or at rest, as `/proc` tells it.

use std::time::{Duration, Instant};
use std::{fs, thread};

use super::PATIENCE;

/// Waits until the server has burnt another tenth of a second, which only a search does.
#[track_caller]
pub fn await_busy(process: u32) {
    let (before, deadline) = (ticks(process), Instant::now() + PATIENCE);
    while ticks(process) < before + 10 {
        assert!(Instant::now() < deadline, "the server never started to search");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Waits for a spell in which the server uses no processor time at all.
#[track_caller]
pub fn await_idle(process: u32) {
    // Short enough that a search which was not stopped cannot reach its memory cap and pass for a stopped one.
    let deadline = Instant::now() + Duration::from_secs(5);
    loop {
        let before = ticks(process);
        thread::sleep(Duration::from_millis(300));
        if ticks(process) == before {
            return;
        }
        assert!(Instant::now() < deadline, "the server is still burning processor time");
    }
}

/// User and system time of all threads, in hundredths of a second.
fn ticks(process: u32) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let (_, after_name) = stat.rsplit_once(')').unwrap();
    let fields: Vec<_> = after_name.split_whitespace().collect();
    assert_ne!(fields[0], "Z", "the server has died");
    fields[11..=12].iter().map(|field| field.parse::<u64>().unwrap()).sum()
}
