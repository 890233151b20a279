//! Writing transform rules, in a file of their own and under an ice level's `transform` key.

use serde_json::json;

use super::ONE_WALL;
use crate::support::levels::{LAKE, SHED};
use crate::support::{
    Client, Folder, Setup, Severity, assert_mentions, assert_none, find, has, list, position, rules, string,
};

/// An editor with rules for an ice level open, and their URI. The folder must outlive the editor.
fn beside_lake(text: &str) -> (Client, String, Folder) {
    let folder = Folder::with(&[("lake.ice.yaml", LAKE)]);
    let (mut client, uri) = (Setup::default().workspace(&folder).start(), folder.uri("lake.transform"));
    client.open(&uri, text);
    (client, uri, folder)
}

/// The same rules in each place where they can stand.
fn everywhere(text: &str) -> [(Client, String, Folder); 3] {
    let inside = |value: String| {
        let (mut client, folder) = (Client::start(), Folder::with(&[]));
        let uri = folder.uri("lake.ice.yaml");
        client.open(&uri, &format!("{LAKE}transform: {value}\n"));
        (client, uri, folder)
    };
    [beside_lake(text), inside(format!("|\n  (two lines)\n  {text}")), inside(format!("\"{text}\""))]
}

#[test]
fn each_mistake_is_underlined_and_named() {
    let cases = [
        ("choose 1 [Ice] -> [Wal]", "TRANSFORM_NAME", "Wal"),
        ("choose many [Ice] -> [Wall]", "TRANSFORM_SYNTAX", "many"),
        ("option 30 [Ice] -> [Wall]", "TRANSFORM_SYNTAX", "30"),
        ("or [Ice] -> [Wall]", "TRANSFORM_SYNTAX", "or"),
        ("[ > Rock ] -> [ ]", "TRANSFORM_SYNTAX", ">"),
        ("[Rock | Ice] -> [Wall]", "TRANSFORM_SYNTAX", "[Wall]"),
        ("choose 10001 [Ice] -> [Wall]", "TRANSFORM_LIMIT", "10001"),
        ("choose 1 [] -> [Wall]", "PLAYER_OVERWRITTEN", "Wall"),
    ];
    for (mut client, uri, _folder) in everywhere(ONE_WALL) {
        assert_eq!(client.findings(&uri), []);
        assert_none(cases.iter().filter_map(|&(text, rule, place)| {
            client.replace(&uri, ONE_WALL, text);
            let findings = client.findings(&uri);
            let is_right = rules(&findings) == [rule] && client.underlined(&uri, &findings[0]) == place;
            client.replace(&uri, text, ONE_WALL);
            (!is_right).then(|| format!("{text}: {findings:?}"))
        }));
    }
}

#[test]
fn a_misspelt_name_has_a_fix() {
    for (mut client, uri, _folder) in everywhere("choose 1 [Ice] -> [Wal]") {
        client.fix(&uri, "TRANSFORM_NAME");
        assert!(client.text(&uri).contains(ONE_WALL));
        assert_eq!(client.findings(&uri), []);
    }
}

#[test]
fn findings_follow_edits_to_the_level_file() {
    let folder = Folder::with(&[("shed.puzzlescript", SHED)]);
    let (game, uri) = (folder.uri("shed.puzzlescript"), folder.uri("shed.transform"));
    let mut client = Setup::default().workspace(&folder).start();
    assert_eq!(rules(&client.check(&uri, "choose 1 [Barrel] -> []")), ["TRANSFORM_NAME"]);
    client.open(&game, SHED);
    client.replace(&game, "Solid =", "Barrel = Crate\nSolid =");
    client.findings_when(&uri, <[_]>::is_empty);
    client.close(&game);
    client.findings_when(&uri, |findings| has(findings, "TRANSFORM_NAME"));
    folder.write("shed.puzzlescript", SHED.replace("Crate", "Barrel"));
    client.findings_when(&uri, <[_]>::is_empty);
}

#[test]
fn without_a_level_file_only_the_syntax_is_checked() {
    let (mut client, uri) = (Client::start(), "file:///nowhere/loose.transform");
    let findings = client.check(uri, "choose 1 [Anything] -> []");
    assert_eq!((rules(&findings), findings[0].severity), (vec!["NO_LEVEL_FILE"], Severity::Hint));
    client.replace(uri, "1", "one");
    assert_eq!(find(&client.findings(uri), "TRANSFORM_SYNTAX").severity, Severity::Error);
}

#[test]
fn completion_offers_objects_in_a_bracket_and_keywords_outside() {
    for (mut client, uri, _folder) in everywhere("Soft = Dirt or Coals choose 1 [Ice] -> [Wa]") {
        let mut offered = |context| list(client.request("textDocument/completion", client.at(&uri, context)));
        let (inside, outside) = (offered("[Wa$0]"), offered("[Wa]$0"));
        let has_label = |items: &[serde_json::Value], label: &str| items.iter().any(|item| item["label"] == label);
        for label in ["Wall", "Warp1", "Obstacle", "Placeholder", "Soft"] {
            assert!(has_label(&inside, label), "{label} in {uri}");
        }
        assert!(
            has_label(&outside, "choose") && !has_label(&inside, "choose") && !has_label(&outside, "Wall"),
            "{uri}"
        );
        let wall = inside.iter().find(|item| item["label"] == "Wall").unwrap();
        client.apply_text_edits(&uri, &json!([wall["textEdit"]]));
        assert!(client.text(&uri).contains(ONE_WALL));
    }
}

#[test]
fn hover_explains_keywords_and_objects() {
    for (mut client, uri, _folder) in
        everywhere("Soft = Dirt or Coals choose 2 option 0.5 [Soft | No Obstacle] -> [ | Lava]")
    {
        assert_mentions(&client.hover(&uri, "cho$0ose"), &["N times"]);
        assert_mentions(&client.hover(&uri, "opt$0ion"), &["probability"]);
        assert_mentions(&client.hover(&uri, "[So$0ft"), &["Dirt or Coals"]);
        assert_mentions(&client.hover(&uri, "Obs$0tacle"), &["collides"]);
    }
}

#[test]
fn keywords_numbers_and_objects_are_coloured_apart() {
    for (mut client, uri, _folder) in everywhere("choose 27 [Ice] -> [Wall]") {
        let tokens = client.tokens(&uri);
        let kind = |word| {
            tokens.iter().find(|token| &client.text(&uri)[token.bytes.clone()] == word).map(|token| &*token.kind)
        };
        assert_eq!(["choose", "27", "Wall"].map(kind), ["keyword", "number", "type"].map(Some));
    }
}

#[test]
fn validate_checks_rules_against_the_level_beside_them() {
    let folder = Folder::with(&[("lake.ice.yaml", LAKE), ("lake.transform", "choose 1 [Crate] -> []\n")]);
    for path in [".", "lake.transform"] {
        let findings = folder.run(&["validate", "--json", path]).exits(2).findings();
        let places: Vec<_> =
            findings.iter().map(|finding| (string(&finding["file"]), string(&finding["rule"]))).collect();
        assert_eq!(places, [("lake.transform", "TRANSFORM_NAME")]);
    }
}

#[test]
fn renaming_an_object_renames_it_in_the_rules_beside_its_game() {
    let rules = "(a Crate) choose 1 [crate | No Obstacle] -> [ | CRATE]\nBig = Crate or Wall";
    let folder = Folder::with(&[("shed.pz", SHED), ("shed.transform", rules)]);
    let (mut client, game) = (Setup::default().workspace(&folder).start(), folder.uri("shed.pz"));
    client.check(&game, SHED);
    let line = SHED.lines().position(|line| line == "Crate").unwrap();
    let rename = |name| json!({"textDocument": {"uri": game}, "position": position(line, 0), "newName": name});
    for taken in ["big", "choose"] {
        assert_mentions(&client.refusal("textDocument/rename", rename(taken)), &["shed.transform"]);
    }
    let edit = client.request("textDocument/rename", rename("Box"));
    client.apply_in(&folder, &edit);
    assert_eq!(
        client.text(&folder.uri("shed.transform")),
        "(a Crate) choose 1 [Box | No Obstacle] -> [ | Box]\nBig = Box or Wall"
    );
}
