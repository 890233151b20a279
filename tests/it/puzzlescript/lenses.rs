//! The lenses above each level, and the commands behind them.

use serde_json::json;

use super::{
    ENDLESS, PUSH, SHOVE, URI, command, editing, editing_with, final_verdicts, game, line_of, verdicts, with_budget,
};
use crate::support::levels::{SHED, replaced, shed_with};
use crate::support::{Saved, assert_mentions, has};

#[test]
fn each_board_has_its_verdict_and_actions() {
    let mut client = editing(SHED);
    assert_eq!(final_verdicts(&mut client), ["✓ 2 moves", "✓ 5 moves"]);
    let lenses = client.lenses(URI);
    for (level, rows) in [(1, "######\n#P*"), (2, "#####\n#P.#")] {
        let row: Vec<_> = lenses.iter().filter(|lens| lens["command"]["arguments"][0]["level"] == level).collect();
        let titles: Vec<_> = row[1..].iter().map(|lens| &lens["command"]["title"]).collect();
        assert_eq!(titles, ["Solve", "Insert solution", "Set par", "Suggest…"]);
        assert!(row.iter().all(|lens| lens["range"]["start"]["line"] == line_of(SHED, rows)), "{row:#?}");
    }
}

#[test]
fn a_lens_says_why_a_level_has_no_verdict_and_what_would_help() {
    let random = game("[ > Player | Crate ] -> [ > Player | randomdir Crate ]", &["P*O#"]);
    let rule = format!("line {}", line_of(&random, "randomdir") + 1);
    let mut client = editing(&random);
    assert_mentions(&final_verdicts(&mut client)[0], &["unknown", "random", &rule]);
    assert_eq!(client.findings(URI), []);

    let mut client = editing_with(with_budget(json!({"normal": 10, "deep": 20})), &game(PUSH, &[ENDLESS]));
    assert_mentions(&final_verdicts(&mut client)[0], &["unknown", "Solve searches deeper"]);
    client.run(&command("solve", 1));
    assert_mentions(&final_verdicts(&mut client)[0], &["unknown", "raise the deep budget"]);
}

#[test]
fn a_level_that_outlasts_the_budget_keeps_its_verdict_through_an_edit() {
    let level = "P......... .*..*..*.. .......... .......... ..O..O...O";
    let text = game(&format!("{PUSH}\n{SHOVE}\nlate [ Player Target ] -> cancel"), &[level]);
    let mut client = editing_with(with_budget(json!({"normal": 15, "deep": 3_000})), &text);
    assert_mentions(&final_verdicts(&mut client)[0], &["unknown"]);
    client.run(&command("solve", 1));
    assert_mentions(&final_verdicts(&mut client)[0], &["✓"]);
    client.replace(URI, "P.........", "P........#");
    assert_mentions(&final_verdicts(&mut client)[0], &["✓", "maybe not the shortest"]);
}

#[test]
fn verdicts_stay_as_stale_while_a_rule_is_half_typed() {
    let mut client = editing(SHED);
    final_verdicts(&mut client);
    client.replace(URI, "| Crate ]", "| Cra ]");
    assert_eq!(verdicts(&mut client), ["✓ 2 moves (stale)", "✓ 5 moves (stale)"]);
    client.replace(URI, "| Cra ]", "| Crate ]");
    assert_eq!(verdicts(&mut client), ["✓ 2 moves", "✓ 5 moves"]);
}

#[test]
fn a_mistake_in_one_level_leaves_the_others_solved() {
    let verdicts = final_verdicts(&mut editing(&shed_with("#P*.O#", "#P*?O#")));
    assert_eq!(verdicts, ["not playable yet", "✓ 5 moves"]);
}

#[test]
fn commands_write_their_comments_above_the_level() {
    let cases = [
        ("insertSolution", shed_with("(solution: RDLDR)\n", "")),
        ("insertSolution", shed_with("RDLDR", "U")),
        ("insertSolution", shed_with(" RDLDR", "")),
        ("setPar", shed_with("(par: 5)\n", "")),
        ("setPar", shed_with("par: 5", "par: 50")),
        ("updateParAndSolution", shed_with("(par: 5)\n(solution: RDLDR)\n", "")),
    ];
    for saved in Saved::ALL {
        let mut client = editing("");
        for (id, before) in &cases {
            client.edit(URI, 0..client.text(URI).len(), &saved.text(before));
            let after = client.text_after(URI, |client| client.run(&command(id, 2)));
            assert_eq!(after, saved.text(SHED), "{id} {saved:?}");
        }
    }
}

#[test]
fn a_comment_goes_between_a_message_and_the_board_right_below_it() {
    let tight = shed_with("crate.\n\n", "crate.\n");
    let mut client = editing(&replaced(&tight, "(par: 2)\n(solution: RR)\n", ""));
    assert_eq!(client.text_after(URI, |client| client.run(&command("updateParAndSolution", 1))), tight);
}

#[test]
fn a_position_chooses_the_level() {
    let mut client = editing(&shed_with("(solution: RDLDR)\n", ""));
    let target = json!({"uri": URI, "position": client.at(URI, "#.$0*.#")["position"]});
    let insert = json!({"command": "levelsmith.insertSolution", "arguments": [target]});
    assert_eq!(client.text_after(URI, |client| client.run(&insert)), SHED);
}

#[test]
fn solve_goes_past_the_normal_budget() {
    let text = replaced(&shed_with("par: 5)\n(solution: RDLDR", "par: 4"), PUSH, &format!("{PUSH}\n{SHOVE}"));
    let mut client = editing_with(with_budget(json!({"normal": 1})), &text);
    assert_mentions(&final_verdicts(&mut client)[1], &["unknown", "budget"]);
    client.run(&command("solve", 2));
    assert_eq!(final_verdicts(&mut client)[1], "✓ 5 moves");
    client.findings_when(URI, |findings| has(findings, "PAR_MISMATCH"));
}
