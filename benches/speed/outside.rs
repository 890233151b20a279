//! Peers and data that are not in the repository. Each error completes the sentence "skipped, because …".

use std::env;
use std::path::PathBuf;
use std::process::Command;

use crate::support::data::{self, SHARED};

/// A checkout of PuzzleScript: the folder that holds `src/js`.
pub const PUZZLESCRIPT: &str = "PUZZLESCRIPT_DIR";

/// The npm package yaml-language-server as shipped: the folder that holds its `bin`.
pub const YAML_SERVER: &str = "YAML_LS_DIR";

/// A copy of that package in which `validationDelayMs` is 0. No setting reaches it.
pub const YAML_SERVER_NO_DEBOUNCE: &str = "YAML_LS_NO_DEBOUNCE_DIR";

/// The `levelsmith` binary of the last release, built on this machine.
pub const RELEASE: &str = "LEVELSMITH_RELEASE";

/// Set to anything, it leaves out the peers that run on Node.js.
pub const NO_NODE: &str = "LEVELSMITH_BENCH_NO_NODE";

pub fn release() -> Result<PathBuf, String> {
    let binary = PathBuf::from(env::var_os(RELEASE).ok_or(format!("`{RELEASE}` is not set"))?);
    if binary.is_file() { Ok(binary) } else { Err(format!("`{RELEASE}` names no file")) }
}

/// The files in a folder of the shared data, in order.
pub fn shared_files(folder: &str) -> Result<Vec<PathBuf>, String> {
    let mut files: Vec<_> = shared(folder)?.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    Ok(files)
}

pub fn folder(variable: &str) -> Result<PathBuf, String> {
    let folder = PathBuf::from(env::var_os(variable).ok_or(format!("`{variable}` is not set"))?);
    if folder.is_dir() { Ok(folder) } else { Err(format!("`{variable}` names no folder")) }
}

pub fn shared(name: &str) -> Result<PathBuf, String> {
    let path = data::shared(name);
    if path.exists() { Ok(path) } else { Err(format!("`{name}` is not in `{SHARED}` (by default `../shared`)")) }
}

pub fn node() -> Result<Command, String> {
    if env::var_os(NO_NODE).is_some() {
        return Err(format!("`{NO_NODE}` is set"));
    }
    Command::new("node").arg("--version").output().map_err(|_| "Node is not installed")?;
    Ok(Command::new("node"))
}
