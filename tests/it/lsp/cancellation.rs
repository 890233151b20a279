//! Work that nobody wants any more stops using the processor.

#![cfg(target_os = "linux")]

use serde_json::json;

use super::{BOTTOMLESS, URI, budget, command, mid_solve};
use crate::support::levels::{ENDLESS, LAKE};
use crate::support::{Folder, Setup, cpu, has};

#[test]
fn an_edit_stops_the_search() {
    let mut client = mid_solve();
    cpu::await_busy(client.connection.pid());
    client.replace(URI, ENDLESS, LAKE);
    assert_eq!(client.findings(URI), []);
    cpu::await_idle(client.connection.pid());
}

#[test]
fn an_edit_that_breaks_the_file_stops_the_search() {
    let mut client = mid_solve();
    cpu::await_busy(client.connection.pid());
    client.replace(URI, "#S ", "#S# ");
    assert!(has(&client.findings(URI), "GRID_SHAPE"));
    cpu::await_idle(client.connection.pid());
}

#[test]
fn closing_the_file_stops_the_search() {
    let mut client = mid_solve();
    cpu::await_busy(client.connection.pid());
    client.close(URI);
    cpu::await_idle(client.connection.pid());
}

#[test]
fn cancelling_the_solve_command_stops_the_search() {
    let budgets = json!({"quick": 100, "normal": 1000, "deep": BOTTOMLESS, "memory_mib": 2048});
    let mut client = Setup::default().settings(budget(budgets)).start();
    client.open(URI, ENDLESS);
    client.findings_when(URI, |findings| has(findings, "SOLVER_LIMIT"));

    let solve = client.send_request("workspace/executeCommand", command("levelsmith.solve"));
    client.await_progress("begin");
    cpu::await_busy(client.connection.pid());
    client.notify("$/cancelRequest", json!({"id": solve}));
    assert_eq!(client.reply(solve)["error"]["code"], -32800);
    cpu::await_idle(client.connection.pid());
    assert!(!client.verdict(URI).contains("solving"), "{}", client.verdict(URI));
}

#[test]
fn a_hard_level_that_is_not_open_is_not_searched_in_the_background() {
    let folder = Folder::with(&[("scree.ice.yaml", ENDLESS), ("typo.ice.yaml", "gird: []\n")]);
    let settings = budget(json!({"normal": BOTTOMLESS, "memory_mib": 2048}));
    let mut client = Setup::default().workspace(&folder).settings(settings).start();
    client.findings_when(&folder.uri("typo.ice.yaml"), |findings| has(findings, "SCHEMA"));
    cpu::await_idle(client.connection.pid());
}
