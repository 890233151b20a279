//! Quick fixes, and the text that they leave.

use super::Editor;
use crate::support::levels::{BOOK, CAFE, cafe_with};
use crate::support::{Saved, has};

#[test]
fn a_missing_legend_entry_is_added() {
    let before = cafe_with("#........#", "#......x.#");
    check_fix("UNKNOWN_TILE", &before, &before.replace("spawns:", "  \"x\": {kind: floor}\nspawns:"));
}

#[test]
fn an_unused_legend_entry_is_removed() {
    for next in ["  \".\"", "  \"L\"", "spawns"] {
        for entry in ["  x: {kind: void}\n", "  x:\n    kind: void\n"] {
            check_fix("UNUSED_LEGEND", &cafe_with(next, &format!("{entry}{next}")), CAFE);
        }
    }
}

#[test]
fn a_spawn_is_moved_to_the_nearest_floor() {
    check_fix("SPAWN_ON_FLOOR", &cafe_with("[[1, 2]", "[[0, 2]"), CAFE);
}

#[test]
fn a_misspelt_recipe_id_is_corrected_inside_its_quotes() {
    check_fix("ORDER_POOL_UNKNOWN_RECIPE", &cafe_with("[soup]", "[suop]"), CAFE);
    check_fix("ORDER_POOL_UNKNOWN_RECIPE", &cafe_with("[soup]", "['suop']"), &cafe_with("[soup]", "['soup']"));
}

#[test]
fn a_wrong_station_id_becomes_the_nearest() {
    check_fix("HAZARD_REF_UNKNOWN", &cafe_with("burner_1", "burner_0"), CAFE);
}

#[test]
fn a_target_is_lowered_until_it_is_not_even_a_warning() {
    for target in ["250", "9000"] {
        check_fix(
            "TARGET_IMPLAUSIBLE",
            &cafe_with("100", &format!("{target} # 高い")),
            &cafe_with("100", "216 # 高い"),
        );
    }
}

#[test]
fn a_reversed_interval_is_swapped() {
    check_fix("SCHEMA", &cafe_with("[8, 12]", "[12, 8]"), CAFE);
}

#[test]
fn a_misspelt_key_or_kind_is_corrected() {
    check_fix("SCHEMA", &cafe_with("deadline", "dedline"), CAFE);
    check_fix("SCHEMA", &cafe_with("chop_board", "chopboard"), CAFE);
}

#[test]
fn two_fixes_in_a_row_need_no_save() {
    let mut editor = Editor::with_book(BOOK);
    let uri = editor.open_as("cafe.yaml", &cafe_with("spawns", "  x: {kind: void}\nspawns").replace("soup]", "suop]"));
    editor.client.fix(&uri, "UNUSED_LEGEND");
    editor.client.fix(&uri, "ORDER_POOL_UNKNOWN_RECIPE");
    assert_eq!(editor.client.text(&uri), CAFE);
}

/// The fix turns `before` into `after` and cures the finding, with any line ends and with a BOM.
#[track_caller]
fn check_fix(rule: &str, before: &str, after: &str) {
    let mut editor = Editor::with_book(BOOK);
    for saved in Saved::ALL {
        let uri = editor.open_as("cafe.yaml", &saved.text(before));
        editor.client.fix(&uri, rule);
        assert_eq!(editor.client.text(&uri), saved.text(after), "{saved:?}");
        assert!(!has(&editor.client.findings(&uri), rule), "{saved:?}");
        editor.client.close(&uri);
    }
}
