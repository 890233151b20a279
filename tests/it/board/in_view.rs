//! The level in view, and commands that must land on the level that they were given for.

use serde_json::{Value, json};

use super::{Panel, SOKOBAN};
use crate::support::levels::shed_with_levels;
use crate::support::{Client, EditHabit, Setup, assert_mentions, string};

const LEVELS: &str = "P*O\n\nmessage Two\n\nP.*O\n\nP..*O";
const WITH_PARS: &str = "(par: 1)\nP*O\n\nmessage Two\n\n(par: 2)\nP.*O\n\n(par: 3)\nP..*O";
const URI: &str = "file:///levels/three.puzzlescript";

fn watching_level_3() -> Panel {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with_levels(LEVELS)));
    panel.focus(panel.client.at(&panel.uri, "P.$0.*O"));
    panel
}

fn messages(client: &Client) -> Vec<&str> {
    client.received("window/showMessage").map(|message| string(&message["message"])).collect()
}

fn set_par(client: &mut Client, argument: Value) -> i64 {
    client.send_request("workspace/executeCommand", json!({"command": "levelsmith.setPar", "arguments": [argument]}))
}

/// Sets the par of each level, with all three commands sent before any edit is read.
fn burst(mut client: Client, habit: EditHabit) -> Client {
    client.check(URI, &shed_with_levels(LEVELS));
    client.edit_habit = habit;
    let ids = ["$0P*O", "$0P.*O", "$0P..*O"].map(|place| {
        let position = client.at(URI, place)["position"].take();
        set_par(&mut client, json!({"uri": URI, "position": position}))
    });
    for id in ids {
        client.result(id);
    }
    client
}

#[test]
fn the_level_stays_in_view_while_the_cursor_is_in_no_level() {
    let mut panel = watching_level_3();
    for place in ["[ > Pla$0yer", "# = $0Wall", "message $0Two"] {
        panel.focus(panel.client.at(&panel.uri, place));
        assert_eq!(panel.level_in_view(), 3, "{place}");
    }
    panel.focus(json!({"level": 9}));
    assert_eq!(panel.level_in_view(), 3);
    panel.focus(json!({"level": 2}));
    assert_eq!(panel.level_in_view(), 2);
    assert_eq!(panel.client.received("levelsmith/changed").last().unwrap()["inView"], 2);
}

#[test]
fn the_level_stays_in_view_through_edits_even_if_its_number_changes() {
    let mut panel = watching_level_3();
    let edits = [
        ("[ > Player", "([ > Player", None),
        ("([ > Player", "right [ > Player", Some(3)),
        ("P*O", "P*O.", Some(3)),
        ("message Two", "O*P", Some(4)),
        ("P..*O", "P..*O\n\nP..*O", Some(4)),
        ("P*O.\n\nO*P\n\n", "", Some(2)),
    ];
    for (old, new, level) in edits {
        panel.replace(old, new);
        assert_eq!(panel.ask("board", json!({"inView": true}))["level"], json!(level), "{new}");
    }
}

#[test]
fn a_command_for_the_level_in_view_acts_on_it_and_names_it() {
    let mut panel = watching_level_3();
    let mut in_rules = panel.client.at(&panel.uri, "[ > Pla$0yer");
    in_rules["uri"] = json!(panel.uri);
    for argument in [in_rules, json!({"uri": panel.uri, "inView": true})] {
        let id = set_par(&mut panel.client, argument);
        panel.client.result(id);
    }
    assert_eq!(panel.text(), shed_with_levels(&LEVELS.replace("P..*O", "(par: 3)\nP..*O")));
    panel.client.finish();
    assert_eq!(messages(&panel.client), ["Level 3: That is up to date already."]);
}

#[test]
fn each_command_of_a_burst_lands_on_its_level_in_any_client() {
    let unversioned = || Setup::default().capabilities(json!({"workspace": {"applyEdit": true}})).start();
    for start in [Client::start, unversioned] {
        for habit in [EditHabit::ReportsAtOnce, EditHabit::ReportsLate, EditHabit::TypesFirst] {
            let client = burst(start(), habit);
            assert_eq!(client.text(URI).trim_start(), shed_with_levels(WITH_PARS), "{habit:?}");
        }
    }
}

#[test]
fn the_rest_of_a_burst_is_refused_if_the_client_never_reports_its_edit() {
    let mut client = burst(Client::start(), EditHabit::NeverReports);
    client.finish();
    assert_eq!(client.received("workspace/applyEdit").count(), 1);
    assert_eq!(messages(&client).len(), 2);
    assert_mentions(messages(&client)[0], &["Nothing was written"]);
}
