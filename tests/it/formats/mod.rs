//! Levels that come from other programs, and go to them. `cli/import.rs` has Ice Puzzle's JSON.

mod bare_grid;
mod export;
mod paste;
mod round_trip;
mod sokoban;
mod tiled;

use serde_json::Value;

use crate::support::{Folder, Output, assert_mentions, items};

const GAME: &str = "out.puzzlescript";
const LEVEL: &str = "out.ice.yaml";

/// Imports a text from a file whose name tells nothing.
fn import(text: &str, out: &str) -> (Folder, Output) {
    let folder = Folder::with(&[("in.txt", text)]);
    let output = folder.run(&["import", "in.txt", out]);
    (folder, output)
}

/// The levels of a file, as it states them.
#[track_caller]
pub fn levels(folder: &Folder, file: &str) -> Vec<Value> {
    items(&folder.run(&["export", file, "--to", "json", "--no-solve"]).exits(0).json()["levels"]).to_vec()
}

#[track_caller]
fn assert_refused(text: &str, out: &str, words: &[&str]) {
    let (folder, output) = import(text, out);
    assert_eq!(output.code, Some(2), "{text}\n{}", output.printed());
    assert_mentions(&output.stderr, &[&["in.txt"], words].concat());
    assert!(!folder.path(out).exists(), "{text}");
}

#[test]
fn another_format_is_answered_with_those_that_are_read() {
    for text in ["", "Dear diary,\nno levels today.\n", "<html><body/></html>", "a,b\n1,2\n"] {
        assert_refused(text, LEVEL, &["Sokoban", "Tiled", "bare grid", "Ice Puzzle"]);
    }
}

#[test]
fn a_file_of_ours_needs_no_import() {
    assert_refused(crate::support::levels::LAKE, LEVEL, &["ice already"]);
    assert_refused(crate::support::levels::SHED, GAME, &["puzzlescript already"]);
}

#[test]
fn the_output_must_be_named_for_its_game() {
    assert_refused("#####\n#@$.#\n#####\n", LEVEL, &["Sokoban", ".puzzlescript"]);
    assert_refused("S..\n..G\n", GAME, &["bare grid", ".ice.yaml"]);
}
