//! What a level says that it needs and avoids: the check, completion, rename and the action that writes it.

use serde_json::{Value, json};

use super::{FILE, LEDGE, ROUND_THE_PIT, URI, echo_with, editing, eventually};
use crate::support::levels::{ECHO, SLOW, replaced};
use crate::support::{Client, Folder, Output, Saved, assert_mentions, find, has, list};

const ICE_URI: &str = "file:///nowhere/ledge.ice.yaml";

fn validate(name: &str, text: &str) -> Output {
    Folder::with(&[(name, text)]).run(&["validate", "--json", name])
}

fn intent_findings(output: &Output) -> Vec<Value> {
    output.findings().into_iter().filter(|finding| finding["rule"].as_str().unwrap().starts_with("INTENT")).collect()
}

#[test]
fn a_broken_intent_fails_and_gives_the_route() {
    for saved in Saved::ALL {
        let findings = intent_findings(&validate(FILE, &saved.text(&echo_with("( Needs :PITS,crate )\n"))).exits(1));
        let details: Vec<_> = findings.iter().map(|finding| &finding["detail"]).collect();
        let broken = |name| json!({"moves": ROUND_THE_PIT, "needs": name});
        assert_eq!(details, [&broken("PITS"), &broken("crate")], "{saved:?}");
        assert_mentions(findings[0]["message"].as_str().unwrap(), &[ROUND_THE_PIT]);
    }
}

#[test]
fn closing_the_shortcut_clears_the_error_as_it_is_typed() {
    let mut client = editing(URI, &echo_with("(needs: pits)\n"));
    let findings = client.findings_when(URI, |findings| has(findings, "INTENT_BROKEN"));
    assert_eq!(client.underlined(URI, find(&findings, "INTENT_BROKEN")), "pits");
    client.replace(URI, "#........#", "#...#....#");
    client.findings_when(URI, |findings| !has(findings, "INTENT_BROKEN"));
}

#[test]
fn only_a_shortest_solution_breaks_avoids() {
    let findings = intent_findings(&validate(FILE, &echo_with("(avoids: doors, pits)\n")).exits(1));
    assert_eq!(
        Vec::from_iter(findings.iter().map(|finding| &finding["detail"])),
        [&json!({"moves": "RRRRRRR", "avoids": "pits"})]
    );
    let pit_is_the_long_way = "#P.......E#\n#.#######.#\n#..*.~....#\n###########";
    let text =
        replaced(&echo_with("(avoids: pits)\n"), "#P.*.~..E#\n#.######.#\n#........#\n##########", pit_is_the_long_way);
    let text = replaced(&text, "(par: 7)\n(solution: RRRRRRR)\n", "#");
    assert_eq!(intent_findings(&validate(FILE, &text).exits(0)), [] as [Value; 0]);
}

#[test]
fn a_mechanic_ends_at_a_blank_line_or_the_next_one() {
    let is_needed = |rules_edit: &dyn Fn(&str) -> String| {
        let text = rules_edit(&replaced(ECHO, "(par: 6)", "(needs: it)\n(par: 6)"));
        intent_findings(&validate(FILE, &text)).is_empty()
    };
    // Level 2 needs the second rule, and not the first.
    let named = |text: &str| replaced(text, "(push)", "(mechanic: it)");
    assert!(is_needed(&named));
    assert!(!is_needed(&|text| replaced(&named(text), "(shout", "\n(shout")));
    assert!(!is_needed(&|text| replaced(&named(text), "(shout", "(mechanic: other)\n(shout")));
    assert!(!is_needed(&|text| replaced(text, "> Crate ]\n", "> Crate ] (mechanic: it)\n")));
    assert!(is_needed(&|text| replaced(&named(text), "(shout", "\n(mechanic: IT)\n(shout")));
}

#[test]
fn a_note_that_only_looks_like_intent_is_never_an_error() {
    for (note, findings) in
        [("needs: more work", 0), ("needs: crate, and a better ending", 0), ("avoids: frustration", 1), ("needs:", 0)]
    {
        let folder = Folder::with(&[(FILE, &replaced(ECHO, "(par: 7)", &format!("({note})\n(par: 7)")))]);
        let output = folder.run(&["validate", "--json", "--deny-warnings", FILE]).exits(0);
        assert_eq!(intent_findings(&output).len(), findings, "{note}");
    }
}

#[test]
fn a_misspelt_name_is_a_warning_with_a_fix() {
    let mut client = editing(URI, &echo_with("(needs: Crate, pitz)\n"));
    client.fix(URI, "INTENT_NAME");
    assert_eq!(client.text(URI), echo_with("(needs: Crate, pits)\n"));
}

#[test]
fn a_claim_that_the_budget_cannot_settle_says_so() {
    let settings = ("levelsmith.toml", "[ice.budget]\nnormal = 5\n");
    let folder = Folder::with(&[settings, ("slow.ice.yaml", &format!("needs: [warp]\n{SLOW}"))]);
    let findings = intent_findings(&folder.run(&["validate", "--json", "slow.ice.yaml"]));
    assert_eq!(Vec::from_iter(findings.iter().map(|finding| &finding["rule"])), ["INTENT_UNCHECKED"]);
}

#[test]
fn an_ice_level_names_tiles() {
    let with = |keys: &str| validate("ledge.ice.yaml", &format!("{keys}\n{LEDGE}"));
    with("needs: [dirt]\navoids: [coals, rock]").exits(0);
    let findings = intent_findings(&with("needs: [rock]\navoids: [Dirt]").exits(1));
    assert_eq!(Vec::from_iter(findings.iter().map(|finding| finding["line"].as_u64())), [Some(1), Some(2)]);
    assert_mentions(&with("needs: [dirtt]").exits(2).stdout, &["dirtt", "did you mean"]);
}

#[test]
fn completion_offers_the_keys_and_the_names() {
    let labels = |comment: &str| {
        let mut client = editing(URI, &echo_with(&format!("{}\n", comment.replace("$0", ""))));
        let items = list(client.request("textDocument/completion", client.at(URI, comment)));
        Vec::from_iter(items.iter().map(|item| item["label"].as_str().unwrap().to_owned()))
    };
    assert_eq!(labels("(nee$0)"), ["needs", "avoids"]);
    assert_eq!(labels("(needs: $0)")[..4], ["pits", "doors", "haunting", "Background"]);
    // An editor need not have closed the bracket yet.
    assert_eq!(labels("(avoids: pits, $0")[..2], ["doors", "haunting"]);
}

fn rename(client: &mut Client, context: &str, name: &str) -> Value {
    let mut params = client.at(URI, context);
    params["newName"] = json!(name);
    let id = client.send_request("textDocument/rename", params);
    client.reply(id)
}

#[test]
fn a_rename_follows_a_mechanic_and_an_object_into_the_comments() {
    let mut client = editing(URI, &echo_with("(needs: PITS, bell)\n"));
    let edit = rename(&mut client, "mechanic: $0pits", "filling holes");
    client.apply(&edit["result"]);
    let edit = rename(&mut client, "B = $0Bell", "Gong");
    client.apply(&edit["result"]);
    let expected = echo_with("(needs: filling holes, Gong)\n").replace("Bell", "Gong");
    assert_eq!(client.text(URI), replaced(&expected, "mechanic: pits", "mechanic: filling holes"));
    for (context, name) in [("mechanic: $0doors", "Crate"), ("mechanic: $0doors", "a, b"), ("B = $0Gong", "doors")] {
        assert!(rename(&mut client, context, name).get("error").is_some(), "{name}");
    }
}

/// Applies the action that states a level's intent, if it is on offer.
fn state_intent(client: &mut Client, uri: &str, level: usize, context: &str) -> bool {
    eventually(client, "the verdict", |client| {
        (client.request("levelsmith/board", json!({"uri": uri, "level": level}))["isSolving"] == false).then_some(())
    });
    let position = &client.at(uri, context)["position"];
    let actions = client.actions(uri, &json!({"start": position, "end": position}), json!({"diagnostics": []}));
    let action = actions.iter().find(|action| action["title"] == "State what this level needs");
    action.inspect(|action| client.apply(&action["edit"])).is_some()
}

#[test]
fn an_action_states_what_is_true_now() {
    let mut client = editing(URI, &echo_with(""));
    assert!(state_intent(&mut client, URI, 3, "#P..#$0..B#"));
    let stated = "(solution: DRRRRDRRXLLDD)\n(needs: pits, doors, Crate, Bell, Pit, Door)\n";
    assert_eq!(client.text(URI), replaced(&echo_with(""), "(solution: DRRRRDRRXLLDD)\n", stated));
    assert!(!state_intent(&mut client, URI, 3, "#P..#$0..B#"));
    validate(FILE, client.text(URI)).exits(0);
}

#[test]
fn that_action_drops_what_is_false_and_leaves_notes_alone() {
    let mut client = editing(URI, &echo_with("(needs: more work)\n(needs: pits)\n(avoids: doors)\n"));
    assert!(state_intent(&mut client, URI, 4, "#P.*$0.~..E#"));
    assert_eq!(client.text(URI), echo_with("(needs: more work)\n(avoids: doors)\n"));
}

#[test]
fn that_action_writes_an_ice_levels_keys() {
    let mut client = editing(ICE_URI, LEDGE);
    assert!(state_intent(&mut client, ICE_URI, 1, "S_$0"));
    assert_eq!(client.text(ICE_URI), replaced(LEDGE, "grid:", "needs: [dirt]\navoids: [coals]\ngrid:"));
}
