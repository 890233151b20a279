//! Which files are games.

use serde_json::Value;

use super::line_of;
use crate::support::levels::{SHED, shed_with};
use crate::support::{Client, Folder, Setup, Severity, has, position};

const PROSE: &str = "House rules\n\nRULES\n\nNo running.\n\nLevels\n\nThere are two floors.\n";

#[test]
fn a_folder_is_searched_by_extension_and_by_content() {
    let wrong = shed_with("par: 2", "par: 3");
    let games = ["a.puzzlescript", "b.pz", "c.pzl", "d.txt", "e.ps", "f.TXT"];
    let folder = Folder::with(&games.map(|name| (name, wrong.as_str())));
    folder.write("g.txt", wrong.to_lowercase());
    folder.write("game.md", &wrong);
    folder.write("notes.txt", PROSE);
    folder.write("page.ps", "%!PS-Adobe-3.0\n(OBJECTS) show\n");
    folder.write("latin1.txt", b"caf\xe9\n");
    let findings = folder.run(&["validate", "--json", "."]).exits(1).findings();
    let files: Vec<_> = findings.iter().map(|finding| finding["file"].as_str().unwrap()).collect();
    assert_eq!(files, [&games[..], &["g.txt"]].concat());
}

#[test]
fn other_text_is_no_level_even_when_it_is_named() {
    let folder = Folder::with(&[("notes.txt", PROSE)]);
    folder.run(&["validate", "."]).exits(2);
    folder.run(&["validate", "notes.txt"]).exits(2);
}

#[test]
fn the_server_says_nothing_about_other_text_until_it_is_a_game() {
    let (uri, mut client) = ("file:///nowhere/notes.txt", Client::start());
    client.open(uri, PROSE);
    assert_eq!(client.hover_at(uri, position(line_of(PROSE, "RULES"), 1)), Value::Null);
    assert_eq!(client.lenses(uri), [] as [Value; 0]);
    assert!(client.publishes(uri).all(|params| params["diagnostics"].as_array().unwrap().is_empty()));

    client.replace(uri, PROSE, &shed_with("par: 2", "par: 3"));
    client.findings_when(uri, |findings| has(findings, "PAR_MISMATCH"));
}

#[test]
fn a_half_typed_game_stays_a_game() {
    let (uri, mut client) = ("file:///nowhere/shed.txt", Client::start());
    client.check(uri, SHED);
    client.replace(uri, SHED, "OBJECTS\n\nWall\nbro");
    assert!(client.findings(uri).iter().any(|finding| finding.severity == Severity::Error));
}

#[test]
fn an_unsaved_buffer_is_known_by_its_content() {
    let (uri, mut client) = ("untitled:Untitled-1", Client::start());
    client.open(uri, &shed_with("par: 2", "par: 3"));
    client.findings_when(uri, |findings| has(findings, "PAR_MISMATCH"));
}

#[test]
fn a_game_that_is_not_open_gets_its_compile_errors() {
    let folder = Folder::with(&[("games/shed.txt", &shed_with("| Crate ]", "| Crat ]"))]);
    let mut client = Setup::default().workspace(&folder).start();
    client.findings_when(&folder.uri("games/shed.txt"), |findings| {
        findings.iter().any(|finding| finding.message.contains("Crat"))
    });
}
