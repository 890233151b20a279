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

pub fn folder(variable: &str) -> Result<PathBuf, String> {
    let folder = PathBuf::from(env::var_os(variable).ok_or(format!("`{variable}` is not set"))?);
    if folder.is_dir() { Ok(folder) } else { Err(format!("`{variable}` names no folder")) }
}

pub fn shared(name: &str) -> Result<PathBuf, String> {
    let path = data::shared(name);
    if path.exists() { Ok(path) } else { Err(format!("`{name}` is not in `{SHARED}` (by default `../shared`)")) }
}

pub fn node() -> Result<Command, String> {
    Command::new("node").arg("--version").output().map_err(|_| "Node is not installed")?;
    Ok(Command::new("node"))
}
