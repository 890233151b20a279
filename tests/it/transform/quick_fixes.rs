//! Quick fixes that change a level's cells.

use serde_json::{Value, json};

use super::Level;
use crate::support::levels::{ECHO, lake_with, lake_with_shortcut, replaced, shed_with_levels};
use crate::support::{Client, Folder, assert_mentions, find, has, string};

const URI: &str = "file:///nowhere/lake.ice.yaml";

const INVOKED: u8 = 1;
const AUTOMATIC: u8 = 2;

/// The lake with both ways to its goal shut.
fn unwinnable() -> String {
    lake_with("#S     ~ #", "#S    ~~ #").replace("#       ##", "#      ###")
}

fn one_tile_fixes(client: &mut Client, text: &str, rule: &str, trigger: u8) -> Vec<Value> {
    let findings = client.check(URI, text);
    let finding = find(&findings, rule);
    let mut actions =
        client.actions(URI, &finding.range, json!({"diagnostics": [finding.raw], "triggerKind": trigger}));
    actions.retain(|action| string(&action["title"]).contains("solvable in"));
    actions
}

/// Applies each fix by itself, checks what its title says, and returns the new lengths.
fn lengths_after_fixes(text: &str, rule: &str) -> Vec<usize> {
    let (mut client, before) = (Client::start(), Level::ice(text));
    let fixes = one_tile_fixes(&mut client, text, rule, INVOKED);
    let length = |fix: &Value| {
        client.edit(URI, 0..client.text(URI).len(), text);
        client.apply_text_edits(URI, &fix["edit"]["documentChanges"][0]["edits"]);
        let after = Level::ice(client.text(URI));
        let changed: Vec<_> = before.cells().zip(after.cells()).filter(|(old, new)| old != new).collect();
        let [(((x, y), _), _)] = changed[..] else { panic!("{fix} changes {changed:?}") };
        let (length, title) = (after.shortest().expect("the fix makes it winnable"), string(&fix["title"]));
        assert!(title.replace(", ", ",").contains(&format!("({x},{y})")), "{title}");
        assert!(title.ends_with(&format!("solvable in {length}")), "{title}");
        length
    };
    fixes.iter().map(length).collect()
}

#[test]
fn an_unwinnable_level_gets_true_fixes_and_the_one_that_meets_par_comes_first() {
    let lengths = lengths_after_fixes(&unwinnable(), "UNSOLVABLE");
    assert!(lengths[0] == 11 && lengths.len() > 1, "{lengths:?}");
}

#[test]
fn a_shortcut_gets_fixes_that_restore_par() {
    let lengths = lengths_after_fixes(&lake_with_shortcut(), "PAR_MISMATCH");
    assert!(!lengths.is_empty() && lengths.iter().all(|&length| length == 11), "{lengths:?}");
}

#[test]
fn a_blocked_start_is_opened() {
    let boxed_in = "grid:\n  - \"S#  G\"\n  - \"#    \"\n  - \"     \"\n  - \"     \"\n  - \"     \"\n";
    assert!(!lengths_after_fixes(boxed_in, "START_BLOCKED").is_empty());
}

#[test]
fn nothing_is_searched_when_the_editor_asks_by_itself() {
    for (text, rule) in [(unwinnable(), "UNSOLVABLE"), (lake_with_shortcut(), "PAR_MISMATCH")] {
        assert_eq!(one_tile_fixes(&mut Client::start(), &text, rule, AUTOMATIC), [] as [Value; 0]);
    }
}

/// The titles of the quick fixes of a finding, and the findings that are left after the first.
fn after_first_fix(uri: &str, text: &str, rule: &str) -> (Vec<String>, Vec<String>) {
    let mut client = Client::start();
    client.check(uri, text);
    let findings = client.findings_when(uri, |findings| has(findings, rule));
    let finding = find(&findings, rule);
    let mut actions =
        client.actions(uri, &finding.range, json!({"diagnostics": [finding.raw], "triggerKind": INVOKED}));
    actions.retain(|action| action["diagnostics"][0]["code"] == rule);
    client.apply(&actions[0]["edit"]);
    let name = uri.rsplit('/').next().unwrap();
    let left = Folder::with(&[(name, client.text(uri))]).run(&["validate", "--json", name]).findings();
    let left = left.iter().map(|finding| string(&finding["rule"]).to_owned());
    (actions.iter().map(|action| string(&action["title"]).to_owned()).collect(), left.collect())
}

#[test]
fn a_design_warning_gets_a_fix_that_brings_nothing_else() {
    let (titles, left) = after_first_fix(URI, &lake_with("#S     ~ #", "#S     ~P#"), "MECHANIC_UNUSED");
    assert_mentions(&titles[0], &["the rock at (8,1)", "clears MECHANIC_UNUSED"]);
    assert_eq!(left, [""; 0]);
}

#[test]
fn a_broken_intent_gets_a_wall() {
    let text = replaced(ECHO, "(par: 7)", "(needs: Pit)\n(par: 7)");
    let (titles, left) = after_first_fix("file:///nowhere/echo.pz", &text, "INTENT_BROKEN");
    assert_mentions(&titles[0], &["Add a wall at (", "): every win now uses `Pit`"]);
    assert!(left.iter().all(|rule| rule != "INTENT_BROKEN"), "{left:?}");
}

#[test]
fn an_unsolvable_puzzlescript_level_is_made_winnable() {
    let (titles, left) =
        after_first_fix("file:///nowhere/a.pz", &shed_with_levels("#######\n#P*#.O#\n#######"), "UNSOLVABLE");
    assert_eq!((titles[0].as_str(), left), ("Remove the wall at (3,1): solvable in 3", Vec::new()));
}

#[test]
fn a_longer_search_is_offered_even_when_the_editor_asks_by_itself() {
    let mut client = Client::start();
    let findings = client.check(URI, &unwinnable());
    let actions =
        client.actions(URI, &find(&findings, "UNSOLVABLE").range, json!({"diagnostics": [], "triggerKind": AUTOMATIC}));
    let mend = actions.iter().find(|action| action["title"] == "Mend UNSOLVABLE…").expect("it is offered");
    client.choices.extend(["1."]);
    let text = client.text_after(URI, |client| client.run(&mend["command"]));
    assert!(Level::ice(&text).shortest().is_some());
}
