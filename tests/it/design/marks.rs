//! The marks beside rules, their hovers, and the challenge in the text.

use serde_json::json;

use super::{ROUND_THE_PIT, URI, analysed_board, echo_with, editing, eventually};
use crate::support::levels::{ECHO, replaced};
use crate::support::{Client, assert_mentions, find, has, list, position};

/// The marks, each after the number of its line, once there are some for a level.
#[track_caller]
fn marks(client: &mut Client, level: usize) -> Vec<String> {
    eventually(client, "marks", |client| {
        let range = json!({"start": position(0, 0), "end": position(200, 0)});
        let hints =
            list(client.request("textDocument/inlayHint", json!({"textDocument": {"uri": URI}, "range": range})));
        let mark = |hint: &serde_json::Value| {
            assert_mentions(hint["tooltip"]["value"].as_str().unwrap(), &["This rule", "If it is deleted"]);
            let word = hint["label"].as_str().unwrap().strip_prefix(&format!("level {level}: "))?;
            Some(format!("{} {word}", hint["position"]["line"].as_u64().unwrap() + 1))
        };
        hints.iter().map(mark).collect::<Option<Vec<_>>>().filter(|marks| !marks.is_empty())
    })
}

fn move_cursor(client: &mut Client, context: &str) {
    client.notify("levelsmith/focus", json!({"uri": URI, "position": client.at(URI, context)["position"]}));
}

#[test]
fn the_marks_follow_the_level_that_the_cursor_was_last_in() {
    let mut client = editing(URI, ECHO);
    assert_eq!(marks(&mut client, 1)[..4], ["73 needed", "75 never", "77 never", "79 needed"]);
    move_cursor(&mut client, "#P.*$0.~..E#");
    move_cursor(&mut client, "late $0[");
    assert_eq!(marks(&mut client, 4)[..4], ["73 optional", "75 never", "77 never", "79 optional"]);
    let on_the_rule = json!({"uri": URI, "position": client.at(URI, "late $0[")["position"]});
    assert_eq!(client.request("levelsmith/board", on_the_rule)["level"], 4);
    client.replace(URI, "late [ Crate Pit ] -> [ ]", "late [ Crate Pit ] -> [ ]\nlate [ Player Exit ] -> win");
    assert_eq!(marks(&mut client, 4)[3..5], ["79 optional", "80 needed"]);
}

#[test]
fn a_level_that_cannot_be_won_needs_nothing() {
    let mut client = editing(URI, &replaced(ECHO, "#P*~.E#", "#P*~#E#"));
    assert_eq!(marks(&mut client, 1)[0], "73 fires");
}

#[test]
fn the_hover_of_a_rule_or_a_mechanic_covers_all_levels_and_gives_the_route() {
    let mut client = editing(URI, &echo_with(""));
    move_cursor(&mut client, "#P.*$0.~..E#");
    for context in ["late $0[", "late [ Cra$0te", "mechanic: pi$0ts"] {
        let hover = eventually(&mut client, "all levels", |client| {
            Some(client.hover(URI, context)).filter(|hover| hover.contains("needed") && !hover.contains("not yet"))
        });
        let phrases = ["needed in levels 1 and 3", "optional in level 4", "never fires in level 2", ROUND_THE_PIT];
        assert_mentions(&hover, &phrases);
        assert_mentions(&hover, &["goes from 7 moves to 11 moves"]);
    }
}

#[test]
fn the_challenge_is_in_the_lens_and_in_a_tiles_hover() {
    let mut client = editing(URI, ECHO);
    analysed_board(&mut client, URI, 1);
    assert_mentions(
        client.lenses(URI)[0]["data"]["tooltip"].as_str().unwrap(),
        &["Challenge 0.6 of 10", "0 of 4 moves"],
    );
    assert_mentions(&client.hover(URI, "#$0P*~"), &["Challenge 0.6 of 10"]);
}

#[test]
fn a_hint_about_an_unfired_rule_stays_on_show_until_it_is_checked_again() {
    let mut client = editing(URI, ECHO);
    client.findings_when(URI, |findings| has(findings, "RULE_NEVER_FIRES"));
    let seen = client.publishes(URI).count();
    client.replace(URI, "#P*~.E#", "#P*~E.#");
    assert_mentions(&find(&client.findings(URI), "RULE_NEVER_FIRES").message, &["fires this rule"]);
    client.findings_when(URI, |findings| findings.iter().all(|finding| !finding.message.contains("rechecking")));
    assert!(client.publishes(URI).skip(seen).all(|publish| publish.to_string().contains("RULE_NEVER_FIRES")));
}
