//! The rules about single levels, their fixes, and the comments that silence them.

use serde_json::{Value, json};

use super::{BLINK, ENDLESS, FILE, PUSH, URI, editing, final_verdicts, folder_with, game, line_of};
use crate::support::levels::{SHED, replaced, shed_with};
use crate::support::{Client, Saved, Severity, assert_mentions, find, has};

#[test]
fn each_rule_names_its_level_and_its_line() {
    // The edit, the rule, the text on the finding's line, and the exit code.
    let cases = [
        (("par: 5", "par: 6"), "PAR_MISMATCH", "par: 6", 1),
        (("RDLDR", "RDLD"), "SOLUTION_INVALID", "RDLD", 1),
        (("RDLDR", "RDQDR"), "SOLUTION_INVALID", "RDQDR", 1),
        (("RDLDR", "RLRDLDR"), "SOLUTION_NOT_SHORTEST", "RLRDLDR", 0),
    ];
    for ((old, new), rule, line, code) in cases {
        let text = shed_with(old, new);
        let output = folder_with(&text).run(&["validate", "--json", FILE]).exits(code);
        assert_eq!(output.broken_rules(), [format!("2 {rule}")]);
        assert_eq!(output.findings()[0]["line"], line_of(&text, line) + 1, "{rule}");
    }
}

#[test]
fn a_level_that_is_no_puzzle_is_only_a_warning() {
    for (level, rule) in [("*P.O", "UNSOLVABLE"), (".*.O", "NO_PLAYER"), ("P.@", "ALREADY_WON")] {
        let folder = folder_with(&game(PUSH, &["P*O#", level]));
        assert_eq!(folder.run(&["validate", "--json", FILE]).exits(0).broken_rules(), [format!("2 {rule}")]);
        folder.run(&["validate", "--deny-warnings", FILE]).exits(1);
    }
}

#[test]
fn a_level_that_outlasts_the_budget_is_no_finding() {
    let folder = folder_with(&game(PUSH, &[ENDLESS]));
    folder.write("levelsmith.toml", "[puzzlescript.budget]\nnormal = 500\n");
    assert_eq!(folder.run(&["validate", "--json", FILE]).exits(0).findings(), [] as [Value; 0]);
    assert_mentions(&folder.run(&["validate", FILE]).stdout, &["no solution within"]);
}

#[test]
fn a_rule_that_loops_for_ever_is_reported() {
    let text = game(BLINK, &["P*#O"]);
    let findings = folder_with(&text).run(&["validate", "--json", FILE]).findings();
    let rules = line_of(&text, BLINK) as u64 + 1..=(line_of(&text, BLINK) + BLINK.lines().count()) as u64;
    let is_on_a_rule = |finding: &&Value| rules.contains(&finding["line"].as_u64().unwrap());
    let finding = findings.iter().find(is_on_a_rule).unwrap_or_else(|| panic!("{findings:#?}"));
    assert_mentions(finding["message"].as_str().unwrap(), &["again"]);
}

#[test]
fn quick_fixes_keep_line_ends_and_a_bom() {
    let cases = [
        ("PAR_MISMATCH", "par: 5", "par: 12"),
        ("SOLUTION_INVALID", "RDLDR", "RDLD"),
        ("SOLUTION_NOT_SHORTEST", "RDLDR", "RLRDLDR"),
    ];
    let mut client = Client::start();
    for (saved, (rule, old, new)) in Saved::ALL.into_iter().flat_map(|saved| cases.map(|case| (saved, case))) {
        client.check(URI, &saved.text(&shed_with(old, new)));
        client.fix(URI, rule);
        assert_eq!(client.text(URI), saved.text(SHED), "{rule} {saved:?}");
        client.close(URI);
    }
}

#[test]
fn a_short_row_is_a_warning_whose_fix_pads_it_as_the_game_does() {
    let mut client = Client::start();
    for saved in Saved::ALL {
        let findings = client.check(URI, &saved.text(&shed_with("#P.##", "#P.#")));
        let [finding] = &findings[..] else { panic!("{findings:#?}") };
        assert_eq!(finding.severity, Severity::Warning);
        assert_eq!(finding.range["start"]["line"], line_of(SHED, "#P.##"));
        assert_mentions(&final_verdicts(&mut client)[1], &["5 moves"]);
        client.fix(URI, &finding.rule);
        assert_eq!(client.text(URI), saved.text(SHED), "{saved:?}");
        client.close(URI);
    }
}

#[test]
fn every_level_is_mended_at_once_on_save_and_by_validate_fix() {
    let stale = shed_with("par: 2", "par: 9").replace("par: 5", "par: 1").replace("RDLDR", "UU");
    for saved in Saved::ALL {
        let folder = folder_with(&saved.text(&stale));
        folder.run(&["validate", "--fix", FILE]).exits(0);
        assert_eq!(folder.read(FILE), saved.text(SHED), "{saved:?}");

        let mut client = editing(&saved.text(&stale));
        final_verdicts(&mut client);
        let actions =
            client.actions(URI, &client.buffer(URI).range(0..0), json!({"diagnostics": [], "only": ["source.fixAll"]}));
        client.apply(&actions[0]["edit"]);
        assert_eq!(client.text(URI), saved.text(SHED), "{saved:?}");
    }
}

#[test]
fn an_allow_comment_covers_its_level_or_else_the_file() {
    let text = game(PUSH, &["*P.O#", "*P..O#"]);
    let allow = "(levelsmith: allow UNSOLVABLE)\n";
    let cases: [(String, &[&str]); _] = [
        (text.clone(), &["1 UNSOLVABLE", "2 UNSOLVABLE"]),
        (replaced(&text, "*P.O", &format!("{allow}*P.O")), &["2 UNSOLVABLE"]),
        (replaced(&text, "*P..O", &format!("{allow}*P..O")), &["1 UNSOLVABLE"]),
        (format!("{allow}{text}"), &[]),
        (
            format!("{allow}{}", shed_with("(par: 5)", "(levelsmith: allow PAR_MISMATCH)\n(par: 6)")),
            &["2 PAR_MISMATCH"],
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(folder_with(&text).run(&["validate", "--json", FILE]).broken_rules(), expected, "{text}");
    }
}

#[test]
fn a_quick_fix_writes_the_allow_comment_above_the_level() {
    let text = game(PUSH, &["P*O", "*P.O ####"]);
    for saved in Saved::ALL {
        let mut client = editing(&saved.text(&text));
        let findings = client.findings_when(URI, |findings| has(findings, "UNSOLVABLE"));
        let finding = find(&findings, "UNSOLVABLE");
        let actions = client.actions(URI, &finding.range, json!({"diagnostics": [finding.raw]}));
        let allow = actions.iter().find(|action| action["title"] == "Allow UNSOLVABLE").expect("the fix is offered");
        client.apply(&allow["edit"]);
        assert_eq!(client.text(URI), saved.text(&replaced(&text, "*P.O", "(levelsmith: allow UNSOLVABLE)\n*P.O")));
        assert_eq!(client.findings(URI), []);
    }
}

#[test]
fn settings_change_a_rules_weight() {
    let folder = folder_with(&game(PUSH, &["*P.O"]));
    folder.write("levelsmith.toml", "[puzzlescript.rules]\nUNSOLVABLE = \"error\"\n");
    folder.run(&["validate", FILE]).exits(1);
    folder.write("levelsmith.toml", "[puzzlescript.rules]\nUNSOLVABLE = \"off\"\n");
    folder.run(&["validate", "--deny-warnings", FILE]).exits(0);
}
