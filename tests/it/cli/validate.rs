//! `validate`: its reports and exit codes.

use serde_json::{Value, json};

use super::folder_with;
use crate::support::levels::{LAKE, SHORTCUT_MOVES, SLOW, UNSOLVABLE, lake_with, lake_with_shortcut};
use crate::support::{Client, Folder, Output, PATIENCE, Saved, assert_mentions, repository, rules};

#[test]
fn the_examples_are_free_of_findings() {
    let output = Folder::with(&[]).run(&["validate", "--json", repository("examples").to_str().unwrap()]).exits(0);
    assert_eq!(output.findings(), [] as [Value; 0]);
}

#[test]
fn exit_codes_tell_fine_from_broken_from_unreadable() {
    // The level, then the exit code without and with `--deny-warnings`.
    let cases = [
        (LAKE.to_owned(), 0, 0),
        (lake_with("par: 11\n", ""), 0, 1),
        (lake_with("par: 11", "par: 12"), 1, 1),
        (UNSOLVABLE.to_owned(), 1, 1),
        (lake_with("#S", "# "), 1, 1),
        (lake_with("par: 11", "par: [11"), 2, 2),
        (lake_with("par: 11", "pra: 11"), 2, 2),
        (lake_with("#S ", "#S"), 2, 2),
        (lake_with("#S ", "#S?"), 2, 2),
        (String::new(), 2, 2),
    ];
    for (level, lenient, strict) in cases {
        let folder = folder_with(&level);
        folder.run(&["validate", "lake.ice.yaml"]).exits(lenient);
        for (flags, code) in [(&["--json"][..], lenient), (&["--json", "--deny-warnings"], strict)] {
            let report = folder.run(&[&["validate", "lake.ice.yaml"], flags].concat()).exits(code).json();
            assert_eq!(report["ok"], code == 0, "{flags:?}: {report}");
        }
    }
}

#[test]
fn hints_pass_even_when_warnings_are_denied() {
    let folder = folder_with(&lake_with("par: 11\n", ""));
    folder.write("levelsmith.toml", "[ice.rules]\nPAR_MISSING = \"hint\"\n");
    let report = folder.run(&["validate", "--json", "--deny-warnings", "."]).exits(0).json();
    assert_eq!(report["counts"], json!({"errors": 0, "warnings": 0, "hints": 1}));
    assert_eq!(report["hints"][0]["rule"], "PAR_MISSING");
}

#[test]
fn a_file_that_does_not_load_hides_no_other_files_findings() {
    let folder = Folder::with(&[("a.ice.yaml", "grid: 7\n"), ("b.ice.yaml", UNSOLVABLE)]);
    let findings = folder.run(&["validate", "--json", "."]).exits(2).findings();
    assert!(findings.iter().any(|finding| finding["level"] == "a"), "{findings:?}");
    assert!(findings.iter().any(|finding| finding["level"] == "b" && finding["rule"] == "UNSOLVABLE"), "{findings:?}");
}

#[test]
fn people_see_the_source_line_underlined_and_no_colour_in_a_pipe() {
    let output = folder_with(&lake_with_shortcut()).run(&["check", "lake.ice.yaml"]).exits(1);
    assert_mentions(&output.stdout, &["error", "PAR_MISMATCH", "lake.ice.yaml:3:6", SHORTCUT_MOVES]);
    let mut from_source = output.stdout.lines().skip_while(|line| !line.ends_with("| par: 11"));
    let (source, underline) = (from_source.next().unwrap(), from_source.next().unwrap());
    assert_eq!(underline.find("^^"), source.find("11"), "{}", output.stdout);
    assert!(!output.stdout.contains('\u{1b}'));
}

#[test]
fn json_names_the_level_rule_and_place() {
    let folder = Folder::with(&[("levels/lake.ice.yaml", &lake_with("par: 11", "par: 12"))]);
    let mut report = folder.run(&["validate", "--json", "levels/lake.ice.yaml"]).exits(1).json();
    let error = report["errors"][0].as_object_mut().unwrap();
    assert_mentions(error.remove("message").unwrap().as_str().unwrap(), &["par is 12"]);
    assert!(error.remove("detail").unwrap().is_object());
    let expected =
        json!({"level": "lake", "rule": "PAR_MISMATCH", "file": "levels/lake.ice.yaml", "line": 3, "column": 6});
    assert_eq!(report["errors"], json!([expected]));
    assert_eq!(report["counts"], json!({"errors": 1, "warnings": 0, "hints": 0}));
    assert_eq!((&report["warnings"], &report["hints"]), (&json!([]), &json!([])));
}

#[test]
fn json_prefers_the_levels_id_to_its_file_name() {
    let folder = folder_with(&format!("id: \"7\"\n{UNSOLVABLE}"));
    assert_eq!(folder.run(&["validate", "--json", "."]).findings()[0]["level"], "7");
}

#[test]
fn json_columns_count_characters_and_skip_a_bom() {
    for saved in Saved::ALL {
        let folder = folder_with(&saved.text(&lake_with("name: Lake", "tiles: {🧊: ice, 氷: jelly}")));
        let finding = &folder.run(&["validate", "--json", "."]).exits(2).findings()[0];
        assert_eq!((&finding["line"], &finding["column"]), (&json!(1), &json!(20)), "{saved:?}: {finding}");
    }
}

#[test]
fn output_does_not_depend_on_the_order_of_the_arguments() {
    let level = lake_with_shortcut();
    let folder = Folder::with(&[("a.ice.yaml", &level), ("b.ice.yaml", &level), ("c.ice.yaml", &level)]);
    let sorted = folder.run(&["validate", "a.ice.yaml", "b.ice.yaml", "c.ice.yaml"]).exits(1);
    assert_eq!(folder.run(&["validate", "c.ice.yaml", "a.ice.yaml", "b.ice.yaml"]), sorted);
}

#[test]
fn the_command_line_and_the_server_agree() {
    let level = lake_with_shortcut();
    let folder = folder_with(&level);
    let printed = folder.run(&["validate", "--json", "lake.ice.yaml"]).findings();
    let published = Client::start().check(&folder.uri("lake.ice.yaml"), &level);
    let mut printed_rules: Vec<_> = printed.iter().map(|finding| finding["rule"].as_str().unwrap()).collect();
    printed_rules.sort_unstable();
    assert_eq!(printed_rules, rules(&published));
}

#[test]
fn control_characters_from_a_level_never_reach_the_terminal() {
    let levels = [
        lake_with("par: 11", "par: 12 # \u{1b}[5m blink \u{7}"),
        lake_with("name: Lake", "\"na\\e[5mme\": Lake"),
        lake_with("medium", "\"\\e[5m\\a\\x9b\""),
        lake_with("name: Lake", "id: \"a\\e[5m\\a\"\nname: \"b\\e[5m\\r\"").replace("par: 11", "par: 12"),
    ];
    for level in levels {
        assert_prints_only_text(&folder_with(&level), "lake.ice.yaml");
    }
}

#[test]
#[cfg(unix)]
fn control_characters_in_a_file_name_never_reach_the_terminal() {
    let name = "la\u{1b}[5m\u{7}ke.ice.yaml";
    let folder = Folder::with(&[(name, &lake_with_shortcut())]);
    assert_prints_only_text(&folder, name);
    assert_prints_only_text(&folder, "missing\u{1b}[5m.ice.yaml");
    assert_eq!(folder.run(&["validate", "--json", name]).findings()[0]["file"], name);
}

#[test]
fn the_settings_file_sets_the_budget() {
    let folder = folder_with(SLOW);
    assert_eq!(folder.run(&["validate", "--json", "."]).exits(1).findings()[0]["rule"], "PAR_MISMATCH");
    folder.write("levelsmith.toml", "[ice.budget]\nnormal = 1_000\n");
    assert_eq!(folder.run(&["validate", "--json", "."]).exits(1).findings()[0]["rule"], "SOLVER_LIMIT");
}

#[test]
fn a_broken_settings_file_is_named_and_never_ignored() {
    let cases = [("[ice.rules\n", "levelsmith.toml"), ("[ice.rules]\nPAR_MISING = \"off\"\n", "PAR_MISING")];
    for (settings, culprit) in cases {
        let folder = Folder::with(&[("lake.ice.yaml", LAKE), ("levelsmith.toml", settings)]);
        let output = folder.run(&["validate", "."]).exits(2);
        assert_mentions(&(output.stdout + &output.stderr), &["levelsmith.toml", culprit]);
    }
}

#[test]
fn a_file_past_a_limit_is_refused_with_the_limits_name() {
    let aliases: String =
        (1..8).map(|n| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", "))).collect();
    let cases = [
        (format!("{LAKE}{}", "# padding\n".repeat(420_000)), "4 MiB"),
        (format!("{LAKE}notes: {}{}\n", "[".repeat(100), "]".repeat(100)), "64"),
        (format!("{LAKE}a0: &a0 x\n{aliases}"), "100,000"),
        (format!("grid: [\"S{}G\"]\n", "_".repeat(255)), "256"),
    ];
    for (level, limit) in cases {
        let findings = folder_with(&level).run(&["validate", "--json", "lake.ice.yaml"]).exits(2).findings();
        assert_mentions(&findings.iter().map(|finding| finding["message"].to_string()).collect::<String>(), &[limit]);
    }
}

#[test]
fn a_latin_1_file_reads_like_a_clean_one_and_stays_latin_1() {
    let level = |par| [b"# gel\xe9\n", lake_with("par: 11", par).as_bytes()].concat();
    let folder = Folder::with(&[]);
    folder.write("lake.ice.yaml", level("par: 12"));
    folder.run(&["validate", "--fix", "."]).exits(0);
    assert_eq!(std::fs::read(folder.path("lake.ice.yaml")).unwrap(), level("par: 11"));
}

#[track_caller]
fn assert_prints_only_text(folder: &Folder, file: &str) {
    for command in ["validate", "solve"] {
        // Forced colour turns off any stripping of escapes, as a terminal would.
        let output = Output::of(folder.command(&[command, file]).env("CLICOLOR_FORCE", "1"), PATIENCE);
        let printed = output.stdout + &output.stderr;
        assert!(!printed.is_empty());
        assert!(!printed.contains("\u{1b}[5m"), "{command}: {printed:?}");
        assert!(printed.chars().all(|c| !c.is_control() || c == '\n' || c == '\u{1b}'), "{command}: {printed:?}");
    }
}
