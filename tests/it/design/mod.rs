//! Design analysis: `analyse`, intent, the marks beside rules, and what the board shows.

mod board;
mod command;
mod intent;
mod marks;

use serde_json::{Value, json};

use crate::support::levels::{ECHO, replaced};
use crate::support::{Client, Folder, Setup};

const FILE: &str = "echo.puzzlescript";
const URI: &str = "file:///nowhere/echo.puzzlescript";

/// The route of [`ECHO`]'s level 4 that goes round the pit.
const ROUND_THE_PIT: &str = "DDRRRRRRRUU";

/// An ice level in which only the dirt stops the player above the goal. The coals are a detour, and the lava is sealed.
const LEDGE: &str = "grid:\n  - S_._X\n  - \"##_##\"\n  - \"~#_##\"\n  - \"##_##\"\n  - \"##G##\"\n";

/// [`ECHO`] with its mechanics named, and some comments above level 4. No line of a rule moves.
fn echo_with(comments: &str) -> String {
    let named = replaced(ECHO, "(crates fill pits)", "(mechanic: pits)");
    let named = replaced(&named, "(a bell on a plate opens doors)", "(mechanic: doors)");
    let named = replaced(&named, "(never fires: no ghost anywhere)", "(mechanic: haunting)");
    replaced(&named, "(par: 7)", &format!("{comments}(par: 7)"))
}

/// What `analyse --json` says of each level of a file.
fn analyse(name: &str, text: &str) -> Vec<Value> {
    Folder::with(&[(name, text)]).run(&["analyse", "--json", name]).exits(0).json_lines()
}

/// A client that is told when results change, with a file open.
fn editing(uri: &str, text: &str) -> Client {
    let mut client = Setup::default()
        .supports("experimental.levelsmithBoard")
        .supports("workspace.inlayHint.refreshSupport")
        .start();
    client.check(uri, text);
    client
}

/// Asks again each time that the server tells of new results, until there is an answer.
#[track_caller]
fn eventually<T>(client: &mut Client, what: &str, mut ask: impl FnMut(&mut Client) -> Option<T>) -> T {
    let news = |client: &Client| {
        client.received("levelsmith/changed").chain(client.received("workspace/inlayHint/refresh")).count()
    };
    loop {
        let seen = news(client);
        if let Some(answer) = ask(client) {
            return answer;
        }
        client.wait_for(what, |client| (news(client) > seen).then_some(()));
    }
}

/// A level's board once all of its analysis is in.
#[track_caller]
fn analysed_board(client: &mut Client, uri: &str, level: usize) -> Value {
    eventually(client, "the analysis", |client| {
        let board = client.request("levelsmith/board", json!({"uri": uri, "level": level}));
        (board["isAnalysing"] == false && board["isSolving"] == false).then_some(board)
    })
}
