//! `levelsmith.toml` and `allow` comments.

use serde_json::json;

use super::{Editor, NO_FINDINGS, cafe_without_pots, campaign};
use crate::support::levels::{BOOK, cafe_with};
use crate::support::{Folder, Saved, assert_mentions, find};

#[test]
fn the_settings_file_sets_a_rules_severity() {
    let folder = campaign();
    folder.write("levels/cafe.yaml", cafe_without_pots());
    for (setting, code, counts) in
        [("error", 1, [1, 0, 0]), ("warning", 0, [0, 1, 0]), ("hint", 0, [0, 0, 1]), ("off", 0, [0; 3])]
    {
        folder.write("levelsmith.toml", format!("[kitchen.rules]\nSTATION_LIMIT_ZERO = \"{setting}\"\n"));
        let report = folder.run(&["validate", "--json"]).exits(code).json();
        assert_eq!(["errors", "warnings", "hints"].map(|key| report["counts"][key].as_u64().unwrap()), counts);
    }
}

#[test]
fn a_rule_that_two_games_share_is_set_for_each_apart() {
    let folder = campaign();
    folder.write("levels/cafe.yaml", cafe_with("difficulty: 2", "difficulty: 3"));
    folder.write("levelsmith.toml", "[ice.rules]\nDIFFICULTY_ORDER = \"off\"\n");
    assert_eq!(folder.run(&["validate", "--json"]).exits(1).broken_rules(), ["bistro DIFFICULTY_ORDER"]);
    folder.write("levelsmith.toml", "[kitchen.rules]\nDIFFICULTY_ORDER = \"off\"\n");
    assert_eq!(folder.run(&["validate", "--json"]).exits(0).broken_rules(), NO_FINDINGS);
}

#[test]
fn a_load_error_or_another_games_rule_cannot_be_set() {
    let folder = campaign();
    for rule in ["UNUSED_LEGEND", "PAR_MISSING"] {
        folder.write("levelsmith.toml", format!("[kitchen.rules]\n{rule} = \"off\"\n"));
        assert_mentions(&folder.run(&["validate"]).exits(2).printed(), &["levelsmith.toml", rule]);
    }
}

#[test]
fn a_changed_settings_file_reaches_closed_levels() {
    let folder = campaign();
    folder.write("levels/cafe.yaml", cafe_without_pots());
    let mut editor = Editor::new(folder);
    editor.shows("levels/cafe.yaml", &["STATION_LIMIT_ZERO"]);
    editor.folder.write("levelsmith.toml", "[kitchen.rules]\nSTATION_LIMIT_ZERO = \"off\"\n");
    editor.shows("levels/cafe.yaml", &[]);
}

#[test]
fn an_allow_comment_silences_a_warning_but_not_an_error() {
    let folder = campaign();
    for (target, code) in [("250", 0), ("300", 1)] {
        folder.write("levels/cafe.yaml", cafe_with("100", &format!("{target} # levelsmith: allow TARGET_IMPLAUSIBLE")));
        folder.run(&["validate", "--deny-warnings", "levels/cafe.yaml"]).exits(code);
    }
}

#[test]
fn a_quick_fix_writes_the_allow_comment_for_a_file_or_a_cell() {
    let two_boards = cafe_with("tiles:", "  - \"#C######C#\"\ntiles:");
    let cases = [
        (cafe_with("100", "250"), "TARGET_IMPLAUSIBLE", "", 0),
        (two_boards.clone(), "STATION_REACHABLE", "", 0),
        (two_boards, "STATION_REACHABLE", " at 1,5", 1),
    ];
    let settings = "[kitchen.rules]\nSTATION_REACHABLE = \"warning\"\nFLOOR_CUT_OFF = \"off\"\n";
    let mut editor = Editor::new(Folder::with(&[("recipes.yaml", BOOK), ("levelsmith.toml", settings)]));
    for (level, rule, place, left) in cases {
        for saved in Saved::ALL {
            let uri = editor.open_as("cafe.yaml", &saved.text(&level));
            let client = &mut editor.client;
            let finding = find(&client.findings(&uri), rule).clone();
            let actions = client.actions(&uri, &finding.range, json!({"diagnostics": [finding.raw]}));
            let allow = actions.iter().find(|action| action["title"] == format!("Allow {rule}{place}"));
            client.apply(&allow.unwrap_or_else(|| panic!("no way to allow {rule}{place} in {actions:?}"))["edit"]);
            assert_eq!(client.text(&uri), saved.text(&format!("# levelsmith: allow {rule}{place}\n{level}")));
            assert_eq!(client.findings(&uri).len(), left, "{rule}{place}");
            client.close(&uri);
        }
    }
}
