//! A level's figures, for `list`, `show` and `axes`.

use serde_json::{Map, Value};

#[derive(Default)]
pub struct Profile {
    pub name: Option<String>,
    pub difficulty: Value,
    /// What the game measures difficulty by. A figure that is not known is null.
    pub axes: Map<String, Value>,
    pub facts: Map<String, Value>,
    pub grids: Vec<TextMap>,
    /// Lines to print for people in place of a fact's JSON, where that would read badly. Each is under the fact's key.
    pub wording: Vec<(&'static str, Vec<String>)>,
    /// What goes below the maps.
    pub footnote: Option<String>,
}

/// A map of a level, in characters.
pub struct TextMap {
    /// Its key in JSON.
    pub key: &'static str,
    /// The line above it for people, which says what any special characters mean.
    pub title: &'static str,
    pub rows: Vec<String>,
}

impl TextMap {
    pub fn as_written(rows: Vec<String>) -> Self {
        Self { key: "grid", title: "grid, as written", rows }
    }
}

/// The entries of a JSON object.
pub fn entries(object: Value) -> Map<String, Value> {
    if let Value::Object(entries) = object { entries } else { Map::new() }
}
