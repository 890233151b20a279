//! Ice levels whose answers come from another implementation.

use serde_json::{Value, json};

use crate::support::data::{read_json_lines, read_table, shared};
use crate::support::{Folder, Output, PATIENCE, assert_none, ice_files, levelsmith, string};
use crate::transform::Level;

#[test]
#[ignore = "needs the shared data"]
fn generated_cases_get_the_expected_solutions() {
    let (cases, folder) = generated_cases();
    let names: Vec<_> = cases.iter().map(|case| case["name"].as_str().unwrap()).collect();
    let answers = folder.run(&[&["solve", "--json"], &names[..]].concat()).exits(1).json_lines();
    assert_eq!(answers.len(), cases.len());
    assert_none(cases.iter().zip(&answers).filter_map(|(case, answer)| {
        assert_eq!(answer["file"], case["name"]);
        mismatch(case, answer, &["status", "length", "moves", "solutions"])
    }));
}

#[test]
#[ignore = "needs the shared data"]
fn generated_cases_get_the_expected_rules() {
    let (cases, folder) = generated_cases();
    let output = folder.run(&["validate", "--json", "."]).exits(1);
    let report = output.json();
    // The data judges only whole kinds of hazard, which are warnings. It predates the hints for single patches.
    let hints = report["hints"].as_array().unwrap();
    let mut findings = output.findings();
    findings.retain(|finding| finding["rule"] != "HAZARD_DECORATIVE" || !hints.contains(finding));
    assert_none(cases.iter().filter_map(|case| {
        let level = case["name"].as_str().unwrap().trim_end_matches(".ice.yaml");
        let of_level = findings.iter().filter(|finding| finding["level"] == level);
        // The data leaves this one hint out.
        let mut rules: Vec<_> =
            of_level.map(|finding| finding["rule"].as_str().unwrap()).filter(|&rule| rule != "DOT_IS_DIRT").collect();
        rules.sort_unstable();
        mismatch(case, &json!({"file": level, "rules": rules}), &["rules"])
    }));
}

#[test]
#[ignore = "needs the shared data"]
fn real_maps_are_solved_as_they_are() {
    check_table("ice/real", 27, &["length", "solutions"]);
}

#[test]
#[ignore = "needs the shared data"]
fn heavy_levels_get_the_right_answer() {
    check_table("ice/heavy", 8, &["status", "length", "moves"]);
}

#[test]
#[ignore = "needs the shared data"]
fn repair_mends_unwinnable_cases_with_two_changes_at_most() {
    let (cases, folder) = generated_cases();
    let unwinnable: Vec<_> = cases.iter().filter(|case| case["status"] == "unsolvable").collect();
    assert_eq!(unwinnable.len(), 39);
    let fewest_changes = |case: &&Value| {
        let level = Level::ice_file(&folder.path(string(&case["name"])));
        let found = level.transform("--preset repair");
        for result in &found.results {
            assert_eq!([result.cells_of('S'), result.cells_of('G')], [level.cells_of('S'), level.cells_of('G')]);
        }
        found.results.first().map(|best| best.changes.len())
    };
    let changes: Vec<_> = unwinnable.iter().filter_map(fewest_changes).collect();
    let within = |most| changes.iter().filter(|&&count| count <= most).count();
    println!("of 39: {} with one change, {} with two at most, {} in all", within(1), within(2), changes.len());
    assert!(within(2) >= 36, "{changes:?}");
}

/// The cases, and a folder that holds each as a file.
pub fn generated_cases() -> (Vec<Value>, Folder) {
    let cases = read_json_lines(&shared("ice/cases.jsonl"));
    assert_eq!(cases.len(), 400);
    let folder = Folder::with(&[]);
    for case in &cases {
        folder.write(case["name"].as_str().unwrap(), case["source"].as_str().unwrap());
    }
    (cases, folder)
}

/// Solves each level of a folder, and compares some keys of the answer with the folder's `expected.tsv`.
fn check_table(folder: &str, count: usize, keys: &[&str]) {
    let folder = shared(folder);
    let rows = read_table(&folder.join("expected.tsv"));
    assert_eq!((rows.len(), ice_files(&folder).len()), (count, count));
    assert_none(rows.iter().filter_map(|row| {
        let cell = |text: &str| match text.parse::<u64>() {
            Ok(number) => json!(number),
            Err(_) if text.is_empty() => Value::Null,
            Err(_) => json!(text),
        };
        let expected = row.iter().map(|(key, text)| (key.as_str(), cell(text))).collect();
        let output = Output::of(levelsmith().args(["solve", "--json"]).arg(folder.join(&row["file"])), 5 * PATIENCE);
        mismatch(&expected, &output.json(), keys)
    }));
}

fn mismatch(expected: &Value, answer: &Value, keys: &[&str]) -> Option<String> {
    let key = keys.iter().find(|key| expected[key] != answer[key])?;
    Some(format!("{}: {key} is {}, not {}", answer["file"], answer[key], expected[key]))
}
