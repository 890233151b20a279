//! `new`: a clean level, or a reason and no file.

use serde_json::json;

use super::{NO_FINDINGS, campaign};
use crate::support::levels::{BOOK, CAFE, book_with, cafe_with, kitchen};
use crate::support::{Folder, assert_mentions};

#[test]
fn the_first_level_is_clean_and_cooks_the_books_first_recipe() {
    let folder = Folder::with(&[("levels/recipes.yaml", BOOK)]);
    assert_mentions(&folder.run(&["new", "kiosk", "--game", "kitchen"]).exits(0).printed(), &["levels/kiosk.yaml"]);
    assert_eq!(folder.run(&["validate", "--json"]).exits(0).broken_rules(), NO_FINDINGS);
    assert_mentions(
        &folder.read("levels/kiosk.yaml"),
        &["order: 1\n", "soup", "leek", "potato", "chop_board", "stove"],
    );
}

#[test]
fn a_new_level_comes_after_the_last_and_is_harder_than_the_hardest() {
    for (hardest, flags, order, difficulty) in [(6, &[][..], 8, 7), (10, &[], 8, 10), (6, &["--order", "4"], 4, 7)] {
        let folder = campaign();
        folder.write("levels/cafe.yaml", cafe_with("difficulty: 2", &format!("difficulty: {hardest}")));
        folder.write("levels/late/diner.yml", kitchen("diner", 7));
        folder.write("levels/_draft.yaml", kitchen("draft", 20));
        folder.run(&[&["new", "kiosk"], flags].concat()).exits(0);
        let levels = folder.run(&["list", "--json"]).exits(0).json();
        let kiosk = levels.as_array().unwrap().iter().find(|level| level["level"] == "kiosk").unwrap();
        assert_eq!((&kiosk["order"], &kiosk["difficulty"]), (&json!(order), &json!(difficulty)));
        assert_eq!(folder.run(&["validate", "--json", "levels/kiosk.yaml"]).exits(0).broken_rules(), NO_FINDINGS);
    }
}

#[test]
fn an_id_that_yaml_would_misread_stays_text() {
    for id in ["no", "007", "null"] {
        let folder = Folder::with(&[("maps/.keep", ""), ("menu.yaml", BOOK)]);
        let run = |args: &[&str]| folder.run(&[args, &["--dir", "maps", "--recipes", "menu.yaml"]].concat()).exits(0);
        run(&["new", id]);
        assert_eq!(run(&["list", "--json"]).json()[0]["level"], id);
    }
}

#[test]
fn a_file_is_never_overwritten() {
    let folder = campaign();
    folder.write("levels/_idea.yaml", "# mine\n");
    for (id, text) in [("cafe", CAFE), ("recipes", BOOK), ("_idea", "# mine\n")] {
        assert_mentions(&folder.run(&["new", id]).exits(2).stderr, &[id]);
        assert_eq!(folder.read(&format!("levels/{id}.yaml")), text);
    }
}

#[test]
fn a_refusal_gives_its_reason_and_writes_nothing() {
    let cases: [(Option<&str>, &[&str], &str); _] = [
        (Some(BOOK), &["diner"], "`diner` already"),
        (Some(BOOK), &["../kiosk"], "../kiosk"),
        (Some(BOOK), &[""], "letter or digit"),
        (Some(BOOK), &["kiosk", "--order", "0"], "--order"),
        (Some(BOOK), &["kiosk", "--game", "chess"], "chess"),
        (Some(&book_with("base_score: 40", "base_score: 0")), &["kiosk"], "soup"),
        (Some(&book_with("base_score: 40", "base_score: lots")), &["kiosk"], "base_score"),
        (None, &["kiosk", "--game", "kitchen"], "recipe book"),
        (None, &["kiosk"], "--game"),
    ];
    for (book, args, reason) in cases {
        let folder = Folder::with(&[("levels/.keep", "")]);
        if let Some(book) = book {
            folder.write("levels/recipes.yaml", book);
            folder.write("levels/late/diner.yml", kitchen("diner", 1));
        }
        let files = || ["", "levels"].map(|name| folder.path(name).read_dir().unwrap().count());
        let before = files();
        assert_mentions(&folder.run(&[&["new"], args].concat()).exits(2).printed(), &[reason]);
        assert_eq!(files(), before, "{args:?}");
    }
}
