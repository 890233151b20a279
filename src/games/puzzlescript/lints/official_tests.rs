//! Games that load here, against what the official compiler says of them.

use super::fixture::{PUSH, game};
use crate::base::{Finding, Severity, apply_edits};
use crate::games::fixture;
use crate::model::{Context, Key, PlayOptions};
use crate::search::Limits;

const NAME: &str = "test.puzzlescript";
const WIN: &str = "all Target on Crate";
const LEVEL: &str = "P*.O";
const WARNS: &str = "only warns";
const REFUSES: &str = "refuses the game";

/// A game without warnings, with one text replaced by another.
fn edited(old: &str, new: &str) -> String {
    let text = format!("title T\n{}", game(PUSH, WIN, &[LEVEL])).replace("Ghost G", "Ghost G 😀 İ Σ दीवार");
    assert!(text.contains(old), "{old}");
    text.replacen(old, new, 1)
}

/// The errors and warnings that need no search.
fn findings(text: &str) -> Vec<Finding> {
    let mut findings = fixture::load(NAME, text).findings(&Context::default());
    findings.retain(|finding| finding.severity != Severity::Hint);
    findings
}

fn ids(text: &str) -> Vec<&'static str> {
    findings(text).iter().map(|finding| finding.lint.id).collect()
}

/// Each case gets one warning. It has the new text, the lint, what is underlined, and the text after the fix, which is
/// empty if there is none.
#[track_caller]
fn check(old: &str, outcome: &str, cases: &[[&str; 4]]) {
    for &[new, lint, underlined, fixed] in cases {
        let text = edited(old, new);
        let [finding] = &findings(&text)[..] else { panic!("{new}: {:?}", ids(&text)) };
        assert_eq!(
            (finding.lint.id, finding.severity, &text.as_str()[finding.range]),
            (lint, Severity::Warning, underlined)
        );
        assert!(finding.message.contains(outcome), "{new}: {}", finding.message);
        let result = finding.fixes.first().map(|fix| apply_edits(&text, &fix.edits));
        assert_eq!(result, (!fixed.is_empty()).then(|| edited(old, fixed)), "{new}");
        assert!(result.is_none_or(|text| findings(&text).is_empty()), "{new}");
    }
}

#[test]
fn rules_that_it_warns_of() {
    let cases = [
        ["[ Wall ] -> again [ Exit ]", "STRAY_TEXT", "again", "[ Wall ] -> [ Exit ] again"],
        ["[ Wall ] [ P ] -> [ ] win [ P ]", "STRAY_TEXT", "win", "[ Wall ] [ P ] -> [ ] [ P ] win"],
        ["[ Wall ] -> [ Exit again ]", "STRAY_TEXT", "again", "[ Wall ] -> [ Exit ] again"],
        ["[ Wall ] -> message [ Exit ]", "STRAY_TEXT", "[ Exit ]", ""],
        ["[ Wall ] -> message )", "STRAY_TEXT", ")", ""],
        ["[ P | ... | ... | O ] -> win", "OFFICIAL_FAILURE", "...", "[ P | ... | O ] -> win"],
        ["[ P | ... | ... | O ] -> [ P | ... | ... | ]", "OFFICIAL_FAILURE", "...", "[ P | ... | O ] -> [ P | ... | ]"],
        ["[ Wall no Crate ] -> win", "REDUNDANT", "no Crate", "[ Wall ] -> win"],
        ["[ no Player Solid ] -> win", "REDUNDANT", "no Player", "[ Solid ] -> win"],
        ["[ @ no Wall ] -> win", "REDUNDANT", "no Wall", "[ @ ] -> win"],
        ["[ Wall Target no Crate ] -> win", "REDUNDANT", "no Crate", "[ Wall Target ] -> win"],
        ["[ Thing no Crate ] -> win", "REDUNDANT", "Thing", ""],
        ["[ Wall ] -> [ random Exit ]", "REDUNDANT", "random Exit", "[ Wall ] -> [ Exit ]"],
        ["[ Wall ] -> [ Exit random Solid ]", "DOUBTFUL_RULE", "random Solid", ""],
        ["[ Wall ] -> win\n+ late [ Exit ] -> win", "DOUBTFUL_RULE", "+", ""],
        ["[ Wall ] ] -> win", "RULE_IGNORED", "]", ""],
    ];
    check(PUSH, WARNS, &cases);
}

#[test]
fn rules_that_it_refuses() {
    let cases = [
        ["[ Wall ] -> win(a)", "OFFICIAL_FAILURE", "(", "[ Wall ] -> win (a)"],
        ["startloop (a)\nendloop", "OFFICIAL_FAILURE", "startloop", "startloop\n(a)\nendloop"],
        ["startloop\n(a)endloop", "OFFICIAL_FAILURE", "endloop", "startloop\n(a)\nendloop"],
        ["[ Wall ] -> win )", "STRAY_TEXT", ")", "[ Wall ] -> win "],
        ["[ Wall ] -> win (a) b", "STRAY_TEXT", " (a) b", ""],
        ["[ Wall ] ] [ ]", "RULE_IGNORED", "]", ""],
    ];
    check(PUSH, REFUSES, &cases);
    assert_eq!(ids(&edited(PUSH, "[ Wall-> ] -> win")), ["OFFICIAL_FAILURE", "STRAY_TEXT"]);
}

#[test]
fn names_and_conditions_that_it_refuses() {
    check("title T", REFUSES, &[["color_palette 03", "OFFICIAL_FAILURE", "03", "color_palette 3"]]);
    check("Exit E", REFUSES, &[["Exit Constructor", "OFFICIAL_FAILURE", "Constructor", ""]]);
    let cases = [
        ["all O on *", "OFFICIAL_FAILURE", "*", "all O on Crate"],
        ["(a)no Ghost", "OFFICIAL_FAILURE", "no Ghost", "(a)\nno Ghost"],
        ["no Ghost (a) b", "OFFICIAL_FAILURE", "b", ""],
        ["no दीवार", "OFFICIAL_FAILURE", "दीवार", ""],
    ];
    check(WIN, REFUSES, &cases);
    let cases = [
        ["P😀😀", "OFFICIAL_FAILURE", "😀", ""],
        ["Pİ", "OFFICIAL_FAILURE", "İ", ""],
        ["PΣ", "OFFICIAL_FAILURE", "Σ", ""],
    ];
    check(LEVEL, REFUSES, &cases);
}

#[test]
fn other_text_that_it_warns_of() {
    check("Exit, Ghost", WARNS, &[["Exit, Ghost, exit", "REDUNDANT", "exit", "Exit, Ghost"]]);
    check("title T", WARNS, &[["title )", "STRAY_TEXT", ")", ""]]);
    // Only one of these words fits on a line.
    let lines = |count| vec!["a".repeat(20); count].join(" ");
    for (old, keyword, most) in [("title T", "title", 5), ("title T", "author", 4), (LEVEL, "message", 12)] {
        assert!(findings(&edited(old, &format!("{keyword} {}", lines(most)))).is_empty(), "{keyword}");
        let long = lines(most + 1);
        check(old, WARNS, &[[&format!("{keyword} {long}"), "LONG_MESSAGE", &long, ""]]);
    }
}

#[test]
fn what_it_takes_silently_has_no_warning() {
    let cases = [
        (PUSH, "[ # no Crate ] -> win"),
        (PUSH, "[ Solid no Crate ] -> win"),
        (PUSH, "[ Wall no Thing ] -> win"),
        (PUSH, "[ Wall ] -> [ Target random Solid ]"),
        (PUSH, "[ Wall ]->[ ](a)"),
        (PUSH, "[ 😀 | दीवार ] -> message a :)"),
        (PUSH, "[ P | ... | | ... | O ] -> win"),
        (WIN, "all Target (a) on Crate"),
        (LEVEL, "ΣP"),
        ("title T", "throttle_movement"),
    ];
    for (old, new) in cases {
        assert_eq!(ids(&edited(old, new)), [""; 0], "{new}");
    }
}

#[test]
fn it_refuses_a_game_with_over_a_hundred_warnings() {
    let is_refused = |count| ids(&edited(PUSH, &"[ Wall ] -> sfx1\n".repeat(count))).contains(&"OFFICIAL_FAILURE");
    assert_eq!([100, 101].map(is_refused), [false, true]);
}

#[test]
fn a_bracket_or_a_space_is_harmless_past_the_end_of_a_row() {
    let cases: [(_, &[_]); 4] = [
        ("P*O\n...)", &["STRAY_TEXT", "RAGGED_ROW"]),
        ("P*O\n... .", &["RAGGED_ROW"]),
        ("P*O\n..)", &["UNKNOWN_TILE"]),
        ("P*O)", &["UNKNOWN_TILE"]),
    ];
    for (level, expected) in cases {
        assert_eq!(ids(&edited(LEVEL, level)), expected, "{level}");
    }
}

#[test]
fn a_long_narrow_level_plays() {
    let tall = |top: &str, bottom: &str| format!("{top}\n{}{bottom}", "...\n".repeat(700));
    let wide = format!("{}P*O", ".".repeat(700));
    for (level, key) in [(tall("...", "P*O"), "R"), (tall("O*P", "..."), "L"), (wide, "R")] {
        let document = fixture::load(NAME, &edited(LEVEL, &level));
        let options = PlayOptions { seed: "", par: None, limits: &Limits::states(1), lists_rules: false };
        let mut play = document.level(0).puzzle().unwrap().play(options);
        Key::read_all(key).unwrap().into_iter().for_each(|key| play.press(key).unwrap());
        assert_eq!(play.status().name(), "won");
    }
    for (width, height) in [(257, 256), (16_385, 1), (1, 16_385)] {
        assert_eq!(ids(&edited(LEVEL, &format!("{}\n", ".".repeat(width)).repeat(height))), ["GRID_SHAPE"]);
    }
}

#[test]
fn a_solution_in_words_or_a_drawing_is_not_read_as_moves() {
    for (note, is_invalid) in [("push it twice", false), ("\no-o.o\n..|.|\n", false), ("RQ", true), ("L", true)] {
        let text = edited(LEVEL, &format!("(solution: {note})\n{LEVEL}"));
        let findings = fixture::findings(&*fixture::load(NAME, &text));
        assert_eq!(findings.iter().any(|finding| finding.lint.id == "SOLUTION_INVALID"), is_invalid, "{note}");
    }
}
