//! Seeing, painting and playing a level: the requests behind a board, and boards in the terminal.

mod edit;
mod game;
mod in_view;
mod interactive;
mod levels;
mod picture;
mod play;
mod random_edits;
mod show;
mod suggest;

use serde_json::{Value, json};

use crate::support::levels::{BOOK, CAFE, LAKE, SHED};
use crate::support::{Client, Folder, Setup, items, number, string};

const ICE: (&str, &str) = ("lake.ice.yaml", LAKE);
const KITCHEN: (&str, &str) = ("cafe.yaml", CAFE);
const SOKOBAN: (&str, &str) = ("shed.puzzlescript", SHED);
const RECIPES: (&str, &str) = ("recipes.yaml", BOOK);

/// A client that draws boards, with one file open.
struct Panel {
    client: Client,
    uri: String,
    folder: Folder,
}

impl Panel {
    fn open((name, text): (&str, &str)) -> Self {
        let folder = Folder::with(&[RECIPES]);
        let mut client = Setup::default().supports("experimental.levelsmithBoard").workspace(&folder).start();
        let uri = folder.uri(name);
        client.check(&uri, text);
        Self { client, uri, folder }
    }

    #[track_caller]
    fn ask(&mut self, request: &str, mut params: Value) -> Value {
        params["uri"] = json!(self.uri);
        self.client.request(&format!("levelsmith/{request}"), params)
    }

    #[track_caller]
    fn refusal(&mut self, request: &str, mut params: Value) -> String {
        params["uri"] = json!(self.uri);
        self.client.refusal(&format!("levelsmith/{request}"), params)
    }

    /// The board once its search has ended. It asks again only when the server tells of a change.
    #[track_caller]
    fn board(&mut self, params: Value) -> Value {
        let changes = |client: &Client| client.received("levelsmith/changed").count();
        loop {
            let (seen, board) = (changes(&self.client), self.ask("board", params.clone()));
            if board["isSolving"] != true {
                return board;
            }
            self.client.wait_for("levelsmith/changed", |client| (changes(client) > seen).then_some(()));
        }
    }

    /// Asks for an edit and applies it.
    #[track_caller]
    fn edit(&mut self, params: Value) -> &str {
        let edit = self.ask("edit", params);
        self.client.apply(&edit);
        self.text()
    }

    fn focus(&mut self, mut params: Value) {
        params["uri"] = json!(self.uri);
        self.client.notify("levelsmith/focus", params);
    }

    #[track_caller]
    fn level_in_view(&mut self) -> usize {
        number(&self.ask("board", json!({"inView": true}))["level"])
    }

    fn text(&self) -> &str {
        self.client.text(&self.uri)
    }

    #[track_caller]
    fn replace(&mut self, old: &str, new: &str) {
        self.client.replace(&self.uri, old, new);
    }
}

fn point(x: usize, y: usize) -> Value {
    json!({"x": x, "y": y})
}

/// The sprites' names at one point of an answer's `cells`, the lowest first.
fn names_at<'a>(board: &'a Value, answer: &Value, x: usize, y: usize) -> Vec<&'a str> {
    items(&answer["cells"][y][x]).iter().map(|index| string(&board["sprites"][number(index)]["name"])).collect()
}
