//! A long run of random gestures, after each of which the text and the board are checked.

use std::ops::Range;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{ICE, KITCHEN, Panel, SOKOBAN, point};
use crate::support::levels::shed_with_levels;
use crate::support::{Saved, items, number};

const STEPS: usize = 150;
const LEVELS: &str = "message One\n(par: 2)\n######\n#P*.O#\n######\nmessage Two\n\n\
                      (a comment)\n#P*.O (beside a row)\n.....\n\n#P*.O\n.....\n\n  ....\n  P*O.";

/// The keys of a board that depend on the text alone.
const DRAWN: [&str; 9] =
    ["level", "levels", "cells", "glyphs", "opening", "rowRanges", "sprites", "palette", "objects"];

struct Designer {
    panel: Panel,
    name: &'static str,
    rng: Rng,
    /// The number of the level that was last picked.
    level: usize,
    /// The earlier texts since the level was picked, for undo.
    history: Vec<String>,
    edits: usize,
}

impl Designer {
    fn board(&mut self) -> Value {
        self.panel.ask("board", json!({"inView": true}))
    }

    fn step(&mut self) {
        let (before, board) = (self.panel.text().to_owned(), self.board());
        let kept = self.text_outside_the_level();
        match self.rng.usize(..10) {
            0 | 1 => return self.move_cursor(),
            2 => self.undo(),
            3 => self.command(),
            _ => self.change_grid(&board),
        }
        assert_eq!(self.text_outside_the_level(), kept, "before:\n{before}\nafter:\n{}", self.panel.text());
        self.edits += usize::from(self.panel.text() != before);
    }

    fn move_cursor(&mut self) {
        let buffer = self.panel.client.buffer(&self.panel.uri).clone();
        // Any place will do, but the levels are at the end of a game.
        let stops = buffer.stops();
        let offset = stops[stops.len() - 1 - self.rng.usize(..stops.len()).min(self.rng.usize(..stops.len()) / 2)];
        let rows = self.rows_of_levels();
        let Some(entered) = rows.iter().position(|rows| rows.start <= offset && offset <= rows.end) else {
            let is_outside = offset < rows[0].start / 2 || buffer.text[offset..].starts_with("essage");
            if is_outside {
                self.panel.focus(json!({"position": buffer.position(offset)}));
            }
            return;
        };
        self.panel.focus(json!({"position": buffer.position(offset)}));
        if std::mem::replace(&mut self.level, entered + 1) != self.level {
            self.history.clear();
        }
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.history.pop() {
            let whole = 0..self.panel.text().len();
            self.panel.client.edit(&self.panel.uri, whole, &earlier);
        }
    }

    fn command(&mut self) {
        self.history.push(self.panel.text().to_owned());
        let command = self.rng.choice(["setPar", "insertSolution", "updateParAndSolution"]).unwrap();
        let argument = json!({"uri": self.panel.uri, "inView": true});
        self.panel.client.run(&json!({"command": format!("levelsmith.{command}"), "arguments": [argument]}));
    }

    fn change_grid(&mut self, board: &Value) {
        let (width, height) = (number(&board["width"]), number(&board["height"]));
        let rng = &mut self.rng;
        let cells: Vec<_> = (0..rng.usize(1..4)).map(|_| point(rng.usize(..=width), rng.usize(..=height))).collect();
        let brush = rng.choice(items(&board["palette"])).unwrap();
        let object = rng.choice(items(&board["objects"])).map_or(json!(0), |object| object["sprite"].clone());
        let mut edit = match rng.usize(..8) {
            0 => json!({"paint": {"character": brush["character"], "cells": cells}}),
            1 | 2 => json!({"paintObject": {"sprite": object, "cells": cells}}),
            3 => json!({"erase": {"cells": cells}}),
            4 if height < 6 => json!({"addRow": rng.usize(..=height)}),
            5 if width < 7 => json!({"addColumn": rng.usize(..=width)}),
            4 | 6 => json!({"removeRow": rng.usize(..height)}),
            _ => json!({"removeColumn": rng.usize(..width)}),
        };
        (edit["uri"], edit["inView"]) = (json!(self.panel.uri), json!(true));
        let id = self.panel.client.send_request("levelsmith/edit", edit);
        let reply = self.panel.client.reply(id);
        assert!(reply.get("error").is_none_or(|error| error["code"] == -32803), "{reply}");
        if reply["result"].is_object() {
            self.history.push(self.panel.text().to_owned());
            self.panel.client.apply(&reply["result"]);
        }
    }

    fn rows_of_levels(&mut self) -> Vec<Range<usize>> {
        let list = self.panel.ask("levels", json!({}));
        let buffer = self.panel.client.buffer(&self.panel.uri);
        items(&list["levels"]).iter().map(|level| buffer.bytes(&level["range"])).collect()
    }

    /// A game's lines, less the legend and the rows and notes of the level in view. Other files are one level.
    fn text_outside_the_level(&mut self) -> Vec<String> {
        if self.name != SOKOBAN.0 {
            return Vec::new();
        }
        let rows = self.rows_of_levels();
        let text = self.panel.text();
        let legend = text.find("LEGEND").unwrap()..text.find("SOUNDS").unwrap();
        let start = self.level.checked_sub(2).map_or(legend.end, |before| rows[before].end);
        let level =
            start..text[rows[self.level - 1].end..].find('\n').map_or(text.len(), |end| rows[self.level - 1].end + end);
        // Of the level's own lines, its messages and comments must stay.
        let own = text[level.clone()].lines().filter_map(|line| Some(&line[line.find(['(', 'm'])?..]));
        let own = own.filter(|rest| rest.starts_with("message") || (rest.starts_with('(') && !rest.contains(':')));
        let others = [&text[..legend.start], &text[legend.end..level.start], &text[level.end..]];
        others.into_iter().chain(own.map(str::trim_end)).map(str::to_owned).collect()
    }

    /// Compares the board with that of the same text opened anew.
    fn assert_fresh(&mut self) {
        let board = self.board();
        assert_eq!(board["level"], self.level, "{}", self.panel.text());
        let (uri, text) = (self.panel.folder.uri(&format!("fresh-{}", self.name)), self.panel.text().to_owned());
        self.panel.client.open(&uri, &text);
        let fresh = self.panel.client.request("levelsmith/board", json!({"uri": uri, "level": self.level}));
        self.panel.client.close(&uri);
        for key in DRAWN {
            assert_eq!(board[key], fresh[key], "{key} of\n{text}");
        }
    }
}

#[test]
fn gestures_change_only_the_level_in_view_and_the_legend() {
    let game = shed_with_levels(LEVELS);
    let crlf = Saved::Crlf.text(&game);
    let files = [(SOKOBAN.0, game.as_str()), (SOKOBAN.0, &crlf), ICE, KITCHEN];
    for (seed, (name, text)) in (0..).zip(files) {
        let mut panel = Panel::open((name, text));
        let budget = json!({"budget": {"quick": 200, "normal": 200, "deep": 2000}});
        panel.client.configure(json!({"ice": budget, "puzzlescript": budget}));
        panel.focus(json!({"level": 1}));
        let mut designer = Designer { panel, name, rng: Rng::with_seed(seed), level: 1, history: Vec::new(), edits: 0 };
        for _ in 0..STEPS {
            designer.step();
            designer.assert_fresh();
        }
        assert!(designer.edits > STEPS / 8, "only {} gestures changed {name}", designer.edits);
    }
}
