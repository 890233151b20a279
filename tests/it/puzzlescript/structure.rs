//! Outline, folding, colour swatches and semantic tokens.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{URI, ask, editing, editing_with, line_of};
use crate::support::levels::{SHED, shed_with};
use crate::support::{Encoding, Saved, Setup, list};

#[test]
fn the_outline_nests_objects_and_levels_under_their_sections() {
    let setup = Setup::default().supports("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
    let outline = ask(&mut editing_with(setup, SHED), "documentSymbol");
    let names = |symbols: &Value| {
        list(symbols.clone()).iter().map(|symbol| symbol["name"].as_str().unwrap().to_lowercase()).collect::<Vec<_>>()
    };
    assert_eq!(names(&outline), ["objects", "legend", "sounds", "collisionlayers", "rules", "winconditions", "levels"]);
    assert_eq!(names(&outline[0]["children"]), ["background", "target", "wall", "player", "crate"]);
    assert_eq!(names(&outline[6]["children"]), ["message", "level 1", "level 2"]);
}

#[test]
fn sections_objects_and_levels_fold() {
    let folds = list(ask(&mut editing(SHED), "foldingRange"));
    for (first, last) in [("OBJECTS", "orange"), ("Wall\nbrown", "00000\n\n"), ("######\n#P", "######\n\n")] {
        let lines = [line_of(SHED, first), line_of(SHED, last)];
        assert!(
            folds.iter().any(|fold| fold["startLine"] == lines[0] && fold["endLine"] == lines[1]),
            "{lines:?}: {folds:?}"
        );
    }
}

#[test]
fn colours_get_swatches_from_the_games_palette() {
    let swatches = |text: &str| {
        let mut client = editing(text);
        let swatches = list(ask(&mut client, "documentColor"));
        let describe = |swatch: &Value| {
            let [red, green, blue] =
                ["red", "green", "blue"].map(|key| (swatch["color"][key].as_f64().unwrap() * 255.0).round() as u8);
            format!("{} {red:02x}{green:02x}{blue:02x}", &text[client.buffer(URI).bytes(&swatch["range"])])
        };
        swatches.iter().map(describe).collect::<Vec<_>>()
    };
    let expected =
        ["green 44891a", "#ff8000 ff8000", "brown a46422", "darkbrown 493c2b", "#00f 0000ff", "orange eb8931"];
    assert_eq!(swatches(SHED), expected);
    assert_eq!(swatches(&format!("text_color #123\ncolor_palette ega\n{SHED}"))[..2], ["#123 112233", "green 00aa00"]);
}

#[test]
fn a_picked_colour_is_written_in_hex() {
    let mut client = editing(SHED);
    let range = client.buffer(URI).range(client.buffer(URI).find("green"));
    let colour = json!({"red": 1.0, "green": 0.2, "blue": 0.0, "alpha": 1.0});
    let params = json!({"textDocument": {"uri": URI}, "range": range, "color": colour});
    assert_eq!(client.request("textDocument/colorPresentation", params)[0]["label"], "#ff3300");
}

#[test]
fn tokens_tell_kinds_of_name_and_cells_apart_in_any_encoding() {
    let text = shed_with("on Crate", "on Solid").replace('*', "箱");
    for (encoding, saved) in [(Encoding::Utf16, Saved::Plain), (Encoding::Utf8, Saved::BomAndCrlf)] {
        let mut client = editing_with(Setup::default().encoding(encoding), &saved.text(&text));
        let tokens = client.tokens(URI);
        let kind = |context| {
            let offset = client.buffer(URI).cursor(context);
            let token = tokens.iter().find(|token| token.bytes.contains(&offset));
            &token.unwrap_or_else(|| panic!("no token at {context:?}")).kind
        };
        assert_eq!(kind("all $0Target"), kind("| $0Crate"));
        assert_ne!(kind("all $0Target"), kind("on $0Solid"));
        assert_eq!(kind("#P$0箱"), kind("#.$0箱"));
        let cells = ["$0#P箱", "#$0P箱", "#P$0箱", "#P箱$0.", "#P箱.$0O"].map(kind);
        assert_eq!(HashSet::from(cells).len(), 5, "{cells:?}");
    }
}
