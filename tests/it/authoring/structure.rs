//! Outline, folding and formatting.

use serde_json::{Value, json};

use super::{Author, ICE, KITCHEN, RECIPES, string};
use crate::support::levels::{BOOK, CAFE, LAKE, lake_with};
use crate::support::{Saved, Setup, list};

#[test]
fn the_outline_nests_keys_under_levels_and_recipes_under_the_book() {
    let cases = [
        (ICE, LAKE, "lake(name difficulty par grid solution)"),
        (KITCHEN, "id: bar\ngrid: [\"a\ntiles:\n", "bar(id grid tiles)"),
        (RECIPES, BOOK, "ingredients recipes(soup slaw)"),
    ];
    let (mut nested, mut flat) = (Author::new(), Author::with(Setup::default()));
    for (name, text, expected) in cases {
        assert_eq!(outline(nested.open(name, text).ask("documentSymbol", json!({}))), expected);
        let flattened = expected.replace('(', " ").replace(')', "");
        assert_eq!(outline(flat.open(name, text).ask("documentSymbol", json!({}))), flattened);
    }
}

#[test]
fn values_of_several_lines_fold() {
    let cases: [(&str, &str, &[&str]); _] = [
        (ICE, LAKE, &["3-11"]),
        (ICE, "grid: |\n  S_\n  _G\n\n# Short.\npar: 2\n", &["0-2"]),
        (KITCHEN, CAFE, &["6-11", "12-21", "24-28"]),
        (RECIPES, BOOK, &["1-17", "2-10", "11-17"]),
    ];
    let mut author = Author::new();
    for (name, text, expected) in cases {
        let folds = list(author.open(name, text).ask("foldingRange", json!({})));
        let lines: Vec<_> = folds.iter().map(|fold| format!("{}-{}", fold["startLine"], fold["endLine"])).collect();
        assert_eq!(lines, expected, "{text}");
    }
}

#[test]
fn formatting_tidies_an_ice_level_and_keeps_its_line_ends() {
    let untidy = lake_with("par: 11\n", "").replace('"', "'").replace("DRDL", "d, r, ↓, left, ") + "par:   11";
    let mut author = Author::new();
    for saved in Saved::ALL {
        let edits = author.open(ICE, &saved.text(&untidy)).formatting();
        author.client.apply_text_edits(&author.uri, &edits);
        assert_eq!(author.text(), saved.text(LAKE), "{saved:?}");
        assert_eq!(author.formatting(), json!([]));
    }
}

#[test]
fn formatting_leaves_other_files_and_broken_levels_alone() {
    let mut author = Author::new();
    for (name, text) in [(KITCHEN, CAFE), (RECIPES, BOOK), (ICE, &lake_with("par: 11", "par:   many"))] {
        assert_eq!(author.open(name, text).formatting(), Value::Null, "{name}");
    }
}

impl Author {
    fn formatting(&mut self) -> Value {
        // The style is fixed, whatever the editor asks for.
        let params = json!({"textDocument": {"uri": self.uri}, "options": {"tabSize": 8, "insertSpaces": false}});
        self.client.request("textDocument/formatting", params)
    }
}

fn outline(symbols: Value) -> String {
    let describe = |mut symbol: Value| match outline(symbol["children"].take()).as_str() {
        "" => string(&symbol["name"]).to_owned(),
        children => format!("{}({children})", string(&symbol["name"])),
    };
    list(symbols).into_iter().map(describe).collect::<Vec<_>>().join(" ")
}
