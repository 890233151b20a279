//! Long runs of edits: the server's copy never drifts from the editor's, and every version gets an answer.

use std::cell::RefCell;
use std::fs;
use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::{URI, editing};
use crate::support::levels::{LAKE, SHED, lake_with};
use crate::support::{
    Buffer, Client, Encoding, Folder, Saved, Setup, assert_mentions, files_ending, find, ice_files, range, repository,
};

const AUTHORING: [&[&str]; 3] = [
    &["textDocument/completion", "textDocument/foldingRange"],
    &["textDocument/semanticTokens/full", "textDocument/inlayHint", "textDocument/documentHighlight"],
    &["textDocument/documentSymbol", "textDocument/formatting", "levelsmith/path"],
];

#[test]
fn any_edits_equal_a_fresh_open_in_utf8() {
    check_edits_equal_a_fresh_open(Encoding::Utf8);
}

#[test]
fn any_edits_equal_a_fresh_open_in_utf16() {
    check_edits_equal_a_fresh_open(Encoding::Utf16);
}

#[test]
fn a_thousand_pipelined_edits_are_applied_in_order() {
    let mut client = editing(LAKE);
    // Each edit aims at a line that only exists once all those before it are done.
    for par in 12..512 {
        client.edit(URI, 0..0, "#\n");
        client.replace(URI, &format!("par: {}\n", par - 1), &format!("par: {par}\n"));
    }
    let findings = client.findings(URI);
    assert_eq!(findings, Client::start().check(URI, client.text(URI)));
    assert_eq!(find(&findings, "PAR_MISMATCH").range, range(502, 5..8));
    assert!(client.publishes(URI).map(|params| params["version"].as_i64().unwrap()).is_sorted());
}

#[test]
fn requests_pipelined_with_edits_opens_and_closes_are_all_answered() {
    let mut client = editing(LAKE);
    let other = "file:///nowhere/other.ice.yaml";
    let mut requests = Vec::new();
    for _ in 0..100 {
        client.open(other, LAKE);
        for uri in [URI, other] {
            let params = json!({"textDocument": {"uri": uri}, "position": {"line": 5, "character": 6}});
            requests.push(client.send_request("textDocument/hover", params));
            client.replace(uri, "name: ", "name: a");
            requests.push(client.send_request("textDocument/codeLens", json!({"textDocument": {"uri": uri}})));
        }
        client.close(other);
    }
    for request in requests {
        let reply = client.reply(request);
        assert_eq!(reply.get("error"), None);
    }
    assert_mentions(&client.verdict(URI), &["✓ 11 moves"]);
}

#[test]
fn every_prefix_of_every_ice_example_gets_answers() {
    let mut client = Client::start();
    for file in ice_files(&repository("examples/ice")) {
        client.open(URI, "");
        type_out(&mut client, URI, &fs::read_to_string(&file).unwrap(), &["textDocument/hover"], |_| true);
        assert!(!client.verdict(URI).contains("stale"), "{} loads once it is complete", file.display());
        client.close(URI);
    }
}

#[test]
fn every_prefix_of_every_kitchen_example_gets_answers() {
    let book = fs::read_to_string(repository("examples/kitchen/recipes.yaml")).unwrap();
    for file in files_ending(&repository("examples/kitchen"), ".yaml") {
        let (name, text) = (file.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&file).unwrap());
        // The saved copy tells the server what the file is, before the first key has been typed.
        let folder = Folder::with(&[("recipes.yaml", &book), (name, &text)]);
        let (uri, mut client) = (folder.uri(name), Setup::default().workspace(&folder).start());
        client.check(&uri, &text);
        // Half a legend leaves dozens of findings, and each of their fixes is tried. Once a line is enough for those.
        type_out(&mut client, &uri, &text, &["textDocument/hover", "textDocument/definition"], |character| {
            character == '\n'
        });
        assert_eq!(client.findings(&uri), [], "{name} is clean once it is complete");
    }
}

#[test]
fn every_prefix_of_a_puzzlescript_game_gets_answers() {
    let (uri, mut client) = ("file:///nowhere/shed.puzzlescript", Client::start());
    client.open(uri, "");
    let methods = ["textDocument/hover", "textDocument/definition", "textDocument/documentColor"];
    type_out(&mut client, uri, SHED, &methods, |character| character == '\n');
    assert_eq!(client.findings(uri), [], "the game is clean once it is complete");
}

/// Empties a document and types a text, with some requests at the cursor after each character.
///
/// Fixes are asked for in the whole text after a character that `selects_all`, and otherwise at the cursor. The
/// [`AUTHORING`] requests take turns, which keeps the run short.
fn type_out(client: &mut Client, uri: &str, text: &str, methods: &[&str], selects_all: fn(char) -> bool) {
    client.edit(uri, 0..client.text(uri).len(), "");
    for (character, turn) in text.replace("\r\n", "\n").chars().zip(AUTHORING.iter().cycle()) {
        client.log.clear();
        let end = client.text(uri).len();
        client.edit(uri, end..end, character.encode_utf8(&mut [0; 4]));
        let start = if selects_all(character) { 0 } else { end };
        exercise_features(client, uri, end, start..end + character.len_utf8(), &[methods, turn].concat());
    }
}

/// Asks for everything that an editor would. An error reply, or a range outside the text, fails the test.
fn exercise_features(client: &mut Client, uri: &str, cursor: usize, selection: Range<usize>, methods: &[&str]) {
    // Waiting for each reply in turn would take most of the time.
    let buffer = client.buffer(uri);
    // Each request picks what it needs from these.
    let params = json!({
        "uri": uri,
        "textDocument": {"uri": uri},
        "position": buffer.position(cursor),
        "range": buffer.range(0..buffer.text.len()),
        "options": {"tabSize": 2, "insertSpaces": true},
    });
    let mut requests: Vec<_> = methods.iter().map(|method| client.send_request(method, params.clone())).collect();
    requests.push(client.send_request("textDocument/codeLens", json!({"textDocument": {"uri": uri}})));

    let diagnostics: Value = client.findings(uri).into_iter().map(|finding| finding.raw).collect();
    assert_ranges_exist(uri, client.buffer(uri), &diagnostics);
    let mut params = json!({"textDocument": {"uri": uri}, "range": client.buffer(uri).range(selection)});
    params["context"]["diagnostics"] = diagnostics;
    requests.push(client.send_request("textDocument/codeAction", params));
    for request in requests {
        let answer = client.result(request);
        assert_ranges_exist(uri, client.buffer(uri), &answer);
    }
}

fn assert_ranges_exist(uri: &str, buffer: &Buffer, value: &Value) {
    match value {
        Value::Object(fields) if fields.contains_key("start") && fields.contains_key("end") => {
            buffer.bytes(value);
        }
        // A place in another file cannot be held against this one.
        Value::Object(fields) if fields.get("uri").is_some_and(|other| other != uri) => {}
        Value::Object(fields) => fields.values().for_each(|field| assert_ranges_exist(uri, buffer, field)),
        Value::Array(items) => items.iter().for_each(|item| assert_ranges_exist(uri, buffer, item)),
        _ => {}
    }
}

fn check_edits_equal_a_fresh_open(encoding: Encoding) {
    let start = || Setup::default().encoding(encoding).start();
    let clients = RefCell::new((start(), start()));
    let level = lake_with("Lake", "氷の湖 🧊").replace("grid:", "tiles: {氷: ice, 🧊: wall}\ngrid:");
    let config = Config { cases: 64, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() };
    let versions = prop::collection::vec(prop::collection::vec(edit(), 1..3), 1..8);

    let outcome = TestRunner::new(config).run(&(select(&Saved::ALL[..]), versions), |(saved, versions)| {
        let (edited, fresh) = &mut *clients.borrow_mut();
        for client in [&mut *edited, &mut *fresh] {
            client.log.clear();
        }
        edited.close(URI);
        edited.open(URI, &saved.text(&level));
        for edits in versions {
            edited.change(URI, |buffer| edits.iter().map(|edit| edit.apply(buffer)).collect());
            fresh.close(URI);
            let text = edited.text(URI).to_owned();
            fresh.open(URI, &text);
            exercise_features(
                edited,
                URI,
                0,
                0..text.len(),
                &[&["textDocument/hover"], &AUTHORING.concat()[..]].concat(),
            );
            prop_assert_eq!(edited.findings(URI), fresh.findings(URI), "in {:?}", text);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[derive(Clone, Debug)]
enum Edit {
    /// Overtypes a cell of the grid, which leaves a level that loads and so reaches the solver.
    Overtype {
        cell: Index,
        tile: &'static str,
    },
    Splice {
        start: Index,
        length: usize,
        text: &'static str,
    },
}

fn edit() -> impl Strategy<Value = Edit> {
    let tiles = &["#", " ", ".", "i", "X", "P", "氷", "🧊"][..];
    let texts =
        &["", " ", "#", "G", "7", "\"", ": ", "- ", "\n", "\r\n", "\r", "\t", "é", "氷", "🧊", "👩‍🚀", "\u{2028}"][..];
    prop_oneof![
        2 => (any::<Index>(), select(tiles)).prop_map(|(cell, tile)| Edit::Overtype { cell, tile }),
        1 => (any::<Index>(), prop_oneof![0..3usize, 0..40usize], select(texts))
            .prop_map(|(start, length, text)| Edit::Splice { start, length, text }),
    ]
}

impl Edit {
    fn apply(&self, buffer: &mut Buffer) -> Value {
        match *self {
            Self::Overtype { cell, tile } => {
                let mut quoted = false;
                let mut cells = Vec::new();
                for (at, character) in buffer.text.char_indices() {
                    match character {
                        '"' => quoted = !quoted,
                        '\r' | '\n' => quoted = false,
                        _ if quoted => cells.push(at..at + character.len_utf8()),
                        _ => {}
                    }
                }
                buffer.splice(if cells.is_empty() { 0..0 } else { cell.get(&cells).clone() }, tile)
            }
            Self::Splice { start, length, text } => {
                let stops = buffer.stops();
                let first = start.index(stops.len());
                buffer.splice(stops[first]..stops[(first + length).min(stops.len() - 1)], text)
            }
        }
    }
}
