//! Quick fixes and fix-all: the text that they leave, and that it is the right text.

use serde_json::{Value, json};

use super::{URI, editing};
use crate::support::levels::{LAKE, LAKE_MOVES, SHORTCUT_MOVES, lake_with, lake_with_shortcut};
use crate::support::{Client, Saved, Setup, assert_mentions, find, has, range};

#[test]
fn par_is_set_and_its_comment_kept() {
    check_fix(
        "PAR_MISMATCH",
        &lake_with("par: 11", "par:  12  # 難しい?"),
        &lake_with("par: 11", "par:  11  # 難しい?"),
    );
}

#[test]
fn the_par_fix_names_the_new_par_and_touches_nothing_else() {
    let fix = editing(&lake_with_shortcut()).quick_fix(URI, "PAR_MISMATCH");
    assert_eq!(fix["title"], "Set par to 8");
    assert_eq!(fix["edit"]["documentChanges"][0]["edits"], json!([{"range": range(2, 5..7), "newText": "8"}]));
}

#[test]
fn a_missing_par_is_added_above_the_grid() {
    check_fix("PAR_MISSING", &lake_with("par: 11\n", ""), LAKE);
}

#[test]
fn a_losing_solution_is_replaced() {
    check_fix("SOLUTION_INVALID", &lake_with(LAKE_MOVES, "DRR"), LAKE);
}

#[test]
fn a_long_solution_is_shortened() {
    check_fix("SOLUTION_NOT_SHORTEST", &lake_with(LAKE_MOVES, "DUDRDLURULURU"), LAKE);
}

#[test]
fn a_replaced_solution_keeps_its_quotes_and_comment() {
    check_fix(
        "SOLUTION_INVALID",
        &lake_with(LAKE_MOVES, "'DRR' # mine"),
        &lake_with(LAKE_MOVES, "'DRDLURULURU' # mine"),
    );
}

#[test]
fn a_difficulty_that_fits_is_declared() {
    let mut client = editing(&lake_with("medium", "expert"));
    client.fix(URI, "DIFFICULTY_MISMATCH");
    // Eleven moves lie in both bands.
    assert!([LAKE, &lake_with("medium", "easy")].contains(&client.text(URI)), "{}", client.text(URI));
    assert_eq!(client.findings(URI), []);
}

#[test]
fn a_misspelt_key_is_corrected() {
    check_fix("SCHEMA", &lake_with("difficulty", "dificulty"), LAKE);
    let findings = Client::start().check(URI, &lake_with("difficulty", "dificulty"));
    assert_mentions(&find(&findings, "SCHEMA").message, &["did you mean", "difficulty"]);
}

#[test]
fn a_misspelt_first_key_is_corrected() {
    check_fix("SCHEMA", &lake_with("name", "nmae"), LAKE);
}

#[test]
fn a_row_made_too_long_by_typing_loses_the_ice_beside_the_new_tile() {
    let mut client = editing(LAKE);
    client.replace(URI, "##.      #", "##.   X   #");
    assert_eq!(find(&client.findings(URI), "GRID_SHAPE").range["start"]["line"], 9);
    client.fix(URI, "GRID_SHAPE");
    let either_side = [lake_with("##.      #", "##.   X  #"), lake_with("##.      #", "##.  X   #")];
    assert!(either_side.iter().any(|text| text == client.text(URI)), "{}", client.text(URI));
}

#[test]
fn a_short_row_is_padded() {
    check_fix("GRID_SHAPE", &lake_with("#       ##", "#      ##"), LAKE);
}

#[test]
fn a_row_that_yaml_takes_for_a_comment_is_rescued() {
    check_trap(&lake_with("\"##########\"", "##########"), "comment");
}

#[test]
fn a_row_that_yaml_cuts_at_a_comment_is_rescued() {
    let open_edge = lake_with("#     #G #", "_     #G #");
    check_trap(&open_edge.replace("\"_     #G #\"", "_     #G #"), "comment");
}

#[test]
fn a_block_row_that_is_indented_too_little_is_rescued() {
    check_trap(&lake_as_block("grid: |").replace("  ##########\nsolution", " ##########\nsolution"), "indent");
}

#[test]
fn a_forgotten_bar_is_added() {
    check_trap(&lake_as_block("grid:"), "|");
    check_fix("GRID_SHAPE", &lake_as_block("grid:"), &lake_as_block("grid: |"));
}

#[test]
fn a_folded_block_is_made_literal() {
    check_trap(&lake_as_block("grid: >"), ">");
    check_fix("GRID_SHAPE", &lake_as_block("grid: >"), &lake_as_block("grid: |"));
}

#[test]
fn ice_on_the_edge_of_a_block_is_written_as_underscores() {
    let with_edge = |ice: &str| lake_as_block("grid: |").replace("#G #", &format!("#G {ice}"));
    check_fix("FRAGILE_GRID", &with_edge(" "), &with_edge("_"));
}

#[test]
fn a_pasted_map_can_have_its_dots_declared_ice() {
    let mut client = editing("grid: |\n  S...#\n  .....\n  .....\n  .....\n  ...G.\n");
    assert_mentions(&client.verdict(URI), &["7 moves"]);
    client.fix(URI, "DOT_IS_DIRT");
    assert!(!has(&client.findings(URI), "DOT_IS_DIRT"));
    assert_mentions(&client.verdict(URI), &["2 moves"]);
}

#[test]
fn two_fixes_in_a_row_need_no_save() {
    // The first fix adds a line, which moves the target of the second.
    let mut client = editing(&lake_with("par: 11\n", "").replace(LAKE_MOVES, "DRR"));
    client.fix(URI, "PAR_MISSING");
    client.fix(URI, "SOLUTION_INVALID");
    assert_eq!(client.text(URI), LAKE);
}

#[test]
fn a_fix_asked_for_straight_after_an_edit_fits_the_new_text() {
    let mut client = editing(&lake_with("par: 11", "par: 12"));
    let outdated = client.findings(URI).remove(0);
    client.edit(URI, 0..0, "# one\n# two\n");
    let actions = client.actions(URI, &range(4, 5..5), json!({"diagnostics": [outdated.raw], "only": ["quickfix"]}));
    client.apply(&actions.first().expect("a fix is offered")["edit"]);
    assert_eq!(client.text(URI), format!("# one\n# two\n{LAKE}"));
}

#[test]
fn fix_all_updates_par_and_solution_together() {
    let mut client = Client::start();
    let fixed = lake_with_shortcut().replace("par: 11", "par: 8").replace(LAKE_MOVES, SHORTCUT_MOVES);
    for saved in Saved::ALL {
        client.check(URI, &saved.text(&lake_with_shortcut()));
        let actions = fix_all(&mut client);
        assert_eq!(actions.len(), 1, "{actions:?}");
        assert_eq!(actions[0]["kind"], "source.fixAll.levelsmith");
        client.apply(&actions[0]["edit"]);
        assert_eq!(client.text(URI), saved.text(&fixed));
        client.close(URI);
    }
}

#[test]
fn fix_all_offers_nothing_when_there_is_nothing_safe_to_do() {
    for text in [LAKE, &lake_with("#       ##", "#      ##"), &lake_with("medium", "expert")] {
        assert_eq!(fix_all(&mut editing(text)), [] as [Value; 0], "{text}");
    }
}

#[test]
fn a_client_without_versioned_edits_gets_plain_ones() {
    let literals = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}});
    let mut client = Setup::default().capabilities(json!({"textDocument": {"codeAction": literals}})).start();
    client.open(URI, &lake_with("par: 11", "par: 12"));
    let fix = client.quick_fix(URI, "PAR_MISMATCH");
    assert_eq!(fix["edit"].get("documentChanges"), None);
    client.apply(&fix["edit"]);
    assert_eq!(client.text(URI), LAKE);
}

/// The fix turns `before` into `after` and cures the finding, with any line ends and with a BOM.
#[track_caller]
fn check_fix(rule: &str, before: &str, after: &str) {
    let mut client = Client::start();
    for saved in Saved::ALL {
        client.open(URI, &saved.text(before));
        client.fix(URI, rule);
        assert_eq!(client.text(URI), saved.text(after), "{saved:?}");
        assert!(!has(&client.findings(URI), rule), "{saved:?}");
        client.close(URI);
    }
}

/// Valid YAML that damages the lake is reported with its cause, and the fix brings the whole level back.
#[track_caller]
fn check_trap(text: &str, cause: &str) {
    let mut client = Client::start();
    let mut fixed_plain = None;
    for saved in Saved::ALL {
        assert_mentions(&find(&client.check(URI, &saved.text(text)), "GRID_SHAPE").message, &[cause]);
        client.fix(URI, "GRID_SHAPE");
        assert_eq!(client.findings(URI), [], "{saved:?}:\n{}", client.text(URI));
        let fixed_plain = fixed_plain.get_or_insert_with(|| client.text(URI).to_owned());
        assert_eq!(client.text(URI), saved.text(fixed_plain), "{saved:?}");
        client.close(URI);
    }
}

fn lake_as_block(header: &str) -> String {
    LAKE.replace("grid:", header).replace("- \"", "").replace('"', "")
}

/// What an editor asks for on save.
fn fix_all(client: &mut Client) -> Vec<Value> {
    let whole = client.buffer(URI).range(0..client.text(URI).len());
    client.actions(URI, &whole, json!({"diagnostics": [], "only": ["source.fixAll"]}))
}

#[test]
fn a_spaced_grid_gets_one_finding_whose_fix_closes_it_up() {
    let spaced = "grid: |\n  # # # # # #\n  # S . . . #\n  # . . . # #\n  # . . G . #\n  # . . . . #\n  # # # # # #\n";
    let mut client = editing(spaced);
    let rules: Vec<_> = client.findings(URI).into_iter().map(|finding| finding.raw["code"].clone()).collect();
    assert_eq!(rules, ["SPACED_GRID"]);
    client.fix(URI, "SPACED_GRID");
    assert!(has(&client.findings(URI), "PAR_MISSING"));
    assert_mentions(client.text(URI), &["#S...#", r#"tiles: {".": ice}"#]);
    let allowed = Client::start().check(URI, &format!("# levelsmith: allow SPACED_GRID\n{spaced}"));
    assert!(has(&allowed, "PAR_MISSING") && !has(&allowed, "SPACED_GRID"), "{allowed:?}");
}

#[test]
fn a_bare_map_becomes_a_level_that_is_solved() {
    let mut client = editing("....S\n.0...\n.....\n...0.\nF....\n");
    client.fix(URI, "SCHEMA");
    assert_mentions(&find(&client.findings(URI), "PAR_MISSING").message, &["2 moves"]);
}
