//! Kitchen campaigns whose findings and axes come from another implementation.

use serde_json::{Value, json};

use crate::support::data::{read_json_lines, shared};
use crate::support::{Folder, assert_none};

#[test]
#[ignore = "needs the shared data"]
fn campaigns_get_the_expected_errors_and_warnings() {
    check_campaigns(|folder, levels| {
        let report = folder.run(&["validate", "--json", "--dir", "."]).json();
        let expected = ["errors", "warnings"].map(|severity| {
            let rules = levels.iter().flat_map(|(id, level)| list(&level[severity]).map(move |rule| json!([id, rule])));
            sorted(rules)
        });
        let found = ["errors", "warnings"]
            .map(|severity| sorted(list(&report[severity]).map(|finding| json!([finding["level"], finding["rule"]]))));
        if found == expected { Vec::new() } else { vec![format!("found {found:?}, not {expected:?}")] }
    });
}

#[test]
#[ignore = "needs the shared data"]
fn campaigns_get_the_expected_axes() {
    check_campaigns(|folder, levels| {
        let rows = folder.run(&["axes", "--json", "--dir", "."]).exits(0).json();
        assert_eq!(list(&rows).count(), levels.len());
        let mut mismatches = Vec::new();
        for (id, level) in levels {
            let row = list(&rows).find(|row| row["level"] == *id).unwrap_or_else(|| panic!("no {id} in {rows}"));
            for (axis, expected) in level["axes"].as_object().unwrap() {
                if !row[axis].as_f64().is_some_and(|found| (found - expected.as_f64().unwrap()).abs() < 1e-9) {
                    mismatches.push(format!("{id}: {axis} is {}, not {expected}", row[axis]));
                }
            }
        }
        mismatches
    });
}

/// `mismatches` gets each campaign as a folder, with what is expected of each level id.
fn check_campaigns(mismatches: impl Fn(&Folder, &serde_json::Map<String, Value>) -> Vec<String>) {
    let campaigns = read_json_lines(&shared("kitchen/campaigns.jsonl"));
    assert_eq!(campaigns.len(), 50);
    assert_none(campaigns.iter().zip(1..).flat_map(|(campaign, number)| {
        let folder = Folder::with(&[]);
        for (name, text) in campaign["files"].as_object().unwrap() {
            folder.write(name, text.as_str().unwrap());
        }
        let found = mismatches(&folder, campaign["levels"].as_object().unwrap());
        found.into_iter().map(move |mismatch| format!("campaign {number}: {mismatch}"))
    }));
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn sorted(values: impl Iterator<Item = Value>) -> Vec<String> {
    let mut texts: Vec<_> = values.map(|value| value.to_string()).collect();
    texts.sort();
    texts
}
