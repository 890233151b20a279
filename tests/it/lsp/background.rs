//! Levels that outlast the quick budget.

use serde_json::json;

use super::{URI, budget, command, editing, mid_solve};
use crate::support::levels::{ENDLESS, LAKE, SLOW, SLOW_MOVES};
use crate::support::{Client, Setup, Severity, assert_mentions, find, has, rules};

#[test]
fn the_verdict_arrives_in_a_second_publish_and_refreshes_the_lenses() {
    let mut client = Client::start();
    let first = client.check(URI, SLOW);
    assert!(!has(&first, "PAR_MISMATCH") && !has(&first, "SOLVER_LIMIT"), "{first:#?}");

    let last = client.findings_when(URI, |findings| has(findings, "PAR_MISMATCH"));
    assert_mentions(&find(&last, "PAR_MISMATCH").message, &["23-move"]);
    assert!(client.publishes(URI).all(|params| params["version"] == client.buffer(URI).version));

    let is_verdict = |message: &serde_json::Value| message.to_string().contains("PAR_MISMATCH");
    let published_at = client.log.iter().position(is_verdict).unwrap();
    client.wait_for("a lens refresh", |client| {
        client.log[published_at..].iter().any(|message| message["method"] == "workspace/codeLens/refresh").then_some(())
    });
    assert_mentions(&client.verdict(URI), &["✓ 23 moves"]);
}

#[test]
fn a_long_search_shows_progress_until_it_is_cancelled() {
    let mut client = mid_solve();
    let begin = client.await_progress("begin");
    assert!(client.received("window/workDoneProgress/create").any(|params| params["token"] == begin["token"]));
    assert_eq!(client.await_progress("report")["token"], begin["token"]);
    assert!(client.verdict(URI).starts_with("… solving"), "{}", client.verdict(URI));

    client.replace(URI, ENDLESS, LAKE);
    assert_eq!(client.await_progress("end")["token"], begin["token"]);
}

#[test]
fn other_requests_and_other_levels_are_answered_during_a_deep_solve() {
    let mut client = mid_solve();
    let solve = client.send_request("workspace/executeCommand", command("levelsmith.solve"));
    assert_mentions(&client.hover(URI, "#$0S"), &["start"]);
    assert_eq!(client.check("file:///nowhere/other.ice.yaml", LAKE), []);
    assert!(client.verdict(URI).starts_with("… solving"), "{}", client.verdict(URI));
    assert!(!client.log.iter().any(|message| message["id"] == solve && message.get("error").is_some()));
}

#[test]
fn an_edit_that_leaves_play_alone_keeps_the_verdict() {
    let mut client = solved_in_background();
    let edits = [("Quarry", "Gravel pit"), ("grid:", "# 岩\ngrid:"), ("par: 30", "par: 31"), ("#S ", "#S_")];
    for (old, new) in edits {
        client.replace(URI, old, new);
        // The quick budget cannot reach this finding, so in a first publish it comes from the earlier search.
        assert!(has(&client.findings(URI), "PAR_MISMATCH"), "after typing {new:?}");
        assert_mentions(&client.verdict(URI), &["✓ 23 moves"]);
    }
}

#[test]
fn an_edit_that_changes_play_is_solved_again() {
    let mut client = solved_in_background();
    client.replace(URI, "#G.", "#.G");
    client.findings_when(URI, |findings| findings.iter().any(|finding| finding.message.contains("22-move")));
    assert_mentions(&client.verdict(URI), &["✓ 22 moves"]);
}

#[test]
fn findings_do_not_flicker_while_the_level_is_solved_again() {
    let mut client = solved_in_background();
    client.replace(URI, "#G.", "#.G");
    assert!(has(&client.findings(URI), "PAR_MISMATCH"));
}

#[test]
fn a_superseded_search_publishes_nothing() {
    let mut client = editing(SLOW);
    client.replace(URI, SLOW, LAKE);
    client.findings(URI);
    let superseded_at = client.publishes(URI).count();

    // By the time the same work is done for another file, the first search would have ended too.
    let other = "file:///nowhere/other.ice.yaml";
    client.open(other, &SLOW.replace("#G.", "#.G"));
    client.findings_when(other, |findings| has(findings, "PAR_MISMATCH"));
    client.finish();
    for params in client.publishes(URI).skip(superseded_at - 1) {
        assert_eq!((&params["version"], &params["diagnostics"]), (&json!(client.buffer(URI).version), &json!([])));
    }
}

#[test]
fn the_solve_lens_goes_past_the_normal_budget() {
    let mut client = Setup::default().settings(budget(json!({"quick": 100, "normal": 1000}))).start();
    client.open(URI, SLOW);
    let findings = client.findings_when(URI, |findings| has(findings, "SOLVER_LIMIT"));
    assert_eq!(rules(&findings), ["SOLVER_LIMIT"]);
    assert_eq!(findings[0].severity, Severity::Error);
    assert_mentions(&findings[0].message, &["no solution within"]);

    client.click(URI, "Solve");
    let findings = client.findings_when(URI, |findings| has(findings, "PAR_MISMATCH"));
    assert!(!has(&findings, "SOLVER_LIMIT"), "{findings:#?}");
    assert_mentions(&client.verdict(URI), &["✓ 23 moves"]);
}

#[test]
fn a_spent_budget_is_only_a_warning_when_the_solution_wins_in_par() {
    let mut client = Setup::default().settings(budget(json!({"quick": 100, "normal": 1000}))).start();
    client.open(URI, &format!("{}solution: {SLOW_MOVES}\n", SLOW.replace("par: 30", "par: 23")));
    let findings = client.findings_when(URI, |findings| has(findings, "SOLVER_LIMIT"));
    assert_eq!(find(&findings, "SOLVER_LIMIT").severity, Severity::Warning);
}

#[test]
fn insert_solution_waits_for_a_search_that_is_under_way() {
    let mut client = editing(SLOW);
    let text = client.text_after(URI, |client| client.run(&command("levelsmith.insertSolution")));
    assert_eq!(text, format!("{SLOW}solution: {SLOW_MOVES}\n"));
}

#[test]
fn a_client_without_progress_or_refresh_is_sent_neither() {
    let mut client = Setup::default().capabilities(json!({})).start();
    client.open(URI, SLOW);
    client.findings_when(URI, |findings| has(findings, "PAR_MISMATCH"));
    client.finish();
    for method in ["window/workDoneProgress/create", "$/progress", "workspace/codeLens/refresh"] {
        assert_eq!(client.received(method).count(), 0, "{method}");
    }
}

fn solved_in_background() -> Client {
    let mut client = Client::start();
    assert!(!has(&client.check(URI, SLOW), "PAR_MISMATCH"), "the level must outlast the quick budget");
    client.findings_when(URI, |findings| has(findings, "PAR_MISMATCH"));
    client
}
