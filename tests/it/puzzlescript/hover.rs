//! Hover on characters, names, keywords and rules.

use serde_json::Value;

use super::{PUSH, URI, editing, game};
use crate::support::assert_mentions;
use crate::support::levels::{SHED, shed_with};

#[test]
fn a_character_of_a_level_shows_its_objects_layers_and_rules() {
    let mut client = editing(&game(PUSH, &["#P@*O"]));
    assert_mentions(&client.hover(URI, "P$0@"), &["Crate", "Target", "layer", "Player | Crate"]);
    let wall = client.hover(URI, "$0#P@");
    assert_mentions(&wall, &["Wall"]);
    assert!(!wall.contains("Player | Crate"), "no rule mentions a wall: {wall}");
}

#[test]
fn a_name_shows_what_it_stands_for() {
    let mut client = editing(SHED);
    assert_mentions(&client.hover(URI, "| Cr$0ate ]"), &["Crate", "layer"]);
    assert_mentions(&client.hover(URI, "\nSo$0lid\n"), &["Player", "Wall", "Crate"]);
    assert_mentions(&client.hover(URI, "$0@ ="), &["Crate", "Target"]);
}

#[test]
fn a_keyword_is_explained() {
    let mut client = editing(&format!("noaction\n{}", game("late [ Player no Target ] -> again", &["P*O"])));
    let cases = [
        ("$0noaction", "action"),
        ("$0late", "move"),
        ("$0no Target", "absent"),
        ("$0again", "turn"),
        ("$0all Target", "every"),
    ];
    for (context, word) in cases {
        assert_mentions(&client.hover(URI, context), &[word]);
    }
}

#[test]
fn a_rule_shows_what_it_expands_to() {
    assert_mentions(
        &editing(SHED).hover(URI, "-$0>"),
        &["4 ", "up Player", "down Player", "left Player", "right Player"],
    );
    let narrow = editing(&shed_with(PUSH, &format!("horizontal {PUSH}"))).hover(URI, "-$0>").to_lowercase();
    assert!(narrow.contains("left player") && !narrow.contains("up player"), "{narrow}");
}

#[test]
fn hover_works_beside_an_error() {
    assert_mentions(&editing(&shed_with("> Crate ]", "> Cr")).hover(URI, "#P$0*"), &["Crate"]);
}

#[test]
fn prose_has_no_hover() {
    let mut client = editing(SHED);
    for context in ["a cr$0ate.", "the cr$0ate."] {
        assert_eq!(client.request("textDocument/hover", client.at(URI, context)), Value::Null, "{context}");
    }
}

#[test]
fn a_solved_level_tells_its_effort() {
    let mut client = editing(SHED);
    super::final_verdicts(&mut client);
    let shown = super::folder_with(SHED).run(&["show", super::FILE, "--level", "2", "--json"]).json();
    assert_mentions(&client.hover(URI, "#.$0*.#"), &[&format!("effort of {}", shown["effort"])]);
}
