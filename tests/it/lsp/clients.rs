//! Clients that can do less than most, send what we do not know, or die.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::json;

use super::{URI, budget, command, editing};
use crate::support::levels::{LAKE, SLOW, lake_with};
use crate::support::{Client, Setup, assert_mentions, has, levelsmith, position, range, rules, string, wait_for_exit};

const PROMPTLY: Duration = Duration::from_secs(5);

#[test]
fn another_servers_settings_leave_ours_alone() {
    let mut client = Setup::default().settings(budget(json!({"quick": 1_000_000}))).start();
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"yaml": {"validate": true}}}));
    assert!(has(&client.check(URI, SLOW), "PAR_MISMATCH"), "only the large quick budget finds this at once");
}

#[test]
fn half_a_surrogate_pair_takes_its_place_in_the_text() {
    let mut client = editing(&format!("# x\n{LAKE}"));
    let change = json!({"range": range(0, 2..3), "text": "HALF\n#"});
    let params = json!({"textDocument": {"uri": URI, "version": 100}, "contentChanges": [change]});
    let message = json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params});
    client.connection.send(message.to_string().replace("HALF", r"\ud83d").as_bytes());
    // Had the edit been dropped, every row would be a line higher.
    let first_row = LAKE.lines().position(|line| line.contains("- \"")).unwrap() + 2;
    let board = client.request("levelsmith/board", json!({"uri": URI}));
    assert_eq!((&board["version"], &board["rowRanges"][0]["start"]["line"]), (&json!(100), &json!(first_row)));
}

#[test]
fn an_unknown_dollar_request_is_answered() {
    let mut client = Client::start();
    let id = client.send_request("$/unheardOf", json!({}));
    assert_eq!(client.reply(id)["error"]["code"], -32601);
}

#[test]
fn unknown_values_in_the_capabilities_are_ignored() {
    let capabilities = json!({
        "textDocument": {"hover": {"contentFormat": ["asciidoc", "markdown"]}, "completion": [], "rename": null},
        "workspace": {"workspaceEdit": {"resourceOperations": ["teleport"], "failureHandling": "shrug"}},
    });
    let mut client = Setup::default().capabilities(capabilities).start();
    client.check(URI, LAKE);
    assert_mentions(&client.hover(URI, "#$0S"), &["**start**"]);
}

#[test]
fn a_client_gets_nothing_that_it_did_not_declare() {
    let mut client = Setup::default().capabilities(json!({})).start();
    assert_eq!(client.server["capabilities"]["renameProvider"], true);
    client.check(URI, &lake_with("par: 11", "par: 12"));
    for place in ["#$0S", "g$0rid", "p$0ar"] {
        let hover = client.hover_at(URI, client.at(URI, place)["position"].clone());
        assert_eq!(hover["contents"]["kind"], "plaintext");
        assert!(!["`", "**"].iter().any(|mark| string(&hover["contents"]["value"]).contains(mark)), "{hover}");
    }
    client.run(&command("levelsmith.setPar"));
    client.run(&command("levelsmith.suggest"));
    client.wait_for("both messages", |client| client.received("window/showMessage").nth(1).map(drop));
    assert_eq!(client.received("workspace/applyEdit").count(), 0);
    let messages: Vec<_> = client.received("window/showMessage").map(|params| string(&params["message"])).collect();
    assert_mentions(messages[0], &["takes no edits", "11 moves"]);
    assert_mentions(messages[1], &["takes no edits", "levelsmith transform"]);
}

#[test]
fn a_suggestion_needs_a_time_that_ends() {
    let mut client = editing(LAKE);
    for seconds in [-1.0, 1e300] {
        let refusal = client.refusal("levelsmith/suggest", json!({"uri": URI, "script": "harder", "seconds": seconds}));
        assert_mentions(&refusal, &["`seconds`", "0 or more"]);
    }
}

#[test]
fn the_search_for_a_quick_fix_shows_progress_and_can_be_cancelled() {
    // The goal is walled in, and the rocks give each of the many changes a long search.
    let rows = (0..25).map(|y| {
        let tile = |x: usize| match (x, y) {
            (0, 0) => 'S',
            (24, 24) => 'G',
            (22.., 22..) => '#',
            _ if (x * 7 + y * 3).is_multiple_of(11) => 'P',
            _ => '_',
        };
        format!("  - '{}'\n", String::from_iter((0..25).map(tile)))
    });
    let mut client = Setup::default().settings(budget(json!({"quick": 5_000_000}))).start();
    let findings = client.check(URI, &format!("grid:\n{}", String::from_iter(rows)));
    assert!(has(&findings, "UNSOLVABLE"), "{:?}", rules(&findings));
    let params = json!({"textDocument": {"uri": URI}, "range": {"start": position(0, 0), "end": position(26, 0)}, "context": {"diagnostics": []}});
    let id = client.send_request("textDocument/codeAction", params);
    let token = client.await_progress("begin")["token"].clone();
    client.notify("window/workDoneProgress/cancel", json!({"token": token}));
    assert!(client.result(id).is_array());
}

#[cfg(debug_assertions)]
#[test]
fn a_panic_while_checking_leaves_no_old_findings_under_the_new_version() {
    let mut client = editing(LAKE);
    client.notify("levelsmith/debug/panicInNextCheck", serde_json::Value::Null);
    client.replace(URI, "par: 11", "par: 12");
    assert_mentions(&client.findings(URI)[0].message, &["crashed"]);
    assert_eq!(client.request("levelsmith/board", json!({"uri": URI})), json!(null));
    client.replace(URI, "par: 12", "par: 13");
    assert!(has(&client.findings(URI), "PAR_MISMATCH"));
}

/// A process that stands in for an editor, and lives until it is killed.
fn editor() -> Child {
    levelsmith().arg("lsp").stdin(Stdio::piped()).spawn().unwrap()
}

#[test]
fn the_server_exits_when_the_process_in_initialize_dies() {
    let mut editor = editor();
    let mut client = Setup::default().process(editor.id()).start();
    assert_eq!(client.check(URI, LAKE), []);
    editor.kill().unwrap();
    assert_eq!(client.connection.wait_for_exit(PROMPTLY).code(), Some(1));
    editor.wait().unwrap();
}

#[test]
fn the_server_exits_when_the_process_on_its_command_line_dies() {
    let mut editor = editor();
    let mut command: Command = levelsmith();
    let mut server =
        command.args(["lsp", &format!("--clientProcessId={}", editor.id())]).stdin(Stdio::piped()).spawn().unwrap();
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(wait_for_exit(&mut server, PROMPTLY).code(), Some(1));
}

#[test]
fn a_process_that_was_never_visible_is_not_waited_for() {
    let mut client = Setup::default().process(i32::MAX.unsigned_abs()).start();
    assert_eq!(client.check(URI, LAKE), []);
    client.finish();
}
