//! What the editor shows of a kitchen besides its findings: hovers, dimmed floor and lenses.

use serde_json::{Value, json};

use super::{Editor, cafe_with_closet, campaign};
use crate::support::levels::{BOOK, CAFE, book_with, cafe_with};
use crate::support::{Severity, assert_mentions, range};

#[test]
fn hover_explains_cells_recipes_and_the_target() {
    let mut editor = Editor::with_book(BOOK);
    let uri = editor.open_as("cafe.yaml", CAFE);
    let cases: [(&str, &[&str]); _] = [
        ("#$0L.P", &["floor", "spawn_shelf_0", "leek", "1 step", "(1,1)"]),
        ("T$0B#", &["stove", "burner_1", "6 steps"]),
        ("..$0==", &["counter", "(3,3)"]),
        ("[so$0up]", &["Leek Soup", "chop_board", "stove", "3.4", "6 s", "plate"]),
        ("target$0_score", &["480", "125", "12", "40"]),
        ("1$000", &["480"]),
    ];
    for (context, phrases) in cases {
        assert_mentions(&editor.client.hover(&uri, context), phrases);
    }
}

#[test]
fn hover_on_a_recipe_follows_the_unsaved_book_and_works_in_it() {
    let mut editor = Editor::with_book(BOOK);
    let level = editor.open_as("cafe.yaml", CAFE);
    let book = editor.open_as("recipes.yaml", &book_with("3.4", "14.4").replace("Leek Soup", "\"[a](b) <img>\""));
    for (uri, context) in [(level, "[$0soup]"), (book, "$0soup:")] {
        let hover = editor.client.hover(&uri, context);
        assert_mentions(&hover, &["17 s"]);
        assert!(!hover.contains("[a](b)") && !hover.contains(" <img>"), "{hover}");
    }
}

#[test]
fn one_bad_value_stops_no_hover() {
    let mut editor = Editor::with_book(BOOK);
    let uri = editor.open_as("cafe.yaml", &cafe_with("deadline: 45", "deadline: soon").replace("blurb: ", "blurb: ["));
    assert_mentions(&editor.client.hover(&uri, "T$0B#"), &["burner_1"]);
    assert_mentions(&editor.client.hover(&uri, "[$0soup]"), &["Leek Soup"]);
}

#[test]
fn floor_that_is_cut_off_is_dimmed_and_counted() {
    let mut editor = Editor::with_book(BOOK);
    let uri = editor.open_as("cafe.yaml", &cafe_with_closet());
    let hint = editor.shows("cafe.yaml", &["FLOOR_CUT_OFF"]).remove(0);
    assert_eq!((hint.severity, &hint.range, &hint.raw["tags"]), (Severity::Hint, &range(10, 6..7), &json!([1])));
    assert_mentions(&editor.client.hover(&uri, "#$0.#=="), &["cut off"]);
    assert_eq!(lens_on(&mut editor, &uri, "grid:"), "19/20 floor cells reachable (95%)");

    editor.client.replace(&uri, "#.#==", "#..==");
    assert_eq!(editor.client.findings(&uri), []);
    assert_eq!(lens_on(&mut editor, &uri, "grid:"), "21/21 floor cells reachable (100%)");
}

#[test]
fn the_lens_on_order_names_the_axes_that_rise_and_follows_the_level_before() {
    let mut editor = Editor::new(campaign());
    let (cafe, bistro) = (editor.open("levels/cafe.yaml"), editor.open("levels/bistro.yaml"));
    assert_eq!(lens_on(&mut editor, &cafe, "order:"), "first level of the campaign");
    let title = lens_on(&mut editor, &bistro, "order:");
    assert_mentions(&title, &["order_pressure", "time_budget"]);
    assert!(!title.contains("hazard_density"), "{title}");

    editor.client.log.clear();
    editor.client.replace(&cafe, "  - {type: rush, intensity: 1.5}\n", "");
    editor.client.wait_for("a lens refresh", |client| client.received("workspace/codeLens/refresh").next().map(drop));
    assert_mentions(&lens_on(&mut editor, &bistro, "order:"), &["hazard_density"]);
}

#[test]
fn lenses_keep_their_place_while_a_row_is_ragged() {
    let mut editor = Editor::with_book(BOOK);
    let uri = editor.open_as("cafe.yaml", CAFE);
    let ranges = |lenses: Vec<Value>| lenses.iter().map(|lens| lens["range"].clone()).collect::<Vec<_>>();
    let before = ranges(editor.client.lenses(&uri));
    editor.client.replace(&uri, "#........#", "#....=....#");
    assert_eq!(ranges(editor.client.lenses(&uri)), before);
    assert_mentions(&lens_on(&mut editor, &uri, "grid:"), &["22/22", "(stale)"]);
}

/// The title of the lens on the line of a key. It is a label, with no command behind it.
#[track_caller]
fn lens_on(editor: &mut Editor, uri: &str, key: &str) -> String {
    let line = editor.client.text(uri).lines().position(|line| line.starts_with(key)).unwrap();
    let lenses = editor.client.lenses(uri);
    let lens = lenses.iter().find(|lens| lens["range"]["start"]["line"] == line);
    let command = &lens.unwrap_or_else(|| panic!("no lens on {key} in {lenses:?}"))["command"];
    assert_eq!(command["command"], "");
    command["title"].as_str().unwrap().to_owned()
}
