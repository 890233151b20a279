//! Hovers on tiles, keys and moves.

use serde_json::{Value, json};

use super::{URI, editing};
use crate::support::levels::{LAKE, LAKE_MOVES, lake_with};
use crate::support::{Setup, assert_mentions, position, range};
use crate::transform::Level;

#[test]
fn a_tile_tells_what_it_does_where_it_is_and_when_it_is_reached() {
    let mut client = editing(LAKE);
    assert_mentions(&client.hover(URI, "##$0."), &["dirt", "stop", "(2,5)", "move 5"]);
    assert_mentions(&client.hover(URI, "$0~"), &["lava", "(7,1)"]);
    assert_mentions(&client.hover(URI, "#$0S"), &["start", "(1,1)"]);
    assert_mentions(&client.hover(URI, "$0#G"), &["wall", "(6,2)"]);
}

#[test]
fn a_tile_hover_covers_its_one_cell() {
    let hover = editing(LAKE).hover_at(URI, position(9, 7));
    assert_eq!(hover["range"], range(9, 7..8));
    assert_eq!(hover["contents"]["kind"], "markdown");
}

#[test]
fn a_cell_out_of_reach_says_so() {
    assert_mentions(&editing(LAKE).hover(URI, "~$0 #"), &["ice", "(8,1)", "never"]);
}

#[test]
fn the_goal_lists_the_ways_in() {
    assert_mentions(&editing(LAKE).hover(URI, "#$0G"), &["goal", "(7,2)", "move 11", "below"]);
}

#[test]
fn a_warp_names_its_partner() {
    let mut client = editing(&lake_with("#S  ", "#S 1").replace("##    # ##", "##    #1##"));
    assert_mentions(&client.hover(URI, "#S $01"), &["warp", "(3,1)", "(7,6)"]);
}

#[test]
fn coals_warn_that_standing_still_burns() {
    assert_mentions(&editing(&lake_with("##.", "##X")).hover(URI, "##$0X"), &["coals", "5", "second"]);
}

#[test]
fn a_tile_follows_the_levels_own_legend() {
    let mut client = editing(&lake_with("~", "🔥").replace("grid:", "tiles: {\"🔥\": lava}\ngrid:"));
    assert_mentions(&client.hover(URI, " $0🔥 #"), &["lava", "(7,1)"]);
    assert_mentions(&client.hover(URI, " 🔥$0 #"), &["ice", "(8,1)"]);
}

#[test]
fn a_hover_follows_the_latest_edit() {
    let mut client = editing(LAKE);
    client.replace(URI, "##.", "# .");
    assert_mentions(&client.hover(URI, "# $0."), &["dirt", "move 2"]);
}

#[test]
fn a_key_tells_its_meaning() {
    let mut client = editing(LAKE);
    assert_mentions(&client.hover(URI, "p$0ar:"), &["par", "moves"]);
    assert_mentions(&client.hover(URI, "$0difficulty:"), &["tutorial", "expert"]);
    assert_mentions(&client.hover(URI, "gr$0id:"), &["rows"]);
}

#[test]
fn a_move_of_the_solution_shows_the_board_at_that_moment() {
    let mut client = editing(LAKE);
    let (second, third) = (client.hover(URI, "D$0RDLU"), client.hover(URI, "DR$0DLU"));
    assert_mentions(&second, &["move 2", "(3,4)", "##########"]);
    assert_mentions(&third, &["move 3", "(3,6)", "##########"]);
    assert_eq!(board(&second).len(), 8, "{second}");
    assert_ne!(board(&second), board(&third));
}

#[test]
fn a_move_written_as_a_word_shows_the_same_board() {
    let letter = editing(LAKE).hover(URI, "D$0RDLU");
    let word = editing(&lake_with(LAKE_MOVES, "[down, right, down]")).hover(URI, "rig$0ht");
    assert_eq!(board(&word), board(&letter));
}

#[test]
fn a_comment_has_no_hover() {
    assert_eq!(editing(&format!("# par and grid\n{LAKE}")).hover_at(URI, position(0, 3)), Value::Null);
}

#[test]
fn a_client_without_markdown_gets_plain_text() {
    let capabilities = json!({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}});
    let mut client = Setup::default().capabilities(capabilities).start();
    client.open(URI, LAKE);
    assert_eq!(client.hover_at(URI, position(9, 7))["contents"]["kind"], "plaintext");
}

/// The rows of the lake in a hover, known by the wall at each end.
fn board(hover: &str) -> Vec<&str> {
    hover.lines().map(str::trim).filter(|line| line.starts_with('#') && line.ends_with('#')).collect()
}

#[test]
fn a_solved_level_tells_its_effort() {
    let effort = Level::ice(LAKE).figure("effort");
    assert_mentions(&editing(LAKE).hover(URI, "#$0S"), &[&format!("effort of {effort}")]);
}
