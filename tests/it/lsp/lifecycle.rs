//! Starting, surviving bad messages, and ending.

use std::time::Duration;

use serde_json::{Value, json};

use super::{URI, command, editing, mid_solve};
use crate::support::levels::LAKE;
use crate::support::{Client, assert_mentions, range};

/// Roomy for a loaded machine, yet far shorter than the search that must not hold the exit up.
const PROMPTLY: Duration = Duration::from_secs(5);

#[test]
fn the_server_announces_its_features() {
    let client = Client::start();
    assert_eq!(client.server["serverInfo"], json!({"name": "levelsmith", "version": env!("CARGO_PKG_VERSION")}));

    let capabilities = &client.server["capabilities"];
    let sync = &capabilities["textDocumentSync"];
    assert_eq!(sync.get("change").unwrap_or(sync), 2, "sync is incremental");
    assert_eq!(capabilities["hoverProvider"], true);
    assert!(capabilities["codeLensProvider"].is_object());
    assert_mentions(&capabilities["codeActionProvider"].to_string(), &["quickfix", "source.fixAll"]);

    let commands = capabilities["executeCommandProvider"]["commands"].as_array().unwrap();
    for name in ["showSolution", "solve", "insertSolution", "setPar", "updateParAndSolution"] {
        assert!(commands.contains(&json!(format!("levelsmith.{name}"))), "no {name} in {commands:?}");
    }
    // The editors' own commands live under this prefix.
    assert!(!commands.iter().any(|id| id.as_str().unwrap().starts_with("levelsmith.editor.")));
}

#[test]
fn a_malformed_body_gets_an_error_and_the_next_request_works() {
    let mut client = editing(LAKE);
    for body in [&b"{\"jsonrpc\": \"2.0\", \"id\": "[..], b"\"caf\xe9\"", b"[]", b"{\"hello\": 1}"] {
        client.log.clear();
        client.connection.send(body);
        let code =
            client.wait_for("an error", |client| client.log.iter().find_map(|reply| reply["error"]["code"].as_i64()));
        assert!([-32700, -32600].contains(&code), "{code} for {}", body.escape_ascii());
        assert_still_working(&mut client);
    }
}

#[test]
fn a_malformed_header_does_not_end_the_server() {
    let mut client = editing(LAKE);
    for bytes in ["Content-Length: many\r\n\r\n", "hello\r\n\r\n"] {
        client.connection.send_bytes(bytes.as_bytes());
        assert_still_working(&mut client);
    }
}

#[test]
fn an_unknown_method_or_wrong_parameters_get_an_error() {
    let mut client = editing(LAKE);
    let unknown = client.send_request("levelsmith/noSuchRequest", json!({}));
    assert_eq!(client.reply(unknown)["error"]["code"], -32601);
    let wrong = client.send_request("textDocument/hover", json!({"position": "here"}));
    assert_eq!(client.reply(wrong)["error"]["code"], -32602);
    client.notify("textDocument/didChange", json!({"textDocument": 7}));
    assert_still_working(&mut client);
}

#[test]
fn messages_about_a_document_that_was_never_opened_do_no_harm() {
    let mut client = editing(LAKE);
    let stranger = "file:///nowhere/stranger.ice.yaml";
    let change = json!({"range": range(3, 0..1), "text": "x"});
    client.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": stranger, "version": 2}, "contentChanges": [change]}),
    );
    client.close(stranger);
    assert_eq!(client.lenses(stranger), [] as [Value; 0]);
    assert_still_working(&mut client);
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_in_a_handler_gets_an_error_and_the_next_request_works() {
    let mut client = editing(LAKE);
    let request = client.send_request("levelsmith/debug/panic", Value::Null);
    assert_eq!(client.reply(request)["error"]["code"], -32603);
    assert_still_working(&mut client);
}

#[test]
fn exit_after_shutdown_ends_the_server_in_mid_solve_with_its_input_open() {
    let mut client = mid_solve();
    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    assert_eq!(client.connection.wait_for_exit(PROMPTLY).code(), Some(0));
}

#[test]
fn shutdown_accepts_null_parameters() {
    let mut client = Client::start();
    client.connection.send(br#"{"jsonrpc": "2.0", "id": 99, "method": "shutdown", "params": null}"#);
    assert_eq!(client.reply(99).get("result"), Some(&Value::Null));
    client.connection.send(br#"{"jsonrpc": "2.0", "method": "exit", "params": null}"#);
    assert_eq!(client.connection.wait_for_exit(PROMPTLY).code(), Some(0));
}

#[test]
fn exit_without_shutdown_is_exit_code_1() {
    let mut client = mid_solve();
    client.notify("exit", Value::Null);
    assert_eq!(client.connection.wait_for_exit(PROMPTLY).code(), Some(1));
}

#[test]
fn the_end_of_input_ends_the_server_in_mid_solve() {
    let mut client = mid_solve();
    client.connection.close_input();
    assert_eq!(client.connection.wait_for_exit(PROMPTLY).code(), Some(1));
}

#[test]
fn the_end_of_input_ends_the_server_while_a_command_is_pending() {
    let mut client = mid_solve();
    client.send_request("workspace/executeCommand", command("levelsmith.solve"));
    client.verdict(URI);
    client.connection.close_input();
    assert_eq!(client.connection.wait_for_exit(PROMPTLY).code(), Some(1));
}

#[track_caller]
fn assert_still_working(client: &mut Client) {
    client.edit(URI, 0..0, "# still here\n");
    assert_eq!(client.findings(URI), []);
    assert_mentions(&client.hover(URI, "$0~"), &["lava"]);
}
