//! What cannot be read in a workspace hides nothing else.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::support::levels::lake_with;
use crate::support::{Folder, Setup, has};

/// File permissions are no use here, since they do not stop root.
fn littered() -> Folder {
    let folder = Folder::with(&[("zone/lake.ice.yaml", &lake_with("par: 11", "par: 12"))]);
    for (link, target) in [("zone/up", ".."), ("circle.ice.yaml", "circle.ice.yaml"), ("gone.ice.yaml", "nowhere")] {
        symlink(target, folder.path(link)).unwrap();
    }
    // Whoever opens this waits for ever.
    assert!(Command::new("mkfifo").arg(folder.path("pipe.ice.yaml")).status().unwrap().success());
    folder
}

#[test]
fn validate_names_each_file_and_checks_the_rest_once() {
    let found = littered().run(&["validate", "--json", "."]).exits(2).broken_rules();
    assert_eq!(found, ["circle UNREADABLE_FILE", "gone UNREADABLE_FILE", "lake PAR_MISMATCH", "pipe UNREADABLE_FILE"]);
}

#[test]
fn the_server_checks_the_rest_and_goes_on_watching() {
    let folder = littered();
    let (uri, mut client) = (folder.uri("zone/lake.ice.yaml"), Setup::default().workspace(&folder).start());
    client.findings_when(&uri, |findings| has(findings, "PAR_MISMATCH"));
    folder.write("zone/lake.ice.yaml", lake_with("par: 11\n", ""));
    client.findings_when(&uri, |findings| has(findings, "PAR_MISSING"));
    client.finish();
}
