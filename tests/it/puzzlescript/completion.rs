//! Completion, which depends on the section.

use serde_json::{Value, json};

use super::{PUSH, URI, editing, final_verdicts};
use crate::support::levels::shed_with;
use crate::support::{Client, assert_none, list};

#[test]
fn each_section_offers_what_fits_there() {
    // The text, what replaces it, some labels that must be on offer, and some that must not.
    let cases = [
        ("title Shed", "title Shed\nno$0", "noaction noundo", "Crate late"),
        ("orange", "or$0", "orange", "Crate noundo"),
        ("* = Crate", "* = $0", "Crate Target", "orange late"),
        ("Crate move", "Crate $0", "move cantmove create", "orange late"),
        ("\nSolid\n", "\nSo$0\n", "Solid", "orange late"),
        (PUSH, "$0", "late rigid horizontal startloop", "orange noundo"),
        (PUSH, "[ > Player | $0", "Crate Solid no moving", "orange late checkpoint"),
        (PUSH, "[ Player ] -> [ Player ] $0", "again cancel win", "orange Crate"),
        ("all Target on Crate", "$0", "all some no", "orange late"),
        ("on Crate", "on $0", "Crate Solid", "orange late"),
        ("#P*.O#", "#P$0", "* @ #", "Crate Solid"),
        ("(Push a crate.)", "(Push a $0)", "", "Crate late"),
        ("the crate.", "the $0", "", "Crate *"),
    ];
    let mut client = editing("");
    assert_none(cases.into_iter().filter_map(|(old, new, wanted, unwanted)| {
        let items = complete(&mut client, &shed_with(old, new));
        // A character of a level is followed by what it stands for.
        let labels: Vec<_> =
            items.iter().map(|item| item["label"].as_str().unwrap().split(' ').next().unwrap()).collect();
        let is_right = wanted.split_whitespace().all(|label| labels.contains(&label))
            && !unwanted.split_whitespace().any(|label| labels.contains(&label));
        (!is_right).then(|| format!("at {new:?}: {labels:?}"))
    }));
}

#[test]
fn a_choice_replaces_the_half_typed_word() {
    let mut client = editing("");
    let items = complete(&mut client, &shed_with("| Crate ]", "|cr$0]"));
    let item = items.iter().find(|item| item["label"] == "Crate").expect("the object is on offer");
    client.apply_text_edits(URI, &json!([item["textEdit"]]));
    assert_eq!(client.text(URI), shed_with("| Crate ]", "|Crate]"));
}

#[test]
fn an_empty_file_offers_a_game_that_can_be_won() {
    let mut client = editing("");
    let template = complete(&mut client, "$0").remove(0);
    client.apply_text_edits(URI, &json!([template["textEdit"]]));
    assert!(final_verdicts(&mut client)[0].starts_with('✓'));
    assert_eq!(client.findings(URI), []);
}

/// Replaces the text, and asks at its `$0`.
fn complete(client: &mut Client, marked: &str) -> Vec<Value> {
    client.edit(URI, 0..client.text(URI).len(), &marked.replace("$0", ""));
    let position = client.buffer(URI).position(marked.find("$0").unwrap());
    let mut reply =
        client.request("textDocument/completion", json!({"textDocument": {"uri": URI}, "position": position}));
    list(if reply.is_object() { reply["items"].take() } else { reply })
}
