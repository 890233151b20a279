//! Quick fixes that change one tile of an ice level.

use serde_json::{Value, json};

use super::Level;
use crate::support::levels::{lake_with, lake_with_shortcut};
use crate::support::{Client, find, string};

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
fn an_unwinnable_level_gets_true_fixes_and_those_that_meet_par_come_first() {
    let lengths = lengths_after_fixes(&unwinnable(), "UNSOLVABLE");
    assert!(lengths.is_sorted_by_key(|length| length.abs_diff(11)), "{lengths:?}");
    let last = *lengths.last().expect("there is a fix");
    assert_ne!(last, lengths[0]);
    assert_eq!(lengths_after_fixes(&unwinnable().replace("par: 11", &format!("par: {last}")), "UNSOLVABLE")[0], last);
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
