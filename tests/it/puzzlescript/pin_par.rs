//! Setting par for every level at once, on the command line and in an editor.

use serde_json::{Value, json};

use super::{ENDLESS, FILE, PUSH, SHOVE, URI, editing, final_verdicts, folder_with, game, line_of};
use crate::support::levels::{LAKE, lake_with};
use crate::support::{Client, Folder, Saved, assert_mentions, range};

/// A game whose levels have no par, a wrong one, the right one, and no solution.
fn with_pars(pars: [&str; 3]) -> String {
    let levels = ["P*O#", "P*.O#", "P*..O#"].into_iter().zip(pars).map(|(row, par)| format!("{par}{row}"));
    game(PUSH, &["LEVELS_HERE", "P#*O"]).replace("LEVELS_HERE", &Vec::from_iter(levels).join("\n\n"))
}

fn before() -> String {
    with_pars(["", "(par: 9)\n", "(par: 3)\n"])
}

fn after() -> String {
    with_pars(["(par: 1)\n", "(par: 2)\n", "(par: 3)\n"])
}

#[test]
fn the_flag_writes_each_proven_par_and_counts_the_rest() {
    for saved in Saved::ALL {
        let folder = folder_with(&saved.text(&before()));
        let output = folder.run(&["validate", "--pin-par", "--json", FILE]).exits(0);
        assert_eq!(folder.read(FILE), saved.text(&after()), "{saved:?}");
        assert_eq!(output.json()["counts"]["errors"], 0);
        assert_mentions(
            &output.stderr,
            &["set par for 2 levels; 1 level had it already; left 1 level alone: 1 unsolvable"],
        );
    }
}

#[test]
fn the_flag_says_why_it_left_each_level() {
    let text = game(&format!("{PUSH}\n{SHOVE}"), &["P*?O", ENDLESS, "P@", "P#*O"]);
    let folder = folder_with(&text);
    folder.write("levelsmith.toml", "[puzzlescript.budget]\nnormal = 100\n");
    let output = folder.run(&["validate", "--pin-par", FILE]).exits(2);
    assert_eq!(folder.read(FILE), text);
    assert_mentions(
        &output.stderr,
        &["left 4 levels alone: 1 with errors, 1 unsolvable, 1 with no verdict, 1 won before the first move"],
    );
}

#[test]
fn the_flag_writes_par_into_ice_levels_too() {
    let folder =
        Folder::with(&[("a.ice.yaml", &lake_with("par: 11\n", "")), ("b.ice.yaml", &lake_with("par: 11", "par: 7"))]);
    let output = folder.run(&["validate", "--pin-par", "."]).exits(0);
    assert_eq!([folder.read("a.ice.yaml"), folder.read("b.ice.yaml")], [LAKE; 2]);
    assert_mentions(&output.stderr, &["set par for 2 levels"]);
}

fn action_at(client: &mut Client, needle: &str) -> Option<Value> {
    final_verdicts(client);
    let place = range(line_of(client.text(URI), needle), 0..0);
    let actions = client.actions(URI, &place, json!({"diagnostics": []}));
    actions.into_iter().find(|action| action["title"] == "Set par for every level")
}

#[test]
fn the_code_action_is_offered_in_a_level_until_it_would_change_nothing() {
    let mut client = editing(&before());
    assert_eq!(action_at(&mut client, PUSH), None);
    let action = action_at(&mut client, "P#*O").unwrap();
    client.apply(&action["edit"]);
    assert_eq!(client.text(URI), after());
    client.findings(URI);
    assert_eq!(action_at(&mut client, "P#*O"), None);
}

#[test]
fn a_game_of_one_level_does_not_get_the_code_action() {
    assert_eq!(action_at(&mut editing(&game(PUSH, &["P*O#"])), "P*O#"), None);
}
