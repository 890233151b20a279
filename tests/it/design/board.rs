//! What analysis adds to a level's board.

use serde_json::{Value, json};

use super::{ROUND_THE_PIT, URI, analysed_board, echo_with, editing};
use crate::support::levels::ECHO;
use crate::support::{assert_mentions, column, items};

#[track_caller]
fn overlay<'a>(board: &'a Value, id: &str) -> &'a Value {
    items(&board["overlays"]).iter().find(|overlay| overlay["id"] == id).unwrap_or_else(|| panic!("no {id} in {board}"))
}

#[test]
fn pieces_cells_and_dead_ends_are_spoilers() {
    let board = analysed_board(&mut editing(URI, ECHO), URI, 3);
    assert_eq!(overlay(&board, "idle")["spots"], json!([{"x": 4, "y": 2, "label": ""}]));
    assert!(items(&overlay(&board, "spare")["spots"]).contains(&json!({"x": 2, "y": 1, "label": ""})));
    // A shout on the first move pulls the bell into the corner.
    assert!(column(&overlay(&board, "deadEnds")["spots"], "label").contains(&"1"));
    assert!(items(&board["overlays"]).iter().all(|overlay| overlay["isSpoiler"] == true));
    assert_mentions(
        &board["notes"].to_string(),
        &["Challenge", "3 shortest solutions", "dead end can be entered in 1 move"],
    );
}

#[test]
fn a_witness_is_drawn_and_played_like_a_solution() {
    let mut client = editing(URI, &echo_with("(needs: pits)\n"));
    let board = analysed_board(&mut client, URI, 4);
    assert_eq!(board["routes"][1], json!({"title": "Without pits", "moves": ROUND_THE_PIT, "kind": "witness"}));
    assert_eq!(board["findings"][0]["moves"], ROUND_THE_PIT);
    let mut draw = |route| client.request("levelsmith/board", json!({"uri": URI, "level": 4, "route": route}));
    for (route, echoed, arrows) in [(ROUND_THE_PIT, json!(ROUND_THE_PIT), 11), ("DD", Value::Null, 7)] {
        let board = draw(route);
        assert_eq!((&board["route"], items(&overlay(&board, "solution")["arrows"]).len()), (&echoed, arrows));
        assert_eq!(board["solution"], "RRRRRRR");
    }
    let played = client.request("levelsmith/play", json!({"uri": URI, "level": 4, "keys": ROUND_THE_PIT}));
    assert_eq!(played["status"], "won");
}

#[test]
fn another_shortest_solution_of_an_ice_level_is_drawn() {
    let uri = "file:///nowhere/room.ice.yaml";
    let mut client = editing(uri, "grid: [S____, _____, _____, _____, ____G]");
    let other = analysed_board(&mut client, uri, 1)["routes"][1].take();
    assert_eq!([&other["title"], &other["kind"]], ["Shortest 2", "shortest"]);
    let mut arrows = |route: &Value| {
        overlay(&client.request("levelsmith/board", json!({"uri": uri, "route": route})), "solution")["arrows"].clone()
    };
    assert_ne!(arrows(&other["moves"]), arrows(&Value::Null));
}
