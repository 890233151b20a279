//! The list of a file's levels, and adding, copying, moving and removing them.

use serde_json::{Value, json};

use super::{ICE, KITCHEN, Panel, SOKOBAN};
use crate::support::levels::{CELLAR, SHED, shed_with_levels};
use crate::support::{Saved, assert_mentions, items, range, string};

const FIRST: &str = "(par: 1)\nP*O (a note)";
const SECOND: &str = "(par: 2)\n\n(the long one)\nP.*O\n....";
const THIRD: &str = "O*..P";

fn column(list: &Value, key: &str) -> Vec<Value> {
    items(&list["levels"]).iter().map(|level| level[key].clone()).collect()
}

#[test]
fn a_rule_edit_shows_which_levels_it_breaks() {
    let mut panel = Panel::open(SOKOBAN);
    panel.replace("[ > Player", "right [ > Player");
    for level in [1, 2] {
        panel.board(json!({"level": level}));
    }
    let list = panel.ask("levels", json!({}));
    assert_eq!(column(&list, "status"), ["solved", "unsolvable"]);
    assert_eq!(column(&list, "severity"), [Value::Null, json!("error")]);
    assert_eq!([&list["canArrange"], &list["inView"]], [&json!(true), &json!(1)]);
    assert_eq!(
        &panel.text()[panel.client.buffer(&panel.uri).bytes(&list["levels"][0]["range"])],
        "######\n#P*.O#\n######"
    );
}

#[test]
fn only_the_pictures_that_are_asked_for_are_drawn_and_their_keys_tell_when_they_change() {
    let mut panel = Panel::open(("cellar.puzzlescript", &format!("flickscreen 4x2\n{CELLAR}")));
    let before = panel.ask("levels", json!({"pictures": [2, 9]}));
    let opening = panel.board(json!({"level": 2}))["opening"]["cells"].take();
    let screen: Vec<_> = items(&opening)[..2].iter().map(|row| &items(row)[..4]).collect();
    assert_eq!(column(&before, "cells"), [Value::Null, json!(screen)]);
    panel.replace("#P*...#", "#P.*..#");
    let [before, after] = [before, panel.ask("levels", json!({}))].map(|list| column(&list, "pictureKey"));
    assert!(before[0] == after[0] && before[1] != after[1]);
}

#[test]
fn a_file_of_one_level_has_no_list_to_change() {
    for file in [ICE, KITCHEN] {
        let mut panel = Panel::open(file);
        let list = panel.ask("levels", json!({"pictures": [1]}));
        assert_eq!(list["canArrange"], false);
        assert_eq!(list["levels"][0]["cells"], panel.board(json!({}))["cells"]);
        assert_mentions(&panel.refusal("edit", json!({"arrange": "add"})), &["one level"]);
    }
}

#[test]
fn a_level_takes_its_notes_along_and_leaves_messages_and_other_comments() {
    let game = |blocks: [&str; 3]| {
        shed_with_levels(&format!(
            "(Part one)\n\n{}\n\nmessage Two\n{}\n\n(\nP.O\n)\n\n{}",
            blocks[0], blocks[1], blocks[2]
        ))
    };
    let text = game([FIRST, SECOND, THIRD]);
    let cases = [
        (json!({"level": 1, "moveTo": 3}), game([SECOND, THIRD, FIRST])),
        (json!({"level": 3, "moveTo": 2}), game([FIRST, THIRD, SECOND])),
        (json!({"level": 2, "arrange": "duplicate"}), game([FIRST, &format!("{SECOND}\n\n{SECOND}"), THIRD])),
        (json!({"level": 3, "arrange": "add"}), game([FIRST, SECOND, &format!("{THIRD}\n\n..P..")])),
        (json!({"level": 2, "arrange": "remove"}), text.replace(&format!("\n{SECOND}"), "")),
        (json!({"level": 3, "arrange": "remove"}), text.replace(&format!("\n\n{THIRD}"), "")),
    ];
    for (edit, wanted) in cases {
        for saved in [Saved::Plain, Saved::Crlf] {
            assert_eq!(Panel::open((SOKOBAN.0, &saved.text(&text))).edit(edit.clone()), saved.text(&wanted), "{edit}");
        }
    }
}

#[test]
fn a_level_that_moves_behind_a_note_stays_apart_from_the_one_before() {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with_levels("P*O\n(par: 2)\n\nP.*O\n\nO*P")));
    assert_eq!(panel.edit(json!({"level": 3, "moveTo": 2})), shed_with_levels("P*O\n\nO*P\n\n(par: 2)\n\nP.*O"));
}

#[test]
fn a_new_level_is_a_walled_room_with_the_player() {
    assert_eq!(
        Panel::open(SOKOBAN).edit(json!({"level": 2, "arrange": "add"})),
        format!("{SHED}\n#####\n#...#\n#.P.#\n#...#\n#####\n")
    );
}

#[test]
fn the_last_level_stays_and_a_level_moves_only_within_the_list() {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with_levels(THIRD)));
    assert_mentions(&panel.refusal("edit", json!({"arrange": "remove"})), &["at least one"]);
    assert_mentions(&panel.refusal("edit", json!({"moveTo": 2})), &["no level 2"]);
    assert_mentions(&panel.refusal("edit", json!({"moveTo": 0})), &["from 1"]);
    assert_eq!(panel.ask("edit", json!({"moveTo": 1})), Value::Null);
}

#[test]
fn code_actions_name_their_level_and_a_moved_level_stays_in_view() {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with_levels("P*O\n\nO*P")));
    panel.focus(json!({"level": 2}));
    let line = panel.text().lines().count() - 1;
    let actions = panel.client.actions(&panel.uri, &range(line, 0..0), json!({"diagnostics": []}));
    let titles: Vec<_> =
        actions.iter().map(|action| string(&action["title"])).filter(|title| title.contains("level 2")).collect();
    assert_eq!(titles, ["Add a level after level 2", "Duplicate level 2", "Move level 2 up", "Remove level 2"]);
    panel.client.apply(&actions.iter().find(|action| action["title"] == "Move level 2 up").unwrap()["edit"]);
    assert_eq!(panel.text(), shed_with_levels("O*P\n\nP*O"));
    assert_eq!(panel.level_in_view(), 1);
}
