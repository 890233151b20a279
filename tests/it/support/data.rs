//! Finds and reads the files of cases and expected answers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use super::repository;

/// Names the folder of outside test data, if that is not `../shared`.
pub const SHARED: &str = "LEVELSMITH_SHARED";

pub fn shared(path: &str) -> PathBuf {
    let root = env::var_os(SHARED).map_or_else(|| repository("../shared"), PathBuf::from);
    std::path::absolute(root.join(path)).unwrap()
}

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
}

pub fn read_json_lines(path: &Path) -> Vec<Value> {
    read(path).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The rows of a tab-separated file, keyed by the names in its first line.
pub fn read_table(path: &Path) -> Vec<HashMap<String, String>> {
    let text = read(path);
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let names = rows.next().expect("the table has a header");
    rows.map(|cells| names.clone().zip(cells).collect()).collect()
}

/// Whether one answer of `solve` claims to have proven what another's solution of the same level refutes.
pub fn contradicts(claim: &Value, other: &Value) -> bool {
    let Some(length) = other["length"].as_u64() else { return false };
    let least = if claim["optimal"] == true { &claim["length"] } else { &claim["lower_bound"] };
    claim["status"] == "unsolvable" || least.as_u64() > Some(length)
}
