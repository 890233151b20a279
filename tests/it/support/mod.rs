//! Drivers for the binary. Nothing here depends on a test module, so a benchmark can include it with `#[path]`.

mod buffer;
mod client;
mod connection;
#[cfg(target_os = "linux")]
pub mod cpu;
pub mod data;
mod features;
mod finding;
mod folder;
pub mod levels;
mod mcp;
pub mod people;
pub mod sokoban;
#[cfg(target_os = "linux")]
pub mod terminal;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;

pub use buffer::{Buffer, Encoding, Saved, position, range};
pub use client::{Client, EditHabit, Setup};
pub use features::list;
pub use finding::{Finding, Severity, find, has, rules};
pub use folder::{Folder, Output};
pub use mcp::McpClient;

/// How long to wait for something that must happen. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The binary under test, shielded from the caller's own configuration.
pub fn levelsmith() -> Command {
    let binary = env::var_os("LEVELSMITH_BIN").unwrap_or_else(|| env!("CARGO_BIN_EXE_levelsmith").into());
    // Tests change folder, which would break a relative path.
    let mut command = Command::new(std::path::absolute(binary).unwrap());
    for name in ["UNDERCOOKED_LEVELS_DIR", "UNDERCOOKED_RECIPES_PATH", "LEVELSMITH_LOG", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(name);
    }
    command
}

/// Waits for a process to end by itself. One that overstays is killed, and fails the test.
#[track_caller]
pub fn wait_for_exit(child: &mut Child, limit: Duration) -> ExitStatus {
    let deadline = Instant::now() + limit;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    panic!("levelsmith was still running after {limit:?}");
}

/// A path inside the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The ice levels in a folder, sorted. There is at least one.
pub fn ice_files(folder: &Path) -> Vec<PathBuf> {
    files_ending(folder, ".ice.yaml")
}

/// The files in a folder whose names end in `suffix`, sorted. There is at least one.
pub fn files_ending(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot list {}: {error}", folder.display()));
    let mut files: Vec<_> =
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.to_str().unwrap().ends_with(suffix)).collect();
    assert!(!files.is_empty(), "{} holds no *{suffix}", folder.display());
    files.sort();
    files
}

/// A string in a reply.
#[track_caller]
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

/// A whole number in a reply.
#[track_caller]
pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or_else(|| panic!("{value} is not a whole number")) as usize
}

/// The items of an array in a reply.
#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not an array"))
}

/// The strings of an array in a reply.
#[track_caller]
pub fn strings(value: &Value) -> Vec<&str> {
    items(value).iter().map(string).collect()
}

/// The string under one key in each object of an array.
#[track_caller]
pub fn column<'a>(objects: &'a Value, key: &str) -> Vec<&'a str> {
    items(objects).iter().map(|object| string(&object[key])).collect()
}

/// Asserts that a text holds each phrase, in any letter case.
#[track_caller]
pub fn assert_mentions(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.to_lowercase().contains(&phrase.to_lowercase()), "expected {phrase:?} in:\n{text}");
    }
}

/// Reports all mismatches at once, since their pattern is what points to the cause.
#[track_caller]
pub fn assert_none(mismatches: impl Iterator<Item = String>) {
    let mismatches: Vec<_> = mismatches.collect();
    assert!(mismatches.is_empty(), "{} mismatches:\n{}", mismatches.len(), mismatches.join("\n"));
}
