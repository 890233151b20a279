//! The board as the game shows it: the opening turn, colours, screens, messages, checkpoints and the clock.

use serde_json::{Value, json};

use super::{ICE, Panel, SOKOBAN, names_at};
use crate::support::levels::{CELLAR, replaced, shed_with};
use crate::support::{Folder, assert_mentions, items, number, repository, string};

const GAME: &str = "cellar.puzzlescript";

fn with_option(option: &str) -> String {
    format!("{option}\n{CELLAR}")
}

fn frames(panel: &mut Panel, level: usize, keys: &str, from: usize) -> Vec<Value> {
    items(&panel.ask("play", json!({"level": level, "keys": keys, "framesFrom": from}))["frames"]).to_vec()
}

#[test]
fn the_opening_turn_is_drawn_beside_the_level_as_written() {
    let mut panel = Panel::open((GAME, CELLAR));
    let board = panel.board(json!({}));
    assert_eq!(names_at(&board, &board, 2, 0), ["background", "wall"]);
    assert_eq!(names_at(&board, &board["opening"], 2, 0), ["background", "wall", "moss"]);
    assert_eq!(board["opening"]["cells"], panel.ask("play", json!({}))["cells"]);
    for file in [ICE, SOKOBAN] {
        assert_eq!(Panel::open(file).board(json!({}))["opening"], Value::Null);
    }
}

#[test]
fn colours_and_keys_are_the_games_own() {
    let board = Panel::open((GAME, &with_option("noundo\nrealtime_interval 0.25"))).board(json!({}));
    assert_eq!([&board["background"], &board["textColour"]], ["#102030", "#f7e26b"]);
    assert_eq!(board["controls"], json!({"action": true, "wait": true, "undo": false, "restart": true}));
    assert_eq!([&board["tickMs"], &board["againMs"]], [250, 20]);
    let board = Panel::open(SOKOBAN).board(json!({}));
    assert_eq!(
        [&board["background"], &board["tickMs"], &board["againMs"]],
        [&json!("#000000"), &Value::Null, &json!(150)]
    );
    let board = Panel::open(ICE).board(json!({}));
    assert_eq!(board["controls"], json!({"action": false, "wait": false, "undo": true, "restart": true}));
    assert_eq!(board["background"], Value::Null);
}

#[test]
fn a_clock_that_cannot_be_read_does_not_run() {
    for interval in ["0", "-1", "soon", "1e400"] {
        let board = Panel::open((GAME, &with_option(&format!("realtime_interval {interval}")))).board(json!({}));
        assert_eq!(board["tickMs"], Value::Null, "{interval}");
    }
}

#[test]
fn messages_between_levels_belong_to_the_next_level_or_to_the_ending() {
    let mut panel = Panel::open((GAME, CELLAR));
    let [first, last] = [1, 2].map(|level| panel.board(json!({"level": level})));
    assert_eq!([&first["messagesBefore"], &first["messagesAfter"]], [&json!(["Down we go."]), &json!([])]);
    assert_eq!(last["messagesBefore"], json!(["Deeper.", "And deeper."]));
    assert_eq!(last["messagesAfter"], json!(["The end of it."]));
}

#[test]
fn a_turn_shows_its_first_message_and_follows_an_edit_of_it() {
    let mut panel = Panel::open((GAME, CELLAR));
    assert_eq!(frames(&mut panel, 1, "L", 0)[0]["message"], "Ding (dong)");
    panel.replace("Ding (dong)", "Dong");
    let messages: Vec<_> = frames(&mut panel, 1, "LLU", 1).iter().map(|frame| frame["message"].clone()).collect();
    assert_eq!(messages, [json!("Dong"), Value::Null]);
    panel.replace("message Nobody", "cancel message Nobody");
    assert_eq!(frames(&mut panel, 1, "L", 0)[0]["message"], "Nobody reads this one.");
    panel.replace("cancel message Nobody reads this one.", "cancel");
    assert_eq!(frames(&mut panel, 1, "L", 0)[0]["message"], Value::Null);
}

#[test]
fn again_is_shown_turn_by_turn() {
    let mut panel = Panel::open((GAME, CELLAR));
    let board = panel.board(json!({"level": 2}));
    let state = panel.ask("play", json!({"level": 2, "keys": "R", "framesFrom": 0}));
    let mut shown = state.clone();
    let mut seen = Vec::new();
    for frame in items(&state["frames"]) {
        for change in items(&frame["changes"]) {
            shown["cells"][number(&change["y"])][number(&change["x"])] = change["sprites"].clone();
        }
        let barrel = (0..7).find(|&x| names_at(&board, &shown, x, 1).contains(&"rolling"));
        seen.push((barrel.unwrap(), frame["isAgain"] == true));
    }
    assert_eq!(seen, [(2, false), (5, true)]);
    assert_eq!(shown["cells"], state["cells"]);
}

#[test]
fn a_checkpoint_is_told_and_a_restart_goes_back_to_it() {
    let mut panel = Panel::open((GAME, CELLAR));
    let marks: Vec<_> = frames(&mut panel, 1, "RR", 0).iter().map(|frame| frame["isCheckpoint"] == true).collect();
    assert_eq!(marks, [true, false]);
    assert_eq!(panel.ask("play", json!({"keys": "RR!"}))["glyphs"][1], "#B.P.S#");
}

#[test]
fn the_screen_follows_the_player_and_stays_where_they_vanish() {
    let screen = |x: usize, width: usize| json!({"x": x, "y": 0, "width": width, "height": 3});
    let mut panel = Panel::open((GAME, &with_option("flickscreen 4x3")));
    assert_eq!(panel.board(json!({}))["screen"], screen(0, 4));
    assert_eq!(panel.ask("play", json!({"keys": "RR"}))["screen"], screen(4, 3));
    panel.replace("flickscreen 4x3", "zoomscreen 3x9");
    assert_eq!(panel.board(json!({}))["screen"], screen(1, 3));
    panel.replace("late [ Player Flag ] -> [ Player ] checkpoint", "late [ Player Stairs ] -> [ ]\n[ Flag ] -> [ ]");
    panel.replace("all Player on Stairs", "some Barrel");
    assert_eq!(panel.ask("play", json!({"keys": "RRRLL"}))["screen"], screen(3, 3));
}

#[test]
fn a_run_that_goes_on_from_the_last_one_ends_as_a_fresh_one_does() {
    let (mut panel, mut rng) = (Panel::open((GAME, CELLAR)), fastrand::Rng::with_seed(1));
    let mut keys = String::new();
    for _ in 0..60 {
        let shown = keys.len();
        keys.extend((0..rng.usize(1..4)).map(|_| rng.choice("LRRUXZ!.".chars().collect::<Vec<_>>()).unwrap()));
        let request = json!({"keys": keys, "framesFrom": shown});
        let continued = panel.ask("play", request.clone());
        // The last run is now past the first frame that is asked for, so this one starts again.
        assert_eq!(panel.ask("play", request), continued, "{keys}");
    }
}

#[test]
fn where_par_ends_the_run_no_hint_leads_past_it() {
    let text = std::fs::read_to_string(repository("examples/ice/first-slide.ice.yaml")).unwrap();
    let mut panel = Panel::open((ICE.0, &text));
    let mut outlook = |keys: &str| panel.ask("play", json!({"keys": keys, "solve": true}))["outlook"].take();
    assert_eq!(outlook("")["status"], "solved");
    assert_eq!(outlook("D"), json!({"status": "unsolvable", "moves": null, "text": "no win within par; undo 1 move"}));
    assert_eq!(outlook("DZ")["status"], "solved");
    let mut panel = Panel::open((ICE.0, &replaced(ICE.1, "par: 11", "par: 3")));
    assert_eq!(panel.ask("play", json!({"keys": "D", "solve": true}))["outlook"]["text"], "no win within par");
}

#[test]
fn the_written_solution_and_the_games_errors_follow_the_text() {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with("solution: RR", "solution: r l r r")));
    let board = panel.board(json!({}));
    assert_eq!([&board["writtenSolution"], &board["gameErrors"]], [&json!("RLRR"), &json!([])]);
    panel.replace("> Crate ]", "> Crane ]");
    panel.replace("#.*.#", "#.§.#");
    let errors = panel.board(json!({}))["gameErrors"].take();
    assert_eq!(items(&errors).len(), 1);
    assert_mentions(string(&errors[0]["message"]), &["Crane"]);
}

#[test]
fn show_and_its_svg_draw_the_first_screen_as_the_game_does() {
    let text = replaced(&with_option("flickscreen 2x3"), "RULES\n", "RULES\n[ Flag ] -> [ Stairs ]\n");
    let folder = Folder::with(&[(GAME, &text)]);
    let picture = |flags: &[&str]| {
        let printed = folder.run(&[&["show", GAME, "--svg", "a.svg"], flags].concat()).exits(0).stdout;
        (printed.lines().nth(1).unwrap().replace(' ', ""), folder.read("a.svg"))
    };
    let (row, svg) = picture(&[]);
    assert_eq!(row, "PS");
    assert_mentions(&svg, &["viewBox=\"40 0 40 60\"", "fill=\"#102030\"", "<use href=\"#s2\" x=\"40\" y=\"0\"/>"]);
    let (row, svg) = picture(&["--as-written"]);
    assert_eq!(row, "#BPF.S#");
    assert!(svg.contains("viewBox=\"0 0 140 60\"") && !svg.contains("<use href=\"#s2\""), "{svg}");
}

#[test]
fn scanlines_leave_the_lower_half_of_each_pixel_unpainted() {
    let board = Panel::open((GAME, &with_option("scanline"))).board(json!({}));
    assert!(string(&board["sprites"][1]["shapes"][0]["path"]).starts_with("M0 0h4v2h-4zM4 0h4v2"));
}
