//! The Suggest… lens, in a client that has no code of its own.

use serde_json::{Value, json};

use super::{Level, ONE_WALL, ONTO_TARGET, lake};
use crate::support::levels::{LAKE, SHED};
use crate::support::{Client, Folder, Setup, Severity, assert_mentions, column, position, string};

const URI: &str = "file:///nowhere/lake.ice.yaml";

fn editing(text: &str, choices: &[&'static str]) -> Client {
    let mut client = Client::start();
    client.check(URI, text);
    client.choices.extend(choices);
    client
}

/// The names of the scripts in the first dialogue.
fn offered(client: &Client) -> Vec<&str> {
    let question = client.received("window/showMessageRequest").next().expect("a dialogue was shown");
    column(&question["actions"], "title").into_iter().map(|title| title.split(':').next().unwrap()).collect()
}

/// Starts a search that would take ten minutes, and waits until it has solved something.
fn start_long_search(client: &mut Client) -> (i64, Value) {
    let argument = json!({"uri": URI, "script": "inspire", "seconds": 600});
    let id = client
        .send_request("workspace/executeCommand", json!({"command": "levelsmith.suggest", "arguments": [argument]}));
    let begin = client.await_progress("begin");
    assert_eq!(begin["value"]["cancellable"], true);
    let has_solved = |report: &Value| {
        let message = string(&report["value"]["message"]);
        message.contains(" solved") && !message.contains(" 0 solved")
    };
    client.wait_for("a count of solved candidates", |client| client.progress("report").any(has_solved).then_some(()));
    (id, begin["token"].clone())
}

#[test]
fn a_preset_and_a_result_are_chosen_and_applied_as_one_edit() {
    let mut client = editing(LAKE, &["polish", "2."]);
    let text = client.text_after(URI, |client| client.click(URI, "Suggest…"));
    let suited = ["repair", "polish", "harder", "simplify", "tighten", "shuffle", "inspire"];
    assert_eq!(offered(&client), [&suited[..], &["(mend does not suit", "(backward does not suit"]].concat());
    assert_eq!(client.received("workspace/applyEdit").count(), 1);
    let second = &lake().transform("--preset polish").some()[1];
    assert_eq!(Level::ice(&text).rows, second.rows);
    assert_mentions(&text, &[&format!("par: {}\n", second.length)]);
    assert!(client.findings(URI).iter().all(|finding| finding.severity != Severity::Error));
    let question = client.received("window/showMessageRequest").next_back().unwrap();
    assert_mentions(string(&question["message"]), &["solved", "exhausted"]);
    assert_mentions(
        column(&question["actions"], "title")[1],
        &[&format!("{} moves", second.length), "effort", "Move the start at (1,1)"],
    );
}

#[test]
fn dismissing_either_question_changes_nothing() {
    for choices in [&[][..], &["polish"]] {
        let mut client = editing(LAKE, choices);
        client.click(URI, "Suggest…");
        assert_eq!(client.received("window/showMessageRequest").count(), choices.len() + 1);
        assert_eq!(client.text(URI), LAKE);
    }
}

#[test]
fn own_rules_come_first_and_are_read_from_their_unsaved_buffer() {
    let folder = Folder::with(&[("shed.puzzlescript", SHED), ("shed.transform", "[Player] -> []")]);
    let (mut client, game) = (Setup::default().workspace(&folder).start(), folder.uri("shed.puzzlescript"));
    client.check(&game, SHED);
    client.check(&folder.uri("shed.transform"), ONTO_TARGET);
    client.choices.extend(["own", "1."]);
    let command = json!({"command": "levelsmith.suggest", "arguments": [{"uri": game, "level": 2}]});
    let text = client.text_after(&game, |client| client.run(&command));
    assert_eq!(offered(&client)[0], "own");
    assert_mentions(&text, &["(solution: RR)\n######\n#P*.O#", "#..##\n#.*.#"]);
    folder.write("shed.puzzlescript", text);
    folder.run(&["validate", "--deny-warnings", "shed.puzzlescript"]).exits(0);
}

#[test]
fn a_selection_is_the_region() {
    let mut client = editing(&format!("{LAKE}transform: {ONE_WALL:?}\n"), &["own", "1."]);
    // The cells (2, 2) to (3, 3).
    let selection = json!({"start": position(6, 7), "end": position(7, 9)});
    let actions = client.actions(URI, &selection, json!({"diagnostics": []}));
    let action = actions.iter().find(|action| string(&action["title"]).starts_with("Suggest")).expect("it is offered");
    let text = client.text_after(URI, |client| client.run(&action["command"]));
    let question = client.received("window/showMessageRequest").next_back().unwrap();
    assert_mentions(string(&question["message"]), &["4 distinct"]);
    let (before, mut added) = (lake().cells_of('#'), Level::ice(&text).cells_of('#'));
    added.retain(|wall| !before.contains(wall));
    assert!(matches!(added[..], [(2..=3, 2..=3)]), "{added:?}");
}

#[test]
fn the_user_is_told_why_there_is_nothing_to_choose_from() {
    for (rules, reason) in [("[Player] -> []", "nothing"), ("[Crate] -> []", "Crate")] {
        let mut client = editing(&format!("{LAKE}transform: {rules:?}\n"), &["own"]);
        client.click(URI, "Suggest…");
        let told = client.wait_for("a message", |client| client.received("window/showMessage").next().cloned());
        assert_mentions(string(&told["message"]), &[reason]);
    }
}

#[test]
fn cancelling_the_progress_offers_the_best_so_far() {
    let mut client = editing(LAKE, &["1."]);
    let (id, token) = start_long_search(&mut client);
    client.notify("window/workDoneProgress/cancel", json!({"token": token}));
    client.result(id);
    assert_ne!(client.text(URI), LAKE);
    client.await_progress("end");
}

#[test]
fn a_result_is_not_applied_to_a_text_that_has_changed() {
    let mut client = editing(LAKE, &["1."]);
    let (id, token) = start_long_search(&mut client);
    client.replace(URI, "name: Lake", "# A note.\nname: Lake");
    // The server answers while it searches.
    assert_eq!(client.findings(URI), []);
    client.notify("window/workDoneProgress/cancel", json!({"token": token}));
    client.result(id);
    let told = client.wait_for("a message", |client| client.received("window/showMessage").next().cloned());
    assert_mentions(string(&told["message"]), &["changed"]);
    assert_eq!(client.received("workspace/applyEdit").count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn cancelling_the_command_stops_the_search() {
    let mut client = editing(LAKE, &[]);
    let (id, _) = start_long_search(&mut client);
    client.notify("$/cancelRequest", json!({"id": id}));
    assert_eq!(client.reply(id)["error"]["code"], -32800);
    client.await_progress("end");
    crate::support::cpu::await_idle(client.connection.pid());
    assert_eq!(client.received("window/showMessageRequest").count(), 0);
}
