//! Compile errors: where they sit, what they say, and how much else survives them.

use super::{FILE, PUSH, URI, editing, editing_with, folder_with, line_of};
use crate::support::levels::{SHED, shed_with};
use crate::support::{Encoding, Saved, Setup, Severity, assert_mentions, assert_none};

#[test]
fn a_mistake_gets_one_error_on_its_token() {
    // The text, what replaces it, and what is underlined.
    let cases = [
        ("brown darkbrown", "brown darkbrwn", "darkbrwn"),
        ("#ff8000", "#ff80g0", "#ff80g0"),
        ("01.10", "01.20", "2"),
        ("Crate\norange", "Crate\norange\n\nCRATE\nred", "CRATE"),
        ("* = Crate", "* = Crat", "Crat"),
        ("O = Target", "O = Target\no = Wall", "o"),
        ("Crate move", "Crate mvoe", "mvoe"),
        ("\nSolid\n", "\nSolid, Tree\n", "Tree"),
        ("| Crate ]", "| Crat ]", "Crat"),
        ("| > Crate ]", "| > Crate ] agian", "agian"),
        ("all Target", "most Target", "most"),
        ("on Crate", "on Box", "Box"),
        ("#P*.O#", "#P*🧊O#", "🧊"),
    ];
    for (encoding, saved) in [(Encoding::Utf16, Saved::Plain), (Encoding::Utf8, Saved::BomAndCrlf)] {
        let mut client = editing_with(Setup::default().encoding(encoding), "");
        assert_none(cases.into_iter().filter_map(|(old, new, token)| {
            client.edit(URI, 0..client.text(URI).len(), &saved.text(&shed_with(old, new)));
            let mut errors = client.findings(URI);
            errors.retain(|finding| finding.severity == Severity::Error);
            let underlined: Vec<_> = errors.iter().map(|error| client.underlined(URI, error)).collect();
            (underlined != [token]).then(|| format!("{new:?} underlines {underlined:?}: {errors:?}"))
        }));
    }
}

#[test]
fn a_broken_rule_is_a_load_error_on_its_line_with_a_page() {
    let rules = [
        "[ > Player | Crate ] [ > Player | > Crate ]",
        "[ > Player | Crate -> [ > Player | > Crate ]",
        "[ > Player | Crate ] -> [ > Player ]",
        "[ Player | ... | Crate ] -> [ Player | | Crate ]",
        "[ Player ] -> [ Solid ]",
        "[ Player ] -> [ Player Crate ]",
        "[ Player ] -> [ moving Player ]",
        "late [ > Player ] -> [ Player ]",
        "+ [ Player ] -> [ Crate ]",
    ];
    for rule in rules {
        let folder = folder_with(&shed_with(PUSH, rule));
        let error = folder.run(&["validate", "--json", FILE]).exits(2).json()["errors"][0].take();
        assert_eq!(error["line"], line_of(SHED, PUSH) + 1, "{rule}: {error}");
        assert_eq!(error["level"], "shed", "{rule}: {error}");
        folder.run(&["explain", error["rule"].as_str().unwrap()]).exits(0);
    }
}

#[test]
fn what_the_official_compiler_only_warns_of_leaves_the_game_playable() {
    let cases = [
        (shed_with(PUSH, &format!("{PUSH}\n[ Player ] [ Crate ] -> [ Player ]")), "shed RULE_IGNORED"),
        (shed_with(PUSH, &format!("{PUSH} sfx3")), "shed UNDEFINED_SOUND"),
        (shed_with("01.10\n", ""), "shed SPRITE_SIZE"),
        (shed_with("title Shed", "title Shed\ntitle Barn"), "shed IGNORED_OPTION"),
    ];
    for (text, expected) in cases {
        assert_eq!(folder_with(&text).run(&["validate", "--json", FILE]).exits(0).broken_rules(), [expected]);
    }
}

#[test]
fn a_slip_does_not_snowball() {
    let slips = [
        ("RULES", "RULE"),
        ("COLLISIONLAYERS", "COLLISION LAYERS"),
        ("WINCONDITIONS", "WIN CONDITIONS"),
        ("message Mind", "mesage Mind"),
        ("# = Wall", "# Wall"),
        ("# = Wall", "# ="),
    ];
    assert_none(slips.into_iter().filter_map(|(old, new)| {
        let findings = folder_with(&shed_with(old, new)).run(&["validate", "--json", FILE]).exits(2).findings();
        (findings.len() > 2 || findings[0]["line"] != line_of(SHED, old) + 1)
            .then(|| format!("{new:?} has {} findings, and the first is {}", findings.len(), findings[0]["message"]))
    }));
}

#[test]
fn one_mistake_hides_no_other() {
    let text = shed_with("orange", "ornge").replace("| Crate ]", "| Crat ]").replace("#P*.O#", "#P*?O#");
    let findings = folder_with(&text).run(&["validate", "--json", FILE]).exits(2).findings();
    let mut lines: Vec<_> = findings.iter().map(|finding| finding["line"].as_u64().unwrap() as usize - 1).collect();
    lines.sort_unstable();
    assert_eq!(lines, ["ornge", "| Crat ]", "#P*?O#"].map(|needle| line_of(&text, needle)));
}

#[test]
fn a_misspelt_name_has_a_fix() {
    for saved in Saved::ALL {
        let mut client = editing(&saved.text(&shed_with("| Crate ]", "| Craet ]")));
        let finding = client.findings(URI).remove(0);
        client.fix(URI, &finding.rule);
        assert_eq!(client.text(URI), saved.text(SHED), "{saved:?}");
    }
}

#[test]
fn comments_nest_and_letter_case_does_not_matter() {
    for text in [shed_with("(Push a crate.)", "(Push (a\n[ crate ) -> .)"), SHED.to_uppercase(), SHED.to_lowercase()] {
        folder_with(&text).run(&["validate", "--deny-warnings", FILE]).exits(0);
    }
}

#[test]
fn a_game_for_a_fork_gets_one_message_that_says_so() {
    let text = shed_with("title Shed", "title Shed\nsprite_size 3\ncase_sensitive")
        .replace("00000\n01110\n01.10\n01110\n00000", "000\n010\n000");
    let findings = editing(&text).findings(URI);
    let [finding] = &findings[..] else { panic!("{findings:#?}") };
    assert_mentions(&finding.message, &["Plus"]);
}
