//! A folder of ice levels as a campaign: its hints, `list`, `show` and `axes`.

use serde_json::json;

use crate::support::levels::{LAKE, LAKE_MOVES, UNSOLVABLE, lake_with};
use crate::support::{Folder, Setup, assert_mentions, has};

#[test]
fn a_level_declared_easier_than_the_one_before_gets_a_hint() {
    let folder = campaign();
    assert_eq!(folder.run(&["validate", "--json"]).exits(0).broken_rules(), [] as [&str; 0]);
    folder.write("levels/bay.ice.yaml", easy_lake(3));
    let report = folder.run(&["validate", "--json"]).exits(0).json();
    assert_eq!(report["counts"], json!({"errors": 0, "warnings": 0, "hints": 1}));
    let hint = &report["hints"][0];
    assert_eq!([&hint["level"], &hint["rule"], &hint["line"]], [&json!("bay"), &json!("DIFFICULTY_ORDER"), &json!(3)]);
    assert_eq!(folder.run(&["validate", "--json", "levels/bay.ice.yaml"]).broken_rules(), [] as [&str; 0]);
}

#[test]
fn a_third_goal_in_a_row_in_a_corner_gets_a_hint() {
    let folder = Folder::with(&[]);
    for (order, is_cornered) in (1..).zip([true, true, false, true, true, true, true]) {
        let last_rows = if is_cornered { "'#    #', '#   G#'" } else { "'#  G #', '#    #'" };
        let level = format!("order: {order}\ngrid: ['######', '#S   #', {last_rows}, '######']\n");
        folder.write(&format!("levels/l{order}.ice.yaml"), level);
    }
    let mut rules = folder.run(&["validate", "--json"]).broken_rules();
    rules.retain(|rule| rule.ends_with("GOAL_VARIETY"));
    assert_eq!(rules, ["l6 GOAL_VARIETY", "l7 GOAL_VARIETY"]);
}

#[test]
fn the_editor_gives_the_same_hint_to_a_closed_level() {
    let folder = campaign();
    let (tarn, lake) = (folder.uri("levels/tarn.ice.yaml"), folder.uri("levels/lake.ice.yaml"));
    let mut client = Setup::default().workspace(&folder).start();
    client.open(&tarn, &easy_lake(1).replace("easy", "hard"));
    client.findings_when(&lake, |findings| has(findings, "DIFFICULTY_ORDER"));
    client.replace(&tarn, "order: 1\n", "");
    client.findings_when(&lake, <[_]>::is_empty);
}

#[test]
fn list_gives_the_campaign_and_then_the_levels_with_no_order() {
    let expected = json!([
        {"level": "tarn", "order": 1, "name": "Lake", "difficulty": "easy", "file": "levels/tarn.ice.yaml"},
        {"level": "lake", "order": 2, "name": "Lake", "difficulty": "medium", "file": "levels/lake.ice.yaml"},
        {"level": "spare", "order": null, "name": "Lake", "difficulty": "medium", "file": "levels/spare.ice.yaml"},
    ]);
    assert_eq!(campaign().run(&["list", "--json"]).exits(0).json(), expected);
}

#[test]
fn axes_are_the_solvers_figures() {
    let folder = campaign();
    let row = &folder.run(&["axes", "--json"]).exits(0).json()[1];
    assert_eq!(row["level"], "lake");
    for (axis, value) in [("length", 11.0), ("solutions", 2.0), ("quadrants", 4.0), ("mechanics", 3.0)] {
        assert_eq!(row[axis].as_f64(), Some(value), "{axis} in {row}");
    }
    assert!(row["deceptive_paths"].is_number(), "{row}");
    assert_mentions(&folder.run(&["axes"]).exits(0).rows()[0], &["LEVEL ORDER length solutions"]);
}

#[test]
fn an_unsolvable_level_has_no_length() {
    let folder = Folder::with(&[("levels/stuck.ice.yaml", &format!("order: 1\n{UNSOLVABLE}"))]);
    let rows = folder.run(&["axes", "--json"]).exits(0).json();
    assert_eq!((&rows[0]["level"], &rows[0]["length"]), (&json!("stuck"), &json!(null)));
    assert_mentions(&folder.run(&["show", "stuck"]).exits(0).stdout, &["unsolvable"]);
}

#[test]
fn show_gives_the_solution_by_id_or_by_file() {
    let folder = campaign();
    for level in ["lake", "spare", "levels/spare.ice.yaml"] {
        assert_mentions(&folder.run(&["show", level, "--grid"]).exits(0).stdout, &["Lake", LAKE_MOVES, "##########"]);
    }
    let shown = folder.run(&["show", "lake", "--json"]).exits(0).json();
    assert_eq!((&shown["file"], shown["length"].as_f64()), (&json!("levels/lake.ice.yaml"), Some(11.0)));
}

/// The tarn, then the lake. The spare is in no campaign.
fn campaign() -> Folder {
    Folder::with(&[
        ("levels/tarn.ice.yaml", &easy_lake(1)),
        ("levels/lake.ice.yaml", &format!("order: 2\n{LAKE}")),
        ("levels/spare.ice.yaml", LAKE),
    ])
}

fn easy_lake(order: usize) -> String {
    format!("order: {order}\n{}", lake_with("medium", "easy"))
}
