//! Levels on disk: found, followed as they change, and forgotten when they go.

use std::fs;

use serde_json::json;

use super::{URI, mid_solve};
use crate::support::levels::{LAKE, lake_with};
use crate::support::{Client, Finding, Folder, Saved, Setup, find, has, range, rules};

#[test]
fn levels_that_are_not_open_are_checked() {
    let (folder, mut client) = workspace_with_wrong_par("world/one/lake.ice.yaml");
    let findings = client.findings_when(&folder.uri("world/one/lake.ice.yaml"), has_wrong_par);
    assert_eq!(findings[0].range, range(2, 5..7));
}

#[test]
fn a_bom_on_disk_shifts_no_column() {
    // Editors drop the BOM when they load a file.
    let folder = Folder::with(&[("lake.ice.yaml", &Saved::BomAndCrlf.text(&lake_with("name", "nmae")))]);
    let mut client = Setup::default().workspace(&folder).start();
    let findings = client.findings_when(&folder.uri("lake.ice.yaml"), |findings| has(findings, "SCHEMA"));
    assert_eq!(find(&findings, "SCHEMA").range, range(0, 0..4));
}

#[test]
fn hidden_and_ignored_folders_are_skipped() {
    let level = wrong_par();
    let folder = Folder::with(&[
        (".git/HEAD", "ref: refs/heads/main\n"),
        (".gitignore", "build/\n"),
        (".backup/lake.ice.yaml", &level),
        ("build/lake.ice.yaml", &level),
        ("lake.ice.yaml", &level),
    ]);
    let mut client = Setup::default().workspace(&folder).start();
    client.findings_when(&folder.uri("lake.ice.yaml"), has_wrong_par);
    for name in [".backup/new.ice.yaml", "build/new.ice.yaml", "new.ice.yaml"] {
        folder.write(name, &level);
    }
    client.findings_when(&folder.uri("new.ice.yaml"), has_wrong_par);
    client.finish();
    for params in client.received("textDocument/publishDiagnostics") {
        assert!(
            params["uri"] == folder.uri("lake.ice.yaml") || params["uri"] == folder.uri("new.ice.yaml"),
            "{params}"
        );
    }
}

#[test]
fn changes_on_disk_are_seen_without_help_from_the_editor() {
    let (folder, mut client) = workspace_with_wrong_par("lake.ice.yaml");
    let uri = folder.uri("lake.ice.yaml");
    folder.write("lake.ice.yaml", LAKE);
    client.findings_when(&uri, <[_]>::is_empty);

    // Many tools save by renaming a finished file over the old one.
    folder.write("lake.tmp", wrong_par());
    fs::rename(folder.path("lake.tmp"), folder.path("lake.ice.yaml")).unwrap();
    client.findings_when(&uri, has_wrong_par);

    folder.write("new/deeper/pond.ice.yaml", wrong_par());
    client.findings_when(&folder.uri("new/deeper/pond.ice.yaml"), has_wrong_par);
}

#[test]
fn deleting_a_file_clears_its_findings() {
    let (folder, mut client) = workspace_with_wrong_par("lake.ice.yaml");
    fs::remove_file(folder.path("lake.ice.yaml")).unwrap();
    client.findings_when(&folder.uri("lake.ice.yaml"), <[_]>::is_empty);
}

#[test]
fn renaming_a_folder_moves_its_findings() {
    let (folder, mut client) = workspace_with_wrong_par("old/lake.ice.yaml");
    fs::rename(folder.path("old"), folder.path("new")).unwrap();
    client.findings_when(&folder.uri("old/lake.ice.yaml"), <[_]>::is_empty);
    client.findings_when(&folder.uri("new/lake.ice.yaml"), has_wrong_par);

    folder.write("new/lake.ice.yaml", LAKE);
    client.findings_when(&folder.uri("new/lake.ice.yaml"), <[_]>::is_empty);
}

#[test]
fn an_open_buffer_wins_over_the_disk_until_it_is_closed() {
    let (folder, mut client) = workspace_with_wrong_par("lake.ice.yaml");
    let uri = folder.uri("lake.ice.yaml");
    assert_eq!(client.check(&uri, LAKE), []);

    folder.write("lake.ice.yaml", lake_with("par: 11\n", ""));
    // Once a later change has been seen, so has this one.
    folder.write("later.ice.yaml", wrong_par());
    client.findings_when(&folder.uri("later.ice.yaml"), has_wrong_par);
    assert_eq!(Finding::list(client.publishes(&uri).next_back().unwrap()), []);

    client.close(&uri);
    client.findings_when(&uri, |findings| rules(findings) == ["PAR_MISSING"]);
}

#[test]
fn closing_clears_a_level_that_is_outside_the_workspace_or_was_never_saved() {
    let (inside, outside) = (Folder::with(&[]), Folder::with(&[("lake.ice.yaml", &wrong_par())]));
    let mut client = Setup::default().workspace(&inside).start();
    for uri in [outside.uri("lake.ice.yaml"), inside.uri("unsaved.ice.yaml")] {
        assert!(has_wrong_par(&client.check(&uri, &wrong_par())));
        client.close(&uri);
        client.findings_when(&uri, <[_]>::is_empty);
    }
}

#[test]
fn closing_in_mid_solve_clears_the_findings_for_good() {
    let mut client = mid_solve();
    client.edit(URI, 0..0, "solution: U\n");
    assert!(has(&client.findings(URI), "SOLUTION_INVALID"));
    client.close(URI);
    client.findings_when(URI, <[_]>::is_empty);
    client.await_progress("end");
    client.finish();
    assert_eq!(Finding::list(client.publishes(URI).next_back().unwrap()), []);
}

#[test]
fn workspace_folders_come_and_go() {
    let (first, mut client) = workspace_with_wrong_par("lake.ice.yaml");
    let second = Folder::with(&[("pond.ice.yaml", &wrong_par())]);
    let entry = |folder: &Folder| json!([{"uri": folder.uri(""), "name": "levels"}]);
    let event = json!({"added": entry(&second), "removed": entry(&first)});
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": event}));
    client.findings_when(&second.uri("pond.ice.yaml"), has_wrong_par);
    client.findings_when(&first.uri("lake.ice.yaml"), <[_]>::is_empty);
}

#[test]
fn an_id_taken_by_a_neighbour_is_reported_until_it_is_changed() {
    let folder = Folder::with(&[("lake.ice.yaml", LAKE), ("pond.ice.yaml", LAKE)]);
    let pond = folder.uri("pond.ice.yaml");
    let mut client = Setup::default().workspace(&folder).start();
    client.open(&pond, &format!("id: lake\n{LAKE}"));
    let findings = client.findings_when(&pond, |findings| has(findings, "DUPLICATE_ID"));
    assert_eq!(find(&findings, "DUPLICATE_ID").range, range(0, 4..8));
    client.replace(&pond, "id: lake", "id: pond");
    assert_eq!(client.findings(&pond), []);
}

/// A workspace of one level, whose finding has been published.
fn workspace_with_wrong_par(name: &str) -> (Folder, Client) {
    let folder = Folder::with(&[(name, &wrong_par())]);
    let mut client = Setup::default().workspace(&folder).start();
    client.findings_when(&folder.uri(name), has_wrong_par);
    (folder, client)
}

pub fn wrong_par() -> String {
    lake_with("par: 11", "par: 12")
}

pub fn has_wrong_par(findings: &[Finding]) -> bool {
    rules(findings) == ["PAR_MISMATCH"]
}
