//! Slow games, large games and long files: what runs when, and what waits for it.

use serde_json::{Value, json};

use super::{
    ENDLESS, FILE, PUSH, URI, command, editing, editing_with, final_verdicts, folder_with, game, verdicts,
    verdicts_when, with_budget,
};
use crate::support::levels::{LAKE, SHED, replaced, shed_with, trivial_levels};
use crate::support::{Client, Folder, Setup, assert_mentions, column, find, has, rules};

const OTHER: &str = "file:///nowhere/lake.ice.yaml";

/// A budget that no test lives to see the end of.
fn bottomless() -> Setup {
    with_budget(json!({"normal": 2_000_000_000, "deep": 2_000_000_000, "memory_mib": 2048}))
}

/// A game in which each move floods a large room with targets, a step each turn, so that every move is slow.
fn flood(side: usize, solution: &str) -> String {
    let rules = "[ moving Player ] [ Target ] -> [ moving Player ] [ ]
[ moving Player ] -> [ moving Player Target ]
late [ Target | no Target no Solid ] -> [ Target | Crate ]
late [ Crate ] -> [ Target ] again";
    let room =
        format!("(solution:{solution}) P{} {}", ".".repeat(side - 1), vec![".".repeat(side); side - 1].join(" "));
    // No crate outlasts a turn, but only a search shows that.
    replaced(&game(rules, &[&room]), "all Target on Crate", "some Crate")
}

/// [`SHED`] with a rule that expands to too many copies for a keystroke, and another after it.
fn large_game(last_rule: &str) -> String {
    let long = "[ Solid | Solid | Solid | Solid | Solid | Solid | Wall Target ] -> [ Solid | Solid | Solid | Solid | Solid | Solid | Wall ]";
    let game = shed_with(PUSH, &format!("{PUSH}\n{}\n{last_rule}", long.replace("Solid", "Thing")));
    replaced(&game, "SOUNDS", "Thing = Target or Crate or Player\nSOUNDS")
}

fn cancel_progress(client: &mut Client) {
    let token = client.await_progress("begin")["token"].clone();
    client.notify("window/workDoneProgress/cancel", json!({"token": token}));
}

#[test]
fn a_slow_replay_holds_up_no_other_file_and_ends_with_its_own() {
    let mut client = editing_with(with_budget(json!({"normal": 1})), &flood(100, &"RL".repeat(50_000)));
    client.await_progress("begin");
    assert_eq!(client.check(OTHER, LAKE), []);
    assert_mentions(&verdicts(&mut client)[0], &["solving"]);
    client.close(URI);
    client.await_progress("end");
    #[cfg(target_os = "linux")]
    crate::support::cpu::await_idle(client.connection.pid());
}

#[test]
fn a_replay_that_outlasts_the_short_try_is_still_judged() {
    let mut client = editing_with(with_budget(json!({"normal": 1})), &flood(40, &"RL".repeat(100)));
    let findings = client.findings_when(URI, |findings| has(findings, "SOLUTION_INVALID"));
    assert_mentions(&find(&findings, "SOLUTION_INVALID").message, &["after 200 moves"]);
}

#[test]
fn a_thousand_levels_take_few_publishes() {
    let mut client = editing(&trivial_levels(1000));
    assert_eq!(final_verdicts(&mut client), vec!["✓ 1 move"; 1000]);
    assert!(client.publishes(URI).count() <= 50, "{} publishes", client.publishes(URI).count());
}

#[test]
fn every_level_gets_a_short_search_before_any_gets_a_long_one() {
    let endless: Vec<_> = (0..5).map(|rows| format!("{ENDLESS}{}", " ############".repeat(rows))).collect();
    let levels: Vec<_> = endless.iter().map(String::as_str).chain(["P*..O"]).collect();
    let mut client = editing_with(bottomless(), &game(PUSH, &levels));
    let verdicts = verdicts_when(&mut client, |verdicts| verdicts[5] == "✓ 3 moves");
    assert!(verdicts[..5].iter().all(|verdict| verdict.contains("solving")), "{verdicts:?}");
}

#[test]
fn a_route_is_shown_while_its_proof_goes_on() {
    // Taking the first target shuts the player into a room whose crates are too much for the short search. The proof
    // must also try the many crates on the left, which never ends.
    let takes_target = format!("{PUSH}\n[ > Player | Target ] -> [ Wall | Player ]");
    let level = "........PO....... .........#....... .*.*.*.*.#..*.*.. .........#....... .*.*.*.*.#....... \
                 .........#######. .*.*.*.*.#O#...#. .........#.#.#.#. .*.*.*.*.#.#.#.#. .........#...#...";
    let text = replaced(&game(&takes_target, &[level]), "all Target on Crate", "no Target");
    let mut client = editing_with(bottomless(), &text);
    let verdict = &verdicts_when(&mut client, |verdicts| verdicts[0].starts_with('✓'))[0];
    assert_mentions(verdict, &["maybe not the shortest", "solving"]);
}

#[test]
fn cancelling_the_progress_stops_every_level_until_the_next_edit() {
    let taller = format!("{ENDLESS} ############");
    let mut client = editing_with(bottomless(), &game(PUSH, &[ENDLESS, &taller]));
    let solve = client.send_request("workspace/executeCommand", command("solve", 2));
    cancel_progress(&mut client);
    client.result(solve);
    assert_eq!(final_verdicts(&mut client), ["? unknown · the search was cancelled · Solve starts it again"; 2]);
    client.notify("levelsmith/focus", json!({"uri": URI, "position": client.at(URI, "#..$0O")["position"]}));
    assert_eq!(client.check(OTHER, LAKE), []);
    #[cfg(target_os = "linux")]
    crate::support::cpu::await_idle(client.connection.pid());

    client.replace(URI, "title Shed", "title Barn");
    assert_eq!(verdicts(&mut client), ["… solving"; 2]);
}

#[test]
fn deep_searches_take_turns() {
    let setup = with_budget(json!({"normal": 1, "deep": 2_000_000_000, "memory_mib": 2048}));
    let mut client = editing_with(setup, &game(PUSH, &[ENDLESS, "P*..O"]));
    final_verdicts(&mut client);
    let endless = client.send_request("workspace/executeCommand", command("solve", 1));
    client.await_progress("begin");
    let easy = client.send_request("workspace/executeCommand", command("solve", 2));
    let reports = client.progress("report").count();
    client.wait_for("more progress", |client| (client.progress("report").count() > reports + 1).then_some(()));
    assert_mentions(&verdicts(&mut client)[1], &["solving"]);

    client.notify("$/cancelRequest", json!({"id": endless}));
    client.result(easy);
    assert_eq!(verdicts(&mut client)[1], "✓ 3 moves");
}

#[test]
fn a_large_game_gets_its_syntax_findings_first_and_the_rest_once_it_is_compiled() {
    let mut client = Client::start();
    let text = replaced(&large_game("[ Player ] -> [ Player Crate ]"), "brown darkbrown", "browne darkbrown");
    assert_eq!(rules(&client.check(URI, &text)), ["COLOUR"]);
    client.findings_when(URI, |findings| has(findings, "LAYER_CLASH"));

    // The large rule is not compiled again for an edit to another.
    client.replace(URI, "[ Player Crate ]", "[ moving Player ]");
    assert_eq!(rules(&client.findings(URI)), ["AMBIGUOUS_MOVEMENT", "COLOUR"]);

    // Nor is it when a comment that hid it is closed.
    client.replace(URI, "(Push a crate.)", "(Push a crate.");
    assert!(has(&client.findings(URI), "NO_LEVELS"));
    client.replace(URI, "(Push a crate.", "(Push one crate.)");
    assert_eq!(rules(&client.findings(URI)), ["AMBIGUOUS_MOVEMENT", "COLOUR"]);
}

#[test]
fn requests_that_play_a_large_game_wait_until_it_is_compiled() {
    let mut client = Client::start();
    client.open(URI, &large_game(""));
    assert_eq!(client.request("levelsmith/play", json!({"uri": URI, "keys": "RR"}))["status"], "won");
    assert_eq!(final_verdicts(&mut client), ["✓ 2 moves", "✓ 5 moves"]);
}

#[test]
fn a_closed_game_keeps_its_findings_and_names_and_follows_the_disk() {
    let folder = folder_with(&large_game("[ Player ] -> [ Player Crate ]"));
    let mut client = Setup::default().workspace(&folder).start();
    let uri = folder.uri(FILE);
    let crates = |client: &mut Client| client.request("workspace/symbol", json!({"query": "crate"}));
    assert_eq!(crates(&mut client)[0]["name"], "Crate");
    client.findings_when(&uri, |findings| has(findings, "LAYER_CLASH"));

    folder.write("shed.transform", "choose 1 [Crat] -> []");
    client.findings_when(&folder.uri("shed.transform"), |findings| has(findings, "TRANSFORM_NAME"));
    std::fs::remove_file(folder.path("shed.transform")).unwrap();
    folder.write(FILE, game(PUSH, &["P*O #"]));
    client.findings_when(&uri, |findings| rules(findings) == ["RAGGED_ROW"]);
    folder.write("levelsmith.toml", "[puzzlescript.rules]\nRAGGED_ROW = 'hint'\n");
    client.findings_when(&uri, |findings| {
        findings.iter().any(|finding| finding.severity == crate::support::Severity::Hint)
    });
    std::fs::remove_file(folder.path(FILE)).unwrap();
    client.findings_when(&uri, <[_]>::is_empty);
    assert_eq!(crates(&mut client), json!([]));
}

#[test]
fn findings_that_are_kept_for_a_level_move_with_it() {
    let mut client = editing(&shed_with("par: 5", "par: 6"));
    client.findings_when(URI, |findings| has(findings, "PAR_MISMATCH"));
    client.replace(URI, "title Shed", "title Shed\nauthor Us");
    let findings = client.findings(URI);
    assert_eq!(client.underlined(URI, find(&findings, "PAR_MISMATCH")), "6");
    client.fix(URI, "PAR_MISMATCH");
    assert_eq!(client.text(URI), replaced(SHED, "title Shed", "title Shed\nauthor Us"));
}

#[test]
fn fix_mends_more_wrong_pars_than_are_shown() {
    let with_par = |par: usize| trivial_levels(201).replace("P*O#", &format!("(par: {par})\nP*O#"));
    let folder = folder_with(&with_par(7));
    assert_eq!(folder.run(&["validate", "--json", FILE]).exits(1).findings().len(), 200);
    folder.run(&["validate", "--fix", FILE]).exits(0);
    assert_eq!(folder.read(FILE), with_par(1));
}

#[test]
fn validate_reports_on_many_games_in_the_order_of_their_names() {
    let folder = Folder::with(&[("b.ice.yaml", &LAKE.replace("par: 11", "par: 12"))]);
    // Each is a batch of its own, the first for its size and the second for its levels.
    folder.write("a.pz", large_game("[ Player ] -> [ Player Crate ]"));
    folder.write("c.pz", trivial_levels(1000) + "\n(par: 9)\nP*.O\n");
    folder.write("d.pz", shed_with("solution: RR", "solution: RL"));
    let report: Value = folder.run(&["validate", "--json", "."]).exits(2).json();
    assert_eq!(column(&report["errors"], "file"), ["a.pz", "b.ice.yaml", "c.pz", "d.pz"]);
    assert_eq!(column(&report["errors"], "rule"), ["LAYER_CLASH", "PAR_MISMATCH", "PAR_MISMATCH", "SOLUTION_INVALID"]);
}

#[test]
#[ignore = "takes minutes in a debug build"]
fn slow_turns_use_up_the_default_budget_but_not_one_that_is_set_in_states() {
    // The player can stand on 1,024 cells, which is far fewer states than either budget.
    let folder = folder_with(&flood(32, ""));
    let verdict = || folder.run(&["show", "--json", FILE]).exits(0).json()["verdict"].as_str().unwrap().to_owned();
    let by_default = verdict();
    assert_mentions(&by_default, &["unknown", "the budget ran out"]);
    assert_eq!(verdict(), by_default);
    folder.write("levelsmith.toml", "[puzzlescript.budget]\nnormal = 200000\n");
    assert_eq!(verdict(), "✗ unsolvable");
}
