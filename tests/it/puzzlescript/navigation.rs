//! Definition, references and rename.

use serde_json::{Value, json};

use super::{URI, editing};
use crate::support::levels::{SHED, shed_with};
use crate::support::{Client, Saved, assert_mentions};

#[test]
fn a_name_or_a_character_leads_to_its_definition() {
    let mut client = editing(&shed_with("| Crate ]", "| cRATE ]"));
    let cases = [
        ("| cR$0ATE", "«Crate»"),
        ("\n$0Solid\n", "«Solid» = Player or Wall or Crate"),
        ("#P$0*", "«*» = Crate"),
        ("#$0P*", "«P» = Player"),
    ];
    for (context, expected) in cases {
        assert_eq!(places(&mut client, "definition", context), [expected]);
    }
}

#[test]
fn references_cover_every_section_but_no_prose() {
    let expected = [
        "«Crate»",
        "* = «Crate»",
        "@ = «Crate» and Target",
        "Solid = Player or Wall or «Crate»",
        "«Crate» move 41720907",
        "[ > Player | «Crate» ] -> [ > Player | > Crate ]",
        "[ > Player | Crate ] -> [ > Player | > «Crate» ]",
        "all Target on «Crate»",
    ];
    let mut client = editing(SHED);
    assert_eq!(places(&mut client, "references", "on $0Crate"), expected);
    assert_eq!(places(&mut client, "references", "$0O = "), ["«O» = Target", "#P*.«O»#", "#..«O»#"]);
}

#[test]
fn renaming_an_object_finds_it_in_any_letter_case() {
    check_rename(&shed_with("| Crate ]", "| CRATE ]"), "on $0Crate", "Tönnchen", &SHED.replace("Crate", "Tönnchen"));
    check_rename(SHED, "$0Solid =", "SOLID", &SHED.replace("Solid", "SOLID"));
}

#[test]
fn renaming_a_character_redraws_the_levels() {
    check_rename(SHED, "#P$0*", "箱", &SHED.replace('*', "箱"));
}

#[test]
fn a_rename_that_would_break_the_game_is_refused_with_the_reason() {
    let cases = [
        ("on $0Crate", "wall", "wall"),
        ("on $0Crate", "late", "late"),
        ("on $0Crate", "Big Box", "space"),
        ("on $0Crate", "", "name"),
        ("> $0Player", "Hero", "Player"),
        ("= $0Background", "Floor", "Background"),
        ("#P$0*", "o", "`o`"),
        ("#P$0*", "Box", "character"),
        ("#P$0*", "(", "bracket"),
    ];
    let mut client = editing(SHED);
    for (context, name, reason) in cases {
        let reply = rename(&mut client, context, name);
        assert_mentions(reply["error"]["message"].as_str().unwrap_or_else(|| panic!("{name:?}: {reply}")), &[reason]);
    }
}

/// The line of each place in the reply, with the place in «».
fn places(client: &mut Client, method: &str, context: &str) -> Vec<String> {
    let mut params = client.at(URI, context);
    params["context"] = json!({"includeDeclaration": true});
    let reply = client.request(&format!("textDocument/{method}"), params);
    let place = |location: &Value| {
        let (mut text, bytes) = (client.text(URI).to_owned(), client.buffer(URI).bytes(&location["range"]));
        text.insert(bytes.end, '»');
        text.insert(bytes.start, '«');
        text.lines().find(|line| line.contains('«')).unwrap().to_owned()
    };
    reply.as_array().map_or(std::slice::from_ref(&reply), Vec::as_slice).iter().map(place).collect()
}

/// The whole reply.
fn rename(client: &mut Client, context: &str, name: &str) -> Value {
    let mut params = client.at(URI, context);
    params["newName"] = json!(name);
    let id = client.send_request("textDocument/rename", params);
    client.reply(id)
}

#[track_caller]
fn check_rename(before: &str, context: &str, name: &str, after: &str) {
    for saved in Saved::ALL {
        let mut client = editing(&saved.text(before));
        let reply = rename(&mut client, context, name);
        client.apply(reply.get("result").unwrap_or_else(|| panic!("{reply}")));
        assert_eq!(client.text(URI), saved.text(after), "{saved:?}");
        assert_eq!(client.findings(URI), []);
    }
}
