//! What is reported, how gravely, and on which text.

use super::{URI, editing};
use crate::support::levels::{LAKE, SHORTCUT_MOVES, UNSOLVABLE, lake_with};
use crate::support::{Client, Encoding, Saved, Setup, Severity, assert_mentions, find, has, range, rules};

#[test]
fn deleting_a_wall_shows_the_shortcut_and_restoring_it_clears_up() {
    let mut client = Client::start();
    assert_eq!(client.check(URI, LAKE), []);

    client.replace(URI, "##.", "# .");
    let findings = client.findings(URI);
    let mismatch = find(&findings, "PAR_MISMATCH");
    assert_mentions(&mismatch.message, &["par is 11, but this 8-move route wins", SHORTCUT_MOVES]);
    assert_eq!(mismatch.range, range(2, 5..7));
    assert_eq!(mismatch.severity, Severity::Error);
    assert!(findings.iter().all(|finding| finding.raw["source"] == "levelsmith"), "{findings:#?}");
    // The fourth move now runs straight into a wall.
    assert_eq!(find(&findings, "SOLUTION_INVALID").range, range(12, 13..14));

    client.replace(URI, "# .", "##.");
    assert_eq!(client.findings(URI), []);
}

#[test]
fn each_finding_underlines_the_narrowest_text_however_the_file_was_saved() {
    use Severity::{Error, Warning};
    // What to replace, with what, and the expected rule, severity, start and underlined text.
    let cases = [
        ("name: Lake", "nmae: Lake", "SCHEMA", Error, "$0nmae", "nmae"),
        ("par: 11", "par: eleven", "SCHEMA", Error, "$0eleven", "eleven"),
        ("par: 11", "par: 0", "SCHEMA", Error, "par: $00", "0"),
        ("medium", "meduim", "SCHEMA", Error, "$0meduim", "meduim"),
        ("#S ", "#S?", "UNKNOWN_TILE", Error, "#S$0?", "?"),
        ("#S ", "#S氷", "UNKNOWN_TILE", Error, "#S$0氷", "氷"),
        ("#S  ", "#S 7", "WARP_UNPAIRED", Error, "#S $07", "7"),
        ("~ #", "~B#", "BARRIER_WITHOUT_PLATE", Error, "~$0B", "B"),
        ("par: 11", "par: 9 # a guess", "PAR_MISMATCH", Error, "par: $09", "9"),
        ("DRDLURULURU", "RDRD", "SOLUTION_INVALID", Error, "solution: $0R", "R"),
        ("DRDLURULURU", "down, right, right", "SOLUTION_INVALID", Error, "right, $0right", "right"),
        ("DRDLURULURU", "↓→→", "SOLUTION_INVALID", Error, "↓→$0→", "→"),
        ("DRDLURULURU", "DRDLURULURUL", "SOLUTION_INVALID", Error, "DRDLURULURU$0L", "L"),
        ("DRDLURULURU", "DUDRDLURULURU", "SOLUTION_NOT_SHORTEST", Warning, "solution: $0D", "DUDRDLURULURU"),
        ("medium", "expert", "DIFFICULTY_MISMATCH", Warning, "$0expert", "expert"),
        ("~ #", "~P#", "MECHANIC_UNUSED", Warning, "~$0P", "P"),
        ("~ #", "~X#", "HAZARD_DECORATIVE", Warning, "~$0X", "X"),
    ];
    for encoding in Encoding::ALL {
        let mut client = Setup::default().encoding(encoding).start();
        for saved in Saved::ALL {
            for (old, new, rule, severity, start, underlined) in cases {
                let findings = client.check(URI, &saved.text(&lake_with(old, new)));
                let finding = find(&findings, rule);
                let buffer = client.buffer(URI);
                let start = buffer.cursor(start);
                assert_eq!(
                    (finding.severity, &finding.range),
                    (severity, &buffer.range(start..start + underlined.len())),
                    "{new:?}, {saved:?}, {encoding:?}: {finding:?}"
                );
                client.close(URI);
            }
        }
    }
}

#[test]
fn a_clean_level_is_clean_however_it_was_saved() {
    let mut client = Client::start();
    for saved in Saved::ALL {
        assert_eq!(client.check(URI, &saved.text(LAKE)), [], "{saved:?}");
        client.close(URI);
    }
}

#[test]
fn a_par_that_nobody_can_meet_says_so() {
    let findings = Client::start().check(URI, &lake_with("par: 11", "par: 9"));
    assert_eq!(rules(&findings), ["PAR_MISMATCH"]);
    assert_mentions(&findings[0].message, &["9", "11", "nobody can win"]);
}

#[test]
fn a_generous_par_is_only_a_warning_in_a_tutorial() {
    let findings = Client::start().check(URI, &lake_with("medium\npar: 11", "tutorial\npar: 12"));
    assert_eq!(find(&findings, "PAR_MISMATCH").severity, Severity::Warning);
}

#[test]
fn too_few_mechanics_is_a_hint() {
    let findings = Client::start().check(URI, &lake_with("medium", "hard"));
    assert_eq!(find(&findings, "FEW_MECHANICS").severity, Severity::Hint);
}

#[test]
fn an_unsolvable_level_gets_one_error_that_says_why() {
    let mut client = Client::start();
    let findings = client.check(URI, UNSOLVABLE);
    assert_eq!(rules(&findings), ["UNSOLVABLE"]);
    assert_eq!(client.underlined(URI, &findings[0]), "G");
    assert_mentions(&findings[0].message, &["stop", "goal"]);
}

#[test]
fn a_second_start_is_linked_to_the_first() {
    let mut client = Client::start();
    let findings = client.check(URI, &lake_with("~ #", "~S#"));
    let finding = find(&findings, "START_COUNT");
    let related = &finding.raw["relatedInformation"][0]["location"];
    assert_eq!(related["uri"], URI, "{}", finding.raw);
    let places = [&finding.range, &related["range"]];
    assert!(places.contains(&&range(5, 6..7)) && places.contains(&&range(5, 13..14)), "{places:?}");
}

#[test]
fn one_bad_line_hides_neither_other_findings_nor_hover() {
    let mut client = editing(&lake_with("#S ", "#S?").replace("name: Lake", "name: Lake: the sequel"));
    let findings = client.findings(URI);
    assert_eq!(find(&findings, "YAML_SYNTAX").range["start"]["line"], 0);
    assert_eq!(find(&findings, "UNKNOWN_TILE").range, range(5, 7..8));
    assert_mentions(&client.hover(URI, "$0~"), &["lava"]);
}

#[test]
fn an_allow_comment_silences_a_warning_but_not_an_error() {
    let mut client = editing(&lake_with("~ #", "~P#").replace("par: 11", "par: 12"));
    assert!(has(&client.findings(URI), "MECHANIC_UNUSED"));
    client.edit(URI, 0..0, "# levelsmith: allow MECHANIC_UNUSED\n# levelsmith: allow PAR_MISMATCH\n");
    assert_eq!(rules(&client.findings(URI)), ["PAR_MISMATCH"]);
}
