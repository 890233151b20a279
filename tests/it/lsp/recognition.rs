//! Which documents are levels, and silence on the rest.

use serde_json::{Value, json};

use super::URI;
use crate::support::levels::{LAKE, lake_with};
use crate::support::{Client, Folder, Setup, has, position, range, rules};

#[test]
fn a_level_is_known_by_its_name_or_its_game_key() {
    let mut client = Client::start();
    let wrong_par = lake_with("par: 11", "par: 12");
    for name in ["a.ice.yaml", "b.ice.yml", "C.ICE.YAML"] {
        assert_eq!(rules(&client.check(&format!("file:///nowhere/{name}"), &wrong_par)), ["PAR_MISMATCH"], "{name}");
    }
    assert_eq!(rules(&client.check("file:///nowhere/d.yaml", &format!("{wrong_par}game: ice\n"))), ["PAR_MISMATCH"]);
}

#[test]
fn other_yaml_gets_no_word_and_no_answer() {
    let others = [
        ("ci.yml", "on: push\njobs:\n  test:\n    runs-on: linux\n"),
        ("broken.yaml", "shopping: [milk, \"eggs\n"),
        ("layout.yaml", "name: Dashboard\ngrid:\n  - \"a b\"\n  - \"c d\"\n"),
        ("chess.yaml", "game: chess\npar: none\n"),
        ("nested.yaml", "favourite:\n  game: ice\n"),
        ("empty.yaml", ""),
    ];
    let folder = Folder::with(&others);
    let mut client = Setup::default().workspace(&folder).start();
    for (name, text) in others {
        let uri = folder.uri(name);
        client.open(&uri, text);
        client.edit(&uri, text.len()..text.len(), "# edited\n");
        assert_eq!(client.hover_at(&uri, position(0, 1)), Value::Null, "{name}");
        assert_eq!(client.lenses(&uri), [] as [Value; 0], "{name}");
        assert_eq!(client.actions(&uri, &range(0, 0..2), json!({"diagnostics": []})), [] as [Value; 0], "{name}");
        let params = json!({"textDocument": {"uri": uri}, "position": position(0, 0), "range": range(0, 0..2)});
        for method in ["completion", "documentHighlight", "semanticTokens/full", "inlayHint", "foldingRange"] {
            assert_eq!(client.request(&format!("textDocument/{method}"), params.clone()), Value::Null, "{name}");
        }
        assert_eq!(client.request("levelsmith/path", json!({"uri": uri})), Value::Null, "{name}");
        client.close(&uri);
    }
    client.check(URI, LAKE);
    client.finish();
    let about_others: Vec<_> =
        client.received("textDocument/publishDiagnostics").filter(|params| params["uri"] != URI).collect();
    assert_eq!(about_others, [] as [&Value; 0]);
}

#[test]
fn a_file_becomes_a_level_by_its_game_key_and_stays_one_while_half_typed() {
    let uri = "file:///nowhere/lake.yaml";
    let mut client = Client::start();
    client.open(uri, &lake_with("par: 11", "par: 12"));
    client.edit(uri, 0..0, "game: ice\n");
    assert_eq!(rules(&client.findings(uri)), ["PAR_MISMATCH"]);
    client.replace(uri, "game: ice", "game: \"ice");
    assert!(has(&client.findings(uri), "YAML_SYNTAX"));
}
