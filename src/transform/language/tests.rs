//! The language's meaning, and its distributions.

use std::collections::BTreeMap;

use super::{ParsedScript, rewriting};
use crate::base::{Board, Grid};
use crate::model::{LevelGrid, ObjectGroup, Vocabulary};
use crate::transform::chooser::RandomChooser;

const LETTERS: &str = "PWCT";

/// A small game in which targets have a layer of their own.
fn vocabulary() -> Vocabulary {
    let groups = ["Player", "Wall", "Crate", "Target"]
        .iter()
        .zip(0..)
        .map(|(name, object)| ObjectGroup::new(name, [object], ""))
        .collect();
    Vocabulary { layers: vec![1, 1, 1, 0], groups, player: vec![0], ..Vocabulary::default() }.completed()
}

/// Runs a script 4,000 times on one row, and counts how often each result comes up.
fn results(script: &str, row: &str, first_editable: usize) -> BTreeMap<String, usize> {
    let vocabulary = vocabulary();
    let parsed = ParsedScript::of_text(script, Some(vocabulary.clone()));
    assert!(parsed.error().is_none(), "{:?}", parsed.error());
    let board = Board::from_fn(row.len(), 1, |pos, objects| objects.extend(LETTERS.find(&row[pos.x..=pos.x])));
    let original = LevelGrid::new(&board, &vocabulary);
    let editable = Grid::from_fn(row.len(), 1, |pos| pos.x >= first_editable);
    let mut tally = BTreeMap::new();
    for number in 0..4000 {
        let mut grid = original.clone();
        rewriting::run(&parsed.script, &mut grid, &vocabulary, &editable, &mut RandomChooser::new(1, number)).unwrap();
        grid.tidy(&original, &vocabulary);
        let row = grid.board().map(|objects| objects.first().map_or('.', |&object| LETTERS.as_bytes()[object] as char));
        *tally.entry(row.lines().concat()).or_default() += 1;
    }
    tally
}

#[track_caller]
fn check_shares(script: &str, row: &str, expected: &[(&str, f64)]) {
    let tally = results(script, row, 0);
    assert_eq!(Vec::from_iter(tally.keys()), Vec::from_iter(expected.iter().map(|(row, _)| row)));
    for (row, share) in expected {
        assert!((tally[*row] as f64 / 4000.0 - share).abs() < 0.025, "{tally:?}");
    }
}

#[test]
fn a_draw_is_uniform_over_the_matches_of_its_whole_pool() {
    check_shares(
        "choose 1 [no Obstacle] -> [Wall] or [Crate] -> []",
        "..C.",
        &[("....", 0.25), ("..CW", 0.25), (".WC.", 0.25), ("W.C.", 0.25)],
    );
    // Read from either end, the first rule's match is one match.
    check_shares("choose 1 [Wall | Wall] -> [|] or [Crate] -> []", "WWC", &[("..C", 0.5), ("WW.", 0.5)]);
    check_shares("choose 1 [No Obstacle][Player] -> [Player][]", ".P.W", &[("..PW", 0.5), ("P..W", 0.5)]);
}

#[test]
fn an_option_fires_as_often_as_it_says() {
    check_shares("option 0.3 [Wall] -> []", "W", &[(".", 0.3), ("W", 0.7)]);
    check_shares("option 0.3 [Wall] -> []", "WW", &[("..", 0.09), (".W", 0.21), ("W.", 0.21), ("WW", 0.49)]);
    check_shares("choose 1 option 0.4 [Wall] -> [] or [Crate] -> []", "WC", &[(".C", 0.2), ("W.", 0.5), ("WC", 0.3)]);
}

#[test]
fn properties_gaps_and_placeholders() {
    check_shares("Thing = Wall or Crate right [Thing | no Obstacle] -> [ | Thing]", "W.C..", &[(".W.C.", 1.0)]);
    check_shares("[PLAYER | ... | crate] -> [ | ... | Player] (a (nested) comment)", "C.WP", &[("P.W.", 1.0)]);
    check_shares("[Crate] -> [Placeholder] [Wall] -> [Crate] [Placeholder] -> [Wall]", "CW", &[("WC", 1.0)]);
    check_shares("choose 5 [Crate] -> [] choose 1 [] -> [Target]", "C", &[("T", 1.0)]);
}

#[test]
fn nothing_is_written_outside_the_region() {
    let tally = results("[Wall | no Obstacle] -> [Wall | Crate]", ".W.", 2);
    assert_eq!(Vec::from_iter(tally.keys()), [".WC"]);
}

#[test]
fn mistakes_are_named_and_reading_goes_on() {
    let script = "choose 1 [Wal] -> []\nchoose 1 [> Player] -> []\nchoose 1000000000 [] -> [Wall]\noption 2 [] -> []\nchoose 1 [] -> [Obstacle]\nchoose 1 [|] -> []";
    let findings = ParsedScript::of_text(script, Some(vocabulary())).findings;
    let lines: Vec<_> =
        findings.iter().map(|finding| format!("{}: {}\n", &script[finding.range], finding.message)).collect();
    expect_test::expect![[r#"
        Wal: this game has no object called `Wal`; did you mean `Wall`?
        >: transform rules have no movements; write the object in its new cell
        1000000000: `choose` is over the limit of 10,000 draws
        Wall: this can put `Wall` where the player is; add `No Obstacle` to its cell before the arrow
        2: a probability from 0 to 1 must stand here, not `2`
        Obstacle: which `Obstacle` is meant? Name it exactly once before the arrow, or write `random` before it
        []: this bracket has 1 cell, but its match before the arrow has 2
    "#]]
    .assert_eq(&lines.concat());
}
