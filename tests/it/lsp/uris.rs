//! Editors spell URIs in many ways, and each expects its own spelling back.

use crate::support::levels::lake_with;
use crate::support::{Client, Finding, Folder, Setup, has, rules};

#[test]
fn the_clients_spelling_is_echoed() {
    let mut client = Client::start();
    for uri in [
        "file:///C:/levels/lake.ice.yaml",
        "file:///c%3A/levels/lake.ice.yaml",
        "file:///nowhere/my%20levels/lake.ice.yaml",
        "file:///nowhere/gelé.ice.yaml",
        "file:///nowhere/gel%C3%A9.ice.yaml",
        "file:///nowhere/gel%c3%a9.ice.yaml",
        "file:///nowhere/[draft]/lake.ice.yaml",
        "file:///nowhere/%5Bdraft%5D/lake.ice.yaml",
        "file:/nowhere/lake.ice.yaml",
    ] {
        check_round_trip(&mut client, uri, "");
    }
}

#[test]
fn buffers_without_a_file_work_without_a_workspace() {
    let mut client = Client::start();
    for uri in ["untitled:Untitled-1", "file://", "file:///"] {
        check_round_trip(&mut client, uri, "game: ice\n");
    }
}

#[test]
fn a_file_on_disk_opened_under_another_spelling_is_one_level() {
    let name = "[gelé] lake.ice.yaml";
    let folder = Folder::with(&[(name, &lake_with("par: 11\n", ""))]);
    let mut client = Setup::default().workspace(&folder).start();
    let discovered = client.wait_for("the level to be discovered", |client| {
        Some(client.received("textDocument/publishDiagnostics").next()?["uri"].as_str()?.to_owned())
    });

    let respelled = format!("{}/[gel%c3%a9]%20lake.ice.yaml", folder.uri(""));
    assert_eq!(rules(&client.check(&respelled, &lake_with("par: 11", "par: 12"))), ["PAR_MISMATCH"]);
    client.finish();

    // An editor that takes both spellings for one file shows whatever came last; any other shows both.
    let last = client.received("textDocument/publishDiagnostics").next_back().unwrap();
    assert_eq!(last["uri"], respelled);
    assert_eq!(rules(&Finding::list(last)), ["PAR_MISMATCH"]);
    assert!(!has(&Finding::list(client.publishes(&discovered).next_back().unwrap()), "PAR_MISSING"));
}

/// Findings, fixes, commands and the clearing on close all find their way under exactly this URI.
#[track_caller]
fn check_round_trip(client: &mut Client, uri: &str, header: &str) {
    let text = format!("{header}{}", lake_with("par: 11", "par: 12"));
    assert_eq!(rules(&client.check(uri, &text)), ["PAR_MISMATCH"], "{uri}");
    client.fix(uri, "PAR_MISMATCH");
    assert_eq!(client.findings(uri), [], "{uri}");

    client.replace(uri, "par: 11", "par: 13");
    assert!(client.text_after(uri, |client| client.click(uri, "Set par")).contains("par: 11"), "{uri}");

    client.replace(uri, "par: 11", "par: 14");
    assert_eq!(rules(&client.findings(uri)), ["PAR_MISMATCH"], "{uri}");
    client.close(uri);
    client.findings_when(uri, <[_]>::is_empty);
}
