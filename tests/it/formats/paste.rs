//! A Sokoban board that is pasted into a game.

use crate::support::levels::{SHED, replaced};
use crate::support::{Client, Saved, assert_mentions, find, rules};

const URI: &str = "file:///nowhere/shed.puzzlescript";
const BOARD: &str = " ######\n##+   #\n#     #\n# $*  #\n#     #\n#######";
const CONVERTED: &str = ".######\n##+...#\n#.....#\n#.*@..#\n#.....#\n#######";

/// Checks that a paste has one finding, and returns the game after its fix, which must have none.
#[track_caller]
fn fixed(game: &str) -> String {
    let mut client = Client::start();
    let findings = client.check(URI, game);
    assert_eq!(rules(&findings), ["UNKNOWN_TILE"], "{findings:?}");
    assert_mentions(&findings[0].message, &["Sokoban"]);
    client.fix(URI, "UNKNOWN_TILE");
    assert_eq!(rules(&client.findings(URI)), [""; 0], "{}", client.text(URI));
    client.text(URI).to_owned()
}

#[test]
fn a_board_is_written_in_the_games_legend_which_gains_what_it_lacks() {
    for saved in Saved::ALL {
        let with_entry = replaced(SHED, "or Crate\n", "or Crate\n+ = Player and Target\n");
        let expected = saved.text(&format!("{with_entry}\n{CONVERTED}\n"));
        assert_eq!(fixed(&saved.text(&format!("{SHED}\n{BOARD}\n"))), expected);
    }
}

#[test]
fn the_titles_and_solutions_of_several_boards_come_along() {
    let paste = "; One\n\n######\n#@ $.#\n######\nSolution: rR\n\n; Two\n\n7#|#.$2-@#|7#\nAuthor: Ann";
    let game = fixed(&format!("{SHED}\n{paste}\n\nmessage The end\n"));
    let expected = "message One\n(solution: RR)\n######\n#P.*O#\n######\n\n\
                    message Two\n(author: Ann)\n#######\n#O*..P#\n#######\n\nmessage The end\n";
    assert_eq!(game, format!("{SHED}\n{expected}"));
}

#[test]
fn objects_are_found_by_their_part_in_the_game() {
    let game = SHED.replace("Crate", "Sheep").replace("Target", "Pen").replace("Wall", "Hedge");
    assert!(fixed(&format!("{game}\n######\n#@ $.#\n######\n")).ends_with("\n######\n#P.*O#\n######\n"));
}

#[test]
fn a_game_without_crates_gets_the_finding_but_no_fix() {
    let mut client = Client::start();
    let game = replaced(&SHED.replace("Crate", "Rock"), "all Target on Rock", "no Rock");
    let findings = client.check(URI, &format!("{game}\n{BOARD}\n"));
    assert_mentions(&find(&findings, "UNKNOWN_TILE").message, &["Sokoban", "lacks a crate"]);
}

#[test]
fn a_slip_in_a_level_of_the_games_own_is_no_paste() {
    let mut client = Client::start();
    let findings = client.check(URI, &replaced(SHED, "#P*.O#", "#P* O#"));
    assert_mentions(&findings[0].message, &["cannot hold a space"]);
}
