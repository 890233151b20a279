//! The lenses on the `grid:` line, and the commands behind them.

use expect_test::expect;
use serde_json::{Value, json};

use super::{URI, command, editing};
use crate::support::levels::{LAKE, LAKE_MOVES, SHORTCUT_MOVES, UNSOLVABLE, lake_with, lake_with_shortcut};
use crate::support::{Client, Saved, assert_mentions};

#[test]
fn a_solved_level_has_its_verdict_and_four_actions() {
    let lenses = editing(LAKE).lenses(URI);
    expect![[r#"
        line 3: ✓ 11 moves · 2 solutions · medium → levelsmith.showSolution
        line 3: Solve → levelsmith.solve
        line 3: Insert solution → levelsmith.insertSolution
        line 3: Set par → levelsmith.setPar
        line 3: Suggest… → levelsmith.suggest
    "#]]
    .assert_eq(&render(&lenses));
    assert!(lenses.iter().all(|lens| lens["command"]["arguments"][0]["uri"] == URI), "{lenses:?}");
}

#[test]
fn the_verdict_follows_the_latest_edit() {
    let mut client = editing(LAKE);
    client.replace(URI, "##.", "# .");
    assert_mentions(&client.verdict(URI), &["8 moves · 1 solution"]);
    client.replace(URI, LAKE.replace("##.", "# .").as_str(), UNSOLVABLE);
    assert_eq!(client.verdict(URI), "✗ unsolvable");
}

#[test]
fn a_ragged_row_keeps_the_lenses_in_place_and_marks_the_verdict_stale() {
    let mut client = editing(LAKE);
    let before = render(&client.lenses(URI));
    for (old, new) in [("#S ", "#S# "), ("#S# ", "#S## ")] {
        client.replace(URI, old, new);
        assert_eq!(render(&client.lenses(URI)), before.replace("medium", "medium (stale)"));
    }
    client.replace(URI, "#S## ", "#S ");
    assert_eq!(render(&client.lenses(URI)), before);
}

#[test]
fn the_verdict_shows_the_solution() {
    let mut client = editing(&lake_with("solution: DRDLURULURU\n", ""));
    client.run(&command("levelsmith.showSolution"));
    assert_mentions(&shown_message(&mut client), &[LAKE_MOVES]);
}

#[test]
fn insert_solution_adds_the_key() {
    check_lens("Insert solution", &lake_with("solution: DRDLURULURU\n", ""), LAKE);
}

#[test]
fn insert_solution_copes_with_a_last_line_that_has_no_end() {
    let mut client = editing(&lake_with("\nsolution: DRDLURULURU\n", ""));
    assert_eq!(client.text_after(URI, |client| client.click(URI, "Insert solution")).trim_end(), LAKE.trim_end());
}

#[test]
fn insert_solution_replaces_another_shortest_one_with_the_canonical_one() {
    check_lens("Insert solution", &lake_with(LAKE_MOVES, "DRDRURULURU"), LAKE);
}

#[test]
fn insert_solution_fills_an_empty_key() {
    check_lens("Insert solution", &lake_with(" DRDLURULURU", ""), LAKE);
}

#[test]
fn insert_solution_replaces_a_list_of_moves() {
    let mut client = editing(&lake_with(" DRDLURULURU\n", "\n  - down\n  - right\nnotes: kept\n"));
    let text = client.text_after(URI, |client| client.click(URI, "Insert solution"));
    assert!(text.ends_with("\nnotes: kept\n"), "{text}");
    assert_eq!(client.findings(URI), [], "{text}");
}

#[test]
fn set_par_replaces_or_adds_it() {
    check_lens("Set par", &lake_with("par: 11", "par: 7"), LAKE);
    check_lens("Set par", &lake_with("par: 11\n", ""), LAKE);
}

#[test]
fn one_command_updates_par_and_solution_in_one_edit() {
    let mut client = editing(&lake_with_shortcut());
    let text = client.text_after(URI, |client| client.run(&command("levelsmith.updateParAndSolution")));
    assert_eq!(text, lake_with_shortcut().replace("par: 11", "par: 8").replace(LAKE_MOVES, SHORTCUT_MOVES));
    assert_eq!(client.received("workspace/applyEdit").count(), 1);
}

#[test]
fn without_a_solution_the_commands_explain_and_edit_nothing() {
    let mut stale = editing(&lake_with("par: 11", "par: 7"));
    stale.replace(URI, "#S ", "#S# ");
    for mut client in [editing(UNSOLVABLE), stale] {
        for id in ["levelsmith.insertSolution", "levelsmith.setPar", "levelsmith.updateParAndSolution"] {
            client.log.clear();
            let request = client.send_request("workspace/executeCommand", command(id));
            if client.reply(request).get("error").is_none() {
                assert_ne!(shown_message(&mut client), "");
            }
            assert_eq!(client.received("workspace/applyEdit").count(), 0, "{id}");
        }
    }
}

#[test]
fn a_command_without_an_argument_acts_on_the_level_last_edited() {
    let mut client = editing(&lake_with("par: 11", "par: 12"));
    let command = json!({"command": "levelsmith.setPar", "arguments": []});
    assert_eq!(client.text_after(URI, |client| client.run(&command)), LAKE);
}

#[test]
fn a_wrong_call_of_a_command_gets_an_error() {
    let mut client = editing(LAKE);
    for params in [command("levelsmith.noSuchCommand"), json!({"command": "levelsmith.setPar", "arguments": [7]})] {
        let request = client.send_request("workspace/executeCommand", params.clone());
        assert_eq!(client.reply(request)["error"]["code"], -32602, "{params}");
    }
}

/// Clicking the lens turns `before` into `after`, with any line ends and with a BOM.
#[track_caller]
fn check_lens(title: &str, before: &str, after: &str) {
    let mut client = Client::start();
    for saved in Saved::ALL {
        client.check(URI, &saved.text(before));
        assert_eq!(client.text_after(URI, |client| client.click(URI, title)), saved.text(after), "{saved:?}");
        client.close(URI);
    }
}

fn shown_message(client: &mut Client) -> String {
    client
        .wait_for("a message", |client| Some(client.received("window/showMessage").next()?["message"].as_str()?.into()))
}

fn render(lenses: &[Value]) -> String {
    let line = |lens: &Value| {
        let [title, id] = ["title", "command"].map(|key| lens["command"][key].as_str().unwrap());
        format!("line {}: {title} → {id}\n", lens["range"]["start"]["line"])
    };
    lenses.iter().map(line).collect()
}
