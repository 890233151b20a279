//! `levelsmith/path`, from which clients draw the solution.

use serde_json::{Value, json};

use super::{Author, ICE, KITCHEN, string};
use crate::support::levels::{CAFE, LAKE, LAKE_MOVES, SHORTCUT_MOVES, UNSOLVABLE, lake_with};
use crate::support::{list, range};

#[test]
fn the_reply_has_a_mark_for_each_cell() {
    let mut author = Author::new();
    let path = author.open(ICE, "tiles: {🧊: ice}\ngrid:\n  - \"S🧊G\"").path();
    let mark = |x, characters, is_turn, is_blank| {
        let range = range(2, characters);
        json!({"range": range, "x": x, "y": 0, "move": 1, "arrow": "→", "isTurn": is_turn, "isBlank": is_blank})
    };
    let marks = [mark(0, 5..6, true, false), mark(1, 6..8, false, true), mark(2, 8..9, false, false)];
    assert_eq!(path, json!({"version": author.client.buffer(&author.uri).version, "moves": "R", "marks": marks}));
}

#[test]
fn the_path_follows_an_edit() {
    let mut author = Author::new();
    assert_eq!(author.open(ICE, LAKE).path()["moves"], LAKE_MOVES);
    author.client.replace(&author.uri, "##.", "# .");
    let mut path = author.path();
    assert_eq!(path["moves"], SHORTCUT_MOVES);
    assert_eq!(path["version"], author.client.buffer(&author.uri).version);
    let mut turns: Vec<_> = list(path["marks"].take()).into_iter().filter(|mark| mark["isTurn"] == true).collect();
    turns.sort_by_key(|mark| mark["move"].as_u64());
    assert_eq!(turns.iter().map(|mark| string(&mark["arrow"])).collect::<String>(), "↓→→↑←↑→↑");
}

#[test]
fn there_is_no_path_without_a_solution() {
    let mut author = Author::new();
    for (name, text) in [(ICE, UNSOLVABLE), (ICE, &lake_with("#S", "#S#")), (ICE, ""), (KITCHEN, CAFE)] {
        assert_eq!(author.open(name, text).path(), Value::Null, "{text}");
    }
    author.open(ICE, LAKE);
    assert_eq!(author.client.request("levelsmith/path", json!({"uri": author.uri, "level": 2})), Value::Null);
}

impl Author {
    fn path(&mut self) -> Value {
        self.client.request("levelsmith/path", json!({"uri": self.uri}))
    }
}
