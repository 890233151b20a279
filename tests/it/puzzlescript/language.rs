//! What rules do to a board. Each expected board is also the official engine's.

use super::{FILE, PUSH, folder_with, game};
use crate::support::assert_none;
use crate::support::levels::replaced;

/// The rules, the level, the moves, and the board that they leave.
type Case<'a> = (&'a str, &'a str, &'a str, &'a str);

#[test]
fn directions_are_relative_or_absolute() {
    check(&[
        (PUSH, "P*..", "RRR", "..P*"),
        (PUSH, "P**.", "R", "P**."),
        ("[ < Player | Crate ] -> [ < Player | < Crate ]", "*P..", "RR", "..*P"),
        ("[ ^ Player | Crate ] -> [ ^ Player | ^ Crate ]", ".P* ...", "D", "..* .P."),
        ("[ v Player | Crate ] -> [ v Player | v Crate ]", ".P* ...", "D", "... .P*"),
        ("horizontal [ > Player | Crate ] -> [ > Player | > Crate ]", "P*. *.. ...", "DR", ".P* *.. ..."),
        ("[ left Player ] -> [ right Player ]", ".P.", "L", "..P"),
    ]);
}

#[test]
fn movements_are_matched_and_inferred() {
    check(&[
        ("[ moving Player ] [ Crate ] -> [ moving Player ] [ moving Crate ]", "P.*. ....", "RD", ".... .P.*"),
        ("[ stationary Player | Crate ] -> [ Player | Wall ]", "P*", ".", "P#"),
        ("[ parallel Player | Crate ] -> [ Player | ]", "P* *.", "R", "P. *."),
        ("[ perpendicular Player | Crate ] -> [ Player | ]", "P* *.", "R", "P* .."),
        ("[ action Player | no Solid ] -> [ Player | Crate ]", "#P.", "X", "#P*"),
    ]);
}

#[test]
fn properties_aggregates_and_ellipses_match() {
    check(&[
        ("[ > Solid | Solid ] -> [ > Solid | > Solid ]", "P*#.", "R", ".P*#"),
        ("[ > Player | Solid ] -> [ Solid | Player ]", "P#*", "RR", "#*P"),
        ("[ action Player | @ ] -> [ Player | Wall no Target ]", "*P@", "X", "*P#"),
        ("[ > Player | ... | Crate ] -> [ | ... | Player ]", "P.#.*", "R", "..#.P"),
    ]);
}

#[test]
fn rules_run_in_groups_loops_and_phases() {
    let (crates, walls) = ("[ > Crate | Wall ] -> [ > Crate | > Wall ]", "[ > Wall | Crate ] -> [ > Wall | > Crate ]");
    check(&[
        (&format!("{PUSH}\n{crates}\n{walls}"), "P*#*#.", "R", "P*#*#."),
        (&format!("{PUSH}\n{crates}\n+ {walls}"), "P*#*#.", "R", ".P*#*#"),
        (&format!("{PUSH}\nstartloop\n{crates}\n{walls}\nendloop"), "P*#*#.", "R", ".P*#*#"),
        ("late [ Player | Crate ] -> [ Player | ]", "P.*", "R", ".P."),
        ("[ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]", "P.* *..", "R", ".P* .*."),
        ("rigid [ > Player ] [ Crate ] -> [ > Player ] [ > Crate ]", "P.* *..", "R", ".P* *.."),
    ]);
}

#[test]
fn commands_steer_the_turn() {
    check(&[
        ("[ > Player | Target ] -> cancel", "P.O", "RR", ".PO"),
        ("late [ Player Target ] -> restart", "P.O", "RR", "P.O"),
        ("late [ Player Target ] -> checkpoint", "PO..", "RRR!", ".P.."),
        ("down [ Crate | no Solid ] -> [ > Crate | ] again", "P* .. ..", ".", "P. .. .*"),
        ("[ > Player ] -> sfx0 message Step.", "P..", "RR", "..P"),
    ]);
}

#[test]
fn the_prelude_changes_play() {
    let clear = "[ Crate ] -> [ ]";
    check_with("run_rules_on_level_start", &[(clear, "P*", "", "P."), (clear, "P*", "R!", "P.")]);
    check_with("require_player_movement", &[(clear, "P.*", "L", "P.*"), (clear, "P.*", "R", ".P.")]);
    check_with("noundo", &[(PUSH, "P..", "RZ", ".P.")]);
    check_with("norestart", &[(PUSH, "P..", "R!", ".P.")]);
}

#[track_caller]
fn check(cases: &[Case]) {
    check_with("", cases);
}

#[track_caller]
fn check_with(prelude: &str, cases: &[Case]) {
    assert_none(cases.iter().filter_map(|&(rules, level, moves, expected)| {
        // With no win condition, every move is played.
        let text = replaced(&game(rules, &[level]), "all Target on Crate", "");
        let text = replaced(&text, "SOUNDS\n", "SOUNDS\nsfx0 1234\n");
        let end = folder_with(&format!("{prelude}\n{text}")).run(&["play", FILE, "--moves", moves, "--json"]).json();
        let found = draw(serde_json::from_value(end["board"].clone()).unwrap());
        (found != expected).then(|| format!("{rules}: {moves} turns {level} into {found}, not {expected}"))
    }));
}

fn draw(board: Vec<Vec<Vec<String>>>) -> String {
    let glyph = |cell: &Vec<String>| match cell.join(" ").as_str() {
        "background" => '.',
        "background wall" => '#',
        "background player" | "background player target" => 'P',
        "background crate" => '*',
        "background target" => 'O',
        "background crate target" => '@',
        _ => '?',
    };
    board.iter().map(|row| row.iter().map(glyph).collect::<String>()).collect::<Vec<_>>().join(" ")
}
