//! Input past a limit is refused by name, within 1 GiB of address space.

use super::limited;
use crate::support::levels::{BOOK, CAFE, LAKE, SHED, cafe_with, shed_with};
use crate::support::{Folder, Output, PATIENCE, assert_none};

const CAPPED: [&str; 2] = ["-c 0", "-v 1048576"];

const ICE: &str = "lake.ice.yaml";
const KITCHEN: &str = "cafe.yaml";
const GAME: &str = "shed.pz";

/// Each case is a file's name, its text, and what the refusal must say.
#[track_caller]
fn assert_refused<const N: usize>(cases: [(&str, String, &str); N]) {
    assert_none(cases.into_iter().filter_map(|(name, text, limit)| {
        let folder = Folder::with(&[(ICE, LAKE), (KITCHEN, CAFE), ("recipes.yaml", BOOK), (name, &text)]);
        let args: &[_] = if name == "in.json" { &["import", name, "out.ice.yaml"] } else { &["validate", "."] };
        let output = Output::of(&mut limited(&folder, &CAPPED, args), PATIENCE);
        let is_refused = output.code == Some(2) && output.printed().contains(limit);
        (!is_refused).then(|| format!("{name}, {limit:?}: exit code {:?}: {:.500}", output.code, output.printed()))
    }));
}

#[test]
fn aliases_cannot_multiply_without_end() {
    let tiers: String = (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    let merges: String = (1..40).map(|n| format!("a{n}: &a{n} {{<<: [*a{0}, *a{0}], k{n}: 1}}\n", n - 1)).collect();
    assert_refused([
        (ICE, format!("a0: &a0 x\n{tiers}grid: *a29\n"), "100,000"),
        (KITCHEN, format!("{CAFE}a0: &a0 {{k: 1}}\n{merges}"), "100,000"),
        (ICE, "grid: &a [*a]\n".to_owned(), "never end"),
        ("recipes.yaml", "recipes: &a {soup: {<<: *a}}\n".to_owned(), "never end"),
    ]);
}

#[test]
fn aliases_cannot_multiply_a_long_text() {
    let level = cafe_with("Corner Cafe", &format!("&a {}", "x".repeat(100_000)));
    assert_refused([(KITCHEN, level.replace("[soup]", &format!("[{}]", "*a,".repeat(20_000))), "limit")]);
}

#[test]
fn nesting_cannot_overflow_the_stack() {
    assert_refused([
        (ICE, format!("{LAKE}notes: {}", "[".repeat(50_000)), "64"),
        (KITCHEN, format!("{CAFE}notes:\n{}x", "- ".repeat(50_000)), "64"),
        ("levelsmith.toml", format!("a = {}", "[".repeat(50_000)), "recursion"),
        ("in.json", "[".repeat(50_000), "recursion"),
    ]);
}

#[test]
fn each_game_has_a_largest_grid() {
    let row = ".".repeat(600);
    let rows = format!("grid:\n{}", format!("  - \"{row}\"\n").repeat(600));
    let import = r#"{"width": 1000000000, "height": 9, "start": {"x": 1, "y": 1}, "goal": {"x": 2, "y": 2}}"#;
    assert_refused([
        (ICE, rows.clone(), "256"),
        (KITCHEN, cafe_with("grid:\n", &rows), "64"),
        (GAME, format!("{SHED}\n{}", format!("{row}\n").repeat(600)), "256"),
        ("in.json", import.to_owned(), "256"),
    ]);
}

#[test]
fn rules_cannot_expand_without_end() {
    let rule = format!("[ {} ] -> cancel", ["perpendicular Solid"; 40].join(" | "));
    assert_refused([
        (GAME, shed_with("(Push a crate.)", &rule), "500,000"),
        ("lake.transform", "choose 1000000000 [ Ice ] -> [ Wall ]".to_owned(), "10,000"),
        ("lake.transform", format!("choose {} [ Ice ] -> [ Wall ]", "9".repeat(40)), "choose"),
    ]);
}

#[test]
fn no_format_takes_a_file_over_4_mib() {
    let names = [ICE, KITCHEN, "recipes.yaml", GAME, "lake.transform", "levelsmith.toml", "in.json"];
    assert_refused(names.map(|name| (name, "\n".repeat((4 << 20) + 1), "4 MiB")));
}

#[test]
fn a_board_too_large_for_memory_is_refused_or_left_unsolved() {
    let each = |line: fn(usize) -> String| (0..10_000).map(line).collect::<String>();
    let game = shed_with("LEGEND", &format!("{}LEGEND", each(|n| format!("o{n}\nred\n\n"))))
        .replace("\nRULES\n", &format!("{}\nRULES\n", each(|n| format!("o{n}\n"))))
        .replace("(Push a crate.)", &each(|n| format!("right [ > Player no o{n} ] -> [ > Player > o{n} ]\n")));
    let level = format!("P*O{}\n{}", ".".repeat(253), format!("{}\n", ".".repeat(256)).repeat(255));
    let folder = Folder::with(&[(GAME, &format!("{game}\n{level}"))]);
    let output = Output::of(&mut limited(&folder, &CAPPED, &["solve", GAME, "--level", "3"]), PATIENCE);
    let is_explained = ["memory", "limit"].iter().any(|cause| output.printed().contains(cause));
    assert!(matches!(output.code, Some(1 | 2)) && is_explained, "{output:?}");
}
