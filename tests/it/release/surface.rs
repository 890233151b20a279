//! All that `surface.txt` lists is still on offer. `UPDATE_EXPECT=1` adds what is new to it, and removes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use serde_json::Value;

use super::offered;
use crate::support::{assert_none, repository};

const HEADER: &str =
    "# What stays compatible, as `place: names`. See docs/compatibility.md. Add freely; never remove.\n";

/// Names, by the place that offers them.
#[derive(Default)]
pub struct Surface(BTreeMap<String, BTreeSet<String>>);

impl Surface {
    pub fn add(&mut self, place: &str, names: impl IntoIterator<Item = impl ToString>) {
        self.0.entry(place.to_owned()).or_default().extend(names.into_iter().map(|name| name.to_string()));
    }

    /// Adds the path and type of each value, as in `errors[].line=number`.
    pub fn add_keys(&mut self, place: &str, value: &Value) {
        self.add(place, keys("", value));
    }

    fn parse(text: &str) -> Self {
        let mut surface = Self::default();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let (place, names) = line.split_once(": ").unwrap_or_else(|| panic!("no place in {line:?}"));
            surface.add(place, names.split_whitespace());
        }
        surface
    }

    fn render(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for (place, names) in &self.0 {
            let start = format!("{place}:");
            for name in names {
                match lines.last_mut().filter(|line| line.starts_with(&start) && line.len() + name.len() < 120) {
                    Some(line) => *line += &format!(" {name}"),
                    None => lines.push(format!("{start} {name}")),
                }
            }
        }
        format!("{HEADER}{}\n", lines.join("\n"))
    }
}

fn keys(path: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Object(map) if map.is_empty() => vec![format!("{path}=object")],
        Value::Object(map) => {
            let dot = if path.is_empty() { "" } else { "." };
            map.iter().flat_map(|(key, value)| keys(&format!("{path}{dot}{key}"), value)).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| keys(&format!("{path}[]"), item)).collect(),
        Value::Null => vec![format!("{path}=null")],
        Value::Bool(_) => vec![format!("{path}=boolean")],
        Value::Number(_) => vec![format!("{path}=number")],
        Value::String(_) => vec![format!("{path}=text")],
    }
}

#[test]
fn nothing_that_was_promised_has_gone() {
    let path = repository("tests/it/release/surface.txt");
    let (mut promised, offered) = (Surface::parse(&fs::read_to_string(&path).unwrap()), offered::everything());
    if env::var_os("UPDATE_EXPECT").is_some() {
        offered.0.iter().for_each(|(place, names)| promised.add(place, names));
        fs::write(&path, promised.render()).unwrap();
    }
    assert!(!promised.0.is_empty());
    let is_offered = |place: &str, name: &str| offered.0.get(place).is_some_and(|names| names.contains(name));
    assert_none(promised.0.iter().flat_map(|(place, names)| {
        names.iter().filter(|name| !is_offered(place, name)).map(move |name| format!("{place} has lost {name}"))
    }));
}
