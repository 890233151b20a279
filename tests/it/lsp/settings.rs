//! Editor settings, `levelsmith.toml`, and which of them wins.

use serde_json::{Value, json};

use super::{BOTTOMLESS, URI, budget};
use crate::support::levels::{ENDLESS, LAKE, SLOW, lake_with};
use crate::support::{Client, Folder, Setup, Severity, assert_mentions, find, has, rules};

const SMALL_BUDGETS: &str = "[ice.budget]\nquick = 100\nnormal = 1_000\n";

#[test]
fn a_large_quick_budget_puts_the_verdict_in_the_first_publish() {
    let mut client = Setup::default().settings(budget(json!({"quick": 1_000_000}))).start();
    assert!(has(&client.check(URI, SLOW), "PAR_MISMATCH"));
}

#[test]
fn raising_a_budget_solves_open_levels_again() {
    let mut client = Setup::default().settings(budget(json!({"quick": 100, "normal": 1000}))).start();
    client.open(URI, SLOW);
    client.findings_when(URI, |findings| has(findings, "SOLVER_LIMIT"));
    client.configure(budget(json!({"normal": 1_000_000})));
    client.findings_when(URI, |findings| has(findings, "PAR_MISMATCH"));
}

#[test]
fn the_memory_cap_ends_a_search() {
    let mut client = Setup::default().settings(budget(json!({"normal": BOTTOMLESS, "memory_mib": 2}))).start();
    client.open(URI, ENDLESS);
    let findings = client.findings_when(URI, |findings| has(findings, "SOLVER_LIMIT"));
    assert_mentions(&find(&findings, "SOLVER_LIMIT").message, &["memory"]);
}

#[test]
fn absent_and_null_settings_fall_back_to_the_settings_file() {
    for settings in [Value::Null, json!({}), budget(json!({"quick": null, "normal": null}))] {
        assert_eq!(outcome_with_small_budgets_on_disk(settings.clone()), "SOLVER_LIMIT", "{settings}");
    }
}

#[test]
fn editor_settings_override_the_settings_file() {
    assert_eq!(outcome_with_small_budgets_on_disk(budget(json!({"normal": 1_000_000}))), "PAR_MISMATCH");
}

#[test]
fn nonsense_settings_do_not_stop_the_server() {
    let mut client = Setup::default().settings(budget(json!({"quick": "lots", "normal": -1}))).start();
    client.configure(json!(7));
    assert_eq!(client.check(URI, LAKE), []);
}

#[test]
fn the_nearest_settings_file_sets_severities() {
    let folder = Folder::with(&[
        ("levelsmith.toml", "[ice.rules]\nPAR_MISSING = \"error\"\n"),
        ("drafts/levelsmith.toml", "[ice.rules]\nPAR_MISSING = \"off\"\n"),
    ]);
    let mut client = Client::start();
    let no_par = lake_with("par: 11\n", "");
    let findings = client.check(&folder.uri("lake.ice.yaml"), &no_par);
    assert_eq!(find(&findings, "PAR_MISSING").severity, Severity::Error);
    assert_eq!(client.check(&folder.uri("drafts/lake.ice.yaml"), &no_par), []);
}

#[test]
fn a_changed_settings_file_reaches_open_levels() {
    let folder = Folder::with(&[("levelsmith.toml", "")]);
    let uri = folder.uri("lake.ice.yaml");
    let mut client = Setup::default().workspace(&folder).start();
    assert_eq!(rules(&client.check(&uri, &lake_with("par: 11\n", ""))), ["PAR_MISSING"]);
    folder.write("levelsmith.toml", "[ice.rules]\nPAR_MISSING = \"off\"\n");
    client.findings_when(&uri, <[_]>::is_empty);
}

/// The rule that ends the search of a slow level: `SOLVER_LIMIT` if the budget ran out, else `PAR_MISMATCH`.
fn outcome_with_small_budgets_on_disk(settings: Value) -> &'static str {
    let folder = Folder::with(&[("levelsmith.toml", SMALL_BUDGETS)]);
    let uri = folder.uri("quarry.ice.yaml");
    let mut client = Setup::default().workspace(&folder).settings(settings).start();
    client.open(&uri, SLOW);
    let findings =
        client.findings_when(&uri, |findings| has(findings, "SOLVER_LIMIT") || has(findings, "PAR_MISMATCH"));
    if has(&findings, "SOLVER_LIMIT") { "SOLVER_LIMIT" } else { "PAR_MISMATCH" }
}
