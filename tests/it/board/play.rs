//! `levelsmith/play`.

use serde_json::{Value, json};

use super::{ICE, KITCHEN, Panel, SOKOBAN, names_at};
use crate::support::levels::{LAKE_MOVES, lake_with, shed_with};
use crate::support::{assert_mentions, string, strings};

#[test]
fn a_solution_wins() {
    for (file, level, keys) in [(ICE, 1, LAKE_MOVES), (SOKOBAN, 2, "RDLDR")] {
        let mut panel = Panel::open(file);
        let mut standing = |keys: &str| {
            let run = panel.ask("play", json!({"level": level, "keys": keys}));
            json!([run["status"], run["moves"], run["par"], run["cause"]])
        };
        let all_but_one = &keys[..keys.len() - 1];
        assert_eq!(standing(all_but_one), json!(["playing", all_but_one, keys.len(), null]));
        assert_eq!(standing(keys), json!(["won", keys, keys.len(), null]));
    }
}

#[test]
fn the_cells_show_where_things_are_now() {
    let mut panel = Panel::open(SOKOBAN);
    let (board, run) = (panel.board(json!({})), panel.ask("play", json!({"keys": "RR"})));
    assert_eq!(names_at(&board, &run, 4, 1), ["background", "target", "crate"]);
    assert_eq!(strings(&run["glyphs"])[1], "#..P@#");
    let mut panel = Panel::open(ICE);
    let (board, run) = (panel.board(json!({})), panel.ask("play", json!({"keys": "D"})));
    assert_eq!(names_at(&board, &run, 1, 4).last(), Some(&"player"));
    assert!(!names_at(&board, &run, 1, 1).contains(&"player"));
}

#[test]
fn moves_that_do_nothing_or_are_taken_back_do_not_count() {
    let mut panel = Panel::open(ICE);
    for (keys, moves) in [("UD", "D"), ("DRZ", "D"), ("DR!D", "D"), ("ZZ", ""), ("RZD", "D")] {
        let run = panel.ask("play", json!({"keys": keys}));
        assert_eq!([&run["status"], &run["moves"]], ["playing", moves], "after {keys}");
    }
}

#[test]
fn a_loss_has_its_cause() {
    let mut panel = Panel::open(ICE);
    for (keys, cause) in [("R", "lava"), ("DUDUDUDUDUD", "par")] {
        let run = panel.ask("play", json!({"keys": keys}));
        assert_eq!(run["status"], "lost");
        assert_mentions(string(&run["cause"]), &[cause]);
    }
}

#[test]
fn health_is_given_where_there_are_coals() {
    assert_eq!(Panel::open(ICE).ask("play", json!({}))["health"], Value::Null);
    assert_eq!(Panel::open((ICE.0, &lake_with("#S  ", "#S X"))).ask("play", json!({"keys": "R"}))["health"], 15);
}

#[test]
fn following_the_hints_wins() {
    for (file, level, length) in [(ICE, 1, 11), (SOKOBAN, 2, 5)] {
        let (mut panel, mut keys) = (Panel::open(file), String::new());
        for left in (1..=length).rev() {
            let run = panel.ask("play", json!({"level": level, "keys": keys, "solve": true}));
            let rest = string(&run["outlook"]["moves"]);
            assert_eq!(rest.len(), left);
            keys += &rest[..1];
        }
        assert_eq!(panel.ask("play", json!({"level": level, "keys": keys}))["status"], "won");
    }
}

#[test]
fn the_outlook_tells_of_a_dead_end_and_of_a_par_out_of_reach() {
    let cornered = Panel::open(SOKOBAN).ask("play", json!({"level": 2, "keys": "DDRU", "solve": true}));
    assert_eq!(cornered["outlook"]["status"], "unsolvable", "{}", cornered["glyphs"]);
    let dawdled = Panel::open(ICE).ask("play", json!({"keys": "DU", "solve": true}));
    assert_mentions(string(&dawdled["outlook"]["text"]), &["par"]);
}

#[test]
fn a_seed_repeats_a_random_game() {
    let dice = shed_with("(Push a crate.)", "random [ Wall no Target ] -> [ Target ]");
    let mut panel = Panel::open((SOKOBAN.0, &dice));
    let [first, again, other] =
        ["a", "a", "b"].map(|seed| panel.ask("play", json!({"keys": "....", "seed": seed}))["cells"].take());
    assert!(first == again && first != other);
}

#[test]
fn what_cannot_be_played_is_refused() {
    assert_mentions(&Panel::open(ICE).refusal("play", json!({"keys": "DQ"})), &["Q"]);
    assert_mentions(&Panel::open(SOKOBAN).refusal("play", json!({"level": 3})), &["no level"]);
    assert_mentions(&Panel::open((ICE.0, &lake_with("G", " "))).refusal("play", json!({})), &["errors"]);
    // A kitchen has no error that could be mended to make it playable.
    let refusal = Panel::open(KITCHEN).refusal("play", json!({}));
    assert!(!refusal.contains("errors"), "{refusal}");
}
