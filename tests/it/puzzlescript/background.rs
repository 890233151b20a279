//! Which edits start which searches, and that no search gets in the way.

use serde_json::json;

use super::{
    BLINK, ENDLESS, PUSH, SHOVE, URI, command, editing, editing_with, final_verdicts, game, verdicts, verdicts_when,
    with_budget,
};
use crate::support::levels::{SHED, shed_with};
use crate::support::{Client, Setup, assert_mentions, has, position};

#[test]
fn an_edit_that_leaves_play_alone_solves_nothing() {
    let mut client = solved_on_request();
    let edits = [
        ("01.10", "00000"),
        ("brown darkbrown", "red blue"),
        ("title Shed", "title Barn\nauthor Us"),
        ("41720907", "123"),
        ("(Push a crate.)", "(Shove\n(it))\n"),
        ("[ > Player | Crate ]", "[> player|CRATE]"),
        ("Mind the crate.", "Hello.\n\nmessage Again."),
        ("par: 5", "par: 6"),
    ];
    for (old, new) in edits {
        client.replace(URI, old, new);
        assert_eq!(verdicts(&mut client), ["✓ 2 moves", "✓ 5 moves"], "after typing {new:?}");
    }
}

#[test]
fn an_edit_to_a_level_solves_only_that_level() {
    let mut client = solved_on_request();
    client.replace(URI, "#P*.O#", "#P.*O#");
    let verdicts = final_verdicts(&mut client);
    assert!(!is_proven(&verdicts[0]), "{verdicts:?}");
    assert_eq!(verdicts[1], "✓ 5 moves");
}

#[test]
fn an_edit_to_a_rule_flags_the_levels_that_it_broke() {
    let mut client = editing(SHED);
    final_verdicts(&mut client);
    client.replace(URI, "[ > Player | Crate ]", "horizontal [ > Player | Crate ]");
    assert_eq!(final_verdicts(&mut client), ["✓ 2 moves", "✗ unsolvable"]);
    client.findings_when(URI, |findings| has(findings, "UNSOLVABLE"));
}

#[test]
fn the_level_under_the_cursor_goes_before_those_that_never_end() {
    // More endless levels than the server has threads, and no two alike.
    let count = std::thread::available_parallelism().unwrap().get() + 1;
    let endless: Vec<_> = (0..count).map(|rows| format!("{ENDLESS}{}", " ############".repeat(rows))).collect();
    let levels: Vec<_> = endless.iter().map(String::as_str).chain(["P*..O"]).collect();
    let mut client = editing_with(bottomless(), &game(PUSH, &levels));
    client.await_progress("begin");
    client.notify("levelsmith/focus", json!({"uri": URI, "position": client.at(URI, "P*$0..O")["position"]}));
    let verdicts = verdicts_when(&mut client, |verdicts| verdicts[count] == "✓ 3 moves");
    assert!(verdicts[..count].iter().all(|verdict| verdict.contains("solving")), "{verdicts:?}");
}

#[test]
fn a_focus_on_nothing_is_ignored() {
    let mut client = editing(SHED);
    for params in [
        json!({"uri": URI, "position": position(0, 0)}),
        json!({"uri": URI, "position": position(9999, 9999)}),
        json!({"uri": "file:///nowhere/closed.pz", "position": position(0, 0)}),
        json!({"uri": 7}),
    ] {
        client.notify("levelsmith/focus", params);
    }
    assert_eq!(final_verdicts(&mut client), ["✓ 2 moves", "✓ 5 moves"]);
}

#[test]
fn a_game_that_loops_or_is_huge_leaves_the_server_responsive() {
    let swap =
        "startloop\n[ Crate ] -> [ Wall ]\n[ Wall ] -> [ Crate ]\n+ [ Crate | no Solid ] -> [ | Crate ]\nendloop";
    let huge = format!("P{} {}", "O".repeat(199), vec![".*".repeat(100); 199].join(" "));
    for text in [game(BLINK, &[ENDLESS]), game(&format!("{swap}\n{BLINK}"), &[ENDLESS]), game(PUSH, &[&huge])] {
        let mut client = editing_with(bottomless(), &text);
        assert_mentions(&client.hover(URI, "all $0Target"), &["Target"]);
        client.replace(URI, &text, &shed_with("par: 5", "par: 6"));
        client.findings_when(URI, |findings| has(findings, "PAR_MISMATCH"));
        #[cfg(target_os = "linux")]
        crate::support::cpu::await_idle(client.connection.pid());
    }
}

#[test]
fn the_memory_cap_ends_a_search() {
    let mut client =
        editing_with(with_budget(json!({"normal": 2_000_000_000, "memory_mib": 1})), &game(PUSH, &[ENDLESS]));
    assert_mentions(&final_verdicts(&mut client)[0], &["memory"]);
    assert_eq!(client.findings(URI), []);
}

fn is_proven(verdict: &str) -> bool {
    verdict.starts_with('✓') && !verdict.contains("maybe")
}

/// A budget that no test lives to see the end of.
fn bottomless() -> Setup {
    with_budget(json!({"normal": 2_000_000_000, "memory_mib": 2048}))
}

/// The background budget is too small to prove anything, so a verdict that is lost does not come back.
fn solved_on_request() -> Client {
    let mut client = editing_with(with_budget(json!({"normal": 1})), &shed_with(PUSH, &format!("{PUSH}\n{SHOVE}")));
    assert!(final_verdicts(&mut client).iter().all(|verdict| !is_proven(verdict)));
    client.run(&command("solve", 1));
    client.run(&command("solve", 2));
    assert_eq!(final_verdicts(&mut client), ["✓ 2 moves", "✓ 5 moves"]);
    client
}
